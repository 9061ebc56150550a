package objc

// This file fills and flushes the method caches.
//
// A class's cache holds two kinds of entry. Under a typed selector's key is a
// bare function, ready to call. Under a selector's own key is a binding, for the
// sends that must still check their arguments. Entries are added and dropped
// only under the runtime's lock, and read with none.

import (
	"unsafe"

	"github.com/objc/objc/internal/inline"
	"github.com/objc/objc/internal/table"
)

// A binding is what a lookup found. It never changes: its IMP was checked
// against the class, and a later one in the same Method was not.
type binding struct {
	imp    IMP
	method *Method
}

// forwarded is the binding of a selector that has no method.
var forwarded = &binding{imp: IMP{typ: &impType{sig: variadic}}}

// answer returns the IMP that lookUp gave when it made the binding.
func (b *binding) answer() IMP {
	if b == forwarded {
		return IMP{}
	}
	return b.imp
}

// asInBase is the binding with which a private class sends a search to the cache
// of the object's own class.
var asInBase = &binding{imp: forwarded.imp}

// maxMisses is how many misses a runtime caches before it drops them all. There is no
// end to the names that a class lacks.
const maxMisses = 1 << 16

func (c *Class) cached(sel *selector) *binding { return (*binding)(c.cache.Get(c.keyFor(sel))) }

// cachedFunction returns what c's instances have cached under key, one of t's, or nil.
func (c *Class) cachedFunction(t *typedSelector, key table.Key) (fn unsafe.Pointer) {
	inline.Do(func() {
		if fn = c.cache.Get(key); fn == nil && c.private {
			fn = c.cachedInBase(t, key)
		}
	})
	return fn
}

func (c *Class) cachedInBase(t *typedSelector, key table.Key) unsafe.Pointer {
	if c.cached(t.selector) != asInBase {
		return nil
	}
	return c.super().cache.Get(key)
}

// fillLocked caches m, or with nil, that sel must be forwarded. c is initialized.
func (c *Class) fillLocked(sel *selector, t *typedSelector, m *Method) {
	if sel.key() == 0 {
		return
	}
	if c.rt.traced.Load() {
		if t = nil; c.private && !c.mayKeepLocked(sel.plain()) {
			return
		}
	} else if c.private && !c.mayKeepLocked(sel.plain()) {
		if c.cache.Len() > maxPrivateEntries {
			c.clearCache()
		}
		c.cache.Put(sel.key(), unsafe.Pointer(asInBase))
		c = c.super()
	}
	if m == nil {
		c.countMissLocked()
	}
	key, entry, expected := c.keyFor(sel), unsafe.Pointer(forwarded), 1
	if m == nil && t != nil && t.sig.script != nil {
		key = missKey(t.key)
	}
	if m != nil {
		switch {
		case m.imp.typ == forwardingType:
			entry = unsafe.Pointer(&binding{forwarded.imp, m})
		case t != nil && t.sig == m.imp.typ.sig:
			key, entry = t.key, m.imp.fn
			c.guards.fill(t, entry, c.ro.layout.shape)
		default:
			entry = unsafe.Pointer(&binding{m.imp, m})
		}
		if m.list.class == c {
			// A class that is sent one of its own methods will be sent more, and
			// growing from nothing would allocate twice as much.
			expected = min(len(m.list.entries), maxExpectedFills)
		}
	}
	sel.noteFill(t == nil || key != t.key)
	c.cache.MakeRoom(key, expected)
	c.cache.Put(key, entry)
	if c.rt.observed() {
		event := Event{Kind: EventCacheFill, Class: c.visible(), Selector: sel.name, Name: sel.sender()}
		if m != nil {
			event.List = m.list
		}
		c.rt.recordLocked(event)
	} else if t != nil && expected >= minMethodsToFillAhead && c.cache.Len() == fillsBeforeFillingAhead {
		c.fillAheadLocked(m.list)
	}
}

func (s *selector) noteFill(asBinding bool) {
	bits := uint32(filledPlain)
	if s.derived != nil {
		bits = filledDerived
	} else if asBinding {
		bits |= filledBinding
	}
	if flags := &s.plain().flags; flags.Load()&bits != bits {
		flags.Or(bits)
	}
}

const (
	maxExpectedFills        = 20
	minMethodsToFillAhead   = 8
	fillsBeforeFillingAhead = 3
)

// fillAheadLocked caches the rest of a busy class's only list. Its cache has the
// room already, and one pass costs far less than a lookup for each method.
func (c *Class) fillAheadLocked(l *list[Method]) {
	if len(l.entries) > maxExpectedFills || len(methodLists.of(c)) > 1 || len(c.rw.overlays) > 0 || l.history != nil || len(c.rt.aliases) > 0 {
		return
	}
	// With nothing else in this loop, the processor waits for all the selectors at once.
	var typed [maxExpectedFills]*typedSelector
	for i := range l.entries {
		m := &l.entries[i]
		if t := m.sel.typed.Load(); t != nil && t.sig == m.imp.typ.sig && t.sig != variadic && (i == 0 || m.id != l.entries[i-1].id) {
			typed[i] = t
		}
	}
	for i, t := range typed {
		if t != nil {
			t.noteFill(false)
			c.guards.fill(t, l.entries[i].imp.fn, c.ro.layout.shape)
			c.cache.Put(t.key, l.entries[i].imp.fn)
		}
	}
}

