// Lesson 7: the order of +load, across superclasses, categories and images.
package main

import (
	"github.com/objc/objc"
	"github.com/objc/objc/examples/lessons/internal/lesson"
)

func main() { lesson.Run("Lesson 7: the order of +load", teach) }

func teach(l *lesson.Lesson) {
	class := func(name, super string) objc.ClassDef {
		return objc.ClassDef{Name: name, Super: super, Load: func(*objc.Class) { l.Show("+[%s load]", name) }}
	}
	category := func(class, name string) objc.CategoryDef {
		return objc.CategoryDef{Class: class, Name: name, Load: func(*objc.Class) { l.Show("+[%s(%s) load]", class, name) }}
	}

	l.Predict("One image links Dog, its superclass Animal, Dog(Tricks) and Animal(Care), in that order. When does each +load run?")
	l.Load(&objc.Image{
		Name:       "pets",
		Classes:    []objc.ClassDef{class("Dog", "Animal"), class("Animal", "")},
		Categories: []objc.CategoryDef{category("Dog", "Tricks"), category("Animal", "Care")},
	})

	l.Predict("A library has View and View(Style), and the app that needs it has Button. Do all classes go before all categories?")
	l.Load(
		&objc.Image{Name: "library", Classes: []objc.ClassDef{class("View", "")}, Categories: []objc.CategoryDef{category("View", "Style")}},
		&objc.Image{Name: "app", Classes: []objc.ClassDef{class("Button", "View")}},
	)

	l.Predict("Puppy inherits from Dog and has no +load. What runs when it is loaded, and what if it is then sent load?")
	l.Load(&objc.Image{Name: "plugin", Classes: []objc.ClassDef{{Name: "Puppy", Super: "Dog"}}})
	l.Show("loaded; now [Puppy load]")
	objc.SelLoad.Send(l.Runtime.Class("Puppy"))

	l.Conclude("Image by image: classes first, each after its superclass, and then categories in link order. The runtime calls each +load directly, so none hides another.")
}
