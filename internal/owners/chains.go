package owners

import (
	"iter"
	"sync"
	"unsafe"
)

// MaxChain is how many Go pointers can hold each other in a row through the table.
// Each outlives its holder by one collection. With more than three, the dead ones
// raise the collector's target faster than it frees them.
const MaxChain = 3

// chains knows which pointers foreign owners hold, and so how long a chain one
// more would make. Its lock is the last to be taken, and guards every holdings.
type chains struct {
	mu   sync.Mutex
	held map[uintptr]heldPointer // by disguised address
}

type heldPointer struct {
	holders int32
	depth   int32 // the most pointers that have stood above it since it was last free
}

// holdings are the disguised pointers that one foreign owner holds. Most hold one.
type holdings struct {
	first uintptr
	more  map[uintptr]int32
}

// Hold notes that the foreign owner in slot is about to hold p. It refuses, and
// returns false, if that would close a cycle or make a chain too long.
func (t *Table[R]) Hold(slot *Slot[R], p unsafe.Pointer) bool {
	c, h, value := &t.chains, &slot.foreign.holds, Disguise(p)
	c.mu.Lock()
	defer c.mu.Unlock()
	depth := c.held[slot.Disguised].depth + 1
	if !t.fitsLocked(value, depth, slot.Disguised) {
		return false
	}
	if c.held == nil {
		c.held = map[uintptr]heldPointer{}
	}
	t.deepenLocked(value, depth, 1)
	switch {
	case h.first == 0:
		h.first = value
	case h.more == nil:
		h.more = map[uintptr]int32{value: 1}
	default:
		h.more[value]++
	}
	return true
}

// fitsLocked reports whether value, and all that it holds, can stand at depth below owner.
func (t *Table[R]) fitsLocked(value uintptr, depth int32, owner uintptr) bool {
	if depth >= MaxChain || value == owner {
		return false
	}
	// If it has stood as deep before, what it holds was measured from there.
	if t.first(value) != nil && depth > t.chains.held[value].depth {
		for next := range t.heldByLocked(value) {
			if !t.fitsLocked(next, depth+1, owner) {
				return false
			}
		}
	}
	return true
}

func (t *Table[R]) deepenLocked(value uintptr, depth, newHolders int32) {
	old := t.chains.held[value]
	t.chains.held[value] = heldPointer{old.holders + newHolders, max(old.depth, depth)}
	if t.first(value) != nil && depth > old.depth {
		for next := range t.heldByLocked(value) {
			t.deepenLocked(next, depth+1, 0)
		}
	}
}

// heldByLocked yields what the living foreign owners at one address hold.
func (t *Table[R]) heldByLocked(disguised uintptr) iter.Seq[uintptr] {
	return func(yield func(uintptr) bool) {
		for slot := t.first(disguised); slot != nil; slot = slot.next.Load() {
			if slot.foreign == nil || slot.Record() == nil {
				continue
			}
			h := &slot.foreign.holds
			if h.first != 0 && !yield(h.first) {
				return
			}
			for value := range h.more {
				if !yield(value) {
					return
				}
			}
		}
	}
}

// LetGo undoes one Hold.
func (t *Table[R]) LetGo(slot *Slot[R], p unsafe.Pointer) {
	c, h, value := &t.chains, &slot.foreign.holds, Disguise(p)
	c.mu.Lock()
	defer c.mu.Unlock()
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
	c.dropLocked(value, 1)
}

// dropAll is LetGo for all that a collected owner held.
func (c *chains) dropAll(h *holdings) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if h.first != 0 {
		c.dropLocked(h.first, 1)
	}
	for value, count := range h.more {
		c.dropLocked(value, count)
	}
	*h = holdings{}
}

func (c *chains) dropLocked(value uintptr, holders int32) {
	if held := c.held[value]; held.holders > holders {
		c.held[value] = heldPointer{held.holders - holders, held.depth}
	} else {
		delete(c.held, value)
	}
}
