package objc

// This file is overlays, which hooks and per-object methods are made of, and the private
// class that holds one object's. It changes caches and that object's isa, but no list of a class.

import (
	"cmp"
	"maps"
	"slices"
	"sort"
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

	mu        sync.Mutex
	selectors []*selector // what Below has made

	// Guarded by rt.mu.
	methods *list[Method] // nil unless attached
	holder  *Class        // class, or the object's private class; nil unless attached
	author  *loadedImage  // that attached it
	defines bool          // its methods need none beneath them
	covered *Method       // what a lookup last found beneath it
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
	o.serial = o.rt.nextSerialLocked()
	return o, nil
}

func (o *Overlay) valid() bool { return o != nil && o.rt != nil }

func (o *Overlay) target() *Class {
	if o.object != nil {
		return o.object.Class()
	}
	return o.class
}

// Attach puts methods in front of the target's. An overlay holds one set at a time.
// The target must have a method of each name and signature, own or inherited, or its
// resolver must add one.
//
// While there is no such method beneath, as after an Unload, sends pass the overlay
// by. A name may be given twice, with a typed and a variadic function. A send then
// finds the one that is of the same kind as the method beneath.
func (o *Overlay) Attach(defs ...MethodDef) error { return o.put(defs, false) }

// Define is like Attach, but the target need not have methods of these names. It is
// how one object gets a method that its class lacks. An object's overlays are
// collected with it.
func (o *Overlay) Define(defs ...MethodDef) error { return o.put(defs, true) }

func (o *Overlay) put(defs []MethodDef, defines bool) error {
	if !o.valid() || len(defs) == 0 {
		return errorf(ErrInvalid, "the overlay is nil, or has no methods")
	}
	var missing *selector
	try := func() error {
		c := o.target()
		if o.methods != nil {
			return c.errorf(ErrExists, "the overlay is attached already")
		}
		if err := c.checkMethods(defs); err != nil {
			return err
		}
		start := c
		if o.object != nil {
			start = o.object.class()
		}
		for _, d := range defs {
			if beneath := start.searchLocked(d.sel); beneath != nil {
				if err := beneath.checkSignatureLocked(d.imp); err != nil {
					return err
				}
			} else if !defines {
				missing = d.sel
				return c.noSuchMethodLocked(d.sel, "there is no such method to cover")
			}
		}
		o.defines = defines
		o.attachLocked(o.newList(c, defs))
		if o.author = o.rt.authorLocked(); o.author != nil {
			if o.author.overlays == nil {
				o.author.overlays = map[weak.Pointer[Overlay]]struct{}{}
			}
			o.author.overlays[weak.Make(o)] = struct{}{}
		}
		return nil
	}
	for asked := (*selector)(nil); ; asked, missing = missing, nil {
		if err := o.target().change(try); missing == nil || missing == asked {
			return err
		}
		o.target().resolve(missing)
	}
}

func (o *Overlay) newList(c *Class, defs []MethodDef) *list[Method] {
	l := newMethodList(listHeader{class: c, origin: OriginOverlay, rank: o.serial}, defs)
	for i, d := range defs {
		if d.imp.takesNext() {
			l.entries[i].imp = d.imp.bind(d.sel.below(o))
		}
	}
	sortMethods(l)
	return l
}

// A cover is an attached overlay's first record for one selector.
type cover struct {
	overlay *Overlay
	method  *Method
}

func (c *Class) findCoverLocked(id uint32, serial uint64) (int, bool) {
	return sort.Find(len(c.rw.overlays), func(i int) int {
		other := c.rw.overlays[i]
		return cmp.Or(cmp.Compare(id, other.method.id), cmp.Compare(other.overlay.serial, serial))
	})
}

// coverLocked returns c's newest cover for sel with a serial below the bound, or the zero cover.
func (c *Class) coverLocked(sel *selector, below uint64) cover {
	if at, _ := c.findCoverLocked(sel.id(), below-1); below > 0 && at < len(c.rw.overlays) && c.rw.overlays[at].method.sel == sel {
		return c.rw.overlays[at]
	}
	return cover{}
}

func (o *Overlay) attachLocked(methods *list[Method]) {
	c := o.class
	if o.object != nil {
		c = o.object.ensurePrivateClassLocked()
	}
	o.methods, o.holder = methods, c
	for i := range methods.entries {
		if at, found := c.findCoverLocked(methods.entries[i].id, o.serial); !found {
			c.rw.overlays = slices.Insert(c.rw.overlays, at, cover{o, &methods.entries[i]})
		}
	}
	o.flushLocked()
}

// flushLocked empties whole caches, since Below may have been used for any selector.
func (o *Overlay) flushLocked() { o.holder.flushForLocked(o.methods) }

