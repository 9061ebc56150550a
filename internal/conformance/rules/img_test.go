package rules_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func TestIMG01_TheWholeBatchIsMappedBeforeAnyLoad(t *testing.T) {
	var ran journal
	launch(t,
		image("first", classes{{Name: "A", Load: func(c *objc.Class) { ran.note("sees " + c.Runtime().Class("B").Name()) }}}),
		image("second", classes{{Name: "B", Load: ran.receiver}}))
	ran.expect(t, "sees B", "B")
}

// Upstream: objc4/load-order.m, objc4/imageorder.m
func TestIMG02_ImagesAreProcessedInTheOrderGiven(t *testing.T) {
	var ran journal
	library := func(name string) *objc.Image {
		return image(name, classes{{Name: name, Load: ran.receiver}}, category{Class: "Super", Methods: speaks(name), Load: ran.notes(name + "'s category")})
	}
	a, b := library("A"), library("B")

	assert.Equal(t, "B", speak.Send(instance(launch(t, family, a, b).Class("Super"))))
	ran.expect(t, "A", "A's category", "B", "B's category")
	assert.Equal(t, "A", speak.Send(instance(launch(t, family, b, a).Class("Super"))))
	ran.expect(t, "B", "B's category", "A", "A's category")
}

// Upstream: objc4/imageAPIs.m
func TestIMG03_EachPassCoversTheWholeBatch(t *testing.T) {
	var ran journal
	first := image("first",
		classes{{Name: "Leaf", Super: "Mid", Protocols: names{"P"}, NonLazy: true, Initialize: ran.receiver}, {Name: "Mid", Super: "Sub"}},
		category{Class: "Super", Methods: speaks("early")})
	w := launch(t, first, family, protocolP)
	ran.expect(t)

	leaf := w.Class("Leaf")
	assert.Equal(t, "early", speak.Send(instance(leaf)))
	assert.True(t, leaf.Adopts(w.Protocol("P")))
	assert.Equal(t, names{"libobjc", "first", "family", "protocols"}, w.snapshot().Images)
	assert.Equal(t, names{"libobjc", "first", "first", "family", "family"},
		each(slices.Collect(w.Classes()), func(c *objc.Class) string { return c.Image().Name }))
	assert.Same(t, first, leaf.Metaclass().Image())
}

func TestIMG04_CategoriesArriveEvenIfNothingHasLoad(t *testing.T) {
	w := launch(t, image("app", nil, category{Class: "NSObject", Methods: speaks("category")}))
	assert.Equal(t, "category", speak.Send(instance(w.Class("NSObject"))))
}

func TestIMG05_CategoriesOfLaterImagesPrecedeTheFirstLoad(t *testing.T) {
	var ran journal
	first := image("first", classes{{Name: "A", ClassMethods: speaks("base"), Load: func(c *objc.Class) { ran.note(speak.Send(c)) }}})
	second := image("second", nil, category{Class: "A", Name: "Cat", ClassMethods: speaks("category")})
	for _, tc := range []struct {
		w    *world
		want names
	}{
		{launch(t), names{"category attached: A (meta), A(Cat), in second, already realized"}},
		{launch(t, family), names{"category queued: A (meta), A(Cat), in second", "category attached: A (meta), A(Cat), in second, methodizing"}},
	} {
		events := tc.w.events(objc.EventCategoryQueued, objc.EventCategoryAttached)
		require.NoError(t, tc.w.Load(first, second))
		events.expect(t, tc.want...)
		ran.expect(t, "category")
	}
}

func TestIMG06_AnImageWithNothingNonLazyIsOnlyMapped(t *testing.T) {
	w := launch(t)
	events := w.events()
	require.NoError(t, w.Load(image("app", classes{{Name: "A", Initialize: nothing}}, category{Class: "A", Name: "Cat", Methods: speaks("")})))
	events.expect(t, "image mapped: in app", "class added: A, other NSObject, in app", "category queued: A, A(Cat), in app")
}

