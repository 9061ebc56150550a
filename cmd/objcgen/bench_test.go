package main

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
	"github.com/objc/objc/cmd/objcgen/internal/circus"
	"github.com/objc/objc/cmd/objcgen/internal/zoo"
	"github.com/objc/objc/hook"
)

// The loops count to b.N, since nothing is inlined inside b.Loop.

var sink int

// BenchmarkCall sets a generated call beside Send, for each way of contesting it.
func BenchmarkCall(b *testing.B) {
	legs := zoo.SelLegs.Impl(func(*zoo.Animal) int { return 3 })
	for _, c := range []struct {
		name    string
		contest func(*zoo.Dog) error
	}{
		{"uncontested", func(*zoo.Dog) error { return nil }},
		{"overridden", func(d *zoo.Dog) error { return d.Class().AddMethods(legs) }},
		{"category", func(d *zoo.Dog) error {
			return d.Class().Runtime().Load(&objc.Image{Categories: []objc.CategoryDef{{Class: "Animal", Methods: []objc.MethodDef{legs}}}})
		}},
		{"hooked object", func(d *zoo.Dog) error {
			_, err := hook.Before0(d, zoo.SelLegs, func(*zoo.Dog) {})
			return err
		}},
	} {
		dog := zoo.NewDog(loaded(b))
		require.NoError(b, c.contest(dog))
		b.Run(c.name+"/generated", func(b *testing.B) { sink = callLegs(dog, b.N) })
		b.Run(c.name+"/Send", func(b *testing.B) { sink = sendLegs(dog, b.N) })
	}
}

//go:noinline
func callLegs(d *zoo.Dog, n int) (sum int) {
	for i := 0; i < n; i += 4 {
		sum += d.Legs() + d.Legs() + d.Legs() + d.Legs()
	}
	return sum
}

//go:noinline
func sendLegs(d *zoo.Dog, n int) (sum int) {
	for i := 0; i < n; i += 4 {
		sum += zoo.SelLegs.Send(d) + zoo.SelLegs.Send(d) + zoo.SelLegs.Send(d) + zoo.SelLegs.Send(d)
	}
	return sum
}

func BenchmarkInheritedFromAnotherPackage(b *testing.B) {
	p, sum := circus.NewPoodle(loaded(b, circus.Image)), 0
	b.ResetTimer()
	for i := 0; i < b.N; i += 4 {
		sum += p.Legs() + p.Legs() + p.Legs() + p.Legs()
	}
	sink = sum
}

func BenchmarkThroughHidden(b *testing.B) {
	d := zoo.NewDog(loaded(b, circus.Image))
	b.ResetTimer()
	for i := range b.N {
		d.SetLegs(i)
	}
}

func BenchmarkPerformVariadic(b *testing.B) {
	d := zoo.NewDog(loaded(b))
	for b.Loop() {
		objc.Perform(d, "sum:", 1, 2, 3)
	}
}

func BenchmarkConstructor(b *testing.B) {
	rt := loaded(b)
	for b.Loop() {
		zoo.NewKeeper(rt)
	}
}
