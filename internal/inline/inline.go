// Package inline gets functions inlined that are past the compiler's budget.
//
// A function whose whole body is a literal handed to one of these is cheap to
// the inliner, which charges little for a call to a parameter. The literal is
// then inlined too, because it is called once. The inliner will not expand a
// function inside itself, so one of these cannot be nested in the same one. A
// test that reads -gcflags=-m holds each Go release to this.
package inline

// Get returns f().
func Get[R any](f func() R) R { return f() }

// Do calls f.
func Do(f func()) { f() }

// Also is a second Do, for a function that calls, or is called by, one which uses Get or Do.
func Also(f func()) { f() }
