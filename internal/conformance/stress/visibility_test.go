package stress_test

import (
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
	"github.com/objc/objc/internal/conformance/testdata/probe"
)

const versions = 150

// A ladder is Base, then Step1 and each later step below the one before, then Leaf.
// Only Base has value, which answers 0, and which a generated call runs directly.
type ladder struct {
	*testing.T
	rt         *objc.Runtime
	base, leaf *objc.Class
	object     *objc.Object
}

func newLadder(t *testing.T) ladder {
	classes := []objc.ClassDef{{Name: "Base", Methods: methods(probe.Method("value"))}}
	for v := 1; v <= versions; v++ {
		classes = append(classes, objc.ClassDef{Name: numbered("Step", v), Super: classes[v-1].Name})
	}
	rt := newRuntime(t, append(classes, objc.ClassDef{Name: "Leaf", Super: classes[versions].Name})...)
	return ladder{t, rt, rt.Class("Base"), rt.Class("Leaf"), instance(rt, "Leaf")}
}

func (l ladder) answer(target objc.ID, v int) (remove func()) {
	remove, err := hook.Around0(target, value, func(*objc.Object, objc.Sel0[int]) int { return v })
	assert.NoError(l, err)
	return remove
}

func (l ladder) classThatAnswers(v int, name string) *objc.Class {
	assert.NoError(l, l.rt.Load(&objc.Image{Name: name, Classes: []objc.ClassDef{{Name: name, Methods: methods(returns(value, v))}}}))
	return l.rt.Class(name)
}

func errOf[T any](_ T, err error) error { return err }

// Each change prepares a ladder, and returns what makes its object answer v, for v from 1 up.
var changes = map[string]func(l ladder) func(v int) error{
	"add": func(l ladder) func(int) error {
		return func(v int) error { return l.rt.Class(numbered("Step", v)).AddMethods(returns(value, v)) }
	},
	"replace": func(l ladder) func(int) error {
		return func(v int) error { return errOf(l.base.ReplaceMethods(returns(value, v))) }
	},
	"exchange": func(l ladder) func(int) error {
		return func(v int) error {
			return l.base.Method("value").Exchange(l.classThatAnswers(v, numbered("Spare", v)).Method("value"))
		}
	},
	"load": func(l ladder) func(int) error {
		return func(v int) error { return l.rt.Load(categoryImage("Base", returns(value, v))) }
	},
	"unload": func(l ladder) func(int) error {
		var images [versions + 1]*objc.Image
		for v := versions; v >= 0; v-- {
			images[v] = categoryImage("Base", returns(value, v))
			require.NoError(l, l.rt.Load(images[v]))
		}
		return func(v int) error { return l.rt.Unload(images[v-1]) }
	},
	"hook": func(l ladder) func(int) error {
		return func(v int) error { l.answer(l.base, v); return nil }
	},
	"unhook": func(l ladder) func(int) error {
		var remove [versions + 1]func()
		for v := versions; v >= 0; v-- {
			remove[v] = l.answer(l.base, v)
		}
		return func(v int) error { remove[v-1](); return nil }
	},
	"re-parent": func(l ladder) func(int) error {
		return func(v int) error {
			return errOf(l.rt.Class("Step1").SetSuperclass(l.classThatAnswers(v, numbered("Parent", v))))
		}
	},
}

// objectChanges reach one object, and so no super send.
var objectChanges = map[string]func(l ladder) func(v int) error{
	"hook the object": func(l ladder) func(int) error {
		return func(v int) error { l.answer(l.object, v); return nil }
	},
	"set the class": func(l ladder) func(int) error {
		return func(v int) error { return errOf(objc.SetClass(l.object, l.classThatAnswers(v, numbered("Other", v)))) }
	},
}

func performValue(o objc.ID) int {
	answer, err := objc.Perform(o, "value")
	if err != nil {
		panic(err)
	}
	return answer.(int)
}

