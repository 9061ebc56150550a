package objc

// This file keeps the tree of classes: who inherits from whom, and the class pairs
// that a program makes and disposes of as it runs. It flushes caches, and touches no list.

import (
	"cmp"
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
	if c.pair.depth > MaxDepth {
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
		superMeta, rootMeta, depth = super.class(), super.class().class(), super.pair.depth+1
	}
	c.superclass.Store(super)
	meta.superclass.Store(superMeta)
	atomic.StorePointer(&meta.isa, unsafe.Pointer(rootMeta))
	c.pair.depth = depth
}

// joinSiblingsLocked enters a class among its superclass's subclasses.
func (c *Class) joinSiblingsLocked() {
	if super := c.super(); super != nil {
		c.pair.siblingIndex = int32(len(super.pair.subclasses))
		super.pair.subclasses = append(super.pair.subclasses, c)
	}
}

func (c *Class) leaveSiblingsLocked() {
	if super := c.super(); super != nil {
		siblings, last := super.pair.subclasses, len(super.pair.subclasses)-1
		siblings[c.pair.siblingIndex], siblings[last].pair.siblingIndex = siblings[last], c.pair.siblingIndex
		super.pair.subclasses = slices.Delete(siblings, last, last+1)
	}
}

// familyLocked returns a class and its descendants, realized or not, each after its superclass.
func (c *Class) familyLocked() []*Class {
	all := []*Class{c}
	for i := 0; i < len(all); i++ {
		all = append(all, all[i].pair.subclasses...)
	}
	return all
}

// joinRealizedLocked enters a class or metaclass among its superclass's realized
// subclasses. A flush walks only those, so a class that was never used costs it
// nothing.
func (c *Class) joinRealizedLocked() {
	super := c.super()
	if super == nil || c.destroyed() {
		return
	}
	if c.rw.nextSibling = super.rw.firstSubclass; c.rw.nextSibling != nil {
		c.rw.nextSibling.rw.previousSibling = c
	}
	super.rw.firstSubclass = c
}

func (c *Class) leaveRealizedLocked() {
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

// subtreeLocked yields c and its realized descendants. An unrealized class has none.
func (c *Class) subtreeLocked() iter.Seq[*Class] {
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

func (c *Class) checkSuperclassLocked(super *Class) error {
	switch err := super.checkInstantiable(); {
	case err != nil:
		return err
	case super.rt != c.rt:
		return c.errorf(ErrInvalid, "the superclass %v belongs to another runtime", super)
	case !super.pair.registered:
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
		if err := c.checkSuperclassLocked(super); err != nil {
			return err
		}
		if super.IsSubclassOf(c) {
			return c.errorf(ErrCycle, "would inherit from itself, through %v", super)
		}
		if err := c.checkLayout(super); err != nil {
			return err
		}
		for _, k := range c.familyLocked() {
			if k.pair.depth-c.pair.depth+super.pair.depth >= MaxDepth {
				return k.errorf(ErrLimit, "would have more than %d ancestors", MaxDepth-1)
			}
		}
		old = c.super()
		c.rt.journalMoveLocked(c, super)
		c.moveLocked(super)
		return nil
	})
	return old, err
}

func (c *Class) moveLocked(super *Class) {
	super.realizeLocked(ReasonSubclass)
	meta := c.class()
	c.leaveSiblingsLocked()
	c.leaveRealizedLocked()
	meta.leaveRealizedLocked()
	c.setSupers(super)
	c.pair.moved = true
	c.rt.nextSerialLocked()
	c.joinSiblingsLocked()
	c.joinRealizedLocked()
	meta.joinRealizedLocked()
	// Depths change, and so may the root metaclass.
	for _, k := range c.familyLocked()[1:] {
		k.setSupers(k.super())
	}
	c.rt.recordLocked(Event{Kind: EventSuperclassSet, Class: c, Other: super})
	c.flushLocked()
	meta.flushLocked()
}

// AllocateClassPair makes a class and its metaclass at run time, below super or
// as a new root if super is nil. The class is usable at once, but its name is
// neither reserved nor found until [Class.Register].
func (rt *Runtime) AllocateClassPair(super *Class, name string, layout Layout) (*Class, error) {
	return rt.allocatePair(super, name, layout, false)
}

// AllocateAnonymousClass makes a class pair that takes no name, so an interpreter
// can define a class again, or many of one kind. The label, which may be empty, is
// only what [Class.Name] and errors show. The class needs no Register, and lasts
// until [Class.Dispose].
func (rt *Runtime) AllocateAnonymousClass(super *Class, label string, layout Layout) (*Class, error) {
	return rt.allocatePair(super, cmp.Or(label, "(anonymous)"), layout, true)
}

func (rt *Runtime) allocatePair(super *Class, name string, layout Layout, anonymous bool) (*Class, error) {
	if !rt.valid() {
		return nil, errNoRuntime()
	}
	if name == "" {
		return nil, errorf(ErrInvalid, "a class needs a name")
	}
	c := rt.newClassPair(name, layout)
	c.pair.registered = anonymous
	rt.mu.Lock()
	defer rt.unlock()
	if !anonymous {
		if err := c.checkNameFreeLocked(); err != nil {
			return nil, err
		}
	}
	if super != nil {
		if err := c.checkSuperclassLocked(super); err != nil {
			return nil, err
		}
	}
	if err := c.inherit(super); err != nil {
		return nil, err
	}
	if c.pair.author = rt.authorLocked(); c.pair.author != nil {
		c.pair.author.pairs = append(c.pair.author.pairs, c)
	}
	rt.addClassLocked(c)
	c.realizeLocked(ReasonClassPair)
	return c, nil
}

func (c *Class) checkNameFreeLocked() error {
	if holder := c.rt.names[c.ro.name]; holder != nil {
		return c.errNameTaken(holder)
	}
	return nil
}

func (c *Class) checkPair() error {
	if c.meta || c.ro.image != nil {
		return c.errorf(ErrInvalid, "was not made by AllocateClassPair")
	}
	return nil
}

// Register publishes the name of a class pair, so that [Runtime.Class] finds it and it
// can have subclasses. It is an error if the name has been taken meanwhile.
func (c *Class) Register() error {
	return c.change(func() error {
		if err := c.checkPair(); err != nil {
			return err
		}
		if c.pair.registered {
			return c.errorf(ErrExists, "is registered already, or anonymous")
		}
		if err := c.checkNameFreeLocked(); err != nil {
			return err
		}
		c.rt.names[c.ro.name], c.pair.registered = c, true
		return nil
	})
}

// Dispose releases the associations of a class pair, frees its name and destroys it. A
// Send to a surviving instance then panics. Dispose is refused while the class has
// subclasses or categories.
func (c *Class) Dispose() error {
	check := func() error {
		if err := c.checkPair(); err != nil {
			return err
		}
		return c.checkUnusedLocked(nil)
	}
	if err := c.change(check); err != nil {
		return err
	}
	// A value's dealloc may still use the class, so it runs first and with no lock.
	RemoveAssociations(c)
	RemoveAssociations(c.class())
	return c.change(func() error {
		err := check()
		if err == nil {
			if author := c.pair.author; author != nil {
				author.pairs = without(author.pairs, c)
			}
			c.rt.destroyClassLocked(c)
		}
		return err
	})
}
