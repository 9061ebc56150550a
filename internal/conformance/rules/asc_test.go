package rules_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// onDealloc defines a subclass of Animal whose dealloc runs f and then goes on to super.
func (w *world) onDealloc(class string, f func(*Animal)) {
	super := objc.SelDealloc.Super(class)
	w.add(w.pair("Animal", class), objc.SelDealloc.Impl(func(a *Animal) {
		f(a)
		super.Send(a)
	}))
}

func TestASC01_OwnersAndKeysCompareByIdentity(t *testing.T) {
	w := tree(t)
	owners := []objc.ID{w.new("Base"), w.new("Base"), w.Class("Base"), w.meta("Base")}
	keys := []objc.AssociationKey{nil, label, objc.NewKey[string]("label", objc.Assign), objc.NewSel("label"), speak}
	for i, owner := range owners {
		for j, key := range keys {
			assert.False(t, found(objc.GetAssociation(owner, key)))
			require.NoError(t, objc.SetAssociation(owner, key, fmt.Sprint(i, j), objc.Assign))
		}
	}
	for i, owner := range owners {
		for j, key := range keys {
			assert.Equal(t, fmt.Sprint(i, j), present(objc.GetAssociation(owner, key)))
		}
	}
	assert.EqualValues(t, 1, objc.RetainCount(owners[0]), "an owner is not retained")
	for _, heir := range []objc.ID{w.new("Base"), w.Class("Mid"), w.meta("Mid")} {
		assert.False(t, found(label.Get(heir)), "nothing is inherited")
	}
}

func TestASC01_ASelectorKeyIsItsName(t *testing.T) {
	x := tree(t).new("Base")
	require.NoError(t, objc.SetAssociation(x, speak, 1, objc.Assign))
	for _, key := range []objc.AssociationKey{objc.NewSel("speak"), objc.NewSel1[int, int]("speak"), speak.Super("Leaf")} {
		assert.Equal(t, 1, present(objc.GetAssociation(x, key)))
	}
}

func TestASC01_TypedAndUntypedShareStorage(t *testing.T) {
	w := zoo(t)
	x, dog := w.new("Stone"), objc.New[Dog](w.Class("Dog"))
	label.Set(x, "typed")
	assert.Equal(t, "typed", present(objc.GetAssociation(x, label)))
	require.NoError(t, objc.SetAssociation(x, label, "untyped", objc.CopyAtomic))
	assert.Equal(t, "untyped", present(label.Get(x)))
	require.NoError(t, objc.SetAssociation(x, friend, dog, objc.Assign))
	assert.Same(t, &dog.Animal, present(friend.Get(x)))
}

// Upstream: libobjc2/AssociatedObject.m
func TestASC05_ReplacingRemovingAndDyingEachRelease(t *testing.T) {
	for name, end := range map[string]func(*world, *objc.Object){
		"replace":    func(w *world, x *objc.Object) { friend.Set(x, w.animal("next")) },
		"nil":        func(_ *world, x *objc.Object) { friend.Set(x, nil) },
		"remove":     func(_ *world, x *objc.Object) { friend.Remove(x) },
		"remove all": func(_ *world, x *objc.Object) { objc.RemoveAssociations(x) },
		"dealloc":    func(w *world, x *objc.Object) { w.release(x) },
	} {
		t.Run(name, func(t *testing.T) {
			for policy, released := range map[objc.Policy][]string{
				objc.Assign: nil, objc.Weak: nil,
				objc.RetainNonatomic: {"dealloc v"}, objc.RetainAtomic: {"dealloc v"},
				objc.CopyNonatomic: {"dealloc v'"}, objc.CopyAtomic: {"dealloc v'"},
			} {
				w := zoo(t)
				x, v := w.counted("Stone"), w.animal("v")
				require.NoError(t, objc.SetAssociation(x, friend, v, policy))
				if released != nil {
					w.release(v)
					w.take()
				}
				end(w, x) // under the policy that v was stored with (ASC-04), not friend's
				w.expect(t, released...)
			}
		})
	}
}