// watch checks that no reader gets an answer older than the last change to have returned.
func watch(t *testing.T, change func(v int) error, readers ...func() int) {
	var published atomic.Int64
	jobs := each(2*len(readers), func(i int) {
		for floor := 0; floor < versions; runtime.Gosched() {
			floor = int(published.Load())
			if got := readers[i/2](); got < floor {
				t.Errorf("reader %d got version %d after change %d had returned", i/2, got, floor)
				return
			}
		}
	})
	together(t, append(jobs, func() {
		defer published.Store(versions)
		repeat(versions, func(i int) {
			assert.NoError(t, change(i+1))
			published.Store(int64(i + 1))
			for _, read := range readers {
				assert.Equal(t, i+1, read())
			}
		})()
	})...)
}

func TestH15_ASendThatStartsAfterAChangeSeesIt(t *testing.T) {
	for name, prepare := range changes {
		t.Run(name, func(t *testing.T) {
			l := newLadder(t)
			hooked, super := instance(l.rt, "Leaf"), value.Super("Leaf")
			passThrough(t, hooked)
			watch(t, prepare(l),
				func() int { return value.Send(l.object) },
				func() int { return performValue(l.object) },
				func() int { return super.Send(l.object) },
				func() int { return value.Send(hooked) },
				probe.Any{Object: l.object}.Value,
				probe.Any{Object: hooked}.Value,
			)
		})
	}
	for name, prepare := range objectChanges {
		t.Run(name, func(t *testing.T) {
			l := newLadder(t)
			passThrough(t, l.object)
			watch(t, prepare(l), func() int { return value.Send(l.object) }, func() int { return performValue(l.object) }, probe.Any{Object: l.object}.Value)
		})
	}
	t.Run("class method", func(t *testing.T) {
		l := newLadder(t)
		replace := func(v int) error { return errOf(l.base.Metaclass().ReplaceMethods(returns(value, v))) }
		require.NoError(t, replace(0))
		watch(t, replace, func() int { return value.Send(l.leaf) }, func() int { return performValue(l.leaf) }, probe.Any{Object: &l.leaf.Object}.Value)
	})
	t.Run("association", func(t *testing.T) {
		l, key := newLadder(t), objc.NewKey[int]("version", objc.RetainAtomic)
		watch(t, func(v int) error { key.Set(l.object, v); return nil }, func() int { v, _ := key.Get(l.object); return v })
	})
}

func TestMSG16_NoSendSeesHalfAnExchange(t *testing.T) {
	const exchanges = 1500
	sels := [2]objc.Sel0[int]{value, objc.NewSel0[int]("other")}
	rt := newRuntime(t, objc.ClassDef{Name: "Pair", Methods: methods(returns(sels[0], 0), returns(sels[1], 1))})
	pair, object := rt.Class("Pair"), instance(rt, "Pair")

	var begun, ended atomic.Int64
	readers := each(2, func(first int) {
		for n := 1; ended.Load() < exchanges; n++ {
			before := ended.Load()
			a, b := sels[first].Send(object), sels[1-first].Send(object)
			// With at most one exchange in flight, old and then new is fine, but new and then old is not.
			if old := (first + int(before)) % 2; begun.Load() <= before+1 && a != old && b == a {
				t.Errorf("%v was exchanged, but %v then was not", sels[first], sels[1-first])
				return
			}
			if n%64 == 0 {
				runtime.Gosched()
			}
		}
	})
	together(t, append(readers, repeat(exchanges, func(int) {
		begun.Add(1)
		assert.NoError(t, pair.Method("value").Exchange(pair.Method("other")))
		ended.Add(1)
	}))...)
}

func TestMSG16_RacingExchangesLoseNoFunction(t *testing.T) {
	const n = 4
	var classes []objc.ClassDef
	for i := range n {
		classes = append(classes, objc.ClassDef{Name: numbered("C", i), Methods: methods(returns(value, i))})
	}
	rt := newRuntime(t, classes...)
	method := func(i int) *objc.Method { return rt.Class(classes[i%n].Name).Method("value") }
	together(t, each(n, func(i int) {
		mine, next := method(i), method(i+1)
		for range 3000 {
			assert.NoError(t, mine.Exchange(next))
		}
	})...)

	var answers []int
	for _, c := range classes {
		answers = append(answers, value.Send(instance(rt, c.Name)))
	}
	assert.ElementsMatch(t, []int{0, 1, 2, 3}, answers)
}
