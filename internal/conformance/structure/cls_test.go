package structure_test

import (
	"reflect"
	"slices"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// family has the lazy classes Super and Sub.
var family = image("family", classes{
	{Name: "Super", Methods: is("Super")},
	{Name: "Sub", Super: "Super"},
})

// Upstream: objc4/ismeta.m
func TestCLS01_ClassMembersLiveInTheMetaclass(t *testing.T) {
	c := launch(t, image("app", classes{{Name: "A", ClassMethods: is("class"), ClassProperties: properties{{Name: "shared"}}}})).Class("A")
	meta := c.Metaclass()

	assert.Same(t, c, instance(c).Class())
	assert.Same(t, meta, c.Class())
	assert.Equal(t, "A", meta.Name())
	assert.True(t, meta.IsMetaclass())
	assert.False(t, c.IsMetaclass())
	assert.False(t, (*objc.Class)(nil).IsMetaclass())

	assert.Equal(t, names{"+[A who]"}, texts(meta.Methods()))
	assert.Equal(t, properties{{Name: "shared"}}, meta.Properties())
	assert.Empty(t, c.Methods())
	assert.Empty(t, c.Properties())
}

// Upstream: objc4/super.m, libobjc2/RuntimeTest.m
func TestCLS02_EachRootClosesItsOwnLoop(t *testing.T) {
	rt := launch(t, family, image("second", classes{{Name: "Root", Root: true}, {Name: "Mid", Super: "Root"}, {Name: "Leaf", Super: "Mid"}}))
	for _, chain := range []names{{"NSObject", "Super", "Sub"}, {"Root", "Mid", "Leaf"}} {
		root := rt.Class(chain[0])
		assert.Nil(t, root.Superclass())
		assert.Same(t, root, root.Metaclass().Superclass())
		assert.Same(t, root.Metaclass(), root.Metaclass().Metaclass())
		for i, name := range chain[1:] {
			c, super := rt.Class(name), rt.Class(chain[i])
			assert.Same(t, super, c.Superclass())
			assert.Same(t, super.Metaclass(), c.Metaclass().Superclass())
			assert.Same(t, root.Metaclass(), c.Metaclass().Metaclass())
		}
	}
	assert.False(t, rt.Class("Leaf").IsSubclassOf(rt.Class("NSObject")))
}

func TestCLS02_LazyDescendantFollowsAMoveToAnotherRoot(t *testing.T) {
	rt := launch(t, family, image("second", classes{{Name: "Root", Root: true}}))
	require.NoError(t, errOf(rt.Class("Super").SetSuperclass(rt.Class("Root"))))
	assert.Equal(t, "Root (meta)", peek(rt, "Sub").Metaclass().Metaclass().String())
}

func TestCLS03_ThreeTiers(t *testing.T) {
	rt := launch(t, image("app", classes{{Name: "A", Methods: is("A"), Properties: properties{{Name: "p"}}}}))
	c := peek(rt, "A")
	ro := c.Inspect().RO
	assert.Equal(t, []objc.ListKind{objc.MethodList, objc.PropertyList}, each(ro, objc.List.Kind))
	assert.Equal(t, objc.ClassState{RO: ro}, c.Inspect())

	assert.Len(t, c.Methods(), 1, "with no rwe, queries read ro")
	assert.Equal(t, objc.ClassState{Realized: true, RO: ro}, c.Inspect())

	require.NoError(t, c.AddMethods(says(other, "added")))
	assert.Equal(t, names{"A (added)", "A", "A"}, texts(c.Inspect().RWE))
	assert.Equal(t, ro, c.Inspect().RO)
	assert.Equal(t, names{"who"}, ro[0].Names(), "ro never grows")
}

func TestCLS04_NewRWESharesTheBaseLists(t *testing.T) {
	rt := launch(t, family)
	c, sub := rt.Class("Super"), rt.Class("Sub")
	handle := c.Method("who")
	plugin := image("plugin", nil, category{Class: "Super", Methods: methods{says(other, "")}})
	require.NoError(t, rt.Load(plugin))

	assert.Same(t, c.Inspect().RO[0], c.Inspect().RWE[1])
	assert.Same(t, handle, c.Method("who"))
	for _, relative := range []*objc.Class{c.Metaclass(), sub, c.Superclass()} {
		assert.False(t, relative.Inspect().HasRWE, relative)
	}

	require.NoError(t, rt.Unload(plugin))
	assert.True(t, c.Inspect().HasRWE, "an rwe lasts as long as its class")
}

// equipped returns a realized class with a method, a property and a protocol,
// and no rwe.
func equipped(t *testing.T) *objc.Class {
	return launch(t, &objc.Image{Name: "app", Protocols: protocols{{Name: "P"}, {Name: "Q"}}, Classes: classes{
		{Name: "Spare"},
		{
			Name: "A", Methods: methods{says(who, "A"), says(objc.NewSel0[string]("twin"), "twin")},
			Properties: properties{{Name: "p"}}, Protocols: names{"P"}, Load: nothing, Initialize: nothing,
		},
	}}).Class("A")
}

func TestCLS05_WhatCreatesAnRWE(t *testing.T) {
	for _, tc := range []struct {
		why    objc.Reason
		change func(*objc.Class) error
	}{
		{objc.ReasonCategory, func(c *objc.Class) error {
			return c.Runtime().Load(image("plugin", nil, category{Class: "A", Methods: is("")}))
		}},
		{objc.ReasonAddMethod, func(c *objc.Class) error { return c.AddMethods(says(other, "")) }},
		{objc.ReasonAddMethod, func(c *objc.Class) error { return errOf(c.ReplaceMethods(says(other, ""))) }},
		{objc.ReasonAddProtocol, func(c *objc.Class) error { return c.AddProtocol(c.Runtime().Protocol("Q")) }},
		{objc.ReasonAddProperty, func(c *objc.Class) error { return c.AddProperty(objc.PropertyDef{Name: "q"}) }},
		{objc.ReasonAddProperty, func(c *objc.Class) error { return c.ReplaceProperty(objc.PropertyDef{Name: "q"}) }},
	} {
		t.Run(tc.why.String(), func(t *testing.T) {
			c := equipped(t)
			events := watch(c.Runtime(), objc.EventRWECreated)
			require.NoError(t, tc.change(c))
			assert.True(t, c.Inspect().HasRWE)
			events.expect(t, "rwe created: A, "+tc.why.String())
		})
	}
}

func TestCLS06_WhatCreatesNoRWE(t *testing.T) {
	c := equipped(t)
	rt, key := c.Runtime(), objc.NewKey[int]("k", objc.Assign)

	assert.Equal(t, "A", who.Send(instance(c)))
	assert.Equal(t, "A", c.Metaclass().Name())
	require.NoError(t, errOf(c.Method("who").SetImplementation(says(who, "set"))))
	require.NoError(t, errOf(c.ReplaceMethods(says(who, "replaced"))))
	require.NoError(t, c.Method("who").Exchange(c.Method("twin")))
	require.ErrorIs(t, c.AddMethods(says(who, "")), objc.ErrExists)
	require.ErrorIs(t, c.AddProtocol(rt.Protocol("P")), objc.ErrExists)
	require.ErrorIs(t, c.AddProperty(objc.PropertyDef{Name: "p"}), objc.ErrExists)
	require.NoError(t, c.ReplaceProperty(objc.PropertyDef{Name: "p", Attributes: "new"}))
	require.NoError(t, errOf(c.SetSuperclass(rt.Class("Spare"))))
	pair(t, c, "Pair")
	key.Set(c, 1)
	key.Set(instance(c), 1)

	for k := range rt.Classes() {
		assert.False(t, k.Inspect().HasRWE, k)
		assert.False(t, k.Metaclass().Inspect().HasRWE, k)
	}
}

func TestCLS07_OnlyNonLazyClassesAreRealizedWithTheirImage(t *testing.T) {
	rt := launch(t, image("app", classes{
		{Name: "Lazy", Initialize: nothing},
		{Name: "Loads", Load: nothing},
		{Name: "Spelled", ClassMethods: methods{objc.SelLoad.Impl(nothing)}},
		{Name: "Marked", NonLazy: true},
	}))
	for c := range rt.PeekClasses() {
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
		"method lookup": func(c *objc.Class) bool { return c.Method("who") != nil },
		"responds":      func(c *objc.Class) bool { return c.RespondsTo(who.Sel()) },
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
			c := peek(launch(t, family), "Super")
			require.False(t, c.Inspect().Realized)
			assert.True(t, use(c))
			assert.True(t, c.Inspect().Realized)
		})
	}
}

