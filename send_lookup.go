package objc

// This file finds the method for a message that missed the cache: where the search
// starts, and how it climbs. It initializes classes and fills caches.

import (
	"cmp"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"unsafe"

	"github.com/objc/objc/internal/abi"
	"github.com/objc/objc/internal/inline"
)

type lookUpFlags uint8

const (
	mayInitialize lookUpFlags = 1 << iota
	mayResolve
	isMessage // the program sent it, not the runtime
	searchedBefore

	asSend = mayInitialize | mayResolve | isMessage
)

// A lookup is one search for a method.
type lookup struct {
	sel      *selector
	typed    *typedSelector // if set and it fits the method, the cache is filled for this and not for sel
	receiver *Object        // nil if the question is about a class
	flags    lookUpFlags
}

// implementation is lookUp behind the cache, for a sender that has not found t there.
func (c *Class) implementation(sel *selector, t *typedSelector, receiver *Object, flags lookUpFlags) (imp IMP, err error) {
	inline.Do(func() {
		b := (*binding)(c.cache.Get(sel.key()))
		if b == nil || b == asInBase || t != nil && b.imp.typ.sig == t.sig {
			imp, err = c.lookUp(lookup{sel, t, receiver, flags})
		} else if b != forwarded {
			imp = b.imp
		}
	})
	return
}

// lookUp is the uncached lookup, objc4's lookUpImpOrForward. It returns an IMP that
// fits the receiver. If there is no method, that is the zero IMP. If the method asks
// to be forwarded, it has a type but no function.
func (c *Class) lookUp(q lookup) (IMP, error) {
	if c.private && c.cached(q.sel) == asInBase {
		return c.super().implementation(q.sel, q.typed, q.receiver, q.flags)
	}
	if c.rt.traced.Load() {
		if b := c.tracedHit(q); b != nil {
			return b.answer(), nil
		}
	}
	if q.flags&mayInitialize != 0 && !c.isInitialized() {
		c.visible().nonMeta.initialize()
	}
	imp, start, err := c.searchAndFill(q, q.flags&mayResolve == 0)
	if q.flags&mayInitialize != 0 && q.sel.isSuper() && start != nil && !start.isInitialized() {
		// SetSuperclass can put a class that is not initialized above one that is.
		start.visible().nonMeta.initialize()
		imp, start, err = c.searchAndFill(q, q.flags&mayResolve == 0)
	}
	if imp.typ == nil && err == nil && q.flags&mayResolve != 0 {
		asked := start == nil || start.visible().resolve(q.sel.plain())
		q.flags |= searchedBefore
		imp, _, err = c.searchAndFill(q, asked)
	}
	return imp, err
}

