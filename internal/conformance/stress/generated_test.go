package stress_test

import (
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objc/objc"
	"github.com/objc/objc/internal/conformance/testdata/probe"
)

// Each contest makes a ladder's object answer 1, and returns what gives it the
// generated function back. So the guard opens and closes again and again.
var contests = map[string]func(l ladder, rival *objc.Class) (undo func()){
	"add": func(l ladder, _ *objc.Class) func() {
		assert.NoError(l, l.leaf.AddMethods(returns(value, 1)))
		return func() { assert.NoError(l, l.leaf.RemoveMethods("value")) }
	},
	"replace": func(l ladder, _ *objc.Class) func() {
		assert.NoError(l, errOf(l.base.ReplaceMethods(returns(value, 1))))
		return func() { assert.NoError(l, errOf(l.base.ReplaceMethods(probe.Method("value")))) }
	},
	"exchange": func(l ladder, rival *objc.Class) func() {
		exchange := func() { assert.NoError(l, l.base.Method("value").Exchange(rival.Method("value"))) }
		exchange()
		return exchange
	},
	"load": func(l ladder, _ *objc.Class) func() {
		image := categoryImage("Step1", returns(value, 1))
		assert.NoError(l, l.rt.Load(image))
		return func() { assert.NoError(l, l.rt.Unload(image)) }
	},
	"hook":            func(l ladder, _ *objc.Class) func() { return l.answer(l.base, 1) },
	"hook the object": func(l ladder, _ *objc.Class) func() { return l.answer(l.object, 1) },
	"re-parent": func(l ladder, rival *objc.Class) func() {
		assert.NoError(l, errOf(l.rt.Class("Step1").SetSuperclass(rival)))
		return func() { assert.NoError(l, errOf(l.rt.Class("Step1").SetSuperclass(l.base))) }
	},
	"set the class": func(l ladder, rival *objc.Class) func() {
		assert.NoError(l, errOf(objc.SetClass(l.object, rival)))
		return func() { assert.NoError(l, errOf(objc.SetClass(l.object, l.leaf))) }
	},
}

func TestH15_AGeneratedCallMissesNoChange(t *testing.T) {
	const rounds = 200
	for name, contest := range contests {
		for _, private := range []bool{false, true} {
			t.Run(name, func(t *testing.T) {
				l := newLadder(t)
				rival, call := l.classThatAnswers(1, "Rival"), probe.Any{Object: l.object}.Value
				if private { // the object gets a class of its own, whose guard still opens
					overlay, _ := objc.NewOverlay(l.object)
					assert.NoError(t, overlay.Define(returns(objc.NewSel0[int]("other"), 0)))
				}

				// phase is odd during a change. Between changes, its second bit is the answer.
				var phase atomic.Int64
				check := func() {
					before := phase.Load()
					if got := call(); before%2 == 0 && phase.Load() == before && int64(got) != before/2%2 {
						t.Errorf("got %d in phase %d", got, before)
					}
				}
				step := func(change func()) {
					phase.Add(1)
					change()
					phase.Add(1)
					check()
					runtime.Gosched()
					check()
				}
				readers := each(3, func(int) {
					for ; phase.Load() < 4*rounds && !t.Failed(); runtime.Gosched() {
						check()
					}
				})
				together(t, append(readers, repeat(rounds, func(int) {
					var undo func()
					step(func() { undo = contest(l, rival) })
					step(undo)
				}))...)
			})
		}
	}
}
