// Lesson 8: +initialize against +load, and the superclass's that runs twice.
package main

import (
	"github.com/objc/objc"
	"github.com/objc/objc/examples/lessons/internal/lesson"
)

func main() { lesson.Run("Lesson 8: +initialize against +load", teach) }

func teach(l *lesson.Lesson) {
	says := func(method string) func(*objc.Class) {
		return func(self *objc.Class) { l.Show("%s runs, and self is %v", method, self) }
	}
	app := &objc.Image{
		Name: "app",
		Classes: []objc.ClassDef{
			{Name: "Animal", Load: says("+[Animal load]"), Initialize: says("+[Animal initialize]")},
			{Name: "Dog", Super: "Animal"},
			{Name: "Cat", Super: "Animal", Load: says("+[Cat load]"), Initialize: says("+[Cat initialize]")},
		},
		Categories: []objc.CategoryDef{
			{Class: "Cat", Name: "Toys", Load: says("+[Cat(Toys) load]"), Initialize: says("+[Cat(Toys) initialize]")},
		},
	}

	l.Predict("Animal, Cat and Cat(Toys) each have +load and +initialize. Dog has neither. What runs at launch?")
	l.Load(app)

	l.Predict("Now the program makes its first Dog. How often does Animal's +initialize run?")
	l.New("Dog")

	l.Predict("Then a second Dog, and the first Cat. What runs?")
	l.New("Dog")
	l.New("Cat")

	l.Conclude("+initialize is an ordinary message, sent once to each class on first use: it is inherited, and a category hides it. Check self before doing one-time work.")
}
