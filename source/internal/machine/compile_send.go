package machine

import (
	"encoding/binary"

	"github.com/objc/objc"
	"github.com/objc/objc/source/internal/check"
	"github.com/objc/objc/source/internal/types"
)

// A sender is one send in the program.
type sender struct {
	sel  *Selector
	key  objc.Sel // sel, or its form for super
	site *Site

	// known remembers which functions some IMPs are, so that a send needs no map.
	// It is no cache of lookups: the runtime is asked for the IMP every time.
	known [4]struct {
		imp objc.IMP
		fn  *Function
	}
}

func (c *compiler) send(e *check.Expr) expr {
	m, s := c.m, &sender{sel: c.m.Selector(e.Text)}
	if s.key = s.sel.Sel; e.Class != nil {
		s.key = s.key.Super(e.Class.Name)
	}
	slot, inFrame := c.slotOf(e.X)
	// In a.b.c, ARC keeps a.b while c runs. That can wait until c is known to be more than a getter.
	unkept := len(e.List) == 0 && isResult(e.X)
	receiver := c.expr
	if unkept {
		receiver = c.glance
	}
	self := receiver(e.X)
	start, fill, site := c.arguments(e, e.X.Type, types.Of(types.Selector))
	s.site = site
	switch {
	case inFrame && fill == nil:
		return func(f frame) Word { return m.send(s, f[slot], f[start:], false) }
	case fill == nil:
		return func(f frame) Word { return m.send(s, self(f), f[start:], unkept) }
	}
	return func(f frame) Word {
		object := self(f)
		fill(f)
		return m.send(s, object, f[start:], false)
	}
}

func (m *Machine) send(s *sender, self Word, args frame, unkept bool) Word {
	if self == 0 {
		return 0
	}
	m.site = s.site
	r := m.slot(self)
	if r.base != self || r.Object == nil {
		m.badReceiver(self, s.sel)
	}
	imp := r.Object.Class().Implementation(s.key)
	fn := s.known[0].fn
	if s.known[0].imp != imp {
		fn = m.bind(s, imp)
	}
	if fn != nil && fn.field != 0 && int(fn.field)+8 <= len(r.data) {
		return binary.LittleEndian.Uint64(r.data[fn.field:])
	}
	if args[1], args[0] = s.sel.Address, self; unkept {
		m.keep(self)
	}
	if fn == nil {
		return m.forward(imp, args)
	}
	return fn.run(args)
}

// bind returns the function that an IMP is, or nil if it forwards.
func (m *Machine) bind(s *sender, imp objc.IMP) *Function {
	for i := range s.known {
		if k := &s.known[i]; k.imp == imp {
			return k.fn
		} else if k.fn == nil {
			if fn := m.byIMP[imp]; fn != nil {
				k.imp, k.fn = imp, fn
			}
			return k.fn
		}
	}
	return m.byIMP[imp]
}

// isResult reports whether e is the object that a call returns under ARC.
func isResult(e *check.Expr) bool { return e.Op == check.Temporary && e.X.Op == check.Claim }

// keep holds the result of a call to the end of the full expression. It may be
// no object at all, if the method was called by name.
func (m *Machine) keep(result Word) Word {
	if r := m.slot(result); r.base == result && r.Kind == Counted {
		if result == m.handOff {
			m.handOff = 0
		} else {
			m.Retain(result)
		}
		m.cleanups = append(m.cleanups, cleanup{object: result})
	}
	return result
}

// glance compiles a value that is only looked at, so a result that someone else owns need not be kept.
func (c *compiler) glance(e *check.Expr) expr {
	inner := e
	for inner.Op == check.Convert && isSameWord(inner.X.Type, inner.Type) {
		inner = inner.X
	}
	if !isResult(inner) {
		return c.expr(e)
	}
	m, x := c.m, c.expr(inner.X.X)
	return func(f frame) Word {
		result := x(f)
		if m.handOff != 0 && result == m.handOff {
			m.keep(result)
		}
		return result
	}
}
