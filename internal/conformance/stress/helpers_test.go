package stress_test

import (
	"fmt"
	"runtime"
	"runtime/pprof"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
)

// patience is how long a deadlock takes to be reported. No passing test waits for it.
const patience = 30 * time.Second

var value = objc.NewSel0[int]("value")

func returns(sel objc.Sel0[int], n int) objc.MethodDef {
	return sel.Impl(func(*objc.Object) int { return n })
}

func methods(defs ...objc.MethodDef) []objc.MethodDef { return defs }

func categoryImage(class string, defs ...objc.MethodDef) *objc.Image {
	return &objc.Image{Name: "patch", Categories: []objc.CategoryDef{{Class: class, Name: "Patch", Methods: defs}}}
}

func newRuntime(t *testing.T, classes ...objc.ClassDef) *objc.Runtime {
	rt := objc.NewRuntime()
	require.NoError(t, rt.Load(&objc.Image{Name: "app", Classes: classes}))
	return rt
}

func instance(rt *objc.Runtime, class string) *objc.Object {
	return objc.New[objc.Object](rt.Class(class))
}

// passThrough hooks value without changing its answer.
func passThrough(t *testing.T, target objc.ID) (remove func()) {
	remove, err := hook.Before0(target, value, func(*objc.Object) {})
	assert.NoError(t, err)
	return remove
}

func stacks() string {
	var text strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&text, 1) // a Builder takes everything
	return text.String()
}

// together runs each job on a goroutine of its own. It fails if one panics, if
// they do not all end, or if they leave another goroutine behind.
func together(t *testing.T, jobs ...func()) {
	t.Helper()
	before := runtime.NumGoroutine()
	start, done := make(chan struct{}), make(chan struct{})
	var running sync.WaitGroup
	for _, job := range jobs {
		running.Go(func() {
			<-start
			assert.NotPanics(t, job)
		})
	}
	go func() {
		running.Wait()
		close(done)
	}()
	close(start)
	select {
	case <-done:
	case <-time.After(patience):
		require.FailNow(t, "deadlock", stacks())
	}
	for deadline := time.Now().Add(patience); runtime.NumGoroutine() > before; runtime.Gosched() {
		if time.Now().After(deadline) {
			require.FailNow(t, "a goroutine was left behind", stacks())
		}
	}
}

// each returns n jobs, which are told their number.
func each(n int, job func(i int)) (jobs []func()) {
	for i := range n {
		jobs = append(jobs, func() { job(i) })
	}
	return jobs
}

// repeat returns a job of n rounds. It yields between them, so that jobs interleave on few cores too.
func repeat(n int, round func(i int)) func() {
	return func() {
		for i := range n {
			round(i)
			runtime.Gosched()
		}
	}
}

func numbered(prefix string, i int) string { return fmt.Sprint(prefix, i) }
