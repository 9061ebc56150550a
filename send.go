package objc

import (
	"unsafe"

	"github.com/objc/objc/internal/inline"
	"github.com/objc/objc/internal/table"
)

// typed is the part of Sel0 to Sel3 that does not depend on the signature.
type typed struct {
	key table.Key // sel.key, one load nearer
	sel *typedSelector
}

func newTyped(s *selector, sig *signature) typed {
	if s == nil {
		return typed{}
	}
	t := s.withSignature(sig)
	return typed{t.key, t}
}

// Sel returns the selector without its signature.
func (t typed) Sel() Sel {
	if t.sel == nil {
		return Sel{}
	}
	return Sel{t.sel.selector.key, t.sel.selector}
}

// Name returns the selector's name.
func (t typed) Name() string { return t.Sel().Name() }

// String returns the selector's name.
func (t typed) String() string { return t.Name() }

// Impl defines a method. fn is an [IMP], or a function that takes a receiver and
// then the selector's arguments. An instance method's receiver points at its
// class's struct or an ancestor's, down to *[Object]; a class method's is a *[Class].
func (t typed) Impl(fn any) MethodDef {
	if t.sel == nil {
		return MethodDef{}
	}
	return MethodDef{t.sel.plain(), t.sel.sig.imp(fn)}
}

func (t typed) signature() *signature {
	if t.sel == nil {
		return nil
	}
	return t.sel.sig
}

func (t typed) super(class string) typed { return newTyped(t.Sel().sel.super(class), t.signature()) }
func (t typed) below(o *Overlay) typed   { return newTyped(t.Sel().sel.below(o), t.signature()) }

// probe is the whole of a warm lookup: what the receiver's cache holds under
// key, or nil. Anything unusual about the receiver is a miss, for the slow path
// to explain.
func probe(self unsafe.Pointer, key table.Key) unsafe.Pointer {
	return inline.Middle(func() unsafe.Pointer {
		if self == nil || markOf(self) != live {
			return nil
		}
		return (*Object)(self).class().cache.Get(key)
	})
}

// A message is a send that has found its way.
type message struct {
	receiver *Object // nil for a message to nil; after forwarding, the target
	sel      *selector
	imp      IMP // with no function if the message must become an invocation
	trail    trail
}

// prepare is the slow path of a typed send, or with imp set, of a typed call.
// It reports whether m's function can be called with the typed arguments.
func (t *typedSelector) prepare(m *message, receiver ID, imp *IMP) bool {
	var err error
	switch {
	case t == nil:
		err = errZeroSelector()
	case imp != nil:
		*m, err = imp.address(receiver, t.selector)
	default:
		err = m.route(receiver, t.selector, t)
	}
	must(err)
	if m.imp.fn == nil {
		return false
	}
	sig := m.imp.typ.sig
	if !sig.serves(t.sig) {
		panic(m.errorf(ErrSignature, "sent as %v, but the method is a %v", t.sig, sig))
	}
	return sig == t.sig
}

// deliverBoxed finishes a typed send that met a variadic method or forwarding.
func deliverBoxed[R any](m *message, sig *signature, args ...any) R {
	value, err, fault := m.deliver(args)
	must(fault)
	result, ok := sig.codec.(resultCodec[R]).join(value, err)
	if !ok {
		must(err)
		panic(m.errorf(ErrSignature, "sent as %v, but the answer is a %T", sig, value))
	}
	return result
}

// route finds the receiver and the method for a message, following forwarding
// targets. t, if not nil, is the typed selector to fill the cache for.
func (m *message) route(receiver ID, sel *selector, t *typedSelector) error {
	m.sel = sel
	for {
		o := liveObject(receiver)
		if o == nil {
			return whyNotLive(receiver, sel.name)
		}
		m.receiver = o
		c := o.class()
		if b := c.cached(m.sel); b != nil && (t == nil || b.imp.typ.sig != t.sig) {
			m.imp = b.imp
		} else {
			var err error
			if m.imp, err = c.lookUp(m.sel, t, mayInitialize|mayResolve); err != nil {
				return err
			}
		}
		if m.imp.fn != nil {
			return nil
		}
		target, err := m.forwardingTarget()
		if target == nil {
			return err
		}
		receiver, t = target, nil
	}
}

func (m *message) errorf(cause error, format string, args ...any) *Error {
	return m.receiver.Class().methodErrorf(m.sel.name, cause, format, args...)
}

func errZeroSelector() error { return errorf(ErrInvalid, "the selector is empty or a zero value") }
