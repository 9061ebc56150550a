package objc

import (
	"reflect"
	"runtime"
	"slices"
	"sync"
	"unsafe"
	"weak"

	"github.com/objc/objc/internal/deepcopy"
)

// A foreignOwner is a Go pointer that owns associations. It has no header, so
// the table is the only holder of its side record.
type foreignOwner struct {
	owner weak.Pointer[byte] // tells it from a later owner at the same address
	typ   reflect.Type       // tells it from its own first field
	side  *sideRecord
}

// SetForeign is [Key.Set] for an owner that is any Go pointer, such as a
// *net.TCPConn. Its associations live in rt's table until it is collected.
//
// The table holds the values strongly, so one that points back at its owner
// keeps both alive, as in Objective-C; the [Weak] policy avoids that. The owner
// can be its own value. Otherwise at most three Go pointers can hold each other
// in a row, since a collection frees only one of them: a longer chain, or a
// cycle, is refused unless the policy is Weak.
//
// The owner must point at something that Go's collector tracks by itself: it is
// refused if that has no size, is under 16 bytes and holds no pointer, or is memory
// such as C's or a reflect.Type's.
func (k *Key[V]) SetForeign(rt *Runtime, owner any, v V) error {
	value := any(v)
	h, err := k.foreignHolder(rt, owner, !isNil(value))
	if err == nil {
		err = h.set(&k.info, value, k.policy)
	}
	runtime.KeepAlive(owner)
	return err
}

// GetOrSetForeign is [Key.GetOrSet] for an owner that is any Go pointer. It returns
// an error where [Key.SetForeign] would.
func (k *Key[V]) GetOrSetForeign(rt *Runtime, owner any, v V) (actual V, found bool, err error) {
	h, err := k.foreignHolder(rt, owner, !isNil(v))
	if err == nil {
		actual, found, err = k.getOrSet(h, v)
	}
	runtime.KeepAlive(owner)
	return actual, found, err
}

func (k *Key[V]) foreignHolder(rt *Runtime, owner any, storing bool) (holder, error) {
	if k == nil || k.info.id == 0 {
		return holder{}, errNoKey()
	}
	return rt.holderForWriting(owner, &k.info, storing)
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
		var growth Growth
		if h.side, growth = rt.associations.addForeign(owner); h.side == nil {
			return h, errorf(ErrAssociation, "this %T cannot own associations: %s", owner, notCollected)
		}
		h.side.slot.reportGrowth(rt, growth)
	}
	return h, nil
}

// GetForeign is [Key.Get] for an owner that is any Go pointer. It takes no lock
// of the runtime's.
func (k *Key[V]) GetForeign(rt *Runtime, owner any) (V, bool) {
	return k.getFrom(rt.findHolder(owner).side)
}

// GetRetainedForeign is [Key.GetRetained] for an owner that is any Go pointer.
func (k *Key[V]) GetRetainedForeign(rt *Runtime, owner any) (V, bool) {
	return k.retainedFrom(rt.findHolder(owner).side)
}

// RemoveForeign is [Key.Remove] for an owner that is any Go pointer.
func (k *Key[V]) RemoveForeign(rt *Runtime, owner any) {
	if k != nil {
		rt.findHolder(owner).remove(k.info.id)
	}
}

