package objc

// This file is the Runtime: its tables of classes and images, and the one lock that
// guards them. Throughout the package, a function whose name ends in Locked must be
// called with that lock held, and runs no user code.

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/objc/objc/internal/owners"
	"github.com/objc/objc/internal/waitgraph"
)

// A Runtime is a world of classes, independent of every other. It is safe for
// concurrent use, starts no goroutine, and is collected like any value.
//
// Make one with [NewRuntime]. Queries on a nil, zero or copied Runtime return nothing,
// and changes return an error.
type Runtime struct {
	self *Runtime // tells a runtime from a zero value or a copy

	// mu guards the tables below and every class's rw, lists and cache fills.
	// No user code runs under it: release it with unlock, which then delivers
	// the events that were recorded meanwhile.
	mu         sync.Mutex
	names      map[string]*Class
	classes    map[*Class]struct{} // named or not; no metaclasses
	protocols  map[string]*Protocol
	images     map[*Image]*loadedImage
	unattached map[*Class][]*categoryHalf // for classes and metaclasses not yet realized
	serial     uint64                     // numbers classes, images, lists and so on; any change to a list raises it
	launched   bool                       // a first batch has been loaded
	loader     loader
	pending    []Event
	misses     int // how many misses were cached since all were last dropped
	journal    journal
	lent       map[IMP]*function // see Method.lendLocked
	aliases    map[*selector][]alias
	departed   []departedClass
	resolving  map[resolution]struct{}

	observers atomic.Pointer[[]*observer] // replaced under mu; nil if there are none
	traced    atomic.Bool                 // an observer hears the path of each message; see send_trace.go
	owners    *owners.Table[sideRecord]   // the first level of the association table
	lifetimes lifetimes
}

// waits holds every runtime's load lock and +initialize gates, since a cycle of
// waits can run through several runtimes.
var waits waitgraph.Graph

// NewRuntime returns a runtime that holds the root class NSObject and nothing else.
func NewRuntime() *Runtime {
	rt := &Runtime{
		names:      map[string]*Class{},
		classes:    map[*Class]struct{}{},
		protocols:  map[string]*Protocol{},
		images:     map[*Image]*loadedImage{},
		unattached: map[*Class][]*categoryHalf{},
		resolving:  map[resolution]struct{}{},
		owners:     owners.New[sideRecord](),
	}
	rt.self = rt
	rt.mu.Lock()
	defer rt.unlock()
	b := rt.newBatchLocked([]*Image{rootImage})
	must(b.err())
	b.commit()
	b.images[0].permanent = true
	return rt
}

func (rt *Runtime) valid() bool { return rt != nil && rt.self == rt }

func errNoRuntime() error {
	return errorf(ErrInvalid, "the runtime is nil, or was not made by NewRuntime")
}

func (rt *Runtime) nextSerialLocked() uint64 {
	rt.serial++
	return rt.serial
}

// addClassLocked enters a finished class into the runtime's tables.
func (rt *Runtime) addClassLocked(c *Class) {
	c.pair.serial = rt.nextSerialLocked()
	rt.classes[c] = struct{}{}
	c.joinSiblingsLocked()
	rt.recordLocked(Event{Kind: EventClassAdded, Class: c, Image: c.Image(), Other: c.super()})
}

// A departedClass is what a super send by name needs of a class that was destroyed
// while its method ran. A runtime keeps the last few dozen.
type departedClass struct {
	name  string
	super *Class
}

const maxDeparted = 64

// destroyClassLocked undoes addClassLocked. Instances may survive, so the class stays
// whole; with its caches empty, every message meets its new state.
func (rt *Runtime) destroyClassLocked(c *Class) {
	if rt.names[c.ro.name] == c {
		delete(rt.names, c.ro.name)
	}
	delete(rt.classes, c)
	c.leaveSiblingsLocked()
	c.state.Store(destroyed)
	c.pair.supers = nil
	if super := c.super(); super != nil && super.image() != c.image() || c.image() == nil {
		if len(rt.departed) == maxDeparted {
			rt.departed = slices.Delete(rt.departed, 0, maxDeparted/2)
		}
		rt.departed = append(rt.departed, departedClass{c.ro.name, super})
	}
	for _, half := range [...]*Class{c.class(), c} {
		half.flushLocked()
		half.leaveRealizedLocked()
	}
	rt.recordLocked(Event{Kind: EventClassRemoved, Class: c, Image: c.Image()})
}

// Class returns the class of that name, realized but not initialized, or nil.
func (rt *Runtime) Class(name string) *Class {
	if !rt.valid() {
		return nil
	}
	rt.mu.Lock()
	defer rt.unlock()
	c := rt.names[name]
	if c != nil {
		c.realizeLocked(ReasonFirstUse)
	}
	return c
}

// Classes yields every class in the order of definition, realizing each as
// objc4 does. It includes unregistered pairs and classes that live on under a
// taken name, but no metaclasses.
func (rt *Runtime) Classes() iter.Seq[*Class] {
	return func(yield func(*Class) bool) {
		for c := range rt.PeekClasses() {
			c.lockRealized()
			rt.unlock()
			if !yield(c) {
				return
			}
		}
	}
}

// PeekClasses is [Runtime.Classes] for tools that must not disturb what they
// look at: it realizes nothing.
func (rt *Runtime) PeekClasses() iter.Seq[*Class] {
	return snapshot(rt, (*Runtime).sortedClassesLocked)
}

// Images yields the loaded images in the order of loading, starting with the
// runtime's own, which defines NSObject.
func (rt *Runtime) Images() iter.Seq[*Image] {
	return snapshot(rt, func(rt *Runtime) (defs []*Image) {
		for _, image := range rt.sortedImagesLocked() {
			defs = append(defs, image.def)
		}
		return defs
	})
}

func (rt *Runtime) sortedClassesLocked() []*Class {
	return inOrder(maps.Keys(rt.classes), func(c *Class) uint64 { return c.pair.serial })
}

func (rt *Runtime) sortedImagesLocked() []*loadedImage {
	return inOrder(maps.Values(rt.images), func(image *loadedImage) uint64 { return image.serial })
}

func inOrder[T any](all iter.Seq[T], serial func(T) uint64) []T {
	return slices.SortedFunc(all, func(a, b T) int { return cmp.Compare(serial(a), serial(b)) })
}

// snapshot yields what take returns under the lock, so that the loop's body is
// free to use the runtime.
func snapshot[T any](rt *Runtime, take func(*Runtime) []T) iter.Seq[T] {
	return func(yield func(T) bool) {
		if rt.valid() {
			rt.mu.Lock()
			all := take(rt)
			rt.unlock()
			slices.Values(all)(yield)
		}
	}
}

// unlock releases the runtime's lock, and then delivers what was recorded.
func (rt *Runtime) unlock() {
	events, observers := rt.pending, rt.observers.Load()
	if events == nil {
		rt.mu.Unlock()
		return
	}
	rt.pending = nil
	rt.mu.Unlock()
	if observers != nil {
		notifyObservers(*observers, events...)
	}
}

// unlockThen is unlock followed by f, which runs even if an observer panics:
// the runtime has committed to it.
func (rt *Runtime) unlockThen(f func()) {
	defer waitgraph.Work(f)
	rt.unlock()
}
