package rules_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// Upstream: objc4/addMethod.m
func TestMSG14_AddRefusesOnlyWhatTheClassOwns(t *testing.T) {
	w := tree(t)
	w.extend(category{Class: "Base", Methods: methods{says(other, "category")}})
	for _, sel := range []objc.Sel0[string]{speak, other} {
		before := sel.Send(w.new("Leaf"))
		failsWith(t, objc.ErrExists, w.Class("Base").AddMethods(says(sel, "refused")))
		assert.Equal(t, before, sel.Send(w.new("Leaf")))
		w.add(w.Class("Mid"), says(sel, "mid"))
		assert.Equal(t, "mid", sel.Send(w.new("Leaf")))
		assert.Equal(t, before, sel.Send(w.new("Base")))
	}
	assert.Len(t, w.Class("Base").Methods(), 2)
}

func TestMSG14_AddingToTheRootReachesEveryMetaclass(t *testing.T) {
	w := tree(t)
	receivers := []objc.ID{w.new("Leaf"), w.Class("Leaf"), w.meta("Leaf"), w.Class("NSObject")}
	for _, id := range receivers {
		panicsWith(t, objc.ErrUnrecognized, func() { other.Send(id) })
	}
	w.add(w.Class("NSObject"), says(other, "root"))
	for _, id := range receivers {
		assert.Equal(t, "root", other.Send(id))
	}
}

// Upstream: objc4/addMethod.m
func TestMSG15_ReplaceChangesTheWinningRecordOnly(t *testing.T) {
	w := tree(t)
	base, hidden := w.new("Base"), w.Class("Base").Method("speak")
	w.extend(category{Class: "Base", Methods: methods{says(speak, "category")}})
	winner := base.Class().Method("speak")
	old := must(base.Class().ReplaceMethods(says(speak, "new")))
	assert.Equal(t, "category", speak.Call(old[0], base))
	assert.Equal(t, "new", speak.Send(base))
	assert.Equal(t, "base", speak.Call(hidden.IMP(), base))
	assert.Same(t, winner, base.Class().Method("speak"))
}

// Upstream: objc4/addMethods.m
func TestMSG15_BulkFormsGoEntryByEntry(t *testing.T) {
	w := tree(t)
	mid, leaf, third := w.Class("Mid"), w.new("Leaf"), objc.NewSel0[string]("third")
	w.add(mid, says(other, "own"))
	old := must(mid.ReplaceMethods(says(speak, "was inherited"), says(other, "was own")))
	assert.Zero(t, old[0])
	assert.Equal(t, "own", other.Call(old[1], leaf))
	assert.Equal(t, "base", speak.Send(w.new("Base")))

	err := mid.AddMethods(says(other, "refused"), says(third, "added"), says(speak, "refused"))
	var refused []string
	for _, e := range err.(interface{ Unwrap() []error }).Unwrap() {
		refused = append(refused, failsWith(t, objc.ErrExists, e).Selector)
	}
	assert.Equal(t, []string{"other", "speak"}, refused)
	assert.Equal(t, []string{"was inherited", "was own", "added"}, []string{speak.Send(leaf), other.Send(leaf), third.Send(leaf)})
}

func TestMSG15_ABulkChangeWithAFaultAppliesNothing(t *testing.T) {
	w := tree(t)
	base := w.Class("Base")
	failsWith(t, objc.ErrInvalid, base.AddMethods(says(other, "x"), add.Impl(nil)))
	retyped := objc.NewSel0[int]("speak").Impl(func(*objc.Object) int { return 0 })
	failsWith(t, objc.ErrSignature, errOf(base.ReplaceMethods(says(other, "x"), retyped)))
	assert.Nil(t, base.Method("other"))
	assert.Equal(t, "base", speak.Send(w.new("Base")))
}

