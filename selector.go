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

	// key is where a cache keeps the *binding for this selector. It is zero for
	// a name that is not interned, which no list or cache can hold.
	key   table.Key
	id    uint32        // the order of interning, which sorts method lists
	fills atomic.Uint32 // on a plain selector: what any cache has ever held for the name

	derived *derivation                   // nil for a plain selector
	typed   atomic.Pointer[typedSelector] // a list, with one for each signature
}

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
	return selectors.Intern(name, func(s *selector, name string, count int) {
		s.name, s.id, s.key = name, uint32(count), table.KeyOf(plainKeys+uint64(count))
	})
}

// findSelector is internSelector without the interning: an unknown name gets a
// selector that lives only as long as it is used.
func findSelector(name string) *selector {
	if s := selectors.Find(name); s != nil || name == "" {
		return s
	}
	return &selector{name: name}
}

// latest returns the interned selector for s, if there has come to be one.
func (s *selector) latest() *selector {
	if s.key == 0 {
		if interned := selectors.Find(s.name); interned != nil {
			return interned
		}
	}
	return s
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
	case s.key == 0:
		return internSelector(s.name)
	}
	return s.plain()
}

func (d derivation) selector() *selector {
	return &selector{name: d.plain.name, id: d.plain.id, key: table.KeyOf(derivedKeys + derivedCount.Add(1)), derived: &d}
}

func (s *selector) super(class string) *selector {
	if s == nil {
		return nil
	}
	d := derivation{plain: s.interned(), above: class}
	derived, ok := supers.Load(d)
	if !ok {
		derived, _ = supers.LoadOrStore(d, d.selector())
	}
	return derived.(*selector)
}

// below is not interned, so that an overlay leaves nothing behind.
func (s *selector) below(o *Overlay) *selector {
	if s == nil || !o.valid() {
		return nil
	}
	return derivation{plain: s.interned(), overlay: o}.selector()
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
	signature() *signature // nil for a Sel
}

// A Sel is a selector with no signature, for programs that learn their
// selectors at run time. Equal names give equal Sels. The zero Sel has no name:
// nothing responds to it, and sending or implementing it is an error.
type Sel struct {
	key table.Key // sel.key, one load nearer
	sel *selector
}

func (s *selector) public() Sel {
	if s == nil {
		return Sel{}
	}
	return Sel{s.key, s}
}

// NewSel interns a name for the life of the process. "" gives the zero Sel.
func NewSel(name string) Sel { return internSelector(name).public() }

// LookupSel returns the selector for a name, if the name is interned.
func LookupSel(name string) (Sel, bool) {
	s := selectors.Find(name)
	return s.public(), s != nil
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

func (Sel) signature() *signature { return nil }

// Super returns a selector whose lookup starts above the named class; see [Sel1.Super].
func (s Sel) Super(class string) Sel { return s.sel.super(class).public() }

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
