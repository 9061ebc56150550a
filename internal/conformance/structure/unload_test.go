package structure_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// Upstream: objc4/unload.m
func TestIMG09_ClassesAndProtocolsGoAndSelectorsStay(t *testing.T) {
	var ran journal
	bundle := image("bundle", classes{
		{Name: "A", Methods: methods{says(objc.NewSel0[string]("bundled"), ""), objc.SelDealloc.Impl(func(*objc.Object) { ran.add("dealloc") })}},
		{Name: "Lazy", Super: "A", Initialize: ran.receiver},
	})
	bundle.Protocols = protocols{{Name: "P"}}
	rt := launch(t, bundle)
	c, lazy := rt.Class("A"), peek(rt, "Lazy")
	survivor, value := instance(c), instance(c)
	require.NoError(t, errOf(objc.Perform(survivor, "bundled")))
	require.NoError(t, objc.SetAssociation(c, who, value, objc.RetainNonatomic))
	require.NoError(t, objc.Release(value))

	require.NoError(t, rt.Unload(bundle))
	assert.Nil(t, rt.Class("A"))
	assert.Len(t, worldOf(rt).Classes, 1)
	assert.Equal(t, names{"libobjc"}, worldOf(rt).Images)
	assert.Nil(t, rt.Protocol("P"))
	assert.True(t, found(objc.LookupSel("bundled")))
	assert.ErrorIs(t, errOf(objc.Perform(lazy, "class")), objc.ErrDisposed)
	assert.ErrorIs(t, c.AddMethods(says(who, "")), objc.ErrDisposed)
	ran.expect(t)

	require.NoError(t, rt.Load(bundle))
	assert.NoError(t, errOf(objc.Perform(instance(rt.Class("A")), "bundled")))
	assert.ErrorIs(t, errOf(objc.Perform(survivor, "bundled")), objc.ErrDisposed, "a reloaded class is another class")
}

func TestIMG09_UnloadInsideLoadCancelsQueuedCalls(t *testing.T) {
	var ran journal
	loads := func(name string) *objc.Image {
		return image(name, classes{{Name: name, Load: ran.receiver}}, category{Class: "NSObject", Load: ran.note(name + "'s category")})
	}
	self, nested, unscheduled := loads("Self"), loads("Nested"), loads("Unscheduled")
	self.Classes = append(classes{{Name: "Quitter", Load: func(c *objc.Class) {
		assert.NoError(t, c.Runtime().Load(nested))
		assert.NoError(t, c.Runtime().Unload(self, nested, unscheduled))
	}}}, self.Classes...)

	rt := launch(t, self, unscheduled, loads("Kept"))
	ran.expect(t, "Kept", "Kept's category")
	assert.Equal(t, names{"libobjc", "Kept"}, worldOf(rt).Images)
}

func TestIMG10_HiddenMethodsAnswerAgain(t *testing.T) {
	plugin := func(name string) *objc.Image {
		return image(name, nil, category{
			Class: "Super", Name: name, Methods: is(name), ClassMethods: is(name), Properties: properties{{Name: name}}, Protocols: names{"P"},
		})
	}
	one, two, three := plugin("One"), plugin("Two"), plugin("Three")
	rt := launch(t, protocolP, family, one, two, three)
	super, sub := rt.Class("Super"), rt.Class("Sub")
	receivers := []objc.ID{instance(sub), sub}
	require.Equal(t, names{"Three", "Three"}, each(receivers, who.Send))

	require.NoError(t, rt.Unload(two))
	assert.Equal(t, names{"Three", "Three"}, each(receivers, who.Send))
	require.NoError(t, rt.Unload(three))
	assert.Equal(t, names{"One", "One"}, each(receivers, who.Send))
	require.NoError(t, rt.Unload(one))
	assert.Equal(t, "Super", who.Send(receivers[0]))
	assert.ErrorIs(t, errOf(objc.Perform(sub, "who")), objc.ErrUnrecognized)
	assert.Equal(t, names{"Super"}, texts(super.Inspect().RWE), "no property or protocol stays")
	assert.Empty(t, super.Categories())
}

func TestIMG10_QueuedHalvesLeaveToo(t *testing.T) {
	plugin := image("plugin", nil, category{Class: "Super", Name: "Gone", Methods: is("gone"), ClassMethods: is("gone")})
	rt := launch(t, family, plugin, image("kept", nil, category{Class: "Super", Name: "Kept", Methods: methods{says(other, "")}}))
	require.NoError(t, rt.Unload(plugin))
	require.False(t, peek(rt, "Super").Inspect().Realized)

	c := rt.Class("Super")
	assert.Equal(t, names{"Super(Kept)", "Super"}, texts(c.Inspect().RWE))
	assert.False(t, c.Metaclass().Inspect().HasRWE)
}

func TestIMG10_UnloadIsRefusedWhileSomethingBuildsOnTheImage(t *testing.T) {
	for culprit, dependent := range map[string]*objc.Image{
		"Leaf":     image("dependent", classes{{Name: "Leaf", Super: "Sub"}}),
		"Sub(Cat)": image("dependent", nil, category{Class: "Sub", Name: "Cat", Methods: is("")}),
	} {
		innocent := image("innocent", nil, category{Class: "NSObject", Methods: is("")})
		rt := launch(t, innocent, family, dependent)
		before := worldOf(rt)
		err := rt.Unload(innocent, family)
		assert.ErrorIs(t, err, objc.ErrInUse)
		assert.ErrorContains(t, err, culprit)
		assert.Equal(t, before, worldOf(rt))
		assert.NoError(t, rt.Unload(family, dependent), "they can leave together")
	}

	rt := launch(t, family)
	c := pair(t, rt.Class("Sub"), "Pair")
	assert.ErrorIs(t, rt.Unload(family), objc.ErrInUse)
	require.NoError(t, errOf(c.SetSuperclass(rt.Class("NSObject"))))
	assert.NoError(t, rt.Unload(family))
}

func TestUnloadRefusesBadArguments(t *testing.T) {
	rt := launch(t, family)
	before := worldOf(rt)
	assert.ErrorIs(t, rt.Unload(family, nil), objc.ErrInvalid)
	assert.ErrorIs(t, rt.Unload(family, protocolP), objc.ErrNotFound)
	assert.ErrorIs(t, rt.Unload(family, family), objc.ErrNotFound)
	assert.ErrorIs(t, rt.Unload(family, rt.Class("NSObject").Image()), objc.ErrInUse)
	assert.Equal(t, before, worldOf(rt))
}

func TestLoadingAndUnloadingLeavesTheHeapFlat(t *testing.T) {
	rt := launch(t, family)
	host := instance(rt.Class("Super"))
	heapAfter := func(rounds int) int64 {
		for range rounds {
			plugin := image("plugin", classes{{Name: "Plugin", Super: "Super", Load: nothing}, {Name: "Lazy"}},
				category{Class: "Super", Methods: is("plugin"), Protocols: names{"P"}, Load: nothing},
				category{Class: "Sub", Methods: is("waits")})
			plugin.Protocols = protocolP.Protocols
			require.NoError(t, rt.Load(plugin))
			require.Equal(t, who.Send(host), who.Send(instance(rt.Class("Plugin"))))
			require.NoError(t, rt.Unload(plugin))
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	const rounds = 10_000
	before := heapAfter(100)
	assert.Less(t, heapAfter(rounds)-before, int64(4*rounds), "less than a pointer for each round")
	runtime.KeepAlive(rt)
}
