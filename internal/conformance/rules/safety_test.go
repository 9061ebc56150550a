package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
)

// impostors have the methods of an ID, but are no objects.
func impostors(w *world) map[string]objc.ID {
	real := w.animal("real")
	speak.Send(real) // so that a careless probe would hit
	return map[string]objc.ID{
		"copied": copyOf(real), "copied class": copyOf(real.Class()),
		"never allocated": new(Animal), "zero class": new(objc.Class),
		"embedded second": &embedsSecond{First: new(1)}, "embedded by pointer": &embedsPointer{&real.Object},
		"no pointer": wrapsValue{1, real},
	}
}

func TestSafety_AnImpostorGetsNoMessage(t *testing.T) {
	w := zoo(t)
	for name, id := range impostors(w) {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, "speak", panicsWith(t, objc.ErrNotObject, func() { speak.Send(id) }).Selector)
			assert.False(t, found(objc.As[objc.Object](id)))
		})
	}
}

func TestSafety_ALayoutMustStartWithItsSuperclasssStruct(t *testing.T) {
	type named struct{ Header objc.Object }
	type belowClass struct{ objc.Class }
	w := zoo(t)
	for super, layouts := range map[string][]objc.Layout{
		"NSObject": {
			objc.LayoutOf[embedsSecond](), objc.LayoutOf[embedsPointer](), objc.LayoutOf[named](), objc.LayoutOf[struct{}](),
			objc.LayoutOf[int](), objc.LayoutOf[*Animal](), objc.LayoutOf[objc.Class](), objc.LayoutOf[belowClass](),
		},
		"Dog": {objc.LayoutOf[Animal](), objc.LayoutOf[Stone]()},
	} {
		for _, layout := range layouts {
			failsWith(t, objc.ErrLayout, w.Load(&objc.Image{Name: "bad", Classes: classes{{Name: "Bad", Super: super, Layout: layout}}}))
			failsWith(t, objc.ErrLayout, errOf(w.AllocateClassPair(w.Class(super), "Bad", layout)))
		}
	}
}

// Go would convert a pointer to such an instance to a *objc.Class.
func TestSafety_AStructConvertibleToClassIsNoLayout(t *testing.T) {
	type fake objc.Class
	failsWith(t, objc.ErrLayout, errOf(objc.NewRuntime().AllocateClassPair(nil, "Fake", objc.LayoutOf[fake]())))
}

func TestSafety_AFunctionMustFitTheClassByEveryRoute(t *testing.T) {
	w := zoo(t)
	animal := w.Class("Animal")
	for _, c := range []struct {
		cause error
		fn    any
	}{
		{objc.ErrLayout, func(*Stone) string { return "" }},
		{objc.ErrLayout, func(*Dog) string { return "" }},
		{objc.ErrLayout, func(*objc.Class) string { return "" }},
		{objc.ErrLayout, w.Class("Stone").Method("speak").IMP()},
		{objc.ErrSignature, func(*embedsSecond) string { return "" }},
		{objc.ErrSignature, func(objc.ID) string { return "" }},
		{objc.ErrSignature, func(*Animal) int { return 0 }},
		{objc.ErrSignature, func(*Animal) {}},
		{objc.ErrSignature, func(*Animal, int) string { return "" }},
		{objc.ErrSignature, func() string { return "" }},
		{objc.ErrSignature, animal.Method("copy").IMP()},
		{objc.ErrSignature, "no function"},
	} {
		def := speak.Impl(c.fn)
		for _, err := range []error{
			w.pair("Animal", "Sub").AddMethods(def),
			errOf(animal.ReplaceMethods(def)),
			errOf(animal.Method("speak").SetImplementation(def)),
			must(objc.NewOverlay(animal)).Attach(def),
			must(objc.NewOverlay(w.animal(""))).Attach(def),
			w.Load(&objc.Image{Name: "bad", Categories: []category{{Class: "Animal", Methods: methods{def}}}}),
			w.Load(&objc.Image{Name: "bad", Classes: classes{{Name: "Bad", Super: "Animal", Methods: methods{def}}}}),
		} {
			failsWith(t, c.cause, err)
		}
		require.NoError(t, w.Class("Sub").Dispose())
	}
	failsWith(t, objc.ErrLayout, animal.Metaclass().AddMethods(speak.Impl(func(*Animal) string { return "" })))
	assert.Equal(t, "cat", speak.Send(w.animal("cat")))
}

