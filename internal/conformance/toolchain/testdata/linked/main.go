// Linked uses the runtime widely, and has a method that nothing calls.
package main

import (
	"fmt"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
)

type Person struct{ objc.Object }

//go:noinline
func (p *Person) Used() string { return "used" }

//go:noinline
func (p *Person) Unused() string { return "unused" }

func main() {
	used := objc.NewSel0[string]("used")
	rt := objc.NewRuntime()
	rt.Observe(func(e objc.Event) { fmt.Println(e) })
	fmt.Println(rt.Load(&objc.Image{Classes: []objc.ClassDef{
		{Name: "Person", Layout: objc.LayoutOf[Person](), Methods: []objc.MethodDef{used.Impl((*Person).Used)}},
	}}))
	p := objc.New[Person](rt.Class("Person"))
	hook.Before0(p, used, func(*Person) {})
	objc.NewKey[any]("key", objc.CopyAtomic).Set(p, []any{p})
	fmt.Println(objc.Perform(p, "used"))
	fmt.Println(p.Class().Ivars(), rt.Conflicts(), rt.Associations())
}
