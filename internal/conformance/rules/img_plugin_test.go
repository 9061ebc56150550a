package rules_test

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
)

// thing has the class Thing, whose speak answers "thing", and Sub below it.
func thing(t *testing.T) (*world, *objc.Object) {
	w := launch(t).define(
		objc.ClassDef{Name: "Thing", Methods: methods{says(speak, "thing"), says(other, "other")}},
		objc.ClassDef{Name: "Sub", Super: "Thing"})
	return w, w.new("Thing")
}

// plugin is an image with one category on Thing.
func plugin(name string, load func(thing *objc.Class), defs ...objc.MethodDef) *objc.Image {
	return &objc.Image{Name: name, Categories: []category{{Class: "Thing", Name: name, Load: load, Methods: defs}}}
}

// swizzler wraps speak in the classic way, by an exchange in its +load.
func swizzler(name string) *objc.Image {
	own := objc.NewSel0[string](name + "_speak")
	return plugin(name, func(c *objc.Class) { must(0, c.Method("speak").Exchange(c.Method(own.Name()))) },
		own.Impl(func(self *objc.Object) string { return name + "(" + own.Send(self) + ")" }))
}

// replacer wraps speak with a saved IMP.
func replacer(name string) *objc.Image {
	return plugin(name, func(c *objc.Class) {
		m := c.Method("speak")
		old := m.IMP()
		must(m.SetImplementation(speak.Impl(func(self *objc.Object) string { return name + "(" + speak.Call(old, self) + ")" })))
	})
}

func wrapper(name string) *objc.Image {
	return plugin(name, nil, speak.Impl(func(self *objc.Object, next objc.Sel0[string]) string { return name + "(" + next.Send(self) + ")" }))
}

func TestH18_H21_WrappersOfEachKindLeaveInAnyOrder(t *testing.T) {
	kinds := map[string]func(string) *objc.Image{"exchange": swizzler, "next": wrapper}
	for a, makeA := range kinds {
		for b, makeB := range kinds {
			for first, want := range []string{"B(thing)", "A(thing)"} {
				t.Run(fmt.Sprint(a, " ", b, " ", first), func(t *testing.T) {
					w, x := thing(t)
					images := []*objc.Image{makeA("A"), makeB("B")}
					for range 2 {
						require.NoError(t, errors.Join(w.Load(images[0]), w.Load(images[1])))
						assert.Equal(t, "B(A(thing))", speak.Send(x))
						require.NoError(t, w.Unload(images[first]))
						assert.Equal(t, want, speak.Send(x))
						require.NoError(t, w.Unload(images[1-first]))
						assert.Equal(t, "thing", speak.Send(x))
						assert.Len(t, x.Class().Methods(), 2)
					}
				})
			}
		}
	}
}

func TestH21_NextSurvivesTheLinkerAndReachesTheInheritedMethod(t *testing.T) {
	w, _ := thing(t)
	sub := func(image *objc.Image) *objc.Image { image.Categories[0].Class = "Leaf"; return image }
	leaf := &objc.Image{Classes: classes{{Name: "Leaf", Super: "Sub"}}}
	require.NoError(t, w.Load(must(objc.Linker{}.Link("app", leaf, sub(wrapper("A")), sub(wrapper("B"))))))
	assert.Equal(t, "B(A(thing))", speak.Send(w.new("Leaf")))
	assert.Equal(t, "B", w.Class("Leaf").Method("speak").MergedFrom())
	w.add(w.Class("Sub"), speak.Sel().Impl(func(self *objc.Object, next objc.Sel, args ...any) (any, error) {
		return fmt.Sprint("any(", must(next.Perform(self, args...)), ")"), nil
	}))
	assert.Equal(t, "B(A(any(thing)))", speak.Send(w.new("Leaf")))
}

