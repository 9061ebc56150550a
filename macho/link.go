package macho

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/objc/objc"
	"github.com/objc/objc/macho/internal/metadata"
)

// A unit is a binary or an object file on its way to becoming images.
type unit struct {
	*metadata.File
	source *source
	name   string
	arch   string
	member bool // of a static library

	image     *objc.Image // of a binary; an object file comes in pieces
	libraries []*unit     // parallel to Libraries; nil where one was not given
	needs     []*unit     // the binaries that supply its classes

	classes    []*class // in the order for an image
	categories []*category
	classAt    map[uint64]*class
}

// A piece is what one image takes from a unit.
type piece struct {
	*unit
	image        *objc.Image
	classes      []*class
	categories   []*category
	initializers []metadata.Symbol
}

// A linker plays the part of the static and the dynamic linker: it matches
// libraries to files, puts them in order and binds class references. The runtime
// does all the rest.
type linker struct {
	*Program
	binaries, objects []*unit
	byImage           map[*objc.Image]*unit

	flat      []*unit // the binaries, in the order of a search of the flat namespace
	globals   map[global]place
	imports   map[lookup]resolution
	placed    map[string]bool
	stubNames map[place]string
	warned    map[string]bool
}

// link fills the program's images, once the selectors are interned.
func link(units []*unit, program *Program, interned <-chan struct{}) error {
	program.Placeholders = &objc.Image{Name: "(placeholders)"}
	l := &linker{
		Program: program, byImage: map[*objc.Image]*unit{}, imports: map[lookup]resolution{},
		placed: map[string]bool{"NSObject": true}, stubNames: map[place]string{}, warned: map[string]bool{},
	}
	l.sortUnits(units)
	l.matchLibraries()
	groups := objc.LoadGroups(convert(l.binaries, func(u *unit) *objc.Image { return u.image })...)
	for _, group := range groups {
		l.flat = append(l.flat, l.unitsOf(group.Listed)...)
	}
	units = slices.Concat(l.binaries, l.objects)
	l.bindClasses(units)
	l.placeProtocols(units)

	pieces := map[*objc.Image]*piece{}
	images := l.suppliersFirst(groups)
	for _, u := range l.binaries {
		pieces[u.image] = &piece{u, u.image, u.classes, u.categories, u.Initializers}
		for _, c := range u.classes {
			c.image = u.image
		}
	}
	// Static code ends up in the app, which loads after the libraries.
	for _, p := range l.linkObjects() {
		pieces[p.image], images = p, append(images, p.image)
	}
	l.Binaries = make([]Binary, 0, len(images))
	groups = objc.LoadGroups(images...)
	<-interned
	for _, group := range groups {
		for _, image := range group.Loaded {
			if err := l.addPiece(pieces[image]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *linker) warn(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !l.warned[text] {
		l.warned[text], l.Warnings = true, append(l.Warnings, text)
	}
}

func (l *linker) unitsOf(images []*objc.Image) []*unit {
	return convert(images, func(image *objc.Image) *unit { return l.byImage[image] })
}

// sortUnits puts executables first, as the start of their processes.
func (l *linker) sortUnits(units []*unit) {
	var executables []*unit
	for _, u := range units {
		switch {
		case u.Object:
			l.objects = append(l.objects, u)
			continue
		case u.Executable:
			executables = append(executables, u)
		default:
			l.binaries = append(l.binaries, u)
		}
		u.image = &objc.Image{Name: u.name}
		l.byImage[u.image] = u
	}
	if len(executables) > 1 {
		l.warn("%s and %s are both executables, so they never share a process", executables[0].name, executables[1].name)
	}
	l.binaries = append(executables, l.binaries...)
}

// matchLibraries matches by install name. Build tools rewrite the folders of an
// install name, so its last element will do, unless it is a system library that
// merely shares it.
func (l *linker) matchLibraries() {
	byName, byBase := map[string]*unit{}, map[string]*unit{}
	for _, u := range slices.Backward(l.binaries) { // the first of several wins
		if u.InstallName == "" {
			continue
		}
		if twin := byName[u.InstallName]; twin != nil {
			l.warn("%s and %s are both %s, of which a process normally loads one", u.name, twin.name, u.InstallName)
		}
		byName[u.InstallName], byBase[path.Base(u.InstallName)] = u, u
	}
	notGiven := map[string]bool{}
	for _, u := range l.binaries {
		for _, library := range u.Libraries {
			match := byName[library.Name]
			if match == nil && !isSystemLibrary(library.Name) {
				match = byBase[path.Base(library.Name)]
			}
			if u.libraries = append(u.libraries, match); match == nil {
				notGiven[library.Name] = true
			} else {
				u.image.Links = append(u.image.Links, objc.Library{Image: match.image, Upward: library.Upward, Delayed: library.Delayed})
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(notGiven)) {
		if isSystemLibrary(name) || isSwiftRuntime(path.Base(name)) {
			l.System = append(l.System, name)
		} else {
			l.Missing = append(l.Missing, name)
		}
	}
}

func isSystemLibrary(name string) bool {
	return strings.HasPrefix(name, "/System/") || strings.HasPrefix(name, "/usr/lib/")
}

// suppliersFirst lists the groups' images. A binary that is opened by hand cannot
// come before the classes that it looks up, so its group waits for theirs.
func (l *linker) suppliersFirst(groups []objc.LoadGroup) (images []*objc.Image) {
	groupOf := map[*unit]int{}
	for i, group := range groups {
		for _, u := range l.unitsOf(group.Listed) {
			groupOf[u] = i
		}
	}
	visited := make([]bool, len(groups))
	var visit func(int)
	visit = func(i int) {
		if visited[i] {
			return
		}
		visited[i] = true
		if members := l.unitsOf(groups[i].Listed); !members[0].Executable {
			for _, u := range members {
				for _, supplier := range u.needs {
					visit(groupOf[supplier])
				}
			}
		}
		images = append(images, groups[i].Listed...)
	}
	for i := range groups {
		visit(i)
	}
	return images
}

func (l *linker) addPiece(p *piece) error {
	if err := l.fillImage(p); err != nil {
		return p.source.fail(err)
	}
	onlyCategories := p.member && len(p.Categories) > 0 && len(p.Classes) == 0 && !p.Referable
	l.Binaries = append(l.Binaries, Binary{
		Image: p.image, Library: p.source.label, Path: p.source.path(), Arch: p.arch, Platform: p.Platform,
		Executable: p.Executable, Static: p.Object, OnlyCategories: onlyCategories,
	})
	ifUsed := p.member && len(p.Classes)+len(p.Categories) == 0 && !p.HasSwift
	for _, symbol := range p.initializers {
		l.Initializers = append(l.Initializers, Initializer{p.image, symbol.Name, symbol.Address, ifUsed})
	}
	return nil
}

// placeProtocols declares the adopted protocols that no binary defines.
func (l *linker) placeProtocols(units []*unit) {
	declared := map[string]bool{}
	for _, u := range units {
		for _, p := range u.Protocols {
			declared[p.Name] = true
		}
	}
	for _, u := range units {
		for _, name := range u.ImportedProtocols {
			if !declared[name] {
				declared[name] = true
				l.Placeholders.Protocols = append(l.Placeholders.Protocols, objc.ProtocolDef{Name: name})
			}
		}
	}
}
