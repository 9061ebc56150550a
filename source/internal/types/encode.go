package types

import (
	"cmp"
	"strconv"
	"strings"
)

// codes has the letter of each kind up to Class, in order.
const codes = "vBcCsSiIqQfd^:@#"

// Encode returns what @encode gives for t.
func (t *Type) Encode() string { return t.encode(0, false, false) }

// EncodeProperty is Encode with the classes of objects.
func (t *Type) EncodeProperty() string { return t.encode(0, true, false) }

// EncodeIvar is EncodeProperty with the names of fields.
func (t *Type) EncodeIvar() string { return t.encode(0, true, true) }

// encode gives a struct's fields only while pointers is under 2, as clang does.
func (t *Type) encode(pointers int, classes, fields bool) string {
	switch t.Kind {
	case Pointer:
		prefix := ""
		if t.Elem.Const && pointers == 0 {
			prefix = "r"
		}
		if t.Elem.Kind == Char || t.Elem.Kind == UChar {
			return prefix + "*"
		}
		return prefix + "^" + t.Elem.encode(pointers+1, false, false)
	case Object:
		if !classes || t.Name == "" && t.Protocols == nil {
			return "@"
		}
		name := t.Name
		for _, p := range t.Protocols {
			name += "<" + p + ">"
		}
		return `@"` + name + `"`
	case Block:
		return "@?"
	case Array:
		return "[" + strconv.Itoa(max(t.Len, 0)) + t.Elem.encode(pointers, classes, fields) + "]"
	case Struct:
		s := cmp.Or(t.Record.Name, "?")
		if pointers < 2 {
			s += "="
			for _, f := range t.Record.Fields {
				if fields {
					s += `"` + f.Name + `"`
				}
				switch {
				case f.Bits > 0:
					s += "b" + strconv.Itoa(f.Bits)
				case f.Type.Kind == Pointer:
					s += f.Type.encode(2, false, false)
				default:
					s += f.Type.encode(pointers, fields, fields)
				}
			}
		}
		if t.Record.Union {
			return "(" + s + ")"
		}
		return "{" + s + "}"
	case Interface:
		return "{" + t.Name + "=#}"
	case Func, Missing:
		return "?"
	}
	return codes[t.Kind : t.Kind+1]
}

// EncodeMethod returns the type string of a Func whose first parameters are self and _cmd.
func (t *Type) EncodeMethod() string {
	var params []byte
	offset := 0
	for _, p := range t.Params {
		params = strconv.AppendInt(append(params, p.Encode()...), int64(offset), 10)
		offset += max(p.Size(), 4)
	}
	if len(params) > 0 {
		params[0] = '@' // a class method's self is encoded as an object too
	}
	return t.Elem.Encode() + strconv.Itoa(offset) + string(params)
}

// An Item is one type of a type string.
type Item struct {
	Type *Type
	Code string // its part of the string, without the offset
}

// Decode splits a type string. It reports false, with the items so far, if the
// string is malformed.
func Decode(s string) (items []Item, ok bool) {
	for d := (decoder{rest: s}); d.rest != ""; {
		start := d.rest
		t := d.next()
		if t == nil {
			return items, false
		}
		items = append(items, Item{t, start[:len(start)-len(d.rest)]})
		d.rest = strings.TrimLeft(d.rest, "+-0123456789")
	}
	return items, true
}

type decoder struct {
	rest  string
	depth int
}

func (d *decoder) accept(prefix string) (ok bool) {
	d.rest, ok = strings.CutPrefix(d.rest, prefix)
	return ok
}

func (d *decoder) number() int {
	rest := strings.TrimLeft(d.rest, "0123456789")
	n, _ := strconv.ParseInt(d.rest[:len(d.rest)-len(rest)], 10, 24)
	d.rest = rest
	return int(n)
}

func (d *decoder) quoted() (name string) {
	if d.accept(`"`) {
		name, d.rest, _ = strings.Cut(d.rest, `"`)
	}
	return name
}

func (d *decoder) next() *Type {
	d.depth++
	defer func() { d.depth-- }()
	if d.rest = strings.TrimLeft(d.rest, "rnNoORVA"); d.rest == "" || d.depth > 100 {
		return nil
	}
	c := d.rest[0]
	d.rest = d.rest[1:]
	switch c {
	case '@':
		if d.accept("?") {
			return &Type{Kind: Block, Elem: &Type{Kind: Func, Elem: Of(Void), Loose: true}}
		}
		return InstanceOf(d.quoted())
	case '*':
		return PointerTo(Of(Char))
	case '^':
		if elem := d.next(); elem != nil {
			return PointerTo(elem)
		}
	case '[':
		n := d.number()
		if elem := d.next(); elem != nil && d.accept("]") && n*elem.Size() < 1<<28 {
			return &Type{Kind: Array, Len: n, Elem: elem}
		}
	case '{':
		return d.record("}")
	case '(':
		return d.record(")")
	case 'b':
		d.number()
		return Of(UInt)
	default:
		if k := strings.IndexByte(codes, c); k >= 0 {
			return Of(Kind(k))
		}
		if k := strings.IndexByte("lLD?", c); k >= 0 {
			return Of([]Kind{Int, UInt, Double, Void}[k])
		}
	}
	return nil
}

func (d *decoder) record(closer string) *Type {
	end := strings.IndexAny(d.rest, "="+closer)
	if end < 0 {
		return nil
	}
	r := &Record{Name: d.rest[:end], Union: closer == ")", Complete: true}
	d.rest = d.rest[end:]
	for d.accept("="); !d.accept(closer); {
		name := d.quoted()
		t := d.next()
		if t == nil {
			return nil
		}
		r.Add(cmp.Or(name, "?"), t, -1, false)
	}
	return &Type{Kind: Struct, Record: r}
}
