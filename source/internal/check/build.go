package check

import (
	"math"

	"github.com/objc/objc/source/internal/scan"
	"github.com/objc/objc/source/internal/types"
)

// The functions here make nodes of operands that have been checked, and fold constants.

func constant(t *types.Type, word uint64) *Expr { return &Expr{Op: Const, Type: t, Word: word} }

func variable(v *Var, pos scan.Pos) *Expr { return &Expr{Op: Variable, Pos: pos, Type: v.Type, Var: v} }

// memory returns the lvalue at an offset from x, which is a pointer or an aggregate.
func memory(pos scan.Pos, x *Expr, offset int, t *types.Type) *Expr {
	if x.Op == Memory && x.Type.IsAggregate() {
		return &Expr{Op: Memory, Pos: pos, Type: t, X: x.X, Word: x.Word + uint64(offset), Ivar: x.Ivar}
	}
	return &Expr{Op: Memory, Pos: pos, Type: t, X: x, Word: uint64(offset)}
}

func field(pos scan.Pos, record *Expr, f types.Field) *Expr {
	e := memory(pos, record, f.Offset, f.Type)
	e.Shift, e.Bits = uint8(f.Shift), uint8(f.Bits)
	return e
}

func ivarOf(pos scan.Pos, object *Expr, ivar *Ivar) *Expr {
	return &Expr{Op: Memory, Pos: pos, Type: ivar.Type, X: object, Ivar: ivar, Bits: uint8(max(ivar.width, 0))}
}

func address(x *Expr) *Expr {
	if x.Op == Variable && !x.Var.Static {
		x.Var.InMemory = true
	}
	if x.Op == Memory && x.X.Op == Const && x.Ivar == nil {
		return constant(types.PointerTo(x.Type), x.X.Word+x.Word)
	}
	return &Expr{Op: Address, Pos: x.Pos, Type: types.PointerTo(x.Type), X: x}
}

func store(target, value *Expr) *Expr {
	return &Expr{Op: Store, Pos: target.Pos, Type: plain(target.Type), X: target, Y: value}
}

// plain returns t without its qualifiers.
func plain(t *types.Type) *types.Type {
	if !t.Const && t.Ownership == types.Unstated {
		return t
	}
	p := t.Owned(types.Unstated)
	p.Const = false
	return p
}

func sequence(all ...*Expr) *Expr {
	switch len(all) {
	case 0:
		return constant(voidType, 0)
	case 1:
		return all[0]
	}
	last := all[len(all)-1]
	return &Expr{Op: Sequence, Pos: last.Pos, Type: last.Type, List: all}
}

// let evaluates x once, for a body that uses the value any number of times.
func (c *checker) let(x *Expr, body func(value *Expr) *Expr) *Expr {
	t := plain(x.Type)
	if x.Op == Const || x.Op == ClassOf || x.Op == Variable && x.Var.Borrowed && !x.Var.ByRef {
		return body(x)
	}
	v := &Var{Type: t} // not InMemory: an aggregate is held by its address
	y := body(variable(v, x.Pos))
	return &Expr{Op: Let, Pos: y.Pos, Type: y.Type, Var: v, X: x, Y: y}
}

func isNull(e *Expr) bool { return e.Op == Const && e.Word == 0 && !e.Type.IsFloat() }

// cast converts a scalar, with no check that the language allows it.
func cast(x *Expr, to *types.Type) *Expr {
	switch lack := firstLacking(x); {
	case lack != nil:
		return &Expr{Op: Missing, Pos: lack.Pos, Text: lack.Text, Type: to}
	case x.Type == to:
		return x
	case x.Op == Const:
		return &Expr{Op: Const, Pos: x.Pos, Type: to, Word: types.Convert(x.Type.Kind, to.Kind, x.Word)}
	case x.Op == Missing:
		return &Expr{Op: Missing, Pos: x.Pos, Text: x.Text, Type: to}
	}
	return &Expr{Op: Convert, Pos: x.Pos, Type: to, X: x}
}

// promote applies C's integer promotions.
func promote(x *Expr) *Expr {
	if x.Type.IsInteger() && (x.Type.Kind < types.Int || x.Op == Memory && x.Bits > 0 && x.Bits < 32) {
		return cast(x, intType)
	}
	return x
}

// balance applies C's usual arithmetic conversions.
func balance(x, y *Expr) (*Expr, *Expr) {
	x, y = promote(x), promote(y)
	t := types.Of(max(x.Type.Kind, y.Type.Kind))
	return cast(x, t), cast(y, t)
}

// IsComparison reports whether a binary operator gives a truth value.
func IsComparison(op string) bool { return scan.Precedence(op) == 6 || scan.Precedence(op) == 7 }

func binary(pos scan.Pos, op string, x, y *Expr) *Expr {
	e := &Expr{Op: Binary, Pos: pos, Type: x.Type, Text: op, X: x, Y: y}
	if IsComparison(op) {
		e.Type = intType
	}
	if x.Op != Const || y.Op != Const {
		return e
	}
	word, ok := uint64(0), false
	switch a, b := math.Float64frombits(x.Word), math.Float64frombits(y.Word); {
	case x.Type.IsFloat():
		var result float64
		result, ok = map[string]float64{"+": a + b, "-": a - b, "*": a * b, "/": a / b}[op]
		word = types.Convert(types.Double, x.Type.Kind, math.Float64bits(result))
	case (op == "<<" || op == ">>") && y.Word >= uint64(8*x.Type.Size()):
	case x.Type.IsSigned():
		var n int64
		n, ok = scan.Fold(op, int64(x.Word), int64(y.Word))
		word = uint64(n)
	default:
		word, ok = scan.Fold(op, x.Word, y.Word)
	}
	if !ok {
		return e
	}
	return &Expr{Op: Const, Pos: pos, Type: e.Type, Word: types.Wrap(e.Type.Kind, word)}
}

// full checks a full expression, at whose end its temporaries go.
func (c *checker) full(check func() *Expr) *Expr {
	outer := c.fn.temporaries
	c.fn.temporaries = 0
	e := check()
	if c.fn.temporaries > 0 {
		e = &Expr{Op: Full, Pos: e.Pos, Type: e.Type, X: e}
	}
	c.fn.temporaries = outer
	return e
}

// temporary keeps an owned object, or a returned struct, for the rest of the full expression.
func (c *checker) temporary(x *Expr) *Expr {
	if c.fn != nil {
		c.fn.temporaries++
	}
	return &Expr{Op: Temporary, Pos: x.Pos, Type: x.Type, X: x}
}

func weaken(x *Expr) *Expr { return &Expr{Op: Weaken, Pos: x.Pos, Type: x.Type, X: x} }

// owned returns x with a reference for whoever takes it. A temporary gives up its own.
func owned(x *Expr) *Expr {
	switch x.Op {
	case Temporary:
		if x.X.Op == MakeBlock {
			x.X.Word = 0
		}
		return x.X
	case Convert:
		if x.X.Type.IsObject() {
			return cast(owned(x.X), x.Type)
		}
	case Const, ObjCString, ClassOf, Missing:
		return x
	}
	return &Expr{Op: Retain, Pos: x.Pos, Type: x.Type, X: x}
}
