package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// tower has the protocols Top, which incorporates Left and Right; Left, which
// incorporates Bottom; and Apart.
var tower = &objc.Image{Name: "tower", Protocols: protocols{
	{Name: "Top", Protocols: names{"Left", "Right"}, Required: selectors{speak}, Properties: properties{{Name: "top"}}},
	{Name: "Left", Protocols: names{"Bottom"}, OptionalClass: selectors{objc.SelCopy}},
	{Name: "Right", Required: selectors{objc.NewSel0[int]("other")}},
	{
		Name: "Bottom", Required: selectors{other}, Optional: selectors{objc.SelHash}, RequiredClass: selectors{objc.SelNew},
		Properties: properties{{Name: "p", Attributes: "instance"}}, ClassProperties: properties{{Name: "p", Attributes: "class"}, {Name: "shared"}},
	},
	{Name: "Apart"},
}}

// attributesOf returns the attributes of a property that was looked up.
func attributesOf(p objc.PropertyDef, ok bool) string {
	if !ok {
		return "missing"
	}
	return p.Attributes
}

// Upstream: libobjc2/ForwardDeclareProtocolAccess.m
func TestPRO01_TheFirstDefinitionWins(t *testing.T) {
	defines := func(class string, sel objc.Selector) *objc.Image {
		return &objc.Image{Protocols: protocols{{Name: "P", Required: selectors{sel}}}, Classes: classes{{Name: class, Protocols: names{"P"}}}}
	}
	w := launch(t, defines("A", speak), defines("B", other))
	require.NoError(t, w.Load(defines("C", other)))

	assert.Equal(t, names{"P"}, w.snapshot().Protocols)
	assert.Equal(t, names{"speak"}, namesOf(w.Protocol("P").Def().Required))
	for _, class := range (names{"A", "B", "C"}) {
		assert.Same(t, w.Protocol("P"), w.Class(class).Protocols()[0])
	}
}

// Upstream: objc4/protocol.m
func TestPRO02_ConformanceIsTransitiveAndByName(t *testing.T) {
	p := launch(t, tower).Protocol
	for name, want := range map[string]bool{"Top": true, "Left": true, "Right": true, "Bottom": true, "Apart": false, "nil": false} {
		assert.Equal(t, want, p("Top").ConformsTo(p(name)), name)
	}
	assert.False(t, p("Bottom").ConformsTo(p("Top")))
	assert.False(t, p("nil").ConformsTo(p("Top")))
	assert.False(t, p("nil").ConformsTo(nil))
	assert.True(t, p("Top").ConformsTo(launch(t, tower).Protocol("Top")))
}

func TestPRO03_OnlyTheMessageWalksSuperclasses(t *testing.T) {
	w := launch(t, tower, image("app", classes{{Name: "Super", Protocols: names{"Top"}}, {Name: "Sub", Super: "Super"}}))
	super, sub, bottom := w.Class("Super"), w.Class("Sub"), w.Protocol("Bottom")

	assert.True(t, super.Adopts(bottom), "though it has none of the methods")
	assert.False(t, sub.Adopts(bottom))
	for _, receiver := range []objc.ID{sub, instance(sub)} {
		assert.True(t, objc.SelConformsTo.Send(receiver, bottom))
		assert.False(t, objc.SelConformsTo.Send(receiver, w.Protocol("Apart")))
	}
}

func TestPRO04_ListingAClassesProtocols(t *testing.T) {
	w := launch(t, tower, image("app", classes{{Name: "A", Protocols: names{"Left", "Right"}}, {Name: "Sub", Super: "A"}},
		category{Class: "A", Protocols: names{"Right"}}))
	c := w.Class("A")
	require.NoError(t, c.AddProtocol(w.Protocol("Apart")))

	assert.Equal(t, names{"Apart", "Right", "Left", "Right"}, namesOf(c.Protocols()))
	assert.Equal(t, names{"Left", "Right"}, namesOf(c.Metaclass().Protocols()))
	assert.Empty(t, w.Class("Sub").Protocols())
}

