package objc_test

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
)

type point struct{ x, y, z float64 }

// sendFromGeneric sends to a receiver whose type is a type parameter.
func sendFromGeneric[T objc.ID](receiver T, n int) (sum int) {
	for i := range n {
		sum += add.Send(receiver, i)
	}
	return sum
}

func BenchmarkSignatures(b *testing.B) {
	var (
		zero  = objc.NewSel0[int]("zero")
		two   = objc.NewSel2[int, int, int]("two:with:")
		three = objc.NewSel3[int, int, int, int]("three:with:and:")
		text  = objc.NewSel1[string, string]("text:")
		move  = objc.NewSel1[point, point]("move:")
		touch = objc.NewSel0[objc.Void]("touch")
		try   = objc.NewSel1[int, objc.Result[int]]("try:")
	)
	_, c := counters(b)
	check(b, c.Class().AddMethods(
		zero.Impl(func(*Counter) int { return 1 }),
		two.Impl(func(_ *Counter, x, y int) int { return x + y }),
		three.Impl(func(_ *Counter, x, y, z int) int { return x + y + z }),
		text.Impl(func(_ *Counter, s string) string { return s }),
		move.Impl(func(_ *Counter, p point) point { return point{p.y, p.z, p.x} }),
		touch.Impl(func(c *Counter) { c.N++ }),
		try.Impl(func(_ *Counter, x int) objc.Result[int] { return objc.ResultOf(x, nil) }),
	))
	loop(b, "0 arguments", func(n int) {
		for range n {
			sink = zero.Send(c)
		}
	})
	loop(b, "2 arguments", func(n int) {
		for i := range n {
			sink = two.Send(c, i, i)
		}
	})
	loop(b, "3 arguments", func(n int) {
		for i := range n {
			sink = three.Send(c, i, i, i)
		}
	})
	loop(b, "string", func(n int) {
		for range n {
			sink = len(text.Send(c, "text"))
		}
	})
	loop(b, "struct", func(n int) {
		for range n {
			sink = int(move.Send(c, point{1, 2, 3}).x)
		}
	})
	loop(b, "void", func(n int) {
		for range n {
			touch.Send(c)
		}
	})
	loop(b, "Result", func(n int) {
		for i := range n {
			sink, _ = try.Send(c, i).Get()
		}
	})
	loop(b, "from generic code", func(n int) { sink = sendFromGeneric(c, n) })
	// The compiler inlines little into a very large function. A method value is
	// the same out-of-line send.
	notInlined = add.Send
	loop(b, "not inlined", func(n int) {
		for i := range n {
			sink = notInlined(c, i)
		}
	})
	loop(b, "to nil", func(n int) {
		for i := range n {
			sink = add.Send(nil, i)
		}
	})
	imp := c.Class().Method("add:").IMP()
	loop(b, "Call of an IMP", func(n int) {
		for i := range n {
			sink = add.Call(imp, c, i)
		}
	})
}

var notInlined func(objc.ID, int) int

func loop(b *testing.B, name string, f func(n int)) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		f(b.N)
	})
}

// BenchmarkCache sends many selectors to one object in turn.
func BenchmarkCache(b *testing.B) {
	all := selectors("many", 1<<16)
	run := func(name string, count int, pick func(i int) int) {
		var sels []objc.Sel1[int, int]
		for i := range count {
			sels = append(sels, all[pick(i)%len(all)])
		}
		_, c := counters(b)
		check(b, c.Class().AddMethods(implement(sels)...))
		loop(b, name, func(n int) {
			for ; n > 0; n -= len(sels) {
				for i, sel := range sels[:min(n, len(sels))] {
					sink = sel.Send(c, i)
				}
			}
		})
	}
	run("16 neighbours", 16, func(i int) int { return i })
	run("16 scattered", 16, func(i int) int { return i*i*97 + i*31 })
	run("16 that collide", 16, func(i int) int { return i * 4096 })
	run("5000 warm", 5000, func(i int) int { return i })
	run("50000 warm", 50000, func(i int) int { return i })
}

