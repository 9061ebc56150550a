package waitgraph

import (
	"bytes"
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"
)

// Whether a goroutine is away is read from its stack, and only by those who need to
// know. So stepping away costs nothing, where finding out who steps would take microseconds.

const (
	// Patience is how long others wait before they look whether a holder is away, and
	// blocked on a channel or a lock. If so, they pass.
	Patience = 250 * time.Millisecond

	// MaxAbsence is when they pass whatever it is doing there, since it may be polling.
	MaxAbsence = 10 * time.Second

	// Any goroutine is blocked now and then, so it must be seen so several times in a row.
	enoughSightings = 3
	sightingPause   = 10 * time.Millisecond
)

// away counts the calls of Away that are running in the process.
var away atomic.Int32

// Away runs f, which is no part of the work that the caller's gates guard.
//
//go:noinline
func Away(f func()) {
	away.Add(1)
	defer away.Add(-1)
	f()
}

// Work runs f as work that a gate guards, even inside a call of Away.
//
//go:noinline
func Work(f func()) { f() }

// IsAway reports whether the calling goroutine is inside Away, and not in Work again.
func IsAway() bool { return away.Load() > 0 && traceIsAway(debug.Stack()) }

// traceIsAway relies on a trace to list the innermost call first.
func traceIsAway(trace []byte) bool {
	before, _, found := bytes.Cut(trace, []byte("/waitgraph.Away("))
	return found && !bytes.Contains(before, []byte("/waitgraph.Work("))
}

// traceOf returns what follows "goroutine 7 [" in g's trace. It stops the world.
func traceOf(g Goroutine) []byte {
	for buf := make([]byte, 1<<16); ; buf = make([]byte, 4*len(buf)) {
		n := runtime.Stack(buf, true)
		_, rest, _ := bytes.Cut(buf[:n], fmt.Appendf(nil, "\ngoroutine %d [", g))
		if trace, _, whole := bytes.Cut(rest, []byte("\n\n")); whole || n < len(buf) {
			return trace
		}
	}
}

// A watch is what those who wait at one gate have seen of its holder.
type watch struct {
	nextLook  time.Time
	awaySince time.Time // zero unless it was away at the last look
	sightings int       // of it blocked there, in a row
	overdue   bool      // it has been stuck before, and gets no more patience
}

func newWatch() *watch { return &watch{nextLook: time.Now().Add(Patience)} }

func (w *watch) isStuck(holder Goroutine) bool {
	now := time.Now()
	if now.Before(w.nextLook) && !w.overdue {
		return false
	}
	var trace []byte
	if away.Load() > 0 {
		trace = traceOf(holder)
	}
	blocked := slices.ContainsFunc([]string{"chan", "select", "sync", "semacquire"}, func(state string) bool {
		return bytes.HasPrefix(trace, []byte(state))
	})
	switch {
	case !traceIsAway(trace):
		w.awaySince, w.sightings = time.Time{}, 0
	case blocked:
		w.awaySince, w.sightings = cmp.Or(w.awaySince, now), w.sightings+1
	default:
		w.awaySince, w.sightings = cmp.Or(w.awaySince, now), 0
	}
	stuck := !w.awaySince.IsZero() && (w.overdue || w.sightings >= enoughSightings || now.Sub(w.awaySince) >= MaxAbsence)
	if w.overdue, w.nextLook = w.overdue || stuck, now.Add(Patience); w.overdue || w.sightings > 0 {
		w.nextLook = now.Add(sightingPause)
	}
	return stuck
}
