package main

import (
	"errors"
	"fmt"

	"github.com/objc/objc"
)

type scope map[string]any

// A frame is one running method, or the top level.
type frame struct {
	*interpreter
	method *method // nil at the top level
	self   any
	vars   scope
	depth  int
}

const maxDepth = 10_000

var initName, missingName = word("init"), word("method_missing")

func (in *interpreter) run(source string) error {
	program, err := parse(source)
	if err == nil {
		_, err = frame{interpreter: in, vars: in.globals}.evalAll(program)
	}
	return err
}

func (f frame) send(name node, receiver any, args []any) (any, error) {
	return f.call(f.find(name.sel, receiver), name, receiver, args)
}

// call runs m, which was found for name. If it is nil, method_missing gets the message.
func (f frame) call(m *method, name node, receiver any, args []any) (any, error) {
	if m == nil {
		if m = f.find(missingName.sel, receiver); m == nil {
			return nil, fmt.Errorf("%v has no method %s", f.classOf(receiver), name.word)
		}
		args = append([]any{name.word}, args...)
	}
	callee := frame{f.interpreter, m, receiver, scope{"self": receiver}, f.depth + 1}
	switch {
	case callee.depth > maxDepth:
		return nil, errors.New("the calls nest too deep")
	case m.primitive != nil:
		return m.primitive(callee, args)
	case len(args) != len(m.parameters):
		return nil, fmt.Errorf("%s takes %d arguments, not %d", m.name.word, len(m.parameters), len(args))
	}
	for i, p := range m.parameters {
		callee.vars[p.word] = args[i]
	}
	values, err := callee.evalAll(m.body)
	if len(values) == 0 {
		return nil, err
	}
	return values[len(values)-1], err
}

func (f frame) evalAll(nodes []node) (values []any, err error) {
	values = make([]any, len(nodes))
	for i := 0; i < len(nodes) && err == nil; i++ {
		values[i], err = f.eval(nodes[i])
	}
	return values, err
}

func (f frame) eval(n node) (any, error) {
	switch {
	case n.word != "":
		for _, vars := range [...]scope{f.vars, f.globals} {
			if value, ok := vars[n.word]; ok {
				return value, nil
			}
		}
		return nil, fmt.Errorf("%s is not defined", n.word)
	case n.list == nil:
		return n.constant, nil
	case len(n.list) == 0 || n.list[0].word == "":
		return nil, errors.New("a list starts with a word")
	}
	return f.evalList(n.list[0], n.list[1:])
}

// The forms that take a name and then at least one more operand.
var takesTwo = map[string]bool{"class": true, "undef": true, "let": true, "put": true}

func (f frame) evalList(head node, rest []node) (value any, err error) {
	if len(rest) == 0 && head.word != "super" || len(rest) < 2 && takesTwo[head.word] {
		return nil, fmt.Errorf("%s has too few operands", head.word)
	}
	switch head.word {
	case "class", "reopen", "undef", "extend":
		return nil, f.define(head.word, rest)
	case "let":
		value, err = f.eval(rest[1])
		f.vars[rest[0].word] = value
		return value, err
	case "get", "put":
		self, ok := f.self.(*instance)
		if !ok {
			return nil, fmt.Errorf("%v is no instance, and has no fields", f.self)
		}
		if head.word == "put" {
			self.fields[rest[0].word], err = f.eval(rest[1])
		}
		return self.fields[rest[0].word], err
	}

	values, err := f.evalAll(rest)
	switch {
	case err != nil:
		return nil, err
	case head.word != "super":
		return f.send(head, values[0], values[1:])
	case f.method == nil:
		return nil, errors.New("super is outside a method")
	}
	name := f.method.name
	return f.call(name.sel.Find(f.method.above), name, f.self, values)
}

// define runs (class Name Super defs...), (reopen Class defs...), (undef Class name)
// and (extend object defs...).
func (f frame) define(form string, rest []node) error {
	var name string
	if form == "class" {
		name, rest = rest[0].word, rest[1:]
	}
	target, err := f.eval(rest[0])
	if err != nil {
		return err
	}
	class, isClass := target.(*objc.Class)
	object, isInstance := target.(*instance)
	switch {
	case form == "extend" && !isInstance:
		return fmt.Errorf("%v is no instance", target)
	case form != "extend" && !isClass:
		return fmt.Errorf("%v is no class", target)
	case form == "undef":
		return undefine(class, rest[1].sel)
	}

	var methods []method
	for _, def := range rest[1:] {
		if len(def.list) < 3 || def.list[0].word != "def" {
			return errors.New("want (def name (parameters) body...)")
		}
		methods = append(methods, method{name: def.list[1], parameters: def.list[2].list, body: def.list[3:]})
	}
	switch form {
	case "extend":
		return extend(object, methods)
	case "class":
		if class, err = f.defineClass(name, class); err != nil {
			return err
		}
	}
	return reopen(class, methods...)
}
