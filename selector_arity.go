package objc

// This file is the typed selectors, Sel0 to Sel3. Go has no variadic type parameters, so
// each arity is spelled out. All that differs is the list of arguments; the logic is in
// send.go. The blank field of each type stops a conversion from one signature to another.

import (
	"reflect"
	"unsafe"

	"github.com/objc/objc/internal/abi"
	"github.com/objc/objc/internal/inline"
	"github.com/objc/objc/internal/table"
)

// A Sel0 is a [Sel1] for methods with no argument.
type Sel0[R any] struct {
	_ [0]*func() R
	typed
}

// NewSel0 is [NewSel1] for a Sel0.
func NewSel0[R any](name string) Sel0[R] {
	sig := signatureOf[func() R](func(result resultCodec[R]) adapters {
		return adapters{
			unboxing: func(fn, self unsafe.Pointer, _, _, _ any) (any, error) {
				return result.box(abi.FuncAs[func(unsafe.Pointer) R](fn)(self))
			},
			boxing: func(m *message) R { return result.sendBoxed(m) },
			toNil:  func(sel *selector) R { return result.toNil(sel) },
			withNext: func(fn unsafe.Pointer, next typed) any {
				return func(self unsafe.Pointer) R { return abi.FuncAs[func(unsafe.Pointer, typed) R](fn)(self, next) }
			},
			nextType: reflect.TypeFor[Sel0[R]](),
		}
	})
	return Sel0[R]{typed: newTyped(internSelector(name), sig)}
}

// Send is as [Sel1.Send].
func (s Sel0[R]) Send(receiver ID) R {
	return inline.Get(func() R {
		fn, self := s.dispatch(receiver)
		return abi.FuncAs[func(unsafe.Pointer) R](fn)(self)
	})
}

// Call is as [Sel1.Call].
func (s Sel0[R]) Call(imp IMP, receiver ID) R {
	fn, self := s.sel.direct(imp, receiver)
	return abi.FuncAs[func(unsafe.Pointer) R](fn)(self)
}

// Super is as [Sel1.Super].
func (s Sel0[R]) Super(class string) Sel0[R] { return Sel0[R]{typed: s.super(class)} }

// SuperOf is as [Sel1.SuperOf].
func (s Sel0[R]) SuperOf(c *Class) Sel0[R] { return Sel0[R]{typed: s.superOf(c)} }

// Below is as [Sel1.Below].
func (s Sel0[R]) Below(o *Overlay) Sel0[R] { return Sel0[R]{typed: s.below(o)} }

// A Sel1 is a selector whose methods take an A and return an R. With [Void] as R
// they return nothing; with error or a [Result] they can fail.
//
// Typed selectors are small values, safe to share, and equal when their names are,
// apart from what Super, SuperOf and Below return. The zero value has no name: its
// Send panics, and a class refuses what its Impl returns.
type Sel1[A, R any] struct {
	_ [0]*func(A) R
	typed
}

// NewSel1 interns a name and gives it a signature. "" gives the zero value.
func NewSel1[A, R any](name string) Sel1[A, R] {
	sig := signatureOf[func(A) R](func(result resultCodec[R]) adapters {
		packed := tupleOf(reflect.TypeFor[A]())
		return adapters{
			unboxing: func(fn, self unsafe.Pointer, x, _, _ any) (any, error) {
				a, okA := argumentAs[A](x)
				if !okA {
					return nil, firstBad(okA)
				}
				return result.box(abi.FuncAs[func(unsafe.Pointer, A) R](fn)(self, a))
			},
			boxing: func(m *message, a A) R {
				if packed != nil {
					return result.sendBoxed(m, packed.spread(a)...)
				}
				return result.sendBoxed(m, a)
			},
			toNil: func(sel *selector, _ A) R { return result.toNil(sel) },
			withNext: func(fn unsafe.Pointer, next typed) any {
				return func(self unsafe.Pointer, a A) R {
					return abi.FuncAs[func(unsafe.Pointer, typed, A) R](fn)(self, next, a)
				}
			},
			nextType: reflect.TypeFor[Sel1[A, R]](),
		}
	})
	return Sel1[A, R]{typed: newTyped(internSelector(name), sig)}
}

// Send sends the message. A nil receiver answers with the zero value, or with an error
// if R is error or a [Result]. If the message cannot be delivered, Send panics with an
// [*Error].
func (s Sel1[A, R]) Send(receiver ID, a A) R {
	return inline.Get(func() R {
		fn, self := s.dispatch(receiver)
		return abi.FuncAs[func(unsafe.Pointer, A) R](fn)(self, a)
	})
}