// RemoveForeignAssociations is [RemoveAssociations] for an owner that is any Go pointer.
func (rt *Runtime) RemoveForeignAssociations(owner any) {
	rt.findHolder(owner).removeAll()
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

// findHolder looks up an owner of either kind.
func (rt *Runtime) findHolder(owner any) holder {
	if id := asObject(owner); id != nil && rt.valid() {
		o := (*Object)(addressOf(id))
		return holder{o.class().rt, o, o.side.Load()}
	}
	if t := reflect.TypeOf(owner); rt.valid() && t != nil && t.Kind() == reflect.Pointer {
		return holder{rt: rt, side: rt.associations.findForeign(wordsOf(owner).data, t.Elem())}
	}
	return holder{}
}

func (t *associationTable) findForeign(p unsafe.Pointer, typ reflect.Type) *sideRecord {
	s, key := t.locate(disguise(p))
	for slot := (*ownerSlot)(s.slots.Get(key)); slot != nil; slot = slot.next.Load() {
		if f := slot.foreign; f != nil && f.typ == typ && f.owner.Value() == (*byte)(p) {
			return f.side
		}
	}
	return nil
}

// addForeign returns nil if the collector does not manage owner.
func (t *associationTable) addForeign(owner any) (*sideRecord, Growth) {
	p, typ := wordsOf(owner).data, reflect.TypeOf(owner)
	s, key := t.locate(disguise(p))
	s.mu.Lock()
	defer s.mu.Unlock()
	if side := t.findForeign(p, typ.Elem()); side != nil {
		return side, Growth{} // another goroutine was first
	}
	removal := t.removalAt(disguise(p))
	if !ifCollected(func() { runtime.AddCleanup((*byte)(p), (*slotRemoval).run, &removal) }) {
		return nil, Growth{}
	}
	side := newSideRecord()
	side.slot = &ownerSlot{disguised: disguise(p), name: typ.String(), foreign: &foreignOwner{weak.Make((*byte)(p)), typ.Elem(), side}}
	return side, s.push(key, side.slot)
}

// maxChain is how many Go pointers can hold each other in a row through the
// table. Each outlives its holder by one collection. With more than three, the
// dead ones raise the collector's target faster than it frees them.
const maxChain = 3

// foreignLinks knows which Go pointers are held by foreign owners, and so how
// long a chain a new link would make.
type foreignLinks struct {
	mu   sync.Mutex
	held map[uintptr]heldPointer // by disguised address
}

type heldPointer struct {
	links int32 // that lead to it
	depth int32 // the most pointers that have stood above it, since it has been held
}

// link checks a value that a foreign owner is about to hold strongly.
func (h holder) link(a association) (association, error) {
	value, slot := a.value(), h.side.slot
	t := reflect.TypeOf(value)
	switch {
	case t == nil || t.Kind() != reflect.Pointer || asObject(value) != nil:
		return a, nil
	case uintptr(a.data)-^slot.disguised < slot.foreign.typ.Size():
		// It points into the owner, so it is alive whenever it can be read.
		return associateWeakly(a.key, value, a.policy), nil
	case !h.rt.associations.addLink(slot.disguised, a.data):
		return association{}, a.policy.errorf(*a.key,
			"this %v would join a cycle, or a chain of more than %d Go pointers, which the collector cannot keep up with; use the Weak policy or a field", t, maxChain)
	}
	a.holds = holdsLink
	return a, nil
}

// addLink reports false if the link would make a chain too long. A cycle is one.
func (t *associationTable) addLink(owner uintptr, value unsafe.Pointer) bool {
	l := &t.links
	l.mu.Lock()
	defer l.mu.Unlock()
	depths := map[uintptr]int32{}
	var fits func(p unsafe.Pointer, depth int32) bool
	fits = func(p unsafe.Pointer, depth int32) bool {
		if depth >= maxChain || disguise(p) == owner {
			return false
		}
		if depth <= l.held[disguise(p)].depth || depth <= depths[disguise(p)] {
			return true // what it holds was measured from there already
		}
		depths[disguise(p)] = depth
		return !slices.ContainsFunc(t.linksFrom(p), func(next unsafe.Pointer) bool { return !fits(next, depth+1) })
	}
	if !fits(value, l.held[owner].depth+1) {
		return false
	}
	if l.held == nil {
		l.held = map[uintptr]heldPointer{}
	}
	l.held[disguise(value)] = heldPointer{l.held[disguise(value)].links + 1, l.held[disguise(value)].depth}
	for p, depth := range depths {
		if held := l.held[p]; held.links > 0 {
			l.held[p] = heldPointer{held.links, depth}
		}
	}
	return true
}

// linksFrom returns the Go pointers that the foreign owners at p hold.
func (t *associationTable) linksFrom(p unsafe.Pointer) (values []unsafe.Pointer) {
	s, key := t.locate(disguise(p))
	for slot := (*ownerSlot)(s.slots.Get(key)); slot != nil; slot = slot.next.Load() {
		if side := slot.record(); side != nil && slot.foreign != nil {
			side.mu.Lock()
			for a := range side.all() {
				if a.holds == holdsLink {
					values = append(values, a.data)
				}
			}
			side.mu.Unlock()
		}
	}
	return values
}

func (l *foreignLinks) remove(value unsafe.Pointer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if held := l.held[disguise(value)]; held.links > 1 {
		l.held[disguise(value)] = heldPointer{held.links - 1, held.depth}
	} else {
		delete(l.held, disguise(value))
	}
}
