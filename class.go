package objc

// This file is the class and its three tiers of data, as in objc4:
//
//	ro   what the definition says; nothing is ever added to it
//	rw   made when the class is first needed, which is called realizing it
//	rwe  made when something is first attached; it holds the lists that can grow
//
// Realizing attaches waiting categories, and sends no message. The queries come last.

import (
	"sync/atomic"
	"unsafe"

	"github.com/objc/objc/internal/lists"
	"github.com/objc/objc/internal/table"
)

// A Class is a class or a metaclass, and an object itself. Classes compare by
// address and are safe for concurrent use.
//
// Queries on a nil or zero Class return nil, false or nothing, and changes
// return an error.
type Class struct {
	Object // the isa of a class is its metaclass

	// Read with no lock.
	cache      table.Table
	guards     classGuards   // follows the cache; see send_guard.go
	state      atomic.Uint32 // on nonMeta; see initialize.go
	meta       bool
	private    bool // it stands between one object and its class; see send_overlay.go
	missed     bool // its cache may hold a miss; guarded by rt.mu
	superclass atomic.Pointer[Class]
	nonMeta    *Class // the class half of the pair
	rt         *Runtime

	// A search reads rw and the start of ro, so these stand close to the cache.
	rw   *classRW // nil until the class is realized; guarded by rt.mu
	ro   classRO
	pair *pairState // guarded by rt.mu
}

// classRO is the class as its definition gave it. Its methods are sorted at
// realization and can be given another IMP, but nothing is ever added.
type classRO struct {
	memberLists
	layout             Layout
	name               string
	image              *loadedImage // nil for a class pair
	nonLazy            bool
	forbidAssociations bool
}

// classRW is created at realization.
type classRW struct {
	ext *classRWE // nil until something is attached

	overlays []cover // by selector, and then newest first
	privates privateClasses

	// The realized subclasses. The root metaclass is one of the root's.
	firstSubclass, previousSibling, nextSibling *Class
}

// classRWE holds the lists that can grow. Most classes never need one.
type classRWE struct {
	methods    lists.Array[list[Method]]
	properties lists.Array[list[PropertyDef]]
	protocols  lists.Array[list[*Protocol]]

	// index stands beside a long array of method lists. For each selector's id it
	// has the lists that hold it, in search order.
	index map[uint32][]*list[Method]
}

// A pairState is the bookkeeping that a class and its metaclass share.
type pairState struct {
	serial       uint64   // the order of definition
	depth        int32    // a root's is 1
	siblingIndex int32    // its place among its superclass's subclasses
	subclasses   []*Class // realized or not, in no order
	categories   []*Category
	merged       *[]mergedCategory // by a Linker; nil if there are none

	registered  bool
	loadVisited bool // the +load scheduler has seen it
	moved       bool // it has been given another superclass
	unloaded    bool // it was destroyed with an image

	draft        *draft // until its Load commits
	initializing *initialization
	author       *loadedImage           // the image whose code made the pair; see journal
	supers       map[superKey]*selector // its super selectors, which last as long as it does
	lastHint     *hint
}

// newClassPair returns a class and its metaclass, linked to nothing else.
func (rt *Runtime) newClassPair(name string, layout Layout) *Class {
	both := new(struct {
		class, meta Class
		state       pairState
	})
	c, meta := &both.class, &both.meta
	for _, half := range [...]*Class{c, meta} {
		half.rt, half.nonMeta, half.pair, half.ro.name = rt, c, &both.state, name
		half.clearCache()
	}
	c.ro.layout, meta.ro.layout, meta.meta = layout, Layout{shape: classShape}, true
	stampHeader(unsafe.Pointer(c), meta)
	stampHeader(unsafe.Pointer(meta), meta)
	return c
}

// lockRealized takes the runtime's lock and realizes c.
func (c *Class) lockRealized() {
	c.rt.mu.Lock()
	if c.rw == nil {
		c.realizeLocked(ReasonFirstUse)
	}
}

// realizeLocked makes c ready for lookups. It runs no user code.
func (c *Class) realizeLocked(why Reason) {
	if c.rw != nil {
		return
	}
	c.rw = new(classRW) // first, so that the root's loop ends here
	c.rt.recordLocked(Event{Kind: EventRealize, Class: c, Reason: why})
	super := c.super()
	if super != nil {
		super.realizeLocked(ReasonSubclass)
	}
	c.class().realizeLocked(ReasonInstance)
	c.joinRealizedLocked()
	c.methodizeLocked()
}

