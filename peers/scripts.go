package main

import (
	_ "embed"
	"fmt"

	"github.com/dop251/goja"
	lua "github.com/yuin/gopher-lua"
)

// The interpreters run their loops inside the script, so they do not pay for
// crossing from Go. Each entry is a set-up and the term that is summed over i.

type script struct{ setUp, term string }

var (
	//go:embed scripts/richards.js
	jsRichards string
	//go:embed scripts/richards.lua
	luaRichards string
)

const jsClasses = `
class Root { constructor() { this.n = 1 } add(x) { return x + 1 } chain(x) { return x + 1 } }
class A extends Root { chain(x) { return super.chain(x) + 1 } }
class B extends A { chain(x) { return super.chain(x) + 1 } }
class C extends B { chain(x) { return super.chain(x) + 1 } }
const o = new Root(), leaf = new C(), name = "add"
`

var jsScripts = map[string]script{
	"send":  {term: "o.add(i)"},
	"eight": {"const eight = [0, 1, 2, 3, 4, 5, 6, 7].map(k => new (class extends C { add(x) { return x + k } }))", "eight[i & 7].add(i)"},
	"shuffled": {`const objects = [], receivers = [], messages = [], plus = x => x + 1
		for (let k = 0; k < 256; k++) {
			const c = class extends C {}
			for (let s = 0; s < 64; s++) c.prototype["mega" + s] = plus
			objects.push(new c())
		}
		shuffle((i, k, s) => { receivers[i] = objects[k]; messages[i] = "mega" + s })`, "receivers[i & 65535][messages[i & 65535]](i)"},
	"super":               {term: "leaf.chain(i)"},
	"name":                {term: "o[name](i & 127)"},
	"name-large":          {term: "o[name](i)"},
	"responds":            {term: "(o.absent ? 0 : 1)"},
	"allocate":            {term: "new Root().n"},
	"association-get":     {"const key = new WeakMap([[o, leaf]])", "key.get(o).n"},
	"association-replace": {"const key = new WeakMap(), values = [new C(), leaf]", "(key.set(o, values[i & 1]) ? 1 : 0)"},
	"richards":            {jsRichards, "richards()"},
}

func gojaSuite() suite {
	return scripted(jsScripts, func(s script) func(int) int {
		vm := goja.New()
		check(vm.Set("shuffle", shuffle))
		loop, err := vm.RunString(fmt.Sprintf(
			"(function () { 'use strict'; %s; %s; return function (n) { var sum = 0; for (var i = 0; i < n; i++) sum += %s; return sum } })()",
			jsClasses, s.setUp, s.term))
		check(err)
		call, _ := goja.AssertFunction(loop)
		return func(n int) int {
			sum, err := call(goja.Undefined(), vm.ToValue(n))
			check(err)
			return int(sum.ToInteger())
		}
	})
}

const luaClasses = `
local function class(super) local c = setmetatable({}, super); c.__index = c; return c end
local Root = class()
function Root.new() return setmetatable({n = 1}, Root) end
function Root:add(x) return x + 1 end
function Root:chain(x) return x + 1 end
local A = class(Root); function A:chain(x) return Root.chain(self, x) + 1 end
local B = class(A); function B:chain(x) return A.chain(self, x) + 1 end
local C = class(B); function C:chain(x) return B.chain(self, x) + 1 end
local o, leaf, name = Root.new(), setmetatable({}, C), "add"
`

var luaScripts = map[string]script{
	"send": {term: "o:add(i)"},
	"eight": {`local eight = {}
		for k = 0, 7 do local c = class(C); function c:add(x) return x + k end; eight[k + 1] = setmetatable({}, c) end`, "eight[i % 8 + 1]:add(i)"},
	"shuffled": {`local objects, receivers, messages = {}, {}, {}
		for k = 0, 255 do
			local c = class(C)
			for s = 0, 63 do c["mega" .. s] = Root.add end
			objects[k] = setmetatable({}, c)
		end
		shuffle(function (i, k, s) receivers[i + 1] = objects[k]; messages[i + 1] = "mega" .. s end)`, "receivers[i % 65536 + 1][messages[i % 65536 + 1]](o, i)"},
	"super":      {term: "leaf:chain(i)"},
	"name":       {term: "o[name](o, i % 128)"},
	"name-large": {term: "o[name](o, i)"},
	"responds":   {term: "(o.absent and 0 or 1)"},
	"allocate":   {term: "Root.new().n"},
	"richards":   {luaRichards, "richards()"},
}

func luaSuite() suite {
	return scripted(luaScripts, func(s script) func(int) int {
		vm := lua.NewState()
		vm.Register("shuffle", func(vm *lua.LState) int {
			f := lua.P{Fn: vm.Get(1)}
			shuffle(func(i, k, s int) { check(vm.CallByParam(f, lua.LNumber(i), lua.LNumber(k), lua.LNumber(s))) })
			return 0
		})
		check(vm.DoString(fmt.Sprintf("%s\n%s\nreturn function (n) local sum = 0; for i = 0, n - 1 do sum = sum + %s end; return sum end", luaClasses, s.setUp, s.term)))
		loop := lua.P{Fn: vm.Get(-1), NRet: 1}
		return func(n int) int {
			check(vm.CallByParam(loop, lua.LNumber(n)))
			defer vm.Pop(1)
			return int(vm.ToNumber(-1))
		}
	})
}

func scripted(scripts map[string]script, compile func(script) func(int) int) suite {
	all := suite{}
	for name, s := range scripts {
		all[name] = func() func(int) int { return compile(s) }
	}
	return all
}
