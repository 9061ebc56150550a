package objc

// This file is the second level of the association table: reading, storing and removing
// one owner's values. It locks only that owner's record, and never while user code runs.

import (
	"reflect"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/objc/objc/internal/abi"
	"github.com/objc/objc/internal/deepcopy"
	"github.com/objc/objc/internal/owners"
	"github.com/objc/objc/internal/shape"
	"github.com/objc/objc/internal/table"
)

// A sideRecord is one owner's own table.
type sideRecord struct {
	owners.Entry[sideRecord] // its place in the first level, from the first association on

	entries table.Table // key to *association; written under mu
	mu      sync.Mutex
	sealed  bool // the owner is deallocated

	// counted repeats the owner's flag, which the table cannot reach. A pointer back
	// to the owner would keep a finalizer on it from ever running.
	counted atomic.Bool

	allocatedAs atomic.Pointer[shape.Shape] // set by SetClass when the class no longer tells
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

// An associationKind is all of an association but its data. Keep it to four fields,
// and an association to four words, so that the compiler holds them in registers.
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
	holdsPointer           // data is a Go pointer, and counts towards the limit on chains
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

func (side *sideRecord) prepare(slot *owners.Slot[sideRecord]) {
	side.Slot = slot
	side.entries.Clear()
}

func (o *Object) ensureSide() *sideRecord {
	if o.side.Load() == nil {
		side := new(sideRecord)
		side.prepare(nil)
		o.side.CompareAndSwap(nil, side)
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
		if dead == abi.WordsOf(value).Data {
			return nil, false
		}
		dead = abi.WordsOf(value).Data
	}
}

func (a association) value() any {
	if a.holds == holdsWeak {
		return (*weakValue)(a.data).get()
	}
	return abi.Words{Type: a.typ, Data: a.data}.Value()
}

func isNil(value any) bool { return abi.WordsOf(value).Data == nil && isNilPointer(value) }

// isNilPointer tells the nil that removes from a nil map, func or channel.
func isNilPointer(value any) bool {
	return value == nil || reflect.TypeOf(value).Kind() == reflect.Pointer
}

func setAssociation(owner ID, key *keyInfo, value any, policy Policy) error {
	if o := liveObject(owner); o != nil {
		// The usual case needs nothing of holderOf.
		if side, c := o.side.Load(), o.class(); side != nil && !c.private && !c.ro.forbidAssociations {
			return holder{c.rt, o, side}.set(key, value, policy)
		}
	}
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
	w, holds := abi.WordsOf(value), holdsValue
	if owned {
		holds = holdsReference
	} else if w.Data == nil {
		holds = holdsNil
	}
	return association{associationKind{key.name, w.Type, policy, holds}, w.Data}
}

// set stores a value, or with nil removes the key, and releases the old value.
func (h holder) set(key *keyInfo, value any, policy Policy) error {
	if isNil(value) {
		h.remove(key.id)
		return nil
	}
	old, in := h.side.load(key.id)
	if old.holds == holdsReference && policy.retains() && old.policy == policy && abi.WordsOf(value) == (abi.Words{Type: old.typ, Data: old.data}) &&
		isLive(old.data) && !h.rt.observed() {
		return nil // it would be retained, stored over itself and released
	}
	a, err := policy.acquire(h, key, value)
	if err != nil {
		return err
	}
	if old.data == nil || old.associationKind != a.associationKind || !atomic.CompareAndSwapPointer(&in.data, old.data, a.data) {
		_, _, err = h.insert(key.id, a, true)
		return err
	}
	if h.rt.observed() {
		h.replaced(a, old, nil)
	} else if old.holds != holdsValue {
		old.discard(h)
	}
	return nil
}

// getOrSet returns the value for a key, after storing one if there is none.
func (h holder) getOrSet(key *keyInfo, value any, policy Policy) (actual any, found bool, err error) {
	if actual, found = h.side.get(key.id); found || isNil(value) {
		return actual, found, nil
	}
	a, err := policy.acquire(h, key, value)
	if err != nil {
		return nil, false, err
	}
	defer runtime.KeepAlive(value) // it may be held weakly
	return h.insert(key.id, a, false)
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
	var growth [2]owners.Growth // of each level
	if side.Slot == nil {
		growth[0] = h.rt.owners.AddObject(unsafe.Pointer(h.object), h.object.nameAsOwner(), side, &side.Entry)
	}
	in, buckets := (*association)(side.entries.Get(key)), side.entries.Cap()
	kept := a
	side.entries.Put(key, unsafe.Pointer(&kept))
	growth[1] = owners.Growth{From: buckets, To: side.entries.Cap()}
	var old association
	if in != nil {
		old = in.take()
	}
	side.mu.Unlock()
	h.replaced(a, old, growth[:])
	return a.value(), false, nil
}

func (o *Object) nameAsOwner() string {
	if c := o.Class(); !c.meta {
		return c.ro.name
	}
	return "class " + o.String()
}

// replaced tells observers of a, and then releases old, even if one panics.
func (h holder) replaced(a, old association, growth []owners.Growth) {
	if !h.rt.observed() {
		old.discard(h)
		return
	}
	if old.key != nil {
		defer h.release(ReasonReplaced, old)
	}
	for i, g := range growth {
		h.reportGrowth(i+1, g)
	}
	h.rt.emit(h.event(EventAssociationSet, a))
}

func (h holder) reportGrowth(level int, g owners.Growth) {
	if g.To > g.From && h.rt.observed() {
		e := Event{Kind: EventTableGrown, Growth: &Growth{level, owners.ShardOf(h.side.Slot.Disguised), g.From, g.To}}
		if level == 2 {
			e.Owner = h.side.Slot.Disguised
		}
		h.rt.emit(e)
	}
}

func (h holder) event(kind EventKind, a association) Event {
	return Event{Kind: kind, Owner: h.side.Slot.Disguised, Name: h.side.Slot.Name, Association: new(a.exported())}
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

// dropAssociations forgets o's associations without releasing the values.
func (o *Object) dropAssociations() {
	if side := o.side.Load(); side != nil {
		side.takeAll(nil, false)
	}
}

// holderForWriting is holderOf for an owner of either kind.
func (rt *Runtime) holderForWriting(owner any, key *keyInfo, storing bool) (holder, error) {
	if !rt.valid() {
		return holder{}, errNoRuntime()
	}
	if id := asObject(owner); id != nil || isNil(owner) {
		return holderOf(id, key, storing)
	}
	h := rt.findHolder(owner)
	if h.side == nil {
		if err := checkForeign(reflect.TypeOf(owner)); err != nil || !storing {
			return h, err
		}
		var growth owners.Growth
		if h.side, growth = rt.owners.AddForeign(abi.WordsOf(owner).Data, reflect.TypeOf(owner), (*sideRecord).prepare); h.side == nil {
			return h, errorf(ErrAssociation, "this %T cannot own associations: %s", owner, notCollected)
		}
		h.reportGrowth(1, growth)
	}
	return h, nil
}

// findHolder looks up an owner of either kind.
func (rt *Runtime) findHolder(owner any) holder {
	if id := asObject(owner); id != nil && rt.valid() {
		o := (*Object)(addressOf(id))
		return holder{o.class().rt, o, o.side.Load()}
	}
	if t := reflect.TypeOf(owner); rt.valid() && t != nil && t.Kind() == reflect.Pointer {
		return holder{rt: rt, side: rt.owners.FindForeign(abi.WordsOf(owner).Data, t)}
	}
	return holder{}
}

// asObject returns owner if it is a runtime object, whose associations stay in
// one place whichever API is used.
func asObject(owner any) ID {
	if id, ok := owner.(ID); ok && hasHeader(addressOf(id)) {
		return id
	}
	return nil
}

func checkForeign(t reflect.Type) error {
	if t.Kind() != reflect.Pointer {
		return errorf(ErrAssociation, "a %v cannot own associations: it is not a pointer", t)
	}
	isPointer := func(t reflect.Type) bool { return !deepcopy.IsScalar(t) }
	if size := t.Elem().Size(); size == 0 || size < 16 && !deepcopy.Holds(t.Elem(), isPointer) {
		return errorf(ErrAssociation, "a %v cannot own associations: Go does not track values of %d bytes and no pointers one by one", t, size)
	}
	return nil
}

// holdValue is the last step for a value that is not counted. It needs a check only if
// the owner is foreign.
func (h holder) holdValue(a association) (association, error) {
	if h.object != nil {
		return a, nil
	}
	return h.holdPointer(a)
}

// holdPointer checks a value that a foreign owner is about to hold strongly.
func (h holder) holdPointer(a association) (association, error) {
	value := a.value()
	switch t := reflect.TypeOf(value); {
	case t == nil || t.Kind() != reflect.Pointer || asObject(value) != nil:
		return a, nil
	case h.side.Slot.Contains(a.data):
		// It is alive whenever it can be read, and must not keep its owner alive.
		return associateWeakly(a.key, value, a.policy), nil
	case !h.rt.owners.Hold(h.side.Slot, a.data):
		return association{}, a.policy.errorf(*a.key,
			"this %v would join a cycle, or a chain of more than %d Go pointers, which the collector cannot keep up with; use the Weak policy or a field",
			t, owners.MaxChain)
	}
	a.holds = holdsPointer
	return a, nil
}
