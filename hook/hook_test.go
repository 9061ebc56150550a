package hook_test

import (
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
)

var m, other = objc.NewSel0[string]("m"), objc.NewSel0[string]("other")

func says(sel objc.Sel0[string], text string) objc.MethodDef {
	return sel.Impl(func(*objc.Object) string { return text })
}

// family returns Base, which has m for instances and for the class, and two subclasses.
func family(t *testing.T) (base, sub, sibling *objc.Class) {
	rt := objc.NewRuntime()
	require.NoError(t, rt.Load(&objc.Image{Name: "family", Classes: []objc.ClassDef{
		{Name: "Base", Methods: []objc.MethodDef{says(m, "original")}, ClassMethods: []objc.MethodDef{says(m, "class")}},
		{Name: "Sub", Super: "Base"},
		{Name: "Sibling", Super: "Base"},
	}}))
	return rt.Class("Base"), rt.Class("Sub"), rt.Class("Sibling")
}

func instance(c *objc.Class) *objc.Object { return objc.New[objc.Object](c) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// tag hooks m so that its answer starts with name.
func tag(target objc.ID, name string) (remove func()) {
	return must(hook.Around0(target, m, func(self *objc.Object, next objc.Sel0[string]) string { return name + " " + next.Send(self) }))
}

// answers checks a cold send, a warm one and one by name.
func answers(t *testing.T, want string, receiver objc.ID) {
	t.Helper()
	assert.Equal(t, []any{want, want, want}, []any{m.Send(receiver), m.Send(receiver), must(objc.Perform(receiver, "m"))})
}

func TestH7_AnExchangeReachesTheFamilyAndAHookDoesNot(t *testing.T) {
	base, sub, sibling := family(t)
	remove := tag(sub, "hook")
	answers(t, "hook original", instance(sub))
	answers(t, "original", instance(base))
	answers(t, "original", instance(sibling))
	remove()

	require.NoError(t, sub.AddMethods(says(other, "swizzled")))
	require.NoError(t, sub.Method("m").Exchange(sub.Method("other")))
	for _, c := range []*objc.Class{base, sub, sibling} {
		answers(t, "swizzled", instance(c))
	}
}

func TestH8_ASubclasssHookRunsFirstWhicheverCameFirst(t *testing.T) {
	for _, order := range [][]string{{"Sub", "Base"}, {"Base", "Sub"}} {
		base, sub, sibling := family(t)
		x := instance(sub)
		for _, name := range order {
			tag(base.Runtime().Class(name), name)
			m.Send(x)
		}
		answers(t, "Sub Base original", x)
		answers(t, "Base original", instance(sibling))
	}
}

func TestH9_HooksAreRemovedInAnyOrder(t *testing.T) {
	for _, onClass := range []bool{true, false} {
		base, sub, _ := family(t)
		x := instance(sub)
		target := objc.ID(x)
		if onClass {
			target = sub
		}
		one, two, three := tag(target, "1"), tag(target, "2"), tag(target, "3")
		answers(t, "3 2 1 original", x)
		for _, step := range []struct {
			remove func()
			want   string
		}{{two, "3 1 original"}, {two, "3 1 original"}, {one, "3 original"}, {three, "original"}, {three, "original"}} {
			step.remove()
			answers(t, step.want, x)
		}
		assert.Empty(t, sub.Methods())
		must(base.ReplaceMethods(says(m, "inherited again")))
		answers(t, "inherited again", x)
	}
}

// Observing is what key-value observing does: a change to a subclass and back.
func TestH10_AHookOnOneObjectOutlastsObserving(t *testing.T) {
	for _, order := range []string{"hos", "ohs", "osh", "hosos", "ohsos"} {
		t.Run(order, func(t *testing.T) {
			_, sub, _ := family(t)
			observing := must(sub.Runtime().AllocateClassPair(sub, "Observing", objc.Layout{}))
			require.NoError(t, observing.AddMethods(m.Impl(func(self *objc.Object) string {
				return "observed " + m.Super("Observing").Send(self)
			})))
			x, y := instance(sub), instance(sub)
			class, hooked, rest := sub, "", "original"
			var remove func()
			for _, step := range order {
				switch step {
				case 'h':
					remove, hooked = tag(x, "hook"), "hook "
				case 'o':
					class, rest = observing, "observed original"
				case 's':
					class, rest = sub, "original"
				}
				if step != 'h' {
					assert.Same(t, must(objc.SetClass(y, class)), must(objc.SetClass(x, class)))
				}
				answers(t, hooked+rest, x)
				answers(t, rest, y)
				assert.Same(t, class, x.Class())
				assert.Same(t, class, objc.SelClass.Send(x))
			}
			remove()
			answers(t, "original", x)
			assert.Same(t, sub, x.Class())
		})
	}
}

func TestAnObjectsHookRunsBeforeItsClasss(t *testing.T) {
	base, sub, _ := family(t)
	x := instance(sub)
	tag(x, "x")
	answers(t, "x original", x)
	remove := tag(base, "Base")
	answers(t, "x Base original", x)
	remove()
	answers(t, "x original", x)
}

func TestAMetaclassIsTheTargetForClassMethods(t *testing.T) {
	base, sub, _ := family(t)
	tag(sub.Metaclass(), "hook")
	answers(t, "hook class", sub)
	answers(t, "class", base)
	answers(t, "original", instance(sub))
}

func TestASuperSendMeetsTheHooksAbove(t *testing.T) {
	base, sub, _ := family(t)
	tag(sub, "Sub")
	tag(base, "Base")
	assert.Equal(t, "Base original", m.Super("Sub").Send(instance(sub)))
}

func TestHooksOutlastSwizzlesAndCategories(t *testing.T) {
	base, _, _ := family(t)
	x := instance(base)
	tag(base, "class")
	tag(x, "x")
	answers(t, "x class original", x)
	assert.Equal(t, "original", m.Call(must(base.ReplaceMethods(says(m, "replaced")))[0], x))
	answers(t, "x class replaced", x)

	plugin := &objc.Image{Name: "plugin", Categories: []objc.CategoryDef{{Class: "Base", Methods: []objc.MethodDef{says(m, "category")}}}}
	require.NoError(t, base.Runtime().Load(plugin))
	answers(t, "x class category", x)
	require.NoError(t, base.Runtime().Unload(plugin))
	answers(t, "x class replaced", x)
}

func TestARunningHookMayRemoveItselfOrChangeTheClass(t *testing.T) {
	for _, onClass := range []bool{true, false} {
		_, sub, sibling := family(t)
		x := instance(sub)
		target := objc.ID(x)
		if onClass {
			target = sub
		}
		var remove func()
		remove = must(hook.Around0(target, m, func(self *objc.Object, next objc.Sel0[string]) string {
			remove()
			must(objc.SetClass(self, sibling))
			return "once " + next.Send(self)
		}))
		assert.Equal(t, "once original", m.Send(x))
		answers(t, "original", x)
		answers(t, "original", instance(sub))
	}
}

func TestDeallocCanBeHookedOnOneObject(t *testing.T) {
	base, _, _ := family(t)
	x, y := instance(base), instance(base)
	var died []*objc.Object
	remove := must(hook.Before0(x, objc.SelDealloc, func(self *objc.Object) { died = append(died, self) }))
	require.NoError(t, errors.Join(objc.Release(y), objc.Release(x)))
	require.Len(t, died, 1)
	assert.Same(t, x, died[0])
	assert.NotPanics(t, remove)
}

func TestHooksComeAndGoWhileOthersSend(t *testing.T) {
	_, sub, _ := family(t)
	x := instance(sub)
	var wg sync.WaitGroup
	for i, target := range []objc.ID{x, x, sub, sub.Superclass()} {
		wg.Go(func() {
			for range 300 {
				name := strconv.Itoa(i)
				remove := tag(target, name)
				assert.Contains(t, m.Send(x), name)
				runtime.Gosched()
				remove()
				assert.NotContains(t, m.Send(x), name)
			}
		})
	}
	wg.Wait()
	answers(t, "original", x)
}

func TestARefusedHookChangesNothing(t *testing.T) {
	type stranger struct{ objc.Object }
	base, _, _ := family(t)
	x, dead := instance(base), instance(base)
	require.NoError(t, objc.Release(dead))
	refused := func(cause error) func(func(), error) {
		return func(remove func(), err error) {
			t.Helper()
			assert.ErrorIs(t, err, cause)
			assert.ErrorAs(t, err, new(*objc.Error))
			answers(t, "original", x)
			assert.NotPanics(t, remove)
		}
	}
	f := func(*objc.Object) { t.Error("a refused hook ran") }
	refused(objc.ErrInvalid)(hook.Before0(nil, m, f))
	refused(objc.ErrNotObject)(hook.Before0(new(stranger), m, f))
	refused(objc.ErrDeallocated)(hook.Before0(dead, m, f))
	for _, target := range []objc.ID{base, x} {
		refused(objc.ErrInvalid)(hook.Before0[*objc.Object](target, m, nil))
		refused(objc.ErrInvalid)(hook.Before0(target, objc.Sel0[string]{}, f))
		refused(objc.ErrUnrecognized)(hook.Before0(target, other, f))
		refused(objc.ErrSignature)(hook.Before0(target, objc.NewSel0[int]("m"), f))
		refused(objc.ErrSignature)(hook.Before0(target, m, func(objc.ID) {}))
		refused(objc.ErrLayout)(hook.Before0(target, m, func(*stranger) {}))
	}
}

func TestVoidErrorResultAndVariadicMethods(t *testing.T) {
	base, _, _ := family(t)
	void, fails, parse := objc.NewSel0[objc.Void]("void"), objc.NewSel0[error]("fails"), objc.NewSel1[string, objc.Result[int]]("parse:")
	var saw []any
	require.NoError(t, base.AddMethods(
		void.Impl(func(*objc.Object) { saw = append(saw, "method") }),
		fails.Impl(func(*objc.Object) error { return strconv.ErrRange }),
		parse.Sel().Impl(func(_ *objc.Object, args ...any) (any, error) { return strconv.Atoi(args[0].(string)) })))
	must(hook.After0(base, void, func(*objc.Object, objc.Void) { saw = append(saw, "after") }))
	must(hook.Around0(base, fails, func(self *objc.Object, next objc.Sel0[error]) error {
		return fmt.Errorf("hooked: %w", next.Send(self))
	}))
	must(hook.After1(base, parse, func(_ *objc.Object, _ string, r objc.Result[int]) { saw = append(saw, must(r.Get())) }))

	x := instance(base)
	void.Send(x)
	assert.EqualError(t, fails.Send(x), "hooked: value out of range")
	assert.Equal(t, 7, must(objc.Perform(x, "parse:", "7")))
	assert.Equal(t, []any{"method", "after", 7}, saw)
}