// Call runs imp on receiver with no lookup. It treats nil and errors as Send does.
func (s Sel1[A, R]) Call(imp IMP, receiver ID, a A) R {
	fn, self := s.sel.direct(imp, receiver)
	return abi.FuncAs[func(unsafe.Pointer, A) R](fn)(self, a)
}

// Super returns a selector whose lookup starts at the superclass of the named class,
// in whichever runtime the receiver lives. Name the class whose method is sending, not
// its superclass, and keep the result in a package variable. The lookup starts there
// even if the receiver's class changes while the method runs. If the receiver has
// never changed its class and does not inherit from the named one, Send panics.
func (s Sel1[A, R]) Super(class string) Sel1[A, R] { return Sel1[A, R]{typed: s.super(class)} }

// SuperOf is [Sel1.Super] with the class itself in place of its name. Use it for a
// class that is made at run time, or that shares its name. It works even once c is
// disposed of, and with a nil c gives the zero value.
func (s Sel1[A, R]) SuperOf(c *Class) Sel1[A, R] { return Sel1[A, R]{typed: s.superOf(c)} }

// Below returns a selector whose lookup starts just after the overlay. The overlay's
// method sends it to reach the method that it covers.
func (s Sel1[A, R]) Below(o *Overlay) Sel1[A, R] { return Sel1[A, R]{typed: s.below(o)} }

// A Sel2 is a [Sel1] for methods with two arguments.
type Sel2[A, B, R any] struct {
	_ [0]*func(A, B) R
	typed
}

// NewSel2 is [NewSel1] for a Sel2.
func NewSel2[A, B, R any](name string) Sel2[A, B, R] {
	sig := signatureOf[func(A, B) R](func(result resultCodec[R]) adapters {
		return adapters{
			unboxing: func(fn, self unsafe.Pointer, x, y, _ any) (any, error) {
				a, okA := argumentAs[A](x)
				b, okB := argumentAs[B](y)
				if !okA || !okB {
					return nil, firstBad(okA, okB)
				}
				return result.box(abi.FuncAs[func(unsafe.Pointer, A, B) R](fn)(self, a, b))
			},
			boxing: func(m *message, a A, b B) R { return result.sendBoxed(m, a, b) },
			toNil:  func(sel *selector, _ A, _ B) R { return result.toNil(sel) },
			withNext: func(fn unsafe.Pointer, next typed) any {
				return func(self unsafe.Pointer, a A, b B) R {
					return abi.FuncAs[func(unsafe.Pointer, typed, A, B) R](fn)(self, next, a, b)
				}
			},
			nextType: reflect.TypeFor[Sel2[A, B, R]](),
		}
	})
	return Sel2[A, B, R]{typed: newTyped(internSelector(name), sig)}
}

// Send is as [Sel1.Send].
func (s Sel2[A, B, R]) Send(receiver ID, a A, b B) R {
	return inline.Get(func() R {
		fn, self := s.dispatch(receiver)
		return abi.FuncAs[func(unsafe.Pointer, A, B) R](fn)(self, a, b)
	})
}

// Call is as [Sel1.Call].
func (s Sel2[A, B, R]) Call(imp IMP, receiver ID, a A, b B) R {
	fn, self := s.sel.direct(imp, receiver)
	return abi.FuncAs[func(unsafe.Pointer, A, B) R](fn)(self, a, b)
}

// Super is as [Sel1.Super].
func (s Sel2[A, B, R]) Super(class string) Sel2[A, B, R] { return Sel2[A, B, R]{typed: s.super(class)} }

// SuperOf is as [Sel1.SuperOf].
func (s Sel2[A, B, R]) SuperOf(c *Class) Sel2[A, B, R] { return Sel2[A, B, R]{typed: s.superOf(c)} }

// Below is as [Sel1.Below].
func (s Sel2[A, B, R]) Below(o *Overlay) Sel2[A, B, R] { return Sel2[A, B, R]{typed: s.below(o)} }

// A Sel3 is a [Sel1] for methods with three arguments. More travel in a struct; see [Tuple].
type Sel3[A, B, C, R any] struct {
	_ [0]*func(A, B, C) R
	typed
}