func TestH18_AFunctionThatAnotherMayCallCannotLeave(t *testing.T) {
	w, x := thing(t)
	a, b := replacer("A"), replacer("B")
	require.NoError(t, w.Load(a, b))
	assert.ErrorContains(t, failsWith(t, objc.ErrInUse, w.Unload(a)), "-[Thing speak]: image B has replaced")
	assert.Equal(t, "B(A(thing))", speak.Send(x))
	require.NoError(t, w.Unload(b))

	old := must(x.Class().ReplaceMethods(says(speak, "host")))
	assert.ErrorContains(t, w.Unload(a), "the host has replaced")
	must(x.Class().ReplaceMethods(speak.Impl(old[0])))
	require.NoError(t, w.Unload(a))
	assert.Equal(t, "thing", speak.Send(x))
}

func TestH18_EveryKindOfChangeInLoadIsUndone(t *testing.T) {
	for name, change := range map[string]func(w *world, c *objc.Class, x *objc.Object){
		"exchange":  func(_ *world, c *objc.Class, _ *objc.Object) { must(0, c.Method("speak").Exchange(c.Method("other"))) },
		"replace":   func(_ *world, c *objc.Class, _ *objc.Object) { must(c.ReplaceMethods(says(speak, "new"))) },
		"add":       func(w *world, _ *objc.Class, _ *objc.Object) { w.add(w.Class("Sub"), says(speak, "new")) },
		"remove":    func(_ *world, c *objc.Class, _ *objc.Object) { must(0, c.RemoveMethods("speak")) },
		"property":  func(_ *world, c *objc.Class, _ *objc.Object) { must(0, c.AddProperty(label.Property())) },
		"reparent":  func(w *world, _ *objc.Class, _ *objc.Object) { must(w.Class("Sub").SetSuperclass(w.Class("NSObject"))) },
		"set class": func(w *world, _ *objc.Class, x *objc.Object) { must(objc.SetClass(x, w.pair("NSObject", "Pair"))) },
		"load":      func(w *world, _ *objc.Class, _ *objc.Object) { must(0, w.Load(wrapper("nested"))) },
		"protocol": func(w *world, c *objc.Class, _ *objc.Object) {
			must(0, c.AddProtocol(must(w.RegisterProtocol(objc.ProtocolDef{Name: "P"}))))
		},
		"hook an object": func(_ *world, _ *objc.Class, x *objc.Object) {
			must(hook.Around0(x, speak, func(*objc.Object, objc.Sel0[string]) string { return "hook" }))
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, x := thing(t)
			state := func() string {
				mine, _ := objc.Perform(x, "speak")
				subs, _ := objc.Perform(w.new("Sub"), "speak")
				c := w.Class("Thing")
				return fmt.Sprint(mine, subs, x.Class(), c.Methods(), c.Properties(), c.Protocols(), slices.Collect(w.Classes()), slices.Collect(w.Protocols()))
			}
			before, image := state(), plugin("P", func(c *objc.Class) { change(w, c, x) })
			for range 2 {
				require.NoError(t, w.Load(image))
				assert.NotEqual(t, before, state())
				require.NoError(t, w.Unload(image))
				assert.Equal(t, before, state())
			}
		})
	}
}

func TestH18_AChangeBelongsToTheImageWhoseCodeMadeIt(t *testing.T) {
	w, x := thing(t)
	late := objc.NewSel0[string]("late")
	w.define(objc.ClassDef{Name: "Lazy", Initialize: func(*objc.Class) { w.add(x.Class(), says(late, "the host's +initialize")) }})
	image := plugin("P", func(c *objc.Class) {
		w.new("Lazy")
		together(1, func(int) { must(c.ReplaceMethods(says(other, "another goroutine"))) })
	})
	image.Classes = classes{{Name: "Own", Initialize: func(*objc.Class) { must(x.Class().ReplaceMethods(says(speak, "plugin"))) }}}
	require.NoError(t, w.Load(image))
	w.new("Own")
	assert.Equal(t, "plugin", speak.Send(x))
	require.NoError(t, w.Unload(image))
	assert.Equal(t, []string{"thing", "another goroutine", "the host's +initialize"}, []string{speak.Send(x), other.Send(x), late.Send(x)})
}

