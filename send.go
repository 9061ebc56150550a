package objc

import (
	"reflect"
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
	sel, _ := t.parts()
	return Sel{sel}
}

// Name returns the selector's name.
func (t typed) Name() string { return t.Sel().Name() }

// String returns the selector's name.
func (t typed) String() string { return t.Name() }

// Impl defines a method. fn is an [IMP], or a function that takes a receiver and
// then the selector's arguments. An instance method's receiver points at its
// class's struct or an ancestor's, down to *[Object]; a class method's is a *[Class].
//
// To call the method that it hides, the function takes one more parameter after
// the receiver, of the selector's own type:
//
//	speak.Impl(func(d *Dog, next objc.Sel0[string]) string { return next.Send(d) + "!" })
//
// next finds that method at the time of the call: an older category's, the class's
// own, or else the inherited one. It costs what a super send does.
func (t typed) Impl(fn any) MethodDef {
	if t.sel == nil {
		return MethodDef{}
	}
	return MethodDef{t.sel.plain(), t.sel.sig.imp(fn)}
}

func (t typed) parts() (*selector, *signature) {
	if t.sel == nil {
		return nil, nil
	}
	return t.sel.selector, t.sel.sig
}

func (t typed) super(class string) typed {
	sel, sig := t.parts()
	return newTyped(sel.super(class), sig)
}

func (t typed) superOf(c *Class) typed {
	sel, sig := t.parts()
	return newTyped(sel.superOf(c), sig)
}

func (t typed) below(o *Overlay) typed {
	sel, sig := t.parts()
	return newTyped(sel.below(o), sig)
}

// dispatch returns the function that a typed send calls, and its first argument.
//
// This is the warm send, inlined into every caller. The tests are nested, not
// joined or moved into helpers that return nil, because only this shape compiles
// to a hit in straight-line code. Anything unusual is left for miss to explain.
func (t typed) dispatch(receiver ID) (fn, self unsafe.Pointer) {
	inline.Do(func() {
		if self = addressOf(receiver); self != nil {
			if markOf(self) == live {
				if home := (*Object)(self).class().cache.Home(t.key); home.Holds(t.key) {
					if fn = home.Value(); fn != nil {
						return
					}
				}
			}
		}
		fn, self = t.sel.miss(receiver)
	})
	return
}

// miss first tries the rest of the cache, where a collision may have put the entry.
func (t *typedSelector) miss(receiver ID) (fn, self unsafe.Pointer) {
	if t == nil {
		panic(errZeroSelector())
	}
	if o := liveObject(receiver); o != nil {
		if fn := o.class().cacheFor(t.selector).cache.Get(t.key); fn != nil {
			return fn, unsafe.Pointer(o)
		}
	}
	var m message
	must(m.route(receiver, t.selector, t))
	return m.typedCall(t.sig)
}

// direct is dispatch for a call with no lookup.
func (t *typedSelector) direct(imp IMP, receiver ID) (fn, self unsafe.Pointer) {
	if t == nil {
		panic(errZeroSelector())
	}
	var m message
	must(m.address(receiver, t.selector, imp))
	if m.receiver != nil && imp.typ == forwardingType {
		// It is this selector that is forwarded, whichever the IMP was made for.
		m.imp = IMP{}
		target, err := m.forwardingTarget()
		if must(err); target != nil {
			must(m.route(target, m.sel, nil))
		}
	}
	return m.typedCall(t.sig)
}

// A message is a send that has found its way.
type message struct {
	receiver *Object // nil for a message to nil; after forwarding, the target
	sel      *selector
	imp      IMP // with no function if the message must become an invocation
	trail    trail
}

// typedCall returns a function of signature sig that finishes the message.
func (m *message) typedCall(sig *signature) (fn, self unsafe.Pointer) {
	inline.Do(func() {
		if fn, self = m.imp.fn, unsafe.Pointer(m.receiver); fn == nil || m.imp.typ.sig != sig {
			fn, self = m.adaptedCall(sig)
		}
	})
	return
}

func (m *message) adaptedCall(sig *signature) (fn, self unsafe.Pointer) {
	switch {
	case m.receiver == nil:
		return wordsOf(sig.toNil).data, unsafe.Pointer(m.sel)
	case m.imp.fn == nil || m.imp.typ.sig == variadic:
		kept := *m
		return wordsOf(sig.boxing).data, unsafe.Pointer(&kept)
	}
	panic(m.errorf(ErrSignature, "sent as %v, but the method is a %v", sig, m.imp.typ.sig))
}

// deliver finishes a typed send that met a variadic method or forwarding.
func (c resultCodec[R]) deliver(m *message, args ...any) R {
	value, err, fault := m.deliver(args)
	must(fault)
	result, ok := c.join(value, err)
	if !ok {
		if d := m.sel.derived; err != nil && d != nil && d.overlay != nil {
			// The hook that sent this can tell it from a panic, and return err after all.
			e := m.errorf(ErrSignature, "the method failed, and a %v has no room for that: %v", reflect.TypeFor[R](), err)
			e.wrapped = err
			panic(e)
		}
		must(err)
		panic(m.errorf(ErrSignature, "the sender wants a %v, but the answer is a %T", reflect.TypeFor[R](), value))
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
		var err error
		if m.imp, err = o.class().implementation(lookup{m.sel, t, o, mayInitialize | mayResolve}); err != nil {
			// An object that was only moved into an image's class outlives the image.
			if o.refs.Load()&reclassed != 0 && o.Class().leftWithImage() && o.leaveDestroyedClass() {
				continue
			}
			return err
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

// errNilReceiver is the answer of a message to nil whose result can carry an
// error. A nil error would tell the sender that all went well.
func errNilReceiver(sel *selector) error {
	return &Error{Cause: ErrInvalid, Selector: sel.name, text: "cannot send " + sel.name + ": the receiver is nil"}
}

// toNil returns the answer to a message to nil.
func (c resultCodec[R]) toNil(sel *selector) (result R) {
	if c.fallible {
		result, _ = c.join(nil, errNilReceiver(sel))
	}
	return result
}

// answerOfNil is toNil for a send that has no signature, and so goes by those
// that the program has given the name.
func (sel *selector) answerOfNil() error {
	for t := sel.plain().typed.Load(); t != nil; t = t.next {
		if t.sig.fallible {
			return errNilReceiver(sel)
		}
	}
	return nil
}
