package library

import (
	"bufio"
	"io"
	"strconv"
	"strings"

	"github.com/objc/objc/source/internal/machine"
	"github.com/objc/objc/source/internal/types"
)

// A FILE * is one of three numbers, which libc.h names.
const (
	stdout = 2
	stderr = 3
	eof    = ^word(0)
)

var stdio = []group{{"", []native{
	{"void NSLog(NSString *, ...)", func(c call) word { return c.log(c.rest(1)) }},
	{"void NSLogv(NSString *, va_list)", func(c call) word { return c.log(c.vaList(1)) }},
	{"int printf(const char *, ...)", func(c call) word { return c.write(stdout, c.formatC(0, c.rest(1))) }},
	{"int vprintf(const char *, va_list)", func(c call) word { return c.write(stdout, c.formatC(0, c.vaList(1))) }},
	{"int fprintf(FILE *, const char *, ...)", func(c call) word { return c.write(c.a[0], c.formatC(1, c.rest(2))) }},
	{"int vfprintf(FILE *, const char *, va_list)", func(c call) word { return c.write(c.a[0], c.formatC(1, c.vaList(2))) }},
	{"int sprintf(char *, const char *, ...)", func(c call) word { return c.putAtMost(eof, c.formatC(1, c.rest(2))) }},
	{"int vsprintf(char *, const char *, va_list)", func(c call) word { return c.putAtMost(eof, c.formatC(1, c.vaList(2))) }},
	{"int snprintf(char *, size_t, const char *, ...)", func(c call) word { return c.putAtMost(c.a[1], c.formatC(2, c.rest(3))) }},
	{"int vsnprintf(char *, size_t, const char *, va_list)", func(c call) word { return c.putAtMost(c.a[1], c.formatC(2, c.vaList(3))) }},
	{"int asprintf(char **, const char *, ...)", func(c call) word {
		s := c.formatC(1, c.rest(2))
		c.Store(wordType, c.a[0], c.mallocC(s))
		return word(len(s))
	}},
	{"int puts(const char *)", func(c call) word { return c.write(stdout, c.cString(0)+"\n") }},
	{"int fputs(const char *, FILE *)", func(c call) word { return c.write(c.a[1], c.cString(0)) }},
	{"int fputc(int, FILE *)", func(c call) word { c.write(c.a[1], string([]byte{byte(c.a[0])})); return c.a[0] }},
	{"int fflush(FILE *)", nothing},
	{"int getchar(void)", func(c call) word {
		if b, err := c.stdin().ReadByte(); err == nil {
			return word(b)
		}
		return eof
	}},
	{"char *fgets(char *, int, FILE *)", fgets},
	{"int scanf(const char *, ...)", func(c call) word { return c.scan(c.stdin(), c.cString(0), c.rest(1)) }},
	{"int sscanf(const char *, const char *, ...)", func(c call) word { return c.scan(strings.NewReader(c.cString(0)), c.cString(1), c.rest(2)) }},
}}}

func (l *Library) write(file word, s string) word {
	w := l.Stdout
	if file == stderr && l.Stderr != nil {
		w = l.Stderr
	}
	if _, err := io.WriteString(w, s); err != nil {
		l.Halt(&machine.Halt{Status: 2, Message: "cannot write the program's output: " + err.Error()})
	}
	return word(len(s))
}

func (c call) log(args arguments) word {
	if c.a[0] == 0 {
		return 0
	}
	return c.write(stdout, strings.TrimSuffix(c.format(c.goString(c.a[0]), args, true), "\n")+"\n")
}

func (c call) formatC(i int, args arguments) string { return c.format(c.cString(i), args, false) }

// putAtMost writes s to the first argument, which has room for size bytes.
func (c call) putAtMost(size word, s string) word {
	if size > 0 {
		c.putC(c.a[0], s[:min(word(len(s)), size-1)])
	}
	return word(len(s))
}

