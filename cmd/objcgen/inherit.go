package main

import (
	"cmp"
	"hash/crc32"
	"iter"
	"maps"
	"slices"
	"strings"
)

// relate gives the methods of one package's owners their selectors, checks each
// against those that it overrides, and lists every side's messages.
func (p *program) relate(owners []*owner) {
	for _, o := range owners {
		if o.isCategory {
			o.ancestor.categories = append(o.ancestor.categories, o)
		}
	}
	for _, o := range owners {
		p.relateOwner(o.ancestor) // so that its categories are taken in their order
		p.relateOwner(o)
		p.checkClassName(o)
	}
}

// relateOwner works from the top down, and visits a class just before its categories.
func (p *program) relateOwner(o *owner) {
	if o.related {
		return
	}
	o.related = true
	if o.ancestor != nil {
		p.relateOwner(o.ancestor)
	}
	if !o.isCategory {
		for a := o.ancestor; a != nil; a = a.ancestor {
			for _, category := range a.categories {
				p.relateOwner(category)
			}
		}
	}
	for _, s := range o.sides {
		if !o.isCategory && o.ancestor != nil {
			above := o.ancestor.sides[s.index]
			s.messages, s.slots = slices.Clone(above.messages), maps.Clone(above.slots)
		}
		for i, m := range s.methods {
			p.chooseSelector(m)
			p.checkOverride(m, s.methods[:i])
			s.add(m)
		}
		p.checkForgotten(s)
	}
	for _, category := range o.categories {
		p.relateOwner(category)
	}
}

// beneath yields the methods that one of s could override or hide, the nearest first.
func (s *side) beneath() iter.Seq[*method] {
	return func(yield func(*method) bool) {
		for class := s.ancestor; class != nil; class = class.ancestor {
			sides := []int{s.index}
			if s.index == classSide && class.ancestor == nil {
				sides = append(sides, instanceSide) // a class is an instance of the root class too
			}
			for _, index := range sides {
				for _, o := range append([]*owner{class}, class.categories...) {
					for _, m := range o.sides[index].methods {
						if o != s.owner && o.related && !yield(m) {
							return
						}
					}
				}
			}
		}
	}
}

// namesake returns the method beneath m that has its Go name, or nil. NSObject's do
// not count, since they have no Go methods: init(name string) is simply "init:".
func (p *program) namesake(s *side, name string) *method {
	for other := range s.beneath() {
		if other.name == name && other.side.owner != p.builtins && other.side.index == s.index {
			return other
		}
	}
	return nil
}

func (p *program) chooseSelector(m *method) {
	other := p.namesake(m.side, m.name)
	switch {
	case other == nil:
		m.selector = cmp.Or(m.selector, m.name+strings.Repeat(":", len(m.sig.params)))
	case m.selector == "" || m.selector == other.selector:
		m.selector = other.selector
	default:
		p.errorf(m.pos, "%s cannot send %s, since it already sends %v at %s", m.exported(), m.selector, other, p.where(other.pos))
	}
}

// checkOverride holds m against every method that one send could find in its place.
func (p *program) checkOverride(m *method, earlier []*method) {
	for _, other := range earlier {
		if other.selector == m.selector {
			p.errorf(m.pos, "%v is declared twice; the other is at %s", m, p.where(other.pos))
			return
		}
	}
	if m.hides && m.selector == "load" && m.byRuntime() {
		p.errorf(m.pos, "%v hides nothing: every +load runs", m)
	}
	rivals := slices.Collect(m.side.beneath())
	if m.side.isCategory {
		// An imported subclass could not know of this category.
		for _, o := range p.owners {
			if o.typ.Pkg() != m.side.typ.Pkg() && o.descendsFrom(m.side.above) {
				rivals = append(rivals, o.sides[m.side.index].methods...)
			}
		}
	}
	for _, other := range rivals {
		if other.selector == m.selector && !other.sig.equal(m.sig) {
			place := " at " + p.where(other.pos)
			if other.side.owner == p.builtins {
				place = ""
			}
			p.errorf(m.pos, "%v is a %s, but an override must have the signature of %v%s, which is a %s", m, p.spell(m.sig), other, place, p.spell(other.sig))
			return
		}
	}
}

func (o *owner) descendsFrom(class string) bool {
	for ; o != nil; o = o.ancestor {
		if o.above == class {
			return true
		}
	}
	return false
}

// checkForgotten reports a method that looks like an override, but has no
// directive. No message would ever reach it.
func (p *program) checkForgotten(s *side) {
	for name, pos := range s.others {
		if other := p.namesake(s, name); other != nil && other.side.typ.Pkg() == s.typ.Pkg() {
			p.errorf(pos, "%s has the name of %v at %s, but no //objc:method: add that, or rename it", name, other, p.where(other.pos))
		}
	}
}

func (p *program) checkClassName(o *owner) {
	if o.isCategory {
		return
	}
	if o.name == rootClass {
		p.errorf(o.typ.Pos(), "%s is the runtime's own class: give this one another name, with //objc:class Name", rootClass)
	}
	for _, other := range p.owners[:slices.Index(p.owners, o)] {
		if !other.isCategory && other.name == o.name && (other.typ.Pkg() == o.typ.Pkg() || o.descendsFrom(o.name)) {
			p.errorf(o.typ.Pos(), "the class %s is also declared at %s: give this one another name, with //objc:class Name", o.name, p.where(other.typ.Pos()))
		}
	}
}

// add makes m a message of its side, and of the class if its category joins that.
func (s *side) add(m *method) {
	if m.byRuntime() {
		return
	}
	class := s
	if s.isCategory {
		class = s.ancestor.sides[s.index]
	}
	// Slots count up from the root, as in a table of virtual functions. A category
	// from elsewhere cannot know the subclasses, so it picks a place far up. A
	// shared slot costs only time.
	slot, known := class.slots[m.selector]
	switch {
	case known:
	case s.isCategory && !s.joinsClass():
		slot = 64 + int((crc32.ChecksumIEEE([]byte(s.name))+uint32(len(s.messages)))%64)
	default:
		slot = len(class.slots)
		class.slots[m.selector] = slot
	}
	m.slot = slot
	s.answer(m)
	if s.joinsClass() {
		class.answer(m)
	}
}

func (s *side) answer(m *method) {
	if i := slices.IndexFunc(s.messages, func(old *method) bool { return old.name == m.name }); i >= 0 {
		s.messages[i] = m
	} else {
		s.messages = append(s.messages, m)
	}
}
