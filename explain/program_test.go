package explain

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func TestOutputBecomesAStepALineAndKeepsItsUnfinishedEnd(t *testing.T) {
	var r Recording
	for _, text := range []string{"a", "\tb\nc", "\x1b\n", "d\ne\n", "f"} {
		fmt.Fprint(&r, text)
	}
	assert.Equal(t, []string{"a\tb", `c\x1b`, "d\ne", "f"}, sentences(&r, TopicOutput))
}

func TestProgramGivesThePageItsLinesAndLiterals(t *testing.T) {
	rt := objc.NewRuntime()
	root := rt.Class("NSObject")
	owner, literal, plain := objc.New[objc.Object](root), objc.New[objc.Object](root), objc.New[objc.Object](root)
	line := 0
	r := RecordProgram(rt, Program{
		Files:    map[string]string{"main.m": "\ufeffone\r\ntwo\rthree\u202e"},
		Position: func() (string, int) { return "main.m", line },
		Describe: func(o *objc.Object) string { return map[*objc.Object]string{literal: "@3"}[o] },
	})
	key := objc.NewKey[*objc.Object]("k", objc.Assign)
	key.Set(owner, literal)
	line = 2
	key.Set(owner, plain)

	page := r.replay(maxPageSteps)
	assert.Equal(t, "one\ntwo\nthree\\u202e", page.Files["main.m"])
	last, entries := len(page.Steps)-1, page.Owners[0].Entries
	assert.Equal(t, "NSObject #1 lets go of @3 under the key k, because it was replaced.", page.Steps[last].Sentence)
	assert.Equal(t, []int{0, 2}, []int{page.Steps[1].Line, page.Steps[last].Line})
	assert.Equal(t, []any{"@3", last - 1, last, "NSObject #2"}, []any{entries[0].Value, entries[0].To, entries[0].Released, entries[1].Value})
}

func TestPageListsEachImagesContentsInLinkOrder(t *testing.T) {
	rt := objc.NewRuntime()
	r := Record(rt)
	require.NoError(t, rt.Load(
		&objc.Image{Name: "kit", Classes: []objc.ClassDef{{Name: "Sub", Super: "Base"}, {Name: "Base"}}},
		&objc.Image{Name: "app", Classes: []objc.ClassDef{{Name: "Base", AllowDuplicate: true}}, Categories: []objc.CategoryDef{
			{Class: "Sub", Name: "Z", Load: func(*objc.Class) {}}, {Class: "Base", Name: "A"}, {Class: "Gone", Name: "B", Weak: true},
		}}))
	_, err := rt.AllocateClassPair(rt.Class("Sub"), "Pair", objc.Layout{})
	require.NoError(t, err)

	page := r.replay(maxPageSteps)
	name := func(i int) string {
		if i == none {
			return "none"
		}
		return in(page.Classes[i].Name, page.Classes[i].Image)
	}
	assert.Equal(t, []string{
		"libobjc true [NSObject in libobjc] []",
		"kit false [Sub in kit Base in kit] []",
		"app false [Base in app] [Sub(Z) on Sub in kit true Base(A) on Base in app false Gone(B) on none false]",
		"made at run time false [Pair] []",
	}, each(page.Images, func(i *runImage) string {
		return fmt.Sprint(i.Name, " ", i.System, each(i.Classes, name), each(i.Categories, func(c runCategory) string {
			return fmt.Sprint(c.Label, " on ", name(c.Class), " ", c.Load)
		}))
	}))
}

func TestSystemsMessagesToItselfAreLeftOut(t *testing.T) {
	rt := objc.NewRuntime()
	r := RecordProgram(rt, Program{InLibrary: func() bool { return true }})
	dog := newDog(t, rt)
	for _, name := range []string{"class", "x", "missing"} {
		_, _ = objc.NewSel(name).Perform(dog)
	}
	var selectors []string
	for _, step := range r.Timeline(TopicMessages, TopicCaches) {
		selectors = append(selectors, step.Selector)
	}
	assert.Equal(t, []string{"x", "missing"}, slices.Compact(selectors))
}

func TestSystemsObjectsDieUnseenUnlessAssociated(t *testing.T) {
	rt := objc.NewRuntime()
	require.NoError(t, rt.Load(&objc.Image{Name: "Foundation", Classes: []objc.ClassDef{{Name: "NSString"}}}))
	r := RecordProgram(rt, Program{})
	newString := func() *objc.Object { return objc.New[objc.Object](rt.Class("NSString")) }
	owner, value := newString(), newString()
	objc.NewKey[*objc.Object]("k", objc.Assign).Set(owner, value)
	for _, o := range []*objc.Object{newString(), owner, value, newDog(t, rt)} {
		require.NoError(t, objc.Release(o))
	}
	assert.Equal(t, []string{"NSString", "NSString", "Dog"}, each(r.Timeline(TopicDealloc), func(s Step) string { return s.Class }))
}