// NewSel3 is [NewSel1] for a Sel3.
func NewSel3[A, B, C, R any](name string) Sel3[A, B, C, R] {
	sig := signatureOf[func(A, B, C) R](func(result resultCodec[R]) adapters {
		return adapters{
			unboxing: func(fn, self unsafe.Pointer, x, y, z any) (any, error) {
				a, okA := argumentAs[A](x)
				b, okB := argumentAs[B](y)
				c, okC := argumentAs[C](z)
				if !okA || !okB || !okC {
					return nil, firstBad(okA, okB, okC)
				}
				return result.box(abi.FuncAs[func(unsafe.Pointer, A, B, C) R](fn)(self, a, b, c))
			},
			boxing: func(m *message, a A, b B, c C) R { return result.sendBoxed(m, a, b, c) },
			toNil:  func(sel *selector, _ A, _ B, _ C) R { return result.toNil(sel) },
			withNext: func(fn unsafe.Pointer, next typed) any {
				return func(self unsafe.Pointer, a A, b B, c C) R {
					return abi.FuncAs[func(unsafe.Pointer, typed, A, B, C) R](fn)(self, next, a, b, c)
				}
			},
			nextType: reflect.TypeFor[Sel3[A, B, C, R]](),
		}
	})
	return Sel3[A, B, C, R]{typed: newTyped(internSelector(name), sig)}
}

// Send is as [Sel1.Send].
func (s Sel3[A, B, C, R]) Send(receiver ID, a A, b B, c C) R {
	return inline.Get(func() R {
		fn, self := s.dispatch(receiver)
		return abi.FuncAs[func(unsafe.Pointer, A, B, C) R](fn)(self, a, b, c)
	})
}

// Call is as [Sel1.Call].
func (s Sel3[A, B, C, R]) Call(imp IMP, receiver ID, a A, b B, c C) R {
	fn, self := s.sel.direct(imp, receiver)
	return abi.FuncAs[func(unsafe.Pointer, A, B, C) R](fn)(self, a, b, c)
}

// Super is as [Sel1.Super].
func (s Sel3[A, B, C, R]) Super(class string) Sel3[A, B, C, R] {
	return Sel3[A, B, C, R]{typed: s.super(class)}
}

// SuperOf is as [Sel1.SuperOf].
func (s Sel3[A, B, C, R]) SuperOf(c *Class) Sel3[A, B, C, R] {
	return Sel3[A, B, C, R]{typed: s.superOf(c)}
}

// Below is as [Sel1.Below].
func (s Sel3[A, B, C, R]) Below(o *Overlay) Sel3[A, B, C, R] {
	return Sel3[A, B, C, R]{typed: s.below(o)}
}

// typed is the part of Sel0 to Sel3 that does not depend on the signature.
type typed struct {
	key table.Key // sel.key, one load nearer
	sel *typedSelector
}

func newTyped(s *selector, sig *signature) typed {
	if s == nil {
		return typed{}
	}
	t := s.withSignature(sig)
	return typed{t.key, t}
}

// Sel returns the selector without its signature.
func (t typed) Sel() Sel {
	sel, _ := t.parts()
	return Sel{sel}
}

// Name returns the selector's name.
func (t typed) Name() string { return t.Sel().Name() }

// String returns the selector's name.
func (t typed) String() string { return t.Name() }

// Impl defines a method. fn is an [IMP], or a function that takes a receiver and
// then the selector's arguments. An instance method's receiver points at its
// class's struct or an ancestor's, down to *[Object]; a class method's is a *[Class].
//
// To call the method that it hides, the function takes one more parameter after
// the receiver, of the selector's own type:
//
//	speak.Impl(func(d *Dog, next objc.Sel0[string]) string { return next.Send(d) + "!" })
//
// next finds that method at the time of the call: an older category's, the class's
// own, or else the inherited one. Sending it costs what a super send does. It does not
// find a function that this one replaced by a swizzle: to call that, keep its IMP and
// use Call.
func (t typed) Impl(fn any) MethodDef {
	if t.sel == nil {
		return MethodDef{}
	}
	sel := t.sel.selector
	if t.key&table.KeyOf(derivedTypedKeys) != 0 { // the key tells, with no wait for the selector's memory
		sel = sel.plain()
	}
	return MethodDef{sel, t.sel.sig.imp(fn)}
}

func (t typed) parts() (*selector, *signature) {
	if t.sel == nil {
		return nil, nil
	}
	return t.sel.selector, t.sel.sig
}

func (t typed) super(class string) typed {
	sel, sig := t.parts()
	return newTyped(sel.super(class), sig)
}

func (t typed) superOf(c *Class) typed {
	sel, sig := t.parts()
	return newTyped(sel.superOf(c), sig)
}

func (t typed) below(o *Overlay) typed {
	sel, sig := t.parts()
	return newTyped(sel.below(o), sig)
}
