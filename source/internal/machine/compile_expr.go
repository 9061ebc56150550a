package machine

import (
	"github.com/objc/objc/source/internal/check"
	"github.com/objc/objc/source/internal/types"
)

func constant(w Word) expr { return func(frame) Word { return w } }

func (c *compiler) expr(e *check.Expr) expr {
	c.deeper()
	defer func() { c.depth-- }()
	switch {
	case e.Op <= check.Missing:
		return c.operand(e)
	case e.Op <= check.Copy:
		return c.access(e)
	case e.Op <= check.Compound:
		return c.operation(e)
	case e.Op <= check.Defer:
		return c.invocation(e)
	}
	return c.counting(e)
}

func (c *compiler) operand(e *check.Expr) expr {
	m := c.m
	if e.Op == check.Const {
		return constant(e.Word)
	}
	// Nothing is made before it is reached, so that observers see it where it belongs.
	site := c.site(e.Pos)
	return once(func() Word {
		switch m.site = site; e.Op {
		case check.CString:
			return m.Literal(e.Text)
		case check.SelectorOf:
			return m.Selector(e.Text).Address
		case check.FuncOf:
			return m.Handle(m.Function(e.Func))
		case check.ObjCString:
			return m.Library.ConstantString(e.Text)
		case check.ProtocolOf:
			return m.Call(m.Function(m.Program.Function("objc_getProtocol")), m.Literal(e.Text))
		case check.ClassOf:
			if class := m.ClassNamed(e.Text); class != nil {
				return class.Address
			}
			m.end(2, "undefined symbol: the class '"+e.Text+"' has no @implementation in the files that were given")
		}
		m.end(2, e.Text)
		return 0
	})
}

func (c *compiler) operation(e *check.Expr) expr {
	switch e.Op {
	case check.Convert:
		return c.convert(e)
	case check.Binary:
		if !check.IsComparison(e.Text) {
			return c.arithmetic(e)
		}
	case check.Negate:
		x := c.expr(e.X)
		return func(f frame) Word { return x(f) ^ 1<<63 }
	case check.Choice:
		holds, yes, no := c.test(e.X), c.expr(e.Y), c.expr(e.Z)
		return func(f frame) Word {
			if holds(f) {
				return yes(f)
			}
			return no(f)
		}
	case check.Sequence:
		all := make([]expr, len(e.List))
		for i, step := range e.List {
			all[i] = c.expr(step)
		}
		return func(f frame) (last Word) {
			for _, step := range all {
				last = step(f)
			}
			return last
		}
	case check.Let:
		x := c.expr(e.X)
		slot := c.reserve(e.Var)
		y := c.expr(e.Y)
		c.top--
		return func(f frame) Word {
			f[slot] = x(f)
			return y(f)
		}
	case check.Compound:
		return c.compound(e)
	}
	holds := c.test(e)
	return func(f frame) Word {
		if holds(f) {
			return 1
		}
		return 0
	}
}

// arguments compiles the words of a call into the frame, after some leading ones
// that the caller fills. fill is nil if there are no others.
func (c *compiler) arguments(e *check.Expr, leading ...*types.Type) (start int, fill func(frame), site *Site) {
	start, site = c.top, c.site(e.Pos)
	for range leading {
		c.reserve(nil)
	}
	first, args := c.top, make([]expr, len(e.List))
	site.Args = leading
	for i, a := range e.List {
		args[i], site.Args = c.expr(a), append(site.Args, a.Type)
		c.reserve(nil)
	}
	c.top, site.count = start, len(site.Args)
	switch len(args) {
	case 0:
		return start, nil, site
	case 1:
		only := args[0]
		return start, func(f frame) { f[first] = only(f) }, site
	}
	return start, func(f frame) {
		for i, a := range args {
			f[first+i] = a(f)
		}
	}, site
}