func BenchmarkFirstSend(b *testing.B) {
	for _, depth := range []int{1, 1000, 10000} {
		rt, c := counters(b)
		leaf := c.Class()
		for i := 1; i < depth; i++ {
			leaf = subclass(b, leaf, fmt.Sprint("Level", i))
		}
		o := objc.New[Counter](leaf)
		loop(b, fmt.Sprint("depth=", depth), func(n int) {
			for i := range n {
				rt.FlushCaches(leaf)
				sink = add.Send(o, i)
			}
		})
	}
}

func BenchmarkSendConcurrently(b *testing.B) {
	_, c := counters(b)
	loop(b, "two goroutines", func(n int) {
		inParallel(2, func(int) { sendFromGeneric(c, n/2) })
	})
	loop(b, "during swizzles", func(n int) {
		var done atomic.Bool
		one, other := c.Class().Method("add:"), c.Class().Runtime().Class("Counter").Method("chain:")
		inParallel(2, func(g int) {
			if g == 0 {
				sendFromGeneric(c, n)
				done.Store(true)
			}
			for !done.Load() {
				check(b, one.Exchange(other))
			}
		})
	})
}

func inParallel(goroutines int, f func(g int)) {
	var wg sync.WaitGroup
	for g := range goroutines {
		wg.Go(func() { f(g) })
	}
	wg.Wait()
}

// The arguments stay under 256, which Go boxes without allocating.
func BenchmarkPerform(b *testing.B) {
	_, c := counters(b)
	first := objc.NewSel("first:")
	check(b, c.Class().AddMethods(first.Impl(func(_ *Counter, args ...any) (any, error) { return args[0], nil })))
	loop(b, "by name", func(n int) {
		for i := range n {
			result, _ := objc.Perform(c, "add:", i&127)
			sink = result.(int)
		}
	})
	loop(b, "looked up once", func(n int) {
		sel := add.Sel()
		for i := range n {
			result, _ := sel.Perform(c, i&127)
			sink = result.(int)
		}
	})
	loop(b, "variadic method", func(n int) {
		for i := range n {
			result, _ := first.Perform(c, i&127)
			sink = result.(int)
		}
	})
	loop(b, "typed by name", func(n int) {
		for i := range n {
			sink = objc.NewSel1[int, int]("add:").Send(c, i)
		}
	})
	loop(b, "unknown name", func(n int) {
		for range n {
			if _, err := objc.Perform(c, "neverInterned:"); err == nil {
				b.Fatal("no error")
			}
		}
	})
}

func BenchmarkRespondsTo(b *testing.B) {
	_, o := counters(b)
	for name, sel := range map[string]objc.Sel{"yes": add.Sel(), "no": objc.NewSel("absent:")} {
		loop(b, name, func(n int) {
			c, sel, yes := o.Class(), sel, 0
			for range n {
				if c.RespondsTo(sel) {
					yes++
				}
			}
			sink = yes
		})
	}
}

func BenchmarkForward(b *testing.B) {
	rt, c := counters(b)
	for name, def := range map[string]objc.MethodDef{
		"target":     objc.SelForwardingTarget.Impl(func(*objc.Object, objc.Sel) *objc.Object { return &c.Object }),
		"invocation": objc.SelForwardInvocation.Impl(func(_ *objc.Object, inv *objc.Invocation) { inv.Invoke(c) }),
	} {
		proxy := objc.New[objc.Object](subclass(b, rt.Class("NSObject"), name, def))
		loop(b, name, func(n int) {
			for i := range n {
				sink = add.Send(proxy, i&127)
			}
		})
	}
}

func BenchmarkHook(b *testing.B) {
	_, c := counters(b)
	sibling := objc.New[Counter](c.Class())
	run := func(name string, receiver *Counter, remove func(), err error) {
		check(b, err)
		defer remove()
		loop(b, name, func(n int) {
			for i := range n {
				sink = add.Send(receiver, i)
			}
		})
	}
	before := func(*Counter, int) {}
	remove, err := hook.Before1(c.Class(), add, before)
	run("before", c, remove, err)
	remove, err = hook.After1(c.Class(), add, func(*Counter, int, int) {})
	run("after", c, remove, err)
	remove, err = hook.Around1(c.Class(), add, func(c *Counter, next objc.Sel1[int, int], x int) int { return next.Send(c, x) })
	run("around", c, remove, err)
	remove, err = hook.Before1(c, add, before)
	run("one object", c, remove, err)
	remove, err = hook.Before1(c, add, before)
	run("its unhooked sibling", sibling, remove, err)
	loop(b, "add and remove", func(n int) {
		for range n {
			remove, err := hook.Before1(c, add, before)
			check(b, err)
			remove()
		}
	})
}

