package objc

// This file looks at a runtime for tools: a class's state and lists, the path of a lookup,
// what hides what, and the association table. It realizes nothing and changes no answer.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/objc/objc/internal/owners"
)

// A ClassState is a class or metaclass as it was at one moment.
type ClassState struct {
	NonLazy      bool
	Realized     bool // it has an rw
	Initializing bool
	Initialized  bool
	HasRWE       bool

	// Each holds its method lists, then its property lists, then its protocol
	// lists, in search order.
	RO      []List
	RWE     []List
	Waiting []List // of the categories in the unattached table

	Cached int // how many entries its cache has
}

// Inspect returns the state of the class, and changes nothing.
func (c *Class) Inspect() ClassState {
	if !c.valid() {
		return ClassState{}
	}
	c.rt.mu.Lock()
	defer c.rt.unlock()
	state, waiting := c.nonMeta.state.Load(), c.rt.unattached[c]
	s := ClassState{
		NonLazy: c.nonMeta.ro.nonLazy, Realized: c.rw != nil, HasRWE: c.ext() != nil,
		Initializing: state == initializing, Initialized: state == initialized,
		RO: c.ro.lists(), Cached: c.cache.Len(),
		Waiting: slices.Concat(
			exported(methodLists.newestFirst(waiting)),
			exported(propertyLists.newestFirst(waiting)),
			exported(protocolLists.newestFirst(waiting))),
	}
	if s.HasRWE {
		s.RWE = slices.Concat(exported(methodLists.of(c)), exported(propertyLists.of(c)), exported(protocolLists.of(c)))
	}
	return s
}

// A List is one list of methods, properties or protocols. Lists compare by
// identity: a base list is the same List in a class's ro and in its rwe.
type List interface {
	Kind() ListKind
	Origin() Origin
	Class() *Class       // the class or metaclass that it belongs to
	Category() *Category // nil unless the origin is OriginCategory
	Image() *Image       // nil for a list made at run time
	Names() []string     // of its entries, in their present order
	Methods() []*Method  // the records of a method list, which this sorts; nil for another kind

	// String names the list's owner: "Person", "Person(Loud)", "Person (added)".
	String() string

	header() *listHeader
}

// A ListKind says what a [List] holds.
type ListKind uint8

const (
	MethodList ListKind = iota
	PropertyList
	ProtocolList
)

func (k ListKind) String() string { return nameOf(k, "methods", "properties", "protocols") }

// An Origin says where a [List] came from.
type Origin uint8

const (
	OriginBase     Origin = iota // the class's own definition
	OriginCategory               // a category
	OriginAdded                  // a call such as AddMethods
	OriginRuntime                // the empty +initialize that a root is given
	OriginOverlay                // an Overlay
)

func (o Origin) String() string { return nameOf(o, "base", "category", "added", "runtime", "overlay") }

func (h *listHeader) header() *listHeader { return h }
func (h *listHeader) Kind() ListKind      { return h.kind }
func (h *listHeader) Origin() Origin      { return h.origin }
func (h *listHeader) Class() *Class       { return h.class }
func (h *listHeader) Category() *Category { return h.category }

func (h *listHeader) Image() *Image {
	if h.origin == OriginBase {
		return h.class.Image()
	}
	return h.category.Image()
}

func (h *listHeader) String() string {
	switch h.origin {
	case OriginBase:
		return h.class.Name()
	case OriginCategory:
		return h.category.String()
	}
	return h.class.Name() + " (" + h.origin.String() + ")"
}

func (l *list[T]) Names() []string {
	l.class.rt.mu.Lock()
	defer l.class.rt.unlock()
	return l.names()
}

func (l *list[T]) names() []string {
	names := make([]string, 0, len(l.entries))
	for i := range l.entries {
		switch e := any(&l.entries[i]).(type) {
		case *Method:
			if !l.removed(i) {
				names = append(names, e.sel.name)
			}
		case *PropertyDef:
			names = append(names, e.Name)
		case **Protocol:
			names = append(names, (*e).name)
		}
	}
	return names
}

func (l *list[T]) Methods() []*Method {
	methods, _ := any(l).(*list[Method])
	l.class.rt.mu.Lock()
	defer l.class.rt.unlock()
	sortMethods(methods) // records must not move once they are handed out
	return slices.Collect(recordsOf(listOf(methods)...))
}

func (m *memberLists) lists() []List {
	return slices.Concat(exported(listOf(m.methods)), exported(listOf(m.properties)), exported(listOf(m.protocols)))
}

func exported[T any](ls []*list[T]) []List {
	var all []List
	for _, l := range ls {
		all = append(all, l)
	}
	return all
}

