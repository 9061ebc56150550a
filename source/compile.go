package source

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/objc/objc/source/internal/check"
	"github.com/objc/objc/source/internal/library"
	"github.com/objc/objc/source/internal/scan"
	"github.com/objc/objc/source/internal/syntax"
)

// A File is a source file or a header, in UTF-8.
type File struct {
	// Name is a path with forward slashes. A file that ends in .m, .mm or .c is
	// compiled. Any other is only there to be imported.
	Name string
	Text []byte

	Library string // the library that it is linked into, or "" for the executable
	NoARC   bool   // it counts by hand
}

// Options say how a program is built. The zero Options are the usual ones.
type Options struct {
	Name  string // of the executable; "main" if it is empty
	Merge bool   // link as ld64 does, which merges categories into their classes

	Macros map[string]string // defined in every file, as by -D
	Prefix string            // a header that every file imports first

	// Header is asked for a header that is not among the files, with the name of
	// the file that imports it. It reports false if there is none.
	Header func(importer, name string) (File, bool)
}

// A Program is source that has been checked. It can be started any number of
// times, also at once.
type Program struct {
	options Options
	files   scan.FileSet
	checked *check.Program
	units   []unit
	own     []*scan.File // the program's files, as they are read
}

type unit struct {
	*check.Unit
	name, library string
}

// A compilation is a Program that is being built.
type compilation struct {
	*Program
	given     []File
	byBase    map[string][]int // indexes into given, by the last part of the name in lower case
	read      map[string]*scan.File
	system    scan.Preprocessor
	typeNames syntax.Scope
	tokens    []scan.Token // of the latest file
	parsed    []parsedFile
	parts     library.Parts
	foreign   bool // the present file imports a header of the system's that the library does not stand in for
}

// Compile checks the files, whose order is the link order. The executable links
// the libraries in the order in which the files name them. The error is an
// [*Error], for the first mistake.
func Compile(files []File, o Options) (_ *Program, err error) {
	o.Name = cmp.Or(o.Name, "main")
	c := &compilation{Program: &Program{options: o, checked: check.NewProgram()}, given: files,
		byBase: map[string][]int{}, read: map[string]*scan.File{}}
	var current string
	defer func() {
		if r := recover(); r != nil {
			mistake, ok := r.(*scan.Error)
			if !ok {
				mistake = &scan.Error{Message: fmt.Sprint("internal error in ", current, ": ", r)}
			}
			if path.Ext(current) == ".mm" {
				mistake.Message += " (" + check.Lacks("C++, which a .mm file may have,") + ")"
			}
			err = c.errorAt(mistake.Pos, mistake.Message)
		}
	}()
	for i, f := range files {
		base := strings.ToLower(path.Base(f.Name))
		c.byBase[base] = append(c.byBase[base], i)
	}
	core := parsedCore()
	c.files, c.typeNames.Outer = core.files.Extend(), &core.typeNames
	c.system = scan.Preprocessor{Files: &c.files, Base: &core.macros}

	// The library is checked while the program is parsed.
	var checking sync.WaitGroup
	checking.Go(func() { c.checked.AddSystem(core.items) })
	defer checking.Wait()
	for _, f := range files {
		switch current = f.Name; strings.ToLower(path.Ext(f.Name)) {
		case ".m", ".c", ".mm":
			c.parse(f)
		case ".cpp", ".cc", ".cxx", ".swift":
			scan.Fail(0, "%s: %s", f.Name, check.Lacks("C++ or Swift"))
		}
	}
	checking.Wait()
	for i, f := range c.parsed {
		if current, c.parsed[i] = f.Name, (parsedFile{}); f.Name == "" {
			c.checked.AddSystem(f.items)
		} else {
			c.units = append(c.units, unit{c.checked.Add(f.items, check.Settings{ARC: !f.NoARC, Foreign: f.foreign}), f.Name, f.Library})
		}
	}
	if current = ""; len(c.units) == 0 {
		scan.Fail(0, "there is no .m or .c file to compile")
	}
	c.link()
	return c.Program, nil
}

// A parsedFile is a source file, or with no name, a part of the library.
type parsedFile struct {
	File
	items   []*syntax.Item
	foreign bool
}

