package stress_test

import (
	"errors"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
)

// Every change here keeps the answer at 7, and every object that is made is released.
func TestEverythingAtOnceKeepsAnswersAndCounts(t *testing.T) {
	const rounds, answer = 300, 7
	var born, died, pairs, initialized, events atomic.Int64
	other, superValue, superDealloc := objc.NewSel0[int]("other"), value.Super("Leaf"), objc.SelDealloc.Super("Base")
	rt := newRuntime(t,
		objc.ClassDef{
			Name: "Base",
			Methods: methods(returns(value, answer), returns(other, answer), objc.SelDealloc.Impl(func(self *objc.Object) {
				died.Add(1)
				superDealloc.Send(self)
			})),
			Initialize: func(c *objc.Class) {
				if c.Image() == nil {
					initialized.Add(1)
				}
			},
		},
		objc.ClassDef{Name: "Left", Super: "Base"},
		objc.ClassDef{Name: "Right", Super: "Base"},
		objc.ClassDef{Name: "Leaf", Super: "Left", Methods: methods(value.Impl(func(self *objc.Object) int { return superValue.Send(self) }))},
	)
	create := func(c *objc.Class) *objc.Object { born.Add(1); return objc.New[objc.Object](c) }
	base, leaf := rt.Class("Base"), rt.Class("Leaf")
	baseValue := base.Method("value") // not a patch's, which could then not be unloaded
	sides := []*objc.Class{rt.Class("Left"), rt.Class("Right")}
	fixed, shifting := create(leaf), create(sides[0])
	key := objc.NewKey[*objc.Object]("child", objc.RetainAtomic)

	kinds := []func(i int){
		func(int) {
			for _, o := range []*objc.Object{fixed, shifting} {
				assert.Equal(t, answer, value.Send(o))
				assert.Equal(t, answer, performValue(o))
				assert.ErrorIs(t, errOf(objc.Perform(o, "missing")), objc.ErrUnrecognized)
			}
		},
		func(i int) {
			patch := categoryImage([]string{"Base", "Left", "Leaf"}[i%3], value.Impl(func(self *objc.Object, next objc.Sel0[int]) int { return next.Send(self) }))
			assert.NoError(t, rt.Load(patch))
			assert.NoError(t, rt.Unload(patch))
		},
		func(int) {
			assert.NoError(t, baseValue.Exchange(base.Method("other")))
			assert.NoError(t, errOf(baseValue.SetImplementation(returns(value, answer))))
		},
		func(i int) {
			defer passThrough(t, []objc.ID{base, leaf, fixed, shifting}[i%4])()
			assert.Equal(t, answer, value.Send(shifting))
		},
		func(i int) {
			assert.NoError(t, errOf(leaf.SetSuperclass(sides[i%2])))
			assert.NoError(t, errOf(objc.SetClass(shifting, []*objc.Class{sides[0], leaf, sides[1], leaf}[i%4])))
		},
		func(int) {
			pair, err := rt.AllocateClassPair(leaf, "Pair", objc.Layout{})
			if assert.NoError(t, err) {
				pairs.Add(1)
				o := create(pair)
				assert.Equal(t, answer, value.Send(o))
				assert.NoError(t, errors.Join(objc.Release(o), pair.Dispose()))
			}
		},
		func(i int) {
			child := create(leaf)
			key.Set(fixed, child)
			key.Set(shifting, child)
			assert.NoError(t, errors.Join(objc.Release(child), objc.Retain(fixed), objc.Release(fixed)))
			if i%8 == 0 {
				objc.RemoveAssociations(fixed)
			}
		},
		func(int) {
			defer rt.Observe(func(objc.Event) { events.Add(1) })()
			rt.FlushCaches(nil)
			rt.Conflicts()
			rt.Associations()
			assert.True(t, leaf.Inspect().Realized)
			assert.NotNil(t, leaf.Trace("value").Winner)
		},
	}
	var jobs []func()
	for _, kind := range kinds {
		jobs = append(jobs, repeat(rounds, kind), repeat(rounds, kind))
	}
	together(t, jobs...)

	require.NoError(t, errors.Join(objc.Release(fixed), objc.Release(shifting)))
	assert.Equal(t, born.Load(), died.Load(), "deallocs")
	assert.Equal(t, pairs.Load(), initialized.Load(), "initializers")
	assert.NotZero(t, events.Load())
	assert.Empty(t, rt.Associations())
	assert.Len(t, slices.Collect(rt.Images()), 2)
}

func TestMEM02_RacingReleasesDeallocateOnce(t *testing.T) {
	const holders = 4
	var died atomic.Int32
	rt := newRuntime(t, objc.ClassDef{Name: "Shared", Methods: methods(objc.SelDealloc.Impl(func(*objc.Object) { died.Add(1) }))})
	objects := make([]*objc.Object, 2000)
	for i := range objects {
		objects[i] = instance(rt, "Shared")
		for range holders - 1 {
			require.NoError(t, objc.Retain(objects[i]))
		}
	}
	together(t, each(holders, func(int) {
		for _, o := range objects {
			assert.NoError(t, objc.Release(o))
		}
	})...)
	assert.EqualValues(t, len(objects), died.Load())
}

