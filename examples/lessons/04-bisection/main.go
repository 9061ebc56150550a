// Lesson 4: the step back in the bisection, on a list that the linker merged.
package main

import (
	"github.com/objc/objc"
	"github.com/objc/objc/examples/lessons/internal/lesson"
	"github.com/objc/objc/explain"
)

// Lists are sorted by selector, in the order in which the names were interned.
var (
	wake  = objc.NewSel0[string]("wake")
	eat   = objc.NewSel0[string]("eat")
	greet = objc.NewSel0[string]("greet")
	work  = objc.NewSel0[string]("work")
	read  = objc.NewSel0[string]("read")
	walk  = objc.NewSel0[string]("walk")
	sleep = objc.NewSel0[string]("sleep")
)

func methods(answer string, selectors ...objc.Sel0[string]) (defs []objc.MethodDef) {
	for _, sel := range selectors {
		defs = append(defs, lesson.Returns(sel, answer))
	}
	return defs
}

var objectFiles = []*objc.Image{
	{Name: "Person.o", Classes: []objc.ClassDef{{Name: "Person", Methods: methods("from Person", wake, eat, greet, work, read, walk, sleep)}}},
	{Name: "A.o", Categories: []objc.CategoryDef{{Class: "Person", Name: "A", Methods: methods("from A", greet)}}},
	{Name: "B.o", Categories: []objc.CategoryDef{{Class: "Person", Name: "B", Methods: methods("from B", greet)}}},
}

func main() { lesson.Run("Lesson 4: the step back in the bisection", teach) }

func teach(l *lesson.Lesson) {
	app, err := objc.Linker{}.Link("app", objectFiles...)
	lesson.Check(err)
	l.Load(app)

	l.Predict("The linker merged Person, A and B into one list, and each had a greet. What does the sorted list hold?")
	person := l.New("Person")
	list := ""
	for _, m := range person.Class().Methods() {
		list += m.Sel().Name() + ", " + greet.Call(m.IMP(), person) + "\n"
	}
	l.Show("%s", list)

	l.Predict("Bisection looks at the middle first, and that is Person's own greet. Does it win?")
	l.Show("%v", explain.Why(person.Class(), "greet"))
	l.Show("[person greet]: %s", greet.Send(person))

	l.Conclude("The sort is stable and a hit steps back to the first duplicate, so the last category wins in a merged list too.")
}
