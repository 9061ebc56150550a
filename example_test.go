package objc_test

import (
	"errors"
	"fmt"
	"log"
	"strconv"

	"github.com/objc/objc"
)

type Animal struct {
	objc.Object
	Name string
}

type Dog struct {
	Animal // a subclass embeds its superclass's struct first
	Tricks int
}

var (
	speak         = objc.NewSel0[string]("speak")
	speakAboveDog = speak.Super("Dog")
)

var zoo = &objc.Image{Name: "zoo", Classes: []objc.ClassDef{{
	Name:    "Animal",
	Layout:  objc.LayoutOf[Animal](),
	Methods: []objc.MethodDef{speak.Impl(func(a *Animal) string { return "I am " + a.Name })},
}, {
	Name:    "Dog",
	Super:   "Animal",
	Layout:  objc.LayoutOf[Dog](),
	Methods: []objc.MethodDef{speak.Impl(func(d *Dog) string { return speakAboveDog.Send(d) + ", woof" })},
}}}

var quiet = &objc.Image{Name: "quiet", Categories: []objc.CategoryDef{{
	Class:   "Dog",
	Name:    "Quiet",
	Methods: []objc.MethodDef{speak.Impl(func(*Dog) string { return "..." })},
}}}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// newZoo returns a runtime with zoo loaded, and a dog in it.
func newZoo() (*objc.Runtime, *Dog) {
	rt := objc.NewRuntime()
	must(rt.Load(zoo))
	rex := objc.New[Dog](rt.Class("Dog"))
	rex.Name = "Rex"
	return rt, rex
}

// The examples share the image zoo, in which Dog inherits from Animal and both
// answer speak, and quiet, whose category overrides Dog's. The manual shows both.
func Example() {
	rt := objc.NewRuntime()
	if err := rt.Load(zoo); err != nil {
		log.Fatal(err)
	}
	rex := objc.New[Dog](rt.Class("Dog"))
	rex.Name = "Rex"
	fmt.Println(speak.Send(rex))
	// Output: I am Rex, woof
}

func ExampleRuntime_Load() {
	err := objc.NewRuntime().Load(zoo, &objc.Image{
		Name:       "typos",
		Classes:    []objc.ClassDef{{Name: "Puppy", Super: "Dgo"}},
		Categories: []objc.CategoryDef{{Class: "Dog", Name: "Count", Methods: []objc.MethodDef{speak.Impl(func(*Dog) int { return 1 })}}},
	})
	fmt.Println(err)
	// Output:
	// objc: image typos: Puppy: unknown superclass "Dgo" (did you mean "Dog"?)
	// objc: image typos: category Count: -[Dog speak]: func(*objc_test.Dog) int does not fit the selector, which wants a receiver and then func() string
}

func ExampleRuntime_Observe() {
	rt, _ := newZoo()
	stop := rt.Observe(func(e objc.Event) {
		if !e.Replayed {
			fmt.Printf("%v: %v\n", e.Kind, e.Class)
		}
	})
	defer stop()
	must(rt.Load(quiet))
	// Output:
	// image mapped: nil
	// category attached: Dog
	// rwe created: Dog
	// attachLists: Dog
	// method hidden: Dog
	// cache flush: Dog
}

func ExampleRuntime_AllocateClassPair() {
	rt, _ := newZoo()
	cat, err := rt.AllocateClassPair(rt.Class("Animal"), "Cat", objc.Layout{})
	must(err)
	must(cat.AddMethods(speak.Impl(func(*Animal) string { return "meow" })))
	must(cat.Register())
	fmt.Println(speak.Send(objc.New[Animal](cat)))
	// Output: meow
}

func ExampleRuntime_RegisterProtocol() {
	rt, rex := newZoo()
	pet, err := rt.RegisterProtocol(objc.ProtocolDef{Name: "Pet", Required: []objc.Selector{speak, objc.NewSel("sit")}})
	must(err)
	must(rt.Class("Animal").AddProtocol(pet))
	missing, _ := rex.Class().MissingMethods(pet)
	fmt.Println(objc.SelConformsTo.Send(rex, pet), missing)
	// Output: true [sit]
}

func ExampleResult() {
	_, rex := newZoo()
	count := objc.NewSel1[string, objc.Result[int]]("count:")
	must(rex.Class().AddMethods(count.Impl(func(_ *Dog, s string) objc.Result[int] {
		return objc.ResultOf(strconv.Atoi(s))
	})))
	fmt.Println(count.Send(rex, "3").Get())
	_, err := objc.Perform(rex, "count:", "many")
	fmt.Println(err)
	// Output:
	// 3 <nil>
	// strconv.Atoi: parsing "many": invalid syntax
}

func ExamplePerform() {
	_, rex := newZoo()
	fmt.Println(objc.Perform(rex, "speak"))
	_, err := objc.Perform(rex, "speek")
	fmt.Println(errors.Is(err, objc.ErrUnrecognized), err)
	// Output:
	// I am Rex, woof <nil>
	// true objc: -[Dog speek]: unrecognized selector (did you mean "speak"?)
}

