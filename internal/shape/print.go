package shape

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
	"unsafe"

	"github.com/objc/objc/internal/deepcopy"
)

// Print spells the struct at p, less its header, as {Name:Rex Age:3}. A field for
// which brief returns text is printed as that.
//
// Such structs often point at each other, so Print never lets fmt call the String
// method of a value that could lead to another.
func (s *Shape) Print(p unsafe.Pointer, brief func(field any) string) string {
	var fields []string
	for f := range s.FieldsAfter(s.prefixes[0]) {
		var value any = struct{}{}
		if f.Type.Size() > 0 { // otherwise its address may be past the end of the struct
			value = reflect.NewAt(f.Type, unsafe.Add(p, f.Offset)).Elem().Interface()
		}
		text := brief(value)
		if text == "" {
			text = printShallow(value)
		}
		fields = append(fields, f.Name+":"+text)
	}
	return "{" + strings.Join(fields, " ") + "}"
}

// fixedErrors are the types of errors whose text was fixed when they were made.
var fixedErrors = []reflect.Type{reflect.TypeOf(errors.New("")), reflect.TypeOf(fmt.Errorf("%w", errors.ErrUnsupported))}

func printShallow(value any) string {
	if t := reflect.TypeOf(value); t == nil || slices.Contains(fixedErrors, t) || !deepcopy.Holds(t, mayLeadOn) {
		return fmt.Sprint(value)
	}
	// Below an unexported field, fmt calls no method and prints pointers as addresses.
	return fmt.Sprint(reflect.ValueOf(struct{ hidden any }{value}).Field(0))
}

func mayLeadOn(t reflect.Type) bool {
	return !deepcopy.IsScalar(t) && t.Kind() != reflect.String && t != reflect.TypeFor[*time.Location]()
}
