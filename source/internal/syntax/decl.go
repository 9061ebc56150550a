package syntax

import (
	"github.com/objc/objc/source/internal/scan"
	"github.com/objc/objc/source/internal/types"
)

// A role is what a keyword does in a declaration.
type role uint8

const (
	noRole role = iota
	ignored
	qualifier
	storage
	basic
	tag
	reserved // a keyword that has no part in declarations
)

var roles = func() map[string]role {
	all := map[string]role{}
	for r, words := range [][]string{
		ignored: {"volatile", "restrict", "__restrict", "register", "auto", "__kindof", "_Nullable", "_Nonnull", "_Null_unspecified",
			"__nullable", "__nonnull", "__null_unspecified", "_Nullable_result", "__unused", "__used", "__extension__", "_Noreturn", "__thread",
			"_Thread_local", "__covariant", "__contravariant", "__deprecated", "__volatile__", "_Atomic", "IBOutlet", "IBInspectable"},
		qualifier: {"const", "__const", "__strong", "__weak", "__unsafe_unretained", "__autoreleasing"},
		storage:   {"typedef", "static", "extern", "__block", "inline", "__inline", "__inline__"},
		basic:     {"void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "_Bool", "__auto_type", "__builtin_sel"},
		tag:       {"struct", "union", "enum", "typeof", "__typeof", "__typeof__"},
		reserved:  {"if", "else", "for", "while", "do", "switch", "case", "default", "break", "continue", "return", "goto", "sizeof"},
	} {
		for _, w := range words {
			all[w] = role(r)
		}
	}
	return all
}()

var ownerships = map[string]types.Ownership{"__strong": types.Strong, "__weak": types.Weak,
	"__unsafe_unretained": types.Unretained, "__autoreleasing": types.Autoreleasing}

// startsType reports whether the token n ahead begins a type. An unknown name
// does if the tokens after it could not go on an expression.
func (p *parser) startsType(n int) bool {
	t := p.peek(n)
	if t.Kind != scan.Ident {
		return false
	}
	if r := roles[t.Text]; r != noRole {
		return r != reserved
	}
	isType, found := p.scope.find(t.Text)
	after := p.peek(n + 1)
	switch {
	case found:
		return isType && after.Text != "."
	case t.Text == "__attribute__" || isAnnotation(t.Text) || after.Kind == scan.Ident && after.Text != "in":
		return true
	case after.Text == "*":
		third := p.peek(n + 2)
		return third.Text == ")" || third.Text == "*" && t.Text[0] < '_' || roles[third.Text] == ignored ||
			n == 0 && third.Kind == scan.Ident && t.Text[0] != '_'
	case !LooksSystem(t.Text):
		return false
	case after.Text == ")":
		third := p.peek(n + 2)
		return third.Kind != scan.Punct || third.Text == "(" || third.Text == "[" || third.Text == "{" || third.Text == "@"
	}
	return after.Text == "<" && p.peek(n+2).Kind == scan.Ident && (p.peek(n+3).Text == "*" || p.peek(n+3).Text == ">")
}

// qualifiers applies any qualifiers that stand here to t.
func (p *parser) qualifiers(t *Type, d *Decl) (found bool) {
	for ; p.token().Kind == scan.Ident; found = true {
		switch word := p.token().Text; roles[word] {
		case ignored:
			p.next()
		case qualifier:
			if o := ownerships[p.next().Text]; o != 0 {
				t.Ownership = o
			} else {
				t.Const = true
			}
		case storage:
			if s := storages[p.next().Text]; s != Plain {
				d.Storage = s
			} else {
				d.Inline = true
			}
		default:
			if !p.attributes(&d.Attributes) {
				return found
			}
		}
	}
	return found
}

var storages = map[string]Storage{"typedef": Typedef, "static": Static, "extern": Extern, "__block": ByRef}

// specifiers parses what the declarators of one declaration share.
func (p *parser) specifiers() Decl {
	depth := p.nest()
	t := &Type{Pos: p.pos()}
	d := Decl{Type: t, Pos: t.Pos}
	var words basicWords
	for named, qualified := false, false; ; {
		qualified = p.qualifiers(t, &d) || qualified
		word := p.token()
		switch r := roles[word.Text]; {
		case r == basic && !named:
			words.add(p.next().Text)
			continue
		case named:
			if _, found := p.scope.find(t.Name); r == basic && t.Kind == NamedType && !found {
				scan.Fail(t.Pos, "unknown type name '%s'", t.Name)
			}
		case words.any:
			t.Kind, t.Basic = words.kind()
		case r == tag:
			p.tagged(t)
			named = true
			continue
		case word.Kind == scan.Ident && r == noRole && !(qualified && p.isImplicitInt()):
			t.Kind, t.Name, t.Pos, named = NamedType, p.next().Text, word.Pos, true
			t.Angled = p.angled()
			continue
		case qualified:
			t.Basic = types.Int
		default:
			p.expected("a type")
		}
		p.depth = depth
		return d
	}
}

// isImplicitInt reports whether the name here is what is declared, as in "static n = 1".
func (p *parser) isImplicitInt() bool {
	isType, _ := p.scope.find(p.token().Text)
	return !isType && (p.peek(1).Text == "=" || p.peek(1).Text == ";")
}

type basicWords struct {
	any, unsigned, auto bool
	size                types.Kind
}

var basicKinds = map[string]types.Kind{"void": types.Void, "char": types.Char, "short": types.Short, "long": types.Long,
	"float": types.Float, "double": types.Double, "_Bool": types.Bool, "__builtin_sel": types.Selector}

func (w *basicWords) add(word string) {
	if !w.any {
		w.any, w.size = true, types.Int
	}
	if k, ok := basicKinds[word]; ok && w.size != types.Double {
		w.size = k
	}
	w.unsigned, w.auto = w.unsigned || word == "unsigned", w.auto || word == "__auto_type"
}

func (w basicWords) kind() (TypeKind, types.Kind) {
	switch {
	case w.auto:
		return AutoType, 0
	case w.unsigned && types.Of(w.size).IsSigned():
		return BasicType, w.size + 1
	}
	return BasicType, w.size
}

// angled parses a list of protocols or of type arguments, or one of each.
func (p *parser) angled() (all []*Type) {
	for p.accept("<") {
		for more := true; more; more = p.accept(",") {
			if all = append(all, p.typeName()); p.accept(":") {
				p.typeName() // the bound of a type parameter
			}
		}
		if t := p.token(); t.Text == ">>" {
			t.Text, t.Pos = ">", t.Pos+1
		} else {
			p.expect(">")
		}
	}
	return all
}

// tagged parses a struct, union, enum or typeof into t.
func (p *parser) tagged(t *Type) {
	word := p.next().Text
	if word != "struct" && word != "union" && word != "enum" {
		p.expect("(")
		if t.Kind = TypeOf; p.startsType(0) && p.peek(2).Kind != scan.Ident {
			t.Elem = p.typeName()
		} else {
			t.X = p.expr()
		}
		p.expect(")")
		return
	}
	var attributes Attributes
	if p.attributes(&attributes); p.token().Kind == scan.Ident {
		t.Name = p.next().Text
	}
	if t.Kind, t.Union = StructType, word == "union"; word == "enum" {
		if t.Kind = EnumType; p.is(":") && p.peek(1).Kind == scan.Ident {
			p.next()
			t.Elem = p.specifiers().Type
		}
	}
	switch t.Defined = p.accept("{"); {
	case !t.Defined && t.Name == "":
		p.expected("a name or '{'")
	case t.Defined && t.Kind == EnumType:
		p.list("}", func() {
			d := &Decl{Pos: p.pos(), Name: p.name()}
			if p.attributes(&d.Attributes); p.accept("=") {
				d.Init = p.conditional()
			}
			p.scope.declare(d.Name, false)
			t.Members = append(t.Members, d)
		})
	case t.Defined:
		for !p.accept("}") {
			t.Members = append(t.Members, p.fields()...)
		}
		p.attributes(&attributes)
	}
	t.Packed = attributes.Has("packed")
}

// fields parses one declaration of fields, ivars or properties.
func (p *parser) fields() (all []*Decl) {
	if p.accept(";") {
		return nil
	}
	shared := p.specifiers()
	for more := true; more; more = p.accept(",") {
		d := p.declarator(shared)
		if p.accept(":") {
			d.Width = p.conditional()
		}
		all = append(all, d)
	}
	if !p.is("}") {
		p.expect(";")
	}
	return all
}

func (p *parser) typeName() *Type {
	d := p.declarator(p.specifiers())
	if d.Name != "" {
		scan.Fail(d.Pos, "unexpected name '%s' in a type", d.Name)
	}
	return d.Type
}

// declarator parses the stars, the name if there is one, and the brackets of one declaration.
func (p *parser) declarator(shared Decl) *Decl {
	depth := p.depth
	d := &shared
	d.Type = p.derive(d, d.Type)
	p.attributes(&d.Attributes)
	for roles[p.token().Text] == ignored {
		p.next()
	}
	p.depth = depth
	return d
}

func (p *parser) derive(d *Decl, t *Type) *Type {
	p.nest()
	for p.is("*") || p.is("^") {
		p.nest()
		t = &Type{Kind: PointerType, Pos: p.pos(), Elem: t}
		if p.next().Text == "^" {
			t.Kind = BlockType
		}
		p.qualifiers(t, d)
	}
	if after := p.peek(1); p.is("(") && (after.Text == "*" || after.Text == "^" || after.Text == "NS_NOESCAPE" ||
		after.Kind == scan.Ident && p.peek(2).Text == ")" && p.peek(3).Text == "(" && !p.startsType(1)) {
		// What is in the brackets applies last, so it is built on a hole that the suffixes fill.
		p.next()
		p.attributes(&d.Attributes)
		hole := new(Type)
		inner := p.derive(d, hole)
		p.expect(")")
		*hole = *p.suffixes(t)
		return inner
	}
	if name := p.token(); name.Kind == scan.Ident && roles[name.Text] == noRole && name.Text != "__attribute__" {
		d.Name, d.Pos = p.next().Text, name.Pos
	}
	return p.suffixes(t)
}

func (p *parser) suffixes(elem *Type) *Type {
	if !p.is("[") && !p.is("(") {
		return elem
	}
	p.nest()
	t := &Type{Kind: ArrayType, Pos: p.pos()}
	if p.accept("[") {
		if p.qualifiers(t, new(Decl)); !p.is("]") {
			t.X = p.assignment()
		}
		p.expect("]")
	} else {
		p.parameters(t)
	}
	t.Elem = p.suffixes(elem)
	return t
}

func (p *parser) parameters(fn *Type) {
	p.expect("(")
	if fn.Kind, fn.Loose = FuncType, p.is(")"); p.is("void") && p.peek(1).Text == ")" {
		p.next()
	}
	p.list(")", func() {
		if fn.Variadic = p.accept("..."); !fn.Variadic {
			fn.Members = append(fn.Members, p.declarator(p.specifiers()))
		}
	})
}

// declaration parses up to a semicolon, or to the end of a function's
// definition, or to the "in" of a for loop.
func (p *parser) declaration(top bool) (all []*Decl) {
	var shared Decl
	if isType, _ := p.scope.find(p.token().Text); top && !isType && p.is("main") {
		shared.Type = &Type{Basic: types.Int, Pos: p.pos()}
	} else {
		shared = p.specifiers()
	}
	for more := true; more; more = p.accept(",") {
		d := p.declarator(shared)
		if d.Name == "" && (d.Type != shared.Type || !p.is(";")) {
			p.expected("a name")
		}
		p.scope.declare(d.Name, d.Storage == Typedef)
		if all = append(all, d); d.Type.Kind == FuncType && (p.is("{") || p.token().Kind == scan.Body) {
			if !top {
				scan.Fail(p.pos(), "a function cannot be defined inside another; is a '}' missing above?")
			}
			d.Body = p.body(d.Type)
			return all
		}
		if p.accept("=") {
			d.Init = p.initializer()
		}
	}
	if top || !p.is("in") {
		p.expect(";")
	}
	return all
}

func (p *parser) initializer() *Expr {
	if !p.is("{") {
		return p.assignment()
	}
	depth := p.nest()
	e := &Expr{Kind: Braces, Pos: p.next().Pos}
	p.list("}", func() { e.List = append(e.List, p.element()) })
	p.depth = depth
	return e
}

// element parses one item of an initializer list, with any designators.
func (p *parser) element() *Expr {
	e := &Expr{Kind: Designated, Pos: p.pos()}
	switch {
	case p.accept("."):
		e.Text = p.name()
	case p.is("[") && p.peek(2).Text == "]":
		p.next()
		e.X = p.conditional()
		p.expect("]")
	default:
		return p.initializer()
	}
	depth := p.nest()
	if p.accept("=") {
		e.Y = p.initializer()
	} else {
		e.Y = p.element()
	}
	p.depth = depth
	return e
}
