package machine

import (
	"slices"

	"github.com/objc/objc/source/internal/check"
)

// A flow is how a statement has ended.
type flow uint8

const (
	onward flow = iota
	broke
	continued
	returned
	jumped // to the label in Machine.seeking
)

// A goto or a switch reaches its label by seeking: while Machine.seeking is
// set, each statement that holds the label passes straight to the part that
// holds it. Statements with no label inside never look.

// labelled compiles a statement, and also returns the labels inside it.
func (c *compiler) labelled(s *check.Stmt) (stmt, []int) {
	first := len(c.labels)
	code := c.stmt(s)
	return code, slices.Clip(c.labels[first:])
}

func (c *compiler) stmt(s *check.Stmt) stmt {
	c.deeper()
	defer func() { c.depth-- }()
	m := c.m
	switch s.Kind {
	case check.Block:
		return c.block(s, nil)
	case check.Eval:
		return c.eval(s.X)
	case check.If:
		return c.ifStmt(s)
	case check.Loop, check.DoLoop:
		return c.loop(s)
	case check.Switch:
		return c.switchStmt(s)
	case check.Labelled:
		c.labels = append(c.labels, s.Label)
		body, label := c.stmt(s.Body), s.Label
		return func(f frame) flow {
			if m.seeking == label {
				m.seeking = 0
			}
			return body(f)
		}
	case check.Goto:
		site := c.site(s.Pos)
		return func(frame) flow {
			m.poll(site)
			m.seeking = s.Label
			return jumped
		}
	case check.Break:
		return func(frame) flow { return broke }
	case check.Continue:
		return func(frame) flow { return continued }
	case check.Return:
		if s.X == nil {
			return func(frame) flow { return returned }
		}
		x, result := c.expr(s.X), c.result
		return func(f frame) flow {
			f[result] = x(f)
			return returned
		}
	case check.Pool:
		body, end := c.stmt(s.Body), c.site(s.Pos)
		return func(f frame) flow {
			mark := len(m.PushPool())
			how := body(f)
			m.leave(end, func() { m.PopPool(mark) })
			return how
		}
	case check.Throw:
		x, site := c.expr(s.X), c.site(s.Pos)
		return func(f frame) flow {
			object := x(f)
			m.site = site
			m.Throw(object)
			return onward
		}
	}
	return c.try(s)
}

// leave runs what ends a scope, which must not see a jump that is under way.
func (m *Machine) leave(end *Site, cleanUp func()) {
	seeking := m.seeking
	m.site, m.seeking = end, 0
	cleanUp()
	m.seeking = seeking
}

func (c *compiler) eval(e *check.Expr) stmt {
	if e.Op == check.Store && e.X.Op == check.Variable && !e.X.Var.InMemory {
		slot, y := c.slots[e.X.Var], c.expr(e.Y)
		return func(f frame) flow {
			f[slot] = y(f)
			return onward
		}
	}
	x := c.expr(e)
	return func(f frame) flow {
		x(f)
		return onward
	}
}

// block compiles a scope. last, if it is set, compiles one more statement inside it.
func (c *compiler) block(s *check.Stmt, last func() stmt) stmt {
	m, top, pushes := c.m, c.top, c.pushes
	var setUp []func(frame)
	for _, v := range s.Vars {
		slot, size, strong := c.reserve(v), Word(v.Type.Size()), strongOffsets(v)
		if v.InMemory {
			setUp = append(setUp, func(f frame) {
				r := m.newLocal(size, strong, 0)
				r.Name, f[slot] = v.Name, r.base
				m.cleanups = append(m.cleanups, cleanup{region: r})
			})
		} else if strong != nil {
			setUp = append(setUp, func(f frame) {
				f[slot] = 0
				m.cleanups = append(m.cleanups, cleanup{variable: &f[slot]})
			})
		}
	}
	var list []stmt
	holder := map[int]int{} // of each label
	for i, inner := range s.List {
		code, labels := c.labelled(inner)
		list = append(list, code)
		for _, label := range labels {
			holder[label] = i
		}
	}
	if last != nil {
		list = append(list, last())
	}
	c.top = top
	body := inOrder(list)
	if len(holder) > 0 {
		body = m.seekable(list, holder)
	}
	if setUp == nil && c.pushes == pushes {
		return body
	}
	end := c.site(s.Pos)
	return func(f frame) flow {
		mark := len(m.cleanups)
		for _, step := range setUp {
			step(f)
		}
		how := body(f)
		m.leave(end, func() { m.unwind(mark) })
		return how
	}
}

func inOrder(list []stmt) stmt {
	switch len(list) {
	case 1:
		return list[0]
	case 2:
		first, second := list[0], list[1]
		return func(f frame) flow {
			if how := first(f); how != onward {
				return how
			}
			return second(f)
		}
	}
	return func(f frame) flow {
		for _, s := range list {
			if how := s(f); how != onward {
				return how
			}
		}
		return onward
	}
}