// answerLocked returns what a search that has met m, the overlay's first record for
// a selector, should find.
func (o *Overlay) answerLocked(m *Method) *Method {
	if o.defines {
		return m
	}
	beneath := place{class: o.holder, below: o.serial}.searchLocked(m.sel)
	if beneath == nil {
		return nil
	}
	o.covered = beneath
	found, records := beneath, o.methods.entries
	for i := m.index(); i < len(records) && records[i].sel == m.sel; i++ {
		switch sig, want := records[i].imp.typ.sig, beneath.imp.typ.sig; {
		case sig == want:
			return &records[i]
		case found == beneath && (want == variadic || sig == variadic && i == m.index()):
			found = &records[i]
		}
	}
	return found
}

// Detach takes the methods away, if they are attached. A method that is running
// finishes as if nothing had happened.
func (o *Overlay) Detach() {
	if !o.valid() {
		return
	}
	o.rt.mu.Lock()
	defer o.rt.unlock()
	switch methods, author := o.methods, o.rt.authorLocked(); {
	case methods == nil:
	case author != nil && author != o.author:
		o.rt.onUnloadLocked(author, func() {
			if o.methods == nil && (o.author == nil || !o.author.unloaded) && (o.object == nil || isLive(unsafe.Pointer(o.object))) {
				o.attachLocked(methods)
			}
		})
	case o.author != nil:
		delete(o.author.overlays, weak.Make(o))
	}
	o.detachLocked()
}

func (o *Overlay) detachLocked() {
	if o.holder == nil {
		return
	}
	c := o.holder
	o.flushLocked()
	for i := range o.methods.entries {
		if at, found := c.findCoverLocked(o.methods.entries[i].id, o.serial); found {
			c.rw.overlays = slices.Delete(c.rw.overlays, at, at+1)
		}
	}
	o.methods, o.holder = nil, nil
	if c.private && len(c.rw.overlays) == 0 {
		atomic.CompareAndSwapPointer(&o.object.isa, unsafe.Pointer(c), unsafe.Pointer(c.super()))
	}
}

// ensurePrivateClassLocked returns a class that stands between o and its class, to
// hold o's overlays and a cache of its own. Other instances thus pay nothing.
// Users never see it.
func (o *Object) ensurePrivateClassLocked() *Class {
	base := o.class()
	if base.private {
		return base
	}
	c := &Class{private: true, rt: base.rt, rw: new(classRW)}
	stampHeader(unsafe.Pointer(c), base.class())
	c.ro.layout.shape = o.shape()
	c.setPrivateBaseLocked(base)
	atomic.StorePointer(&o.isa, unsafe.Pointer(c))
	return c
}

func (c *Class) setPrivateBaseLocked(base *Class) {
	c.superclass.Store(base)
	c.clearCache()
}

// hasOwnMethod reports whether an overlay gives o alone a method for sel.
func (o *Object) hasOwnMethod(sel Sel) bool {
	c := o.class()
	if !c.private || sel.sel == nil {
		return false
	}
	imp, _ := c.implementation(sel.sel, nil, o, 0)
	return imp.typ != nil
}

// privateClasses are those below one class that have cached each selector, and
// so must hear of a change to it. They are held weakly, since an overlay's
// function usually holds its object.
type privateClasses map[*selector]*privateSet

type privateSet struct {
	classes map[weak.Pointer[Class]]struct{}
	sweepAt int
}

const (
	// maxPrivateCopies is how many private classes keep a copy of what their base
	// has cached for a selector. Others read the base's cache, a little more slowly,
	// so a change to the base need not visit them.
	maxPrivateCopies = 128

	maxPrivateEntries = 1024
)

// mayKeepLocked reports whether the private class c can cache a selector, and if so
// arranges that changes to it reach c.
func (c *Class) mayKeepLocked(sel *selector) bool {
	base := c.super().rw
	set := base.privates[sel]
	if set == nil {
		if base.privates == nil {
			base.privates = privateClasses{}
		}
		set = &privateSet{classes: map[weak.Pointer[Class]]struct{}{}}
		base.privates[sel] = set
	}
	if len(set.classes) >= maxPrivateCopies && c.coverLocked(sel, allOverlays).method == nil {
		return false
	}
	if len(set.classes) >= set.sweepAt {
		maps.DeleteFunc(set.classes, func(w weak.Pointer[Class], _ struct{}) bool { return w.Value() == nil })
		set.sweepAt = 2*len(set.classes) + 16
	}
	set.classes[weak.Make(c)] = struct{}{}
	return true
}

func (p privateClasses) forget(sel *selector) {
	if set := p[sel]; set != nil {
		for w := range set.classes {
			if c := w.Value(); c != nil {
				c.emptyCacheLocked()
			}
		}
		delete(p, sel)
	}
}

func (p privateClasses) flushLocked() {
	for sel := range p {
		p.forget(sel)
	}
}
