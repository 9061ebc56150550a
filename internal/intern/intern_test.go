package intern

import (
	"runtime"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// number interns name, with its place in the order of interning as the value.
func number(table *Table[int], name string) *int {
	return table.Intern(name, func(*int, string) {}, func(v *int, count int) { *v = count })
}

func TestFindNeverAdds(t *testing.T) {
	var table Table[int]
	assert.Nil(t, table.Find("a"))
	assert.Equal(t, 1, *number(&table, "b"))
	assert.Nil(t, table.Find("a"))
	assert.Nil(t, table.Find(""), "an empty slot is not the empty name")
	assert.Equal(t, 2, *number(&table, ""))
	assert.Equal(t, 2, *table.Find(""))
	assert.Zero(t, testing.AllocsPerRun(10, func() { table.Find("a"); table.Find("b") }))
}

func TestValuesSurviveGrowth(t *testing.T) {
	var table Table[int]
	values := make([]*int, 5000)
	for i := range values {
		values[i] = number(&table, strconv.Itoa(i))
		require.Equal(t, i+1, *values[i])
		require.LessOrEqual(t, 2*(i+1), len(*table.slots.Load()), "at most half full")
	}
	for i, v := range values {
		require.Same(t, v, table.Find(strconv.Itoa(i)))
		require.Same(t, v, number(&table, strconv.Itoa(i)))
	}
}

func TestRacingGoroutinesGetOneValueForEachName(t *testing.T) {
	var table Table[int]
	var seen [4][2000]*int
	var all sync.WaitGroup
	for g := range seen {
		all.Go(func() {
			for i := range seen[g] {
				seen[g][i] = number(&table, strconv.Itoa(i))
				assert.Same(t, seen[g][i/2], table.Find(strconv.Itoa(i/2)), "found while the table grows")
				runtime.Gosched()
			}
		})
	}
	all.Wait()
	for g := range seen {
		assert.True(t, seen[g] == seen[0])
	}
	assert.Equal(t, len(seen[0]), table.count)
}

// A short name is compared by its fingerprint alone, which must thus cover every byte.
func TestNamesThatDifferInOneByteOrInLengthDiffer(t *testing.T) {
	var table Table[int]
	count := 0
	for length := range 2 * maxShort {
		for at := -1; at < length; at++ {
			name := make([]byte, length)
			if at >= 0 {
				name[at] = 1
			}
			count++
			require.Equal(t, count, *number(&table, string(name)), "%q", name)
		}
	}
}

func TestABorrowedValueIsTheOneThatIsLaterInterned(t *testing.T) {
	var table Table[int]
	borrow := func(name string) *int { return table.Borrow(name, func(*int, string) {}) }
	v := borrow("a")
	runtime.GC()
	assert.Same(t, v, borrow("a"))
	assert.Nil(t, table.Find("a"))
	assert.Same(t, v, number(&table, "a"))
	assert.Equal(t, 1, *v)
	assert.Same(t, v, borrow("a"))
}

func TestABorrowedNameIsForgotten(t *testing.T) {
	var table Table[int]
	table.Borrow("a", func(*int, string) {})
	assert.Eventually(t, func() bool {
		runtime.GC()
		_, held := table.borrowed.Load("a")
		return !held
	}, time.Minute, time.Millisecond)
}
