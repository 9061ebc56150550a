// Package hook runs code before, after or around a method, on a class or on one
// object, and takes it away again.
//
// The target is a class, for its instances and those of its subclasses; a
// metaclass, for class methods; or any other object, for itself alone. It must
// have the method, own or inherited. Unlike an exchange of implementations, a
// hook never reaches the target's superclass or siblings, and it outlasts
// swizzles, categories and, on one object, changes of class.
//
// Hooks stack: the newest runs first, and a subclass's before its superclass's.
// Each function here returns one that removes the hook. Hooks can be removed in
// any order, more than once, and while they run. After an error it does nothing.
//
// The digit in a name is the number of arguments. T, the type of the receiver,
// follows the rules for a method's: *objc.Object suits every target.
package hook

import "github.com/objc/objc"

// attach installs the method that define makes for a new overlay.
func attach(target objc.ID, hasFunc bool, define func(*objc.Overlay) objc.MethodDef) (remove func(), err error) {
	overlay, err := objc.NewOverlay(target)
	if err != nil {
		return overlay.Detach, err
	}
	def := define(overlay)
	if !hasFunc {
		def = objc.NewSel(def.Name()).Impl(nil) // for Attach to refuse, by name
	}
	return overlay.Detach, overlay.Attach(def)
}

// Before0 runs f, and then the method.
func Before0[T objc.ID, R any](target objc.ID, sel objc.Sel0[R], f func(self T)) (remove func(), err error) {
	return attach(target, f != nil, func(o *objc.Overlay) objc.MethodDef {
		next := sel.Below(o)
		return sel.Impl(func(self T) R {
			f(self)
			return next.Send(self)
		})
	})
}

// After0 runs the method, and then f, which sees its result.
func After0[T objc.ID, R any](target objc.ID, sel objc.Sel0[R], f func(self T, result R)) (remove func(), err error) {
	return attach(target, f != nil, func(o *objc.Overlay) objc.MethodDef {
		next := sel.Below(o)
		return sel.Impl(func(self T) R {
			result := next.Send(self)
			f(self, result)
			return result
		})
	})
}

// Around0 runs f instead of the method. To reach the method, f sends next.
func Around0[T objc.ID, R any](target objc.ID, sel objc.Sel0[R], f func(self T, next objc.Sel0[R]) R) (remove func(), err error) {
	return attach(target, f != nil, func(o *objc.Overlay) objc.MethodDef {
		next := sel.Below(o)
		return sel.Impl(func(self T) R {
			return f(self, next)
		})
	})
}

// Before1 runs f, and then the method.
func Before1[T objc.ID, A, R any](target objc.ID, sel objc.Sel1[A, R], f func(self T, a A)) (remove func(), err error) {
	return attach(target, f != nil, func(o *objc.Overlay) objc.MethodDef {
		next := sel.Below(o)
		return sel.Impl(func(self T, a A) R {
			f(self, a)
			return next.Send(self, a)
		})
	})
}

// After1 runs the method, and then f, which sees its result.
func After1[T objc.ID, A, R any](target objc.ID, sel objc.Sel1[A, R], f func(self T, a A, result R)) (remove func(), err error) {
	return attach(target, f != nil, func(o *objc.Overlay) objc.MethodDef {
		next := sel.Below(o)
		return sel.Impl(func(self T, a A) R {
			result := next.Send(self, a)
			f(self, a, result)
			return result
		})
	})
}

// Around1 runs f instead of the method. To reach the method, f sends next.
func Around1[T objc.ID, A, R any](target objc.ID, sel objc.Sel1[A, R], f func(self T, next objc.Sel1[A, R], a A) R) (remove func(), err error) {
	return attach(target, f != nil, func(o *objc.Overlay) objc.MethodDef {
		next := sel.Below(o)
		return sel.Impl(func(self T, a A) R {
			return f(self, next, a)
		})
	})
}

// Before2 runs f, and then the method.
func Before2[T objc.ID, A, B, R any](target objc.ID, sel objc.Sel2[A, B, R], f func(self T, a A, b B)) (remove func(), err error) {
	return attach(target, f != nil, func(o *objc.Overlay) objc.MethodDef {
		next := sel.Below(o)
		return sel.Impl(func(self T, a A, b B) R {
			f(self, a, b)
			return next.Send(self, a, b)
		})
	})
}

// After2 runs the method, and then f, which sees its result.
func After2[T objc.ID, A, B, R any](target objc.ID, sel objc.Sel2[A, B, R], f func(self T, a A, b B, result R)) (remove func(), err error) {
	return attach(target, f != nil, func(o *objc.Overlay) objc.MethodDef {
		next := sel.Below(o)
		return sel.Impl(func(self T, a A, b B) R {
			result := next.Send(self, a, b)
			f(self, a, b, result)
			return result
		})
	})
}

// Around2 runs f instead of the method. To reach the method, f sends next.
func Around2[T objc.ID, A, B, R any](target objc.ID, sel objc.Sel2[A, B, R], f func(self T, next objc.Sel2[A, B, R], a A, b B) R) (remove func(), err error) {
	return attach(target, f != nil, func(o *objc.Overlay) objc.MethodDef {
		next := sel.Below(o)
		return sel.Impl(func(self T, a A, b B) R {
			return f(self, next, a, b)
		})
	})
}

// Before3 runs f, and then the method.
func Before3[T objc.ID, A, B, C, R any](target objc.ID, sel objc.Sel3[A, B, C, R], f func(self T, a A, b B, c C)) (remove func(), err error) {
	return attach(target, f != nil, func(o *objc.Overlay) objc.MethodDef {
		next := sel.Below(o)
		return sel.Impl(func(self T, a A, b B, c C) R {
			f(self, a, b, c)
			return next.Send(self, a, b, c)
		})
	})
}

// After3 runs the method, and then f, which sees its result.
func After3[T objc.ID, A, B, C, R any](target objc.ID, sel objc.Sel3[A, B, C, R], f func(self T, a A, b B, c C, result R)) (remove func(), err error) {
	return attach(target, f != nil, func(o *objc.Overlay) objc.MethodDef {
		next := sel.Below(o)
		return sel.Impl(func(self T, a A, b B, c C) R {
			result := next.Send(self, a, b, c)
			f(self, a, b, c, result)
			return result
		})
	})
}

// Around3 runs f instead of the method. To reach the method, f sends next.
func Around3[T objc.ID, A, B, C, R any](target objc.ID, sel objc.Sel3[A, B, C, R], f func(self T, next objc.Sel3[A, B, C, R], a A, b B, c C) R) (remove func(), err error) {
	return attach(target, f != nil, func(o *objc.Overlay) objc.MethodDef {
		next := sel.Below(o)
		return sel.Impl(func(self T, a A, b B, c C) R {
			return f(self, next, a, b, c)
		})
	})
}