func TestSafety_AClassDoesNotReachARootsInstanceMethodOfAnotherStruct(t *testing.T) {
	w := launch(t).define(objc.ClassDef{Name: "Rock", Root: true, Layout: objc.LayoutOf[Stone](), Methods: methods{
		speak.Impl(func(*Stone) string { return "stone" }),
		objc.SelForwardingTarget.Impl(func(*Stone, objc.Sel) *objc.Object { panic("reached with a class") }),
	}})
	rock := w.Class("Rock")
	for range 2 {
		assert.Equal(t, "stone", speak.Send(w.new("Rock")))
		must(objc.Perform(w.new("Rock"), "speak"))
		panicsWith(t, objc.ErrLayout, func() { speak.Send(rock) })
		panicsWith(t, objc.ErrLayout, func() { speak.Super("Rock").Send(rock) })
		failsWith(t, objc.ErrLayout, errOf(objc.Perform(rock, "speak")))
		failsWith(t, objc.ErrLayout, errOf(rock.Metaclass().Method("speak").IMP().Call(rock)))
		panicsWith(t, objc.ErrUnrecognized, func() { other.Send(rock) })
	}
}

func TestSafety_NewAndAsCheckTheType(t *testing.T) {
	type lookalike Animal
	w := zoo(t)
	cat := w.animal("cat")
	panicsWith(t, objc.ErrLayout, func() { objc.New[Dog](cat.Class()) })
	panicsWith(t, objc.ErrLayout, func() { objc.Alloc[Stone](cat.Class()) })
	panicsWith(t, objc.ErrLayout, func() { objc.Alloc[lookalike](cat.Class()) })
	panicsWith(t, objc.ErrLayout, func() { objc.Alloc[int](cat.Class()) })
	panicsWith(t, objc.ErrInvalid, func() { objc.Alloc[objc.Class](w.meta("Animal")) })
	assert.Same(t, cat, present(objc.As[Animal](&cat.Object)))
	assert.Equal(t, []bool{false, false, false, false, false}, []bool{
		found(objc.As[Dog](cat)), found(objc.As[Stone](cat)), found(objc.As[int](cat)),
		found(objc.As[objc.Class](cat)), found(objc.As[Animal](cat.Class())),
	})
}

func TestSafety_SetClassGoesByTheStructThatWasAllocated(t *testing.T) {
	w := zoo(t)
	cat, dog := w.animal("cat"), objc.New[Dog](w.Class("Dog"))
	failsWith(t, objc.ErrLayout, errOf(objc.SetClass(cat, w.Class("Dog"))))
	failsWith(t, objc.ErrLayout, errOf(objc.SetClass(w.Class("Dog"), w.Class("NSObject"))))
	failsWith(t, objc.ErrInvalid, errOf(objc.SetClass(cat, w.meta("Dog"))))
	assert.Equal(t, "Animal", cat.Class().Name())

	must(objc.SetClass(dog, w.Class("NSObject")))
	failsWith(t, objc.ErrLayout, errOf(objc.SetClass(dog, w.Class("Stone"))))
	assert.Same(t, dog, present(objc.As[Dog](dog)))
	must(objc.SetClass(dog, w.Class("Dog")))
	assert.Equal(t, "0 tricks", other.Send(dog))
}

func TestSafety_SetSuperclassChecksTheStruct(t *testing.T) {
	w := zoo(t)
	failsWith(t, objc.ErrLayout, errOf(w.Class("Dog").SetSuperclass(w.Class("Stone"))))
	failsWith(t, objc.ErrLayout, errOf(w.pair("Animal", "Cat").SetSuperclass(w.Class("Dog"))))
	failsWith(t, objc.ErrInvalid, errOf(w.Class("Dog").SetSuperclass(w.meta("Animal"))))
	failsWith(t, objc.ErrInvalid, errOf(w.meta("Dog").SetSuperclass(w.Class("Stone"))))
	assert.Equal(t, "rex", speak.Send(w.named("Dog", "rex")))
}

