package objc

// This file is the optional counting of references, deallocation and weak references.
// It runs dealloc methods and releases associations, with no lock held.

import (
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"
	"weak"

	"github.com/objc/objc/internal/abi"
	"github.com/objc/objc/internal/owners"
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
// Retain does nothing to nil or to a class. Nor can it save an object whose dealloc
// has begun: the [RetainCount] stays zero. Once the object is deallocated, Retain
// returns an error.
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

// retain adds a reference and sets the flags. It reports false for a class, and once
// dealloc has begun.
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

// prepareDealloc returns the user's dealloc method for o, or nil. If o's class is
// gone, its ancestors still have their cleaning up to do.
func (o *Object) prepareDealloc() (fn, self unsafe.Pointer) {
	switch fn, self = SelDealloc.prepare(o, 0); {
	case fn == nil && o.leaveDestroyedClass():
		return o.prepareDealloc()
	case fn == abi.WordsOf(doNothing).Data:
		return nil, nil
	}
	return fn, self
}

// destroy ends an object whose last reference has been dropped.
func (o *Object) destroy() {
	rt := o.class().rt
	if fn, _ := o.prepareDealloc(); fn == nil && o.side.Load() == nil && !rt.observed() {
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
	case a.holds == holdsPointer:
		owner.rt.owners.LetGo(owner.side.Slot, a.data)
	}
	return nil
}

// discard releases a value without telling observers.
func (a association) discard(owner holder) {
	if o := a.release(owner); o != nil {
		o.destroy()
	}
}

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
				e := top.owner.event(EventAssociationReleased, top.value)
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
			o.class().rt.emit(Event{Kind: EventDealloc, Class: o.Class(), Owner: owners.Disguise(unsafe.Pointer(o))})
		case callDealloc:
			top.action = stripAssociations
			if fn, self := o.prepareDealloc(); fn != nil {
				rt.lifetimes.call(fn, self)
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
				o.class().rt.owners.RemoveObject(&side.Entry)
			}
			o.markDeallocated()
			stack = stack[:len(stack)-1]
		}
	}
}

func (l *lifetimes) call(dealloc, self unsafe.Pointer) {
	l.nesting.Add(1)
	defer l.nesting.Add(-1)
	abi.FuncAs[func(unsafe.Pointer)](dealloc)(self)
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

// A WeakRef refers to an object without keeping it alive. It is a small value,
// safe to copy and to share. The zero WeakRef refers to nothing.
type WeakRef[T ID] struct {
	_     [0]*T // stops a conversion from one T to another
	value weakValue
}

// MakeWeak returns a weak reference to id, after initializing its class. If id
// is nil, no object, or being deallocated, the reference is to nothing.
func MakeWeak[T ID](id T) WeakRef[T] {
	if liveObject(id) == nil {
		return WeakRef[T]{}
	}
	return WeakRef[T]{value: *newWeakValue(id)}
}

// Get returns the object, or nil once it is collected or begins to be
// deallocated. It does not retain the object.
func (w WeakRef[T]) Get() T {
	id, _ := w.value.get().(T)
	return id
}

// GetRetained is Get and [Retain] in one step, so another goroutine's Release
// cannot come between them. Release the object when you are done with it.
func (w WeakRef[T]) GetRetained() (id T) {
	if value := w.value.get(); retainIfAlive(value) {
		id, _ = value.(T)
	}
	return id
}

// A weakValue is a pointer of any type, held weakly. There is no table of weak
// references to clear at deallocation: each read asks the object.
type weakValue struct {
	typ     unsafe.Pointer
	pointer weak.Pointer[byte]
	object  bool
}

func newWeakValue(pointer any) *weakValue {
	w, id := abi.WordsOf(pointer), asObject(pointer)
	if id != nil {
		(*Object)(w.Data).Class().nonMeta.initialize()
	}
	return &weakValue{w.Type, weak.Make((*byte)(w.Data)), id != nil}
}

func (w *weakValue) get() any {
	p := unsafe.Pointer(w.pointer.Value())
	if p == nil || w.object && (!isLive(p) || (*Object)(p).refs.Load() < 0) {
		return nil
	}
	return abi.Words{Type: w.typ, Data: p}.Value()
}