// Upstream: objc4/weakframework-missing.m, objc4/weakframework-not-missing.m, objc4/weakimport-missing.m, objc4/weakimport-not-missing.m, libobjc2/WeakImportClass.m
func TestIMG07_AWeakClassGoesWithItsSuperclass(t *testing.T) {
	var ran journal
	app := image("app",
		classes{
			{Name: "Leaf", Super: "Weak", Load: ran.receiver, ClassMethods: speaks("Leaf")},
			{Name: "Weak", Super: "Super", Weak: true, Load: ran.receiver},
			{Name: "Kept", Load: ran.receiver},
		},
		category{Class: "Leaf", Name: "Cat", Load: ran.notes("Leaf(Cat)")})

	assert.Equal(t, "Leaf", speak.Send(launch(t, family, app).Class("Leaf")))
	ran.expect(t, "Weak", "Leaf", "Kept", "Leaf(Cat)")

	w := launch(t)
	events := w.events(objc.EventDiscarded)
	require.NoError(t, w.Load(app))
	ran.expect(t, "Kept")
	events.expect(t, "discarded: 'Leaf', in app", "discarded: 'Weak', in app", "discarded: 'Leaf(Cat)', in app")
	assert.Equal(t, names{"NSObject", "Kept"}, texts(slices.Collect(w.Classes())))
	assert.Nil(t, w.Class("Weak"))
	assert.Zero(t, speak.Send(w.Class("Leaf")))
}

func TestIMG07_DroppedClassDoesNotHoldItsName(t *testing.T) {
	dropped := image("dropped", classes{{Name: "Super", Super: "Missing", Weak: true}})
	assert.Same(t, family, launch(t, dropped, family).Class("Super").Image())
	assert.Same(t, family, launch(t, family, dropped).Class("Super").Image())
}

// Upstream: objc4/duplicatedClasses2.m, objc4/duplicatedClasses3.m
func TestIMG08_ATakenNameIsReported(t *testing.T) {
	twin := image("twin", classes{{Name: "Super"}})
	for _, err := range []error{launch(t).Load(family, twin), launch(t, family).Load(twin)} {
		assert.ErrorIs(t, err, objc.ErrExists)
		assert.Regexp(t, "twin.*Super.*family", err.Error())
	}
}

func TestIMG08_ADuplicateLivesOnWithoutTheName(t *testing.T) {
	var ran journal
	twin := image("twin",
		classes{
			{Name: "Super", AllowDuplicate: true, Methods: speaks("twin"), Load: ran.notes("+load"), Initialize: ran.receiver},
			{Name: "TwinSub", Super: "Super"},
		},
		category{Class: "Super", Methods: methods{says(other, "twin's")}})
	w := launch(t, family, twin)
	second, o := w.peekIn("Super", twin), instance(w.Class("TwinSub"))

	ran.expect(t, "+load", "Super", "TwinSub")
	assert.Equal(t, names{"twin", "twin's"}, names{speak.Send(o), other.Send(o)})
	assert.Same(t, family, w.Class("Super").Image())
	assert.Empty(t, w.Class("Super").Categories())

	require.NoError(t, w.Unload(family))
	assert.Nil(t, w.Class("Super"), "the name does not pass on")
	assert.Equal(t, "twin", speak.Send(instance(second)))

	require.NoError(t, w.Load(family))
	require.NoError(t, w.Unload(twin))
	assert.Same(t, family, w.Class("Super").Image(), "a duplicate frees no name")
}

func TestIMG08_BindsChoosesAmongDuplicates(t *testing.T) {
	twin := image("twin", classes{{Name: "Super", AllowDuplicate: true}})
	for supplier, want := range map[*objc.Image]*objc.Image{nil: family, family: family, twin: twin} {
		later := launch(t, family, twin)
		require.NoError(t, later.Load(client(supplier)))
		for _, w := range []*world{launch(t, family, twin, client(supplier)), later} {
			super := w.Class("Client").Superclass()
			assert.Same(t, want, super.Image())
			assert.Equal(t, names{"Super(Client)"}, texts(super.Categories()))
		}
	}
}

