package rules_test

import (
	"fmt"
	"io"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// opens returns a +load that loads an image, and records its start and its end.
func opens(t *testing.T, ran *journal, name string, nested *objc.Image) func(*objc.Class) {
	return func(c *objc.Class) {
		ran.note(name + " opens")
		assert.NoError(t, c.Runtime().Load(nested))
		ran.note(name + " sees " + c.Runtime().Class(nested.Classes[0].Name).Name())
	}
}

// newcomer has a class New and a category, each with +load.
func newcomer(ran *journal) *objc.Image {
	return image("nested", classes{{Name: "New", Load: ran.receiver}}, category{Class: "New", Load: ran.notes("New(Cat)")})
}

// Upstream: objc4/load.m
func TestLOAD01_EveryLoadRunsOnceAndNoneIsInherited(t *testing.T) {
	var ran journal
	instanceLoad := methods{objc.SelLoad.Impl(func(*objc.Object) { ran.note("-load") })}
	launch(t, image("app",
		classes{
			{Name: "Super", Load: ran.receiver, Initialize: ran.notes("+initialize")},
			{Name: "Sub", Super: "Super", NonLazy: true, Methods: instanceLoad},
		},
		category{Class: "Super", Load: ran.notes("One")},
		category{Class: "Super", Load: ran.notes("Two"), Methods: instanceLoad},
		category{Class: "Sub", Load: ran.receiver}))
	ran.expect(t, "Super", "One", "Two", "Sub")
}

func TestLOAD02_AncestorsJumpTheQueueOnce(t *testing.T) {
	var ran journal
	w := launch(t,
		image("first", classes{
			{Name: "Early", Load: ran.receiver},
			{Name: "Leaf", Super: "Silent", Load: ran.receiver},
			{Name: "Between", Load: ran.receiver},
			{Name: "Silent", Super: "Mid"},
			{Name: "Mid", Super: "Base", Load: ran.receiver},
		}),
		image("second", classes{{Name: "Late", Load: ran.receiver}, {Name: "Base", Load: ran.receiver}}))
	ran.expect(t, "Early", "Base", "Mid", "Leaf", "Between", "Late")

	require.NoError(t, w.Load(image("third", classes{{Name: "Twig", Super: "Leaf", Load: ran.receiver}})))
	ran.expect(t, "Twig")
}

func TestLOAD03_CategoriesRunInLinkOrderAndRealizeTheirClass(t *testing.T) {
	var ran journal
	realized := func(c *objc.Class) { ran.note(fmt.Sprint(c, " ", c.Inspect().Realized)) }
	launch(t,
		image("first", nil, category{Class: "Sub", Load: realized}, category{Class: "Super", Load: realized}, category{Class: "Late", Load: ran.notes("Late(Cat)")}),
		family, image("last", classes{{Name: "Late", Load: ran.receiver}}))
	ran.expect(t, "Sub true", "Super true", "Late(Cat)", "Late")
}

func TestLOAD04_ClassesDrainFullyAndCategoriesOneRunAtATime(t *testing.T) {
	var ran journal
	third := image("third", classes{{Name: "C", Load: ran.receiver}})
	second := image("second", classes{{Name: "B", Load: opens(t, &ran, "B", third)}})
	launch(t, image("first", classes{{Name: "A", Load: opens(t, &ran, "A", second)}}, category{Class: "A", Load: ran.notes("A(Cat)")}))
	ran.expect(t, "A opens", "A sees B", "B opens", "B sees C", "C", "A(Cat)")
}

func TestLOAD04_APanicCountsAsRunAndIsReturned(t *testing.T) {
	var ran journal
	w := launch(t)
	err := w.Load(image("app",
		classes{{Name: "A", Load: func(*objc.Class) { ran.note("A"); panic(io.EOF) }}, {Name: "B", Load: ran.receiver}},
		category{Class: "B", Name: "Cat", Load: func(*objc.Class) { panic("boom") }}))

	ran.expect(t, "A", "B")
	all := faults(t, err)
	require.Len(t, all, 2)
	assert.ErrorIs(t, all[0], objc.ErrLoadFailed)
	assert.ErrorIs(t, all[0], io.EOF)
	assert.ErrorContains(t, all[1], "+[B(Cat) load] panicked: boom")
	assert.ErrorContains(t, all[1], "load_test.go", "has the stack")

	require.NoError(t, w.Load(image("later", classes{{Name: "Sub", Super: "A", Load: ran.receiver}})))
	ran.expect(t, "Sub")
}

func TestLOAD04_GoexitRunsTheRestAndFreesTheLock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var ran journal
		w := launch(t)
		go w.Load(image("app", classes{{Name: "A", Load: func(*objc.Class) { runtime.Goexit() }}, {Name: "B", Load: ran.receiver}}))
		synctest.Wait()
		require.NoError(t, w.Load(newcomer(&ran)))
		ran.expect(t, "B", "New", "New(Cat)")
	})
}

