package rules_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

var globalNode node

func TestForeign_SetGetAndRemove(t *testing.T) {
	w, elsewhere := zoo(t), objc.NewRuntime()
	for _, owner := range []any{new(node), &globalNode, new(string), new([16]byte), &make([]node, 3)[1]} {
		v := w.animal("v")
		require.NoError(t, friend.SetForeign(w.Runtime, owner, v))
		require.NoError(t, label.SetForeign(w.Runtime, owner, "text"))
		w.release(v)
		assert.Same(t, v, present(friend.GetForeign(w.Runtime, owner)))
		assert.False(t, found(friend.GetForeign(w.Runtime, new(node))))
		assert.False(t, found(friend.GetForeign(elsewhere, owner)))
		w.expect(t)

		require.NoError(t, friend.SetForeign(w.Runtime, owner, nil))
		w.expect(t, "dealloc v")
		assert.Equal(t, "text", present(label.GetForeign(w.Runtime, owner)))
		label.RemoveForeign(w.Runtime, owner)
		assert.False(t, found(label.GetForeign(w.Runtime, owner)))
		assert.Empty(t, w.Associations())
	}
}

func TestForeign_AStructAndItsFirstFieldAreTwoOwners(t *testing.T) {
	rt, n := objc.NewRuntime(), new(node)
	require.NoError(t, label.SetForeign(rt, n, "struct"))
	assert.False(t, found(label.GetForeign(rt, &n.span)))
	require.NoError(t, label.SetForeign(rt, &n.span, "field"))
	assert.Equal(t, "struct", present(label.GetForeign(rt, n)))
	rt.RemoveForeignAssociations(n)
	assert.Equal(t, "field", present(label.GetForeign(rt, &n.span)))
}

func TestForeign_ARuntimeObjectIsOneOwnerThroughEitherAPI(t *testing.T) {
	w := zoo(t)
	dog := objc.New[Dog](w.Class("Dog"))
	require.NoError(t, label.SetForeign(w.Runtime, &dog.Animal, "text"))
	assert.Equal(t, "text", present(label.Get(dog)))
	assert.Equal(t, "text", present(label.GetForeign(w.Runtime, &dog.Object)))
	label.RemoveForeign(w.Runtime, dog)
	assert.False(t, found(label.Get(dog)))
}

func TestForeign_OwnersThatGoCannotTrackAreRefused(t *testing.T) {
	w := zoo(t)
	v := w.animal("v")
	for _, owner := range []any{new(struct{}), new([0]*int), new(int64), new([15]byte), node{}, 1, map[int]int{}, []int{1}, func() {}} {
		failsWith(t, objc.ErrAssociation, friend.SetForeign(w.Runtime, owner, v))
		assert.False(t, found(friend.GetForeign(w.Runtime, owner)))
	}
	assert.EqualValues(t, 1, objc.RetainCount(v))
}

// Package weak ends the process on such a pointer.
func TestForeign_APointerOutsideTheCollectorsMemoryIsRefused(t *testing.T) {
	w, readOnly := zoo(t), reflect.TypeFor[int]()
	failsWith(t, objc.ErrAssociation, label.SetForeign(w.Runtime, readOnly, "text"))
	failsWith(t, objc.ErrAssociation, objc.SetAssociation(w.new("Stone"), nil, readOnly, objc.Weak))
	assert.Empty(t, w.Associations())
}

func TestForeign_AnEntryGoesWithItsOwner(t *testing.T) {
	rt, owner, value := objc.NewRuntime(), new(node), new(node)
	require.NoError(t, objc.NewKey[*node]("strong", objc.RetainNonatomic).SetForeign(rt, owner, value))
	require.NoError(t, objc.NewKey[*node]("back", objc.Weak).SetForeign(rt, owner, owner))
	collectUntil(t, gone(owner), gone(value))
	assert.Empty(t, rt.Associations())
}
