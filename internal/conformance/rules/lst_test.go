package rules_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// numbered returns n methods, each of which answers with its own name.
func numbered(prefix string, n int) (defs methods) {
	for i := range n {
		name := fmt.Sprint(prefix, i)
		defs = append(defs, says(objc.NewSel0[string](name), name))
	}
	return defs
}

// answers calls each method record directly.
func answers(all []*objc.Method, receiver objc.ID) []string {
	return each(all, func(m *objc.Method) string { return speak.Call(m.IMP(), receiver) })
}

// Upstream: objc4/sel.m
func TestLST01_ASelectorIsItsName(t *testing.T) {
	count := objc.NewSel0[int]("speak")
	assert.True(t, speak.Sel() == count.Sel() && speak.Sel() == objc.NewSel("speak"))
	assert.False(t, speak.Sel() == other.Sel())
	sel, ok := objc.LookupSel("speak")
	assert.True(t, ok && sel == speak.Sel())
	for range 2 {
		assert.False(t, found(objc.LookupSel("nobody registers this")))
	}

	o := instance(launch(t, family).Class("Sub"))
	err := panicsWith(t, objc.ErrSignature, func() { count.Send(o) })
	assert.Regexp(t, "int.*string", err.Error(), "shows both signatures")
}

// Upstream: libobjc2/ManyManySelectors.m
func TestLST01_ManySelectors(t *testing.T) {
	all := make([]objc.Sel, 100_000)
	for i := range all {
		all[i] = objc.NewSel(fmt.Sprint("many", i))
	}
	assert.Equal(t, -1, slices.IndexFunc(all, func(sel objc.Sel) bool { return objc.NewSel(sel.Name()) != sel }))

	c, last := launch(t, family).Class("Sub"), objc.NewSel0[string]("many99999")
	require.NoError(t, c.AddMethods(says(last, "last")))
	assert.Equal(t, "last", last.Send(instance(c)))
}

func TestLST01_AHandlersSelEqualsEveryOtherOfItsName(t *testing.T) {
	var seen []objc.Sel
	w := launch(t).define(objc.ClassDef{Name: "Proxy", Methods: methods{
		objc.SelForwardInvocation.Impl(func(_ *objc.Object, inv *objc.Invocation) { seen = append(seen, inv.Sel) }),
	}})
	name := fmt.Sprint("unheardOf", rand.Uint64()) // new to the process, also under -count
	for range 2 {
		require.NoError(t, errOf(objc.Perform(w.new("Proxy"), name)))
	}
	_, interned := objc.LookupSel(name)
	assert.False(t, interned)
	assert.True(t, seen[0] == seen[1])
	assert.True(t, seen[0] == objc.NewSel(name))
}

func TestLST02_AMethodIsOneRecord(t *testing.T) {
	w := launch(t, image("app", classes{
		{Name: "Super", Methods: methods{says(speak, "first"), says(speak, "second")}},
		{Name: "Sub", Super: "Super"},
	}))
	super, sub := w.Class("Super"), w.Class("Sub")
	require.Same(t, super.Methods()[0], sub.Method("speak"))
	require.Equal(t, "first", speak.Send(instance(sub)))

	require.NoError(t, errOf(sub.Method("speak").SetImplementation(says(speak, "changed"))))
	assert.Equal(t, "changed", speak.Send(instance(sub)))
	assert.Equal(t, names{"changed", "second"}, answers(super.Methods(), instance(super)))
}

func TestLST03_EachListIsSortedStablyWhenItComesIntoUse(t *testing.T) {
	var defs methods
	var speakers, others names
	for i := range 40 { // too many for a sort that is stable only on short input
		others, speakers = append(others, fmt.Sprint("other", i)), append(speakers, fmt.Sprint("speak", i))
		defs = append(defs, says(other, others[i]), says(speak, speakers[i]))
	}
	c := launch(t, image("app", classes{{Name: "A", Methods: defs}}, category{Class: "A", Methods: defs})).peek("A")
	for _, l := range []objc.List{c.Inspect().RO[0], c.Inspect().Waiting[0]} {
		assert.Equal(t, namesOf(defs), l.Names(), "not sorted yet")
	}
	// The order of selectors is that of interning, and "speak" is declared first.
	assert.Equal(t, slices.Concat(speakers, others, speakers, others), answers(c.Methods(), instance(c)))
}

func TestLST04_TheFirstDuplicateWinsWhereverItStands(t *testing.T) {
	fillers := numbered("filler", 12)
	for at, wanted := range fillers {
		sel := objc.NewSel0[string](wanted.Name())
		defs := slices.Clone(fillers)
		for range 10 {
			defs = append(defs, says(sel, "duplicate"))
			c := launch(t, image("app", classes{{Name: "A", Methods: defs}})).Class("A")
			require.Equal(t, wanted.Name(), sel.Send(instance(c)), "record %d of %d", at, len(defs))
		}
	}
}

