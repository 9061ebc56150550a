package library

import (
	"hash/fnv"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/objc/objc/source/internal/machine"
	"github.com/objc/objc/source/internal/types"
)

// A text is the Value of an NSString.
type text struct {
	units   []uint16
	mutable bool
	utf8    word // what UTF8String has returned, if the text has not changed since
}

func (t *text) String() string { return string(utf16.Decode(t.units)) }

func (t *text) Dispose(m *machine.Machine) {
	if t.utf8 != 0 {
		m.Free(m.RegionAt(t.utf8))
	}
}

func toUnits(s string) []uint16 {
	units := make([]uint16, 0, len(s))
	for _, r := range s {
		units = utf16.AppendRune(units, r)
	}
	return units
}

const notFound = math.MaxInt64

// The options of comparing and searching.
const (
	caseInsensitive = 1
	backwards       = 4
	anchored        = 8
	numeric         = 64
	regular         = 1024
)

var nsString = []group{{"NSString", []native{
	{"- (instancetype)initWithString:(NSString *)other", func(c call) word { return c.initString(c.argumentUnits(2)) }},
	{"- (instancetype)initWithCharacters:(const unichar *)characters length:(NSUInteger)length", func(c call) word {
		c.Reserve(c.a[3])
		units := make([]uint16, c.a[3])
		for i := range units {
			units[i] = uint16(c.Load(types.Of(types.UShort), c.a[2]+2*word(i)))
		}
		return c.initString(units)
	}},
	{"- (instancetype)initWithBytes:(const void *)bytes length:(NSUInteger)length encoding:(NSStringEncoding)encoding", func(c call) word {
		if c.needUTF8(4); !utf8.Valid(c.Bytes(c.a[2], c.a[3])) {
			c.Release(c.self())
			return 0
		}
		return c.initString(toUnits(string(c.Bytes(c.a[2], c.a[3]))))
	}},
	{"- (instancetype)initWithFormat:(NSString *)format, ...", func(c call) word { return c.initString(c.formatted(c.rest(3))) }},
	{"- (instancetype)initWithFormat:(NSString *)format arguments:(va_list)list", func(c call) word { return c.initString(c.formatted(c.vaList(3))) }},
	{"+ (instancetype)stringWithFormat:(NSString *)format, ...", func(c call) word { return c.classString(c.formatted(c.rest(3))) }},
	{"+ (instancetype)stringWithUTF8String:(const char *)bytes", func(c call) word {
		if c.a[2] == 0 {
			c.raise(invalidArgument, "*** +[NSString stringWithUTF8String:]: NULL cString")
		} else if !utf8.ValidString(c.cString(2)) {
			return 0
		}
		return c.classString(toUnits(c.cString(2)))
	}},
	{"- (const char *)UTF8String", utf8String},
	{"- (const char *)cStringUsingEncoding:(NSStringEncoding)encoding", func(c call) word { c.needUTF8(2); return utf8String(c) }},
	{"- (NSUInteger)hash", func(c call) word { return hashUnits(c.units(c.self())) }},
	{"- (BOOL)isEqual:(id)other", equalStrings},
	{"- (BOOL)isEqualToString:(NSString *)other", equalStrings},
	{"- (NSComparisonResult)compare:(NSString *)other options:(NSStringCompareOptions)options", compareStrings},
	{"- (NSRange)rangeOfString:(NSString *)other options:(NSStringCompareOptions)options range:(NSRange)range", rangeOfString},
	{"- (NSString *)substringWithRange:(NSRange)range", func(c call) word {
		units := c.units(c.self())
		from, to := c.span(2, len(units))
		return c.Autorelease(c.newString(slices.Clone(units[from:to]), false))
	}},
	{"- (NSString *)stringByAppendingString:(NSString *)other", func(c call) word { return c.appended(c.argumentUnits(2)) }},
	{"- (NSString *)stringByAppendingFormat:(NSString *)format, ...", func(c call) word { return c.appended(c.formatted(c.rest(3))) }},
	{"- (NSString *)uppercaseString", func(c call) word { return c.str(strings.ToUpper(c.goString(c.self()))) }},
	{"- (NSString *)lowercaseString", func(c call) word { return c.str(strings.ToLower(c.goString(c.self()))) }},
	{"- (NSString *)capitalizedString", capitalized},
	{"- (id)copyWithZone:(NSZone *)zone", func(c call) word {
		if t, ok := c.textOf(c.self()); ok && !t.mutable {
			return c.Retain(c.self())
		}
		return c.newString(slices.Clone(c.units(c.self())), false)
	}},
	{"- (id)mutableCopyWithZone:(NSZone *)zone", func(c call) word { return c.newString(slices.Clone(c.units(c.self())), true) }},
}}, {"NSString __NSCFString NSTaggedPointerString", []native{
	{"- (NSUInteger)length", func(c call) word { return word(len(c.text().units)) }},
	{"- (unichar)characterAtIndex:(NSUInteger)i", func(c call) word {
		if c.a[2] >= word(len(c.text().units)) {
			c.raise(rangeException, "%s: Range or index out of bounds", c.method())
		}
		return word(c.text().units[c.a[2]])
	}},
}}, {"NSMutableString __NSCFString", []native{
	{"- (void)appendString:(NSString *)other", func(c call) word { return c.replace(len(c.text().units), len(c.text().units), c.argumentUnits(2)) }},
	{"- (void)appendFormat:(NSString *)format, ...", func(c call) word {
		more := c.formatted(c.rest(3))
		return c.replace(len(c.text().units), len(c.text().units), more)
	}},
	{"- (void)replaceCharactersInRange:(NSRange)range withString:(NSString *)other", func(c call) word {
		with := c.argumentUnits(3)
		from, to := c.span(2, len(c.text().units))
		return c.replace(from, to, with)
	}},
}}, {"", []native{
	{"NSString *NSStringFromClass(Class)", onObject(func(c call) word {
		name := c.class(0).Name() // it lasts, since Xcode's own main uses it after its pool has ended
		return c.Autorelease(c.tag("__NSCFString", c.class(0), &text{units: toUnits(name)}))
	})},
	{"NSString *NSStringFromSelector(SEL)", onObject(func(c call) word { return c.str(c.sel(0).Name()) })},
	{"Class NSClassFromString(NSString *)", onObject(func(c call) word { return c.address(c.Runtime.Class(c.goString(c.a[0]))) })},
	{"SEL NSSelectorFromString(NSString *)", onObject(func(c call) word { return c.selectorNamed(c.goString(c.a[0])) })},
	{"BOOL __character_in(unichar, const char *)", characterIn},
}}}

