// Lesson 5: lazy and non-lazy classes, +load in categories, and the linker.
package main

import (
	"fmt"

	"github.com/objc/objc"
	"github.com/objc/objc/examples/lessons/internal/lesson"
	"github.com/objc/objc/explain"
)

var work = objc.NewSel0[string]("work")

// objectFile has six classes, with and without +load. Each has two categories,
// of which none, one or both have +load.
func objectFile() *objc.Image {
	loadIf := func(wanted bool) func(*objc.Class) {
		if wanted {
			return func(*objc.Class) {}
		}
		return nil
	}
	image := &objc.Image{Name: "app.o"}
	for _, kind := range []string{"Lazy", "NonLazy"} {
		for loads := range 3 {
			class := fmt.Sprint(kind, loads)
			image.Classes = append(image.Classes, objc.ClassDef{Name: class, Load: loadIf(kind == "NonLazy")})
			for i, name := range []string{"A", "B"} {
				image.Categories = append(image.Categories, objc.CategoryDef{
					Class: class, Name: name, Load: loadIf(i < loads), Methods: []objc.MethodDef{lesson.Returns(work, name)},
				})
			}
		}
	}
	return image
}

// outcomes links and loads the classes, uses each, and tabulates what happened.
func outcomes(l *lesson.Lesson, linker objc.Linker) *objc.Image {
	app, err := linker.Link("app", objectFile())
	lesson.Check(err)
	realized := map[*objc.Class]objc.Reason{}
	defer l.Runtime.Observe(func(e objc.Event) {
		if e.Kind == objc.EventRealize {
			realized[e.Class] = e.Reason
		}
	})()
	l.Load(app)

	const row = "%-9v %-14v %-21v %v\n"
	table := fmt.Sprintf(row, "class", "work is in", "realized because", "rwe")
	for _, def := range app.Classes {
		c := l.Runtime.Class(def.Name)
		table += fmt.Sprintf(row, c, explain.Why(c, "work").Winner.Origin+" list", realized[c], c.Inspect().HasRWE)
	}
	l.Show("%s", table)
	return app
}

func main() { lesson.Run("Lesson 5: lazy classes, +load and the linker", teach) }

func teach(l *lesson.Lesson) {
	l.Predict("NonLazy classes have +load, and the digit says how many of a class's two categories do. Which get an rwe?")
	merged := outcomes(l, objc.Linker{})
	lesson.Check(l.Runtime.Unload(merged))

	l.Predict("And if the same code is linked with -no_objc_category_merging?")
	outcomes(l, objc.Linker{NoMerge: true})

	l.Predict("Does an empty category, which no linker has merged, give its class an rwe?")
	l.Load(&objc.Image{
		Name:       "plugin",
		Classes:    []objc.ClassDef{{Name: "Plain"}},
		Categories: []objc.CategoryDef{{Class: "Plain", Name: "Empty"}},
	})
	l.Show("Plain has an rwe: %v", l.Runtime.Class("Plain").Inspect().HasRWE)

	l.Conclude("The linker merges a class's categories unless there are two or more +load methods among them and it. What is left attaches at run time, to an rwe.")
}
