package objc

import (
	"iter"
	"slices"
	"sync/atomic"
	"unsafe"
)

// MaxDepth is the most classes that a chain from a root to a leaf can have, and
// the most protocols in a chain that incorporate each other.
const MaxDepth = 20_000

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

// joinSiblings enters a class among its superclass's subclasses.
func (c *Class) joinSiblings() {
	if super := c.super(); super != nil {
		c.def.siblingIndex = int32(len(super.def.subclasses))
		super.def.subclasses = append(super.def.subclasses, c)
	}
}

func (c *Class) leaveSiblings() {
	if super := c.super(); super != nil {
		siblings, last := super.def.subclasses, len(super.def.subclasses)-1
		siblings[c.def.siblingIndex], siblings[last].def.siblingIndex = siblings[last], c.def.siblingIndex
		super.def.subclasses = slices.Delete(siblings, last, last+1)
	}
}

// family returns a class and its descendants, realized or not, each after its superclass.
func (c *Class) family() []*Class {
	all := []*Class{c}
	for i := 0; i < len(all); i++ {
		all = append(all, all[i].def.subclasses...)
	}
	return all
}

// link adds a realized class or metaclass to the list that flushes walk, which
// thus costs nothing for the lazy classes that were never used.
func (c *Class) link() {
	super := c.super()
	if super == nil || c.destroyed() {
		return
	}
	if c.rw.nextSibling = super.rw.firstSubclass; c.rw.nextSibling != nil {
		c.rw.nextSibling.rw.previousSibling = c
	}
	super.rw.firstSubclass = c
}

func (c *Class) unlink() {
	if c.rw == nil || c.super() == nil {
		return
	}
	previous, next := c.rw.previousSibling, c.rw.nextSibling
	if previous != nil {
		previous.rw.nextSibling = next
	} else {
		c.super().rw.firstSubclass = next
	}
	if next != nil {
		next.rw.previousSibling = previous
	}
	c.rw.previousSibling, c.rw.nextSibling = nil, nil
}

// subtree yields c and its realized descendants. An unrealized class has none.
func (c *Class) subtree() iter.Seq[*Class] {
	return func(yield func(*Class) bool) {
		for k := c; k.rw != nil; {
			if !yield(k) {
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

func (c *Class) checkSuperclass(super *Class) error {
	switch err := super.checkInstantiable(); {
	case err != nil:
		return err
	case super.rt != c.rt:
		return c.errorf(ErrInvalid, "the superclass %v belongs to another runtime", super)
	case !super.def.registered:
		return c.errorf(ErrInvalid, "the superclass %v is not registered yet", super)
	}
	return nil
}

// SetSuperclass moves a class, with its metaclass, below another, and returns
// the old superclass. It does not initialize the new one. The class's struct
// must start with the new superclass's, and a root cannot move.
func (c *Class) SetSuperclass(super *Class) (old *Class, err error) {
	err = c.change(func() error {
		if c.meta || c.super() == nil {
			return c.errorf(ErrInvalid, "a root class or a metaclass cannot be given a superclass")
		}
		if err := c.checkSuperclass(super); err != nil {
			return err
		}
		if super.IsSubclassOf(c) {
			return c.errorf(ErrCycle, "would inherit from itself, through %v", super)
		}
		if err := c.checkLayout(super); err != nil {
			return err
		}
		for _, k := range c.family() {
			if k.def.depth-c.def.depth+super.def.depth >= MaxDepth {
				return k.errorf(ErrLimit, "would have more than %d ancestors", MaxDepth-1)
			}
		}
		old = c.super()
		c.rt.journalMove(c, super)
		c.move(super)
		return nil
	})
	return old, err
}

func (c *Class) move(super *Class) {
	super.realize(ReasonSubclass)
	meta := c.class()
	c.leaveSiblings()
	c.unlink()
	meta.unlink()
	c.setSupers(super)
	c.def.moved = true
	c.joinSiblings()
	c.link()
	meta.link()
	// Depths change, and so may the root metaclass.
	for _, k := range c.family()[1:] {
		k.setSupers(k.super())
	}
	c.rt.record(Event{Kind: EventSuperclassSet, Class: c, Other: super})
	c.flush()
	meta.flush()
}
