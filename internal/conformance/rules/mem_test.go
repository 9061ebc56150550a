package rules_test

import (
	"errors"
	"math"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// Upstream: objc4/createInstance.m
func TestMEM01_ANewInstanceIsZeroedAndCountsOne(t *testing.T) {
	w := zoo(t)
	dog := present(objc.As[Dog](objc.Alloc[Animal](w.Class("Dog"))))
	assert.Equal(t, []any{"", 0, int64(1)}, []any{dog.Name, dog.Tricks, objc.RetainCount(dog)})
	assert.Same(t, w.Class("Dog"), dog.Class())
	panicsWith(t, objc.ErrInvalid, func() { objc.Alloc[Dog](w.Class("Absent")) })
}

// Upstream: objc4/bigrc.m, objc4/rr-sidetable.m
func TestMEM01_LargeCountsStayExactAcrossGoroutines(t *testing.T) {
	w := zoo(t)
	x, each := w.animal("x"), million()/4
	for _, step := range []struct {
		count func(objc.ID) error
		want  int
	}{{objc.Retain, 1 + 4*each}, {objc.Release, 1}} {
		together(4, func(int) {
			for range each {
				if err := step.count(x); err != nil {
					t.Error(err)
				}
			}
		})
		assert.EqualValues(t, step.want, objc.RetainCount(x))
	}
	w.expect(t)
}

// Upstream: objc4/bigrc.m, libobjc2/FastRefCount.m, libobjc2/ResurrectInDealloc_arc.m
func TestMEM02_ADyingObjectCannotBeRevived(t *testing.T) {
	w := zoo(t)
	holder := w.new("Stone")
	w.onDealloc("Phoenix", func(a *Animal) {
		for _, count := range []func(objc.ID) error{objc.Retain, objc.Retain, objc.Release, objc.Release, objc.Release} {
			assert.NoError(t, count(a))
			assert.Zero(t, objc.RetainCount(a))
		}
		friend.Set(holder, a)
		assert.Equal(t, "x", speak.Send(a))
	})
	x := w.named("Phoenix", "x")
	w.release(x)
	w.release(holder)
	w.expect(t, "dealloc x")
	assert.Zero(t, objc.RetainCount(x))
}

func TestMEM02_UsingADeallocatedObjectIsAnError(t *testing.T) {
	w := zoo(t)
	for _, x := range []*objc.Object{w.new("Dog"), w.new("Stone")} { // with and without a dealloc method
		speak.Send(x)
		w.release(x)
		e := panicsWith(t, objc.ErrDeallocated, func() { speak.Send(x) })
		assert.ErrorContains(t, e, "-["+x.Class().Name()+" speak]")
		for _, err := range []error{objc.Release(x), objc.Retain(x), errOf(objc.Perform(x, "speak"))} {
			failsWith(t, objc.ErrDeallocated, err)
		}
	}
	w.expect(t, "dealloc ")
}

// Upstream: objc4/release-race.m
func TestMEM02_DeallocRunsOnceAndSeesEveryEarlierWrite(t *testing.T) {
	type Shared struct {
		objc.Object
		wrote [4]bool
	}
	var deallocs atomic.Int32
	w := launch(t).define(objc.ClassDef{Name: "Shared", Layout: objc.LayoutOf[Shared](), Methods: methods{objc.SelDealloc.Impl(func(s *Shared) {
		deallocs.Add(1)
		assert.NotContains(t, s.wrote, false)
	})}})
	for range 500 {
		s := objc.New[Shared](w.Class("Shared"))
		for range len(s.wrote) - 1 {
			require.NoError(t, objc.Retain(s))
		}
		together(len(s.wrote), func(i int) {
			s.wrote[i] = true
			assert.NoError(t, objc.Release(s))
		})
	}
	assert.EqualValues(t, 500, deallocs.Load())
}

func TestMEM03_NilAndClassesAreNotCounted(t *testing.T) {
	w := zoo(t)
	dog, holder := w.Class("Dog"), w.new("Stone")
	for id, want := range map[objc.ID]int64{nil: 0, (*Dog)(nil): 0, dog: math.MaxInt64, dog.Metaclass(): math.MaxInt64} {
		require.NoError(t, objc.Retain(id))
		w.release(id, id, id)
		for _, policy := range []objc.Policy{objc.RetainAtomic, objc.CopyAtomic, objc.Assign} {
			require.NoError(t, objc.SetAssociation(holder, nil, id, policy))
		}
		assert.Equal(t, want, objc.RetainCount(id))
	}
	assert.Equal(t, "0 tricks", other.Send(objc.SelNew.Send(dog)))
}

func TestMEM05_DeallocMethodsThenAssociationsDepthFirst(t *testing.T) {
	w := zoo(t)
	w.onDealloc("Sub", func(*Animal) { w.note("subclass") })
	x, child := w.named("Sub", "x"), w.animal("child")
	w.give(child, friend, w.animal("grandchild"))
	w.give(x, friend, child)
	w.release(x)
	w.expect(t, "subclass", "dealloc x", "dealloc child", "dealloc grandchild")
}

func TestMEM05_CollectionRunsNoDealloc(t *testing.T) {
	w := zoo(t)
	x, v := w.animal("x"), w.animal("v")
	w.give(x, friend, v)
	ref := objc.MakeWeak(x)
	collectUntil(t, gone(x), gone(v))
	assert.Nil(t, ref.Get())
	w.expect(t)
}

func TestMEM05_AProgramThatNeverCountsLosesNothingAndLeaksNothing(t *testing.T) {
	w := zoo(t)
	x, twin := w.new("Stone"), objc.NewKey[*Animal]("twin", objc.CopyNonatomic)
	twin.Set(x, w.animal("v"))
	kept := present(twin.Get(x))
	twin.Set(x, w.animal("w"))
	assert.Equal(t, "v'", speak.Send(kept))
	collectUntil(t, gone(kept), gone(present(twin.Get(x))), gone(x))
	assert.Empty(t, w.Associations())
	w.expect(t)
}

func TestMEM05_ALongChainDoesNotOverflowTheStack(t *testing.T) {
	type Link struct {
		objc.Object
		next *Link
	}
	defer debug.SetMaxStack(debug.SetMaxStack(8 << 20))
	nextKey := objc.NewKey[*Link]("next", objc.RetainNonatomic)
	for name, byAssociation := range map[string]bool{"associations": true, "fields": false} {
		t.Run(name, func(t *testing.T) {
			deallocs := 0
			w := launch(t).define(objc.ClassDef{Name: "Link", Layout: objc.LayoutOf[Link](), Methods: methods{objc.SelDealloc.Impl(func(l *Link) {
				deallocs++
				if err := objc.Release(l.next); err != nil {
					t.Error(err)
				}
			})}})
			class := w.Class("Link")
			tail := objc.New[Link](class)
			head := tail
			for range million() - 1 {
				l := objc.New[Link](class)
				if byAssociation {
					nextKey.Set(l, head)
					must(0, objc.Release(head))
				} else {
					l.next = head
				}
				head = l
			}
			w.release(head)
			assert.Equal(t, million(), deallocs)
			failsWith(t, objc.ErrDeallocated, objc.Release(tail))
		})
	}
}

// Upstream: objc4/arr-weak.m, libobjc2/WeakRefLoad.m, libobjc2/ARCTest_arc.m
func TestMEM09_MEM10_WeakReferencesAreNilFromTheStartOfDealloc(t *testing.T) {
	w := zoo(t)
	holder, key := w.new("Stone"), objc.NewKey[*Animal]("weak", objc.Weak)
	var early, late objc.WeakRef[*Animal]
	w.onDealloc("Dying", func(a *Animal) {
		late = objc.MakeWeak(a)
		key.Set(holder, a)
		assert.Nil(t, early.Get())
		assert.Nil(t, late.Get())
		assert.False(t, found(key.Get(holder)))
	})
	x := w.named("Dying", "x")
	early = objc.MakeWeak(x)
	twin := early
	assert.Same(t, x, twin.Get())
	assert.EqualValues(t, 1, objc.RetainCount(x))
	w.release(x)
	w.expect(t, "dealloc x")
	for _, ref := range []objc.WeakRef[*Animal]{early, twin, late, objc.MakeWeak(x)} {
		assert.Nil(t, ref.Get())
	}
}

// Upstream: libobjc2/WeakReferences_arc.m
func TestMEM09_EachWeakReferenceFollowsItsOwnObject(t *testing.T) {
	w := zoo(t)
	objects, refs := make([]*objc.Object, 5000), make([]objc.WeakRef[objc.ID], 5000)
	for i := range objects {
		objects[i] = w.new("Stone")
		if refs[i] = objc.MakeWeak[objc.ID](objects[i]); i%2 == 0 {
			w.release(objects[i])
		}
	}
	runtime.GC()
	for i, ref := range refs {
		require.Equal(t, i%2 == 0, ref.Get() == nil)
		require.Equal(t, i%2 == 1, ref.Get() == objects[i])
	}
}

func TestH27_CountingIsEachObjectsOwnAffair(t *testing.T) {
	w := zoo(t)
	x, original, key := w.new("Stone"), w.animal("v"), objc.NewKey[*Animal]("twin", objc.CopyNonatomic)
	key.Set(x, original)
	old := present(key.Get(x))
	require.NoError(t, errors.Join(objc.Retain(w.new("Stone")), objc.Retain(original)))
	key.Set(x, original)
	assert.Equal(t, "v'", speak.Send(old))
	w.expect(t)

	require.NoError(t, objc.Retain(x))
	key.Remove(x)
	w.expect(t, "dealloc v'")
}
