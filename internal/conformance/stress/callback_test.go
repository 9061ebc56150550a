package stress_test

import (
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
)

func observerOf(kind objc.EventKind) string { return "observer of " + kind.String() }

// An ending is how a tour's goroutine ended. Both fields are zero after a Goexit.
type ending struct {
	returned bool
	err      error // returned or panicked with
}

// everywhere runs a tour for each callback and each kind of event, and calls do when it first gets there.
// Then it uses the runtime from another goroutine.
func everywhere(t *testing.T, do func(*testing.T, *tour), check func(*testing.T, ending)) {
	places := slices.Clone(callbacks)
	for kind := objc.EventImageMapped; kind <= objc.EventDealloc; kind++ {
		places = append(places, observerOf(kind))
	}
	for _, place := range places {
		t.Run(place, func(t *testing.T) {
			rt := newRuntime(t, objc.ClassDef{Name: "Owner"})
			r, reached := &tour{rt: rt, owner: instance(rt, "Owner")}, false
			r.at = func(here string) {
				if here == place && !reached {
					reached = true
					do(t, r)
				}
			}
			if !slices.Contains(callbacks, place) {
				rt.Observe(func(e objc.Event) {
					if !e.Replayed {
						r.at(observerOf(e.Kind))
					}
				})
			}

			var end ending
			together(t, func() {
				defer func() {
					if p := recover(); p != nil {
						end.err = p.(error)
					}
				}()
				end = ending{true, r.run()}
			})
			require.True(t, reached, "the tour ended with %v", end.err)
			check(t, end)
			together(t, func() { assert.True(t, useEveryLock(t, r), "+load was not called") })
		})
	}
}

// useEveryLock does some of everything, to the tour's classes and owner too.
// It reports whether its +load ran, which inside another +load it does not.
func useEveryLock(t *testing.T, r *tour) (loaded bool) {
	for c := range r.rt.Classes() {
		assert.Same(t, c, objc.SelClass.Send(c))
	}

	image := &objc.Image{Name: "probe", Classes: []objc.ClassDef{{Name: "Probe", Load: func(*objc.Class) { loaded = true }}}}
	assert.NoError(t, r.rt.Load(image))
	probe := instance(r.rt, "Probe")
	assert.NoError(t, probe.Class().AddMethods(returns(value, 1)))
	remove, err := hook.Around0(probe, value, func(self *objc.Object, next objc.Sel0[int]) int { return next.Send(self) + 1 })
	assert.NoError(t, err)
	assert.Equal(t, 2, value.Send(probe))
	remove()

	key := objc.NewKey[*objc.Object]("probe", objc.RetainAtomic)
	key.Set(r.owner, probe)
	assert.NoError(t, objc.Release(probe))
	assert.NotEmpty(t, r.rt.Associations())
	key.Remove(r.owner)
	assert.ErrorIs(t, errOf(objc.Perform(probe, "value")), objc.ErrDeallocated)

	assert.NoError(t, r.rt.Unload(image))
	return loaded
}

func TestAPanicInAnyCallbackReachesTheCallerAndLeavesNoLockHeld(t *testing.T) {
	thrown := errors.New("thrown")
	everywhere(t, func(*testing.T, *tour) { panic(thrown) }, func(t *testing.T, end ending) {
		assert.ErrorIs(t, end.err, thrown)
		assert.Equal(t, errors.Is(end.err, objc.ErrLoadFailed), end.returned, "only Load turns a panic into an error")
	})
}

func TestAGoexitInAnyCallbackLeavesNoLockHeld(t *testing.T) {
	everywhere(t, func(*testing.T, *tour) { runtime.Goexit() }, func(t *testing.T, end ending) { assert.Zero(t, end) })
}

func TestEveryCallbackMayUseTheRuntime(t *testing.T) {
	everywhere(t, func(t *testing.T, r *tour) { useEveryLock(t, r) }, func(t *testing.T, end ending) {
		assert.Equal(t, ending{returned: true}, end)
	})
}

func TestINIT11_GoroutinesThatWaitForAFailingInitializerGoOn(t *testing.T) {
	for name, fail := range map[string]func(){"panic": func() { panic("thrown") }, "Goexit": runtime.Goexit} {
		t.Run(name, func(t *testing.T) {
			for range 50 {
				begun := make(chan struct{})
				rt := newRuntime(t, objc.ClassDef{Name: "Faulty", ClassMethods: methods(returns(value, 1)), Initialize: func(*objc.Class) {
					close(begun)
					runtime.Gosched()
					fail()
				}})
				waiters := each(4, func(int) {
					<-begun
					assert.Equal(t, 1, value.Send(rt.Class("Faulty")))
				})
				together(t, append(waiters, func() { assert.Panics(t, func() { value.Send(rt.Class("Faulty")) }) })...)
			}
		})
	}
}
