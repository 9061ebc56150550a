package stress_test

import (
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objc/objc"
)

func TestH5_OtherGoroutinesWaitForAnInitializer(t *testing.T) {
	key := objc.NewKey[int]("count", objc.Assign)
	for range 100 {
		finished := 0 // unguarded, so that the race detector checks the waiting too
		rt := newRuntime(t,
			objc.ClassDef{
				Name:         "Base",
				ClassMethods: methods(value.Impl(func(*objc.Class) int { return finished })),
				Initialize: func(c *objc.Class) {
					value.Send(c)
					value.Send(c.Runtime().Class("Sub"))
					runtime.Gosched()
					finished++
				},
			},
			objc.ClassDef{Name: "Sub", Super: "Base", Initialize: func(*objc.Class) {}},
		)
		together(t, each(8, func(i int) {
			c := rt.Class([]string{"Base", "Sub"}[i%2])
			key.Set(c, i)
			assert.Equal(t, 1, value.Send(c))
		})...)
	}
}

// Every initializer is under way before any goes on, so the cycle forms in every round.
func TestH6_ARingOfInitializersAndALoadFinishes(t *testing.T) {
	for round := range 60 {
		size := 1 + round%4
		var underWay sync.WaitGroup
		underWay.Add(size + 1)
		meet := func() { underWay.Done(); underWay.Wait() }

		var ran atomic.Int32
		loads := func(load func(*objc.Class)) *objc.Image {
			return &objc.Image{Name: "plug-in", Categories: []objc.CategoryDef{{Class: "NSObject", Name: "PlugIn", Load: load}}}
		}
		var ring []objc.ClassDef
		for i := range size {
			ring = append(ring, objc.ClassDef{Name: numbered("C", i), Initialize: func(c *objc.Class) {
				meet()
				objc.SelClass.Send(c.Runtime().Class(numbered("C", (i+1)%size)))
				assert.NoError(t, c.Runtime().Load(loads(func(*objc.Class) { ran.Add(1) })))
			}})
		}
		rt := newRuntime(t, ring...)
		senders := each(size, func(i int) { objc.SelClass.Send(rt.Class(ring[i].Name)) })
		together(t, append(senders, func() {
			assert.NoError(t, rt.Load(loads(func(*objc.Class) {
				meet()
				objc.SelClass.Send(rt.Class("C0"))
			})))
		})...)

		assert.EqualValues(t, size, ran.Load(), "+load calls")
		for _, def := range ring {
			assert.True(t, rt.Class(def.Name).Inspect().Initialized, def.Name)
		}
	}
}

// A tangle is a random hierarchy whose initializers and +load methods message its classes and load images.
type tangle struct {
	*testing.T
	rt                     *objc.Runtime
	initializers           [tangleSize]atomic.Int32
	loadsOwed, loadsCalled atomic.Int32
}

const tangleSize = 8

func (g *tangle) message(class int) {
	runtime.Gosched()
	objc.SelClass.Send(g.rt.Class(numbered("C", class)))
}

func (g *tangle) loadAndMessage(class int) {
	g.loadsOwed.Add(1)
	assert.NoError(g, g.rt.Load(&objc.Image{Name: "plug-in", Categories: []objc.CategoryDef{{
		Class: "NSObject", Name: "PlugIn",
		Load: func(*objc.Class) { g.message(class); g.loadsCalled.Add(1) },
	}}}))
}

func TestINIT07_TangledInitializersAndLoadsEachRunOnce(t *testing.T) {
	for seed := range uint64(200) {
		random, g := rand.New(rand.NewPCG(seed, 0)), &tangle{T: t}
		var classes []objc.ClassDef
		for i := range tangleSize {
			friends, loads := random.Perm(tangleSize), random.IntN(3) == 0
			def := objc.ClassDef{Name: numbered("C", i), Initialize: func(*objc.Class) {
				g.initializers[i].Add(1)
				g.message(friends[0])
				if loads {
					g.loadAndMessage(friends[1])
				}
				g.message(friends[2])
			}}
			if i > 0 && random.IntN(2) == 0 {
				def.Super = classes[random.IntN(i)].Name
			}
			classes = append(classes, def)
		}
		g.rt = newRuntime(t, classes...)
		together(t, append(each(tangleSize, g.message), each(2, g.loadAndMessage)...)...)

		assert.Equal(t, g.loadsOwed.Load(), g.loadsCalled.Load(), "seed %d", seed)
		for i, def := range classes {
			assert.EqualValues(t, 1, g.initializers[i].Load(), "seed %d, %s", seed, def.Name)
			assert.True(t, g.rt.Class(def.Name).Inspect().Initialized, "seed %d, %s", seed, def.Name)
		}
	}
}

func TestLOAD09_LoadMethodsNeverOverlap(t *testing.T) {
	const goroutines, rounds = 6, 50
	rt := objc.NewRuntime()
	calls := 0 // guarded by the load lock alone
	together(t, each(goroutines, func(i int) {
		image := &objc.Image{Name: "plug-in", Classes: []objc.ClassDef{{Name: numbered("C", i), Load: func(*objc.Class) {
			seen := calls
			runtime.Gosched()
			calls = seen + 1
		}}}}
		for range rounds {
			assert.NoError(t, rt.Load(image))
			assert.NoError(t, rt.Unload(image))
		}
	})...)
	assert.Equal(t, goroutines*rounds, calls)
}
