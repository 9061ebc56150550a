package scan

import "slices"

// Precedence returns how tightly a binary operator of C binds, or 0 if op is none.
func Precedence(op string) int {
	switch op {
	case "||":
		return 1
	case "&&":
		return 2
	case "|":
		return 3
	case "^":
		return 4
	case "&":
		return 5
	case "==", "!=":
		return 6
	case "<", ">", "<=", ">=":
		return 7
	case "<<", ">>":
		return 8
	case "+", "-":
		return 9
	case "*", "/", "%":
		return 10
	}
	return 0
}

// Fold applies a binary operator to constants. It reports false for a division by zero.
func Fold[T int64 | uint64](op string, x, y T) (T, bool) {
	switch op {
	case "|":
		return x | y, true
	case "^":
		return x ^ y, true
	case "&":
		return x & y, true
	case "<<":
		return x << (y & 63), true
	case ">>":
		return x >> (y & 63), true
	case "+":
		return x + y, true
	case "-":
		return x - y, true
	case "*":
		return x * y, true
	case "/", "%":
		if y == 0 {
			return 0, false
		} else if op == "/" {
			return x / y, true
		}
		return x % y, true
	}
	return T(truth(op == "||" && (x != 0 || y != 0) || op == "&&" && x != 0 && y != 0 || op == "==" && x == y || op == "!=" && x != y ||
		op == "<" && x < y || op == ">" && x > y || op == "<=" && x <= y || op == ">=" && x >= y)), true
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// holds evaluates the condition of an #if, #elif, #ifdef or #ifndef.
func (p *Preprocessor) holds(f *File, directive Token, line []Token) bool {
	if directive.Text == "ifdef" || directive.Text == "ifndef" {
		return (p.lookUp(macroName(directive, line)) != nil) == (directive.Text == "ifdef")
	}
	var plain []Token
	for len(line) > 0 {
		t := line[0]
		if line = line[1:]; t.Text == "defined" || t.Text == "__has_include" {
			operand := line
			if end := slices.IndexFunc(line, func(t Token) bool { return t.Text == ")" }); end > 0 && line[0].Text == "(" {
				operand, line = line[1:end], line[end:]
			}
			var yes bool
			if t.Text == "defined" {
				yes = p.lookUp(macroName(directive, operand)) != nil
			} else {
				name, angled := p.headerName(directive, operand)
				_, yes = p.Include(f, name, angled)
			}
			t.Kind, t.Text, line = Number, string(rune('0'+truth(yes))), line[1:]
		}
		plain = append(plain, t)
	}
	e := evaluator{tokens: append(p.expand(nil, plain), Token{Pos: directive.Pos})}
	value := e.ternary()
	e.expect("")
	return value != 0
}

type evaluator struct {
	tokens []Token // ends in EOF
	depth  int
}

func (e *evaluator) accept(text string) bool {
	ok := e.tokens[0].Text == text
	if ok && text != "" {
		e.tokens = e.tokens[1:]
	}
	return ok
}

func (e *evaluator) expect(text string) {
	if !e.accept(text) {
		Fail(e.tokens[0].Pos, "invalid expression in #if")
	}
}

func (e *evaluator) nest() func() {
	if e.depth++; e.depth > MaxNesting {
		Fail(e.tokens[0].Pos, "the expression is nested more than %d deep", MaxNesting)
	}
	return func() { e.depth-- }
}

func (e *evaluator) ternary() int64 {
	defer e.nest()()
	x := e.binary(1)
	if !e.accept("?") {
		return x
	}
	yes := e.ternary()
	e.expect(":")
	if no := e.ternary(); x == 0 {
		return no
	}
	return yes
}

func (e *evaluator) binary(least int) int64 {
	x := e.unary()
	for op := e.tokens[0].Text; Precedence(op) >= least; op = e.tokens[0].Text {
		e.accept(op)
		x, _ = Fold(op, x, e.binary(Precedence(op)+1))
	}
	return x
}

func (e *evaluator) unary() int64 {
	defer e.nest()()
	t := e.tokens[0]
	e.accept(t.Text)
	switch {
	case t.Kind == Ident:
		return 0
	case t.Kind == Number || t.Kind == Char:
		n, _ := t.Integer()
		return int64(n)
	case t.Text == "!":
		return truth(e.unary() == 0)
	case t.Text == "-":
		return -e.unary()
	case t.Text == "+":
		return e.unary()
	case t.Text == "~":
		return ^e.unary()
	case t.Text != "(":
		Fail(t.Pos, "invalid expression in #if")
	}
	x := e.ternary()
	e.expect(")")
	return x
}
