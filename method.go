package objc

// This file is a method in its three forms: a Method in a list, a MethodDef on its way
// there, and an IMP, the function alone. Adding and removing methods changes lists and
// caches; method_swizzle.go changes the function in a record.

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"unsafe"

	"github.com/objc/objc/internal/abi"
	"github.com/objc/objc/internal/shape"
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
	if !m.valid() || m.list.origin != OriginBase || m.list.class.pair.merged == nil {
		return ""
	}
	c, position := m.list.class, int(m.position)
	for _, cat := range *c.pair.merged {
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
	return m.lendLocked()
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
	if m := c.ownOrInheritedMethod(sel); m != nil {
		return m
	}
	c.resolve(sel)
	return c.ownOrInheritedMethod(sel)
}

func (c *Class) ownOrInheritedMethod(sel *selector) *Method {
	c.lockRealized()
	defer c.rt.unlock()
	return c.ownOrInheritedMethodLocked(sel)
}

// ownOrInheritedMethodLocked searches the lists of c and its ancestors.
func (c *Class) ownOrInheritedMethodLocked(sel *selector) *Method {
	for ; c != nil; c = c.super() {
		if m := c.ownMethodLocked(sel); m != nil {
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
		c.addMethodsLocked(defs, func(i int, owned *Method) {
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
			if m := c.ownUserMethodLocked(d.sel); m != nil {
				if err := m.checkReplacementLocked(d.imp); err != nil {
					return err
				}
			}
		}
		old = make([]IMP, len(defs))
		c.addMethodsLocked(defs, func(i int, owned *Method) { old[i] = owned.replaceLocked(defs[i].imp) })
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
			if sel := selectors.Find(name); sel == nil || c.ownUserMethodLocked(sel) == nil {
				return c.methodErrorf(name, ErrNotFound, "the class has no such method of its own")
			}
		}
		author := c.rt.authorLocked()
		for _, name := range names {
			sel := selectors.Find(name)
			for m := c.ownUserMethodLocked(sel); m != nil; m = c.ownUserMethodLocked(sel) {
				m.setRemovedLocked(true)
				if l := m.list; author != nil && author != l.image() {
					m.historyLocked().mayReturn = true
					c.rt.onUnloadLocked(author, func() { m.setRemovedLocked(false) })
				} else if l.origin == OriginAdded && !slices.ContainsFunc(l.history, recordHistory.matters) {
					detachMethodsLocked(l)
				}
			}
		}
		return nil
	})
}

// setRemovedLocked applies to m, the first record for its selector, and to its duplicates.
func (m *Method) setRemovedLocked(removed bool) {
	l := m.list
	for i := m.index(); i < len(l.entries) && l.entries[i].sel == m.sel; i++ {
		l.entries[i].historyLocked().removed = removed
		l.history[i].mayReturn = false
	}
	if removed {
		l.class.rt.recordLocked(Event{Kind: EventMethodRemoved, Class: l.class, Selector: m.sel.name, List: l})
	}
	l.class.rt.nextSerialLocked()
	l.class.forgetLocked(m.sel)
}

// ownUserMethodLocked is ownMethodLocked, except that the empty +initialize that the
// runtime gives a root does not stand in the way of a real one.
func (c *Class) ownUserMethodLocked(sel *selector) *Method {
	if m := c.ownMethodLocked(sel); m != nil && m.list.origin != OriginRuntime {
		return m
	}
	return nil
}

// addMethodsLocked attaches one list with the first definition of each selector that
// c does not own. It then calls taken, in order, for every other definition.
func (c *Class) addMethodsLocked(defs []MethodDef, taken func(i int, owned *Method)) {
	l := newMethodList(listHeader{class: c, origin: OriginAdded}, defs)
	if l == nil {
		return
	}
	sortMethods(l)
	var others []int
	var previous *selector
	l.entries = slices.DeleteFunc(l.entries, func(m Method) bool {
		drop := m.sel == previous || c.ownUserMethodLocked(m.sel) != nil
		if previous = m.sel; drop {
			others = append(others, int(m.position))
		}
		return drop
	})
	if len(l.entries) > 0 {
		if l.author = c.rt.authorOfAdditionLocked(c); l.author != nil {
			if added := l.author.added; len(added) == cap(added) {
				l.author.added = slices.Grow(slices.DeleteFunc(added, func(l *list[Method]) bool { return l.detached }), len(added)/2)
			}
			l.author.added = append(l.author.added, l)
		}
		c.attachMethodsLocked(ReasonAddMethod, l)
		c.forgetListLocked(l)
		for i := 0; i < len(l.entries) && len(c.rt.lent) > 0; i++ {
			l.entries[i].noteCopyLocked()
		}
	}
	slices.Sort(others)
	for _, i := range others {
		taken(i, c.ownMethodLocked(defs[i].sel))
	}
}

// A MethodDef is a selector and its function, as made by a selector's Impl
// method. It is checked when it is given to a class.
type MethodDef struct {
	sel *selector // plain and interned
	imp IMP
}

