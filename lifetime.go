package objc

import (
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"
)

// lifetimes is a runtime's state for counting.
type lifetimes struct {
	// counting is set by the first Retain or Release. Until then nothing is
	// deallocated: a program that never counts may go on using a copy that it
	// read from an association, after the table has let go of it.
	counting atomic.Bool

	nesting   atomic.Int32 // dealloc methods that are running, on all goroutines
	mu        sync.Mutex
	postponed []*Object
	waiting   atomic.Bool // postponed is not empty
}

// maxDeallocNesting is how deep dealloc methods may release each other before
// the next one waits for the stack to unwind.
const maxDeallocNesting = 2000

// countable returns the instance in id. Nil and classes are not counted.
func countable(id ID) (*Object, error) {
	o := liveObject(id)
	if o == nil {
		return nil, whyNotLive(id, "")
	}
	c := o.class()
	if c.meta {
		return nil, nil
	}
	if counting := &c.rt.lifetimes.counting; !counting.Load() {
		counting.Store(true)
	}
	return o, nil
}

// Retain adds one to an object's retain count. Counting is optional: an object
// that nobody releases is collected by Go, with no dealloc.
//
// Retain does nothing to nil, to a class, or to an object whose dealloc has
// begun. It is an error once the object is deallocated.
func Retain(id ID) error {
	o, err := countable(id)
	if o != nil {
		o.retain()
	}
	return err
}

// Release takes one from an object's retain count. At zero it sends
// [SelDealloc], releases the object's associations and marks it deallocated;
// weak references read as nil from the start of that. It treats nil, classes and
// dying objects as Retain does, and one release too many is an error.
func Release(id ID) error {
	o, err := countable(id)
	if o != nil && o.dropReference() {
		o.destroy()
	}
	return err
}

// RetainCount returns an object's retain count: 0 for nil or once dealloc has
// begun, and the largest possible for a class.
func RetainCount(id ID) int64 {
	o := liveObject(id)
	switch {
	case o == nil:
		return 0
	case o.class().meta:
		return math.MaxInt64
	}
	return o.extraRefs.Load() + 1
}

// retain reports whether it added a reference.
func (o *Object) retain() bool {
	for !o.class().meta {
		n := o.extraRefs.Load()
		if n < 0 {
			break
		}
		if o.extraRefs.CompareAndSwap(n, n+1) {
			return true
		}
	}
	return false
}

// dropReference reports whether it dropped the last one, which happens once.
func (o *Object) dropReference() bool {
	for {
		n := o.extraRefs.Load()
		if n < 0 || n == 0 && (o.class().meta || !o.class().rt.lifetimes.counting.Load()) {
			return false
		}
		if o.extraRefs.CompareAndSwap(n, n-1) {
			return n == 0
		}
	}
}

func (o *Object) markDeallocated() {
	atomic.StorePointer(&o.self, unsafe.Add(unsafe.Pointer(o), deallocated))
}

// deallocMethod returns the user's dealloc method for o, if there is one.
func (o *Object) deallocMethod() (IMP, bool) {
	imp, _ := o.class().implementation(SelDealloc.Sel().sel, nil, 0)
	return imp, imp.fn != nil && !imp.is(doNothing)
}

// destroy ends an object whose last reference has been dropped.
func (o *Object) destroy() {
	rt := o.class().rt
	if _, custom := o.deallocMethod(); !custom && o.side.Load() == nil && !rt.observed() {
		o.markDeallocated()
		return
	}
	rt.tearDown(append(make([]teardownStep, 0, 4), teardownStep{action: sendDealloc, object: o}))
}

// release gives back the reference that a holds, if any. It returns the object
// if that was the last. An object whose struct was since overwritten is none.
func (a association) release() *Object {
	if a.holds == holdsReference && isLive(a.data) && (*Object)(a.data).dropReference() {
		return (*Object)(a.data)
	}
	return nil
}

// discard is release for a value of which no observer needs to hear.
func (a association) discard() {
	if o := a.release(); o != nil {
		o.destroy()
	}
}