func TestMSG16_SetIMPReturnsTheOldOneAndNilChangesNothing(t *testing.T) {
	w := tree(t)
	leaf, m := w.new("Leaf"), w.Class("Leaf").Method("speak")
	failsWith(t, objc.ErrInvalid, errOf(m.SetImplementation(speak.Impl(nil))))
	failsWith(t, objc.ErrInvalid, errOf((*objc.Method)(nil).SetImplementation(says(speak, "x"))))
	assert.Equal(t, "base", speak.Send(leaf))

	old := must(m.SetImplementation(says(other, "new")))
	assert.Equal(t, "new", speak.Send(leaf))
	assert.Equal(t, "new", speak.Send(w.new("Sibling")))
	must(m.SetImplementation(speak.Impl(old)))
	assert.Equal(t, "base", speak.Send(leaf))
}

// Upstream: objc4/exchangeImp.m, objc4/cacheflush-constant.m, libobjc2/exchange.m
func TestMSG16_ExchangeSwapsOnlyTheFunctions(t *testing.T) {
	w := tree(t)
	for original, id := range map[string]*objc.Object{"base": w.new("Leaf"), "+base": &w.Class("Leaf").Object} {
		w.add(id.Class(), says(other, "other"))
		a, b := id.Class().Method("speak"), id.Class().Method("other")
		answers := func() []string { return []string{speak.Send(id), other.Send(id)} }
		failsWith(t, objc.ErrInvalid, a.Exchange(nil))
		failsWith(t, objc.ErrInvalid, (*objc.Method)(nil).Exchange(b))
		require.NoError(t, a.Exchange(a))
		assert.Equal(t, []string{original, "other"}, answers())

		require.NoError(t, a.Exchange(b))
		assert.Equal(t, []string{"other", original}, answers())
		assert.Equal(t, speak.Sel(), a.Sel())
		assert.Equal(t, "Base", a.List().Class().Name())

		require.NoError(t, b.Exchange(a))
		assert.Equal(t, []string{original, "other"}, answers())
	}
}

// Upstream: objc4/exchangeImp.m
func TestMSG17_UnrelatedClassesKeepTheirCaches(t *testing.T) {
	w := tree(t)
	w.add(w.Class("Mid"), says(speak, "mid"), says(other, "other"))
	for _, class := range []string{"Base", "Leaf", "Sibling"} {
		speak.Send(w.new(class))
	}
	w.watch(func(e objc.Event) string { return e.Class.String() }, objc.EventCacheFlush, objc.EventIMPChanged)
	must(w.Class("Mid").ReplaceMethods(says(speak, "new")))
	w.expect(t, "IMP changed: Mid", "cache flush: Leaf")
	require.NoError(t, w.Class("Mid").Method("speak").Exchange(w.Class("Mid").Method("other")))
	w.expect(t, "IMP changed: Mid", "IMP changed: Mid")
	assert.True(t, w.Class("Base").Trace("speak").Cached)
	assert.True(t, w.Class("Sibling").Trace("speak").Cached)
}

// Upstream: objc4/setSuper.m
func TestMSG19_SetSuperclassMovesBothHalves(t *testing.T) {
	w := tree(t).define(objc.ClassDef{Name: "Foster", Methods: methods{says(speak, "foster")}, ClassMethods: methods{says(speak, "+foster")}})
	mid, leaf := w.Class("Mid"), w.new("Leaf")
	w.add(mid, callsSuper("Mid"))
	answers := func() []string { return []string{speak.Send(leaf), speak.Send(leaf.Class())} }
	assert.Equal(t, []string{"Mid base", "+base"}, answers())

	w.watch(func(e objc.Event) string { return fmt.Sprint(e.Class, e.Other) }, objc.EventSuperclassSet)
	assert.Same(t, w.Class("Base"), must(mid.SetSuperclass(w.Class("Foster"))))
	w.expect(t, "superclass set: Mid Foster")
	assert.Same(t, w.meta("Foster"), mid.Metaclass().Superclass())
	assert.Equal(t, []string{"Mid foster", "+foster"}, answers())

	must(w.Class("Foster").ReplaceMethods(says(speak, "changed")))
	assert.Equal(t, "Mid changed", speak.Send(leaf), "changes now come down from the new superclass")
}

