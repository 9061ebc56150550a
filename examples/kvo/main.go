// Kvo does key-value observing as Foundation does: it moves the observed object
// into a subclass, made at run time, whose setter tells the observer.
package main

import (
	"fmt"
	"log"

	"github.com/objc/objc"
)

// A Property is the accessors of one observable value.
type Property[V any] struct {
	Get      objc.Sel0[V]
	Set      objc.Sel1[V, objc.Void]
	observer *objc.Key[func(old, new V)]
}

func NewProperty[V any](getter, setter string) *Property[V] {
	return &Property[V]{
		objc.NewSel0[V](getter), objc.NewSel1[V, objc.Void](setter),
		objc.NewKey[func(old, new V)](getter+" observer", objc.RetainNonatomic),
	}
}

// Observe calls f after each change to one object, until stop is called.
func (p *Property[V]) Observe(object objc.ID, f func(old, new V)) (stop func() error, err error) {
	class := objc.SelClass.Send(object)
	notifying, err := p.notifyingSubclass(class)
	if err != nil {
		return nil, err
	}
	if _, err := objc.SetClass(object, notifying); err != nil {
		return nil, err
	}
	p.observer.Set(object, f)
	return func() error {
		p.observer.Remove(object)
		_, err := objc.SetClass(object, class)
		return err
	}, nil
}

func (p *Property[V]) notifyingSubclass(class *objc.Class) (*objc.Class, error) {
	rt, name := class.Runtime(), "Notifying_"+class.Name()+"_"+p.Get.Name()
	if sub := rt.Class(name); sub != nil {
		return sub, nil
	}
	sub, err := rt.AllocateClassPair(class, name, objc.Layout{})
	if err != nil {
		return nil, err
	}
	superSet := p.Set.SuperOf(sub) // right even if observing stops while the setter runs
	err = sub.AddMethods(
		p.Set.Impl(func(self *objc.Object, v V) {
			old := p.Get.Send(self)
			superSet.Send(self, v)
			if f, ok := p.observer.Get(self); ok {
				f(old, v)
			}
		}),
		// The object goes on answering with the class that it had.
		objc.SelClass.Impl(func(*objc.Object) *objc.Class { return class }),
	)
	if err != nil {
		return nil, err
	}
	return sub, sub.Register()
}

type Thermostat struct {
	objc.Object
	degrees int
}

var degrees = NewProperty[int]("degrees", "setDegrees:")

var home = &objc.Image{Name: "home", Classes: []objc.ClassDef{{
	Name:   "Thermostat",
	Layout: objc.LayoutOf[Thermostat](),
	Methods: []objc.MethodDef{
		degrees.Get.Impl(func(t *Thermostat) int { return t.degrees }),
		degrees.Set.Impl(func(t *Thermostat, v int) { t.degrees = v }),
	},
}}}

func main() {
	rt := objc.NewRuntime()
	check(rt.Load(home))
	hall, attic := objc.New[Thermostat](rt.Class("Thermostat")), objc.New[Thermostat](rt.Class("Thermostat"))

	stop, err := degrees.Observe(hall, func(old, new int) { fmt.Println("hall:", old, "->", new) })
	check(err)
	fmt.Println("says it is a", objc.SelClass.Send(hall), "but is a", hall.Class())
	degrees.Set.Send(hall, 19)
	degrees.Set.Send(attic, 12) // not observed, and no slower for it
	degrees.Set.Send(hall, 21)

	check(stop())
	degrees.Set.Send(hall, 16)
	fmt.Println("a", hall.Class(), "again, at", degrees.Get.Send(hall))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
