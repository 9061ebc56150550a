// Lesson 3: the three cases of attachLists, and why the last category wins.
package main

import (
	"github.com/objc/objc"
	"github.com/objc/objc/examples/lessons/internal/lesson"
	"github.com/objc/objc/explain"
)

var name = objc.NewSel0[string]("name")

func category(class, called string) objc.CategoryDef {
	return objc.CategoryDef{Class: class, Name: called, Methods: []objc.MethodDef{lesson.Returns(name, called)}}
}

// Both classes start with no methods. Eager is realized before its categories
// arrive, and Lazy after.
var app = &objc.Image{
	Name:    "app",
	Classes: []objc.ClassDef{{Name: "Eager", NonLazy: true}, {Name: "Lazy"}},
	Categories: []objc.CategoryDef{
		category("Eager", "A"), category("Eager", "B"), category("Eager", "C"),
		category("Lazy", "A"), category("Lazy", "B"), category("Lazy", "C"),
	},
}

func main() { lesson.Run("Lesson 3: the three cases of attachLists", teach) }

func teach(l *lesson.Lesson) {
	l.Predict("Eager is realized and has no methods. Categories A, B and C attach one by one. Which case does each take?")
	l.Load(app)
	l.ShowEvents(objc.EventAttachLists)

	l.Predict("The same three have been waiting for Lazy. How many calls of attachLists does its first use make?")
	lazy := l.New("Lazy")
	l.ShowEvents(objc.EventAttachLists)

	l.Predict("Each category has a method called name. Which one wins, in each class?")
	l.Show("[eager name]: %s", name.Send(l.New("Eager")))
	l.Show("[lazy name]: %s", name.Send(lazy))
	l.Show("%v", explain.Why(lazy.Class(), "name"))

	l.Conclude("The case depends only on the storage and on how many lists are added: any two make an array. Every case puts the new lists in front of the old, so the category that was linked last is searched first.")
}
