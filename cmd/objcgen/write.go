package main

import (
	"bytes"
	"fmt"
	"go/format"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// A writer makes the output for the target package. Its order is that of the
// source, so the same source always gives the same bytes.
type writer struct {
	*program
	owners []*owner
	body   bytes.Buffer

	objc        string            // the name under which package objc is imported
	imports     map[string]string // path to name
	importNames map[string]bool
	claimed     map[string]token.Pos

	selectors map[string][]*selector // by Go name
	supers    map[string]bool        // the methods whose super sends are wanted
	upcasts   map[string]bool        // those that are written already
}

func write(p *program, owners []*owner) ([]byte, error) {
	w := &writer{
		program: p, owners: owners,
		selectors: map[string][]*selector{},
		imports:   map[string]string{}, importNames: map[string]bool{}, claimed: map[string]token.Pos{}, upcasts: map[string]bool{},
	}
	w.objc = w.importName(p.runtime)
	w.findSupers()
	w.writeSelectors()
	w.writeImage()
	for _, o := range owners {
		if !o.isCategory {
			w.writeConstructor(o)
		}
		for _, s := range o.sides {
			w.writeSide(s)
		}
	}
	w.writeSupport()

	var file bytes.Buffer
	fmt.Fprintf(&file, "%s\n\npackage %s\n\nimport (\n", header, p.target.Name)
	for _, standard := range []bool{true, false} {
		for _, imported := range slices.Sorted(maps.Keys(w.imports)) {
			if first, _, _ := strings.Cut(imported, "/"); strings.Contains(first, ".") == standard {
				continue
			}
			if name := w.imports[imported]; name != path.Base(imported) {
				file.WriteString(name + " ")
			}
			fmt.Fprintf(&file, "%q\n", imported)
		}
		file.WriteString("\n")
	}
	file.WriteString(")\n\n")
	file.Write(w.body.Bytes())
	return format.Source(file.Bytes())
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.body, format+"\n", args...) }

// comment writes text, which may be the user's, so that it stays a comment.
func (w *writer) comment(text string) {
	for line := range strings.Lines(text) {
		w.line("// %s", strings.TrimRight(line, "\n"))
	}
}

func (w *writer) writeImage() {
	w.line("// Image holds the package's classes and categories. Give it to a runtime's Load.")
	w.line("var %s = &%s.Image{\nName: %q,", w.declare("Image", w.owners[0].typ.Pos()), w.objc, w.target.Name)
	for _, list := range []struct {
		field, element string
		categories     bool
	}{{"Classes", "ClassDef", false}, {"Categories", "CategoryDef", true}} {
		owners := slices.DeleteFunc(slices.Clone(w.owners), func(o *owner) bool { return o.isCategory != list.categories })
		if len(owners) == 0 {
			continue
		}
		w.line("%s: []%s.%s{", list.field, w.objc, list.element)
		for _, o := range owners {
			if o.isCategory {
				w.line("{\nClass: %q,\nName: %q,", o.above, o.name)
			} else {
				w.line("{\nName: %q,\nSuper: %q,\nLayout: %s.LayoutOf[%s](),", o.name, o.above, w.objc, o.typ.Name())
			}
			w.writeMembers(o.sides[instanceSide], "")
			w.writeMembers(o.sides[classSide], "Class")
			w.line("},")
		}
		w.line("},")
	}
	w.line("}\n")
}

func (w *writer) writeMembers(s *side, prefix string) {
	if len(s.methods) > 0 {
		w.line("%sMethods: []%s.MethodDef{", prefix, w.objc)
		for _, m := range s.methods {
			if m.guarded() {
				w.line("%s.Impl(%d, %s),", private("Guard", s, m.name), m.slot, w.implementation(m))
			} else {
				w.line("%s.Impl(%s),", w.selectorOf(m), w.implementation(m))
			}
		}
		w.line("},")
	}
	if len(s.properties) > 0 {
		w.line("%sProperties: []%s.PropertyDef{", prefix, w.objc)
		for _, p := range s.properties {
			attributes := strconv.Quote(types.TypeString(p.typ, (*types.Package).Name))
			if !p.storage.IsField() {
				attributes = p.storage.Name() + ".Property().Attributes"
			}
			w.line("{Name: %q, Attributes: %s},", p.name, attributes)
		}
		w.line("},")
	}
}

