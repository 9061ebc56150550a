// Package waitgraph provides locks that know which goroutine holds them, and
// that never deadlock on each other.
//
// A goroutine passes a gate without waiting if it holds the gate already, or if
// the holder is waiting, directly or through others, for a gate that it holds.
// In the second case everyone else in the cycle is stopped, so the goroutine
// goes on just as if it had done their work itself.
//
// The graph cannot see a wait on a channel or on a user's lock. So a holder says
// when it steps away to run an observer, and if it stays away, others pass too.
package waitgraph

import (
	"bytes"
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

// Patience is how long a holder can stay away before others pass its gates.
const Patience = 250 * time.Millisecond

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
	for gate.holder != 0 {
		if g.leadsTo(gate, me) {
			return false
		}
		var impatient <-chan time.Time
		if !gate.awaySince.IsZero() {
			left := Patience - time.Since(gate.awaySince)
			if gate.overdue = gate.overdue || left <= 0; gate.overdue {
				return false
			}
			impatient = time.After(left)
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
