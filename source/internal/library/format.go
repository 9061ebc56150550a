package library

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/objc/objc/source/internal/types"
)

// arguments are the variable arguments of a call. kinds is empty if they are not known.
type arguments struct {
	words []word
	kinds []*types.Type
}

// A spec is one conversion of a format, such as %-8.3lf.
type spec struct {
	position         int // from 1, or 0 for the next argument
	flags            string
	width, precision string // the second starts with its dot
	length           string
	verb             byte // 0 if the format ends first
	rest             string
}

func parseSpec(s string) (p spec) {
	span := func(set string) string {
		rest := strings.TrimLeft(s, set)
		head := s[:len(s)-len(rest)]
		s = rest
		return head
	}
	const digits = "0123456789"
	if rest := strings.TrimLeft(s, digits); strings.HasPrefix(rest, "$") {
		p.position, _ = strconv.Atoi(s[:len(s)-len(rest)])
		s = rest[1:]
	}
	p.flags, p.width, p.precision, p.length = span("-+ #0'"), span(digits+"*"), span(digits+".*"), span("hlqLztj")
	if s != "" {
		p.verb, p.rest = s[0], s[1:]
	}
	return p
}

func (s spec) has(flag string) bool { return strings.Contains(s.flags, flag) }

func (s spec) integerKind() types.Kind {
	switch s.length {
	case "":
		return types.Int
	case "h":
		return types.Short
	case "hh":
		return types.Char
	}
	return types.Long
}

// next takes the argument of a conversion. Where a Mac would print whatever it finds, the program stops.
func (l *Library) next(args *arguments, s spec, want types.Kind) word {
	i := max(s.position-1, 0)
	if i >= len(args.words) {
		l.Fail("the format has no argument for its %%%s%c", s.length, s.verb)
	}
	if i < len(args.kinds) && (args.kinds[i].IsFloat() != (want == types.Double) || args.kinds[i].Kind == types.Struct) {
		l.Fail("the format's %%%s%c is given a '%v', so a Mac would print garbage", s.length, s.verb, args.kinds[i])
	}
	w := args.words[i]
	if s.position == 0 {
		args.words, args.kinds = args.words[1:], args.kinds[min(1, len(args.kinds)):]
	}
	return w
}

// measure returns a width or a precision, which may be an argument.
func (l *Library) measure(args *arguments, s spec, written string) int {
	n, _ := strconv.ParseInt(written, 10, 32)
	if written == "*" {
		n = int64(int32(l.next(args, s, types.Int)))
	}
	l.Reserve(4 * word(max(n, -n)))
	return int(n)
}

// format is printf, and with objects set, Foundation's kind of it.
func (l *Library) format(format string, args arguments, objects bool) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(format, "%")
		if out.WriteString(before); !found {
			return out.String()
		}
		s := parseSpec(after)
		width, precision := l.measure(&args, s, s.width), -1
		if s.precision != "" {
			precision = l.measure(&args, s, s.precision[1:])
		}
		sign, body, numeric := l.conversion(&args, s, precision, objects)
		size := len(sign) + len(body)
		if objects {
			size = utf8.RuneCountInString(sign + body)
		}
		switch pad := max(0, max(width, -width)-size); {
		case pad == 0 || s.verb == '@': // Foundation ignores the width of %@
			out.WriteString(sign + body)
		case s.has("-") || width < 0:
			out.WriteString(sign + body + strings.Repeat(" ", pad))
		case s.has("0") && numeric:
			out.WriteString(sign + strings.Repeat("0", pad) + body)
		default:
			out.WriteString(strings.Repeat(" ", pad) + sign + body)
		}
		l.Reserve(word(out.Len()))
		format = s.rest
	}
}

