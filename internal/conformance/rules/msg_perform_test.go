package rules_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objc/objc"
)

// accepts reports whether Perform takes arg for a parameter of type T, and what arrives.
func accepts[T any](w *world, arg any) (got T, ok bool) {
	w.t.Helper()
	sel := objc.NewSel1[T, objc.Void](fmt.Sprintf("take %T:", &got))
	must(w.Class("Stone").ReplaceMethods(sel.Impl(func(_ *Stone, v T) { got, ok = v, true })))
	if _, err := objc.Perform(w.new("Stone"), sel.Name(), arg); !ok {
		failsWith(w.t, objc.ErrSignature, err)
	}
	return got, ok
}

func TestPerform_ArgumentsFollowAssignability(t *testing.T) {
	type numbers []int
	w := zoo(t)
	assert.Equal(t, numbers{1}, present(accepts[numbers](w, []int{1})))
	assert.Equal(t, objc.Weak, present(accepts[fmt.Stringer](w, objc.Weak)))
	assert.Nil(t, present(accepts[[]int](w, nil)))
	assert.Nil(t, present(accepts[any](w, nil)))
	assert.Nil(t, present(accepts[*Dog](w, nil)))
	assert.False(t, found(accepts[int](w, nil)))
	assert.False(t, found(accepts[int](w, int64(1))))
	assert.False(t, found(accepts[string](w, 'x')))
	assert.False(t, found(accepts[fmt.Stringer](w, 1)))
}

func TestPerform_AnObjectStandsForAnyStructThatItStartsWith(t *testing.T) {
	w := zoo(t)
	dog := objc.New[Dog](w.Class("Dog"))
	assert.Same(t, dog, present(accepts[*Dog](w, &dog.Object)))
	assert.Same(t, &dog.Animal, present(accepts[*Animal](w, dog)))
	assert.Same(t, w.Class("Dog"), present(accepts[*objc.Class](w, &w.Class("Dog").Object)))
	assert.Nil(t, present(accepts[*Dog](w, (*Stone)(nil))))
	assert.False(t, found(accepts[*Dog](w, w.animal("cat"))))
	assert.False(t, found(accepts[*Dog](w, &copyOf(dog).Object)))
	assert.False(t, found(accepts[*objc.Class](w, dog)))
	assert.False(t, found(accepts[*int](w, dog)))
}

func TestPerform_CountsArguments(t *testing.T) {
	w := zoo(t)
	w.add(w.Class("Stone"), add.Impl(func(_ *Stone, a, b int) int { return a + b }))
	for _, args := range [][]any{nil, {1}, {1, 2, 3}, {1, 2, 3, 4}} {
		e := failsWith(t, objc.ErrSignature, errOf(objc.Perform(w.new("Stone"), "add:to:", args...)))
		assert.Equal(t, []string{"Stone", "add:to:"}, []string{e.Class, e.Selector})
	}
}

func TestPerform_NeverInterns(t *testing.T) {
	const name = "a name from outside"
	w := zoo(t)
	w.define(objc.ClassDef{Name: "Proxy", Methods: methods{invokes(w.new("Stone"))}, ClassMethods: methods{w.resolver(objc.SelResolveInstanceMethod, nil)}})
	for _, id := range []objc.ID{w.animal("cat"), w.Class("Animal"), w.new("Proxy")} {
		assert.Equal(t, name, failsWith(t, objc.ErrUnrecognized, errOf(objc.Perform(id, name))).Selector)
	}
	w.expect(t, "resolveInstanceMethod: Proxy "+name)
	assert.Nil(t, w.Class("Proxy").Method(name))
	assert.False(t, found(objc.LookupSel(name)))
	assert.Equal(t, speak.Sel(), present(objc.LookupSel("speak")))
}

func TestPerform_DoesNotCatchPanics(t *testing.T) {
	w := zoo(t)
	w.add(w.Class("Stone"), other.Impl(func(*Stone) string { panic("mine") }))
	assert.PanicsWithValue(t, "mine", func() { _, _ = objc.Perform(w.new("Stone"), "other") })
}

func TestVariadic_TakesAnyArgumentsAndMayKeepThem(t *testing.T) {
	w := zoo(t)
	keep := objc.NewSel("keep")
	w.add(w.Class("Stone"), keep.Impl(func(_ *Stone, args ...any) (any, error) { return args, nil }))
	assert.Empty(t, must(keep.Perform(w.new("Stone"))))
	args := []any{1, "two", nil, 4.0, 5}
	kept := must(keep.Perform(w.new("Stone"), args...))
	args[0] = "changed"
	assert.Equal(t, []any{1, "two", nil, 4.0, 5}, kept)
}

func TestVariadic_AnswersTypedSendsIfItsResultSuits(t *testing.T) {
	w, failure := zoo(t), errors.New("failure")
	w.add(w.Class("Stone"), objc.NewSel("echo").Impl(func(_ *Stone, args ...any) (any, error) {
		err, _ := args[1].(error)
		return args[0], err
	}))
	s := w.new("Stone")
	plain, void := objc.NewSel2[any, error, int]("echo"), objc.NewSel2[any, error, objc.Void]("echo")
	result, fails := objc.NewSel2[any, error, objc.Result[int]]("echo"), objc.NewSel2[any, error, error]("echo")

	assert.Equal(t, 7, plain.Send(s, 7, nil))
	assert.Zero(t, plain.Send(s, nil, nil))
	assert.Equal(t, 7, must(result.Send(s, 7, nil).Get()))
	assert.Same(t, failure, errOf(result.Send(s, 7, failure).Get()))
	assert.Same(t, failure, fails.Send(s, 7, failure))
	assert.NotPanics(t, func() { void.Send(s, 7, nil) })
	assert.PanicsWithValue(t, failure, func() { void.Send(s, 7, failure) })
	assert.PanicsWithValue(t, failure, func() { plain.Send(s, 7, failure) })
	panicsWith(t, objc.ErrSignature, func() { plain.Send(s, "seven", nil) })
	panicsWith(t, objc.ErrSignature, func() { result.Send(s, "seven", nil) })
}
