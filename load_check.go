package objc

// This file compares a batch's methods with each other and with the runtime's, and
// refuses those that would hide what they should not. It changes nothing.

// arrivals are the lists that a batch brings.
type arrivals struct {
	targets []*Class // the classes and metaclasses that get any
	halves  map[*Class][]*categoryHalf
}

func (b *batch) arrivals() arrivals {
	a := arrivals{halves: map[*Class][]*categoryHalf{}}
	for _, image := range b.images {
		for _, c := range image.classes {
			a.targets = append(a.targets, c, c.class())
		}
		for _, cat := range image.categories {
			for _, half := range cat.halves {
				if half == nil {
					continue
				}
				if a.halves[half.target] == nil && cat.class.pair.draft == nil {
					a.targets = append(a.targets, half.target)
				}
				a.halves[half.target] = append(a.halves[half.target], half)
			}
		}
	}
	return a
}

// listsOf returns the method lists that c will have once the batch is loaded.
func (a arrivals) listsOf(c *Class) []*list[Method] {
	return append(methodLists.newestFirst(a.halves[c]), methodLists.onceRealizedLocked(c)...)
}

func (b *batch) brings(l *list[Method]) bool {
	return l.Image() != nil && b.byDef[l.Image()] == l.image()
}

// refuseClashes reports a fault for each clash that the batch would win.
func (b *batch) refuseClashes() {
	var finder clashFinder
	a := b.arrivals()
	for _, c := range a.targets {
		for _, clash := range finder.find(c, a.listsOf(c)) {
			if b.brings(clash.Winner.(*list[Method])) {
				err := errorf(ErrConflict, "%v", clash)
				err.Class, err.Selector = c.ro.name, clash.Selector
				b.faults = append(b.faults, err)
			}
		}
	}
}

// refuseOtherSignatures reports a fault for each method that would hide one of
// its class with another signature, since every send of the old one would panic.
// With strict, that goes for the methods of ancestors and descendants too.
func (b *batch) refuseOtherSignatures(strict bool) {
	if len(b.overloaded) == 0 {
		return
	}
	a := b.arrivals()
	typedMethods := func(c *Class) (all []*Method) {
		for _, l := range a.listsOf(c) {
			for i := range l.entries {
				if m := &l.entries[i]; b.overloaded[m.sel] && m.imp.typ.sig != variadic && (l.history == nil || l.history[i].matters()) {
					all = append(all, m)
				}
			}
		}
		return all
	}
	checked := map[*Class]bool{}
	check := func(c *Class) {
		if checked[c] {
			return
		}
		checked[c] = true
		first := map[*selector]*Method{}
		for k := c; k != nil && k.meta == c.meta && (k == c || strict && len(first) > 0); k = k.super() {
			for _, hidden := range typedMethods(k) {
				m := first[hidden.sel]
				switch {
				case m == nil && k == c:
					first[hidden.sel] = hidden
				case m != nil && m.imp.typ.sig != hidden.imp.typ.sig && (b.brings(m.list) || b.brings(hidden.list)):
					err := c.methodErrorf(m.sel.name, ErrSignature, "%v is a %v, but it would hide %v, which is a %v", m, m.imp.typ.sig, hidden, hidden.imp.typ.sig)
					if !b.brings(m.list) {
						m = hidden
					}
					b.fault(m.list.image(), nil, err)
					delete(first, hidden.sel)
				}
			}
		}
	}
	for _, c := range a.targets {
		if check(c); strict {
			for _, k := range c.nonMeta.familyLocked()[1:] {
				if c.meta {
					k = k.class()
				}
				check(k)
			}
		}
	}
}
