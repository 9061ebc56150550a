// Package types describes the types of C and Objective-C as on an arm64 Mac:
// their sizes, their spelling, and the strings that @encode makes of them.
package types

import (
	"math"
	"strings"
)

// A Kind is a family of types. The integers are in order of rank.
type Kind uint8

// The kinds of type.
const (
	Void Kind = iota
	Bool
	Char
	UChar
	Short
	UShort
	Int
	UInt
	Long
	ULong
	Float
	Double
	Pointer
	Selector
	Object // id, or a pointer to an instance
	Class
	Block
	Array
	Struct
	Func
	Interface // a class's name without the star
	Missing   // a type of the system's that the subset lacks, or the type of a value that it lacks
)

// An Ownership says how a variable holds an object.
type Ownership uint8

// The ownerships. Unstated means strong under ARC and unretained otherwise.
const (
	Unstated Ownership = iota
	Strong
	Weak
	Unretained
	Autoreleasing
)

// A Type is never changed once it is made, except that a Record is filled in
// when its definition is read.
type Type struct {
	Kind      Kind
	Const     bool
	Ownership Ownership
	Variadic  bool // a Func takes more arguments than Params
	Loose     bool // a Func was declared with (), which says nothing of its parameters
	Related   bool // an Object is instancetype

	Name      string   // an Object's class, or what is Missing
	Protocols []string // of an Object
	Arguments []*Type  // of an Object of a generic class
	Parameter int      // an Object is this type parameter of its class, from 1
	Elem      *Type    // of a Pointer or Array; a Block's Func; a Func's result
	Len       int      // of an Array; -1 if it is not known
	Params    []*Type
	Record    *Record
}

// A Record is the body of a struct or union.
type Record struct {
	Name        string
	Union       bool
	Complete    bool
	Fields      []Field
	Size, Align int

	bits int // in use so far
}

// A Field is a member of a Record.
type Field struct {
	Name        string
	Type        *Type
	Offset      int
	Shift, Bits int // Bits is 0 unless it is a bit-field
}

var basic = func() (all [Missing]*Type) {
	for k := range all {
		all[k] = &Type{Kind: Kind(k)}
	}
	return all
}()

// Of returns the plain type of a kind; for Object that is id.
func Of(k Kind) *Type { return basic[k] }

// PointerTo returns the type of a pointer to t.
func PointerTo(t *Type) *Type { return &Type{Kind: Pointer, Elem: t} }

// InstanceOf returns the type of a pointer to an instance of a class.
func InstanceOf(class string) *Type { return &Type{Kind: Object, Name: class} }

// Owned returns t with another ownership.
func (t *Type) Owned(o Ownership) *Type {
	c := *t
	c.Ownership = o
	return &c
}

// IsInteger reports whether t is an integer, an enum or a boolean.
func (t *Type) IsInteger() bool { return t.Kind >= Bool && t.Kind <= ULong }

// IsFloat reports whether t is float or double.
func (t *Type) IsFloat() bool { return t.Kind == Float || t.Kind == Double }

// IsNumber reports whether t is an integer or a float.
func (t *Type) IsNumber() bool { return t.Kind >= Bool && t.Kind <= Double }

// IsSigned reports whether t is a signed integer.
func (t *Type) IsSigned() bool {
	return t.Kind == Char || t.Kind == Short || t.Kind == Int || t.Kind == Long
}

// IsAddress reports whether t is a pointer of any sort.
func (t *Type) IsAddress() bool { return t.Kind >= Pointer && t.Kind <= Block }

// IsScalar reports whether t is a number or an address.
func (t *Type) IsScalar() bool { return t.Kind >= Bool && t.Kind <= Block }

// IsObject reports whether a value of type t can be sent a message.
func (t *Type) IsObject() bool { return t.Kind >= Object && t.Kind <= Block }

// IsCounted reports whether ARC retains and releases values of type t.
func (t *Type) IsCounted() bool { return t.Kind == Object || t.Kind == Block }

// IsAggregate reports whether a value of type t is handled by its address.
func (t *Type) IsAggregate() bool { return t.Kind == Array || t.Kind == Struct }

// Size returns sizeof(t).
func (t *Type) Size() int {
	switch t.Kind {
	case Void, Bool, Char, UChar, Func:
		return 1
	case Short, UShort:
		return 2
	case Int, UInt, Float:
		return 4
	case Array:
		return max(t.Len, 0) * t.Elem.Size()
	case Struct:
		return t.Record.Size
	}
	return 8
}

// Align returns the alignment of t.
func (t *Type) Align() int {
	switch t.Kind {
	case Array:
		return t.Elem.Align()
	case Struct:
		return max(t.Record.Align, 1)
	}
	return t.Size()
}

