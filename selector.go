package objc

// This file is the selector: an interned name, with the keys under which caches know it.
// Selectors belong to the process, and to no one runtime.

import (
	"strconv"
	"sync/atomic"

	"github.com/objc/objc/internal/intern"
	"github.com/objc/objc/internal/table"
)

// A selector is a name, and the place where its lookup starts: the receiver's
// class for a plain selector, and further up for one derived from it.
type selector struct {
	name string

	// number is the key. It is zero until the name is interned, and no list or
	// cache holds the selector before that.
	number  atomic.Uint64
	flags   atomic.Uint32
	guarded atomic.Bool // a Guard exists for one of its signatures

	derived *derivation                   // nil for a plain selector
	typed   atomic.Pointer[typedSelector] // a list, with one for each signature
}

// The flags of a plain selector. Once set, they stay.
const (
	filledPlain   = 1 << iota // some cache has held it under its own keys
	filledBinding             // one of those was the plain key
	filledDerived             // some cache has held a super, next or Below selector made from it
	overloaded                // it has more than one signature
)

// key is where a cache keeps the *binding for s.
func (s *selector) key() table.Key { return table.Key(s.number.Load()) }

// id is a plain selector's place in the order of interning. Method lists are sorted by it.
func (s *selector) id() uint32 { return uint32(s.key() / table.KeyOf(uint(1))) }

type derivation struct {
	plain *selector
	// One of these says where the search starts.
	above   string        // above the class of this name
	class   *Class        // above this class
	overlay *Overlay      // below this overlay
	list    *list[Method] // after the record of this list that was defined at position

	position uint32
}

// A typedSelector is a selector with a Go signature. Under its key a cache
// keeps the bare function, which is known to have that signature.
type typedSelector struct {
	*selector
	key  table.Key
	sig  *signature
	next *typedSelector
}

// Each kind of key is counted by itself, so that those made together fall into
// neighbouring buckets.
const (
	plainKeys uint64 = iota << 56
	derivedKeys
	typedKeys
	associationKeys

	derivedTypedKeys uint64 = 1 << 55 // added to the typed key of a derived selector
	missKeys         uint64 = 4 << 56 // added to a script selector's key
	tracedKeys       uint64 = 8 << 56 // added to a plain or derived key
)

// Selectors are shared by the process, and plain ones are never removed.
var (
	selectors intern.Table[selector]

	// supers lends out the selectors of Super, so that those of classes which come
	// and go are collected.
	supers intern.Table[selector]

	derivedCount, typedCount atomic.Uint64
)

// internSelector returns the one plain selector for name, or nil for "".
func internSelector(name string) *selector {
	if name == "" {
		return nil
	}
	return selectors.Intern(name, (*selector).setName, func(s *selector, count int) {
		s.number.Store(uint64(table.KeyOf(plainKeys + uint64(count))))
	})
}

func (s *selector) setName(name string) { s.name = name }

// findSelector is internSelector without the interning: the selector of an
// unknown name lives only as long as it is used, unless it is interned meanwhile.
func findSelector(name string) (s *selector) {
	if s = selectors.Find(name); s == nil {
		s = borrowSelector(name)
	}
	return s
}

func borrowSelector(name string) *selector {
	if name == "" {
		return nil
	}
	return selectors.Borrow(name, (*selector).setName)
}

func (s *selector) plain() *selector {
	if s.derived != nil {
		return s.derived.plain
	}
	return s
}

func (s *selector) isSuper() bool {
	return s.derived != nil && s.derived.overlay == nil && s.derived.list == nil
}

// sender names the class that a super selector is sent from, or is "".
func (s *selector) sender() string {
	if s.derived == nil {
		return ""
	}
	return s.derived.above
}

// interned returns the interned plain selector for s, which may be nil.
func (s *selector) interned() *selector {
	switch {
	case s == nil:
		return nil
	case s.key() == 0:
		return internSelector(s.name)
	}
	return s.plain()
}

// derive makes s a new selector, with keys of its own.
func (s *selector) derive(d derivation) *selector {
	s.name, s.derived = d.plain.name, &d
	s.number.Store(uint64(table.KeyOf(derivedKeys + derivedCount.Add(1))))
	return s
}