func TestLOAD05_ClassesPrecedeCategoriesWithinEachImage(t *testing.T) {
	var ran journal
	launch(t,
		image("library", classes{{Name: "Super", Load: ran.receiver}, {Name: "Sub", Super: "Super", Load: ran.receiver}},
			category{Class: "Super", Load: ran.notes("Super(Cat)")}),
		image("app", classes{{Name: "App", Load: ran.receiver}}))
	ran.expect(t, "Super", "Sub", "Super(Cat)", "App")
}

// Upstream: objc4/load-reentrant.m
func TestLOAD06_ANestedLoadMapsAndReturns(t *testing.T) {
	var ran journal
	launch(t, image("app", classes{{Name: "A", Load: opens(t, &ran, "A", newcomer(&ran))}}))
	ran.expect(t, "A opens", "A sees New", "New", "New(Cat)")
}

func TestLOAD06_TheOutermostLoadReportsANestedPanic(t *testing.T) {
	var ran journal
	nested := image("nested", classes{{Name: "New", Load: func(*objc.Class) { panic("boom") }}})
	err := launch(t).Load(image("app", classes{{Name: "A", Load: opens(t, &ran, "A", nested)}}))
	assert.ErrorContains(t, err, "+[New load] panicked")
}

func TestLOAD07_OpenedByAClass(t *testing.T) {
	var ran journal
	launch(t, image("app", classes{{Name: "A", Load: opens(t, &ran, "A", newcomer(&ran))}, {Name: "B", Load: ran.receiver}},
		category{Class: "A", Load: ran.notes("A(Cat)")}))
	ran.expect(t, "A opens", "A sees New", "B", "New", "A(Cat)", "New(Cat)")
}

func TestLOAD07_OpenedByACategory(t *testing.T) {
	var ran journal
	launch(t, image("app", classes{{Name: "A"}},
		category{Class: "A", Load: opens(t, &ran, "One", newcomer(&ran))}, category{Class: "A", Load: ran.notes("Two")}))
	ran.expect(t, "One opens", "One sees New", "Two", "New", "New(Cat)")
}

func TestLOAD08_ACategoryNeverWaitsForItsClass(t *testing.T) {
	var ran journal
	launch(t, image("first", nil, category{Class: "A", Load: ran.notes("A(Cat)")}), image("second", classes{{Name: "A", Load: ran.receiver}}))
	ran.expect(t, "A(Cat)", "A")
}

func TestLOAD09_OtherLoadsAndUnloadsWaitButSendsDoNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var ran journal
		w, finish := launch(t, family, protocolP), make(chan struct{})
		go func() {
			assert.NoError(t, w.Load(image("slow", classes{{Name: "Slow", Load: func(*objc.Class) { <-finish }}})))
		}()
		synctest.Wait()
		go func() { assert.NoError(t, w.Load(newcomer(&ran))) }()
		go func() { assert.NoError(t, w.Unload(protocolP)) }()
		synctest.Wait()

		assert.Equal(t, names{"libobjc", "family", "protocols", "slow"}, w.snapshot().Images)
		assert.Equal(t, "Super", speak.Send(instance(w.pair("Sub", "Pair"))))
		close(finish)
		synctest.Wait()
		assert.Equal(t, names{"libobjc", "family", "slow", "nested"}, w.snapshot().Images)
		ran.expect(t, "New", "New(Cat)")
	})
}

