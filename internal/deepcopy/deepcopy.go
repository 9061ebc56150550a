// Package deepcopy copies plain Go data, and refuses what it could only share.
//
// Slices, maps, arrays and structs are copied all the way down. A pointer,
// channel or function that is an element of a slice or map keeps its identity,
// as the elements of a copied NSArray do. Anywhere else it is refused.
package deepcopy

import (
	"fmt"
	"reflect"
	"time"
)

// MaxNesting is the depth past which a value is taken to contain itself.
const MaxNesting = 1000

// Check reports why no value of type t can be copied, or nil if some may be.
func Check(t reflect.Type) error {
	_, err := new(copier).copy(reflect.Zero(t), false, 0)
	return err
}

// Copy returns a copy of v, which must not be nil.
func Copy(v any) (any, error) {
	c, err := new(copier).copy(reflect.ValueOf(v), false, 0)
	if err != nil {
		return nil, err
	}
	return c.Interface(), nil
}

// Holds reports whether t, or a field or array element of it, is a type for
// which match is true.
func Holds(t reflect.Type, match func(reflect.Type) bool) bool {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() > 0 && Holds(t.Elem(), match)
	case reflect.Struct:
		for i := range t.NumField() {
			if Holds(t.Field(i).Type, match) {
				return true
			}
		}
		return false
	}
	return match(t)
}

// IsScalar reports whether t is a boolean or a number.
func IsScalar(t reflect.Type) bool { return t.Kind() <= reflect.Complex128 }

// A time.Time points at its location, which never changes.
var location = reflect.TypeFor[*time.Location]()

// assignable reports whether an assignment already copies a value of type t.
func assignable(t reflect.Type, element bool) bool {
	return !Holds(t, func(t reflect.Type) bool {
		switch t.Kind() {
		case reflect.Slice, reflect.Map, reflect.Interface:
			return true
		}
		return !element && !IsScalar(t) && t.Kind() != reflect.String && t != location
	})
}

// A copier copies each slice and map once, however many paths lead to it, or a
// value with much sharing would take exponential time.
type copier struct{ done map[container]reflect.Value }

type container struct {
	typ     reflect.Type
	address uintptr
	len     int
}

func (cp *copier) copy(v reflect.Value, element bool, depth int) (reflect.Value, error) {
	t := v.Type()
	if assignable(t, element) {
		return v, nil
	}
	if depth > MaxNesting {
		return v, fmt.Errorf("%v contains itself, or is nested more than %d deep", t, MaxNesting)
	}
	var err error
	inner := func(v reflect.Value, element bool) reflect.Value {
		if err == nil {
			v, err = cp.copy(v, element, depth+1)
		}
		return v
	}
	switch t.Kind() {
	case reflect.Interface, reflect.Slice, reflect.Map:
		if v.IsNil() {
			return v, nil
		}
	}
	c := reflect.New(t).Elem()
	if depth > 0 && (t.Kind() == reflect.Slice || t.Kind() == reflect.Map) && !assignable(t.Elem(), true) {
		id := container{t, v.Pointer(), v.Len()}
		if done, ok := cp.done[id]; ok {
			return done, nil
		}
		if cp.done == nil {
			cp.done = map[container]reflect.Value{}
		}
		defer func() { cp.done[id] = c }()
	}
	switch t.Kind() {
	case reflect.Interface:
		c.Set(inner(v.Elem(), element))
	case reflect.Slice, reflect.Array:
		if t.Kind() == reflect.Slice {
			element = true
			c.Set(reflect.MakeSlice(t, v.Len(), v.Len()))
		}
		if assignable(t.Elem(), element) {
			reflect.Copy(c, v)
			break
		}
		for i := range v.Len() {
			c.Index(i).Set(inner(v.Index(i), element))
		}
	case reflect.Map:
		c.Set(reflect.MakeMapWithSize(t, v.Len()))
		for entry := v.MapRange(); entry.Next(); {
			c.SetMapIndex(entry.Key(), inner(entry.Value(), true))
		}
	case reflect.Struct:
		c.Set(v)
		for i := range t.NumField() {
			if f := t.Field(i); f.IsExported() {
				c.Field(i).Set(inner(v.Field(i), element))
			} else if !assignable(f.Type, element) {
				return v, fmt.Errorf("a copy of %v would share its unexported field %s", t, f.Name)
			}
		}
	default:
		return v, fmt.Errorf("a copy would share the %v", t)
	}
	return c, err
}
