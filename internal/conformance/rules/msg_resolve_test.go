package rules_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// resolver notes each call, and answers with what then returns, or false.
func (w *world) resolver(which objc.Sel1[objc.Sel, bool], then func(*objc.Class, objc.Sel) bool) objc.MethodDef {
	return which.Impl(func(c *objc.Class, sel objc.Sel) bool {
		w.notef("%v %v %v", which, c, sel)
		return then != nil && then(c, sel)
	})
}

// Upstream: objc4/resolve.m
func TestMSG06_OnlyTheMethodCountsAndNotTheAnswer(t *testing.T) {
	for _, adds := range []bool{true, false} {
		for _, answer := range []bool{true, false} {
			w := tree(t)
			w.add(w.meta("Base"), w.resolver(objc.SelResolveInstanceMethod, func(c *objc.Class, _ objc.Sel) bool {
				if adds {
					w.add(c, says(other, "resolved"))
				}
				return answer
			}))
			for range 2 {
				if adds {
					assert.Equal(t, "resolved", other.Send(w.new("Leaf")))
				} else {
					panicsWith(t, objc.ErrUnrecognized, func() { other.Send(w.new("Leaf")) })
				}
			}
			speak.Send(w.new("Leaf"))
			w.expect(t, "resolveInstanceMethod: Leaf other")
		}
	}
}

func TestMSG06_ASuperSendResolvesWhereItStarts(t *testing.T) {
	w := tree(t)
	w.add(w.meta("Base"), w.resolver(objc.SelResolveInstanceMethod, func(c *objc.Class, _ objc.Sel) bool {
		return c.AddMethods(says(other, "resolved")) == nil
	}))
	assert.Equal(t, "resolved", other.Super("Leaf").Send(w.new("Leaf")))
	w.expect(t, "resolveInstanceMethod: Mid other")
}

func TestMSG06_AResolverCanDefineANameThatWasNotInterned(t *testing.T) {
	w := tree(t)
	w.add(w.meta("Base"), w.resolver(objc.SelResolveInstanceMethod, func(c *objc.Class, sel objc.Sel) bool {
		assert.False(t, c.RespondsTo(sel), "asking does not recurse")
		return c.AddMethods(sel.Impl(func(*objc.Object, ...any) (any, error) { return sel.Name(), nil })) == nil
	}))
	for range 2 {
		assert.Equal(t, "made on demand", must(objc.Perform(w.new("Base"), "made on demand")))
	}
	w.expect(t, "resolveInstanceMethod: Base made on demand")
}

// Upstream: objc4/unwind.m
func TestMSG06_APanicPassesThroughAndCachesNothing(t *testing.T) {
	w := tree(t)
	w.add(w.meta("Base"), w.resolver(objc.SelResolveInstanceMethod, func(*objc.Class, objc.Sel) bool { panic("thrown") }))
	for range 2 {
		assert.PanicsWithValue(t, "thrown", func() { other.Send(w.new("Base")) })
		w.expect(t, "resolveInstanceMethod: Base other")
	}
	assert.Equal(t, "base", speak.Send(w.new("Base")))
}

// Upstream: objc4/resolve.m
func TestMSG07_ClassResolverThenTheRootsInstanceResolver(t *testing.T) {
	w := tree(t)
	w.add(w.meta("Base"),
		w.resolver(objc.SelResolveClassMethod, func(c *objc.Class, sel objc.Sel) bool {
			return sel == other.Sel() && c.Metaclass().AddMethods(says(other, "resolved")) == nil
		}),
		objc.SelResolveInstanceMethod.Impl(func(*objc.Class, objc.Sel) bool { panic("a subclass's override was reached") }))
	must(w.meta("NSObject").ReplaceMethods(w.resolver(objc.SelResolveInstanceMethod, nil)))

	assert.Equal(t, "resolved", other.Send(w.Class("Leaf")))
	w.expect(t, "resolveClassMethod: Leaf other")
	panicsWith(t, objc.ErrUnrecognized, func() { add.Send(w.Class("Leaf"), 1, 2) })
	w.expect(t, "resolveClassMethod: Leaf add:to:", "resolveInstanceMethod: Leaf (meta) add:to:")
}

// Upstream: objc4/resolve.m
func TestMSG08_AMissIsCachedUntilTheCacheIsEmptied(t *testing.T) {
	w := tree(t)
	w.add(w.meta("Base"), w.resolver(objc.SelResolveInstanceMethod, nil))
	miss := func(class string) {
		panicsWith(t, objc.ErrUnrecognized, func() { other.Send(w.new(class)) })
		failsWith(t, objc.ErrUnrecognized, errOf(objc.Perform(w.new(class), "other")))
	}
	miss("Base")
	w.expect(t, "resolveInstanceMethod: Base other")
	miss("Leaf") // meets Base's forward entry
	w.expect(t, "resolveInstanceMethod: Leaf other")
	w.FlushCaches(w.Class("Leaf"))
	miss("Base")
	miss("Leaf")
	w.expect(t, "resolveInstanceMethod: Leaf other")
}

