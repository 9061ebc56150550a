package deepcopy_test

import (
	"reflect"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc/internal/deepcopy"
)

func copyOf[T any](t *testing.T, v T) T {
	t.Helper()
	c, err := deepcopy.Copy(v)
	require.NoError(t, err)
	return c.(T)
}

func TestACopySharesNoContainer(t *testing.T) {
	type record struct {
		Rows   [][]int
		ByName map[string][]int
		Array  [1][]int
		Boxed  any
		When   time.Time
		hidden string
	}
	create := func() record {
		return record{[][]int{{1}}, map[string][]int{"a": {2}}, [1][]int{{3}}, []any{[]int{4}}, time.Unix(5, 0), "six"}
	}
	original := create()
	c := copyOf(t, original)
	original.Rows[0][0], original.ByName["a"][0], original.Array[0][0], original.Boxed.([]any)[0].([]int)[0] = 0, 0, 0, 0
	clear(original.ByName)
	assert.Equal(t, create(), c)
}

func TestNilAndEmptyStayApart(t *testing.T) {
	for _, v := range []any{[]int(nil), []int{}, map[int]int(nil), map[int]int{}, []any{nil}, map[int]any{1: nil}, struct{ V any }{}, 0, ""} {
		assert.Equal(t, v, copyOf(t, v))
	}
}

func TestElementsThatArePointersKeepTheirIdentity(t *testing.T) {
	p := new(1)
	assert.Same(t, p, copyOf(t, []*int{p})[0])
	assert.Same(t, p, copyOf(t, []any{p})[0])
	assert.Same(t, p, copyOf(t, []struct{ p *int }{{p}})[0].p)
	assert.Same(t, p, copyOf(t, map[*int]*int{p: p})[p])
}

func TestWhatWouldBeSharedIsRefused(t *testing.T) {
	for _, c := range []struct {
		value  any
		why    string
		byType bool // Check can tell without a value
	}{
		{new(1), "share the *int", true},
		{make(chan int), "share the chan int", true},
		{func() {}, "share the func()", true},
		{unsafe.Pointer(new(1)), "share the unsafe.Pointer", true},
		{[1]*int{}, "share the *int", true},
		{struct{ P *int }{}, "share the *int", true},
		{struct{ rows []int }{}, "unexported field rows", true},
		{struct{ V any }{new(1)}, "share the *int", false},
		{[]struct{ rows []int }{{}}, "unexported field rows", false},
	} {
		result, err := deepcopy.Copy(c.value)
		assert.Nil(t, result)
		assert.ErrorContains(t, err, c.why)
		assert.Equal(t, c.byType, deepcopy.Check(reflect.TypeOf(c.value)) != nil, "%T", c.value)
	}
}

func TestAValueThatContainsItselfIsRefused(t *testing.T) {
	slice, table := make([]any, 2), map[int]any{}
	slice[0], slice[1], table[0], table[1] = slice, slice, table, table
	for _, v := range []any{slice, table} {
		_, err := deepcopy.Copy(v)
		assert.ErrorContains(t, err, "contains itself")
	}
}

func TestMaxNestingIsTheLimit(t *testing.T) {
	type nest []nest
	var v nest
	for range deepcopy.MaxNesting {
		v = nest{v}
	}
	assert.Equal(t, v, copyOf(t, v))
	_, err := deepcopy.Copy(nest{v})
	assert.ErrorContains(t, err, "nested more than")
}

func TestWhatManyPathsReachIsCopiedOnce(t *testing.T) {
	const levels = 100 // and so 2^100 paths
	leaf := []any{"leaf"}
	v := leaf
	for range levels {
		v = []any{v, v}
	}
	c := copyOf(t, v)
	leaf[0] = "changed"
	for level := range levels {
		c = c[level%2].([]any)
	}
	assert.Equal(t, []any{"leaf"}, c)
}

func TestSlicesOfOneArrayKeepTheirLengths(t *testing.T) {
	array := []any{1, 2}
	assert.Equal(t, [][]any{{1}, {1, 2}}, copyOf(t, [][]any{array[:1], array}))
}

func TestHoldsLooksThroughStructsAndArraysOnly(t *testing.T) {
	holdsPointer := func(v any) bool {
		return deepcopy.Holds(reflect.TypeOf(v), func(t reflect.Type) bool { return t.Kind() == reflect.Pointer })
	}
	assert.True(t, holdsPointer(struct{ A [2]struct{ P *int } }{}))
	assert.False(t, holdsPointer([0]*int{}))
	assert.False(t, holdsPointer([]*int{}))
	for v, want := range map[any]bool{true: true, uintptr(0): true, 1i: true, "": false, new(1): false, [1]int{}: false} {
		assert.Equal(t, want, deepcopy.IsScalar(reflect.TypeOf(v)), "%T", v)
	}
}