func TestCLS08_WhatLeavesAClassLazy(t *testing.T) {
	rt := launch(t, &objc.Image{Protocols: protocols{{Name: "P"}}, Classes: classes{
		{Name: "A", Properties: properties{{Name: "p"}}, Protocols: names{"P"}},
	}})
	c := peek(rt, "A")
	assert.Equal(t, "A", c.Name())
	assert.Equal(t, "NSObject", c.Superclass().Name())
	assert.True(t, c.Metaclass().IsMetaclass())
	assert.True(t, found(c.Property("p")))
	assert.True(t, c.Adopts(rt.Protocol("P")))
	assert.False(t, c.Inspect().Realized)
	assert.False(t, c.Metaclass().Inspect().Realized)
}

func TestCLS09_OrderOfRealization(t *testing.T) {
	var ran journal
	rt := launch(t, image("app", classes{{Name: "Super", Initialize: ran.receiver}, {Name: "Sub", Super: "Super"}}))
	events := watch(rt)
	rt.Class("Sub")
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
	c := peek(launch(t, family), "Sub")
	c.Metaclass().Methods()
	assert.True(t, c.Metaclass().Inspect().Realized)
	assert.False(t, c.Inspect().Realized)
	assert.Equal(t, "Super", who.Send(objc.SelNew.Send(c)))
}

