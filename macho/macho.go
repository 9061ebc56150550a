// Package macho turns Mach-O binaries into images, so that the runtime can say
// which category wins in a real app and in what order its +load methods run.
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
	"github.com/objc/objc/macho/internal/metadata"
)

// Limits of one call of Read.
const (
	maxBinarySize  = 2 << 30
	maxTotalSize   = 8 << 30 // of all binaries, unpacked, and also of one archive
	maxBinaries    = 4096    // bundles count too
	maxEntries     = 1_000_000
	maxEntryName   = 1024
	maxPlistSize   = 4 << 20
	maxDefinitions = 1_000_000
	maxMembers     = 10_000_000
)

// A Program is a set of binaries as one process would load them. It is
// read-only, and can be loaded into many runtimes.
type Program struct {
	// Binaries are in load order: each comes after those that it depends on.
	Binaries []Binary

	// Placeholders holds an empty class for each class that the binaries extend
	// or subclass but do not define, such as NSString. It may be empty, and is
	// never nil. NSObject is not among them: every runtime has its own.
	Placeholders *objc.Image

	// System and Missing have the sorted install names of the libraries that the
	// binaries link but that were not given: those under /System and /usr/lib,
	// and the others.
	System, Missing []string
}

// A Binary is one executable, dylib or bundle.
type Binary struct {
	Image *objc.Image // named after the file, with the folders that tell it from any namesake
	Path  string      // inside an archive, the archive's path and then the entry's
	Arch  string      // the slice that was read
}

// HasObjC reports whether the binary defines any class, category or protocol.
func (b Binary) HasObjC() bool {
	return len(b.Image.Classes)+len(b.Image.Categories)+len(b.Image.Protocols) > 0
}

// Images gives the placeholders and then the binaries, in the order to load them.
func (p *Program) Images() []*objc.Image {
	images := []*objc.Image{p.Placeholders}
	for _, b := range p.Binaries {
		images = append(images, b.Image)
	}
	return images
}

// Read reads executables, dylibs and bundles, thin or universal; .app,
// .framework and .bundle folders with the libraries embedded in them; and .ipa
// archives. A file that is reached twice is read once. Binaries that do not
// depend on each other keep the order of paths.
//
// The arch is "arm64", "arm64e", "x86_64" or "x86_64h", and every binary must
// have it. An empty arch means the first of those that every binary has, or
// failing that, the first that each one has.
//
// A problem with a file is reported as an [*Error]. Read is safe for concurrent use.
func Read(arch string, paths ...string) (*Program, error) {
	if arch != "" && !slices.Contains(archs, arch) {
		return nil, fmt.Errorf("unknown architecture %q: want one of %s", arch, strings.Join(archs, ", "))
	}
	if len(paths) == 0 {
		return nil, errors.New("no files given")
	}
	var found finder
	defer found.close()
	for _, path := range paths {
		if err := found.addPath(path); err != nil {
			return nil, err
		}
	}
	if arch == "" {
		arch = commonArch(found.sources)
	}

	budget := metadata.Budget{Definitions: maxDefinitions, Members: maxMembers}
	units := make([]*unit, len(found.sources))
	for i, s := range found.sources {
		u, err := s.read(arch, &budget)
		if err != nil {
			return nil, fileError(s.path(), err)
		}
		units[i] = u
	}
	return link(units)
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
