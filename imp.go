package objc

import (
	"cmp"
	"unsafe"
)

// A MethodDef is a selector and its function, as made by a selector's Impl
// method. It is checked when it is given to a class.
type MethodDef struct {
	sel *selector // plain and interned
	imp IMP
}

// Name returns the name of the method's selector.
func (d MethodDef) Name() string { return Sel{d.sel}.Name() }

// IMP returns the method's function, or the zero IMP if it takes the next selector,
// which it gets only in a class.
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
	sig      *signature
	receiver *shape
	fault    string // why the function cannot be a method

	// bound is set if the function takes the next selector. Only a MethodDef holds
	// such an IMP: a record holds what bind makes of it, which has this type.
	bound *impType
}

func (imp IMP) takesNext() bool { return imp.typ != nil && imp.typ.bound != nil }

// bind gives imp the selector that it takes.
func (imp IMP) bind(next *selector) IMP {
	sig := imp.typ.sig
	return IMP{wordsOf(sig.withNext(imp.fn, newTyped(next, sig))).data, imp.typ.bound}
}

// is reports whether the IMP holds the top-level function fn.
func (imp IMP) is(fn any) bool { return imp.fn == wordsOf(fn).data }

// check reports why imp cannot run for selector on an instance of c. With the
// signature check, it is what makes funcAs sound: every route from a method
// list to a call passes here, whatever changed since the method was defined.
func (imp IMP) check(c *Class, selector string) *Error {
	return imp.checkStruct(c, c.ro.layout.shape, selector)
}

// checkStruct is check for one instance, whose struct may be longer than its class's.
func (imp IMP) checkStruct(c *Class, s *shape, selector string) *Error {
	if imp.fn == nil {
		return imp.fault(c, selector)
	}
	if !s.extends(imp.typ.receiver) {
		return c.methodErrorf(selector, ErrLayout, "the function takes a *%v, but the receiver is a *%v", imp.typ.receiver.typ, s.typ).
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

// address is the counterpart of route for a call with no lookup.
func (m *message) address(receiver ID, sel *selector, imp IMP) error {
	m.sel = sel
	o := liveObject(receiver)
	if o == nil {
		return whyNotLive(receiver, sel.name)
	}
	m.receiver, m.imp = o, imp
	if err := imp.checkStruct(o.class().visible(), o.shape(), sel.name); err != nil {
		return err
	}
	return nil
}
