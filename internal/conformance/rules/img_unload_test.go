package rules_test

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
		{Name: "A", Methods: methods{says(objc.NewSel0[string]("bundled"), ""), objc.SelDealloc.Impl(func(*objc.Object) { ran.note("dealloc") })}},
		{Name: "Lazy", Super: "A", Initialize: ran.receiver},
	})
	bundle.Protocols = protocols{{Name: "P"}}
	w := launch(t, bundle)
	c, lazy := w.Class("A"), w.peek("Lazy")
	survivor, value := instance(c), instance(c)
	require.NoError(t, errOf(objc.Perform(survivor, "bundled")))
	require.NoError(t, objc.SetAssociation(c, speak, value, objc.RetainNonatomic))
	require.NoError(t, objc.Release(value))

	require.NoError(t, w.Unload(bundle))
	assert.Nil(t, w.Class("A"))
	assert.Len(t, w.snapshot().Classes, 1)
	assert.Equal(t, names{"libobjc"}, w.snapshot().Images)
	assert.Nil(t, w.Protocol("P"))
	assert.True(t, found(objc.LookupSel("bundled")))
	assert.ErrorIs(t, errOf(objc.Perform(lazy, "class")), objc.ErrDisposed)
	assert.ErrorIs(t, c.AddMethods(says(speak, "")), objc.ErrDisposed)
	ran.expect(t)

	require.NoError(t, w.Load(bundle))
	assert.NoError(t, errOf(objc.Perform(instance(w.Class("A")), "bundled")))
	assert.ErrorIs(t, errOf(objc.Perform(survivor, "bundled")), objc.ErrDisposed, "a reloaded class is another class")
}

func TestIMG09_UnloadInsideLoadCancelsQueuedCalls(t *testing.T) {
	var ran journal
	loads := func(name string) *objc.Image {
		return image(name, classes{{Name: name, Load: ran.receiver}}, category{Class: "NSObject", Load: ran.notes(name + "'s category")})
	}
	self, nested, unscheduled := loads("Self"), loads("Nested"), loads("Unscheduled")
	self.Classes = append(classes{{Name: "Quitter", Load: func(c *objc.Class) {
		assert.NoError(t, c.Runtime().Load(nested))
		assert.NoError(t, c.Runtime().Unload(self, nested, unscheduled))
	}}}, self.Classes...)

	w := launch(t, self, unscheduled, loads("Kept"))
	ran.expect(t, "Kept", "Kept's category")
	assert.Equal(t, names{"libobjc", "Kept"}, w.snapshot().Images)
}

func TestIMG10_HiddenMethodsAnswerAgain(t *testing.T) {
	plugin := func(name string) *objc.Image {
		return image(name, nil, category{
			Class: "Super", Name: name, Methods: speaks(name), ClassMethods: speaks(name), Properties: properties{{Name: name}}, Protocols: names{"P"},
		})
	}
	one, two, three := plugin("One"), plugin("Two"), plugin("Three")
	w := launch(t, protocolP, family, one, two, three)
	super, sub := w.Class("Super"), w.Class("Sub")
	receivers := []objc.ID{instance(sub), sub}
	require.Equal(t, names{"Three", "Three"}, each(receivers, speak.Send))

	require.NoError(t, w.Unload(two))
	assert.Equal(t, names{"Three", "Three"}, each(receivers, speak.Send))
	require.NoError(t, w.Unload(three))
	assert.Equal(t, names{"One", "One"}, each(receivers, speak.Send))
	require.NoError(t, w.Unload(one))
	assert.Equal(t, "Super", speak.Send(receivers[0]))
	assert.ErrorIs(t, errOf(objc.Perform(sub, "speak")), objc.ErrUnrecognized)
	assert.Equal(t, names{"Super"}, texts(super.Inspect().RWE), "no property or protocol stays")
	assert.Empty(t, super.Categories())
}

func TestIMG10_QueuedHalvesLeaveToo(t *testing.T) {
	plugin := image("plugin", nil, category{Class: "Super", Name: "Gone", Methods: speaks("gone"), ClassMethods: speaks("gone")})
	w := launch(t, family, plugin, image("kept", nil, category{Class: "Super", Name: "Kept", Methods: methods{says(other, "")}}))
	require.NoError(t, w.Unload(plugin))
	require.False(t, w.peek("Super").Inspect().Realized)

	c := w.Class("Super")
	assert.Equal(t, names{"Super(Kept)", "Super"}, texts(c.Inspect().RWE))
	assert.False(t, c.Metaclass().Inspect().HasRWE)
}

func TestIMG10_UnloadIsRefusedWhileSomethingBuildsOnTheImage(t *testing.T) {
	for culprit, dependent := range map[string]*objc.Image{
		"Leaf":     image("dependent", classes{{Name: "Leaf", Super: "Sub"}}),
		"Sub(Cat)": image("dependent", nil, category{Class: "Sub", Name: "Cat", Methods: speaks("")}),
	} {
		innocent := image("innocent", nil, category{Class: "NSObject", Methods: speaks("")})
		w := launch(t, innocent, family, dependent)
		before := w.snapshot()
		err := w.Unload(innocent, family)
		assert.ErrorIs(t, err, objc.ErrInUse)
		assert.ErrorContains(t, err, culprit)
		assert.Equal(t, before, w.snapshot())
		assert.NoError(t, w.Unload(family, dependent), "they can leave together")
	}

	w := launch(t, family)
	c := w.pair("Sub", "Pair")
	assert.ErrorIs(t, w.Unload(family), objc.ErrInUse)
	require.NoError(t, errOf(c.SetSuperclass(w.Class("NSObject"))))
	assert.NoError(t, w.Unload(family))
}

func TestUnloadRefusesBadArguments(t *testing.T) {
	w := launch(t, family)
	before := w.snapshot()
	assert.ErrorIs(t, w.Unload(family, nil), objc.ErrInvalid)
	assert.ErrorIs(t, w.Unload(family, protocolP), objc.ErrNotFound)
	assert.ErrorIs(t, w.Unload(family, family), objc.ErrNotFound)
	assert.ErrorIs(t, w.Unload(family, w.Class("NSObject").Image()), objc.ErrInUse)
	assert.Equal(t, before, w.snapshot())
}

func TestLoadingAndUnloadingLeavesTheHeapFlat(t *testing.T) {
	w := launch(t, family)
	host := instance(w.Class("Super"))
	heapAfter := func(rounds int) int {
		for range rounds {
			plugin := image("plugin", classes{{Name: "Plugin", Super: "Super", Load: nothing}, {Name: "Lazy"}},
				category{Class: "Super", Methods: speaks("plugin"), Protocols: names{"P"}, Load: nothing},
				category{Class: "Sub", Methods: speaks("waits")})
			plugin.Protocols = protocolP.Protocols
			require.NoError(t, w.Load(plugin))
			require.Equal(t, speak.Send(host), speak.Send(instance(w.Class("Plugin"))))
			require.NoError(t, w.Unload(plugin))
		}
		return heapInUse()
	}
	const rounds = 10_000
	before := heapAfter(100)
	assert.Less(t, heapAfter(rounds)-before, 4*rounds, "less than a pointer for each round")
	runtime.KeepAlive(w)
}
