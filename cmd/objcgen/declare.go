package main

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A reader finds what one package declares.
type reader struct {
	*program
	pkg        *packages.Package
	directives map[token.Pos]*directive
	sides      map[string]*side // by Go type
	refused    map[string]bool  // Go types whose mistake is reported, so that their methods need no report
}

// declare adds a package's classes and categories to the program, and returns them.
func (p *program) declare(pkg *packages.Package) []*owner {
	r := &reader{p, pkg, map[token.Pos]*directive{}, map[string]*side{}, map[string]bool{}}
	var decls []ast.Decl
	for _, file := range pkg.Syntax {
		for _, d := range directivesOf(file) {
			r.directives[d.pos] = d
		}
		decls = append(decls, file.Decls...)
	}
	if len(r.directives) == 0 {
		return nil
	}
	slices.SortStableFunc(pkg.TypeErrors, func(a, b types.Error) int { return cmp.Compare(a.Pos, b.Pos) })
	var declared, owners []*owner
	eachSpec(decls, func(spec *ast.TypeSpec, doc *ast.CommentGroup) {
		if o := r.owner(spec, doc); o != nil {
			declared = append(declared, o)
		}
	})
	for _, o := range declared {
		if r.findAncestor(o) {
			owners = append(owners, o)
			for _, s := range o.sides {
				r.sides[s.goName()] = s
			}
		}
	}
	p.owners = append(p.owners, owners...)
	for _, decl := range decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv != nil && len(f.Recv.List) == 1 {
			r.method(f)
		}
	}
	eachSpec(decls, r.fieldProperties)
	eachSpec(decls, r.keyProperties)
	r.reportUnused()
	return owners
}

// typeError reports the first type error inside node, if there is one.
func (r *reader) typeError(node ast.Node) bool {
	all := r.pkg.TypeErrors
	i, _ := slices.BinarySearchFunc(all, node.Pos(), func(e types.Error, pos token.Pos) int { return cmp.Compare(e.Pos, pos) })
	found := i < len(all) && all[i].Pos < node.End()
	if found {
		r.errorf(all[i].Pos, "%s", all[i].Msg)
	}
	return found
}

// eachSpec calls f with each type or variable declaration, and the comment above it.
func eachSpec[S *ast.TypeSpec | *ast.ValueSpec](decls []ast.Decl, f func(S, *ast.CommentGroup)) {
	for _, decl := range decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range group.Specs {
			var doc *ast.CommentGroup
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				doc = spec.Doc
			case *ast.ValueSpec:
				doc = spec.Doc
			}
			if doc == nil && len(group.Specs) == 1 {
				doc = group.Doc
			}
			if spec, ok := spec.(S); ok {
				f(spec, doc)
			}
		}
	}
}

// owner returns the class or category that spec declares, if any.
func (r *reader) owner(spec *ast.TypeSpec, doc *ast.CommentGroup) *owner {
	d, option := r.take("class", doc), "super"
	if d == nil {
		d, option = r.take("category", doc), "class"
	}
	if d == nil {
		return nil
	}
	goName := spec.Name.Name
	r.refused[goName], r.refused[goName+"Class"] = true, true // until it is among r.sides
	typ, _ := r.pkg.TypesInfo.Defs[spec.Name].(*types.TypeName)
	syntax, isStruct := spec.Type.(*ast.StructType)
	switch {
	case !isStruct || spec.Assign.IsValid() || goName == "_":
		r.errorf(spec.Pos(), "the %s %s must be declared as a struct", d.verb, goName)
		return nil
	case spec.TypeParams != nil:
		r.errorf(spec.Pos(), "the %s %s cannot have type parameters", d.verb, goName)
		return nil
	case r.typeError(spec.Name) || typ == nil:
		return nil
	case len(syntax.Fields.List) > 0 && r.typeError(syntax.Fields.List[0]):
		return nil
	}
	above := d.option(option)
	o := newOwner(typ, cmp.Or(r.name(d, "[Name] ["+option+"=Name]"), goName))
	o.above, o.isCategory, o.embedded = above, d.verb == "category", firstEmbedded(typ.Type())
	if !o.isCategory {
		r.classes[typ] = o
	} else if o.embedded == nil || pointee(o.embedded.Type()) == nil || syntax.Fields.NumFields() != 1 {
		r.errorf(spec.Pos(), "the category %s must embed a pointer to its class and nothing else, as in struct{ *Dog }; "+
			"//objc:property on an objc.Key adds storage", goName)
		return nil
	}
	return o
}

