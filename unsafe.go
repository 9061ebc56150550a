package objc

import "unsafe"

// The conversions that go around Go's type system. docs/design.md says why each
// use of them is sound.

// words is an interface value: a type or method table, and a data word. For a
// pointer or a function, the data word is the value itself.
type words struct{ typ, data unsafe.Pointer }

func wordsOf(v any) words { return *(*words)(unsafe.Pointer(&v)) }

// value is sound if data came from an interface value whose type was typ.
func (w words) value() any { return *(*any)(unsafe.Pointer(&w)) }

// addressOf returns the pointer in id, without the call to a promoted method
// that would panic on a nil *Person. Every type that implements ID has at least
// one word there to read, though only isLive says that it is an Object.
func addressOf(id ID) unsafe.Pointer { return (*words)(unsafe.Pointer(&id)).data }

// funcAs gives a method's function the type F, in which an unsafe.Pointer
// stands for the receiver and Void for no result; neither changes how it is
// called. It is sound if the IMP has F's signature and fits the receiver.
func funcAs[F any](fn unsafe.Pointer) F { return *(*F)(unsafe.Pointer(&fn)) }