func TestMSG12_RespondsToResolvesOnceAndNeverForwards(t *testing.T) {
	w := tree(t)
	base := w.new("Base")
	w.add(w.Class("Base"), objc.SelForwardingTarget.Impl(func(*objc.Object, objc.Sel) *objc.Object { panic("forwarding was consulted") }))
	w.add(w.meta("Base"), w.resolver(objc.SelResolveInstanceMethod, func(c *objc.Class, sel objc.Sel) bool {
		return sel == other.Sel() && c.AddMethods(says(other, "resolved")) == nil
	}))
	for range 2 {
		for i, sel := range []objc.Sel{speak.Sel(), other.Sel(), add.Sel(), {}} {
			want := i < 2
			assert.Equal(t, want, base.Class().RespondsTo(sel), sel)
			assert.Equal(t, want, objc.SelRespondsTo.Send(base, sel), sel)
		}
	}
	w.expect(t, "resolveInstanceMethod: Base other", "resolveInstanceMethod: Base add:to:")
}

func TestMSG12_RespondsToSelectorAsksTheAnswerToClass(t *testing.T) {
	w := tree(t)
	w.add(w.Class("Leaf"), says(other, "leaf"), objc.SelClass.Impl(func(*objc.Object) *objc.Class { return w.Class("Base") }))
	assert.True(t, w.Class("Leaf").RespondsTo(other.Sel()))
	assert.False(t, objc.SelRespondsTo.Send(w.new("Leaf"), other.Sel()))
	assert.True(t, objc.SelRespondsTo.Send(w.Class("Leaf"), objc.SelAlloc.Sel()))
	assert.False(t, objc.SelRespondsTo.Send(w.Class("Leaf"), other.Sel()))
}

// Upstream: objc4/getMethod.m
func TestMSG13_MethodFindsTheWinnerAndResolvesOnEveryMiss(t *testing.T) {
	w := tree(t)
	leaf := w.new("Leaf").Class()
	assert.Same(t, w.Class("Base").Method("speak"), leaf.Method("speak"))
	assert.Equal(t, "+[Base speak]", leaf.Metaclass().Method("speak").String())
	w.extend(category{Class: "Base", Name: "Loud", Methods: methods{says(speak, "LOUD")}})
	assert.Equal(t, "-[Base(Loud) speak]", leaf.Method("speak").String())

	w.add(w.meta("Base"), w.resolver(objc.SelResolveInstanceMethod, func(c *objc.Class, _ objc.Sel) bool {
		return len(w.lines) == 3 && c.AddMethods(says(other, "third time")) == nil
	}))
	assert.False(t, leaf.RespondsTo(other.Sel())) // caches a forward entry
	assert.Nil(t, leaf.Method("other"))
	assert.Equal(t, "-[Leaf other]", leaf.Method("other").String())
}

// Upstream: objc4/getMethod.m
func TestMSG13_TheImplementationOfAMissingMethodForwards(t *testing.T) {
	w := tree(t)
	w.add(w.Class("Sibling"), says(other, "sibling"))
	w.add(w.Class("Leaf"), forwardsTo(w.new("Sibling")))
	base := w.Class("Base")
	assert.True(t, base.Method("speak").IMP() == w.Class("Leaf").Implementation(speak.Sel()))
	forward := base.Implementation(other.Sel())
	assert.Equal(t, "sibling", other.Call(forward, w.new("Leaf")))
	assert.Equal(t, "other", failsWith(t, objc.ErrUnrecognized, errOf(forward.Call(w.new("Base")))).Selector)
	assert.Zero(t, base.Implementation(objc.Sel{}))
	assert.Zero(t, w.Class("Absent").Implementation(speak.Sel()))
}

func TestEvents_OfTheMissPath(t *testing.T) {
	w := tree(t)
	w.add(w.Class("Leaf"), forwardsTo(w.new("Sibling")))
	leaf := w.new("Leaf")
	stop := w.watch(func(e objc.Event) string { return fmt.Sprint(e.Class, " ", e.Selector, " ", e.Other) },
		objc.EventResolve, objc.EventForwardTarget, objc.EventForwardInvocation, objc.EventUnrecognized)
	failsWith(t, objc.ErrUnrecognized, errOf(other.Sel().Perform(leaf)))
	w.expect(t, "resolve: Leaf other Leaf", "forward target: Leaf other Sibling", "resolve: Sibling other Sibling",
		"forward invocation: Sibling other nil", "unrecognized: Sibling other nil")
	stop()
	failsWith(t, objc.ErrUnrecognized, errOf(other.Sel().Perform(leaf)))
	w.expect(t)
}

func TestH37_CachedMissesAreBounded(t *testing.T) {
	w, _ := thing(t)
	cached, sels := 0, make([]objc.Sel, 500)
	for i := range sels {
		sels[i] = objc.NewSel(fmt.Sprint("missing", i))
	}
	for i := range 300 {
		c := w.pair("Thing", fmt.Sprint("C", i))
		for _, sel := range sels {
			require.False(t, c.RespondsTo(sel))
		}
	}
	for c := range w.Classes() {
		cached += c.Inspect().Cached
	}
	assert.Less(t, cached, 70_000)
}
