package objc

import (
	"reflect"
	"runtime"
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

// SetForeign is [Key.Set] for an owner that is any Go pointer, such as an
// *http.Request. Its associations live in rt's table until it is collected.
//
// The table holds the values strongly, so one that points back at its owner
// keeps both alive, as in Objective-C; the [Weak] policy avoids that. The owner
// must point at something that Go's collector tracks by itself: it is refused if
// that has no size, is under 16 bytes and holds no pointer, or is memory such
// as C's or a reflect.Type's.
func (k *Key[V]) SetForeign(rt *Runtime, owner any, v V) error {
	if k == nil || k.info.id == 0 {
		return errNoKey()
	}
	if !rt.valid() {
		return errNoRuntime()
	}
	if id := asObject(owner); id != nil || isNil(owner) {
		return setAssociation(id, &k.info, v, k.policy)
	}
	side, value := rt.foreignSide(owner), any(v)
	if side == nil {
		if err := checkForeign(reflect.TypeOf(owner)); err != nil || isNil(value) {
			return err
		}
		var growth Growth
		if side, growth = rt.associations.addForeign(owner); side == nil {
			return errorf(ErrAssociation, "this %T cannot own associations: %s", owner, notCollected)
		}
		side.slot.reportGrowth(rt, growth)
	}
	if isNil(value) {
		side.remove(rt, k.info.id)
		return nil
	}
	err := side.set(rt, nil, &k.info, value, k.policy)
	runtime.KeepAlive(owner)
	return err
}

// GetForeign is [Key.Get] for an owner that is any Go pointer. It takes no lock
// of the runtime's.
func (k *Key[V]) GetForeign(rt *Runtime, owner any) (V, bool) {
	return k.getFrom(rt.foreignSide(owner))
}

// RemoveForeign is [Key.Remove] for an owner that is any Go pointer.
func (k *Key[V]) RemoveForeign(rt *Runtime, owner any) {
	if k != nil {
		rt.foreignSide(owner).remove(rt.homeOf(owner), k.info.id)
	}
}

// RemoveForeignAssociations is [RemoveAssociations] for an owner that is any Go pointer.
func (rt *Runtime) RemoveForeignAssociations(owner any) {
	rt.foreignSide(owner).removeAll(rt.homeOf(owner))
}

// homeOf returns the runtime whose table holds owner's associations.
func (rt *Runtime) homeOf(owner any) *Runtime {
	if id := asObject(owner); id != nil {
		return (*Object)(addressOf(id)).class().rt
	}
	return rt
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

// foreignSide returns the side record of owner, or nil.
func (rt *Runtime) foreignSide(owner any) *sideRecord {
	if id := asObject(owner); id != nil && rt.valid() {
		return (*Object)(addressOf(id)).side.Load()
	}
	if t := reflect.TypeOf(owner); rt.valid() && t != nil && t.Kind() == reflect.Pointer {
		return rt.associations.findForeign(wordsOf(owner).data, t.Elem())
	}
	return nil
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