func (l *Library) stdin() *bufio.Reader {
	if l.input == nil && l.Stdin == nil {
		l.input = bufio.NewReader(strings.NewReader(""))
	} else if l.input == nil {
		l.input = bufio.NewReader(l.Stdin)
	}
	return l.input
}

// take reads up to limit bytes, while wanted accepts them.
func take(in io.ByteScanner, limit int, wanted func(sofar []byte, next byte) bool) (taken []byte) {
	for len(taken) < limit {
		b, err := in.ReadByte()
		if err != nil {
			break
		}
		if !wanted(taken, b) {
			_ = in.UnreadByte() // it cannot fail after a read
			break
		}
		taken = append(taken, b)
	}
	return taken
}

func fgets(c call) word {
	line := take(c.stdin(), int(int32(c.a[1]))-1, func(line []byte, _ byte) bool { return len(line) == 0 || line[len(line)-1] != '\n' })
	if len(line) == 0 {
		return 0
	}
	c.putC(c.a[0], string(line))
	return c.a[0]
}

const maxField = 1 << 20

func (l *Library) scan(in io.ByteScanner, format string, args arguments) (assigned word) {
	among := func(set string) func([]byte, byte) bool {
		return func(_ []byte, b byte) bool { return strings.IndexByte(set, b) >= 0 }
	}
	for format != "" {
		if rest := strings.TrimLeft(format, blanks); rest != format {
			take(in, maxField, among(blanks))
			format = rest
			continue
		}
		if format[0] != '%' {
			if take(in, 1, among(format[:1])) == nil {
				break
			}
			format = format[1:]
			continue
		}
		s := parseSpec(format[1:])
		limit := maxField
		if n, err := strconv.Atoi(strings.TrimPrefix(s.width, "*")); err == nil {
			limit = n
		} else if s.verb == 'c' {
			limit = 1
		}
		if format = s.rest; s.verb != 'c' && s.verb != '[' {
			take(in, maxField, among(blanks))
		}
		if _, err := in.ReadByte(); err != nil && assigned == 0 {
			return eof
		} else if err == nil {
			_ = in.UnreadByte()
		}
		var field []byte
		var value word
		kind, length := s.integerKind(), 0
		switch s.verb {
		case 'd', 'u', 'i', 'x', 'o':
			digits := map[byte]string{'x': "abcdefABCDEFxX", 'i': "abcdefABCDEFxX"}[s.verb] + "0123456789"
			field = take(in, limit, func(f []byte, b byte) bool { return among(digits)(f, b) || f == nil && among("+-")(f, b) })
			value, length = leadingInteger(string(field), map[byte]int{'d': 10, 'u': 10, 'x': 16, 'o': 8}[s.verb])
		case 'f', 'g', 'e':
			field = take(in, limit, func(f []byte, b byte) bool {
				return among("0123456789.eE")(f, b) || among("+-")(f, b) && (f == nil || f[len(f)-1]|0x20 == 'e')
			})
			f, n := leadingFloat(string(field))
			if value, length, kind = double(f), n, types.Float; s.length != "" {
				kind = types.Double
			}
		case 's', 'c':
			field = take(in, limit, func(f []byte, b byte) bool { return s.verb == 'c' || !among(blanks)(f, b) })
			length = len(field)
		case '[':
			var set string
			set, format, _ = strings.Cut(format, "]")
			set, negated := strings.CutPrefix(set, "^")
			if strings.Contains(set, "-") {
				l.Lack("a range in scanf's %[")
			}
			field = take(in, limit, func(f []byte, b byte) bool { return among(set)(f, b) != negated })
			length = len(field)
		default:
			l.Lack("scanf's %" + string(s.verb))
		}
		if length == 0 {
			break
		} else if strings.HasPrefix(s.width, "*") {
			continue
		}
		switch to := l.next(&args, s, types.Pointer); s.verb {
		case 's', '[':
			l.putC(to, string(field))
		case 'c':
			copy(l.Writable(to, word(length)), field)
		default:
			l.Store(types.Of(kind), to, value)
		}
		assigned++
	}
	return assigned
}