// BenchmarkAmongClasses changes methods in a runtime of many warm classes, which
// all have the same selectors.
func BenchmarkAmongClasses(b *testing.B) {
	sels := selectors("world", 20)
	for _, classes := range []int{1000, 10_000, 100_000} {
		_, c := counters(b)
		root, absent, o := c.Class(), objc.NewSel1[int, int]("absent:"), c
		for i := range classes {
			o = objc.New[Counter](subclass(b, root, fmt.Sprint("World", i), implement(sels)...))
			for _, sel := range sels {
				sel.Send(o, 0)
			}
		}
		one, other := o.Class().Method(sels[0].Name()), o.Class().Method(sels[1].Name())
		loop(b, fmt.Sprintf("%d/exchange on a leaf", classes), func(n int) {
			for i := range n {
				check(b, one.Exchange(other))
				sink = sels[0].Send(o, i)
			}
		})
		// A selector that some cache has held costs a visit to every subclass.
		loop(b, fmt.Sprintf("%d/replace on the root", classes), func(n int) {
			for i := range n {
				_, err := root.ReplaceMethods(absent.Impl(pluses[i&7]))
				check(b, err)
				sink = absent.Send(o, i)
			}
		})
	}
}

// BenchmarkGrowClass gives one class many methods, and sends each.
func BenchmarkGrowClass(b *testing.B) {
	run := func(name string, counts []int, grow func(c *objc.Class, defs []objc.MethodDef)) {
		for _, count := range counts {
			sels := selectors("grown", count)
			defs := implement(sels)
			loop(b, fmt.Sprintf("%s/%d", name, count), func(n int) {
				for range n {
					_, c := counters(b)
					grow(c.Class(), defs)
					for i, sel := range sels {
						sink = sel.Send(c, i)
					}
				}
			})
		}
	}
	run("in bulk", []int{10_000, 100_000}, func(c *objc.Class, defs []objc.MethodDef) { check(b, c.AddMethods(defs...)) })
	run("one at a time", []int{5000, 50_000}, func(c *objc.Class, defs []objc.MethodDef) {
		for _, def := range defs {
			check(b, c.AddMethods(def))
		}
	})
	run("a category each", []int{1000, 10_000}, func(c *objc.Class, defs []objc.MethodDef) {
		for _, def := range defs {
			check(b, c.Runtime().Load(&objc.Image{Categories: []objc.CategoryDef{{Class: c.Name(), Methods: methods(def)}}}))
		}
	})
}

func BenchmarkRuntime(b *testing.B) {
	rt, c := counters(b)
	root := rt.Class("NSObject")
	each := func(name string, f func() bool) {
		loop(b, name, func(n int) {
			for range n {
				if !f() {
					b.Fatal("wrong answer")
				}
			}
		})
	}
	plugin := &objc.Image{Categories: []objc.CategoryDef{{Class: "C", Methods: methods(add.Impl(pluses[2]))}}}
	each("NewRuntime", func() bool { return objc.NewRuntime() != nil })
	each("load and unload", func() bool { return rt.Load(plugin) == nil && rt.Unload(plugin) == nil })
	each("make and dispose of a pair", func() bool { return subclass(b, root, "Pair").Dispose() == nil })
	each("Runtime.Class", func() bool { return rt.Class("C") != nil })
	each("Class.Method", func() bool { return c.Class().Method("add:") != nil })
	each("Class.Methods", func() bool { return len(root.Methods()) > 0 })
	each("isKindOfClass:", func() bool { return objc.SelIsKindOf.Send(c, root) })
	each("As", func() bool { _, ok := objc.As[Counter](c); return ok })
	each("SetClass", func() bool { _, err := objc.SetClass(c, c.Class()); return err == nil })
}
