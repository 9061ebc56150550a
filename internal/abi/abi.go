// Package abi holds the conversions that go around Go's type system. docs/design.md
// says why each use of them is sound.
package abi

import "unsafe"

// Words is an interface value: a type or method table, and a data word. For a
// pointer or a function, the data word is the value itself.
type Words struct{ Type, Data unsafe.Pointer }

// WordsOf takes v apart.
func WordsOf(v any) Words { return *(*Words)(unsafe.Pointer(&v)) }

// Value is sound if Data came from an interface value whose type was Type.
func (w Words) Value() any { return *(*any)(unsafe.Pointer(&w)) }

// FuncAs gives a method's function the type F, in which an unsafe.Pointer stands
// for the receiver and an empty struct for no result; neither changes how it is
// called. It is sound if the function has F's signature and fits the receiver.
func FuncAs[F any](fn unsafe.Pointer) F { return *(*F)(unsafe.Pointer(&fn)) }

// EntryOf returns the address of the code of a func value.
func EntryOf(fn unsafe.Pointer) uintptr { return *(*uintptr)(fn) }
