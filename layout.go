package objc

import (
	"fmt"
	"reflect"
	"slices"
	"sync"
	"unsafe"
)

// A Layout is the Go struct that holds a class's instances. The zero Layout
// means the superclass's.
type Layout struct {
	shape *shape
	alloc func() unsafe.Pointer
}

// LayoutOf returns the layout of T, a struct whose first field is an embedded
// [Object] or an embedded struct of the same kind. Defining a class with any
// other T is an error.
func LayoutOf[T any]() Layout {
	return Layout{shapeOf(reflect.TypeFor[T]()), func() unsafe.Pointer { return unsafe.Pointer(new(T)) }}
}

// A shape is what the runtime knows of a Go type that is offered as a layout or
// a receiver. There is one for each type, and it never changes.
type shape struct {
	typ     reflect.Type
	pointer any // a nil *T, so that generic code can compare types by assertion

	// prefixes are the structs that start at the object's address, from Object
	// to this one. It is empty if fault is set.
	prefixes []*shape
	fault    string
}

var (
	shapes sync.Map // reflect.Type to *shape

	objectLayout = LayoutOf[Object]()
	classShape   = shapeOf(reflect.TypeFor[Class]())
)

func shapeOf(t reflect.Type) *shape {
	if s, ok := shapes.Load(t); ok {
		return s.(*shape)
	}
	s := &shape{typ: t, pointer: reflect.Zero(reflect.PointerTo(t)).Interface()}
	switch {
	case t == reflect.TypeFor[Object]():
		s.prefixes = []*shape{s}
	case t.Kind() != reflect.Struct:
		s.fault = fmt.Sprintf("%v is not a struct", t)
	case t != reflect.TypeFor[Class]() && t.ConvertibleTo(reflect.TypeFor[Class]()):
		s.fault = fmt.Sprintf("%v could pass for an objc.Class, which only the runtime allocates", t)
	case t.NumField() > 0 && t.Field(0).Anonymous && t.Field(0).Type.Kind() == reflect.Pointer:
		s.fault = fmt.Sprintf("%v embeds %v by pointer, and must embed the struct itself", t, t.Field(0).Type.Elem())
	case t.NumField() == 0 || !t.Field(0).Anonymous || shapeOf(t.Field(0).Type).fault != "":
		s.fault = fmt.Sprintf("%v must embed objc.Object, or its superclass's struct, as its first field", t)
	default:
		s.prefixes = append(slices.Clip(shapeOf(t.Field(0).Type).prefixes), s)
	}
	first, _ := shapes.LoadOrStore(t, s)
	return first.(*shape)
}

// extends reports whether a pointer to s is also a valid pointer to prefix.
func (s *shape) extends(prefix *shape) bool {
	n := len(prefix.prefixes)
	return n > 0 && n <= len(s.prefixes) && s.prefixes[n-1] == prefix
}

// startsWith is extends for a type parameter.
func startsWith[T any](s *shape) bool {
	for _, prefix := range s.prefixes {
		if _, ok := prefix.pointer.(*T); ok {
			return true
		}
	}
	return false
}

// checkLayout reports why c's struct cannot stand below super, which may be nil.
func (c *Class) checkLayout(super *Class) *Error {
	switch s := c.ro.layout.shape; {
	case s.fault != "":
		return c.errorf(ErrLayout, "%s", s.fault)
	case s.extends(classShape):
		return c.errorf(ErrLayout, "%v starts with objc.Class, which only the runtime allocates", s.typ)
	case super != nil && !s.extends(super.ro.layout.shape):
		return c.errorf(ErrLayout, "%v must embed %v, the struct of its superclass %v, as its first field",
			s.typ, super.ro.layout.shape.typ, super)
	}
	return nil
}

// An Ivar is a field of a class's struct.
type Ivar struct {
	Name   string
	Type   reflect.Type
	Offset uintptr // from the start of the object
}

// Ivars returns the fields that the class's struct adds to its superclass's, in
// the order of declaration. It realizes the class.
func (c *Class) Ivars() []Ivar {
	if !c.valid() || c.meta {
		return nil
	}
	c.lockRealized()
	defer c.rt.unlock()
	inherited := 1
	if super := c.super(); super != nil {
		inherited = len(super.ro.layout.shape.prefixes)
	}
	var ivars []Ivar
	for _, s := range c.ro.layout.shape.prefixes[inherited:] {
		for i := 1; i < s.typ.NumField(); i++ {
			f := s.typ.Field(i)
			ivars = append(ivars, Ivar{f.Name, f.Type, f.Offset})
		}
	}
	return ivars
}

// Ivar finds a field by name, in the class and then in its ancestors.
func (c *Class) Ivar(name string) (Ivar, bool) {
	for ; c != nil; c = c.Superclass() {
		for _, ivar := range slices.Backward(c.Ivars()) {
			if ivar.Name == name {
				return ivar, true
			}
		}
	}
	return Ivar{}, false
}
