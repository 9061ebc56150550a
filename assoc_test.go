package objc

// These tests look inside the runtime, because no public call shows whether the
// first level of the association table was visited, or what it still holds.

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc/internal/owners"
)

func countSlots(rt *Runtime) (n int) {
	for i := range owners.Shards {
		slots, _ := rt.owners.Shard(i)
		n += len(slots)
	}
	return n
}

func TestASC09_AnObjectWithNoAssociationDiesWithoutTheTable(t *testing.T) {
	rt, deallocs := NewRuntime(), 0
	require.NoError(t, rt.Load(&Image{Classes: []ClassDef{{Name: "Custom", Methods: []MethodDef{SelDealloc.Impl(func(*Object) { deallocs++ })}}}}))
	plain, custom, owner := New[Object](rt.Class("NSObject")), New[Object](rt.Class("Custom")), New[Object](rt.Class("NSObject"))

	rt.owners = nil // so that a visit panics
	assert.NoError(t, Release(plain))
	assert.NoError(t, Release(custom))
	assert.Equal(t, 1, deallocs)
	assert.Panics(t, func() { NewKey[int]("key", Assign).Set(owner, 1) }, "a first association does visit it")
}

func TestH14_OnlyAnOwnersFirstWriteVisitsTheFirstLevel(t *testing.T) {
	rt := NewRuntime()
	owner, first, second := New[Object](rt.Class("NSObject")), NewKey[int]("first", Assign), NewKey[int]("second", Assign)
	first.Set(owner, 1)

	rt.owners = nil
	first.Set(owner, 2)
	second.Set(owner, 3)
	first.Remove(owner)
	value, _ := second.Get(owner)
	assert.Equal(t, 3, value)
}

func TestASC12_DeallocTakesTheOwnersSlotOutOfTheTable(t *testing.T) {
	rt, key := NewRuntime(), NewKey[int]("key", Assign)
	full, emptied := New[Object](rt.Class("NSObject")), New[Object](rt.Class("NSObject"))
	key.Set(full, 1)
	key.Set(emptied, 1)
	key.Remove(emptied)
	require.Equal(t, 2, countSlots(rt))

	require.NoError(t, Release(full))
	require.NoError(t, Release(emptied))
	assert.Zero(t, countSlots(rt))
}
