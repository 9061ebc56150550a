package objc_test

import (
	"fmt"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
)

func ExampleNew() {
	rt, _ := newZoo()
	named := objc.NewSel1[string, *Dog]("named:")
	superInit := objc.SelInit.Super("Puppy")
	must(rt.Load(&objc.Image{Classes: []objc.ClassDef{{
		Name: "Puppy", Super: "Dog",
		Methods: []objc.MethodDef{objc.SelInit.Impl(func(d *Dog) *objc.Object {
			d.Tricks = 1
			return superInit.Send(d)
		})},
		ClassMethods: []objc.MethodDef{named.Impl(func(c *objc.Class, name string) *Dog {
			d := objc.New[Dog](c)
			d.Name = name
			return d
		})},
	}}}))
	puppy := named.Send(rt.Class("Puppy"), "Bit")
	fmt.Println(puppy.Name, puppy.Tricks)
	// Output: Bit 1
}

func ExampleClassDef() {
	rt := objc.NewRuntime()
	must(rt.Load(&objc.Image{Classes: []objc.ClassDef{
		{Name: "Sub", Super: "Base", Load: func(c *objc.Class) { fmt.Println("+load", c) }},
		{
			Name:       "Base",
			Load:       func(c *objc.Class) { fmt.Println("+load", c) },
			Initialize: func(c *objc.Class) { fmt.Println("+initialize", c) },
		},
	}}))
	objc.New[objc.Object](rt.Class("Sub"))
	// Output:
	// +load Base
	// +load Sub
	// +initialize Base
	// +initialize Sub
}

func ExampleSel1_Super() {
	_, rex := newZoo()
	fmt.Println(speak.Super("Dog").Send(rex)) // what Dog's own method would get from super
	// Output: I am Rex
}

func ExampleClass_SetSuperclass() {
	rt, rex := newZoo()
	robot, err := rt.AllocateClassPair(rt.Class("Animal"), "Robot", objc.Layout{})
	must(err)
	must(robot.AddMethods(speak.Impl(func(*Animal) string { return "beep" })))
	must(robot.Register())
	_, err = rex.Class().SetSuperclass(robot)
	fmt.Println(speak.Send(rex), err)
	// Output: beep, woof <nil>
}

func ExampleClass_Dispose() {
	rt, _ := newZoo()
	ghost, err := rt.AllocateClassPair(rt.Class("Animal"), "Ghost", objc.Layout{})
	must(err)
	survivor := objc.New[Animal](ghost)
	must(ghost.Dispose())
	fmt.Println(objc.Perform(survivor, "speak"))
	// Output: <nil> objc: -[Ghost speak]: the class was disposed of or unloaded
}

func ExampleClass_Inspect() {
	rt, rex := newZoo()
	must(rt.Load(quiet))
	state := rex.Class().Inspect()
	fmt.Println(state.Initialized, state.RO, state.RWE)
	// Output: true [Dog] [Dog(Quiet) Dog]
}

func ExampleMethod_SetImplementation() {
	_, rex := newZoo()
	old, err := rex.Class().Method("speak").SetImplementation(speak.Impl(func(*Dog) string { return "yip" }))
	must(err)
	fmt.Println(speak.Send(rex), "/", speak.Call(old, rex))
	// Output: yip / I am Rex, woof
}

func Example_resolver() {
	_, rex := newZoo()
	must(rex.Class().Metaclass().AddMethods(objc.SelResolveInstanceMethod.Impl(func(c *objc.Class, sel objc.Sel) bool {
		return c.AddMethods(sel.Impl(func(*Dog, ...any) (any, error) { return "learned to " + sel.Name(), nil })) == nil
	})))
	fmt.Println(objc.Perform(rex, "beg"))
	// Output: learned to beg <nil>
}

func Example_forwardingTarget() {
	rt, rex := newZoo()
	owner, err := rt.AllocateClassPair(rt.Class("NSObject"), "Owner", objc.Layout{})
	must(err)
	must(owner.AddMethods(objc.SelForwardingTarget.Impl(func(*objc.Object, objc.Sel) *objc.Object { return &rex.Object })))
	fmt.Println(speak.Send(objc.New[objc.Object](owner)))
	// Output: I am Rex, woof
}

func Example_hook() {
	_, rex := newZoo()
	remove, err := hook.Before0(rex.Class(), speak, func(d *Dog) { fmt.Println(d.Name, "clears his throat") })
	must(err)
	defer remove()
	fmt.Println(speak.Send(rex))
	// Output:
	// Rex clears his throat
	// I am Rex, woof
}

func ExampleSel1_SuperOf() {
	rt, _ := newZoo()
	wolf, err := rt.AllocateClassPair(rt.Class("Dog"), "Wolf", objc.Layout{})
	must(err)
	super := speak.SuperOf(wolf)
	must(wolf.AddMethods(speak.Impl(func(d *Dog) string { return super.Send(d) + ", awoo" })))
	must(wolf.Register())
	akela := objc.New[Dog](wolf)
	akela.Name = "Akela"
	fmt.Println(speak.Send(akela))
	// Output: I am Akela, woof, awoo
}

func ExampleClass_RemoveMethods() {
	_, rex := newZoo()
	must(rex.Class().RemoveMethods("speak"))
	fmt.Println(speak.Send(rex)) // Animal's method
	// Output: I am Rex
}

func ExampleOverlay_Define() {
	_, rex := newZoo()
	beg := objc.NewSel0[string]("beg")
	own, err := objc.NewOverlay(rex)
	must(err)
	must(own.Define(beg.Impl(func(d *Dog) string { return d.Name + " begs" })))
	fmt.Println(beg.Send(rex), rex.Class().RespondsTo(beg.Sel())) // Rex begs false
	// Output: Rex begs false
}

func ExampleScriptSel() {
	type method struct{ source string } // or a syntax tree, or bytecode
	rt := objc.NewRuntime()
	object, err := rt.AllocateAnonymousClass(nil, "Object", objc.Layout{})
	must(err)
	integer, err := rt.AllocateAnonymousClass(object, "Integer", objc.Layout{})
	must(err)

	double := objc.NewScriptSel[method]("double")
	fmt.Println(double.Find(integer)) // <nil>
	_, err = object.ReplaceMethods(double.Impl(&method{"self + self"}))
	must(err)
	fmt.Println(double.Find(integer).source) // inherited: self + self
	// Output:
	// <nil>
	// self + self
}
