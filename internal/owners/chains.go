package owners

import (
	"maps"
	"sync"
	"unsafe"
)

// MaxChain is how many Go pointers can hold each other in a row through the table.
// Each outlives its holder by one collection. With more than three, the dead ones
// raise the collector's target much faster than it frees them.
const MaxChain = 3

// chains knows which pointers foreign owners hold, and so how long a chain one
// more would make. Its lock is the last to be taken, and guards every holdings.
type chains struct {
	mu   sync.Mutex
	held map[uintptr]heldPointer // by disguised address
}

// With three to a chain, two counts tell how far down a pointer stands.
type heldPointer struct {
	holders     int32
	heldHolders int32 // those that are held themselves
}

// holdings are the disguised pointers that one foreign owner holds. Most hold one.
type holdings struct {
	first  uintptr
	more   map[uintptr]int32
	isHeld bool // the owner counts among their heldHolders
}

// all yields each pointer, and how often it is held.
func (h *holdings) all(yield func(uintptr, int32) bool) {
	if h.first == 0 || yield(h.first, 1) {
		maps.All(h.more)(yield)
	}
}

// Hold notes that the foreign owner in slot is about to hold p. It refuses, and
// returns false, if that would close a cycle or make a chain too long.
func (t *Table[R]) Hold(slot *Slot[R], p unsafe.Pointer) bool {
	c, h, value := &t.chains, &slot.foreign.holds, Disguise(p)
	c.mu.Lock()
	defer c.mu.Unlock()
	owner := c.held[slot.Disguised]
	// A cycle is too long a chain, since its pointers count both above and below.
	above := 1 + min(owner.holders, 1) + min(owner.heldHolders, 1)
	if t.longerThanLocked(value, MaxChain-above) {
		return false
	}
	if c.held == nil {
		c.held = map[uintptr]heldPointer{}
	}
	c.setHeldLocked(h, owner.holders > 0)
	switch {
	case h.first == 0:
		h.first = value
	case h.more == nil:
		h.more = map[uintptr]int32{value: 1}
	default:
		h.more[value]++
	}
	t.countLocked(h, value, 1)
	return true
}

// longerThanLocked reports whether a chain of more than n pointers starts at value.
func (t *Table[R]) longerThanLocked(value uintptr, n int32) bool {
	for slot := t.first(value); slot != nil && n > 0; slot = slot.next.Load() {
		if slot.foreign != nil && slot.Record() != nil {
			for next := range slot.foreign.holds.all {
				if t.longerThanLocked(next, n-1) {
					return true
				}
			}
		}
	}
	return n <= 0
}

// countLocked notes that h holds value n times more, or fewer.
func (t *Table[R]) countLocked(h *holdings, value uintptr, n int32) {
	c := &t.chains
	held := c.held[value]
	was := held.holders > 0
	if held.holders += n; h.isHeld {
		held.heldHolders += n
	}
	if c.held[value] = held; held.holders == 0 {
		delete(c.held, value)
	}
	for slot := t.first(value); slot != nil && was != (held.holders > 0); slot = slot.next.Load() {
		if slot.foreign != nil && (was || slot.Record() != nil) {
			c.setHeldLocked(&slot.foreign.holds, !was)
		}
	}
}

func (c *chains) setHeldLocked(h *holdings, isHeld bool) {
	if h.isHeld == isHeld {
		return
	}
	h.isHeld = isHeld
	for value, n := range h.all {
		if !isHeld {
			n = -n
		}
		c.held[value] = heldPointer{c.held[value].holders, c.held[value].heldHolders + n}
	}
}

// LetGo undoes one Hold.
func (t *Table[R]) LetGo(slot *Slot[R], p unsafe.Pointer) {
	h, value := &slot.foreign.holds, Disguise(p)
	t.chains.mu.Lock()
	defer t.chains.mu.Unlock()
	switch {
	case h.first == value:
		h.first = 0
	case h.more[value] > 1:
		h.more[value]--
	case h.more[value] == 1:
		delete(h.more, value)
	default:
		return // the owner has been collected meanwhile
	}
	t.countLocked(h, value, -1)
}

// letGoOfAll is for an owner that has been collected. It returns how many other
// owners the table thereby stops holding.
func (t *Table[R]) letGoOfAll(h *holdings) (freed int) {
	t.chains.mu.Lock()
	defer t.chains.mu.Unlock()
	gone := *h
	*h = holdings{}
	for value, n := range gone.all {
		if t.countLocked(&gone, value, -n); t.chains.held[value].holders == 0 && t.first(value) != nil {
			freed++
		}
	}
	return freed
}
