package objc

// This file is the instance: its header, its Go struct, and how it is made, printed and
// given another class. Every unsafe cast of an object rests on the checks here.

import (
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/objc/objc/internal/abi"
	"github.com/objc/objc/internal/shape"
)

// An Object is the header of every instance and class, and *Object is the form
// in which objects are stored and compared. A class's struct embeds it first.
//
// Only [New] and [Alloc] make a valid header. Don't copy an object's struct: a Send to
// the copy panics, as it does to a zero one.
type Object struct {
	// self is the object's own address plus live or deallocated. A copy of the
	// struct fails that test, and so does any other first field, since no
	// ordinary pointer has such a value.
	self unsafe.Pointer
	isa  unsafe.Pointer // *Class; read and changed atomically
	side atomic.Pointer[sideRecord]

	// refs is the flags below, plus oneRef for each reference but the first. It is
	// negative once dealloc begins.
	refs atomic.Int64
}

const (
	counted   = 1 << iota // someone has called Retain or Release on the object
	reclassed             // SetClass has given it another class
	oneRef
)

const (
	live        = 1
	deallocated = 2
)

// An ID is a receiver: a pointer to any struct that embeds [Object] first, a
// *[Class] included. A nil ID and a nil pointer in an ID both mean nil.
type ID interface{ isObject() }

func (*Object) isObject() {}

// addressOf returns the pointer in id, without the call to a promoted method
// that would panic on a nil *Person. Every type that implements ID has at least
// one word there to read, though only isLive says that it is an Object.
func addressOf(id ID) unsafe.Pointer { return (*abi.Words)(unsafe.Pointer(&id)).Data }

// markOf returns what the first word at p, which is not nil, adds to p.
func markOf(p unsafe.Pointer) uintptr { return atomic.LoadUintptr((*uintptr)(p)) - uintptr(p) }

// isLive reports whether p points at an Object that can take messages.
func isLive(p unsafe.Pointer) bool { return p != nil && markOf(p) == live }

// liveObject returns the object in id, or nil if it has none.
func liveObject(id ID) *Object {
	if p := addressOf(id); isLive(p) {
		return (*Object)(p)
	}
	return nil
}

// whyNotLive says why liveObject gave nil, or returns nil if id is simply nil.
// selector is the message that was being sent, if any.
func whyNotLive(id ID, selector string) error {
	p := addressOf(id)
	if p == nil {
		return nil
	}
	if markOf(p) == deallocated {
		if selector == "" {
			return (*Object)(p).errDeallocated()
		}
		return (*Object)(p).Class().methodErrorf(selector, ErrDeallocated, "sent to the deallocated instance at %p", p)
	}
	why := "it was copied, or not made by New or Alloc"
	if t := reflect.TypeOf(id); t.Kind() != reflect.Pointer {
		why = "it is not a pointer"
	} else if fault := shapeOf(t.Elem()).Fault; fault != "" {
		why = fault
	}
	e := errorf(ErrNotObject, "this %T is not a runtime object: %s", id, why)
	if e.Selector = selector; selector != "" {
		e.text = "cannot send " + selector + ": " + e.text
	}
	return e
}

func (o *Object) errDeallocated() error {
	return o.Class().errorf(ErrDeallocated, "the instance at %p was deallocated", o)
}

// stampHeader makes the new allocation at p an instance of c.
func stampHeader(p unsafe.Pointer, c *Class) {
	o := (*Object)(p)
	o.self, o.isa = unsafe.Add(p, live), unsafe.Pointer(c)
}

// class returns the isa, which may be a class that is private to o.
func (o *Object) class() *Class { return (*Class)(atomic.LoadPointer(&o.isa)) }

// hasHeader reports whether p points at an Object, live or deallocated.
func hasHeader(p unsafe.Pointer) bool { return p != nil && markOf(p)-live <= deallocated-live }

// Class returns the object's class, which for a class is its metaclass, or nil
// if o is nil or no object. It sends no message; compare [SelClass].
func (o *Object) Class() *Class {
	if !hasHeader(unsafe.Pointer(o)) {
		return nil
	}
	return o.class().visible()
}

// shape returns the struct that o was allocated as.
func (o *Object) shape() *shape.Shape {
	c := o.class().visible() // first: SetClass records the struct before it changes the class
	if side := o.side.Load(); side != nil {
		if s := side.allocatedAs.Load(); s != nil {
			return s
		}
	}
	return c.ro.layout.shape
}

// As returns id as a *T, if it is an object whose struct starts with a T.
// As[Object] suits every object, and As[Class] every class.
func As[T any](id ID) (*T, bool) {
	if p := addressOf(id); hasHeader(p) && shape.StartsWith[T]((*Object)(p).shape()) {
		return (*T)(p), true
	}
	return nil, false
}

// Alloc returns a zeroed instance of c with a retain count of one, after
// initializing the class. It allocates the class's own struct, which must start
// with a T. It panics with an [*Error] on a nil class or a wrong T.
func Alloc[T any](c *Class) *T {
	if c.valid() && c.state.Load() == initialized {
		if _, exact := c.ro.layout.shape.Pointer.(*T); exact {
			p := new(T)
			stampHeader(unsafe.Pointer(p), c)
			return p
		}
	}
	must(c.checkInstantiable())
	if s := c.ro.layout.shape; !shape.StartsWith[T](s) {
		panic(c.errorf(ErrLayout, "its struct is %v, which does not start with %v", s.Type, reflect.TypeFor[T]()))
	}
	c.initialize()
	p := c.ro.layout.alloc()
	stampHeader(p, c)
	return (*T)(p)
}

