package owners

import (
	"reflect"
	"runtime"
	"slices"
	"sync/atomic"
	"unsafe"
	"weak"
)

// A foreign is all that the table keeps for a foreign owner, in one allocation.
type foreign[R any] struct {
	record R
	slot   Slot[R]
	owner  weak.Pointer[byte] // tells it from a later owner at the same address
	typ    reflect.Type       // of the pointer; tells it from its own first field
	holds  holdings
}

// FindForeign returns the record of the owner p, a pointer of type typ, or nil.
// It takes no lock.
func (t *Table[R]) FindForeign(p unsafe.Pointer, typ reflect.Type) *R {
	for slot := t.first(Disguise(p)); slot != nil; slot = slot.next.Load() {
		if f := slot.foreign; f != nil && f.typ == typ && f.owner.Value() == (*byte)(p) {
			return &f.record
		}
	}
	return nil
}

// AddForeign is FindForeign, but gives an owner that has no record one, which
// prepare sees first. It returns nil if the collector does not manage p.
func (t *Table[R]) AddForeign(p unsafe.Pointer, typ reflect.Type, prepare func(*R, *Slot[R])) (*R, Growth) {
	if !Collected(p) {
		return nil, Growth{}
	}
	f := &foreign[R]{owner: weak.Make((*byte)(p)), typ: typ}
	f.slot.Disguised, f.slot.Name, f.slot.foreign = Disguise(p), typ.String(), f
	prepare(&f.record, &f.slot)

	defer t.sweepAfterNextCollection()
	s, _ := t.locate(Disguise(p))
	s.mu.Lock()
	defer s.mu.Unlock()
	if record := t.FindForeign(p, typ); record != nil {
		return record, Growth{} // another goroutine was first
	}
	s.foreign = append(s.foreign, f)
	return &f.record, t.pushLocked(&f.slot)
}

// sweepAfterNextCollection has the dead foreign owners removed. One pass over all of
// them costs about what the collection did. A cleanup on each would double the cost
// of adding it, since Go files them in a linked list with the weak pointers.
func (t *Table[R]) sweepAfterNextCollection() {
	if !t.sweepIsDue.Load() && t.sweepIsDue.CompareAndSwap(false, true) {
		runtime.AddCleanup(new(*byte), func(self weak.Pointer[Table[R]]) {
			if t := self.Value(); t != nil {
				t.sweep()
			}
		}, t.self())
	}
}

func (t *Table[R]) sweep() {
	t.sweepIsDue.Store(false)
	left, freed := 0, 0 // owners that stay, and those of them that only the dead were holding
	for i := range t.shards {
		s := &t.shards[i]
		s.mu.Lock()
		all := s.foreign
		s.foreign = nil
		s.mu.Unlock()
		if len(all) == 0 {
			continue
		}
		t.sweepAfterNextCollection()
		alive := slices.DeleteFunc(all, func(f *foreign[R]) bool {
			dead := f.owner.Value() == nil
			if dead {
				t.remove(f.slot.Disguised, func(slot *Slot[R]) bool { return slot == &f.slot })
				freed += t.letGoOfAll(&f.holds)
			}
			return dead
		})
		if left += len(alive); len(alive) < cap(alive)/4 {
			alive = slices.Clone(alive)
		}
		s.mu.Lock()
		s.foreign = append(alive, s.foreign...)
		s.mu.Unlock()
		if len(alive) > 0 {
			t.sweepAfterNextCollection() // the sweep that was due may have come and found none
		}
	}
	// Those outlive their holders by a collection, which counts them as alive and so
	// lets the heap grow. Once they are a good part of a large table, that feeds itself.
	if freed > max(minFreedToCollect, left/4) {
		runtime.GC()
	}
}

const minFreedToCollect = 20_000

// Contains reports whether p points into the slot's foreign owner.
func (slot *Slot[R]) Contains(p unsafe.Pointer) bool {
	return uintptr(p)-^slot.Disguised < slot.foreign.typ.Elem().Size()
}

// managedPages remembers some pages that Collected has vouched for. Go never gives
// up the addresses of its heap, and no page holds both its memory and another's.
var managedPages [64]atomic.Uintptr

const pageSize = 4096

// Collected reports whether p points into memory that Go's collector manages.
// weak.Make kills the process on any other, where runtime.AddCleanup only panics.
func Collected(p unsafe.Pointer) (ok bool) {
	page := uintptr(p) / pageSize
	known := &managedPages[page%uintptr(len(managedPages))]
	if known.Load() == page+1 {
		return true
	}
	defer func() { ok = recover() == nil }()
	runtime.AddCleanup((*byte)(p), func(int) {}, 0).Stop()
	known.Store(page + 1)
	return true
}
