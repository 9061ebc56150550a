package rules_test

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
)

// eachKindOfOwner runs test for runtime objects and for foreign owners. The
// foreign API takes both.
func eachKindOfOwner(t *testing.T, test func(t *testing.T, rt *objc.Runtime, newOwner func() any)) {
	w := zoo(t)
	stone := w.Class("Stone")
	t.Run("object", func(t *testing.T) { test(t, w.Runtime, func() any { return objc.Alloc[Stone](stone) }) })
	t.Run("foreign", func(t *testing.T) { test(t, objc.NewRuntime(), func() any { return new(node) }) })
}

func TestH12_AValueThatPointsBackIsCollectedWithItsOwner(t *testing.T) {
	w := zoo(t)
	x, v := w.animal("x"), w.animal("v")
	friend.Set(x, v)
	friend.Set(v, x)
	collectUntil(t, gone(x), gone(v))
	require.Empty(t, w.Associations())
}

// stallCleanups blocks the goroutines that run cleanups, of which Go has one
// for every four processors, until resume is called.
func stallCleanups(t *testing.T) (resume func()) {
	resumed := make(chan struct{})
	for range max(runtime.GOMAXPROCS(0)/4, 1) {
		var stalled atomic.Bool
		runtime.AddCleanup(new(node), func(int) {
			stalled.Store(true)
			<-resumed
		}, 0)
		collectUntil(t, stalled.Load)
	}
	resume = sync.OnceFunc(func() { close(resumed) })
	t.Cleanup(resume)
	return resume
}

func TestCollection_AReusedAddressIsANewOwner(t *testing.T) {
	eachKindOfOwner(t, func(t *testing.T, rt *objc.Runtime, newOwner func() any) {
		resume := stallCleanups(t)
		key, seen, reused := objc.NewKey[int]("round", objc.Assign), map[uintptr]bool{}, 0
		for round := range 20 {
			runtime.GC()
			owners := make([]any, 1000)
			for i := range owners {
				owners[i] = newOwner()
				if seen[address(owners[i])] {
					reused++
				}
				seen[address(owners[i])] = true
				require.False(t, found(key.GetForeign(rt, owners[i])), "sees a dead owner's entry")
				require.NoError(t, key.SetForeign(rt, owners[i], round))
			}
			if round == 10 {
				require.Positive(t, reused)
				resume() // the dead owners' cleanups run at last, and from now on alongside
			}
			runtime.GC()
			runtime.Gosched()
			// An owner of the last round may be listed until the next collection.
			listed := slices.DeleteFunc(rt.Associations(), func(o objc.AssociationOwner) bool { return o.Associations[0].Value != round })
			require.Equal(t, len(owners), len(listed), "a dead owner's cleanup took a live entry")
			for _, owner := range owners {
				require.Equal(t, round, present(key.GetForeign(rt, owner)))
			}
		}
	})
}

func TestCollection_TheHeapReturnsToItsStart(t *testing.T) {
	eachKindOfOwner(t, func(t *testing.T, rt *objc.Runtime, newOwner func() any) {
		start := heapInUse()
		for range million() {
			must(0, label.SetForeign(rt, newOwner(), "text"))
		}
		// One pointer left behind for each owner would exceed this.
		slack := 2*million() + 50_000
		collectUntil(t, func() bool { return len(rt.Associations()) == 0 && heapInUse() < start+slack })
		runtime.KeepAlive(rt)
	})
}

func TestCollection_ADroppedRuntimeGoesWhole(t *testing.T) {
	survivor := new(node)
	collectUntil(t, func() []func() bool {
		w := zoo(t)
		x, v, mortal := w.named("Dog", "x"), w.animal("v"), new(node)
		w.Observe(func(e objc.Event) { w.notef("%v", e.Kind) })
		friend.Set(x, v)
		friend.Set(w.Class("Dog"), x)
		require.NoError(t, friend.SetForeign(w.Runtime, survivor, v))
		require.NoError(t, objc.NewKey[*node]("self", objc.RetainAtomic).SetForeign(w.Runtime, mortal, mortal))
		for _, target := range []objc.ID{x, w.Class("Animal")} {
			must(hook.Before0(target, speak, func(*Animal) { w.notef("%s", x.Name) }))
		}
		speak.Send(x)
		speak.Super("Dog").Send(x)
		failsWith(t, objc.ErrUnrecognized, errOf(objc.Perform(x, "fly")))
		return []func() bool{gone(w.Runtime), gone(w.Class("NSObject")), gone(w.Class("Dog")), gone(x), gone(v), gone(mortal)}
	}()...)
	runtime.KeepAlive(survivor)
}

func TestCollection_ADroppedHookedObjectGoes(t *testing.T) {
	w := zoo(t)
	x := w.animal("x")
	must(hook.Before0(x, speak, func(*Animal) { w.notef("%s", x.Name) }))
	speak.Send(x)
	w.expect(t, "x")
	collectUntil(t, gone(x))
	w.add(w.Class("Animal"), says(other, ""), add.Impl(func(*Animal, int, int) int { return 0 })) // flushes what stood below Animal
	require.Equal(t, "y", speak.Send(w.animal("y")))
	w.expect(t)
}
