package check

import (
	"math"
	"slices"

	"github.com/objc/objc/source/internal/scan"
	"github.com/objc/objc/source/internal/syntax"
	"github.com/objc/objc/source/internal/types"
)

func (c *checker) unary(x *syntax.Expr) *Expr {
	switch x.Text {
	case "++", "--":
		return c.update(x, x.Text[:1], nil, false)
	case "*":
		return c.dereference(x.Pos, c.value(x.X))
	case "&":
		return c.addressOf(x)
	case "!":
		e := c.truth(x.X)
		return binary(x.Pos, "==", e, constant(e.Type, 0))
	}
	e := promote(c.value(x.X))
	switch {
	case e.Type.Kind == types.Missing:
		return firstLacking(e)
	case !e.Type.IsNumber() || x.Text == "~" && e.Type.IsFloat():
		scan.Fail(x.Pos, "invalid operand '%v' for '%s'", e.Type, x.Text)
	case x.Text == "+":
		return e
	case x.Text == "~":
		return binary(x.Pos, "^", e, constant(e.Type, types.Wrap(e.Type.Kind, math.MaxUint64)))
	case !e.Type.IsFloat():
		return binary(x.Pos, "-", constant(e.Type, 0), e)
	case e.Op == Const:
		return at(x.Pos, constant(e.Type, e.Word^1<<63))
	}
	return &Expr{Op: Negate, Pos: x.Pos, Type: e.Type, X: e}
}

func (c *checker) addressOf(x *syntax.Expr) *Expr {
	e := c.expr(x.X)
	switch {
	case e.Op == FuncOf:
		return c.read(e)
	case e.Op == Missing:
		return e
	case e.Op != Variable && e.Op != Memory || e.Bits > 0:
		scan.Fail(x.Pos, "cannot take the address of this '%v': it is not a variable", e.Type)
	}
	return address(e)
}

func (c *checker) logical(x *syntax.Expr) *Expr {
	e := &Expr{Op: And, Pos: x.Pos, Type: intType, X: c.truth(x.X), Y: c.truth(x.Y)}
	if x.Text == "||" {
		e.Op = Or
	}
	if e.X.Op == Const && e.Y.Op == Const {
		n, _ := scan.Fold(x.Text, e.X.Word, e.Y.Word)
		return at(x.Pos, constant(intType, n))
	}
	return e
}

// operate checks a binary operator other than && and ||.
func (c *checker) operate(pos scan.Pos, op string, x, y *Expr) *Expr {
	if lack := firstLacking(x, y); lack != nil {
		return lack
	}
	a, b := x.Type, y.Type
	stride := func(p *types.Type) *Expr { return constant(longType, uint64(max(p.Elem.Size(), 1))) }
	switch {
	case (op == "<<" || op == ">>") && a.IsInteger() && b.IsInteger():
		return binary(pos, op, promote(x), promote(y))
	case a.IsInteger() && b.IsInteger(),
		a.IsNumber() && b.IsNumber() && (IsComparison(op) || op == "+" || op == "-" || op == "*" || op == "/"):
		x, y = balance(x, y)
		return binary(pos, op, x, y)
	case IsComparison(op) && a.IsScalar() && b.IsScalar() && !a.IsFloat() && !b.IsFloat():
		return binary(pos, op, cast(x, sizeType), cast(y, sizeType))
	case op == "+" && a.IsInteger() && b.Kind == types.Pointer:
		return c.operate(pos, op, y, x)
	case (op == "+" || op == "-") && a.Kind == types.Pointer && b.IsInteger():
		if a.Elem.Kind == types.Missing {
			return lacking(pos, "%s", a.Elem.Name)
		}
		offset := cast(y, longType)
		if a.Elem.Size() > 1 {
			offset = binary(pos, "*", offset, stride(a))
		}
		return binary(pos, op, cast(x, plain(a)), offset)
	case op == "-" && a.Kind == types.Pointer && b.Kind == types.Pointer:
		return binary(pos, "/", binary(pos, op, cast(x, longType), cast(y, longType)), stride(a))
	}
	scan.Fail(pos, "invalid operands '%v' and '%v' for '%s'", a, b, op)
	return nil
}

