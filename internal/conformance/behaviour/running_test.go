package behaviour_test

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
)

func TestH25_SuperStartsFromTheSendingClass(t *testing.T) {
	w, _ := thing(t)
	x, super := w.new("Sub"), speak.Super("Sub")
	w.add(x.Class(), speak.Impl(func(self *objc.Object) string {
		must(objc.SetClass(self, w.Class("Thing")))
		return "sub(" + super.Send(self) + ")"
	}))
	assert.Equal(t, "sub(thing)", speak.Send(x))
	assert.Equal(t, "thing", speak.Send(x))
}

func TestH25_SuperReachesAMethodThatTheNewClassCouldNotHold(t *testing.T) {
	w := zoo(t)
	pair := w.pair("Dog", "Pair")
	dog := objc.New[Dog](pair)
	w.add(pair, other.Impl(func(self *Dog) string {
		must(objc.SetClass(self, w.Class("Animal")))
		check(pair.Dispose())
		return other.SuperOf(pair).Send(self)
	}))
	assert.Equal(t, "0 tricks", other.Send(dog))
	cat := w.animal("cat")
	must(objc.SetClass(cat, cat.Class()))
	panicsWith(t, objc.ErrLayout, func() { other.SuperOf(pair).Send(cat) })
}

func TestH26_ClassesOfOneNameEachHaveTheirOwnSuper(t *testing.T) {
	super := speak.Super("Twin")
	upper := speak.Impl(func(self *objc.Object) string { return "upper(" + super.Send(self) + ")" })
	lower := speak.Impl(func(self *objc.Object) string { return "lower(" + super.Send(self) + ")" })
	for want, defs := range map[string][2]methods{
		"upper(thing)":        {{upper}, nil},
		"lower(plain)":        {{says(speak, "plain")}, {lower}},
		"lower(upper(thing))": {{upper}, {lower}},
	} {
		w, _ := thing(t)
		w.define(objc.ClassDef{Name: "Twin", Super: "Thing", Methods: defs[0]}, objc.ClassDef{Name: "Between", Super: "Twin"})
		w.define(objc.ClassDef{Name: "Twin", Super: "Between", AllowDuplicate: true, Methods: defs[1]})
		all := slices.Collect(w.Classes())
		for range 2 {
			assert.Equal(t, want, speak.Send(objc.New[objc.Object](all[len(all)-1])))
		}
	}
}

