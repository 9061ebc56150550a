package objc

// This file is the static linker, from several images to one. It touches no runtime.

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// A Linker is the static linker's step, which comes before the runtime: from
// several images, as object files, to one. Its zero value links as ld64-956.6
// does by default, with merging on.
type Linker struct {
	// NoMerge keeps categories out of their classes, as -no_objc_category_merging
	// does. Like that flag, it does not stop the folding that Link describes.
	NoMerge bool
}

// Link joins images in the order given, and leaves them as they were.
//
// With merging on, a class takes all the categories that are linked with it into its
// own definition, unless two or more of the class and those categories have +load. A
// NonLazy class counts as having one. A merged category no longer exists for the
// runtime: its methods stand in the base list, ahead of those that they hide, and its
// +load becomes the class's. Classes that get a +load in this way load first, in the
// order of their names.
//
// If the class is in another image, or there are too many +load methods to merge, its
// categories without +load are folded into one. It stands where the first of them
// stood, and has their names joined by commas.
func (l Linker) Link(name string, images ...*Image) (*Image, error) {
	out := &Image{Name: name}
	var faults []error
	index := map[string]int{} // of each class in out.Classes
	inside := map[*Image]bool{}
	for _, image := range images {
		if image == nil {
			return nil, errorf(ErrInvalid, "an image is nil")
		}
		inside[image] = true
	}
	for _, image := range images {
		for _, def := range image.Classes {
			if _, taken := index[def.Name]; taken {
				err := errorf(ErrExists, "link %s: image %s defines the class %s again", name, image.Name, def.Name)
				err.Class = def.Name
				faults = append(faults, err)
			}
			index[def.Name] = len(out.Classes)
			out.Classes = append(out.Classes, def)
		}
		out.Categories = append(out.Categories, image.Categories...)
		out.Protocols = append(out.Protocols, image.Protocols...)
		for _, library := range image.Links {
			if !inside[library.Image] && !slices.Contains(out.Links, library) {
				out.Links = append(out.Links, library)
			}
		}
		for class, supplier := range image.Binds {
			if inside[supplier] {
				continue
			}
			if other := out.Binds[class]; other != nil && other != supplier {
				faults = append(faults, errorf(ErrExists, "link %s: the images bind the class %s to different images", name, class))
			}
			if out.Binds == nil {
				out.Binds = map[string]*Image{}
			}
			out.Binds[class] = supplier
		}
	}
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	l.combineCategories(out, index)
	return out, nil
}

// A linkedCategory is a category with its place in the image's list.
type linkedCategory struct {
	at   int
	name string
	memberDefs
}

// combineCategories merges or folds each class's categories.
func (l Linker) combineCategories(image *Image, index map[string]int) {
	byClass := map[string][]linkedCategory{}
	for i := range image.Categories {
		def := &image.Categories[i]
		byClass[def.Class] = append(byClass[def.Class], linkedCategory{i, def.Name, def.memberDefs()})
	}
	gone := make([]bool, len(image.Categories))
	gainsLoad := map[string]bool{}
	for name, categories := range byClass {
		lazy := slices.DeleteFunc(slices.Clone(categories), linkedCategory.hasLoad)
		loads := len(categories) - len(lazy)
		at, here := index[name]
		if !here || image.Binds[name] != nil || !image.Classes[at].canMerge(loads) {
			foldCategories(image.Categories, lazy, gone)
		} else if !l.NoMerge {
			image.Classes[at].merge(categories)
			gainsLoad[name] = loads > 0
			for _, cat := range categories {
				gone[cat.at] = true
			}
		}
	}

	kept := image.Categories[:0]
	for i, def := range image.Categories {
		if !gone[i] {
			kept = append(kept, def)
		}
	}
	image.Categories = kept
	loadFirst(image.Classes, gainsLoad)
}

// loadFirst reorders the non-lazy classes among their places. In ld64 the entries
// for merged +load methods belong to no file, so they sort first, and by name.
func loadFirst(classes []ClassDef, gainsLoad map[string]bool) {
	var places []int
	var first, rest []ClassDef
	for i, def := range classes {
		switch {
		case gainsLoad[def.Name]:
			places, first = append(places, i), append(first, def)
		case def.nonLazy():
			places, rest = append(places, i), append(rest, def)
		}
	}
	slices.SortFunc(first, func(a, b ClassDef) int { return cmp.Compare(a.Name, b.Name) })
	for i, def := range append(first, rest...) {
		classes[places[i]] = def
	}
}

func (d *ClassDef) nonLazy() bool { return d.NonLazy || d.memberDefs().hasLoad() }

// canMerge reports whether the class can take in categories that bring this many +load
// methods. A class has room for only one.
func (d *ClassDef) canMerge(loads int) bool {
	if d.nonLazy() {
		loads++
	}
	return loads <= 1
}

func (d *ClassDef) merge(categories []linkedCategory) {
	all := combineMembers(categories).join(d.memberDefs())
	d.Methods, d.ClassMethods, d.Properties, d.ClassProperties, d.Protocols = all.Methods, all.ClassMethods, all.Properties, all.ClassProperties, all.Protocols
	d.Extensions, d.Load, d.Initialize = nil, nil, nil
	for _, cat := range categories {
		d.merged = concat([]mergedCategory{{cat.name, len(cat.Methods), len(cat.ClassMethods)}}, d.merged)
	}
}

// foldCategories makes the first of the categories stand for all, and marks the
// others as gone. An empty one takes no part, since clang would not emit it.
func foldCategories(defs []CategoryDef, categories []linkedCategory, gone []bool) {
	categories = slices.DeleteFunc(categories, func(c linkedCategory) bool {
		return len(c.Methods)+len(c.ClassMethods)+len(c.Properties)+len(c.ClassProperties)+len(c.Protocols) == 0
	})
	if len(categories) < 2 {
		return
	}
	var names []string
	weak := true
	for i, cat := range categories {
		names, weak, gone[cat.at] = append(names, defs[cat.at].Name), weak && defs[cat.at].Weak, i > 0
	}
	all, first := combineMembers(categories), &defs[categories[0].at]
	*first = CategoryDef{
		Class: first.Class, Name: strings.Join(names, ","), Weak: weak,
		Methods: all.Methods, ClassMethods: all.ClassMethods,
		Properties: all.Properties, ClassProperties: all.ClassProperties, Protocols: all.Protocols,
	}
}

// combineMembers puts methods last category first, so that the same one wins as
// at run time. Properties and protocols go first category first.
func combineMembers(categories []linkedCategory) (all memberDefs) {
	for i, cat := range categories {
		newest := categories[len(categories)-1-i]
		all.Methods, all.ClassMethods = append(all.Methods, newest.Methods...), append(all.ClassMethods, newest.ClassMethods...)
		all.Properties, all.ClassProperties = append(all.Properties, cat.Properties...), append(all.ClassProperties, cat.ClassProperties...)
		all.Protocols = append(all.Protocols, cat.Protocols...)
	}
	return all
}
