package main

// This file maps Go's signatures onto typed selectors, in both directions.

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// A selector is one exported variable, for all the methods with one Go name,
// selector name and signature.
type selector struct {
	first *method
	stem  string // Speak, in SelSpeak, SpeakArgs and SpeakResults
}

func (w *writer) findSelector(m *method) *selector {
	for _, sel := range w.selectors[m.name] {
		if sel.first.selector == m.selector && sel.first.sig.equal(m.sig) {
			return sel
		}
	}
	return nil
}

func (w *writer) writeSelectors() {
	var all []*selector
	for s := range sidesOf(w.owners) {
		for _, m := range s.methods {
			if !m.byRuntime() && w.findSelector(m) == nil {
				sel := &selector{m, m.exported()}
				all, w.selectors[m.name] = append(all, sel), append(w.selectors[m.name], sel)
			}
		}
	}
	if len(all) == 0 {
		return
	}
	for _, sel := range all {
		if len(w.selectors[sel.first.name]) > 1 { // unrelated classes use the name differently
			sel.stem = capital(sel.first.side.goName()) + sel.stem
		}
	}
	w.line("// The selectors of the package's methods, for hooks, swizzles and other receivers.\nvar (")
	for _, sel := range all {
		w.line("%s = %s", w.declare("Sel"+sel.stem, sel.first.pos), w.newSelector(sel.first))
	}
	w.line(")\n")
	for _, sel := range all {
		m := sel.first
		if m.sig.packsArguments() {
			w.line("// %s holds the arguments of [Sel%s].", w.declare(sel.stem+"Args", m.pos), sel.stem)
			w.line("type %sArgs = %s\n", sel.stem, w.tuple(m.sig.params, m.sig.variadic))
		}
		if len(m.sig.values()) > 1 {
			w.line("// %s holds the results of [Sel%s].", w.declare(sel.stem+"Results", m.pos), sel.stem)
			w.line("type %sResults = %s\n", sel.stem, w.tuple(m.sig.values(), false))
		}
	}
}

// selectorOf returns an expression for m's typed selector.
func (w *writer) selectorOf(m *method) string {
	if m.byRuntime() {
		return w.objc + ".Sel" + capital(m.selector)
	}
	if sel := w.findSelector(m); sel != nil {
		return "Sel" + sel.stem
	}
	return w.newSelector(m)
}

func (w *writer) newSelector(m *method) string {
	return fmt.Sprintf("%s.New%s(%q)", w.objc, w.selectorType(m), m.selector)
}

// selectorType returns such as Sel1[int, string].
func (w *writer) selectorType(m *method) string {
	arguments := w.argumentTypes(m)
	return fmt.Sprintf("Sel%d[%s]", len(arguments), strings.Join(append(arguments, w.resultType(m)), ", "))
}

// field names a tuple's ith value. The names are the same for every method, so that
// two packages which spell out one signature get one type.
func field(i, count int, variadic bool) string {
	if variadic && i == count-1 {
		return "Rest"
	}
	return fmt.Sprint("V", i+1)
}

func (w *writer) tuple(vars []*types.Var, variadic bool) string {
	lines := []string{"struct {", w.objc + ".Tuple"}
	for i, v := range vars {
		lines = append(lines, field(i, len(vars), variadic)+" "+w.typeName(v.Type()))
	}
	return strings.Join(append(lines, "}"), "\n")
}

func (w *writer) argumentTypes(m *method) (names []string) {
	if !m.sig.packsArguments() {
		for _, v := range m.sig.params {
			names = append(names, w.typeName(v.Type()))
		}
		return names
	}
	if sel := w.findSelector(m); sel != nil {
		return []string{sel.stem + "Args"}
	}
	return []string{w.tuple(m.sig.params, m.sig.variadic)}
}

// valueType is the selector's result type, less any objc.Result around it.
func (w *writer) valueType(m *method) string {
	switch values := m.sig.values(); len(values) {
	case 0:
		return w.objc + ".Void"
	case 1:
		return w.typeName(values[0].Type())
	}
	if sel := w.findSelector(m); sel != nil {
		return sel.stem + "Results"
	}
	return w.tuple(m.sig.values(), false)
}

func (w *writer) resultType(m *method) string {
	if m.sig.canFail() {
		return w.objc + ".Result[" + w.valueType(m) + "]"
	}
	return w.valueType(m)
}