// findAncestor follows o's first field, and that struct's, up to objc.Object.
func (r *reader) findAncestor(o *owner) bool {
	for field := o.embedded; field != nil && !slices.Contains(o.path, field); {
		t := types.Unalias(field.Type())
		if o.isCategory && field == o.embedded {
			t = pointee(t)
		}
		named, ok := t.(*types.Named)
		if !ok {
			break
		}
		o.path = append(o.path, field)
		if r.isRuntime(named, "Object") {
			o.ancestor = r.root()
		} else if o.ancestor = r.classes[named.Obj()]; o.ancestor == nil {
			field = firstEmbedded(named)
			continue
		}
		if len(o.path) > 1 && o.above == "" {
			option := map[bool]string{false: "super", true: "class"}[o.isCategory]
			r.errorf(o.embedded.Pos(), "%s has no //objc:class; give it one or, if its class is written by hand, name that with %s=Name", o.embedded.Name(), option)
		}
		o.above = cmp.Or(o.above, o.ancestor.name)
		return true
	}
	switch {
	case o.isCategory:
		r.errorf(o.embedded.Pos(), "%s is no class: its struct does not start with objc.Object", o.embedded.Name())
	case o.embedded != nil && pointee(o.embedded.Type()) != nil:
		r.errorf(o.embedded.Pos(), "%s embeds %s by pointer, and must embed the struct itself", o.typ.Name(), o.embedded.Name())
	default:
		r.errorf(o.typ.Pos(), "%s must embed objc.Object, or its superclass's struct, as its first field", o.typ.Name())
	}
	o.ancestor = r.root() // for its subclasses, whose own mistakes can then be found
	return false
}

func firstEmbedded(t types.Type) *types.Var {
	if s, ok := t.Underlying().(*types.Struct); ok && s.NumFields() > 0 && s.Field(0).Embedded() {
		return s.Field(0)
	}
	return nil
}

// pointee returns what t points at, or nil.
func pointee(t types.Type) types.Type {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		return types.Unalias(p.Elem())
	}
	return nil
}

// isRuntime reports whether t is package objc's type of that name.
func (p *program) isRuntime(t types.Type, name string) bool {
	named, ok := t.(*types.Named)
	return ok && p.runtime != nil && named.Obj() == p.runtime.Scope().Lookup(name)
}

func (r *reader) method(f *ast.FuncDecl) {
	receiver := ast.Unparen(f.Recv.List[0].Type)
	star, byPointer := receiver.(*ast.StarExpr)
	if byPointer {
		receiver = ast.Unparen(star.X)
	}
	goName, _, _ := strings.Cut(types.ExprString(receiver), "[")
	s, d := r.sides[goName], r.take("method", f.Doc)
	fn, _ := r.pkg.TypesInfo.Defs[f.Name].(*types.Func)
	switch name := f.Name.Name; {
	case d == nil && s != nil:
		s.others[name] = f.Name.Pos()
	case d == nil || s == nil && r.refused[goName]:
	case s == nil:
		r.errorf(f.Name.Pos(), "%s is a method of %s, which has no //objc:class or //objc:category", name, goName)
	case byPointer && s.isView():
		r.errorf(f.Recv.Pos(), "the receiver of %s must be a %s, not a pointer to one", name, goName)
	case !byPointer && !s.isView():
		r.errorf(f.Recv.Pos(), "the receiver of %s must be a *%s: a copy of the struct is no object", name, goName)
	case r.typeError(f.Type.Params) || f.Type.Results != nil && r.typeError(f.Type.Results):
	case r.typeError(f.Name) || fn == nil:
	case r.startsSmall(f.Name.Pos(), name):
		m := &method{side: s, pos: f.Name.Pos(), name: name, doc: f.Doc.Text(), selector: r.name(d, "[selector]"), sig: signatureOf(fn.Signature())}
		r.takeHidden(m)
		s.methods = append(s.methods, m)
	}
}

