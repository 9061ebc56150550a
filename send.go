package objc

// This file is the send, typed and by name: the warm path through the cache, and the
// route that any other message takes. It takes no lock; send_lookup.go does that.

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"

	"github.com/objc/objc/internal/abi"
	"github.com/objc/objc/internal/inline"
)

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
		if fn := o.class().cachedFunction(t, t.key); fn != nil {
			return fn, unsafe.Pointer(o)
		}
	} else if addressOf(receiver) == nil {
		return abi.WordsOf(t.sig.toNil).Data, unsafe.Pointer(t.selector)
	}
	var m message
	must(m.route(receiver, t.selector, t))
	return m.typedCall(t.sig)
}

// direct is dispatch for Call, which has its IMP and needs no lookup.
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
		return abi.WordsOf(sig.toNil).Data, unsafe.Pointer(m.sel)
	case m.imp.fn == nil || m.imp.typ.sig == variadic:
		kept := *m
		return abi.WordsOf(sig.boxing).Data, unsafe.Pointer(&kept)
	}
	panic(m.errorf(ErrSignature, "sent as %v, but the method is a %v", sig, m.imp.typ.sig))
}

// sendBoxed finishes a typed send that met a variadic method or forwarding.
func (c resultCodec[R]) sendBoxed(m *message, args ...any) R {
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
		isa := o.class()
		imp, err := isa.implementation(m.sel, t, o, asSend)
		if err != nil {
			if o.hasLeft(isa) {
				continue
			}
			return err
		}
		if m.receiver = o; imp.fn != nil {
			m.imp = imp
			return nil
		}
		target, err := m.forwardingTarget()
		if target == nil {
			return err
		}
		receiver, t = target, nil
	}
}

// hasLeft reports whether a send that failed in isa should be tried again. The object
// may have left the class just before that was destroyed. And one that was only moved
// into an image's class outlives the image.
func (o *Object) hasLeft(isa *Class) bool {
	return o.class() != isa || o.refs.Load()&reclassed != 0 && o.Class().leftWithImage() && o.leaveDestroyedClass()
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

// answerOfNil is toNil for a send by name. That has no signature, so it gives an error
// if any typed selector of the name has room for one.
func (sel *selector) answerOfNil() error {
	for t := sel.plain().typed.Load(); t != nil; t = t.next {
		if t.sig.fallible {
			return errNilReceiver(sel)
		}
	}
	return nil
}

// Perform sends a message by name. It never interns the name, so names from
// outside cannot grow memory.
//
// Each argument must be assignable to its parameter, except that an object may
// stand for any struct that it starts with. The error is the method's own, or an
// [*Error] if the message could not be delivered. A [Void] method answers nil.
// So does a nil receiver, with an error if some typed selector of that name has
// room for one. A panic in the method is not caught.
func Perform(receiver ID, name string, args ...any) (value any, err error) {
	inline.Do(func() {
		sel := selectors.Find(name) // findSelector, which is just too large to inline
		if sel == nil {
			sel = borrowSelector(name)
		}
		value, err = sel.perform(receiver, args)
	})
	return
}

// Perform sends s as the function [Perform] does, without looking up a name.
func (s Sel) Perform(receiver ID, args ...any) (any, error) { return s.sel.perform(receiver, args) }

func (sel *selector) perform(receiver ID, args []any) (any, error) {
	if o := liveObject(receiver); o != nil && sel != nil {
		if b := (*binding)(o.class().cache.Get(sel.key())); b != nil && b.imp.typ.sig.arity == len(args) {
			x, y, z := spread(args)
			value, err := b.imp.typ.sig.unboxing(b.imp.fn, unsafe.Pointer(o), x, y, z)
			if _, bad := err.(badArgument); !bad {
				return value, err
			}
			// The method has not run. The long way says why.
		}
	}
	m := message{sel: sel}
	value, err, fault := m.perform(receiver, args)
	return value, cmp.Or(fault, err)
}

func spread(args []any) (a, b, c any) {
	if len(args) > 0 {
		a = args[0]
	}
	if len(args) > 1 {
		b = args[1]
	}
	if len(args) > 2 {
		c = args[2]
	}
	return
}

// The methods below keep two errors apart: err is the method's own, which a
// typed send may have a result for, and fault is a failure to deliver.

func (m *message) perform(receiver ID, args []any) (value any, err, fault error) {
	if m.sel == nil {
		return nil, nil, errZeroSelector()
	}
	if fault = m.route(receiver, m.sel, nil); fault != nil {
		return nil, nil, fault
	}
	if m.receiver == nil {
		return nil, m.sel.answerOfNil(), nil
	}
	return m.deliver(args)
}

func (m *message) deliver(args []any) (value any, err, fault error) {
	if m.imp.fn == nil {
		return m.forwardInvocation(args)
	}
	return m.call(args)
}

// call runs m's method on boxed arguments.
func (m *message) call(args []any) (value any, err, fault error) {
	sig, self := m.imp.typ.sig, unsafe.Pointer(m.receiver)
	if sig == variadic {
		// The method may keep its slice. Giving it a copy lets every caller's
		// slice stay on the stack.
		value, err = abi.FuncAs[func(unsafe.Pointer, ...any) (any, error)](m.imp.fn)(self, slices.Clone(args)...)
		return value, err, nil
	}
	switch {
	case len(args) == sig.arity:
		a, b, c := spread(args)
		value, err = sig.unboxing(m.imp.fn, self, a, b, c)
	case sig.packed != nil && sig.packed.takes(len(args)):
		if value, err = sig.packed.gather(args); err == nil {
			value, err = sig.unboxing(m.imp.fn, self, value, nil, nil)
		}
	default:
		return nil, nil, m.errorf(ErrSignature, "sent with %d arguments, but the method is a %v", len(args), sig)
	}
	if i, bad := err.(badArgument); bad {
		return nil, nil, m.errorf(ErrSignature, "argument %d has type %T, but the method is a %v", i+1, args[i], sig)
	}
	return value, err, nil
}