func (c *checker) conditional(x *syntax.Expr) *Expr {
	if x.Y != nil {
		return c.choice(x.Pos, c.truth(x.X), c.value(x.Y), c.value(x.Z))
	}
	return c.let(c.value(x.X), func(first *Expr) *Expr {
		return c.choice(x.Pos, c.convert(first, boolType), first, c.value(x.Z))
	})
}

func (c *checker) choice(pos scan.Pos, test, yes, no *Expr) *Expr {
	switch a, b := yes.Type, no.Type; {
	case a.IsNumber() && b.IsNumber():
		yes, no = balance(yes, no)
	case a.Kind == types.Void || b.Kind == types.Void:
		yes, no = cast(yes, voidType), cast(no, voidType)
	case a.Kind == types.Missing || isNull(yes) && b.IsAddress() || a.IsInteger() && b.IsAddress():
		yes = cast(yes, plain(b))
	case a.Kind == types.Object && b.Kind == types.Object && a.Name != b.Name:
		yes, no = cast(yes, idType), cast(no, idType)
	default:
		yes, no = cast(yes, plain(a)), c.convert(no, plain(a))
	}
	if test.Op == Const && yes.Op == Const && no.Op == Const {
		if test.Word == 0 {
			return no
		}
		return yes
	}
	return &Expr{Op: Choice, Pos: pos, Type: plain(yes.Type), X: test, Y: yes, Z: no}
}

func sameStruct(a, b *types.Type) bool {
	// Each file has its own Record for a struct in a header.
	return a.Kind == types.Struct && b.Kind == types.Struct &&
		a.Record.Name == b.Record.Name && a.Record.Size == b.Record.Size && len(a.Record.Fields) == len(b.Record.Fields)
}

// convert converts as an assignment does. What clang only warns of is allowed.
func (c *checker) convert(x *Expr, to *types.Type) *Expr {
	switch from := x.Type; {
	case to.Kind == types.Missing:
		return lacking(x.Pos, "%s", to.Name)
	case from.Kind == types.Missing:
	case sameStruct(from, to):
		return x
	case to.Kind == types.Object && x.Op == Convert && x.X.Op == Memory && x.X.X.Op == CString:
		scan.Fail(x.Pos, "a string that is to be an object needs '@' before it")
	case c.arc && to.IsCounted() && from.IsNumber() && !isNull(x):
		scan.Fail(x.Pos, "'%v' is not an object, and cannot be converted to '%v'; box it with @( )", from, to)
	case !from.IsScalar() || !to.IsScalar() || from.IsFloat() && to.IsAddress() || from.IsAddress() && to.IsFloat():
		scan.Fail(x.Pos, "cannot convert '%v' to '%v'", from, to)
	}
	return cast(x, plain(to))
}

func (c *checker) explicitCast(x *syntax.Expr) *Expr {
	to, e := plain(c.resolve(x.Type)), c.value(x.X)
	switch from := e.Type; {
	case to.Kind == types.Void:
		return cast(e, to)
	case from.IsScalar() && to.IsScalar() && !from.IsFloat() && !to.IsFloat():
		if c.arc && x.Text == "__bridge_retained" {
			e = owned(e)
		}
		if e = cast(e, to); e.Op == Variable || e.Op == Memory {
			e = &Expr{Op: Convert, Pos: e.Pos, Type: to, X: e} // a cast is no lvalue
		}
		if c.arc && x.Text == "__bridge_transfer" {
			return c.temporary(e)
		}
		return e
	}
	return c.convert(e, to)
}

