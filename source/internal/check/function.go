package check

import (
	"fmt"

	"github.com/objc/objc/source/internal/scan"
	"github.com/objc/objc/source/internal/syntax"
	"github.com/objc/objc/source/internal/types"
)

// A function is a Func whose body is being checked.
type function struct {
	*Func
	outer  *function // around a block
	method *Method   // that this is, or is inside

	unevaluated bool // this stands for the operand of sizeof or typeof
	constant    bool // this stands for the initializer of a static

	captured    map[*Var]*Var // a variable outside a block, and the block's own for it
	sources     []*Expr       // the values of Captures, in the function outside
	blocks      int
	temporaries int // made so far in the present full expression

	labels     map[string]*label
	labelCount int
	jumps
	exception *Var // that the @catch around has caught
}

// jumps says where break, continue, case and return are allowed.
type jumps struct {
	inLoop, inSwitch bool
	inExpression     bool // inside ({ })
	switching        *switchState
}

type label struct {
	id      int
	pos     scan.Pos
	defined bool
}

// define arranges for f's body to be checked in the present scope.
func (c *checker) define(f *Func, written *syntax.Type, body syntax.Body, method *Method) {
	inner := *c
	f.defined = true
	f.finish = func() {
		inner.fn = &function{Func: f, method: method}
		var hidden []*Var
		if method != nil {
			self := inner.newVar("self", f.Pos, inner.held(f.Type.Params[0]))
			self.Consumed = inner.arc && method.family == initFamily
			self.Borrowed = !self.Consumed
			hidden = []*Var{self, inner.newVar("_cmd", f.Pos, selType)}
		}
		inner.body(written, body(), hidden)
	}
}

// body checks the parameters and statements of the present function.
func (c *checker) body(written *syntax.Type, body *syntax.Stmt, hidden []*Var) {
	f := c.fn
	c.scope = &scope{outer: c.scope, block: new(Stmt)}
	f.Params = hidden
	for _, d := range written.Members {
		t := f.Type.Params[len(f.Params)]
		c.mustBeComplete(d.Pos, t)
		f.Params = append(f.Params, c.newVar(d.Name, d.Pos, c.held(t)))
	}
	for _, v := range f.Params {
		c.bind(v)
	}
	if f.Type.Variadic {
		f.Rest = c.newVar("__builtin_va_rest", f.Pos, stringType)
		c.bind(f.Rest)
	}
	f.Body = c.stmt(body)
	c.scope = c.scope.outer
	if f.Type.Elem == nil {
		f.Type.Elem = voidType
	}
	f.HandsOff = c.arc && f.Type.Elem.IsCounted() && !f.returnsOwned
	var undefined *label
	for _, l := range f.labels {
		if !l.defined && (undefined == nil || l.id < undefined.id) {
			undefined = l
		}
	}
	if undefined != nil {
		scan.Fail(undefined.pos, "use of undeclared label")
	}
	if c.arc && f.outer == nil && f.Selector == "dealloc" && !f.ClassMethod && c.class.Super != nil {
		// Under ARC, dealloc goes on to super by itself, however it returns.
		super := &Expr{Op: Send, Pos: body.End, Type: voidType, Text: "dealloc", X: variable(f.Params[0], body.End), Class: c.class}
		f.Body = &Stmt{Kind: Try, Pos: body.End, Body: f.Body, Else: eval(super)}
	}
}

func (c *checker) blockLiteral(x *syntax.Expr) *Expr {
	outer := c.fn
	if outer == nil {
		outer = &function{Func: new(Func)}
	}
	top := outer
	for top.outer != nil {
		top = top.outer
	}
	name := top.Name + "_block_invoke"
	if top.blocks++; top.blocks > 1 {
		name += fmt.Sprint("_", top.blocks)
	}
	f := &function{Func: &Func{Name: name, Pos: x.Pos, System: c.isSystem, defined: true}, outer: outer, method: outer.method}
	f.Type = c.signature(x.Type, idType)
	c.fn = f
	c.body(x.Type, x.Body, []*Var{c.newVar("", x.Pos, idType)})
	c.fn = outer
	public := *f.Type
	public.Params, public.Loose = public.Params[1:], false
	e := &Expr{Op: MakeBlock, Pos: x.Pos, Type: &types.Type{Kind: types.Block, Elem: &public}, Func: f.Func, List: f.sources}
	if len(f.sources) == 0 {
		return e
	}
	if c.arc {
		return c.temporary(e)
	}
	// By hand, a block lives as long as the scope that it is written in.
	e.Word = 1
	holder := c.declareLocal("", x.Pos, e.Type.Owned(types.Strong))
	return &Expr{Op: StoreStrong, Pos: x.Pos, Type: e.Type, X: variable(holder, x.Pos), Y: e}
}

// onStack leaves a block literal where it is, as ARC does unless the block is stored strongly.
func onStack(e *Expr) *Expr {
	if e.Op == Temporary && e.X.Op == MakeBlock {
		e.X.Word = 1
	}
	return e
}

// reach returns f's own variable for v, which blocks capture on their way in.
func (f *function) reach(v *Var, pos scan.Pos) *Var {
	switch {
	case v.Static || v.owner == f.Func || f.unevaluated:
		return v
	case f.outer == nil:
		scan.Fail(pos, "the initializer of a static variable must be a compile-time constant")
	case f.captured[v] != nil:
		return f.captured[v]
	case v.Type.Kind == types.Array && !v.ByRef:
		scan.Fail(pos, "a block cannot use the array '%s' from outside it; use a pointer", v.Name)
	}
	source := variable(f.outer.reach(v, pos), pos)
	if v.ByRef {
		source = address(source)
	}
	own := &Var{Name: v.Name, Pos: v.Pos, Type: v.Type, ByRef: v.ByRef, InMemory: v.ByRef || v.Type.IsAggregate(), Borrowed: true, owner: f.Func}
	if f.captured == nil {
		f.captured = map[*Var]*Var{}
	}
	f.captured[v], f.Captures, f.sources = own, append(f.Captures, own), append(f.sources, source)
	return own
}

func (c *checker) returnStmt(s *syntax.Stmt) *Stmt {
	f := c.fn
	if f.inExpression {
		return eval(lacking(s.Pos, "%s", Lacks("a jump out of a statement expression")))
	}
	r := &Stmt{Kind: Return, Pos: s.Pos}
	if s.X == nil {
		if f.Type.Elem == nil {
			f.Type.Elem = voidType
		} else if f.Type.Elem.Kind != types.Void {
			scan.Fail(s.Pos, "'%s' should return a value", f.Name)
		}
		return r
	}
	r.X = c.full(func() *Expr {
		e := c.value(s.X)
		if f.Type.Elem == nil {
			if f.Type.Elem = e.Type; isNull(e) && e.Type.IsAddress() {
				f.Type.Elem = idType
			}
		}
		switch result := f.Type.Elem; {
		case result.Kind == types.Void && e.Type.Kind != types.Void && e.Type.Kind != types.Missing:
			scan.Fail(s.X.Pos, "'%s' is void, and should not return a value", f.Name)
		case result.IsCounted() && c.arc:
			return owned(c.convert(e, result))
		case result.Kind == types.Struct:
			return &Expr{Op: Copy, Pos: e.Pos, Type: result, X: c.convert(e, result)}
		case result.Kind != types.Void:
			return c.convert(e, result)
		}
		return e
	})
	return r
}
