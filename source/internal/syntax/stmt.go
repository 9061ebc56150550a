package syntax

import "github.com/objc/objc/source/internal/scan"

func (p *parser) compound() *Stmt {
	s := &Stmt{Kind: Compound, Pos: p.pos()}
	p.expect("{")
	p.open()
	for !p.is("}") {
		if p.token().Kind == scan.EOF || p.is("@") && p.peek(1).Text == "end" {
			p.expect("}")
		}
		s.List = append(s.List, p.statement())
	}
	p.close()
	s.End = p.next().Pos
	return s
}

func (p *parser) bracketed() *Expr {
	p.expect("(")
	x := p.expr()
	p.expect(")")
	return x
}

// until parses an expression, which may be left out, and the token that ends it.
func (p *parser) until(end string) (x *Expr) {
	if !p.is(end) {
		x = p.expr()
	}
	p.expect(end)
	return x
}

func (p *parser) statement() *Stmt {
	depth := p.nest()
	s := &Stmt{Pos: p.pos()}
	switch {
	case p.is("{"):
		s = p.compound()
	case p.accept(";"):
	case p.accept("if"):
		s.Kind, s.X, s.Body = If, p.bracketed(), p.statement()
		if p.accept("else") {
			s.Else = p.statement()
		}
	case p.accept("while"):
		s.Kind, s.X, s.Body = For, p.bracketed(), p.statement()
	case p.accept("do"):
		s.Kind, s.Body = Do, p.statement()
		p.expect("while")
		s.X = p.bracketed()
		p.expect(";")
	case p.accept("for"):
		p.loop(s)
	case p.accept("switch"):
		s.Kind, s.X, s.Body = Switch, p.bracketed(), p.statement()
	case p.accept("case"):
		if s.Kind, s.X = Case, p.conditional(); p.accept("...") {
			s.Y = p.conditional()
		}
		s.Body = p.labelled()
	case p.accept("default"):
		s.Kind, s.Body = Case, p.labelled()
	case p.accept("goto"):
		s.Kind, s.Name = Goto, p.name()
		p.expect(";")
	case p.accept("break"):
		s.Kind = Break
		p.expect(";")
	case p.accept("continue"):
		s.Kind = Continue
		p.expect(";")
	case p.accept("return"):
		s.Kind, s.X = Return, p.until(";")
	case p.acceptAt("autoreleasepool"):
		s.Kind, s.Body = Pool, p.compound()
	case p.acceptAt("synchronized"):
		s.Kind, s.X, s.Body = Synchronized, p.bracketed(), p.compound()
	case p.acceptAt("throw"):
		s.Kind, s.X = Throw, p.until(";")
	case p.acceptAt("try"):
		p.try(s)
	case (p.is("-") || p.is("+")) && p.peek(1).Text == "(" && p.startsType(2) && p.peek(3).Text == ")" && p.peek(5).Text != ";":
		scan.Fail(s.Pos, "a method cannot be defined inside another; is a '}' missing above?")
	case p.token().Kind == scan.Ident && p.peek(1).Text == ":":
		s.Kind, s.Name, s.Body = Label, p.name(), p.labelled()
	case isAnnotation(p.token().Text) || p.is("__attribute__") && p.peek(3).Text == "fallthrough":
		p.attributes(new(Attributes))
	default:
		p.simple(s)
	}
	p.depth = depth
	return s
}

// simple parses a declaration or an expression, with the semicolon if no "in" follows.
func (p *parser) simple(s *Stmt) {
	if p.startsType(0) {
		s.Kind, s.Decls = Declaration, p.declaration(false)
	} else if s.Kind, s.X = Expression, p.expr(); !p.is("in") {
		p.expect(";")
	}
}

func (p *parser) labelled() *Stmt {
	if p.expect(":"); p.is("}") {
		return &Stmt{Pos: p.pos()}
	}
	return p.statement()
}

func (p *parser) loop(s *Stmt) {
	p.expect("(")
	p.open()
	if !p.accept(";") {
		s.Init = &Stmt{Pos: p.pos()}
		p.simple(s.Init)
	}
	if s.Init != nil && p.accept("in") {
		s.Kind, s.X = ForIn, p.expr()
		p.expect(")")
	} else {
		s.Kind, s.X, s.Y = For, p.until(";"), p.until(")")
	}
	s.Body = p.statement()
	p.close()
}

func (p *parser) try(s *Stmt) {
	s.Kind, s.Body = Try, p.compound()
	for p.acceptAt("catch") {
		c := &Stmt{Kind: Catch, Pos: p.pos()}
		p.open()
		if p.expect("("); !p.accept("...") {
			c.Decls = []*Decl{p.declarator(p.specifiers())}
			p.scope.declare(c.Decls[0].Name, false)
		}
		p.expect(")")
		c.Body = p.compound()
		p.close()
		s.List = append(s.List, c)
	}
	if p.acceptAt("finally") {
		s.Else = p.compound()
	} else if s.List == nil {
		p.expected("@catch or @finally")
	}
}