// heapGrowth returns how many more bytes are in use after f, once cleanups have run.
func heapGrowth(f func()) int {
	inUse := func() int {
		var stats runtime.MemStats
		for range 4 {
			runtime.GC()
			time.Sleep(10 * time.Millisecond)
		}
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := inUse()
	f()
	return inUse() - before
}

func TestH26_DisposedPairsLeaveNoSuperSelectors(t *testing.T) {
	w, x := thing(t)
	const pairs = 20_000
	growth := heapGrowth(func() {
		for i := range pairs {
			pair := w.pair("Thing", fmt.Sprint("Pair", i))
			super := speak.Super(pair.Name())
			w.add(pair, speak.Impl(func(self *objc.Object) string { return super.Send(self) }))
			speak.Send(objc.Alloc[objc.Object](pair))
			check(pair.Dispose())
		}
	})
	assert.Less(t, growth, 25*pairs)
	assert.Equal(t, "thing", speak.Send(x))
}

func TestH30_NilAnswersWithAnErrorWhereThereIsRoomForOne(t *testing.T) {
	authorize, count := objc.NewSel1[string, error]("authorize:"), objc.NewSel0[objc.Result[int]]("count")
	assert.ErrorContains(t, failsWith(t, objc.ErrInvalid, authorize.Send(nil, "root")), "authorize:")
	failsWith(t, objc.ErrInvalid, authorize.Super("Thing").Send((*Animal)(nil), "root"))
	failsWith(t, objc.ErrInvalid, errOf(count.Send(nil).Get()))
	failsWith(t, objc.ErrInvalid, errOf(objc.Perform(nil, "authorize:", "root")))
	assert.Zero(t, speak.Send(nil))
}

func TestH31_AMethodWithAForwardingIMPIsThereAndForwardsItsOwnSelector(t *testing.T) {
	w, x := thing(t)
	w.add(x.Class(), objc.SelForwardInvocation.Impl(func(_ *objc.Object, inv *objc.Invocation) { inv.SetResult(inv.Sel.Name(), nil) }))
	forward := x.Class().Implementation(objc.NewSel("missing"))
	must(x.Class().ReplaceMethods(speak.Impl(forward)))
	for range 2 {
		assert.True(t, x.Class().RespondsTo(speak.Sel()) && w.Class("Sub").RespondsTo(speak.Sel()))
		assert.Equal(t, "speak", speak.Send(x))
		assert.Equal(t, "speak", speak.Call(x.Class().Method("speak").IMP(), x))
	}
}

func TestH32_AHookAsksTheResolver(t *testing.T) {
	w, x := thing(t)
	late := objc.NewSel0[string]("late")
	w.add(w.meta("Thing"), objc.SelResolveInstanceMethod.Impl(func(c *objc.Class, sel objc.Sel) bool {
		return sel == late.Sel() && c.AddMethods(says(late, "late")) == nil
	}))
	require.NoError(t, errOf(hook.Before0(x.Class(), late, func(*objc.Object) { w.note("hook") })))
	assert.Equal(t, "late", late.Send(x))
	w.saw("hook")
}

func TestH32_AHookOnAVariadicMethodChangesNoResult(t *testing.T) {
	w, x := thing(t)
	none, one, failure := objc.NewSel0[objc.Void]("echo"), objc.NewSel1[int, string]("echo"), errors.New("failure")
	w.add(x.Class(), none.Sel().Impl(func(_ *objc.Object, args ...any) (any, error) {
		if slices.Contains(args, any(-1)) {
			return "partial", failure
		}
		return fmt.Sprint(args), nil
	}))
	require.NoError(t, errors.Join(
		errOf(hook.Before0(x.Class(), none, func(*objc.Object) { w.note("before") })),
		errOf(hook.After1(x.Class(), one, func(_ *objc.Object, n int, result string) { w.note("after %d %s", n, result) })),
		errOf(hook.Before1(x, one, func(_ *objc.Object, n int) { w.note("before %d", n) }))))

	assert.Equal(t, "[7]", one.Send(x, 7))
	w.saw("before 7", "before", "after 7 [7]")
	assert.Equal(t, "[a b]", must(objc.Perform(x, "echo", "a", "b")))
	w.saw("before")
	value, err := objc.Perform(x, "echo", -1)
	assert.Equal(t, []any{"partial", failure}, []any{value, err})

	must(hook.Around1(x, one, func(self *objc.Object, next objc.Sel1[int, string], n int) string { return next.Send(self, -n) }))
	assert.Equal(t, "[-7]", one.Send(x, 7))
	assert.Equal(t, "[a]", must(objc.Perform(x, "echo", "a")))
	assert.Same(t, failure, errOf(objc.Perform(x, "echo", 1)))
}

func TestH33_InitializersInTwoRuntimesNeedEachOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var classes [2]*objc.Class
		var begun sync.WaitGroup
		begun.Add(2)
		for i := range classes {
			classes[i] = newWorld(t, objc.ClassDef{Name: "C", Initialize: func(*objc.Class) {
				begun.Done()
				begun.Wait()
				objc.SelClass.Send(classes[1-i])
			}}).Class("C")
		}
		together(2, func(i int) { objc.SelClass.Send(classes[i]) })
		assert.True(t, classes[0].Inspect().Initialized && classes[1].Inspect().Initialized)
	})
}

func TestH33_AnObserverWaitsForAGoroutineThatUsesTheRuntime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, x := thing(t)
		old := plugin("old", nil, says(speak, "old"))
		require.NoError(t, w.Load(old))
		var handling atomic.Bool
		w.Observe(func(e objc.Event) {
			if !e.Replayed && handling.CompareAndSwap(false, true) {
				together(1, func(int) {
					_ = w.Unload(old) // only the first succeeds
					if e.Kind == objc.EventInitializing {
						objc.SelClass.Send(e.Class)
					}
				})
				handling.Store(false)
			}
		})
		w.define(objc.ClassDef{Name: "New", Load: func(c *objc.Class) { objc.SelClass.Send(c); w.note("load") }})
		w.saw("load")
		assert.Equal(t, "thing", speak.Send(x))
	})
}

func TestH34_AnErrorIsAPlainValue(t *testing.T) {
	w, x := thing(t)
	err := errOf(objc.Perform(x, "spake"))
	text := err.Error()
	assert.Contains(t, text, `did you mean "speak"?`)
	w.add(x.Class(), says(objc.NewSel0[string]("spoke"), ""), says(objc.NewSel0[string]("spakes"), ""))
	assert.Equal(t, text, err.Error())
	runtimeIsGone := gone(w.Runtime)
	w.Runtime = nil
	collectUntil(t, runtimeIsGone)
	assert.Equal(t, text, err.Error())
}

type (
	Friendly struct {
		Dog
		Friend *Friendly
		others []objc.ID
		Wait   time.Duration
	}
	Titled struct{ Animal }
)

func (x *Titled) String() string { return "Sir " + x.Name }