func TestIMG08_BindsToAnImageWithoutTheClassIsRefused(t *testing.T) {
	absent := image("absent", classes{{Name: "Super", AllowDuplicate: true}})
	assert.ErrorIs(t, launch(t, family).Load(client(absent)), objc.ErrNotFound, "the image is not loaded")
	assert.ErrorIs(t, launch(t, family, protocolP).Load(client(protocolP)), objc.ErrNotFound, "the image has no such class")
}

func TestIMG08_ANameGoesToTheFirstClassThatIsKept(t *testing.T) {
	only := func(def objc.ClassDef) *objc.Image { return image("", classes{def}) }
	images := []*objc.Image{
		only(objc.ClassDef{Name: "Y", Super: "Absent", Weak: true}),
		only(objc.ClassDef{Name: "Y"}),
		only(objc.ClassDef{Name: "X", Super: "Y"}),
		only(objc.ClassDef{Name: "X", AllowDuplicate: true}),
	}
	rt := objc.NewRuntime()
	require.NoError(t, rt.Load(images...))
	assert.Same(t, images[1], rt.Class("Y").Image())
	assert.Same(t, images[2], rt.Class("X").Image())
}

// client builds on whichever class Super the supplier has.
func client(supplier *objc.Image) *objc.Image {
	c := image("client", classes{{Name: "Client", Super: "Super"}}, category{Class: "Super", Name: "Client", Methods: speaks("")})
	if supplier != nil {
		c.Binds = map[string]*objc.Image{"Super": supplier}
	}
	return c
}

// Upstream: objc4/04-load-image-notification.m, objc4/05-load-image-notification2.m
func TestIMG11_EachObserverHearsOfEachImageOnce(t *testing.T) {
	var ran journal
	w := launch(t, family)
	for _, observer := range (names{"1", "2"}) {
		w.Observe(func(e objc.Event) {
			if e.Kind == objc.EventImageMapped {
				ran.note(observer + " " + e.Image.Name + " sees " + w.peek("Late").Name())
			}
		})
		ran.expect(t, observer+" libobjc sees nil", observer+" family sees nil")
	}
	require.NoError(t, w.Load(image("plugin", classes{{Name: "Late", Load: ran.notes("+load")}})))
	ran.expect(t, "1 plugin sees Late", "2 plugin sees Late", "+load")
}

func TestOneImageInManyRuntimes(t *testing.T) {
	var ran journal
	defs := methods{says(other, "other"), says(speak, "speak")} // not in sorted order
	app := image("app", classes{{
		Name: "A", Methods: defs, Properties: properties{{Name: "p", Attributes: "old"}},
		Load: ran.notes("+load"), Initialize: ran.notes("+initialize"),
	}})
	changed := launch(t, app).Class("A")
	before := launch(t, app).Class("A")

	require.NoError(t, changed.Method("speak").Exchange(changed.Method("other")))
	require.NoError(t, changed.ReplaceProperty(objc.PropertyDef{Name: "p", Attributes: "new"}))
	assert.Equal(t, "other", speak.Send(instance(changed)))
	require.NoError(t, changed.Runtime().Unload(app))

	for _, c := range []*objc.Class{before, launch(t, app).Class("A")} {
		assert.Equal(t, "speak", speak.Send(instance(c)))
		assert.Equal(t, names{"old"}, attributes(c.Properties()))
	}
	assert.Equal(t, names{"other", "speak"}, namesOf(defs), "the image is never written to")
	ran.expect(t, "+load", "+load", "+initialize", "+load", "+initialize", "+initialize")
}

func TestIMG05_SystemImagesAreNotTheLaunch(t *testing.T) {
	for system, want := range map[bool]objc.Reason{true: objc.ReasonAlreadyRealized, false: objc.ReasonMethodizing} {
		w := launch(t, &objc.Image{Name: "Foundation", System: system})
		w.watch(func(e objc.Event) string { return e.Reason.String() }, objc.EventCategoryAttached)
		require.NoError(t, w.Load(&objc.Image{
			Classes:    []objc.ClassDef{{Name: "A", NonLazy: true}},
			Categories: []objc.CategoryDef{{Class: "A", Methods: methods{says(speak, "")}}},
		}))
		w.expect(t, "category attached: "+want.String())
	}
}
