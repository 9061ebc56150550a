package machine

import (
	"slices"

	"github.com/objc/objc/source/internal/check"
	"github.com/objc/objc/source/internal/types"
)

// A closure is the Value of a block.
type closure struct {
	fn       *Function
	captures []Word
	onStack  bool
}

// holds reports whether the block retains an object that it has captured as v.
func (c *closure) holds(v *check.Var) bool {
	return v.Type.IsCounted() && (v.Type.Ownership == types.Strong || v.Type.Ownership == types.Unstated && !c.onStack)
}

func (c *closure) Dispose(m *Machine) {
	for i, v := range slices.Backward(c.fn.Captures) {
		if v.ByRef || v.Type.IsAggregate() {
			m.drop(m.slot(c.captures[i]))
		} else if c.holds(v) {
			m.Release(c.captures[i])
		}
	}
}

// newBlock returns an owned block, which takes its own hold of what it captures.
func (m *Machine) newBlock(c *closure, class *Class) Word {
	for i, v := range c.fn.Captures {
		switch {
		case v.ByRef:
			m.slot(c.captures[i]).owners++
		case v.Type.IsAggregate():
			c.captures[i] = m.NewStruct(v.Type, c.captures[i]).base
		case c.holds(v):
			m.Retain(c.captures[i])
		}
	}
	kind := Counted
	if len(c.captures) == 0 {
		kind = Lasting
	}
	r := m.NewObject(kind, class, 24)
	r.Value = c
	return r.base
}

func (m *Machine) closureAt(block Word) *closure {
	c, ok := ValueAt[*closure](m, block)
	if !ok {
		m.Fail("bad access: expected a block, but %s", m.Explain(block))
	}
	return c
}

// BlockFunction returns the code of a block, whose first argument is the block.
func (m *Machine) BlockFunction(block Word) *Function { return m.closureAt(block).fn }

// CopyBlock is Block_copy.
func (m *Machine) CopyBlock(block Word) Word {
	if block == 0 || !m.closureAt(block).onStack {
		return m.Retain(block)
	}
	c := m.closureAt(block)
	return m.newBlock(&closure{fn: c.fn, captures: slices.Clone(c.captures)}, m.ClassNamed("__NSMallocBlock__"))
}

func (c *compiler) makeBlock(e *check.Expr) expr {
	m, fn, site, onStack := c.m, c.m.Function(e.Func), c.site(e.Pos), e.Word == 1
	sources := make([]expr, len(e.List))
	for i, source := range e.List {
		sources[i] = c.expr(source)
	}
	name := "__NSMallocBlock__"
	if len(sources) == 0 {
		return once(func() Word { return m.newBlock(&closure{fn: fn}, m.ClassNamed("__NSGlobalBlock__")) })
	} else if onStack {
		name = "__NSStackBlock__"
	}
	var class *Class
	return func(f frame) Word {
		captures := make([]Word, len(sources))
		for i, source := range sources {
			captures[i] = source(f)
		}
		if m.site = site; class == nil {
			class = m.ClassNamed(name)
		}
		return m.newBlock(&closure{fn, captures, onStack}, class)
	}
}
