package macho

import (
	"slices"
	"strconv"
	"strings"

	"github.com/objc/objc"
	"github.com/objc/objc/macho/internal/metadata"
)

// A pieceList cuts one linked image into pieces, each from one object file.
type pieceList struct{ pieces []*piece }

// linkObjects gives pieces that load as the linked image would: all classes, then
// all categories, then all initializers, each in the order that ld64 leaves.
func (l *linker) linkObjects() []*piece {
	var categories []*category
	for _, u := range l.objects {
		categories = append(categories, u.categories...)
	}
	kept, mergedLoads := combine(categories)
	l.warnOfFolding(categories, kept)
	for _, c := range kept {
		c.kept = true
	}

	var list pieceList
	if len(mergedLoads) > 0 {
		list.loadFirst(mergedLoads, categories)
		l.warn("ld64 merges a category's +load into a class that has none, such as %s, and calls those first; a linker that does not merge calls them among the categories", mergedLoads[0].name)
	}
	for _, u := range l.objects {
		for _, c := range u.classes {
			list.addClass(c)
		}
	}
	merged := slices.DeleteFunc(categories, func(c *category) bool { return c.kept })
	for _, c := range append(merged, kept...) { // merged methods are the class's own, so any other hides them
		list.addCategory(c)
	}
	list.addRest(l.objects)
	return list.pieces
}

// combine asks the runtime's Linker what becomes of the categories. It gives those
// that are not merged into their classes, in their new order, and the classes that
// get a +load by merging, in the order of the calls.
//
// The Linker's own output would not do, since it no longer tells which file a
// method came from. So it links an outline, in which each name is an index.
func combine(categories []*category) (kept []*category, mergedLoads []*class) {
	var outline objc.Image
	loads := []objc.MethodDef{objc.SelLoad.Impl(func(*objc.Class) {})}
	notEmpty := []string{""}
	keys, classes := map[target]string{}, map[string]*class{}
	for i, c := range categories {
		key, known := keys[c.extended]
		if !known {
			key = c.extended.name + " " + strconv.Itoa(i) // it sorts by name, and tells namesakes apart
			keys[c.extended] = key
			if class := c.extended.class; class != nil && class.unit.Object && !class.Stub {
				classes[key] = class
				outline.Classes = append(outline.Classes, objc.ClassDef{Name: key, NonLazy: class.nonLazy})
			}
		}
		def := objc.CategoryDef{Class: key, Name: strconv.Itoa(i), Protocols: notEmpty}
		if c.nonLazy {
			def.ClassMethods = loads
		}
		outline.Categories = append(outline.Categories, def)
	}
	linked, _ := objc.Linker{}.Link("", &outline) // one image with distinct classes has no fault
	for _, def := range linked.Categories {
		for name := range strings.SplitSeq(def.Name, ",") {
			i, _ := strconv.Atoi(name)
			kept = append(kept, categories[i])
		}
	}
	for _, def := range linked.Classes {
		if len(def.ClassMethods) > 0 {
			mergedLoads = append(mergedLoads, classes[def.Name])
		}
	}
	return kept, mergedLoads
}

// warnOfFolding tells where folding has moved a category past one with +load that
// has a method of the same name.
func (l *linker) warnOfFolding(categories, kept []*category) {
	given := make(map[*category]int, len(categories))
	for i, c := range categories {
		given[c] = i
	}
	type method struct {
		class    target
		selector string
		meta     bool
	}
	withLoad := map[target]bool{}
	for _, c := range kept {
		withLoad[c.extended] = withLoad[c.extended] || c.nonLazy
	}
	latest := map[method]*category{}
	for _, c := range kept {
		if !withLoad[c.extended] {
			continue
		}
		for side, selectors := range [][]string{c.Methods, c.ClassMethods} {
			for _, selector := range selectors {
				m := method{c.extended, selector, side == 1}
				if earlier := latest[m]; earlier != nil && given[earlier] > given[c] {
					l.warn("%s(%s) in %s hides methods of a later category only because ld64 folds those without +load together", c.extended.name, c.Name, c.unit.name)
				}
				latest[m] = c
			}
		}
	}
}

// loadFirst places the classes that got a +load by merging, each after its
// ancestors. That +load is still a category's here, so the class's categories
// come along.
func (list *pieceList) loadFirst(classes []*class, categories []*category) {
	merged := map[*class][]*category{}
	for _, c := range classes {
		merged[c] = []*category{}
	}
	for _, c := range categories {
		if class := c.extended.class; merged[class] != nil {
			merged[class] = append(merged[class], c)
		}
	}
	visited := map[*class]bool{nil: true}
	var visit func(*class)
	visit = func(c *class) {
		if visited[c] || !c.unit.Object {
			return
		}
		visited[c] = true
		visit(c.super.class)
		list.addClass(c)
		for _, category := range merged[c] {
			list.addCategory(category)
		}
	}
	for _, c := range classes {
		visit(c)
	}
}

// last gives the last piece if it is u's, and otherwise starts one.
func (list *pieceList) last(u *unit, fresh bool) *piece {
	if n := len(list.pieces); fresh || n == 0 || list.pieces[n-1].unit != u {
		list.pieces = append(list.pieces, &piece{unit: u, image: &objc.Image{Name: u.name}})
	}
	return list.pieces[len(list.pieces)-1]
}

func (list *pieceList) addClass(c *class) {
	if c.image != nil {
		return
	}
	p := list.last(c.unit, false)
	if len(p.categories) > 0 { // within an image, the class would load before them
		p = list.last(c.unit, true)
	}
	p.classes, c.image = append(p.classes, c), p.image
}

func (list *pieceList) addCategory(c *category) {
	if !c.placed {
		p := list.last(c.unit, false)
		p.categories, c.placed = append(p.categories, c), true
	}
}

// addRest adds the initializers and the protocols, and sees that each library has
// a piece.
func (list *pieceList) addRest(objects []*unit) {
	first, hasPiece := map[*unit]*piece{}, map[*source]bool{}
	for _, p := range slices.Backward(list.pieces) {
		first[p.unit], hasPiece[p.source] = p, true
	}
	declared := map[string]bool{}
	for _, u := range objects {
		// Each file has a copy of every protocol that it uses, and the linker keeps one.
		u.Protocols = slices.DeleteFunc(u.Protocols, func(p metadata.Protocol) bool {
			known := declared[p.Name]
			declared[p.Name] = true
			return known
		})
		if len(u.Initializers) > 0 || len(u.Protocols) > 0 && first[u] == nil {
			list.last(u, false).initializers, hasPiece[u.source] = u.Initializers, true
		}
	}
	for _, u := range objects {
		if !hasPiece[u.source] {
			list.last(u, true).image.Name, hasPiece[u.source] = u.source.label, true
		}
	}
}
