package objc

// This file is the Go signature of a method, and the translation between typed calls
// and dynamic ones, whose arguments and results are of type any. It touches no class.

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/objc/objc/internal/abi"
	"github.com/objc/objc/internal/inline"
)

// Void is the result type of a selector whose methods return nothing.
type Void struct{}

// A Result is a value or an error: the result type of a selector whose methods
// can fail. The zero Result holds T's zero value.
type Result[T any] struct {
	value T
	err   error
}

// ResultOf makes a Result, typically from a call: ResultOf(strconv.Atoi(s)).
func ResultOf[T any](value T, err error) Result[T] { return Result[T]{value, err} }

// Get returns the value and the error.
func (r Result[T]) Get() (T, error) { return r.value, r.err }

// A resultCodec translates between a typed result and the (any, error) of a
// dynamic call. join fails if the pair has no form as an R.
type resultCodec[R any] struct {
	split func(R) (any, error) // nil if the result is only a value
	join  func(any, error) (R, bool)

	fallible bool // an R can carry an error
}

// codec gives code that knows R, but not the T in it, a resultCodec[R].
func (Result[T]) codec() any {
	box, unbox := valueCodec[T]()
	return resultCodec[Result[T]]{
		split: func(r Result[T]) (any, error) {
			if box != nil {
				return box(r.value), r.err
			}
			return r.value, r.err
		},
		join: func(v any, err error) (Result[T], bool) {
			value, ok := unbox(v)
			return Result[T]{value, err}, ok || err != nil
		},
		fallible: true,
	}
}

func codecFor[R any]() resultCodec[R] {
	var codec any
	switch r := any(new(R)).(type) {
	case *Void:
		codec = resultCodec[Void]{
			split: func(Void) (any, error) { return nil, nil },
			join:  func(_ any, err error) (Void, bool) { return Void{}, err == nil },
		}
	case *error:
		codec = resultCodec[error]{
			split:    func(err error) (any, error) { return nil, err },
			join:     func(_ any, err error) (error, bool) { return err, true },
			fallible: true,
		}
	case interface{ codec() any }:
		// A struct that merely embeds a Result has the method too.
		if reflect.TypeFor[R]().PkgPath() == reflect.TypeFor[Void]().PkgPath() {
			codec = r.codec()
		}
	}
	if codec != nil {
		return codec.(resultCodec[R])
	}
	box, unbox := valueCodec[R]()
	plain := resultCodec[R]{join: func(v any, err error) (R, bool) {
		r, ok := unbox(v)
		return r, ok && err == nil
	}}
	if box != nil {
		plain.split = func(r R) (any, error) { return box(r), nil }
	}
	return plain
}

func (c resultCodec[R]) box(r R) (value any, err error) {
	inline.Do(func() {
		if c.split == nil {
			value = r
		} else {
			value, err = c.split(r)
		}
	})
	return
}

// resultAs is argumentAs, except that no result at all means the zero value.
func resultAs[T any](v any) (t T, ok bool) {
	if v == nil {
		return t, true
	}
	return argumentAs[T](v)
}

// argumentAs returns v as a T if Go could assign it to one, or if it is an
// object whose struct starts with what T points at.
func argumentAs[T any](v any) (t T, ok bool) {
	inline.Do(func() {
		if t, ok = v.(T); !ok {
			v, ok = convert(v, reflect.TypeFor[T]())
			t, _ = v.(T)
		}
	})
	return
}

func convert(v any, to reflect.Type) (any, bool) {
	if reflect.TypeOf(v) == to {
		return v, true
	}
	if id, ok := v.(ID); ok && to.Kind() == reflect.Pointer {
		prefix, p := shapeOf(to.Elem()), addressOf(id)
		if p == nil && prefix.Fault == "" || hasHeader(p) && (*Object)(p).shape().Extends(prefix) {
			v = abi.Words{Type: abi.WordsOf(prefix.Pointer).Type, Data: p}.Value()
		}
	}
	if v == nil {
		switch to.Kind() {
		case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map, reflect.Func, reflect.Chan:
			return nil, true
		}
	} else if value := reflect.ValueOf(v); value.Type().AssignableTo(to) {
		return value.Convert(to).Interface(), true
	}
	return nil, false
}

// A signature is the Go type of a method, less its receiver. There is one for
// each type, so signatures compare by address.
type signature struct {
	typ      reflect.Type // func(A, B) R
	arity    int          // -1 if a dynamic call must do more than pass its arguments on
	packed   *tuple       // the one argument, if it stands for several
	fallible bool
	script   *impType // set if the methods are no functions, but a ScriptSel's values
	adapters
	lastIMPType atomic.Pointer[impType] // methods come in runs of one type
	impTypes    sync.Map                // reflect.Type of a function to *impType
}