// searchAndFill finds and caches under one hold of the lock. If a change could come
// between the two, the stale entry would stay for ever. A miss is cached only if it is
// final, with no resolver still to ask.
func (c *Class) searchAndFill(q lookup, final bool) (_ IMP, start *Class, _ error) {
	c.lockRealized()
	defer c.rt.unlock()
	sel, visible := q.sel, c.visible()
	if visible.destroyed() && (sel.derived == nil || q.receiver == nil) {
		// A derived selector goes on with a send that began before this.
		return IMP{}, nil, visible.methodErrorf(sel.name, ErrDisposed, "the class was disposed of or unloaded")
	}
	from := place{class: c, below: allOverlays}
	if sel.derived != nil {
		var err error
		if from, err = c.startOfLocked(q); err != nil {
			return IMP{}, nil, err
		}
		if from.class != nil {
			from.class.realizeLocked(ReasonFirstUse)
		}
	}
	m := from.searchLocked(sel.plain())
	for c.meta && m != nil && m.list.origin == OriginOverlay && !c.ro.layout.shape.Extends(m.imp.typ.receiver) {
		m = place{class: m.list.class, below: m.list.rank}.searchLocked(m.sel) // a hook for a root's instances, met by a class
	}
	if m == nil && sel.derived != nil && sel.derived.overlay != nil {
		if covered := sel.derived.overlay.covered; covered != nil && covered.sel == sel.plain() {
			m, from.passing = covered, true // it went while the overlay's method ran
		}
	}
	if q.flags&isMessage != 0 && c.rt.traced.Load() && (m != nil || q.flags&searchedBefore == 0) {
		from.recordPathLocked(sel.plain(), m)
	}
	if len(c.rt.aliases) > 0 && sel.derived == nil {
		m = c.throughAliasLocked(sel, m, &from)
	}
	// An empty cache is what makes other goroutines wait for +initialize.
	cacheable := !from.passing && c.isInitialized() && (from.class == nil || from.class.isInitialized() || !sel.isSuper())
	if m == nil {
		if cacheable && final {
			c.fillLocked(sel, q.typed, nil)
		}
		return IMP{}, from.class, nil
	}
	if s := c.ro.layout.shape; !s.Extends(m.imp.typ.receiver) {
		if q.receiver != nil {
			s = q.receiver.shape()
		}
		if err := m.imp.checkStruct(visible, s, sel.name); err != nil {
			return IMP{}, nil, err
		}
	} else if cacheable && (!c.private || visible.ro.layout.shape.Extends(m.imp.typ.receiver) || c.mayKeepLocked(sel.plain())) {
		c.fillLocked(sel, q.typed, m)
	}
	if m.imp.typ == forwardingType {
		return forwarded.imp, from.class, nil // it asks to be forwarded, so there is nothing to resolve
	}
	return m.imp, from.class, nil
}

// allOverlays is the bound on overlay serials that leaves none out.
const allOverlays = math.MaxUint64

// A place is where a search starts.
type place struct {
	class *Class      // nil above a root
	below uint64      // only the class's overlays with a lower serial count
	after *derivation // if set, only the class's methods after that record count

	// passing means that the result must not be cached: no flush would reach it,
	// because the receiver's class has changed under a running method.
	passing bool
}

// startOfLocked returns the place where the search for a derived selector begins on an instance of c.
func (c *Class) startOfLocked(q lookup) (place, error) {
	d := q.sel.derived
	var from place
	switch {
	case d.runtime() != nil && d.runtime() != c.rt:
		return from, c.visible().methodErrorf(q.sel.name, ErrInvalid, "sent on from a class or an overlay of another runtime")
	case q.sel.isSuper():
		return c.startOfSuperLocked(q)
	case d.list != nil:
		from = place{class: d.list.class, after: d}
	case d.overlay.class != nil:
		from = place{class: d.overlay.class, below: d.overlay.serial}
	case c.private:
		from = place{class: c, below: d.overlay.serial}
	default:
		from = place{class: c, below: allOverlays} // the object's last overlay went while its method ran
	}
	from.passing = d.overlay != nil && d.overlay.holder == nil || from.class != c && !c.visible().IsSubclassOf(from.class)
	return from, nil
}

func (d *derivation) runtime() *Runtime {
	switch {
	case d.class != nil:
		return d.class.rt
	case d.list != nil:
		return d.list.class.rt
	case d.overlay != nil:
		return d.overlay.rt
	}
	return nil
}

// startOfSuperLocked starts above the class that sends, whatever the receiver's class is by now.
func (c *Class) startOfSuperLocked(q lookup) (place, error) {
	d := q.sel.derived
	var senders []*Class
	changed := q.receiver != nil && q.receiver.refs.Load()&reclassed != 0
	for k := c.visible(); k != nil && k.meta == c.meta; k = k.super() {
		changed = changed || k.pair.moved
		if k.nonMeta == d.class || d.class == nil && k.ro.name == d.above {
			senders = append(senders, k)
		}
	}
	if len(senders) == 1 {
		if d.class == nil && !senders[0].destroyed() {
			senders[0].keepSuperLocked(superKey{d.plain, true}, q.sel) // or each collection would bring a new key
		}
		return place{class: senders[0].super(), below: allOverlays}, nil
	}
	if len(senders) == 0 && changed {
		senders = c.rt.classesMeantByLocked(d)
	}
	if len(senders) == 0 {
		for _, gone := range slices.Backward(c.rt.departed) {
			if changed && gone.name == d.above && !c.meta {
				return place{class: gone.super, below: allOverlays, passing: true}, nil
			}
		}
		return place{}, c.visible().methodErrorf(q.sel.name, ErrLayout, "sent to super from %q, but the receiver is no kind of that class", d.above)
	}
	sender := runningOneOfLocked(senders)
	if c.meta && !sender.meta {
		sender = sender.class()
	}
	return place{class: sender.super(), below: allOverlays, passing: true}, nil
}

