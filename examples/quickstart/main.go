// Quickstart shows a category overriding a method, the order of +load and
// +initialize, and an associated value.
package main

import (
	"fmt"
	"log"

	"github.com/objc/objc"
)

type Person struct {
	objc.Object // the header, always first
	Name        string
}

func (p *Person) Greet(who string) string { return p.Name + " greets " + who }

var (
	greet    = objc.NewSel1[string, string]("greet:") // argument, result
	nickname = objc.NewKey[string]("nickname", objc.RetainNonatomic)
)

var app = &objc.Image{
	Name: "app",
	Classes: []objc.ClassDef{{
		Name:       "Person",
		Layout:     objc.LayoutOf[Person](),
		Methods:    []objc.MethodDef{greet.Impl((*Person).Greet)},
		Load:       func(*objc.Class) { fmt.Println("+load Person") },
		Initialize: func(*objc.Class) { fmt.Println("+initialize Person") },
	}},
	Categories: []objc.CategoryDef{{
		Class:   "Person",
		Name:    "Loud",
		Methods: []objc.MethodDef{greet.Impl(func(p *Person, who string) string { return "HEY " + who })},
		Load:    func(*objc.Class) { fmt.Println("+load Person(Loud)") },
	}},
}

func main() {
	rt := objc.NewRuntime()
	if err := rt.Load(app); err != nil { // runs both +load methods, the class's first
		log.Fatal(err)
	}
	p := objc.New[Person](rt.Class("Person")) // first use: runs +initialize
	fmt.Println(greet.Send(p, "world"))       // the category wins

	nickname.Set(p, "Al") // a category cannot add a field, but it can do this
	if name, ok := nickname.Get(p); ok {
		fmt.Println(objc.Perform(p, "greet:", name)) // send by name
	}
}