func TestPRO05_AddingAProtocol(t *testing.T) {
	w := launch(t, tower, family)
	super, sub := w.Class("Super"), w.Class("Sub")
	speak.Send(instance(sub))

	require.NoError(t, super.AddProtocol(w.Protocol("Top")))
	assert.ErrorIs(t, super.AddProtocol(w.Protocol("Top")), objc.ErrExists)
	assert.ErrorIs(t, super.AddProtocol(w.Protocol("Bottom")), objc.ErrExists)
	assert.ErrorIs(t, super.AddProtocol(launch(t, tower).Protocol("Apart")), objc.ErrInvalid)
	assert.ErrorIs(t, super.AddProtocol(nil), objc.ErrInvalid)
	assert.NoError(t, sub.AddProtocol(w.Protocol("Top")))

	assert.Empty(t, sub.Methods())
	assert.Empty(t, sub.Properties())
	assert.True(t, sub.Trace("speak").Cached)
}

// Upstream: objc4/protocol_copyMethodList.m
func TestPRO06_FourMethodLists(t *testing.T) {
	top := launch(t, tower).Protocol("Top")
	home := map[objc.MethodKind]objc.Selector{
		objc.RequiredMethod: other, // Bottom's, since the search is depth first
		objc.OptionalMethod: objc.SelHash, objc.RequiredClassMethod: objc.SelNew, objc.OptionalClassMethod: objc.SelCopy,
	}
	for listed, sel := range home {
		for kind := range home {
			if kind == listed {
				assert.Equal(t, sel, top.Method(sel.Name(), kind))
			} else {
				assert.Nil(t, top.Method(sel.Name(), kind))
			}
		}
	}
	assert.Equal(t, tower.Protocols[0], top.Def(), "direct entries only")
}

// Upstream: objc4/protocol_copyPropertyList.m
func TestPRO07_ProtocolProperties(t *testing.T) {
	w := launch(t, tower)
	top := w.Protocol("Top")
	assert.Equal(t, "instance", attributesOf(top.Property("p")))
	assert.Equal(t, "class", attributesOf(top.ClassProperty("p")))
	assert.False(t, found(top.Property("shared")))
	assert.False(t, found(top.ClassProperty("top")))
	assert.Equal(t, properties{{Name: "top"}}, top.Def().Properties)
	assert.Len(t, w.Protocol("Bottom").Def().ClassProperties, 2)
}

// Upstream: objc4/addProtocol.m, objc4/copyProtocolList.m, libobjc2/ProtocolCreation.m
func TestPRO08_ARegisteredProtocolIsFrozen(t *testing.T) {
	w := launch(t, protocolP)
	def := objc.ProtocolDef{Name: "New", Protocols: names{"Unregistered"}, Required: selectors{speak}, Properties: properties{{Name: "p"}}}
	assert.ErrorIs(t, errOf(w.RegisterProtocol(def)), objc.ErrNotFound)
	assert.ErrorIs(t, errOf(w.RegisterProtocol(objc.ProtocolDef{})), objc.ErrInvalid)
	assert.Nil(t, w.Protocol("New"))

	def.Protocols = names{"P"}
	p, err := w.RegisterProtocol(def)
	require.NoError(t, err)
	assert.ErrorIs(t, errOf(w.RegisterProtocol(def)), objc.ErrExists)
	assert.Same(t, p, w.Protocol("New"))
	assert.Equal(t, names{"P", "New"}, w.snapshot().Protocols)
	assert.True(t, p.ConformsTo(w.Protocol("P")))

	for _, held := range (protocols{def, p.Def()}) {
		held.Required[0], held.Properties[0].Name = other, "changed"
	}
	assert.NotNil(t, p.Method("speak", objc.RequiredMethod))
	assert.True(t, found(p.Property("p")))
}

func TestPRO08_ANilSelectorPointerIsRefused(t *testing.T) {
	_, err := objc.NewRuntime().RegisterProtocol(objc.ProtocolDef{Name: "P", Required: selectors{(*objc.Sel)(nil)}})
	assert.ErrorIs(t, err, objc.ErrInvalid)
}

