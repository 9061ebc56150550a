package main

import (
	"fmt"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// declare claims a name at the top level of the package, for what stands at cause.
func (w *writer) declare(name string, cause token.Pos) string {
	if obj := w.userName(name); obj != nil {
		w.clash(obj.Pos(), name, cause)
	} else {
		w.claim(name, cause)
	}
	return name
}

// userName returns what the package, or an import in one of its files, calls name.
func (w *writer) userName(name string) types.Object {
	scope := w.target.Types.Scope()
	for file := range scope.Children() {
		if obj := file.Lookup(name); obj != nil {
			return obj
		}
	}
	return scope.Lookup(name)
}

// member claims a method's name on a side's Go type.
func (w *writer) member(s *side, name string, cause token.Pos) string {
	full := s.goName() + "." + name
	if pos, written := s.others[name]; written {
		w.clash(pos, full, cause)
	} else if s.index == classSide && name == "Class" {
		w.errorf(cause, "name clash: %s is the field that holds the class; rename the method, and keep its selector with //objc:method class", full)
	} else if obj := w.shadowed(s, name); obj != nil {
		w.clash(obj.Pos(), full, cause)
	} else {
		w.claim(full, cause)
	}
	return name
}

// shadowed returns the field or method of the user's that a new method would get in
// the way of. To cover a method of some other embedded type is ordinary Go.
func (w *writer) shadowed(s *side, name string) types.Object {
	if s.index == classSide {
		return nil
	}
	obj, path, _ := types.LookupFieldOrMethod(s.typ.Type(), true, w.target.Types, name)
	if obj == nil {
		return nil
	}
	_, isMethod := obj.(*types.Func)
	generated := filepath.Base(w.fset.Position(obj.Pos()).Filename) == outputName
	if isMethod && len(path) > 1 && (path[0] != 0 || generated || obj.Pkg() == w.runtime) {
		return nil
	}
	return obj
}

func (w *writer) claim(name string, cause token.Pos) {
	if first, taken := w.claimed[name]; taken {
		w.errorf(cause, "name clash: objcgen writes %s for this, and also for %s; rename one", name, w.where(first))
	}
	w.claimed[name] = cause
}

// clash reports at the user's declaration, or if that is in another package, at the cause.
func (w *writer) clash(users token.Pos, name string, cause token.Pos) {
	if w.isLocal(users) {
		w.errorf(users, "name clash: objcgen writes %s for the declaration at %s; rename one", name, w.where(cause))
	} else {
		w.errorf(cause, "name clash: objcgen writes %s for this, but the name is taken at %s; rename one", name, w.where(users))
	}
}

// importName returns what the output calls a package, and sees that it is imported.
func (w *writer) importName(pkg *types.Package) string {
	if pkg == w.target.Types {
		return ""
	}
	if _, ok := w.imports[pkg.Path()]; !ok {
		name := pkg.Name()
		for n := 2; w.target.Types.Scope().Lookup(name) != nil || w.importNames[name] || slices.Contains(localNames, name); n++ {
			name = fmt.Sprint(pkg.Name(), n)
		}
		w.imports[pkg.Path()], w.importNames[name] = name, true
	}
	return w.imports[pkg.Path()]
}

func (w *writer) typeName(t types.Type) string { return types.TypeString(t, w.importName) }

// qualified spells a name that pkg declares.
func (w *writer) qualified(pkg *types.Package, name string) string {
	return strings.TrimPrefix(w.importName(pkg)+"."+name, ".")
}

// localNames are the variables that the output's functions declare.
var localNames = []string{"self", "route", "next", "arguments", "results", "err", "rt", "class", "name"}

var identifier = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// parameterNames returns the user's names for m's parameters, except where one is
// missing or would hide something that a generated body needs.
func (w *writer) parameterNames(m *method, s *side) []string {
	needed := slices.Concat([]string{"", "_", "self", "route", "next", "results", "err", "nil", w.objc},
		identifier.FindAllString(w.typeName(m.sig.typ()), -1))
	for o := s.owner; o != nil; o = o.ancestor {
		needed = append(needed, o.typ.Name(), o.typ.Pkg().Name(), w.imports[o.typ.Pkg().Path()])
	}
	needed = append(needed, m.side.goName())
	if m.property != nil {
		needed = append(needed, m.property.storage.Name())
	}
	names := make([]string, len(m.sig.params))
	for i, v := range m.sig.params {
		name := v.Name()
		for n := i + 1; slices.Contains(needed, name) || token.IsExported(name) || strings.HasPrefix(name, "objc"); n++ {
			name = fmt.Sprint("arg", n)
		}
		names[i], needed = name, append(needed, name)
	}
	return names
}

// like gives a name that is built on an owner's that owner's visibility.
func like(o *owner, prefix string) string {
	if o.typ.Exported() {
		return capital(prefix) + o.typ.Name()
	}
	return prefix + capital(o.typ.Name())
}

// private names something that only the output uses.
func private(role string, s *side, name string) string {
	return "objc" + role + "_" + s.goName() + "_" + name
}
