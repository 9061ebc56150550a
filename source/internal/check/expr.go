package check

import (
	"math"
	"strings"

	"github.com/objc/objc/internal/spell"
	"github.com/objc/objc/source/internal/scan"
	"github.com/objc/objc/source/internal/syntax"
	"github.com/objc/objc/source/internal/types"
)

// value checks an expression and reads it: an array or a function becomes a
// pointer, and a weak reference is loaded.
func (c *checker) value(x *syntax.Expr) *Expr { return c.read(c.expr(x)) }

func (c *checker) read(e *Expr) *Expr {
	switch t := e.Type; {
	case t.Kind == types.Array || t.Kind == types.Func:
		return cast(e, decayed(t))
	case e.Op == Variable && e.Var.constant != nil:
		return at(e.Pos, e.Var.constant)
	case t.Ownership == types.Weak && t.IsObject():
		return c.temporary(owned(&Expr{Op: LoadWeak, Pos: e.Pos, Type: plain(t), X: e}))
	}
	return e
}

func at(pos scan.Pos, e *Expr) *Expr {
	moved := *e
	moved.Pos = pos
	return &moved
}

// truth checks an expression that is tested against zero.
func (c *checker) truth(x *syntax.Expr) *Expr {
	e := c.value(x)
	if e.Type.IsFloat() || e.Type.Kind == types.Missing {
		return cast(e, boolType)
	}
	if !e.Type.IsScalar() {
		scan.Fail(x.Pos, "a condition must be a number or a pointer, not '%v'", e.Type)
	}
	return e
}

func (c *checker) object(x *syntax.Expr, user string) *Expr {
	e := c.value(x)
	if !e.Type.IsObject() && e.Type.Kind != types.Missing && !isNull(e) {
		scan.Fail(x.Pos, "%s needs an object, not '%v'", user, e.Type)
	}
	return cast(e, idType)
}

// expr checks an expression, which may be an lvalue.
func (c *checker) expr(x *syntax.Expr) *Expr {
	switch x.Kind {
	case syntax.Name:
		return c.name(x)
	case syntax.Constant:
		return at(x.Pos, number(scan.Token{Text: x.Text, Pos: x.Pos, Kind: x.Token}))
	case syntax.CString:
		return cString(x.Pos, x.Text)
	case syntax.Unary:
		return c.unary(x)
	case syntax.Postfix:
		return c.update(x, x.Text[:1], nil, true)
	case syntax.Binary:
		if x.Text == "&&" || x.Text == "||" {
			return c.logical(x)
		}
		return c.operate(x.Pos, x.Text, c.value(x.X), c.value(x.Y))
	case syntax.Assign:
		return c.update(x, x.Text, x.Y, false)
	case syntax.Comma:
		return sequence(c.expr(x.X), c.value(x.Y))
	case syntax.Conditional:
		return c.conditional(x)
	case syntax.Call:
		return c.call(x)
	case syntax.Index, syntax.Member:
		e, accessor := c.place(x)
		if accessor != nil {
			return accessor.get(accessor.receiver, accessor.key)
		}
		return e
	case syntax.Arrow:
		return c.arrow(x)
	case syntax.Cast:
		return c.explicitCast(x)
	case syntax.Sizeof:
		return c.sizeof(x)
	case syntax.Braces:
		return c.compoundLiteral(x)
	case syntax.StatementExpr:
		return c.statementExpr(x)
	case syntax.VaArg:
		return c.vaArg(x)
	case syntax.Offsetof:
		return cast(address(c.member(x.Pos, memory(x.Pos, constant(longType, 0), 0, c.resolve(x.Type)), x.Text)), sizeType)
	case syntax.Message:
		return c.message(x)
	case syntax.BlockLiteral:
		return c.blockLiteral(x)
	case syntax.Designated:
		scan.Fail(x.Pos, "a designator needs a struct or an array")
	}
	return c.literal(x)
}

func cString(pos scan.Pos, text string) *Expr {
	t := &types.Type{Kind: types.Array, Elem: stringType.Elem, Len: len(text) + 1}
	return memory(pos, &Expr{Op: CString, Pos: pos, Type: stringType, Text: text}, 0, t)
}

