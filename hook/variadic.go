package hook

import (
	"errors"

	"github.com/objc/objc"
)

// What a hook does on a method that takes any arguments. The method gets the
// sender's own, and the sender gets the method's own value and error.

const helperName = "hook"

// takes1 calls f if args are what it takes, and reports whether they were.
func takes1[T objc.ID, A any](self T, args []any, f func(T, A)) bool {
	return takes(self, args, objc.NewSel1[A, objc.Void](helperName).Impl(f))
}

func takes2[T objc.ID, A, B any](self T, args []any, f func(T, A, B)) bool {
	return takes(self, args, objc.NewSel2[A, B, objc.Void](helperName).Impl(f))
}

func takes3[T objc.ID, A, B, C any](self T, args []any, f func(T, A, B, C)) bool {
	return takes(self, args, objc.NewSel3[A, B, C, objc.Void](helperName).Impl(f))
}

func takes(self objc.ID, args []any, def objc.MethodDef) bool {
	_, err := def.IMP().Call(self, args...)
	return err == nil
}

// after runs the method, and then f if the outcome has a form as an R.
func after[R any](next objc.Sel, self objc.ID, args []any, f func(R)) (any, error) {
	value, err := next.Perform(self, args...)
	if result, ok := resultAs[R](self, value, err); ok {
		f(result)
	}
	return value, err
}

// resultAs converts an outcome as a typed send does, which panics if it cannot.
func resultAs[R any](self objc.ID, value any, err error) (result R, ok bool) {
	defer func() { ok = recover() == nil }()
	sel := objc.NewSel0[R](helperName)
	return sel.Call(sel.Sel().Impl(func(*objc.Object, ...any) (any, error) { return value, err }).IMP(), self), true
}

// around runs the typed hook if the arguments fit it, and otherwise the method.
func around(next objc.Sel, self objc.ID, args []any, hook objc.MethodDef, fits bool) (value any, err error) {
	if !fits {
		return next.Perform(self, args...)
	}
	// The hook's send of next panics if its result has no room for the method's
	// error. The sender may have room.
	defer func() {
		r := recover()
		if e, ok := r.(*objc.Error); ok && errors.Is(e.Cause, objc.ErrSignature) && e.Selector == next.Name() && len(e.Unwrap()) == 2 {
			err = e.Unwrap()[1]
		} else if r != nil {
			panic(r)
		}
	}()
	return hook.IMP().Call(self, args...)
}
