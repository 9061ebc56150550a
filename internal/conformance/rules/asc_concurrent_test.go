package rules_test

import (
	"errors"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func TestASC04_RacingWritersReleaseEachValueOnce(t *testing.T) {
	w := zoo(t)
	x := w.animal("x")
	disturbances := []func(){
		func() {},
		func() { friend.Remove(x) },
		func() { objc.RemoveAssociations(x) },
		func() { must(0, objc.SetAssociation(x, friend, x, objc.Assign)) },
	}
	values := make([][3]*Animal, len(disturbances))
	together(len(disturbances), func(i int) {
		values[i] = [3]*Animal{w.animal("a"), w.animal("b"), w.animal("c")}
		for n := range million() / 4 {
			friend.Set(x, values[i][n%3])
			if got, ok := friend.Get(x); ok != (got != nil) {
				t.Errorf("read %p, %v", got, ok)
			}
			if disturbances[i](); n%1000 == 0 {
				w.Associations()
			}
		}
	})
	w.release(x)
	for i := range values {
		for _, v := range values[i] {
			assert.EqualValues(t, 1, objc.RetainCount(v))
		}
	}
}

func TestH14_GoroutinesOnTheirOwnOwners(t *testing.T) {
	w := zoo(t)
	count, owners := objc.NewKey[int]("count", objc.Assign), make([]*objc.Object, 8)
	together(len(owners), func(i int) {
		owners[i] = w.new("Stone")
		for range 2000 {
			n, _ := count.Get(owners[i])
			count.Set(owners[i], n+1)
		}
	})
	listed := w.Associations()
	require.Len(t, listed, len(owners))
	for i, owner := range owners {
		assert.Equal(t, 2000, present(count.Get(owner)))
		assert.Equal(t, 4, listed[i].Buckets, "writes leave nothing behind")
	}
}

func TestH14_ARaceOnANewKeyLeavesOneEntry(t *testing.T) {
	w := zoo(t)
	var deallocs atomic.Int32
	must(w.Class("Animal").ReplaceMethods(objc.SelDealloc.Impl(func(*Animal) { deallocs.Add(1) })))
	for range 300 {
		for _, owner := range []any{w.new("Stone"), new(node)} {
			deallocs.Store(0)
			together(2, func(int) {
				v := w.animal("v")
				assert.NoError(t, friend.SetForeign(w.Runtime, owner, v))
				assert.NoError(t, objc.Release(v))
			})
			listed := w.Associations()
			require.Len(t, listed, 1)
			require.Len(t, listed[0].Associations, 1)
			require.EqualValues(t, 1, deallocs.Load())
			w.RemoveForeignAssociations(owner)
			require.EqualValues(t, 2, deallocs.Load())
		}
	}
}

func TestH28_OneCallReadsAndRetains(t *testing.T) {
	w := launch(t).define(objc.ClassDef{Name: "Value", Methods: methods{says(speak, "alive")}})
	x, foreign, class := w.new("NSObject"), new(node), w.Class("Value")
	strong, weakKey := objc.NewKey[*objc.Object]("strong", objc.RetainAtomic), objc.NewKey[*objc.Object]("weak", objc.Weak)
	var ref atomic.Pointer[objc.WeakRef[*objc.Object]]
	write := func() {
		v := objc.New[objc.Object](class)
		strong.Set(x, v)
		weakKey.Set(x, v)
		ref.Store(new(objc.MakeWeak(v)))
		must(0, errors.Join(strong.SetForeign(w.Runtime, foreign, v), objc.Release(v)))
	}
	use := func(v *objc.Object, ok bool) bool {
		if ok {
			assert.Equal(t, "alive", speak.Send(v))
			must(0, objc.Release(v))
		}
		return ok
	}
	write()
	together(2, func(i int) {
		for range million() / 30 {
			if i == 0 {
				write()
				continue
			}
			assert.True(t, use(strong.GetRetained(x)) && use(strong.GetRetainedForeign(w.Runtime, foreign)))
			use(weakKey.GetRetained(x))
			v := ref.Load().GetRetained()
			use(v, v != nil)
		}
	})
	last := present(strong.GetRetained(x))
	assert.EqualValues(t, 3, objc.RetainCount(last))
}

func TestH29_RacingGoroutinesAgreeOnTheFirstValue(t *testing.T) {
	w, key := zoo(t), objc.NewKey[*atomic.Int64]("counter", objc.RetainAtomic)
	for range 500 {
		x, foreign := w.new("Stone"), new(node)
		var firsts atomic.Int64
		together(4, func(int) {
			counter, found := key.GetOrSet(x, new(atomic.Int64))
			counter.Add(1)
			counter, foundForeign, err := key.GetOrSetForeign(w.Runtime, foreign, new(atomic.Int64))
			must(0, err)
			counter.Add(1)
			for _, found := range []bool{found, foundForeign} {
				if !found {
					firsts.Add(1)
				}
			}
		})
		require.Equal(t, []int64{4, 4, 2}, []int64{present(key.Get(x)).Load(), present(key.GetForeign(w.Runtime, foreign)).Load(), firsts.Load()})
	}
}
