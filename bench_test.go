package objc_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/objc/objc"
)

// The loops count to b.N by hand, since b.Loop costs as much as a send.

type Counter struct {
	objc.Object
	N int
}

type adder interface{ Add(int) int }

func (*Counter) Add(x int) int { return x + 1 }

// Eight types, so that a call site sees as many targets with Go interfaces as
// with classes.
type (
	plus0 struct{ _ int }
	plus1 struct{ _ int }
	plus2 struct{ _ int }
	plus3 struct{ _ int }
	plus4 struct{ _ int }
	plus5 struct{ _ int }
	plus6 struct{ _ int }
	plus7 struct{ _ int }
)

func (*plus0) Add(x int) int { return x }
func (*plus1) Add(x int) int { return x + 1 }
func (*plus2) Add(x int) int { return x + 2 }
func (*plus3) Add(x int) int { return x + 3 }
func (*plus4) Add(x int) int { return x + 4 }
func (*plus5) Add(x int) int { return x + 5 }
func (*plus6) Add(x int) int { return x + 6 }
func (*plus7) Add(x int) int { return x + 7 }

var (
	add   = objc.NewSel1[int, int]("add:")
	chain = objc.NewSel1[int, int]("chain:")

	chainAboveA, chainAboveB, chainAboveC = chain.Super("A"), chain.Super("B"), chain.Super("C")

	adders = [8]adder{new(plus0), new(plus1), new(plus2), new(plus3), new(plus4), new(plus5), new(plus6), new(plus7)}
	pluses = [8]any{
		func(_ *Counter, x int) int { return x },
		func(_ *Counter, x int) int { return x + 1 },
		func(_ *Counter, x int) int { return x + 2 },
		func(_ *Counter, x int) int { return x + 3 },
		func(_ *Counter, x int) int { return x + 4 },
		func(_ *Counter, x int) int { return x + 5 },
		func(_ *Counter, x int) int { return x + 6 },
		func(_ *Counter, x int) int { return x + 7 },
	}

	sink int
)

func methods(defs ...objc.MethodDef) []objc.MethodDef { return defs }

// counters returns a runtime with the chain Counter, A, B, C, and an instance of C.
func counters(tb testing.TB) (*objc.Runtime, *Counter) {
	rt := objc.NewRuntime()
	check(tb, rt.Load(&objc.Image{Classes: []objc.ClassDef{
		{
			Name: "Counter", Layout: objc.LayoutOf[Counter](),
			Methods:      methods(add.Impl((*Counter).Add), chain.Impl((*Counter).Add)),
			ClassMethods: methods(add.Impl(func(_ *objc.Class, x int) int { return x + 1 })),
		},
		{Name: "A", Super: "Counter", Methods: methods(chain.Impl(func(c *Counter, x int) int { return chainAboveA.Send(c, x) + 1 }))},
		{Name: "B", Super: "A", Methods: methods(chain.Impl(func(c *Counter, x int) int { return chainAboveB.Send(c, x) + 1 }))},
		{Name: "C", Super: "B", Methods: methods(chain.Impl(func(c *Counter, x int) int { return chainAboveC.Send(c, x) + 1 }))},
	}}))
	return rt, objc.New[Counter](rt.Class("C"))
}

func check(tb testing.TB, err error) {
	if err != nil {
		tb.Helper()
		tb.Fatal(err)
	}
}

func subclass(tb testing.TB, super *objc.Class, name string, defs ...objc.MethodDef) *objc.Class {
	c, err := super.Runtime().AllocateClassPair(super, name, objc.Layout{})
	check(tb, err)
	check(tb, c.AddMethods(defs...))
	check(tb, c.Register())
	return c
}

func selectors(prefix string, n int) []objc.Sel1[int, int] {
	sels := make([]objc.Sel1[int, int], n)
	for i := range sels {
		sels[i] = objc.NewSel1[int, int](fmt.Sprintf("%s%d:", prefix, i))
	}
	return sels
}

func implement(sels []objc.Sel1[int, int]) []objc.MethodDef {
	defs := make([]objc.MethodDef, len(sels))
	for i, sel := range sels {
		defs[i] = sel.Impl((*Counter).Add)
	}
	return defs
}

// Where one loop falls in memory moves its time by a third, so the warm
// benchmarks have four call sites in a loop.

