// Lesson 9: associated objects.
package main

import (
	"reflect"

	"github.com/objc/objc"
	"github.com/objc/objc/examples/lessons/internal/lesson"
)

type Toy struct {
	objc.Object
	name string
}

func main() { lesson.Run("Lesson 9: associated objects", teach) }

func teach(l *lesson.Lesson) {
	rt := l.Runtime
	newToy := func(name string) *Toy {
		toy := objc.New[Toy](rt.Class("Toy"))
		toy.name = name
		return toy
	}
	l.Load(&objc.Image{Name: "app", Classes: []objc.ClassDef{{Name: "Dog"}, {
		Name: "Toy", Layout: objc.LayoutOf[Toy](),
		Methods: []objc.MethodDef{objc.SelCopy.Impl(func(t *Toy) *objc.Object { return &newToy("copy of " + t.name).Object })},
	}}})
	dog := l.New("Dog")

	l.Predict("A dog is given an age. The table's first level finds the dog: by what key?")
	age := objc.NewKey[int]("age", objc.Assign)
	age.Set(dog, 3)
	owner := rt.Associations()[0]
	l.Show("level 1: the key is the address with every bit flipped: %v", owner.Disguised == ^reflect.ValueOf(dog).Pointer())
	l.Show("level 2: %+v, in %d buckets", owner.Associations, owner.Buckets)

	l.Predict("The dog's own table has four buckets and one key. Which key makes it grow?")
	for _, name := range []string{"weight", "height"} {
		objc.NewKey[int](name, objc.Assign).Set(dog, 20)
		owner = rt.Associations()[0]
		l.Show("%d keys: %d buckets", len(owner.Associations), owner.Buckets)
	}

	l.Predict("A ball with a retain count of 1 is stored under each policy, and then nil is. What happens to its count?")
	ball := newToy("ball")
	for _, policy := range []objc.Policy{objc.Assign, objc.RetainNonatomic, objc.RetainAtomic, objc.CopyNonatomic, objc.CopyAtomic} {
		key := objc.NewKey[*Toy]("toy", policy)
		key.Set(dog, ball)
		held, _ := key.Get(dog)
		l.Show("%v: holds the %s, and the ball's count is %d", policy, held.name, objc.RetainCount(ball))
		key.Set(dog, nil)
		_, present := key.Get(dog)
		l.Show("  after nil: present is %v, and the count is %d", present, objc.RetainCount(ball))
	}

	objc.RemoveAssociations(dog)
	objc.NewKey[*Toy]("favourite", objc.RetainNonatomic).Set(dog, ball)
	lesson.Check(objc.Release(ball))
	l.Predict("Only the dog's association keeps the ball alive now. What happens when the dog is released?")
	lesson.Check(objc.Release(dog))
	l.ShowEvents(objc.EventDealloc, objc.EventAssociationReleased)
	l.Show("owners left in the table: %d", len(rt.Associations()))

	l.Conclude("Associations live outside the object, in a table of tables. The policy says how a value is held, nil removes it, and dealloc releases what is left.")
}
