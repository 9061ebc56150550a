package rules_test

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func stateOf(c *objc.Class) string {
	switch state := c.Inspect(); {
	case state.Initialized:
		return "initialized"
	case state.Initializing:
		return "initializing"
	}
	return "uninitialized"
}

// withInitializer returns a runtime in which A has a method, a class method, and
// a +initialize that records its receiver.
func withInitializer(t *testing.T, ran *journal) *world {
	return launch(t, protocolP, family, image("app", classes{{Name: "A", Methods: speaks("A"), ClassMethods: speaks("A"), Load: nothing, Initialize: ran.receiver}}))
}

func TestINIT01_OneStateThatOnlyMovesForward(t *testing.T) {
	var ran journal
	states := func(c *objc.Class) { ran.note(stateOf(c) + " " + stateOf(c.Metaclass())) }
	w := launch(t, image("app", classes{{Name: "A", Initialize: states}, {Name: "Unused", Super: "A", Initialize: ran.receiver}}))
	c := w.Class("A")
	states(c)
	touch(c)
	w.FlushCaches(nil)
	touch(c)
	instance(c)
	states(c)
	ran.expect(t, "uninitialized uninitialized", "initializing initializing", "initialized initialized")
}

// Upstream: objc4/initialize.m
func TestINIT02_AncestorsFirstAndTheMessageLast(t *testing.T) {
	var ran journal
	var w *world
	w = launch(t, image("app", classes{
		{Name: "Base", Initialize: func(*objc.Class) { ran.note("Base, Mid is " + stateOf(w.peek("Mid"))) }},
		{Name: "Mid", Super: "Base", Initialize: ran.receiver, ClassMethods: speaks("inherited")},
		{Name: "Leaf", Super: "Mid", Initialize: func(c *objc.Class) {
			ran.receiver(c)
			assert.NoError(t, c.Metaclass().AddMethods(says(speak, "added")))
		}},
	}))
	assert.Equal(t, "added", speak.Send(w.Class("Leaf")))
	ran.expect(t, "Base, Mid is uninitialized", "Mid", "Leaf")
}

func TestINIT03_InitializeIsAnOrdinaryMessage(t *testing.T) {
	var ran journal
	w := launch(t, image("app", classes{{Name: "Super", Initialize: ran.notes("hidden")}, {Name: "Sub", Super: "Super"}},
		category{Class: "Super", Initialize: ran.receiver}))
	touch(w.Class("Sub"))
	ran.expect(t, "Super", "Sub")
}

func TestINIT04_WhatInitializes(t *testing.T) {
	for name, use := range map[string]func(*objc.Class){
		"class message":            func(c *objc.Class) { speak.Send(c) },
		"message by name":          func(c *objc.Class) { objc.Perform(c, "speak") },
		"unknown message":          func(c *objc.Class) { objc.Perform(c, "other") },
		"alloc":                    func(c *objc.Class) { objc.Alloc[objc.Object](c) },
		"implementation":           func(c *objc.Class) { c.Implementation(speak.Sel()) },
		"metaclass implementation": func(c *objc.Class) { c.Metaclass().Implementation(speak.Sel()) },
		"set class":                func(c *objc.Class) { objc.SetClass(instance(c.Superclass()), c) },
		"weak reference":           func(c *objc.Class) { objc.MakeWeak(c) },
	} {
		t.Run(name, func(t *testing.T) {
			var ran journal
			use(withInitializer(t, &ran).Class("A"))
			ran.expect(t, "A")
		})
	}
}

// Upstream: objc4/initializeVersusWeak.m
func TestINIT04_WeakReferencesAndInitializeDoNotDeadlock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var ran journal
		var o *objc.Object
		finish := make(chan struct{})
		weakly := func(speak string) { ran.note(speak + " " + objc.MakeWeak(o).Get().Class().Name()) }
		w := launch(t, image("app", classes{{Name: "Observing", Initialize: func(c *objc.Class) {
			assert.NoError(t, errOf(objc.SetClass(o, c)))
			<-finish
			weakly("inside")
		}}}))
		o = instance(w.Class("NSObject"))
		go touch(w.Class("Observing"))
		synctest.Wait()
		go weakly("outside")
		synctest.Wait()
		close(finish)
		synctest.Wait()
		ran.expect(t, "inside Observing", "outside Observing")
	})
}