func (c *compiler) invocation(e *check.Expr) expr {
	m := c.m
	switch e.Op {
	case check.Call:
		return c.call(e)
	case check.Send:
		return c.send(e)
	case check.MakeBlock:
		return c.makeBlock(e)
	}
	x := c.expr(e.X)
	if e.Op == check.CallBlock {
		start, fill, site := c.arguments(e, e.X.Type)
		return func(f frame) Word {
			if f[start] = x(f); fill != nil {
				fill(f)
			}
			m.site = site
			return m.closureAt(f[start]).fn.run(f[start:])
		}
	}
	site := c.site(e.Pos)
	if c.pushes++; e.Op == check.Defer {
		return func(f frame) Word {
			address := x(f)
			m.cleanups = append(m.cleanups, cleanup{call: func() { m.Call(m.Function(e.Func), address) }})
			return 0
		}
	}
	return func(f frame) Word {
		size := x(f)
		m.site = site
		r := m.Allocate(Local, size)
		r.Name, m.cleanups = e.Text, append(m.cleanups, cleanup{region: r})
		return r.base
	}
}

func (c *compiler) call(e *check.Expr) expr {
	m := c.m
	if e.X.Op == check.FuncOf {
		fn := m.Function(e.X.Func)
		start, fill, site := c.arguments(e)
		return func(f frame) Word {
			if fill != nil {
				fill(f)
			}
			m.site = site
			return fn.run(f[start:])
		}
	}
	callee := c.expr(e.X)
	start, fill, site := c.arguments(e)
	return func(f frame) Word {
		address := callee(f)
		if fill != nil {
			fill(f)
		}
		m.site = site
		return m.FunctionAt(address).run(f[start:])
	}
}

func (c *compiler) counting(e *check.Expr) expr {
	m, site := c.m, c.site(e.Pos)
	switch e.Op {
	case check.StoreStrong:
		return c.storeStrong(e)
	case check.Temporary:
		if e.X.Op == check.Claim {
			x := c.expr(e.X.X)
			return func(f frame) Word { return m.keep(x(f)) }
		}
		return c.temporary(e)
	}
	x := c.expr(e.X)
	switch e.Op {
	case check.Retain, check.Autorelease:
		count := (*Machine).Retain
		if e.Op == check.Autorelease {
			count = (*Machine).Autorelease
		}
		return func(f frame) Word {
			object := x(f)
			m.site = site
			return count(m, object)
		}
	case check.Claim:
		// A method that is called by name, as by performSelector:, may return no object at all.
		return func(f frame) Word {
			object := x(f)
			if object == m.handOff {
				m.handOff = 0
			} else if r := m.slot(object); r.base == object && r.Kind == Counted {
				m.Retain(object)
			}
			return object
		}
	case check.Settle:
		return func(f frame) Word {
			object := x(f)
			m.settle()
			return object
		}
	case check.Weaken:
		return func(f frame) Word {
			object := x(f)
			if m.site = site; object != 0 && m.LoadWeak(object) == 0 {
				m.Abort("Cannot form weak reference to instance (%#x) of class %s. It is possible that this object was over-released, or is in the process of deallocation.",
					object, m.ClassOf(object).Name())
			}
			return object
		}
	case check.LoadWeak:
		return func(f frame) Word { return m.LoadWeak(x(f)) }
	}
	return func(f frame) Word {
		mark := len(m.cleanups)
		value := x(f)
		if len(m.cleanups) > mark {
			m.unwind(mark)
		}
		return value
	}
}

func (c *compiler) temporary(e *check.Expr) expr {
	m, x := c.m, c.expr(e.X)
	if e.Type.Kind != types.Struct {
		return func(f frame) Word {
			object := x(f)
			if r := m.slot(object); r.base == object && r.Kind == Counted {
				m.cleanups = append(m.cleanups, cleanup{object: object})
			}
			return object
		}
	}
	return func(f frame) Word {
		address := x(f)
		r := m.RegionAt(address)
		if address == 0 { // from a message to nil
			r = m.NewStruct(e.Type, 0)
		} else if r == nil || r.Kind != Local {
			m.Fail("the call was to return '%v', but the function returns something else", e.Type)
		}
		m.cleanups = append(m.cleanups, cleanup{region: r})
		return r.base
	}
}
