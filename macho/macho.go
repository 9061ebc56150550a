// Package macho turns Mach-O binaries and static libraries into images, so that
// the runtime can say which category wins in a real app and in what order its
// +load methods run.
//
// [Read] gives a [Program], whose [Program.Images] go to [objc.Runtime.Load] in
// one call. No code of a binary runs: each method is a stand-in that takes any
// arguments and returns its own [Method].
package macho

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/objc/objc"
)

// Limits of one call of Read.
const (
	maxBinarySize  = 2 << 30
	maxTotalSize   = 8 << 30 // of all binaries, unpacked, and also of one zip
	maxBinaries    = 4096    // bundles count too
	maxObjects     = 500_000 // in all static libraries
	maxEntries     = 1_000_000
	maxEntryName   = 1024
	maxDefinitions = 1_000_000
	maxMembers     = 10_000_000
)

// A Program is a set of binaries as one process would load them. It is
// read-only, and can be loaded into many runtimes.
type Program struct {
	// Binaries are in the order of +load: each comes after those that it depends
	// on. The runtime maps them in another order, which their images' links give.
	Binaries []Binary

	// Placeholders holds an empty class for each class that the binaries extend
	// or subclass but do not define, such as NSString, and for its ancestors if
	// they are known. It may be empty, and is never nil. NSObject is not among
	// them: every runtime has its own.
	Placeholders *objc.Image

	// System and Missing have the sorted install names of the libraries that the
	// binaries link but that were not given: those under /System and /usr/lib
	// with Swift's runtime, and the others.
	System, Missing []string

	// Initializers are the static initializers, in the order of their calls.
	Initializers []Initializer

	// Skipped is the code that was found and left out.
	Skipped []Skip

	// Warnings tell, a sentence each, what Apple's linker, loader or runtime
	// would refuse or drop, and what their answer depends on.
	Warnings []string

	// StubNames gives the names of the Swift classes that have only a stub, by the
	// description that stands in where a name cannot be read: "<Swift class at
	// 0x8010 in Kit>".
	StubNames map[string]string
}

// A Binary is an executable, a dylib, a bundle, or a piece of static code.
//
// Static code is linked into one image, which comes in pieces so that every
// finding can name its object file. A file can have a piece for its classes, one
// for its categories and one for its initializers. Loaded in order, the pieces
// behave as the one image would.
type Binary struct {
	// Image is named after the file, with the folders that tell it from any
	// namesake. A member of a static library is named as in "libPod.a(Cache.o)".
	Image *objc.Image

	Library  string // the image's name without the member
	Path     string // inside a zip, the zip's path and then the entry's
	Arch     string // the slice that was read
	Platform string // such as "ios-simulator"; empty if the file does not say

	Executable bool
	Static     bool

	// OnlyCategories marks a member of a static library that has categories and
	// no symbol to be linked for. Without -ObjC the linker leaves it out.
	OnlyCategories bool
}

// HasObjC reports whether the binary defines any class, category or protocol.
func (b Binary) HasObjC() bool {
	return len(b.Image.Classes)+len(b.Image.Categories)+len(b.Image.Protocols) > 0
}

// An Initializer is a C or C++ function that runs after the +load methods of its
// image, and before those of the next.
type Initializer struct {
	Image   *objc.Image
	Symbol  string // empty if the binary is stripped of it
	Address uint64 // in its file; zero if another file defines it

	// IfUsed marks one in a member of a static library that -ObjC does not force
	// in. It runs only if other code uses that member.
	IfUsed bool
}

// A Skip is a file, a bundle or a member of a static library that was not read.
type Skip struct {
	Name   string // the same wherever the input is kept
	Path   string
	Reason string

	// Unreadable means that it may be part of the program, so that any answer may
	// be incomplete. Otherwise the process would not load it.
	Unreadable bool
}

// Images gives the placeholders and then the binaries, for one call of Load.
func (p *Program) Images() []*objc.Image {
	images := append(make([]*objc.Image, 0, 1+len(p.Binaries)), p.Placeholders)
	for _, b := range p.Binaries {
		images = append(images, b.Image)
	}
	return images
}

// A Target says which build to read where the input has several.
type Target struct {
	// Arch is "arm64", "arm64e", "x86_64" or "x86_64h", and every binary must
	// have it. Empty means the first of those that every binary has, or failing
	// that, the first that each one has.
	Arch string

	// Platform is one such as "ios", "ios-simulator" or "macos". Empty means that
	// an .xcframework gives its build for iOS devices, if it has one.
	Platform string
}

// Read is [Target.Read] for an architecture, which may be empty.
func Read(arch string, paths ...string) (*Program, error) { return Target{Arch: arch}.Read(paths...) }

// Read reads executables, dylibs, bundles, static libraries and object files,
// thin or universal; .app, .framework and .bundle folders with the libraries
// embedded in them; an .xcframework or .xcarchive; a plain folder of any of
// those; and an .ipa or another zip. A file that is reached twice is read once.
// Binaries that do not depend on each other keep the order of paths, and static
// code follows them.
//
// A problem with a file is reported as an [*Error]. Read is safe for concurrent use.
func (t Target) Read(paths ...string) (*Program, error) {
	if t.Arch != "" && !slices.Contains(archs, t.Arch) {
		return nil, fmt.Errorf("unknown architecture %q: want one of %s", t.Arch, strings.Join(archs, ", "))
	}
	if alias, ok := platformAliases[strings.ToLower(t.Platform)]; ok {
		t.Platform = alias
	} else if t.Platform = strings.ToLower(t.Platform); t.Platform != "" && !slices.Contains(platforms, t.Platform) {
		return nil, fmt.Errorf("unknown platform %q: want one of %s", t.Platform, strings.Join(platforms, ", "))
	}
	if len(paths) == 0 {
		return nil, errors.New("no files given")
	}
	found := finder{platform: t.Platform, named: map[string]bool{}}
	defer found.close()
	for _, path := range paths {
		if err := found.addPath(path); err != nil {
			return nil, err
		}
	}
	program := &Program{Skipped: found.leftOut()}
	selectors := startInterner()
	units, err := readSources(found.sources, t.Arch, program, selectors)
	selectors.finish()
	if err != nil {
		return nil, err
	}
	if err := link(units, program, selectors.done); err != nil {
		return nil, err
	}
	if err := found.checkNotLinked(program.Missing); err != nil {
		return nil, err
	}
	return program, nil
}

// An Error says why a file cannot be used.
type Error struct {
	Path string
	Err  error
}

// Error gives one line, with any control characters escaped.
func (e *Error) Error() string {
	var line strings.Builder
	for _, c := range e.Path + ": " + e.Err.Error() {
		if strconv.IsGraphic(c) {
			line.WriteRune(c)
		} else {
			line.WriteString(strings.Trim(strconv.QuoteRune(c), "'"))
		}
	}
	return line.String()
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }
