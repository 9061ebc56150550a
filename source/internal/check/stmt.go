package check

import (
	"slices"

	"github.com/objc/objc/source/internal/scan"
	"github.com/objc/objc/source/internal/syntax"
	"github.com/objc/objc/source/internal/types"
)

func eval(e *Expr) *Stmt { return &Stmt{Kind: Eval, Pos: e.Pos, X: e} }

// block opens a scope, in which fill adds statements to the block.
func (c *checker) block(end scan.Pos, fill func(b *Stmt)) *Stmt {
	b := &Stmt{Kind: Block, Pos: end}
	c.scope = &scope{outer: c.scope, block: b}
	fill(b)
	c.scope = c.scope.outer
	return b
}

// effect checks an expression whose value is not used.
func (c *checker) effect(x *syntax.Expr) *Expr {
	return c.full(func() *Expr {
		if x.Kind == syntax.Postfix {
			return c.expr(&syntax.Expr{Kind: syntax.Unary, Pos: x.Pos, Text: x.Text, X: x.X})
		}
		return c.expr(x)
	})
}

func (c *checker) condition(x *syntax.Expr) *Expr {
	return c.full(func() *Expr { return c.truth(x) })
}

func (c *checker) stmt(s *syntax.Stmt) *Stmt {
	f := c.fn
	switch s.Kind {
	case syntax.Compound:
		return c.block(max(s.End, s.Pos), func(b *Stmt) {
			for _, inner := range s.List {
				b.List = append(b.List, c.stmt(inner))
			}
		})
	case syntax.Declaration:
		var steps []*Expr
		for _, d := range s.Decls {
			steps = append(steps, c.local(d)...)
		}
		return eval(sequence(steps...))
	case syntax.Expression:
		return eval(c.effect(s.X))
	case syntax.If:
		r := &Stmt{Kind: If, Pos: s.Pos, X: c.condition(s.X), Body: c.stmt(s.Body)}
		if s.Else != nil {
			r.Else = c.stmt(s.Else)
		}
		return r
	case syntax.For:
		return c.forLoop(s)
	case syntax.Do:
		return &Stmt{Kind: DoLoop, Pos: s.Pos, Body: c.loopBody(s.Body), X: c.condition(s.X)}
	case syntax.ForIn:
		return c.forIn(s)
	case syntax.Switch:
		return c.switchStmt(s)
	case syntax.Case:
		return c.caseStmt(s)
	case syntax.Label:
		l := f.label(s)
		if l.defined {
			scan.Fail(s.Pos, "redefinition of label '%s'", s.Name)
		}
		l.defined = true
		return &Stmt{Kind: Labelled, Pos: s.Pos, Label: l.id, Body: c.stmt(s.Body)}
	case syntax.Goto, syntax.Break, syntax.Continue:
		return f.jump(s)
	case syntax.Return:
		return c.returnStmt(s)
	case syntax.Pool:
		return &Stmt{Kind: Pool, Pos: s.Body.End, Body: c.stmt(s.Body)}
	case syntax.Synchronized: // there is one thread, so the lock is always free
		lock := c.full(func() *Expr { return c.object(s.X, "@synchronized") })
		return &Stmt{Kind: Block, Pos: s.Pos, List: []*Stmt{eval(lock), c.stmt(s.Body)}}
	case syntax.Throw:
		return c.throw(s)
	}
	return c.try(s)
}

func (f *function) label(s *syntax.Stmt) *label {
	if f.labels == nil {
		f.labels = map[string]*label{}
	}
	if f.labels[s.Name] == nil {
		f.labels[s.Name] = &label{id: f.newLabel(), pos: s.Pos}
	}
	return f.labels[s.Name]
}

func (f *function) newLabel() int {
	f.labelCount++
	return f.labelCount
}