// A parsedLibrary is the part of the library that every program has. It is never changed.
type parsedLibrary struct {
	files     scan.FileSet
	macros    scan.Preprocessor
	typeNames syntax.Scope
	items     []*syntax.Item
}

var parsedCore = sync.OnceValue(func() *parsedLibrary {
	core := new(parsedLibrary)
	core.macros.Files = &core.files
	core.items = parseSystem(library.Core(), &core.macros, &core.typeNames)
	return core
})

func parseSystem(sources []library.Source, p *scan.Preprocessor, typeNames *syntax.Scope) []*syntax.Item {
	var files []*scan.File
	for _, s := range sources {
		files = append(files, p.Files.Add(s.Name, s.Text, true))
	}
	var splitting sync.WaitGroup
	for _, f := range files {
		splitting.Go(func() { f.Tokens() })
	}
	splitting.Wait()
	return syntax.Parse(p.Run(nil, files...), typeNames, p.Open)
}

func (c *compilation) parse(f File) {
	var defines strings.Builder
	c.foreign = false
	for _, name := range slices.Sorted(maps.Keys(c.options.Macros)) {
		defines.WriteString("#define " + name + " " + c.options.Macros[name] + "\n")
	}
	if !f.NoARC {
		defines.WriteString("#define __has_feature_objc_arc , 1\n#define __has_feature_objc_arc_weak , 1\n")
	}
	if c.options.Prefix != "" {
		defines.WriteString("#import \"" + c.options.Prefix + "\"\n")
	}
	p := scan.Preprocessor{Files: &c.files, Base: &c.system, Include: c.include}
	c.tokens = p.Run(c.tokens, c.files.Add("<options>", []byte(defines.String()), false), c.file(f))
	items := syntax.Parse(c.tokens, &syntax.Scope{Outer: &c.typeNames}, nil)
	c.parsed = append(c.parsed, parsedFile{f, items, c.foreign})
}

func (c *compilation) file(f File) *scan.File {
	if c.read[f.Name] == nil {
		c.read[f.Name] = c.files.Add(f.Name, f.Text, false)
		c.own = append(c.own, c.read[f.Name])
		if parts := c.parts.For(c.read[f.Name].Text); len(parts) > 0 {
			c.parsed = append(c.parsed, parsedFile{items: parseSystem(parts, &c.system, &c.typeNames)})
		}
	}
	return c.read[f.Name]
}

// include finds a header as Xcode does: beside the importer, or else anywhere
// in the project, and whatever the case of its name.
func (c *compilation) include(from *scan.File, name string, angled bool) (*scan.File, bool) {
	if angled && library.HasHeader(name) {
		return nil, true
	}
	candidates := c.byBase[strings.ToLower(path.Base(name))]
	for _, i := range candidates {
		if strings.EqualFold(path.Clean(c.given[i].Name), path.Join(path.Dir(from.Name), name)) {
			return c.file(c.given[i]), true
		}
	}
	if c.options.Header != nil {
		if f, ok := c.options.Header(from.Name, name); ok {
			return c.file(f), true
		}
	}
	if len(candidates) > 0 && !library.HasHeader(name) {
		return c.file(c.given[candidates[0]]), true
	}
	c.foreign = c.foreign || !library.HasHeader(name)
	return nil, angled || library.HasHeader(name)
}

// link reports what the linker would: a class that is built on, but is not there.
func (c *compilation) link() {
	c.checked.Link()
	for _, u := range c.units {
		for _, impl := range u.Impls {
			needed := impl.Class.Super
			if impl.Category != "" {
				needed = impl.Class
			}
			if needed != nil && needed.Main == nil {
				scan.Fail(impl.Pos, "undefined symbol: the class '%s' has no @implementation in the files that were given", needed.Name)
			}
		}
	}
}

// Definition returns the place of the @implementation of a class, or of one of
// its categories. It is zero if the program has none.
func (p *Program) Definition(class, category string) Position {
	for _, u := range p.units {
		for _, impl := range u.Impls {
			if impl.Class.Name == class && impl.Category == category {
				return p.position(impl.Pos)
			}
		}
	}
	return Position{}
}

// Texts returns the text of each file that was read, by name, as positions count its lines.
func (p *Program) Texts() map[string]string {
	all := map[string]string{}
	for _, f := range p.own {
		all[f.Name] = f.Text
	}
	return all
}
