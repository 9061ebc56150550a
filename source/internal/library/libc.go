package library

import (
	"bytes"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/objc/objc/source/internal/machine"
	"github.com/objc/objc/source/internal/types"
)

var libc = []group{{"", []native{
	{"void *malloc(size_t)", func(c call) word { return c.malloc(c.a[0]) }},
	{"void *calloc(size_t, size_t)", func(c call) word { c.Reserve(c.a[0] | c.a[1]); return c.malloc(c.a[0] * c.a[1]) }},
	{"void *realloc(void *, size_t)", realloc},
	{"void free(void *)", func(c call) word { c.free(c.a[0]); return 0 }},
	{"size_t malloc_size(const void *)", mallocSize},
	{"void *memcpy(void *, const void *, size_t)", memmove},
	{"void *memmove(void *, const void *, size_t)", memmove},
	{"void *memset(void *, int, size_t)", memset},
	{"int memcmp(const void *, const void *, size_t)", func(c call) word { return difference(c.Bytes(c.a[0], c.a[2]), c.Bytes(c.a[1], c.a[2])) }},
	{"size_t strlen(const char *)", func(c call) word { return word(len(c.CBytes(c.a[0], math.MaxUint64))) }},
	{"int strcmp(const char *, const char *)", func(c call) word { return c.compareC(math.MaxUint64) }},
	{"int strncmp(const char *, const char *, size_t)", func(c call) word { return c.compareC(c.a[2]) }},
	{"int strcasecmp(const char *, const char *)", func(c call) word {
		return difference([]byte(strings.ToLower(c.cString(0))), []byte(strings.ToLower(c.cString(1))))
	}},
	{"char *strcpy(char *, const char *)", func(c call) word { c.putC(c.a[0], c.cString(1)); return c.a[0] }},
	{"char *strncpy(char *, const char *, size_t)", strncpy},
	{"char *strcat(char *, const char *)", func(c call) word { c.putC(c.a[0], c.cString(0)+c.cString(1)); return c.a[0] }},
	{"char *strncat(char *, const char *, size_t)", func(c call) word { c.putC(c.a[0], c.cString(0)+string(c.CBytes(c.a[1], c.a[2]))); return c.a[0] }},
	{"char *strdup(const char *)", func(c call) word { return c.mallocC(c.cString(0)) }},
	{"char *strndup(const char *, size_t)", func(c call) word { return c.mallocC(string(c.CBytes(c.a[0], c.a[1]))) }},
	{"char *strchr(const char *, int)", func(c call) word { return c.found(strings.IndexByte(c.cString(0)+"\x00", byte(c.a[1]))) }},
	{"char *strrchr(const char *, int)", func(c call) word { return c.found(strings.LastIndexByte(c.cString(0)+"\x00", byte(c.a[1]))) }},
	{"char *strstr(const char *, const char *)", func(c call) word { return c.found(strings.Index(c.cString(0), c.cString(1))) }},
	{"void *memchr(const void *, int, size_t)", func(c call) word { return c.found(bytes.IndexByte(c.Bytes(c.a[0], c.a[2]), byte(c.a[1]))) }},
	{"char *strtok(char *, const char *)", strtok},
	{"long strtol(const char *, char **, int)", strtol},
	{"unsigned long strtoul(const char *, char **, int)", strtoul},
	{"double strtod(const char *, char **)", func(c call) word { f, n := leadingFloat(c.cString(0)); c.setEnd(n); return double(f) }},
	{"void qsort(void *, size_t, size_t, int (*)(const void *, const void *))", qsort},

	{"void exit(int)", func(c call) word { c.exit(c.a[0]); return 0 }},
	{"void abort(void)", func(c call) word { c.Abort("abort() called"); return 0 }},
	{"int atexit(void (*)(void))", func(c call) word { c.Reserve(8 * word(len(c.exits))); c.exits = append(c.exits, c.a[0]); return 0 }},
	{"void __assert_failed(const char *, const char *)", func(c call) word {
		c.Abort("Assertion failed: (%s), function %s", c.cString(0), c.cString(1))
		return 0
	}},
	{"void __lacks(const char *)", func(c call) word { c.Lack(c.cString(0)); return 0 }},
	{"char *getenv(const char *)", nothing},
	{"double __now(void)", func(call) word { return double(float64(time.Now().UnixMicro()) / 1e6) }},
	{"char **__argv(void)", func(c call) word { return c.argv }},

	// Random numbers are the same in every run. rand is the generator of Park and Miller, as on a Mac.
	{"void srand(unsigned)", func(c call) word { c.seed = uint32(c.a[0]); return 0 }},
	{"int rand(void)", func(c call) word {
		if c.seed == 0 {
			c.seed = 123459876
		}
		c.seed = uint32(word(c.seed) * 16807 % math.MaxInt32)
		return word(c.seed)
	}},
	{"unsigned arc4random(void)", func(c call) word { return word(c.random.Uint32()) }},
	{"unsigned arc4random_uniform(unsigned)", func(c call) word { return word(c.random.Uint32N(max(1, uint32(c.a[0])))) }},
}}, {"", mathematics()}}

