package objc

import (
	"unsafe"
	"weak"
)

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
	w, id := wordsOf(pointer), asObject(pointer)
	if id != nil {
		(*Object)(w.data).Class().nonMeta.initialize()
	}
	return &weakValue{w.typ, weak.Make((*byte)(w.data)), id != nil}
}

func (w *weakValue) get() any {
	p := unsafe.Pointer(w.pointer.Value())
	if p == nil || w.object && (!isLive(p) || (*Object)(p).refs.Load() < 0) {
		return nil
	}
	return words{w.typ, p}.value()
}

const notCollected = "it points outside the memory that Go's collector manages"

// ifCollected runs addCleanup, and reports whether its pointer was one that the
// collector manages. runtime.AddCleanup panics on any other, where weak.Make
// would kill the process, so it must come first.
func ifCollected(addCleanup func()) (ok bool) {
	defer func() { ok = recover() == nil }()
	addCleanup()
	return
}
