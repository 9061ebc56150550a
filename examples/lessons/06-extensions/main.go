// Lesson 6: an extension against a category, and a property with no storage.
package main

import (
	"errors"

	"github.com/objc/objc"
	"github.com/objc/objc/examples/lessons/internal/lesson"
)

type Person struct {
	objc.Object
	secret string // the extension's ivar: it is compiled with the class
}

var (
	secret = objc.NewSel0[string]("secret")
	wave   = objc.NewSel0[string]("wave")
	mood   = objc.NewKey[string]("mood", objc.CopyNonatomic)
)

var app = &objc.Image{
	Name: "app",
	Classes: []objc.ClassDef{{
		Name: "Person", Layout: objc.LayoutOf[Person](),
		Extensions: []objc.ExtensionDef{{
			Methods: []objc.MethodDef{secret.Impl(func(p *Person) string { return p.secret })},
		}},
	}},
	Categories: []objc.CategoryDef{{
		Class: "Person", Name: "Social",
		Methods:    []objc.MethodDef{lesson.Returns(wave, "hi")},
		Properties: []objc.PropertyDef{{Name: "nickname"}},
	}},
}

var moody = &objc.Image{
	Name:       "plugin",
	Categories: []objc.CategoryDef{{Class: "Person", Name: "Moody", Properties: []objc.PropertyDef{mood.Property()}}},
}

func main() { lesson.Run("Lesson 6: extension against category", teach) }

func teach(l *lesson.Lesson) {
	l.Load(app)

	l.Predict("An extension adds secret, and a category adds wave. What can the runtime tell of each?")
	class := l.Runtime.Class("Person")
	l.Show("categories: %v", class.Categories())
	for _, m := range class.Methods() {
		l.Show("%v is in a %v list", m, m.List().Origin())
	}

	l.Predict("The extension is private. Does its method answer a message from outside?")
	person := objc.New[Person](class)
	person.secret = "likes Go"
	l.Show("[person secret]: %s", secret.Send(person))

	l.Predict("The category declares a property, nickname. Does setNickname: work?")
	_, declared := class.Property("nickname")
	_, stored := class.Ivar("nickname")
	_, err := objc.Perform(person, "setNickname:", "Al")
	l.Show("declared: %v, has an ivar: %v, unrecognized selector: %v", declared, stored, errors.Is(err, objc.ErrUnrecognized))

	l.Predict("Another category brings accessors for mood. The struct cannot grow, so where does the value go?")
	l.Load(moody)
	_, err = objc.Perform(person, "setMood:", "sunny")
	lesson.Check(err)
	l.ShowEvents(objc.EventAssociationSet)

	l.Conclude("An extension is compiled into its class. A category comes too late to add storage, so its properties need associations.")
}
