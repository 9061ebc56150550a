// Package intern maps names to values that are made once and never removed.
// Finding a name takes no lock and is several times faster than in a sync.Map,
// which matters because every send by name starts here.
package intern

import (
	"hash/maphash"
	"sync"
	"sync/atomic"
)

// Names come from users, so the hash is keyed.
var seed = maphash.MakeSeed()

type slot[V any] struct {
	name  string
	value atomic.Pointer[V] // published after name, and never changed
}

// A Table is safe for concurrent use. Its zero value is empty.
type Table[V any] struct {
	slots atomic.Pointer[[]slot[V]] // a power of two, at most half full
	mu    sync.Mutex                // held to add a name
	count int
}

// probe returns the slot for name, and its value if it has one.
func probe[V any](slots []slot[V], name string) (*slot[V], *V) {
	for i := maphash.String(seed, name); ; i++ {
		s := &slots[i&uint64(len(slots)-1)]
		if v := s.value.Load(); v == nil || s.name == name {
			return s, v
		}
	}
}

// Find returns the value for name, or nil.
func (t *Table[V]) Find(name string) (v *V) {
	if slots := t.slots.Load(); slots != nil {
		_, v = probe(*slots, name)
	}
	return v
}

// Intern returns the value for name. For a new name it calls create with the
// count of names including this one, and keeps the name and value it returns.
func (t *Table[V]) Intern(name string, create func(count int) (string, *V)) *V {
	if v := t.Find(name); v != nil {
		return v
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	s, v := probe(t.reserve(), name)
	if v == nil {
		t.count++
		s.name, v = create(t.count)
		s.value.Store(v)
	}
	return v
}

// reserve returns the slots, with room for one more name.
func (t *Table[V]) reserve() []slot[V] {
	var old []slot[V]
	if slots := t.slots.Load(); slots != nil {
		old = *slots
	}
	if t.count*2 < len(old) {
		return old
	}
	grown := make([]slot[V], max(64, 2*len(old)))
	for i := range old {
		if v := old[i].value.Load(); v != nil {
			s, _ := probe(grown, old[i].name)
			s.name = old[i].name
			s.value.Store(v)
		}
	}
	t.slots.Store(&grown)
	return grown
}
