package objc

import (
	"fmt"
	"reflect"
	"strings"
	"time"
	"unsafe"

	"github.com/objc/objc/internal/deepcopy"
)

// Left to itself, fmt would print an object's header, and read it while other
// goroutines write it.

// String returns the object's class and fields, as in Dog{Name:Rex Owner:<Person 0xc000123450>}.
// It sends no message, and does not follow a field to another object. A String
// method of your own struct takes its place.
func (o *Object) String() string {
	switch {
	case o == nil:
		return "<nil>"
	case !hasHeader(unsafe.Pointer(o)):
		return "<not a runtime object>"
	case o.class().meta:
		return (*Class)(unsafe.Pointer(o)).String()
	}
	var fields []string
	for _, s := range o.shape().prefixes[1:] {
		value := reflect.NewAt(s.typ, unsafe.Pointer(o)).Elem()
		for i := 1; i < s.typ.NumField(); i++ {
			fields = append(fields, s.typ.Field(i).Name+":"+printField(value.Field(i)))
		}
	}
	return o.Class().Name() + "{" + strings.Join(fields, " ") + "}"
}

// GoString is [Object.String], for the verb %#v.
func (o *Object) GoString() string { return o.String() }

// printField never lets fmt call the String method of an object, since objects
// often point at each other.
func printField(field reflect.Value) string {
	value := reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().Interface()
	if id := asObject(value); id != nil {
		return fmt.Sprintf("<%s %p>", (*Object)(addressOf(id)).Class().Name(), id)
	}
	if _, isError := value.(error); isError || value == nil || !deepcopy.Holds(reflect.TypeOf(value), mayLeadToObject) {
		return fmt.Sprint(value)
	}
	// Below an unexported field, fmt calls no method and prints pointers as addresses.
	return fmt.Sprint(reflect.ValueOf(struct{ hidden any }{value}).Field(0))
}

func mayLeadToObject(t reflect.Type) bool {
	return !deepcopy.IsScalar(t) && t.Kind() != reflect.String && t != reflect.TypeFor[*time.Location]()
}
