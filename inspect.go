package objc

import "slices"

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
	t.Cached = c.holds(sel)
	for k := c; k != nil; k = k.super() {
		step, searching := TraceStep{Class: k}, t.Winner == nil
		for _, l := range k.searchOrder(sel) {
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

// searchOrder leaves out an overlay that has sel but is passed by.
func (c *Class) searchOrder(sel *selector) (ls []*list[Method]) {
	if c.rw != nil {
		for _, o := range c.rw.overlays {
			if m := findMethod(o.methods, sel.id(), nil); m == nil || o.answer(m) != nil && o.answer(m).list == o.methods {
				ls = append(ls, o.methods)
			}
		}
	}
	return append(ls, methodLists.onceRealized(c)...)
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
	if m := findMethod(l, sel.id(), &search.Probes); m != nil {
		search.Found = slices.IndexFunc(l.entries, func(e Method) bool { return e.position == m.position })
	}
	return search
}
