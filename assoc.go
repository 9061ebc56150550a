package objc

// This file is associated objects as users see them. The table behind them has two
// levels, as in objc4:
//
//	first   from an owner's address, disguised from the collector, to its record (internal/owners)
//	second  that record: from a key to a policy and a value (assoc_record.go)
//
// A runtime object's header points straight at its record, so Get never visits the first
// level. For such an owner the first level only lists it, for Runtime.Associations and
// Key.Clear, and holds its record weakly. Otherwise a value that points back at its owner
// would keep both alive for ever. A foreign owner has no header, so there the first level
// holds the record, and is how every call finds it.
//
// None of this takes the runtime's lock.

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/objc/objc/internal/abi"
	"github.com/objc/objc/internal/inline"
	"github.com/objc/objc/internal/table"
)

// A Key attaches values of type V to objects, with no field for them. It works in
// every runtime, and is safe for concurrent use. A nil or zero Key holds nothing, and
// its Set panics.
type Key[V any] struct {
	_      [0]*V // stops a conversion from one V to another
	info   keyInfo
	policy Policy
}

// NewKey returns a key that differs from every other; the name is for people. It
// panics with an [*Error] if the policy cannot hold a V, as Weak cannot hold an int.
func NewKey[V any](name string, policy Policy) *Key[V] {
	t := reflect.TypeFor[V]()
	must(policy.checkType(name, t, t.Implements(reflect.TypeFor[interface{ Clone() V }]())))
	clone := func(v any) (any, bool) {
		if c, ok := v.(interface{ Clone() V }); ok {
			return c.Clone(), true
		}
		return nil, false
	}
	return &Key[V]{info: keyInfo{newKeyID(), &name, &valueType{t, clone}}, policy: policy}
}

// valid reports whether k came from NewKey.
func (k *Key[V]) valid() bool { return k != nil && k.info.id != 0 }

func (k *Key[V]) associationKey(bool) (keyInfo, bool) {
	if !k.valid() {
		return keyInfo{}, false
	}
	return k.info, true
}

// Get returns the value that owner has for the key. It takes no lock.
func (k *Key[V]) Get(owner ID) (v V, ok bool) {
	// The shape is that of typed.dispatch, for the same reason.
	inline.Do(func() {
		if p := addressOf(owner); p != nil && k != nil {
			if markOf(p) == live {
				if side := (*Object)(p).side.Load(); side != nil {
					if home := side.entries.Home(k.info.id); home.Holds(k.info.id) {
						if a := (*association)(home.Value()); a != nil {
							// A weak value has no type here, so it goes the long way too.
							if data := atomic.LoadPointer(&a.data); data != nil {
								if v, ok = (abi.Words{Type: a.typ, Data: data}).Value().(V); ok {
									return
								}
							}
						}
					}
				}
			}
		}
		v, ok = k.getFrom(sideOf(owner))
	})
	return
}

// GetRetained is Get and [Retain] in one step, so another goroutine cannot
// replace or release the value in between. Release it when you are done with it.
// A value that is no runtime object is simply returned.
func (k *Key[V]) GetRetained(owner ID) (V, bool) { return k.retainedFrom(sideOf(owner)) }

func (k *Key[V]) retainedFrom(side *sideRecord) (v V, ok bool) {
	if k != nil {
		var value any
		value, ok = side.getRetained(k.info.id)
		v, _ = value.(V)
	}
	return v, ok
}

func (k *Key[V]) getFrom(side *sideRecord) (v V, ok bool) {
	if k != nil {
		var value any
		value, ok = side.get(k.info.id)
		v, _ = value.(V)
	}
	return v, ok
}

// Set gives owner a value for the key, under the key's policy. A nil pointer or
// interface removes the key; a nil slice, map or func is stored. Set panics with an
// [*Error] where [SetAssociation] would return one.
func (k *Key[V]) Set(owner ID, v V) {
	if !k.valid() {
		panic(errNoKey())
	}
	must(setAssociation(owner, &k.info, v, k.policy))
}

// GetOrSet returns the value that owner has for the key, and true. If it has none,
// GetOrSet sets v, and returns what it stored and false. Goroutines that race
// all get the same value. It panics where Set would.
func (k *Key[V]) GetOrSet(owner ID, v V) (actual V, found bool) {
	if !k.valid() {
		panic(errNoKey())
	}
	h, err := holderOf(owner, &k.info, !isNil(v))
	if err == nil {
		actual, found, err = k.getOrSet(h, v)
	}
	must(err)
	return actual, found
}

