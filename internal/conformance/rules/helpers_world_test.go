package rules_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// A world is a runtime under test, with a journal that its methods write to.
type world struct {
	*objc.Runtime
	journal
	t *testing.T
}

// launch returns a new world that has loaded the images as one batch.
func launch(t *testing.T, images ...*objc.Image) *world {
	t.Helper()
	w := &world{Runtime: objc.NewRuntime(), t: t}
	if len(images) > 0 {
		require.NoError(t, w.Load(images...))
	}
	return w
}

// define loads an image of classes.
func (w *world) define(defs ...objc.ClassDef) *world {
	w.t.Helper()
	require.NoError(w.t, w.Load(image("classes", defs)))
	return w
}

// extend loads an image of one category.
func (w *world) extend(def category) {
	w.t.Helper()
	require.NoError(w.t, w.Load(image("category", nil, def)))
}

func (w *world) add(c *objc.Class, defs ...objc.MethodDef) {
	w.t.Helper()
	require.NoError(w.t, c.AddMethods(defs...))
}

// pair returns a registered class pair.
func (w *world) pair(super, name string) *objc.Class {
	w.t.Helper()
	c, err := w.AllocateClassPair(w.Class(super), name, objc.Layout{})
	require.NoError(w.t, err)
	require.NoError(w.t, c.Register())
	return c
}

// peek finds a class without realizing it.
func (w *world) peek(name string) *objc.Class { return w.peekIn(name, nil) }

// peekIn is peek for the class of one image, or of any if that is nil.
func (w *world) peekIn(name string, in *objc.Image) *objc.Class {
	for c := range w.PeekClasses() {
		if c.Name() == name && (in == nil || c.Image() == in) {
			return c
		}
	}
	return nil
}

func (w *world) meta(class string) *objc.Class { return w.Class(class).Metaclass() }

// touch sends a class a message that does nothing.
func touch(c *objc.Class) { objc.SelClass.Send(c) }

// instance returns an object that has been sent init.
func instance(c *objc.Class) *objc.Object { return objc.New[objc.Object](c) }

// new returns an object that has been sent nothing, so its class's cache stays as it was.
func (w *world) new(class string) *objc.Object { return objc.Alloc[objc.Object](w.Class(class)) }

func (w *world) animal(name string) *Animal { return w.named("Animal", name) }

func (w *world) named(class, name string) *Animal {
	a := objc.New[Animal](w.Class(class))
	a.Name = name
	return a
}

// counted returns an instance that the program counts, so its copies are deallocated too.
func (w *world) counted(class string) *objc.Object {
	o := w.new(class)
	require.NoError(w.t, objc.Retain(o))
	w.release(o)
	return o
}

func (w *world) release(ids ...objc.ID) {
	w.t.Helper()
	for _, id := range ids {
		require.NoError(w.t, objc.Release(id))
	}
}

// give makes the association the only holder of value.
func (w *world) give(owner objc.ID, key objc.AssociationKey, value *Animal) {
	w.t.Helper()
	require.NoError(w.t, objc.SetAssociation(owner, key, value, objc.RetainNonatomic))
	w.release(value)
}

// watch notes the events of some kinds in the world's journal, among what its methods note.
func (w *world) watch(describe func(objc.Event) string, kinds ...objc.EventKind) (stop func()) {
	return w.Observe(w.observer(describe, kinds))
}

// events returns a journal of nothing but the events of some kinds, or of every kind, spelled in full.
func (w *world) events(kinds ...objc.EventKind) *journal {
	j := new(journal)
	w.Observe(j.observer(fieldsOf, kinds))
	return j
}

// A snapshot is all that a runtime shows of its classes without changing.
type snapshot struct{ Images, Protocols, Classes []string }

func (w *world) snapshot() (s snapshot) {
	s.Images = each(slices.Collect(w.Images()), func(i *objc.Image) string { return i.Name })
	s.Protocols = namesOf(slices.Collect(w.Protocols()))
	for c := range w.PeekClasses() {
		s.Classes = append(s.Classes, fmt.Sprintf("%v < %v %v %+v %+v", c, c.Superclass(), c.Categories(), c.Inspect(), c.Metaclass().Inspect()))
	}
	return s
}