// ConstantString returns the one object for a literal.
func (l *Library) ConstantString(s string) word {
	if l.constants[s] == 0 {
		r := l.NewObject(machine.Lasting, l.system("__NSCFConstantString"), 0)
		r.Value, l.constants[s] = &text{units: toUnits(s)}, r.Address()
	}
	return l.constants[s]
}

// isTagged reports whether a Mac would keep a string in the pointer itself, in 8, 6 or 5 bits a character.
func isTagged(units []uint16) bool {
	const commonest = "eilotrm.apdnsIc ufkMShjTRxgC4013bDNvwyUL2O856P-B79AFKEWV_zGJ/HYX"
	return len(units) <= 11 && !slices.ContainsFunc(units, func(u uint16) bool {
		rank := strings.IndexRune(commonest, rune(u))
		return u >= utf8.RuneSelf || len(units) > 7 && rank < 0 || len(units) > 9 && rank >= 32
	})
}

// newString returns an owned string, which keeps units.
func (l *Library) newString(units []uint16, mutable bool) word {
	t := &text{units: units, mutable: mutable}
	switch {
	case mutable:
	case len(units) == 0:
		return l.ConstantString("")
	case isTagged(units):
		return l.tag("NSTaggedPointerString", t.String(), t)
	}
	object := l.make("__NSCFString", t)
	l.Charge(l.ObjectAt(object), 2*len(units))
	return object
}

// str returns an autoreleased string.
func (l *Library) str(s string) word { return l.Autorelease(l.newString(toUnits(s), false)) }

func (l *Library) textOf(object word) (*text, bool) { return machine.ValueAt[*text](l.Machine, object) }

// text returns the receiver's text, which is empty until it is initialized.
func (c call) text() *text {
	t, ok := c.textOf(c.self())
	if !ok {
		t = &text{mutable: c.isKind(c.self(), "NSMutableString")}
		c.ObjectAt(c.self()).Value = t
	}
	return t
}

// units returns the characters of any string, which must not be changed. Of an
// object that is none it asks the length, as Foundation does.
func (l *Library) units(object word) []uint16 {
	if t, ok := l.textOf(object); ok {
		return t.units
	}
	length := l.Send(object, "length")
	l.Reserve(length)
	units := make([]uint16, length)
	for i := range units {
		units[i] = uint16(l.Send(object, "characterAtIndex:", word(i)))
	}
	return units
}

func (l *Library) goString(object word) string { return string(utf16.Decode(l.units(object))) }

func (c call) argumentUnits(i int) []uint16 {
	if c.a[i] == 0 {
		c.raise(invalidArgument, "*** %s: nil argument", c.method())
	}
	return slices.Clone(c.units(c.a[i]))
}

func (c call) formatted(args arguments) []uint16 {
	return toUnits(c.format(string(utf16.Decode(c.argumentUnits(2))), args, true))
}

func (c call) needUTF8(i int) {
	if c.a[i] != 1 && c.a[i] != 4 {
		c.Lack("an encoding other than UTF-8 and ASCII")
	}
}

// initString ends an init. A placeholder gives way to the concrete class.
func (c call) initString(units []uint16) word {
	class := c.ClassOf(c.self())
	if mutable := class == c.system("NSPlaceholderMutableString"); mutable || class == c.system("NSPlaceholderString") {
		c.Release(c.self())
		return c.newString(units, mutable)
	}
	c.text().units = units
	return c.self()
}

