package main

import (
	"go/token"
	"go/types"
	"iter"
	"unicode"
	"unicode/utf8"

	"golang.org/x/tools/go/packages"
)

const rootClass = "NSObject"

// A program is the package to generate, and the classes that it can see.
type program struct {
	fset     *token.FileSet
	target   *packages.Package
	packages []*packages.Package // those that may have directives, each after its imports
	runtime  *types.Package      // package objc, if it is imported at all

	owners   []*owner // in the order of the packages, and then of the source
	classes  map[*types.TypeName]*owner
	builtins *owner // NSObject
	mistakes mistakes
}

// An owner is a class or a category: a Go type that methods are declared on.
type owner struct {
	typ        *types.TypeName
	name       string
	isCategory bool
	embedded   *types.Var // the first field

	// above names a class's superclass, or the class that a category extends.
	// ancestor is that class or, if it is written by hand, the nearest one with a
	// directive. path is the fields that lead to ancestor's struct.
	above    string
	ancestor *owner
	path     []*types.Var

	categories []*owner // from any package
	sides      [2]*side // for instances, and for the class
	related    bool     // inherit.go has been here
}

// class returns the name of the class that the owner's methods go to.
func (o *owner) class() string {
	if o.isCategory {
		return o.above
	}
	return o.name
}

// joinsClass reports whether a category's methods also become Go methods of its
// class, which Go allows only within a package.
func (o *owner) joinsClass() bool {
	return o.isCategory && o.above == o.ancestor.name && o.ancestor.typ.Pkg() == o.typ.Pkg()
}

const (
	instanceSide = iota
	classSide
)

// A side is an owner's instance methods, or its class methods.
type side struct {
	*owner
	index      int
	methods    []*method
	properties []*property
	others     map[string]token.Pos // the Go methods that have no directive

	// messages are the exported Go methods that the side gets, each given by the
	// method that would answer it. slots numbers their selectors for the guards.
	messages []*method
	slots    map[string]int
}

// goName is the Go type of the side's receivers. objcgen declares that of a class side.
func (s *side) goName() string {
	if s.index == classSide {
		return s.typ.Name() + "Class"
	}
	return s.typ.Name()
}

// isView reports whether the side's Go type only wraps a pointer to the object.
func (s *side) isView() bool { return s.isCategory || s.index == classSide }

// A method is a Go method with a directive, or an accessor of a property.
type method struct {
	side     *side
	pos      token.Pos
	name     string // as written: speak
	doc      string
	selector string
	slot     int
	sig      signature
	hides    bool      // it takes the method that it hides as a first parameter, which sig leaves out
	property *property // if objcgen writes the body
}

// exported is the name of the Go method that sends the message.
func (m *method) exported() string { return capital(m.name) }

// byRuntime reports whether only the runtime calls the method.
func (m *method) byRuntime() bool {
	return m.side.index == classSide && (m.selector == "load" || m.selector == "initialize")
}

// String spells the method as Objective-C does.
func (m *method) String() string {
	owner := m.side.class()
	if m.side.isCategory {
		owner += "(" + m.side.name + ")"
	}
	return "-+"[m.side.index:][:1] + "[" + owner + " " + m.selector + "]"
}

// A property keeps its value in a field, or under an association key.
type property struct {
	name    string
	typ     types.Type
	storage *types.Var
}

func (p *program) ownersIn(pkg *types.Package) (owners []*owner) {
	for _, o := range p.owners {
		if o.typ.Pkg() == pkg {
			owners = append(owners, o)
		}
	}
	return owners
}

// sidesOf yields both sides of each owner.
func sidesOf(owners []*owner) iter.Seq[*side] {
	return func(yield func(*side) bool) {
		for _, o := range owners {
			if !yield(o.sides[instanceSide]) || !yield(o.sides[classSide]) {
				return
			}
		}
	}
}

func newOwner(typ *types.TypeName, name string) *owner {
	o := &owner{typ: typ, name: name}
	for i := range o.sides {
		o.sides[i] = &side{owner: o, index: i, others: map[string]token.Pos{}, slots: map[string]int{}}
	}
	return o
}

func capital(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}
