package objc

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"
	"weak"
)

// An Overlay is a method list that stands in front of a class's own lists, or
// in front of one object's class, until it is detached. objc4 has no such thing.
// It is what package hook is made of.
//
// Only sends see overlays. Categories, swizzles and [Class.Method] work on the
// lists beneath, so an overlay outlasts them and they outlast it. A later overlay
// covers an earlier one, and a typed selector's Below method reaches what is
// covered. An Overlay is safe for concurrent use.
type Overlay struct {
	class  *Class  // the class that it covers,
	object *Object // or else the one instance
	rt     *Runtime
	serial uint64

	selectors sync.Map // what Below has made: derivation to *selector

	// Nil unless attached; guarded by rt.mu.
	methods *list[Method]
	holder  *Class // class, or the object's private class
}

// NewOverlay returns an overlay that is not yet attached. If target is a class
// it will cover messages to all instances; if a metaclass, class messages; and
// otherwise messages to that object alone, whatever its class becomes.
func NewOverlay(target ID) (*Overlay, error) {
	object := liveObject(target)
	if object == nil {
		return nil, cmp.Or[error](whyNotLive(target, ""), errorf(ErrInvalid, "the class or object to cover is nil"))
	}
	o := &Overlay{rt: object.class().rt}
	if o.class, _ = As[Class](object); o.class == nil {
		o.object = object
	}
	o.rt.mu.Lock()
	defer o.rt.unlock()
	o.serial = o.rt.nextSerial()
	return o, nil
}

func (o *Overlay) valid() bool { return o != nil && o.rt != nil }

func (o *Overlay) covered() *Class {
	if o.object != nil {
		return o.object.Class()
	}
	return o.class
}

// Attach puts the methods in place. Each must cover a method that the target has
// now, own or inherited, with the same signature.
func (o *Overlay) Attach(defs ...MethodDef) error {
	if !o.valid() || len(defs) == 0 {
		return errorf(ErrInvalid, "the overlay is nil, or has no methods")
	}
	return o.covered().change(func() error {
		c := o.covered()
		if o.methods != nil {
			return c.errorf(ErrExists, "the overlay is attached already")
		}
		if err := c.checkMethods(defs); err != nil {
			return err
		}
		for _, d := range defs {
			covered := c.listedMethod(d.sel)
			if covered == nil {
				return c.noSuchMethod(d.sel.name, "there is no such method to cover")
			}
			if err := covered.checkSignature(d.imp); err != nil {
				return err
			}
		}
		o.methods = newMethodList(listHeader{class: c, origin: OriginOverlay}, defs)
		sortMethods(o.methods)
		if o.object != nil {
			c = o.object.ensurePrivateClass()
		}
		at := 0
		for at < len(c.rw.overlays) && c.rw.overlays[at].serial > o.serial {
			at++
		}
		o.holder, c.rw.overlays = c, slices.Insert(c.rw.overlays, at, o)
		c.flush()
		return nil
	})
}

// Detach takes the methods away. It does nothing if they are not attached. One
// that is running finishes as if nothing had happened.
func (o *Overlay) Detach() {
	if !o.valid() {
		return
	}
	o.rt.mu.Lock()
	defer o.rt.unlock()
	c := o.holder
	if c == nil {
		return
	}
	o.methods, o.holder, c.rw.overlays = nil, nil, without(c.rw.overlays, o)
	c.flush()
	if c.private && len(c.rw.overlays) == 0 {
		c.super().rw.privates.remove(c)
		atomic.CompareAndSwapPointer(&o.object.isa, unsafe.Pointer(c), unsafe.Pointer(c.super()))
	}
}

// ensurePrivateClass returns a class that stands between o and its class, to
// hold o's overlays and a cache of its own. Other instances thus pay nothing.
// Users never see it.
func (o *Object) ensurePrivateClass() *Class {
	base := o.class()
	if base.private {
		return base
	}
	c := &Class{private: true, rt: base.rt, rw: new(classRW)}
	c.cache.Clear()
	c.setPrivateBase(base)
	atomic.StorePointer(&o.isa, unsafe.Pointer(c))
	return c
}

func (c *Class) setPrivateBase(base *Class) {
	if old := c.super(); old != nil {
		old.rw.privates.remove(c)
	}
	if base.rw.privates == nil {
		base.rw.privates = &privateClasses{set: map[weak.Pointer[Class]]struct{}{}}
	}
	base.rw.privates.add(c)
	c.superclass.Store(base)
	c.cache.Clear()
}

// privateClasses are those below one class, whose flushes must reach them. They
// are held weakly, since an overlay's function usually holds its object.
type privateClasses struct {
	set     map[weak.Pointer[Class]]struct{}
	sweepAt int
}

func (p *privateClasses) add(c *Class) {
	if len(p.set) >= p.sweepAt {
		p.each(func(*Class) bool { return true })
		p.sweepAt = 2*len(p.set) + 16
	}
	p.set[weak.Make(c)] = struct{}{}
}

func (p *privateClasses) remove(c *Class) { delete(p.set, weak.Make(c)) }

// each yields the classes that are alive, and forgets the others.
func (p *privateClasses) each(yield func(*Class) bool) bool {
	for w := range p.set {
		if c := w.Value(); c == nil {
			delete(p.set, w)
		} else if !yield(c) {
			return false
		}
	}
	return true
}