// startsSmall checks that a name has an exported twin.
func (r *reader) startsSmall(pos token.Pos, name string) bool {
	ok := !token.IsExported(name) && token.IsExported(capital(name))
	if !ok {
		r.errorf(pos, "%s must start with a small letter: objcgen gives the name with a capital to the method that sends the message", name)
	}
	return ok
}

// takeHidden recognizes a category method whose first parameter is the function hidden.
func (r *reader) takeHidden(m *method) {
	if !m.side.isCategory || len(m.sig.params) == 0 || m.sig.params[0].Name() != "hidden" {
		return
	}
	first := m.sig.params[0]
	if f, ok := first.Type().Underlying().(*types.Signature); ok {
		m.hides, m.sig.params = true, m.sig.params[1:]
		if !signatureOf(f).equal(m.sig) {
			r.errorf(first.Pos(), "hidden calls the method that %s hides, so it must be a %s", m.name, r.spell(m.sig))
		}
	}
}

func (r *reader) fieldProperties(spec *ast.TypeSpec, _ *ast.CommentGroup) {
	syntax, isStruct := spec.Type.(*ast.StructType)
	s := r.sides[spec.Name.Name]
	if !isStruct || s == nil && !r.refused[spec.Name.Name] {
		return
	}
	for _, field := range syntax.Fields.List {
		if len(field.Names) == 0 {
			continue
		}
		d := r.take("property", field.Doc, field.Comment)
		if d == nil || s == nil || r.typeError(field) {
			continue
		}
		if len(d.words) > 0 {
			r.errorf(d.pos, "//objc:property on a field takes nothing more")
		}
		for _, name := range field.Names {
			v := r.pkg.TypesInfo.Defs[name].(*types.Var)
			r.addProperty(s, &property{v.Name(), v.Type(), v})
		}
	}
}

func (r *reader) keyProperties(spec *ast.ValueSpec, doc *ast.CommentGroup) {
	d := r.take("property", doc, spec.Comment)
	if d == nil || r.typeError(spec) {
		return
	}
	if len(d.words) == 0 {
		r.errorf(d.pos, "name the class or category that gets the property: //objc:property Owner [name]")
		return
	}
	goName := d.words[0]
	d.words = d.words[1:]
	s, given := r.sides[goName], r.name(d, "Owner [name]")
	if s == nil {
		if !r.refused[goName] {
			r.errorf(d.pos, "%s is no class or category of this package", goName)
		}
		return
	}
	for _, name := range spec.Names {
		v, isVar := r.pkg.TypesInfo.Defs[name].(*types.Var)
		if !isVar || !r.isRuntime(pointee(v.Type()), "Key") {
			r.errorf(name.Pos(), "%s must be an *objc.Key, as objc.NewKey returns, to be a property", name.Name)
			continue
		}
		value := pointee(v.Type()).(*types.Named).TypeArgs().At(0)
		r.addProperty(s, &property{cmp.Or(given, strings.TrimSuffix(v.Name(), "Key")), value, v})
	}
}

// addProperty gives s the property, and those of its accessors that are not written out.
func (r *reader) addProperty(s *side, p *property) {
	pos := p.storage.Pos()
	if !token.IsIdentifier(capital(p.name)) {
		r.errorf(pos, "the property's name %q cannot be part of a Go name", p.name)
		return
	}
	if !r.startsSmall(pos, p.name) {
		return
	}
	s.properties = append(s.properties, p)
	value := []*types.Var{types.NewParam(pos, r.pkg.Types, "value", p.typ)}
	for _, m := range []*method{
		{name: p.name, sig: signature{results: value}},
		{name: "set" + capital(p.name), sig: signature{params: value}},
	} {
		m.side, m.pos, m.property = s, pos, p
		if i := slices.IndexFunc(s.methods, func(written *method) bool { return written.name == m.name && written.property == nil }); i < 0 {
			s.methods = append(s.methods, m)
		} else if written := s.methods[i]; !written.sig.equal(m.sig) {
			r.errorf(written.pos, "%s is an accessor of the property %s at %s, so it must be a %s", m.name, p.name, r.where(pos), r.spell(m.sig))
		}
	}
}
