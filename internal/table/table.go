// Package table is the open-addressed hash table behind the method caches and
// both levels of the association table. Readers take no lock.
package table

import (
	"iter"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"golang.org/x/exp/constraints"

	"github.com/objc/objc/internal/inline"
)

// A Key is stored times the size of a bucket, so masking it gives the offset of
// its home bucket with no shift. The zero Key is in no table.
type Key uint64

// KeyOf returns the key for the low 60 bits of n, which must not all be zero.
// Consecutive numbers get consecutive buckets.
func KeyOf[N constraints.Unsigned](n N) Key { return Key(n) * bucketSize }

const (
	bucketSize = 16
	minBuckets = 4

	// unused is not 0, or a reader with the zero Key could match an unused
	// bucket and then load the value that a writer had just put there.
	unused = 1
)

// A Bucket keeps its key for as long as its array lives, so a reader that has
// matched the key can only load a value that was stored under it, or nil.
type Bucket struct {
	_     [0]atomic.Uint64 // aligns key on 32-bit platforms
	key   uint64
	value unsafe.Pointer // nil once deleted
}

// Holds reports whether the bucket is key's.
func (b *Bucket) Holds(key Key) bool { return atomic.LoadUint64(&b.key) == uint64(key) }

// Value returns the value of a bucket that holds a key, or nil if it was deleted.
func (b *Bucket) Value() unsafe.Pointer { return atomic.LoadPointer(&b.value) }

// none is the array of every empty table. It is never written.
var none = newBuckets(1)

// A Table maps keys to non-nil pointers. Call Clear before any other method.
// Home and Get may run at any time; the caller serializes all the rest.
type Table struct {
	// buckets points at the last of a power of two of buckets. After them is one
	// more, whose key is the offset mask, so one load gives an array and its own
	// mask. Offsets count backwards: the compiler keeps the result of a
	// subtraction, but would redo an addition for each atomic load.
	buckets unsafe.Pointer
	live    uint32 // buckets with a value
	used    uint32 // buckets with a key; always under three quarters of all
}

func newBuckets(n int) unsafe.Pointer {
	b := make([]Bucket, n+1)
	for i := range n {
		b[i].key = unused
	}
	b[n].key = uint64(n-1) * bucketSize
	return unsafe.Pointer(&b[n-1])
}

func maskOf(buckets unsafe.Pointer) uint64 { return *(*uint64)(unsafe.Add(buckets, bucketSize)) }

// at is sound for any offset, since the mask keeps it inside the array.
func at(buckets unsafe.Pointer, offset uint64) *Bucket {
	return (*Bucket)(unsafe.Add(buckets, -int(offset&maskOf(buckets))))
}

// find returns the bucket that holds key, or else the unused one where it would go.
func find(buckets unsafe.Pointer, key Key) (b *Bucket, held bool) {
	for offset := uint64(key); ; {
		b = at(buckets, offset)
		if found := atomic.LoadUint64(&b.key); found == uint64(key) {
			return b, true
		} else if found == unused {
			return b, false
		}
		// Consecutive keys fill long runs, which a step of one would have to walk.
		// An odd step that depends on the key leaves them, and still reaches every bucket.
		offset += uint64(key)*0x9e3779b97f4a7c15>>32&^(bucketSize-1) | bucketSize
	}
}

// Home returns the first bucket that Get would try. It has no branch, so that a
// caller can inline a hit as straight-line code and leave the rest to Get.
func (t *Table) Home(key Key) *Bucket { return at(atomic.LoadPointer(&t.buckets), uint64(key)) }

// Get returns the value for key, or nil. Racing with a writer, it sees the
// table as it was either before or after the write.
func (t *Table) Get(key Key) unsafe.Pointer {
	return inline.Get(func() unsafe.Pointer {
		if b, held := find(atomic.LoadPointer(&t.buckets), key); held {
			return b.Value()
		}
		return nil
	})
}

// Put stores value under key. A new key that would bring the table to three
// quarters full doubles it first.
func (t *Table) Put(key Key, value unsafe.Pointer) {
	b, held := find(t.buckets, key)
	if b.value != nil {
		atomic.StorePointer(&b.value, value)
		return
	}
	t.live++
	switch {
	case held:
		atomic.StorePointer(&b.value, value)
	case int(t.used+1)*4 < t.Cap()*3:
		t.used++
		b.value = value // no reader looks here until the key is published
		atomic.StoreUint64(&b.key, uint64(key))
	default:
		// Rebuilding at the same size only drops deleted keys. It must free a
		// good share of the buckets, or the next few Puts would rebuild again.
		n := max(t.Cap(), minBuckets)
		if int(t.live)*2 > n {
			n *= 2
		}
		t.rebuild(n, key, value)
	}
}

// MakeRoom spends memory on a Put of key that is to come, so that Home will find
// it. An empty table starts with room for expected entries. A small one doubles
// while key's home is taken; for a large one that would cost too much.
func (t *Table) MakeRoom(key Key, expected int) {
	if t.buckets == none {
		t.rebuild(max(minBuckets, 1<<bits.Len(uint(expected*4/3))), 0, nil)
	}
	for t.Cap() < 32 {
		if home := t.Home(key); home.key == unused || home.key == uint64(key) {
			return
		}
		t.rebuild(2*t.Cap(), 0, nil)
	}
}

// rebuild publishes an array of n buckets that holds the live entries and, if
// value is not nil, one more.
func (t *Table) rebuild(n int, key Key, value unsafe.Pointer) {
	buckets := newBuckets(n)
	add := func(key Key, value unsafe.Pointer) {
		if value != nil {
			b, _ := find(buckets, key)
			b.key, b.value = uint64(key), value
		}
	}
	for i := range t.Cap() {
		b := at(t.buckets, uint64(i)*bucketSize)
		add(Key(b.key), b.value)
	}
	add(key, value)
	t.used = t.live
	atomic.StorePointer(&t.buckets, buckets)
}

// Forget deletes key and reports whether it was there. The bucket stays, so
// putting the key back allocates nothing.
func (t *Table) Forget(key Key) bool {
	b, _ := find(t.buckets, key)
	if b.value == nil {
		return false
	}
	t.live--
	atomic.StorePointer(&b.value, nil)
	return true
}

// Delete deletes key, and gives back the memory of a table that is mostly empty.
func (t *Table) Delete(key Key) {
	switch {
	case !t.Forget(key):
	case t.live == 0:
		t.Clear()
	case t.Cap() > 64 && int(t.live) < t.Cap()/16:
		t.rebuild(t.Cap()/4, 0, nil)
	}
}

// Clear empties the table and frees its buckets.
func (t *Table) Clear() {
	if t.buckets == nil {
		t.buckets = none // not yet visible to any reader
	} else if t.buckets != none {
		t.live, t.used = 0, 0
		atomic.StorePointer(&t.buckets, none)
	}
}

// Len returns the number of entries.
func (t *Table) Len() int { return int(t.live) }

// Cap returns the number of buckets.
func (t *Table) Cap() int {
	if t.buckets == none {
		return 0
	}
	return int(maskOf(t.buckets)/bucketSize) + 1
}

// All yields the index and value of each bucket that has a value.
func (t *Table) All() iter.Seq2[int, unsafe.Pointer] {
	return func(yield func(int, unsafe.Pointer) bool) {
		for i := range t.Cap() {
			if v := at(t.buckets, uint64(i)*bucketSize).value; v != nil && !yield(i, v) {
				return
			}
		}
	}
}
