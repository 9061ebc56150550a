// Package library is what a program finds on a Mac: a part of libc, the
// functions of the runtime's headers, and a part of Foundation.
//
// The primitives are in Go, each beside its declaration. What can be built on
// them is in Objective-C, in the folder objc. Both become classes of the runtime.
package library

import (
	"bufio"
	"embed"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/objc/objc"
	"github.com/objc/objc/source/internal/check"
	"github.com/objc/objc/source/internal/machine"
	"github.com/objc/objc/source/internal/scan"
	"github.com/objc/objc/source/internal/types"
)

type word = machine.Word

// A native is a declaration and its code.
type native struct {
	declaration string
	code        func(c call) word
}

// A group is the methods that each of some classes has, or with no class, C functions.
type group struct {
	classes string
	natives []native
}

func groups() [][]group {
	return [][]group{libc, stdio, runtimeClasses, runtimeMembers, runtimeProtocols, runtimeObjects, nsObject, nsString, nsValue, nsArray, nsDictionary, nsInvocation, keyValueCoding, keyValueObserving, conversions, poolPrinting}
}

//go:embed objc
var written embed.FS

// A Source is one of the library's files.
type Source struct {
	Name string
	Text []byte
}

func read(names ...string) (all []Source) {
	for _, name := range names {
		text, _ := written.ReadFile("objc/" + name) // it is embedded
		all = append(all, Source{"<" + name + ">", text})
	}
	return all
}

// declarations returns the natives as source, and their code by line.
var declarations = sync.OnceValues(func() ([]byte, []func(call) word) {
	var text []byte
	code := []func(call) word{nil}
	line := func(s string, f func(call) word) { text, code = append(append(text, s...), '\n'), append(code, f) }
	for _, all := range groups() {
		for _, g := range all {
			for class := range strings.SplitSeq(g.classes, " ") {
				if class != "" {
					line("@implementation "+class, nil)
				}
				for _, n := range g.natives {
					line(n.declaration+";", n.code)
				}
				if class != "" {
					line("@end", nil)
				}
			}
		}
	}
	return text, code
})

// Core returns what every program has, in the order in which it must be read.
func Core() []Source {
	natives, _ := declarations()
	all := append(read("libc.h", "runtime.h", "foundation.h"), Source{"<natives>", natives})
	return append(all, read("object.m", "string.m", "collections.m")...)
}

// optional are the parts that a program gets only if its text has one of some
// words, which spares the others the time to read them. A part follows those that it needs.
var optional = []struct{ file, words, needs string }{
	{"dates.m", "NSDate CFAbsoluteTime CACurrentMediaTime NSTimeIntervalSince1970", ""},
	{"time.m", "localtime gmtime mktime timegm difftime strftime ctime", ""},
	{"calendar.m", "NSCalendar NSDateComponents NSTimeZone NSLocale", "dates.m time.m"},
	{"defaults.m", "NSUserDefaults", "dates.m"},
	{"paths.m", "Directory NSUserName pathComponents pathWithComponents TildeInPath StandardizingPath", ""},
	{"scanner.m", "NSScanner NSMutableCharacterSet characterSetWithRange", ""},
	{"bytes.m", "NoCopy BytesInRange increaseLengthBy NSSwap NSHostByteOrder", ""},
	{"accessors.m", "countOf observationInfo", ""},
	{"queues.m", "dispatch_ NSThread NSRunLoop NSTimer Lock unfair_lock afterDelay OnMainThread NSOperationQueue", "dates.m"},
	{"notifications.m", "NSNotification", ""},
	{"containers.m", "IndexSet NSCountedSet OrderedSet NSHashTable NSMapTable NSPointerArray NSGarbageCollector NSCache Indexes indexesOf inRange: indexOfObjectWith mutableArrayValueForKey", ""},
	{"predicate.m", "NSPredicate", ""},
	{"coding.m", "NSJSON NSKeyedArchiver NSKeyedUnarchiver", "dates.m"},
	{"process.m", "NSProcessInfo NSUUID NSURL NSFileHandle", "queues.m"},
	{"bridged.m", "CFUUID CFDate CFGregorianDate CreateDictionaryRepresentation", "process.m time.m"},
	{"uikit.m", "UIKit", "queues.m notifications.m"},
	{"appkit.m", "NSApplication NSViewController NSColor", "queues.m notifications.m"},
}

// Parts says which of the optional parts a program has.
type Parts struct{ added []string }

// For returns the parts that a text needs, and the program does not have yet.
func (p *Parts) For(text string) []Source {
	var wanted []string
	for _, part := range slices.Backward(optional) {
		mentioned := func(word string) bool { return strings.Contains(text, word) }
		if !slices.Contains(p.added, part.file) && (slices.Contains(wanted, part.file) || slices.ContainsFunc(strings.Fields(part.words), mentioned)) {
			wanted = append(append(wanted, part.file), strings.Fields(part.needs)...)
		}
	}
	first := len(p.added)
	for _, part := range optional {
		if slices.Contains(wanted, part.file) && !slices.Contains(p.added, part.file) {
			p.added = append(p.added, part.file)
		}
	}
	return read(p.added[first:]...)
}

// A Host is the world outside the program.
type Host struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	OnSignature    func(class *objc.Class, selector, types string)
}

