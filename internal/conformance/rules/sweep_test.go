package rules_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
)

// The sweep calls every exported function and method with every combination of
// sound and unsound arguments. badinput_test.go checks what they answer.

type obj = *objc.Object

var functions = map[string]any{
	"Alloc": objc.Alloc[Animal], "New": objc.New[Animal], "As": objc.As[Animal], "SetClass": objc.SetClass,
	"Perform": objc.Perform, "Retain": objc.Retain, "Release": objc.Release, "RetainCount": objc.RetainCount,
	"GetAssociation": objc.GetAssociation, "SetAssociation": objc.SetAssociation, "RemoveAssociations": objc.RemoveAssociations,
	"NewKey": objc.NewKey[any], "MakeWeak": objc.MakeWeak[objc.ID], "LayoutOf": objc.LayoutOf[any], "ResultOf": objc.ResultOf[int],
	"LoadGroups": objc.LoadGroups, "NewRuntime": objc.NewRuntime, "NewOverlay": objc.NewOverlay, "NewSel": objc.NewSel, "NewScriptSel": objc.NewScriptSel[int], "LookupSel": objc.LookupSel,
	"NewSel0": objc.NewSel0[int], "NewSel1": objc.NewSel1[int, int], "NewSel2": objc.NewSel2[int, int, int], "NewSel3": objc.NewSel3[int, int, int, int],
	"NewGuard": objc.NewGuard[objc.Sel0[string]],
	"Before0":  hook.Before0[obj, string], "After0": hook.After0[obj, string], "Around0": hook.Around0[obj, string],
	"Before1": hook.Before1[obj, obj, bool], "After1": hook.After1[obj, obj, bool], "Around1": hook.Around1[obj, obj, bool],
	"Before2": hook.Before2[obj, int, int, int], "After2": hook.After2[obj, int, int, int], "Around2": hook.Around2[obj, int, int, int],
	"Before3": hook.Before3[obj, int, int, int, int], "After3": hook.After3[obj, int, int, int, int], "Around3": hook.Around3[obj, int, int, int, int],
}

// forms returns p, and its nil, zero and copied forms.
func forms[T any](p *T) []any { return []any{p, (*T)(nil), new(T), copyOf(p)} }

// specimens returns values to serve as receivers and as arguments.
func specimens(t *testing.T) (all []any) {
	w, theirs := zoo(t), zoo(t)
	image := &objc.Image{Categories: []category{{Class: "Animal", Methods: methods{says(speak, "")}}}}
	require.NoError(t, w.Load(image))
	class, cat, dead, disposed := w.Class("Animal"), w.animal("cat"), w.new("Stone"), w.pair("NSObject", "Disposed")
	orphan, method, overlay := w.new("Disposed"), class.Method("speak"), must(objc.NewOverlay(cat))
	w.release(dead)
	require.NoError(t, errors.Join(disposed.Dispose(), overlay.Attach(says(speak, ""))))
	protocol := objc.ProtocolDef{Name: "P", Required: selectors{speak}}
	all = slices.Concat(
		forms(w.Runtime), forms(class), forms(&cat.Object), forms(method), forms(overlay), forms(image),
		forms(class.Categories()[0]), forms(must(w.RegisterProtocol(protocol))),
		[]any{class.Metaclass(), w.pair("NSObject", "Pair"), disposed, orphan, dead, method.IMP(), method.List(), speak.Below(overlay), objc.MakeWeak(dead)},
		[]any{theirs.Runtime, theirs.Class("Dog"), theirs.new("Dog"), theirs.Class("Dog").Method("speak"), theirs.Class("Dog").Image()},
		[]any{must(theirs.RegisterProtocol(protocol)), must(objc.NewOverlay(theirs.Class("Dog")))})
	fakes := impostors(w)
	for _, name := range slices.Sorted(maps.Keys(fakes)) {
		all = append(all, fakes[name])
	}
	all = slices.Concat(all, forms(objc.NewKey[any]("key", objc.RetainAtomic)), forms(&objc.Invocation{Sel: speak.Sel()}), []any{
		(*Dog)(nil), new(node), "speak", "Animal", new(objc.Error), objc.LayoutOf[int](), objc.CopyAtomic, objc.Weak,
		speak, speak.Sel(), speak.Super(""), objc.NewScriptSel[int]("speak"), objc.NewScriptSel[int]("speak").Impl(new(int)), objc.SelIsEqual, add, objc.NewSel3[int, int, int, int]("a:b:c:"), says(other, ""), speak.Impl(1),
		objc.ProtocolDef{Name: "Q", Protocols: []string{""}, Required: selectors{nil, objc.Sel{}}}, label.Property(),
		&objc.Image{Classes: make([]objc.ClassDef, 1), Categories: make([]category, 1), Protocols: make([]objc.ProtocolDef, 1), Binds: map[string]*objc.Image{"": nil}},
		objc.Linker{}, objc.Conflict{}, objc.Result[int]{},
		objc.Policy(99), objc.EventKind(99), objc.Reason(99), objc.AttachCase(99), objc.ListKind(99), objc.Origin(99), objc.ProbeKind(99), objc.MethodKind(99),
	})
	for _, v := range all {
		if typ := reflect.TypeOf(v); typ.Kind() == reflect.Struct && isOurs(typ) {
			all = append(all, reflect.Zero(typ).Interface())
		}
	}
	return all
}

