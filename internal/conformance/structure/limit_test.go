package structure_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// chain returns classes from "2", below NSObject, down to one at the given depth.
// Each is named after its depth, and the deepest is listed first.
func chain(depth int) (defs classes) {
	for ; depth > 2; depth-- {
		defs = append(defs, objc.ClassDef{Name: strconv.Itoa(depth), Super: strconv.Itoa(depth - 1)})
	}
	return append(defs, objc.ClassDef{Name: "2", Methods: is("top")})
}

var deepest = strconv.Itoa(objc.MaxDepth)

func TestMaxDepth_WorksAtTheLimit(t *testing.T) {
	var ran journal
	deep := image("deep", chain(objc.MaxDepth))
	deep.Classes[0].Load = ran.receiver
	rt := launch(t, deep)
	ran.expect(t, deepest)
	o := instance(rt.Class(deepest))
	assert.Equal(t, "top", who.Send(o))

	plugin := image("plugin", nil, category{Class: "2", Methods: is("category")})
	require.NoError(t, rt.Load(plugin))
	assert.Equal(t, "category", who.Send(o))
	assert.Len(t, o.Class().Trace("init").Steps, objc.MaxDepth)
	assert.NoError(t, rt.Unload(deep, plugin))
}

func TestMaxDepth_InheritedInitialize(t *testing.T) {
	defs, calls := chain(objc.MaxDepth), 0
	defs[len(defs)-1].Initialize = func(*objc.Class) { calls++ }
	touch(launch(t, image("deep", defs)).Class(deepest))
	assert.Equal(t, objc.MaxDepth-1, calls)
}

func TestMaxDepth_RefusesOneMore(t *testing.T) {
	all := faults(t, objc.NewRuntime().Load(image("deep", chain(objc.MaxDepth+100))))
	require.Len(t, all, 1)
	assert.ErrorIs(t, all[0], objc.ErrLimit)
	assert.Equal(t, strconv.Itoa(objc.MaxDepth+1), all[0].Class)

	rt := launch(t, image("deep", chain(objc.MaxDepth)), family)
	leaf := rt.Class(deepest)
	assert.ErrorIs(t, rt.Load(image("more", classes{{Name: "More", Super: deepest}})), objc.ErrLimit)
	assert.ErrorIs(t, errOf(rt.AllocateClassPair(leaf, "More", objc.Layout{})), objc.ErrLimit)
	assert.ErrorIs(t, errOf(rt.Class("Sub").SetSuperclass(leaf)), objc.ErrLimit)
	assert.ErrorIs(t, errOf(rt.Class("Super").SetSuperclass(leaf.Superclass())), objc.ErrLimit, "its subclass would be too deep")
	assert.NoError(t, errOf(rt.Class("Sub").SetSuperclass(leaf.Superclass())))
}

func TestMaxDepth_SetSuperclassCountsLazyDescendants(t *testing.T) {
	rt := launch(t, image("deep", chain(objc.MaxDepth)), family)
	assert.ErrorIs(t, errOf(rt.Class("2").SetSuperclass(rt.Class("Super"))), objc.ErrLimit)
}

func TestMaxDepth_Protocols(t *testing.T) {
	defs := protocols{{Name: "1", Required: selectors{who}}}
	for n := 2; n <= objc.MaxDepth+1; n++ {
		defs = append(defs, objc.ProtocolDef{Name: strconv.Itoa(n), Protocols: names{strconv.Itoa(n - 1)}})
	}
	rt := launch(t, &objc.Image{Protocols: defs[:objc.MaxDepth]})
	assert.True(t, rt.Protocol(deepest).ConformsTo(rt.Protocol("1")))
	assert.NotNil(t, rt.Protocol(deepest).Method("who", objc.RequiredMethod))
	assert.ErrorIs(t, errOf(rt.RegisterProtocol(defs[objc.MaxDepth])), objc.ErrLimit)

	slices.Reverse(defs)
	assert.ErrorIs(t, objc.NewRuntime().Load(&objc.Image{Protocols: defs}), objc.ErrLimit)
}
