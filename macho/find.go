package macho

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/objc/objc/macho/internal/metadata"
)

// binaryFolders are where a macOS bundle keeps its binary: an app, and a
// framework with and without its symbolic links.
var binaryFolders = []string{"Contents/MacOS", "Versions/Current", "Versions/A"}

var errNoBinary = errors.New("a folder with no binary")

// A finder gathers the binaries that paths stand for. All its errors are *Error.
type finder struct {
	sources  []*source
	archives []*zip.ReadCloser
	seen     []fs.FileInfo
	size     int64
}

func (f *finder) close() {
	for _, archive := range f.archives {
		archive.Close()
	}
}

// visit reports whether a file or bundle is new, however it was reached.
func (f *finder) visit(at location, info fs.FileInfo) (bool, error) {
	if slices.ContainsFunc(f.seen, func(seen fs.FileInfo) bool { return os.SameFile(seen, info) }) {
		return false, nil
	}
	if len(f.seen) == maxBinaries {
		return false, fileError(at.path(), fmt.Errorf("too many binaries and bundles: the limit is %d", maxBinaries))
	}
	f.seen = append(f.seen, info)
	return true, nil
}

func (f *finder) addPath(name string) error {
	info, err := os.Stat(name)
	if err != nil {
		return fileError(name, err)
	}
	if info.IsDir() {
		return f.addBundle(location{os.DirFS(name), name, "."})
	}
	dir, file := filepath.Split(name)
	at := location{os.DirFS(dir + "."), dir, file}
	if _, head, _ := at.head(2); string(head) == "PK" { // addBinary reports any error
		return f.addArchive(name, at, info)
	}
	return f.addBinary(at)
}

func (f *finder) addBinary(at location) error {
	s, err := at.source()
	if err != nil {
		return fileError(at.path(), err)
	}
	if isNew, err := f.visit(at, s.info); !isNew {
		return err
	}
	if f.size += s.info.Size(); f.size > maxTotalSize {
		return fileError(at.path(), fmt.Errorf("too large: the binaries come to more than %d GiB", maxTotalSize>>30))
	}
	f.sources = append(f.sources, s)
	return nil
}

func (l location) source() (*source, error) {
	info, head, err := l.head(metadata.HeadSize)
	if err != nil {
		return nil, err
	}
	all, err := metadata.Slices(head, info.Size())
	if err != nil {
		return nil, err
	}
	if uint64(info.Size()) > maxBinarySize { // an archive can claim a negative size
		return nil, fmt.Errorf("too large: a binary may have %d GiB", maxBinarySize>>30)
	}
	return &source{l, info, all}, nil
}

// addArchive reads an .ipa in place, so its entries' names never reach the disk.
func (f *finder) addArchive(name string, at location, info fs.FileInfo) error {
	if isNew, err := f.visit(at, info); !isNew {
		return err
	}
	refuse := func(format string, args ...any) error { return fileError(at.path(), fmt.Errorf(format, args...)) }
	if info.Size() > maxTotalSize {
		return refuse("too large: an archive may have %d GiB", maxTotalSize>>30)
	}
	archive, err := zip.OpenReader(name)
	if err != nil {
		return refuse("a truncated or damaged archive: %w", err)
	}
	f.archives = append(f.archives, archive)
	if len(archive.File) > maxEntries {
		return refuse("too many entries: the limit is %d", maxEntries)
	}
	if slices.ContainsFunc(archive.File, func(entry *zip.File) bool { return len(entry.Name) > maxEntryName }) {
		return refuse("an entry's name is longer than %d bytes", maxEntryName)
	}
	apps, err := location{archive, at.path(), "Payload"}.list(".app")
	if err != nil {
		return err
	}
	if len(apps) != 1 {
		return refuse("not an .ipa: it has %d apps under Payload", len(apps))
	}
	return f.addBundle(apps[0])
}

// addBundle adds a bundle's binary, the dylibs beside it, where Xcode puts the
// code of a debug build, and whatever is in its Frameworks folder.
func (f *finder) addBundle(bundle location) error {
	info, err := fs.Stat(bundle.fsys, bundle.name)
	if err != nil {
		return fileError(bundle.path(), err)
	}
	if isNew, err := f.visit(bundle, info); !isNew {
		return err
	}
	folder := bundle // as on iOS
	if i := slices.IndexFunc(binaryFolders, func(name string) bool { return bundle.join(name).isDir() }); i >= 0 {
		folder = bundle.join(binaryFolders[i])
	}
	main, err := mainBinary(bundle, folder)
	if err != nil {
		return err
	}
	if err := f.addBinary(main); err != nil {
		return err
	}
	for _, dir := range []location{folder, folder.join("Frameworks"), bundle.join("Contents/Frameworks")} {
		libraries, err := dir.list(".dylib", ".framework")
		if err != nil {
			return err
		}
		for _, library := range libraries {
			if path.Ext(library.name) == ".dylib" {
				err = f.addBinary(library)
			} else if err = f.addBundle(library); errors.Is(err, errNoBinary) {
				continue // a framework of resources alone
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// mainBinary finds the file that Info.plist names or, as CFBundle does if it
// names none, the one that is named after the bundle.
func mainBinary(bundle, folder location) (location, error) {
	absolute, err := filepath.Abs(bundle.path()) // "." has a name too
	if err != nil {
		return location{}, fileError(bundle.path(), err)
	}
	name := strings.TrimSuffix(filepath.Base(absolute), filepath.Ext(absolute))
	for _, info := range []location{bundle.join("Contents/Info.plist"), folder.join("Resources/Info.plist"), bundle.join("Info.plist")} {
		_, plist, err := info.head(maxPlistSize)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return location{}, fileError(info.path(), err)
		}
		name = cmp.Or(plistString(plist, "CFBundleExecutable"), name)
		break
	}
	main := folder.join(path.Base(name))
	if _, err := fs.Stat(main.fsys, main.name); errors.Is(err, fs.ErrNotExist) || main.isDir() {
		return location{}, fileError(bundle.path(), fmt.Errorf("%w named %s: give an .app, a .framework or a binary", errNoBinary, name))
	}
	return main, nil
}

func (l location) join(name string) location {
	return location{l.fsys, l.root, path.Join(l.name, name)}
}

func (l location) isDir() bool {
	info, err := fs.Stat(l.fsys, l.name)
	return err == nil && info.IsDir()
}

// list gives a folder's entries that have one of the extensions, except hidden
// ones, such as the Finder's "._" files. A folder that is not there is empty.
func (l location) list(extensions ...string) ([]location, error) {
	entries, err := fs.ReadDir(l.fsys, l.name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fileError(l.path(), err)
	}
	var found []location
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, ".") && slices.Contains(extensions, path.Ext(name)) {
			found = append(found, l.join(name))
		}
	}
	return found, nil
}
