package main

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
	"github.com/objc/objc/cmd/objcgen/internal/circus"
	"github.com/objc/objc/cmd/objcgen/internal/zoo"
	"github.com/objc/objc/hook"
)

func loaded(t testing.TB, images ...*objc.Image) *objc.Runtime {
	zoo.Log = nil
	rt := objc.NewRuntime()
	require.NoError(t, rt.Load(append([]*objc.Image{zoo.Image}, images...)...))
	return rt
}

func all(values ...any) []any { return values }

func panicOf(f func()) (err error) {
	defer func() { err, _ = recover().(error) }()
	f()
	return nil
}

func TestOverridesAndSuperSends(t *testing.T) {
	puppy := zoo.NewPuppy(loaded(t))
	puppy.Name = "Rex"
	for range 2 { // cold, and then guarded
		assert.Equal(t, "I am Rex, woof", puppy.Speak())
		assert.Equal(t, "I am Rex, woof", puppy.Animal.Speak())
		assert.Equal(t, "Rex fetches a ball, I am Rex, woof", puppy.Dog.Fetch("a ball"))
		assert.Equal(t, -6, puppy.Animal.Sum(1, 2, 3))
		assert.Equal(t, 123, puppy.Mix(1, 2, 3))
	}
}

func TestSelectorNames(t *testing.T) {
	assert.Equal(t, "speak mix::: feed:times: sum: travel::::: find: find setLegs:", fmt.Sprint(
		zoo.SelSpeak, zoo.SelMix, zoo.SelFeed, zoo.SelSum, zoo.SelTravel, zoo.SelAnimalFind, zoo.SelParrotFind, zoo.SelSetLegs))
	assert.Equal(t, zoo.SelFeed, circus.SelFeed, "an override inherits the name")
	assert.Equal(t, zoo.SelTravel, circus.SelTravel, "whatever it calls its parameters")
}

func TestNilAnswersZero(t *testing.T) {
	assert.Empty(t, (*zoo.Animal)(nil).Speak())
	assert.Zero(t, (*zoo.Puppy)(nil).Legs(), "an inherited method")
	assert.Zero(t, (*circus.Poodle)(nil).Sum(1), "inherited from another package")
	assert.Empty(t, circus.Loud{}.Costume())
	assert.Nil(t, zoo.DogClass{}.Named("Rex"))
	_, err := (*zoo.Parrot)(nil).Read(nil)
	assert.Error(t, err, "H30")
}

func TestWhatIsNoLiveObjectIsRefused(t *testing.T) {
	dog := zoo.NewDog(loaded(t))
	dog.Legs()
	err := panicOf(func() { new(zoo.Dog).Speak() })
	assert.ErrorIs(t, err, objc.ErrNotObject)
	assert.ErrorContains(t, err, "*zoo.Dog")
	require.NoError(t, objc.Release(dog))
	assert.ErrorIs(t, panicOf(func() { dog.Legs() }), objc.ErrDeallocated)
	assert.ErrorContains(t, panicOf(func() { zoo.NewDog(objc.NewRuntime()) }), "must first load zoo.Image")
}

func TestMethodsSatisfyInterfaces(t *testing.T) {
	parrot := zoo.NewParrot(loaded(t))
	parrot.Words = strings.NewReader("pieces of eight")
	var r io.ReadCloser = parrot
	words, err := io.ReadAll(r)
	assert.Equal(t, all("pieces of eight", nil, nil), all(string(words), err, r.Close()))
	assert.Equal(t, "Polly is a ZOOParrot", fmt.Sprint(parrot, " is a ", parrot.Class()))
}

func TestPerformTakesAMethodsOwnArguments(t *testing.T) {
	dog := zoo.NewDog(loaded(t))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for range 2 {
		assert.Equal(t, all("//zoo [a] 1.5", context.Canceled), all(objc.Perform(dog, "travel:::::", cancelled, &url.URL{Host: "zoo"}, true, []string{"a"}, 1.5)))
		assert.Equal(t, all("1 <nil>", nil), all(objc.Perform(dog, "sayf::", "%d %v", 1, nil)))
		assert.Equal(t, all(6, nil), all(objc.Perform(dog, "sum:", 1, 2, 3)))
		assert.Equal(t, all(1, nil), all(objc.Perform(dog, "sum:", 1)))
		assert.Equal(t, all(0, nil), all(objc.Perform(dog, "sum:")))
		assert.Equal(t, all(all(4, true), nil), all(objc.Perform(dog, "find:", "bone")))
		assert.Equal(t, all(all("a", ""), io.ErrUnexpectedEOF), all(objc.Perform(dog, "split:", "a")))
	}
	_, err := objc.Perform(dog, "sum:", 1, "two")
	assert.ErrorContains(t, err, "argument 2 has type string, but the method is a func(...int) int")
	_, err = objc.Perform(dog, "travel:::::", t.Context())
	assert.ErrorIs(t, err, objc.ErrSignature)
}

