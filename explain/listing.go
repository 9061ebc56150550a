package explain

import (
	"slices"
	"strings"

	"github.com/objc/objc"
)

// A Listing is a runtime's classes, in the order of definition.
type Listing []Class

// A Class is one class of a [Listing].
type Class struct {
	Name       string     `json:"name"`
	Superclass string     `json:"superclass"`       // empty for a root
	Image      string     `json:"image"`            // empty for a class pair
	Methods    []string   `json:"methods,omitzero"` // its own and those added at run time: "+load", "-greet:"
	Categories []Category `json:"categories"`       // in the order of loading, so the last wins
}

// A Category is one category of a [Class], attached or waiting.
type Category struct {
	Name    string   `json:"name"`
	Image   string   `json:"image"`
	Methods []string `json:"methods,omitzero"`
}

// Classes lists every class with its categories. If withMethods is set, each
// has its methods too, sorted by name and with duplicates kept.
func Classes(rt *objc.Runtime, withMethods bool) Listing {
	return each(slices.Collect(rt.PeekClasses()), func(c *objc.Class) Class {
		class := Class{Name: Escape(c.Name()), Image: imageName(c.Image())}
		if super := c.Superclass(); super != nil {
			class.Superclass = Escape(super.Name())
		}
		if withMethods {
			class.Methods = methodNames(slices.Concat(ownLists(c), ownLists(c.Metaclass())))
		}
		class.Categories = each(c.Categories(), func(cat *objc.Category) Category {
			category := Category{Name: Escape(cat.Name()), Image: imageName(cat.Image())}
			if withMethods {
				category.Methods = methodNames(cat.Lists())
			}
			return category
		})
		return class
	})
}

// ownLists returns the lists of c that no category brought.
func ownLists(c *objc.Class) []objc.List {
	state := c.Inspect()
	if !state.HasRWE {
		return state.RO
	}
	return slices.DeleteFunc(state.RWE, func(l objc.List) bool { return l.Category() != nil })
}

func methodNames(lists []objc.List) []string {
	names := []string{}
	for _, l := range lists {
		if l.Kind() == objc.MethodList {
			prefix := sign(l.Class())
			names = append(names, each(l.Names(), func(name string) string { return prefix + Escape(name) })...)
		}
	}
	slices.Sort(names)
	return names
}

// String gives a line to each class, "Dog : Animal in app", with its methods
// and its categories indented below.
func (l Listing) String() string {
	var b strings.Builder
	write := func(indent, heading string, methods []string) {
		b.WriteString(indent + heading + "\n")
		indent += "  "
		for _, m := range methods {
			b.WriteString(indent)
			b.WriteString(m)
			b.WriteByte('\n')
		}
	}
	for _, c := range l {
		heading := c.Name
		if c.Superclass != "" {
			heading += " : " + c.Superclass
		}
		write("", in(heading, c.Image), c.Methods)
		for _, cat := range c.Categories {
			write("  ", in(c.Name+"("+cat.Name+")", cat.Image), cat.Methods)
		}
	}
	return b.String()
}
