package machine

import (
	"github.com/objc/objc/source/internal/check"
	"github.com/objc/objc/source/internal/scan"
	"github.com/objc/objc/source/internal/types"
)

// The three kinds of closure.
type (
	expr = func(f frame) Word
	test = func(f frame) bool
	stmt = func(f frame) flow
)

// A compiler turns one function into closures.
type compiler struct {
	m     *Machine
	fn    *check.Func
	slots map[*check.Var]int
	top   int // the first word of the frame that is not in use
	size  int // of the frame

	result int // the word that a return fills
	depth  int // of the closure that is being made
	weight int // the greatest depth
	pushes int // Allocas and Defers so far
	labels []int
}

func (c *compiler) site(pos scan.Pos) *Site { return &Site{Pos: pos, In: c.fn} }

// reserve takes the next word of the frame, for v if that is set.
func (c *compiler) reserve(v *check.Var) int {
	if v != nil {
		c.slots[v] = c.top
	}
	c.top++
	c.size = max(c.size, c.top)
	return c.top - 1
}

func (c *compiler) deeper() {
	c.depth++
	c.weight = max(c.weight, c.depth)
}

func (m *Machine) compile(fn *Function) func(frame) Word {
	m.Program.Finish(fn.Func)
	c := &compiler{m: m, fn: fn.Func, slots: map[*check.Var]int{}}
	switch {
	case fn.Getter != nil:
		if fn.Getter.Type.Size() == 8 {
			fn.field = Word(fn.Getter.Offset)
		}
		return m.getter(fn.Getter)
	case fn.Setter != nil:
		return m.setter(fn.Setter)
	case fn.Body != nil:
		return c.function()
	case !fn.System:
		m.end(2, "undefined symbol: the function '"+fn.Name+"' is declared, but no file defines it, and it is not in the subset")
	}
	code, params := m.Library.Native(fn.Func), len(fn.Type.Params)
	return func(f frame) Word {
		if count := m.site.count; count < params {
			return m.spill(func(f frame) Word { clear(f[count:params]); return code(f) }, f[:count], params)
		}
		return code(f)
	}
}

func (m *Machine) getter(ivar *check.Ivar) func(frame) Word {
	kind, size, offset := ivar.Type.Kind, Word(ivar.Type.Size()), Word(ivar.Offset)
	if size == 8 {
		return func(f frame) Word { return m.word(m.site, f[0]+offset) }
	}
	return func(f frame) Word { return Decode(kind, m.reading(m.site, f[0]+offset, size)) }
}

func (m *Machine) setter(ivar *check.Ivar) func(frame) Word {
	kind, size, offset := ivar.Type.Kind, Word(ivar.Type.Size()), Word(ivar.Offset)
	return func(f frame) Word {
		var value Word
		if m.site.count > 2 {
			value = f[2]
		}
		Encode(kind, m.writing(m.site, f[0]+offset, size), value)
		return 0
	}
}

func (c *compiler) function() func(frame) Word {
	m, params, handsOff := c.m, len(c.fn.Params), c.fn.HandsOff
	prologue := c.prologue()
	c.result = c.reserve(nil)
	body := c.stmt(c.fn.Body)
	result, size, weight, end := c.result, c.size, c.weight+3, c.site(c.fn.Body.Pos)

	var run func(frame) Word
	run = func(f frame) Word {
		caller := m.site
		if len(f) < size {
			return m.spill(run, f[:caller.count], max(size, caller.count))
		}
		if caller.count < params {
			clear(f[caller.count:params]) // where a Mac would leave whatever the registers hold
		}
		depth, mark := len(m.calls), len(m.cleanups)
		m.calls = append(m.calls, caller)
		if m.weight += weight; depth > MaxDepth || m.weight > maxWeight || m.stopped.Load() {
			m.enter()
		}
		m.yield()
		for _, step := range prologue {
			step(f)
		}
		f[result] = 0
		body(f)
		if len(m.cleanups) > mark {
			m.site = end
			m.unwind(mark)
		}
		m.weight -= weight
		m.site, m.calls = caller, m.calls[:depth]
		if handsOff {
			m.settle()
			m.handOff = f[result]
		}
		return f[result]
	}
	return run
}

