package objc

import (
	"math"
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

// maxDeallocNesting is how many dealloc methods may be running before the next
// one on a deep stack waits for half of them to return.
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
// begun; a [RetainCount] of zero afterwards tells the last. It is an error once
// the object is deallocated.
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
