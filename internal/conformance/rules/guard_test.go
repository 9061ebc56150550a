package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// The model and the stress tests hold guards to every kind of change. These are the
// things that objcgen's output does not do.

type guardedThing struct{ objc.Object }

func guardedInstance(t *testing.T, defs ...objc.MethodDef) *guardedThing {
	rt := objc.NewRuntime()
	require.NoError(t, rt.Load(&objc.Image{Classes: []objc.ClassDef{{Name: "Thing", Layout: objc.LayoutOf[guardedThing](), Methods: defs}}}))
	return objc.New[guardedThing](rt.Class("Thing"))
}

func TestGuard_SelectorsThatShareASlotKeepTheirOwnMethods(t *testing.T) {
	number, text := objc.NewGuard(objc.NewSel0[int]("number")), objc.NewGuard(objc.NewSel1[string, string]("text:"))
	o := guardedInstance(t,
		number.Impl(5, func(*guardedThing) int { return 1 }),
		text.Impl(5+1<<20, func(_ *guardedThing, s string) string { return s }))
	for range 2 {
		assert.Equal(t, 1, objc.Follow0(number.Route(o, 5)))
		assert.Equal(t, "a", objc.Follow1(text.Route(o, 5), "a"))
	}
	assert.True(t, number.Route(o, 5).Direct())
	assert.False(t, text.Route(o, 5).Direct())
	assert.False(t, number.Route(o, 6).Direct())

	kept := number.Route(o, 5)
	_, err := o.Class().ReplaceMethods(objc.NewSel0[int]("number").Impl(func(*guardedThing) int { return 2 }))
	require.NoError(t, err)
	assert.Equal(t, "b", objc.Follow1(text.Route(o, 5), "b"))
	assert.Equal(t, 2, objc.Follow0(kept), "the slot did not pass to a function of another signature")
}

func TestGuard_BadInputRunsNoMethod(t *testing.T) {
	guard := objc.NewGuard(objc.NewSel0[int]("number"))
	o := guardedInstance(t, guard.Impl(0, func(*guardedThing) int { return 1 }))
	require.Equal(t, 1, objc.Follow0(guard.Route(o, 0)))

	for name, fake := range impostors(zoo(t)) {
		route := guard.Route(fake, 0)
		assert.False(t, route.Direct(), name)
		assert.Panics(t, func() { objc.Follow0(route) }, name)
	}
	var zero objc.Guard[objc.Sel0[int]]
	for slot := range uint(2) {
		assert.False(t, zero.Route(o, slot).Direct())
		assert.False(t, zero.Route(nil, slot).Direct())
		assert.Panics(t, func() { objc.Follow0(zero.Route(o, slot)) })
	}
	assert.ErrorIs(t, o.Class().AddMethods(zero.Impl(0, nil)), objc.ErrInvalid)
	_, err := o.Class().ReplaceMethods(guard.Impl(0, func(*guardedThing) string { return "" }))
	assert.ErrorIs(t, err, objc.ErrSignature)
}