func number(t scan.Token) *Expr {
	if t.Kind == scan.Number && t.IsFloat() {
		value, single := t.Float()
		if single {
			return constant(types.Of(types.Float), math.Float64bits(value))
		}
		return constant(types.Of(types.Double), math.Float64bits(value))
	}
	n, suffix := t.Integer()
	unsigned, long := strings.Contains(suffix, "u"), strings.Contains(suffix, "l")
	switch {
	case t.Kind == scan.Char || !unsigned && !long && n <= math.MaxInt32:
		return constant(intType, types.Wrap(types.Int, n))
	case !long && n <= math.MaxUint32 && (unsigned || t.Text[0] == '0'):
		return constant(types.Of(types.UInt), n)
	case !unsigned && n <= math.MaxInt64:
		return constant(longType, n)
	}
	return constant(sizeType, n)
}

// find returns what a name means here: a local, or else an ivar, or else a global.
func (c *checker) find(name string) (*symbol, *Ivar) {
	sym, in := c.lookUp(name)
	if (sym == nil || in.block == nil) && c.fn != nil && c.fn.method != nil && !c.fn.method.Class {
		if ivar := c.class.ivar(name); ivar != nil && (ivar.class == c.class || !ivar.private) {
			return nil, ivar
		}
	}
	return sym, nil
}

func (c *checker) self(pos scan.Pos) *Expr { return c.name(&syntax.Expr{Pos: pos, Text: "self"}) }

func (c *checker) name(x *syntax.Expr) *Expr {
	sym, ivar := c.find(x.Text)
	switch {
	case ivar != nil:
		return ivarOf(x.Pos, c.self(x.Pos), ivar)
	case sym == nil:
		return c.undeclared(x)
	case sym.constant != nil:
		return at(x.Pos, sym.constant)
	case sym.function != nil:
		return &Expr{Op: FuncOf, Pos: x.Pos, Type: sym.typ, Func: sym.function}
	case sym.variable == nil:
		scan.Fail(x.Pos, "'%s' is a type, where an expression is expected", x.Text)
	case c.fn == nil || sym.variable.constant != nil && c.fn.constant:
		return variable(sym.variable, x.Pos)
	}
	return variable(c.fn.reach(sym.variable, x.Pos), x.Pos)
}

func (c *checker) undeclared(x *syntax.Expr) *Expr {
	switch name := x.Text; {
	case c.fn != nil && (name == "__func__" || name == "__FUNCTION__"):
		return cString(x.Pos, c.fn.Name)
	case c.fn != nil && name == "__PRETTY_FUNCTION__":
		return cString(x.Pos, c.fn.pretty())
	case c.mayBeSystem(name) || strings.HasPrefix(name, "NS_") || len(name) > 3 && name == strings.ToUpper(name):
		return lacking(x.Pos, "%s%s", Lacks("'"+name+"'"), c.suggest(name))
	case c.class != nil && c.class.ivar(name) != nil && c.fn != nil && c.fn.method != nil:
		if c.fn.method.Class {
			scan.Fail(x.Pos, "instance variable '%s' accessed in class method", name)
		}
		scan.Fail(x.Pos, "instance variable '%s' is private", name)
	}
	scan.Fail(x.Pos, "use of undeclared identifier '%s'%s", x.Text, c.suggest(x.Text))
	return nil
}

// pretty returns __PRETTY_FUNCTION__, which for a C function is its prototype.
func (f *function) pretty() string {
	if f.Type == nil || f.method != nil || f.outer != nil {
		return f.Name
	}
	return strings.Replace(strings.Replace(f.Type.String(), " (", " "+f.Name+"(", 1), "* "+f.Name, "*"+f.Name, 1)
}

func (c *checker) member(pos scan.Pos, record *Expr, name string) *Expr {
	t := record.Type
	switch {
	case t.Kind == types.Missing:
		return firstLacking(record)
	case t.Kind == types.Pointer && t.Elem.Kind == types.Struct:
		scan.Fail(pos, "'%v' is a pointer; did you mean to use '->'?", t)
	case t.Kind != types.Struct:
		scan.Fail(pos, "'%v' is not a struct or an object, so it has no member '%s'", t, name)
	case !t.Record.Complete && strings.HasPrefix(t.Record.Name, "objc_"):
		return lacking(pos, "%s", Lacks("the inside of '"+t.String()+"'"))
	}
	f, ok := t.Record.Field(name)
	if !ok {
		scan.Fail(pos, "no member named '%s' in '%v'%s", name, t, didYouMean(spell.Nearest(name, func(yield func(string) bool) {
			for i := 0; i < len(t.Record.Fields) && yield(t.Record.Fields[i].Name); i++ {
			}
		})))
	}
	return field(pos, record, f)
}