func mathematics() (all []native) {
	for _, f := range []struct {
		name string
		of   func(float64) float64
	}{{"sqrt", math.Sqrt}, {"cbrt", math.Cbrt}, {"fabs", math.Abs}, {"floor", math.Floor}, {"ceil", math.Ceil}, {"round", math.Round}, {"trunc", math.Trunc},
		{"rint", math.RoundToEven}, {"sin", math.Sin}, {"cos", math.Cos}, {"tan", math.Tan}, {"asin", math.Asin}, {"acos", math.Acos}, {"atan", math.Atan},
		{"tanh", math.Tanh}, {"exp", math.Exp}, {"log", math.Log}, {"log2", math.Log2}, {"log10", math.Log10}} {
		all = append(all, native{"double " + f.name + "(double)", func(c call) word { return double(f.of(c.float(0))) }},
			native{"float " + f.name + "f(float)", func(c call) word { return double(float64(float32(f.of(c.float(0))))) }})
	}
	for _, f := range []struct {
		name string
		of   func(float64, float64) float64
	}{{"pow", math.Pow}, {"fmod", math.Mod}, {"atan2", math.Atan2}, {"hypot", math.Hypot}, {"fmin", math.Min}, {"fmax", math.Max}} {
		all = append(all, native{"double " + f.name + "(double, double)", func(c call) word { return double(f.of(c.float(0), c.float(1))) }},
			native{"float " + f.name + "f(float, float)", func(c call) word { return double(float64(float32(f.of(c.float(0), c.float(1))))) }})
	}
	return all
}

func (l *Library) malloc(size word) word { return l.Allocate(machine.Malloc, size).Address() }

func (l *Library) mallocC(s string) word { return l.NewCString(machine.Malloc, s).Address() }

func (l *Library) putC(address word, s string) {
	b := l.Writable(address, word(len(s)+1))
	b[copy(b, s)] = 0
}

func (l *Library) allocation(address word) *machine.Region {
	r := l.RegionAt(address)
	if r == nil || r.Kind != machine.Malloc {
		l.Abort("pointer being freed was not allocated: %s", l.Explain(address))
	}
	return r
}

func (l *Library) free(address word) {
	if address != 0 {
		l.Free(l.allocation(address))
	}
}

func realloc(c call) word {
	fresh := c.malloc(c.a[1])
	if c.a[0] != 0 {
		copy(c.Writable(fresh, c.a[1]), c.Bytes(c.a[0], c.allocation(c.a[0]).Size()))
		c.free(c.a[0])
	}
	return fresh
}

func mallocSize(c call) word {
	if r := c.RegionAt(c.a[0]); r != nil && (r.Kind == machine.Malloc || r.Kind == machine.Counted) {
		return word(types.RoundUp(max(int(r.Size()), 1), 16))
	}
	return 0
}

func memmove(c call) word {
	copy(c.Writable(c.a[0], c.a[2]), c.Bytes(c.a[1], c.a[2]))
	return c.a[0]
}

