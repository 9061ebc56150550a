package macho

import (
	"fmt"
	"testing"

	"github.com/objc/objc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// load gives a runtime with the files in it, and the +load calls that it made.
func load(t *testing.T, paths ...string) (rt *objc.Runtime, calls []string) {
	t.Helper()
	rt = objc.NewRuntime()
	rt.Observe(func(e objc.Event) {
		if e.Kind == objc.EventLoadCalled {
			m := Method{Image: e.Image.Name, Class: e.Class.Name(), Category: e.Category.Name(), Selector: "load", Metaclass: true}
			calls = append(calls, m.String())
		}
	})
	require.NoError(t, rt.Load(read(t, paths...).Images()...))
	return rt, calls
}

func describe(conflicts []objc.Conflict) []string { return convert(conflicts, objc.Conflict.String) }

func TestLOAD05_DemoLoadOrder(t *testing.T) {
	_, calls := load(t, demoApp)
	assert.Equal(t, []string{
		"+[Store load] in Core",
		"+[DiskStore load] in Core",
		"+[Tracker load] in Analytics",
		"+[Store(Tracking) load] in Analytics",
		"+[AppDelegate load] in Demo",
		"+[DiskStore(Demo) load] in Demo",
	}, calls)
}

func TestCAT07_H38_DemoConflicts(t *testing.T) {
	rt, _ := load(t, demoApp)
	conflicts := rt.Conflicts()
	assert.Equal(t, []string{
		"-[NSString trimmed]: NSString(Core) in Core hides NSString(Analytics) in Analytics",
		"-[Store save]: Store(Tracking) in Analytics hides Store in Core",
		"-[Cache clear]: Cache in Core hides Cache in Core",
	}, describe(conflicts.Clashes))
	assert.Equal(t, []string{"-[DiskStore flush]: DiskStore(Demo) in Demo hides Store in Core"}, describe(conflicts.Shadows))
	assert.Equal(t, "Analytics", rt.Class("Logger").Image().Name)
}

func TestIMG08_ReferenceFollowsTheLinkNotTheName(t *testing.T) {
	rt, _ := load(t, bin("client.dylib"), bin("umbrella.dylib"), analytics, core)
	assert.Equal(t, "Core", rt.Class("Logger").Image().Name)
	assert.Contains(t, describe(rt.Conflicts().Clashes), "-[Logger log]: Logger(Client) in client.dylib hides Logger in Analytics")
}

func TestIMG08_ClassOfAMissingLibraryIsNotItsNamesake(t *testing.T) {
	rt, _ := load(t, bin("client.dylib"), core)
	assert.Equal(t, "(placeholders)", rt.Class("Logger").Image().Name)
	assert.Equal(t, []string{"-[Cache clear]: Cache in Core hides Cache in Core"}, describe(rt.Conflicts().Clashes))
}

func TestPlaceholdersAreOnlyTheClassesNotGiven(t *testing.T) {
	assert.Equal(t, []string{"NSString"}, classNames(read(t, demoApp).Placeholders))
	assert.Equal(t, []string{"Store", "NSString"}, classNames(read(t, analytics).Placeholders))
	assert.Equal(t, []string{"Store"}, classNames(read(t, bin("plugin.bundle")).Placeholders))
	assert.Equal(t, []string{"NSString"}, classNames(read(t, bin("plugin.bundle"), core).Placeholders))
}

func TestMembersReachTheRuntime(t *testing.T) {
	rt, _ := load(t, bin("stripped.dylib"))
	shape, circle, text := rt.Class("Shape"), rt.Class("Circle"), rt.Class("NSString")
	assert.Nil(t, shape.Superclass())
	assert.Same(t, shape, circle.Superclass())
	assert.True(t, shape.Adopts(rt.Protocol("Named")), "through Drawable")
	assert.True(t, text.Adopts(rt.Protocol("Named")))
	assert.Equal(t, []objc.PropertyDef{{Name: "sides", Attributes: "Ti,D"}, {Name: "name", Attributes: "T@,R,D"}}, shape.Properties())
	assert.Equal(t, []objc.PropertyDef{{Name: "count", Attributes: "Ti,D"}}, circle.Metaclass().Properties())
	assert.Equal(t, []objc.PropertyDef{{Name: "blank", Attributes: "T@,R"}}, text.Metaclass().Properties())
	assert.Len(t, text.Properties(), 2)

	instance, class := shape.MissingMethods(rt.Protocol("Drawable"))
	assert.Equal(t, "[name] [layers]", fmt.Sprint(instance, class), "required and dynamic, so not implemented")
}

func TestStandInReportsItself(t *testing.T) {
	rt, _ := load(t, bin("classic.dylib"))
	got, err := objc.Perform(objc.Alloc[objc.Object](rt.Class("Circle")), "scaleBy:around:", 2, nil)
	require.NoError(t, err)
	assert.Equal(t, Method{Image: "classic.dylib", Class: "Circle", Selector: "scaleBy:around:"}, got)

	got, err = objc.Perform(rt.Class("NSString"), "blank")
	require.NoError(t, err)
	assert.Equal(t, "+[NSString(Shapes) blank] in classic.dylib", fmt.Sprint(got))
}

func TestSwiftClassesAndStubs(t *testing.T) {
	rt, _ := load(t, bin("ui.dylib"), bin("kit.dylib"))
	assert.Equal(t, "KITView", rt.Class("UI.Button").Superclass().Name())
	assert.Equal(t, "kit.dylib", rt.Class("KITView").Image().Name)

	panel := rt.Class("UI.Sheet").Superclass()
	assert.Equal(t, "UIKit.Panel", panel.Name())
	assert.True(t, panel.RespondsTo(objc.NewSel("refresh")), "its two symbols name one placeholder")

	assert.Equal(t, []string{"-[Kit.Lazy refresh]: Kit.Lazy(UI) in ui.dylib hides Kit.Lazy(Kit) in kit.dylib"}, describe(rt.Conflicts().Clashes))
	assert.Regexp(t, `^<Swift class at 0x\w+ in kit.dylib>$`, read(t, bin("kit.dylib")).Binaries[0].Image.Categories[1].Class)
}

func TestLOAD02_ClassesFollowTheNonLazyList(t *testing.T) {
	_, calls := load(t, bin("order.dylib"))
	require.Equal(t, []string{"+[A load] in order.dylib", "+[B load] in order.dylib"}, calls[:2])

	p := patch(t, bin("order.dylib"))
	swapPointers(p.section("__objc_nlclslist"))
	_, calls = load(t, p.save())
	assert.Equal(t, []string{"+[B load] in patched", "+[A load] in patched"}, calls[:2])
}

func TestLOAD03_CategoriesFollowTheNonLazyListAndWinnersTheOther(t *testing.T) {
	for section, want := range map[string]struct{ first, second, winner string }{
		"":                 {"One", "Two", "Two"},
		"__objc_nlcatlist": {"Two", "One", "Two"},
		"__objc_catlist":   {"One", "Two", "One"},
	} {
		p := patch(t, bin("order.dylib"))
		if section != "" {
			swapPointers(p.section(section))
		}
		rt, calls := load(t, p.save())
		assert.Equal(t, []string{"+[A(" + want.first + ") load] in patched", "+[A(" + want.second + ") load] in patched"}, calls[2:], section)
		assert.Equal(t, "A("+want.winner+")", rt.Conflicts().Clashes[0].Winner.String(), section)
	}
}

func TestLoadOutsideTheNonLazyListsIsNotCalled(t *testing.T) {
	p := patch(t, bin("order.dylib"))
	clear(p.section("__objc_nlclslist")[:8])
	clear(p.section("__objc_nlcatlist")[:8])
	_, calls := load(t, p.save())
	assert.Equal(t, []string{"+[B load] in patched", "+[A(Two) load] in patched"}, calls)
}

// Apple's linker adds __ARCLite__ in this way.
func TestUnlistedClassLoadsWithoutTakingItsName(t *testing.T) {
	p := patch(t, bin("order.dylib"))
	clear(p.section("__objc_classlist")[8:])
	rt, calls := load(t, p.save())
	assert.Contains(t, calls, "+[B@patched load] in patched")
	assert.Nil(t, rt.Class("B"))
}

func TestSuperclassCycleIsRefused(t *testing.T) {
	p := patch(t, bin("classic.dylib"))
	copy(p.at("_OBJC_CLASS_$_Shape")[8:], p.section("__objc_classlist")[8:])
	assert.ErrorIs(t, objc.NewRuntime().Load(read(t, p.save()).Images()...), objc.ErrCycle)
}

func TestProtocolOfAnotherBinaryIsAPlaceholder(t *testing.T) {
	p := patch(t, bin("chained.dylib"))
	chains, err := p.DyldChainedFixups()
	require.NoError(t, err)
	const bindToFirstImport = 1 << 63
	le.PutUint64(p.at("__OBJC_CATEGORY_PROTOCOLS_$_NSString_$_Shapes")[8:], bindToFirstImport)

	rt, _ := load(t, p.save())
	assert.True(t, rt.Class("NSString").Adopts(rt.Protocol(chains.Imports[0].Name)))
}
