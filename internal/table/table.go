// Package table is the open-addressed hash table behind the method caches and
// both levels of the association table. Readers take no lock.
package table

import (
	"iter"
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

// A bucket keeps its key for as long as its array lives, so a reader that has
// matched the key can only load a value that was stored under it, or nil.
type bucket struct {
	_     [0]atomic.Uint64 // aligns key on 32-bit platforms
	key   uint64
	value unsafe.Pointer // nil once deleted
}

// none is the array of every empty table. It is never written.
var none = newBuckets(1)

// A Table maps keys to non-nil pointers. Call Clear before any other method.
// Get may run at any time; the caller serializes all the rest.
type Table struct {
	// buckets points at a header, whose key is the offset mask, followed by a
	// power of two of buckets. One load thus gives a mask and its own array.
	buckets unsafe.Pointer
	live    uint32 // buckets with a value
	used    uint32 // buckets with a key; always under three quarters of all
}

func newBuckets(n int) unsafe.Pointer {
	b := make([]bucket, 1+n)
	b[0].key = uint64(n-1) * bucketSize
	for i := 1; i <= n; i++ {
		b[i].key = unused
	}
	return unsafe.Pointer(&b[0])
}

// probe walks key's sequence of buckets, and returns the value in the one that
// holds the key. If at is not nil it receives that bucket, or the unused one
// that ended the walk. The mask keeps every offset inside the array.
func probe(buckets unsafe.Pointer, key Key, at **bucket) unsafe.Pointer {
	return inline.Inner(func() unsafe.Pointer {
		for offset := uint64(key); ; {
			b := (*bucket)(unsafe.Add(buckets, bucketSize+uintptr(offset&(*bucket)(buckets).key)))
			if at != nil {
				*at = b
			}
			if found := atomic.LoadUint64(&b.key); found == uint64(key) {
				return atomic.LoadPointer(&b.value)
			} else if found == unused {
				return nil
			}
			// Consecutive keys fill long runs, which a step of one would have to
			// walk. An odd step that depends on the key leaves them, and still
			// reaches every bucket.
			offset += uint64(key)*0x9e3779b97f4a7c15>>32&^(bucketSize-1) | bucketSize
		}
	})
}

// Get returns the value for key, or nil. Racing with a writer, it sees the
// table as it was either before or after the write.
func (t *Table) Get(key Key) unsafe.Pointer {
	return probe(atomic.LoadPointer(&t.buckets), key, nil)
}

// Put stores value under key. A new key that would bring the table to three
// quarters full doubles it first.
func (t *Table) Put(key Key, value unsafe.Pointer) {
	var b *bucket
	if probe(t.buckets, key, &b) != nil {
		atomic.StorePointer(&b.value, value)
		return
	}
	t.live++
	switch {
	case b.key != unused:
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

// rebuild publishes an array of n buckets that holds the live entries and, if
// value is not nil, one more.
func (t *Table) rebuild(n int, key Key, value unsafe.Pointer) {
	buckets := newBuckets(n)
	add := func(key Key, value unsafe.Pointer) {
		if value != nil {
			var b *bucket
			probe(buckets, key, &b)
			b.key, b.value = uint64(key), value
		}
	}
	old := t.array()
	for i := range old {
		add(Key(old[i].key), old[i].value)
	}
	add(key, value)
	t.used = t.live
	atomic.StorePointer(&t.buckets, buckets)
}

// Forget deletes key and reports whether it was there. The bucket stays, so
// putting the key back allocates nothing.
func (t *Table) Forget(key Key) bool {
	var b *bucket
	if probe(t.buckets, key, &b) == nil {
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
	return int((*bucket)(t.buckets).key/bucketSize) + 1
}

func (t *Table) array() []bucket {
	return unsafe.Slice((*bucket)(unsafe.Add(t.buckets, bucketSize)), t.Cap())
}

// All yields the index and value of each bucket that has a value.
func (t *Table) All() iter.Seq2[int, unsafe.Pointer] {
	return func(yield func(int, unsafe.Pointer) bool) {
		array := t.array()
		for i := range array {
			if v := array[i].value; v != nil && !yield(i, v) {
				return
			}
		}
	}
}