func (c *checker) arrow(x *syntax.Expr) *Expr {
	base := c.value(x.X)
	switch t := base.Type; {
	case t.Kind == types.Struct:
		scan.Fail(x.Pos, "'%v' is not a pointer; did you mean to use '.'?", t)
	case !t.IsObject():
		return c.member(x.Pos, c.dereference(x.Pos, base), x.Text)
	case x.Text == "isa":
		return memory(x.Pos, base, 0, classType)
	}
	class := c.classes[base.Type.Name]
	ivar := class.ivar(x.Text)
	switch {
	case ivar == nil:
		scan.Fail(x.Pos, "'%v' does not have a member named '%s'", base.Type, x.Text)
	case ivar.public || ivar.class == c.class || c.isSystem:
	case ivar.private:
		scan.Fail(x.Pos, "instance variable '%s' is private", x.Text)
	case !c.class.descendsFrom(ivar.class):
		scan.Fail(x.Pos, "instance variable '%s' is protected", x.Text)
	}
	return ivarOf(x.Pos, base, ivar)
}

func (c *checker) dereference(pos scan.Pos, p *Expr) *Expr {
	switch {
	case p.Type.Kind == types.Missing:
		return firstLacking(p)
	case p.Type.IsObject():
		return lacking(pos, "%s", Lacks("an object as a struct"))
	case p.Type.Kind != types.Pointer:
		scan.Fail(pos, "'%v' is not a pointer", p.Type)
	case p.Type.Elem.Kind == types.Func:
		return p
	}
	return memory(pos, p, 0, p.Type.Elem)
}

func (c *checker) sizeof(x *syntax.Expr) *Expr {
	if operand := x.Type.X; x.Type.Kind == syntax.TypeOf && operand != nil && operand.Kind == syntax.Name {
		if sym, _ := c.find(operand.Text); sym != nil && sym.length != nil {
			return variable(c.fn.reach(sym.length, x.Pos), x.Pos)
		}
	}
	switch t := c.resolve(x.Type); {
	case t.Kind == types.Missing:
		return lacking(x.Pos, "%s", t.Name)
	case t.Kind == types.Interface || t.Kind == types.Struct && !t.Record.Complete:
		scan.Fail(x.Pos, "the size of '%v' is not known when compiling", t)
	case x.Text == "sizeof":
		return at(x.Pos, constant(sizeType, uint64(t.Size())))
	default:
		return at(x.Pos, constant(sizeType, uint64(t.Align())))
	}
	return nil
}

func (c *checker) compoundLiteral(x *syntax.Expr) *Expr {
	if x.Type == nil || c.fn == nil {
		scan.Fail(x.Pos, "a list in braces can only initialize a variable")
	}
	t := c.held(c.resolve(x.Type))
	c.mustBeComplete(x.Pos, t)
	v := &Var{Type: t, Static: true, Defined: true, InMemory: true}
	if !c.fn.constant && !c.fn.unevaluated {
		v = c.declareLocal("", x.Pos, t)
	}
	fill := c.initialize(v, &syntax.Expr{Kind: syntax.Braces, Pos: x.Pos, List: x.List})
	return memory(x.Pos, sequence(fill, address(variable(v, x.Pos))), 0, v.Type)
}

// vaArg reads the next word of a va_list, which points at whole words.
func (c *checker) vaArg(x *syntax.Expr) *Expr {
	t, list := c.resolve(x.Type), c.modifiable(x.X)
	if lack := firstLacking(list, constant(t, 0)); lack != nil {
		return lack
	}
	word := longType
	if t.IsFloat() {
		word = types.Of(types.Double)
	}
	next := memory(x.Pos, c.assign(list, c.operate(x.Pos, "+", list, constant(intType, 8))), -8, word)
	if t.IsAggregate() {
		return memory(x.Pos, next, 0, t)
	}
	return cast(next, plain(t))
}

