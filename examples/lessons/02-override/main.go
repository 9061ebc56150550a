// Lesson 2: a category overrides, but does not replace.
package main

import (
	"github.com/objc/objc"
	"github.com/objc/objc/examples/lessons/internal/lesson"
)

var greet = objc.NewSel0[string]("greet")

var app = &objc.Image{
	Name:    "app",
	Classes: []objc.ClassDef{{Name: "Person", Methods: []objc.MethodDef{lesson.Returns(greet, "hello")}}},
	Categories: []objc.CategoryDef{
		{Class: "Person", Name: "Loud", Methods: []objc.MethodDef{lesson.Returns(greet, "HEY")}},
	},
}

func main() { lesson.Run("Lesson 2: a category overrides, but does not replace", teach) }

func teach(l *lesson.Lesson) {
	l.Load(app)

	l.Predict("Person's greet says hello, and that of Person(Loud) says HEY. Which one runs?")
	person := l.New("Person")
	l.Show("[person greet]: %s", greet.Send(person))

	l.Predict("How many methods named greet does Person have now?")
	methods := person.Class().Methods()
	for i, m := range methods {
		l.Show("[%d] %v", i, m)
	}

	l.Predict("Can the hidden one still be called?")
	hidden := methods[len(methods)-1]
	l.Show("the IMP of %v: %s", hidden, greet.Call(hidden.IMP(), person))

	l.Conclude("A category's list goes in front, and a lookup stops at the first hit. Nothing is overwritten.")
}