// resultFields lists the variables that receive a method's several results.
func resultFields(sig signature) string {
	var fields []string
	for i := range sig.values() {
		fields = append(fields, "results."+field(i, 0, false))
	}
	if sig.canFail() {
		fields = append(fields, "err")
	}
	return strings.Join(fields, ", ")
}

// send returns statements that call send(first, m's arguments), where send has the
// selector's signature, and return what it answers as m's own results.
func (w *writer) send(m *method, send, first string, names []string) string {
	if m.sig.packsArguments() {
		fields := make([]string, len(names))
		for i, name := range names {
			fields[i] = field(i, len(names), m.sig.variadic) + ": " + name
		}
		names = []string{w.argumentTypes(m)[0] + "{" + strings.Join(fields, ", ") + "}"}
	}
	call := send + "(" + strings.Join(slices.Concat([]string{first}, names), ", ") + ")"
	answer := "results"
	if m.sig.canFail() {
		call, answer = call+".Get()", "results, err"
	}
	if len(m.sig.values()) > 1 {
		return answer + " := " + call + "\nreturn " + resultFields(m.sig)
	}
	return returning(m.sig) + call
}

// implementation returns a function that has the selector's signature and runs m.
func (w *writer) implementation(m *method) string {
	s, names := m.side, w.parameterNames(m, m.side)
	if !s.isView() && !m.sig.packsArguments() && len(m.sig.results) <= 1 {
		// The conversion does nothing, but fails to compile once the signature changes.
		inputs := slices.Concat([]string{w.selfType(s)}, w.argumentTypes(m))
		return fmt.Sprintf("(func(%s) %s)((*%s).%s)", strings.Join(inputs, ", "), w.results(m.sig), s.goName(), m.goName())
	}
	inputs, arguments := []string{"self " + w.selfType(s)}, slices.Clone(names)
	if m.hides {
		inputs = append(inputs, "next "+w.objc+"."+w.selectorType(m))
	}
	if m.sig.packsArguments() {
		inputs = append(inputs, "arguments "+w.argumentTypes(m)[0])
		for i := range arguments {
			arguments[i] = "arguments." + field(i, len(arguments), m.sig.variadic)
		}
	} else {
		for i, t := range w.argumentTypes(m) {
			inputs = append(inputs, names[i]+" "+t)
		}
	}
	if m.hides {
		hidden := fmt.Sprintf("func(%s) %s {\n%s\n}", w.parameters(m.sig, names), w.results(m.sig), w.send(m, "next.Send", "self", names))
		arguments = slices.Insert(arguments, 0, hidden)
	}
	call := callOf(view(s, "self"), m.goName(), m.sig, arguments)

	body, result := returning(m.sig)+call, w.results(m.sig)
	if len(m.sig.results) > 1 {
		result = w.resultType(m)
	}
	switch several := len(m.sig.values()) > 1; {
	case several && m.sig.canFail():
		body = fmt.Sprintf("var results %s\nvar err error\n%s = %s\nreturn %s.ResultOf(results, err)", w.valueType(m), resultFields(m.sig), call, w.objc)
	case several:
		body = fmt.Sprintf("var results %s\n%s = %s\nreturn results", w.valueType(m), resultFields(m.sig), call)
	case m.sig.canFail():
		body = fmt.Sprintf("return %s.ResultOf(%s)", w.objc, call)
	}
	return fmt.Sprintf("func(%s) %s {\n%s\n}", strings.Join(inputs, ", "), result, body)
}

// parameters spells a Go signature's parameters with the given names.
func (w *writer) parameters(sig signature, names []string) string {
	var list []string
	for i, v := range sig.params {
		t := w.typeName(v.Type())
		if sig.variadic && i == len(sig.params)-1 {
			t = "..." + strings.TrimPrefix(t, "[]")
		}
		list = append(list, names[i]+" "+t)
	}
	return strings.Join(list, ", ")
}

// results spells a Go signature's results. Formatting drops needless parentheses.
func (w *writer) results(sig signature) string {
	var list []string
	for _, v := range sig.results {
		list = append(list, w.typeName(v.Type()))
	}
	return "(" + strings.Join(list, ", ") + ")"
}

func returning(sig signature) string {
	if len(sig.results) == 0 {
		return ""
	}
	return "return "
}

// callOf spells a call of a Go method.
func callOf(receiver, name string, sig signature, arguments []string) string {
	list := strings.Join(arguments, ", ")
	if sig.variadic {
		list += "..."
	}
	return receiver + "." + name + "(" + list + ")"
}
