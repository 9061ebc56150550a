package objc_test

import (
	"fmt"
	"testing"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
)

// BenchmarkLimits times what Go itself makes slow.
func BenchmarkLimits(b *testing.B) {
	type element struct{ _ string }
	for _, count := range []int{4000, 40_000} {
		key := objc.NewKey[int]("index", objc.Assign)
		loop(b, fmt.Sprint("owners in one slice/", count), func(n int) {
			for range n {
				rt, slice := objc.NewRuntime(), make([]element, count)
				for i := range slice {
					check(b, key.SetForeign(rt, &slice[i], i))
				}
			}
		})
	}
	loop(b, "send inside +initialize", func(n int) {
		_, c := counters(b)
		class := subclass(b, c.Class(), "Busy")
		check(b, class.Metaclass().AddMethods(objc.SelInitialize.Impl(func(class *objc.Class) {
			sink = sendFromGeneric(objc.New[Counter](class), n)
		})))
		objc.SelClass.Send(class)
	})
}

// BenchmarkChanges times changes whose cost must not follow what came before.
func BenchmarkChanges(b *testing.B) {
	for _, count := range []int{4000, 40_000} {
		sels := selectors("resolved", count)
		loop(b, fmt.Sprint("a resolver adds methods/", count), func(n int) {
			for range n {
				_, c := counters(b)
				check(b, c.Class().Metaclass().AddMethods(objc.SelResolveInstanceMethod.Impl(func(class *objc.Class, sel objc.Sel) bool {
					return class.AddMethods(objc.NewSel1[int, int](sel.Name()).Impl(pluses[1])) == nil
				})))
				for _, sel := range sels {
					sink = sel.Send(c, 0)
				}
			}
		})
	}

	_, c := counters(b)
	hooked, nothing := make([]*Counter, 100_000), func(*Counter, int) {}
	for i := range hooked {
		hooked[i] = objc.New[Counter](c.Class())
		_, err := hook.Before1(hooked[i], add, nothing)
		check(b, err)
		sink = add.Send(hooked[i], 0) + chain.Send(hooked[i], 0)
	}
	loop(b, "hook a class with 100,000 hooked instances", func(n int) {
		for range n {
			remove, err := hook.Before1(c.Class(), chain, nothing)
			check(b, err)
			sink = chain.Send(hooked[0], 0)
			remove()
		}
	})

	wrap := add.Impl(func(c *Counter, next objc.Sel1[int, int], x int) int { return next.Send(c, x) })
	rt, c := counters(b)
	check(b, rt.Load(&objc.Image{Categories: []objc.CategoryDef{{Class: "Counter", Methods: methods(wrap)}}}))
	loop(b, "a category calls the method that it hides", func(n int) { sink = sendFromGeneric(c, n) })
	sub := objc.New[Counter](rt.Class("A"))
	loop(b, "a method sends to super", func(n int) {
		for i := range n {
			sink = chain.Send(sub, i)
		}
	})
}
