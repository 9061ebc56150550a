package model_test

import (
	"flag"
	"log"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/objc/objc"
)

// TestMain sets defaults that rapid's flags and environment variables override.
// For a longer run with a random seed: go test -rapid.seed=0 -rapid.checks=20000
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"seed": "1", "checks": "1000", "steps": "60", "nofailfile": "true", "shrinktime": "0"} {
		if _, set := os.LookupEnv("RAPID_" + strings.ToUpper(name)); set {
			continue
		}
		if err := flag.Set("rapid."+name, value); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

// A step is an action, with the order that the runtime chose where the rules leave one open.
type step struct {
	*action
	swaps int
}

func (a *action) play(w world) []string {
	w.notes().lines = nil
	a.do(w, ref{})
	return w.notes().lines
}

func (s step) playModel(m *model) []string {
	m.swaps, m.choices = s.swaps, 0
	return s.play(m)
}

// A history plays each step in both worlds.
type history struct {
	drawer
	subject *subject
	steps   []step
}

// agree plays a in both worlds, and returns what each noted.
func (h *history) agree(a *action) (want, got []string) {
	next := step{action: a}
	got, want = a.play(h.subject), next.playModel(h.model)
	for swaps := 1; !slices.Equal(got, want) && swaps < 1<<h.model.choices; swaps++ {
		m := newModel()
		for _, s := range h.steps {
			s.playModel(m)
		}
		if other := (step{a, swaps}); slices.Equal(got, other.playModel(m)) {
			h.model, next, want = m, other, got
		}
	}
	h.steps = append(h.steps, next)
	return want, got
}

func (h *history) compare(a *action) {
	if want, got := h.agree(a); !slices.Equal(got, want) {
		var story strings.Builder
		for _, s := range shortened(h.steps) {
			story.WriteString(s.text + "\n")
		}
		require.Equal(h.t, want, got, "the last step of a history that comes down to\n%s", &story)
	}
}

// shortened drops every step that a failure does not need. Rapid does that badly,
// since each step is drawn to suit those before it.
func shortened(steps []step) []step {
	fails := func(steps []step) bool {
		defer func() { _ = recover() }() // a step has lost what it names
		h := &history{drawer: drawer{model: newModel()}, subject: newSubject()}
		return slices.ContainsFunc(steps, func(s step) bool { return !slices.Equal(h.agree(s.action)) })
	}
	for i := len(steps) - 2; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(steps), i, i+1); fails(fewer) {
			steps = fewer
		}
	}
	return steps
}

func TestRandomHistoriesFollowTheRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := &history{drawer: drawer{t: t, model: newModel()}, subject: newSubject()}
		switch h.upTo(4) { // the runtime takes other paths when it records events
		case 0:
			h.subject.rt.Observe(func(objc.Event) {})
		case 1:
			h.subject.rt.ObserveMessages(func(objc.Event) {})
		}
		h.compare(h.load())
		t.Repeat(map[string]func(*rapid.T){
			"step": func(*rapid.T) { h.compare(h.step()) },
		})
		h.compare(h.survey())
	})
}