func TestH19_AHookFromLoadLeavesWithItsImage(t *testing.T) {
	w, x := thing(t)
	image := plugin("P", func(c *objc.Class) { must(hook.Before0(c, speak, func(*objc.Object) { w.note("hook") })) })
	for range 100 {
		require.NoError(t, errors.Join(w.Load(image), w.Unload(image)))
	}
	speak.Send(x)
	w.expect(t)
}

func TestH20_AnotherSignatureIsRefused(t *testing.T) {
	w, x := thing(t)
	counts := objc.NewSel0[int]("speak").Impl(func(*objc.Object) int { return 1 })
	err := failsWith(t, objc.ErrSignature, w.Load(plugin("P", nil, counts)))
	assert.ErrorContains(t, err, "-[Thing(P) speak] is a func() int, but it would hide -[Thing speak], which is a func() string")
	assert.Equal(t, "thing", speak.Send(x))

	for _, image := range []*objc.Image{
		{Classes: classes{{Name: "Leaf", Super: "Sub", Methods: methods{counts}}}},
		{Categories: []category{{Class: "Sub", Methods: methods{counts}}}},
		{Categories: []category{{Class: "NSObject", Methods: methods{counts}}}},
	} {
		failsWith(t, objc.ErrSignature, w.LoadStrict(image))
		require.NoError(t, errors.Join(w.Load(image), w.Unload(image)))
	}
}

func TestH23_AProtocolLeavesWithItsImage(t *testing.T) {
	version := func(required objc.Selector) *objc.Image {
		return &objc.Image{Name: required.Name(), Protocols: protocols{{Name: "P", Required: selectors{required}}}}
	}
	w, x := thing(t)
	one, two := version(speak), version(other)
	require.NoError(t, w.Load(one))
	require.NoError(t, errors.Join(x.Class().AddProtocol(w.Protocol("P")), w.Unload(one)))
	assert.Empty(t, x.Class().Protocols())
	require.NoError(t, w.Load(two))
	assert.NotNil(t, w.Protocol("P").Method("other", objc.RequiredMethod))

	w.define(objc.ClassDef{Name: "User", Protocols: []string{"P"}})
	assert.ErrorContains(t, failsWith(t, objc.ErrInUse, w.Unload(two)), "User, of image classes, still adopts protocol P")
	require.NoError(t, errors.Join(w.Load(one), w.Unload(two)), "the next definition takes over")
	assert.Equal(t, selectors{speak}, w.Class("User").Protocols()[0].Def().Required)
}

func TestH24_InstancesOfAnUnloadedClass(t *testing.T) {
	w := zoo(t)
	w.add(w.Class("Dog"), objc.SelDealloc.Impl(func(d *Dog) { w.notef("dealloc %s", speak.Send(d)) }))
	image := &objc.Image{Classes: classes{{Name: "Puppy", Super: "Dog", Methods: methods{says(speak, "yip")}}}}
	require.NoError(t, w.Load(image))
	born, moved := w.named("Puppy", "born"), w.named("Dog", "moved")
	must(objc.SetClass(moved, w.Class("Puppy")))
	require.NoError(t, w.Unload(image))

	assert.Equal(t, "moved", speak.Send(moved), "it is the host's object")
	panicsWith(t, objc.ErrDisposed, func() { speak.Send(born) })
	w.release(born)
	w.expect(t, "dealloc born")
}

func TestH18_AnImageStaysWhileAnotherMethodHasItsFunction(t *testing.T) {
	w, _ := thing(t)
	own := objc.NewSel0[string]("B_speak")
	// The usual swizzle of an inherited method: add it, and keep the old IMP under the other name.
	a, b := wrapper("A"), plugin("B", func(c *objc.Class) {
		old := c.Method("speak").IMP()
		w.add(c, speak.Impl(c.Method(own.Name()).IMP()))
		must(c.ReplaceMethods(own.Impl(old)))
	}, own.Impl(func(self *objc.Object) string { return "B(" + own.Send(self) + ")" }))
	b.Categories[0].Class = "Sub"
	require.NoError(t, w.Load(a, b))
	assert.ErrorContains(t, failsWith(t, objc.ErrInUse, w.Unload(a)), "-[Sub(B) B_speak] has been given a function of image A")
	assert.Equal(t, "B(A(thing))", speak.Send(w.new("Sub")))
	require.NoError(t, errors.Join(w.Unload(b), w.Unload(a)))
	assert.Equal(t, "thing", speak.Send(w.new("Sub")))
}