// Upstream: objc4/property.m, objc4/copyPropertyList.m
func TestPRO09_FindingAndListingProperties(t *testing.T) {
	p := func(name, attributes string) objc.PropertyDef {
		return objc.PropertyDef{Name: name, Attributes: attributes}
	}
	w := launch(t, image("app",
		classes{
			{Name: "Root", Root: true, Properties: properties{p("root", "-Root"), p("x", "-Root")}},
			{Name: "Mid", Super: "Root", Properties: properties{p("x", "-Mid"), p("mid", "-Mid")}, ClassProperties: properties{p("x", "+Mid")}},
			{Name: "Leaf", Super: "Mid"},
		},
		category{Class: "Mid", Properties: properties{p("x", "-Cat")}}))
	leaf := w.Class("Leaf")

	assert.Equal(t, "-Cat", attributesOf(leaf.Property("x")))
	assert.Equal(t, "+Mid", attributesOf(leaf.Metaclass().Property("x")))
	assert.Equal(t, "-Root", attributesOf(leaf.Metaclass().Property("root")))
	assert.Equal(t, "missing", attributesOf(leaf.Metaclass().Property("mid")))
	assert.Equal(t, properties{p("x", "-Cat"), p("x", "-Mid"), p("mid", "-Mid")}, w.Class("Mid").Properties())
	assert.Equal(t, properties{p("x", "+Mid")}, w.Class("Mid").Metaclass().Properties())
	assert.Empty(t, leaf.Properties())
}

func TestPRO10_AWaitingCategoryShowsItsProtocolsButNotItsProperties(t *testing.T) {
	w := launch(t, protocolP, family, image("plugin", nil, category{Class: "Sub", Protocols: names{"P"}, Properties: properties{{Name: "p"}}}))
	assert.True(t, w.peek("Sub").Adopts(w.Protocol("P")))
	assert.False(t, found(w.peek("Sub").Property("p")))
	assert.True(t, found(w.Class("Sub").Property("p")))
}

// Upstream: libobjc2/PropertyAttributeTest.m, libobjc2/PropertyIntrospectionTest.m, libobjc2/PropertyIntrospectionTest2_arc.m
func TestPRO11_AddingAndReplacingProperties(t *testing.T) {
	w := launch(t, family)
	super, sub := w.Class("Super"), w.Class("Sub")
	require.NoError(t, super.AddProperty(objc.PropertyDef{Name: "p", Attributes: "Ti,R"}))
	for _, c := range []*objc.Class{super, sub} {
		assert.ErrorIs(t, c.AddProperty(objc.PropertyDef{Name: "p"}), objc.ErrExists)
		assert.Equal(t, "Ti,R", attributesOf(c.Property("p")))
	}

	require.NoError(t, sub.ReplaceProperty(objc.PropertyDef{Name: "p", Attributes: "rewritten"}))
	require.NoError(t, sub.ReplaceProperty(objc.PropertyDef{Name: "q", Attributes: "added"}))
	assert.Equal(t, names{"rewritten"}, attributes(super.Properties()))
	assert.Equal(t, names{"added"}, attributes(sub.Properties()))
	assert.Empty(t, sub.Methods())
	assert.Empty(t, sub.Ivars())
	assert.ErrorIs(t, sub.AddProperty(objc.PropertyDef{}), objc.ErrInvalid)
}

func TestMissingMethodsListsWhatAProtocolRequires(t *testing.T) {
	w := launch(t, tower, family, image("app", classes{{Name: "Bare", Root: true}}), &objc.Image{Protocols: protocols{
		{Name: "Counts", Required: selectors{objc.NewSel0[int]("speak")}},
		{Name: "Untyped", Required: selectors{speak.Sel()}},
	}})
	missing := func(class, protocol string) []names {
		ofInstances, ofClass := w.Class(class).MissingMethods(w.Protocol(protocol))
		return []names{namesOf(ofInstances), namesOf(ofClass)}
	}
	assert.Equal(t, []names{{"speak", "other"}, {"new"}}, missing("Bare", "Top"))
	assert.Equal(t, []names{{"other"}, nil}, missing("Sub", "Top"))
	assert.Equal(t, []names{{"speak"}, nil}, missing("Sub", "Counts"), "the signature must fit")
	assert.Equal(t, []names{nil, nil}, missing("Sub", "Untyped"))
}
