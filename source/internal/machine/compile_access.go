package machine

import (
	"encoding/binary"

	"github.com/objc/objc/source/internal/check"
	"github.com/objc/objc/source/internal/types"
)

// slotOf returns the word of the frame that holds e's value, if there is one.
func (c *compiler) slotOf(e *check.Expr) (int, bool) {
	for e.Op == check.Convert && isSameWord(e.X.Type, e.Type) {
		e = e.X
	}
	if e.Op != check.Variable || e.Var.Static || e.Var.InMemory && !e.Var.Type.IsAggregate() {
		return 0, false
	}
	return c.slots[e.Var], true
}

// A place is an lvalue in memory, at an offset from a base.
type place struct {
	base   expr // nil if the base is in slot
	slot   int
	offset Word
}

func (p place) at(f frame) Word {
	if p.base == nil {
		return f[p.slot] + p.offset
	}
	return p.base(f) + p.offset
}

func (c *compiler) place(e *check.Expr) place {
	m := c.m
	switch {
	case e.Op == check.Memory:
		p := place{offset: e.Word}
		if e.Ivar != nil {
			p.offset += Word(e.Ivar.Offset)
		}
		var inFrame bool
		if p.slot, inFrame = c.slotOf(e.X); !inFrame {
			p.base = c.expr(e.X)
		}
		return p
	case e.Op != check.Variable:
		return place{base: c.expr(e)} // it is Missing
	case !e.Var.Static:
		return place{slot: c.slots[e.Var]}
	}
	if e.Var.Defined && e.Var.Init == nil || m.statics[e.Var] != 0 {
		return place{base: constant(m.static(e.Var))}
	}
	site := c.site(e.Pos)
	return place{base: once(func() Word {
		if m.site = site; !e.Var.Defined {
			m.end(2, "undefined symbol: the variable '"+e.Var.Name+"' is declared, but no file defines it, and it is not in the subset")
		}
		return m.static(e.Var)
	})}
}

func (c *compiler) access(e *check.Expr) expr {
	m, site := c.m, c.site(e.Pos)
	switch e.Op {
	case check.Address:
		return c.place(e.X).at
	case check.Store:
		return c.store(e)
	case check.Zero:
		p, size := c.place(e.X), Word(e.X.Var.Type.Size())
		return func(f frame) Word {
			clear(m.writing(site, p.at(f), size))
			return 0
		}
	case check.Copy:
		x, size, strong := c.expr(e.X), Word(e.Type.Size()), e.Type.StrongOffsets()
		return func(f frame) Word {
			from := x(f)
			m.reading(site, from, size)
			return m.newLocal(size, strong, from).base
		}
	}
	if slot, ok := c.slotOf(e); ok {
		return func(f frame) Word { return f[slot] }
	}
	p, kind, size := c.place(e), e.Type.Kind, Word(e.Type.Size())
	switch slot, offset := p.slot, p.offset; {
	case e.Type.IsAggregate() || kind == types.Void:
		if p.base != nil && offset == 0 {
			return p.base
		}
		return p.at
	case e.Bits > 0:
		return func(f frame) Word { return extract(e, Decode(kind, m.reading(site, p.at(f), size))>>e.Shift) }
	case size == 8 && p.base == nil:
		return func(f frame) Word { return m.word(site, f[slot]+offset) }
	case size == 8:
		return func(f frame) Word { return m.word(site, p.base(f)+offset) }
	case kind == types.Int:
		return func(f frame) Word { return Word(int32(binary.LittleEndian.Uint32(m.reading(site, p.at(f), 4)))) }
	}
	return func(f frame) Word { return Decode(kind, m.reading(site, p.at(f), size)) }
}

// extract returns the value of a bit-field from the low bits of w.
func extract(field *check.Expr, w Word) Word {
	spare := 64 - field.Bits
	if field.Type.IsSigned() {
		return Word(int64(w<<spare) >> spare)
	}
	return w << spare >> spare
}

func (c *compiler) store(e *check.Expr) expr {
	m, site, target, y := c.m, c.site(e.Pos), e.X, c.expr(e.Y)
	if target.Op == check.Variable && !target.Var.InMemory {
		slot := c.slots[target.Var]
		return func(f frame) Word {
			value := y(f)
			f[slot] = value
			return value
		}
	}
	p, kind, size := c.place(target), target.Type.Kind, Word(target.Type.Size())
	switch {
	case target.Type.IsAggregate():
		strong := target.Type.StrongOffsets()
		return func(f frame) Word {
			from, to := y(f), p.at(f)
			if strong != nil { // the old references go when the new ones are safe
				m.site = site
				defer m.drop(m.swapStrong(from, to, size, strong))
			}
			copy(m.writing(site, to, size), m.reading(site, from, size))
			return to
		}
	case target.Bits > 0:
		mask := (Word(1)<<target.Bits - 1) << target.Shift
		return func(f frame) Word {
			value := y(f)
			b := m.writing(site, p.at(f), size)
			unit := kind
			if unit == types.Bool {
				unit = types.UChar
			}
			Encode(unit, b, Decode(unit, b)&^mask|value<<target.Shift&mask)
			return extract(target, value)
		}
	case size == 8:
		return func(f frame) Word {
			value := y(f)
			binary.LittleEndian.PutUint64(m.writing(site, p.at(f), 8), value)
			return value
		}
	}
	return func(f frame) Word {
		value := y(f)
		Encode(kind, m.writing(site, p.at(f), size), value)
		return value
	}
}

// swapStrong retains the references in one struct, and returns a Local that has taken over those in another.
func (m *Machine) swapStrong(from, to, size Word, strong []int) *Region {
	for _, offset := range strong {
		m.Retain(m.word(m.site, from+Word(offset)))
	}
	old := m.newLocal(size, nil, to)
	old.strong = strong
	return old
}

func (c *compiler) storeStrong(e *check.Expr) expr {
	m, site, y := c.m, c.site(e.Pos), c.expr(e.Y)
	if e.X.Op == check.Variable && !e.X.Var.InMemory {
		slot := c.slots[e.X.Var]
		return func(f frame) Word {
			value := y(f)
			old := f[slot]
			if f[slot] = value; old != 0 {
				m.site = site
				m.Release(old)
			}
			return value
		}
	}
	p := c.place(e.X)
	return func(f frame) Word {
		value := y(f)
		b := m.writing(site, p.at(f), 8)
		old := binary.LittleEndian.Uint64(b)
		if binary.LittleEndian.PutUint64(b, value); old != 0 {
			m.site = site
			m.Release(old)
		}
		return value
	}
}
