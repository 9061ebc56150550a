package rules_test

import (
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// Upstream: objc4/msgSend.m, libobjc2/objc_msgSend.m
func TestMSG01_NilAnswersZeroAndRunsNothing(t *testing.T) {
	w := zoo(t)
	imp := w.Class("Animal").Method("speak").IMP()
	w.Observe(func(e objc.Event) { w.notef("%v", e.Kind) })
	w.take()
	for _, nobody := range []objc.ID{nil, (*Animal)(nil), (*objc.Object)(nil), (*objc.Class)(nil)} {
		assert.Zero(t, speak.Send(nobody))
		assert.Zero(t, speak.Super("Dog").Send(nobody))
		assert.Zero(t, speak.Call(imp, nobody))
		assert.Zero(t, objc.NewSel1[int, [9]float64]("wide:").Send(nobody, 1))
		assert.Zero(t, add.Send(nobody, 1, 2))
		assert.Zero(t, objc.NewSel3[int, int, int, int]("a:b:c:").Send(nobody, 1, 2, 3))
		assert.Nil(t, must(objc.Perform(nobody, "no such method", 1)))
		assert.Nil(t, must(imp.Call(nobody)))
	}
	w.expect(t)
}

func TestMSG02_TheNearestMethodWins(t *testing.T) {
	w := tree(t)
	w.add(w.Class("Mid"), says(speak, "mid"))
	for range 2 {
		for class, want := range map[string]string{"Base": "base", "Mid": "mid", "Leaf": "mid", "Sibling": "base"} {
			assert.Equal(t, want, speak.Send(w.new(class)), class)
		}
	}
}

func TestMSG02_AMissRealizesAndInitializesFirst(t *testing.T) {
	w := launch(t).define(objc.ClassDef{Name: "Late", Initialize: func(c *objc.Class) {
		assert.NoError(t, c.Metaclass().AddMethods(says(speak, "added by +initialize")))
	}})
	for c := range w.PeekClasses() {
		if c.Name() == "Late" {
			require.False(t, c.Inspect().Realized)
			assert.Equal(t, "added by +initialize", speak.Send(c))
		}
	}
	assert.True(t, w.Class("Late").Inspect().Initialized)
}

// Upstream: objc4/badSuperclass.m, objc4/badSuperclass2.m
func TestMSG02_ACycleCannotBeMade(t *testing.T) {
	w := tree(t)
	for _, super := range []string{"Base", "Mid", "Leaf"} {
		e := failsWith(t, objc.ErrCycle, errOf(w.Class("Base").SetSuperclass(w.Class(super))))
		assert.Equal(t, "Base", e.Class)
	}
	w.FlushCaches(w.Class("Base"))
	panicsWith(t, objc.ErrUnrecognized, func() { other.Send(w.new("Leaf")) })
}

func TestMSG03_OnlyTheStartingClassCaches(t *testing.T) {
	w := tree(t)
	leaf := w.new("Leaf")
	w.watch(func(e objc.Event) string { return fmt.Sprint(e.Class, " ", e.Selector, " from ", e.List) }, objc.EventCacheFill)
	speak.Send(leaf)
	w.expect(t, "cache fill: Leaf speak from Base")
	speak.Send(leaf)
	w.expect(t)
	for class, want := range map[string]bool{"Leaf": true, "Mid": false, "Base": false} {
		assert.Equal(t, want, w.Class(class).Trace("speak").Cached, class)
	}
}

func TestMSG03_AMethodRunsWithNoLockHeld(t *testing.T) {
	w := tree(t)
	w.add(w.Class("Leaf"), other.Impl(func(self *objc.Object) string {
		together(1, func(int) { w.extend(category{Class: "Leaf", Methods: methods{says(speak, "category")}}) })
		return speak.Send(self)
	}))
	assert.Equal(t, "category", other.Send(w.new("Leaf")))
}

// Upstream: objc4/restartableRangesSynchronizeStress.m, objc4/restartableRangesSynchronizeStress2.m
func TestMSG03_FillsNeverOutliveAChange(t *testing.T) {
	w := tree(t)
	leaf := w.new("Leaf")
	together(4, func(i int) {
		for n := range 2000 {
			switch want := strconv.Itoa(n); i {
			case 0:
				assert.NoError(t, errOf(w.Class("Base").ReplaceMethods(says(speak, want))))
				assert.Equal(t, want, speak.Send(leaf))
			case 1:
				w.FlushCaches(nil)
			default:
				assert.NotEmpty(t, speak.Send(leaf))
			}
			runtime.Gosched()
		}
	})
}

func TestMSG04_ClassMessagesFallThroughToTheRootOnly(t *testing.T) {
	w := tree(t)
	whoAmI := objc.NewSel0[*objc.Object]("whoAmI")
	w.add(w.Class("NSObject"), whoAmI.Impl(func(self *objc.Object) *objc.Object { return self }), says(speak, "root"))
	w.add(w.Class("Base"), says(other, "instances only"))
	leaf := w.Class("Leaf")
	assert.Same(t, &leaf.Object, whoAmI.Send(leaf))
	assert.Equal(t, "+base", speak.Send(leaf))
	assert.Equal(t, "root", speak.Send(w.Class("NSObject")))
	panicsWith(t, objc.ErrUnrecognized, func() { other.Send(leaf) })
}

// Each arity has code of its own. The arguments differ in size and register
// class, so that one out of place shows.
func TestEveryArity(t *testing.T) {
	s0, s1 := objc.NewSel0[string]("zero"), objc.NewSel1[int8, string]("one:")
	s2, s3 := objc.NewSel2[int8, float64, string]("one:two:"), objc.NewSel3[int8, float64, [3]string, string]("one:two:three:")
	define := func(who string) methods {
		return methods{
			s0.Impl(func(self *Animal) string { return fmt.Sprint(who, self.Name) }),
			s1.Impl(func(self *Animal, a int8) string { return fmt.Sprint(who, self.Name, a) }),
			s2.Impl(func(self *Animal, a int8, b float64) string { return fmt.Sprint(who, self.Name, a, b) }),
			s3.Impl(func(self *Animal, a int8, b float64, c [3]string) string { return fmt.Sprint(who, self.Name, a, b, c) }),
		}
	}
	w := zoo(t)
	w.add(w.Class("Animal"), define("animal ")...)
	w.add(w.Class("Dog"), define("dog ")...)
	rex, words := w.named("Dog", "rex"), [3]string{"x", "y", "z"}
	w.define(
		objc.ClassDef{Name: "Target", Methods: methods{forwardsTo(rex)}},
		objc.ClassDef{Name: "Invoker", Methods: methods{invokes(rex)}})

	for i, arity := range []struct {
		sel   objc.Sel
		args  []any
		send  func(objc.ID) string
		super func(objc.ID) string
		call  func(objc.IMP, objc.ID) string
	}{
		{s0.Sel(), nil, s0.Send, s0.Super("Dog").Send, s0.Call},
		{s1.Sel(), []any{int8(1)},
			func(id objc.ID) string { return s1.Send(id, 1) },
			func(id objc.ID) string { return s1.Super("Dog").Send(id, 1) },
			func(imp objc.IMP, id objc.ID) string { return s1.Call(imp, id, 1) }},
		{s2.Sel(), []any{int8(1), 2.5},
			func(id objc.ID) string { return s2.Send(id, 1, 2.5) },
			func(id objc.ID) string { return s2.Super("Dog").Send(id, 1, 2.5) },
			func(imp objc.IMP, id objc.ID) string { return s2.Call(imp, id, 1, 2.5) }},
		{s3.Sel(), []any{int8(1), 2.5, words},
			func(id objc.ID) string { return s3.Send(id, 1, 2.5, words) },
			func(id objc.ID) string { return s3.Super("Dog").Send(id, 1, 2.5, words) },
			func(imp objc.IMP, id objc.ID) string { return s3.Call(imp, id, 1, 2.5, words) }},
	} {
		t.Run(arity.sel.Name(), func(t *testing.T) {
			rest := []string{"rex", "rex1", "rex1 2.5", "rex1 2.5 [x y z]"}[i]
			inherited := w.Class("Animal").Method(arity.sel.Name()).IMP()
			for range 2 { // cold, then warm
				assert.Equal(t, "dog "+rest, arity.send(rex))
				assert.Equal(t, "dog "+rest, arity.send(w.new("Target")))
				assert.Equal(t, "dog "+rest, arity.send(w.new("Invoker")))
				assert.Equal(t, "dog "+rest, must(arity.sel.Perform(rex, arity.args...)))
				assert.Equal(t, "animal "+rest, arity.super(rex))
				assert.Equal(t, "animal "+rest, arity.call(inherited, rex))
				assert.Equal(t, "animal "+rest, must(inherited.Call(rex, arity.args...)))
				assert.Empty(t, arity.send(nil))
				panicsWith(t, objc.ErrUnrecognized, func() { arity.send(w.new("Stone")) })
				panicsWith(t, objc.ErrLayout, func() { arity.call(inherited, w.new("Stone")) })
			}
			for bad := range arity.args {
				args := append([]any(nil), arity.args...)
				args[bad] = "wrong"
				e := failsWith(t, objc.ErrSignature, errOf(arity.sel.Perform(rex, args...)))
				assert.ErrorContains(t, e, fmt.Sprintf("argument %d has type string", bad+1))
			}
		})
	}
}

func TestVoidErrorAndResult(t *testing.T) {
	rename := objc.NewSel1[string, objc.Void]("rename:")
	check := objc.NewSel1[error, error]("check:")
	parse := objc.NewSel1[string, objc.Result[int]]("parse:")
	w, failure := zoo(t), errors.New("failure")
	w.add(w.Class("Animal"),
		rename.Impl(func(a *Animal, name string) { a.Name = name }),
		check.Impl(func(_ *Animal, err error) error { return err }),
		parse.Impl(func(_ *Animal, s string) objc.Result[int] { return objc.ResultOf(strconv.Atoi(s)) }))
	a := w.animal("")

	for _, name := range []string{"cold", "warm"} {
		rename.Send(a, name)
		assert.Equal(t, name, a.Name)
		assert.Nil(t, must(objc.Perform(a, "rename:", "by name")))
		assert.Equal(t, "by name", a.Name)

		assert.NoError(t, check.Send(a, nil))
		assert.Same(t, failure, check.Send(a, failure))
		assert.Nil(t, must(objc.Perform(a, "check:", nil)))
		assert.Same(t, failure, errOf(objc.Perform(a, "check:", failure)))

		assert.Equal(t, 42, must(parse.Send(a, "42").Get()))
		assert.ErrorIs(t, errOf(parse.Send(a, "x").Get()), strconv.ErrSyntax)
		assert.Equal(t, 42, must(objc.Perform(a, "parse:", "42")))
		assert.ErrorIs(t, errOf(objc.Perform(a, "parse:", "x")), strconv.ErrSyntax)
	}
	// A failure to deliver is not the method's error, even where there is room for one.
	panicsWith(t, objc.ErrUnrecognized, func() { _ = check.Send(w.new("Stone"), nil) })
	panicsWith(t, objc.ErrUnrecognized, func() { parse.Send(w.new("Stone"), "1") })
}

func TestH30_NilAnswersWithAnErrorWhereThereIsRoomForOne(t *testing.T) {
	authorize, count := objc.NewSel1[string, error]("authorize:"), objc.NewSel0[objc.Result[int]]("count")
	assert.ErrorContains(t, failsWith(t, objc.ErrInvalid, authorize.Send(nil, "root")), "authorize:")
	failsWith(t, objc.ErrInvalid, authorize.Super("Thing").Send((*Animal)(nil), "root"))
	failsWith(t, objc.ErrInvalid, errOf(count.Send(nil).Get()))
	failsWith(t, objc.ErrInvalid, errOf(objc.Perform(nil, "authorize:", "root")))
	assert.Zero(t, speak.Send(nil))
}
