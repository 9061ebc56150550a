package rules_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func link(t *testing.T, linker objc.Linker, images ...*objc.Image) *objc.Image {
	t.Helper()
	out, err := linker.Link("app", images...)
	require.NoError(t, err)
	return out
}

// objectFiles returns one image for the class A, and one for each of its
// categories One and Two, of which the first n have +load.
func objectFiles(classLoads bool, n int) []*objc.Image {
	a := objc.ClassDef{Name: "A", Methods: speaks("base")}
	if classLoads {
		a.Load = nothing
	}
	files := []*objc.Image{image("A.o", classes{a})}
	for i, name := range (names{"One", "Two"}) {
		cat := category{Class: "A", Name: name, Methods: speaks(name)}
		if i < n {
			cat.Load = nothing
		}
		files = append(files, image(name+".o", nil, cat))
	}
	return files
}

func TestCAT12_OnlyTheLinkerMerges(t *testing.T) {
	files := objectFiles(false, 0)
	merged := link(t, objc.Linker{}, files...)
	assert.Equal(t, "app", merged.Name)
	assert.Empty(t, merged.Categories)
	assert.Len(t, files[0].Classes[0].Methods, 1, "the inputs stay as they were")
	assert.False(t, launch(t, merged).Class("A").Inspect().HasRWE)

	for name, images := range map[string][]*objc.Image{
		"not linked":   files,
		"merging off":  {link(t, objc.Linker{NoMerge: true}, files...)},
		"other images": {files[0], link(t, objc.Linker{}, files[1]), link(t, objc.Linker{}, files[2])},
	} {
		assert.Equal(t, names{"A(Two)", "A(One)", "A"}, texts(launch(t, images...).Class("A").Inspect().RWE), name)
	}
}

func TestCAT13_LazyOrNotMergedOrNot(t *testing.T) {
	const never = objc.Reason(0)
	for _, row := range []struct {
		classLoads      bool
		categoriesLoad  int
		realized        objc.Reason
		atLaunch, later objc.Reason // how the categories attach
	}{
		{false, 0, objc.ReasonFirstUse, never, never},
		{false, 1, objc.ReasonNonLazy, never, never},
		{true, 0, objc.ReasonNonLazy, never, never},
		{true, 1, objc.ReasonNonLazy, objc.ReasonAlreadyRealized, objc.ReasonMethodizing},
		{true, 2, objc.ReasonNonLazy, objc.ReasonAlreadyRealized, objc.ReasonMethodizing},
		{false, 2, objc.ReasonCategoryLoad, objc.ReasonMethodizing, objc.ReasonMethodizing},
	} {
		for when, how := range map[string]objc.Reason{"at launch": row.atLaunch, "later": row.later} {
			t.Run(fmt.Sprintf("class %v, categories %d, %s", row.classLoads, row.categoriesLoad, when), func(t *testing.T) {
				w := launch(t)
				if when == "later" {
					require.NoError(t, w.Load(family))
				}
				reasons := map[objc.EventKind][]objc.Reason{}
				w.Observe(func(e objc.Event) {
					if e.Class.String() == "A" {
						reasons[e.Kind] = append(reasons[e.Kind], e.Reason)
					}
				})
				require.NoError(t, w.Load(link(t, objc.Linker{}, objectFiles(row.classLoads, row.categoriesLoad)...)))
				c := w.Class("A")

				assert.Equal(t, []objc.Reason{row.realized}, reasons[objc.EventRealize])
				assert.Equal(t, how != never, c.Inspect().HasRWE)
				if how == never {
					assert.Empty(t, reasons[objc.EventCategoryQueued])
					assert.Empty(t, reasons[objc.EventCategoryAttached])
					assert.Len(t, c.Inspect().RO[0].Names(), 3)
				} else {
					assert.Equal(t, []objc.Reason{how, how}, reasons[objc.EventCategoryAttached], "all merge or none")
					assert.Len(t, c.Inspect().RO[0].Names(), 1)
				}
				assert.Equal(t, "Two", speak.Send(instance(c)))
			})
		}
	}
}

func TestCAT13_TheCountIsForEachClassAndIncludesNonLazy(t *testing.T) {
	out := link(t, objc.Linker{}, image("all.o", classes{{Name: "Marked", NonLazy: true}, {Name: "Plain"}},
		category{Class: "Marked", Load: nothing}, category{Class: "Plain", Load: nothing}))
	assert.Equal(t, names{"Marked"}, each(out.Categories, func(c category) string { return c.Class }))
}

func TestCAT14_AMergedLoadRunsInTheClassPhase(t *testing.T) {
	var ran journal
	file := image("all.o", classes{{Name: "A"}, {Name: "B", Load: ran.notes("B")}}, category{Class: "A", Load: ran.notes("A(Cat)")})

	assert.False(t, launch(t, link(t, objc.Linker{NoMerge: true}, file)).Class("A").Inspect().NonLazy)
	ran.expect(t, "B", "A(Cat)")
	assert.True(t, launch(t, link(t, objc.Linker{}, file)).Class("A").Inspect().NonLazy)
	ran.expect(t, "A(Cat)", "B")
}

