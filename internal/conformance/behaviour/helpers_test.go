package behaviour_test

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"
	"weak"

	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

type (
	Animal struct {
		objc.Object
		Name string
	}
	Dog struct {
		Animal
		Tricks int
	}
	Stone struct {
		objc.Object
		Weight float64
	}

	methods = []objc.MethodDef
)

var (
	speak = objc.NewSel0[string]("speak")
	other = objc.NewSel0[string]("other")
	add   = objc.NewSel2[int, int, int]("add:to:")
)

// says is a method, of an instance or a class, that answers with text.
func says(sel objc.Sel0[string], text string) objc.MethodDef {
	return sel.Impl(func(*objc.Object) string { return text })
}

// A world is a runtime under test, with a journal that its methods write to.
type world struct {
	*objc.Runtime
	t       *testing.T
	journal []string
}

func newWorld(t *testing.T, classes ...objc.ClassDef) *world {
	t.Helper()
	return (&world{Runtime: objc.NewRuntime(), t: t}).define(classes...)
}

// family has Leaf below Mid below Base, and Sibling below Base. Base alone has
// speak, for instances and for the class.
func family(t *testing.T) *world {
	return newWorld(t,
		objc.ClassDef{Name: "Base", Methods: methods{says(speak, "base")}, ClassMethods: methods{says(speak, "+base")}},
		objc.ClassDef{Name: "Mid", Super: "Base"},
		objc.ClassDef{Name: "Leaf", Super: "Mid"},
		objc.ClassDef{Name: "Sibling", Super: "Base"})
}

// zoo has a class for each struct. An Animal notes its dealloc in the journal,
// and answers copy with another whose name has a prime.
func zoo(t *testing.T) *world {
	w := newWorld(t)
	return w.define(
		objc.ClassDef{Name: "Animal", Layout: objc.LayoutOf[Animal](), Methods: methods{
			speak.Impl(func(a *Animal) string { return a.Name }),
			objc.SelCopy.Impl(func(a *Animal) *objc.Object { return &w.animal(a.Name + "'").Object }),
			objc.SelDealloc.Impl(func(a *Animal) { w.note("dealloc %s", a.Name) }),
		}},
		objc.ClassDef{Name: "Dog", Super: "Animal", Layout: objc.LayoutOf[Dog](), Methods: methods{
			other.Impl(func(d *Dog) string { return fmt.Sprint(d.Tricks, " tricks") }),
		}},
		objc.ClassDef{Name: "Stone", Layout: objc.LayoutOf[Stone](), Methods: methods{
			speak.Impl(func(s *Stone) string { return fmt.Sprint(s.Weight, " kg") }),
		}})
}

func (w *world) define(classes ...objc.ClassDef) *world {
	w.t.Helper()
	require.NoError(w.t, w.Load(&objc.Image{Name: "classes", Classes: classes}))
	return w
}

func (w *world) extend(category objc.CategoryDef) {
	w.t.Helper()
	require.NoError(w.t, w.Load(&objc.Image{Name: "category", Categories: []objc.CategoryDef{category}}))
}

func (w *world) add(c *objc.Class, defs ...objc.MethodDef) {
	w.t.Helper()
	require.NoError(w.t, c.AddMethods(defs...))
}

func (w *world) pair(super, name string) *objc.Class {
	w.t.Helper()
	c, err := w.AllocateClassPair(w.Class(super), name, objc.Layout{})
	require.NoError(w.t, err)
	require.NoError(w.t, c.Register())
	return c
}

func (w *world) meta(class string) *objc.Class { return w.Class(class).Metaclass() }
func (w *world) new(class string) *objc.Object { return objc.Alloc[objc.Object](w.Class(class)) }
func (w *world) animal(name string) *Animal    { return w.named("Animal", name) }

// counted returns an instance that the program counts, so its copies are deallocated too.
func (w *world) counted(class string) *objc.Object {
	o := w.new(class)
	require.NoError(w.t, objc.Retain(o))
	w.release(o)
	return o
}

func (w *world) named(class, name string) *Animal {
	a := objc.New[Animal](w.Class(class))
	a.Name = name
	return a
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

func (w *world) note(format string, args ...any) {
	w.journal = append(w.journal, fmt.Sprintf(format, args...))
}

// saw checks what the journal has gained since the last call.
func (w *world) saw(want ...string) {
	w.t.Helper()
	require.Equal(w.t, want, w.journal)
	w.journal = nil
}

// watch notes the events of some kinds in the journal.
func (w *world) watch(describe func(objc.Event) string, kinds ...objc.EventKind) (stop func()) {
	return w.Observe(func(e objc.Event) {
		if slices.Contains(kinds, e.Kind) && !e.Replayed {
			w.note("%v: %s", e.Kind, describe(e))
		}
	})
}

// panicsWith checks that f panics with an *objc.Error of that cause.
func panicsWith(t *testing.T, cause error, f func()) *objc.Error {
	t.Helper()
	var recovered any
	func() {
		defer func() { recovered = recover() }()
		f()
	}()
	err, ok := recovered.(error)
	require.True(t, ok, "want a panic with %q, got %v", cause, recovered)
	return failsWith(t, cause, err)
}

// failsWith checks that err is an *objc.Error of that cause.
func failsWith(t *testing.T, cause, err error) *objc.Error {
	t.Helper()
	var e *objc.Error
	require.ErrorAs(t, err, &e)
	require.ErrorIs(t, err, cause)
	return e
}

func errOf[T any](_ T, err error) error { return err }
func found[T any](_ T, ok bool) bool    { return ok }

// must gives the value of a call that cannot fail.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// present gives the value of a lookup that cannot miss.
func present[T any](v T, ok bool) T {
	if !ok {
		panic("the value is absent")
	}
	return v
}

// overwrite and copyOf copy structs in a way that go vet does not see.
func overwrite[T any](to, from *T) { *to = *from }

func copyOf[T any](p *T) *T {
	c := new(T)
	overwrite(c, p)
	return c
}

// gone returns a test of whether p has been collected.
func gone[T any](p *T) func() bool {
	w := weak.Make(p)
	return func() bool { return w.Value() == nil }
}

// collectUntil collects garbage, and lets cleanups run, until each test holds.
func collectUntil(t *testing.T, tests ...func() bool) {
	t.Helper()
	for i, holds := range tests {
		for round := 0; !holds(); round++ {
			require.Less(t, round, 100, "test %d still fails after many collections", i)
			runtime.GC()
			runtime.Gosched()
		}
	}
}

func together(goroutines int, f func(i int)) {
	var wg sync.WaitGroup
	for i := range goroutines {
		wg.Go(func() { f(i) })
	}
	wg.Wait()
}

var raceDetector bool

// million is smaller in a short run, and under the race detector.
func million() int {
	if testing.Short() || raceDetector {
		return 30_000
	}
	return 1_000_000
}
