package macho

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A location is a file or folder, on disk or in a zip. Package io/fs would not
// do: it refuses a name that is not UTF-8.
type location struct {
	raw   string    // not cleaned, since ".." after a symbolic link has a meaning
	entry *zipEntry // nil on disk
}

func (l location) path() string { return filepath.Clean(l.raw) }

// name gives the last element of the path. "." has one too.
func (l location) name() string {
	name := filepath.Base(l.raw)
	if name == "." || name == ".." {
		if absolute, err := filepath.Abs(l.raw); err == nil {
			return filepath.Base(absolute)
		}
	}
	return name
}

// ext gives the extension in lower case, as a Mac's disk would match it.
func (l location) ext() string { return strings.ToLower(filepath.Ext(l.name())) }

// join takes a path with slashes.
func (l location) join(name string) location {
	l.raw += string(filepath.Separator) + filepath.FromSlash(name)
	if l.entry != nil {
		l.entry = l.entry.find(name)
	}
	return l
}

// child is join for a name that a property list gives. As on a Mac's disk, case
// and the composition of accents need not agree.
func (l location) child(name string) location {
	exact := l.join(name)
	if _, err := exact.stat(); err == nil {
		return exact
	}
	others, _ := l.list() // if this fails, the caller finds that the name is not there
	for _, other := range others {
		if strings.EqualFold(norm.NFC.String(other.name()), norm.NFC.String(name)) {
			return other
		}
	}
	return exact
}

func (l location) stat() (fs.FileInfo, error) {
	if l.entry != nil {
		return l.entry.stat()
	}
	return os.Stat(l.raw)
}

func (l location) isDir() bool {
	info, err := l.stat()
	return err == nil && info.IsDir()
}

func (l location) isFile() bool {
	info, err := l.stat()
	return err == nil && !info.IsDir()
}

// list gives a folder's entries by name, except hidden ones and the Finder's
// resource forks. What is not a folder is empty.
func (l location) list() ([]location, error) {
	var names []string
	if l.entry != nil {
		names = slices.Sorted(maps.Keys(l.entry.children))
	} else if l.isDir() {
		entries, err := os.ReadDir(l.raw)
		if err != nil {
			return nil, l.fail(err)
		}
		names = convert(entries, fs.DirEntry.Name)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name[0] == '.' || name == "__MACOSX" })
	return convert(names, l.join), nil
}

// open opens a regular file. One on disk is an *os.File.
func (l location) open() (io.ReadCloser, error) {
	info, err := l.stat()
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular(): // opening a pipe could wait for ever
		return nil, errors.New("not a regular file")
	case l.entry != nil:
		return l.entry.open()
	}
	return os.Open(l.raw)
}

// head reads the start of a regular file.
func (l location) head(size int64) ([]byte, error) {
	file, err := l.open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, size))
}

// An identity tells whether two locations are one, however they were reached.
type identity struct {
	entry *zipEntry
	info  fs.FileInfo
}

func (a identity) same(b identity) bool {
	return a.entry == b.entry && (a.entry != nil || os.SameFile(a.info, b.info))
}

func (l location) fail(err error) error { return fileError(l.path(), err) }

func (l location) failf(format string, args ...any) error { return l.fail(fmt.Errorf(format, args...)) }

// fileError names the file once, though errors of the file system name it too.
func fileError(path string, err error) error {
	if named, ok := errors.AsType[*Error](err); ok {
		return named
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &Error{path, err}
}