// Upstream: libobjc2/setSuperclass.m
func TestMSG19_SetSuperclassInitializesNothing(t *testing.T) {
	for when, want := range map[string][]string{"before": {"Foster", "Child"}, "during": {"Child"}, "after": {"Child"}} {
		w := launch(t)
		moveIf := func(now string) {
			if now == when {
				must(w.Class("Child").SetSuperclass(w.Class("Foster")))
			}
		}
		w.define(
			objc.ClassDef{Name: "Foster", ClassMethods: methods{says(speak, "foster")}, Initialize: func(*objc.Class) { w.note("Foster") }},
			objc.ClassDef{Name: "Child", Initialize: func(*objc.Class) { w.note("Child"); moveIf("during") }})
		moveIf("before")
		w.expect(t)
		w.new("Child")
		moveIf("after")
		assert.Equal(t, "foster", speak.Send(w.Class("Child")))
		w.expect(t, want...)
	}
}

// Upstream: objc4/classname.m
func TestMSG20_SetClassInitializesAndFlushesNothing(t *testing.T) {
	w := tree(t)
	w.define(objc.ClassDef{Name: "New", Methods: methods{says(speak, "new")}, Initialize: func(*objc.Class) { w.note("initialize") }})
	x := w.new("Leaf")
	speak.Send(x)
	assert.Same(t, w.Class("Leaf"), must(objc.SetClass(x, w.Class("New"))))
	w.expect(t, "initialize")
	assert.Equal(t, "New", x.Class().Name())
	assert.Equal(t, "new", speak.Send(x))
	assert.True(t, w.Class("Leaf").Trace("speak").Cached)
	assert.Nil(t, must(objc.SetClass(nil, w.Class("New"))))
}

// Upstream: objc4/association.m
func TestMSG20_ASC09_StateCarriesOverAndTheLastClassDeallocates(t *testing.T) {
	w := zoo(t)
	w.add(w.pair("Animal", "Ghost"), objc.SelDealloc.Impl(func(*Animal) { w.note("dealloc as a ghost") }))
	x := w.animal("x")
	ref := objc.MakeWeak(x)
	w.give(x, nil, w.animal("value"))
	require.NoError(t, objc.Retain(x))
	must(objc.SetClass(x, w.Class("Ghost")))
	assert.EqualValues(t, 2, objc.RetainCount(x))
	assert.Same(t, x, ref.Get())
	assert.True(t, found(objc.GetAssociation(x, nil)))
	w.release(x, x)
	w.expect(t, "dealloc as a ghost", "dealloc value")
}

func TestMSG22_FlushReachesBothHalvesAndTheirDescendants(t *testing.T) {
	w := tree(t).define(objc.ClassDef{Name: "Bare", Root: true, Methods: methods{says(speak, "")}, ClassMethods: methods{says(speak, "")}})
	names := []string{"Base", "Mid", "Leaf", "Sibling", "Bare"}
	for _, name := range names {
		speak.Send(w.new(name))
		speak.Send(w.Class(name))
	}
	warm := func() (all string) {
		for _, name := range names {
			for sign, c := range []*objc.Class{w.Class(name), w.meta(name)} {
				if c.Inspect().Cached > 0 {
					all += "-+"[sign:sign+1] + name
				}
			}
		}
		return all
	}
	w.FlushCaches(w.Class("Mid"))
	assert.Equal(t, "-Base+Base-Sibling+Sibling-Bare+Bare", warm())
	w.FlushCaches(nil)
	assert.Empty(t, warm())
}

