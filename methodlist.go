package objc

// This file is a class's lists of methods, properties and protocols: how attachLists
// puts new ones in front, and how a method list is sorted and searched. It leaves the
// caches to its callers. The array of lists is in internal/lists. Attaching comes
// first, then sorting and searching, and last the public List.

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"github.com/objc/objc/internal/inline"
	"github.com/objc/objc/internal/lists"
)

// A list holds its entries inline, and is never empty.
type list[T any] struct {
	listHeader
	entries []T
}

// A listHeader says whose list it is, and where it stands among its class's.
type listHeader struct {
	class    *Class
	category *Category
	kind     ListKind
	origin   Origin
	sorted   bool // methods only
	detached bool
	filter   uint64       // methods only: bit id%64 is set for each selector, so most misses need no search
	rank     uint64       // the order of attaching; a base list's is 0
	author   *loadedImage // the image whose code added it; see journal

	history []recordHistory // one for each method, once any has been changed
}

func newList[T any](h listHeader, kind ListKind, entries []T) *list[T] {
	if len(entries) == 0 {
		return nil
	}
	h.kind = kind
	return &list[T]{h, entries}
}

// listOf returns a slice that holds l, or an empty one if l is nil.
func listOf[T any](l *list[T]) []*list[T] {
	if l == nil {
		return nil
	}
	return []*list[T]{l}
}

// memberLists are the lists of a class's ro, or of one half of a category. Each may be nil.
type memberLists struct {
	methods    *list[Method]
	properties *list[PropertyDef]
	protocols  *list[*Protocol]
}

// A listFamily finds the lists of one kind, so that one piece of code serves
// methods, properties and protocols.
type listFamily[T any] struct {
	in    func(*memberLists) *list[T]
	array func(*classRWE) *lists.Array[list[T]]
}

var (
	methodLists = listFamily[Method]{
		func(m *memberLists) *list[Method] { return m.methods },
		func(e *classRWE) *lists.Array[list[Method]] { return &e.methods },
	}
	propertyLists = listFamily[PropertyDef]{
		func(m *memberLists) *list[PropertyDef] { return m.properties },
		func(e *classRWE) *lists.Array[list[PropertyDef]] { return &e.properties },
	}
	protocolLists = listFamily[*Protocol]{
		func(m *memberLists) *list[*Protocol] { return m.protocols },
		func(e *classRWE) *lists.Array[list[*Protocol]] { return &e.protocols },
	}
)

var attachCases = [...]AttachCase{lists.ZeroToOne: AttachZeroToOne, lists.OneToMany: AttachOneToMany, lists.ManyToMany: AttachManyToMany}

// attachLocked puts lists in front of a realized class's own.
func (f listFamily[T]) attachLocked(c *Class, why Reason, added ...*list[T]) {
	array := f.array(c.ensureExtLocked(why))
	taken := array.AttachLists(added)
	for _, l := range slices.Backward(added) {
		l.rank = c.rt.nextSerialLocked()
	}
	if len(added) > 0 && c.rt.observed() {
		all := array.All()
		shown := exported(all[:min(len(all), len(added)+maxListsShown)])
		c.rt.recordLocked(Event{Kind: EventAttachLists, Class: c, Attach: &Attachment{
			Kind: added[0].kind, Case: attachCases[taken], Before: shown[len(added):], After: shown, Total: len(all),
		}})
	}
}

// addLocked attaches a list that a call such as AddProperty made.
func (f listFamily[T]) addLocked(c *Class, why Reason, kind ListKind, entry T) {
	l := newList(listHeader{class: c, origin: OriginAdded, author: c.rt.authorLocked()}, kind, []T{entry})
	f.attachLocked(c, why, l)
	c.rt.onUnloadLocked(l.author, func() { f.detachLocked(l) })
}

// detachLocked takes l, which may be nil, out of its class's rwe.
func (f listFamily[T]) detachLocked(l *list[T]) {
	if l != nil && !l.detached {
		array := f.array(l.class.rw.ext)
		array.Detach(olderThan(array.All(), l.rank+1))
		l.detached = true
		l.class.rt.nextSerialLocked()
	}
}

// olderThan returns the index of the first list that was attached before rank.
func olderThan[T any](ls []*list[T], rank uint64) int {
	return sort.Search(len(ls), func(i int) bool { return ls[i].rank < rank })
}

