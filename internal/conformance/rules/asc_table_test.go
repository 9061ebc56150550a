package rules_test

import (
	"fmt"
	"reflect"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func address(p any) uintptr { return reflect.ValueOf(p).Pointer() }

func TestASC13_TheTableListsBothLevelsUnderDisguisedKeys(t *testing.T) {
	w := zoo(t)
	stone, foreign, class := w.new("Stone"), new(node), w.Class("Dog")
	label.Set(stone, "a")
	require.NoError(t, objc.SetAssociation(stone, speak, 2, objc.CopyAtomic))
	require.NoError(t, label.SetForeign(w.Runtime, foreign, "b"))
	label.Set(class, "c")
	label.Set(zoo(t).Class("Dog"), "of another runtime")

	listed := map[uintptr]objc.AssociationOwner{}
	var addresses []uintptr
	for _, owner := range w.Associations() {
		listed[^owner.Disguised], addresses = owner, append(addresses, ^owner.Disguised)
	}
	require.Len(t, addresses, 3)
	assert.IsIncreasing(t, addresses)
	assert.Equal(t, "Stone", listed[address(stone)].Name)
	assert.Equal(t, "*rules_test.node", listed[address(foreign)].Name)
	assert.Equal(t, "class Dog", listed[address(class)].Name)
	assert.ElementsMatch(t, []objc.Association{
		{Key: "label", Policy: objc.RetainNonatomic, Value: "a"}, {Key: "speak", Policy: objc.CopyAtomic, Value: 2},
	}, listed[address(stone)].Associations)
}

func TestASC14_AnOwnersTableDoublesOnReachingThreeQuarters(t *testing.T) {
	w := zoo(t)
	x, keys := w.new("Stone"), 0
	w.Observe(func(e objc.Event) {
		if e.Kind == objc.EventTableGrown && e.Growth.Level == 2 {
			assert.Equal(t, ^address(x), e.Owner)
			w.notef("key %d: %d to %d", keys, e.Growth.From, e.Growth.To)
		}
	})
	for keys = 1; keys < 48; keys++ {
		objc.NewKey[int]("", objc.Assign).Set(x, keys)
	}
	w.expect(t, "key 1: 0 to 4", "key 3: 4 to 8", "key 6: 8 to 16", "key 12: 16 to 32", "key 24: 32 to 64")
	assert.Equal(t, 64, w.Associations()[0].Buckets)
	runtime.KeepAlive(x)
}

func TestASC14_EachShardIsAPowerOfTwoUnderThreeQuartersFull(t *testing.T) {
	w := zoo(t)
	grown := map[int]int{}
	w.Observe(func(e objc.Event) {
		if e.Kind == objc.EventTableGrown && e.Growth.Level == 1 {
			assert.Equal(t, max(4, 2*grown[e.Growth.Shard]), e.Growth.To)
			grown[e.Growth.Shard] = e.Growth.To
		}
	})
	owners := make([]*objc.Object, 1000)
	for i := range owners {
		owners[i] = w.new("Stone")
		label.Set(owners[i], "")
	}
	counts := map[int]int{}
	for _, owner := range w.Associations() {
		counts[owner.Shard]++
		require.Equal(t, grown[owner.Shard], owner.ShardBuckets)
		require.Less(t, 4*counts[owner.Shard], 3*owner.ShardBuckets)
	}
	assert.Greater(t, len(counts), 1)
	runtime.KeepAlive(owners)
}

func TestEvents_OfAssociationsAndDealloc(t *testing.T) {
	w := zoo(t)
	x, foreign := w.animal("x"), new(node)
	names := map[uintptr]string{^address(x): "x", ^address(foreign): "foreign"}
	w.watch(func(e objc.Event) string {
		if e.Kind == objc.EventDealloc {
			return fmt.Sprint(names[e.Owner], " ", e.Class)
		}
		return fmt.Sprintf("%s %s %s=%v (%v)", names[e.Owner], e.Name, e.Association.Key, e.Association.Value, e.Reason)
	}, objc.EventAssociationSet, objc.EventAssociationReleased, objc.EventDealloc)

	label.Set(x, "1")
	w.expect(t, "association set: x Animal label=1 (none)")
	label.Set(x, "2")
	w.expect(t, "association set: x Animal label=2 (none)", "association released: x Animal label=1 (replaced)")
	label.Get(x)
	label.Remove(x)
	label.Remove(x)
	w.expect(t, "association released: x Animal label=2 (removed)")
	label.Set(x, "3")
	w.release(x)
	w.expect(t, "association set: x Animal label=3 (none)", "dealloc: x Animal", "dealloc x", "association released: x Animal label=3 (owner deallocated)")

	require.NoError(t, label.SetForeign(w.Runtime, foreign, "4"))
	w.RemoveForeignAssociations(foreign)
	w.expect(t, "association set: foreign *rules_test.node label=4 (none)", "association released: foreign *rules_test.node label=4 (removed)")
	w.release(w.new("Stone"))
	w.expect(t, "dealloc:  Stone")
}

func TestASC10_AReleaseIsReportedToItsOwnersRuntime(t *testing.T) {
	here, there := zoo(t), zoo(t)
	key := objc.NewKey[*Animal]("key", objc.RetainNonatomic)
	owner, value := here.animal("owner"), there.animal("value")
	key.Set(owner, value)
	key.Set(value, there.animal("inner"))
	there.release(value)
	released := map[*world]int{}
	for _, w := range []*world{here, there} {
		w.Observe(func(e objc.Event) {
			if e.Kind == objc.EventAssociationReleased {
				released[w]++
			}
		})
	}
	here.release(owner)
	assert.Equal(t, map[*world]int{here: 1, there: 1}, released)
}