func isOurs(t reflect.Type) bool { return t.PkgPath() == reflect.TypeFor[objc.Sel]().PkgPath() }

func indirect(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// sweep calls f with args and then every choice of the remaining arguments.
func sweep(t *testing.T, f reflect.Value, pool []any, args ...reflect.Value) {
	typ := f.Type()
	last := len(args) == typ.NumIn()-1 && typ.IsVariadic()
	if last || len(args) == typ.NumIn() {
		if err := try(f, args); err != nil && !errors.As(err, new(*objc.Error)) {
			require.Failf(t, "not an *objc.Error", "%v with %v: %v", typ, args, err)
		}
		if !last {
			return
		}
	}
	param := typ.In(len(args))
	if last {
		param = param.Elem()
	}
	choices := []reflect.Value{reflect.Zero(param)}
	if param.Kind() == reflect.Func && param.NumOut() == 0 {
		choices = append(choices, reflect.MakeFunc(param, func([]reflect.Value) []reflect.Value { return nil }))
	}
	for _, v := range pool {
		if reflect.TypeOf(v).AssignableTo(param) {
			choices = append(choices, reflect.ValueOf(v))
		}
	}
	for _, choice := range choices {
		sweep(t, f, pool, append(args, choice)...)
	}
}

// try calls f, and any iterator or function that it returns. It gives the error or panic.
func try(f reflect.Value, args []reflect.Value) (err error) {
	defer func() {
		if r := recover(); r != nil {
			if err, _ = r.(error); err == nil {
				err = fmt.Errorf("panic: %v", r)
			}
		}
	}()
	for _, result := range f.Call(args) {
		switch r := result.Interface().(type) {
		case error:
			err = r
		case func():
			r()
		default:
			if result.Kind() == reflect.Func && result.Type().CanSeq() {
				_ = slices.Collect(result.Seq())
			}
		}
	}
	return err
}

func TestSweep_Functions(t *testing.T) {
	for name, f := range functions {
		t.Run(name, func(t *testing.T) { sweep(t, reflect.ValueOf(f), specimens(t)) })
	}
}

func TestSweep_Methods(t *testing.T) {
	swept := map[reflect.Type]bool{}
	for _, specimen := range specimens(t) {
		typ := reflect.TypeOf(specimen)
		if swept[typ] || !isOurs(indirect(typ)) {
			continue
		}
		swept[typ] = true
		for method := range typ.Methods() {
			if method.IsExported() {
				t.Run(indirect(typ).Name()+"."+method.Name, func(t *testing.T) {
					pool := specimens(t)
					for _, receiver := range pool {
						if reflect.TypeOf(receiver) == typ {
							sweep(t, method.Func, pool, reflect.ValueOf(receiver))
						}
					}
				})
			}
		}
	}
}

// Guards and routes do not check for zero values. guard_test.go gives them bad input.
var unchecked = []string{"Guard", "Route"}

func TestSweep_LeavesOutNothingThatIsExported(t *testing.T) {
	var types []string
	for _, v := range specimens(t) {
		name, _, _ := strings.Cut(indirect(reflect.TypeOf(v)).Name(), "[")
		types = append(types, name)
	}
	var exported []string
	for _, path := range append(must(filepath.Glob("../../../*.go")), must(filepath.Glob("../../../hook/*.go"))...) {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		for _, decl := range must(parser.ParseFile(token.NewFileSet(), path, nil, 0)).Decls {
			if f, ok := decl.(*ast.FuncDecl); !ok || !f.Name.IsExported() {
				continue
			} else if strings.HasPrefix(f.Name.Name, "Follow") || f.Recv != nil && slices.Contains(unchecked, receiverName(f.Recv.List[0].Type).Name) {
				continue
			} else if f.Recv == nil {
				exported = append(exported, f.Name.Name)
				assert.True(t, functions[f.Name.Name] != nil, "%s is not swept", f.Name)
			} else if name := receiverName(f.Recv.List[0].Type); name.IsExported() {
				assert.Contains(t, types, name.Name)
			}
		}
	}
	assert.Len(t, exported, len(functions))
}

func receiverName(typ ast.Expr) *ast.Ident {
	for node := range ast.Preorder(typ) {
		if name, ok := node.(*ast.Ident); ok {
			return name
		}
	}
	return nil
}
