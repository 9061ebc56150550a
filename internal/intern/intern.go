// Package intern maps names to values that are made once and never removed, or
// that are borrowed and last only while they are in use.
// Finding a name takes no lock and is several times faster than in a sync.Map,
// which matters because every send by name starts here.
package intern

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"
	"weak"

	"github.com/objc/objc/internal/inline"
)

// A fingerprint is the whole of a short name, which is thus found with no call
// to hash or compare it. For a longer name it is a hash.
type fingerprint struct{ a, b uint64 }

const maxShort = 15

// Names come from users, so both hashes are keyed.
var (
	longSeed = maphash.MakeSeed()
	seed     = fingerprint{rand.Uint64(), rand.Uint64()}
)

func (f fingerprint) hash() uint64 {
	high, low := bits.Mul64(f.a^seed.a, f.b^seed.b)
	return (high ^ low) * 0x9e3779b97f4a7c15 >> 32
}

// A header starts every entry. The search knows only headers, because the
// compiler makes slower code of it once it is generic.
type header struct {
	fingerprint
	name string
}

type entry[V any] struct {
	header
	value V
}

// A Table is safe for concurrent use. Its zero value is empty.
type Table[V any] struct{ index }

type index struct {
	slots atomic.Pointer[[]unsafe.Pointer] // to *header; a power of two, at most half full
	mu    sync.Mutex                       // held to add a name
	count int

	borrowed sync.Map // name to weak.Pointer[header]; added to under mu
}

// Find returns the value for name, or nil.
func (t *Table[V]) Find(name string) *V {
	return inline.Get(func() *V {
		h, _ := t.find(name)
		return valueOf[V](h)
	})
}

// valueOf is sound because every header is made by entryFor, in an entry[V].
func valueOf[V any](h *header) *V {
	if h == nil {
		return nil
	}
	return &(*entry[V])(unsafe.Pointer(h)).value
}

func (t *index) find(name string) (*header, fingerprint) {
	// The first and last bytes overlap, and between them cover a short name. The
	// low byte of b, where nothing new would be, holds the length.
	var f fingerprint
	switch s, n := unsafe.Slice(unsafe.StringData(name), len(name)), len(name); {
	case n > maxShort:
		f = fingerprint{maphash.String(longSeed, name), maxShort + 1}
	case n >= 8:
		f = fingerprint{binary.LittleEndian.Uint64(s), binary.LittleEndian.Uint64(s[n-8:])&^0xff | uint64(n)}
	case n >= 4:
		f = fingerprint{uint64(binary.LittleEndian.Uint32(s)) | uint64(binary.LittleEndian.Uint32(s[n-4:]))<<32, uint64(n)}
	case n > 0:
		f = fingerprint{uint64(s[0]) | uint64(s[n/2])<<8 | uint64(s[n-1])<<16, uint64(n)}
	}
	if slots := t.slots.Load(); slots != nil {
		for i := f.hash(); ; i++ {
			e := (*header)(atomic.LoadPointer(&(*slots)[i&uint64(len(*slots)-1)]))
			if e == nil {
				break
			}
			if e.a == f.a && e.b == f.b && (len(name) <= maxShort || e.name == name) {
				return e, f
			}
		}
	}
	return nil, f
}

// Intern returns the value for name, and keeps it for ever. If the name is new, it
// first calls create, unless the value is one that is still borrowed, and then
// keep, with the count of names so far.
func (t *Table[V]) Intern(name string, create func(v *V, name string), keep func(v *V, count int)) *V {
	if v := t.Find(name); v != nil {
		return v
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	h, kept, _ := t.entryFor(name, create)
	if !kept {
		t.count++
		keep(valueOf[V](h), t.count)
		atomic.StorePointer(freeSlot(t.reserve(), h), unsafe.Pointer(h))
	}
	return valueOf[V](h)
}

// Borrow returns the value that Intern would, but does not keep a new one: the
// name is forgotten once nothing points at its value.
func (t *Table[V]) Borrow(name string, create func(v *V, name string)) *V {
	t.mu.Lock()
	defer t.mu.Unlock()
	h, _, created := t.entryFor(name, create)
	if created {
		name, loan := h.name, weak.Make(h)
		t.borrowed.Store(name, loan)
		runtime.AddCleanup(h, func(name string) { t.borrowed.CompareAndDelete(name, loan) }, name)
	}
	return valueOf[V](h)
}

func (t *Table[V]) entryFor(name string, create func(*V, string)) (h *header, kept, created bool) {
	h, f := t.find(name)
	if h != nil {
		return h, true, false
	}
	if loan, ok := t.borrowed.Load(name); ok {
		if h = loan.(weak.Pointer[header]).Value(); h != nil {
			return h, false, false
		}
	}
	// The name may be a slice of something large, such as a script.
	e := &entry[V]{header: header{f, strings.Clone(name)}}
	create(&e.value, e.name)
	return &e.header, false, true
}

func freeSlot(slots []unsafe.Pointer, e *header) *unsafe.Pointer {
	i, mask := e.hash(), uint64(len(slots)-1)
	for slots[i&mask] != nil {
		i++
	}
	return &slots[i&mask]
}

// reserve returns the slots, with room for count names.
func (t *index) reserve() []unsafe.Pointer {
	var old []unsafe.Pointer
	if slots := t.slots.Load(); slots != nil {
		old = *slots
	}
	if t.count*2 <= len(old) {
		return old
	}
	// No reader sees these yet, and plain stores let the reads of the entries overlap.
	grown := make([]unsafe.Pointer, max(256, 4*len(old)))
	clear(grown) // or each fresh page would fault twice: to be read, and then to be written
	for _, e := range old {
		if e != nil {
			*freeSlot(grown, (*header)(e)) = e
		}
	}
	t.slots.Store(&grown)
	return grown
}
