package objc

import (
	"iter"
	"reflect"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/objc/objc/internal/table"
)

// A sideRecord is the second level of the association table: one owner's own
// map. An object's header keeps it alive, and the first level holds it weakly.
// If the table held it strongly, a value that points back at its owner would
// keep both alive for ever.
type sideRecord struct {
	entries table.Table // key to *association; written under mu
	mu      sync.Mutex
	slot    *ownerSlot // the first level's entry; nil until the first association
	anchor  *anchor    // what the slot refers to weakly; nil for a foreign owner
	sealed  bool       // the owner is deallocated

	// counted repeats the owner's flag, which the table cannot reach. A pointer back
	// to the owner would keep a finalizer on it from ever running.
	counted atomic.Bool

	allocatedAs atomic.Pointer[shape] // set by SetClass when the class no longer tells
}

// An association is one key's policy and value. The value is an interface taken
// apart, so that replacing it by another of the same kind is one atomic swap of
// data, with no lock and nothing to allocate.
//
// Whoever takes an association out of its map then swaps data for nil. Each value
// thus has one taker, who releases it, and a racing reader knows to look again.
type association struct {
	associationKind
	data unsafe.Pointer
}

// An associationKind has four fields at most, and an association four words, so
// that the compiler keeps them in registers.
type associationKind struct {
	key    *string
	typ    unsafe.Pointer // nil if data is a *weakValue
	policy Policy
	holds  holding
}

type holding uint32

const (
	holdsValue     holding = iota
	holdsReference         // data is an *Object with a reference to release
	holdsNil               // data is nil from the start, as for a nil map
	holdsWeak              // data is a *weakValue
	holdsLink              // data is a Go pointer that a foreign owner holds; see foreignLinks
)

// A holder is an owner of either kind, with its side record, which may be nil.
type holder struct {
	rt     *Runtime
	object *Object // nil for a foreign owner; needed only to store a value
	side   *sideRecord
}

// take empties an association that is no longer in its map.
func (a *association) take() association {
	return association{a.associationKind, atomic.SwapPointer(&a.data, nil)}
}

// load returns a copy of the association for a key. side may be nil.
func (side *sideRecord) load(key table.Key) (_ association, in *association) {
	for side != nil {
		if in = (*association)(side.entries.Get(key)); in == nil {
			break
		}
		if data := atomic.LoadPointer(&in.data); data != nil || in.holds == holdsNil {
			return association{in.associationKind, data}, in
		}
	}
	return association{}, nil
}

// all yields a copy of each association. side is locked.
func (side *sideRecord) all() iter.Seq[association] {
	return func(yield func(association) bool) {
		for _, p := range side.entries.All() {
			if in := (*association)(p); !yield(association{in.associationKind, atomic.LoadPointer(&in.data)}) {
				return
			}
		}
	}
}

func newSideRecord() *sideRecord {
	side := new(sideRecord)
	side.entries.Clear()
	return side
}

func (o *Object) ensureSide() *sideRecord {
	if o.side.Load() == nil {
		o.side.CompareAndSwap(nil, newSideRecord())
		o.shareCounted()
	}
	return o.side.Load()
}

// sideOf returns owner's side record, or nil.
func sideOf(owner ID) *sideRecord {
	if o := liveObject(owner); o != nil {
		return o.side.Load()
	}
	return nil
}

// get returns the value for a key. side may be nil.
func (side *sideRecord) get(key table.Key) (any, bool) {
	a, in := side.load(key)
	value := a.value()
	return value, in != nil && (value != nil || a.holds != holdsWeak)
}

// getRetained is get, with a reference to a value that is an object.
func (side *sideRecord) getRetained(key table.Key) (any, bool) {
	for dead := unsafe.Pointer(nil); ; {
		value, ok := side.get(key)
		if retainIfAlive(value) {
			return value, ok
		}
		// If the table let go of the value just now, there may be another.
		if dead == wordsOf(value).data {
			return nil, false
		}
		dead = wordsOf(value).data
	}
}

func (a association) value() any {
	if a.holds == holdsWeak {
		return (*weakValue)(a.data).get()
	}
	return words{a.typ, a.data}.value()
}

// GetAssociation is the untyped form of [Key.Get], on the same storage.
func GetAssociation(owner ID, key AssociationKey) (any, bool) {
	info, _ := infoOf(key, false)
	return sideOf(owner).get(info.id)
}

// SetAssociation is the untyped form of [Key.Set], on the same storage and with
// the policy given at each call. The new value is retained or copied first, and
// the old one is released once the new one can be seen.
//
// It is an error if the owner's class forbids associations, if the value does
// not suit the policy or a typed key, or if the owner is nil and the value is not.
func SetAssociation(owner ID, key AssociationKey, value any, policy Policy) error {
	storing := !isNil(value)
	info, ok := infoOf(key, storing)
	if !ok {
		return errNoKey()
	}
	if storing && info.valueType != nil {
		converted, ok := convert(value, info.typ)
		if !ok {
			return errorf(ErrSignature, "key %q holds a %v, not a %T", *info.name, info.typ, value)
		}
		value = converted
	}
	return setAssociation(owner, &info, value, policy)
}

func isNil(value any) bool { return wordsOf(value).data == nil && isNilPointer(value) }

// isNilPointer tells the nil that removes from a nil map, func or channel.
func isNilPointer(value any) bool {
	return value == nil || reflect.TypeOf(value).Kind() == reflect.Pointer
}

