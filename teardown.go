package objc

import (
	"runtime"
	"slices"
	"unsafe"
)

func (h holder) release(why Reason, all ...association) {
	h.rt.tearDown(h.pushReleases(make([]teardownStep, 0, 4), why, all))
}

// A teardownStep is work that recursion would keep on the goroutine's stack. An
// explicit one gives the same order, and has room for a chain of any length.
type teardownStep struct {
	action teardownAction
	why    Reason
	object *Object
	value  association
	owner  holder // of the value
}

type teardownAction uint8

const (
	reportValue teardownAction = iota
	releaseValue
	sendDealloc
	callDealloc
	stripAssociations
)

func (h holder) pushReleases(stack []teardownStep, why Reason, all []association) []teardownStep {
	for _, a := range slices.Backward(all) {
		stack = append(stack, teardownStep{action: reportValue, why: why, value: a, owner: h})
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
			if top.owner.rt.observed() {
				e := top.owner.side.slot.event(EventAssociationReleased, top.value)
				e.Reason = top.why
				top.owner.rt.emit(e)
			}
		case releaseValue:
			if last := top.value.release(top.owner); last != nil {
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
				if all := side.takeAll(buffer[:0], true); len(all) > 0 {
					stack = holder{o.class().rt, o, side}.pushReleases(stack, ReasonOwnerDeallocated, all)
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
