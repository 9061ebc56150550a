package generated

import "github.com/objc/objc"

// An Adder has the methods whose single calls are timed.
//
//objc:class
type Adder struct{ objc.Object }

//objc:method
func (*Adder) add(x int) int { return x + 1 }

// addApart stands for a method that is too large to inline.
//
//objc:method
//go:noinline
func (*Adder) addApart(x int) int { return x + 1 }

// A Rival contests add:, which makes the guard of [Adder.Add] fail.
//
//objc:class
type Rival struct{ Adder }

//objc:method
func (*Rival) add(x int) int { return x + 1 }
