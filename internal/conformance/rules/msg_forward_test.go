package rules_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objc/objc"
)

func objectOf(id objc.ID) *objc.Object { return present(objc.As[objc.Object](id)) }

func forwardsTo(target objc.ID) objc.MethodDef {
	return objc.SelForwardingTarget.Impl(func(*objc.Object, objc.Sel) *objc.Object { return objectOf(target) })
}

func invokes(target objc.ID) objc.MethodDef {
	return handles(func(inv *objc.Invocation) { _, _ = inv.Invoke(target) })
}

func handles(f func(*objc.Invocation)) objc.MethodDef {
	return objc.SelForwardInvocation.Impl(func(_ *objc.Object, inv *objc.Invocation) { f(inv) })
}

// Upstream: objc4/forwardDefault.m
func TestMSG09_TheErrorNamesSignClassAndSelector(t *testing.T) {
	w := tree(t).define(objc.ClassDef{Name: "Bare", Root: true})
	for want, id := range map[string]objc.ID{
		"-[Leaf other]": w.new("Leaf"), "+[Leaf other]": w.Class("Leaf"),
		"-[Bare other]": w.new("Bare"), "+[Bare other]": w.Class("Bare"),
	} {
		e := panicsWith(t, objc.ErrUnrecognized, func() { other.Send(id) })
		assert.ErrorContains(t, e, want)
		assert.Equal(t, want[2:len(want)-1], e.Class+" "+e.Selector)
		assert.EqualError(t, errOf(objc.Perform(id, "other")), e.Error())
	}
	assert.ErrorContains(t, errOf(objc.Perform(w.new("Leaf"), "speek")), `did you mean "speak"`)
}

// Upstream: objc4/forward.m, libobjc2/objc_msgSend.m
func TestMSG09_TheHandlerGetsTheWholeMessageCachedOrNot(t *testing.T) {
	w := tree(t)
	var receiver *objc.Object
	handler := objc.SelForwardInvocation.Impl(func(self *objc.Object, inv *objc.Invocation) {
		assert.Same(t, receiver, self)
		assert.Equal(t, add.Sel(), inv.Sel)
		inv.SetResult(inv.Args[0].(int)-inv.Args[1].(int), nil)
	})
	w.add(w.Class("Base"), handler)
	w.add(w.meta("Base"), handler)
	for _, receiver = range []*objc.Object{w.new("Leaf"), &w.Class("Leaf").Object} {
		for n := range 2 {
			assert.Equal(t, 10-n, add.Send(receiver, 10, n))
			assert.Equal(t, 10-n, must(objc.Perform(receiver, "add:to:", 10, n)))
		}
	}
}

// Upstream: libobjc2/Forward.m
func TestMSG10_TheTargetIsAskedForOnEverySend(t *testing.T) {
	w := zoo(t)
	var target *objc.Object
	w.define(objc.ClassDef{Name: "Proxy", Methods: methods{
		objc.SelForwardingTarget.Impl(func(_ *objc.Object, sel objc.Sel) *objc.Object {
			assert.Equal(t, speak.Sel(), sel)
			return target
		}),
		handles(func(inv *objc.Invocation) { inv.SetResult("no target", nil) }),
	}})
	proxy := w.new("Proxy")
	for _, step := range []struct {
		target *objc.Object
		want   string
	}{
		{&w.animal("cat").Object, "cat"}, {&w.animal("cow").Object, "cow"}, {w.new("Stone"), "0 kg"},
		{&zoo(t).animal("of another runtime").Object, "of another runtime"},
		{nil, "no target"}, {proxy, "no target"},
	} {
		target = step.target
		assert.Equal(t, step.want, speak.Send(proxy))
		assert.Equal(t, step.want, must(objc.Perform(proxy, "speak")))
	}
}

func TestMSG11_TheOrderOfTheMissPath(t *testing.T) {
	w, refusal := tree(t), errors.New("refusal")
	w.add(w.meta("Base"), w.resolver(objc.SelResolveInstanceMethod, nil))
	w.add(w.Class("Base"),
		objc.SelForwardingTarget.Impl(func(*objc.Object, objc.Sel) *objc.Object { w.note("target"); return nil }),
		objc.SelForwardInvocation.Impl(func(self *objc.Object, inv *objc.Invocation) {
			w.note("invocation")
			objc.SelForwardInvocation.Super("Base").Send(self, inv)
		}),
		objc.SelDoesNotRecognize.Impl(func(_ *objc.Object, sel objc.Sel) error { w.notef("unknown %v", sel); return refusal }))
	assert.PanicsWithValue(t, refusal, func() { other.Send(w.new("Base")) })
	w.expect(t, "resolveInstanceMethod: Base other", "target", "invocation", "unknown other")
	assert.Same(t, refusal, errOf(objc.Perform(w.new("Base"), "other")))
	w.expect(t, "target", "invocation", "unknown other")
}

func TestMSG11_DoesNotRecognizeCannotSwallowTheError(t *testing.T) {
	w := tree(t)
	w.add(w.Class("Base"), objc.SelDoesNotRecognize.Impl(func(*objc.Object, objc.Sel) error { return nil }))
	panicsWith(t, objc.ErrUnrecognized, func() { other.Send(w.new("Base")) })
}

