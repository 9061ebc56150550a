package objc

import (
	"math"
	"unsafe"

	"github.com/objc/objc/internal/inline"
	"github.com/objc/objc/internal/waitgraph"
)

type lookUpFlags uint8

const (
	mayInitialize lookUpFlags = 1 << iota
	mayResolve
)

// lookUp is the uncached lookup, objc4's lookUpImpOrForward. It returns an IMP
// that fits c's instances, or one with no function if the message must be
// forwarded. It fills the cache for t if that is set and fits, and else for sel.
func (c *Class) lookUp(sel *selector, t *typedSelector, flags lookUpFlags) (IMP, error) {
	if flags&mayInitialize != 0 {
		c.visible().nonMeta.initialize()
		if sel.isSuper() {
			c.initializeStart(sel)
		}
	}
	if flags&mayResolve == 0 {
		imp, _, err := c.searchAndFill(sel, t, true)
		return imp, err
	}
	imp, start, err := c.searchAndFill(sel, t, false)
	if imp.fn == nil && err == nil {
		asked := start == nil || start.visible().resolve(sel.plain())
		imp, _, err = c.searchAndFill(sel, t, asked)
	}
	return imp, err
}

// initializeStart initializes the class where a super send starts. It has been
// already, unless SetSuperclass put it above a class that was initialized.
func (c *Class) initializeStart(sel *selector) {
	if start, _, _ := c.startOf(sel); start != nil && !c.visible().destroyed() {
		start.nonMeta.initialize()
	}
}

// searchAndFill finds and caches under one hold of the lock. If a change could
// come between the two, the stale entry would stay for ever. A miss is cached
// only if it is final.
func (c *Class) searchAndFill(sel *selector, t *typedSelector, final bool) (_ IMP, start *Class, _ error) {
	c.lockRealized()
	defer c.rt.unlock()
	visible := c.visible()
	if visible.destroyed() {
		return IMP{}, nil, visible.methodErrorf(sel.name, ErrDisposed, "the class was disposed of or unloaded")
	}
	start, below, err := c.startOf(sel)
	if err != nil {
		return IMP{}, nil, err
	}
	if start != nil {
		start.realize(ReasonFirstUse)
	}
	m, cacheable := start.search(sel.plain(), below), c.mayCache(sel, start)
	if m != nil && m.imp.typ == forwardingType {
		m, start, final = nil, nil, true // it asks to be forwarded, so there is nothing to resolve
	}
	if m == nil {
		if cacheable && final {
			c.fill(sel, nil, nil)
		}
		return IMP{}, start, nil
	}
	if err := m.imp.check(visible, sel.name); err != nil {
		return IMP{}, nil, err
	}
	if cacheable {
		c.fill(sel, t, m)
	}
	return m.imp, start, nil
}

// mayCache reports whether c may keep what a search from start has found.
func (c *Class) mayCache(sel *selector, start *Class) bool {
	switch {
	case !c.isInitialized():
		return false // an empty cache is what makes other goroutines wait
	case sel.isSuper():
		return start == nil || start.isInitialized()
	case sel.derived != nil && sel.derived.overlay.holder == nil:
		return false // no flush is to come that would drop a detached overlay's key
	}
	// The receiver's class may have changed while an overlay's method ran. The
	// message goes on from the overlay, whose flushes no longer reach c.
	return start == c || c.visible().IsSubclassOf(start)
}

// allOverlays is the bound on overlay serials that leaves none out.
const allOverlays = math.MaxUint64

// startOf returns the class where the search for sel begins on an instance of
// c, and the serial below which that class's overlays count.
func (c *Class) startOf(sel *selector) (start *Class, below uint64, _ error) {
	d := sel.derived
	switch {
	case d == nil:
		return c, allOverlays, nil
	case d.overlay == nil:
		for k := c.visible(); k != nil; k = k.super() {
			if k.ro.name == d.above {
				return k.super(), allOverlays, nil
			}
		}
		return nil, 0, c.visible().methodErrorf(sel.name, ErrLayout, "sent to super from %q, but the receiver is no kind of that class", d.above)
	case d.overlay.rt != c.rt:
		return nil, 0, c.visible().methodErrorf(sel.name, ErrInvalid, "sent on from an overlay of another runtime")
	case d.overlay.class != nil:
		return d.overlay.class, d.overlay.serial, nil
	case c.private:
		return c, d.overlay.serial, nil
	}
	return c, allOverlays, nil // the object's last overlay went while its method ran
}

