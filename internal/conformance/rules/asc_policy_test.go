package rules_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// Upstream: libobjc2/AssociatedObject2.m
func TestASC02_WhatEachPolicyDoesOnSet(t *testing.T) {
	for _, c := range []struct {
		policy objc.Policy
		number uint32
		stored string
		count  int64 // of the value that was given
	}{
		{objc.Assign, 0, "v", 1}, {objc.Weak, 4, "v", 1},
		{objc.RetainNonatomic, 1, "v", 2}, {objc.RetainAtomic, 0x301, "v", 2},
		{objc.CopyNonatomic, 3, "v'", 1}, {objc.CopyAtomic, 0x303, "v'", 1},
	} {
		t.Run(c.policy.String(), func(t *testing.T) {
			w, key := zoo(t), objc.NewKey[*Animal]("key", c.policy)
			x, v := w.new("Stone"), w.animal("v")
			key.Set(x, v)
			assert.Equal(t, c.number, uint32(c.policy))
			assert.Equal(t, c.stored, present(key.Get(x)).Name)
			assert.Equal(t, c.count, objc.RetainCount(v))
			key.Remove(x)
			assert.EqualValues(t, 1, objc.RetainCount(v))
		})
	}
}

func TestASC02_CopyIsARealCopy(t *testing.T) {
	type record struct{ Tags map[string][]int }
	assert.Equal(t, []int{1}, copied(t, []int{1}, func(v []int) { v[0] = 0 }))
	assert.Equal(t, map[int]int{1: 1}, copied(t, map[int]int{1: 1}, func(v map[int]int) { clear(v) }))
	assert.Equal(t, []int{1}, copied(t, record{map[string][]int{"a": {1}}}, func(v record) { v.Tags["a"][0] = 0 }).Tags["a"])
	assert.Equal(t, []int{1}, copied[any](t, []int{1}, func(v any) { v.([]int)[0] = 0 }))
	assert.Equal(t, 1, *copied(t, &typedCloner{new(1)}, func(v *typedCloner) { *v.n = 0 }).n)
	assert.Equal(t, 1, *copied(t, untypedCloner{new(1)}, func(v untypedCloner) { *v.n = 0 }).n)
}

func TestASC02_WhatAPolicyCannotHoldIsRefused(t *testing.T) {
	w := zoo(t)
	x := w.new("Stone")
	loop := []any{nil}
	loop[0] = loop
	require.NoError(t, objc.SetAssociation(x, nil, "kept", objc.Assign))
	for policy, values := range map[objc.Policy][]any{
		objc.CopyAtomic: {new(1), func() {}, make(chan int), struct{ P *int }{new(1)}, struct{ s []int }{[]int{1}}, loop, w.new("Stone"), copyOf(w.animal(""))},
		objc.Weak:       {1, "text", []int{1}, map[int]int{}},
		2:               {1, new(1), w.animal("")},
	} {
		for _, value := range values {
			failsWith(t, objc.ErrAssociation, objc.SetAssociation(x, nil, value, policy))
			require.Equal(t, "kept", present(objc.GetAssociation(x, nil)))
		}
	}
	panicsWith(t, objc.ErrAssociation, func() { objc.NewKey[wrongCloner]("", objc.CopyAtomic).Set(x, wrongCloner{new(1)}) })
	panicsWith(t, objc.ErrAssociation, func() { objc.NewKey[*int]("", objc.CopyNonatomic) })
	panicsWith(t, objc.ErrAssociation, func() { objc.NewKey[string]("", objc.Weak) })
	panicsWith(t, objc.ErrAssociation, func() { objc.NewKey[string]("", 2) })
}

func TestASC02_WeakHoldsAGlobalAndAZeroSizeValue(t *testing.T) {
	x, key := zoo(t).new("Stone"), objc.NewKey[any]("weak", objc.Weak)
	for _, v := range []any{&globalNode, new(struct{})} {
		key.Set(x, v)
		runtime.GC()
		assert.Same(t, v, present(key.Get(x)))
	}
}

func TestASC02_ARefusedCopyIsReleased(t *testing.T) {
	w := zoo(t)
	x := w.new("Stone")
	require.NoError(t, objc.Retain(x))
	dog := objc.New[Dog](w.Class("Dog")) // its copy is a mere Animal
	dog.Name = "rex"
	panicsWith(t, objc.ErrAssociation, func() { objc.NewKey[*Dog]("dog", objc.CopyNonatomic).Set(x, dog) })
	w.expect(t, "dealloc rex'")
}

func TestASC02_WeakHoldsAnyPointerUntilItIsCollected(t *testing.T) {
	w := zoo(t)
	x, key := w.new("Stone"), objc.NewKey[any]("weak", objc.Weak)
	for _, create := range []func() any{func() any { return new(node) }, func() any { return w.animal("v") }} {
		v := create()
		key.Set(x, v)
		runtime.GC()
		assert.Same(t, v, present(key.Get(x)))
		collectUntil(t, func() bool { return !found(key.Get(x)) })
	}
	w.expect(t)
}

type (
	typedCloner   struct{ n *int }
	untypedCloner struct{ n *int }
	wrongCloner   struct{ n *int }
)

func (c *typedCloner) Clone() *typedCloner { return &typedCloner{new(*c.n)} }

func (c untypedCloner) Clone() any { return untypedCloner{new(*c.n)} }

func (c wrongCloner) Clone() any { return c.n }

// copied returns what a copying key holds after v was set and then spoiled.
func copied[V any](t *testing.T, v V, spoil func(V)) V {
	x, key := tree(t).new("Base"), objc.NewKey[V]("key", objc.CopyNonatomic)
	key.Set(x, v)
	spoil(v)
	return present(key.Get(x))
}