func TestSafety_ExchangeChecksBothWays(t *testing.T) {
	w := zoo(t)
	animal := w.Class("Animal").Method("speak")
	for m, cause := range map[*objc.Method]error{
		w.Class("Stone").Method("speak"): objc.ErrLayout, w.Class("Dog").Method("other"): objc.ErrLayout,
		w.Class("Animal").Method("copy"): objc.ErrSignature, zoo(t).Class("Animal").Method("speak"): objc.ErrInvalid,
	} {
		before := [2]objc.IMP{animal.IMP(), m.IMP()}
		failsWith(t, cause, animal.Exchange(m))
		failsWith(t, cause, m.Exchange(animal))
		assert.True(t, before == [2]objc.IMP{animal.IMP(), m.IMP()})
	}
}

func TestSafety_TwoSelectorsWithOneName(t *testing.T) {
	w := zoo(t)
	cat, counts, takes := w.animal("cat"), objc.NewSel0[int]("speak"), objc.NewSel1[int, string]("speak")
	for range 2 {
		e := panicsWith(t, objc.ErrSignature, func() { counts.Send(cat) })
		assert.ErrorContains(t, e, "func() int")
		assert.ErrorContains(t, e, "func() string")
		panicsWith(t, objc.ErrSignature, func() { takes.Send(cat, 1) })
		panicsWith(t, objc.ErrSignature, func() { counts.Super("Dog").Send(w.new("Dog")) })
		panicsWith(t, objc.ErrSignature, func() { counts.Call(cat.Class().Implementation(speak.Sel()), cat) })
		assert.Equal(t, "cat", speak.Send(cat))
	}
	dog := w.new("Dog")
	speak.Send(dog)
	w.extend(category{Class: "Dog", Methods: methods{counts.Impl(func(*Animal) int { return 7 })}})
	panicsWith(t, objc.ErrSignature, func() { speak.Send(dog) })
	assert.Equal(t, 7, counts.Send(dog))
}

func TestSafety_AVariadicMethodIsNoBridgeBetweenSignatures(t *testing.T) {
	w := zoo(t)
	cat, m := w.animal("cat"), w.Class("Animal").Method("speak")
	speak.Send(cat)
	must(m.SetImplementation(speak.Sel().Impl(func(*Animal, ...any) (any, error) { return "variadic", nil })))
	assert.Equal(t, "variadic", speak.Send(cat))
	must(m.SetImplementation(add.Impl(func(*Animal, int, int) int { return 0 })))
	panicsWith(t, objc.ErrSignature, func() { speak.Send(cat) })
}

func TestSafety_TheRuntimesOwnSelectorsKeepTheirSignatures(t *testing.T) {
	w := zoo(t)
	retyped := func(sel objc.Selector) objc.MethodDef {
		return objc.NewSel1[*int, int](sel.Name()).Impl(func(*objc.Object, *int) int { return 0 })
	}
	for _, sel := range []objc.Selector{objc.SelDealloc, objc.SelForwardingTarget, objc.SelForwardInvocation, objc.SelDoesNotRecognize} {
		failsWith(t, objc.ErrSignature, w.Class("Stone").AddMethods(retyped(sel)))
	}
	for _, sel := range []objc.Selector{objc.SelLoad, objc.SelInitialize, objc.SelResolveInstanceMethod, objc.SelResolveClassMethod} {
		failsWith(t, objc.ErrSignature, w.meta("Stone").AddMethods(retyped(sel)))
	}
	w.add(w.Class("Stone"), retyped(objc.SelInit), retyped(objc.SelCopy))
	panicsWith(t, objc.ErrSignature, func() { objc.New[Stone](w.Class("Stone")) })
	failsWith(t, objc.ErrAssociation, objc.SetAssociation(w.animal(""), nil, w.new("Stone"), objc.CopyAtomic))
}