// RoundUp rounds n up to a multiple of unit.
func RoundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// Add lays out one more field. width is -1 unless it is a bit-field.
func (r *Record) Add(name string, t *Type, width int, packed bool) {
	align := t.Align()
	if packed {
		align = 1
	}
	f, start, unit := Field{Name: name, Type: t}, r.bits, 8*t.Size()
	if r.Union {
		start = 0
	}
	if width <= 0 || start%unit+width > unit {
		start = RoundUp(start, 8*align)
	}
	if width < 0 {
		f.Offset, width = start/8, unit
	} else {
		f.Offset, f.Shift, f.Bits = start/unit*t.Size(), start%unit, width
	}
	if r.bits = max(r.bits, start+width); name != "" || t.Kind == Struct {
		r.Fields, r.Align = append(r.Fields, f), max(r.Align, align)
	}
	r.Size = RoundUp(RoundUp(r.bits, 8)/8, max(r.Align, 1))
}

// Field finds a member, also inside a member that has no name.
func (r *Record) Field(name string) (Field, bool) {
	for _, f := range r.Fields {
		if f.Name == name {
			return f, true
		}
		if f.Name == "" {
			if inner, ok := f.Type.Record.Field(name); ok {
				inner.Offset += f.Offset
				return inner, true
			}
		}
	}
	return Field{}, false
}

// StrongOffsets returns where a value of type t holds strong references.
func (t *Type) StrongOffsets() (offsets []int) {
	switch t.Kind {
	case Object, Block:
		if t.Ownership == Strong {
			return []int{0}
		}
	case Array:
		inner := t.Elem.StrongOffsets()
		for i := 0; i < t.Len && inner != nil; i++ {
			for _, o := range inner {
				offsets = append(offsets, i*t.Elem.Size()+o)
			}
		}
	case Struct:
		for _, f := range t.Record.Fields {
			for _, o := range f.Type.StrongOffsets() {
				offsets = append(offsets, f.Offset+o)
			}
		}
	}
	return offsets
}

// Every scalar is held in one 64-bit word: an integer extended by its sign, an
// address as it is, and a float or a double as the bits of a double.

// Wrap returns the word of an integer, cut down to kind k.
func Wrap(k Kind, w uint64) uint64 {
	switch k {
	case Bool:
		return min(w, 1)
	case Char:
		return uint64(int8(w))
	case UChar:
		return uint64(uint8(w))
	case Short:
		return uint64(int16(w))
	case UShort:
		return uint64(uint16(w))
	case Int:
		return uint64(int32(w))
	case UInt:
		return uint64(uint32(w))
	}
	return w
}

// Convert returns a scalar's word after a cast from one kind to another. A
// float that is out of range saturates, as on arm64.
func Convert(from, to Kind, w uint64) uint64 {
	f := math.Float64frombits(w)
	switch fromFloat := from == Float || from == Double; {
	case !fromFloat && to == Float && from == ULong:
		return math.Float64bits(float64(float32(w)))
	case !fromFloat && to == Float:
		return math.Float64bits(float64(float32(int64(w))))
	case !fromFloat && to == Double && from == ULong:
		return math.Float64bits(float64(w))
	case !fromFloat && to == Double:
		return math.Float64bits(float64(int64(w)))
	case !fromFloat || to == Double:
		return Wrap(to, w)
	case to == Float:
		return math.Float64bits(float64(float32(f)))
	case to == Bool:
		return min(w<<1, 1)
	case f != f || f < 0 && (to == UInt || to == ULong):
		return 0
	case to == ULong && f >= 1<<64:
		return math.MaxUint64
	case to == ULong:
		return uint64(f)
	case to == UInt:
		return uint64(min(f, math.MaxUint32))
	case to == Long && f >= 1<<63:
		return math.MaxInt64
	case to == Long:
		return uint64(int64(max(f, math.MinInt64)))
	}
	return Wrap(to, uint64(int64(max(min(f, math.MaxInt32), math.MinInt32))))
}

var kindNames = [...]string{"void", "BOOL", "char", "unsigned char", "short", "unsigned short", "int", "unsigned int",
	"long", "unsigned long", "float", "double", Selector: "SEL", Object: "id", Class: "Class"}

// String spells the type for a message.
func (t *Type) String() string {
	switch t.Kind {
	case Pointer, Block:
		if t.Elem.Kind == Func {
			return t.Elem.spellFunc(map[Kind]string{Pointer: "(*)", Block: "(^)"}[t.Kind])
		}
		return strings.Replace(t.Elem.String()+" *", "* *", "**", 1)
	case Array:
		return t.Elem.String() + "[]"
	case Struct:
		if t.Record.Union {
			return "union " + t.Record.Name
		}
		return strings.TrimSpace("struct " + t.Record.Name)
	case Func:
		return t.spellFunc("")
	case Interface, Missing:
		return t.Name
	}
	if t.Name != "" {
		return t.Name + " *"
	}
	return kindNames[t.Kind]
}

// spellFunc names only the kinds of nested functions, since typedefs can make
// their full spelling grow exponentially.
func (t *Type) spellFunc(mark string) string {
	brief := func(t *Type) string {
		inner := t
		for inner.Elem != nil && inner.Kind != Func {
			inner = inner.Elem
		}
		if inner.Kind == Func {
			return "function"
		}
		return t.String()
	}
	params := make([]string, len(t.Params))
	for i, p := range t.Params {
		params[i] = brief(p)
	}
	return brief(t.Elem) + " " + mark + "(" + strings.Join(params, ", ") + ")"
}