func TestH15_AWarmSendSeesEveryChange(t *testing.T) {
	// Each change makes sel answer "new" at or above Mid. half picks the class or its metaclass.
	type half func(name string) *objc.Class
	for name, change := range map[string]func(*world, half, objc.Sel0[string]){
		"override": func(w *world, half half, sel objc.Sel0[string]) { w.add(half("Mid"), says(sel, "new")) },
		"bulk add": func(w *world, half half, sel objc.Sel0[string]) {
			w.add(half("Mid"), says(sel, "new"), says(objc.NewSel0[string]("spare"), ""))
		},
		"replace": func(_ *world, half half, sel objc.Sel0[string]) { must(half("Base").ReplaceMethods(says(sel, "new"))) },
		"set": func(_ *world, half half, sel objc.Sel0[string]) {
			if m := half("Base").Method(sel.Name()); m != nil {
				must(m.SetImplementation(says(sel, "new")))
			} else {
				must(half("Base").ReplaceMethods(says(sel, "new")))
			}
		},
		"exchange": func(w *world, half half, sel objc.Sel0[string]) {
			w.add(half("Sibling"), says(objc.NewSel0[string]("spare"), "new"))
			if half("Base").Method(sel.Name()) == nil {
				w.add(half("Base"), says(sel, "old"))
			}
			require.NoError(w.t, half("Base").Method(sel.Name()).Exchange(half("Sibling").Method("spare")))
		},
		"category": func(w *world, _ half, sel objc.Sel0[string]) {
			w.extend(category{Class: "Mid", Methods: methods{says(sel, "new")}, ClassMethods: methods{says(sel, "new")}})
		},
		"re-parent": func(w *world, half half, sel objc.Sel0[string]) {
			w.add(half("Sibling"), says(sel, "new"))
			must(w.Class("Mid").SetSuperclass(w.Class("Sibling")))
		},
	} {
		for _, side := range []string{"instance", "class"} {
			for _, before := range []string{"hit", "miss"} {
				t.Run(name+"/"+side+"/"+before, func(t *testing.T) {
					w := tree(t).define(objc.ClassDef{Name: "Own", Super: "Mid"})
					half, leaf, own := w.Class, w.new("Leaf"), w.new("Own")
					if side == "class" {
						half, leaf, own = w.meta, &leaf.Class().Object, &own.Class().Object
					}
					// What a change drops depends on how the name was ever sent, so each case has its own.
					sel := objc.NewSel0[string](t.Name())
					w.add(half("Own"), says(sel, "own"))
					if sel.Send(own); before == "hit" {
						w.add(half("Base"), says(sel, "old"))
						require.Equal(t, "old", sel.Send(leaf))
					}
					require.Equal(t, before == "hit", half("Leaf").RespondsTo(sel.Sel()))

					change(w, half, sel)
					assert.Equal(t, "new", sel.Send(leaf))
					assert.Equal(t, "new", must(sel.Sel().Perform(leaf)))
					assert.Equal(t, "own", sel.Send(own))
				})
			}
		}
	}
}

// Times are for the benchmarks. These count what the work follows.
func TestH37_AddingAMethodCostsTheSameWhateverCameBefore(t *testing.T) {
	w, x := thing(t)
	const n = 5000
	for i := range n {
		w.add(x.Class(), says(objc.NewSel0[string](fmt.Sprint("added", i)), fmt.Sprint(i)))
	}
	assert.Len(t, x.Class().Inspect().RWE, n+1, "LST-07: each is still a list")
	for i := 0; i < n; i += 2 {
		must(0, x.Class().RemoveMethods(fmt.Sprint("added", i)))
	}
	assert.Len(t, x.Class().Inspect().RWE, n/2+1)
	for i := range n {
		got, err := objc.Perform(x, fmt.Sprint("added", i))
		require.Equal(t, i%2 == 1, err == nil && got == fmt.Sprint(i), i)
	}
}

func TestRemoveMethodsLetsTheInheritedOneAnswer(t *testing.T) {
	w, _ := thing(t)
	sub, x := w.Class("Sub"), w.new("Sub")
	w.add(sub, says(speak, "added"), says(other, "kept"))
	w.extend(category{Class: "Sub", Methods: methods{says(speak, "category")}})
	removed := sub.Method("speak")
	assert.Equal(t, "category", speak.Send(x))
	failsWith(t, objc.ErrNotFound, sub.RemoveMethods("speak", "init"))
	assert.Equal(t, "category", speak.Send(x))

	require.NoError(t, sub.RemoveMethods("speak"))
	assert.Equal(t, "thing kept", speak.Send(x)+" "+other.Send(x))
	assert.Equal(t, "[-[Sub other]]", fmt.Sprint(sub.Methods()))
	assert.Empty(t, w.Conflicts().Clashes)
	failsWith(t, objc.ErrNotFound, removed.Exchange(sub.Method("other")))
	w.add(sub, says(speak, "again"))
	assert.Equal(t, "again", speak.Send(x))
}
