package objc

import (
	"cmp"
	"slices"
)

func newMethodList(h listHeader, defs []MethodDef) *list[Method] {
	l := newList(h, MethodList, make([]Method, len(defs)))
	for i, d := range defs {
		l.entries[i] = Method{id: d.sel.id(), position: uint32(i), sel: d.sel, imp: d.imp, list: l}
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

// ownMethod searches the lists of c alone, front to back.
func (c *Class) ownMethod(sel *selector) *Method {
	if ext := c.ext(); ext != nil {
		return firstMethod(ext.methods.All(), sel.id())
	}
	return findMethod(c.ro.methods, sel.id(), nil)
}

func firstMethod(ls []*list[Method], id uint32) *Method {
	for _, l := range ls {
		// Every added method is a list of one, so there may be thousands to pass.
		if len(l.entries) == 1 && l.entries[0].id != id {
			continue
		}
		if m := findMethod(l, id, nil); m != nil {
			return m
		}
	}
	return nil
}
