package main

import (
	"fmt"

	"github.com/objc/objc"
)

type scope map[string]any

// A frame is where an expression is evaluated.
type frame struct {
	rt    *objc.Runtime
	vars  scope
	self  *objc.Object
	class *objc.Class // whose method this is
}

func run(rt *objc.Runtime, source string, globals scope) error {
	program, err := parse(source)
	if err == nil {
		_, err = frame{rt: rt, vars: globals}.evalAll(program)
	}
	return err
}

func (f frame) evalAll(nodes []node) (values []any, err error) {
	values = make([]any, len(nodes))
	for i := 0; i < len(nodes) && err == nil; i++ {
		values[i], err = f.eval(nodes[i])
	}
	return values, err
}

// operands is how many operands each form needs at least.
var operands = map[string]int{"class": 2, "reopen": 1, "new": 1, "send": 2, "super": 1, "let": 2, "put": 2, "get": 1, "join": 1, "print": 1}

func (f frame) eval(n node) (any, error) {
	if n.text != nil {
		return *n.text, nil
	}
	if len(n.list) == 0 {
		if value, ok := f.vars[n.word]; ok {
			return value, nil
		}
		return nil, fmt.Errorf("%q is not defined", n.word)
	}
	form, rest := n.list[0].word, n.list[1:]
	if least, known := operands[form]; !known || len(rest) < least {
		return nil, fmt.Errorf("%q is no form, or lacks operands", form)
	}
	name := rest[0].word
	switch form {
	case "class":
		return nil, f.defineClass(name, rest[1].word, rest[2:])
	case "reopen":
		return nil, f.defineMethods(f.rt.Class(name), rest[1:])
	case "new":
		if class := f.rt.Class(name); class != nil {
			return objc.SelNew.Send(class), nil
		}
		return nil, fmt.Errorf("%q is no class", name)
	case "get": // instance variables are associations, keyed by selector
		value, _ := objc.GetAssociation(f.self, objc.NewSel(name))
		return value, nil
	case "send":
		values, err := f.evalAll(append([]node{rest[0]}, rest[2:]...))
		if err != nil {
			return nil, err
		}
		if receiver, ok := values[0].(objc.ID); ok {
			return objc.Perform(receiver, rest[1].word, values[1:]...)
		}
		return nil, fmt.Errorf("%v is no object", values[0])
	case "super", "let", "put":
		rest = rest[1:]
	}

	values, err := f.evalAll(rest)
	if err != nil {
		return nil, err
	}
	switch form {
	case "super":
		return objc.NewSel(name).Super(f.class.Name()).Perform(f.self, values...)
	case "let":
		f.vars[name] = values[0]
	case "put":
		err = objc.SetAssociation(f.self, objc.NewSel(name), values[0], objc.RetainNonatomic)
	case "join":
		return fmt.Sprint(values...), nil
	case "print":
		fmt.Println(values...)
	}
	return nil, err
}

func (f frame) defineClass(name, superName string, defs []node) error {
	super := f.rt.Class(superName)
	if super == nil {
		return fmt.Errorf("%q is no class", superName)
	}
	class, err := f.rt.AllocateClassPair(super, name, objc.Layout{})
	if err != nil {
		return err
	}
	if err := f.defineMethods(class, defs); err != nil {
		return err
	}
	return class.Register()
}

// defineMethods turns each (def name (parameters) body...) into a method.
func (f frame) defineMethods(class *objc.Class, defs []node) error {
	var methods []objc.MethodDef
	for _, def := range defs {
		if len(def.list) < 4 || def.list[0].word != "def" {
			return fmt.Errorf("in %v: want (def name (parameters) body...)", class)
		}
		name, parameters, body := def.list[1].word, def.list[2].list, def.list[3:]
		methods = append(methods, objc.NewSel(name).Impl(func(self *objc.Object, args ...any) (any, error) {
			if len(args) != len(parameters) {
				return nil, fmt.Errorf("%s takes %d arguments, not %d", name, len(parameters), len(args))
			}
			vars := scope{"self": self}
			for i, p := range parameters {
				vars[p.word] = args[i]
			}
			values, err := frame{f.rt, vars, self, class}.evalAll(body)
			return values[len(values)-1], err
		}))
	}
	_, err := class.ReplaceMethods(methods...)
	return err
}