func (m *Machine) seekable(list []stmt, holder map[int]int) stmt {
	return func(f frame) flow {
		for i := 0; i < len(list) || m.seeking != 0; i++ {
			if m.seeking != 0 {
				var inside bool
				if i, inside = holder[m.seeking]; !inside {
					return jumped
				}
			}
			if how := list[i](f); how != onward && how != jumped {
				return how
			}
		}
		return onward
	}
}

func (c *compiler) ifStmt(s *check.Stmt) stmt {
	m, holds := c.m, c.test(s.X)
	yes, yesLabels := c.labelled(s.Body)
	var no stmt
	var noLabels []int
	if s.Else != nil {
		no, noLabels = c.labelled(s.Else)
	}
	if plain := holds; len(yesLabels)+len(noLabels) > 0 {
		holds = func(f frame) bool {
			return m.seeking == 0 && plain(f) || m.seeking != 0 && slices.Contains(yesLabels, m.seeking)
		}
	}
	if no == nil {
		return func(f frame) flow {
			if holds(f) {
				return yes(f)
			}
			return onward
		}
	}
	return func(f frame) flow {
		if holds(f) {
			return yes(f)
		}
		return no(f)
	}
}

func (c *compiler) loop(s *check.Stmt) stmt {
	m, site, bodyFirst := c.m, c.site(s.Pos), s.Kind == check.DoLoop
	holds := func(frame) bool { return true }
	if s.X != nil {
		holds = c.test(s.X)
	}
	var step stmt
	if s.Y != nil {
		step = c.eval(s.Y)
	}
	body := c.stmt(s.Body)
	return func(f frame) flow {
		for more := bodyFirst || m.seeking != 0 || holds(f); more; more = holds(f) {
			if how := body(f); how == broke {
				break
			} else if how > continued {
				return how
			}
			if m.poll(site); step != nil {
				step(f)
			}
		}
		return onward
	}
}

func (c *compiler) switchStmt(s *check.Stmt) stmt {
	m, x, body := c.m, c.expr(s.X), c.stmt(s.Body)
	labels, ranges := map[Word]int{}, []check.Case(nil)
	for _, k := range s.Cases {
		if labels[k.Low] = k.Label; k.High != k.Low {
			ranges = append(ranges, k)
		}
	}
	find := func(value Word) int {
		if label, ok := labels[value]; ok {
			return label
		}
		for _, k := range ranges {
			if value-k.Low <= k.High-k.Low {
				return k.Label
			}
		}
		return s.Label
	}
	return func(f frame) flow {
		if m.seeking == 0 {
			if m.seeking = find(x(f)); m.seeking == 0 {
				return onward
			}
		}
		if how := body(f); how != broke {
			return how
		}
		return onward
	}
}

func (c *compiler) try(s *check.Stmt) stmt {
	c.depth += 3 // for Catch and its closures
	defer func() { c.depth -= 3 }()
	m, body := c.m, c.stmt(s.Body)
	if s.List != nil {
		body = c.catches(body, s.List)
	}
	if s.Else == nil {
		return body
	}
	finally, end := c.stmt(s.Else), c.site(s.Pos)
	return func(f frame) (how flow) {
		thrown := m.Catch(func() { how = body(f) }, func(Word) bool { return true })
		var last flow
		if m.leave(end, func() { last = finally(f) }); last != onward {
			return last
		}
		if m.thrown = thrown; thrown != nil {
			panic(thrown)
		}
		return how
	}
}

func (c *compiler) catches(body stmt, clauses []*check.Stmt) stmt {
	m, slot := c.m, c.reserve(nil)
	handlers := make([]stmt, len(clauses))
	for i, clause := range clauses {
		c.slots[clause.Vars[0]] = slot
		handlers[i] = c.stmt(clause.Body)
	}
	c.top--
	return func(f frame) (how flow) {
		i := 0
		thrown := m.Catch(func() { how = body(f) }, func(object Word) bool {
			i = slices.IndexFunc(clauses, func(clause *check.Stmt) bool {
				return clause.Class == nil || m.IsObject(object) && m.ClassOf(object).IsSubclassOf(m.Runtime.Class(clause.Class.Name))
			})
			return i >= 0
		})
		if thrown == nil {
			return how
		}
		f[slot] = thrown.Object
		return handlers[i](f)
	}
}

// compound compiles a statement expression.
func (c *compiler) compound(e *check.Expr) expr {
	slot := c.reserve(nil)
	body := c.block(e.Body, func() stmt {
		x := c.expr(e.X)
		return func(f frame) flow {
			f[slot] = x(f)
			return onward
		}
	})
	c.top--
	return func(f frame) Word {
		body(f)
		return f[slot]
	}
}
