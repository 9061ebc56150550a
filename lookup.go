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
	sel = sel.latest()
	start, below, err := c.startOf(sel)
	if err != nil {
		return IMP{}, nil, err
	}
	m := start.search(sel.plain(), below)
	if m == nil {
		if final {
			c.fill(sel, nil, nil)
		}
		return IMP{}, start, nil
	}
	if err := m.imp.check(visible, sel.name); err != nil {
		return IMP{}, nil, err
	}
	c.fill(sel, t, m)
	return m.imp, start, nil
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
	case d.overlay != nil && d.overlay.object != nil && c.private:
		return c, d.overlay.serial, nil
	case d.overlay != nil && d.overlay.object != nil:
		return c, allOverlays, nil // the last overlay went while its method ran
	}
	name := d.above
	if d.overlay != nil {
		name = d.overlay.class.Name()
	}
	for k := c.visible(); k != nil; k = k.super() {
		if d.overlay == nil && k.ro.name == name {
			return k.super(), allOverlays, nil
		}
		if d.overlay != nil && k == d.overlay.class {
			return k, d.overlay.serial, nil
		}
	}
	return nil, 0, c.visible().methodErrorf(sel.name, ErrLayout, "sent on from %q, but the receiver is no kind of that class", name)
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
				if m := findMethod(o.methods, sel.id, nil); m != nil {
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
	imp, err := receiver.class().implementation(resolver.Sel(), 0)
	if imp.fn == nil || err != nil {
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
	resolver.Send(receiver, sel.latest().public())
	return true
}

// implementation is lookUp behind the cache.
func (c *Class) implementation(sel Sel, flags lookUpFlags) (IMP, error) {
	if b := (*binding)(c.cache.Get(sel.key)); b != nil {
		return b.imp, nil
	}
	return c.lookUp(sel.sel, nil, flags)
}

// implements reports whether instances have a method for one of the runtime's
// own selectors, which a root other than NSObject may lack.
func (c *Class) implements(sel Sel) bool {
	imp, _ := c.implementation(sel, 0)
	return imp.fn != nil
}

// RespondsTo reports whether instances of c have a method for sel, own or
// inherited. It may call the resolver, but never considers forwarding. Ask the
// metaclass about class methods.
func (c *Class) RespondsTo(sel Sel) bool {
	// The shape is that of typed.dispatch, for the same reason.
	return inline.Get(func() bool {
		if c != nil {
			if markOf(unsafe.Pointer(c)) == live {
				if home := c.cache.Home(sel.key); home.Holds(sel.key) {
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
	imp, _ := c.implementation(sel, mayResolve)
	return imp.fn != nil
}

// Implementation returns what a send of sel to an instance of c would run,
// after initializing the class. With no method, that is an IMP which forwards
// the message. It is the zero IMP if such a send would fail outright.
func (c *Class) Implementation(sel Sel) IMP {
	if !c.valid() || sel.sel == nil {
		return IMP{}
	}
	imp, err := c.implementation(sel, mayInitialize|mayResolve)
	if imp.fn != nil || err != nil {
		return imp
	}
	return forwardingIMP(sel.sel)
}

func forwardingIMP(sel *selector) IMP {
	return variadic.imp(func(self *Object, args ...any) (any, error) {
		m := message{receiver: self, sel: sel}
		target, fault := m.forwardingTarget()
		var value any
		var err error
		if target != nil {
			value, err, fault = m.perform(target, args)
		} else if fault == nil {
			value, err, fault = m.forwardInvocation(args)
		}
		return value, either(fault, err)
	})
}