// methodizeLocked sorts the base methods, and attaches the categories that waited.
func (c *Class) methodizeLocked() {
	sortMethods(c.ro.methods)
	c.rt.recordLocked(Event{Kind: EventMethodize, Class: c})
	if c.meta && c.nonMeta.super() == nil && c.ownMethodLocked(SelInitialize.Sel().sel) == nil {
		// Every class is sent +initialize, so every root needs one.
		l := newMethodList(listHeader{class: c, origin: OriginRuntime}, []MethodDef{SelInitialize.Impl(doNothing)})
		sortMethods(l)
		c.attachMethodsLocked(ReasonRootInitialize, l)
	}
	if waiting := c.rt.unattached[c]; waiting != nil {
		delete(c.rt.unattached, c)
		c.attachCategoriesLocked(waiting, ReasonMethodizing)
	}
}

// ext returns c's rwe, or nil.
func (c *Class) ext() *classRWE {
	if c.rw == nil {
		return nil
	}
	return c.rw.ext
}

// ensureExtLocked returns the rwe of a realized class. A new one starts with the base
// lists themselves, not copies, so Method handles stay valid.
func (c *Class) ensureExtLocked(why Reason) *classRWE {
	if c.rw.ext == nil {
		ext := new(classRWE)
		ext.methods.AttachLists(listOf(c.ro.methods))
		ext.properties.AttachLists(listOf(c.ro.properties))
		ext.protocols.AttachLists(listOf(c.ro.protocols))
		c.rw.ext = ext
		c.rt.recordLocked(Event{Kind: EventRWECreated, Class: c, Reason: why})
	}
	return c.rw.ext
}

func (c *Class) valid() bool     { return isLive(unsafe.Pointer(c)) }
func (c *Class) super() *Class   { return c.superclass.Load() }
func (c *Class) destroyed() bool { return c.nonMeta.state.Load() == destroyed }

// visible returns c, or for an object's private class, the class that users see.
func (c *Class) visible() *Class {
	if c.private {
		return c.super()
	}
	return c
}

func (c *Class) checkUsable() error {
	if !c.valid() {
		return errorf(ErrInvalid, "the class is nil, as Runtime.Class returns for an unknown name")
	}
	if c.destroyed() {
		return c.errorf(ErrDisposed, "the class was disposed of or unloaded")
	}
	return nil
}

// change runs f under the lock, on a class that is usable and realized.
func (c *Class) change(f func() error) error {
	if !c.valid() {
		return c.checkUsable()
	}
	c.lockRealized()
	defer c.rt.unlock()
	if err := c.checkUsable(); err != nil {
		return err
	}
	return f()
}

// Name returns the name, which a class shares with its metaclass, or "nil".
func (c *Class) Name() string {
	if !c.valid() {
		return "nil"
	}
	return c.ro.name
}

// String returns the name, with " (meta)" after a metaclass's.
func (c *Class) String() string {
	if c.IsMetaclass() {
		return c.ro.name + " (meta)"
	}
	return c.Name()
}

// GoString is [Class.String], for the verb %#v.
func (c *Class) GoString() string { return c.String() }

// Runtime returns the runtime that the class belongs to.
func (c *Class) Runtime() *Runtime {
	if !c.valid() {
		return nil
	}
	return c.rt
}

// Image returns the image that defined the class, or nil for a class pair.
func (c *Class) Image() *Image {
	if !c.valid() || c.nonMeta.ro.image == nil {
		return nil
	}
	return c.nonMeta.ro.image.def
}

// IsMetaclass reports whether c is a metaclass.
func (c *Class) IsMetaclass() bool { return c.valid() && c.meta }

// Metaclass returns c's isa, which holds its class methods and class
// properties. For a metaclass that is the root metaclass.
func (c *Class) Metaclass() *Class {
	if !c.valid() {
		return nil
	}
	return c.class()
}

// Class returns c's metaclass, as [Object.Class] does, but also works on a nil *Class.
func (c *Class) Class() *Class { return c.Metaclass() }

// Superclass returns nil for a root class, and the root class for a root metaclass.
func (c *Class) Superclass() *Class {
	if !c.valid() {
		return nil
	}
	return c.super()
}

// IsSubclassOf reports whether c is other or descends from it.
func (c *Class) IsSubclassOf(other *Class) bool {
	if c.valid() {
		for ; c != nil; c = c.super() {
			if c == other {
				return true
			}
		}
	}
	return false
}
