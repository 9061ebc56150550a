package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

const runtimePath = "github.com/objc/objc"

// load reads the package in dir and all that it imports, from source.
//
// Nothing here needs any output of objcgen. The package's own is hidden, and other
// packages' classes are learned from their directives. So packages can be generated
// in any order, and type errors are expected: only those in a declaration that is
// needed count.
func load(dir string) (*program, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	p := &program{fset: token.NewFileSet(), classes: map[*types.TypeName]*owner{}}
	found, err := packages.Load(&packages.Config{
		Mode:    packages.LoadAllSyntax,
		Dir:     dir,
		Fset:    p.fset,
		Overlay: map[string][]byte{filepath.Join(dir, outputName): []byte("//go:build ignore\n\npackage hidden\n")},
		ParseFile: func(fset *token.FileSet, name string, source []byte) (*ast.File, error) {
			file, err := parser.ParseFile(fset, name, source, parser.ParseComments|parser.SkipObjectResolution)
			if file != nil && !strings.Contains(string(source), "super") {
				dropBodies(file)
			}
			return file, err
		},
	}, ".")
	if err != nil {
		return nil, err
	}
	if len(found) != 1 {
		return nil, fmt.Errorf("%s holds no Go package", dir)
	}
	p.target = found[0]
	if err := p.checkLoaded(); err != nil {
		return nil, err
	}
	for pkg := range packages.Postorder(found) {
		if pkg.PkgPath == runtimePath {
			p.runtime = pkg.Types
		} else if pkg == p.target || p.runtime != nil && pkg.TypesInfo != nil {
			p.packages = append(p.packages, pkg)
		}
	}
	p.checkUnread()
	return p, nil
}

// dropBodies spares the type checker most of its work. All that objcgen wants from
// a body is the super sends that it names.
func dropBodies(file *ast.File) {
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Body != nil {
			f.Body.List = nil
		}
	}
}

// checkLoaded returns the errors that leave nothing to go on: bad syntax, or a
// package or an import that is not there.
func (p *program) checkLoaded() error {
	for _, name := range p.target.GoFiles {
		_, err := parser.ParseFile(p.fset, name, nil, parser.SkipObjectResolution)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			p.mistakes = append(p.mistakes, mistake{list[0].Pos, list[0].Msg})
		}
	}
	if len(p.mistakes) > 0 {
		return p.mistakes
	}
	var failures []error
	for pkg := range packages.Postorder([]*packages.Package{p.target}) {
		for _, e := range pkg.Errors {
			if e.Kind == packages.ListError && (pkg == p.target || len(pkg.GoFiles) == 0) {
				failures = append(failures, errors.New(strings.TrimPrefix(e.Error(), "-: ")))
			}
		}
	}
	return errors.Join(failures...)
}

// checkUnread reports directives in the package's tests, and in files that this
// platform leaves out. They would otherwise be passed over in silence.
func (p *program) checkUnread() {
	entries, _ := os.ReadDir(p.target.Dir)
	for _, e := range entries {
		name := filepath.Join(p.target.Dir, e.Name())
		isTest := strings.HasSuffix(name, "_test.go")
		if e.Name() == outputName || !isTest && !slices.Contains(p.target.IgnoredFiles, name) {
			continue
		}
		file, err := parser.ParseFile(p.fset, name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil || strings.TrimSuffix(file.Name.Name, "_test") != p.target.Name {
			continue
		}
		if all := directivesOf(file); len(all) > 0 {
			p.errorf(all[0].pos, "objcgen does not read test files, or files that a build constraint leaves out: move this to an ordinary file")
		}
	}
}