// prologue gives the parameters and captures their words, and returns what sets them up.
func (c *compiler) prologue() (steps []func(frame)) {
	m, fn := c.m, c.fn
	for _, v := range fn.Params {
		c.reserve(v)
	}
	if fn.Rest != nil {
		slot := c.reserve(fn.Rest)
		steps = append(steps, func(f frame) { f[slot] = m.newVaList(f, slot) })
	}
	if first := c.top; len(fn.Captures) > 0 {
		steps = append(steps, func(f frame) { copy(f[first:], m.closureAt(f[0]).captures) })
	}
	for _, v := range fn.Captures {
		if slot := c.reserve(v); v.InMemory && !v.ByRef && !v.Type.IsAggregate() {
			steps = append(steps, c.moveToMemory(v, slot))
		}
	}
	for slot, v := range fn.Params {
		if v.Type.IsInteger() && v.Type.Size() < 8 && fn.Selector != "" {
			// A message may be sent with other types than the method's.
			steps = append(steps, func(f frame) { f[slot] = types.Wrap(v.Type.Kind, f[slot]) })
		}
		counted := v.Type.Ownership == types.Strong && v.Type.IsCounted() && !v.Borrowed
		if counted && !v.Consumed {
			steps = append(steps, func(f frame) { m.Retain(f[slot]) })
		}
		if v.InMemory {
			steps = append(steps, c.moveToMemory(v, slot))
		} else if counted {
			steps = append(steps, func(f frame) { m.cleanups = append(m.cleanups, cleanup{variable: &f[slot]}) })
		}
	}
	return steps
}

func strongOffsets(v *check.Var) []int {
	if v.Borrowed {
		return nil
	}
	return v.Type.StrongOffsets()
}

// moveToMemory replaces the value in a word by the address of a copy.
func (c *compiler) moveToMemory(v *check.Var, slot int) func(frame) {
	m, t, strong := c.m, v.Type, strongOffsets(v)
	return func(f frame) {
		var r *Region
		if t.IsAggregate() {
			r = m.newLocal(Word(t.Size()), strong, f[slot])
		} else {
			r = m.newLocal(Word(t.Size()), strong, 0)
			Encode(t.Kind, r.data, f[slot])
		}
		r.Name, f[slot] = v.Name, r.base
		m.cleanups = append(m.cleanups, cleanup{region: r})
	}
}

// newVaList copies the arguments from first on to memory, with their types as its Value.
func (m *Machine) newVaList(f frame, first int) Word {
	rest := f[first:max(first, m.site.count)]
	r := m.Allocate(Local, 8*Word(len(rest)))
	for i, w := range rest {
		Encode(types.Long, r.data[8*i:], w)
	}
	if r.Name = "the variable arguments"; len(m.site.Args) > first {
		r.Value = m.site.Args[first:]
	}
	m.cleanups = append(m.cleanups, cleanup{region: r})
	return r.base
}

// VaList returns the arguments that a va_list has not yet reached, and their types if they are known.
func (m *Machine) VaList(list Word) (words []Word, kinds []*types.Type) {
	r := m.Containing(list)
	if r == nil {
		return nil, nil
	}
	for rest := r.data[list-r.base:]; len(rest) >= 8; rest = rest[8:] {
		words = append(words, Decode(types.Long, rest))
	}
	kinds, _ = r.Value.([]*types.Type)
	return words, kinds[max(0, len(kinds)-len(words)):]
}

// static returns the address of a static variable, which is set up on first use.
func (m *Machine) static(v *check.Var) Word {
	if address, ok := m.statics[v]; ok {
		return address
	}
	r := m.Allocate(Static, Word(v.Type.Size()))
	r.Name, m.statics[v] = v.Name, r.base
	if v.Init != nil {
		c := &compiler{m: m, fn: &check.Func{Name: v.Name, System: true}, slots: map[*check.Var]int{}}
		setUp, mark := c.expr(v.Init), len(m.cleanups)
		m.reenter(func(frame) Word { return m.spill(setUp, nil, c.size+1) }, nil)
		m.unwind(mark)
	}
	return r.base
}

// once returns a closure that computes its value when it is first run.
func once(compute func() Word) expr {
	var value Word
	return func(frame) Word {
		if value == 0 {
			value = compute()
		}
		return value
	}
}
