package objc

import (
	"errors"
	"slices"
	"unsafe"
)

// A Method is one record of a method list. Its address is its identity, so a
// change to it reaches every class that inherits it. Queries on a nil, zero or
// copied Method return zero values.
type Method struct {
	id       uint32 // sel.id, inline for the bisection
	position uint32 // among the definitions that made the list
	sel      *selector
	imp      IMP // guarded by the runtime's lock
	list     *list[Method]
}

// valid reports whether m is a record of its list, and not a copy of one.
func (m *Method) valid() bool {
	return m != nil && m.list != nil && uint(m.index()) < uint(len(m.list.entries))
}

func (m *Method) index() int {
	return int((uintptr(unsafe.Pointer(m)) - uintptr(unsafe.Pointer(unsafe.SliceData(m.list.entries)))) / unsafe.Sizeof(*m))
}

// next returns a selector whose lookup starts just after m.
func (m *Method) next() *selector {
	return new(selector).derive(derivation{plain: m.sel, list: m.list, position: m.position})
}

// MergedFrom returns the name of the category that a [Linker] merged the method
// from, or "".
func (m *Method) MergedFrom() string {
	if !m.valid() || m.list.origin != OriginBase {
		return ""
	}
	c, position := m.list.class, int(m.position)
	for _, cat := range c.def.merged {
		count := cat.methods
		if c.meta {
			count = cat.classMethods
		}
		if position -= count; position < 0 {
			return cat.name
		}
	}
	return ""
}

// Sel returns the method's selector.
func (m *Method) Sel() Sel {
	if !m.valid() {
		return Sel{}
	}
	return Sel{m.sel}
}

// List returns the list that holds the method, and so its class, category and image.
func (m *Method) List() List {
	if !m.valid() {
		return nil
	}
	return m.list
}

// String spells the method as Objective-C does: -[Person(Loud) greet:].
func (m *Method) String() string {
	if !m.valid() {
		return "nil"
	}
	return methodName(m.list.class, m.list.category, m.sel.name)
}

// IMP returns the method's function as it is now.
func (m *Method) IMP() IMP {
	if !m.valid() {
		return IMP{}
	}
	rt := m.list.class.rt
	rt.mu.Lock()
	defer rt.unlock()
	return m.imp
}

// Methods returns c's own methods, list by list from the front, so that each
// hidden method follows the one that hides it. It realizes the class.
func (c *Class) Methods() []*Method {
	if !c.valid() {
		return nil
	}
	c.lockRealized()
	defer c.rt.unlock()
	return slices.Collect(recordsOf(methodLists.of(c)...))
}

// Method returns the winning method for a name, which may be inherited, or nil.
// It ignores caches and overlays, and calls the resolver on every miss. Ask the
// metaclass for a class method.
func (c *Class) Method(name string) *Method {
	if c.checkUsable() != nil || name == "" {
		return nil
	}
	sel := findSelector(name)
	if m := c.inheritedMethod(sel); m != nil {
		return m
	}
	c.resolve(sel)
	return c.inheritedMethod(sel)
}

func (c *Class) inheritedMethod(sel *selector) *Method {
	c.lockRealized()
	defer c.rt.unlock()
	return c.listedMethod(sel)
}

// listedMethod searches the lists of c and its ancestors.
func (c *Class) listedMethod(sel *selector) *Method {
	for ; c != nil; c = c.super() {
		if m := c.ownMethod(sel); m != nil {
			return m
		}
	}
	return nil
}

func (c *Class) checkMethods(defs []MethodDef) error {
	var faults []error
	for _, d := range defs {
		if err := d.check(c); err != nil {
			faults = append(faults, err)
		}
	}
	return errors.Join(faults...)
}

