package structure_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func TestCLS13_AllocatingAPair(t *testing.T) {
	rt := launch(t, family)
	super := rt.Class("Super")
	c, err := rt.AllocateClassPair(super, "Pair", objc.LayoutOf[animal]())
	require.NoError(t, err)

	assert.True(t, c.Inspect().Realized)
	assert.Equal(t, "Super", who.Send(objc.New[animal](c)))
	assert.Nil(t, c.Image())
	assert.Nil(t, rt.Class("Pair"))
	assert.NoError(t, errOf(rt.AllocateClassPair(super, "Pair", objc.Layout{})), "the name is not reserved")

	assert.ErrorIs(t, errOf(rt.AllocateClassPair(super, "Sub", objc.Layout{})), objc.ErrExists)
	for what, bad := range map[string]*objc.Class{"unregistered": c, "metaclass": super.Metaclass(), "foreign": objc.NewRuntime().Class("NSObject")} {
		assert.ErrorIs(t, errOf(rt.AllocateClassPair(bad, "Below", objc.Layout{})), objc.ErrInvalid, what)
	}

	root, err := rt.AllocateClassPair(nil, "Root", objc.Layout{})
	require.NoError(t, err)
	assert.Nil(t, root.Superclass())
	assert.Same(t, root, root.Metaclass().Superclass())
}

// Upstream: objc4/classpair-stress.m
func TestCLS13_TwentyThousandPairs(t *testing.T) {
	super := launch(t, family).Class("Super")
	for i := range 20_000 {
		c := pair(t, super, fmt.Sprint("Pair", i))
		require.Same(t, c, instance(super.Runtime().Class(c.Name())).Class())
	}
}

// Upstream: objc4/classpair.mm
func TestCLS14_RegisteringAPair(t *testing.T) {
	rt := launch(t, family, &objc.Image{Protocols: protocols{{Name: "before"}, {Name: "after"}}})
	c, _ := rt.AllocateClassPair(rt.Class("Super"), "Pair", objc.Layout{})
	rival, _ := rt.AllocateClassPair(nil, "Pair", objc.Layout{})
	equip := func(name string) {
		require.NoError(t, c.AddMethods(says(objc.NewSel0[string](name), name)))
		require.NoError(t, c.AddProtocol(rt.Protocol(name)))
		require.NoError(t, c.AddProperty(objc.PropertyDef{Name: name, Attributes: name}))
	}
	equip("before")
	require.NoError(t, c.Register())
	equip("after")

	assert.Equal(t, names{"-[Pair after]", "-[Pair before]"}, texts(c.Methods()))
	assert.Equal(t, names{"after", "before"}, namesOf(c.Protocols()))
	assert.Equal(t, names{"after", "before"}, attributes(c.Properties()))
	assert.ErrorIs(t, c.Register(), objc.ErrExists)
	assert.ErrorIs(t, rival.Register(), objc.ErrExists)
	assert.ErrorIs(t, rt.Class("Sub").Register(), objc.ErrInvalid)
	assert.Same(t, c, rt.Class("Pair"))
}

// Upstream: libobjc2/AllocatePair.m
func TestCLS15_DisposingOfAPair(t *testing.T) {
	var died journal
	rt := launch(t, family, image("values", classes{{Name: "Value", Methods: methods{
		objc.SelDealloc.Impl(func(o *objc.Object) { died.add("owner is " + o.Class().Runtime().Class("Pair").Name()) }),
	}}}))
	c := pair(t, rt.Class("Super"), "Pair")
	child, survivor := pair(t, c, "Child"), instance(c)
	require.Equal(t, "Super", who.Send(survivor))
	for _, owner := range []*objc.Class{c, c.Metaclass(), rt.Class("Sub")} {
		value := instance(rt.Class("Value"))
		require.NoError(t, objc.SetAssociation(owner, who, value, objc.RetainNonatomic))
		require.NoError(t, objc.Release(value))
	}

	assert.ErrorIs(t, c.Dispose(), objc.ErrInUse)
	assert.ErrorIs(t, c.Metaclass().Dispose(), objc.ErrInvalid)
	assert.ErrorIs(t, rt.Class("Sub").Dispose(), objc.ErrInvalid)
	died.expect(t)

	require.NoError(t, child.Dispose())
	require.NoError(t, c.Dispose())
	died.expect(t, "owner is Pair", "owner is Pair")
	assert.Nil(t, rt.Class("Pair"))
	assert.ErrorIs(t, errOf(objc.Perform(survivor, "who")), objc.ErrDisposed)
	assert.ErrorIs(t, errOf(objc.Perform(c, "class")), objc.ErrDisposed)
	assert.ErrorIs(t, c.Dispose(), objc.ErrDisposed)

	unregistered, _ := rt.AllocateClassPair(nil, "Pair", objc.Layout{})
	holder := pair(t, rt.Class("Super"), "Pair")
	require.NoError(t, unregistered.Dispose())
	assert.Same(t, holder, rt.Class("Pair"), "only its holder frees a name")
}

// Upstream: objc4/classpairAddMethod.m
func TestCLS15_ARemadePairKeepsNothingOfTheLast(t *testing.T) {
	super := launch(t, family).Class("Super")
	for i := range 100 {
		c := pair(t, super, "Pair")
		require.Equal(t, "Super", who.Send(instance(c)))
		require.NoError(t, c.AddMethods(says(who, fmt.Sprint(i))))
		require.Equal(t, fmt.Sprint(i), who.Send(instance(c)))
		require.NoError(t, c.Dispose())
	}
}