// New is [Alloc] followed by [SelInit]. It returns what init returns, which may
// be another object or nil.
func New[T any](c *Class) *T {
	p := Alloc[T](c)
	o := (*Object)(unsafe.Pointer(p))
	result := SelInit.Send(o)
	if result == o {
		return p
	}
	p, ok := As[T](result)
	if !ok && result != nil {
		panic(c.methodErrorf("init", ErrLayout, "returned an instance of %v, which is no %v", result.Class(), reflect.TypeFor[T]()))
	}
	return p
}

func (c *Class) checkInstantiable() error {
	if err := c.checkUsable(); err != nil {
		return err
	}
	if c.meta {
		return c.errorf(ErrInvalid, "a metaclass has no instance but its class")
	}
	return nil
}

// SetClass initializes c, makes it the class of an instance, and returns the
// old class. The instance's struct must start with c's. Its retain count,
// associations and overlays carry over. For a nil id it does nothing.
func SetClass(id ID, c *Class) (*Class, error) {
	o := liveObject(id)
	if o == nil {
		return nil, whyNotLive(id, "")
	}
	if err := c.checkInstantiable(); err != nil {
		return nil, err
	}
	allocated := o.shape()
	switch old := o.Class(); {
	case old.meta:
		return nil, old.nonMeta.errorf(ErrLayout, "the class of a class cannot change")
	case old.rt != c.rt:
		return nil, c.errorf(ErrInvalid, "belongs to another runtime than the %v instance", old)
	case !allocated.Extends(c.ro.layout.shape):
		return nil, c.errorf(ErrLayout, "its struct %v does not fit an instance that is a %v", c.ro.layout.shape.Type, allocated.Type)
	}
	if c.state.Load() != initialized {
		c.initialize()
	}

	c.lockRealized()
	defer c.rt.unlock()
	old := o.Class()
	if author := c.rt.authorLocked(); author != nil {
		o.journalClassLocked(author, c)
	}
	o.setClassLocked(c, allocated)
	return old, nil
}

// setClassLocked makes c the class of o. c is realized and fits allocated, which is
// o's struct.
func (o *Object) setClassLocked(c *Class, allocated *shape.Shape) {
	if allocated != c.ro.layout.shape {
		o.ensureSide().allocatedAs.Store(allocated)
	}
	if o.refs.Load()&reclassed == 0 {
		o.refs.Or(reclassed)
	}
	if isa := o.class(); isa.private {
		isa.setPrivateBaseLocked(c)
	} else {
		atomic.StorePointer(&o.isa, unsafe.Pointer(c))
	}
}

// leaveDestroyedClass gives o the nearest ancestor of its class that still
// exists, and reports whether that changed its class.
func (o *Object) leaveDestroyedClass() bool {
	old := o.Class()
	c := old
	for c != nil && c.destroyed() {
		c = c.super()
	}
	if c == nil || c == old || c.meta {
		return false
	}
	c.initialize()
	c.lockRealized()
	defer c.rt.unlock()
	if o.Class() == old {
		o.setClassLocked(c, o.shape())
	}
	return true
}

// String returns the object's class and fields, as in Dog{Name:Rex Owner:<Person 0xc000123450>}.
// It sends no message, and does not follow a field to another object. A String
// method of your own struct takes its place.
func (o *Object) String() string {
	switch {
	case o == nil:
		return "<nil>"
	case !hasHeader(unsafe.Pointer(o)):
		return "<not a runtime object>"
	case o.class().meta:
		return (*Class)(unsafe.Pointer(o)).String()
	}
	return o.Class().Name() + o.shape().Print(unsafe.Pointer(o), func(field any) string {
		if id := asObject(field); id != nil {
			return fmt.Sprintf("<%s %p>", (*Object)(addressOf(id)).Class().Name(), id)
		}
		return ""
	})
}

// GoString is [Object.String], for the verb %#v. Left to itself, fmt would print
// the header, and read it while other goroutines write it.
func (o *Object) GoString() string { return o.String() }

// A Layout is the Go struct that holds a class's instances. The zero Layout
// means the superclass's.
type Layout struct {
	shape *shape.Shape
	alloc func() unsafe.Pointer
}

// LayoutOf returns the layout of T, a struct whose first field is an embedded
// [Object] or an embedded struct of the same kind. Defining a class with any
// other T is an error.
func LayoutOf[T any]() Layout {
	return Layout{shapeOf(reflect.TypeFor[T]()), func() unsafe.Pointer { return unsafe.Pointer(new(T)) }}
}

var (
	shapes = shape.Family{Header: reflect.TypeFor[Object](), Sealed: reflect.TypeFor[Class]()}

	objectLayout = LayoutOf[Object]()
	classShape   = shapeOf(reflect.TypeFor[Class]())
)

func shapeOf(t reflect.Type) *shape.Shape { return shapes.Of(t) }

// checkLayout reports why c's struct cannot stand below super, which may be nil.
func (c *Class) checkLayout(super *Class) *Error {
	switch s := c.ro.layout.shape; {
	case s.Fault != "":
		return c.errorf(ErrLayout, "%s", s.Fault)
	case s.Extends(classShape):
		return c.errorf(ErrLayout, "%v starts with objc.Class, which only the runtime allocates", s.Type)
	case super != nil && !s.Extends(super.ro.layout.shape):
		return c.errorf(ErrLayout, "%v must embed %v, the struct of its superclass %v, as its first field",
			s.Type, super.ro.layout.shape.Type, super)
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
	inherited := objectLayout
	if super := c.super(); super != nil {
		inherited = super.ro.layout
	}
	var ivars []Ivar
	for f := range c.ro.layout.shape.FieldsAfter(inherited.shape) {
		ivars = append(ivars, Ivar{f.Name, f.Type, f.Offset})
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
