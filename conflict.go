package objc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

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
	chains := searchChains{}
	for _, class := range rt.sortedClasses() {
		for _, c := range [...]*Class{class, class.class()} {
			own := methodLists.onceRealized(c)
			clashes := finder.find(c, own)
			all.Clashes = append(all.Clashes, clashes...)
			if len(class.def.categories) > 0 {
				all.Shadows = append(all.Shadows, c.shadows(own, chains.of(c.super()), clashes)...)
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
			clashes = append(clashes, Conflict{Class: c, Selector: findMethod(winner, id, nil).sel.name, Winner: winner})
		}
		clash := &clashes[len(clashes)-1]
		clash.Losers = append(clash.Losers, own[uint32(f.records[i])])
	}
	slices.SortFunc(clashes, bySelector)
	return clashes
}

func bySelector(a, b Conflict) int { return cmp.Compare(a.Selector, b.Selector) }

// A searchChain is the lists that a class and its ancestors will have once realized.
type searchChain struct {
	own   []*list[Method]
	above *searchChain
}

// searchChains lets subclasses share their ancestors' links.
type searchChains map[*Class]*searchChain

func (chains searchChains) of(c *Class) *searchChain {
	if c != nil && chains[c] == nil {
		chains[c] = &searchChain{methodLists.onceRealized(c), chains.of(c.super())}
	}
	return chains[c]
}

func (chain *searchChain) find(sel *selector) (m *Method) {
	for ; chain != nil && m == nil; chain = chain.above {
		m = firstMethod(chain.own, sel.id())
	}
	return m
}

func (c *Class) shadows(own []*list[Method], inherited *searchChain, clashes []Conflict) (shadows []Conflict) {
	for _, l := range own {
		if l.origin != OriginCategory {
			continue
		}
		for m := range recordsOf(l) {
			sel := m.sel
			if hidden := inherited.find(sel); hidden != nil && canClash(l, sel) && canClash(hidden.list, sel) {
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