// Upstream: objc4/03-load-parallel.m
func TestLOAD09_ParallelLoadsNeverOverlap(t *testing.T) {
	w, calls := launch(t), 0 // only the load lock guards the count
	count := func(*objc.Class) {
		before := calls
		runtime.Gosched()
		calls = before + 1
	}
	var loaders sync.WaitGroup
	for i := range 10 {
		var defs classes
		for letter := range 26 {
			defs = append(defs, objc.ClassDef{Name: fmt.Sprintf("%c%d", 'A'+letter, i), Load: count})
		}
		loaders.Go(func() { assert.NoError(t, w.Load(image("parallel", defs))) })
	}
	loaders.Wait()
	assert.Equal(t, 260, calls)
}

// A +load messages A while A's +initialize, on another goroutine, loads an image.
func TestLOAD09_CycleWithInitialize(t *testing.T) {
	for closer, want := range map[string]names{
		"+load":       {"+load ends", "New", "New(Cat)", "+initialize ends"},
		"+initialize": {"+initialize ends", "+load ends", "New", "New(Cat)"},
	} {
		synctest.Test(t, func(t *testing.T) {
			var ran journal
			last := make(chan struct{})
			both := make(chan struct{})
			goOn := func(side string) {
				if <-both; side == closer {
					<-last
				}
			}
			w := launch(t, image("app", classes{{Name: "A", Initialize: func(c *objc.Class) {
				goOn("+initialize")
				assert.NoError(t, c.Runtime().Load(newcomer(&ran)))
				ran.note("+initialize ends")
			}}}))
			plugin := image("plugin", classes{{Name: "B", Load: func(*objc.Class) {
				goOn("+load")
				touch(w.Class("A"))
				ran.note("+load ends")
			}}})
			go touch(w.Class("A"))
			go func() { assert.NoError(t, w.Load(plugin)) }()
			for _, step := range []chan struct{}{both, last} {
				synctest.Wait()
				ran.expect(t)
				close(step)
			}
			synctest.Wait()
			ran.expect(t, want...)
		})
	}
}

func TestLOAD11_TheFunctionIsCapturedAtScheduling(t *testing.T) {
	var ran journal
	swizzle := func(c *objc.Class) {
		assert.NoError(t, errOf(c.Runtime().Class("B").Metaclass().ReplaceMethods(objc.SelLoad.Impl(ran.notes("swizzled")))))
	}
	w := launch(t, image("app", classes{{Name: "A", Load: swizzle}, {Name: "B", Load: ran.notes("original")}}))
	ran.expect(t, "original")
	objc.SelLoad.Send(w.Class("B"))
	ran.expect(t, "swizzled")
}

func TestLOAD11_ALoadAddedAtRunTimeIsNeverCalled(t *testing.T) {
	var ran journal
	w := launch(t, family)
	c, _ := w.AllocateClassPair(w.Class("Sub"), "Pair", objc.Layout{})
	for _, k := range []*objc.Class{c, w.Class("Sub")} {
		require.NoError(t, k.Metaclass().AddMethods(objc.SelLoad.Impl(ran.notes("added"))))
	}
	require.NoError(t, c.Register())
	require.NoError(t, w.Load(image("plugin", classes{{Name: "Leaf", Super: "Pair", Load: ran.receiver}})))
	ran.expect(t, "Leaf")
}

func TestLOAD11_AnExplicitLoadIsAnOrdinaryMessage(t *testing.T) {
	var ran journal
	w := launch(t, image("app", classes{{Name: "Super", Load: ran.notes("own")}, {Name: "Sub", Super: "Super", Initialize: ran.notes("+initialize")}},
		category{Class: "Super", Load: func(c *objc.Class) { ran.note("category on " + c.Name()) }}))
	ran.expect(t, "own", "category on Super")
	objc.SelLoad.Send(w.Class("Sub"))
	ran.expect(t, "+initialize", "category on Sub")
}
