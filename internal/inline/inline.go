// Package inline gets a function inlined that is past the compiler's budget.
package inline

// Do returns f(). A function whose whole body is a literal handed to Do is
// cheap to the inliner, which charges little for a call to a parameter, and the
// literal is then inlined too, because it is called once. Tests that read
// -gcflags=-m hold each new Go release to this.
func Do[R any](f func() R) R { return f() }
