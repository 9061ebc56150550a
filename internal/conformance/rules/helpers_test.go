package rules_test

import (
	"fmt"
	"runtime"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func each[T, U any](all []T, f func(T) U) (out []U) {
	for _, v := range all {
		out = append(out, f(v))
	}
	return out
}

func texts[T fmt.Stringer](all []T) []string { return each(all, T.String) }

func namesOf[T interface{ Name() string }](all []T) []string { return each(all, T.Name) }

func attributes(all properties) []string {
	return each(all, func(p objc.PropertyDef) string { return p.Attributes })
}

// errOf drops the first of two results.
func errOf[T any](_ T, err error) error { return err }

// found drops the first of two results.
func found[T any](_ T, ok bool) bool { return ok }

// must gives the value of a call that cannot fail.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// present gives the value of a lookup that cannot miss.
func present[T any](v T, ok bool) T {
	if !ok {
		panic("the value is absent")
	}
	return v
}

// failsWith checks that err is an *objc.Error of that cause.
func failsWith(t *testing.T, cause, err error) *objc.Error {
	t.Helper()
	var e *objc.Error
	require.ErrorAs(t, err, &e)
	require.ErrorIs(t, err, cause)
	return e
}

// panicsWith checks that f panics with an *objc.Error of that cause.
func panicsWith(t *testing.T, cause error, f func()) *objc.Error {
	t.Helper()
	var recovered any
	func() {
		defer func() { recovered = recover() }()
		f()
	}()
	err, ok := recovered.(error)
	require.True(t, ok, "want a panic with %q, got %v", cause, recovered)
	return failsWith(t, cause, err)
}

// faults returns the errors that err joins.
func faults(t *testing.T, err error) []*objc.Error {
	t.Helper()
	require.Error(t, err)
	if one, ok := err.(*objc.Error); ok {
		return []*objc.Error{one}
	}
	return each(err.(interface{ Unwrap() []error }).Unwrap(), func(e error) *objc.Error { return e.(*objc.Error) })
}

// overwrite and copyOf copy structs in a way that go vet does not see.
func overwrite[T any](to, from *T) { *to = *from }

func copyOf[T any](p *T) *T {
	c := new(T)
	overwrite(c, p)
	return c
}

// gone returns a test of whether p has been collected.
func gone[T any](p *T) func() bool {
	w := weak.Make(p)
	return func() bool { return w.Value() == nil }
}

// collectUntil collects garbage, and lets cleanups run, until each test holds.
func collectUntil(t *testing.T, tests ...func() bool) {
	t.Helper()
	for i, holds := range tests {
		for round := 0; !holds(); round++ {
			require.Less(t, round, 100, "test %d still fails after many collections", i)
			runtime.GC()
			runtime.Gosched()
		}
	}
}

// heapInUse returns the bytes that are live after a collection.
func heapInUse() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// heapGrowth returns how many more bytes are in use after f, once cleanups have run.
func heapGrowth(f func()) int {
	settled := func() int {
		for range 4 {
			runtime.GC()
			time.Sleep(10 * time.Millisecond)
		}
		return heapInUse()
	}
	before := settled()
	f()
	return settled() - before
}

func together(goroutines int, f func(i int)) {
	var wg sync.WaitGroup
	for i := range goroutines {
		wg.Go(func() { f(i) })
	}
	wg.Wait()
}

var raceDetector bool

// million is smaller in a short run, and under the race detector.
func million() int {
	if testing.Short() || raceDetector {
		return 30_000
	}
	return 1_000_000
}