// adapters are the code that must be compiled for each signature.
type adapters struct {
	// unboxing calls a function of this signature. Its arguments are not in a
	// slice, which would escape through this indirect call and be allocated.
	unboxing func(fn, self unsafe.Pointer, a, b, c any) (any, error)

	// These stand in for a method in a typed send. In place of the receiver, boxing
	// takes a *message, to go on with boxed arguments, and toNil takes the *selector.
	boxing, toNil any

	// withNext makes a method of a function that takes the next selector, whose
	// type is nextType, after its receiver.
	withNext func(fn unsafe.Pointer, next typed) any
	nextType reflect.Type
}

// badArgument is how an adapter says which argument had the wrong type.
type badArgument int

func (badArgument) Error() string { return "bad argument" }

// firstBad returns the badArgument for the first false.
func firstBad(ok ...bool) error {
	i := 0
	for ok[i] {
		i++
	}
	return badArgument(i)
}

var (
	signatures sync.Map // reflect.Type to *signature

	// variadic is the signature of a method that takes any arguments.
	variadic = &signature{typ: reflect.TypeFor[func(...any) (any, error)](), arity: -1, adapters: adapters{
		nextType: reflect.TypeFor[Sel](),
		withNext: func(fn unsafe.Pointer, t typed) any {
			call, next := abi.FuncAs[func(unsafe.Pointer, Sel, ...any) (any, error)](fn), t.Sel()
			return func(self unsafe.Pointer, args ...any) (any, error) { return call(self, next, args...) }
		},
	}}
)

// signatureOf returns the signature F, whose result is R.
func signatureOf[F, R any](adapt func(resultCodec[R]) adapters) *signature {
	t := reflect.TypeFor[F]()
	sig, ok := signatures.Load(t)
	if !ok {
		result := codecFor[R]()
		fresh := &signature{typ: t, arity: t.NumIn(), fallible: result.fallible, adapters: adapt(result)}
		if fresh.arity == 1 {
			if fresh.packed = tupleOf(t.In(0)); fresh.packed != nil {
				fresh.arity = -1
			}
		}
		sig, _ = signatures.LoadOrStore(t, fresh)
	}
	return sig.(*signature)
}

// serves reports whether a method with this signature can answer a send with want.
func (sig *signature) serves(want *signature) bool { return sig == want || sig == variadic }

func (sig *signature) String() string {
	text := sig.typ.String()
	if sig.packed != nil {
		text = fmt.Sprintf("func(%v) %v", sig.packed, sig.typ.Out(0))
	}
	return strings.ReplaceAll(strings.TrimSuffix(text, " objc.Void"), "interface {}", "any")
}

// matches reports whether t is a function with this signature after its first skip parameters.
func (sig *signature) matches(t reflect.Type, skip int) bool {
	want := sig.typ
	if t.Kind() != reflect.Func || t.NumIn() != skip+want.NumIn() || sig == variadic && !t.IsVariadic() {
		return false
	}
	for i := range want.NumIn() {
		if t.In(skip+i) != want.In(i) {
			return false
		}
	}
	if t.NumOut() != want.NumOut() {
		return t.NumOut() == 0 && want.Out(0) == reflect.TypeFor[Void]()
	}
	for i := range want.NumOut() {
		if t.Out(i) != want.Out(i) {
			return false
		}
	}
	return true
}

// imp makes an IMP of fn, which is a function or already an IMP. One that does
// not fit carries its fault, to be reported when it is given to a class.
func (sig *signature) imp(fn any) IMP {
	if imp, ok := fn.(IMP); ok {
		if imp.typ == nil || imp.typ.fault != "" || imp.typ.sig.serves(sig) {
			return imp
		}
		return IMP{typ: &impType{fault: fmt.Sprintf("the IMP is a %v, but the selector is a %v", imp.typ.sig, sig)}}
	}
	if fn == nil {
		return IMP{}
	}
	t := reflect.TypeOf(fn)
	if last := sig.lastIMPType.Load(); last != nil && last.goType == t {
		return IMP{abi.WordsOf(fn).Data, last}
	}
	typ, ok := sig.impTypes.Load(t)
	if !ok {
		typ, _ = sig.impTypes.LoadOrStore(t, sig.newIMPType(t))
	}
	if typ := typ.(*impType); typ.fault != "" {
		return IMP{typ: typ}
	}
	sig.lastIMPType.Store(typ.(*impType))
	return IMP{abi.WordsOf(fn).Data, typ.(*impType)}
}

