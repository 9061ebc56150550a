package stress_test

import (
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// The policies alternate, since a value can replace its like in place but an unlike one cannot.
var retaining = []objc.Policy{objc.RetainAtomic, objc.RetainAtomic, objc.RetainNonatomic}

func TestASC04_RacingSetsAndRemovalsReleaseEachValueOnce(t *testing.T) {
	rt := objc.NewRuntime()
	owner, key := instance(rt, "NSObject"), objc.NewKey[*objc.Object]("shared", objc.RetainAtomic)
	values := []*objc.Object{instance(rt, "NSObject"), instance(rt, "NSObject"), instance(rt, "NSObject")}
	together(t, each(4, func(i int) {
		for n := range 20_000 {
			switch {
			case i == 0 && n%2 == 0:
				key.Remove(owner)
			case i == 0:
				objc.RemoveAssociations(owner)
			default:
				assert.NoError(t, objc.SetAssociation(owner, key, values[i-1], retaining[n%len(retaining)]))
			}
		}
	})...)

	key.Remove(owner)
	for _, v := range values {
		assert.EqualValues(t, 1, objc.RetainCount(v))
	}
}

func TestASC04_AKeyIsNeverAbsentWhileItsValueIsReplaced(t *testing.T) {
	rt := objc.NewRuntime()
	owner, key, v := instance(rt, "NSObject"), objc.NewKey[*int]("shared", objc.RetainAtomic), new(int)
	key.Set(owner, v)
	var wrong atomic.Int32
	together(t, each(4, func(i int) {
		for n := range 20_000 {
			if i%2 == 0 {
				assert.NoError(t, objc.SetAssociation(owner, key, v, retaining[n%len(retaining)]))
			}
			if got, _ := key.Get(owner); got != v {
				wrong.Add(1)
			}
		}
	})...)
	assert.Zero(t, wrong.Load())
}

func TestH14_ARaceOnANewOwnerLeavesOneEntry(t *testing.T) {
	rt, key := objc.NewRuntime(), objc.NewKey[int]("first", objc.Assign)
	var owners []any
	for range 200 {
		owners = append(owners, instance(rt, "NSObject"), new(string))
	}
	together(t, each(4, func(i int) {
		for _, owner := range owners {
			assert.NoError(t, key.SetForeign(rt, owner, i))
		}
	})...)

	entries := rt.Associations()
	require.Len(t, entries, len(owners))
	runtime.KeepAlive(owners)
	for _, entry := range entries {
		assert.Len(t, entry.Associations, 1)
	}
}