// A Trace is the account of a lookup.
type Trace struct {
	Cached bool        // the class's cache has an entry, so a send may not search at all
	Steps  []TraceStep // one for each class searched, in order
	Winner List        // the list whose method answers, or nil
	Hidden []List      // one for each other method of that name, here or above, in search order
}

// A TraceStep is the search of one class.
type TraceStep struct {
	Class    *Class
	Searches []ListSearch // front to back, ending at the first hit
}

// A ListSearch is the search of one method list.
type ListSearch struct {
	List   List
	Names  []string // the list in sorted order, which the probes index
	Probes []Probe
	Found  int // the index of the record, or -1
}

// A Probe is one look at one record.
type Probe struct {
	Kind      ProbeKind
	Index     int
	Low, High int // the range still in question; High is exclusive
	Order     int // whether the wanted selector sorts before (-1), with (0) or after (+1) the record
}

// A ProbeKind says why a record was looked at.
type ProbeKind uint8

const (
	ProbeBisect   ProbeKind = iota // it is the middle of the range
	ProbeStepBack                  // it precedes a hit, and may be a duplicate
	ProbeScan                      // the range is down to four or fewer
)

func (k ProbeKind) String() string { return nameOf(k, "bisect", "step back", "scan") }

// Trace tells how an uncached lookup of name would go from c, and changes
// nothing: it realizes no class, calls no resolver, fills no cache and interns
// no name. An unrealized class is searched as it will be once realized.
func (c *Class) Trace(name string) (t Trace) {
	if !c.valid() || name == "" {
		return t
	}
	sel := findSelector(name)
	c.rt.mu.Lock()
	defer c.rt.unlock()
	t.Cached = c.holdsLocked(sel)
	for k := c; k != nil; k = k.super() {
		step, searching := TraceStep{Class: k}, t.Winner == nil
		for _, l := range k.searchOrderLocked(sel) {
			if t.Winner == nil {
				search := traceList(l, sel)
				step.Searches = append(step.Searches, search)
			}
			for i := range l.entries {
				if l.entries[i].sel != sel || l.removed(i) || l.origin == OriginOverlay && i > 0 && l.entries[i-1].sel == sel {
					continue
				}
				if t.Winner == nil {
					t.Winner = l
				} else {
					t.Hidden = append(t.Hidden, l)
				}
			}
		}
		if searching {
			t.Steps = append(t.Steps, step)
		}
	}
	return t
}

// searchOrderLocked leaves out the overlays that a send of sel would pass by.
func (c *Class) searchOrderLocked(sel *selector) (ls []*list[Method]) {
	if c.rw != nil {
		for cover := c.coverLocked(sel, allOverlays); cover.method != nil; cover = c.coverLocked(sel, cover.overlay.serial) {
			if m := cover.overlay.answerLocked(cover.method); m != nil && m.list == cover.overlay.methods {
				ls = append(ls, m.list)
			}
		}
	}
	return append(ls, methodLists.onceRealizedLocked(c)...)
}

func traceList(l *list[Method], sel *selector) ListSearch {
	search := ListSearch{List: l, Found: -1}
	if !l.sorted {
		l = &list[Method]{l.listHeader, slices.Clone(l.entries)}
		sortMethods(l)
	}
	for i := range l.entries {
		search.Names = append(search.Names, l.entries[i].sel.name)
	}
	if m := bisect(l, sel.id(), &search.Probes); m != nil {
		search.Found = slices.IndexFunc(l.entries, func(e Method) bool { return e.position == m.position })
	}
	return search
}

// A Conflict is a selector for which one method hides others. A list that holds
// the selector twice, as one that the linker merged may, is named twice.
type Conflict struct {
	Class    *Class // a metaclass for a class method
	Selector string
	Winner   List
	Losers   []List // in search order
}

// String returns "-[Person greet:]: Person(Loud) in app hides Person in app".
func (c Conflict) String() string {
	describe := func(l List) string {
		if l != nil && l.Image() != nil {
			return l.String() + " in " + l.Image().Name
		}
		return fmt.Sprint(l)
	}
	var losers []string
	for _, l := range c.Losers {
		losers = append(losers, describe(l))
	}
	return methodName(c.Class, nil, c.Selector) + ": " + describe(c.Winner) + " hides " + strings.Join(losers, ", ")
}

// Conflicts is what a runtime's categories hide. Both lists are ordered by
// class, as defined, and then by selector name. Neither has +load, since every
// +load runs.
type Conflicts struct {
	// Clashes are selectors that one class has more than once: from two
	// categories, or from a category and the class itself.
	Clashes []Conflict

	// Shadows are the other methods of categories that hide an inherited
	// method, which is the one loser. That is often intended.
	Shadows []Conflict
}