func (f *function) jump(s *syntax.Stmt) *Stmt {
	switch {
	case s.Kind == syntax.Break && (f.inLoop || f.inSwitch):
		return &Stmt{Kind: Break, Pos: s.Pos}
	case s.Kind == syntax.Continue && f.inLoop:
		return &Stmt{Kind: Continue, Pos: s.Pos}
	case f.inExpression:
		return eval(lacking(s.Pos, "%s", Lacks("a jump out of a statement expression")))
	case s.Kind != syntax.Goto:
		scan.Fail(s.Pos, "'break' and 'continue' must be inside a loop, or 'break' inside a switch")
	}
	return &Stmt{Kind: Goto, Pos: s.Pos, Label: f.label(s).id}
}

func (c *checker) loopBody(s *syntax.Stmt) *Stmt {
	was := c.fn.inLoop
	c.fn.inLoop = true
	body := c.stmt(s)
	c.fn.inLoop = was
	return body
}

func (c *checker) forLoop(s *syntax.Stmt) *Stmt {
	return c.block(s.Pos, func(b *Stmt) {
		if s.Init != nil {
			b.List = append(b.List, c.stmt(s.Init))
		}
		loop := &Stmt{Kind: Loop, Pos: s.Pos}
		if s.X != nil {
			loop.X = c.condition(s.X)
		}
		if s.Y != nil {
			loop.Y = c.effect(s.Y)
		}
		loop.Body = c.loopBody(s.Body)
		b.List = append(b.List, loop)
	})
}

// forIn lowers "for (x in all)" to a loop over a cursor of the library's.
func (c *checker) forIn(s *syntax.Stmt) *Stmt {
	return c.block(s.Pos, func(b *Stmt) {
		cursor := variable(c.declareLocal("", s.Pos, idType.Owned(types.Strong)), s.Pos)
		begin := c.full(func() *Expr {
			return &Expr{Op: StoreStrong, Pos: s.Pos, Type: idType, X: cursor, Y: c.libraryCall(s.X.Pos, "__for_in_begin", c.object(s.X, "for-in"))}
		})
		var element *Expr
		if s.Init.Kind == syntax.Declaration {
			d := s.Init.Decls[0]
			v := c.declareLocal(d.Name, d.Pos, c.held(c.resolve(d.Type)))
			v.Borrowed, element = d.Type.Ownership != types.Strong, variable(v, d.Pos)
		} else {
			element = c.modifiable(s.Init.X)
		}
		next := c.libraryCall(s.Pos, "__for_in_next", cursor)
		switch {
		case !element.Type.IsObject() && element.Type.Kind != types.Missing:
			scan.Fail(element.Pos, "the variable of a for-in loop must be an object, not '%v'", element.Type)
		case element.Op == Variable && element.Var.Borrowed:
			next = store(element, next)
		default:
			next = c.full(func() *Expr { return c.assign(element, next) })
		}
		b.List = []*Stmt{eval(begin), {Kind: Loop, Pos: s.Pos, X: next, Body: c.loopBody(s.Body)}}
	})
}

type switchState struct {
	*Stmt
	taken map[uint64]bool
}

func (c *checker) switchStmt(s *syntax.Stmt) *Stmt {
	r := &Stmt{Kind: Switch, Pos: s.Pos, X: c.full(func() *Expr { return promote(c.value(s.X)) })}
	if lack := firstLacking(r.X); lack != nil {
		r.X = cast(lack, longType)
	} else if !r.X.Type.IsInteger() {
		scan.Fail(s.X.Pos, "a switch needs an integer, not '%v'", r.X.Type)
	}
	was := c.fn.jumps
	c.fn.inSwitch, c.fn.switching = true, &switchState{r, map[uint64]bool{}}
	r.Body = c.stmt(s.Body)
	c.fn.jumps = was
	return r
}

