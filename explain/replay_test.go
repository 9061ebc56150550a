package explain

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func (h history[T]) at(step int) (value T) {
	for _, c := range h {
		if c.Step <= step {
			value = c.Value
		}
	}
	return value
}

func (s span) has(step int) bool { return s.From <= step && (s.To == 0 || step < s.To) }

// drawn lists the facts that the page shows at a step.
func (r run) drawn(step int) (facts []string) {
	for _, c := range r.Classes {
		if !c.Exists.at(step) {
			continue
		}
		super := "nil"
		if i := c.Super.at(step); i != none {
			super = r.Classes[i].Name
		}
		for i, half := range c.Halves {
			var rwe []int
			var waiting []string
			for _, l := range half.Added {
				switch list := r.Lists[l]; list.Place.at(step) {
				case "rwe":
					rwe = append(rwe, l)
				case "waiting", "arriving":
					waiting = append(waiting, list.Kind+list.Label)
				}
			}
			tier := half.Tier.at(step)
			if tier == "rwe" {
				rwe = append(rwe, half.RO...)
			}
			slices.SortFunc(rwe, func(a, b int) int {
				return cmp.Or(cmp.Compare(r.Lists[a].Kind, r.Lists[b].Kind), r.Lists[b].Rank-r.Lists[a].Rank)
			})
			slices.Sort(waiting)
			facts = append(facts, fmt.Sprintln(c.Name, i, super, c.Init.at(step) == "initialized", tier != "", tier == "rwe",
				each(rwe, func(l int) string { return r.Lists[l].Kind + r.Lists[l].Label }), waiting))
		}
	}
	for _, o := range r.Owners {
		for _, e := range o.Entries {
			if e.has(step) {
				facts = append(facts, fmt.Sprintln(o.Disguised, o.Buckets.at(step), e.Key, e.Policy, e.Value))
			}
		}
	}
	return facts
}

// inspected lists the same facts from the runtime itself.
func inspected(rt *objc.Runtime) (facts []string) {
	label := func(l objc.List) string { return l.Kind().String() + l.String() }
	for c := range rt.PeekClasses() {
		for i, half := range []*objc.Class{c, c.Metaclass()} {
			s := half.Inspect()
			facts = append(facts, fmt.Sprintln(c.Name(), i, c.Superclass().Name(), s.Initialized, s.Realized, s.HasRWE,
				each(s.RWE, label), slices.Sorted(slices.Values(each(s.Waiting, label)))))
		}
	}
	for _, o := range rt.Associations() {
		for _, a := range each(o.Associations, described) {
			facts = append(facts, fmt.Sprintln(fmt.Sprintf("%#x", o.Disguised), o.Buckets, a.Key, a.Policy, a.Value))
		}
	}
	return facts
}

func method(name string) []objc.MethodDef {
	return []objc.MethodDef{objc.NewSel0[int](name).Impl(func(*objc.Object) int { return 0 })}
}

// disturb makes one random change. The runtime may refuse it, which is part of the test.
func disturb(rt *objc.Runtime, random *rand.Rand, n int, keys []*objc.Key[int]) {
	classes, images := slices.Collect(rt.PeekClasses()), slices.Collect(rt.Images())
	c, other := classes[random.IntN(len(classes))], classes[random.IntN(len(classes))]
	name, selector, key := fmt.Sprint("N", n), fmt.Sprint("m", random.IntN(4)), keys[random.IntN(len(keys))]
	switch random.IntN(10) {
	case 0:
		_ = rt.Load(&objc.Image{Name: name, Classes: []objc.ClassDef{
			{Name: name + "Sub", Super: name},
			{Name: name, Super: c.Name(), Methods: method(selector), NonLazy: random.IntN(3) == 0},
		}})
	case 1, 2:
		_ = rt.Load(&objc.Image{Name: name, Categories: []objc.CategoryDef{
			{Class: c.Name(), Name: name + "A", Methods: method(selector), Properties: []objc.PropertyDef{{Name: "p"}}},
			{Class: c.Name(), Name: name + "B", Methods: method(selector), ClassMethods: method(selector)},
		}})
	case 3:
		_ = rt.Unload(images[random.IntN(len(images))])
	case 4:
		_ = c.AddMethods(method(selector)...)
	case 5:
		_, _ = objc.Perform(c, selector)
	case 6:
		_, _ = c.SetSuperclass(other)
	case 7, 8:
		key.Set(classes[0], random.IntN(2))
	case 9:
		key.Remove(classes[0])
	}
}

func TestPageStateMatchesTheRuntimeAtEveryStep(t *testing.T) {
	for seed := range uint64(20) {
		rt, random := objc.NewRuntime(), rand.New(rand.NewPCG(seed, 0))
		keys := each([]string{"a", "a", "b", "c"}, func(name string) *objc.Key[int] { return objc.NewKey[int](name, objc.Assign) })
		for n := range int(seed) * 2 { // the recording may start late
			disturb(rt, random, -n, keys)
		}
		r := Record(rt)
		want := map[int][]string{0: inspected(rt)}
		for n := range 80 {
			disturb(rt, random, n+1, keys)
			want[len(r.recorded())] = inspected(rt)
		}
		replayed := r.replay(maxPageSteps)
		for step, facts := range want {
			require.ElementsMatch(t, facts, replayed.drawn(step), "seed %d, step %d", seed, step)
		}
	}
}

func TestPageCacheFollowsFillsAndFlushes(t *testing.T) {
	rt := objc.NewRuntime()
	r := Record(rt)
	require.NoError(t, rt.Load(&objc.Image{Classes: []objc.ClassDef{{Name: "A", Methods: append(method("x"), method("y")...)}}}))
	a := objc.Alloc[objc.Object](rt.Class("A"))
	cached := func() (selectors []string) {
		for _, e := range r.replay(maxPageSteps).Classes[1].Halves[0].Cache {
			if e.has(len(r.recorded())) {
				selectors = append(selectors, e.Selector)
			}
		}
		return selectors
	}
	for _, name := range []string{"x", "y"} {
		objc.NewSel0[int](name).Send(a)
		_, err := objc.Perform(a, name)
		require.NoError(t, err)
	}
	assert.Equal(t, []string{"x", "y"}, cached())
	_, err := a.Class().ReplaceMethods(method("x")...)
	require.NoError(t, err)
	assert.NotContains(t, cached(), "x")
	rt.FlushCaches(nil)
	assert.Empty(t, cached())
}

func TestPageQueuesDropTheLoadsOfAnUnloadedImage(t *testing.T) {
	rt := objc.NewRuntime()
	r := Record(rt)
	plugin := &objc.Image{Name: "plugin", Classes: []objc.ClassDef{{Name: "B", Load: func(*objc.Class) {}}}}
	require.NoError(t, rt.Load(&objc.Image{Name: "app", Classes: []objc.ClassDef{{Name: "A", Load: func(*objc.Class) {
		assert.NoError(t, rt.Load(plugin))
		assert.NoError(t, rt.Unload(plugin))
	}}}}))
	loads := r.replay(maxPageSteps).Loads
	require.Len(t, loads, 2)
	assert.True(t, loads[0].Called)
	assert.False(t, loads[1].Called)
	assert.Greater(t, loads[1].To, loads[1].From)
	assert.Equal(t, "+[A load] in app\n", r.LoadOrder().String())
}

func TestPageCountsTheStepsThatItLeavesOut(t *testing.T) {
	var r Recording
	for range 7 {
		r.Note("a note")
	}
	replayed := r.replay(5)
	assert.Len(t, replayed.Steps, 1+5)
	assert.Equal(t, 2, replayed.Omitted)
}