func TestH35_PrintingAnObjectShowsItsClassAndFields(t *testing.T) {
	w := zoo(t).define(
		objc.ClassDef{Name: "Friendly", Super: "Dog", Layout: objc.LayoutOf[Friendly]()},
		objc.ClassDef{Name: "Titled", Super: "Animal", Layout: objc.LayoutOf[Titled]()})
	x, titled := objc.New[Friendly](w.Class("Friendly")), objc.New[Titled](w.Class("Titled"))
	x.Name, x.Friend, x.others, x.Wait, titled.Name = "Rex", x, []objc.ID{x}, time.Second, "Tom"
	together(2, func(i int) {
		if i == 0 {
			label.Set(x, "racing")
			return
		}
		for _, verb := range []string{"%v", "%+v", "%#v", "%s"} {
			assert.Equal(t, fmt.Sprintf("Friendly{Name:Rex Tricks:0 Friend:<Friendly %p> others:[%[1]p] Wait:1s}", x), fmt.Sprintf(verb, x))
		}
	})
	assert.Equal(t, "Sir Tom", fmt.Sprint(titled))
}

// Times are for the benchmarks. These count what the work follows.
func TestH37_AddingAMethodCostsTheSameWhateverCameBefore(t *testing.T) {
	w, x := thing(t)
	const n = 5000
	for i := range n {
		w.add(x.Class(), says(objc.NewSel0[string](fmt.Sprint("added", i)), fmt.Sprint(i)))
	}
	assert.Len(t, x.Class().Inspect().RWE, n+1, "LST-07: each is still a list")
	for i := 0; i < n; i += 2 {
		check(x.Class().RemoveMethods(fmt.Sprint("added", i)))
	}
	assert.Len(t, x.Class().Inspect().RWE, n/2+1)
	for i := range n {
		got, err := objc.Perform(x, fmt.Sprint("added", i))
		require.Equal(t, i%2 == 1, err == nil && got == fmt.Sprint(i), i)
	}
}

func TestH37_CachedMissesAreBounded(t *testing.T) {
	w, _ := thing(t)
	cached, sels := 0, make([]objc.Sel, 500)
	for i := range sels {
		sels[i] = objc.NewSel(fmt.Sprint("missing", i))
	}
	for i := range 300 {
		c := w.pair("Thing", fmt.Sprint("C", i))
		for _, sel := range sels {
			require.False(t, c.RespondsTo(sel))
		}
	}
	for c := range w.Classes() {
		cached += c.Inspect().Cached
	}
	assert.Less(t, cached, 70_000)
}

func TestH37_AChangeToAClassSparesItsHookedInstances(t *testing.T) {
	w, _ := thing(t)
	objects := make([]*objc.Object, 2000)
	for i := range objects {
		objects[i] = w.new("Thing")
		must(hook.Before0(objects[i], speak, func(*objc.Object) {}))
		require.Equal(t, "thing other", speak.Send(objects[i])+" "+other.Send(objects[i]))
	}
	stop := w.watch(func(objc.Event) string { return "" }, objc.EventCacheFlush)
	must(hook.Around0(w.Class("Thing"), other, func(*objc.Object, objc.Sel0[string]) string { return "hook" }))
	stop()
	assert.Less(t, len(w.journal), 200, "caches visited")
	must(w.Class("Thing").ReplaceMethods(says(speak, "new")))
	for _, x := range objects {
		require.Equal(t, "new hook", speak.Send(x)+" "+other.Send(x))
	}
}

func TestRemoveMethodsLetsTheInheritedOneAnswer(t *testing.T) {
	w, _ := thing(t)
	sub, x := w.Class("Sub"), w.new("Sub")
	w.add(sub, says(speak, "added"), says(other, "kept"))
	w.extend(objc.CategoryDef{Class: "Sub", Methods: methods{says(speak, "category")}})
	removed := sub.Method("speak")
	assert.Equal(t, "category", speak.Send(x))
	failsWith(t, objc.ErrNotFound, sub.RemoveMethods("speak", "init"))
	assert.Equal(t, "category", speak.Send(x))

	require.NoError(t, sub.RemoveMethods("speak"))
	assert.Equal(t, "thing kept", speak.Send(x)+" "+other.Send(x))
	assert.Equal(t, "[-[Sub other]]", fmt.Sprint(sub.Methods()))
	assert.Empty(t, w.Conflicts().Clashes)
	failsWith(t, objc.ErrNotFound, removed.Exchange(sub.Method("other")))
	w.add(sub, says(speak, "again"))
	assert.Equal(t, "again", speak.Send(x))
}

func TestDefineGivesOneObjectAMethodThatIsCollectedWithIt(t *testing.T) {
	w, sibling := thing(t)
	x, extra := w.new("Thing"), objc.NewSel0[*objc.Object]("extra")
	failsWith(t, objc.ErrUnrecognized, errOf(objc.Perform(x, "extra")))
	require.NoError(t, must(objc.NewOverlay(x)).Define(extra.Impl(func(*objc.Object) *objc.Object { return x })))
	must(hook.Before0(x, extra, func(*objc.Object) { w.note("hook") }))
	assert.Same(t, x, extra.Send(x))
	w.saw("hook")
	assert.True(t, objc.SelRespondsTo.Send(x, extra.Sel()))
	assert.False(t, objc.SelRespondsTo.Send(sibling, extra.Sel()))
	collectUntil(t, gone(x))
}
