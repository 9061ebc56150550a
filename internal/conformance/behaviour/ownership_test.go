package behaviour_test

import (
	"errors"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func TestH27_CountingIsEachObjectsOwnAffair(t *testing.T) {
	w := zoo(t)
	x, original, key := w.new("Stone"), w.animal("v"), objc.NewKey[*Animal]("twin", objc.CopyNonatomic)
	key.Set(x, original)
	old := present(key.Get(x))
	require.NoError(t, errors.Join(objc.Retain(w.new("Stone")), objc.Retain(original)))
	key.Set(x, original)
	assert.Equal(t, "v'", speak.Send(old))
	w.saw()

	require.NoError(t, objc.Retain(x))
	key.Remove(x)
	w.saw("dealloc v'")
}

func TestH28_OneCallReadsAndRetains(t *testing.T) {
	w := newWorld(t, objc.ClassDef{Name: "Value", Methods: methods{says(speak, "alive")}})
	x, foreign, class := w.new("NSObject"), new(node), w.Class("Value")
	strong, weakKey := objc.NewKey[*objc.Object]("strong", objc.RetainAtomic), objc.NewKey[*objc.Object]("weak", objc.Weak)
	var ref atomic.Pointer[objc.WeakRef[*objc.Object]]
	write := func() {
		v := objc.New[objc.Object](class)
		strong.Set(x, v)
		weakKey.Set(x, v)
		ref.Store(new(objc.MakeWeak(v)))
		check(errors.Join(strong.SetForeign(w.Runtime, foreign, v), objc.Release(v)))
	}
	use := func(v *objc.Object, ok bool) bool {
		if ok {
			assert.Equal(t, "alive", speak.Send(v))
			check(objc.Release(v))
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
			check(err)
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

func TestClearTakesAKeyFromEveryOwner(t *testing.T) {
	w := zoo(t)
	x, foreign := w.new("Stone"), new(node)
	w.give(x, friend, w.animal("v"))
	label.Set(x, "stays")
	require.NoError(t, friend.SetForeign(w.Runtime, foreign, w.animal("w")))
	friend.Clear(w.Runtime)
	w.saw("dealloc v")
	assert.False(t, found(friend.Get(x)) || found(friend.GetForeign(w.Runtime, foreign)))
	assert.True(t, found(label.Get(x)))
}

func TestH36_ALinkThatWouldMakeTheHeapGrowIsRefused(t *testing.T) {
	rt, parent := objc.NewRuntime(), objc.NewKey[*node]("parent", objc.RetainNonatomic)
	for _, order := range [][3]int{{0, 1, 2}, {2, 1, 0}, {0, 2, 1}} {
		nodes := []*node{new(node), new(node), new(node), new(node)}
		link := func(i int) error { return parent.SetForeign(rt, nodes[i], nodes[i+1]) }
		require.NoError(t, errors.Join(link(order[0]), link(order[1])))
		assert.ErrorContains(t, failsWith(t, objc.ErrAssociation, link(order[2])), "Weak")
		assert.False(t, found(parent.GetForeign(rt, nodes[order[2]])))
		parent.RemoveForeign(rt, nodes[order[0]])
		parent.RemoveForeign(rt, nodes[order[1]])
		require.NoError(t, link(order[2]))
	}
	a, b := new(node), new(node)
	require.NoError(t, parent.SetForeign(rt, a, b))
	failsWith(t, objc.ErrAssociation, parent.SetForeign(rt, b, a))
	require.NoError(t, objc.NewKey[*node]("child", objc.Weak).SetForeign(rt, b, a))
}

func TestH36_APointerCanBeItsOwnValue(t *testing.T) {
	rt, key, x := objc.NewRuntime(), objc.NewKey[*node]("self", objc.RetainNonatomic), new(node)
	require.NoError(t, key.SetForeign(rt, x, x))
	runtime.GC()
	assert.Same(t, x, present(key.GetForeign(rt, x)))
	collectUntil(t, gone(x))
	runtime.KeepAlive(rt)
}