func TestINIT05_WhatDoesNotInitialize(t *testing.T) {
	var ran journal
	w := withInitializer(t, &ran)
	c := w.Class("A")
	assert.Len(t, slices.Collect(w.Classes()), 4)
	assert.Len(t, c.Methods(), 1)
	w.pair("A", "Pair")
	for _, err := range []error{
		c.AddMethods(says(other, "")), errOf(c.ReplaceMethods(says(speak, ""))), c.Method("speak").Exchange(c.Method("other")),
		c.AddProperty(objc.PropertyDef{Name: "p"}), c.AddProtocol(w.Protocol("P")),
		errOf(c.SetSuperclass(w.Class("Super"))), errOf(w.Class("Sub").SetSuperclass(c)),
		objc.SetAssociation(c, speak, 1, objc.Assign),
	} {
		require.NoError(t, err)
	}
	assert.Len(t, c.Properties(), 1)
	assert.Len(t, c.Protocols(), 1)
	ran.expect(t)
	assert.Equal(t, "uninitialized", stateOf(c))
}

func TestINIT05_InitializeCanPrecedeLoad(t *testing.T) {
	var ran journal
	launch(t, image("app", classes{
		{Name: "A", Load: func(c *objc.Class) { touch(c.Runtime().Class("B")) }},
		{Name: "B", Load: ran.notes("+load"), Initialize: ran.notes("+initialize")},
	}))
	ran.expect(t, "+initialize", "+load")
}

func TestINIT06_OnlyAMissInitializesThroughTheResolver(t *testing.T) {
	for name, has := range map[string]func(*objc.Class, objc.Sel) bool{
		"method":       func(c *objc.Class, sel objc.Sel) bool { return c.Method(sel.Name()) != nil },
		"class method": func(c *objc.Class, sel objc.Sel) bool { return c.Metaclass().Method(sel.Name()) != nil },
		"responds":     (*objc.Class).RespondsTo,
	} {
		t.Run(name, func(t *testing.T) {
			var ran journal
			c := withInitializer(t, &ran).Class("A")
			assert.True(t, has(c, speak.Sel()))
			assert.False(t, has(launch(t, image("app", classes{{Name: "NoResolver", Root: true, Initialize: ran.receiver}})).Class("NoResolver"), other.Sel()))
			ran.expect(t)
			assert.False(t, has(c, other.Sel()))
			ran.expect(t, "A")
		})
	}
}

func TestINIT07_OthersWaitButUnrelatedClassesDoNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var ran journal
		var leaked *objc.Object
		finish := make(chan struct{})
		w := launch(t, image("app", classes{
			{Name: "A", Methods: speaks("instance"), ClassMethods: speaks("class"), Initialize: func(c *objc.Class) {
				leaked = instance(c)
				ran.note(speak.Send(c) + " " + speak.Send(leaked))
				<-finish
			}},
			{Name: "Sub", Super: "A", ClassMethods: speaks("subclass"), Initialize: nothing},
			{Name: "Unrelated", Initialize: ran.receiver},
		}))
		go touch(w.Class("A"))
		synctest.Wait()
		for _, receiver := range []objc.ID{w.Class("A"), leaked, w.Class("Sub")} {
			go func() { ran.note(speak.Send(receiver)) }()
		}
		touch(w.Class("Unrelated"))
		synctest.Wait()
		ran.expect(t, "class instance", "Unrelated")

		close(finish)
		synctest.Wait()
		assert.ElementsMatch(t, names{"class", "instance", "subclass"}, ran.take())
	})
}

func TestINIT08_ASubclassInitializesInsideItsSuperclass(t *testing.T) {
	for _, first := range (names{"Super", "Sub"}) {
		var ran journal
		w := launch(t, image("app", classes{
			{Name: "Super", Initialize: func(c *objc.Class) {
				ran.note("Super begins")
				touch(c.Runtime().Class("Sub"))
				ran.note("Super ends")
			}},
			{Name: "Sub", Super: "Super", Initialize: ran.receiver},
		}))
		touch(w.Class(first))
		touch(w.Class("Sub"))
		ran.expect(t, "Super begins", "Sub", "Super ends")
	}
}

