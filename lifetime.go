package objc

import (
	"math"
	"sync"
	"sync/atomic"
	"unsafe"
)

// lifetimes keeps a runtime's dealloc methods from overflowing the stack.
type lifetimes struct {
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
	if o.class().meta {
		return nil, nil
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
		o.retain(counted)
	}
	return err
}

// Release takes one from an object's retain count. At zero it sends
// [SelDealloc], releases the object's associations and marks it deallocated;
// weak references read as nil from the start of that. It treats nil, classes and
// dying objects as Retain does, and one release too many is an error.
func Release(id ID) error {
	o, err := countable(id)
	if o != nil && o.dropReference(counted, nil) {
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
	return (o.refs.Load()&^(oneRef-1))/oneRef + 1
}

// retain reports whether it added a reference, and with it the flags.
func (o *Object) retain(flags int64) bool {
	for !o.class().meta {
		n := o.refs.Load()
		if n < 0 {
			break
		}
		if o.refs.CompareAndSwap(n, n+oneRef|flags) {
			if flags&^n != 0 {
				o.shareCounted()
			}
			return true
		}
	}
	return false
}

// retainIfAlive is Retain for a value that was just read, which may be nil or no
// object. It reports false if the value has begun to be deallocated.
func retainIfAlive(value any) bool {
	id := asObject(value)
	o := liveObject(id)
	return id == nil || o != nil && (o.retain(counted) || o.class().meta)
}

// dropReference reports whether it dropped the last one, which happens once.
// owner is the side record whose association held the reference, if any.
//
// The last reference stays if nobody counts the object or its owner: code that
// never counts may go on using a copy that it read, after the table has let go.
func (o *Object) dropReference(flags int64, owner *sideRecord) bool {
	for {
		old := o.refs.Load()
		n := old | flags
		if n < 0 || n < oneRef && (o.class().meta || n&counted == 0 && (owner == nil || !owner.counted.Load())) {
			return false
		}
		if n < oneRef {
			n |= counted // so its own values die with it
		}
		if o.refs.CompareAndSwap(old, n-oneRef) {
			if n != old {
				o.shareCounted()
			}
			return n < oneRef
		}
	}
}

// shareCounted tells the side record, if any, that its owner is counted.
func (o *Object) shareCounted() {
	if side := o.side.Load(); side != nil && !side.counted.Load() && o.refs.Load()&counted != 0 {
		side.counted.Store(true)
	}
}

func (o *Object) markDeallocated() {
	atomic.StorePointer(&o.self, unsafe.Add(unsafe.Pointer(o), deallocated))
}

// deallocMethod returns the user's dealloc method for o, if there is one. If o's
// class is gone, its ancestors still have their cleaning up to do.
func (o *Object) deallocMethod() (IMP, bool) {
	imp, err := o.class().implementation(lookup{sel: SelDealloc.Sel().sel, receiver: o})
	if err != nil && o.leaveDestroyedClass() {
		return o.deallocMethod()
	}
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

// release gives back what a holds for its owner. It returns the value if that is
// an object with no reference left. One whose struct was since overwritten is none.
func (a association) release(owner holder) *Object {
	switch {
	case a.holds == holdsReference && isLive(a.data) && (*Object)(a.data).dropReference(0, owner.side):
		return (*Object)(a.data)
	case a.holds == holdsLink:
		owner.rt.associations.links.remove(a.data)
	}
	return nil
}

// discard is release for a value of which no observer needs to hear.
func (a association) discard(owner holder) {
	if o := a.release(owner); o != nil {
		o.destroy()
	}
}