func ExampleSel() {
	_, rex := newZoo()
	fetch := objc.NewSel("fetch")
	must(rex.Class().AddMethods(fetch.Impl(func(d *Dog, args ...any) (any, error) {
		return fmt.Sprint(d.Name, " fetches ", args), nil
	})))
	fmt.Println(fetch.Perform(rex, "ball", "stick"))
	// Output: Rex fetches [ball stick] <nil>
}

func ExampleAs() {
	rt, rex := newZoo()
	var stored *objc.Object = &rex.Object
	if dog, ok := objc.As[Dog](stored); ok {
		fmt.Println(dog.Name)
	}
	_, ok := objc.As[Dog](objc.New[Animal](rt.Class("Animal")))
	fmt.Println(ok)
	// Output:
	// Rex
	// false
}

func ExampleSetClass() {
	rt, rex := newZoo()
	old, err := objc.SetClass(rex, rt.Class("Animal"))
	fmt.Println(old, err, speak.Send(rex))
	// Output: Dog <nil> I am Rex
}

func ExampleClass_Methods() {
	rt, rex := newZoo()
	must(rt.Load(quiet))
	for _, m := range rex.Class().Methods() { // the hidden one is still there
		fmt.Println(m, speak.Call(m.IMP(), rex))
	}
	// Output:
	// -[Dog(Quiet) speak] ...
	// -[Dog speak] I am Rex, woof
}

func ExampleClass_ReplaceMethods() {
	_, rex := newZoo()
	original := rex.Class().Method("speak").IMP()
	_, err := rex.Class().ReplaceMethods(speak.Impl(func(d *Dog) string { return speak.Call(original, d) + "!" }))
	must(err)
	fmt.Println(speak.Send(rex))
	// Output: I am Rex, woof!
}

func ExampleClass_Trace() {
	rt, rex := newZoo()
	must(rt.Load(quiet))
	trace := rex.Class().Trace("speak")
	fmt.Println(trace.Winner, "hides", trace.Hidden)
	// Output: Dog(Quiet) hides [Dog Animal]
}

func ExampleMethod_Exchange() {
	_, rex := newZoo()
	growl := objc.NewSel0[string]("growl")
	dog := rex.Class()
	must(dog.AddMethods(growl.Impl(func(*Dog) string { return "grr" })))
	must(dog.Method("speak").Exchange(dog.Method("growl")))
	fmt.Println(speak.Send(rex))
	// Output: grr
}

func ExampleOverlay() {
	_, rex := newZoo()
	overlay, err := objc.NewOverlay(rex)
	must(err)
	must(overlay.Attach(speak.Impl(func(d *Dog, next objc.Sel0[string]) string { return "<" + next.Send(d) + ">" })))
	fmt.Println(speak.Send(rex))
	overlay.Detach()
	fmt.Println(speak.Send(rex))
	// Output:
	// <I am Rex, woof>
	// I am Rex, woof
}

func ExampleInvocation() {
	rt, rex := newZoo()
	proxy, err := rt.AllocateClassPair(rt.Class("NSObject"), "Proxy", objc.Layout{})
	must(err)
	must(proxy.AddMethods(objc.SelForwardInvocation.Impl(func(_ *objc.Object, inv *objc.Invocation) {
		fmt.Println("passing on", inv.Sel)
		inv.Invoke(rex)
	})))
	fmt.Println(speak.Send(objc.New[objc.Object](proxy)))
	// Output:
	// passing on speak
	// I am Rex, woof
}

func ExampleRuntime_ObserveMessages() {
	rt, rex := newZoo()
	stop := rt.ObserveMessages(func(e objc.Event) {
		if e.Kind >= objc.EventSend {
			fmt.Println(e.Kind, e.Class, e.Selector)
		}
	})
	defer stop()
	speak.Send(rex)
	// Output:
	// send Dog speak
	// cache miss Dog speak
	// method found Dog speak
	// send Dog speak
	// cache miss Dog speak
	// method found Animal speak
}

func ExampleObject_String() {
	_, rex := newZoo()
	fmt.Println(rex) // Dog{Name:Rex Tricks:0}
	// Output: Dog{Name:Rex Tricks:0}
}

func ExampleTuple() {
	_, rex := newZoo()
	type trip = struct {
		objc.Tuple
		From, To   string
		Laps, Pace int
	}
	walk := objc.NewSel1[trip, string]("walk::::")
	must(rex.Class().AddMethods(walk.Impl(func(_ *Dog, t trip) string { return t.From + " to " + t.To })))
	fmt.Println(walk.Send(rex, trip{From: "home", To: "park"}))
	fmt.Println(objc.Perform(rex, "walk::::", "park", "home", 2, 5)) // four arguments
	// Output:
	// home to park
	// park to home <nil>
}
