package macho

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/objc/objc"
	"github.com/objc/objc/macho/internal/metadata"
)

// systemRoots are the system's root classes besides NSObject. Any other
// placeholder is taken to descend from NSObject.
var systemRoots = []string{"NSProxy", "Swift._SwiftObject"}

// A unit is a binary on its way to becoming an image.
type unit struct {
	*metadata.File
	Binary

	libraries []*unit // parallel to Libraries; nil where one was not given
	linked    bool    // another unit loads it as a dependency
	needs     []*unit // those that supply its classes

	classAt  map[uint64]string
	supplier map[string]*objc.Image // for each class name that it defines or has used
}

// A linker plays the dynamic linker's part: it matches libraries to files, puts
// them in order and binds class references. The runtime does all the rest.
type linker struct {
	units        []*unit // executables first, as in a search of the flat namespace
	placeholders *objc.Image
	placed       map[string]bool
	stubNames    map[place]string
	imports      map[lookup]place
}

// A place is an address in a unit. The zero place is in no given binary.
type place struct {
	unit    *unit
	address uint64
}

// A lookup is a symbol in a library, or with none, in the flat namespace.
type lookup struct {
	library *unit
	symbol  string
}

func link(units []*unit) (*Program, error) {
	l := &linker{
		placeholders: &objc.Image{Name: "(placeholders)"},
		placed:       map[string]bool{"NSObject": true},
		stubNames:    map[place]string{},
		imports:      map[lookup]place{},
	}
	for _, executables := range []bool{true, false} {
		for _, u := range units {
			if u.Executable == executables {
				l.units = append(l.units, u)
			}
		}
	}
	l.nameImages()
	program := &Program{Placeholders: l.placeholders}
	for _, name := range l.matchLibraries() {
		if isSystemLibrary(name) {
			program.System = append(program.System, name)
		} else {
			program.Missing = append(program.Missing, name)
		}
	}
	for _, u := range l.units {
		l.indexClasses(u)
	}
	for _, u := range l.units {
		if err := l.fillImage(u); err != nil {
			return nil, fileError(u.Path, err)
		}
	}
	l.placeProtocols()
	for _, u := range l.loadOrder() {
		program.Binaries = append(program.Binaries, u.Binary)
	}
	return program, nil
}

// nameImages names each image after its file. Namesakes keep their folders, bar
// those that all of them start with, so a name stays the same wherever the app is.
func (l *linker) nameImages() {
	shared := map[string]string{} // from a file name to those folders, with a last slash
	for _, u := range l.units {
		dir, file := path.Split(filepath.ToSlash(u.Path))
		if other, seen := shared[file]; seen {
			for !strings.HasPrefix(other, dir) {
				dir, _ = path.Split(dir[:len(dir)-1])
			}
		}
		shared[file] = dir
	}
	for _, u := range l.units {
		name := filepath.ToSlash(u.Path)
		u.Image = &objc.Image{Name: strings.TrimPrefix(name, shared[path.Base(name)]), Binds: map[string]*objc.Image{}}
	}
}

// matchLibraries matches by install name, and gives the names that match nothing.
// Build tools rewrite the folders of an install name, so its last element will
// do, unless it is a system library that merely shares it.
func (l *linker) matchLibraries() []string {
	byName, byBase := map[string]*unit{}, map[string]*unit{}
	for _, u := range slices.Backward(l.units) { // the first of several wins
		if u.InstallName != "" {
			byName[u.InstallName], byBase[path.Base(u.InstallName)] = u, u
		}
	}
	missing := map[string]bool{}
	for _, u := range l.units {
		for _, library := range u.Libraries {
			match := byName[library.Name]
			if match == nil && !isSystemLibrary(library.Name) {
				match = byBase[path.Base(library.Name)]
			}
			u.libraries = append(u.libraries, match)
			if match == nil {
				missing[library.Name] = true
			} else if match != u && !library.Late {
				match.linked = true
			}
		}
	}
	return slices.Sorted(maps.Keys(missing))
}

func isSystemLibrary(name string) bool {
	return strings.HasPrefix(name, "/System/") || strings.HasPrefix(name, "/usr/lib/")
}

