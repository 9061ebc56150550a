package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func TestH1_TwoCategoriesDefineOneMethod(t *testing.T) {
	one := image("one", nil, category{Class: "Super", Name: "One", Methods: speaks("One")})
	two := image("two", nil, category{Class: "Super", Name: "Two", Methods: speaks("Two")})
	w := launch(t, family, one, two)
	check := func() {
		clashes := w.Conflicts().Clashes
		require.Equal(t, names{"-[Super speak]: Super(Two) in two hides Super(One) in one, Super in family"}, texts(clashes))
		assert.Same(t, two, clashes[0].Winner.Image())
		assert.Equal(t, []*objc.Image{one, family}, each(clashes[0].Losers, objc.List.Image))
	}
	check()
	assert.False(t, w.peek("Super").Inspect().Realized)
	assert.Equal(t, "Two", speak.Send(instance(w.Class("Super"))))
	check()

	require.NoError(t, w.Unload(one, two))
	assert.Zero(t, w.Conflicts())
}

func TestH1_AStrictLoadRefusesAndChangesNothing(t *testing.T) {
	var ran journal
	plugin := func(name string) *objc.Image {
		return image(name, nil, category{Class: "Sub", Name: name, Methods: speaks(name), ClassMethods: speaks(name), Load: ran.notes(name)})
	}
	refused := func(w *world, images ...*objc.Image) {
		before := w.snapshot()
		all := faults(t, w.LoadStrict(images...))
		require.Len(t, all, 2)
		assert.ErrorIs(t, all[0], objc.ErrConflict)
		assert.ErrorContains(t, all[0], "-[Sub speak]: Sub(Two) in Two hides Sub(One) in One")
		assert.ErrorContains(t, all[1], "+[Sub speak]")
		assert.Equal(t, before, w.snapshot())
		ran.expect(t)
	}
	refused(launch(t), family, plugin("One"), plugin("Two"))
	w := launch(t, family)
	refused(w, plugin("One"), plugin("Two"))

	require.NoError(t, w.LoadStrict(plugin("One")), "hiding an inherited method is no clash")
	ran.expect(t, "One")
	refused(w, plugin("Two"))
}

func TestLoadStrictJudgesOnlyWhatItBrings(t *testing.T) {
	clashing := image("clashing", nil, category{Class: "Super", Methods: speaks("")})
	assert.ErrorIs(t, launch(t, family).LoadStrict(clashing), objc.ErrConflict, "a category against its class")
	assert.NoError(t, launch(t, family, clashing).LoadStrict(image("later", nil, category{Class: "Super", Methods: methods{says(other, "")}})))
}

func TestAClashSurvivesMerging(t *testing.T) {
	merged := link(t, objc.Linker{}, objectFiles(false, 0)...)
	assert.Equal(t, names{"-[A speak]: A in app hides A in app, A in app"}, texts(launch(t, merged).Conflicts().Clashes))
	assert.ErrorIs(t, launch(t).LoadStrict(merged), objc.ErrConflict)
}

func TestH2_ACategoryHidesAnInheritedMethod(t *testing.T) {
	work := methods{other.Impl(func(self *objc.Object) string { return speak.Send(self) }), says(speak, "Root")}
	w := launch(t,
		image("app", classes{{Name: "Root", Methods: work}, {Name: "Sub", Super: "Root"}, {Name: "Overrides", Super: "Root", Methods: speaks("own")}}),
		image("plugin", nil, category{Class: "Sub", Name: "Cat", Methods: speaks("category")}))

	assert.Equal(t, names{"-[Sub speak]: Sub(Cat) in plugin hides Root in app"}, texts(w.Conflicts().Shadows))
	assert.Empty(t, w.Conflicts().Clashes)
	assert.Equal(t, "category", other.Send(instance(w.Class("Sub"))))
	assert.Equal(t, "Root", other.Send(instance(w.Class("Root"))))
}

func TestH3_EveryLoadRunsButOneInitialize(t *testing.T) {
	var ran journal
	on := func(name string) category {
		return category{Class: "A", Name: name, Load: ran.notes("load " + name), Initialize: ran.notes("initialize " + name)}
	}
	w := launch(t, image("app", classes{{Name: "A", Load: ran.notes("load A"), Initialize: ran.notes("initialize A")}}, on("One"), on("Two")))
	touch(w.Class("A"))

	ran.expect(t, "load A", "load One", "load Two", "initialize Two")
	assert.Equal(t, names{"+[A initialize]: A(Two) in app hides A(One) in app, A in app"}, texts(w.Conflicts().Clashes))
	assert.Empty(t, w.Conflicts().Shadows)
}
