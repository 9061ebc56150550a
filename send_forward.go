package objc

// This file is what happens to a message with no method: the resolver, the forwarding
// target, the invocation, and last the error. Each is a message that the runtime sends,
// so all of this runs user code, with no lock held.

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/objc/objc/internal/abi"
	"github.com/objc/objc/internal/inline"
	"github.com/objc/objc/internal/waitgraph"
)

// A resolution is one goroutine's running call of a resolver.
type resolution struct {
	class *Class
	name  string
	by    waitgraph.Goroutine
}

// resolve gives c's resolvers their chance to add a method for sel. It reports
// false if they are being asked already, further up this goroutine's stack.
func (c *Class) resolve(sel *selector) bool {
	if !c.meta {
		return c.askResolver(SelResolveInstanceMethod, c, sel)
	}
	asked := c.askResolver(SelResolveClassMethod, c.nonMeta, sel)
	if asked && c.ownOrInheritedMethod(sel) == nil {
		return c.askResolver(SelResolveInstanceMethod, c, sel)
	}
	return asked
}

func (c *Class) askResolver(resolver Sel1[Sel, bool], receiver *Class, sel *selector) bool {
	fn, _ := resolver.prepare(&receiver.Object, 0)
	if fn == nil {
		return true
	}
	if fn != abi.WordsOf(resolveNothing).Data {
		// A resolver that asks whether its class responds would recurse for ever.
		rt, running := c.rt, resolution{c, sel.name, waitgraph.Current()}
		rt.mu.Lock()
		if _, nested := rt.resolving[running]; nested {
			rt.unlock()
			return false
		}
		rt.resolving[running] = struct{}{}
		leave := rt.actAsLocked(running.by, receiver.class().supplierOfLocked(resolver.sel.selector))
		rt.unlock()
		defer func() {
			rt.mu.Lock()
			defer rt.unlock()
			delete(rt.resolving, running)
			leave()
		}()
	}
	c.rt.emit(Event{Kind: EventResolve, Class: c, Selector: sel.name, Other: receiver})
	waitgraph.Work(func() { ask(resolver, &receiver.Object, Sel{sel}) })
	if c.rt.traced.Load() && c.ownOrInheritedMethod(sel) == nil {
		c.rt.emit(Event{Kind: EventResolveDeclined, Class: c, Selector: sel.name})
	}
	return true
}

// MaxForwards is how often one message can be passed on, to forwarding targets
// and by [Invocation.Invoke], before it is taken to be going round in a loop.
const MaxForwards = 1000

// A trail counts the hops of a forwarded message. It names only the last few
// before the limit, so that ordinary forwarding allocates nothing.
type trail struct {
	hops int
	last string
}

const namedHops = 6

// hop notes that m's receiver passes it on.
func (m *message) hop() error {
	if m.trail.hops++; m.trail.hops <= MaxForwards-namedHops {
		return nil
	}
	return m.nameHop()
}

func (m *message) nameHop() error {
	m.trail.last += " -> " + m.receiver.Class().Name()
	if m.trail.hops > MaxForwards {
		return m.errorf(ErrLimit, "forwarded more than %d times, in a loop: ...%s", MaxForwards, m.trail.last)
	}
	return nil
}

// forwardingTarget asks m's receiver who else should get the message.
func (m *message) forwardingTarget() (*Object, error) {
	if m.sel.derived != nil {
		m.sel = m.sel.plain()
	}
	target, _ := ask(SelForwardingTarget, m.receiver, Sel{m.sel})
	if target == nil || target == m.receiver {
		if c := m.receiver.class(); c.rt.traced.Load() {
			c.rt.emit(Event{Kind: EventForwardDeclined, Class: c.visible(), Selector: m.sel.name})
		}
		return nil, nil
	}
	if c := m.receiver.class(); c.rt.observed() {
		c.rt.emit(Event{Kind: EventForwardTarget, Class: c.visible(), Selector: m.sel.name, Other: target.Class()})
	}
	if err := m.hop(); err != nil {
		return nil, err
	}
	return target, nil
}

// forwardingType marks the IMPs of forwardingIMP, so that a lookup can forward
// by itself, and count the hop, instead of calling one.
var forwardingType = &impType{sig: variadic, receiver: objectLayout.shape}

