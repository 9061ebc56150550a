package objc

// This file is events and their observers. An event that happens under the runtime's
// lock is kept until the lock is released, so an observer may use the runtime.

import (
	"fmt"
	"slices"
	"sync/atomic"

	"golang.org/x/exp/constraints"

	"github.com/objc/objc/internal/waitgraph"
)

// An Event is one thing that a runtime did. Each [EventKind] says which fields it
// sets; the others are zero. Class is a metaclass if the event concerns class methods
// or class properties.
type Event struct {
	Kind     EventKind
	Replayed bool // it happened before the observer was added
	Reason   Reason

	Image    *Image
	Class    *Class
	Other    *Class
	Category *Category
	Selector string
	Name     string
	List     List
	Method   *Method
	Old      IMP

	Attach      *Attachment
	Owner       uintptr // the disguised address of an object, or of a foreign owner
	Association *Association
	Growth      *Growth
}

// An EventKind says what an [Event] reports.
type EventKind uint8

const (
	EventImageMapped   EventKind = iota + 1 // Image
	EventImageUnloaded                      // Image
	EventDiscarded                          // Image, Name: a weakly linked class or category was dropped
	EventProtocolAdded                      // Name
	EventClassAdded                         // Class, Image unless it is a pair, Other: its superclass
	EventClassRemoved                       // Class, Image unless it is a pair
	EventSuperclassSet                      // Class, Other: its new superclass

	EventRealize          // Class, Reason: realization begins
	EventMethodize        // Class: its base methods are sorted, and waiting categories come next
	EventCategoryQueued   // Class, Category, Image: a half waits in the unattached table
	EventCategoryAttached // Class, Category, Image, Reason: a half's lists come next
	EventCategoryDetached // Class, Category, Image: a half, attached or waiting, is gone
	EventRWECreated       // Class, Reason
	EventAttachLists      // Class, Attach
	EventMethodHidden     // Class, Category, Selector, List: the category hides that list's method
	EventIMPChanged       // Class, Selector, List, Method, Old: the function that it had

	EventLoadScheduled // Class, Image, Category if it is a category's
	EventLoadCalled    // the same; delivered just before the call
	EventInitializing  // Class; delivered just before +initialize is sent
	EventInitialized   // Class

	EventCacheFill         // Class, Selector, List: where the method was found, or nil for a forward entry; Name: the class that a super send is from
	EventCacheFlush        // Class, Selector if only that one was dropped
	EventResolve           // Class, Selector, Other: the receiver of the resolver
	EventForwardTarget     // Class, Selector, Other: the target's class
	EventForwardInvocation // Class, Selector
	EventUnrecognized      // Class, Selector

	EventAssociationSet      // Owner, Name: the owner's class or Go type, Association
	EventAssociationReleased // the same, Reason: the table has let go of a value
	EventTableGrown          // Growth, Owner if it is an owner's own table
	EventDealloc             // Class, Owner; delivered just before dealloc is sent

	EventMethodRemoved // Class, Selector, List: by RemoveMethods, or as an image's +load is undone

	// The path of a message, for ObserveMessages alone. Name is the class that a super send is from.
	EventSend            // Class: the receiver's, Selector, Name
	EventCacheHit        // Class, Selector, Name, List: where the method is, or nil for a forward entry
	EventCacheMiss       // Class, Selector, Name
	EventListSearched    // Class, Selector, List: it lacks the method, or is nil if the class has no list
	EventMethodFound     // Class, Selector, List
	EventResolveDeclined // Class, Selector: the resolver added no such method
	EventForwardDeclined // Class, Selector: there is no forwarding target
)

func (k EventKind) String() string {
	return nameOf(k, "none",
		"image mapped", "image unloaded", "discarded", "protocol added", "class added", "class removed", "superclass set",
		"realize", "methodize", "category queued", "category attached", "category detached", "rwe created",
		"attachLists", "method hidden", "IMP changed",
		"load scheduled", "load called", "initializing", "initialized",
		"cache fill", "cache flush", "resolve", "forward target", "forward invocation", "unrecognized",
		"association set", "association released", "table grown", "dealloc",
		"method removed",
		"send", "cache hit", "cache miss", "list searched", "method found", "resolve declined", "forward declined")
}

// A Reason says why an [Event] happened.
type Reason uint8

const (
	// Why a class is realized.
	ReasonFirstUse     Reason = iota + 1 // a message, a lookup by name, a copied list or a change
	ReasonNonLazy                        // its image is being mapped
	ReasonCategoryLoad                   // one of its categories has +load
	ReasonSubclass                       // a subclass needs it
	ReasonInstance                       // it is the isa of a class that is being realized
	ReasonClassPair                      // a pair is realized from the start

	// Why a category attaches now.
	ReasonAlreadyRealized // alone, as it arrives
	ReasonMethodizing     // from the unattached table, with the others that waited

	// Why an rwe is created.
	ReasonCategory
	ReasonAddMethod
	ReasonAddProperty
	ReasonAddProtocol
	ReasonRootInitialize

	// Why an association is released.
	ReasonReplaced
	ReasonRemoved
	ReasonOwnerDeallocated
)

