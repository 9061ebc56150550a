package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/objc/objc/internal/spell"
	"github.com/objc/objc/internal/system"
	"github.com/objc/objc/source/internal/scan"
	"github.com/objc/objc/source/internal/syntax"
	"github.com/objc/objc/source/internal/types"
)

// A Program is the files of one program, checked one after the other.
type Program struct {
	Classes   []*Class    // each after its superclass
	Protocols []*Protocol //
	Library   Unit        // what the system's files implement

	classes   map[string]*Class
	protocols map[string]*Protocol
	system    *scope
	externs   map[string]*symbol          // the program's functions and variables that all files share
	headers   map[headerKey]*declarations // each @interface and @protocol is checked once, however often it is imported
	methods   map[string]*Method          // by selector: the first that was declared
	finishing sync.Mutex
}

// A symbol is what a name means: exactly one of the fields after typ, or else a type.
type symbol struct {
	typ      *types.Type
	variable *Var
	function *Func
	constant *Expr
	length   *Var // variable points at an array of so many bytes
}

func (s *symbol) isType() bool { return s.variable == nil && s.function == nil && s.constant == nil }

type scope struct {
	outer *scope
	names map[string]*symbol // a struct or an enum is here under its keyword and name
	block *Stmt              // nil outside functions
}

func (s *scope) find(name string) (*symbol, *scope) {
	for ; s != nil; s = s.outer {
		if sym := s.names[name]; sym != nil {
			return sym, s
		}
	}
	return nil, nil
}

func (s *scope) declare(name string, sym *symbol) {
	if s.names == nil {
		s.names = map[string]*symbol{}
	}
	s.names[name] = sym
}

// A checker is the place in the program that is being checked.
type checker struct {
	*Program
	unit     *Unit
	arc      bool
	foreign  bool
	isSystem bool
	scope    *scope
	visible  map[string]*Method // by selector: what this file has seen declared
	named    map[string]bool    // the selectors that this file has in @selector
	resolved map[*syntax.Type]*types.Type
	class    *Class // inside its @implementation
	fn       *function
}

// NewProgram returns a program that has no files yet.
func NewProgram() *Program {
	p := &Program{classes: map[string]*Class{}, protocols: map[string]*Protocol{}, system: new(scope),
		externs: map[string]*symbol{}, headers: map[headerKey]*declarations{}, methods: map[string]*Method{}}
	for name, t := range builtinTypes {
		p.system.declare(name, &symbol{typ: t})
	}
	p.system.declare("__objc_yes", &symbol{constant: constant(types.Of(types.Bool), 1)})
	p.system.declare("__objc_no", &symbol{constant: constant(types.Of(types.Bool), 0)})
	return p
}

var builtinTypes = map[string]*types.Type{
	"__builtin_id": types.Of(types.Object), "__builtin_class": types.Of(types.Class),
	"__builtin_instancetype": {Kind: types.Object, Related: true},
	"__builtin_first":        {Kind: types.Object, Parameter: 1}, "__builtin_second": {Kind: types.Object, Parameter: 2},
}

// AddSystem checks a file of the library. Its names are visible in every file
// that follows, and a method or function with no body is one that Go supplies.
func (p *Program) AddSystem(items []*syntax.Item) {
	c := &checker{Program: p, unit: &p.Library, arc: true, isSystem: true, scope: p.system, visible: p.methods}
	c.items(items)
}

// Settings are those of one source file.
type Settings struct {
	ARC     bool
	Foreign bool // it imports a framework of which the library knows nothing, so any name may be declared
}

// Add checks a source file.
func (p *Program) Add(items []*syntax.Item, s Settings) *Unit {
	c := &checker{Program: p, unit: new(Unit), arc: s.ARC, foreign: s.Foreign, scope: &scope{outer: p.system}, visible: map[string]*Method{}, named: map[string]bool{}}
	c.items(items)
	return c.unit
}

func (c *checker) items(items []*syntax.Item) {
	c.resolved = map[*syntax.Type]*types.Type{}
	for _, item := range items {
		switch item.Kind {
		case syntax.Declarations:
			c.run(c.globals(item.Decls))
		case syntax.ClassNames:
			for _, name := range item.Names {
				c.declareClassName(name)
			}
		case syntax.Interface:
			c.classInterface(item)
		case syntax.Protocol:
			c.protocolDeclaration(item)
		case syntax.Implementation:
			c.implementation(item)
		}
	}
}

// run checks the bodies of functions now, or the library's when they are needed.
func (c *checker) run(funcs []*Func) {
	for _, f := range funcs {
		if !c.isSystem {
			c.Finish(f)
		}
	}
}