// Name returns the name of the method's selector.
func (d MethodDef) Name() string { return Sel{d.sel}.Name() }

// IMP returns the method's function. It is the zero IMP if the function takes a next
// parameter, since only a class can supply that.
func (d MethodDef) IMP() IMP {
	if d.imp.takesNext() {
		return IMP{}
	}
	return d.imp
}

// An IMP is a method's function. Two IMPs are equal if they hold the same func
// value. The zero IMP is none, and calling it is an error.
type IMP struct {
	fn  unsafe.Pointer // the func value; nil unless typ is set and has no fault
	typ *impType
}

// An impType is the Go type of an IMP, checked once.
type impType struct {
	goType   reflect.Type
	sig      *signature
	receiver *shape.Shape
	fault    string // why the function cannot be a method

	// bound is set if the function takes a next parameter, and is its type once bind has
	// supplied that. Only a MethodDef holds an IMP that is not yet bound.
	bound *impType
}

func (imp IMP) takesNext() bool { return imp.typ != nil && imp.typ.bound != nil }

// bind returns an IMP that calls imp with next as its next parameter.
func (imp IMP) bind(next *selector) IMP {
	sig := imp.typ.sig
	return IMP{abi.WordsOf(sig.withNext(imp.fn, newTyped(next, sig))).Data, imp.typ.bound}
}

// check reports why imp cannot run for selector on an instance of c. With the
// signature check, it is what makes abi.FuncAs sound: every route from a method
// list to a call passes here, whatever changed since the method was defined.
func (imp IMP) check(c *Class, selector string) *Error {
	return imp.checkStruct(c, c.ro.layout.shape, selector)
}

// checkStruct is check for one instance, whose struct may be longer than its class's.
func (imp IMP) checkStruct(c *Class, s *shape.Shape, selector string) *Error {
	if imp.fn == nil {
		return imp.fault(c, selector)
	}
	if !s.Extends(imp.typ.receiver) {
		return c.methodErrorf(selector, ErrLayout, "the function takes a *%v, but the receiver is a *%v", imp.typ.receiver.Type, s.Type).
			withHint(c.hintForReceiver(imp.typ.receiver))
	}
	return nil
}

// fault says why imp has no function.
func (imp IMP) fault(c *Class, selector string) *Error {
	if imp.typ != nil && imp.typ.fault != "" {
		return c.methodErrorf(selector, ErrSignature, "%s", imp.typ.fault)
	}
	return c.methodErrorf(selector, ErrInvalid, "the function is nil")
}

// check reports why d cannot be a method of c.
func (d MethodDef) check(c *Class) *Error {
	if err := d.checkFunction(c); err != nil {
		return err
	}
	return d.imp.check(c, d.sel.name)
}

// checkFunction is the part of check that does not need c's struct.
func (d MethodDef) checkFunction(c *Class) *Error {
	if d.sel == nil {
		return c.errorf(ErrInvalid, "a method has no selector")
	}
	if d.imp.fn == nil {
		return d.imp.fault(c, d.sel.name)
	}
	if resolver := d.imp.typ.sig == SelResolveClassMethod.sel.sig; resolver && !c.meta && c.super() != nil &&
		(d.sel == SelResolveInstanceMethod.sel.selector || d.sel == SelResolveClassMethod.sel.selector) {
		return c.methodErrorf(d.sel.name, ErrInvalid, "a resolver is a class method, and would never be called as an instance method")
	}
	if want := requiredSignature(d.sel, c.meta); want != nil && !d.imp.typ.sig.serves(want) {
		return c.methodErrorf(d.sel.name, ErrSignature, "the runtime sends this as %v, but the method is a %v", want, d.imp.typ.sig)
	}
	return nil
}

// Call runs the function on receiver with no lookup, and checks the arguments
// as [Perform] does. A typed selector's Call method is the typed form.
func (imp IMP) Call(receiver ID, args ...any) (any, error) {
	var m message
	if err := m.address(receiver, anonymous, imp); err != nil {
		return nil, err
	}
	if m.receiver == nil {
		if imp.fn != nil && imp.typ.sig.fallible {
			return nil, errNilReceiver(anonymous)
		}
		return nil, nil
	}
	value, err, fault := m.call(args)
	return value, cmp.Or(fault, err)
}

// anonymous stands for the selector in a call that has none.
var anonymous = &selector{name: "(IMP)"}

// address fills in m for a call with no lookup, as route does for a send.
func (m *message) address(receiver ID, sel *selector, imp IMP) error {
	m.sel = sel
	o := liveObject(receiver)
	if o == nil {
		return whyNotLive(receiver, sel.name)
	}
	m.receiver, m.imp = o, imp
	if c := o.class(); imp.fn == nil || !c.ro.layout.shape.Extends(imp.typ.receiver) {
		if err := imp.checkStruct(c.visible(), o.shape(), sel.name); err != nil {
			return err
		}
	}
	return nil
}
