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

func TestOthersPassOnlyAHolderThatIsStuckAway(t *testing.T) {
	for name, test := range map[string]struct {
		hold   func(until chan bool)
		passes time.Duration // or 0 for never
	}{
		"blocked at work":         {func(until chan bool) { <-until }, 0},
		"blocked away":            {func(until chan bool) { Away(func() { <-until }) }, Patience + 2*sightingPause},
		"blocked at work again":   {func(until chan bool) { Away(func() { Work(func() { <-until }) }) }, 0},
		"slow, and then not away": {func(until chan bool) { Away(func() { time.Sleep(MaxAbsence / 2) }); <-until }, 0},
		"polling":                 {func(until chan bool) { Away(func() { time.Sleep(2 * MaxAbsence) }); <-until }, Patience + MaxAbsence},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var g Graph
				var gate Gate
				until := make(chan bool)
				go func() {
					g.Acquire(&gate, Current())
					test.hold(until)
					g.Release(&gate)
				}()
				synctest.Wait()
				start := time.Now()
				time.AfterFunc(3*MaxAbsence, func() { close(until) })
				if took := g.Acquire(&gate, Current()); assert.Equal(t, test.passes == 0, took) && !took {
					assert.Equal(t, test.passes, time.Since(start))
				}
				<-until
			})
		})
	}
}

func TestIsAwayGoesByTheInnermostCall(t *testing.T) {
	Away(func() {
		assert.True(t, IsAway())
		Work(func() { assert.False(t, IsAway()) })
	})
	assert.False(t, IsAway())
}