// forwardingIMP is objc4's _objc_msgForward, for one selector.
func forwardingIMP(sel *selector) IMP {
	return IMP{abi.WordsOf(func(self *Object, args ...any) (any, error) {
		m := message{receiver: self, sel: sel}
		target, fault := m.forwardingTarget()
		var value any
		var err error
		if target != nil {
			value, err, fault = m.perform(target, args)
		} else if fault == nil {
			value, err, fault = m.forwardInvocation(args)
		}
		return value, cmp.Or(fault, err)
	}).Data, forwardingType}
}

// An Invocation is a message that no method or forwarding target took, as given
// to [SelForwardInvocation]. The handler may change Sel and Args. If it sets no
// result, the sender gets the zero value.
//
// An Invocation is for one goroutine at a time, and its result counts only
// until the handler returns.
type Invocation struct {
	Sel  Sel
	Args []any

	value      any
	err, fault error
	trail      trail
}

// Invoke sends the invocation to target, as [Perform] would, and makes the
// outcome its result: an error reaches the sender unless SetResult replaces it.
func (inv *Invocation) Invoke(target ID) (any, error) {
	if inv == nil {
		return nil, errorf(ErrInvalid, "the invocation is nil")
	}
	m := message{sel: inv.Sel.sel, trail: inv.trail}
	inv.value, inv.err, inv.fault = m.perform(target, inv.Args)
	return inv.value, cmp.Or(inv.fault, inv.err)
}

// SetResult sets what the sender gets. A typed send whose result type has no
// room for err panics with it. On a nil Invocation it does nothing.
func (inv *Invocation) SetResult(value any, err error) {
	if inv != nil {
		inv.value, inv.err, inv.fault = value, err, nil
	}
}

func (m *message) forwardInvocation(args []any) (value any, err, fault error) {
	if fault = m.hop(); fault != nil {
		return nil, nil, fault
	}
	c := m.receiver.class()
	if fn, self := SelForwardInvocation.prepare(m.receiver, mayInitialize); fn != nil {
		c.rt.emit(Event{Kind: EventForwardInvocation, Class: c.visible(), Selector: m.sel.name})
		inv := &Invocation{Sel: Sel{m.sel}, Args: slices.Clone(args), trail: m.trail}
		abi.FuncAs[func(unsafe.Pointer, *Invocation)](fn)(self, inv)
		return inv.value, inv.err, inv.fault
	}
	return nil, nil, doesNotRecognize(m.receiver, Sel{m.sel})
}

// doesNotRecognize is the last step of a miss. It always gives an error.
func doesNotRecognize(o *Object, sel Sel) error {
	c := o.class()
	c.rt.emit(Event{Kind: EventUnrecognized, Class: c.visible(), Selector: sel.Name()})
	if err, _ := ask(SelDoesNotRecognize, o, sel); err != nil {
		return err
	}
	return unrecognized(o, sel)
}

func unrecognized(o *Object, sel Sel) error {
	c := o.Class()
	if sel.sel == nil {
		return c.methodErrorf("", ErrUnrecognized, "unrecognized selector")
	}
	c.rt.mu.Lock()
	defer c.rt.unlock()
	return c.noSuchMethodLocked(sel.sel.plain(), "unrecognized selector")
}

// prepare finds the function for one of the runtime's own messages, with no
// resolver and no forwarding. fn is nil if o has no such method, as below a root
// other than NSObject, or once its class is unloaded.
func (t typed) prepare(o *Object, flags lookUpFlags) (fn, self unsafe.Pointer) {
	inline.Also(func() {
		if fn, self = o.class().cache.Get(t.key), unsafe.Pointer(o); fn == nil {
			fn, self = t.sel.prepareAfterMiss(o, flags)
		}
	})
	return
}

func (t *typedSelector) prepareAfterMiss(o *Object, flags lookUpFlags) (fn, self unsafe.Pointer) {
	if fn = o.class().cachedFunction(t, t.key); fn != nil {
		return fn, unsafe.Pointer(o)
	}
	m := message{receiver: o, sel: t.selector}
	if m.imp, _ = o.class().implementation(m.sel, t, o, flags); m.imp.fn == nil {
		return nil, nil
	}
	return m.typedCall(t.sig)
}

// ask sends one of the runtime's own messages that take an argument.
func ask[A, R any](s Sel1[A, R], o *Object, a A) (answer R, asked bool) {
	inline.Do(func() {
		if fn, self := s.prepare(o, mayInitialize); fn != nil {
			answer, asked = abi.FuncAs[func(unsafe.Pointer, A) R](fn)(self, a), true
		}
	})
	return
}
