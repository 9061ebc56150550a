package macho

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// A role is how a file came to be read, which decides what is wrong with it and
// what is only worth a remark.
type role int

const (
	named    role = iota // by the caller
	gathered             // from a plain folder
	embedded             // in an app or a dynamic framework
)

// A finder gathers the binaries that paths stand for. All its errors are *Error.
type finder struct {
	platform string
	named    map[string]bool // the caller's paths

	sources  []*source
	skipped  []Skip
	unloaded []Skip // embedded libraries that dyld could not load, if asked to

	zips    []*os.File
	seen    []identity
	repeats int // how often one of those was reached again
	size    int64
	entries int // of the plain folders so far
}

func (f *finder) close() {
	for _, file := range f.zips {
		file.Close()
	}
}

// visit reports whether a file or bundle is new, however it was reached.
func (f *finder) visit(at location) (bool, error) {
	info, err := at.stat()
	if err != nil {
		return false, at.fail(err)
	}
	id := identity{at.entry, info}
	if slices.ContainsFunc(f.seen, id.same) {
		f.repeats++
		return false, nil
	}
	if len(f.seen) == maxBinaries {
		return false, at.failf("too many binaries and bundles: the limit is %d", maxBinaries)
	}
	f.seen = append(f.seen, id)
	return true, nil
}

func (f *finder) skip(at location, reason string) {
	f.skipped = append(f.skipped, Skip{Name: at.name(), Path: at.path(), Reason: reason})
}

// leftOut gives what was skipped, and not then read because it was named too.
func (f *finder) leftOut() []Skip {
	return slices.DeleteFunc(f.skipped, func(skip Skip) bool {
		return f.named[skip.Path]
	})
}

// skipUnloadable skips a library that is harmless only while nothing links it.
func (f *finder) skipUnloadable(at location, reason string) {
	f.skip(at, reason)
	f.unloaded = append(f.unloaded, f.skipped[len(f.skipped)-1])
}

// checkNotLinked refuses a program that links what was skipped, since its code
// would be missing from every answer.
func (f *finder) checkNotLinked(missing []string) error {
	for _, skip := range f.unloaded {
		for _, name := range missing {
			if slices.Contains(strings.Split(name, "/"), skip.Name) {
				return fileError(skip.Path, fmt.Errorf("it is linked as %s, but is %s", name, skip.Reason))
			}
		}
	}
	return nil
}

func (f *finder) addPath(name string) error {
	at := location{raw: name}
	f.named[at.path()] = true
	if _, err := at.stat(); err != nil {
		return fileError(name, err)
	}
	if head, _ := at.head(2); string(head) == "PK" { // add reports any error
		return f.addZip(at)
	}
	return f.add(at, named)
}

func (f *finder) addZip(at location) error {
	if isNew, err := f.visit(at); !isNew {
		return err
	}
	file, err := os.Open(at.raw)
	if err != nil {
		return at.fail(err)
	}
	f.zips = append(f.zips, file)
	info, err := file.Stat()
	if err == nil {
		at.entry, err = openZip(file, info.Size())
	}
	if err != nil {
		return at.fail(err)
	}
	return f.add(at, named)
}

// add takes a file or a folder of any kind.
func (f *finder) add(at location, as role) error {
	if !at.isDir() {
		_, err := f.addBinary(at, at, as)
		return err
	}
	if isNew, err := f.visit(at); !isNew {
		return err
	}
	ext := at.ext()
	if what := foldersWithoutCode[ext]; what != "" {
		return at.fail(errors.New(what))
	}
	if slices.Contains(bundleExtensions, ext) {
		return f.addBundle(at, as)
	}
	// Renaming, or zipping from inside, can take a bundle's extension.
	info, err := readInfo(at, at.join("Versions/Current"))
	switch {
	case ext == ".xcframework" && err != nil:
		return err
	case ext == ".xcframework" || len(info.AvailableLibraries) > 0:
		return f.addXCFramework(at, info, as)
	case info.CFBundleExecutable != "":
		if _, _, err := findBinary(at); err == nil {
			return f.addBundle(at, as)
		}
	}
	return f.addFolder(at)
}

// addBinary takes the file of a library, which is the file itself or a bundle.
// It gives nil if there was no need to.
func (f *finder) addBinary(file, library location, as role) (*source, error) {
	if as != named && isSwiftRuntime(file.name()) {
		return nil, nil // it counts as the system's, which has its own copy
	}
	s, err := newSource(file, f.platform)
	switch {
	case as == gathered && (errors.Is(err, errOtherSystem) || errors.Is(err, errOtherPlatform)):
		f.skip(library, err.Error())
		return nil, nil
	case s != nil && s.static && as == embedded:
		f.skipUnloadable(library, "static, so it is never loaded from there")
		if info, err := library.stat(); err == nil { // the caller may yet name it
			f.seen = slices.DeleteFunc(f.seen, identity{library.entry, info}.same)
		}
		return nil, nil
	case err != nil:
		return nil, file.fail(err)
	}
	if isNew, err := f.visit(file); !isNew {
		return nil, err
	}
	if f.size += s.size; f.size > maxTotalSize {
		return nil, file.failf("too large: the binaries come to more than %d GiB", maxTotalSize>>30)
	}
	f.sources = append(f.sources, s)
	return s, nil
}