func (c call) classString(units []uint16) word {
	class := c.ClassAt(c.self())
	if mutable := class == c.system("NSMutableString"); mutable || class == c.system("NSString") {
		return c.Autorelease(c.newString(units, mutable))
	}
	return c.Autorelease(c.Send(c.Send(c.self(), "alloc"), "initWithString:", c.Autorelease(c.newString(units, false))))
}

func (c call) appended(more []uint16) word {
	c.Reserve(2 * word(len(c.units(c.self()))+len(more)))
	return c.Autorelease(c.newString(slices.Concat(c.units(c.self()), more), false))
}

func (c call) replace(from, to int, with []uint16) word {
	t := c.text()
	if !t.mutable {
		c.raise(invalidArgument, "Attempt to mutate immutable object with %s", c.sel(1).Name())
	}
	c.Charge(c.ObjectAt(c.self()), 2*(len(t.units)+len(with)))
	t.units = slices.Replace(t.units, from, to, with...)
	return 0
}

// span checks the NSRange in a[i] against a length.
func (c call) span(i, length int) (from, to int) {
	r := c.words(c.a[i], 2)
	if r[0] > word(length) || r[1] > word(length)-r[0] {
		c.raise(rangeException, "*** %s: Range {%d, %d} out of bounds; string length %d", c.method(), r[0], r[1], length)
	}
	return int(r[0]), int(r[0] + r[1])
}

// utf8String gives bytes that last as long as the pool, or for ever if the string does.
func utf8String(c call) word {
	s := c.goString(c.self())
	if c.ObjectAt(c.self()).Kind == machine.Lasting {
		return c.Literal(s)
	}
	t, ok := c.textOf(c.self())
	if !ok || t.mutable {
		t = new(text)
		c.Autorelease(c.make("__NSCFString", t))
	} else {
		c.Autorelease(c.Retain(c.self()))
	}
	if t.utf8 == 0 {
		t.utf8 = c.NewCString(machine.Local, s).Address()
		c.RegionAt(t.utf8).Name = "the result of UTF8String"
	}
	return t.utf8
}

func hashUnits(units []uint16) word {
	h := fnv.New64a()
	for _, u := range units {
		h.Write([]byte{byte(u), byte(u >> 8)})
	}
	return h.Sum64()
}

func equalStrings(c call) word {
	return truth(c.isKind(c.a[2], "NSString") && slices.Equal(c.units(c.self()), c.units(c.a[2])))
}

func (c call) folded(units []uint16, options word) []uint16 {
	if options&regular != 0 {
		c.Lack("NSRegularExpressionSearch")
	}
	if options&caseInsensitive == 0 {
		return units
	}
	return each(units, func(u uint16) uint16 { return uint16(unicode.ToLower(rune(u))) })
}

func compareStrings(c call) word {
	a, b := c.folded(c.units(c.self()), c.a[3]), c.folded(c.units(c.a[2]), c.a[3])
	digits := func(units []uint16) (n int) {
		for n < len(units) && units[n] >= '0' && units[n] <= '9' {
			n++
		}
		return n
	}
	for c.a[3]&numeric != 0 && len(a) > 0 && len(b) > 0 {
		n, m := digits(a), digits(b)
		if n == 0 || m == 0 {
			n, m = 1, 1
		}
		// Numbers are padded with zeros to one length.
		x, y := slices.Concat(slices.Repeat([]uint16{'0'}, max(m-n, 0)), a[:n]), slices.Concat(slices.Repeat([]uint16{'0'}, max(n-m, 0)), b[:m])
		if order := slices.Compare(x, y); order != 0 {
			return word(order)
		}
		a, b = a[n:], b[m:]
	}
	return word(slices.Compare(a, b))
}

func rangeOfString(c call) word {
	options := c.a[3]
	from, to := c.span(4, len(c.units(c.self())))
	all, wanted := c.units(c.self()), c.folded(c.argumentUnits(2), options)
	for i := 0; i <= to-from-len(wanted) && len(wanted) > 0 && (i == 0 || options&anchored == 0); i++ {
		at := from + i
		if options&backwards != 0 {
			at = to - len(wanted) - i
		}
		if slices.Equal(c.folded(all[at:at+len(wanted)], options), wanted) {
			return c.newPair(word(at), word(len(wanted)))
		}
	}
	return c.newPair(notFound, 0)
}

func capitalized(c call) word {
	inWord := false
	return c.str(strings.Map(func(r rune) rune {
		was := inWord
		if inWord = unicode.IsLetter(r) || was && r == '\''; was {
			return unicode.ToLower(r)
		}
		return unicode.ToTitle(r)
	}, c.goString(c.self())))
}

// characterIn tests for Unicode's categories, such as "L N", for NSCharacterSet.
func characterIn(c call) word {
	return truth(slices.ContainsFunc(strings.Fields(c.cString(1)), func(name string) bool {
		return unicode.Categories[name] != nil && unicode.Is(unicode.Categories[name], rune(c.a[0]))
	}))
}
