// Lesson 1: classes, metaclasses and the root's loop.
package main

import (
	"github.com/objc/objc"
	"github.com/objc/objc/examples/lessons/internal/lesson"
)

var describe = objc.NewSel0[string]("describe")

var app = &objc.Image{
	Name:    "app",
	Classes: []objc.ClassDef{{Name: "Animal"}, {Name: "Dog", Super: "Animal"}},
	Categories: []objc.CategoryDef{{
		Class: "NSObject", Name: "Describing",
		Methods: []objc.MethodDef{ // an instance method
			describe.Impl(func(self *objc.Object) string { return "my isa is " + self.Class().String() }),
		},
	}},
}

func main() { lesson.Run("Lesson 1: classes, metaclasses and the root's loop", teach) }

func teach(l *lesson.Lesson) {
	l.Load(app)

	l.Predict("An instance's isa is its class. Where do the isa pointers lead from there?")
	dog := l.New("Dog").Class()
	for c := dog; ; c = c.Metaclass() {
		l.Show("the isa of %v is %v", c, c.Metaclass())
		if c.Metaclass() == c {
			break
		}
	}

	l.Predict("And the superclass pointers, starting from Dog's metaclass?")
	for c := dog.Metaclass(); c != nil; c = c.Superclass() {
		l.Show("the superclass of %v is %v", c, c.Superclass())
	}

	l.Predict("describe is an instance method of NSObject. Can the class Dog itself answer it?")
	l.Show("[Dog describe]: %s", describe.Send(dog))
	for _, step := range dog.Metaclass().Trace("describe").Steps {
		l.Show("the lookup searches %v", step.Class)
	}

	l.Conclude("A class is an instance of its metaclass. The root metaclass is its own isa, and inherits from the root class.")
}
