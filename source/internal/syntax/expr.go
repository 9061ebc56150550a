package syntax

import (
	"strings"

	"github.com/objc/objc/source/internal/scan"
)

func (p *parser) expr() *Expr {
	depth := p.depth
	x := p.assignment()
	for p.is(",") {
		p.nest()
		x = &Expr{Kind: Comma, Pos: p.next().Pos, X: x, Y: p.assignment()}
	}
	p.depth = depth
	return x
}

func (p *parser) assignment() *Expr {
	depth := p.nest()
	x := p.conditional()
	if t := p.token(); t.Kind == scan.Punct && strings.HasSuffix(t.Text, "=") {
		p.next()
		x = &Expr{Kind: Assign, Pos: t.Pos, Text: strings.TrimSuffix(t.Text, "="), X: x, Y: p.assignment()}
	}
	p.depth = depth
	return x
}

func (p *parser) conditional() *Expr {
	x := p.binary(1)
	if !p.is("?") {
		return x
	}
	depth := p.nest()
	e := &Expr{Kind: Conditional, Pos: p.next().Pos, X: x}
	if !p.is(":") {
		e.Y = p.expr()
	}
	p.expect(":")
	e.Z, p.depth = p.conditional(), depth
	return e
}

func (p *parser) binary(least int) *Expr {
	depth := p.depth
	x := p.unary()
	for p.token().Kind == scan.Punct && scan.Precedence(p.token().Text) >= least {
		p.nest()
		op := p.next()
		x = &Expr{Kind: Binary, Pos: op.Pos, Text: op.Text, X: x, Y: p.binary(scan.Precedence(op.Text) + 1)}
	}
	p.depth = depth
	return x
}

func (p *parser) unary() (e *Expr) {
	depth := p.nest()
	switch t := p.token(); t.Text {
	case "-", "+", "!", "~", "*", "&", "++", "--":
		e = &Expr{Kind: Unary, Pos: p.next().Pos, Text: t.Text, X: p.unary()}
	case "__extension__":
		p.next()
		e = p.unary()
	case "sizeof", "_Alignof", "__alignof__", "__alignof":
		e = &Expr{Kind: Sizeof, Pos: p.next().Pos, Text: t.Text}
		if p.is("(") && p.startsType(1) {
			e.Type = p.bracketedType()
		} else {
			e.Type = &Type{Kind: TypeOf, Pos: t.Pos, X: p.unary()}
		}
	default:
		if t.Text == "(" && (strings.HasPrefix(p.peek(1).Text, "__bridge") || p.startsType(1)) {
			e = p.cast()
		} else {
			e = p.postfix(p.primary())
		}
	}
	p.depth = depth
	return e
}

func (p *parser) bracketedType() *Type {
	p.expect("(")
	t := p.typeName()
	p.expect(")")
	return t
}

func (p *parser) cast() *Expr {
	e := &Expr{Kind: Cast, Pos: p.next().Pos}
	if strings.HasPrefix(p.token().Text, "__bridge") {
		e.Text = p.next().Text
	}
	e.Type = p.typeName()
	if p.expect(")"); p.is("{") {
		literal := p.initializer()
		literal.Type = e.Type
		return p.postfix(literal)
	}
	e.X = p.unary()
	return e
}

func (p *parser) postfix(x *Expr) *Expr {
	for {
		switch t := p.token(); t.Text {
		case "(":
			p.next()
			x = &Expr{Kind: Call, Pos: x.Pos, X: x}
			p.list(")", func() { x.List = append(x.List, p.assignment()) })
		case "[":
			if p.peek(1).Text == "[" && p.isMessage() || p.peek(1).Kind == scan.Ident && p.peek(2).Kind == scan.Ident && p.peek(1).Text != "sizeof" {
				return x // a message on the next line, after a missing semicolon
			}
			x = &Expr{Kind: Index, Pos: p.next().Pos, X: x, Y: p.expr()}
			p.expect("]")
		case ".", "->":
			p.next()
			if x = (&Expr{Kind: Member, Pos: p.pos(), X: x, Text: p.name()}); t.Text == "->" {
				x.Kind = Arrow
			}
		case "++", "--":
			x = &Expr{Kind: Postfix, Pos: p.next().Pos, Text: t.Text, X: x}
		default:
			return x
		}
		p.nest()
	}
}

// isMessage tells "[[a b] c]" from the subscript "[[a b]]".
func (p *parser) isMessage() bool {
	ahead := *p
	ahead.next()
	ahead.skip("[", "]")
	return ahead.token().Kind == scan.Ident
}