func TestSafety_SendingOnFromTheWrongClass(t *testing.T) {
	w := zoo(t)
	super, below := speak.Super("Dog"), speak.Below(must(objc.NewOverlay(w.Class("Dog"))))
	for range 2 {
		for _, sel := range []objc.Sel0[string]{super, below} {
			assert.Equal(t, "rex", sel.Send(w.named("Dog", "rex")))
			panicsWith(t, objc.ErrLayout, func() { sel.Send(w.new("Stone")) })
		}
		panicsWith(t, objc.ErrLayout, func() { super.Send(w.new("Animal")) })
		panicsWith(t, objc.ErrLayout, func() { speak.Super("Absent").Send(w.new("Dog")) })
		panicsWith(t, objc.ErrInvalid, func() { below.Send(zoo(t).new("Dog")) })
	}
}

func TestSafety_AForwardedMessageIsCheckedAfresh(t *testing.T) {
	w := zoo(t)
	var target *objc.Object
	w.define(
		objc.ClassDef{Name: "Proxy", Methods: methods{objc.SelForwardingTarget.Impl(func(*objc.Object, objc.Sel) *objc.Object { return target })}},
		objc.ClassDef{Name: "Counter", Methods: methods{objc.NewSel0[int]("speak").Impl(func(*objc.Object) int { return 1 })}},
		objc.ClassDef{Name: "Liar", Methods: methods{handles(func(inv *objc.Invocation) { inv.SetResult(1, nil) })}})
	dead := w.new("Stone")
	w.release(dead)
	for to, cause := range map[*objc.Object]error{
		w.new("Counter"): objc.ErrSignature, w.new("Liar"): objc.ErrSignature,
		&copyOf(w.animal("")).Object: objc.ErrNotObject, dead: objc.ErrDeallocated,
	} {
		target = to
		panicsWith(t, cause, func() { speak.Send(w.new("Proxy")) })
	}
}

func TestSafety_ATypedKeyHoldsOnlyItsType(t *testing.T) {
	w := zoo(t)
	x := w.new("Stone")
	failsWith(t, objc.ErrSignature, objc.SetAssociation(x, label, 1, objc.Assign))
	failsWith(t, objc.ErrSignature, objc.SetAssociation(x, friend, x, objc.Assign))
	assert.Empty(t, w.Associations())
}

func TestSafety_AnObjectsHookGetsItsOwnStructAfterAChangeOfClass(t *testing.T) {
	w := zoo(t)
	dog := objc.New[Dog](w.Class("Dog"))
	must(hook.Before0(dog, speak, func(d *Dog) { d.Tricks++ }))
	speak.Send(dog)
	must(objc.SetClass(dog, w.Class("Animal")))
	speak.Send(dog)
	assert.Equal(t, "cat", speak.Send(w.animal("cat")), "the hook must not reach the class's cache")
	assert.Equal(t, 2, dog.Tricks)
}

func TestSafety_OverwrittenValueIsNotDeallocatedAsAnotherStruct(t *testing.T) {
	w := zoo(t)
	w.add(w.Class("Dog"), objc.SelDealloc.Impl(func(*Dog) { w.note("an Animal was passed as a Dog") }))
	x, cat := w.new("Stone"), w.animal("cat")
	w.give(x, friend, cat)
	overwrite(cat, w.named("Dog", "rex"))
	friend.Remove(x)
	w.expect(t)
	assert.False(t, found(objc.As[Dog](cat)))
}

func TestSafety_OverwrittenWithZeroIsNoLongerAnObject(t *testing.T) {
	for name, use := range map[string]func(w *world, cat *Animal){
		"as a value": func(w *world, cat *Animal) {
			x := w.new("Stone")
			w.give(x, friend, cat)
			*cat = Animal{}
			w.release(x)
		},
		"in dealloc": func(w *world, cat *Animal) {
			must(cat.Class().ReplaceMethods(objc.SelDealloc.Impl(func(a *Animal) { *a = Animal{} })))
			label.Set(cat, "")
			w.release(cat)
		},
		"while hooked": func(_ *world, cat *Animal) {
			remove := must(hook.Before0(cat, speak, func(*Animal) {}))
			*cat = Animal{}
			remove()
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := zoo(t)
			cat := w.animal("cat")
			require.NotPanics(t, func() { use(w, cat) })
			require.NotPanics(t, func() { assert.ErrorAs(t, errOf(objc.Perform(cat, "speak")), new(*objc.Error)) })
		})
	}
}