func (k *Key[V]) getOrSet(h holder, v V) (V, bool, error) {
	value, found, err := h.getOrSet(&k.info, v, k.policy)
	actual, _ := value.(V)
	return actual, found, err
}

// Clear takes the key from every owner in rt, foreign ones included, and releases the
// values. A plugin that leaves uses it to take its values off the host's objects.
func (k *Key[V]) Clear(rt *Runtime) {
	if k == nil || !rt.valid() {
		return
	}
	for side := range rt.owners.Records() {
		holder{rt: rt, side: side}.remove(k.info.id)
	}
}

// Remove takes the key from owner, if it is there. It panics where Set would.
func (k *Key[V]) Remove(owner ID) { must(SetAssociation(owner, k, nil, Assign)) }

func errNoKey() error {
	return errorf(ErrInvalid, "the association key is a nil pointer or a zero value")
}

// Property returns a property with accessors. Given to a class or a category, it
// brings a getter and a setter that keep their value under the key. For a key named
// "color" they are Sel0[V] "color" and Sel1[V, Void] "setColor:".
func (k *Key[V]) Property() PropertyDef {
	if !k.valid() || *k.info.name == "" {
		return PropertyDef{}
	}
	name := *k.info.name
	first, size := utf8.DecodeRuneInString(name)
	setter := "set" + string(unicode.ToUpper(first)) + name[size:] + ":"
	return PropertyDef{
		Name:       name,
		Attributes: fmt.Sprintf("%v, %s", k.info.typ, strings.ToLower(k.policy.String())),
		accessors: &[2]MethodDef{
			NewSel0[V](name).Impl(func(self *Object) V {
				v, _ := k.Get(self)
				return v
			}),
			NewSel1[V, Void](setter).Impl(func(self *Object, v V) { k.Set(self, v) }),
		},
	}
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

// RemoveAssociations removes every association of owner, and releases the
// values. If owner is nil or no live object, it does nothing.
func RemoveAssociations(owner ID) {
	if o := liveObject(owner); o != nil {
		holder{o.class().rt, o, o.side.Load()}.removeAll()
	}
}

// SetForeign is [Key.Set] for an owner that is any Go pointer, such as a
// *net.TCPConn. Its associations live in rt's table until it is collected.
//
// The table holds the values strongly, so one that points back at its owner keeps both
// alive, as in Objective-C; the [Weak] policy avoids that. The owner can be its own
// value. Otherwise SetForeign refuses a cycle, or a chain of more than three Go
// pointers, unless the policy is Weak: each collection frees only one link of a chain.
// A pointer inside a struct or a slice is not checked.
//
// Go's collector must be able to tell when the owner dies. So the owner is refused if
// what it points at has no size, or is under 16 bytes and holds no pointer, or lies
// outside Go's heap and variables, as C's memory does.
func (k *Key[V]) SetForeign(rt *Runtime, owner any, v V) error {
	value := any(v)
	var err error
	h := rt.findHolder(owner)
	if h.side == nil || h.object != nil || !k.valid() {
		h, err = k.foreignHolder(rt, owner, !isNil(value))
	}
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
	if !k.valid() {
		return holder{}, errNoKey()
	}
	return rt.holderForWriting(owner, &k.info, storing)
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

// An AssociationKey is a *[Key], a [Selector] or nil. Keys compare by identity:
// two Keys of one name differ, while a selector is its name.
type AssociationKey interface {
	// associationKey interns a selector's name only if the key is to be stored.
	associationKey(storing bool) (keyInfo, bool)
}

// A keyInfo is what a record needs of any kind of key. Only a Key has a valueType.
type keyInfo struct {
	id   table.Key
	name *string
	*valueType
}

// A valueType is what a typed key knows about its values.
type valueType struct {
	typ   reflect.Type
	clone func(any) (any, bool) // calls the value's Clone() V, if it has one
}

var (
	keyCount   atomic.Uint64
	nilKeyName = "nil"
	nilKey     = keyInfo{id: newKeyID(), name: &nilKeyName}
)

func newKeyID() table.Key { return table.KeyOf(associationKeys + keyCount.Add(1)) }

func infoOf(key AssociationKey, storing bool) (keyInfo, bool) {
	if key == nil {
		return nilKey, true
	}
	return key.associationKey(storing)
}

func (s Sel) associationKey(storing bool) (keyInfo, bool) {
	if s.sel == nil {
		return keyInfo{}, false
	}
	sel := s.sel.plain()
	if storing {
		sel = sel.interned()
	}
	return keyInfo{id: sel.key(), name: &sel.name}, true
}

func (t typed) associationKey(storing bool) (keyInfo, bool) { return t.Sel().associationKey(storing) }