// assign stores a value, and counts as the target's ownership asks.
func (c *checker) assign(target, value *Expr) *Expr {
	if lack := firstLacking(target); lack != nil {
		return lack
	}
	t := target.Type
	if t.Ownership == types.Weak || t.Ownership == types.Unretained {
		onStack(value)
	}
	switch value = c.convert(value, t); {
	case !t.IsCounted():
	case t.Ownership == types.Strong:
		return &Expr{Op: StoreStrong, Pos: target.Pos, Type: plain(t), X: target, Y: owned(value)}
	case t.Ownership == types.Weak:
		value = weaken(value)
	case c.arc && (t.Ownership == types.Autoreleasing || t.Ownership == types.Unstated):
		value = &Expr{Op: Autorelease, Pos: value.Pos, Type: value.Type, X: owned(value)}
	}
	return store(target, value)
}

func (c *checker) modifiable(x *syntax.Expr) *Expr { return c.mustBeModifiable(c.expr(x)) }

func (c *checker) mustBeModifiable(e *Expr) *Expr {
	base := e
	for base.Op == Memory && base.X.Type.IsAggregate() {
		base = base.X
	}
	switch v := e.Var; {
	case e.Op == Missing:
	case base.Op != Variable && base.Op != Memory || e.Type.Kind == types.Array:
		scan.Fail(e.Pos, "this expression is not assignable")
	case e.Type.Const:
		scan.Fail(e.Pos, "cannot assign to something that is const")
	case e.Op != Variable || !v.Borrowed || v.ByRef:
	case slices.Contains(c.fn.Captures, v):
		scan.Fail(e.Pos, "the variable '%s' is not assignable inside a block (missing __block type specifier)", v.Name)
	case v.Type.Ownership == types.Strong && v.Name == "self":
		scan.Fail(e.Pos, "cannot assign to 'self' outside of a method in the init family")
	case v.Type.Ownership == types.Strong:
		scan.Fail(e.Pos, "the variable of a for-in loop cannot be changed under ARC; declare it __strong")
	}
	return e
}

// update checks an assignment, which applies op if there is one. With no operand it is ++ or --.
func (c *checker) update(x *syntax.Expr, op string, operand *syntax.Expr, wantOld bool) *Expr {
	target, accessor := c.place(x.X)
	right := constant(intType, 1)
	if operand != nil {
		right = c.value(operand)
	}
	change := func(get func() *Expr, set func(*Expr) *Expr) *Expr {
		switch {
		case op == "":
			return set(right)
		case wantOld:
			return c.let(get(), func(old *Expr) *Expr { return sequence(set(c.operate(x.Pos, op, old, right)), old) })
		case hasCall(right):
			// clang runs the right side first, and a call may change the left.
			return c.let(right, func(right *Expr) *Expr { return set(c.operate(x.Pos, op, get(), right)) })
		}
		return set(c.operate(x.Pos, op, get(), right))
	}
	if accessor != nil {
		return c.let(accessor.receiver, func(receiver *Expr) *Expr {
			return c.let(accessor.key, func(key *Expr) *Expr {
				return change(func() *Expr { return accessor.get(receiver, key) }, func(v *Expr) *Expr { return accessor.set(receiver, key, v) })
			})
		})
	}
	c.mustBeModifiable(target)
	inPlace := func(target *Expr) *Expr {
		return change(func() *Expr { return target }, func(v *Expr) *Expr { return c.assign(target, v) })
	}
	if op == "" || target.Op != Memory || target.X.Op == Variable {
		return inPlace(target)
	}
	return c.let(target.X, func(base *Expr) *Expr {
		moved := *target
		moved.X = base
		return inPlace(&moved)
	})
}

// hasCall reports whether e may run other code.
func hasCall(e *Expr) bool {
	if e == nil {
		return false
	}
	return e.Op >= Sequence || hasCall(e.X) || hasCall(e.Y) || hasCall(e.Z)
}
