package waitgraph

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// An attempt is a call of Acquire on a goroutine of its own.
type attempt chan bool

func try(g *Graph, gate *Gate, me Goroutine) attempt {
	a := make(attempt, 1)
	go func() { a <- g.Acquire(gate, me) }()
	synctest.Wait()
	return a
}

// outcome may be asked again only while it is "waits".
func (a attempt) outcome() string {
	synctest.Wait()
	switch {
	case len(a) == 0:
		return "waits"
	case <-a:
		return "takes"
	}
	return "passes"
}

func TestCurrentTellsGoroutinesApart(t *testing.T) {
	me, theirs := Current(), make(chan Goroutine)
	go func() { theirs <- Current() }()
	assert.NotZero(t, me)
	assert.NotContains(t, []Goroutine{0, me}, <-theirs)
	assert.Equal(t, me, Current())
}

func TestTheHolderPassesAndOthersTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var g Graph
		var gate Gate
		require.True(t, g.Acquire(&gate, 1))
		assert.False(t, g.Acquire(&gate, 1))
		second, third := try(&g, &gate, 2), try(&g, &gate, 3)
		assert.Equal(t, []string{"waits", "waits"}, []string{second.outcome(), third.outcome()})

		for turns := 1; turns <= 2; turns++ {
			g.Release(&gate)
			synctest.Wait()
			assert.Equal(t, turns, len(second)+len(third))
		}
		assert.Equal(t, []string{"takes", "takes"}, []string{second.outcome(), third.outcome()})
		assert.Empty(t, g.waiting)
	})
}

func TestOnlyTheGoroutineThatClosesACyclePasses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var g Graph
		var a, b, c Gate
		require.True(t, g.Acquire(&a, 1) && g.Acquire(&b, 2) && g.Acquire(&c, 3))
		first, second, outsider := try(&g, &b, 1), try(&g, &c, 2), try(&g, &a, 4)
		assert.Equal(t, "passes", try(&g, &a, 3).outcome())

		for _, next := range []struct {
			gate   *Gate
			waiter attempt
		}{{&c, second}, {&b, first}, {&a, outsider}} {
			assert.Equal(t, "waits", next.waiter.outcome())
			g.Release(next.gate)
			assert.Equal(t, "takes", next.waiter.outcome())
		}
	})
}

func TestOthersPassAHolderThatIsStuckAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var g Graph
		var outer, inner Gate
		holder, waiter := Current(), make(attempt, 1)
		require.True(t, g.Acquire(&outer, holder))
		go func() { waiter <- g.Acquire(&outer, 0xff_ffff) }()

		back := g.StepAway(holder)
		time.Sleep(5 * Patience)
		assert.Empty(t, waiter, "the holder is only slow")
		back()

		defer g.StepAway(holder)()
		require.True(t, g.Acquire(&inner, holder))
		late, start := try(&g, &inner, 0xff_fffe), time.Now()
		assert.False(t, <-waiter)
		assert.WithinRange(t, time.Now(), start.Add(Patience), start.Add(2*Patience))
		assert.Equal(t, "waits", late.outcome(), "the holder is at work behind this gate")

		g.Release(&inner)
		g.Release(&outer)
		assert.Equal(t, "takes", late.outcome())
		g.Release(&inner)
		assert.True(t, g.Idle())
	})
}
