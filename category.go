package objc

// This file attaches categories. Each has a half for its class and a half for the
// metaclass. A half whose target is realized attaches at once, and any other waits in
// the runtime's unattached table. Attaching puts its lists in front, so the last
// category wins and nothing is overwritten. methodlist.go has the lists themselves.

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

// A categoryHalf is what a category adds to its class, or to the metaclass.
type categoryHalf struct {
	category *Category
	target   *Class // the class or its metaclass
	memberLists
}

// loadCategoryLocked attaches each half whose target is realized, and queues the other.
func (rt *Runtime) loadCategoryLocked(cat *Category) {
	cat.class.pair.categories = append(cat.class.pair.categories, cat)
	for _, half := range cat.halves {
		switch {
		case half == nil:
		case half.target.rw != nil:
			half.target.attachCategoriesLocked([]*categoryHalf{half}, ReasonAlreadyRealized)
			if half.methods != nil {
				half.target.flushForLocked(half.methods)
			}
		default:
			rt.unattached[half.target] = append(rt.unattached[half.target], half)
			rt.recordLocked(Event{Kind: EventCategoryQueued, Class: half.target, Category: cat, Image: cat.Image()})
		}
	}
}

// attachCategoriesLocked attaches halves that are given oldest first. The newest ends
// up in front, and so wins. Nothing is overwritten.
func (c *Class) attachCategoriesLocked(halves []*categoryHalf, why Reason) {
	for _, half := range halves {
		sortMethods(half.methods)
		c.rt.recordLocked(Event{Kind: EventCategoryAttached, Class: c, Category: half.category, Image: half.category.Image(), Reason: why})
	}
	added := methodLists.newestFirst(halves)
	c.attachMethodsLocked(ReasonCategory, added...)
	propertyLists.attachLocked(c, ReasonCategory, propertyLists.newestFirst(halves)...)
	protocolLists.attachLocked(c, ReasonCategory, protocolLists.newestFirst(halves)...)
	if c.rt.observed() {
		c.recordHiddenLocked(len(added))
	}
}

// recordHiddenLocked reports each method that the first n lists hide.
func (c *Class) recordHiddenLocked(n int) {
	for _, l := range methodLists.of(c)[:n] {
		for j := range l.entries {
			sel := l.entries[j].sel
			if hidden := c.ownMethodBeforeLocked(sel, l.rank); hidden != nil && canClash(hidden.list, sel) {
				c.rt.recordLocked(Event{Kind: EventMethodHidden, Class: c, Category: l.category, Selector: sel.name, List: hidden.list})
			}
		}
	}
}

// unloadCategoryLocked undoes loadCategoryLocked. The rwe stays.
func (rt *Runtime) unloadCategoryLocked(cat *Category) {
	cat.class.pair.categories = without(cat.class.pair.categories, cat)
	for _, half := range cat.halves {
		if half == nil {
			continue
		}
		c := half.target
		rt.recordLocked(Event{Kind: EventCategoryDetached, Class: c, Category: cat, Image: cat.Image()})
		if c.rw == nil {
			if rt.unattached[c] = without(rt.unattached[c], half); len(rt.unattached[c]) == 0 {
				delete(rt.unattached, c)
			}
			continue
		}
		propertyLists.detachLocked(half.properties)
		protocolLists.detachLocked(half.protocols)
		if half.methods != nil {
			detachMethodsLocked(half.methods)
			c.flushForLocked(half.methods)
		}
	}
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
	return slices.Clone(c.pair.categories)
}

// without removes v from s, in place.
func without[T comparable](s []T, v T) []T {
	return slices.DeleteFunc(s, func(e T) bool { return e == v })
}