func TestINIT09_SubclassesFinishWithTheirSuperclass(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var ran journal
		finish := make(chan struct{})
		w := launch(t, image("app", classes{
			{Name: "Super", Initialize: func(c *objc.Class) {
				for _, name := range (names{"One", "Two", "OneSub", "TwoSub"}) {
					touch(c.Runtime().Class(name))
				}
				<-finish
			}},
			{Name: "One", Super: "Super", Initialize: nothing}, {Name: "OneSub", Super: "One"},
			{Name: "Two", Super: "Super", Initialize: nothing}, {Name: "TwoSub", Super: "Two"},
		}))
		touch(w.Class("NSObject"))
		events := w.events(objc.EventInitialized)
		go touch(w.Class("Super"))
		synctest.Wait()
		go func() { ran.receiver(objc.SelClass.Send(w.Class("OneSub"))) }()
		synctest.Wait()
		assert.Equal(t, "initializing", stateOf(w.Class("OneSub")))
		ran.expect(t)

		close(finish)
		synctest.Wait()
		ran.expect(t, "OneSub")
		events.expect(t, "initialized: Super", "initialized: Two", "initialized: TwoSub", "initialized: One", "initialized: OneSub")
	})
}

func TestINIT10_NothingIsCachedUntilInitialized(t *testing.T) {
	var ran journal
	use := func(c *objc.Class) {
		speak.Send(c)
		speak.Send(instance(c))
		ran.note(fmt.Sprint(c.Inspect().Cached > 0, c.Metaclass().Inspect().Cached > 0))
	}
	c := launch(t, image("app", classes{{Name: "A", Methods: speaks(""), ClassMethods: speaks(""), Initialize: use}})).Class("A")
	require.True(t, c.RespondsTo(speak.Sel()))
	assert.Zero(t, c.Inspect().Cached)
	use(c)
	ran.expect(t, "false false", "true true")
}

func TestINIT11_APanicReachesTheSenderAndIsNeverRetried(t *testing.T) {
	var ran journal
	deliver := objc.NewSel0[objc.Void]("deliver")
	w := launch(t, image("app", classes{
		{Name: "Super", Initialize: func(c *objc.Class) { ran.receiver(c); panic("boom") }},
		{Name: "Sub", Super: "Super", Initialize: ran.receiver, ClassMethods: methods{deliver.Impl(ran.notes("delivered"))}},
	}))
	sub := w.Class("Sub")
	assert.PanicsWithValue(t, "boom", func() { deliver.Send(sub) })
	ran.expect(t, "Super")
	assert.Equal(t, names{"initialized", "uninitialized"}, names{stateOf(sub.Superclass()), stateOf(sub)})

	deliver.Send(sub)
	ran.expect(t, "Sub", "delivered")
}

func TestINIT11_GoexitFreesTheWaiters(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var ran journal
		exit := make(chan struct{})
		c := launch(t, image("app", classes{{Name: "A", Initialize: func(*objc.Class) { <-exit; runtime.Goexit() }}})).Class("A")
		for _, sender := range (names{"first", "second"}) {
			go func() { touch(c); ran.note(sender) }()
			synctest.Wait()
		}
		close(exit)
		synctest.Wait()
		ran.expect(t, "second")
	})
}

func TestINIT12_AnExplicitInitializeDoesNotCount(t *testing.T) {
	var ran journal
	c := withInitializer(t, &ran).Class("A")
	objc.SelInitialize.Send(c)
	ran.expect(t, "A", "A")
	objc.SelInitialize.Send(c)
	ran.expect(t, "A")
}