// conversion returns one converted argument. numeric says that zeros may pad it, after the sign.
func (l *Library) conversion(args *arguments, s spec, precision int, objects bool) (sign, body string, numeric bool) {
	switch s.verb {
	case 'd', 'i', 'u', 'x', 'X', 'o', 'D', 'U':
		sign, body = s.integer(l.next(args, s, types.Long), precision)
		return sign, body, precision < 0
	case 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A':
		f := math.Float64frombits(l.next(args, s, types.Double))
		return s.sign(math.Signbit(f) && f == f), s.float(math.Abs(f), precision), !math.IsInf(f, 0) && f == f
	case 'p':
		return "0x", strconv.FormatUint(l.next(args, s, types.Pointer), 16), true
	case 'c', 'C':
		if c := l.next(args, s, types.Int); s.verb == 'C' {
			body = string(rune(uint16(c)))
		} else if byte(c) != 0 || !objects {
			body = string([]byte{byte(c)})
		}
	case 's':
		if address := l.next(args, s, types.Pointer); address == 0 {
			body = "(null)"
		} else if l.IsObject(address) {
			l.Fail("the format's %%s is given an object, so a Mac would print garbage; use %%@, or -UTF8String")
		} else {
			body = string(l.CBytes(address, word(precision)))
		}
	case '@':
		if body = "@"; objects {
			body = l.describe(l.next(args, s, types.Object))
		}
	case 'n', 'S':
		l.Lack("the format %" + string(s.verb))
	case 0:
	default:
		body = string([]byte{s.verb})
	}
	return "", body, false
}

func (s spec) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case s.has("+"):
		return "+"
	case s.has(" "):
		return " "
	}
	return ""
}

func (s spec) integer(w word, precision int) (sign, digits string) {
	base := 10
	switch kind := s.integerKind(); s.verb {
	case 'd', 'i', 'D':
		w = types.Wrap(kind, w)
		if sign = s.sign(int64(w) < 0); int64(w) < 0 {
			w = -w
		}
	case 'x', 'X':
		if w, base = types.Wrap(kind+1, w), 16; s.has("#") && w != 0 {
			sign = "0" + string(s.verb)
		}
	case 'o':
		base = 8
		fallthrough
	default:
		w = types.Wrap(kind+1, w)
	}
	if w != 0 || precision != 0 {
		digits = strconv.FormatUint(w, base)
	}
	if digits = strings.Repeat("0", max(0, precision-len(digits))) + digits; s.verb == 'X' {
		digits = strings.ToUpper(digits)
	} else if base == 8 && s.has("#") && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return sign, digits
}

func (s spec) float(f float64, precision int) (text string) {
	verb := s.verb | 0x20
	if precision < 0 && verb != 'a' {
		precision = 6
	}
	switch {
	case math.IsInf(f, 0):
		text = "inf"
	case f != f:
		text = "nan"
	case verb == 'a':
		text = strings.NewReplacer("p+0", "p+", "p-0", "p-").Replace(strconv.FormatFloat(f, 'x', precision, 64))
	case s.has("#"):
		text = fmt.Sprintf("%#.*"+string(verb), precision, f)
	case verb == 'g':
		text = general(f, max(precision, 1))
	default:
		text = strconv.FormatFloat(f, verb, precision, 64)
	}
	if verb != s.verb {
		return strings.ToUpper(text)
	}
	return text
}

// general is C's %g. Go's own takes the exponent form sooner when there are few digits.
func general(f float64, precision int) string {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(f, 'e', precision-1, 64), "e")
	if e, _ := strconv.Atoi(exponent); e >= -4 && e < precision {
		mantissa, exponent = strconv.FormatFloat(f, 'f', precision-1-e, 64), ""
	} else {
		exponent = "e" + exponent
	}
	if strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	return mantissa + exponent
}

// describe is %@.
func (l *Library) describe(object word) string {
	if object != 0 && !l.IsObject(object) {
		l.Fail("bad access: the format's %%@ needs an object, but %s", l.Explain(object))
	}
	if t, ok := l.textOf(object); ok {
		return t.String()
	} else if object != 0 {
		object = l.Send(object, "description")
	}
	if object == 0 {
		return "(null)"
	}
	return l.goString(object)
}
