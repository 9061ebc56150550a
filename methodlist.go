package objc

import (
	"cmp"
	"iter"
	"slices"
)

func newMethodList(h listHeader, defs []MethodDef) *list[Method] {
	l := newList(h, MethodList, make([]Method, len(defs)))
	for i, d := range defs {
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
// If probes is not nil, it receives each record that was looked at.
func findMethod(l *list[Method], id uint32, probes *[]Probe) *Method {
	m := bisect(l, id, probes)
	if m != nil && l.history != nil && l.removed(m.index()) {
		return nil // and so are its duplicates
	}
	return m
}

func bisect(l *list[Method], id uint32, probes *[]Probe) *Method {
	if l == nil {
		return nil
	}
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
			return &methods[middle]
		}
	}
	for i := low; i < high; i++ {
		if look(ProbeScan, i) == id {
			return &methods[i]
		}
	}
	return nil
}

// maxUnindexed is the most lists that a search passes one by one. Every added
// method is a list, so there may be thousands.
const maxUnindexed = 8

// attachMethods puts method lists in front of c's own.
func (c *Class) attachMethods(why Reason, added ...*list[Method]) {
	methodLists.attach(c, why, added...)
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

func detachMethods(l *list[Method]) {
	methodLists.detach(l)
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

// listsFor returns those of c's own lists that may hold sel, in search order.
func (c *Class) listsFor(sel *selector) []*list[Method] {
	if ext := c.ext(); ext != nil && ext.index != nil {
		return ext.index[sel.id()]
	}
	return methodLists.of(c)
}

// ownMethod searches the lists of c alone, front to back.
func (c *Class) ownMethod(sel *selector) *Method {
	if c.ext() != nil {
		return firstMethod(c.listsFor(sel), sel.id())
	}
	return findMethod(c.ro.methods, sel.id(), nil)
}

// ownMethodBefore searches only the lists that were attached before rank.
func (c *Class) ownMethodBefore(sel *selector, rank uint64) *Method {
	ls := c.listsFor(sel)
	return firstMethod(ls[olderThan(ls, rank):], sel.id())
}

// methodAfter returns the method of l's class that the record defined at position
// hides. That holds even once l is detached, for a call that is still running.
func methodAfter(l *list[Method], sel *selector, position uint32) *Method {
	if first := findMethod(l, sel.id(), nil); first != nil && !l.detached {
		for i := first.index(); i < len(l.entries) && l.entries[i].sel == sel; i++ {
			if l.entries[i].position > position {
				return &l.entries[i]
			}
		}
	}
	return l.class.ownMethodBefore(sel, l.rank)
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

func firstMethod(ls []*list[Method], id uint32) *Method {
	for _, l := range ls {
		if m := findMethod(l, id, nil); m != nil {
			return m
		}
	}
	return nil
}
