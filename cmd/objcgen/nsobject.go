package main

import (
	"go/types"
	"strings"

	"github.com/objc/objc"
)

// rootSelectors are the selectors that NSObject answers or the runtime sends, by
// their names in package objc. That package's own declarations give the signatures.
var rootSelectors = []struct {
	variable string
	selector objc.Selector
	side     int
}{
	{"SelLoad", objc.SelLoad, classSide},
	{"SelInitialize", objc.SelInitialize, classSide},
	{"SelResolveInstanceMethod", objc.SelResolveInstanceMethod, classSide},
	{"SelResolveClassMethod", objc.SelResolveClassMethod, classSide},
	{"SelAlloc", objc.SelAlloc, classSide},
	{"SelNew", objc.SelNew, classSide},
	{"SelInit", objc.SelInit, instanceSide},
	{"SelDealloc", objc.SelDealloc, instanceSide},
	{"SelCopy", objc.SelCopy, instanceSide},
	{"SelForwardingTarget", objc.SelForwardingTarget, instanceSide},
	{"SelForwardInvocation", objc.SelForwardInvocation, instanceSide},
	{"SelDoesNotRecognize", objc.SelDoesNotRecognize, instanceSide},
	{"SelClass", objc.SelClass, instanceSide},
	{"SelRespondsTo", objc.SelRespondsTo, instanceSide},
	{"SelIsKindOf", objc.SelIsKindOf, instanceSide},
	{"SelIsMemberOf", objc.SelIsMemberOf, instanceSide},
	{"SelConformsTo", objc.SelConformsTo, instanceSide},
	{"SelIsEqual", objc.SelIsEqual, instanceSide},
	{"SelHash", objc.SelHash, instanceSide},
	{"SelPerform", objc.SelPerform, instanceSide},
}

// root returns NSObject, as if it had been declared with directives.
func (p *program) root() *owner {
	if p.builtins != nil {
		return p.builtins
	}
	if p.runtime == nil { // so the package has no class, and that is being reported
		p.builtins = newOwner(types.NewTypeName(0, nil, "Object", nil), rootClass)
		p.builtins.related = true
		return p.builtins
	}
	p.builtins = newOwner(p.runtime.Scope().Lookup("Object").(*types.TypeName), rootClass)
	p.builtins.related = true
	for _, known := range rootSelectors {
		v := p.runtime.Scope().Lookup(known.variable)
		var vars []*types.Var
		for t := range v.Type().(*types.Named).TypeArgs().Types() {
			vars = append(vars, types.NewParam(0, nil, "", t))
		}
		last := len(vars) - 1
		sig := signature{params: vars[:last], results: vars[last:]}
		if result := vars[last].Type(); p.isRuntime(result, "Void") {
			sig.results = nil
		} else if p.isRuntime(result, "Result") {
			sig.results = []*types.Var{
				types.NewParam(0, nil, "", result.(*types.Named).TypeArgs().At(0)),
				types.NewParam(0, nil, "", types.Universe.Lookup("error").Type()),
			}
		}
		s, selector := p.builtins.sides[known.side], known.selector.Name()
		s.methods = append(s.methods, &method{side: s, pos: v.Pos(), name: strings.TrimSuffix(selector, ":"), selector: selector, sig: sig})
	}
	return p.builtins
}
