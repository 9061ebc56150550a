package explain

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func sentences(r *Recording, topics ...Topic) []string {
	return each(r.Timeline(topics...), func(s Step) string { return s.Sentence })
}

// returning defines a method with a function of its own.
func returning(name string, n int) objc.MethodDef {
	return objc.NewSel0[int](name).Impl(func(*objc.Object) int { return n })
}

// mergedPerson returns a class whose base list has x three times, from B, A and Person.
func mergedPerson(t *testing.T, rt *objc.Runtime, methods ...objc.MethodDef) *objc.Class {
	app, err := objc.Linker{}.Link("app", &objc.Image{
		Classes:    []objc.ClassDef{{Name: "Person", Methods: append(methods, method("x")...)}},
		Categories: []objc.CategoryDef{{Class: "Person", Name: "A", Methods: method("x")}, {Class: "Person", Name: "B", Methods: method("x")}},
	})
	require.NoError(t, err)
	require.NoError(t, rt.Load(app))
	return rt.Class("Person")
}

func TestMergedRecordsKeepTheirCategories(t *testing.T) {
	rt := objc.NewRuntime()
	r := Record(rt)
	assert.Equal(t, `-[Person x] runs the method of Person(B, merged) in app
  search class Person
    Person in app, 3 methods: found at [0]
  hides the method of Person(A, merged) in app
  hides the method of Person in app
`, Why(mergedPerson(t, rt), "x").String())
	page := r.replay(maxPageSteps)
	assert.Equal(t, []string{"Person(B)", "Person(A)", ""}, page.Lists[page.Classes[1].Halves[0].RO[0]].Merged)
}

func TestSwizzleIsToldByWhoseIMPARecordHolds(t *testing.T) {
	rt := objc.NewRuntime()
	require.NoError(t, rt.Load(&objc.Image{Classes: []objc.ClassDef{{Name: "A", Methods: []objc.MethodDef{returning("x", 1), returning("y", 2)}}}}))
	x, y := rt.Class("A").Method("x"), rt.Class("A").Method("y")
	r := Record(rt)
	require.NoError(t, x.Exchange(y))
	require.NoError(t, x.Exchange(y))
	_, err := x.SetImplementation(returning("x", 3))
	require.NoError(t, err)
	assert.Equal(t, []string{
		"The record for x in the list of A gets the IMP of -[A y].",
		"The record for y in the list of A gets the IMP of -[A x].",
		"The record for x in the list of A gets its own IMP back.",
		"The record for y in the list of A gets its own IMP back.",
		"The record for x in the list of A gets another IMP.",
	}, sentences(r, TopicReplaced))
	page := r.replay(maxPageSteps)
	notes := each(page.Lists[page.Classes[1].Halves[0].RO[0]].Edits, func(c change[runEdit]) string { return c.Value.Note })
	assert.Equal(t, []string{"runs -[A y]", "runs -[A x]", "", "", "IMP changed"}, notes)
}

func TestPageShowsARemovedMethodUntilItGoes(t *testing.T) {
	rt := objc.NewRuntime()
	c := rt.Class("NSObject")
	r := Record(rt)
	require.NoError(t, c.AddMethods(method("x")...))
	added := len(r.recorded())
	require.NoError(t, c.RemoveMethods("x"))
	page := r.replay(maxPageSteps)
	list := page.Lists[len(page.Lists)-1]
	assert.Equal(t, []string{"x"}, list.Names)
	assert.Equal(t, []string{"rwe", ""}, []string{list.Place.at(added), list.Place.at(len(page.Steps))})
}
