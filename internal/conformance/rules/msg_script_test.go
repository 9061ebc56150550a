package rules_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func TestScriptSel_FindsAsASendWould(t *testing.T) {
	w, _ := thing(t)
	greet, base, sub := objc.NewScriptSel[string]("greet"), w.Class("Thing"), w.Class("Sub")
	finds := func(want string) {
		t.Helper()
		for range 2 { // cold, and then warm
			got := "nothing"
			if m := greet.Find(sub); m != nil {
				got = *m
			}
			assert.Equal(t, want, got)
		}
	}
	finds("nothing")
	w.add(base, greet.Impl(new("base")))
	finds("base")
	must(sub.ReplaceMethods(greet.Impl(new("sub"))))
	finds("sub")
	must(sub.ReplaceMethods(greet.Impl(new("reopened"))))
	finds("reopened")
	require.NoError(t, sub.RemoveMethods(greet.Name()))
	finds("base")
	image := plugin("P", nil, greet.Impl(new("category")))
	require.NoError(t, w.Load(image))
	finds("category")
	defer w.ObserveMessages(func(objc.Event) {})()
	finds("category")
	require.NoError(t, errors.Join(w.Unload(image), base.RemoveMethods(greet.Name())))
	finds("nothing")
	assert.Nil(t, greet.Find(nil))
}

func TestScriptSel_OneObjectsOwnMethod(t *testing.T) {
	w, _ := thing(t)
	greet, absent := objc.NewScriptSel[int]("greet"), objc.NewScriptSel[int]("absent")
	w.add(w.Class("Thing"), objc.NewScriptSel[int]("shared").Impl(new(-1)))
	var objects []*objc.Object
	for i := range 300 { // more than keep copies of their class's entries
		objects = append(objects, w.new("Thing"))
		require.NoError(t, must(objc.NewOverlay(objects[i])).Define(greet.Impl(&i)))
	}
	for range 2 {
		for i, x := range objects {
			require.Equal(t, []int{i, -1}, []int{*greet.FindFor(x), *objc.NewScriptSel[int]("shared").FindFor(x)})
			require.Nil(t, absent.FindFor(x))
		}
	}
	assert.Nil(t, greet.Find(w.Class("Thing")))
	w.add(w.Class("Thing"), absent.Impl(new(7)))
	assert.Equal(t, []int{7, 7}, []int{*absent.FindFor(objects[0]), *absent.FindFor(objects[299])})
}

func TestScriptSel_StaysOutOfTheRuntimesWay(t *testing.T) {
	w, _ := thing(t)
	c, small := w.Class("Sub"), objc.NewScriptSel[byte]("init")
	w.add(c.Metaclass(), objc.NewScriptSel[byte]("initialize").Impl(new(byte)),
		objc.SelResolveInstanceMethod.Impl(func(*objc.Class, objc.Sel) bool { w.note("resolver"); return false }))
	w.add(c, small.Impl(new(byte)), objc.NewScriptSel[byte]("dealloc").Impl(new(byte)))
	x := instance(c)
	assert.Nil(t, objc.NewScriptSel[byte]("missing").Find(c))
	w.expect(t)

	failsWith(t, objc.ErrSignature, errOf(objc.Perform(x, small.Name())))
	failsWith(t, objc.ErrSignature, errOf(c.Method(small.Name()).IMP().Call(x)))
	panicsWith(t, objc.ErrSignature, func() { objc.NewSel0[int](small.Name()).Send(x) })
	panicsWith(t, objc.ErrSignature, func() { objc.NewScriptSel[string]("init").Find(c) })
	w.release(x)
}

func TestCLS13_AnAnonymousClassTakesNoName(t *testing.T) {
	w, _ := thing(t)
	first := must(w.AllocateAnonymousClass(w.Class("Thing"), "Thing", objc.Layout{}))
	second := must(w.AllocateAnonymousClass(first, "", objc.Layout{}))
	assert.Equal(t, []string{"Thing", "(anonymous)", "thing"}, []string{first.Name(), second.Name(), speak.Send(instance(second))})
	assert.NotSame(t, first, w.Class("Thing"))
	failsWith(t, objc.ErrExists, second.Register())
	require.NoError(t, errors.Join(second.Dispose(), first.Dispose()))
	assert.NotNil(t, w.Class("Thing"))
}
