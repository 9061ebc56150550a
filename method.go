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
	return m != nil && m.list != nil &&
		uintptr(unsafe.Pointer(m))-uintptr(unsafe.Pointer(&m.list.entries[0])) < uintptr(len(m.list.entries))*unsafe.Sizeof(*m)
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

// IMP returns the method's function as it is now. Calling it is how to reach a
// method that a category hides.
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
func (c *Class) Methods() (all []*Method) {
	if !c.valid() {
		return nil
	}
	c.lockRealized()
	defer c.rt.unlock()
	for _, l := range methodLists.of(c) {
		for i := range l.entries {
			all = append(all, &l.entries[i])
		}
	}
	return all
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
		c.addMethods(defs, func(i int, owned *Method) { old[i] = owned.setIMP(defs[i].imp) })
		return nil
	})
	return old, err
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
		methodLists.attach(c, ReasonAddMethod, l)
		c.forgetList(l)
	}
	slices.Sort(others)
	for _, i := range others {
		taken(i, c.ownMethod(defs[i].sel))
	}
}

func (m *Method) checkReplacement(imp IMP) error {
	if err := (MethodDef{m.sel, imp}).check(m.list.class); err != nil {
		return err
	}
	return m.checkSignature(imp)
}

// checkSignature reports why the sends that m answers would fail on imp.
func (m *Method) checkSignature(imp IMP) error {
	if old := m.imp.typ.sig; old != variadic && !imp.typ.sig.serves(old) {
		return m.list.class.methodErrorf(m.sel.name, ErrSignature, "the method is a %v, and cannot become a %v", old, imp.typ.sig)
	}
	return nil
}

// setIMP leaves no cache with the old function. A send that misses waits for
// the lock, so several calls under one hold of it take effect together.
func (m *Method) setIMP(imp IMP) (old IMP) {
	c := m.list.class
	old, m.imp = m.imp, imp
	c.rt.record(Event{Kind: EventIMPChanged, Class: c, Selector: m.sel.name, List: m.list})
	c.forget(m.sel)
	return old
}

// SetImplementation gives the method the function of def, whose selector plays no part,
// and returns the old one. The function must fit the method's class and signature.
func (m *Method) SetImplementation(def MethodDef) (old IMP, err error) {
	if !m.valid() {
		return IMP{}, errorf(ErrInvalid, "the method is nil")
	}
	err = m.list.class.change(func() error {
		if err := m.checkReplacement(def.imp); err != nil {
			return err
		}
		old = m.setIMP(def.imp)
		return nil
	})
	return old, err
}

// Exchange swaps the functions of two methods in one step. Each function must
// fit the other's class and signature. An inherited method changes in the
// ancestor that owns it, and so for all of that ancestor's subclasses.
func (m *Method) Exchange(other *Method) error {
	if !m.valid() || !other.valid() {
		return errorf(ErrInvalid, "cannot exchange %v with %v", m, other)
	}
	if m.list.class.rt != other.list.class.rt {
		return errorf(ErrInvalid, "%v and %v belong to different runtimes", m, other)
	}
	return m.list.class.change(func() error {
		if err := errors.Join(other.list.class.checkUsable(), m.checkReplacement(other.imp), other.checkReplacement(m.imp)); err != nil {
			return err
		}
		other.setIMP(m.setIMP(other.imp))
		return nil
	})
}