func (w *writer) writeConstructor(o *owner) {
	name := w.declare(like(o, "new"), o.typ.Pos())
	w.line("// %s returns a new %s that has been sent init. It panics unless rt has loaded [Image].", name, o.typ.Name())
	w.line("func %s(rt *%s.Runtime) *%s { return %[2]s.New[%[3]s](objcClass(rt, %[4]q)) }\n", name, w.objc, o.typ.Name(), o.name)
}

// exists reports whether the side has a Go type.
func (s *side) exists() bool {
	return s.index == instanceSide || len(s.methods)+len(s.messages)+len(s.others) > 0 && !s.usersOwnType()
}

// usersOwnType reports whether a class side with no class methods only shares its name with a type of the user's.
func (s *side) usersOwnType() bool {
	return len(s.methods)+len(s.messages) == 0 && s.typ.Pkg().Scope().Lookup(s.goName()) != nil
}

func (w *writer) writeSide(s *side) {
	if !s.exists() {
		return
	}
	if s.index == classSide {
		name := w.declare(s.goName(), s.typ.Pos())
		w.line("// %s has the class methods of [%s]. Its Class may also be a subclass.", name, s.typ.Name())
		w.line("type %s struct{ *%s.Class }\n", name, w.objc)
		w.line("// %s returns the class %s. It panics unless rt has loaded that.", w.declare(name+"In", s.typ.Pos()), s.class())
		w.line("func %sIn(rt *%s.Runtime) %[1]s { return %[1]s{objcClass(rt, %[3]q)} }\n", name, w.objc, s.class())
	}
	for _, m := range s.messages {
		w.writeMessage(s, m)
	}
	w.writeSupers(s)
	for _, m := range s.methods {
		if m.property != nil {
			w.writeAccessor(m)
		}
	}
}

// writeSupport writes what the rest of the output shares.
func (w *writer) writeSupport() {
	var guarded []*method
	needsClass := false
	for s := range sidesOf(w.owners) {
		needsClass = needsClass || s.exists() && (!s.isCategory || s.index == classSide)
		for _, m := range s.methods {
			if m.guarded() {
				guarded = append(guarded, m)
			}
		}
	}
	if len(guarded) > 0 {
		w.line("// A guard tells whether a message would run the method that is written here.\nvar (")
		for _, m := range guarded {
			w.line("%s = %s.NewGuard(%s)", w.declare(private("Guard", m.side, m.name), m.pos), w.objc, w.selectorOf(m))
		}
		w.line(")\n")
		w.line("// A method whose body is a literal handed to one of these is cheap enough to inline.")
		w.line("// Each method has its own, since the compiler will not inline a function into itself.\n")
		for _, m := range guarded {
			w.line("func %s(f func() %s) %[2]s { %sf() }", w.declare(private("Inline", m.side, m.name), m.pos), w.results(m.sig), returning(m.sig))
		}
	}
	if needsClass {
		w.line("\nfunc %s(rt *%s.Runtime, name string) *%[2]s.Class {", w.declare("objcClass", w.owners[0].typ.Pos()), w.objc)
		w.line("class := rt.Class(name)\nif class == nil {")
		w.line("panic(%s.Errorf(%q, name, %s.ErrNotFound))", w.importName(types.NewPackage("fmt", "fmt")),
			w.target.Name+": the class %s is %w: the runtime must first load "+w.target.Name+".Image", w.objc)
		w.line("}\nreturn class\n}")
	}
	w.line("\n// An error here means that a struct has changed: run go generate.\nfunc _() {")
	for _, o := range w.owners {
		zero := w.typeName(o.embedded.Type()) + "{}"
		if o.isCategory {
			zero = "(" + w.typeName(o.embedded.Type()) + ")(nil)"
		}
		w.line("_ = %s{%s: %s}", o.typ.Name(), o.embedded.Name(), zero)
	}
	w.line("}")
}