// A Library is the library's state in one run.
type Library struct {
	*machine.Machine
	Host
	files *scan.FileSet

	input     *bufio.Reader
	random    *rand.Rand
	seed      uint32 // of rand
	tokenRest word   // of strtok
	argv      word
	exits     []word // what atexit was given

	named       map[string]*machine.Class
	constants   map[string]word
	tagged      map[any]word // short strings and numbers, which a Mac holds in the pointer itself
	methodTypes map[*objc.Method]string
	ivarTypes   map[*check.Ivar]string
	protocols   map[*objc.Protocol]word
	pairs       map[*machine.Class]bool // true once registered
	keys        map[word]objc.AssociationKey
	assigned    map[*objc.Object]word // the address of each object that an association holds without retaining
	watchers    map[word][]*watch
}

// New gives a machine its library.
func New(m *machine.Machine, files *scan.FileSet) *Library {
	l := &Library{Machine: m, files: files, random: rand.New(rand.NewPCG(1, 1)), seed: 1,
		named: map[string]*machine.Class{}, constants: map[string]word{}, tagged: map[any]word{}, methodTypes: map[*objc.Method]string{},
		ivarTypes: map[*check.Ivar]string{}, protocols: map[*objc.Protocol]word{}, pairs: map[*machine.Class]bool{},
		keys: map[word]objc.AssociationKey{}, assigned: map[*objc.Object]word{}, watchers: map[word][]*watch{}}
	m.Library = l
	return l
}

// Native returns the code that stands beside f's declaration.
func (l *Library) Native(f *check.Func) machine.Native {
	_, byLine := declarations()
	file := l.files.File(f.Pos)
	if file.Name != "<natives>" {
		l.Lack("'" + f.Name + "'")
	}
	code := byLine[file.Line(f.Pos)]
	return func(args []word) word { return code(call{l, args}) }
}

// A call is the arguments of a native. A method's own start at 2.
type call struct {
	*Library
	a []word
}

func (c call) self() word                  { return c.a[0] }
func (c call) cString(i int) string        { return c.CString(c.a[i]) }
func (c call) float(i int) float64         { return math.Float64frombits(c.a[i]) }
func (c call) sel(i int) *machine.Selector { return c.SelectorAt(c.a[i]) }

// rest returns the variable arguments, which start at i.
func (c call) rest(i int) arguments {
	words := c.Arguments(c.a)
	i = min(i, len(words))
	return arguments{words[i:], c.Site().Args[min(i, len(c.Site().Args)):]}
}

// vaList returns the arguments of the va_list at i.
func (c call) vaList(i int) arguments {
	words, kinds := c.VaList(c.a[i])
	return arguments{words, kinds}
}

// method spells the running method as Foundation's exceptions do.
func (c call) method() string {
	return "-[" + c.ClassOf(c.self()).Name() + " " + c.sel(1).Name() + "]"
}

// nothing is the code of a function that has nothing to do here.
func nothing(call) word { return 0 }

func truth(b bool) word {
	if b {
		return 1
	}
	return 0
}

func double(f float64) word { return math.Float64bits(f) }

var (
	wordType = types.Of(types.Long)
	uintType = types.Of(types.UInt)
	idType   = types.Of(types.Object)
)

// system returns one of the library's classes.
func (l *Library) system(name string) *machine.Class {
	class := l.named[name]
	if class == nil {
		class = l.ClassNamed(name)
		l.named[name] = class
	}
	return class
}

func (l *Library) isKind(object word, class string) bool {
	return object != 0 && l.ClassOf(object).IsSubclassOf(l.system(class).Class)
}

// make returns an owned instance of one of the library's classes.
func (l *Library) make(class string, value any) word {
	r := l.NewObject(machine.Counted, l.system(class), 0)
	r.Value = value
	return r.Address()
}

// tag returns the one lasting instance for a key, or once there are very many, an owned one.
func (l *Library) tag(class string, key, value any) word {
	if address, ok := l.tagged[key]; ok {
		return address
	} else if len(l.tagged) > 1<<14 {
		return l.make(class, value)
	}
	r := l.NewObject(machine.Lasting, l.system(class), 0)
	r.Value, l.tagged[key] = value, r.Address()
	return r.Address()
}

// raise throws an NSException.
func (l *Library) raise(name, format string, args ...any) {
	l.Throw(l.Send(l.system("NSException").Address, "exceptionWithName:reason:userInfo:", l.ConstantString(name), l.str(fmt.Sprintf(format, args...)), 0))
}

const (
	invalidArgument = "NSInvalidArgumentException"
	rangeException  = "NSRangeException"
)

// words reads a C array of pointers.
func (l *Library) words(address, count word) []word {
	l.Reserve(count)
	all := make([]word, 0, min(count, 1024))
	for i := range count {
		all = append(all, l.Load(wordType, address+8*i))
	}
	return all
}

// newPair returns a struct of two words, such as an NSRange.
func (l *Library) newPair(first, second word) word {
	address := l.Allocate(machine.Local, 16).Address()
	l.Store(wordType, address, first)
	l.Store(wordType, address+8, second)
	return address
}

// HasHeader reports whether the library stands in for a header of the system's.
func HasHeader(name string) bool {
	folder, _, _ := strings.Cut(strings.TrimSuffix(strings.ToLower(name), ".h"), "/")
	return slices.Contains(strings.Fields(`foundation uikit cocoa appkit objc malloc dispatch block
		assert ctype errno float inttypes limits math stdarg stdbool stddef stdint stdio stdlib string strings time unistd`), folder)
}