// loadOrder walks libraries depth first, in the order that each binary links
// them, starting from the binaries that nothing links.
func (l *linker) loadOrder() (order []*unit) {
	visited := map[*unit]bool{nil: true}
	var visit func(*unit)
	visit = func(u *unit) {
		if visited[u] {
			return
		}
		visited[u] = true
		for i, library := range u.libraries {
			if !u.Libraries[i].Late {
				visit(library)
			}
		}
		// A binary that is opened by hand cannot come before the classes that it
		// looks up. For any other, the links alone decide, as they do in dyld.
		if !u.linked {
			for _, supplier := range u.needs {
				visit(supplier)
			}
		}
		order = append(order, u)
	}
	for _, u := range l.units {
		if !u.linked {
			visit(u)
		}
	}
	for _, u := range l.units { // those left link each other in a cycle
		visit(u)
	}
	return order
}

// indexClasses names u's classes, and the Swift class stubs that it imports: a
// stub has no name of its own, only the symbol by which others reach it.
func (l *linker) indexClasses(u *unit) {
	u.classAt, u.supplier = make(map[uint64]string, len(u.Classes)), make(map[string]*objc.Image, len(u.Classes))
	for _, c := range u.Classes {
		name := demangle(c.Name)
		if c.Unlisted {
			// Apple's runtime never registers its name, so the __ARCLite__ that
			// the linker adds to many binaries must not clash with itself.
			name += "@" + u.Image.Name
		}
		u.classAt[c.Address], u.supplier[name] = name, u.Image
	}
	for _, c := range u.Categories {
		if c.Class.Symbol != "" {
			l.stubNames[l.resolve(u, c.Class)] = symbolClass(c.Class.Symbol)
		}
	}
}

// class gives the name of the class that ref stands for, and binds that name in
// u's image, to a placeholder if need be.
func (l *linker) class(u *unit, ref metadata.Ref) (string, error) {
	at := l.resolve(u, ref)
	var name string
	if at.unit != nil {
		name = at.unit.classAt[at.address]
	}
	supplier := l.placeholders
	switch {
	case name != "":
		supplier = at.unit.Image
	case at.unit == nil:
		name = symbolClass(ref.Symbol)
	default:
		name = cmp.Or(l.stubNames[at], fmt.Sprintf("<Swift class at %#x in %s>", at.address, at.unit.Image.Name))
	}

	if known := u.supplier[name]; known == supplier {
		return name, nil
	} else if known != nil {
		return "", fmt.Errorf("unsupported: it uses the class %s of both %s and %s", name, known.Name, supplier.Name)
	}
	u.supplier[name] = supplier
	if supplier != l.placeholders {
		u.needs = append(u.needs, at.unit)
		u.Image.Binds[name] = supplier
	} else if !l.placed[name] { // it loads first, so it holds the name and needs no bind
		l.placed[name] = true
		l.placeholders.Classes = append(l.placeholders.Classes, objc.ClassDef{Name: name, Root: slices.Contains(systemRoots, name)})
	}
	return name, nil
}

func (l *linker) resolve(u *unit, ref metadata.Ref) place {
	if ref.Symbol == "" {
		return place{u, ref.Address}
	}
	key, search := lookup{symbol: ref.Symbol}, l.units
	if ref.Ordinal > 0 {
		if key.library = u.libraries[ref.Ordinal-1]; key.library == nil {
			return place{}
		}
		search = []*unit{key.library}
	}
	at, known := l.imports[key]
	if !known {
		at = exported(search, ref.Symbol, map[lookup]bool{})
		l.imports[key] = at
	}
	return at
}

// exported finds a symbol in the first of the libraries that exports or
// re-exports it.
func exported(libraries []*unit, symbol string, tried map[lookup]bool) place {
	for _, u := range libraries {
		if u == nil || tried[lookup{u, symbol}] {
			continue
		}
		ref := u.Exports.Find(symbol)
		if ref.Address != 0 {
			return place{u, ref.Address}
		}
		var others []*unit
		for i, library := range u.Libraries {
			if ref.Ordinal == i+1 || ref.Symbol == "" && library.Reexport {
				others = append(others, u.libraries[i])
			}
		}
		if others != nil {
			tried[lookup{u, symbol}] = true
			if at := exported(others, cmp.Or(ref.Symbol, symbol), tried); at.unit != nil {
				return at
			}
		}
	}
	return place{}
}

// placeProtocols declares the adopted protocols that no binary defines.
func (l *linker) placeProtocols() {
	declared := map[string]bool{}
	for _, u := range l.units {
		for _, p := range u.Protocols {
			declared[p.Name] = true
		}
	}
	for _, u := range l.units {
		for _, name := range u.ImportedProtocols {
			if !declared[name] {
				declared[name] = true
				l.placeholders.Protocols = append(l.placeholders.Protocols, objc.ProtocolDef{Name: name})
			}
		}
	}
}
