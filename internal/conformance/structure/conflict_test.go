package structure_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func TestH1_TwoCategoriesDefineOneMethod(t *testing.T) {
	one := image("one", nil, category{Class: "Super", Name: "One", Methods: is("One")})
	two := image("two", nil, category{Class: "Super", Name: "Two", Methods: is("Two")})
	rt := launch(t, family, one, two)
	check := func() {
		clashes := rt.Conflicts().Clashes
		require.Equal(t, names{"-[Super who]: Super(Two) in two hides Super(One) in one, Super in family"}, texts(clashes))
		assert.Same(t, two, clashes[0].Winner.Image())
		assert.Equal(t, []*objc.Image{one, family}, each(clashes[0].Losers, objc.List.Image))
	}
	check()
	assert.False(t, peek(rt, "Super").Inspect().Realized)
	assert.Equal(t, "Two", who.Send(instance(rt.Class("Super"))))
	check()

	require.NoError(t, rt.Unload(one, two))
	assert.Zero(t, rt.Conflicts())
}

func TestH1_AStrictLoadRefusesAndChangesNothing(t *testing.T) {
	var ran journal
	plugin := func(name string) *objc.Image {
		return image(name, nil, category{Class: "Sub", Name: name, Methods: is(name), ClassMethods: is(name), Load: ran.note(name)})
	}
	refused := func(rt *objc.Runtime, images ...*objc.Image) {
		before := worldOf(rt)
		all := faults(t, rt.LoadStrict(images...))
		require.Len(t, all, 2)
		assert.ErrorIs(t, all[0], objc.ErrConflict)
		assert.ErrorContains(t, all[0], "-[Sub who]: Sub(Two) in Two hides Sub(One) in One")
		assert.ErrorContains(t, all[1], "+[Sub who]")
		assert.Equal(t, before, worldOf(rt))
		ran.expect(t)
	}
	refused(objc.NewRuntime(), family, plugin("One"), plugin("Two"))
	rt := launch(t, family)
	refused(rt, plugin("One"), plugin("Two"))

	require.NoError(t, rt.LoadStrict(plugin("One")), "hiding an inherited method is no clash")
	ran.expect(t, "One")
	refused(rt, plugin("Two"))
}

func TestLoadStrictJudgesOnlyWhatItBrings(t *testing.T) {
	clashing := image("clashing", nil, category{Class: "Super", Methods: is("")})
	assert.ErrorIs(t, launch(t, family).LoadStrict(clashing), objc.ErrConflict, "a category against its class")
	assert.NoError(t, launch(t, family, clashing).LoadStrict(image("later", nil, category{Class: "Super", Methods: methods{says(other, "")}})))
}

func TestAClashSurvivesMerging(t *testing.T) {
	merged := link(t, objc.Linker{}, objectFiles(false, 0)...)
	assert.Equal(t, names{"-[A who]: A in app hides A in app, A in app"}, texts(launch(t, merged).Conflicts().Clashes))
	assert.ErrorIs(t, objc.NewRuntime().LoadStrict(merged), objc.ErrConflict)
}

func TestH2_ACategoryHidesAnInheritedMethod(t *testing.T) {
	work := methods{other.Impl(func(self *objc.Object) string { return who.Send(self) }), says(who, "Root")}
	rt := launch(t,
		image("app", classes{{Name: "Root", Methods: work}, {Name: "Sub", Super: "Root"}, {Name: "Overrides", Super: "Root", Methods: is("own")}}),
		image("plugin", nil, category{Class: "Sub", Name: "Cat", Methods: is("category")}))

	assert.Equal(t, names{"-[Sub who]: Sub(Cat) in plugin hides Root in app"}, texts(rt.Conflicts().Shadows))
	assert.Empty(t, rt.Conflicts().Clashes)
	assert.Equal(t, "category", other.Send(instance(rt.Class("Sub"))))
	assert.Equal(t, "Root", other.Send(instance(rt.Class("Root"))))
}

func TestH3_EveryLoadRunsButOneInitialize(t *testing.T) {
	var ran journal
	on := func(name string) category {
		return category{Class: "A", Name: name, Load: ran.note("load " + name), Initialize: ran.note("initialize " + name)}
	}
	rt := launch(t, image("app", classes{{Name: "A", Load: ran.note("load A"), Initialize: ran.note("initialize A")}}, on("One"), on("Two")))
	touch(rt.Class("A"))

	ran.expect(t, "load A", "load One", "load Two", "initialize Two")
	assert.Equal(t, names{"+[A initialize]: A(Two) in app hides A(One) in app, A in app"}, texts(rt.Conflicts().Clashes))
	assert.Empty(t, rt.Conflicts().Shadows)
}