func TestCLS09_SubclassInheritsFlags(t *testing.T) {
	rt := launch(t, image("app", classes{{Name: "Sub", Super: "Super"}, {Name: "Super", ForbidAssociations: true}}))
	assert.ErrorIs(t, objc.SetAssociation(instance(rt.Class("Sub")), who, 1, objc.Assign), objc.ErrAssociation)
}

func TestCLS10_EveryRootGetsAnEmptyInitialize(t *testing.T) {
	var ran journal
	rt := launch(t, image("app",
		classes{{Name: "Bare", Root: true}, {Name: "Own", Root: true, Initialize: nothing}, {Name: "Extended", Root: true}},
		category{Class: "Extended", Name: "Cat", Initialize: ran.receiver}))
	made, err := rt.AllocateClassPair(nil, "Made", objc.Layout{})
	require.NoError(t, err)

	for _, root := range []*objc.Class{rt.Class("Bare"), made} {
		assert.Equal(t, objc.OriginRuntime, root.Metaclass().Method("initialize").List().Origin())
		assert.True(t, root.Metaclass().Inspect().HasRWE)
		assert.NoError(t, errOf(objc.Perform(root, "initialize")))
	}
	assert.Equal(t, names{"+[Own initialize]"}, texts(rt.Class("Own").Metaclass().Methods()))

	objc.Alloc[objc.Object](rt.Class("Extended"))
	ran.expect(t, "Extended")
	assert.Empty(t, rt.Conflicts().Clashes, "hiding the empty method is no clash")
}

func TestCLS10_RootPairCanBeGivenItsOwnInitialize(t *testing.T) {
	var ran journal
	root, err := objc.NewRuntime().AllocateClassPair(nil, "Root", objc.Layout{})
	require.NoError(t, err)
	require.NoError(t, root.Metaclass().AddMethods(objc.SelInitialize.Impl(ran.receiver)))
	objc.Alloc[objc.Object](root)
	ran.expect(t, "Root")
}

// Upstream: objc4/runtime.m
func TestCLS11_LookupByNameRealizesButNeverInitializes(t *testing.T) {
	rt := launch(t, family)
	assert.Equal(t, objc.ClassState{Realized: true}, rt.Class("Sub").Inspect())
	assert.Nil(t, rt.Class("Missing"))
	assert.Nil(t, rt.Class(""))
	assert.Nil(t, objc.NewRuntime().Class("Sub"), "runtimes are independent")
}

