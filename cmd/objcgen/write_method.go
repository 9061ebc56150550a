package main

// This file writes Go methods. In each, the receiver is self.

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// guarded reports whether a message can call m directly. One that takes the method
// that it hides cannot be, since only the runtime knows which that is.
func (m *method) guarded() bool { return !m.hides && !m.byRuntime() }

// goName is the name of the Go method that holds m's body.
func (m *method) goName() string {
	if m.property != nil {
		return "objc_" + m.name
	}
	return m.name
}

// selfType is the Go type in which the runtime passes a side's receivers.
func (w *writer) selfType(s *side) string {
	switch {
	case s.index == classSide:
		return "*" + w.objc + ".Class"
	case s.isCategory:
		return w.typeName(s.embedded.Type())
	}
	return "*" + s.goName()
}

// view turns an object, of the side's selfType, into a receiver for its Go methods.
func view(s *side, object string) string {
	if s.isView() {
		return s.goName() + "{" + object + "}"
	}
	return object
}

// object is the reverse of view, for self.
func object(s *side) string {
	switch {
	case s.index == classSide:
		return "self.Class"
	case s.isCategory:
		return "self." + s.embedded.Name()
	}
	return "self"
}

// method writes a Go method of s with m's signature.
func (w *writer) method(s *side, name string, m *method, body func(parameters []string) string) {
	receiver, cause := s.goName(), m.pos
	if !s.isView() {
		receiver = "*" + receiver
	}
	if !w.isLocal(cause) {
		cause = s.typ.Pos()
	}
	names := w.parameterNames(m, s)
	w.line("func (self %s) %s(%s) %s {\n%s\n}\n", receiver, w.member(s, name, cause), w.parameters(m.sig, names), w.results(m.sig), body(names))
}

// writeMessage writes the exported method that sends m's selector. A subclass gets
// its own, since one that Go promoted would panic on a nil receiver.
func (w *writer) writeMessage(s *side, m *method) {
	if m.side.typ.Pkg() != w.target.Types {
		w.writeImported(s, m)
		return
	}
	w.writeDoc(s, m)
	w.method(s, m.exported(), m, func(names []string) string {
		if !m.guarded() {
			return w.send(m, w.selectorOf(m)+".Send", object(s), names)
		}
		// The test shares a line with the call of Route, which saves an instruction.
		return fmt.Sprintf("%s%s(func() %s {\nif route := %s.Route(%s, %d); route.Direct() {\n%s\n} else {\n%s\n}\n})",
			returning(m.sig), private("Inline", m.side, m.name), w.results(m.sig), private("Guard", m.side, m.name), object(s), m.slot,
			returning(m.sig)+callOf(receiverFor(m, s), m.goName(), m.sig, names),
			w.send(m, fmt.Sprint(w.objc, ".Follow", len(w.argumentTypes(m))), "route", names))
	})
}

func (w *writer) writeDoc(s *side, m *method) {
	w.comment(m.exported() + " sends the message " + m.selector + ".")
	if m.doc != "" && (m.side == s || m.side.isCategory) {
		w.line("//")
		if rest, ok := strings.CutPrefix(m.doc, m.name+" "); ok {
			w.comment("It " + rest)
		} else {
			w.comment(m.doc)
		}
	}
}

// receiverFor returns self, which belongs to s, as a receiver for the body of m.
func receiverFor(m *method, s *side) string {
	switch {
	case m.side == s:
		return "self"
	case s.index == classSide:
		return view(m.side, object(s))
	case !m.side.isCategory:
		return "self" + selectors(s.pathTo(m.side.owner))
	case m.side.ancestor == s.owner:
		return view(m.side, "self")
	}
	return view(m.side, "&self"+selectors(s.pathTo(m.side.ancestor)))
}

// pathTo returns the fields that lead from a class's struct to an ancestor's.
func (o *owner) pathTo(ancestor *owner) (path []*types.Var) {
	for ; o != ancestor; o = o.ancestor {
		path = append(path, o.path...)
	}
	return path
}

func selectors(path []*types.Var) (text string) {
	for _, field := range path {
		text += "." + field.Name()
	}
	return text
}

// writeImported passes a message that is inherited from another package to that
// package's method. If this package cannot spell that, Go's promotion has to do.
func (w *writer) writeImported(s *side, m *method) {
	imported := s.ancestor
	for imported.typ.Pkg() == w.target.Types {
		imported = imported.ancestor
	}
	path := s.pathTo(imported)
	if !w.canName(m.sig.typ()) || !w.canName(imported.typ.Type()) || slices.ContainsFunc(path, func(v *types.Var) bool { return !w.canSee(v) }) {
		return
	}
	above := w.qualified(imported.typ.Pkg(), imported.sides[s.index].goName())
	receiver := above + "{Class: self.Class}"
	if s.index == instanceSide {
		upcast := private("Upcast", s, imported.typ.Name())
		if receiver = upcast + "(self)"; !w.upcasts[upcast] {
			w.upcasts[upcast] = true
			w.line("func %s(self *%s) *%s {\nif self == nil {\nreturn nil\n}\nreturn &self%s\n}\n", w.declare(upcast, s.typ.Pos()), s.goName(), above, selectors(path))
		}
	}
	w.comment(m.exported() + " sends the message " + m.selector + ".")
	w.method(s, m.exported(), m, func(names []string) string {
		return returning(m.sig) + callOf(receiver, m.exported(), m.sig, names)
	})
}

// findSupers decides which super sends to write: for each method that is overridden
// in the package, and each that its source names. Every side that could use one
// then gets it, so that Go never promotes a superclass's in its place.
func (w *writer) findSupers() {
	w.supers = map[string]bool{}
	for s := range sidesOf(w.owners) {
		for _, m := range s.methods {
			for other := range s.beneath() {
				if other.selector == m.selector && !m.byRuntime() {
					w.supers["super"+m.exported()] = true
				}
			}
		}
	}
	for _, file := range w.target.Syntax {
		for node := range ast.Preorder(file) {
			if s, ok := node.(*ast.SelectorExpr); ok && strings.HasPrefix(s.Sel.Name, "super") && w.target.TypesInfo.Uses[s.Sel] == nil {
				w.supers[s.Sel.Name] = true
			}
		}
	}
}

func (w *writer) writeSupers(s *side) {
	written := map[string]bool{}
	write := func(m *method) {
		name := "super" + m.exported()
		if !w.supers[name] || written[name] || !w.canName(m.sig.typ()) {
			return
		}
		written[name] = true
		variable := w.declare(private("Super", s, m.name), s.typ.Pos())
		w.line("var %s = %s.Super(%q)\n", variable, w.selectorOf(m), s.class())
		w.comment(fmt.Sprintf("%s sends %s to the superclass of %s.", name, m.selector, s.class()))
		w.method(s, name, m, func(names []string) string { return w.send(m, variable+".Send", object(s), names) })
	}
	// What is inherited comes first: in init(name string), superInit is NSObject's init.
	for m := range s.beneath() {
		write(m)
	}
	for _, m := range s.methods {
		write(m)
	}
}

func (w *writer) writeAccessor(m *method) {
	storage, self := m.property.storage, object(m.side)
	w.method(m.side, m.goName(), m, func(value []string) string {
		switch {
		case storage.IsField() && len(value) == 0:
			return "return self." + storage.Name()
		case storage.IsField():
			return "self." + storage.Name() + " = " + value[0]
		case len(value) == 0:
			return fmt.Sprintf("results, _ := %s.Get(%s)\nreturn results", storage.Name(), self)
		}
		return fmt.Sprintf("%s.Set(%s, %s)", storage.Name(), self, value[0])
	})
}
