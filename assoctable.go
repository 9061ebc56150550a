package objc

import (
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"
	"weak"

	"github.com/objc/objc/internal/table"
)

// An associationTable is the first level: from an owner's disguised address to
// its side record. The collector cannot see through the disguise, so the table
// keeps no owner alive.
type associationTable struct {
	shards [shardCount]shard

	// self is what cleanups hold. The collector treats their arguments as roots,
	// and a strong pointer could lead back to the runtime and keep it for ever.
	self weak.Pointer[associationTable]
	once sync.Once

	links foreignLinks
}

const shardCount = 16

type shard struct {
	slots table.Table // to the first *ownerSlot at an address; written under mu
	mu    sync.Mutex
	_     [40]byte // a cache line for each
}

// An ownerSlot is one owner's entry. Several can share an address: a struct and
// its first field, or a dead owner whose cleanup has yet to run and a new one.
// Each is therefore removed by identity, never by address.
type ownerSlot struct {
	disguised uintptr
	next      atomic.Pointer[ownerSlot]
	name      string // of the owner's class or Go type

	anchor  weak.Pointer[anchor] // of a runtime object
	foreign *foreignOwner
}

func disguise(p unsafe.Pointer) uintptr { return ^uintptr(p) }

// hashOf spreads addresses, which share their low bits. Both steps can be
// undone, so no two addresses share a hash.
func hashOf(disguised uintptr) uint64 {
	const bits60 = 1<<60 - 1
	h := uint64(disguised) * 0x9e3779b97f4a7c15 & bits60
	return h ^ h>>30
}

func shardIndex(disguised uintptr) int { return int(hashOf(disguised)>>56) % shardCount }

func (slot *ownerSlot) shardIndex() int { return shardIndex(slot.disguised) }

func newAssociationTable() *associationTable {
	t := new(associationTable)
	for i := range t.shards {
		t.shards[i].slots.Clear()
	}
	return t
}

func (t *associationTable) locate(disguised uintptr) (*shard, table.Key) {
	return &t.shards[shardIndex(disguised)], table.KeyOf(hashOf(disguised))
}

// push puts slot first at its address. The shard is locked.
func (s *shard) push(key table.Key, slot *ownerSlot) Growth {
	buckets := s.slots.Cap()
	if first := (*ownerSlot)(s.slots.Get(key)); first != nil {
		slot.next.Store(first)
	}
	s.slots.Put(key, unsafe.Pointer(slot))
	return Growth{1, slot.shardIndex(), buckets, s.slots.Cap()}
}

func (s *shard) list() (slots []*ownerSlot, buckets int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, first := range s.slots.All() {
		for slot := (*ownerSlot)(first); slot != nil; slot = slot.next.Load() {
			slots = append(slots, slot)
		}
	}
	return slots, s.slots.Cap()
}

// An anchor is how the first level reaches a runtime object's side record, and
// learns that it was collected. Only the side record holds it.
//
// A weak pointer and a cleanup cost more than all the rest of an owner's first
// association. They are on the anchor, not the side record, so that an object
// that is deallocated can pass them on. The side record itself cannot be reused:
// a racing reader may still be in it.
type anchor struct {
	side    atomic.Pointer[sideRecord]
	self    weak.Pointer[anchor]
	removal *slotRemoval

	// Go files weak pointers and cleanups in a linked list for each span of
	// memory. Fewer anchors to a span make a new one two to three times as fast.
	_ [40]byte
}

var spareAnchors = sync.Pool{New: func() any {
	a := &anchor{removal: new(slotRemoval)}
	a.self = weak.Make(a)
	runtime.AddCleanup(a, (*slotRemoval).run, a.removal)
	return a
}}

// A slotRemoval must lead to no value, which could keep a dropped runtime alive.
type slotRemoval struct {
	table     weak.Pointer[associationTable]
	disguised uintptr
}

func (t *associationTable) removalAt(disguised uintptr) slotRemoval {
	t.once.Do(func() { t.self = weak.Make(t) })
	return slotRemoval{t.self, disguised}
}

func (r *slotRemoval) run() {
	if t := r.table.Value(); t != nil {
		var foreign []*sideRecord
		t.remove(r.disguised, func(slot *ownerSlot) bool {
			gone := slot.record() == nil
			if gone && slot.foreign != nil {
				foreign = append(foreign, slot.foreign.side)
			}
			return gone
		})
		for _, side := range foreign {
			for _, a := range side.takeAll(nil, false) {
				if a.holds == holdsLink {
					t.links.remove(a.data)
				}
			}
		}
	}
}

// addObject enters a runtime object, whose side record is locked.
func (t *associationTable) addObject(o *Object, side *sideRecord) Growth {
	a, c := spareAnchors.Get().(*anchor), o.Class()
	slot := &ownerSlot{disguised: disguise(unsafe.Pointer(o)), name: c.ro.name, anchor: a.self}
	if c.meta {
		slot.name = "class " + (*Class)(unsafe.Pointer(o)).String()
	}
	side.slot, side.anchor, *a.removal = slot, a, t.removalAt(slot.disguised)
	a.side.Store(side)
	s, key := t.locate(slot.disguised)
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.push(key, slot)
}

// removeObject takes out an object that has been deallocated, if it is in the table.
func (t *associationTable) removeObject(side *sideRecord) {
	if a := side.anchor; a != nil {
		t.remove(side.slot.disguised, func(slot *ownerSlot) bool { return slot == side.slot })
		a.side.Store(nil)
		side.anchor, *a.removal = nil, slotRemoval{}
		spareAnchors.Put(a)
	}
}

// record returns the owner's side record, or nil if the owner is gone.
func (slot *ownerSlot) record() *sideRecord {
	if slot.foreign != nil {
		if slot.foreign.owner.Value() != nil {
			return slot.foreign.side
		}
	} else if a := slot.anchor.Value(); a != nil {
		if side := a.side.Load(); side != nil && side.slot == slot {
			return side
		}
	}
	return nil
}

// remove unlinks the slots at one address for which gone is true.
func (t *associationTable) remove(disguised uintptr, gone func(*ownerSlot) bool) {
	s, key := t.locate(disguised)
	s.mu.Lock()
	defer s.mu.Unlock()
	var previous *ownerSlot
	for slot := (*ownerSlot)(s.slots.Get(key)); slot != nil; slot = slot.next.Load() {
		switch next := slot.next.Load(); {
		case !gone(slot):
			previous = slot
		case previous != nil:
			previous.next.Store(next)
		case next != nil:
			s.slots.Put(key, unsafe.Pointer(next))
		default:
			s.slots.Delete(key)
		}
	}
}
