package macho

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/objc/objc"
	"github.com/objc/objc/internal/system"
	"github.com/objc/objc/macho/internal/metadata"
)

// A class is a unit's class, with its superclass found.
type class struct {
	*metadata.Class
	unit    *unit
	name    string
	nonLazy bool
	super   target
	image   *objc.Image // once it has one
}

// A category is a unit's category, with its class found.
type category struct {
	metadata.Category
	unit     *unit
	nonLazy  bool
	extended target

	// Of static code.
	kept   bool // the linker does not merge it into its class
	placed bool // it is in a piece
}

// A target is the class that a reference stands for.
type target struct {
	name    string
	class   *class // nil for a placeholder
	missing bool   // it is weakly linked, and its library lacks it
}

// A place is an address in a unit. The zero place is in no given file.
type place struct {
	unit    *unit
	address uint64
}

// A lookup is a symbol in a library, or with none, in the flat namespace.
type lookup struct {
	library *unit
	symbol  string
}

// A resolution is where a symbol is. If it is nowhere, it may still be in a library
// that was not given.
type resolution struct {
	place
	unsure bool
}

// A global is a symbol of a static library, or with none, of any.
type global struct {
	library *source
	symbol  string
}

func (l *linker) bindClasses(units []*unit) {
	l.indexGlobals()
	for _, u := range units {
		u.listClasses()
		u.listCategories()
		if u.UnreadStubs > 0 {
			l.warn("%s has %d Swift classes whose records cannot be read; they show only where a category extends them", u.name, u.UnreadStubs)
		}
		// A stub whose class was not read has no name but the symbol by which others reach it.
		for _, c := range u.Categories {
			if c.Class.Symbol != "" {
				l.stubNames[l.resolve(u, c.Class).place] = symbolClass(c.Class.Symbol)
			}
		}
	}
	for _, u := range units {
		for _, c := range u.classes {
			if c.Super != (metadata.Ref{}) {
				c.super = l.target(u, c.Super)
			}
		}
		for _, c := range u.categories {
			c.extended = l.target(u, c.Class)
			l.checkSwiftLoad(c)
		}
	}
}

// listClasses puts the non-lazy classes in the order of __objc_nlclslist, which
// is the one that +load follows. The others keep their places.
func (u *unit) listClasses() {
	if len(u.Classes) == 0 {
		return
	}
	all := make([]class, len(u.Classes))
	u.classes, u.classAt = make([]*class, len(all)), make(map[uint64]*class, len(all))
	for i := range all {
		c := &all[i]
		c.Class, c.unit, c.name = &u.Classes[i], u, demangle(u.Classes[i].Name)
		if c.Unlisted {
			// Apple's runtime never registers its name, so the __ARCLite__ that
			// the linker adds to many binaries must not clash with itself.
			c.name += "@" + u.name
		}
		if u.classes[i] = c; u.classAt[c.Address] == nil {
			u.classAt[c.Address] = c
		}
	}
	var queue []*class
	for _, address := range u.NonLazyClasses {
		if c := u.classAt[address]; !c.nonLazy {
			c.nonLazy, queue = true, append(queue, c)
		}
	}
	for i, c := range u.classes {
		if c.nonLazy {
			u.classes[i], queue = queue[0], queue[1:]
		}
		if c.Descriptor != 0 {
			u.classAt[c.Descriptor] = c
		}
	}
}

// listCategories must keep two orders in one list: __objc_catlist decides which
// method wins, and __objc_nlcatlist when +load runs. They agree in what linkers
// emit. From where they do not, each +load goes last, in a category of its own.
func (u *unit) listCategories() {
	queue := u.NonLazyCategories
	for _, c := range u.Categories {
		nonLazy := len(queue) > 0 && queue[0].Address == c.Address
		if nonLazy {
			queue = queue[1:]
		}
		u.categories = append(u.categories, &category{Category: c, unit: u, nonLazy: nonLazy})
	}
	for _, c := range queue {
		if slices.Contains(c.ClassMethods, "load") {
			c.Members = metadata.Members{ClassMethods: []string{"load"}}
			u.categories = append(u.categories, &category{Category: c, unit: u, nonLazy: true})
		}
	}
}

func (l *linker) checkSwiftLoad(c *category) {
	class := c.extended.class
	if c.nonLazy && (class != nil && class.Swift || class == nil && !c.extended.missing && isSwiftSymbol(c.Class.Symbol)) {
		unless := ""
		if class != nil && class.unit.Object && c.unit.Object {
			unless = ", unless the linker merges it"
		}
		l.warn("+[%s(%s) load] in %s is in a category on a Swift class, so Apple's runtime aborts%s", c.extended.name, c.Name, c.unit.name, unless)
	}
}