func (r Reason) String() string {
	return nameOf(r, "none",
		"first use", "non-lazy", "a category has +load", "needed by a subclass", "needed by its class", "class pair",
		"already realized", "methodizing",
		"category", "added method", "added property", "added protocol", "the root's +initialize",
		"replaced", "removed", "owner deallocated")
}

func nameOf[E constraints.Unsigned](e E, names ...string) string {
	if int(e) < len(names) {
		return names[e]
	}
	return fmt.Sprintf("%T(%d)", e, uint64(e))
}

// An Attachment is one call of attachLists. So that an event costs no more
// than what it adds, Before holds only the first 32 of the old lists.
type Attachment struct {
	Kind   ListKind
	Case   AttachCase
	Before []List
	After  []List // the added lists, and then Before
	Total  int    // how many lists there are now
}

const maxListsShown = 32

// An AttachCase says which of its three paths attachLists took.
type AttachCase uint8

const (
	AttachZeroToOne  AttachCase = iota + 1 // no list before, and exactly one added
	AttachOneToMany                        // at most one list before, and an array after
	AttachManyToMany                       // an array before, and a longer one after
)

func (c AttachCase) String() string { return nameOf(c, "none", "0 -> 1", "1 -> many", "many -> many") }

// A Growth is a level of the association table getting more buckets.
type Growth struct {
	Level    int // 1 for a shard of owners, 2 for one owner's own table
	Shard    int
	From, To int
}

type observer struct {
	notify   func(Event)
	stopped  atomic.Bool
	messages bool // it also hears the path of each message
}

// Observe calls f for each event, until stop is called. It first replays the
// images that are mapped and the classes that have begun to initialize.
//
// f runs on the goroutine that caused the event, so it must be safe for
// concurrent use. It runs with no table locked and may use the runtime; by then
// the whole step that the event belongs to is done. Warm sends cause no events.
//
// f may wait for another goroutine. If it is called in the middle of a Load, an Unload
// or a +initialize, goroutines that are waiting for that go on without it once f has
// taken a quarter of a second and is blocked, or ten seconds in any case. A nil f
// observes nothing.
func (rt *Runtime) Observe(f func(Event)) (stop func()) { return rt.observe(f, false) }

// ObserveMessages is [Runtime.Observe], and also reports the path of every message,
// warm or not: see [EventSend] and the kinds after it. It is for teaching and
// debugging, since every send takes the runtime's lock until stop is called.
// Starting and stopping empty the caches.
func (rt *Runtime) ObserveMessages(f func(Event)) (stop func()) { return rt.observe(f, true) }

func (rt *Runtime) observe(f func(Event), messages bool) (stop func()) {
	if !rt.valid() || f == nil {
		return func() {}
	}
	o := &observer{notify: f, messages: messages}
	stop = func() {
		rt.mu.Lock()
		defer rt.unlock()
		rt.removeObserverLocked(o)
	}
	var past []Event
	rt.mu.Lock()
	rt.setObserversLocked(append(rt.copyObservers(), o))
	rt.onUnloadLocked(rt.authorLocked(), func() { rt.removeObserverLocked(o) })
	for _, image := range rt.sortedImagesLocked() {
		past = append(past, Event{Kind: EventImageMapped, Replayed: true, Image: image.def})
	}
	for _, c := range rt.sortedClassesLocked() {
		if c.state.Load() != uninitialized {
			past = append(past, Event{Kind: EventInitializing, Replayed: true, Class: c})
		}
	}
	rt.unlock()

	replayed := false
	defer func() {
		if !replayed {
			stop() // f panicked, so the caller will never get to
		}
	}()
	for _, e := range past {
		f(e)
	}
	replayed = true
	return stop
}

func (rt *Runtime) removeObserverLocked(o *observer) {
	o.stopped.Store(true)
	rt.setObserversLocked(without(rt.copyObservers(), o))
}

func (rt *Runtime) copyObservers() []*observer {
	if all := rt.observers.Load(); all != nil {
		return slices.Clone(*all)
	}
	return nil
}

func (rt *Runtime) setObserversLocked(all []*observer) {
	if traced := slices.ContainsFunc(all, func(o *observer) bool { return o.messages }); traced != rt.traced.Load() {
		rt.traced.Store(traced)
		kept := len(rt.pending)
		rt.flushAllLocked()
		rt.pending = rt.pending[:kept] // the program did not cause those flushes
	}
	if len(all) == 0 {
		rt.observers.Store(nil)
	} else {
		rt.observers.Store(&all)
	}
}

func (rt *Runtime) observed() bool { return rt.observers.Load() != nil }

// recordLocked keeps an event, under the lock, for unlock to deliver.
func (rt *Runtime) recordLocked(e Event) {
	if rt.observed() {
		rt.pending = append(rt.pending, e)
	}
}

// emit delivers an event at once. No lock may be held.
func (rt *Runtime) emit(e Event) {
	if all := rt.observers.Load(); all != nil {
		notifyObservers(*all, e)
	}
}

// notifyObservers calls them inside waitgraph.Away, since an observer is no part of
// the +load or +initialize that caused the event. It may wait for another goroutine,
// and what it changes is no image's doing.
func notifyObservers(observers []*observer, events ...Event) {
	waitgraph.Away(func() {
		for _, e := range events {
			for _, o := range observers {
				if !o.stopped.Load() && (e.Kind < EventSend || o.messages) {
					o.notify(e)
				}
			}
		}
	})
}