func TestForwardingSeesAMethodsOwnArguments(t *testing.T) {
	rt := loaded(t)
	dog, keeper := zoo.NewDog(rt), zoo.NewKeeper(rt)
	var seen []any
	keeper.Handle = func(inv *objc.Invocation) {
		seen = inv.Args
		inv.Invoke(dog)
	}
	assert.Equal(t, "1 2", zoo.SelSayf.Send(keeper, zoo.SayfArgs{V1: "%d %d", Rest: all(1, 2)}))
	assert.Equal(t, all("%d %d", 1, 2), seen)
	assert.Equal(t, zoo.AnimalFindResults{V1: 4, V2: true}, zoo.SelAnimalFind.Send(keeper, "bone"))
	assert.Equal(t, all(zoo.SplitResults{V1: "a", V2: "b"}, nil), all(zoo.SelSplit.Send(keeper, "a,b").Get()))
}

func TestClassMethodsLoadAndInitialize(t *testing.T) {
	rt := loaded(t)
	assert.Equal(t, []string{"+load Animal", "+load Dog(Tricks)"}, zoo.Log)
	zoo.Log = nil
	rex := zoo.PuppyClassIn(rt).Named("Rex")
	assert.Equal(t, "Puppy", rex.Class().Name())
	assert.Equal(t, 1, zoo.PuppyClassIn(rt).Tricks())
	assert.Equal(t, "Bo the dog", zoo.AnimalClass{Class: rex.Class()}.Named("Bo").Name)
	require.NoError(t, objc.Release(rex))
	assert.Equal(t, []string{"+initialize Animal", "+initialize Dog", "+initialize Puppy", "dealloc Rex the dog"}, zoo.Log)
}

func TestProperties(t *testing.T) {
	rt := loaded(t)
	puppy := zoo.NewPuppy(rt)
	puppy.SetAge(9)
	puppy.SetNickname("Rexy")
	zoo.DogClassIn(rt).SetCensus(3)
	assert.Equal(t, all(4, 1, "Rexy", ""), all(puppy.Legs(), puppy.Age(), puppy.Nickname(), zoo.NewPuppy(rt).Nickname()))
	assert.Equal(t, all(3, 0), all(zoo.DogClassIn(rt).Census(), zoo.AnimalClassIn(rt).Census()))
	assert.Equal(t, all("Rexy", nil), all(objc.Perform(puppy, "nickname")))
	property, _ := puppy.Class().Property("nickname")
	assert.Equal(t, "string, retain, nonatomic", property.Attributes)
}

func TestSubclassInAnotherPackage(t *testing.T) {
	rt := loaded(t, circus.Image)
	poodle := circus.NewPoodle(rt)
	assert.Equal(t, "hayhay", poodle.Animal.Feed("hay", 1))
	assert.Equal(t, all("<nil> [tent] 2", nil), all(poodle.Dog.Travel(t.Context(), nil, false, nil, 2)))
	assert.Equal(t, 6, poodle.Bow())
	assert.EqualValues(t, 7, poodle.Hide(), "its result cannot be spelled there")
	assert.Equal(t, "Poodle", circus.PoodleClassIn(rt).Named("Fifi").Class().Name())
}

func TestCategoryOnAnotherPackagesClassComesAndGoes(t *testing.T) {
	rt := loaded(t)
	dog := zoo.NewDog(rt)
	dog.Name = "Rex"
	state := func() []any {
		dog.SetLegs(4)
		return all(dog.Speak(), all(dog.Split("a,b")), dog.Sum(1, 2), dog.Legs(), zoo.DogClassIn(rt).Tricks())
	}
	plain := all("I am Rex, woof", all("a", "b", nil), 3, 4, 1)
	for range 2 {
		assert.Equal(t, plain, state())
		assert.ErrorIs(t, panicOf(func() { circus.Loud{Dog: dog}.Costume() }), objc.ErrUnrecognized)
		require.NoError(t, rt.Load(circus.Image))
		assert.Equal(t, all("I AM REX, WOOF", all("b", "a", nil), 6, 5, 11), state())
		circus.Loud{Dog: dog}.SetShy(true)
		assert.Equal(t, "none", circus.Loud{Dog: dog}.Costume())
		assert.Equal(t, "the great Dog", circus.Billing{Object: &dog.Object}.Billing())
		require.NoError(t, rt.Unload(circus.Image))
	}
}

func TestHooksAndSwizzlesReachGeneratedCalls(t *testing.T) {
	rt := loaded(t)
	one, other, stranger := zoo.NewDog(rt), zoo.NewDog(rt), zoo.NewDog(loaded(t))
	legs := func() []int { return []int{one.Legs(), other.Legs(), stranger.Legs()} }
	legs()
	remove, err := hook.Around0(one, zoo.SelLegs, func(d *zoo.Dog, next objc.Sel0[int]) int { return next.Send(d) - 1 })
	require.NoError(t, err)
	assert.Equal(t, []int{3, 4, 4}, legs())
	require.NoError(t, rt.Class("Animal").Method("legs").Exchange(rt.Class("Animal").Method("age")))
	assert.Equal(t, []int{-1, 0, 4}, legs())
	assert.Equal(t, all(4, 4), all(other.Age(), other.Age()), "the function of legs, under another selector")
	remove()
	assert.Equal(t, []int{0, 0, 4}, legs())
}

func TestGeneratedCallsAllocateNothing(t *testing.T) {
	dog := zoo.NewPuppy(loaded(t))
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		dog.Animal.SetAge(dog.Mix(1, 2, 3))
		dog.Find("bone")
		dog.Split("a,b")
	}))
}
