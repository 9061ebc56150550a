package rules_test

import (
	"reflect"
	"slices"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// Upstream: objc4/ismeta.m
func TestCLS01_ClassMembersLiveInTheMetaclass(t *testing.T) {
	c := launch(t, image("app", classes{{Name: "A", ClassMethods: speaks("class"), ClassProperties: properties{{Name: "shared"}}}})).Class("A")
	meta := c.Metaclass()

	assert.Same(t, c, instance(c).Class())
	assert.Same(t, meta, c.Class())
	assert.Equal(t, "A", meta.Name())
	assert.True(t, meta.IsMetaclass())
	assert.False(t, c.IsMetaclass())
	assert.False(t, (*objc.Class)(nil).IsMetaclass())

	assert.Equal(t, names{"+[A speak]"}, texts(meta.Methods()))
	assert.Equal(t, properties{{Name: "shared"}}, meta.Properties())
	assert.Empty(t, c.Methods())
	assert.Empty(t, c.Properties())
}

// Upstream: objc4/super.m, libobjc2/RuntimeTest.m
func TestCLS02_EachRootClosesItsOwnLoop(t *testing.T) {
	w := launch(t, family, image("second", classes{{Name: "Root", Root: true}, {Name: "Mid", Super: "Root"}, {Name: "Leaf", Super: "Mid"}}))
	for _, chain := range []names{{"NSObject", "Super", "Sub"}, {"Root", "Mid", "Leaf"}} {
		root := w.Class(chain[0])
		assert.Nil(t, root.Superclass())
		assert.Same(t, root, root.Metaclass().Superclass())
		assert.Same(t, root.Metaclass(), root.Metaclass().Metaclass())
		for i, name := range chain[1:] {
			c, super := w.Class(name), w.Class(chain[i])
			assert.Same(t, super, c.Superclass())
			assert.Same(t, super.Metaclass(), c.Metaclass().Superclass())
			assert.Same(t, root.Metaclass(), c.Metaclass().Metaclass())
		}
	}
	assert.False(t, w.Class("Leaf").IsSubclassOf(w.Class("NSObject")))
}

func TestCLS02_LazyDescendantFollowsAMoveToAnotherRoot(t *testing.T) {
	w := launch(t, family, image("second", classes{{Name: "Root", Root: true}}))
	require.NoError(t, errOf(w.Class("Super").SetSuperclass(w.Class("Root"))))
	assert.Equal(t, "Root (meta)", w.peek("Sub").Metaclass().Metaclass().String())
}

func TestCLS03_ThreeTiers(t *testing.T) {
	w := launch(t, image("app", classes{{Name: "A", Methods: speaks("A"), Properties: properties{{Name: "p"}}}}))
	c := w.peek("A")
	ro := c.Inspect().RO
	assert.Equal(t, []objc.ListKind{objc.MethodList, objc.PropertyList}, each(ro, objc.List.Kind))
	assert.Equal(t, objc.ClassState{RO: ro}, c.Inspect())

	assert.Len(t, c.Methods(), 1, "with no rwe, queries read ro")
	assert.Equal(t, objc.ClassState{Realized: true, RO: ro}, c.Inspect())

	require.NoError(t, c.AddMethods(says(other, "added")))
	assert.Equal(t, names{"A (added)", "A", "A"}, texts(c.Inspect().RWE))
	assert.Equal(t, ro, c.Inspect().RO)
	assert.Equal(t, names{"speak"}, ro[0].Names(), "ro never grows")
}

func TestCLS04_NewRWESharesTheBaseLists(t *testing.T) {
	w := launch(t, family)
	c, sub := w.Class("Super"), w.Class("Sub")
	handle := c.Method("speak")
	plugin := image("plugin", nil, category{Class: "Super", Methods: methods{says(other, "")}})
	require.NoError(t, w.Load(plugin))

	assert.Same(t, c.Inspect().RO[0], c.Inspect().RWE[1])
	assert.Same(t, handle, c.Method("speak"))
	for _, relative := range []*objc.Class{c.Metaclass(), sub, c.Superclass()} {
		assert.False(t, relative.Inspect().HasRWE, relative)
	}

	require.NoError(t, w.Unload(plugin))
	assert.True(t, c.Inspect().HasRWE, "an rwe lasts as long as its class")
}

// equipped has a realized class A with a method, a property and a protocol,
// and no rwe.
func equipped(t *testing.T) (*world, *objc.Class) {
	w := launch(t, &objc.Image{Name: "app", Protocols: protocols{{Name: "P"}, {Name: "Q"}}, Classes: classes{
		{Name: "Spare"},
		{
			Name: "A", Methods: methods{says(speak, "A"), says(objc.NewSel0[string]("twin"), "twin")},
			Properties: properties{{Name: "p"}}, Protocols: names{"P"}, Load: nothing, Initialize: nothing,
		},
	}})
	return w, w.Class("A")
}

func TestCLS05_WhatCreatesAnRWE(t *testing.T) {
	for _, tc := range []struct {
		why    objc.Reason
		change func(*objc.Class) error
	}{
		{objc.ReasonCategory, func(c *objc.Class) error {
			return c.Runtime().Load(image("plugin", nil, category{Class: "A", Methods: speaks("")}))
		}},
		{objc.ReasonAddMethod, func(c *objc.Class) error { return c.AddMethods(says(other, "")) }},
		{objc.ReasonAddMethod, func(c *objc.Class) error { return errOf(c.ReplaceMethods(says(other, ""))) }},
		{objc.ReasonAddProtocol, func(c *objc.Class) error { return c.AddProtocol(c.Runtime().Protocol("Q")) }},
		{objc.ReasonAddProperty, func(c *objc.Class) error { return c.AddProperty(objc.PropertyDef{Name: "q"}) }},
		{objc.ReasonAddProperty, func(c *objc.Class) error { return c.ReplaceProperty(objc.PropertyDef{Name: "q"}) }},
	} {
		t.Run(tc.why.String(), func(t *testing.T) {
			w, c := equipped(t)
			events := w.events(objc.EventRWECreated)
			require.NoError(t, tc.change(c))
			assert.True(t, c.Inspect().HasRWE)
			events.expect(t, "rwe created: A, "+tc.why.String())
		})
	}
}

func TestCLS06_WhatCreatesNoRWE(t *testing.T) {
	w, c := equipped(t)
	key := objc.NewKey[int]("k", objc.Assign)

	assert.Equal(t, "A", speak.Send(instance(c)))
	assert.Equal(t, "A", c.Metaclass().Name())
	require.NoError(t, errOf(c.Method("speak").SetImplementation(says(speak, "set"))))
	require.NoError(t, errOf(c.ReplaceMethods(says(speak, "replaced"))))
	require.NoError(t, c.Method("speak").Exchange(c.Method("twin")))
	require.ErrorIs(t, c.AddMethods(says(speak, "")), objc.ErrExists)
	require.ErrorIs(t, c.AddProtocol(w.Protocol("P")), objc.ErrExists)
	require.ErrorIs(t, c.AddProperty(objc.PropertyDef{Name: "p"}), objc.ErrExists)
	require.NoError(t, c.ReplaceProperty(objc.PropertyDef{Name: "p", Attributes: "new"}))
	require.NoError(t, errOf(c.SetSuperclass(w.Class("Spare"))))
	w.pair("A", "Pair")
	key.Set(c, 1)
	key.Set(instance(c), 1)

	for k := range w.Classes() {
		assert.False(t, k.Inspect().HasRWE, k)
		assert.False(t, k.Metaclass().Inspect().HasRWE, k)
	}
}

func TestCLS07_OnlyNonLazyClassesAreRealizedWithTheirImage(t *testing.T) {
	w := launch(t, image("app", classes{
		{Name: "Lazy", Initialize: nothing},
		{Name: "Loads", Load: nothing},
		{Name: "Spelled", ClassMethods: methods{objc.SelLoad.Impl(nothing)}},
		{Name: "Marked", NonLazy: true},
	}))
	for c := range w.PeekClasses() {
		state := c.Inspect()
		assert.Equal(t, c.Name() != "Lazy", state.NonLazy, c)
		assert.Equal(t, c.Name() != "Lazy", state.Realized, c)
		assert.False(t, state.Initialized, c)
	}
}

// Upstream: objc4/unrealizedClassSafety.m
func TestCLS08_WhatRealizesALazyClass(t *testing.T) {
	for name, use := range map[string]func(*objc.Class) bool{
		"message":       func(c *objc.Class) bool { return objc.SelClass.Send(c) == c },
		"method lookup": func(c *objc.Class) bool { return c.Method("speak") != nil },
		"responds":      func(c *objc.Class) bool { return c.RespondsTo(speak.Sel()) },
		"by name":       func(c *objc.Class) bool { return c.Runtime().Class("Super") == c },
		"subclass":      func(c *objc.Class) bool { return c.Runtime().Class("Sub") != nil },
		"category +load": func(c *objc.Class) bool {
			return c.Runtime().Load(image("plugin", nil, category{Class: "Super", Load: nothing})) == nil
		},
		"instance":     func(c *objc.Class) bool { return objc.Alloc[objc.Object](c) != nil },
		"pair":         func(c *objc.Class) bool { return errOf(c.Runtime().AllocateClassPair(c, "P", objc.Layout{})) == nil },
		"ivar":         func(c *objc.Class) bool { return !found(c.Ivar("none")) },
		"ivars":        func(c *objc.Class) bool { return len(c.Ivars()) == 0 },
		"methods":      func(c *objc.Class) bool { return len(c.Methods()) == 1 },
		"properties":   func(c *objc.Class) bool { return len(c.Properties()) == 0 },
		"protocols":    func(c *objc.Class) bool { return len(c.Protocols()) == 0 },
		"add method":   func(c *objc.Class) bool { return c.AddMethods(says(other, "")) == nil },
		"add property": func(c *objc.Class) bool { return c.AddProperty(objc.PropertyDef{Name: "p"}) == nil },
		"add protocol": func(c *objc.Class) bool {
			p, _ := c.Runtime().RegisterProtocol(objc.ProtocolDef{Name: "P"})
			return c.AddProtocol(p) == nil
		},
		"all classes": func(c *objc.Class) bool { return slices.Contains(slices.Collect(c.Runtime().Classes()), c) },
	} {
		t.Run(name, func(t *testing.T) {
			c := launch(t, family).peek("Super")
			require.False(t, c.Inspect().Realized)
			assert.True(t, use(c))
			assert.True(t, c.Inspect().Realized)
		})
	}
}

func TestCLS08_WhatLeavesAClassLazy(t *testing.T) {
	w := launch(t, &objc.Image{Protocols: protocols{{Name: "P"}}, Classes: classes{
		{Name: "A", Properties: properties{{Name: "p"}}, Protocols: names{"P"}},
	}})
	c := w.peek("A")
	assert.Equal(t, "A", c.Name())
	assert.Equal(t, "NSObject", c.Superclass().Name())
	assert.True(t, c.Metaclass().IsMetaclass())
	assert.True(t, found(c.Property("p")))
	assert.True(t, c.Adopts(w.Protocol("P")))
	assert.False(t, c.Inspect().Realized)
	assert.False(t, c.Metaclass().Inspect().Realized)
}

func TestCLS09_OrderOfRealization(t *testing.T) {
	var ran journal
	w := launch(t, image("app", classes{{Name: "Super", Initialize: ran.receiver}, {Name: "Sub", Super: "Super"}}))
	events := w.events()
	w.Class("Sub")
	events.expect(t,
		"realize: Sub, first use",
		"realize: Super, needed by a subclass",
		"realize: Super (meta), needed by its class",
		"methodize: Super (meta)",
		"methodize: Super",
		"realize: Sub (meta), needed by its class",
		"methodize: Sub (meta)",
		"methodize: Sub")
	ran.expect(t)
}

// Upstream: objc4/partiallyRealizedClass.m
func TestCLS09_MetaclassIsRealizedWithoutItsClass(t *testing.T) {
	c := launch(t, family).peek("Sub")
	c.Metaclass().Methods()
	assert.True(t, c.Metaclass().Inspect().Realized)
	assert.False(t, c.Inspect().Realized)
	assert.Equal(t, "Super", speak.Send(objc.SelNew.Send(c)))
}

func TestCLS09_SubclassInheritsFlags(t *testing.T) {
	w := launch(t, image("app", classes{{Name: "Sub", Super: "Super"}, {Name: "Super", ForbidAssociations: true}}))
	assert.ErrorIs(t, objc.SetAssociation(instance(w.Class("Sub")), speak, 1, objc.Assign), objc.ErrAssociation)
}

func TestCLS10_EveryRootGetsAnEmptyInitialize(t *testing.T) {
	var ran journal
	w := launch(t, image("app",
		classes{{Name: "Bare", Root: true}, {Name: "Own", Root: true, Initialize: nothing}, {Name: "Extended", Root: true}},
		category{Class: "Extended", Name: "Cat", Initialize: ran.receiver}))
	made, err := w.AllocateClassPair(nil, "Made", objc.Layout{})
	require.NoError(t, err)

	for _, root := range []*objc.Class{w.Class("Bare"), made} {
		assert.Equal(t, objc.OriginRuntime, root.Metaclass().Method("initialize").List().Origin())
		assert.True(t, root.Metaclass().Inspect().HasRWE)
		assert.NoError(t, errOf(objc.Perform(root, "initialize")))
	}
	assert.Equal(t, names{"+[Own initialize]"}, texts(w.Class("Own").Metaclass().Methods()))

	objc.Alloc[objc.Object](w.Class("Extended"))
	ran.expect(t, "Extended")
	assert.Empty(t, w.Conflicts().Clashes, "hiding the empty method is no clash")
}

func TestCLS10_RootPairCanBeGivenItsOwnInitialize(t *testing.T) {
	var ran journal
	root, err := launch(t).AllocateClassPair(nil, "Root", objc.Layout{})
	require.NoError(t, err)
	require.NoError(t, root.Metaclass().AddMethods(objc.SelInitialize.Impl(ran.receiver)))
	objc.Alloc[objc.Object](root)
	ran.expect(t, "Root")
}

// Upstream: objc4/runtime.m
func TestCLS11_LookupByNameRealizesButNeverInitializes(t *testing.T) {
	w := launch(t, family)
	assert.Equal(t, objc.ClassState{Realized: true}, w.Class("Sub").Inspect())
	assert.Nil(t, w.Class("Missing"))
	assert.Nil(t, w.Class(""))
	assert.Nil(t, launch(t).Class("Sub"), "runtimes are independent")
}

// Upstream: objc4/enumClasses.m
func TestCLS12_ListingClasses(t *testing.T) {
	w := launch(t, family, image("twin", classes{{Name: "Super", AllowDuplicate: true}}))
	require.NoError(t, errOf(w.AllocateClassPair(nil, "Unregistered", objc.Layout{})))
	want := names{"NSObject", "Super", "Sub", "Super", "Unregistered"}

	peeked := slices.Collect(w.PeekClasses())
	assert.Equal(t, want, texts(peeked))
	descendants := slices.DeleteFunc(slices.Clone(peeked), func(c *objc.Class) bool { return !c.Superclass().IsSubclassOf(peeked[1]) })
	assert.Equal(t, names{"Sub"}, texts(descendants))
	for _, c := range peeked[1:4] {
		assert.False(t, c.Inspect().Realized, c)
	}

	assert.Equal(t, want, texts(slices.Collect(w.Classes())))
	for _, c := range peeked {
		assert.True(t, c.Inspect().Realized, c)
	}
}

// Upstream: objc4/copyIvarList.m, objc4/ivar.m
func TestCLS19_IvarsAreTheStructsFields(t *testing.T) {
	w := launch(t, image("app", classes{
		{Name: "Animal", Layout: objc.LayoutOf[Animal]()},
		{Name: "Dog", Super: "Animal", Layout: objc.LayoutOf[Dog]()},
		{Name: "Puppy", Super: "Dog"},
		{Name: "Friendly", Super: "Dog", Layout: objc.LayoutOf[Friendly]()},
	}))
	name := objc.Ivar{Name: "Name", Type: reflect.TypeFor[string](), Offset: unsafe.Offsetof(Animal{}.Name)}
	tricks := objc.Ivar{Name: "Tricks", Type: reflect.TypeFor[int](), Offset: unsafe.Offsetof(Dog{}.Tricks)}
	several := []objc.Ivar{
		{Name: "Friend", Type: reflect.TypeFor[*Friendly](), Offset: unsafe.Offsetof(Friendly{}.Friend)},
		{Name: "others", Type: reflect.TypeFor[[]objc.ID](), Offset: unsafe.Offsetof(Friendly{}.others)},
		{Name: "Wait", Type: reflect.TypeFor[time.Duration](), Offset: unsafe.Offsetof(Friendly{}.Wait)},
	}

	assert.Equal(t, []objc.Ivar{name}, w.Class("Animal").Ivars())
	assert.Equal(t, []objc.Ivar{tricks}, w.Class("Dog").Ivars())
	assert.Equal(t, several, w.Class("Friendly").Ivars())
	assert.Empty(t, w.Class("Puppy").Ivars())
	assert.Empty(t, w.Class("Dog").Metaclass().Ivars())

	inherited, _ := w.Class("Puppy").Ivar("Name")
	assert.Equal(t, name, inherited)
	assert.False(t, found(w.Class("Animal").Ivar("Tricks")))
	assert.False(t, found(w.Class("Dog").Ivar("")))
}

func TestCLS20_AnExtensionIsFoldedIntoRO(t *testing.T) {
	c := launch(t, &objc.Image{Protocols: protocols{{Name: "P"}}, Classes: classes{{
		Name: "A", Methods: speaks("A"),
		Extensions: []objc.ExtensionDef{{
			Methods: methods{says(other, "private")}, ClassMethods: speaks("class"),
			Properties: properties{{Name: "p"}}, ClassProperties: properties{{Name: "q"}}, Protocols: names{"P"},
		}},
	}}}).Class("A")

	assert.Equal(t, "private", other.Send(instance(c)))
	assert.Equal(t, []names{{"speak", "other"}, {"p"}, {"P"}}, each(c.Inspect().RO, objc.List.Names))
	assert.Equal(t, []names{{"speak"}, {"q"}, {"P"}}, each(c.Metaclass().Inspect().RO, objc.List.Names))
	assert.False(t, c.Inspect().HasRWE)
	assert.Empty(t, c.Categories())
}

// Upstream: objc4/nilAPIArgs.m
func TestCLS22_NilClass(t *testing.T) {
	w := launch(t, &objc.Image{Protocols: protocols{{Name: "P"}}})
	root, p := w.Class("NSObject"), w.Protocol("P")
	for _, c := range []*objc.Class{nil, new(objc.Class)} {
		assert.Equal(t, "nil", c.Name())
		for i, answer := range []any{
			c.Runtime(), c.Image(), c.Metaclass(), c.Superclass(), c.IsMetaclass(), c.IsSubclassOf(root), c.IsSubclassOf(nil),
			c.Methods(), c.Method("init"), c.RespondsTo(objc.SelInit.Sel()), c.Implementation(objc.SelInit.Sel()),
			c.Ivars(), found(c.Ivar("x")), c.Properties(), found(c.Property("x")), c.Protocols(), c.Adopts(p),
			c.Categories(), c.Inspect(), c.Trace("init"),
		} {
			assert.Zero(t, answer, "query %d", i)
		}
		for i, err := range []error{
			c.AddMethods(says(speak, "")), errOf(c.ReplaceMethods(says(speak, ""))), c.AddProtocol(p),
			c.AddProperty(objc.PropertyDef{Name: "x"}), c.ReplaceProperty(objc.PropertyDef{Name: "x"}),
			c.Register(), c.Dispose(), errOf(c.SetSuperclass(root)),
		} {
			assert.ErrorIs(t, err, objc.ErrInvalid, "change %d", i)
		}
	}
	assert.Nil(t, (*objc.Object)(nil).Class())
	assert.False(t, root.Adopts(nil))
	assert.ErrorIs(t, errOf((*objc.Method)(nil).SetImplementation(says(speak, ""))), objc.ErrInvalid)
}
