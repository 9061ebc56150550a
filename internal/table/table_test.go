package table_test

import (
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc/internal/table"
)

// filled returns a table in which each of 1 to n leads to itself.
func filled(n uint64) *table.Table {
	t := new(table.Table)
	t.Clear()
	for i := uint64(1); i <= n; i++ {
		put(t, i)
	}
	return t
}

func put(t *table.Table, n uint64) { t.Put(table.KeyOf(n), unsafe.Pointer(&n)) }

func TestAgreesWithAMap(t *testing.T) {
	// With a large stride every key has the same home bucket.
	for _, stride := range []uint64{1, 1 << 20, 1 << 48} {
		random := rand.New(rand.NewPCG(1, stride))
		tab, model := filled(0), map[table.Key]unsafe.Pointer{}
		for step := range 20_000 {
			key := table.KeyOf((1 + random.Uint64N(300)) * stride)
			require.Equal(t, model[key], tab.Get(key))
			switch growing := step/2500%2 == 0; {
			case growing && random.IntN(4) > 0:
				model[key] = unsafe.Pointer(new(int))
				tab.Put(key, model[key])
			case random.IntN(4) > 0:
				tab.Delete(key)
				delete(model, key)
			default:
				require.Equal(t, model[key] != nil, tab.Forget(key))
				delete(model, key)
			}
			require.Equal(t, len(model), tab.Len())
			if step%500 == 0 {
				listed := maps.Collect(tab.All())
				require.Len(t, listed, len(model))
				for _, value := range model {
					require.True(t, slices.Contains(slices.Collect(maps.Values(listed)), value))
				}
			}
		}
	}
}

func TestASC14_DoublesOnReachingThreeQuarters(t *testing.T) {
	for keys, buckets := range map[uint64]int{0: 0, 1: 4, 2: 4, 3: 8, 5: 8, 6: 16, 11: 16, 12: 32, 23: 32, 24: 64} {
		assert.Equal(t, buckets, filled(keys).Cap(), "%d keys", keys)
	}
}

func TestChurnDoesNotGrowTheTable(t *testing.T) {
	tab := filled(10)
	for n := uint64(11); n < 10_000; n++ {
		put(tab, n)
		tab.Forget(table.KeyOf(n - 10))
	}
	assert.LessOrEqual(t, tab.Cap(), 32)
}

func TestDeleteGivesMemoryBackAndForgetKeepsIt(t *testing.T) {
	deleted, forgotten := filled(1000), filled(1000)
	for n := uint64(2); n <= 1000; n++ {
		deleted.Delete(table.KeyOf(n))
		forgotten.Forget(table.KeyOf(n))
	}
	assert.LessOrEqual(t, deleted.Cap(), 64)
	assert.Equal(t, 2048, forgotten.Cap())
	deleted.Delete(table.KeyOf(uint(1)))
	assert.Zero(t, deleted.Cap())
}

func TestClearedTablesShareNothing(t *testing.T) {
	a, b := filled(5), filled(5)
	a.Clear()
	b.Clear()
	put(a, 1)
	assert.Zero(t, b.Get(table.KeyOf(uint(1))))
	assert.Zero(t, a.Get(table.KeyOf(uint(2))))
	assert.Equal(t, []int{1, 0, 0}, []int{a.Len(), b.Len(), b.Cap()})
}

func TestTheZeroKeyIsInNoTable(t *testing.T) {
	for _, tab := range []*table.Table{filled(0), filled(2), filled(100)} {
		assert.Zero(t, tab.Get(0))
		assert.False(t, tab.Home(0).Holds(0))
		assert.False(t, tab.Forget(0))
	}
}

func TestConsecutiveKeysAreAllAtHome(t *testing.T) {
	tab := filled(100)
	for n := uint64(1); n <= 100; n++ {
		home := tab.Home(table.KeyOf(n))
		require.True(t, home.Holds(table.KeyOf(n)))
		require.Equal(t, n, *(*uint64)(home.Value()))
	}
}

func TestAReaderNeverMissesAKeyThatStaysNorSeesAnothersValue(t *testing.T) {
	const staying = 5
	tab := filled(staying)
	var done atomic.Bool
	var reader sync.WaitGroup
	reader.Go(func() {
		for ; !done.Load(); runtime.Gosched() {
			for n := uint64(1); n < 200; n++ {
				if v := (*uint64)(tab.Get(table.KeyOf(n))); v == nil && n <= staying || v != nil && *v != n {
					t.Errorf("key %d leads to %v", n, v)
				}
			}
		}
	})
	for range 500 {
		for n := uint64(1); n < 200; n++ {
			put(tab, n)
		}
		runtime.Gosched()
		for n := uint64(staying + 1); n < 200; n++ {
			tab.Delete(table.KeyOf(n))
		}
	}
	done.Store(true)
	reader.Wait()
}
