package rules_test

import (
	"fmt"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func TestObserver_TheLifeOfAnImage(t *testing.T) {
	w := launch(t, family)
	touch(w.Class("NSObject"))
	events := w.events()
	app := image("app", classes{{Name: "A", Methods: speaks(""), Load: events.notes("A's +load"), Initialize: events.notes("A's +initialize")}},
		category{Class: "A", Name: "Cat", Methods: speaks(""), Load: events.notes("Cat's +load")})
	app.Protocols = protocolP.Protocols

	require.NoError(t, w.Load(app))
	events.expect(t,
		"image mapped: in app",
		"class added: A, other NSObject, in app",
		"protocol added: 'P'",
		"category queued: A, A(Cat), in app",
		"category queued: A (meta), A(Cat), in app",
		"realize: A, non-lazy",
		"realize: A (meta), needed by its class",
		"methodize: A (meta)",
		"category attached: A (meta), A(Cat), in app, methodizing",
		"rwe created: A (meta), category",
		"attachLists: A (meta), methods 1 -> many, [A] to [A(Cat) A] of 2",
		"methodize: A",
		"category attached: A, A(Cat), in app, methodizing",
		"rwe created: A, category",
		"attachLists: A, methods 1 -> many, [A] to [A(Cat) A] of 2",
		"method hidden: A, A(Cat), @speak, list A",
		"load scheduled: A, in app",
		"load scheduled: A, A(Cat), in app",
		"load called: A, in app",
		"A's +load",
		"load called: A, A(Cat), in app",
		"Cat's +load")

	o := objc.Alloc[objc.Object](w.Class("A"))
	events.expect(t, "initializing: A", "A's +initialize", "initialized: A")
	speak.Send(o)
	speak.Send(o)
	events.expect(t, "cache fill: A, @speak, list A(Cat)")

	require.NoError(t, w.Unload(app))
	events.expect(t,
		"category detached: A, A(Cat), in app",
		"cache flush: A",
		"category detached: A (meta), A(Cat), in app",
		"class removed: A, in app",
		"image unloaded: in app")
}

func TestObserver_TheLifeOfAPair(t *testing.T) {
	w := launch(t, family)
	sub := w.Class("Sub")
	events := w.events()
	c := w.pair("Sub", "Pair")
	require.NoError(t, c.AddMethods(says(speak, "")))
	require.NoError(t, errOf(c.ReplaceMethods(says(speak, ""))))
	require.NoError(t, errOf(c.SetSuperclass(sub.Superclass())))
	require.NoError(t, c.Dispose())
	events.expect(t,
		"class added: Pair, other Sub",
		"realize: Pair, class pair",
		"realize: Pair (meta), needed by its class",
		"methodize: Pair (meta)",
		"methodize: Pair",
		"rwe created: Pair, added method",
		"attachLists: Pair, methods 0 -> 1, [] to [Pair (added)] of 1",
		"IMP changed: Pair, @speak, list Pair (added)",
		"superclass set: Pair, other Super",
		"class removed: Pair")
}

func TestObserver_AnAttachmentShowsAtMost32OldLists(t *testing.T) {
	w := launch(t, family)
	var last *objc.Attachment
	w.Observe(func(e objc.Event) {
		if e.Attach != nil {
			last = e.Attach
		}
	})
	for _, def := range numbered("shown", 50) {
		require.NoError(t, w.Class("Sub").AddMethods(def))
	}
	assert.Equal(t, 50, last.Total)
	assert.Equal(t, w.Class("Sub").Inspect().RWE[:33], last.After)
	assert.Equal(t, last.After[1:], last.Before)
}

func TestObserver_ReplayAndStop(t *testing.T) {
	var seen journal
	w := launch(t, protocolP, family)
	touch(w.Class("Super"))
	require.NoError(t, w.Unload(protocolP))
	others := w.events(objc.EventImageMapped)

	stop := w.Observe(func(e objc.Event) { seen.noteEvent(e, fieldsOf) })
	seen.expect(t, "image mapped: in libobjc, replayed", "image mapped: in family, replayed", "initializing: NSObject, replayed", "initializing: Super, replayed")

	stop()
	stop()
	require.NoError(t, w.Load(protocolP))
	seen.expect(t)
	others.expect(t, "image mapped: in protocols")
}

func TestObserver_StopInsideTheObserver(t *testing.T) {
	var seen journal
	var stop func()
	w := launch(t)
	stop = w.Observe(func(e objc.Event) {
		if !e.Replayed {
			seen.noteEvent(e, fieldsOf)
			stop()
		}
	})
	require.NoError(t, w.Load(family))
	seen.expect(t, "image mapped: in family")
}

func TestObserver_APanicLeavesTheLoadComplete(t *testing.T) {
	var ran journal
	w := launch(t)
	stop := w.Observe(func(e objc.Event) {
		if e.Kind == objc.EventClassAdded {
			panic("boom")
		}
	})
	assert.PanicsWithValue(t, "boom", func() { w.Load(newcomer(&ran)) })
	ran.expect(t, "New", "New(Cat)")
	stop()
	assert.NoError(t, w.Load(family))
}

func TestInspectAndTraceChangeNothing(t *testing.T) {
	var ran journal
	unsorted := methods{says(other, ""), says(speak, "")}
	resolver := objc.SelResolveInstanceMethod.Impl(func(*objc.Class, objc.Sel) bool { ran.note("resolver"); return false })
	w := launch(t, image("app",
		classes{{Name: "Warm", ClassMethods: methods{resolver}}, {Name: "Lazy", Super: "Warm", Methods: unsorted, Initialize: ran.receiver}},
		category{Class: "Lazy", Methods: unsorted}))
	instance(w.Class("Warm"))
	events := w.events()
	before := w.snapshot()

	for c := range w.PeekClasses() {
		for _, name := range (names{"speak", "init", "hash", "only ever traced"}) {
			c.Trace(name)
			c.Metaclass().Trace(name)
		}
	}
	w.Conflicts()

	assert.Equal(t, before, w.snapshot())
	assert.Equal(t, names{"other", "speak"}, w.peek("Lazy").Inspect().RO[0].Names())
	assert.False(t, found(objc.LookupSel("only ever traced")))
	events.expect(t)
	ran.expect(t)
}

func TestTraceTellsHowALookupGoes(t *testing.T) {
	w := launch(t, family, image("plugin", classes{{Name: "Leaf", Super: "Sub"}},
		category{Class: "Sub", Name: "Hidden", Methods: speaks("")},
		category{Class: "Sub", Name: "Wins", Methods: methods{says(other, ""), says(speak, "Wins")}},
		category{Class: "Sub", Name: "Misses", Methods: methods{says(other, "")}}))
	leaf := w.peek("Leaf")
	account := func(trace objc.Trace) (lines names) {
		for _, step := range trace.Steps {
			lines = append(lines, step.Class.String())
			for _, s := range step.Searches {
				lines = append(lines, fmt.Sprint(s.List, s.Names, s.Found))
			}
		}
		return append(lines, fmt.Sprint(trace.Winner, trace.Hidden))
	}
	want := names{"Leaf", "Sub", "Sub(Misses) [other] -1", "Sub(Wins) [speak other] 0", "Sub(Wins) [Sub(Hidden) Super]"}

	assert.Equal(t, want, account(leaf.Trace("speak")), "before realization")
	assert.False(t, leaf.Trace("speak").Cached)
	assert.Equal(t, "Wins", speak.Send(instance(leaf)))
	assert.Equal(t, want, account(leaf.Trace("speak")))
	assert.True(t, leaf.Trace("speak").Cached)

	miss := leaf.Trace("only ever traced")
	assert.Nil(t, miss.Winner)
	assert.Len(t, miss.Steps, 4)
}

func TestH33_AnObserverWaitsForAGoroutineThatUsesTheRuntime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, x := thing(t)
		old := plugin("old", nil, says(speak, "old"))
		require.NoError(t, w.Load(old))
		var handling atomic.Bool
		w.Observe(func(e objc.Event) {
			if !e.Replayed && handling.CompareAndSwap(false, true) {
				together(1, func(int) {
					_ = w.Unload(old) // only the first succeeds
					if e.Kind == objc.EventInitializing {
						objc.SelClass.Send(e.Class)
					}
				})
				handling.Store(false)
			}
		})
		w.define(objc.ClassDef{Name: "New", Load: func(c *objc.Class) { objc.SelClass.Send(c); w.note("load") }})
		w.expect(t, "load")
		assert.Equal(t, "thing", speak.Send(x))
	})
}
