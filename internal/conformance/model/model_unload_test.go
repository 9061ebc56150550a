package model_test

import (
	"cmp"
	"slices"

	"github.com/objc/objc"
)

// The model unloads as the rule is worded: it plays the history again without the image.

// A swizzle exchanges the functions of a and b, or gives imp to a.
type swizzle struct {
	author *loaded
	a, b   *record
	imp    *function
}

func (s swizzle) play() {
	if s.b != nil {
		s.a.imp, s.b.imp = s.b.imp, s.a.imp
	} else {
		s.a.imp = s.imp
	}
}

func (s swizzle) records() []*record { return []*record{s.a, cmp.Or(s.b, s.a)} }

type move struct {
	author          *loaded
	class, from, to *class
}

type undo struct {
	author *loaded
	run    func()
}

func (m *model) as(author *loaded, f func()) {
	outer := m.author
	m.author = author
	f()
	m.author = outer
}

func (m *model) acting() *loaded {
	if m.author == nil || m.author.gone {
		return nil
	}
	return m.author
}

func (m *model) onUnload(f func()) { m.undos = append(m.undos, undo{m.acting(), f}) }

func (m *model) swizzle(s swizzle) {
	s.author = m.acting()
	s.play()
	m.swizzles = append(m.swizzles, s)
}

func (m *model) unload(batch []*image) error { // IMG-09 and IMG-10 as this library has them
	for _, img := range batch {
		if m.find(img) == nil {
			return objc.ErrNotFound
		}
	}
	var leaving func(*loaded) bool
	leaving = func(l *loaded) bool {
		return l != nil && (slices.Contains(batch, l.image) && !l.gone || leaving(l.author))
	}

	supers := map[*class]*class{}
	for _, c := range m.classes {
		supers[c] = c.super
	}
	if !m.undoMoves(leaving) || m.inUse(leaving) || m.builtOnSwizzles(leaving) && m.choose() {
		for c, super := range supers {
			if super != nil {
				c.setSuper(super)
			}
		}
		return objc.ErrInUse
	}

	m.replaySwizzles(leaving)
	for _, u := range slices.Backward(m.undos) {
		if leaving(u.author) {
			u.run()
		}
	}
	m.undos = slices.DeleteFunc(m.undos, func(u undo) bool { return leaving(u.author) })
	m.moves = slices.DeleteFunc(m.moves, func(move move) bool { return leaving(move.author) })
	for name, c := range m.classes {
		if leaving(c.image) {
			c.disposed = true
			delete(m.classes, name)
		}
		for _, h := range []*class{c, c.meta} {
			h.records = slices.DeleteFunc(h.records, func(r *record) bool { return leaving(r.image) })
		}
	}
	gone := slices.DeleteFunc(slices.Clone(m.images), func(l *loaded) bool { return !leaving(l) })
	m.images = slices.DeleteFunc(m.images, leaving)
	for _, l := range gone {
		l.gone, l.author = true, nil
	}
	return nil
}

func (m *model) undoMoves(leaving func(*loaded) bool) bool {
	for _, move := range slices.Backward(m.moves) {
		if c := move.class; leaving(move.author) && !c.disposed {
			if c.super != move.to || move.from.disposed || move.from.isBelow(c) {
				return false
			}
			c.setSuper(move.from)
		}
	}
	return true
}

func (m *model) inUse(leaving func(*loaded) bool) bool {
	for _, c := range m.classes {
		if c.super != nil && !leaving(c.image) && leaving(c.super.image) {
			return true
		}
	}
	for _, img := range m.images {
		for _, p := range img.categories {
			hasEffect := len(p.methods)+len(p.classMethods) > 0 // CAT-04
			if hasEffect && !leaving(img) && leaving(m.classes[p.class].image) {
				return true
			}
		}
	}
	return false
}

// builtOnSwizzles reports whether a swizzle that stays has touched a record of the
// images, or one that they have swizzled. Only then may Unload refuse for it.
func (m *model) builtOnSwizzles(leaving func(*loaded) bool) bool {
	touched := map[*record]bool{}
	for _, s := range m.swizzles {
		for _, r := range s.records() {
			if !leaving(s.author) && (touched[r] || leaving(r.image) || leaving(r.class.image)) {
				return true
			}
			touched[r] = touched[r] || leaving(s.author)
		}
	}
	return false
}

func (m *model) replaySwizzles(leaving func(*loaded) bool) {
	// Without a record, a swizzle would have met the one that it hides.
	instead := func(r *record) *record {
		for hidden := r; hidden != nil && !leaving(r.class.image) && !r.removed; hidden = r.class.own(r.sel, hidden.rank) {
			if !leaving(hidden.image) {
				return hidden
			}
		}
		return r
	}
	all := m.swizzles
	gone := func(r *record) bool { return leaving(r.image) || leaving(r.class.image) }
	replay := func(skip func(*record) bool) (stranded bool) {
		for _, s := range all {
			for _, r := range s.records() {
				r.imp = r.first
			}
		}
		m.swizzles = nil
		for _, s := range all {
			if s.a, s.b = instead(s.a), instead(s.b); !leaving(s.author) && !slices.ContainsFunc(s.records(), skip) {
				s.play()
				m.swizzles = append(m.swizzles, s)
			}
		}
		return slices.ContainsFunc(m.swizzles, func(s swizzle) bool {
			return slices.ContainsFunc(s.records(), func(r *record) bool { return !gone(r) && !r.removed && leaving(r.imp.supplier) && !r.imp.byHost })
		})
	}
	// If that leaves the images' code behind, the swizzles of their records could not have happened.
	if replay(func(*record) bool { return false }) {
		replay(gone)
	}
}