// of returns c's own lists of this kind, in search order.
func (f listFamily[T]) of(c *Class) []*list[T] {
	if ext := c.ext(); ext != nil {
		return f.array(ext).All()
	}
	return listOf(f.in(&c.ro.memberLists))
}

// onceRealizedLocked returns the lists that c will have, without realizing it.
func (f listFamily[T]) onceRealizedLocked(c *Class) []*list[T] {
	if waiting := c.rt.unattached[c]; waiting != nil {
		return append(f.newestFirst(waiting), f.of(c)...)
	}
	return f.of(c)
}

func (f listFamily[T]) newestFirst(halves []*categoryHalf) (ls []*list[T]) {
	for _, half := range slices.Backward(halves) {
		if l := f.in(&half.memberLists); l != nil {
			ls = append(ls, l)
		}
	}
	return ls
}

// entries returns a copy of every entry of c's own lists, in search order.
func (f listFamily[T]) entries(c *Class) (all []T) {
	if !c.valid() {
		return nil
	}
	c.lockRealized()
	defer c.rt.unlock()
	for _, l := range f.of(c) {
		all = append(all, l.entries...)
	}
	return all
}

// newMethodList makes an unsorted list, or nil if there are no definitions.
func newMethodList(h listHeader, defs []MethodDef) *list[Method] {
	l := newList(h, MethodList, make([]Method, len(defs)))
	for i, d := range defs {
		l.filter |= 1 << (d.sel.id() % 64)
		l.entries[i] = Method{id: d.sel.id(), position: uint32(i), sel: d.sel, imp: d.imp, list: l}
		if d.imp.takesNext() {
			l.entries[i].imp = d.imp.bind(l.entries[i].next())
		}
	}
	return l
}

// sortMethods orders a list by selector, once. Duplicates keep their order.
// Records move, so no *Method is handed out before this.
func sortMethods(l *list[Method]) {
	if l == nil || l.sorted {
		return
	}
	l.sorted = true
	// Sort small keys, and then move each record once, along the cycles.
	order := make([]uint64, 0, 32)
	for i := range l.entries {
		order = append(order, uint64(l.entries[i].id)<<32|uint64(i))
	}
	slices.Sort(order)
	for start := range order {
		if int(uint32(order[start])) == start {
			continue
		}
		first, to := l.entries[start], start
		for from := int(uint32(order[to])); from != start; to, from = from, int(uint32(order[from])) {
			l.entries[to], order[to] = l.entries[from], uint64(to)
		}
		l.entries[to], order[to] = first, uint64(to)
	}
}

// scanLimit is the size of range below which scanning beats bisecting.
const scanLimit = 4

// findMethod returns the first record for a selector in l, which may be nil.
func findMethod(l *list[Method], id uint32) *Method {
	if l == nil || l.filter>>(id%64)&1 == 0 {
		return nil
	}
	return bisect(l, id, nil)
}

// bisect is objc4's search of one list. If probes is not nil, it receives each
// record that was looked at.
func bisect(l *list[Method], id uint32, probes *[]Probe) *Method {
	methods := l.entries
	low, high := 0, len(methods)
	look := func(kind ProbeKind, i int) uint32 {
		if probes != nil {
			*probes = append(*probes, Probe{kind, i, low, high, cmp.Compare(id, methods[i].id)})
		}
		return methods[i].id
	}
	for l.sorted && high-low > scanLimit {
		middle := low + (high-low)/2
		switch found := look(ProbeBisect, middle); {
		case found < id:
			low = middle + 1
		case found > id:
			high = middle
		default:
			// The linker merges a category's methods in front of those they
			// override, so a hit is not enough: it must be the first.
			for middle > low && look(ProbeStepBack, middle-1) == id {
				middle--
			}
			return unlessRemoved(l, middle)
		}
	}
	for i := low; i < high; i++ {
		if look(ProbeScan, i) == id {
			return unlessRemoved(l, i)
		}
	}
	return nil
}

// unlessRemoved returns record i, or nil if it was removed. Its duplicates were then
// removed too, so the search can end.
func unlessRemoved(l *list[Method], i int) *Method {
	if l.removed(i) {
		return nil
	}
	return &l.entries[i]
}