func (rt *Runtime) releaseAssociations(slot *ownerSlot, why Reason, all ...association) {
	rt.tearDown(pushReleases(make([]teardownStep, 0, 4), slot, why, all))
}

// A teardownStep is work that recursion would keep on the goroutine's stack. An
// explicit one gives the same order, and has room for a chain of any length.
type teardownStep struct {
	action teardownAction
	why    Reason
	object *Object
	value  association
	slot   *ownerSlot
}

type teardownAction uint8

const (
	reportValue teardownAction = iota
	releaseValue
	sendDealloc
	callDealloc
	stripAssociations
)

func pushReleases(stack []teardownStep, slot *ownerSlot, why Reason, all []association) []teardownStep {
	for _, a := range slices.Backward(all) {
		stack = append(stack, teardownStep{action: reportValue, why: why, value: a, slot: slot})
	}
	return stack
}

// tearDown runs steps until none is left, even if user code panics or ends the
// goroutine. Each step pushes what follows it before it calls any.
func (rt *Runtime) tearDown(stack []teardownStep) {
	defer func() {
		if len(stack) > 0 || rt.lifetimes.canResume() {
			rt.tearDown(slices.Clone(stack))
		}
	}()
	for {
		if len(stack) == 0 {
			if stack = rt.lifetimes.resume(stack); len(stack) == 0 {
				return
			}
		}
		// The step stays on the stack as its own successor, until it has none.
		top := &stack[len(stack)-1]
		o := top.object
		if o != nil && !isLive(unsafe.Pointer(o)) { // user code has overwritten it
			stack = stack[:len(stack)-1]
			continue
		}
		switch top.action {
		case reportValue:
			top.action = releaseValue
			if rt.observed() {
				e := top.slot.event(EventAssociationReleased, top.value)
				e.Reason = top.why
				rt.emit(e)
			}
		case releaseValue:
			if last := top.value.release(); last != nil {
				*top = teardownStep{action: sendDealloc, object: last}
			} else {
				stack = stack[:len(stack)-1]
			}
		case sendDealloc:
			if rt.lifetimes.postpone(o) {
				stack = stack[:len(stack)-1]
				break
			}
			top.action = callDealloc
			o.class().rt.emit(Event{Kind: EventDealloc, Class: o.Class(), Owner: disguise(unsafe.Pointer(o))})
		case callDealloc:
			top.action = stripAssociations
			if imp, custom := o.deallocMethod(); custom {
				rt.lifetimes.call(imp, o)
			}
		case stripAssociations:
			// This comes round again after the values, since their deallocs may
			// have given the dying owner more.
			if side := o.side.Load(); side != nil {
				var buffer [4]association
				if all, slot := side.takeAll(buffer[:0], true); len(all) > 0 {
					stack = pushReleases(stack, slot, ReasonOwnerDeallocated, all)
					break
				}
				o.class().rt.associations.removeObject(side)
			}
			o.markDeallocated()
			stack = stack[:len(stack)-1]
		}
	}
}

func (l *lifetimes) call(dealloc IMP, o *Object) {
	l.nesting.Add(1)
	defer l.nesting.Add(-1)
	must(notify(dealloc, o, SelDealloc.Sel().sel))
}

// postpone takes o if this goroutine is deep in dealloc methods that release
// each other, as they do along a linked list. The count is shared, so the
// goroutine's own stack has the last word.
func (l *lifetimes) postpone(o *Object) bool {
	var frame [1]uintptr
	if l.nesting.Load() < maxDeallocNesting || runtime.Callers(maxDeallocNesting, frame[:]) == 0 {
		return false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.postponed = append(l.postponed, o)
	l.waiting.Store(true)
	return true
}

// canResume waits for half the nesting to unwind, or each resumed object would
// postpone the next.
func (l *lifetimes) canResume() bool {
	return l.waiting.Load() && l.nesting.Load() <= maxDeallocNesting/2
}

func (l *lifetimes) resume(stack []teardownStep) []teardownStep {
	if !l.canResume() {
		return stack
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, o := range slices.Backward(l.postponed) {
		stack = append(stack, teardownStep{action: sendDealloc, object: o})
	}
	l.postponed = nil
	l.waiting.Store(false)
	return stack
}