func TestMSG11_AnInvocationCanBeChangedAndSentOn(t *testing.T) {
	w := tree(t)
	var handle func(*objc.Invocation)
	w.add(w.Class("Leaf"), handles(func(inv *objc.Invocation) { handle(inv) }))
	w.add(w.Class("Sibling"), add.Impl(func(_ *objc.Object, a, b int) int { return a + b }))
	proxy, adder, twice := w.new("Leaf"), w.new("Sibling"), objc.NewSel1[int, int]("twice:")

	handle = func(inv *objc.Invocation) {
		inv.Sel, inv.Args = add.Sel(), append(inv.Args, inv.Args[0])
		assert.Equal(t, 42, must(inv.Invoke(adder)))
	}
	assert.Equal(t, 42, twice.Send(proxy, 21))

	args := []any{21}
	handle = func(inv *objc.Invocation) { inv.Args[0] = 0 }
	assert.Nil(t, must(twice.Sel().Perform(proxy, args...)))
	assert.Equal(t, []any{21}, args, "the sender's slice")
	assert.Zero(t, twice.Send(proxy, 21), "no result was set")

	handle = func(inv *objc.Invocation) { _, _ = inv.Invoke(adder) }
	assert.Equal(t, "Sibling", panicsWith(t, objc.ErrUnrecognized, func() { twice.Send(proxy, 21) }).Class)

	handle = func(inv *objc.Invocation) {
		assert.Error(t, errOf(inv.Invoke(adder)))
		inv.SetResult(-1, nil)
	}
	assert.Equal(t, -1, twice.Send(proxy, 21))
}

// Upstream: libobjc2/SuperMethodMissing.m
func TestH16_AMissingSuperMethodForwardsWithTheOriginalReceiver(t *testing.T) {
	w := tree(t).define(objc.ClassDef{Name: "Bare", Root: true, Methods: methods{callsSuper("Bare")}})
	w.add(w.Class("Mid"), other.Impl(func(self *objc.Object) string { return other.Super("Mid").Send(self) }))
	leaf := w.new("Leaf")
	var target *objc.Object
	w.add(w.Class("Leaf"), objc.SelForwardingTarget.Impl(func(self *objc.Object, sel objc.Sel) *objc.Object {
		assert.Same(t, leaf, self)
		assert.Equal(t, other.Sel(), sel)
		w.note("asked")
		return target
	}))
	for range 2 {
		assert.ErrorContains(t, panicsWith(t, objc.ErrUnrecognized, func() { other.Send(leaf) }), "-[Leaf other]")
		w.expect(t, "asked")
	}
	w.add(w.Class("Sibling"), says(other, "sibling"))
	target = w.new("Sibling")
	assert.Equal(t, "sibling", other.Send(leaf))
	panicsWith(t, objc.ErrUnrecognized, func() { speak.Send(w.new("Bare")) })
}

func TestH17_AForwardingLoopIsAnErrorThatShowsTheChain(t *testing.T) {
	for name, ways := range map[string][2]func(objc.ID) objc.MethodDef{
		"targets": {forwardsTo, forwardsTo}, "invocations": {invokes, invokes}, "one of each": {forwardsTo, invokes},
	} {
		t.Run(name, func(t *testing.T) {
			w := launch(t).define(objc.ClassDef{Name: "Ping"}, objc.ClassDef{Name: "Pong"})
			ping, pong := w.new("Ping"), w.new("Pong")
			w.add(ping.Class(), ways[0](pong))
			w.add(pong.Class(), ways[1](ping))
			assert.ErrorContains(t, panicsWith(t, objc.ErrLimit, func() { speak.Send(ping) }), "Ping -> Pong -> Ping")
			assert.Equal(t, "speak", failsWith(t, objc.ErrLimit, errOf(objc.Perform(pong, "speak"))).Selector)
		})
	}
}

func TestH17_ALoopThroughInstalledForwardingIMPs(t *testing.T) {
	w := tree(t)
	leaf, sibling := w.new("Leaf"), w.new("Sibling")
	forward := speak.Impl(w.Class("NSObject").Implementation(speak.Sel()))
	w.add(leaf.Class(), forward, forwardsTo(sibling))
	assert.Equal(t, "base", speak.Send(leaf))
	w.add(sibling.Class(), forward, invokes(leaf))
	panicsWith(t, objc.ErrLimit, func() { speak.Send(leaf) })
}

func TestH17_MaxForwardsIsTheExactLimit(t *testing.T) {
	type Link struct {
		objc.Object
		next *objc.Object
	}
	for _, passOn := range (methods{
		objc.SelForwardingTarget.Impl(func(l *Link, _ objc.Sel) *objc.Object { return l.next }),
		objc.SelForwardInvocation.Impl(func(l *Link, inv *objc.Invocation) { _, _ = inv.Invoke(l.next) }),
	}) {
		w := tree(t).define(objc.ClassDef{Name: "Link", Layout: objc.LayoutOf[Link](), Methods: methods{passOn}})
		head := w.new("Base")
		for range objc.MaxForwards + 1 {
			l := objc.New[Link](w.Class("Link"))
			l.next, head = head, &l.Object
		}
		assert.Equal(t, "base", speak.Send(present(objc.As[Link](head)).next))
		panicsWith(t, objc.ErrLimit, func() { speak.Send(head) })
	}
}

func TestH31_AMethodWithAForwardingIMPIsThereAndForwardsItsOwnSelector(t *testing.T) {
	w, x := thing(t)
	w.add(x.Class(), objc.SelForwardInvocation.Impl(func(_ *objc.Object, inv *objc.Invocation) { inv.SetResult(inv.Sel.Name(), nil) }))
	forward := x.Class().Implementation(objc.NewSel("missing"))
	must(x.Class().ReplaceMethods(speak.Impl(forward)))
	for range 2 {
		assert.True(t, x.Class().RespondsTo(speak.Sel()) && w.Class("Sub").RespondsTo(speak.Sel()))
		assert.Equal(t, "speak", speak.Send(x))
		assert.Equal(t, "speak", speak.Call(x.Class().Method("speak").IMP(), x))
	}
}