// The observer stands in for another goroutine, whose Unload can come between any two steps of a miss.
func TestIMG10_AnUnloadDuringAMissIsAnErrorAndNoPanic(t *testing.T) {
	queries := map[string]func(*testing.T, *objc.Object){
		"Perform": func(t *testing.T, o *objc.Object) { assert.Error(t, errOf(objc.Perform(o, "value"))) },
		"Method":  func(t *testing.T, o *objc.Object) { assert.Nil(t, o.Class().Method("value")) },
		"RespondsTo": func(t *testing.T, o *objc.Object) {
			assert.False(t, o.Class().RespondsTo(value.Sel()))
		},
	}
	for name, query := range queries {
		t.Run(name, func(t *testing.T) {
			for step, unloaded := 1, true; unloaded; step++ {
				rt, image := objc.NewRuntime(), &objc.Image{Name: "bundle", Classes: []objc.ClassDef{{Name: "Gone"}}}
				require.NoError(t, rt.Load(image))
				o, seen := instance(rt, "Gone"), 0
				rt.Observe(func(e objc.Event) {
					if e.Replayed {
						return
					}
					if seen++; seen == step {
						assert.NoError(t, rt.Unload(image))
					}
				})
				assert.NotPanics(t, func() { query(t, o) }, "unloaded at event %d", step)
				unloaded = seen >= step
				require.NotZero(t, seen)
			}
		})
	}
}

// The hook's own function stands in for another goroutine, whose change can come while the hook runs.
func TestH10_ARunningHookSurvivesAChangeOfClass(t *testing.T) {
	moves := map[string]func(o *objc.Object, to *objc.Class) error{
		"SetClass":      func(o *objc.Object, to *objc.Class) error { return errOf(objc.SetClass(o, to)) },
		"SetSuperclass": func(o *objc.Object, to *objc.Class) error { return errOf(o.Class().SetSuperclass(to)) },
	}
	for name, move := range moves {
		t.Run(name, func(t *testing.T) {
			rt := newRuntime(t,
				objc.ClassDef{Name: "Base", Methods: methods(returns(value, 7))},
				objc.ClassDef{Name: "Left", Super: "Base"},
				objc.ClassDef{Name: "Right", Super: "Base"},
				objc.ClassDef{Name: "Leaf", Super: "Left"},
			)
			_, err := hook.Before0(rt.Class("Left"), value, func(self *objc.Object) { assert.NoError(t, move(self, rt.Class("Right"))) })
			require.NoError(t, err)
			assert.NotPanics(t, func() { assert.Equal(t, 7, value.Send(instance(rt, "Leaf"))) })
		})
	}
}

func TestH25_SuperSendsSurviveClassesThatComeAndGo(t *testing.T) {
	rt := newRuntime(t, objc.ClassDef{Name: "Thing", Methods: methods(returns(value, 1))}, objc.ClassDef{Name: "Sub", Super: "Thing"})
	thing, object := rt.Class("Thing"), instance(rt, "Thing")
	addOne := func(c *objc.Class, super objc.Sel0[int]) {
		assert.NoError(t, c.AddMethods(value.Impl(func(self *objc.Object) int {
			runtime.Gosched()
			return super.Send(self) + 1
		})))
	}
	addOne(rt.Class("Sub"), value.Super("Sub"))
	send := repeat(3000, func(int) {
		assert.Contains(t, []int{1, 2}, value.Send(object))
	})
	together(t, send, send, repeat(1000, func(int) {
		pair, err := rt.AllocateClassPair(thing, "Pair", objc.Layout{})
		assert.NoError(t, err)
		addOne(pair, value.SuperOf(pair))
		for _, c := range []*objc.Class{pair, rt.Class("Sub"), thing} {
			assert.NoError(t, errOf(objc.SetClass(object, c)))
			runtime.Gosched()
		}
		assert.NoError(t, pair.Dispose())
	}))
}

func TestH21_WrappersComeAndGoUnderTraffic(t *testing.T) {
	rt := newRuntime(t, objc.ClassDef{Name: "Thing", Methods: methods(returns(value, 0))})
	object := instance(rt, "Thing")
	cycle := func(digit int) func() {
		wrapper := categoryImage("Thing", value.Impl(func(self *objc.Object, next objc.Sel0[int]) int {
			runtime.Gosched()
			return next.Send(self)*10 + digit
		}))
		return repeat(1000, func(int) {
			assert.NoError(t, rt.Load(wrapper))
			runtime.Gosched()
			assert.NoError(t, rt.Unload(wrapper))
		})
	}
	send := repeat(3000, func(int) { assert.Contains(t, []int{0, 1, 2, 12, 21}, value.Send(object)) })
	together(t, send, send, cycle(1), cycle(2))
	assert.Zero(t, value.Send(object))
}

func TestH22_AHookedMethodIsUnloadedUnderTraffic(t *testing.T) {
	rt := newRuntime(t, objc.ClassDef{Name: "Thing"})
	object, plugin := instance(rt, "Thing"), categoryImage("Thing", returns(value, 7))
	require.NoError(t, rt.Load(plugin))
	require.NoError(t, errOf(hook.Before0(object.Class(), value, func(*objc.Object) { runtime.Gosched() })))
	send := repeat(3000, func(int) {
		if got, err := objc.Perform(object, "value"); !errors.Is(err, objc.ErrUnrecognized) {
			assert.Equal(t, 7, got)
		}
	})
	together(t, send, send, repeat(1000, func(int) {
		assert.NoError(t, rt.Unload(plugin))
		runtime.Gosched()
		assert.NoError(t, rt.Load(plugin))
	}))
}
