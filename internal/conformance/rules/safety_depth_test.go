package rules_test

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
	return append(defs, objc.ClassDef{Name: "2", Methods: speaks("top")})
}

var deepest = strconv.Itoa(objc.MaxDepth)

func TestMaxDepth_WorksAtTheLimit(t *testing.T) {
	var ran journal
	deep := image("deep", chain(objc.MaxDepth))
	deep.Classes[0].Load = ran.receiver
	w := launch(t, deep)
	ran.expect(t, deepest)
	o := instance(w.Class(deepest))
	assert.Equal(t, "top", speak.Send(o))

	plugin := image("plugin", nil, category{Class: "2", Methods: speaks("category")})
	require.NoError(t, w.Load(plugin))
	assert.Equal(t, "category", speak.Send(o))
	assert.Len(t, o.Class().Trace("init").Steps, objc.MaxDepth)
	assert.NoError(t, w.Unload(deep, plugin))
}

func TestMaxDepth_InheritedInitialize(t *testing.T) {
	defs, calls := chain(objc.MaxDepth), 0
	defs[len(defs)-1].Initialize = func(*objc.Class) { calls++ }
	touch(launch(t, image("deep", defs)).Class(deepest))
	assert.Equal(t, objc.MaxDepth-1, calls)
}

func TestMaxDepth_RefusesOneMore(t *testing.T) {
	all := faults(t, launch(t).Load(image("deep", chain(objc.MaxDepth+100))))
	require.Len(t, all, 1)
	assert.ErrorIs(t, all[0], objc.ErrLimit)
	assert.Equal(t, strconv.Itoa(objc.MaxDepth+1), all[0].Class)

	w := launch(t, image("deep", chain(objc.MaxDepth)), family)
	leaf := w.Class(deepest)
	assert.ErrorIs(t, w.Load(image("more", classes{{Name: "More", Super: deepest}})), objc.ErrLimit)
	assert.ErrorIs(t, errOf(w.AllocateClassPair(leaf, "More", objc.Layout{})), objc.ErrLimit)
	assert.ErrorIs(t, errOf(w.Class("Sub").SetSuperclass(leaf)), objc.ErrLimit)
	assert.ErrorIs(t, errOf(w.Class("Super").SetSuperclass(leaf.Superclass())), objc.ErrLimit, "its subclass would be too deep")
	assert.NoError(t, errOf(w.Class("Sub").SetSuperclass(leaf.Superclass())))
}

func TestMaxDepth_SetSuperclassCountsLazyDescendants(t *testing.T) {
	w := launch(t, image("deep", chain(objc.MaxDepth)), family)
	assert.ErrorIs(t, errOf(w.Class("2").SetSuperclass(w.Class("Super"))), objc.ErrLimit)
}

func TestMaxDepth_Protocols(t *testing.T) {
	defs := protocols{{Name: "1", Required: selectors{speak}}}
	for n := 2; n <= objc.MaxDepth+1; n++ {
		defs = append(defs, objc.ProtocolDef{Name: strconv.Itoa(n), Protocols: names{strconv.Itoa(n - 1)}})
	}
	w := launch(t, &objc.Image{Protocols: defs[:objc.MaxDepth]})
	assert.True(t, w.Protocol(deepest).ConformsTo(w.Protocol("1")))
	assert.NotNil(t, w.Protocol(deepest).Method("speak", objc.RequiredMethod))
	assert.ErrorIs(t, errOf(w.RegisterProtocol(defs[objc.MaxDepth])), objc.ErrLimit)

	slices.Reverse(defs)
	assert.ErrorIs(t, launch(t).Load(&objc.Image{Protocols: defs}), objc.ErrLimit)
}