func (s *selector) super(class string) *selector {
	if s == nil {
		return nil
	}
	d := derivation{plain: s.interned(), above: class}
	return supers.Borrow(strconv.Itoa(int(d.plain.id()))+" "+class, func(fresh *selector, _ string) { fresh.derive(d) })
}

// A superKey tells apart the super selectors that a class keeps.
type superKey struct {
	plain  *selector
	byName bool
}

// superOf returns the selector that starts above c. The class keeps it, so it is
// collected with the class.
func (s *selector) superOf(c *Class) *selector {
	if s == nil || !c.valid() {
		return nil
	}
	key := superKey{plain: s.interned()}
	c.rt.mu.Lock()
	defer c.rt.unlock()
	if c.pair.supers[key] == nil {
		c.keepSuperLocked(key, new(selector).derive(derivation{plain: key.plain, above: c.ro.name, class: c.nonMeta}))
	}
	return c.pair.supers[key]
}

func (c *Class) keepSuperLocked(key superKey, s *selector) {
	if c.pair.supers == nil {
		c.pair.supers = map[superKey]*selector{}
	}
	c.pair.supers[key] = s
}

// below returns the selector that starts after o. The overlay keeps it, so it is
// collected with the overlay.
func (s *selector) below(o *Overlay) *selector {
	if s == nil || !o.valid() {
		return nil
	}
	plain := s.interned()
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, below := range o.selectors {
		if below.plain() == plain {
			return below
		}
	}
	below := new(selector).derive(derivation{plain: plain, overlay: o})
	o.selectors = append(o.selectors, below)
	return below
}

func (s *selector) withSignature(sig *signature) *typedSelector {
	for {
		first := s.typed.Load()
		for t := first; t != nil; t = t.next {
			if t.sig == sig {
				return t
			}
		}
		t := &typedSelector{s, table.KeyOf(typedKeys + typedCount.Add(1)), sig, first}
		if s.derived != nil {
			t.key += table.KeyOf(derivedTypedKeys)
		}
		if first != nil {
			s.flags.Or(overloaded)
		}
		if s.typed.CompareAndSwap(first, t) {
			return t
		}
	}
}

// A Selector is a [Sel], or one of the typed selectors [Sel0] to [Sel3].
type Selector interface {
	AssociationKey
	Name() string
	Sel() Sel
	parts() (*selector, *signature) // a Sel has no signature
}

// A Sel is a selector with no signature, for programs that learn their selectors at
// run time. Two Sels of one name are equal, whether or not the name is interned, but
// neither equals what Super or SuperOf returns. The zero Sel has no name: nothing
// responds to it, and sending or implementing it is an error.
type Sel struct{ sel *selector }

// NewSel interns a name for the life of the process. "" gives the zero Sel.
func NewSel(name string) Sel { return Sel{internSelector(name)} }

// LookupSel returns the selector for a name, if the name is interned.
func LookupSel(name string) (Sel, bool) {
	s := selectors.Find(name)
	return Sel{s}, s != nil
}

// Name returns the selector's name.
func (s Sel) Name() string {
	if s.sel == nil {
		return ""
	}
	return s.sel.name
}

// String returns the selector's name.
func (s Sel) String() string { return s.Name() }

// Sel returns s.
func (s Sel) Sel() Sel { return s }

func (s Sel) parts() (*selector, *signature) { return s.sel, nil }

// Super returns a selector whose lookup starts above the named class; see [Sel1.Super].
func (s Sel) Super(class string) Sel { return Sel{s.sel.super(class)} }

// SuperOf returns a selector whose lookup starts above c; see [Sel1.SuperOf].
func (s Sel) SuperOf(c *Class) Sel { return Sel{s.sel.superOf(c)} }

// Impl defines a method that takes any number of arguments. fn is an [IMP], or a
//
//	func(self *T, args ...any) (any, error)
//
// where T is the class's struct or an ancestor's. Such a method also answers typed
// sends of every signature, if its result suits them. To call the method that it
// hides, fn takes a Sel after self, like next in [Sel1.Impl].
func (s Sel) Impl(fn any) MethodDef {
	if imp, ok := fn.(IMP); ok {
		return MethodDef{s.sel.interned(), imp}
	}
	return MethodDef{s.sel.interned(), variadic.imp(fn)}
}
