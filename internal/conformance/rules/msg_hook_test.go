package rules_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
)

func TestH22_AHookNeverAnswersForAMissingMethod(t *testing.T) {
	w, x := thing(t)
	extra := objc.NewSel0[string]("extra")
	image := plugin("P", nil, says(extra, "extra"))
	require.NoError(t, w.Load(image))
	for _, target := range []objc.ID{x.Class(), x} {
		must(hook.Before0(target, extra, func(*objc.Object) { w.note("hook") }))
	}
	extra.Send(x)
	w.expect(t, "hook", "hook")

	require.NoError(t, w.Unload(image))
	assert.False(t, x.Class().RespondsTo(extra.Sel()) || objc.SelRespondsTo.Send(x, extra.Sel()))
	assert.Nil(t, x.Class().Trace("extra").Winner)
	failsWith(t, objc.ErrUnrecognized, errOf(objc.Perform(x, "extra")))
	w.expect(t)

	require.NoError(t, w.Load(image))
	assert.Equal(t, "extra", extra.Send(x))
	w.expect(t, "hook", "hook")

	counts := objc.NewSel0[int]("extra")
	require.NoError(t, errors.Join(w.Unload(image), w.Load(plugin("v2", nil, counts.Impl(func(*objc.Object) int { return 2 })))))
	assert.Equal(t, 2, counts.Send(x), "the hooks are for another signature")
	w.expect(t)
}

func TestH9_OverlaysLeaveNothingInTheirClassesCache(t *testing.T) {
	w := tree(t)
	cached := func() int {
		o := w.new("Base")
		overlay, err := objc.NewOverlay(o)
		require.NoError(t, err)
		below := speak.Below(overlay)
		require.True(t, below == speak.Below(overlay), "each call must not make a new cache key")
		require.NoError(t, overlay.Attach(speak.Impl(func(self *objc.Object) string {
			overlay.Detach()
			return speak.Below(overlay).Send(self)
		})))
		require.Equal(t, "base", speak.Send(o))
		return w.Class("Base").Inspect().Cached
	}
	assert.Equal(t, cached(), cached())
}

func TestH32_AHookAsksTheResolver(t *testing.T) {
	w, x := thing(t)
	late := objc.NewSel0[string]("late")
	w.add(w.meta("Thing"), objc.SelResolveInstanceMethod.Impl(func(c *objc.Class, sel objc.Sel) bool {
		return sel == late.Sel() && c.AddMethods(says(late, "late")) == nil
	}))
	require.NoError(t, errOf(hook.Before0(x.Class(), late, func(*objc.Object) { w.note("hook") })))
	assert.Equal(t, "late", late.Send(x))
	w.expect(t, "hook")
}

func TestH32_AHookOnAVariadicMethodChangesNoResult(t *testing.T) {
	w, x := thing(t)
	none, one, failure := objc.NewSel0[objc.Void]("echo"), objc.NewSel1[int, string]("echo"), errors.New("failure")
	w.add(x.Class(), none.Sel().Impl(func(_ *objc.Object, args ...any) (any, error) {
		if slices.Contains(args, any(-1)) {
			return "partial", failure
		}
		return fmt.Sprint(args), nil
	}))
	require.NoError(t, errors.Join(
		errOf(hook.Before0(x.Class(), none, func(*objc.Object) { w.note("before") })),
		errOf(hook.After1(x.Class(), one, func(_ *objc.Object, n int, result string) { w.notef("after %d %s", n, result) })),
		errOf(hook.Before1(x, one, func(_ *objc.Object, n int) { w.notef("before %d", n) }))))

	assert.Equal(t, "[7]", one.Send(x, 7))
	w.expect(t, "before 7", "before", "after 7 [7]")
	assert.Equal(t, "[a b]", must(objc.Perform(x, "echo", "a", "b")))
	w.expect(t, "before")
	value, err := objc.Perform(x, "echo", -1)
	assert.Equal(t, []any{"partial", failure}, []any{value, err})

	must(hook.Around1(x, one, func(self *objc.Object, next objc.Sel1[int, string], n int) string { return next.Send(self, -n) }))
	assert.Equal(t, "[-7]", one.Send(x, 7))
	assert.Equal(t, "[a]", must(objc.Perform(x, "echo", "a")))
	assert.Same(t, failure, errOf(objc.Perform(x, "echo", 1)))
}

func TestH37_AChangeToAClassSparesItsHookedInstances(t *testing.T) {
	w, _ := thing(t)
	objects := make([]*objc.Object, 2000)
	for i := range objects {
		objects[i] = w.new("Thing")
		must(hook.Before0(objects[i], speak, func(*objc.Object) {}))
		require.Equal(t, "thing other", speak.Send(objects[i])+" "+other.Send(objects[i]))
	}
	stop := w.watch(func(objc.Event) string { return "" }, objc.EventCacheFlush)
	must(hook.Around0(w.Class("Thing"), other, func(*objc.Object, objc.Sel0[string]) string { return "hook" }))
	stop()
	assert.Less(t, len(w.lines), 200, "caches visited")
	must(w.Class("Thing").ReplaceMethods(says(speak, "new")))
	for _, x := range objects {
		require.Equal(t, "new hook", speak.Send(x)+" "+other.Send(x))
	}
}

func TestDefineGivesOneObjectAMethodThatIsCollectedWithIt(t *testing.T) {
	w, sibling := thing(t)
	x, extra := w.new("Thing"), objc.NewSel0[*objc.Object]("extra")
	failsWith(t, objc.ErrUnrecognized, errOf(objc.Perform(x, "extra")))
	require.NoError(t, must(objc.NewOverlay(x)).Define(extra.Impl(func(*objc.Object) *objc.Object { return x })))
	must(hook.Before0(x, extra, func(*objc.Object) { w.note("hook") }))
	assert.Same(t, x, extra.Send(x))
	w.expect(t, "hook")
	assert.True(t, objc.SelRespondsTo.Send(x, extra.Sel()))
	assert.False(t, objc.SelRespondsTo.Send(sibling, extra.Sel()))
	collectUntil(t, gone(x))
}
