package objc_test

import (
	"errors"
	"fmt"
	"strings"

	"github.com/objc/objc"
)

func ExampleRuntime_Unload() {
	rt, rex := newZoo()
	must(rt.Load(quiet))
	fmt.Println(speak.Send(rex)) // the category's
	must(rt.Unload(quiet))
	fmt.Println(speak.Send(rex)) // the class's own again
	// Output:
	// ...
	// I am Rex, woof
}

func ExampleRuntime_Conflicts() {
	rt, _ := newZoo()
	must(rt.Load(quiet))
	for _, clash := range rt.Conflicts().Clashes {
		fmt.Println(clash)
	}
	// Output: -[Dog speak]: Dog(Quiet) in quiet hides Dog in zoo
}

func ExampleLinker() {
	linked, err := objc.Linker{}.Link("app", zoo, quiet)
	must(err)
	rt := objc.NewRuntime()
	must(rt.Load(linked))
	dog := rt.Class("Dog")
	fmt.Println(len(dog.Categories()), dog.Inspect().HasRWE, dog.Methods())
	// Output: 0 false [-[Dog speak] -[Dog speak]]
}

func ExampleRuntime_LoadStrict() {
	rt, rex := newZoo()
	fmt.Println(errors.Is(rt.LoadStrict(quiet), objc.ErrConflict), speak.Send(rex))
	// Output: true I am Rex, woof
}

func Example_next() {
	rt, rex := newZoo()
	loud := &objc.Image{Name: "loud", Categories: []objc.CategoryDef{{
		Class: "Dog", Name: "Loud",
		Methods: []objc.MethodDef{speak.Impl(func(d *Dog, next objc.Sel0[string]) string {
			return strings.ToUpper(next.Send(d))
		})},
	}}}
	must(rt.Load(quiet, loud))
	fmt.Println(speak.Send(rex)) // loud wraps quiet
	must(rt.Unload(quiet))
	fmt.Println(speak.Send(rex)) // and now the class's own method
	// Output:
	// ...
	// I AM REX, WOOF
}

func ExampleRuntime_Unload_swizzle() {
	rt, rex := newZoo()
	mute := &objc.Image{Name: "mute", Categories: []objc.CategoryDef{{
		Class: "Dog", Name: "Mute",
		Load: func(dog *objc.Class) {
			_, err := dog.ReplaceMethods(speak.Impl(func(*Dog) string { return "(silence)" }))
			must(err)
		},
	}}}
	must(rt.Load(mute))
	fmt.Println(speak.Send(rex))
	must(rt.Unload(mute)) // undoes the +load's change
	fmt.Println(speak.Send(rex))
	// Output:
	// (silence)
	// I am Rex, woof
}

// Of two libraries, the one that the app links first runs its +load first, and wins.
func ExampleImage_links() {
	library := func(name string) *objc.Image {
		return &objc.Image{Name: name, Categories: []objc.CategoryDef{{
			Class: "Dog", Name: name,
			Load:    func(*objc.Class) { fmt.Println("+load", name) },
			Methods: []objc.MethodDef{speak.Impl(func(*Dog) string { return name + " wins" })},
		}}}
	}
	rt, rex := newZoo()
	a, b := library("A"), library("B")
	app := &objc.Image{Name: "app", Links: []objc.Library{{Image: a}, {Image: b}}}
	must(rt.Load(app, a, b))     // +load A, +load B
	fmt.Println(speak.Send(rex)) // A wins
	// Output:
	// +load A
	// +load B
	// A wins
}

// At launch a non-lazy class is realized before its categories arrive. A system
// image is there earlier, and does not count as the launch.
func ExampleImage_system() {
	for _, system := range []bool{true, false} {
		rt := objc.NewRuntime()
		must(rt.Load(&objc.Image{Name: "Foundation", System: system}))
		rt.Observe(func(e objc.Event) {
			if e.Kind == objc.EventCategoryAttached {
				fmt.Println(e.Category, "attaches:", e.Reason)
			}
		})
		must(rt.Load(&objc.Image{
			Classes:    []objc.ClassDef{{Name: "App", NonLazy: true}},
			Categories: []objc.CategoryDef{{Class: "App", Name: "Extra", Properties: []objc.PropertyDef{{Name: "title"}}}},
		}))
	}
	// Output:
	// App(Extra) attaches: already realized
	// App(Extra) attaches: methodizing
}
