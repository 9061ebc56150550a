// Package waitgraph provides locks that know which goroutine holds them, and
// that never deadlock on each other.
//
// A goroutine passes a gate without waiting if it holds the gate already, or if
// the holder is waiting, directly or through others, for a gate that it holds.
// In the second case everyone else in the cycle is stopped, so the goroutine
// goes on just as if it had done their work itself.
//
// The graph cannot see a wait on a channel or on a user's lock. So a holder says
// when it steps away to run an observer, and if it is stuck there, others pass too.
package waitgraph

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

// A Goroutine identifies one goroutine. Zero is none.
type Goroutine uint64

// Current returns the calling goroutine. It walks the whole stack, which takes
// microseconds, but unlike a read of the scheduler's own structures it cannot
// go wrong with a Go release.
func Current() Goroutine {
	var buf [40]byte // "goroutine 123 [running]:"
	words := bytes.Fields(buf[:runtime.Stack(buf[:], false)])
	id, err := strconv.ParseUint(string(words[1]), 10, 64)
	if err != nil {
		panic("waitgraph: no goroutine id in the stack trace: " + err.Error())
	}
	return Goroutine(id)
}

const (
	// Patience is how long a holder can be away before others pass its gates, if it
	// is then waiting for another goroutine.
	Patience = 250 * time.Millisecond

	// MaxAbsence is when they pass whatever it is doing, since it may be polling.
	MaxAbsence = 10 * time.Second

	// Any goroutine is blocked now and then, so a holder must be seen so several times in a row.
	enoughSightings = 3
)

// waitsForAnother reports whether g is blocked on a channel or a lock, as opposed to
// running, sleeping or waiting for a file. It stops the world, so it is a last resort.
func waitsForAnother(g Goroutine) bool {
	for buf := make([]byte, 1<<16); ; buf = make([]byte, 4*len(buf)) {
		n := runtime.Stack(buf, true)
		if _, state, found := bytes.Cut(buf[:n], fmt.Appendf(nil, "\ngoroutine %d [", g)); found || n < len(buf) {
			return slices.ContainsFunc([]string{"chan", "select", "sync", "semacquire"}, func(s string) bool { return bytes.HasPrefix(state, []byte(s)) })
		}
	}
}

// A Gate is a lock that belongs to one Graph. Its zero value is open.
type Gate struct {
	holder    Goroutine
	awaySince time.Time     // zero while the holder is at work
	overdue   bool          // the holder has stayed away once, and gets no more patience
	changed   chan struct{} // closed to wake those who wait; nil if there are none
}

func (gate *Gate) wake() {
	if gate.changed != nil {
		close(gate.changed)
		gate.changed = nil
	}
}

// A Graph records who holds and who waits for which gate. Its zero value is ready to use.
type Graph struct {
	mu      sync.Mutex
	waiting map[Goroutine]*Gate
	held    map[Goroutine][]*Gate
	holders atomic.Int32 // len(held)
}

// Acquire waits for the gate to open, takes it and returns true. It returns
// false, without taking the gate, when me may pass; see the package comment.
func (g *Graph) Acquire(gate *Gate, me Goroutine) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.held == nil {
		g.waiting, g.held = map[Goroutine]*Gate{}, map[Goroutine][]*Gate{}
	}
	for sightings := 0; gate.holder != 0; {
		if g.leadsTo(gate, me) {
			return false
		}
		var impatient <-chan time.Time
		if !gate.awaySince.IsZero() {
			away := time.Since(gate.awaySince)
			if !gate.overdue && away >= Patience && waitsForAnother(gate.holder) {
				sightings++
			} else {
				sightings = 0
			}
			if gate.overdue = gate.overdue || sightings == enoughSightings || away >= MaxAbsence; gate.overdue {
				return false
			}
			pause := max(Patience-away, min(away, MaxAbsence-away))
			if sightings > 0 {
				pause = Patience / 25
			}
			impatient = time.After(pause)
		}
		g.wait(gate, me, impatient)
	}
	gate.holder, g.held[me] = me, append(g.held[me], gate)
	g.holders.Store(int32(len(g.held)))
	return true
}

func (g *Graph) wait(gate *Gate, me Goroutine, timeout <-chan time.Time) {
	if gate.changed == nil {
		gate.changed = make(chan struct{})
	}
	changed := gate.changed
	g.waiting[me] = gate
	g.mu.Unlock()
	select {
	case <-changed:
	case <-timeout:
	}
	g.mu.Lock()
	delete(g.waiting, me)
}

// leadsTo reports whether gate cannot open until me goes on. The walk ends,
// because nobody who would close a cycle ever waits.
func (g *Graph) leadsTo(gate *Gate, me Goroutine) bool {
	for gate != nil && gate.holder != me {
		gate = g.waiting[gate.holder]
	}
	return gate != nil
}

// Release opens a gate.
func (g *Graph) Release(gate *Gate) {
	g.mu.Lock()
	defer g.mu.Unlock()
	me := gate.holder
	if g.held[me] = slices.DeleteFunc(g.held[me], func(held *Gate) bool { return held == gate }); len(g.held[me]) == 0 {
		delete(g.held, me)
	}
	g.holders.Store(int32(len(g.held)))
	gate.wake()
	*gate = Gate{}
}

// Idle reports whether nobody holds a gate. It spares a caller the cost of Current.
func (g *Graph) Idle() bool { return g.holders.Load() == 0 }

// StepAway notes that me leaves the gates that it holds until it calls back.
func (g *Graph) StepAway(me Goroutine) (back func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	var left []*Gate
	for _, gate := range g.held[me] {
		if gate.awaySince.IsZero() {
			gate.awaySince, left = time.Now(), append(left, gate)
			gate.wake()
		}
	}
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		for _, gate := range left {
			gate.awaySince = time.Time{}
		}
	}
}
