package main

import (
	"errors"
	"fmt"

	"github.com/objc/objc"
)

// A method is the interpreter's own type. The runtime finds one, and never calls it.
type method struct {
	name       node
	parameters []node
	body       []node
	above      *objc.Class // where its super starts

	primitive func(f frame, args []any) (any, error) // set if it is written in Go
}

type selector = objc.ScriptSel[method]

// An instance is what new makes. Every other value is an int, a string, nil or a class.
type instance struct {
	objc.Object
	fields scope
}

type interpreter struct {
	rt                      *objc.Runtime
	globals                 scope
	integers, strings, nils *objc.Class
}

// find returns the method that answers a message, or nil.
func (in *interpreter) find(sel selector, receiver any) *method {
	if object, ok := receiver.(*instance); ok {
		return sel.FindFor(object) // its own methods first, and then its class's
	}
	return sel.Find(in.classOf(receiver))
}

func (in *interpreter) classOf(value any) *objc.Class {
	switch value := value.(type) {
	case int:
		return in.integers
	case string:
		return in.strings
	case *instance:
		return value.Class()
	case *objc.Class:
		return value.Metaclass()
	}
	return in.nils
}

// defineClass keeps the name in a variable of the script, so it can be given again.
func (in *interpreter) defineClass(name string, super *objc.Class) (*objc.Class, error) {
	class, err := in.rt.AllocateAnonymousClass(super, name, objc.LayoutOf[instance]())
	if err == nil {
		in.globals[name] = class
	}
	return class, err
}

// reopen adds methods to a class, or replaces those that it has.
func reopen(class *objc.Class, methods ...method) error {
	_, err := class.ReplaceMethods(definitions(methods, class.Superclass())...)
	return err
}

func undefine(class *objc.Class, sel selector) error { return class.RemoveMethods(sel.Name()) }

// extend gives methods to one object. They are collected with it.
func extend(object *instance, methods []method) error {
	overlay, err := objc.NewOverlay(object)
	if err != nil {
		return err
	}
	return overlay.Define(definitions(methods, object.Class())...)
}

func definitions(methods []method, above *objc.Class) (defs []objc.MethodDef) {
	for _, m := range methods {
		m.above = above
		defs = append(defs, m.name.sel.Impl(&m))
	}
	return defs
}

func newInterpreter() (*interpreter, error) {
	in := &interpreter{rt: objc.NewRuntime(), globals: scope{"nil": nil}}
	object, err := in.defineClass("Object", nil) // a root, so classes inherit its methods too
	if err != nil {
		return nil, err
	}
	for name, class := range map[string]**objc.Class{"Integer": &in.integers, "String": &in.strings, "Nil": &in.nils} {
		if *class, err = in.defineClass(name, object); err != nil {
			return nil, err
		}
	}
	return in, errors.Join(
		reopen(object, method{name: initName}, primitive("print", printLine), primitive("join", join)),
		reopen(object.Metaclass(), primitive("new", newInstance)),
		reopen(in.integers, primitive("+", add)),
	)
}

func primitive(name string, run func(frame, []any) (any, error)) method {
	return method{name: word(name), primitive: run}
}

// newInstance sends the script's init, which is not the runtime's and may take arguments.
func newInstance(f frame, args []any) (any, error) {
	object := objc.Alloc[instance](f.self.(*objc.Class))
	object.fields = scope{}
	_, err := f.send(initName, object, args)
	return object, err
}

func printLine(f frame, args []any) (any, error) {
	_, err := fmt.Println(append([]any{f.self}, args...)...)
	return nil, err
}

func join(f frame, args []any) (any, error) { return fmt.Sprint(f.self) + fmt.Sprint(args...), nil }

func add(f frame, args []any) (any, error) {
	if a, ok := f.self.(int); ok && len(args) == 1 {
		if b, ok := args[0].(int); ok {
			return a + b, nil
		}
	}
	return nil, errors.New("+ takes two integers")
}