// Finish makes sure that f's body has been checked.
func (p *Program) Finish(f *Func) {
	p.finishing.Lock()
	defer p.finishing.Unlock()
	if finish := f.finish; finish != nil {
		f.finish = nil
		finish()
	}
}

// Link ends the checking. It lays out the ivars, and binds what the program has
// only declared to what the library defines.
func (p *Program) Link() {
	for _, class := range p.Classes {
		layout := new(types.Record)
		if class.Super != nil {
			layout.Add("super", &types.Type{Kind: types.Array, Elem: types.Of(types.Char), Len: class.Super.Size}, -1, false)
			class.Size = class.Super.Size
		} else if class.Size = 8; len(class.Ivars) == 0 || class.Ivars[0].Type.Kind != types.Class {
			layout.Add("isa", types.Of(types.Class), -1, false)
		}
		for _, ivar := range class.Ivars {
			layout.Add(ivar.Name, ivar.Type, -1, false)
			ivar.Offset = layout.Fields[len(layout.Fields)-1].Offset
			class.Size = ivar.Offset + ivar.Type.Size()
		}
	}
	for name, sym := range p.externs {
		switch library := p.system.names[name]; {
		case library == nil:
		case sym.function != nil && !sym.function.defined && library.function != nil:
			p.Finish(library.function)
			*sym.function = *library.function
		case sym.variable != nil && !sym.variable.Defined && library.variable != nil:
			*sym.variable = *library.variable
		}
	}
}

// Function returns the program's or the library's function of that name, if it is defined.
func (p *Program) Function(name string) *Func {
	for _, sym := range []*symbol{p.externs[name], p.system.names[name]} {
		if sym != nil && sym.function != nil && sym.function.defined {
			return sym.function
		}
	}
	return nil
}

// Class returns the class of that name, or nil.
func (p *Program) Class(name string) *Class { return p.classes[name] }

// lookUp finds a name. The system's classes need no declaration.
func (c *checker) lookUp(name string) (*symbol, *scope) {
	sym, in := c.scope.find(name)
	if sym == nil {
		if _, known := system.Superclass(name); known {
			return &symbol{typ: &types.Type{Kind: types.Interface, Name: c.systemClass(name).Name}}, c.system
		}
	}
	return sym, in
}

// mayBeSystem reports whether an unknown name could be one that a Mac has, and is not surely a mistake.
func (c *checker) mayBeSystem(name string) bool { return c.foreign || syntax.LooksSystem(name) }

// suggest returns a question about the visible name that is nearest to name, if any is near.
func (c *checker) suggest(name string) string {
	var alike, others []string // by their first letter, which tells person from Person
	add := func(known string) {
		if strings.HasPrefix(known, name[:1]) && !strings.ContainsAny(known, "@ ") && !strings.HasPrefix(known, "__") {
			alike = append(alike, known)
		} else if len(name) > 2 && strings.EqualFold(strings.TrimPrefix(known, "_"), strings.TrimPrefix(name, "_")) {
			others = append(others, known)
		}
	}
	for s := c.scope; s != nil; s = s.outer {
		for known := range s.names {
			add(known)
		}
	}
	for class := c.class; class != nil; class = class.Super {
		for _, ivar := range class.Ivars {
			if class == c.class || !ivar.private {
				add(ivar.Name)
			}
		}
	}
	return didYouMean(cmp.Or(spell.Nearest(name, slices.Values(others)), spell.Nearest(name, slices.Values(alike))))
}

func didYouMean(name string) string {
	if name == "" {
		return ""
	}
	return "; did you mean '" + name + "'?"
}

// lacking returns an expression that stops the program when it is reached.
// Whatever is built on it does the same, and is not checked further.
func lacking(pos scan.Pos, format string, args ...any) *Expr {
	text := fmt.Sprintf(format, args...)
	return &Expr{Op: Missing, Pos: pos, Text: text, Type: &types.Type{Kind: types.Missing, Name: text}}
}

// firstLacking returns a Missing for the first of the expressions whose type is not known, or nil.
func firstLacking(all ...*Expr) *Expr {
	for _, e := range all {
		if e.Type.Kind == types.Missing && e.Op == Missing {
			return e
		} else if e.Type.Kind == types.Missing {
			return lacking(e.Pos, "%s", e.Type.Name)
		}
	}
	return nil
}

// Lacks words the message for something that is not in the subset.
func Lacks(what string) string { return what + " is not in the subset of Objective-C that can be run" }