// countMissLocked notes that c is about to cache a miss. At the limit it first empties
// every cache that may hold one.
func (c *Class) countMissLocked() {
	if rt := c.rt; rt.misses >= max(maxMisses, 4*len(rt.classes)) {
		rt.misses = 0
		for class := range rt.classes {
			for _, k := range [...]*Class{class, class.class()} {
				if k.missed {
					k.missed = false
					k.emptyCacheLocked()
					k.rw.privates.flushLocked()
				}
			}
		}
	}
	c.rt.misses++
	c.visible().missed = true
}

// clearCache is the only way to clear a cache, since the guards must go with it.
func (c *Class) clearCache() {
	c.cache.Clear()
	c.guards.clear()
}

func (c *Class) emptyCacheLocked() {
	if c.cache.Len() > 0 && c.rt.observed() {
		c.rt.recordLocked(Event{Kind: EventCacheFlush, Class: c.visible()})
	}
	c.clearCache()
}

// flushLocked empties the caches of c and its descendants, and of their instances.
func (c *Class) flushLocked() {
	for k := range c.subtreeLocked() {
		k.emptyCacheLocked()
		if len(k.rw.privates) > 0 {
			k.rw.privates.flushLocked()
		}
	}
}

// flushForLocked is flushLocked for a change to the methods of l. It spares the
// instances that have cached none of them.
func (c *Class) flushForLocked(l *list[Method]) {
	for k := range c.subtreeLocked() {
		k.emptyCacheLocked()
		for i := 0; i < len(l.entries) && len(k.rw.privates) > 0; i++ {
			k.rw.privates.forget(l.entries[i].sel)
		}
	}
}

// forgetLocked drops what c and its descendants have cached for one plain selector.
func (c *Class) forgetLocked(sel *selector) {
	fills := sel.flags.Load() & (filledPlain | filledBinding | filledDerived)
	if fills == 0 {
		// No cache has ever held it, so a new method costs the same under a
		// root with ten thousand subclasses as under a leaf.
		return
	}
	key, typed, guarded := c.keyFor(sel), sel.typed.Load(), sel.guarded.Load()
	for k := range c.subtreeLocked() {
		if k.rw.privates != nil {
			k.rw.privates.forget(sel)
		}
		if fills&filledDerived != 0 {
			k.emptyCacheLocked()
			continue
		}
		dropped := fills&filledBinding != 0 && k.cache.Forget(key)
		for t := typed; t != nil; t = t.next {
			if t.sig.script != nil {
				k.forgetScriptLocked(t)
			}
			if dropped = k.cache.Forget(t.key) || dropped; guarded {
				k.guards.forget(t)
			}
		}
		if dropped && c.rt.observed() {
			c.rt.recordLocked(Event{Kind: EventCacheFlush, Class: k.visible(), Selector: sel.name})
		}
	}
}

// forgetScriptLocked empties the whole cache, since Find trusts a key that it sees.
func (c *Class) forgetScriptLocked(t *typedSelector) {
	if c.cache.Get(t.key) != nil || c.cache.Get(missKey(t.key)) != nil {
		c.emptyCacheLocked()
	}
}

// forgetListLocked is forgetLocked for every method of a list.
func (c *Class) forgetListLocked(l *list[Method]) {
	if sel := l.entries[0].sel; sel == l.entries[len(l.entries)-1].sel {
		c.forgetLocked(sel)
	} else {
		c.flushForLocked(l)
	}
}

// holdsLocked reports whether c's own cache has an entry for a plain selector.
func (c *Class) holdsLocked(sel *selector) bool {
	for t := sel.typed.Load(); t != nil; t = t.next {
		if c.cache.Get(t.key) != nil {
			return true
		}
	}
	return c.cached(sel) != nil
}

// FlushCaches empties the caches of c, its metaclass and their descendants, or
// of every class if c is nil. No change needs this; it is for measuring lookups.
// A class of another runtime is ignored.
func (rt *Runtime) FlushCaches(c *Class) {
	if !rt.valid() || c != nil && c.Runtime() != rt {
		return
	}
	rt.mu.Lock()
	defer rt.unlock()
	if c != nil {
		c.flushLocked()
		c.class().flushLocked()
	} else {
		rt.flushAllLocked()
	}
}

func (rt *Runtime) flushAllLocked() {
	for k := range rt.classes {
		if k.super() == nil {
			k.flushLocked()
		}
	}
}
