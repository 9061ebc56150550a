package objc_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
)

func TestAllocations(t *testing.T) {
	rt, c := counters(t)
	class := c.Class()
	proxy := objc.New[objc.Object](subclass(t, rt.Class("NSObject"), "Proxy",
		objc.SelForwardingTarget.Impl(func(*objc.Object, objc.Sel) *objc.Object { return &c.Object })))
	hooked := objc.New[Counter](class)
	_, err := hook.Before1(hooked, add, func(*Counter, int) {})
	check(t, err)

	try := objc.NewSel0[objc.Result[int]]("try")
	check(t, class.AddMethods(try.Impl(func(*Counter) objc.Result[int] { return objc.ResultOf(1, nil) })))
	swap := subclass(t, class, "Swap", implement(selectors("swap", 2))...)
	swapped, first := objc.New[Counter](swap), selectors("swap", 1)[0]
	script := objc.NewScriptSel[int]("script")
	check(t, swap.AddMethods(script.Impl(new(int))))
	imp := class.Method("add:").IMP()
	one, other := swap.Method("swap0:"), swap.Method("swap1:")

	key, absent := newKeys(1)[0], objc.NewSel("absent:")
	values, turn := [2]*Counter{objc.New[Counter](class), objc.New[Counter](class)}, 0
	type node struct{ _ string }
	foreign := new(node)
	check(t, key.SetForeign(rt, foreign, c))

	// An observer that has stopped leaves no cost behind.
	rt.Observe(func(objc.Event) {})()

	for _, test := range []struct {
		name string
		want float64
		run  func()
	}{
		{"send", 0, func() { add.Send(c, 1000) }},
		{"send to nil", 0, func() { add.Send(nil, 1000) }},
		{"super sends", 0, func() { chain.Send(c, 1000) }},
		{"call of an IMP", 0, func() { add.Call(imp, c, 1000) }},
		{"forwarding to a target", 0, func() { add.Send(proxy, 1000) }},
		{"hook", 0, func() { add.Send(hooked, 1000) }},
		{"Perform", 0, func() { objc.Perform(c, "add:", 1) }},
		{"Perform with a Result", 0, func() { objc.Perform(c, "try") }},
		{"find a script's method, and miss", 0, func() { script.Find(swap); script.FindFor(hooked) }},
		{"responds-to", 0, func() { class.RespondsTo(absent) }},
		{"exchange and send", 0, func() { one.Exchange(other); first.Send(swapped, 1000) }},
		{"replace an association", 0, func() { turn++; key.Set(c, values[turn&1]) }},
		{"get an association", 0, func() { key.Get(c) }},
		{"get from a foreign owner", 0, func() { key.GetForeign(rt, foreign) }},
		{"New", 1, func() { escaped = objc.New[Counter](class) }},
		{"New and Release", 1, func() { objc.Release(objc.New[Counter](class)) }},
	} {
		assert.Equal(t, test.want, testing.AllocsPerRun(100, test.run), test.name)
	}
}
