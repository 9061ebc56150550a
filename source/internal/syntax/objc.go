package syntax

import (
	"slices"

	"github.com/objc/objc/source/internal/scan"
)

// item parses one thing at the top level. It returns nil for one that says nothing.
func (p *parser) item() *Item {
	var attributes Attributes
	start := p.at
	p.attributes(&attributes)
	item := &Item{Pos: p.peek(2).Pos, Attributes: attributes}
	switch {
	case p.accept(";") || p.token().Kind == scan.EOF:
		return nil
	case p.acceptAt("import"):
		for p.name(); p.accept("."); {
			p.name()
		}
		return nil
	case p.acceptAt("class"):
		item.Kind = ClassNames
		p.list(";", func() {
			name := p.name()
			p.angled()
			p.scope.declare(name, true)
			item.Names = append(item.Names, name)
		})
	case p.acceptAt("compatibility_alias"):
		alias := &Decl{Pos: p.pos(), Name: p.name(), Storage: Typedef}
		alias.Type, item.Decls = &Type{Kind: NamedType, Pos: p.pos(), Name: p.name()}, []*Decl{alias}
		p.scope.declare(alias.Name, true)
	case p.acceptAt("protocol"):
		if item.Kind, item.Name = Protocol, p.name(); p.is(";") || p.is(",") {
			p.accept(",")
			p.list(";", func() { p.name() })
			return nil
		}
		item.Protocols = p.angled()
		p.members(item)
	case p.acceptAt("interface"):
		item.Kind = Interface
		p.class(item)
	case p.acceptAt("implementation"):
		item.Kind = Implementation
		p.class(item)
	case p.is("-") || p.is("+"):
		scan.Fail(p.pos(), "a method must stand between @interface or @implementation and @end")
	case p.is("template") || p.is("namespace") || p.is("using") || p.is("class") || p.is("extern") && p.peek(1).Kind == scan.String:
		scan.Fail(p.pos(), "C++ is not in the subset")
	case p.token().Kind != scan.Ident:
		p.expected("a declaration")
	default:
		p.at = start
		item.Decls = p.declaration(true)
	}
	return item
}

func (p *parser) class(item *Item) {
	item.Name = p.name()
	p.scope.declare(item.Name, true)
	if item.Protocols = p.angled(); p.is(":") || p.is("(") {
		for _, t := range item.Protocols {
			item.Parameters = append(item.Parameters, t.Name)
		}
		item.Protocols = nil
	}
	if p.accept(":") {
		item.SuperPos, item.Super = p.pos(), p.name()
	} else if item.IsCategory = p.accept("("); item.IsCategory {
		if !p.is(")") {
			item.Category = p.name()
		}
		p.expect(")")
	}
	item.Protocols = append(item.Protocols, p.angled()...)
	if p.accept("{") {
		p.ivars(item)
	}
	p.members(item)
}

func (p *parser) ivars(item *Item) {
	// What an extension or an implementation declares is private from the start.
	private, public := item.IsCategory || item.Kind == Implementation, false
	for !p.accept("}") {
		if p.is("@") {
			switch word := p.peek(1).Text; word {
			case "private", "protected", "public", "package":
				p.acceptAt(word)
				private, public = word == "private", word == "public" || word == "package"
			default:
				p.expect("}")
			}
			continue
		}
		for _, d := range p.fields() {
			d.Private, d.Public = private, public
			item.Ivars = append(item.Ivars, d)
		}
	}
}