func (sig *signature) newIMPType(t reflect.Type) *impType {
	takesNext := sig.matches(t, 2) && t.In(1) == sig.nextType
	if !takesNext && !sig.matches(t, 1) {
		return &impType{fault: fmt.Sprintf("%v does not fit the selector, which wants a receiver and then %v", t, sig)}
	}
	if self := t.In(0); self.Kind() != reflect.Pointer || shapeOf(self.Elem()).Fault != "" {
		return &impType{fault: fmt.Sprintf("the receiver of %v must point at a struct that embeds objc.Object first", t)}
	}
	typ := &impType{goType: t, sig: sig, receiver: shapeOf(t.In(0).Elem())}
	if takesNext {
		return &impType{goType: t, sig: sig, receiver: typ.receiver, bound: typ}
	}
	return typ
}

// Tuple lets a method have more than three arguments, or several results. Embed it
// first in an unnamed struct of exported fields. As the argument of a [Sel1], the
// other fields are the method's arguments, and a last slice named Rest takes any
// number. As a result, or in a [Result], they are its results.
//
// [Perform], variadic methods and invocations do not see the struct. They get the
// arguments one by one, and the results as a []any. objcgen writes such selectors.
type Tuple struct{}

// A tuple is a struct type that starts with Tuple.
type tuple struct {
	typ   reflect.Type
	fixed []reflect.Type
	rest  reflect.Type // the type of the slice Rest, or nil
}

// tupleOf returns nil if t is no tuple.
func tupleOf(t reflect.Type) *tuple {
	if t.Kind() != reflect.Struct || t.Name() != "" || t.NumField() == 0 || t.Field(0).Type != reflect.TypeFor[Tuple]() {
		return nil
	}
	u := &tuple{typ: t}
	for i := 1; i < t.NumField(); i++ {
		switch f := t.Field(i); {
		case !f.IsExported():
			return nil
		case i == t.NumField()-1 && f.Name == "Rest" && f.Type.Kind() == reflect.Slice:
			u.rest = f.Type
		default:
			u.fixed = append(u.fixed, f.Type)
		}
	}
	return u
}

// spread returns the values in packed, which has u's type.
func (u *tuple) spread(packed any) []any {
	fields := reflect.ValueOf(packed)
	values := make([]any, len(u.fixed))
	for i := range values {
		values[i] = fields.Field(1 + i).Interface()
	}
	if u.rest != nil {
		for _, v := range fields.Field(1 + len(u.fixed)).Seq2() {
			values = append(values, v.Interface())
		}
	}
	return values
}

// takes reports whether n values can fill the tuple.
func (u *tuple) takes(n int) bool { return n == len(u.fixed) || n > len(u.fixed) && u.rest != nil }

// gather packs values into a struct of u's type. Their number must suit u. The error
// is a badArgument.
func (u *tuple) gather(values []any) (packed any, _ error) {
	fields := reflect.New(u.typ).Elem()
	var rest reflect.Value
	if n := len(values) - len(u.fixed); n > 0 {
		rest = fields.Field(1 + len(u.fixed))
		rest.Grow(n)
		rest.SetLen(n)
	}
	for i, v := range values {
		var into reflect.Value
		if i < len(u.fixed) {
			into = fields.Field(1 + i)
		} else {
			into = rest.Index(i - len(u.fixed))
		}
		v, ok := convert(v, into.Type())
		if !ok {
			return nil, badArgument(i)
		}
		if v != nil {
			into.Set(reflect.ValueOf(v))
		}
	}
	return fields.Interface(), nil
}

// String lists the types as a function's parameters would.
func (u *tuple) String() string {
	var types []string
	for _, t := range u.fixed {
		types = append(types, t.String())
	}
	if u.rest != nil {
		types = append(types, fmt.Sprint("...", u.rest.Elem()))
	}
	return strings.Join(types, ", ")
}

// valueCodec returns how a dynamic call sees a result of type T. box is nil if
// that is simply the value.
func valueCodec[T any]() (box func(T) any, unbox func(any) (T, bool)) {
	u := tupleOf(reflect.TypeFor[T]())
	if u == nil {
		return nil, resultAs[T]
	}
	return func(t T) any { return u.spread(t) }, func(v any) (T, bool) {
		if values, ok := v.([]any); ok && u.takes(len(values)) {
			if packed, _ := u.gather(values); packed != nil {
				v = packed
			}
		}
		return resultAs[T](v)
	}
}