// Upstream: objc4/willInitializeClassFunc.m
func TestINIT13_AnObserverSeesEachClassOnceBeforeItsInitialize(t *testing.T) {
	var ran journal
	observe := func(c *objc.Class) {
		c.Runtime().Observe(func(e objc.Event) {
			if e.Kind == objc.EventInitializing {
				ran.note(fmt.Sprint(e.Class, " ", stateOf(e.Class), " ", e.Replayed))
			}
		})
	}
	w := launch(t, image("app", classes{{Name: "Observer", Initialize: observe}, {Name: "Plain"}, {Name: "Own", Super: "Plain", Initialize: ran.notes("+initialize")}}))
	touch(w.Class("Observer"))
	ran.expect(t, "NSObject initialized true", "Observer initializing true")
	touch(w.Class("Own"))
	touch(w.Class("Plain"))
	ran.expect(t, "Plain initializing false", "Own initializing false", "+initialize")
}

func TestH4_AnInheritedInitializeRunsOnceForEachClass(t *testing.T) {
	var ran journal
	w := launch(t, image("app", classes{{Name: "Base", Initialize: ran.receiver}, {Name: "Sub", Super: "Base"}}))
	touch(w.Class("Sub"))
	touch(w.pair("Sub", "Pair"))
	ran.expect(t, "Base", "Sub", "Pair")
}

func TestH5_ManyGoroutinesMeetOneInitializer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var ran journal
		proceed, key := make(chan struct{}), objc.NewKey[int]("k", objc.RetainNonatomic)
		w := launch(t, image("app", classes{
			{Name: "A", ClassMethods: speaks("sent"), Initialize: func(c *objc.Class) {
				<-proceed
				touch(c)
				touch(c.Runtime().Class("B"))
				key.Set(c, -1)
				ran.receiver(c)
			}},
			{Name: "B", Initialize: ran.receiver},
		}))
		a := w.Class("A")
		for range 50 {
			go func() { ran.note(speak.Send(a)) }()
		}
		go func() {
			for i := range 100 {
				key.Set(a, i)
			}
			ran.note("associated")
		}()
		synctest.Wait()
		ran.expect(t, "associated")

		close(proceed)
		synctest.Wait()
		ran.expect(t, append(names{"B", "A"}, slices.Repeat(names{"sent"}, 50)...)...)
	})
}

func TestH6_InitializersThatNeedEachOtherAllFinish(t *testing.T) {
	for _, ring := range []names{{"A", "B"}, {"A", "B", "C", "D"}} {
		synctest.Test(t, func(t *testing.T) {
			var ran journal
			var defs classes
			turn := map[string]chan struct{}{}
			for i, name := range ring {
				turn[name] = make(chan struct{})
				defs = append(defs, objc.ClassDef{Name: name, Initialize: func(c *objc.Class) {
					<-turn[name]
					touch(c.Runtime().Class(ring[(i+1)%len(ring)]))
					ran.receiver(c)
				}})
			}
			w := launch(t, image("app", defs))
			for _, name := range ring {
				go touch(w.Class(name))
			}
			for _, name := range ring {
				synctest.Wait()
				ran.expect(t)
				close(turn[name])
			}
			synctest.Wait()
			slices.Reverse(ring) // the one that closes the cycle goes on first
			ran.expect(t, ring...)
		})
	}
}

func TestH33_InitializersInTwoRuntimesNeedEachOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var classes [2]*objc.Class
		var begun sync.WaitGroup
		begun.Add(2)
		for i := range classes {
			classes[i] = launch(t).define(objc.ClassDef{Name: "C", Initialize: func(*objc.Class) {
				begun.Done()
				begun.Wait()
				objc.SelClass.Send(classes[1-i])
			}}).Class("C")
		}
		together(2, func(i int) { objc.SelClass.Send(classes[i]) })
		assert.True(t, classes[0].Inspect().Initialized && classes[1].Inspect().Initialized)
	})
}

func TestINIT07_ASlowObserverLetsNobodyPass(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := launch(t)
		c := w.define(objc.ClassDef{Name: "C", Initialize: w.notes("initialize")}).Class("C")
		w.Observe(func(e objc.Event) {
			if e.Kind == objc.EventInitializing && !e.Replayed {
				time.Sleep(2 * time.Second)
			}
		})
		together(2, func(int) { touch(c); w.note("sent") })
		w.expect(t, "initialize", "sent", "sent")
	})
}