func TestLST04_BisectionStepsBackAndScansTheLastFour(t *testing.T) {
	defs := numbered("probe", 9)
	defs[3], defs[4] = defs[2], defs[2]
	c := launch(t, image("app", classes{{Name: "A", Methods: defs}})).Class("A")
	probes := func(name string) []string {
		return each(c.Trace(name).Steps[0].Searches[0].Probes, func(p objc.Probe) string { return fmt.Sprint(p.Kind, " ", p.Index) })
	}
	assert.Equal(t, names{"bisect 4", "step back 3", "step back 2", "step back 1"}, probes("probe2"))
	assert.Equal(t, names{"bisect 4", "scan 5", "scan 6", "scan 7"}, probes("probe7"))
}

func TestLST05_ListsAreSearchedFrontToBackAndNeverMerged(t *testing.T) {
	c := launch(t, image("app", classes{{Name: "A", Methods: methods{says(speak, "base"), says(other, "base")}}},
		category{Class: "A", Name: "One", Methods: methods{says(speak, "One"), says(other, "One")}},
		category{Class: "A", Name: "Two", Methods: speaks("Two")})).Class("A")

	assert.Equal(t, names{"A(Two)", "A(One)", "A"}, texts(c.Inspect().RWE))
	assert.Equal(t, []names{{"speak"}, {"speak", "other"}, {"speak", "other"}}, each(c.Inspect().RWE, objc.List.Names))
	assert.Equal(t, "Two", speak.Send(instance(c)))
	assert.Equal(t, "One", other.Send(instance(c)))
}

func TestLST06_TheThreeCasesOfAttachLists(t *testing.T) {
	for kind, def := range map[string]category{
		"methods":    {Methods: speaks("")},
		"properties": {Properties: properties{{Name: "p"}}},
		"protocols":  {Protocols: names{"P"}},
	} {
		t.Run(kind, func(t *testing.T) {
			on := func(class, name string) category {
				def.Class, def.Name = class, name
				return def
			}
			w := launch(t, &objc.Image{Protocols: protocols{{Name: "P"}}, Classes: classes{{Name: "A", NonLazy: true}, {Name: "B"}}})
			events := w.events(objc.EventAttachLists)
			require.NoError(t, w.Load(image("plugin", nil, on("A", "1"), on("A", "2"), on("A", "3"), on("B", "1"), on("B", "2"))))
			w.Class("B")
			events.expect(t,
				"attachLists: A, "+kind+" 0 -> 1, [] to [A(1)] of 1",
				"attachLists: A, "+kind+" 1 -> many, [A(1)] to [A(2) A(1)] of 2",
				"attachLists: A, "+kind+" many -> many, [A(2) A(1)] to [A(3) A(2) A(1)] of 3",
				"attachLists: B, "+kind+" 1 -> many, [] to [B(2) B(1)] of 2")
		})
	}
}

func TestLST07_AddedMethodsGoInFrontUntilACategoryComes(t *testing.T) {
	w := launch(t, family)
	c, bulk := w.Class("Sub"), numbered("bulk", 3)
	slices.Reverse(bulk)
	require.NoError(t, c.AddMethods(says(speak, "added")))
	require.NoError(t, c.AddMethods(says(other, "added")))
	require.NoError(t, c.AddMethods(bulk...))
	assert.Equal(t, []names{{"bulk0", "bulk1", "bulk2"}, {"other"}, {"speak"}}, each(c.Inspect().RWE, objc.List.Names))
	assert.Equal(t, "added", speak.Send(instance(c)))

	require.NoError(t, w.Load(image("plugin", nil, category{Class: "Sub", Methods: speaks("category")})))
	assert.Equal(t, "category", speak.Send(instance(c)))
}

// Upstream: objc4/copyMethodList.m
func TestLST08_HiddenMethodsAreListedAndCallable(t *testing.T) {
	w := launch(t, family, image("plugin", nil, category{Class: "Super", Name: "Cat", Methods: speaks("Cat"), ClassMethods: speaks("+Cat")}))
	c := w.Class("Super")
	assert.Equal(t, names{"-[Super(Cat) speak]", "-[Super speak]"}, texts(c.Methods()))
	assert.Equal(t, names{"Cat", "Super"}, answers(c.Methods(), instance(c)))
	assert.Equal(t, names{"+[Super(Cat) speak]"}, texts(c.Metaclass().Methods()))
	assert.Nil(t, w.Class("Sub").Methods())
}
