package structure_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

type (
	classes    = []objc.ClassDef
	category   = objc.CategoryDef
	methods    = []objc.MethodDef
	properties = []objc.PropertyDef
	protocols  = []objc.ProtocolDef
	selectors  = []objc.Selector
	names      = []string
)

type animal struct {
	objc.Object
	Legs int
	Name string
}

type dog struct {
	animal
	Tricks []string
}

var (
	who   = objc.NewSel0[string]("who")
	other = objc.NewSel0[string]("other")
)

// says defines a method, for an instance or a class, that returns answer.
func says(sel objc.Sel0[string], answer string) objc.MethodDef {
	return sel.Impl(func(*objc.Object) string { return answer })
}

// is returns a method list in which "who" returns answer.
func is(answer string) methods { return methods{says(who, answer)} }

func nothing(*objc.Class) {}

func image(name string, cs classes, cats ...category) *objc.Image {
	return &objc.Image{Name: name, Classes: cs, Categories: cats}
}

// launch returns a new runtime that has loaded the images as one batch.
func launch(t *testing.T, images ...*objc.Image) *objc.Runtime {
	t.Helper()
	rt := objc.NewRuntime()
	require.NoError(t, rt.Load(images...))
	return rt
}

// peek finds a class without realizing it.
func peek(rt *objc.Runtime, name string) *objc.Class { return peekIn(rt, name, nil) }

// peekIn is peek for the class of one image, or of any if that is nil.
func peekIn(rt *objc.Runtime, name string, in *objc.Image) *objc.Class {
	for c := range rt.PeekClasses() {
		if c.Name() == name && (in == nil || c.Image() == in) {
			return c
		}
	}
	return nil
}

func instance(c *objc.Class) *objc.Object { return objc.New[objc.Object](c) }

// touch sends a class a message that does nothing.
func touch(c *objc.Class) { objc.SelClass.Send(c) }

// pair returns a registered class pair.
func pair(t *testing.T, super *objc.Class, name string) *objc.Class {
	t.Helper()
	c, err := super.Runtime().AllocateClassPair(super, name, objc.Layout{})
	require.NoError(t, err)
	require.NoError(t, c.Register())
	return c
}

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

// faults returns the errors that err joins.
func faults(t *testing.T, err error) []*objc.Error {
	t.Helper()
	require.Error(t, err)
	if one, ok := err.(*objc.Error); ok {
		return []*objc.Error{one}
	}
	return each(err.(interface{ Unwrap() []error }).Unwrap(), func(e error) *objc.Error { return e.(*objc.Error) })
}

// A journal records what callbacks did, in order.
type journal struct {
	mu    sync.Mutex
	lines []string
}

func (j *journal) add(line string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.lines = append(j.lines, line)
}

// note returns a +load or +initialize that records line.
func (j *journal) note(line string) func(*objc.Class) { return func(*objc.Class) { j.add(line) } }

// receiver is a +load or +initialize that records its receiver.
func (j *journal) receiver(c *objc.Class) { j.add(c.String()) }

// take returns what was recorded since the last call.
func (j *journal) take() (lines []string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	lines, j.lines = j.lines, nil
	return lines
}

func (j *journal) expect(t *testing.T, lines ...string) {
	t.Helper()
	assert.Equal(t, lines, j.take())
}

// watch records the events of the given kinds from now on, or of every kind.
func watch(rt *objc.Runtime, kinds ...objc.EventKind) *journal {
	j := new(journal)
	rt.Observe(func(e objc.Event) {
		if !e.Replayed && (kinds == nil || slices.Contains(kinds, e.Kind)) {
			j.add(describe(e))
		}
	})
	return j
}

// describe spells every field of an event that is set, so that comparing the
// text also checks that the others are zero.
func describe(e objc.Event) string {
	var fields []string
	add := func(set bool, format string, value any) {
		if set {
			fields = append(fields, fmt.Sprintf(format, value))
		}
	}
	add(e.Class != nil, "%v", e.Class)
	add(e.Other != nil, "other %v", e.Other)
	add(e.Category != nil, "%v", e.Category)
	add(e.Selector != "", "@%s", e.Selector)
	add(e.Name != "", "'%s'", e.Name)
	add(e.List != nil, "list %v", e.List)
	if e.Image != nil {
		add(true, "in %s", e.Image.Name)
	}
	if a := e.Attach; a != nil {
		add(true, "%s", fmt.Sprintf("%v %v, %v to %v of %d", a.Kind, a.Case, a.Before, a.After, a.Total))
	}
	add(e.Reason != 0, "%v", e.Reason)
	add(e.Replayed, "%s", "replayed")
	return e.Kind.String() + ": " + strings.Join(fields, ", ")
}

// A world is all that a runtime shows of its classes without changing.
type world struct {
	Images, Protocols []string
	Classes           []string
}

func worldOf(rt *objc.Runtime) (w world) {
	w.Images = each(slices.Collect(rt.Images()), func(i *objc.Image) string { return i.Name })
	w.Protocols = namesOf(slices.Collect(rt.Protocols()))
	for c := range rt.PeekClasses() {
		w.Classes = append(w.Classes, fmt.Sprintf("%v < %v %v %+v %+v", c, c.Superclass(), c.Categories(), c.Inspect(), c.Metaclass().Inspect()))
	}
	return w
}
