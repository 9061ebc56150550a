// Package waitgraph provides locks that know which goroutine holds them, and
// that never deadlock on each other.
//
// A goroutine passes a gate without waiting if it holds the gate already, or if
// the holder is waiting, directly or through others, for a gate that it holds.
// In the second case everyone else in the cycle is stopped, so the goroutine
// goes on just as if it had done their work itself.
//
// The graph cannot see a wait on a channel or on a user's lock. But a holder may
// step away to run an observer, and if it is seen to be stuck there, others pass too.
package waitgraph

import (
	"bytes"
	"runtime"
	"strconv"
	"sync"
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

// A Gate is a lock that belongs to one Graph. Its zero value is open.
type Gate struct {
	holder  Goroutine
	changed chan struct{} // closed to wake those who wait; nil if there are none
	watch   *watch        // on the holder; nil until someone waits
}

// A Graph records who waits for which gate. Its zero value is ready to use.
type Graph struct {
	mu      sync.Mutex
	waiting map[Goroutine]*Gate
}

// Acquire waits for the gate to open, takes it and returns true. It returns
// false, without taking the gate, when me may pass; see the package comment.
func (g *Graph) Acquire(gate *Gate, me Goroutine) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	for gate.holder != 0 {
		if g.leadsTo(gate, me) {
			return false
		}
		if gate.watch == nil {
			gate.watch, gate.changed = newWatch(), make(chan struct{})
		}
		if gate.watch.isStuck(gate.holder) {
			return false
		}
		g.wait(gate, me)
	}
	gate.holder = me
	return true
}

func (g *Graph) wait(gate *Gate, me Goroutine) {
	if g.waiting == nil {
		g.waiting = map[Goroutine]*Gate{}
	}
	g.waiting[me] = gate
	changed, nextLook := gate.changed, time.After(time.Until(gate.watch.nextLook))
	g.mu.Unlock()
	select {
	case <-changed:
	case <-nextLook:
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
	if gate.changed != nil {
		close(gate.changed)
	}
	*gate = Gate{}
}