func TestCAT14_H40_MergedLoadsRunFirstAndByName(t *testing.T) {
	var ran journal
	file := image("all.o", classes{{Name: "First", Load: ran.receiver}, {Name: "Third"}, {Name: "Second"}, {Name: "Also", Load: ran.receiver}},
		category{Class: "Third", Load: ran.receiver}, category{Class: "Second", Load: ran.receiver})
	launch(t, link(t, objc.Linker{}, file))
	ran.expect(t, "Second", "Third", "First", "Also")
	assert.Equal(t, "First", file.Classes[0].Name, "the input stays as it was")
}

func TestCAT16_H40_CategoriesWithoutLoadFoldIntoTheFirst(t *testing.T) {
	on := func(name string, load func(*objc.Class)) category {
		return category{Class: "Host", Name: name, Methods: speaks(name), Properties: properties{{Name: "p", Attributes: name}}, Load: load}
	}
	categories := image("categories.o", nil, category{Class: "Host", Name: "Empty"}, on("A", nil), on("B", nothing), on("C", nil))
	host := image("host", classes{{Name: "Host", Load: nothing}})
	for _, linker := range []objc.Linker{{}, {NoMerge: true}} {
		for where, images := range map[string][]*objc.Image{
			"the class is elsewhere": {host, link(t, linker, categories)},
			"two are non-lazy":       {link(t, linker, host, categories)},
		} {
			c := launch(t, images...).Class("Host")
			assert.Equal(t, names{"Host(A,C)", "Host(B)"}, texts(c.Categories()), where)
			assert.Equal(t, "B", speak.Send(instance(c)), where)
			assert.Equal(t, names{"B", "C", "A"}, answers(c.Methods(), instance(c)), where)
			assert.Equal(t, names{"B", "A", "C"}, attributes(c.Properties()), where)
		}
	}
	assert.Equal(t, "C", speak.Send(instance(launch(t, host, categories).Class("Host"))), "Load alone never folds")
}

func TestCAT16_AFoldedCategoryIsWeakOnlyIfAllWere(t *testing.T) {
	on := func(weak bool) category { return category{Class: "Absent", Methods: speaks("x"), Weak: weak} }
	launch(t, link(t, objc.Linker{}, image("a.o", nil, on(true), on(true))))
	assert.ErrorIs(t, launch(t).Load(link(t, objc.Linker{}, image("a.o", nil, on(true), on(false)))), objc.ErrNotFound)
}

func TestLinkKeepsTheLinksThatLeadOutside(t *testing.T) {
	first := &objc.Image{Links: []objc.Library{{Image: family}}}
	second := &objc.Image{Links: []objc.Library{{Image: first}, {Image: protocolP, Upward: true}, {Image: family}}}
	assert.Equal(t, []objc.Library{{Image: family}, {Image: protocolP, Upward: true}}, link(t, objc.Linker{}, first, second).Links)
}

func TestCAT15_OrderOfMergedLists(t *testing.T) {
	p := func(name string) properties { return properties{{Name: "p", Attributes: name}} }
	on := func(name string) category {
		return category{Class: "A", Methods: speaks(name), ClassMethods: speaks(name), Properties: p(name), ClassProperties: p(name), Protocols: names{name}}
	}
	file := image("all.o", classes{{
		Name: "A", Methods: speaks("base"), ClassMethods: speaks("base"), Properties: p("base"), ClassProperties: p("base"), Protocols: names{"base"},
	}}, on("One"), on("Two"))
	c := launch(t, link(t, objc.Linker{}, file, &objc.Image{Protocols: protocols{{Name: "base"}, {Name: "One"}, {Name: "Two"}}})).Class("A")

	for half, receiver := range map[*objc.Class]objc.ID{c: instance(c), c.Metaclass(): c} {
		assert.Equal(t, "Two", speak.Send(receiver))
		assert.Equal(t, names{"Two", "One", "base"}, answers(half.Methods(), receiver))
		assert.Equal(t, names{"One", "Two", "base"}, attributes(half.Properties()))
		assert.Equal(t, names{"One", "Two", "base"}, namesOf(half.Protocols()))
	}
}

func TestLinkRefusals(t *testing.T) {
	var linker objc.Linker
	assert.ErrorIs(t, errOf(linker.Link("app", family, nil)), objc.ErrInvalid)

	twice := faults(t, errOf(linker.Link("app", family, family)))
	assert.Equal(t, names{"Super", "Sub"}, each(twice, func(e *objc.Error) string { return e.Class }))

	bound := func(to *objc.Image) *objc.Image { return &objc.Image{Binds: map[string]*objc.Image{"Super": to}} }
	assert.ErrorIs(t, errOf(linker.Link("app", bound(family), bound(protocolP))), objc.ErrExists)
	assert.Same(t, family, link(t, linker, bound(family), bound(family)).Binds["Super"])
	assert.Empty(t, link(t, linker, family, bound(family)).Binds, "the supplier is part of the result")
}