func memset(c call) word {
	b := c.Writable(c.a[0], c.a[2])
	for i := range b {
		b[i] = byte(c.a[1])
	}
	return c.a[0]
}

// difference is that of the first bytes that differ, with a NUL past each end.
func difference(a, b []byte) word {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	var x, y [1]byte
	copy(x[:], a)
	copy(y[:], b)
	return word(x[0]) - word(y[0])
}

func (c call) compareC(limit word) word {
	return difference(c.CBytes(c.a[0], limit), c.CBytes(c.a[1], limit))
}

func strncpy(c call) word {
	to := c.Writable(c.a[0], c.a[2])
	clear(to[copy(to, c.CBytes(c.a[1], c.a[2])):])
	return c.a[0]
}

// found turns an index into the first argument into a pointer.
func (c call) found(index int) word {
	if index < 0 {
		return 0
	}
	return c.a[0] + word(index)
}

func strtok(c call) word {
	if c.a[0] != 0 {
		c.tokenRest = c.a[0]
	} else if c.tokenRest == 0 {
		return 0
	}
	whole, separators := c.CString(c.tokenRest), c.cString(1)
	rest := strings.TrimLeft(whole, separators)
	start := c.tokenRest + word(len(whole)-len(rest))
	if c.tokenRest = 0; rest == "" {
		return 0
	}
	if end := strings.IndexAny(rest, separators); end >= 0 {
		c.putC(start+word(end), "")
		c.tokenRest = start + word(end) + 1
	}
	return start
}

func (c call) setEnd(length int) {
	if c.a[1] != 0 {
		c.Store(wordType, c.a[1], c.a[0]+word(length))
	}
}

// strtol gives the nearest long to a number that is out of range.
func strtol(c call) word {
	n := strtoul(c)
	if strings.HasPrefix(strings.TrimLeft(c.cString(0), blanks), "-") {
		return -min(-n, 1<<63)
	}
	return min(n, math.MaxInt64)
}

func strtoul(c call) word {
	n, length := leadingInteger(c.cString(0), int(c.a[2]))
	c.setEnd(length)
	return n
}

const blanks = " \t\n\v\f\r"

// leadingInteger reads the integer that s starts with, and says how much of s it took.
func leadingInteger(s string, base int) (word, int) {
	rest := strings.TrimLeft(s, blanks)
	negative := strings.HasPrefix(rest, "-")
	if negative || strings.HasPrefix(rest, "+") {
		rest = rest[1:]
	}
	switch {
	case (base == 0 || base == 16) && len(rest) > 2 && strings.EqualFold(rest[:2], "0x"):
		base, rest = 16, rest[2:]
	case base == 0 && strings.HasPrefix(rest, "0"):
		base = 8
	case base < 2 || base > 36:
		base = 10
	}
	digits := len(rest) - len(strings.TrimLeftFunc(rest, func(r rune) bool {
		_, err := strconv.ParseUint(string(r), base, 8)
		return err == nil
	}))
	if digits == 0 {
		return 0, 0
	}
	n, _ := strconv.ParseUint(rest[:digits], base, 64) // the largest, if it is out of range
	if negative {
		n = -n
	}
	return n, len(s) - len(rest) + digits
}

var floatPrefix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`) })

func leadingFloat(s string) (float64, int) {
	found := floatPrefix().FindString(s)
	f, _ := strconv.ParseFloat(strings.TrimSpace(found), 64) // zero, if there is none
	return f, len(found)
}

func qsort(c call) word {
	base, count, size, compare := c.a[0], c.a[1], c.a[2], c.FunctionAt(c.a[3])
	c.Reserve(count | size)
	before := slices.Clone(c.Writable(base, count*size))
	order := make([]word, count)
	for i := range order {
		order[i] = word(i) * size
	}
	slices.SortStableFunc(order, func(a, b word) int { return int(int32(c.Call(compare, base+a, base+b))) })
	for i, from := range order {
		copy(c.Writable(base+word(i)*size, size), before[from:])
	}
	return 0
}
