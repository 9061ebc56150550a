package objc

// This file reports the path of each message to ObserveMessages. It only reads.
//
// A warm send calls nothing that could report it. So while messages are observed,
// caches keep their entries under other keys, where only lookUp looks for them.

import "github.com/objc/objc/internal/table"

// keyFor returns the key under which c's cache keeps the binding for sel.
func (c *Class) keyFor(sel *selector) table.Key {
	if c.rt.traced.Load() && sel.key() != 0 {
		return sel.key() + table.KeyOf(tracedKeys)
	}
	return sel.key()
}

// tracedHit tries the cache, as the warm send would have, and reports that.
func (c *Class) tracedHit(q lookup) *binding {
	e := Event{Kind: EventSend, Class: c.visible(), Selector: q.sel.name, Name: q.sel.sender()}
	if q.flags&isMessage != 0 {
		c.rt.emit(e)
	}
	b := c.cached(q.sel)
	if e.Kind = EventCacheMiss; b != nil {
		if e.Kind = EventCacheHit; b.method != nil {
			e.List = b.method.list
		}
	}
	if q.flags&isMessage != 0 {
		c.rt.emit(e)
	}
	return b
}

// recordPathLocked retraces a search from p that has found m, which may be nil.
func (p place) recordPathLocked(sel *selector, m *Method) {
	for k := p.class; k != nil; k = k.super() {
		e := Event{Kind: EventListSearched, Class: k.visible(), Selector: sel.name}
		if k != p.class && k.cached(sel) != nil {
			if e.Kind = EventCacheHit; m != nil {
				e.List = m.list
			}
			k.rt.recordLocked(e)
			return
		}
		lists := methodLists.of(k)
		if k == p.class && p.after != nil {
			lists = lists[olderThan(lists, p.after.list.rank+1):]
		}
		if m != nil && m.list.origin == OriginOverlay && m.list.class == k.visible() {
			lists = listOf(m.list)
		}
		if len(lists) == 0 && !k.private {
			k.rt.recordLocked(e)
		}
		for _, l := range lists {
			if e.List = l; m != nil && m.list == l {
				e.Kind = EventMethodFound
				k.rt.recordLocked(e)
				return
			}
			k.rt.recordLocked(e)
		}
	}
}