// search walks up from c, which may be nil. In each class it tries the cache,
// unless the walk started there, then the overlays, then the lists.
func (c *Class) search(sel *selector, below uint64) *Method {
	for k := c; k != nil; k, below = k.super(), allOverlays {
		if k != c {
			if b := k.cached(sel); b != nil {
				return b.method
			}
		}
		for _, o := range k.rw.overlays {
			if o.serial < below {
				if m := findMethod(o.methods, sel.id(), nil); m != nil {
					return m
				}
			}
		}
		if m := k.ownMethod(sel); m != nil {
			return m
		}
	}
	return nil
}

// A resolution is one goroutine's running call of a resolver.
type resolution struct {
	class *Class
	name  string
	by    waitgraph.Goroutine
}

// resolve gives c's resolvers their chance to add a method for sel. It reports
// false if they are being asked already, further up this goroutine's stack.
func (c *Class) resolve(sel *selector) bool {
	if !c.meta {
		return c.askResolver(SelResolveInstanceMethod, c, sel)
	}
	asked := c.askResolver(SelResolveClassMethod, c.nonMeta, sel)
	if asked && c.inheritedMethod(sel) == nil {
		return c.askResolver(SelResolveInstanceMethod, c, sel)
	}
	return asked
}

func (c *Class) askResolver(resolver Sel1[Sel, bool], receiver *Class, sel *selector) bool {
	imp := receiver.class().preview(resolver.typed)
	if imp.fn == nil {
		return true
	}
	if !imp.is(resolveNothing) {
		// A resolver that asks whether its class responds would recurse for ever.
		running := resolution{c, sel.name, waitgraph.Current()}
		if _, nested := c.rt.resolutions.LoadOrStore(running, nil); nested {
			return false
		}
		defer c.rt.resolutions.Delete(running)
	}
	c.rt.emit(Event{Kind: EventResolve, Class: c, Selector: sel.name, Other: receiver})
	ask(resolver, &receiver.Object, Sel{sel})
	return true
}

// implementation is lookUp behind the cache, for a sender that has not found t there.
func (c *Class) implementation(sel *selector, t *typedSelector, flags lookUpFlags) (imp IMP, err error) {
	inline.Do(func() {
		if b := (*binding)(c.cache.Get(sel.key())); b != nil && (t == nil || b.imp.typ.sig != t.sig) {
			imp = b.imp
		} else {
			imp, err = c.lookUp(sel, t, flags)
		}
	})
	return
}

// RespondsTo reports whether instances of c have a method for sel, own or
// inherited. It may call the resolver, but never considers forwarding. Ask the
// metaclass about class methods. For a name from outside, [Class.Method] gives the
// answer without interning it.
func (c *Class) RespondsTo(sel Sel) bool {
	// The shape is that of typed.dispatch, for the same reason.
	return inline.Get(func() bool {
		if c != nil && sel.sel != nil {
			if markOf(unsafe.Pointer(c)) == live {
				key := sel.sel.key()
				if home := c.cache.Home(key); home.Holds(key) {
					if b := (*binding)(home.Value()); b != nil {
						return b != forwarded
					}
				}
			}
		}
		return c.respondsAfterMiss(sel)
	})
}

func (c *Class) respondsAfterMiss(sel Sel) bool {
	if !c.valid() || sel.sel == nil {
		return false
	}
	imp, _ := c.implementation(sel.sel, nil, mayResolve)
	return imp.fn != nil
}

// Implementation returns what a send of sel to an instance of c would run,
// after initializing the class. With no method, that is an IMP which forwards
// the message, and a method that is given that IMP counts as missing. It is the
// zero IMP if such a send would fail outright.
func (c *Class) Implementation(sel Sel) IMP {
	if !c.valid() || sel.sel == nil {
		return IMP{}
	}
	imp, err := c.implementation(sel.sel, nil, mayInitialize|mayResolve)
	if imp.fn != nil || err != nil {
		return imp
	}
	return forwardingIMP(sel.sel)
}