func (c *checker) caseStmt(s *syntax.Stmt) *Stmt {
	in := c.fn.switching
	if in == nil {
		scan.Fail(s.Pos, "'case' and 'default' must be inside a switch")
	}
	id := c.fn.newLabel()
	if s.X == nil {
		if in.Label != 0 {
			scan.Fail(s.Pos, "the switch has a default already")
		}
		in.Label = id
	} else if lack := firstLacking(c.value(s.X)); lack != nil {
		in.X = cast(lack, longType)
	} else {
		low := types.Wrap(in.X.Type.Kind, c.integer(s.X))
		if in.taken[low] {
			scan.Fail(s.X.Pos, "duplicate case value")
		}
		high := low
		if in.taken[low] = true; s.Y != nil {
			high = c.integer(s.Y)
		}
		in.Cases = append(in.Cases, Case{low, high, id})
	}
	return &Stmt{Kind: Labelled, Pos: s.Pos, Label: id, Body: c.stmt(s.Body)}
}

func (c *checker) throw(s *syntax.Stmt) *Stmt {
	if s.X == nil {
		if c.fn.exception == nil {
			scan.Fail(s.Pos, "@throw with no object must be inside a @catch")
		}
		return &Stmt{Kind: Throw, Pos: s.Pos, X: variable(c.fn.exception, s.Pos)}
	}
	return &Stmt{Kind: Throw, Pos: s.Pos, X: c.full(func() *Expr {
		thrown := c.object(s.X, "@throw")
		if !c.arc {
			return thrown
		}
		return &Expr{Op: Autorelease, Pos: s.Pos, Type: idType, X: owned(thrown)}
	})}
}

func (c *checker) try(s *syntax.Stmt) *Stmt {
	r := &Stmt{Kind: Try, Pos: s.Pos, Body: c.stmt(s.Body)}
	outer := c.fn.exception
	for _, clause := range s.List {
		caught := c.newVar("", clause.Pos, idType)
		catch := &Stmt{Kind: Catch, Pos: clause.Pos, Vars: []*Var{caught}}
		c.fn.exception = caught
		catch.Body = c.block(clause.Body.End, func(b *Stmt) {
			for _, d := range clause.Decls {
				t := c.resolve(d.Type)
				if t.Kind != types.Object {
					scan.Fail(d.Pos, "@catch needs a pointer to an object, not '%v'", t)
				}
				if t.Name != "" {
					catch.Class = c.declaredClass(t.Name, d.Pos)
				}
				v := c.declareLocal(d.Name, d.Pos, c.held(t))
				b.List = append(b.List, eval(c.assign(variable(v, d.Pos), variable(caught, d.Pos))))
			}
			b.List = append(b.List, c.stmt(clause.Body))
		})
		r.List = append(r.List, catch)
	}
	if c.fn.exception = outer; s.Else != nil {
		r.Else = c.stmt(s.Else)
	}
	return r
}

// statementExpr checks ({ ... }), whose value is that of its last statement.
func (c *checker) statementExpr(x *syntax.Expr) *Expr {
	if c.fn == nil {
		scan.Fail(x.Pos, "a statement expression must be inside a function")
	}
	e := &Expr{Op: Compound, Pos: x.Pos, X: constant(voidType, 0)}
	was := c.fn.jumps
	c.fn.jumps = jumps{inExpression: true}
	e.Body = c.block(x.Body.End, func(b *Stmt) {
		for i, s := range x.Body.List {
			if i < len(x.Body.List)-1 || s.Kind != syntax.Expression {
				b.List = append(b.List, c.stmt(s))
			} else if e.X = c.value(s.X); c.arc && e.X.Type.IsCounted() {
				e.X = owned(e.X)
			} else if e.X.Type.Kind == types.Struct {
				e.X = &Expr{Op: Copy, Pos: s.Pos, Type: e.X.Type, X: e.X}
			}
		}
	})
	c.fn.jumps = was
	if e.Type = e.X.Type; e.Type.Kind == types.Struct || c.arc && e.Type.IsCounted() {
		return c.temporary(e)
	}
	return e
}

func appendOnce[T comparable](all []T, one T) []T {
	if slices.Contains(all, one) {
		return all
	}
	return append(all, one)
}
