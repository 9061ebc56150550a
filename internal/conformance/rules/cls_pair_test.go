package rules_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func TestCLS13_AllocatingAPair(t *testing.T) {
	w := launch(t, family)
	super := w.Class("Super")
	c, err := w.AllocateClassPair(super, "Pair", objc.LayoutOf[Animal]())
	require.NoError(t, err)

	assert.True(t, c.Inspect().Realized)
	assert.Equal(t, "Super", speak.Send(objc.New[Animal](c)))
	assert.Nil(t, c.Image())
	assert.Nil(t, w.Class("Pair"))
	assert.NoError(t, errOf(w.AllocateClassPair(super, "Pair", objc.Layout{})), "the name is not reserved")

	assert.ErrorIs(t, errOf(w.AllocateClassPair(super, "Sub", objc.Layout{})), objc.ErrExists)
	for what, bad := range map[string]*objc.Class{"unregistered": c, "metaclass": super.Metaclass(), "foreign": launch(t).Class("NSObject")} {
		assert.ErrorIs(t, errOf(w.AllocateClassPair(bad, "Below", objc.Layout{})), objc.ErrInvalid, what)
	}

	root, err := w.AllocateClassPair(nil, "Root", objc.Layout{})
	require.NoError(t, err)
	assert.Nil(t, root.Superclass())
	assert.Same(t, root, root.Metaclass().Superclass())
}

// Upstream: objc4/classpair-stress.m
func TestCLS13_TwentyThousandPairs(t *testing.T) {
	w := launch(t, family)
	for i := range 20_000 {
		c := w.pair("Super", fmt.Sprint("Pair", i))
		require.Same(t, c, instance(w.Class(c.Name())).Class())
	}
}

// Upstream: objc4/classpair.mm
func TestCLS14_RegisteringAPair(t *testing.T) {
	w := launch(t, family, &objc.Image{Protocols: protocols{{Name: "before"}, {Name: "after"}}})
	c, _ := w.AllocateClassPair(w.Class("Super"), "Pair", objc.Layout{})
	rival, _ := w.AllocateClassPair(nil, "Pair", objc.Layout{})
	equip := func(name string) {
		require.NoError(t, c.AddMethods(says(objc.NewSel0[string](name), name)))
		require.NoError(t, c.AddProtocol(w.Protocol(name)))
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
	assert.ErrorIs(t, w.Class("Sub").Register(), objc.ErrInvalid)
	assert.Same(t, c, w.Class("Pair"))
}

// Upstream: libobjc2/AllocatePair.m
func TestCLS15_DisposingOfAPair(t *testing.T) {
	var died journal
	w := launch(t, family, image("values", classes{{Name: "Value", Methods: methods{
		objc.SelDealloc.Impl(func(o *objc.Object) { died.note("owner is " + o.Class().Runtime().Class("Pair").Name()) }),
	}}}))
	c := w.pair("Super", "Pair")
	child, survivor := w.pair("Pair", "Child"), instance(c)
	require.Equal(t, "Super", speak.Send(survivor))
	for _, owner := range []*objc.Class{c, c.Metaclass(), w.Class("Sub")} {
		value := instance(w.Class("Value"))
		require.NoError(t, objc.SetAssociation(owner, speak, value, objc.RetainNonatomic))
		require.NoError(t, objc.Release(value))
	}

	assert.ErrorIs(t, c.Dispose(), objc.ErrInUse)
	assert.ErrorIs(t, c.Metaclass().Dispose(), objc.ErrInvalid)
	assert.ErrorIs(t, w.Class("Sub").Dispose(), objc.ErrInvalid)
	died.expect(t)

	require.NoError(t, child.Dispose())
	require.NoError(t, c.Dispose())
	died.expect(t, "owner is Pair", "owner is Pair")
	assert.Nil(t, w.Class("Pair"))
	assert.ErrorIs(t, errOf(objc.Perform(survivor, "speak")), objc.ErrDisposed)
	assert.ErrorIs(t, errOf(objc.Perform(c, "class")), objc.ErrDisposed)
	assert.ErrorIs(t, c.Dispose(), objc.ErrDisposed)

	unregistered, _ := w.AllocateClassPair(nil, "Pair", objc.Layout{})
	holder := w.pair("Super", "Pair")
	require.NoError(t, unregistered.Dispose())
	assert.Same(t, holder, w.Class("Pair"), "only its holder frees a name")
}

// Upstream: objc4/classpairAddMethod.m
func TestCLS15_ARemadePairKeepsNothingOfTheLast(t *testing.T) {
	w := launch(t, family)
	for i := range 100 {
		c := w.pair("Super", "Pair")
		require.Equal(t, "Super", speak.Send(instance(c)))
		require.NoError(t, c.AddMethods(says(speak, fmt.Sprint(i))))
		require.Equal(t, fmt.Sprint(i), speak.Send(instance(c)))
		require.NoError(t, c.Dispose())
	}
}