func (p *parser) members(item *Item) {
	for optional := false; !p.acceptAt("end"); {
		start := p.at
		switch p.attributes(new(Attributes)); {
		case p.accept(";") || p.at > start && p.token().Kind != scan.Ident:
		case p.is("-") || p.is("+"):
			m := p.method(item.Kind == Implementation)
			m.Optional, item.Methods = optional, append(item.Methods, m)
		case p.acceptAt("optional"):
			optional = true
		case p.acceptAt("required"):
			optional = false
		case item.Kind != Implementation && p.acceptAt("property"):
			options := p.options()
			for _, d := range p.fields() {
				item.Properties = append(item.Properties, &Property{d, options, optional})
			}
		case p.acceptAt("synthesize"):
			p.list(";", func() {
				s := Synthesis{Pos: p.pos(), Property: p.name()}
				if s.Ivar = s.Property; p.accept("=") {
					s.Ivar = p.name()
				}
				item.Syntheses = append(item.Syntheses, s)
			})
		case p.acceptAt("dynamic"):
			p.options()
			p.list(";", func() { item.Syntheses = append(item.Syntheses, Synthesis{Pos: p.pos(), Property: p.name()}) })
		case p.token().Kind != scan.Ident:
			p.expected("a method or '@end'")
		default:
			p.at = start
			item.Decls = append(item.Decls, p.declaration(true)...)
		}
	}
}

func (p *parser) options() Attributes {
	options := Attributes{}
	if p.accept("(") {
		p.list(")", func() {
			pos, name, value := p.pos(), p.name(), ""
			switch name {
			case "getter":
				p.expect("=")
				value = p.name()
			case "setter":
				p.expect("=")
				value = p.keyword()
			case "atomic", "nonatomic", "readonly", "readwrite", "assign", "retain", "strong", "copy", "weak", "unsafe_unretained",
				"class", "direct", "nullable", "nonnull", "null_resettable", "null_unspecified", "NS_NONATOMIC_IOSONLY":
			default:
				scan.Fail(pos, "unknown property attribute '%s'", name)
			}
			options[name] = value
		})
	}
	return options
}

func (p *parser) method(defined bool) *Method {
	m := &Method{Pos: p.pos(), Class: p.next().Text == "+"}
	m.Type = &Type{Kind: FuncType, Pos: m.Pos, Elem: p.methodType()}
	if p.attributes(&m.Attributes); !p.is(":") && p.peek(1).Text != ":" {
		m.Selector = p.name()
	}
	for p.is(":") || p.token().Kind == scan.Ident && p.peek(1).Text == ":" {
		m.Selector += p.keyword()
		d := &Decl{Type: p.methodType()}
		p.qualifiers(d.Type, d)
		d.Pos, d.Name = p.pos(), p.name()
		m.Type.Members = append(m.Type.Members, d)
	}
	if m.Type.Variadic = p.accept(","); m.Type.Variadic {
		p.expect("...")
	}
	rest := Decl{Attributes: m.Attributes}
	p.qualifiers(m.Type, &rest)
	m.Attributes = rest.Attributes
	switch {
	case !defined:
		p.expect(";")
	case p.accept(";") && p.library != nil: // the library has it in Go
	default:
		m.Body = p.body(m.Type)
	}
	return m
}

// methodType parses the type of a method's result or parameter, which is id if it is left out.
func (p *parser) methodType() (t *Type) {
	// The library writes a few short types a thousand times, and shares their nodes.
	if n := slices.Index([]string{p.peek(2).Text, p.peek(3).Text}, ")"); p.library != nil && n >= 0 && p.is("(") {
		key := [2]string{p.peek(1).Text, p.peek(2).Text}
		if t = p.shared[key]; t != nil {
			p.at += 3 + n
			return t
		}
		defer func() { t.Shared, p.shared[key] = true, t }()
	}
	if !p.accept("(") {
		return &Type{Kind: NamedType, Pos: p.pos(), Name: "id"}
	}
	for {
		switch p.token().Text {
		case "nullable", "nonnull", "null_unspecified", "oneway", "in", "out", "inout", "bycopy", "byref":
			p.next()
			continue
		case ")":
			t = &Type{Kind: NamedType, Pos: p.pos(), Name: "id"}
		default:
			t = p.typeName()
		}
		p.expect(")")
		return t
	}
}
