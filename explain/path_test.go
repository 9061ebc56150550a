package explain

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// newDog returns an instance of an initialized class whose x is its superclass's.
func newDog(t *testing.T, rt *objc.Runtime) *objc.Object {
	require.NoError(t, rt.Load(&objc.Image{
		Classes:    []objc.ClassDef{{Name: "Animal", Methods: method("x")}, {Name: "Dog", Super: "Animal", Methods: method("y")}},
		Categories: []objc.CategoryDef{{Class: "Dog", Name: "Tricks", Methods: method("z")}},
	}))
	return objc.New[objc.Object](rt.Class("Dog"))
}

func TestMessageIsToldAsItGoes(t *testing.T) {
	rt := objc.NewRuntime()
	dog, x := newDog(t, rt), objc.NewSel0[int]("x")
	r := Record(rt)
	x.Send(dog)
	x.Send(dog)
	assert.Equal(t, []string{
		"-[Dog x] is sent.",
		"Cache miss: Dog has no entry for x, so the lists are searched.",
		"x is not in the list of Dog(Tricks).",
		"x is not in the list of Dog, so the search goes up to the superclass, Animal.",
		"-[Animal x] is found in the list of Animal.",
		"-[Dog x] is cached in Dog, with the method of Animal.",
		"-[Dog x] is sent.",
		"Cache hit: Dog has x, from Animal, so the search ends here.",
	}, sentences(r))
}

func TestMissingMethodIsToldInTheOrderOfAsking(t *testing.T) {
	rt := objc.NewRuntime()
	dog := newDog(t, rt)
	r := Record(rt)
	_, err := objc.NewSel("fly").Perform(dog)
	require.ErrorIs(t, err, objc.ErrUnrecognized)
	steps := r.Timeline(TopicResolve, TopicCaches, TopicForward)
	assert.Equal(t, []string{"resolve", "resolve declined", "cache fill", "forward declined", "forward invocation", "unrecognized"},
		each(steps, func(s Step) string { return s.Kind }))
	assert.Contains(t, steps[4].Sentence, "Apple differs: it first sends methodSignatureForSelector:")
}

func TestEachUseOfTheCacheBySuperSaysThatAppleDiffers(t *testing.T) {
	rt := objc.NewRuntime()
	dog, x := newDog(t, rt), objc.NewSel0[int]("x").Super("Dog")
	r := Record(rt)
	x.Send(dog)
	x.Send(dog)
	var differing []string
	for _, s := range r.scenes(r.newCast()) {
		if departure(s) != "" {
			differing = append(differing, s.Kind.String())
		}
	}
	assert.Equal(t, []string{"cache miss", "cache fill", "cache hit"}, differing)
}

func TestWarmSendsCannotFillARecording(t *testing.T) {
	rt := objc.NewRuntime()
	dog, x := newDog(t, rt), objc.NewSel0[int]("x")
	r := Record(rt)
	for range maxPathSteps {
		x.Send(dog)
	}
	assert.InDelta(t, maxPathSteps, len(r.recorded()), 10)
	assert.Len(t, r.Timeline(TopicNote), 1)
	assert.Zero(t, testing.AllocsPerRun(10, func() { x.Send(dog) }))
	require.NoError(t, rt.Load(&objc.Image{Name: "later"}))
	assert.Equal(t, []string{"Image later is mapped."}, sentences(r, TopicImages))
}