func TestASC05_OnlyANilPointerOrInterfaceRemoves(t *testing.T) {
	w := zoo(t)
	x := w.new("Stone")
	for _, value := range []any{0, "", false, []int(nil), map[int]int(nil)} {
		require.NoError(t, objc.SetAssociation(x, nil, value, objc.CopyNonatomic))
		assert.Equal(t, value, present(objc.GetAssociation(x, nil)))
	}
	for _, none := range []any{nil, (*int)(nil), (*Dog)(nil)} {
		for _, policy := range []objc.Policy{objc.Assign, objc.CopyAtomic, objc.Weak, 99} {
			require.NoError(t, objc.SetAssociation(x, nil, 1, objc.Assign))
			for range 2 {
				require.NoError(t, objc.SetAssociation(x, nil, none, policy))
				assert.False(t, found(objc.GetAssociation(x, nil)))
				assert.Empty(t, w.Associations())
			}
		}
	}
}

func TestASC05_ACopyThatIsNilLeavesAnEntry(t *testing.T) {
	w := zoo(t)
	w.add(w.Class("Dog"), objc.SelCopy.Impl(func(*Dog) *objc.Object { return nil }))
	x := w.new("Stone")
	require.NoError(t, objc.SetAssociation(x, friend, w.named("Dog", "rex"), objc.CopyNonatomic))
	assert.Nil(t, present(friend.Get(x)))
	w.release(x)
	w.expect(t)
}

func TestASC03_CopyRunsFirstAndOutsideTheLock(t *testing.T) {
	w := zoo(t)
	x := w.new("Stone")
	w.add(w.Class("Dog"), objc.SelCopy.Impl(func(*Dog) *objc.Object {
		w.notef("copy sees %s", present(friend.Get(x)).Name)
		label.Set(x, "set by copy")
		return &w.animal("new").Object
	}))
	w.give(x, friend, w.animal("old"))
	require.NoError(t, objc.SetAssociation(x, friend, w.new("Dog"), objc.CopyNonatomic))
	w.expect(t, "copy sees old", "dealloc old")
	assert.Equal(t, "set by copy", present(label.Get(x)))
}

func TestASC04_TheOldValueGoesOnceTheNewIsVisible(t *testing.T) {
	w := zoo(t)
	x := w.new("Stone")
	w.onDealloc("Old", func(*Animal) {
		w.notef("old sees %s", present(friend.Get(x)).Name)
		label.Set(x, "outside the lock")
	})
	w.give(x, friend, w.named("Old", "old"))
	w.give(x, friend, w.animal("new"))
	w.expect(t, "old sees new", "dealloc old")

	same := present(friend.Get(x))
	friend.Set(x, same)
	w.expect(t)
	assert.EqualValues(t, 1, objc.RetainCount(same))
}

// Upstream: objc4/association.m
func TestASC06_ANilOwner(t *testing.T) {
	v := zoo(t).animal("v")
	for _, nobody := range []objc.ID{nil, (*Dog)(nil)} {
		friend.Set(nobody, nil)
		objc.RemoveAssociations(nobody)
		assert.False(t, found(friend.Get(nobody)))
		panicsWith(t, objc.ErrInvalid, func() { friend.Set(nobody, v) })
		assert.EqualValues(t, 1, objc.RetainCount(v))
	}
}

// Upstream: objc4/associationForbidden.m, objc4/associationForbidden2.m, objc4/associationForbidden3.m
func TestASC07_AClassCanForbidAssociations(t *testing.T) {
	w := zoo(t).define(objc.ClassDef{Name: "Closed", ForbidAssociations: true}, objc.ClassDef{Name: "Compiled", Super: "Closed"})
	w.pair("Closed", "Pair")
	v := w.animal("v")
	for _, class := range []string{"Closed", "Compiled", "Pair"} {
		x := w.new(class)
		assert.Equal(t, class, panicsWith(t, objc.ErrAssociation, func() { friend.Set(x, v) }).Class)
		panicsWith(t, objc.ErrAssociation, func() { friend.Set(x, nil) })
		failsWith(t, objc.ErrAssociation, friend.SetForeign(w.Runtime, x, v))
		assert.False(t, found(friend.Get(x)))
		assert.NotPanics(t, func() { label.Set(x.Class(), "only instances are closed") })
	}
	assert.EqualValues(t, 1, objc.RetainCount(v))
}

func TestASC08_GetMissesQuietlyAndNeverTears(t *testing.T) {
	w := zoo(t)
	x, pair := w.new("Stone"), objc.NewKey[[2]int]("pair", objc.RetainNonatomic)
	assert.False(t, found(pair.Get(x)), "unknown owner")
	label.Set(x, "")
	assert.False(t, found(pair.Get(x)), "unknown key")
	together(4, func(int) {
		for n := range 5000 {
			if pair.Set(x, [2]int{n, n}); n%7 == 0 {
				pair.Remove(x)
			}
			if v, _ := pair.Get(x); v[0] != v[1] {
				t.Errorf("read %v", v)
			}
		}
	})
}

