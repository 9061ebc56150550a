package objc_test

import (
	"errors"
	"fmt"
	"net"
	"sync/atomic"

	"github.com/objc/objc"
)

func ExampleKey() {
	_, rex := newZoo()
	toys := objc.NewKey[[]string]("toys", objc.CopyNonatomic)
	mine := []string{"ball"}
	toys.Set(rex, mine)
	mine[0] = "shoe" // rex has a copy
	fmt.Println(toys.Get(rex))
	toys.Remove(rex)
	fmt.Println(toys.Get(rex))
	// Output:
	// [ball] true
	// [] false
}

func ExampleKey_Property() {
	rt, rex := newZoo()
	collar := objc.NewKey[string]("collar", objc.RetainNonatomic)
	must(rt.Load(&objc.Image{Categories: []objc.CategoryDef{{
		Class: "Dog", Name: "Collar", Properties: []objc.PropertyDef{collar.Property()},
	}}}))
	objc.NewSel1[string, objc.Void]("setCollar:").Send(rex, "red")
	fmt.Println(objc.Perform(rex, "collar"))
	// Output: red <nil>
}

func ExampleKey_SetForeign() {
	rt := objc.NewRuntime()
	user := objc.NewKey[string]("user", objc.RetainNonatomic)
	conn := new(net.TCPConn)
	must(user.SetForeign(rt, conn, "ada"))
	fmt.Println(user.GetForeign(rt, conn))
	// Output: ada true
}

func ExampleSetAssociation() {
	_, rex := newZoo()
	must(objc.SetAssociation(rex, speak, "a selector can be the key", objc.RetainAtomic))
	fmt.Println(objc.GetAssociation(rex, speak))
	// Output: a selector can be the key true
}

func ExampleRelease() {
	_, rex := newZoo()
	must(rex.Class().AddMethods(objc.SelDealloc.Impl(func(d *Dog) { fmt.Println("dealloc", d.Name) })))
	ref := objc.MakeWeak(rex)
	must(objc.Release(rex))
	fmt.Println(ref.Get() == nil, errors.Is(objc.Release(rex), objc.ErrDeallocated))
	// Output:
	// dealloc Rex
	// true true
}

func ExampleWeakRef() {
	_, rex := newZoo()
	ref := objc.MakeWeak(rex)
	fmt.Println(ref.Get() == rex) // true
	must(objc.Release(rex))
	fmt.Println(ref.Get() == nil) // true
	// Output:
	// true
	// true
}

func ExampleKey_GetOrSet() {
	_, rex := newZoo()
	visits := objc.NewKey[*atomic.Int64]("visits", objc.RetainNonatomic)
	for range 3 {
		count, found := visits.GetOrSet(rex, new(atomic.Int64))
		fmt.Println(count.Add(1), found)
	}
	// Output:
	// 1 false
	// 2 true
	// 3 true
}

func ExampleKey_GetRetained() {
	rt, rex := newZoo()
	friend := objc.NewKey[*Dog]("friend", objc.RetainAtomic)
	fido := objc.New[Dog](rt.Class("Dog"))
	fido.Name = "Fido"
	friend.Set(rex, fido)
	must(objc.Release(fido)) // only rex holds him now

	if dog, ok := friend.GetRetained(rex); ok {
		defer objc.Release(dog)
		friend.Remove(rex) // as another goroutine might
		fmt.Println(speak.Send(dog))
	}
	// Output: I am Fido, woof
}

func ExampleKey_Clear() {
	rt, rex := newZoo()
	mood := objc.NewKey[string]("mood", objc.RetainNonatomic)
	mood.Set(rex, "glad")
	mood.Clear(rt)
	_, ok := mood.Get(rex)
	fmt.Println(ok)
	// Output: false
}
