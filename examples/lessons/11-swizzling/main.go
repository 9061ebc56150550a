// Lesson 11: swizzling, and its trap with an inherited method.
package main

import (
	"github.com/objc/objc"
	"github.com/objc/objc/examples/lessons/internal/lesson"
)

var (
	speak       = objc.NewSel0[string]("speak")
	loggedSpeak = objc.NewSel0[string]("logged_speak")
)

// This looks like endless recursion. After the swizzle, logged_speak names the original.
func logged(self *objc.Object) string { return "[log] " + loggedSpeak.Send(self) }

var app = &objc.Image{Name: "app", Classes: []objc.ClassDef{
	{Name: "Animal", Methods: []objc.MethodDef{lesson.Returns(speak, "a noise")}},
	{Name: "Dog", Super: "Animal", Methods: []objc.MethodDef{loggedSpeak.Impl(logged)}},
	{Name: "Cat", Super: "Animal"},
}}

func main() { lesson.Run("Lesson 11: swizzling, and its trap", teach) }

func teach(l *lesson.Lesson) {
	l.Load(app)
	dog, cat := l.New("Dog"), l.New("Cat")
	class := dog.Class()
	exchange := func() { lesson.Check(class.Method("speak").Exchange(class.Method("logged_speak"))) }

	l.Predict("Dog inherits speak, and exchanges it with its own logged_speak. What does a dog say?")
	exchange()
	l.Show("[dog speak]: %s", speak.Send(dog))

	l.Predict("Nobody touched Cat. What does a cat say?")
	func() {
		defer func() { l.Show("[cat speak] panics: %v", recover()) }()
		speak.Send(cat)
	}()
	l.Show("the record that Dog exchanged is %v", class.Method("speak"))
	exchange() // undo it

	l.Predict("This time Dog first adds a speak of its own, which sends to super, and then exchanges. Who is affected?")
	superSpeak := speak.Super("Dog")
	lesson.Check(class.AddMethods(speak.Impl(func(self *objc.Object) string { return superSpeak.Send(self) })))
	exchange()
	l.Show("[dog speak]: %s", speak.Send(dog))
	l.Show("[cat speak]: %s", speak.Send(cat))

	l.Conclude("An exchange changes two records, and an inherited record belongs to the superclass. Give the class its own method first.")
}