// Upstream: libobjc2/AssociatedObject2.m
func TestASC09_AssociationsOutlastChangesToTheClass(t *testing.T) {
	w := zoo(t)
	x := w.new("Stone")
	label.Set(x, "first")
	objc.RemoveAssociations(x)
	w.give(x, friend, w.animal("v"))
	label.Set(x.Class(), "class")
	w.add(x.Class(), says(other, ""))
	w.extend(category{Class: "Stone", ClassMethods: methods{says(other, "")}})
	assert.Equal(t, "class", present(label.Get(x.Class())))
	w.release(x)
	w.expect(t, "dealloc v")
}

// Upstream: objc4/association.m
func TestASC09_DisposingOfAClassReleasesItsAssociations(t *testing.T) {
	w := zoo(t)
	c := w.pair("NSObject", "Pair")
	w.give(c, friend, w.animal("of the class"))
	w.give(c.Metaclass(), friend, w.animal("of the metaclass"))
	require.NoError(t, c.Dispose())
	w.expect(t, "dealloc of the class", "dealloc of the metaclass")
}

// Upstream: libobjc2/AssociatedObject.m
func TestASC10_TheWholeTableGoesBeforeAnyValueDoes(t *testing.T) {
	for _, end := range []func(objc.ID){objc.RemoveAssociations, func(x objc.ID) { require.NoError(t, objc.Release(x)) }} {
		w := zoo(t)
		x := w.new("Stone")
		var keys []objc.AssociationKey
		w.onDealloc("Nosy", func(*Animal) {
			for _, key := range keys {
				assert.False(t, found(objc.GetAssociation(x, key)))
			}
		})
		var want []string
		for i := range 20 {
			keys, want = append(keys, objc.NewKey[*Animal]("", objc.Assign)), append(want, fmt.Sprint("dealloc ", i))
			w.give(x, keys[i], w.named("Nosy", fmt.Sprint(i)))
		}
		end(x)
		assert.ElementsMatch(t, want, w.lines)
	}
}

func TestASC12_WhatIsPutOnADyingOwnerIsReleasedToo(t *testing.T) {
	w := zoo(t)
	var owner *Animal
	w.onDealloc("Owner", func(a *Animal) { w.give(a, friend, w.named("Value", "first ever")) })
	w.onDealloc("Value", func(*Animal) { w.give(owner, friend, w.animal("during the pass")) })
	owner = w.named("Owner", "owner")
	w.release(owner)
	w.expect(t, "dealloc owner", "dealloc first ever", "dealloc during the pass")
	assert.Empty(t, w.Associations())
	panicsWith(t, objc.ErrDeallocated, func() { label.Set(owner, "too late") })
}

func TestH11_AValueThatIsNotOwnedDies(t *testing.T) {
	w := zoo(t)
	weak, assign := objc.NewKey[*Animal]("weak", objc.Weak), objc.NewKey[*Animal]("assign", objc.Assign)
	x, v := w.new("Stone"), w.animal("v")
	weak.Set(x, v)
	assign.Set(x, v)
	assert.Same(t, v, present(weak.Get(x)))
	w.release(v)
	assert.False(t, found(weak.Get(x)))
	panicsWith(t, objc.ErrDeallocated, func() { speak.Send(present(assign.Get(x))) })
	panicsWith(t, objc.ErrDeallocated, func() { friend.Set(x, v) })
}

func TestH13_ASC12_TheOwnerDiesBeforeItsValue(t *testing.T) {
	w := zoo(t)
	elsewhere := w.new("Stone")
	var ref objc.WeakRef[*Animal]
	w.onDealloc("Owner", func(a *Animal) { w.notef("owner reads %s", present(friend.Get(a)).Name) })
	w.onDealloc("Value", func(*Animal) {
		assert.Nil(t, ref.Get())
		label.Set(elsewhere, "set in dealloc")
	})
	owner := w.named("Owner", "owner")
	ref = objc.MakeWeak(owner)
	w.give(owner, friend, w.named("Value", "value"))
	w.release(owner)
	w.expect(t, "owner reads value", "dealloc owner", "dealloc value")
	assert.Equal(t, "set in dealloc", present(label.Get(elsewhere)))
}
