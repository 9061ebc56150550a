package objc

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/objc/objc/internal/inline"
)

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

// Perform is the function [Perform] for a name that was looked up once.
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
		value, err = funcAs[func(unsafe.Pointer, ...any) (any, error)](m.imp.fn)(self, slices.Clone(args)...)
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

// notify calls a method that takes nothing and returns nothing, for the runtime.
func notify(imp IMP, receiver *Object, sel *selector) error {
	m := message{receiver: receiver, sel: sel, imp: imp}
	_, err, fault := m.call(nil)
	return cmp.Or(fault, err)
}
