package library

import (
	"cmp"
	"math"
	"strconv"

	"github.com/objc/objc/source/internal/machine"
	"github.com/objc/objc/source/internal/types"
)

// A number is the Value of an NSNumber.
type number struct {
	kind types.Kind
	word word
}

func (n number) isFloat() bool { return types.Of(n.kind).IsFloat() }
func (n number) float() float64 {
	return math.Float64frombits(types.Convert(n.kind, types.Double, n.word))
}

func (n number) String() string {
	switch f := n.float(); {
	case n.isFloat():
		s := spec{verb: 'g'}
		return s.sign(f < 0) + s.float(math.Abs(f), map[types.Kind]int{types.Float: 7, types.Double: 16}[n.kind])
	case n.kind == types.ULong:
		return strconv.FormatUint(n.word, 10)
	}
	return strconv.FormatInt(int64(n.word), 10)
}

func (n number) compare(other number) int {
	switch {
	case n.isFloat() || other.isFloat() || (n.kind == types.ULong) != (other.kind == types.ULong) && n.float() != other.float():
		return cmp.Compare(n.float(), other.float())
	case n.kind == types.ULong:
		return cmp.Compare(n.word, other.word)
	}
	return cmp.Compare(int64(n.word), int64(other.word))
}

func (n number) hash() word {
	if f := n.float(); n.isFloat() && f == math.Trunc(f) {
		return types.Convert(n.kind, types.Long, n.word)
	}
	return n.word
}

var nsValue = []group{{"NSNumber", append(numberKinds(), []native{
	{"- (NSString *)stringValue", func(c call) word { return c.str(c.number(0).String()) }},
	{"- (NSString *)description", func(c call) word { return c.str(c.number(0).String()) }},
	{"- (NSUInteger)hash", func(c call) word { return c.number(0).hash() }},
	{"- (NSComparisonResult)compare:(NSNumber *)other", func(c call) word { return word(c.number(0).compare(c.number(2))) }},
	{"- (BOOL)isEqual:(id)other", equalNumbers},
	{"- (BOOL)isEqualToNumber:(NSNumber *)other", equalNumbers},
	{"- (const char *)objCType", func(c call) word { return c.Literal(types.Of(max(c.number(0).kind, types.Char)).Encode()) }},
	{"- (void)getValue:(void *)to", func(c call) word { c.Store(types.Of(c.number(0).kind), c.a[2], c.number(0).word); return 0 }},
}...)}, {"", []native{
	{"const char *NSGetSizeAndAlignment(const char *, NSUInteger *, NSUInteger *)", func(c call) word {
		items, _ := types.Decode(c.cString(0))
		if len(items) == 0 {
			c.raise(invalidArgument, "NSGetSizeAndAlignment(): unsupported type encoding spec '%s'", c.cString(0))
		}
		for i, n := range []word{sizeOf(items[0].Type), word(items[0].Type.Align())} {
			if c.a[i+1] != 0 {
				c.Store(wordType, c.a[i+1], n)
			}
		}
		return c.a[0] + word(len(items[0].Code))
	}},
}}}

// numberKinds makes the three methods that NSNumber has for each type.
func numberKinds() (all []native) {
	for _, k := range []struct {
		name, getter, spelling string
		kind                   types.Kind
	}{
		{"Bool", "bool", "BOOL", types.Bool}, {"Char", "char", "char", types.Char}, {"UnsignedChar", "unsignedChar", "unsigned char", types.UChar},
		{"Short", "short", "short", types.Short}, {"UnsignedShort", "unsignedShort", "unsigned short", types.UShort},
		{"Int", "int", "int", types.Int}, {"UnsignedInt", "unsignedInt", "unsigned", types.UInt},
		{"Long", "long", "long", types.Long}, {"UnsignedLong", "unsignedLong", "unsigned long", types.ULong},
		{"LongLong", "longLong", "long", types.Long}, {"UnsignedLongLong", "unsignedLongLong", "unsigned long", types.ULong},
		{"Integer", "integer", "long", types.Long}, {"UnsignedInteger", "unsignedInteger", "unsigned long", types.ULong},
		{"Float", "float", "float", types.Float}, {"Double", "double", "double", types.Double},
	} {
		argument := k.name + ":(" + k.spelling + ")value"
		all = append(all,
			native{"+ (NSNumber *)numberWith" + argument, func(c call) word { return c.Autorelease(c.newNumber(k.kind, c.a[2])) }},
			native{"- (NSNumber *)initWith" + argument, func(c call) word { c.Release(c.self()); return c.newNumber(k.kind, c.a[2]) }},
			native{"- (" + k.spelling + ")" + k.getter + "Value", func(c call) word { return types.Convert(c.number(0).kind, k.kind, c.number(0).word) }})
	}
	return all
}

// newNumber returns an owned number. Foundation keeps an unsigned one as the next wider signed kind.
func (l *Library) newNumber(kind types.Kind, w word) word {
	n := number{kind, types.Wrap(kind, w)}
	switch {
	case kind == types.Bool:
		return l.tag("__NSCFBoolean", n, n)
	case kind == types.UChar || kind == types.UShort || kind == types.UInt:
		n.kind++
	case kind == types.ULong && w <= math.MaxInt64:
		n.kind = types.Long
	}
	if f := n.float(); f == math.Trunc(f) && math.Abs(f) < 1<<55 {
		return l.tag("__NSCFNumber", n, n)
	}
	return l.make("__NSCFNumber", n)
}

func (c call) number(i int) number {
	n, ok := machine.ValueAt[number](c.Machine, c.a[i])
	if !ok && c.a[i] == 0 {
		c.raise(invalidArgument, "%s: nil argument", c.method())
	} else if !ok {
		c.raise(invalidArgument, "-[%s objCType]: unrecognized selector sent to instance %#x", c.ClassOf(c.a[i]).Name(), c.a[i])
	}
	return n
}

func equalNumbers(c call) word {
	other, ok := machine.ValueAt[number](c.Machine, c.a[2])
	return truth(ok && c.number(0).compare(other) == 0)
}