// Conflicts reports what categories hide, whether they are attached or still
// waiting. It realizes nothing.
func (rt *Runtime) Conflicts() (all Conflicts) {
	if !rt.valid() {
		return all
	}
	rt.mu.Lock()
	defer rt.unlock()
	var finder clashFinder
	for _, class := range rt.sortedClassesLocked() {
		for _, c := range [...]*Class{class, class.class()} {
			own := methodLists.onceRealizedLocked(c)
			clashes := finder.find(c, own)
			all.Clashes = append(all.Clashes, clashes...)
			if len(class.pair.categories) > 0 {
				all.Shadows = append(all.Shadows, c.shadowsLocked(own, clashes)...)
			}
		}
	}
	return all
}

// canClash reports whether it matters that l's method for sel is hidden.
func canClash(l *list[Method], sel *selector) bool {
	return l.origin != OriginRuntime && !(l.class.meta && sel == SelLoad.Sel().sel)
}

// A clashFinder keeps its buffer from one class to the next.
type clashFinder struct{ records []uint64 }

func (f *clashFinder) find(c *Class, own []*list[Method]) (clashes []Conflict) {
	// Sorting by selector, then by list, brings duplicates together with the winner first.
	f.records = f.records[:0]
	for at, l := range own {
		for m := range recordsOf(l) {
			if canClash(l, m.sel) {
				f.records = append(f.records, uint64(m.id)<<32|uint64(at))
			}
		}
	}
	slices.Sort(f.records)
	for i := 1; i < len(f.records); i++ {
		id := uint32(f.records[i] >> 32)
		if id != uint32(f.records[i-1]>>32) {
			continue
		}
		if i == 1 || id != uint32(f.records[i-2]>>32) {
			winner := own[uint32(f.records[i-1])]
			clashes = append(clashes, Conflict{Class: c, Selector: findMethod(winner, id).sel.name, Winner: winner})
		}
		clash := &clashes[len(clashes)-1]
		clash.Losers = append(clash.Losers, own[uint32(f.records[i])])
	}
	slices.SortFunc(clashes, bySelector)
	return clashes
}

func bySelector(a, b Conflict) int { return cmp.Compare(a.Selector, b.Selector) }

func (c *Class) shadowsLocked(own []*list[Method], clashes []Conflict) (shadows []Conflict) {
	inherited := slices.Collect(c.super().listsUpwardLocked())
	for _, l := range own {
		if l.origin != OriginCategory {
			continue
		}
		for m := range recordsOf(l) {
			sel := m.sel
			if hidden := firstMethod(inherited, sel.id()); hidden != nil && canClash(l, sel) && canClash(hidden.list, sel) {
				shadow := Conflict{Class: c, Selector: sel.name, Winner: l, Losers: []List{hidden.list}}
				if _, clash := slices.BinarySearchFunc(clashes, shadow, bySelector); !clash {
					shadows = append(shadows, shadow)
				}
			}
		}
	}
	slices.SortFunc(shadows, bySelector)
	return shadows
}

// An AssociationOwner is an entry of the table's first level, with the second
// level that it leads to.
type AssociationOwner struct {
	Disguised    uintptr // the complement of the owner's address
	Name         string  // of its Go type, or of its class at its first association
	Shard        int
	ShardBuckets int
	Buckets      int // of its own table
	Associations []Association
}

// An Association is an entry of an owner's own table.
type Association struct {
	Key    string // the key's name
	Policy Policy
	Value  any // nil for a weak value that is gone
}

func (a association) exported() Association { return Association{*a.key, a.policy, a.value()} }

// Associations lists the table: every owner that has an association, in the
// order of their addresses, and its associations in the order of their buckets.
func (rt *Runtime) Associations() (all []AssociationOwner) {
	if !rt.valid() {
		return nil
	}
	for i := range owners.Shards {
		slots, buckets := rt.owners.Shard(i)
		for _, slot := range slots {
			owner := AssociationOwner{Disguised: slot.Disguised, Name: slot.Name, Shard: i, ShardBuckets: buckets}
			if side := slot.Record(); side != nil {
				side.mu.Lock()
				owner.Buckets = side.entries.Cap()
				for _, p := range side.entries.All() {
					in := (*association)(p)
					owner.Associations = append(owner.Associations, association{in.associationKind, atomic.LoadPointer(&in.data)}.exported())
				}
				side.mu.Unlock()
			}
			if owner.Associations != nil {
				all = append(all, owner)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b AssociationOwner) int { return cmp.Compare(b.Disguised, a.Disguised) })
	return all
}