func setAssociation(owner ID, key *keyInfo, value any, policy Policy) error {
	h, err := holderOf(owner, key, !isNil(value))
	if err != nil {
		return err
	}
	return h.set(key, value, policy)
}

// holderOf checks that owner's key may be changed. If a value is to be stored,
// the holder has a side record.
func holderOf(owner ID, key *keyInfo, storing bool) (holder, error) {
	o := liveObject(owner)
	if o == nil {
		if err := whyNotLive(owner, ""); err != nil || !storing {
			return holder{}, err
		}
		return holder{}, errorf(ErrInvalid, "key %q: the owner is nil", *key.name)
	}
	c := o.class().visible()
	if c.ro.forbidAssociations {
		return holder{}, c.errorf(ErrAssociation, "forbids associations on its instances, so key %q cannot be set", *key.name)
	}
	side := o.side.Load()
	if side == nil && storing {
		side = o.ensureSide()
	}
	return holder{c.rt, o, side}, nil
}

// associate returns the association that holds value, which is in its final form.
func associate(key *keyInfo, value any, policy Policy, owned bool) association {
	w, holds := wordsOf(value), holdsValue
	if owned {
		holds = holdsReference
	} else if w.data == nil {
		holds = holdsNil
	}
	return association{associationKind{key.name, w.typ, policy, holds}, w.data}
}

// set stores a value, or with nil removes the key, and releases the old value.
func (h holder) set(key *keyInfo, value any, policy Policy) error {
	if isNil(value) {
		h.remove(key.id)
		return nil
	}
	old, in := h.side.load(key.id)
	if old.holds == holdsReference && policy.retains() && old.policy == policy && wordsOf(value) == (words{old.typ, old.data}) &&
		isLive(old.data) && !h.rt.observed() {
		return nil // it would be retained, stored over itself and released
	}
	a, err := h.acquire(key, value, policy)
	if err != nil {
		return err
	}
	if old.data == nil || old.associationKind != a.associationKind || !atomic.CompareAndSwapPointer(&in.data, old.data, a.data) {
		_, _, err = h.insert(key.id, a, true)
		return err
	}
	h.replaced(a, old, nil)
	return nil
}

// getOrSet returns the value for a key, after storing one if there is none.
func (h holder) getOrSet(key *keyInfo, value any, policy Policy) (actual any, found bool, err error) {
	if actual, found = h.side.get(key.id); found || isNil(value) {
		return actual, found, nil
	}
	a, err := h.acquire(key, value, policy)
	if err != nil {
		return nil, false, err
	}
	defer runtime.KeepAlive(value) // it may be held weakly
	return h.insert(key.id, a, false)
}

// acquire retains or copies a value that is not nil. It may run user code.
func (h holder) acquire(key *keyInfo, value any, policy Policy) (association, error) {
	a, err := policy.acquire(h, key, value)
	if err == nil && h.object == nil && a.holds == holdsValue {
		return h.link(a)
	}
	return a, err
}

// insert stores a, unless the key has a value that it is not to replace. It
// returns the value that the key is left with.
func (h holder) insert(key table.Key, a association, replace bool) (actual any, found bool, err error) {
	side := h.side
	side.mu.Lock()
	if !replace {
		actual, found = side.get(key)
	}
	if sealed := side.sealed; found || sealed {
		side.mu.Unlock()
		if a.discard(h); sealed {
			err = h.object.errDeallocated()
		}
		return actual, found, err
	}
	var growth [2]Growth
	if side.slot == nil {
		growth[0] = h.rt.associations.addObject(h.object, side)
	}
	in, buckets := (*association)(side.entries.Get(key)), side.entries.Cap()
	kept := a
	side.entries.Put(key, unsafe.Pointer(&kept))
	growth[1] = Growth{2, side.slot.shardIndex(), buckets, side.entries.Cap()}
	var old association
	if in != nil {
		old = in.take()
	}
	side.mu.Unlock()
	h.replaced(a, old, growth[:])
	return a.value(), false, nil
}

// replaced tells observers of a, and then releases old, even if one panics.
func (h holder) replaced(a, old association, growth []Growth) {
	if h.rt.observed() {
		h.reportSet(a, old, growth)
	} else {
		old.discard(h)
	}
}

func (h holder) remove(key table.Key) {
	if h.side == nil {
		return
	}
	h.side.mu.Lock()
	in := (*association)(h.side.entries.Get(key))
	h.side.entries.Delete(key)
	h.side.mu.Unlock()
	if in != nil {
		h.release(ReasonRemoved, in.take())
	}
}

// takeAll detaches the whole map, so that a value's dealloc finds none of it.
// With seal set, finding it empty closes it for good.
func (side *sideRecord) takeAll(into []association, seal bool) []association {
	side.mu.Lock()
	defer side.mu.Unlock()
	detached := side.entries
	side.entries.Clear()
	side.sealed = side.sealed || seal && detached.Len() == 0
	for _, in := range detached.All() {
		into = append(into, (*association)(in).take())
	}
	return into
}

func (h holder) removeAll() {
	if h.side != nil {
		h.release(ReasonRemoved, h.side.takeAll(nil, false)...)
	}
}

// RemoveAssociations removes every association of owner, and releases the
// values. If owner is nil or no live object, it does nothing.
func RemoveAssociations(owner ID) {
	if o := liveObject(owner); o != nil {
		holder{o.class().rt, o, o.side.Load()}.removeAll()
	}
}

// dropAssociations forgets o's associations without releasing the values.
func (o *Object) dropAssociations() {
	if side := o.side.Load(); side != nil {
		side.takeAll(nil, false)
	}
}
