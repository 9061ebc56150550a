package main

import (
	"go/types"
	"slices"
	"strings"
)

// A signature is a method's Go type, less its receiver.
type signature struct {
	params, results []*types.Var
	variadic        bool
}

func signatureOf(f *types.Signature) signature {
	return signature{slices.Collect(f.Params().Variables()), slices.Collect(f.Results().Variables()), f.Variadic()}
}

// typ returns the signature as a function type with no names in it.
func (s signature) typ() *types.Signature {
	unnamed := func(vars []*types.Var) *types.Tuple {
		vars = slices.Clone(vars)
		for i, v := range vars {
			vars[i] = types.NewParam(v.Pos(), v.Pkg(), "", v.Type())
		}
		return types.NewTuple(vars...)
	}
	return types.NewSignatureType(nil, nil, nil, unnamed(s.params), unnamed(s.results), s.variadic)
}

func (s signature) equal(other signature) bool { return types.Identical(s.typ(), other.typ()) }

// packsArguments reports whether the arguments travel in a struct that embeds objc.Tuple.
func (s signature) packsArguments() bool { return s.variadic || len(s.params) > 3 }

// canFail reports whether the results travel in an objc.Result.
func (s signature) canFail() bool {
	return len(s.results) > 1 && types.Identical(s.results[len(s.results)-1].Type(), types.Universe.Lookup("error").Type())
}

// values returns the results, less the error of a Result. Several travel in a struct.
func (s signature) values() []*types.Var {
	if s.canFail() {
		return s.results[:len(s.results)-1]
	}
	return s.results
}

// spell writes a signature for a message to the user.
func (p *program) spell(s signature) string {
	return types.TypeString(s.typ(), func(pkg *types.Package) string {
		if pkg == p.target.Types {
			return ""
		}
		return pkg.Name()
	})
}

// canName reports whether the target package can write t.
func (p *program) canName(t types.Type) bool {
	all := func(vars ...*types.Var) bool {
		return !slices.ContainsFunc(vars, func(v *types.Var) bool { return v.IsField() && !p.canSee(v) || !p.canName(v.Type()) })
	}
	switch t := t.(type) {
	case interface { // a named type or an alias
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	}:
		for arg := range t.TypeArgs().Types() {
			if !p.canName(arg) {
				return false
			}
		}
		return p.canSee(t.Obj()) && p.canImport(t.Obj().Pkg())
	case *types.Map:
		return p.canName(t.Key()) && p.canName(t.Elem())
	case interface{ Elem() types.Type }:
		return p.canName(t.Elem())
	case *types.Struct:
		return all(slices.Collect(t.Fields())...)
	case *types.Signature:
		s := signatureOf(t)
		return all(s.params...) && all(s.results...)
	case *types.Interface:
		for m := range t.ExplicitMethods() {
			if !p.canSee(m) || !p.canName(m.Type()) {
				return false
			}
		}
		return !slices.ContainsFunc(slices.Collect(t.EmbeddedTypes()), func(e types.Type) bool { return !p.canName(e) })
	}
	return t != types.Typ[types.Invalid]
}

func (p *program) canSee(obj types.Object) bool {
	return obj.Exported() || obj.Pkg() == nil || obj.Pkg() == p.target.Types
}

// canImport applies Go's rule for internal packages.
func (p *program) canImport(pkg *types.Package) bool {
	if pkg == nil {
		return true
	}
	path := "/" + pkg.Path() + "/"
	i := strings.LastIndex(path, "/internal/")
	return i < 0 || i > 0 && strings.HasPrefix("/"+p.target.PkgPath+"/", path[:i+1])
}
