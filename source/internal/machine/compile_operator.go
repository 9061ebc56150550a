package machine

import (
	"math"

	"github.com/objc/objc/source/internal/check"
	"github.com/objc/objc/source/internal/types"
)

// isSameWord reports whether a cast leaves every value's word as it is.
func isSameWord(from, to *types.Type) bool {
	switch {
	case from.Kind == to.Kind || to.Kind == types.Void || from.Kind == types.Float && to.Kind == types.Double:
		return true
	case from.IsFloat() || to.IsFloat() || to.Kind == types.Bool:
		return false
	}
	return to.Size() == 8 || from.IsInteger() && from.Size() < to.Size() && (to.IsSigned() || !from.IsSigned())
}

func (c *compiler) convert(e *check.Expr) expr {
	x, from, to := c.expr(e.X), e.X.Type.Kind, e.Type.Kind
	switch {
	case isSameWord(e.X.Type, e.Type):
		return x
	case e.X.Type.IsFloat() || e.Type.IsFloat():
		return func(f frame) Word { return types.Convert(from, to, x(f)) }
	case to == types.Int:
		return func(f frame) Word { return Word(int32(x(f))) }
	case to == types.Bool:
		return func(f frame) Word { return min(x(f), 1) }
	}
	return func(f frame) Word { return types.Wrap(to, x(f)) }
}

func (c *compiler) arithmetic(e *check.Expr) expr {
	if scaled := e.Y; e.Text == "+" && e.Type.Kind == types.Pointer && scaled.Op == check.Binary && scaled.Text == "*" && scaled.Y.Op == check.Const {
		base, stride := c.expr(e.X), scaled.Y.Word
		if slot, inFrame := c.slotOf(scaled.X); inFrame {
			return func(f frame) Word { return base(f) + f[slot]*stride }
		}
		index := c.expr(scaled.X)
		return func(f frame) Word { return base(f) + index(f)*stride }
	}
	switch e.Type.Kind {
	case types.Int:
		return integer[int32](c, e)
	case types.UInt:
		return integer[uint32](c, e)
	case types.Long:
		return integer[int64](c, e)
	case types.Float:
		return floating[float32](e.Text, c.expr(e.X), c.expr(e.Y))
	case types.Double:
		return floating[float64](e.Text, c.expr(e.X), c.expr(e.Y))
	}
	return integer[uint64](c, e)
}

func integer[T int32 | uint32 | int64 | uint64](c *compiler, e *check.Expr) expr {
	x, y, k := c.expr(e.X), c.expr(e.Y), T(e.Y.Word)
	if e.Y.Op == check.Const {
		if e.Text == "-" {
			k = -k
		}
		switch slot, inFrame := c.slotOf(e.X); {
		case (e.Text == "+" || e.Text == "-") && inFrame:
			return func(f frame) Word { return Word(T(f[slot]) + k) }
		case e.Text == "+" || e.Text == "-":
			return func(f frame) Word { return Word(T(x(f)) + k) }
		case e.Text == "*":
			return func(f frame) Word { return Word(T(x(f)) * k) }
		case e.Text == "&":
			return func(f frame) Word { return Word(T(x(f)) & k) }
		}
	}
	widest := Word(8*e.Type.Size() - 1) // the processor takes a shift modulo the width
	switch e.Text {
	case "+":
		return func(f frame) Word { return Word(T(x(f)) + T(y(f))) }
	case "-":
		return func(f frame) Word { return Word(T(x(f)) - T(y(f))) }
	case "*":
		return func(f frame) Word { return Word(T(x(f)) * T(y(f))) }
	case "&":
		return func(f frame) Word { return x(f) & y(f) }
	case "|":
		return func(f frame) Word { return x(f) | y(f) }
	case "^":
		return func(f frame) Word { return x(f) ^ y(f) }
	case "<<":
		return func(f frame) Word { return Word(T(x(f)) << (y(f) & widest)) }
	case ">>":
		return func(f frame) Word { return Word(T(x(f)) >> (y(f) & widest)) }
	}
	m, site, remainder := c.m, c.site(e.Pos), e.Text == "%"
	return func(f frame) Word {
		a, b := T(x(f)), T(y(f))
		if b == 0 {
			m.failAt(site, "division by zero")
		}
		if remainder {
			return Word(a % b)
		}
		return Word(a / b)
	}
}

func floating[T float32 | float64](op string, x, y expr) expr {
	switch op {
	case "+":
		return func(f frame) Word {
			return math.Float64bits(float64(T(math.Float64frombits(x(f)) + math.Float64frombits(y(f)))))
		}
	case "-":
		return func(f frame) Word {
			return math.Float64bits(float64(T(math.Float64frombits(x(f)) - math.Float64frombits(y(f)))))
		}
	case "*":
		return func(f frame) Word {
			return math.Float64bits(float64(T(math.Float64frombits(x(f)) * math.Float64frombits(y(f)))))
		}
	}
	return func(f frame) Word {
		return math.Float64bits(float64(T(math.Float64frombits(x(f)) / math.Float64frombits(y(f)))))
	}
}

// test compiles a condition.
func (c *compiler) test(e *check.Expr) test {
	c.deeper()
	defer func() { c.depth-- }()
	switch {
	case e.Op == check.And:
		x, y := c.test(e.X), c.test(e.Y)
		return func(f frame) bool { return x(f) && y(f) }
	case e.Op == check.Or:
		x, y := c.test(e.X), c.test(e.Y)
		return func(f frame) bool { return x(f) || y(f) }
	case e.Op != check.Binary || !check.IsComparison(e.Text):
		x := c.glance(e)
		return func(f frame) bool { return x(f) != 0 }
	case e.X.Type.IsFloat():
		return compareFloats(e.Text, c.expr(e.X), c.expr(e.Y))
	case e.X.Type.IsSigned():
		return compare[int64](c, e)
	}
	return compare[uint64](c, e)
}

func compare[T int64 | uint64](c *compiler, e *check.Expr) test {
	x, y := c.glance(e.X), c.glance(e.Y)
	if k := T(e.Y.Word); e.Y.Op == check.Const {
		switch slot, inFrame := c.slotOf(e.X); {
		case e.Text == "==" && inFrame:
			return func(f frame) bool { return T(f[slot]) == k }
		case e.Text == "==":
			return func(f frame) bool { return T(x(f)) == k }
		case e.Text == "!=":
			return func(f frame) bool { return T(x(f)) != k }
		case e.Text == "<" && inFrame:
			return func(f frame) bool { return T(f[slot]) < k }
		}
	}
	switch e.Text {
	case "==":
		return func(f frame) bool { return x(f) == y(f) }
	case "!=":
		return func(f frame) bool { return x(f) != y(f) }
	case "<":
		return func(f frame) bool { return T(x(f)) < T(y(f)) }
	case ">":
		return func(f frame) bool { return T(x(f)) > T(y(f)) }
	case "<=":
		return func(f frame) bool { return T(x(f)) <= T(y(f)) }
	}
	return func(f frame) bool { return T(x(f)) >= T(y(f)) }
}

func compareFloats(op string, x, y expr) test {
	less, equal, greater := op[0] == '<' || op == "!=", op == "==" || op == "<=" || op == ">=", op[0] == '>' || op == "!="
	return func(f frame) bool {
		switch a, b := math.Float64frombits(x(f)), math.Float64frombits(y(f)); {
		case a < b:
			return less
		case a == b:
			return equal
		case a > b:
			return greater
		}
		return op == "!=" // a NaN
	}
}