func (p *parser) primary() *Expr {
	t := p.token()
	e := &Expr{Pos: t.Pos}
	switch {
	case t.Kind == scan.Number || t.Kind == scan.Char:
		e.Kind, e.Token, e.Text = Constant, t.Kind, p.next().Text
	case t.Kind == scan.String:
		e.Kind, e.Text = CString, p.strings(false)
	case t.Text == "__builtin_va_arg":
		p.next()
		p.expect("(")
		e.Kind, e.X = VaArg, p.assignment()
		p.expect(",")
		e.Type = p.typeName()
		p.expect(")")
	case t.Text == "__builtin_offsetof":
		p.next()
		p.expect("(")
		e.Kind, e.Type = Offsetof, p.typeName()
		p.expect(",")
		e.Text = p.name()
		p.expect(")")
	case t.Kind == scan.Ident && roles[t.Text] == noRole:
		e.Text = p.next().Text
	case p.accept("("):
		if p.is("{") {
			e.Kind, e.Body = StatementExpr, p.compound()
		} else {
			e = p.expr()
		}
		p.expect(")")
	case p.accept("["):
		p.message(e)
	case p.accept("^"):
		p.block(e)
	case t.Text == "@":
		p.literal(e)
	default:
		p.expected("an expression")
	}
	return e
}

// strings joins string literals that follow each other.
func (p *parser) strings(objC bool) string {
	var all strings.Builder
	for p.token().Kind == scan.String || objC && p.is("@") && p.peek(1).Kind == scan.String {
		p.accept("@")
		all.WriteString(p.next().Unquote())
	}
	return all.String()
}

func (p *parser) message(e *Expr) {
	e.Kind = Message
	if isType, _ := p.scope.find(p.token().Text); isType && p.peek(1).Text == "<" {
		e.X = &Expr{Pos: p.pos(), Text: p.name()}
		p.angled()
	} else {
		e.X = p.expr()
	}
	e.Pos = p.pos()
	if p.token().Kind == scan.Ident && p.peek(1).Text != ":" {
		e.Text = p.name()
	} else {
		for p.is(":") || p.token().Kind == scan.Ident && p.peek(1).Text == ":" {
			e.Text += p.keyword()
			e.List = append(e.List, p.assignment())
		}
		if e.Text == "" {
			p.expected("a selector")
		}
		for p.accept(",") {
			e.List = append(e.List, p.assignment())
		}
	}
	p.expect("]")
}

// keyword parses one part of a selector, with its colon.
func (p *parser) keyword() string {
	if p.accept(":") {
		return ":"
	}
	name := p.name()
	p.expect(":")
	return name + ":"
}

func (p *parser) block(e *Expr) {
	e.Kind, e.Type = BlockLiteral, &Type{Kind: FuncType, Pos: e.Pos}
	var attributes Attributes
	switch p.attributes(&attributes); {
	case p.is("("):
		p.parameters(e.Type)
	case !p.is("{"):
		if t := p.typeName(); t.Kind == FuncType {
			e.Type = t
		} else {
			e.Type.Elem = t
		}
	}
	p.attributes(&attributes)
	e.Body = p.body(e.Type)()
}

// literal parses an expression that starts with @.
func (p *parser) literal(e *Expr) {
	switch t := p.peek(1); {
	case t.Kind == scan.String:
		e.Kind, e.Text = ObjCString, p.strings(true)
	case p.acceptAt("["):
		e.Kind = ArrayLiteral
		p.list("]", func() { e.List = append(e.List, p.assignment()) })
	case p.acceptAt("{"):
		e.Kind = DictLiteral
		p.list("}", func() {
			key := p.conditional()
			p.expect(":")
			e.List = append(e.List, key, p.assignment())
		})
	case p.acceptAt("selector"):
		p.expect("(")
		if e.Kind = SelectorOf; p.peek(1).Text == ")" && !p.is(":") {
			e.Text = p.name()
		}
		for e.Text == "" || !p.accept(")") {
			e.Text += p.keyword()
		}
	case p.acceptAt("protocol"):
		p.expect("(")
		e.Kind, e.Text = ProtocolOf, p.name()
		p.expect(")")
	case p.acceptAt("encode"):
		e.Kind, e.Type = Encode, p.bracketedType()
	case p.acceptAt("available"):
		p.skip("(", ")")
		e.Text = "__objc_yes"
	case t.Text == "-" || t.Text == "+":
		p.next()
		e.Kind, e.X = Boxed, &Expr{Kind: Unary, Pos: e.Pos, Text: p.next().Text, X: p.primary()}
	case t.Kind == scan.Number || t.Kind == scan.Char || t.Text == "(" || t.Text == "__objc_yes" || t.Text == "__objc_no":
		p.next()
		e.Kind, e.X = Boxed, p.primary()
	default:
		p.expected("an expression")
	}
}
