package objc

// This file sends +initialize: once for each class, before its first message, and after
// its superclass's. It changes only the state below.

import (
	"slices"
	"unsafe"

	"github.com/objc/objc/internal/abi"
	"github.com/objc/objc/internal/waitgraph"
)

// A class and its metaclass share one state, which only moves forward:
//
//	uninitialized  Nobody has messaged the class. Its ancestors go first.
//	initializing   One goroutine holds the class's gate and sends +initialize.
//	               It may message the class, and all others wait at the gate:
//	               the caches stay empty, so every send comes this way.
//	               If +initialize returns while the superclass is still
//	               initializing, the class stays here, and others wait at the
//	               superclass's gate, which they come to first.
//	initialized    +initialize has returned or panicked, here and above.
//	destroyed      By Dispose or Unload, from any other state.
//
// It changes under the runtime's lock, and is read with none.
const (
	uninitialized = iota
	initializing
	initialized
	destroyed
)

// An initialization exists from a class's first message until it is initialized.
type initialization struct {
	gate    waitgraph.Gate
	waiting []*Class // subclasses that returned first, oldest first
}

func (c *Class) isInitialized() bool { return c.visible().nonMeta.state.Load() == initialized }

// initialize returns once the calling goroutine may message c, which is no metaclass.
func (c *Class) initialize() {
	if c.state.Load() >= initialized {
		return
	}
	chain := make([]*Class, 0, 8)
	for ; c != nil && c.state.Load() < initialized; c = c.super() {
		chain = append(chain, c)
	}
	var me waitgraph.Goroutine
	for i, k := range slices.Backward(chain) {
		if run := k.beginInitialization(); run != nil {
			if me == 0 {
				me = waitgraph.Current()
			}
			if waits.Acquire(&run.gate, me) {
				k.sendInitialize(run, me)
			}
		}
		if i%32 == 31 {
			// Cache the method at intervals, or a deep chain would be searched to
			// its root once for every class in it.
			k.class().implementation(SelInitialize.Sel().sel, nil, nil, 0)
		}
	}
}

// beginInitialization returns c's initialization, or nil if there is nothing to run
// or to wait for.
func (c *Class) beginInitialization() *initialization {
	c.lockRealized()
	defer c.rt.unlock()
	if c.state.Load() >= initialized {
		return nil
	}
	if c.pair.initializing == nil {
		// Most classes inherit the root's empty method. With no user code to run,
		// there is no need to find out which goroutine this is.
		if super := c.super(); (super == nil || super.state.Load() == initialized) && !c.rt.observed() && c.hasEmptyInitializeLocked() {
			c.state.Store(initialized)
			return nil
		}
		c.pair.initializing = new(initialization)
	}
	return c.pair.initializing
}

// hasEmptyInitializeLocked reports whether c would run the root's empty +initialize.
func (c *Class) hasEmptyInitializeLocked() bool {
	m := c.class().searchLocked(SelInitialize.Sel().sel)
	return m != nil && m.imp.fn == abi.WordsOf(doNothing).Data
}

// sendInitialize sends +initialize, unless that has been done. The caller has taken
// c's gate, and this gives it back.
func (c *Class) sendInitialize(run *initialization, me waitgraph.Goroutine) {
	rt := c.rt
	rt.mu.Lock()
	if c.state.Load() != uninitialized {
		rt.unlock()
		waits.Release(&run.gate)
		return
	}
	c.state.Store(initializing)
	var unfinished *Class
	if super := c.super(); super != nil && super.state.Load() == initializing {
		unfinished = super
	}
	defer c.finishInitializing(unfinished, rt.actAsLocked(me, c.class().supplierOfLocked(SelInitialize.Sel().sel)))
	rt.recordLocked(Event{Kind: EventInitializing, Class: c})
	rt.unlockThen(func() {
		if fn, self := SelInitialize.prepare(&c.Object, 0); fn != nil {
			abi.FuncAs[func(unsafe.Pointer)](fn)(self)
		}
	})
}

// finishInitializing marks c initialized, or leaves that to super, which was
// itself initializing when c began.
func (c *Class) finishInitializing(super *Class, leave func()) {
	rt := c.rt
	rt.mu.Lock()
	defer rt.unlock()
	leave()
	defer waits.Release(&c.pair.initializing.gate)
	if super != nil && super.pair.initializing != nil {
		above := super.pair.initializing
		above.waiting = append(above.waiting, c)
		return
	}
	// The superclass first, then its waiting subclasses, the most recent first.
	for stack := []*Class{c}; len(stack) > 0; {
		k := stack[len(stack)-1]
		stack = append(stack[:len(stack)-1], k.pair.initializing.waiting...)
		k.pair.initializing = nil
		if k.state.CompareAndSwap(initializing, initialized) {
			rt.recordLocked(Event{Kind: EventInitialized, Class: k})
		}
	}
}