func BenchmarkSend(b *testing.B) {
	_, c := counters(b)
	b.Run("interface", func(b *testing.B) {
		a, sum := adders[1], 0
		for i := 0; i < b.N; i += 4 {
			sum += a.Add(i) + a.Add(i) + a.Add(i) + a.Add(i)
		}
		sink = sum
	})
	b.Run("interface at one site", func(b *testing.B) {
		a := adders[1]
		for i := range b.N {
			sink = a.Add(i)
		}
	})
	b.Run("objc", func(b *testing.B) {
		c, sum := c, 0
		for i := 0; i < b.N; i += 4 {
			sum += add.Send(c, i) + add.Send(c, i) + add.Send(c, i) + add.Send(c, i)
		}
		sink = sum
	})
	b.Run("objc as ID", func(b *testing.B) {
		ids, sum := []objc.ID{c, c, c, c}, 0
		for i := 0; i < b.N; i += 4 {
			sum += add.Send(ids[0], i) + add.Send(ids[1], i) + add.Send(ids[2], i) + add.Send(ids[3], i)
		}
		sink = sum
	})
	b.Run("objc class method", func(b *testing.B) {
		c, sum := c.Class(), 0
		for i := 0; i < b.N; i += 4 {
			sum += add.Send(c, i) + add.Send(c, i) + add.Send(c, i) + add.Send(c, i)
		}
		sink = sum
	})
	b.Run("objc super chain of 4", func(b *testing.B) {
		c, sum := c, 0
		for i := range b.N {
			sum += chain.Send(c, i)
		}
		sink = sum
	})
	b.Run("reflect", func(b *testing.B) {
		method, args := reflect.ValueOf(c).MethodByName("Add"), []reflect.Value{reflect.ValueOf(1)}
		for range b.N {
			sink += int(method.Call(args)[0].Int())
		}
	})
}

func BenchmarkEightClasses(b *testing.B) {
	_, c := counters(b)
	var objects [8]*Counter
	for i := range objects {
		objects[i] = objc.New[Counter](subclass(b, c.Class(), fmt.Sprint("Poly", i), add.Impl(pluses[i])))
	}
	b.Run("interface", func(b *testing.B) {
		sum := 0
		for i := range b.N {
			sum += adders[i&7].Add(i)
		}
		sink = sum
	})
	b.Run("objc", func(b *testing.B) {
		objects, sum := objects, 0
		for i := range b.N {
			sum += add.Send(objects[i&7], i)
		}
		sink = sum
	})
}

// BenchmarkLookup times finding a method, without calling it: cached, uncached
// (Class.Method skips the caches) and missing (uncached, through the resolver).
func BenchmarkLookup(b *testing.B) {
	absent := objc.NewSel("absent:")
	sweep := func(name string, sizes []int, build func(root *objc.Class, n int) (*objc.Class, []objc.Sel1[int, int])) {
		for _, n := range sizes {
			_, o := counters(b)
			c, typed := build(o.Class(), n)
			var sels [256]objc.Sel
			random := rand.New(rand.NewPCG(1, 2))
			for i := range sels {
				sels[i] = typed[random.IntN(len(typed))].Sel()
			}
			objc.New[Counter](c)
			run := func(kind string, found func(objc.Sel) bool) {
				b.Run(fmt.Sprintf("%s=%d/%s", name, n, kind), func(b *testing.B) {
					for i := range b.N {
						if !found(sels[i&255]) {
							b.Fatal("wrong answer")
						}
					}
				})
			}
			run("cached", func(sel objc.Sel) bool { return c.RespondsTo(sel) })
			run("uncached", func(sel objc.Sel) bool { return c.Method(sel.Name()) != nil })
			run("missing", func(objc.Sel) bool { return c.Method(absent.Name()) == nil })
		}
	}
	sweep("depth", []int{1, 10, 100, 1000}, func(c *objc.Class, n int) (*objc.Class, []objc.Sel1[int, int]) {
		sels := selectors("top", 1)
		c = subclass(b, c, "Top", implement(sels)...)
		for i := 1; i < n; i++ {
			c = subclass(b, c, fmt.Sprint("Level", i), implement(selectors("level", 8))...)
		}
		return c, sels
	})
	sweep("methods", []int{4, 64, 1024, 16384}, func(c *objc.Class, n int) (*objc.Class, []objc.Sel1[int, int]) {
		sels := selectors("method", n)
		return subclass(b, c, "Wide", implement(sels)...), sels
	})
	sweep("categories", []int{1, 10, 100, 1000}, func(c *objc.Class, n int) (*objc.Class, []objc.Sel1[int, int]) {
		sels, image := selectors("method", 8*n), new(objc.Image)
		for i := range n {
			image.Categories = append(image.Categories, objc.CategoryDef{Class: c.Name(), Methods: implement(sels[8*i : 8*i+8])})
		}
		check(b, c.Runtime().Load(image))
		return c, sels
	})
}
