package objc

import "slices"

// A Category is a category that a runtime has loaded. Queries on a nil Category
// return zero values.
type Category struct {
	name  string
	class *Class
	image *loadedImage

	// Each half is handled by itself, the class's first. One with nothing to add
	// is nil.
	halves [2]*categoryHalf
}

type categoryHalf struct {
	category *Category
	target   *Class // the class or its metaclass
	members
}

// Name returns the category's own name.
func (cat *Category) Name() string {
	if cat == nil {
		return ""
	}
	return cat.name
}

// Class returns the class that the category adds to.
func (cat *Category) Class() *Class {
	if cat == nil {
		return nil
	}
	return cat.class
}

// Image returns the image that the category came from.
func (cat *Category) Image() *Image {
	if cat == nil || cat.image == nil {
		return nil
	}
	return cat.image.def
}

// String returns "Class(Category)".
func (cat *Category) String() string { return cat.Class().Name() + "(" + cat.Name() + ")" }

// Lists returns the category's lists, attached or not: the class's, then the metaclass's.
func (cat *Category) Lists() (all []List) {
	if cat != nil {
		for _, half := range cat.halves {
			if half != nil {
				all = append(all, half.lists()...)
			}
		}
	}
	return all
}

// Categories returns the class's categories, attached or waiting, in the order
// of loading. It does not realize the class.
func (c *Class) Categories() []*Category {
	if !c.valid() {
		return nil
	}
	c.rt.mu.Lock()
	defer c.rt.unlock()
	return slices.Clone(c.def.categories)
}

// loadCategory attaches each half whose target is realized, and queues the other.
func (rt *Runtime) loadCategory(cat *Category) {
	cat.class.def.categories = append(cat.class.def.categories, cat)
	for _, half := range cat.halves {
		switch {
		case half == nil:
		case half.target.rw != nil:
			half.target.attachCategories([]*categoryHalf{half}, ReasonAlreadyRealized)
			if half.methods != nil {
				half.target.flushFor(half.methods)
			}
		default:
			rt.unattached[half.target] = append(rt.unattached[half.target], half)
			rt.record(Event{Kind: EventCategoryQueued, Class: half.target, Category: cat, Image: cat.Image()})
		}
	}
}

// attachCategories attaches halves that are given oldest first. The newest ends
// up in front, and so wins. Nothing is overwritten.
func (c *Class) attachCategories(halves []*categoryHalf, why Reason) {
	for _, half := range halves {
		sortMethods(half.methods)
		c.rt.record(Event{Kind: EventCategoryAttached, Class: c, Category: half.category, Image: half.category.Image(), Reason: why})
	}
	added := methodLists.newestFirst(halves)
	c.attachMethods(ReasonCategory, added...)
	propertyLists.attach(c, ReasonCategory, propertyLists.newestFirst(halves)...)
	protocolLists.attach(c, ReasonCategory, protocolLists.newestFirst(halves)...)
	if c.rt.observed() {
		c.recordHidden(len(added))
	}
}

// recordHidden reports each method that the first n lists hide.
func (c *Class) recordHidden(n int) {
	for _, l := range methodLists.of(c)[:n] {
		for j := range l.entries {
			sel := l.entries[j].sel
			if hidden := c.ownMethodBefore(sel, l.rank); hidden != nil && canClash(hidden.list, sel) {
				c.rt.record(Event{Kind: EventMethodHidden, Class: c, Category: l.category, Selector: sel.name, List: hidden.list})
			}
		}
	}
}

// unloadCategory undoes loadCategory. The rwe stays.
func (rt *Runtime) unloadCategory(cat *Category) {
	cat.class.def.categories = without(cat.class.def.categories, cat)
	for _, half := range cat.halves {
		if half == nil {
			continue
		}
		c := half.target
		rt.record(Event{Kind: EventCategoryDetached, Class: c, Category: cat, Image: cat.Image()})
		if c.rw == nil {
			if rt.unattached[c] = without(rt.unattached[c], half); len(rt.unattached[c]) == 0 {
				delete(rt.unattached, c)
			}
			continue
		}
		propertyLists.detach(half.properties)
		protocolLists.detach(half.protocols)
		if half.methods != nil {
			detachMethods(half.methods)
			c.flushFor(half.methods)
		}
	}
}

// without removes v from s, in place.
func without[T comparable](s []T, v T) []T {
	return slices.DeleteFunc(s, func(e T) bool { return e == v })
}
