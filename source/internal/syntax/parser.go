package syntax

import (
	"strings"

	"github.com/objc/objc/source/internal/scan"
)

// A Scope says which names are types. A name that is in no scope may be one
// that the subset lacks, and is judged by what stands around it.
type Scope struct {
	Outer  *Scope
	isType map[string]bool
}

func (s *Scope) declare(name string, isType bool) {
	if s.isType == nil {
		s.isType = map[string]bool{}
	}
	s.isType[name] = isType
}

func (s *Scope) find(name string) (isType, found bool) {
	for ; s != nil && !found; s = s.Outer {
		isType, found = s.isType[name]
	}
	return isType, found
}

// LooksSystem reports whether a name is spelled like one of Apple's or of libc's.
func LooksSystem(name string) bool {
	if len(name) > 2 && name[0] == 'k' && name[1] < 'a' || strings.HasSuffix(name, "_t") || strings.HasSuffix(name, "Ref") && name[0] < '_' || strings.HasPrefix(name, "__") {
		return true
	}
	if len(name) > 3 && name[2] >= 'A' && name[2] <= 'Z' && strings.Contains("NS UI CG CA CF CT CI CL CM CV AV WK MK SK PH UN OS MP GL SC LA", name[:2]) {
		return true
	}
	prefix, _, found := strings.Cut(strings.TrimLeft(name, "_"), "_")
	switch strings.ToLower(prefix) {
	case "dispatch", "pthread", "objc", "os", "mach", "dyld", "dl", "qos", "nsec", "clock", "seek", "sig", "rtld", "xpc", "atomic":
		return found
	}
	return name == "FILE" || name == "errno"
}

type parser struct {
	tokens  []scan.Token // ends in EOF
	at      int
	scope   *Scope
	depth   int
	shared  map[[2]string]*Type
	library func(scan.Token) []scan.Token
}

// Parse returns the items of a file, and adds its names to scope. library is nil
// for a program's file. For one of the library's it splits a body, which is
// parsed only when it is asked for.
func Parse(tokens []scan.Token, scope *Scope, library func(body scan.Token) []scan.Token) (items []*Item) {
	p := &parser{tokens: tokens, scope: scope, library: library, shared: map[[2]string]*Type{}}
	for p.token().Kind != scan.EOF {
		if item := p.item(); item != nil {
			items = append(items, item)
		}
	}
	return items
}

func (p *parser) token() *scan.Token { return &p.tokens[p.at] }

func (p *parser) peek(n int) *scan.Token { return &p.tokens[min(p.at+n, len(p.tokens)-1)] }

func (p *parser) pos() scan.Pos { return p.token().Pos }

func (p *parser) is(text string) bool { return p.tokens[p.at].Text == text }

func (p *parser) next() *scan.Token {
	t := p.token()
	if t.Kind != scan.EOF {
		p.at++
	}
	return t
}

func (p *parser) accept(text string) bool {
	ok := p.is(text)
	if ok {
		p.at++
	}
	return ok
}

// acceptAt takes an Objective-C keyword such as @end.
func (p *parser) acceptAt(word string) bool {
	ok := p.is("@") && p.peek(1).Text == word
	if ok {
		p.at += 2
	}
	return ok
}

func (p *parser) expect(text string) {
	if p.accept(text) {
		return
	}
	if text == ";" && p.at > 0 {
		// The semicolon belongs after the last token, which is often a line above.
		last := p.tokens[p.at-1]
		if end := last.Pos + scan.Pos(len(last.Text)); end <= p.pos() {
			scan.Fail(end, "expected ';'")
		}
	}
	p.expected("'" + text + "'")
}

func (p *parser) expected(what string) {
	switch t := p.token(); {
	case t.Kind == scan.EOF:
		scan.Fail(t.Pos, "expected %s at the end of the file", what)
	case t.Text == "@" && p.peek(1).Kind == scan.Ident:
		scan.Fail(t.Pos, "expected %s before '@%s'", what, p.peek(1).Text)
	default:
		scan.Fail(t.Pos, "expected %s before '%s'", what, t.Text)
	}
}

func (p *parser) name() string {
	if p.token().Kind != scan.Ident {
		p.expected("a name")
	}
	return p.next().Text
}

// nest counts one level of the tree, which the later rooms walk by recursion.
// It returns the depth to go back to.
func (p *parser) nest() int {
	if p.depth++; p.depth > scan.MaxNesting {
		scan.Fail(p.pos(), "the code is nested more than %d deep", scan.MaxNesting)
	}
	return p.depth - 1
}

func (p *parser) open()  { p.scope = &Scope{Outer: p.scope} }
func (p *parser) close() { p.scope = p.scope.Outer }

// list parses items with commas between them, and takes the closer.
func (p *parser) list(closer string, item func()) {
	for !p.accept(closer) {
		if item(); !p.accept(",") {
			p.expect(closer)
			return
		}
		if closer == ")" && p.is(")") {
			p.expected("more after the comma")
		}
	}
}

// skip passes over a bracket and all up to its partner.
func (p *parser) skip(opener, closer string) {
	p.expect(opener)
	for depth := 1; depth > 0; {
		switch t := p.next(); {
		case t.Kind == scan.EOF:
			p.expect(closer)
		case t.Text == opener:
			depth++
		case t.Text == closer:
			depth--
		}
	}
}

// isAnnotation reports whether name is one of the many macros, such as
// NS_DESIGNATED_INITIALIZER, with which Apple's headers advise the compiler.
func isAnnotation(name string) bool {
	prefix, _, found := strings.Cut(strings.TrimPrefix(name, "__"), "_")
	switch prefix {
	case "NS", "API", "CF", "UI", "OBJC", "OSX", "IOS", "TVOS", "WATCHOS", "DEPRECATED", "AVAILABLE", "UNAVAILABLE":
		return found && name == strings.ToUpper(name)
	}
	return false
}

// attributes adds any attributes that stand here to *all.
func (p *parser) attributes(all *Attributes) (found bool) {
	for ; p.token().Kind == scan.Ident; found = true {
		switch name := p.token().Text; {
		case name == "__attribute__" || name == "__attribute":
			p.next()
			p.expect("(")
			p.expect("(")
			p.list(")", func() {
				name, argument := strings.Trim(p.name(), "_"), ""
				if p.is("(") {
					argument = p.peek(1).Text
					p.skip("(", ")")
				}
				if *all == nil {
					*all = Attributes{}
				}
				(*all)[name] = argument
			})
			p.expect(")")
		case isAnnotation(name):
			if p.next(); p.is("(") {
				p.skip("(", ")")
			}
		default:
			return found
		}
	}
	return found
}

// body parses the braces of a function, in which its parameters are in scope.
func (p *parser) body(fn *Type) Body {
	parse := func(p *parser) *Stmt {
		p.open()
		defer p.close()
		for _, d := range fn.Members {
			p.scope.declare(d.Name, false)
		}
		return p.compound()
	}
	if p.token().Kind == scan.Body {
		body, scope, library := *p.next(), p.scope, p.library
		return func() *Stmt { return parse(&parser{tokens: library(body), scope: scope}) }
	}
	body := parse(p)
	return func() *Stmt { return body }
}
