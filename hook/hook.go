// Package hook runs code before, after or around a method, on a class or on one
// object, and takes it away again.
//
// The target is a class, for its instances and those of its subclasses; a metaclass,
// for class methods; or any other object, for itself alone. It must have the method,
// own or inherited, or a resolver that adds it. Unlike an exchange of implementations,
// a hook never reaches the target's superclass or siblings, and it outlasts swizzles,
// categories and, on one object, changes of class.
//
// Hooks stack: the newest runs first, and a subclass's before its superclass's. Each
// function here returns a remove function, which after an error does nothing. Hooks
// can be removed in any order, more than once, and while they run. A hook that an
// image's +load added is removed when the image is unloaded.
//
// A hook never answers for a method that is not there. If the method is removed or
// unloaded, the hook does not run until there is one again.
//
// On a method that takes any arguments, a hook runs for the sends that fit its
// selector, and the others go by untouched. Before0 and After0 see them all.
//
// The digit in a name is the number of arguments. T, the type of the receiver,
// follows the rules for a method's: *objc.Object suits every target.
package hook

import "github.com/objc/objc"

// attach installs a hook on a new overlay. define is given the selector that reaches
// the method, and returns the hook for a typed method and for a variadic one.
func attach[S interface {
	objc.Selector
	Below(*objc.Overlay) S
	Impl(any) objc.MethodDef
}](target objc.ID, sel S, hasFunc bool, define func(next S) (typed, variadic any)) (remove func(), err error) {
	overlay, err := objc.NewOverlay(target)
	if err != nil {
		return overlay.Detach, err
	}
	if !hasFunc {
		return overlay.Detach, overlay.Attach(sel.Impl(nil)) // for Attach to refuse, by name
	}
	typed, variadic := define(sel.Below(overlay))
	return overlay.Detach, overlay.Attach(sel.Impl(typed), sel.Sel().Impl(variadic))
}

// Before0 runs f, and then the method.
func Before0[T objc.ID, R any](target objc.ID, sel objc.Sel0[R], f func(self T)) (remove func(), err error) {
	return attach(target, sel, f != nil, func(next objc.Sel0[R]) (any, any) {
		typed := func(self T) R {
			f(self)
			return next.Send(self)
		}
		return typed, func(self T, args ...any) (any, error) {
			f(self)
			return next.Sel().Perform(self, args...)
		}
	})
}

// After0 runs the method, and then f, which sees its result.
func After0[T objc.ID, R any](target objc.ID, sel objc.Sel0[R], f func(self T, result R)) (remove func(), err error) {
	return attach(target, sel, f != nil, func(next objc.Sel0[R]) (any, any) {
		typed := func(self T) R {
			result := next.Send(self)
			f(self, result)
			return result
		}
		return typed, func(self T, args ...any) (any, error) {
			return after(next.Sel(), self, args, func(result R) { f(self, result) })
		}
	})
}

// Around0 runs f instead of the method. To reach the method, f sends next.
func Around0[T objc.ID, R any](target objc.ID, sel objc.Sel0[R], f func(self T, next objc.Sel0[R]) R) (remove func(), err error) {
	return attach(target, sel, f != nil, func(next objc.Sel0[R]) (any, any) {
		typed := func(self T) R { return f(self, next) }
		return typed, func(self T, args ...any) (any, error) {
			return around(next.Sel(), self, args, sel.Impl(typed), len(args) == 0)
		}
	})
}

// Before1 runs f, and then the method.
func Before1[T objc.ID, A, R any](target objc.ID, sel objc.Sel1[A, R], f func(self T, a A)) (remove func(), err error) {
	return attach(target, sel, f != nil, func(next objc.Sel1[A, R]) (any, any) {
		typed := func(self T, a A) R {
			f(self, a)
			return next.Send(self, a)
		}
		return typed, func(self T, args ...any) (any, error) {
			takes1(self, args, f)
			return next.Sel().Perform(self, args...)
		}
	})
}

// After1 runs the method, and then f, which sees its result.
func After1[T objc.ID, A, R any](target objc.ID, sel objc.Sel1[A, R], f func(self T, a A, result R)) (remove func(), err error) {
	return attach(target, sel, f != nil, func(next objc.Sel1[A, R]) (any, any) {
		typed := func(self T, a A) R {
			result := next.Send(self, a)
			f(self, a, result)
			return result
		}
		return typed, func(self T, args ...any) (any, error) {
			return after(next.Sel(), self, args, func(result R) { takes1(self, args, func(self T, a A) { f(self, a, result) }) })
		}
	})
}

