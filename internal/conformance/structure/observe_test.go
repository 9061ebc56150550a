package structure_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func TestObserver_TheLifeOfAnImage(t *testing.T) {
	rt := launch(t, family)
	touch(rt.Class("NSObject"))
	events := watch(rt)
	app := image("app", classes{{Name: "A", Methods: is(""), Load: events.note("A's +load"), Initialize: events.note("A's +initialize")}},
		category{Class: "A", Name: "Cat", Methods: is(""), Load: events.note("Cat's +load")})
	app.Protocols = protocolP.Protocols

	require.NoError(t, rt.Load(app))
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
		"method hidden: A, A(Cat), @who, list A",
		"load scheduled: A, in app",
		"load scheduled: A, A(Cat), in app",
		"load called: A, in app",
		"A's +load",
		"load called: A, A(Cat), in app",
		"Cat's +load")

	o := objc.Alloc[objc.Object](rt.Class("A"))
	events.expect(t, "initializing: A", "A's +initialize", "initialized: A")
	who.Send(o)
	who.Send(o)
	events.expect(t, "cache fill: A, @who, list A(Cat)")

	require.NoError(t, rt.Unload(app))
	events.expect(t,
		"category detached: A, A(Cat), in app",
		"cache flush: A",
		"category detached: A (meta), A(Cat), in app",
		"class removed: A, in app",
		"image unloaded: in app")
}

func TestObserver_TheLifeOfAPair(t *testing.T) {
	rt := launch(t, family)
	sub := rt.Class("Sub")
	events := watch(rt)
	c := pair(t, sub, "Pair")
	require.NoError(t, c.AddMethods(says(who, "")))
	require.NoError(t, errOf(c.ReplaceMethods(says(who, ""))))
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
		"IMP changed: Pair, @who, list Pair (added)",
		"superclass set: Pair, other Super",
		"class removed: Pair")
}

func TestObserver_AnAttachmentShowsAtMost32OldLists(t *testing.T) {
	rt := launch(t, family)
	var last *objc.Attachment
	rt.Observe(func(e objc.Event) {
		if e.Attach != nil {
			last = e.Attach
		}
	})
	for _, def := range numbered("shown", 50) {
		require.NoError(t, rt.Class("Sub").AddMethods(def))
	}
	assert.Equal(t, 50, last.Total)
	assert.Equal(t, rt.Class("Sub").Inspect().RWE[:33], last.After)
	assert.Equal(t, last.After[1:], last.Before)
}

func TestObserver_ReplayAndStop(t *testing.T) {
	var seen journal
	rt := launch(t, protocolP, family)
	touch(rt.Class("Super"))
	require.NoError(t, rt.Unload(protocolP))
	others := watch(rt, objc.EventImageMapped)

	stop := rt.Observe(func(e objc.Event) { seen.add(describe(e)) })
	seen.expect(t, "image mapped: in libobjc, replayed", "image mapped: in family, replayed", "initializing: NSObject, replayed", "initializing: Super, replayed")

	stop()
	stop()
	require.NoError(t, rt.Load(protocolP))
	seen.expect(t)
	others.expect(t, "image mapped: in protocols")
}

func TestObserver_StopInsideTheObserver(t *testing.T) {
	var seen journal
	var stop func()
	rt := objc.NewRuntime()
	stop = rt.Observe(func(e objc.Event) {
		if !e.Replayed {
			seen.add(describe(e))
			stop()
		}
	})
	require.NoError(t, rt.Load(family))
	seen.expect(t, "image mapped: in family")
}

func TestObserver_APanicLeavesTheLoadComplete(t *testing.T) {
	var ran journal
	rt := objc.NewRuntime()
	stop := rt.Observe(func(e objc.Event) {
		if e.Kind == objc.EventClassAdded {
			panic("boom")
		}
	})
	assert.PanicsWithValue(t, "boom", func() { rt.Load(newcomer(&ran)) })
	ran.expect(t, "New", "New(Cat)")
	stop()
	assert.NoError(t, rt.Load(family))
}

func TestInspectAndTraceChangeNothing(t *testing.T) {
	var ran journal
	unsorted := methods{says(other, ""), says(who, "")}
	resolver := objc.SelResolveInstanceMethod.Impl(func(*objc.Class, objc.Sel) bool { ran.add("resolver"); return false })
	rt := launch(t, image("app",
		classes{{Name: "Warm", ClassMethods: methods{resolver}}, {Name: "Lazy", Super: "Warm", Methods: unsorted, Initialize: ran.receiver}},
		category{Class: "Lazy", Methods: unsorted}))
	instance(rt.Class("Warm"))
	events := watch(rt)
	before := worldOf(rt)

	for c := range rt.PeekClasses() {
		for _, name := range (names{"who", "init", "hash", "only ever traced"}) {
			c.Trace(name)
			c.Metaclass().Trace(name)
		}
	}
	rt.Conflicts()

	assert.Equal(t, before, worldOf(rt))
	assert.Equal(t, names{"other", "who"}, peek(rt, "Lazy").Inspect().RO[0].Names())
	assert.False(t, found(objc.LookupSel("only ever traced")))
	events.expect(t)
	ran.expect(t)
}

func TestTraceTellsHowALookupGoes(t *testing.T) {
	rt := launch(t, family, image("plugin", classes{{Name: "Leaf", Super: "Sub"}},
		category{Class: "Sub", Name: "Hidden", Methods: is("")},
		category{Class: "Sub", Name: "Wins", Methods: methods{says(other, ""), says(who, "Wins")}},
		category{Class: "Sub", Name: "Misses", Methods: methods{says(other, "")}}))
	leaf := peek(rt, "Leaf")
	account := func(trace objc.Trace) (lines names) {
		for _, step := range trace.Steps {
			lines = append(lines, step.Class.String())
			for _, s := range step.Searches {
				lines = append(lines, fmt.Sprint(s.List, s.Names, s.Found))
			}
		}
		return append(lines, fmt.Sprint(trace.Winner, trace.Hidden))
	}
	want := names{"Leaf", "Sub", "Sub(Misses) [other] -1", "Sub(Wins) [who other] 0", "Sub(Wins) [Sub(Hidden) Super]"}

	assert.Equal(t, want, account(leaf.Trace("who")), "before realization")
	assert.False(t, leaf.Trace("who").Cached)
	assert.Equal(t, "Wins", who.Send(instance(leaf)))
	assert.Equal(t, want, account(leaf.Trace("who")))
	assert.True(t, leaf.Trace("who").Cached)

	miss := leaf.Trace("only ever traced")
	assert.Nil(t, miss.Winner)
	assert.Len(t, miss.Steps, 4)
}