// AddMethods adds methods to c as one list, in front of those it has. Add to
// the metaclass for class methods.
//
// If any definition does not fit the class, nothing is added. A selector that c
// owns already, even through a category, is left alone while the others are
// added; the error then holds one [ErrExists] for each, in the order given.
func (c *Class) AddMethods(defs ...MethodDef) error {
	return c.change(func() error {
		if err := c.checkMethods(defs); err != nil {
			return err
		}
		var refused []error
		c.addMethods(defs, func(i int, owned *Method) {
			refused = append(refused, c.methodErrorf(defs[i].sel.name, ErrExists, "the class already has %v", owned))
		})
		return errors.Join(refused...)
	})
}

// ReplaceMethods gives a new function to the winning record of each selector
// that c owns, and adds the others as AddMethods does, leaving inherited methods
// untouched. It returns the old function for each, or the zero IMP. If any
// definition does not fit the class or the old signature, nothing changes.
func (c *Class) ReplaceMethods(defs ...MethodDef) (old []IMP, err error) {
	err = c.change(func() error {
		if err := c.checkMethods(defs); err != nil {
			return err
		}
		for _, d := range defs {
			if m := c.ownedMethod(d.sel); m != nil {
				if err := m.checkReplacement(d.imp); err != nil {
					return err
				}
			}
		}
		old = make([]IMP, len(defs))
		c.addMethods(defs, func(i int, owned *Method) { old[i] = owned.replace(defs[i].imp) })
		return nil
	})
	return old, err
}

// RemoveMethods takes away every method of these names that c owns, its
// categories' too, so that the inherited one answers again. If c owns none of
// one name, the error is an [ErrNotFound] and nothing changes.
func (c *Class) RemoveMethods(names ...string) error {
	return c.change(func() error {
		for _, name := range names {
			if sel := selectors.Find(name); sel == nil || c.ownedMethod(sel) == nil {
				return c.methodErrorf(name, ErrNotFound, "the class has no such method of its own")
			}
		}
		author := c.rt.author()
		for _, name := range names {
			sel := selectors.Find(name)
			for m := c.ownedMethod(sel); m != nil; m = c.ownedMethod(sel) {
				m.setRemoved(true)
				m.history().mayReturn = author != nil
				c.rt.onUnload(author, func() { m.setRemoved(false) })
				if l := m.list; author == nil && l.origin == OriginAdded && !slices.ContainsFunc(l.history, recordHistory.present) {
					detachMethods(l)
				}
			}
		}
		return nil
	})
}

// setRemoved applies to m, the first record for its selector, and to its duplicates.
func (m *Method) setRemoved(removed bool) {
	l := m.list
	for i := m.index(); i < len(l.entries) && l.entries[i].sel == m.sel; i++ {
		l.entries[i].history().removed = removed
	}
	if removed {
		l.class.rt.record(Event{Kind: EventMethodRemoved, Class: l.class, Selector: m.sel.name, List: l})
	}
	l.class.forget(m.sel)
}

// ownedMethod is ownMethod, except that the empty +initialize that the runtime
// gives a root does not stand in the way of a real one.
func (c *Class) ownedMethod(sel *selector) *Method {
	if m := c.ownMethod(sel); m != nil && m.list.origin != OriginRuntime {
		return m
	}
	return nil
}

// addMethods attaches one list with the first definition of each selector that
// c does not own. It then calls taken, in order, for every other definition.
func (c *Class) addMethods(defs []MethodDef, taken func(i int, owned *Method)) {
	l := newMethodList(listHeader{class: c, origin: OriginAdded}, defs)
	if l == nil {
		return
	}
	sortMethods(l)
	var others []int
	var previous *selector
	l.entries = slices.DeleteFunc(l.entries, func(m Method) bool {
		drop := m.sel == previous || c.ownedMethod(m.sel) != nil
		if previous = m.sel; drop {
			others = append(others, int(m.position))
		}
		return drop
	})
	if len(l.entries) > 0 {
		if l.author = c.rt.authorOfAddition(c); l.author != nil {
			l.author.added = append(l.author.added, l)
		}
		c.attachMethods(ReasonAddMethod, l)
		c.forgetList(l)
	}
	slices.Sort(others)
	for _, i := range others {
		taken(i, c.ownMethod(defs[i].sel))
	}
}