// maxUnindexed is the most lists that a search passes one by one. Every added
// method is a list, so there may be thousands.
const maxUnindexed = 8

// attachMethodsLocked puts method lists in front of c's own.
func (c *Class) attachMethodsLocked(why Reason, added ...*list[Method]) {
	methodLists.attachLocked(c, why, added...)
	ext := c.rw.ext
	if ext.index == nil {
		if len(ext.methods.All()) <= maxUnindexed {
			return
		}
		ext.index, added = map[uint32][]*list[Method]{}, ext.methods.All()
	}
	for _, l := range slices.Backward(added) {
		for i := range l.entries {
			if id := l.entries[i].id; i == 0 || id != l.entries[i-1].id {
				ext.index[id] = slices.Insert(ext.index[id], 0, l)
			}
		}
	}
}

// detachMethodsLocked takes l out of its class's rwe, and out of the index.
func detachMethodsLocked(l *list[Method]) {
	methodLists.detachLocked(l)
	ext := l.class.rw.ext
	if len(ext.methods.All()) <= maxUnindexed/2 {
		ext.index = nil
	}
	for i := 0; i < len(l.entries) && ext.index != nil; i++ {
		id := l.entries[i].id
		if ext.index[id] = without(ext.index[id], l); len(ext.index[id]) == 0 {
			delete(ext.index, id)
		}
	}
}

// listsFor returns the method lists that may hold a selector, in search order.
func (ext *classRWE) listsFor(id uint32) []*list[Method] {
	if ext.index != nil {
		return ext.index[id]
	}
	return ext.methods.All()
}

// ownMethodLocked searches the lists of c alone, front to back.
func (c *Class) ownMethodLocked(sel *selector) (m *Method) {
	inline.Do(func() {
		if ext := c.ext(); ext != nil {
			m = firstMethod(ext.listsFor(sel.id()), sel.id())
		} else {
			m = findMethod(c.ro.methods, sel.id())
		}
	})
	return m
}

// ownMethodBeforeLocked searches only the lists that were attached before rank.
func (c *Class) ownMethodBeforeLocked(sel *selector, rank uint64) *Method {
	ls := listOf(c.ro.methods)
	if ext := c.ext(); ext != nil {
		ls = ext.listsFor(sel.id())
	}
	return firstMethod(ls[olderThan(ls, rank):], sel.id())
}

// methodAfterLocked finds what a next selector reaches in l's class: the method that
// comes after l's record at position. It works even once l is detached, for a call
// that is still running.
func methodAfterLocked(l *list[Method], sel *selector, position uint32) *Method {
	if first := findMethod(l, sel.id()); first != nil && !l.detached {
		for i := first.index(); i < len(l.entries) && l.entries[i].sel == sel; i++ {
			if l.entries[i].position > position {
				return &l.entries[i]
			}
		}
	}
	return l.class.ownMethodBeforeLocked(sel, l.rank)
}

// recordsOf yields the methods of the lists, less those that were removed.
func recordsOf(ls ...*list[Method]) iter.Seq[*Method] {
	return func(yield func(*Method) bool) {
		for _, l := range ls {
			for i := range l.entries {
				if !l.removed(i) && !yield(&l.entries[i]) {
					return
				}
			}
		}
	}
}

// firstMethod searches lists from the front, so that the newest one wins.
func firstMethod(ls []*list[Method], id uint32) *Method {
	for _, l := range ls {
		if m := findMethod(l, id); m != nil {
			return m
		}
	}
	return nil
}

// listsUpwardLocked yields the method lists of c, which may be nil, and then of its
// ancestors, as they will be once realized. It serves the searches that only report.
func (c *Class) listsUpwardLocked() iter.Seq[*list[Method]] {
	return func(yield func(*list[Method]) bool) {
		for k := c; k != nil; k = k.super() {
			for _, l := range methodLists.onceRealizedLocked(k) {
				if !yield(l) {
					return
				}
			}
		}
	}
}

// image returns the image that the list leaves with, or nil.
func (h *listHeader) image() *loadedImage {
	switch {
	case h.category != nil:
		return h.category.image
	case h.author != nil:
		return h.author
	}
	return h.class.image()
}

// removed reports whether RemoveMethods has taken entry i. The record stays in
// place, since a *Method is its address.
func (h *listHeader) removed(i int) bool { return h.history != nil && h.history[i].removed }
