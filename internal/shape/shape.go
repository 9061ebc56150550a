// Package shape knows which Go structs start with which, and so when a pointer to
// one is also a valid pointer to another.
package shape

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"sync"
)

// A Shape is a Go type that is offered as a layout or a receiver. A Family has one
// for each type, and it never changes.
type Shape struct {
	Type    reflect.Type
	Pointer any    // a nil *T, so that generic code can compare types by assertion
	Fault   string // why the type is no struct of the family, or ""

	// prefixes are the structs that start at the value's address, from the header
	// to this one. It is empty if Fault is set.
	prefixes []*Shape
}

// A Family is the structs that embed one header first, directly or through each other.
type Family struct {
	Header reflect.Type
	Sealed reflect.Type // a member that no other type may be convertible to

	shapes sync.Map // reflect.Type to *Shape
}

// Of returns the shape of t.
func (f *Family) Of(t reflect.Type) *Shape {
	if s, ok := f.shapes.Load(t); ok {
		return s.(*Shape)
	}
	s := &Shape{Type: t, Pointer: reflect.Zero(reflect.PointerTo(t)).Interface()}
	switch {
	case t == f.Header:
		s.prefixes = []*Shape{s}
	case t.Kind() != reflect.Struct:
		s.Fault = fmt.Sprintf("%v is not a struct", t)
	case t != f.Sealed && t.ConvertibleTo(f.Sealed):
		s.Fault = fmt.Sprintf("%v could pass for an %v, which only the runtime allocates", t, f.Sealed)
	case t.NumField() > 0 && t.Field(0).Anonymous && t.Field(0).Type.Kind() == reflect.Pointer:
		s.Fault = fmt.Sprintf("%v embeds %v by pointer, and must embed the struct itself", t, t.Field(0).Type.Elem())
	case t.NumField() == 0 || !t.Field(0).Anonymous || f.Of(t.Field(0).Type).Fault != "":
		s.Fault = fmt.Sprintf("%v must embed %v, or its superclass's struct, as its first field", t, f.Header)
	default:
		s.prefixes = append(slices.Clip(f.Of(t.Field(0).Type).prefixes), s)
	}
	first, _ := f.shapes.LoadOrStore(t, s)
	return first.(*Shape)
}

// Extends reports whether a pointer to s is also a valid pointer to prefix.
func (s *Shape) Extends(prefix *Shape) bool {
	n := len(prefix.prefixes)
	return n > 0 && n <= len(s.prefixes) && s.prefixes[n-1] == prefix
}

// StartsWith is Extends for a type parameter.
func StartsWith[T any](s *Shape) bool {
	for _, prefix := range s.prefixes {
		if _, ok := prefix.Pointer.(*T); ok {
			return true
		}
	}
	return false
}

// FieldsAfter yields the fields that s adds to prefix, in the order of declaration.
// Every prefix is at offset zero, so their offsets count from the start of s.
func (s *Shape) FieldsAfter(prefix *Shape) iter.Seq[reflect.StructField] {
	return func(yield func(reflect.StructField) bool) {
		for _, part := range s.prefixes[len(prefix.prefixes):] {
			for i := 1; i < part.Type.NumField(); i++ {
				if !yield(part.Type.Field(i)) {
					return
				}
			}
		}
	}
}