func (rt *Runtime) classesMeantByLocked(d *derivation) []*Class {
	if c := cmp.Or(d.class, rt.names[d.above]); c != nil {
		return []*Class{c}
	}
	return slices.DeleteFunc(rt.sortedClassesLocked(), func(c *Class) bool { return c.ro.name != d.above })
}

// runningOneOfLocked chooses among classes of one name: the one whose method is nearest
// on this goroutine's stack, or else the last, which is the highest in a chain.
func runningOneOfLocked(classes []*Class) *Class {
	if len(classes) > 1 {
		for _, code := range callers() {
			for _, c := range slices.Backward(classes) {
				for m := range recordsOf(methodLists.of(c)...) {
					if m.runs(code) {
						return c
					}
				}
			}
		}
	}
	return classes[len(classes)-1]
}

// callers returns the code of the nearest functions on this goroutine's stack that
// are not this package's.
func callers() (code []uintptr) {
	var stack [32]uintptr
	ours := reflect.TypeFor[Class]().PkgPath() + "."
	for _, pc := range stack[:runtime.Callers(2, stack[:])] {
		entry := runtime.FuncForPC(pc - 1).Entry() // of the function that it was inlined into
		if !strings.HasPrefix(runtime.FuncForPC(entry).Name(), ours) {
			code = append(code, entry)
		}
	}
	return slices.Compact(code)
}

func (m *Method) runs(code uintptr) bool {
	return m.imp.typ.sig.script == nil && abi.EntryOf(m.imp.fn) == code
}

// searchLocked walks up from p. In each class it tries the cache, unless the walk
// started there, then the overlays, then the lists.
func (p place) searchLocked(sel *selector) *Method {
	if p.class == nil {
		return nil
	}
	key := p.class.keyFor(sel)
	for k, below := p.class, p.below; k != nil; k, below = k.super(), allOverlays {
		if k != p.class {
			if b := (*binding)(k.cache.Get(key)); b != nil {
				return b.method
			}
		} else if p.after != nil {
			if m := methodAfterLocked(p.after.list, sel, p.after.position); m != nil {
				return m
			}
			continue
		}
		if len(k.rw.overlays) > 0 {
			if cover := k.coverLocked(sel, below); cover.method != nil {
				return cover.overlay.answerLocked(cover.method)
			}
		}
		if m := k.ownMethodLocked(sel); m != nil {
			return m
		}
	}
	return nil
}

// searchLocked is what a send to an instance of c would find.
func (c *Class) searchLocked(sel *selector) *Method {
	return place{class: c, below: allOverlays}.searchLocked(sel)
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
	imp, _ := c.implementation(sel.sel, nil, nil, mayResolve)
	return imp.typ != nil
}

// Implementation returns what a send of sel to an instance of c would run, after
// initializing the class. With no method, that is an IMP which forwards the message; a
// method that is given that IMP forwards its own selector. It is the zero IMP if such
// a send would panic before any forwarding, as on a destroyed class.
func (c *Class) Implementation(sel Sel) IMP {
	if !c.valid() || sel.sel == nil {
		return IMP{}
	}
	imp, err := c.implementation(sel.sel, nil, nil, asSend)
	if imp.fn != nil || err != nil {
		return imp
	}
	return forwardingIMP(sel.sel)
}
