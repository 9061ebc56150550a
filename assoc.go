package objc

import (
	"reflect"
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
)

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

func newSideRecord() *sideRecord {
	side := new(sideRecord)
	side.entries.Clear()
	return side
}

func (o *Object) ensureSide() *sideRecord {
	if o.side.Load() == nil {
		o.side.CompareAndSwap(nil, newSideRecord())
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
	return value, in != nil && (value != nil || a.policy != Weak)
}

func (a association) value() any {
	if a.policy == Weak {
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
	o := liveObject(owner)
	if o == nil {
		if err := whyNotLive(owner, ""); err != nil || isNil(value) {
			return err
		}
		return errorf(ErrInvalid, "key %q: the owner is nil", *key.name)
	}
	c := o.class().visible()
	if c.ro.forbidAssociations {
		return c.errorf(ErrAssociation, "forbids associations on its instances, so key %q cannot be set", *key.name)
	}
	if isNil(value) {
		o.side.Load().remove(c.rt, key.id)
		return nil
	}
	return o.ensureSide().set(c.rt, o, key, value, policy)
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

// set stores a value that is not nil, and releases what it replaces. owner is
// nil for a foreign owner, whose slot exists already.
func (side *sideRecord) set(rt *Runtime, owner *Object, key *keyInfo, value any, policy Policy) error {
	old, in := side.load(key.id)
	if old.holds == holdsReference && policy.retains() && old.policy == policy && wordsOf(value) == (words{old.typ, old.data}) &&
		isLive(old.data) && !rt.observed() {
		return nil // it would be retained, stored over itself and released
	}
	a, err := policy.acquire(key, value)
	if err != nil {
		return err
	}
	var growth [2]Growth
	if old.data == nil || old.associationKind != a.associationKind || !atomic.CompareAndSwapPointer(&in.data, old.data, a.data) {
		var ok bool
		if old, ok = side.insert(rt, owner, key.id, a, &growth); !ok {
			a.discard()
			return owner.errDeallocated()
		}
	}
	if rt.observed() {
		side.slot.reportSet(rt, a, old, growth[:])
	} else {
		old.discard()
	}
	return nil
}

func (side *sideRecord) insert(rt *Runtime, owner *Object, key table.Key, a association, growth *[2]Growth) (old association, ok bool) {
	side.mu.Lock()
	defer side.mu.Unlock()
	if side.sealed {
		return old, false
	}
	if side.slot == nil {
		growth[0] = rt.associations.addObject(owner, side)
	}
	in, buckets := (*association)(side.entries.Get(key)), side.entries.Cap()
	side.entries.Put(key, unsafe.Pointer(&a))
	growth[1] = Growth{2, side.slot.shardIndex(), buckets, side.entries.Cap()}
	if in != nil {
		old = in.take()
	}
	return old, true
}

// remove deletes one key from side, which may be nil.
func (side *sideRecord) remove(rt *Runtime, key table.Key) {
	if side == nil {
		return
	}
	side.mu.Lock()
	in := (*association)(side.entries.Get(key))
	side.entries.Delete(key)
	side.mu.Unlock()
	if in != nil {
		rt.releaseAssociations(side.slot, ReasonRemoved, in.take())
	}
}

// takeAll detaches the whole map, so that a value's dealloc finds none of it.
// With seal set, finding it empty closes it for good.
func (side *sideRecord) takeAll(into []association, seal bool) ([]association, *ownerSlot) {
	side.mu.Lock()
	defer side.mu.Unlock()
	detached := side.entries
	side.entries.Clear()
	side.sealed = side.sealed || seal && detached.Len() == 0
	for _, in := range detached.All() {
		into = append(into, (*association)(in).take())
	}
	return into, side.slot
}

func (side *sideRecord) removeAll(rt *Runtime) {
	if side != nil {
		all, slot := side.takeAll(nil, false)
		rt.releaseAssociations(slot, ReasonRemoved, all...)
	}
}

// RemoveAssociations removes every association of owner, and releases the
// values. If owner is nil or no live object, it does nothing.
func RemoveAssociations(owner ID) {
	if o := liveObject(owner); o != nil {
		o.side.Load().removeAll(o.class().rt)
	}
}

// dropAssociations forgets o's associations without releasing the values.
func (o *Object) dropAssociations() {
	if side := o.side.Load(); side != nil {
		side.takeAll(nil, false)
	}
}