func (c *checker) call(x *syntax.Expr) *Expr {
	if x.X.Kind == syntax.Name {
		// C declares an unknown function by itself, and the system has far more than the subset.
		if sym, ivar := c.find(x.X.Text); sym == nil && ivar == nil {
			if later := c.externs[x.X.Text]; later == nil || later.function == nil {
				return lacking(x.Pos, "%s%s", Lacks("the function '"+x.X.Text+"' is not declared, or"), c.suggest(x.X.Text))
			}
			c.scope.declare(x.X.Text, c.externs[x.X.Text])
		}
	}
	callee := c.expr(x.X)
	e := &Expr{Op: Call, Pos: x.Pos, X: callee}
	if callee.Op != FuncOf {
		e.X = c.read(callee)
	}
	fn := e.X.Type
	switch {
	case fn.Kind == types.Missing:
		return firstLacking(callee)
	case fn.Kind == types.Block:
		e.Op, fn = CallBlock, fn.Elem
	case fn.Kind == types.Pointer:
		fn = fn.Elem
	}
	if fn.Kind != types.Func {
		scan.Fail(x.Pos, "'%v' is not a function or a block, and cannot be called", callee.Type)
	}
	args := make([]*Expr, len(x.List))
	for i, a := range x.List {
		args[i] = c.value(a)
	}
	e.Type = plain(fn.Elem)
	return c.finishCall(e, fn, fn.Params, args, callee.Op == FuncOf && callee.Func.returnsOwned)
}

// libraryCall calls one of the library's functions, with no counting of its result.
func (c *checker) libraryCall(pos scan.Pos, name string, args ...*Expr) *Expr {
	f := c.system.names[name].function
	return &Expr{Op: Call, Pos: pos, Type: f.Type.Elem, X: &Expr{Op: FuncOf, Pos: pos, Type: f.Type, Func: f}, List: args}
}

// finishCall gives a call or a send its arguments, and accounts for its result.
func (c *checker) finishCall(e *Expr, fn *types.Type, params []*types.Type, args []*Expr, returnsOwned bool) *Expr {
	if c.fn == nil || c.fn.constant {
		scan.Fail(e.Pos, "the initializer of a static variable must be a compile-time constant")
	}
	if len(args) < len(params) {
		scan.Fail(e.Pos, "too few arguments: expected %d, have %d", len(params), len(args))
	}
	if len(args) > len(params) && !fn.Variadic && !fn.Loose {
		scan.Fail(args[len(params)].Pos, "too many arguments: expected %d, have %d", len(params), len(args))
	}
	var before, after []*Expr
	for i, a := range args {
		switch {
		case i < len(params) && c.needsWriteBack(a, params[i]):
			// The callee stores an object that it does not retain, so it gets a variable to spare.
			spare := variable(c.declareLocal("", a.Pos, plain(a.X.Type)), a.Pos)
			before, after = append(before, store(spare, a.X)), append(after, c.assign(a.X, spare))
			a = address(spare)
		case i < len(params):
			a = c.convert(a, params[i])
		case a.Type.Kind == types.Void:
			scan.Fail(a.Pos, "an argument cannot be void")
		case a.Type.Kind == types.Missing:
			a = cast(a, longType)
		default:
			a = promote(onStack(a))
		}
		e.List = append(e.List, a)
	}
	switch {
	case e.Type.Kind == types.Missing:
		return lacking(e.Pos, "%s", e.Type.Name)
	case e.Type.Kind == types.Struct || e.Type.IsCounted() && c.arc && returnsOwned:
		c.mustBeComplete(e.Pos, e.Type)
		e = c.temporary(e)
	case e.Type.IsCounted() && c.arc:
		e = c.temporary(&Expr{Op: Claim, Pos: e.Pos, Type: e.Type, X: e})
	case e.Type.IsCounted():
		e = &Expr{Op: Settle, Pos: e.Pos, Type: e.Type, X: e}
	}
	if before == nil {
		return e
	}
	return sequence(append(before, c.let(e, func(result *Expr) *Expr { return sequence(append(after, result)...) }))...)
}

func (c *checker) needsWriteBack(arg *Expr, param *types.Type) bool {
	return arg.Op == Address && arg.X.Type.Ownership == types.Strong && !c.fn.unevaluated && param.Kind == types.Pointer &&
		param.Elem.IsCounted() && !param.Elem.Const && param.Elem.Ownership != types.Strong
}