// Upstream: objc4/enumClasses.m
func TestCLS12_ListingClasses(t *testing.T) {
	rt := launch(t, family, image("twin", classes{{Name: "Super", AllowDuplicate: true}}))
	require.NoError(t, errOf(rt.AllocateClassPair(nil, "Unregistered", objc.Layout{})))
	want := names{"NSObject", "Super", "Sub", "Super", "Unregistered"}

	peeked := slices.Collect(rt.PeekClasses())
	assert.Equal(t, want, texts(peeked))
	descendants := slices.DeleteFunc(slices.Clone(peeked), func(c *objc.Class) bool { return !c.Superclass().IsSubclassOf(peeked[1]) })
	assert.Equal(t, names{"Sub"}, texts(descendants))
	for _, c := range peeked[1:4] {
		assert.False(t, c.Inspect().Realized, c)
	}

	assert.Equal(t, want, texts(slices.Collect(rt.Classes())))
	for _, c := range peeked {
		assert.True(t, c.Inspect().Realized, c)
	}
}

// Upstream: objc4/copyIvarList.m, objc4/ivar.m
func TestCLS19_IvarsAreTheStructsFields(t *testing.T) {
	rt := launch(t, image("app", classes{
		{Name: "Animal", Layout: objc.LayoutOf[animal]()},
		{Name: "Dog", Super: "Animal", Layout: objc.LayoutOf[dog]()},
		{Name: "Puppy", Super: "Dog"},
	}))
	legs := objc.Ivar{Name: "Legs", Type: reflect.TypeFor[int](), Offset: unsafe.Offsetof(animal{}.Legs)}
	name := objc.Ivar{Name: "Name", Type: reflect.TypeFor[string](), Offset: unsafe.Offsetof(animal{}.Name)}
	tricks := objc.Ivar{Name: "Tricks", Type: reflect.TypeFor[[]string](), Offset: unsafe.Offsetof(dog{}.Tricks)}

	assert.Equal(t, []objc.Ivar{legs, name}, rt.Class("Animal").Ivars())
	assert.Equal(t, []objc.Ivar{tricks}, rt.Class("Dog").Ivars())
	assert.Empty(t, rt.Class("Puppy").Ivars())
	assert.Empty(t, rt.Class("Dog").Metaclass().Ivars())

	inherited, _ := rt.Class("Puppy").Ivar("Name")
	assert.Equal(t, name, inherited)
	assert.False(t, found(rt.Class("Animal").Ivar("Tricks")))
	assert.False(t, found(rt.Class("Dog").Ivar("")))
}

func TestCLS20_AnExtensionIsFoldedIntoRO(t *testing.T) {
	c := launch(t, &objc.Image{Protocols: protocols{{Name: "P"}}, Classes: classes{{
		Name: "A", Methods: is("A"),
		Extensions: []objc.ExtensionDef{{
			Methods: methods{says(other, "private")}, ClassMethods: is("class"),
			Properties: properties{{Name: "p"}}, ClassProperties: properties{{Name: "q"}}, Protocols: names{"P"},
		}},
	}}}).Class("A")

	assert.Equal(t, "private", other.Send(instance(c)))
	assert.Equal(t, []names{{"who", "other"}, {"p"}, {"P"}}, each(c.Inspect().RO, objc.List.Names))
	assert.Equal(t, []names{{"who"}, {"q"}, {"P"}}, each(c.Metaclass().Inspect().RO, objc.List.Names))
	assert.False(t, c.Inspect().HasRWE)
	assert.Empty(t, c.Categories())
}

// Upstream: objc4/nilAPIArgs.m
func TestCLS22_NilClass(t *testing.T) {
	rt := launch(t, &objc.Image{Protocols: protocols{{Name: "P"}}})
	root, p := rt.Class("NSObject"), rt.Protocol("P")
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
			c.AddMethods(says(who, "")), errOf(c.ReplaceMethods(says(who, ""))), c.AddProtocol(p),
			c.AddProperty(objc.PropertyDef{Name: "x"}), c.ReplaceProperty(objc.PropertyDef{Name: "x"}),
			c.Register(), c.Dispose(), errOf(c.SetSuperclass(root)),
		} {
			assert.ErrorIs(t, err, objc.ErrInvalid, "change %d", i)
		}
	}
	assert.Nil(t, (*objc.Object)(nil).Class())
	assert.False(t, root.Adopts(nil))
	assert.ErrorIs(t, errOf((*objc.Method)(nil).SetImplementation(says(who, ""))), objc.ErrInvalid)
}
