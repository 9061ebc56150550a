package owners

import (
	"reflect"
	"runtime"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type (
	record struct{ slot *Slot[record] }
	node   struct{ _ *node }
)

func add(t *Table[record], owner *node) *Slot[record] {
	r, _ := t.AddForeign(unsafe.Pointer(owner), reflect.TypeOf(owner), func(r *record, slot *Slot[record]) { r.slot = slot })
	return r.slot
}

func TestH14_AWriterHoldsUpFewOtherOwners(t *testing.T) {
	table, nodes := New[record](), make([]node, 400)
	busy, _ := table.locate(Disguise(unsafe.Pointer(&nodes[0])))
	busy.mu.Lock()
	defer busy.mu.Unlock()
	free := 0
	for i := range nodes {
		if s, _ := table.locate(Disguise(unsafe.Pointer(&nodes[i]))); s.mu.TryLock() {
			s.mu.Unlock()
			add(table, &nodes[i])
			free++
		}
	}
	assert.Greater(t, free, len(nodes)*3/4)
}

func TestACollectedOwnerLeavesNoSlotAndHoldsNothing(t *testing.T) {
	table, value := New[record](), new(node)
	for range 100 {
		slot := add(table, new(node))
		for range 2 {
			require.True(t, table.Hold(slot, unsafe.Pointer(value)))
		}
	}
	assert.Eventually(t, func() bool {
		runtime.GC()
		for i := range Shards {
			if slots, _ := table.Shard(i); len(slots) > 0 {
				return false
			}
		}
		return true
	}, time.Minute, time.Millisecond)
	assert.Empty(t, table.chains.held)
	runtime.KeepAlive(value)
}