func TestH18_ASwizzledMethodThatIsRunningOutlivesItsImage(t *testing.T) {
	w, x := thing(t)
	own := objc.NewSel0[string]("log_speak")
	var image *objc.Image
	var meanwhile, beforeExchange func()
	image = plugin("log", func(c *objc.Class) {
		beforeExchange()
		must(0, c.Method("speak").Exchange(c.Method(own.Name())))
	}, own.Impl(func(self *objc.Object) string {
		meanwhile()
		return "log(" + own.Send(self) + ")"
	}))
	beforeExchange, meanwhile = func() {}, func() { must(0, w.Unload(image)) }
	require.NoError(t, w.Load(image))
	assert.Equal(t, "log(thing)", speak.Send(x))
	assert.False(t, x.Class().RespondsTo(own.Sel()))
	failsWith(t, objc.ErrUnrecognized, errOf(objc.Perform(x, own.Name())))

	// Now the call goes on when the image is back, but has yet to swizzle.
	require.NoError(t, w.Load(image))
	loading, replied := make(chan struct{}), make(chan struct{})
	var reload sync.WaitGroup
	beforeExchange = func() { close(loading); <-replied }
	meanwhile = func() {
		must(0, w.Unload(image))
		reload.Go(func() { must(0, w.Load(image)) })
		<-loading
	}
	assert.Equal(t, "log(thing)", speak.Send(x))
	close(replied)
	reload.Wait()
}

func TestH19_WhatAMethodChangesAfterItsImageHasLeftIsUndoneToo(t *testing.T) {
	w, x := thing(t)
	image := new(objc.Image)
	image.Classes = []objc.ClassDef{{Name: "Own", Initialize: func(*objc.Class) {
		together(1, func(int) { must(0, w.Unload(image)) })
		must(hook.Before0(x.Class(), speak, func(*objc.Object) { w.note("hook") }))
	}}}
	require.NoError(t, w.Load(image))
	w.new("Own")
	speak.Send(x)
	w.expect(t)
}

func TestH20_AMethodThatMayComeBackKeepsItsSignature(t *testing.T) {
	w, _ := thing(t)
	require.NoError(t, w.Load(plugin("R", func(c *objc.Class) { must(0, c.RemoveMethods("speak")) })))
	failsWith(t, objc.ErrSignature, w.Load(plugin("B", nil, objc.NewSel0[int]("speak").Impl(func(*objc.Object) int { return 1 }))))
}

func TestH37_WhatAnImageTakesBackItselfIsForgotten(t *testing.T) {
	w, _ := thing(t)
	const rounds = 2000
	image := plugin("P", func(c *objc.Class) {
		for range rounds {
			must(hook.Before0(c, speak, func(*objc.Object) {}))()
			w.add(c, says(objc.NewSel0[string]("brief"), ""))
			must(0, c.RemoveMethods("brief"))
		}
	})
	assert.Less(t, heapGrowth(func() { must(0, w.Load(image)) }), 50*rounds)
	require.NoError(t, w.Unload(image))
}

func TestH18_WhatAnObserverChangesDuringALoadIsTheHosts(t *testing.T) {
	w, x := thing(t)
	image := plugin("P", func(c *objc.Class) { must(c.ReplaceMethods(says(speak, "plugin"))) })
	stop := w.Observe(func(e objc.Event) {
		if e.Kind == objc.EventIMPChanged && e.Selector == "speak" {
			must(x.Class().ReplaceMethods(says(other, "observer")))
		}
	})
	require.NoError(t, w.Load(image))
	stop()
	require.NoError(t, w.Unload(image))
	assert.Equal(t, "thing observer", speak.Send(x)+" "+other.Send(x))
}