// Around1 runs f instead of the method. To reach the method, f sends next.
func Around1[T objc.ID, A, R any](target objc.ID, sel objc.Sel1[A, R], f func(self T, next objc.Sel1[A, R], a A) R) (remove func(), err error) {
	return attach(target, sel, f != nil, func(next objc.Sel1[A, R]) (any, any) {
		typed := func(self T, a A) R { return f(self, next, a) }
		return typed, func(self T, args ...any) (any, error) {
			return around(next.Sel(), self, args, sel.Impl(typed), takes1(self, args, func(T, A) {}))
		}
	})
}

// Before2 runs f, and then the method.
func Before2[T objc.ID, A, B, R any](target objc.ID, sel objc.Sel2[A, B, R], f func(self T, a A, b B)) (remove func(), err error) {
	return attach(target, sel, f != nil, func(next objc.Sel2[A, B, R]) (any, any) {
		typed := func(self T, a A, b B) R {
			f(self, a, b)
			return next.Send(self, a, b)
		}
		return typed, func(self T, args ...any) (any, error) {
			takes2(self, args, f)
			return next.Sel().Perform(self, args...)
		}
	})
}

// After2 runs the method, and then f, which sees its result.
func After2[T objc.ID, A, B, R any](target objc.ID, sel objc.Sel2[A, B, R], f func(self T, a A, b B, result R)) (remove func(), err error) {
	return attach(target, sel, f != nil, func(next objc.Sel2[A, B, R]) (any, any) {
		typed := func(self T, a A, b B) R {
			result := next.Send(self, a, b)
			f(self, a, b, result)
			return result
		}
		return typed, func(self T, args ...any) (any, error) {
			return after(next.Sel(), self, args, func(result R) { takes2(self, args, func(self T, a A, b B) { f(self, a, b, result) }) })
		}
	})
}

// Around2 runs f instead of the method. To reach the method, f sends next.
func Around2[T objc.ID, A, B, R any](target objc.ID, sel objc.Sel2[A, B, R], f func(self T, next objc.Sel2[A, B, R], a A, b B) R) (remove func(), err error) {
	return attach(target, sel, f != nil, func(next objc.Sel2[A, B, R]) (any, any) {
		typed := func(self T, a A, b B) R { return f(self, next, a, b) }
		return typed, func(self T, args ...any) (any, error) {
			return around(next.Sel(), self, args, sel.Impl(typed), takes2(self, args, func(T, A, B) {}))
		}
	})
}

// Before3 runs f, and then the method.
func Before3[T objc.ID, A, B, C, R any](target objc.ID, sel objc.Sel3[A, B, C, R], f func(self T, a A, b B, c C)) (remove func(), err error) {
	return attach(target, sel, f != nil, func(next objc.Sel3[A, B, C, R]) (any, any) {
		typed := func(self T, a A, b B, c C) R {
			f(self, a, b, c)
			return next.Send(self, a, b, c)
		}
		return typed, func(self T, args ...any) (any, error) {
			takes3(self, args, f)
			return next.Sel().Perform(self, args...)
		}
	})
}

// After3 runs the method, and then f, which sees its result.
func After3[T objc.ID, A, B, C, R any](target objc.ID, sel objc.Sel3[A, B, C, R], f func(self T, a A, b B, c C, result R)) (remove func(), err error) {
	return attach(target, sel, f != nil, func(next objc.Sel3[A, B, C, R]) (any, any) {
		typed := func(self T, a A, b B, c C) R {
			result := next.Send(self, a, b, c)
			f(self, a, b, c, result)
			return result
		}
		return typed, func(self T, args ...any) (any, error) {
			return after(next.Sel(), self, args, func(result R) { takes3(self, args, func(self T, a A, b B, c C) { f(self, a, b, c, result) }) })
		}
	})
}

// Around3 runs f instead of the method. To reach the method, f sends next.
func Around3[T objc.ID, A, B, C, R any](target objc.ID, sel objc.Sel3[A, B, C, R], f func(self T, next objc.Sel3[A, B, C, R], a A, b B, c C) R) (remove func(), err error) {
	return attach(target, sel, f != nil, func(next objc.Sel3[A, B, C, R]) (any, any) {
		typed := func(self T, a A, b B, c C) R { return f(self, next, a, b, c) }
		return typed, func(self T, args ...any) (any, error) {
			return around(next.Sel(), self, args, sel.Impl(typed), takes3(self, args, func(T, A, B, C) {}))
		}
	})
}
