package objc

// This file is the policies: what it takes to hold a value. It may run a copy method,
// and touches no table.

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/objc/objc/internal/abi"
	"github.com/objc/objc/internal/deepcopy"
	"github.com/objc/objc/internal/owners"
)

// A Policy says how an association holds its value. The first five have
// Apple's numbers. Every policy is free of data races, so an atomic one acts as
// its nonatomic twin.
type Policy uint32

const (
	// Assign stores the value without counting it. An object that is then deallocated is
	// still returned, and a Send to it panics.
	Assign Policy = 0

	// RetainNonatomic and RetainAtomic retain a runtime object, and release it
	// when it is replaced or removed or its owner is deallocated. Any other value
	// is just stored, and objects inside it are not counted.
	RetainNonatomic Policy = 1
	RetainAtomic    Policy = 0o1401

	// CopyNonatomic and CopyAtomic store a copy: what a runtime object answers
	// to [SelCopy]; or what a method Clone() V or Clone() any returns; or a copy
	// of the slices, maps, arrays and structs in the value, all the way down.
	// Pointers among the elements of a slice or map keep their identity. A value
	// that would share anything else with its copy is refused.
	CopyNonatomic Policy = 3
	CopyAtomic    Policy = 0o1403

	// Weak takes a pointer, and does not keep what it points at alive. The key
	// reads as absent once that is collected, or begins to be deallocated.
	Weak Policy = 4
)

func (p Policy) String() string {
	switch p {
	case Assign:
		return "assign"
	case RetainNonatomic:
		return "retain, nonatomic"
	case RetainAtomic:
		return "retain"
	case CopyNonatomic:
		return "copy, nonatomic"
	case CopyAtomic:
		return "copy"
	case Weak:
		return "weak"
	}
	return fmt.Sprintf("Policy(%#x)", uint32(p))
}

func (p Policy) retains() bool { return p == RetainNonatomic || p == RetainAtomic }
func (p Policy) copies() bool  { return p == CopyNonatomic || p == CopyAtomic }

func (p Policy) errorf(key string, format string, args ...any) error {
	return errorf(ErrAssociation, "key %q (%v): %s", key, p, fmt.Sprintf(format, args...))
}

type cloner interface{ Clone() any }

// checkType reports why no value of type t can be held under p.
func (p Policy) checkType(key string, t reflect.Type, clones bool) error {
	switch {
	case p == Assign || p.retains():
	case p == Weak:
		if t.Kind() != reflect.Pointer && t.Kind() != reflect.Interface {
			return p.errorf(key, "%v is not a pointer", t)
		}
	case !p.copies():
		return p.errorf(key, "there is no such policy")
	case !clones && !t.Implements(reflect.TypeFor[ID]()) && !t.Implements(reflect.TypeFor[cloner]()):
		if err := deepcopy.Check(t); err != nil {
			return p.errorf(key, "%v; give it a Clone method", err)
		}
	}
	return nil
}

// acquire retains or copies a value that is not nil. It may run user code.
func (p Policy) acquire(owner holder, key *keyInfo, value any) (association, error) {
	id := asObject(value)
	object := liveObject(id)
	switch {
	case p == Assign || p.retains() && id == nil:
		return owner.holdValue(associate(key, value, p, false))
	case id != nil && object == nil && p != Weak:
		return association{}, whyNotLive(id, "")
	case p.retains():
		return associate(key, value, p, object.retain(0)), nil
	case p.copies() && object != nil:
		return p.copyObject(owner, key, object, reflect.TypeOf(value))
	case p.copies():
		clone, err := p.copyValue(key, value)
		if err != nil {
			return association{}, err
		}
		return owner.holdValue(associate(key, clone, p, false))
	}
	return p.acquireWeak(key, value)
}

func (p Policy) acquireWeak(key *keyInfo, value any) (association, error) {
	if err := p.checkType(*key.name, reflect.TypeOf(value), false); err != nil {
		return association{}, err
	}
	if asObject(value) == nil && !owners.Collected(abi.WordsOf(value).Data) {
		return association{}, p.errorf(*key.name, "this %T cannot be held weakly: %s", value, notCollected)
	}
	return associateWeakly(key.name, value, p), nil
}

func associateWeakly(key *string, value any, p Policy) association {
	return association{associationKind{key: key, policy: p, holds: holdsWeak}, unsafe.Pointer(newWeakValue(value))}
}

func (p Policy) copyObject(owner holder, key *keyInfo, object *Object, given reflect.Type) (association, error) {
	answer, err := SelCopy.Sel().Perform(object)
	if err != nil {
		e := errorf(ErrAssociation, "key %q (%v): the %v cannot be copied: %v", *key.name, p, object.Class(), err)
		e.Class, e.Selector, e.wrapped = object.Class().Name(), "copy", err
		return association{}, e
	}
	owned := liveObject(asObject(answer)) != nil
	// The copy keeps the Go type of the original, or failing that, any that the key takes.
	held, ok := convert(answer, given)
	if !ok {
		if held, ok = answer, true; key.valueType != nil {
			held, ok = convert(answer, key.typ)
		}
	}
	if !ok {
		associate(key, answer, p, owned).discard(owner)
		return association{}, p.errorf(*key.name, "the %v answered copy with something that is no %v", object.Class(), key.typ)
	}
	return associate(key, held, p, owned), nil
}

func (p Policy) copyValue(key *keyInfo, value any) (any, error) {
	if key.valueType != nil {
		if clone, ok := key.clone(value); ok {
			return clone, nil
		}
	}
	if c, ok := value.(cloner); ok {
		clone := c.Clone()
		if key.valueType != nil {
			if clone, ok = convert(clone, key.typ); !ok {
				return nil, p.errorf(*key.name, "the Clone method of %T returned something that is no %v", value, key.typ)
			}
		}
		return clone, nil
	}
	clone, err := deepcopy.Copy(value)
	if err != nil {
		return nil, p.errorf(*key.name, "%v; give it a Clone method", err)
	}
	return clone, nil
}

const notCollected = "it points outside the memory that Go's collector manages"
