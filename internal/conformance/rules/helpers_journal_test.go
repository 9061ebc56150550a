package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objc/objc"
)

// A journal records what callbacks did, in order.
type journal struct {
	mu    sync.Mutex
	lines []string
}

func (j *journal) note(line string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.lines = append(j.lines, line)
}

func (j *journal) notef(format string, args ...any) { j.note(fmt.Sprintf(format, args...)) }

// notes returns a +load or +initialize that records line.
func (j *journal) notes(line string) func(*objc.Class) { return func(*objc.Class) { j.note(line) } }

// receiver is a +load or +initialize that records its receiver.
func (j *journal) receiver(c *objc.Class) { j.note(c.String()) }

// take returns what was recorded since the last call.
func (j *journal) take() (lines []string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	lines, j.lines = j.lines, nil
	return lines
}

// expect checks what was recorded since the last call.
func (j *journal) expect(t *testing.T, lines ...string) {
	t.Helper()
	assert.Equal(t, lines, j.take())
}

func (j *journal) noteEvent(e objc.Event, describe func(objc.Event) string) {
	j.notef("%v: %s", e.Kind, describe(e))
}

// observer records new events of some kinds, or of every kind if none is given.
func (j *journal) observer(describe func(objc.Event) string, kinds []objc.EventKind) func(objc.Event) {
	return func(e objc.Event) {
		if !e.Replayed && (kinds == nil || slices.Contains(kinds, e.Kind)) {
			j.noteEvent(e, describe)
		}
	}
}

// fieldsOf spells every field of an event that is set, so that comparing the
// text also checks that the others are zero.
func fieldsOf(e objc.Event) string {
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
	return strings.Join(fields, ", ")
}
