package objc

// This file lets a typed selector carry any number of arguments or results, in a
// struct that dynamic calls never see.

import (
	"fmt"
	"reflect"
	"strings"
)

// Tuple, embedded first in an unnamed struct of exported fields, says that the
// other fields are separate values. As the argument of a [Sel1] they are the method's
// arguments, and a last slice named Rest takes any number. As a result, or in a
// [Result], they are several results.
//
// [Perform], variadic methods and invocations deal in the values: the arguments one
// by one, and the results as a []any. objcgen writes such selectors.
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

// gather packs values, of which u takes so many. The error is a badArgument.
func (u *tuple) gather(values []any) (packed any, _ error) {
	fields := reflect.New(u.typ).Elem()
	var rest reflect.Value
	if n := len(values) - len(u.fixed); n > 0 {
		rest = reflect.MakeSlice(u.rest, n, n)
		fields.Field(1 + len(u.fixed)).Set(rest)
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
