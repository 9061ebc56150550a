// Package inline gets functions inlined that are past the compiler's budget.
//
// A function whose whole body is a literal handed to one of these is cheap to
// the inliner, which charges little for a call to a parameter. The literal is
// then inlined too, because it is called once. There are three because the
// inliner will not expand a function inside itself, so each level of nesting
// needs its own. A test that reads -gcflags=-m holds each Go release to this.
package inline

// Outer returns f(). It is for the functions that users call.
func Outer[R any](f func() R) R { return f() }

// Middle returns f(). It is for the functions that an Outer one calls.
func Middle[R any](f func() R) R { return f() }

// Inner returns f(). It is for the functions that a Middle one calls.
func Inner[R any](f func() R) R { return f() }
