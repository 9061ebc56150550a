package objc

import (
	"iter"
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
	state      atomic.Uint32 // on nonMeta; see initialize.go
	meta       bool
	private    bool // stands between one object and its class; see overlay.go
	superclass atomic.Pointer[Class]
	nonMeta    *Class // the class half of the pair
	rt         *Runtime
	ro         classRO

	// Guarded by rt.mu.
	rw  *classRW // nil until the class is realized
	def *definition
}

// classRO is what the compiler wrote. Its lists are sorted at realization, and
// their records can be given another IMP, but nothing is ever added.
type classRO struct {
	name               string
	layout             Layout
	image              *loadedImage // nil for a class pair
	nonLazy            bool
	forbidAssociations bool
	members
}

// classRW is created at realization.
type classRW struct {
	ext *classRWE // nil until a rule calls for it

	// The realized subclasses. The root metaclass is one of the root's.
	firstSubclass, previousSibling, nextSibling *Class

	overlays []*Overlay // newest first
	privates *privateClasses
}

// classRWE holds the lists that can grow. Most classes never need one.
type classRWE struct {
	methods    lists.Array[list[Method]]
	properties lists.Array[list[PropertyDef]]
	protocols  lists.Array[list[*Protocol]]
}

// A definition is the bookkeeping that a class and its metaclass share.
type definition struct {
	serial       uint64 // the order of definition
	depth        int32  // a root's is 1
	subclasses   int32  // realized or not
	registered   bool
	loadVisited  bool // by the +load scheduler
	categories   []*Category
	initializing *initialization
}

// MaxDepth is the most classes that a chain from a root to a leaf can have, and
// the most protocols in a chain that incorporate each other.
const MaxDepth = 20_000

// newClassPair returns a class and its metaclass, linked to nothing else.
func (rt *Runtime) newClassPair(name string, layout Layout) *Class {
	pair := new(struct {
		class, meta Class
		def         definition
	})
	c, meta := &pair.class, &pair.meta
	for _, half := range [...]*Class{c, meta} {
		half.rt, half.nonMeta, half.def, half.ro.name = rt, c, &pair.def, name
		half.cache.Clear()
	}
	c.ro.layout, meta.ro.layout, meta.meta = layout, Layout{shape: classShape}, true
	adopt(unsafe.Pointer(c), meta)
	adopt(unsafe.Pointer(meta), meta)
	return c
}

// inherit puts a class that is still being built below super, or makes it a root.
func (c *Class) inherit(super *Class) *Error {
	c.setSupers(super)
	inherited := objectLayout
	if super != nil {
		inherited = super.ro.layout
		c.ro.forbidAssociations = c.ro.forbidAssociations || super.ro.forbidAssociations
	}
	if c.ro.layout.shape == nil {
		c.ro.layout = inherited
	}
	if c.def.depth > MaxDepth {
		return c.errorf(ErrLimit, "has more than %d ancestors", MaxDepth-1)
	}
	return c.checkLayout(super)
}

// setSupers points c and its metaclass at their places below super. With no
// super they close the root's loop: the metaclass inherits from the class, and
// is its own isa.
func (c *Class) setSupers(super *Class) {
	meta := c.class()
	superMeta, rootMeta, depth := c, meta, int32(1)
	if super != nil {
		superMeta, rootMeta, depth = super.class(), super.class().class(), super.def.depth+1
	}
	c.superclass.Store(super)
	meta.superclass.Store(superMeta)
	atomic.StorePointer(&meta.isa, unsafe.Pointer(rootMeta))
	c.def.depth = depth
}

func (c *Class) valid() bool     { return isLive(unsafe.Pointer(c)) }
func (c *Class) super() *Class   { return c.superclass.Load() }
func (c *Class) destroyed() bool { return c.nonMeta.state.Load() == destroyed }

// visible returns the class that users know c as.
func (c *Class) visible() *Class {
	if c.private {
		return c.super()
	}
	return c
}

func (c *Class) checkUsable() error {
	if !c.valid() {
		return errorf(ErrInvalid, "the class is nil")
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

// subtree yields c and its realized descendants, private classes included. An
// unrealized class has none.
func (c *Class) subtree() iter.Seq[*Class] {
	return func(yield func(*Class) bool) {
		for k := c; k.rw != nil; {
			if !yield(k) {
				return
			}
			if k.rw.privates != nil && !k.rw.privates.each(yield) {
				return
			}
			if k.rw.firstSubclass != nil {
				k = k.rw.firstSubclass
				continue
			}
			for k != c && k.rw.nextSibling == nil {
				k = k.super()
			}
			if k == c {
				return
			}
			k = k.rw.nextSibling
		}
	}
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

// Class is [Object.Class], which a nil *Class could not reach by promotion.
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