// target finds the class that ref stands for, or makes a placeholder for it.
func (l *linker) target(u *unit, ref metadata.Ref) target {
	at := l.resolve(u, ref)
	if at.unit == nil {
		name := symbolClass(ref.Symbol)
		switch {
		case !at.unsure && ref.Weak:
			l.warn("%s lacks the class %s, which %s links weakly; the runtime drops its subclasses and categories", u.libraries[ref.Ordinal-1].name, name, u.name)
			return target{name: name, missing: true}
		case !at.unsure:
			l.warn("%s lacks the class %s, so dyld would refuse to load %s", u.libraries[ref.Ordinal-1].name, name, u.name)
		}
		return l.placeholder(name)
	}
	c := at.unit.classAt[at.address]
	if c == nil || c.Stub {
		description := fmt.Sprintf("<Swift class at %#x in %s>", at.address, at.unit.name)
		if c == nil { // a generic class, or a stub that was not understood
			return l.placeholder(cmp.Or(l.stubNames[at.place], descriptorClass(ref.Symbol), description))
		}
		if l.StubNames == nil {
			l.StubNames = map[string]string{}
		}
		l.StubNames[description] = c.name
	}
	if at.unit != u && !at.unit.Object {
		u.needs = append(u.needs, at.unit)
	}
	return target{name: c.name, class: c}
}

// placeholder declares a class that was not given, below its real ancestors. One
// whose ancestors are not known descends straight from NSObject.
func (l *linker) placeholder(name string) target {
	if !l.placed[name] {
		l.placed[name] = true
		super, known := system.Superclass(name)
		if super != "" {
			l.placeholder(super)
		}
		root := known && super == "" || name == swiftRoot
		l.Placeholders.Classes = append(l.Placeholders.Classes, objc.ClassDef{Name: name, Super: super, Root: root})
	}
	return target{name: name}
}

// indexGlobals keeps the first definition of each symbol.
func (l *linker) indexGlobals() {
	l.globals = make(map[global]place, len(l.objects))
	twice := 0
	for _, u := range l.objects {
		for _, symbol := range u.Globals {
			first, taken := l.globals[global{nil, symbol.Name}]
			if !taken {
				l.globals[global{nil, symbol.Name}] = place{u, symbol.Address}
				continue
			}
			if own := (global{u.source, symbol.Name}); first.unit.source != u.source && l.globals[own].unit == nil {
				l.globals[own] = place{u, symbol.Address}
			}
			if twice++; twice == 1 {
				l.warn("%s and %s both define the class %s; with -ObjC the linker refuses every such duplicate symbol", first.unit.name, u.name, symbolClass(symbol.Name))
			}
		}
	}
}

func (l *linker) resolve(u *unit, ref metadata.Ref) resolution {
	if symbol := u.Flat[ref.Address]; symbol != "" {
		ref.Import = metadata.Import{Symbol: symbol, Ordinal: metadata.FlatLookup}
	}
	if ref.Symbol == "" {
		return resolution{place: place{u, ref.Address}}
	}
	// Where two static libraries have a class, each is taken to mean its own.
	static := cmp.Or(l.globals[global{u.source, ref.Symbol}], l.globals[global{nil, ref.Symbol}])
	if u.Object && static.unit != nil {
		return resolution{place: static}
	}

	key, search := lookup{symbol: ref.Symbol}, l.flat
	if ref.Ordinal > 0 {
		if key.library = u.libraries[ref.Ordinal-1]; key.library == nil {
			return resolution{unsure: true}
		}
		search = []*unit{key.library}
	}
	at, known := l.imports[key]
	if !known {
		if at = exported(search, ref.Symbol, map[lookup]bool{}); key.library == nil && at.unit == nil {
			at = resolution{static, true}
		}
		l.imports[key] = at
	}
	return at
}

// exported finds a symbol in the first of the libraries that exports or
// re-exports it.
func exported(libraries []*unit, symbol string, tried map[lookup]bool) (none resolution) {
	for _, u := range libraries {
		if u == nil || tried[lookup{u, symbol}] {
			none.unsure = none.unsure || u == nil
			continue
		}
		ref := u.Exports.Find(symbol)
		if ref.Address != 0 {
			return resolution{place: place{u, ref.Address}}
		}
		var others []*unit
		for i, library := range u.Libraries {
			if ref.Ordinal == i+1 || ref.Symbol == "" && library.Reexport {
				others = append(others, u.libraries[i])
			}
		}
		if others != nil {
			tried[lookup{u, symbol}] = true
			at := exported(others, cmp.Or(ref.Symbol, symbol), tried)
			if at.unit != nil {
				return at
			}
			none.unsure = none.unsure || at.unsure
		}
	}
	return none
}
