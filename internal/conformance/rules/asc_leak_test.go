package rules_test

import (
	"errors"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func TestClearTakesAKeyFromEveryOwner(t *testing.T) {
	w := zoo(t)
	x, foreign := w.new("Stone"), new(node)
	w.give(x, friend, w.animal("v"))
	label.Set(x, "stays")
	require.NoError(t, friend.SetForeign(w.Runtime, foreign, w.animal("w")))
	friend.Clear(w.Runtime)
	w.expect(t, "dealloc v")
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

func TestH36_AChainIsMeasuredAsItIsNow(t *testing.T) {
	rt, next := objc.NewRuntime(), objc.NewKey[*node]("next", objc.RetainNonatomic)
	queue := []*node{new(node)}
	for range 20 {
		if len(queue) == 3 {
			failsWith(t, objc.ErrAssociation, next.SetForeign(rt, queue[2], new(node)))
			next.RemoveForeign(rt, queue[0])
			queue = queue[1:]
		}
		queue = append(queue, new(node))
		require.NoError(t, next.SetForeign(rt, queue[len(queue)-2], queue[len(queue)-1]))
	}
}
