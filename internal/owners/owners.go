// Package owners is the first level of the association table: from an owner's
// disguised address to its record. The collector cannot see through the disguise,
// so the table keeps no owner alive.
//
// There are two kinds of owner. An object holds its own record, and the table only
// lists it. A foreign owner has nowhere to keep one, so the table holds the record
// and is the only way to find it.
package owners

import (
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"
	"weak"

	"github.com/objc/objc/internal/table"
)

// Shards is how many parts the table has, each with a lock of its own.
const Shards = 16

// A Table finds records of type R. Make one with [New].
type Table[R any] struct {
	shards [Shards]shard[R]
	chains chains

	anchors    sync.Pool
	sweepIsDue atomic.Bool

	// self is what cleanups hold. The collector treats their arguments as roots,
	// and a strong pointer would keep the table and its records for ever.
	self func() weak.Pointer[Table[R]]
}

// A shard fills one cache line.
type shard[R any] struct {
	slots   table.Table // to the first *Slot at an address; written under mu
	mu      sync.Mutex
	foreign []*foreign[R] // for the sweep
	_       [16]byte
}

// A Slot is one owner's place in the table. Several can share an address: a struct
// and its first field, or a dead owner that has yet to be removed and a new one.
// Each is therefore removed by identity, never by address.
type Slot[R any] struct {
	Disguised uintptr
	Name      string // of the owner's class or Go type

	next    atomic.Pointer[Slot[R]]
	anchor  weak.Pointer[anchor[R]] // of an object
	foreign *foreign[R]
}

// Disguise hides an address from the collector.
func Disguise(p unsafe.Pointer) uintptr { return ^uintptr(p) }

// hashOf spreads addresses, which share their low bits. Both steps can be
// undone, so no two addresses share a hash.
func hashOf(disguised uintptr) uint64 {
	const bits60 = 1<<60 - 1
	h := uint64(disguised) * 0x9e3779b97f4a7c15 & bits60
	return h ^ h>>30
}

// ShardOf returns the shard that holds an address.
func ShardOf(disguised uintptr) int { return int(hashOf(disguised)>>56) % Shards }

// New returns an empty table.
func New[R any]() *Table[R] {
	t := new(Table[R])
	t.self = sync.OnceValue(func() weak.Pointer[Table[R]] { return weak.Make(t) })
	for i := range t.shards {
		t.shards[i].slots.Clear()
	}
	return t
}

func (t *Table[R]) locate(disguised uintptr) (*shard[R], table.Key) {
	return &t.shards[ShardOf(disguised)], table.KeyOf(hashOf(disguised))
}

// first returns the newest slot at an address. It takes no lock.
func (t *Table[R]) first(disguised uintptr) *Slot[R] {
	s, key := t.locate(disguised)
	return (*Slot[R])(s.slots.Get(key))
}

// A Growth is the number of buckets in a shard before and after an addition.
type Growth struct{ From, To int }

// pushLocked puts slot first at its address.
func (t *Table[R]) pushLocked(slot *Slot[R]) Growth {
	s, key := t.locate(slot.Disguised)
	buckets := s.slots.Cap()
	if first := (*Slot[R])(s.slots.Get(key)); first != nil {
		slot.next.Store(first)
	}
	s.slots.Put(key, unsafe.Pointer(slot))
	return Growth{buckets, s.slots.Cap()}
}

// remove unlinks the slots at one address for which gone is true.
func (t *Table[R]) remove(disguised uintptr, gone func(*Slot[R]) bool) {
	s, key := t.locate(disguised)
	s.mu.Lock()
	defer s.mu.Unlock()
	var previous *Slot[R]
	for slot := t.first(disguised); slot != nil; slot = slot.next.Load() {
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

// Shard returns the slots of one shard, dead owners' too, and its number of buckets.
func (t *Table[R]) Shard(i int) (slots []*Slot[R], buckets int) {
	s := &t.shards[i]
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, first := range s.slots.All() {
		for slot := (*Slot[R])(first); slot != nil; slot = slot.next.Load() {
			slots = append(slots, slot)
		}
	}
	return slots, s.slots.Cap()
}

// Records yields the record of every owner that is alive, with no lock held.
func (t *Table[R]) Records() iter.Seq[*R] {
	return func(yield func(*R) bool) {
		for i := range Shards {
			slots, _ := t.Shard(i)
			for _, slot := range slots {
				if record := slot.Record(); record != nil && !yield(record) {
					return
				}
			}
		}
	}
}

// Record returns the owner's record, or nil if the owner is gone.
func (slot *Slot[R]) Record() *R {
	if f := slot.foreign; f != nil {
		if f.owner.Value() != nil {
			return &f.record
		}
	} else if a := slot.anchor.Value(); a != nil {
		if e := a.entry.Load(); e != nil && e.Slot == slot {
			return e.record
		}
	}
	return nil
}

// An Entry is the part of a record that ties it to its slot.
type Entry[R any] struct {
	Slot   *Slot[R] // nil until the owner is added
	anchor *anchor[R]
	record *R
}

// An anchor is how the table reaches an object's record, and learns that it was
// collected. Only the record holds it.
//
// A weak pointer and a cleanup cost more than all the rest of an owner's first
// association. They are on the anchor, not the record, so that an object that is
// deallocated can pass them on. The record itself cannot be reused: a racing
// reader may still be in it.
type anchor[R any] struct {
	entry   atomic.Pointer[Entry[R]]
	self    weak.Pointer[anchor[R]]
	address *uintptr // disguised, for the cleanup to read; 0 while the anchor is spare

	// Go files weak pointers and cleanups in a linked list for each span of
	// memory. Fewer anchors to a span make a new one two to three times as fast.
	_ [40]byte
}

func (t *Table[R]) takeAnchor() *anchor[R] {
	if a, ok := t.anchors.Get().(*anchor[R]); ok {
		return a
	}
	a, self := &anchor[R]{address: new(uintptr)}, t.self()
	a.self = weak.Make(a)
	runtime.AddCleanup(a, func(address *uintptr) {
		if t := self.Value(); t != nil {
			t.remove(*address, func(slot *Slot[R]) bool { return slot.foreign == nil && slot.Record() == nil })
		}
	}, a.address)
	return a
}

// AddObject enters the object at p, which holds record. e is a field of the record.
func (t *Table[R]) AddObject(p unsafe.Pointer, name string, record *R, e *Entry[R]) Growth {
	a := t.takeAnchor()
	*e = Entry[R]{&Slot[R]{Disguised: Disguise(p), Name: name, anchor: a.self}, a, record}
	*a.address = Disguise(p)
	a.entry.Store(e)
	s, _ := t.locate(Disguise(p))
	s.mu.Lock()
	defer s.mu.Unlock()
	return t.pushLocked(e.Slot)
}

// RemoveObject takes out an object that has been deallocated, if it was added.
func (t *Table[R]) RemoveObject(e *Entry[R]) {
	if a := e.anchor; a != nil {
		t.remove(e.Slot.Disguised, func(slot *Slot[R]) bool { return slot == e.Slot })
		a.entry.Store(nil)
		e.anchor, *a.address = nil, 0
		t.anchors.Put(a)
	}
}
