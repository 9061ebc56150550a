package objc

import (
	"sync"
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
	number atomic.Uint64
	fills  atomic.Uint32 // on a plain selector: what any cache has ever held for the name

	derived *derivation                   // nil for a plain selector
	typed   atomic.Pointer[typedSelector] // a list, with one for each signature
}

// key is where a cache keeps the *binding for s.
func (s *selector) key() table.Key { return table.Key(s.number.Load()) }

// id is a plain selector's place in the order of interning, which sorts method lists.
func (s *selector) id() uint32 { return uint32(s.key() / table.KeyOf(uint(1))) }

type derivation struct {
	plain   *selector
	above   string   // start above the class of this name,
	overlay *Overlay // or else below this overlay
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
)

// Selectors are shared by the process and never removed.
var (
	selectors intern.Table[selector]
	supers    sync.Map // derivation to *selector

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

func (s *selector) isSuper() bool { return s.derived != nil && s.derived.overlay == nil }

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

// in returns the one selector for d that a set of them has.
func (d derivation) in(set *sync.Map) *selector {
	s, ok := set.Load(d)
	if !ok {
		kept := d
		fresh := &selector{name: d.plain.name, derived: &kept}
		fresh.number.Store(uint64(table.KeyOf(derivedKeys + derivedCount.Add(1))))
		s, _ = set.LoadOrStore(d, fresh)
	}
	return s.(*selector)
}

func (s *selector) super(class string) *selector {
	if s == nil {
		return nil
	}
	return derivation{plain: s.interned(), above: class}.in(&supers)
}

// below is kept by the overlay, which thus leaves nothing behind.
func (s *selector) below(o *Overlay) *selector {
	if s == nil || !o.valid() {
		return nil
	}
	return derivation{plain: s.interned(), overlay: o}.in(&o.selectors)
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

// A Sel is a selector with no signature, for programs that learn their
// selectors at run time. Equal names give equal Sels, also in a handler that gets
// one for a name that is not interned; what Super returns is another Sel. The zero
// Sel has no name: nothing responds to it, and sending or implementing it is an error.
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

// Impl defines a method that takes any number of arguments. fn is an [IMP], or a
//
//	func(self *T, args ...any) (any, error)
//
// where T is the class's struct or an ancestor's. Such a method also answers
// typed sends of every signature, if its result suits them.
func (s Sel) Impl(fn any) MethodDef {
	if imp, ok := fn.(IMP); ok {
		return MethodDef{s.sel.interned(), imp}
	}
	return MethodDef{s.sel.interned(), variadic.imp(fn)}
}
