package main

import (
	"github.com/objc/objc"
	"github.com/objc/objc/peers/generated"
)

// Our rows that call what objcgen wrote. The peers run their warm send for each single call.
func init() {
	objcSuite["generated"] = func() func(int) int { return addLoop(generated.NewAdder(loaded())) }
	objcSuite["generated-contested"] = func() func(int) int { return addLoop(&generated.NewRival(loaded()).Adder) }
	objcSuite["generated-large"] = func() func(int) int {
		o := generated.NewAdder(loaded())
		return func(n int) (sum int) {
			for i := 0; i < n; i += 4 {
				sum += o.AddApart(i) + o.AddApart(i+1) + o.AddApart(i+2) + o.AddApart(i+3)
			}
			return sum
		}
	}
	objcSuite["richards"] = wholeProgram(generated.Richards)
	objcSuite["deltablue"] = wholeProgram(generated.DeltaBlue)
}

func loaded() *objc.Runtime {
	rt := objc.NewRuntime()
	check(rt.Load(generated.Image))
	return rt
}

// addLoop is not inlined, for the reason given at performLoop.
//
//go:noinline
func addLoop(o *generated.Adder) func(int) int {
	return func(n int) (sum int) {
		for i := 0; i < n; i += 4 {
			sum += o.Add(i) + o.Add(i+1) + o.Add(i+2) + o.Add(i+3)
		}
		return sum
	}
}

func wholeProgram(program func(*objc.Runtime) int) func() func(int) int {
	return func() func(int) int {
		rt := loaded()
		return repeat(func() int { return program(rt) })
	}
}

// repeat returns a loop that runs a whole program n times.
func repeat(program func() int) func(n int) int {
	return func(n int) (sum int) {
		for range n {
			sum += program()
		}
		return sum
	}
}
