package check

import (
	"github.com/objc/objc/source/internal/scan"
	"github.com/objc/objc/source/internal/syntax"
	"github.com/objc/objc/source/internal/types"
)

// globals declares names outside any function. It returns the functions whose
// bodies are still to be checked.
func (c *checker) globals(decls []*syntax.Decl) (bodies []*Func) {
	for _, d := range decls {
		if f := c.global(d, c.resolve(d.Type)); f != nil {
			bodies = append(bodies, f)
		}
	}
	return bodies
}

func (c *checker) global(d *syntax.Decl, t *types.Type) *Func {
	switch {
	case d.Name == "":
	case d.Storage == syntax.Typedef:
		c.scope.declare(d.Name, &symbol{typ: t})
	case t.Kind == types.Func:
		return c.declareFunc(d, t)
	default:
		c.declareStatic(d, t)
	}
	return nil
}

// earlier returns the symbol that a declaration declares again, or nil.
func (c *checker) earlier(d *syntax.Decl, isFunc bool) *symbol {
	sym := c.scope.names[d.Name]
	if sym == nil && d.Storage == syntax.Extern {
		if outer, in := c.scope.find(d.Name); outer != nil && in.block == nil && in != c.system {
			sym = outer
		}
	}
	if sym == nil && c.isShared(d) {
		sym = c.externs[d.Name]
	}
	if sym != nil && (isFunc && sym.function == nil || !isFunc && (sym.variable == nil || !sym.variable.Static)) {
		scan.Fail(d.Pos, "redefinition of '%s' as a different kind of symbol", d.Name)
	}
	return sym
}

// isShared reports whether a declaration names something that other files can see.
func (c *checker) isShared(d *syntax.Decl) bool {
	return !c.isSystem && d.Storage != syntax.Static && !d.Inline
}

func (c *checker) declareFunc(d *syntax.Decl, t *types.Type) *Func {
	sym := &symbol{typ: t, function: &Func{Name: d.Name, Pos: d.Pos, Type: t, System: c.isSystem}}
	if old := c.earlier(d, true); old != nil {
		sym.function = old.function
	} else if c.isShared(d) {
		c.externs[d.Name] = sym
	}
	c.scope.declare(d.Name, sym)
	f := sym.function
	f.returnsOwned = f.returnsOwned || d.Attributes.Has("ns_returns_retained")
	if d.Attributes.Has("constructor") {
		c.unit.Constructors = appendOnce(c.unit.Constructors, f)
	}
	if d.Attributes.Has("destructor") {
		c.unit.Destructors = appendOnce(c.unit.Destructors, f)
	}
	if d.Body == nil {
		f.defined = f.defined || c.isSystem
		return nil
	}
	if f.defined && !c.isSystem {
		scan.Fail(d.Pos, "duplicate symbol: the function '%s' is defined twice", d.Name)
	}
	f.Pos, f.Type = d.Pos, t
	c.define(f, d.Type, d.Body, nil)
	return f
}

func (c *checker) declareStatic(d *syntax.Decl, t *types.Type) {
	t = c.held(t)
	sym := &symbol{variable: &Var{Name: d.Name, Pos: d.Pos, Type: t, Static: true, InMemory: true}}
	if old := c.earlier(d, false); old != nil {
		sym = old
	} else if c.isShared(d) {
		c.externs[d.Name] = sym
	}
	c.scope.declare(d.Name, sym)
	v := sym.variable
	if d.Storage == syntax.Extern && d.Init == nil {
		return
	}
	if c.mustBeComplete(d.Pos, t); v.Init == nil {
		v.Defined, v.Type = true, t
	}
	if d.Init == nil {
		return
	}
	if v.Init != nil && v.Pos != d.Pos {
		scan.Fail(d.Pos, "duplicate symbol: the variable '%s' is defined twice", d.Name)
	}
	outer := c.fn
	c.fn = &function{Func: new(Func), constant: true}
	if outer != nil {
		c.fn.Name = outer.Name
	}
	v.Pos, v.Init = d.Pos, c.initialize(v, d.Init)
	c.fn = outer
}

// local declares a name inside a function, and returns what the declaration does.
func (c *checker) local(d *syntax.Decl) []*Expr {
	var t *types.Type
	switch {
	case d.Type.Kind == syntax.AutoType && d.Init != nil:
		inferred := *decayed(c.typeOf(d.Init))
		inferred.Const, inferred.Ownership = d.Type.Const, d.Type.Ownership
		t = &inferred
	case d.Type.Kind == syntax.ArrayType && d.Type.X != nil && d.Storage == syntax.Plain && c.isVariable(d.Type.X):
		return c.variableArray(d)
	default:
		t = c.resolve(d.Type)
	}
	if d.Name == "" || t.Kind == types.Func || d.Storage != syntax.Plain && d.Storage != syntax.ByRef {
		c.global(d, t)
		return nil
	}
	if t.Kind == types.Struct && !t.Record.Complete { // such as struct timeval
		t = &types.Type{Kind: types.Missing, Name: Lacks("'" + t.String() + "' is not defined, or")}
	}
	c.mustBeComplete(d.Pos, t)
	v := c.declareLocal(d.Name, d.Pos, c.held(t))
	v.ByRef = d.Storage == syntax.ByRef
	v.InMemory = v.InMemory || v.ByRef
	var steps []*Expr
	switch {
	case d.Init != nil:
		steps = append(steps, c.full(func() *Expr { return c.initialize(v, d.Init) }))
	case t.Kind == types.Array && t.Len < 0:
		scan.Fail(d.Pos, "the array '%s' needs a size or an initializer", d.Name)
	case t.IsScalar():
		steps = append(steps, store(variable(v, d.Pos), constant(t, 0)))
	}
	if name, ok := d.Attributes["cleanup"]; ok {
		sym, _ := c.scope.find(name)
		if sym == nil || sym.function == nil {
			scan.Fail(d.Pos, "the cleanup '%s' is not a function", name)
		}
		steps = append(steps, &Expr{Op: Defer, Pos: d.Pos, Type: voidType, Func: sym.function, X: address(variable(v, d.Pos))})
	}
	return steps
}

// isVariable reports whether the length of an array is known only at run time.
func (c *checker) isVariable(length *syntax.Expr) bool {
	n := c.full(func() *Expr { return c.value(length) })
	return n.Op != Const && n.Type.IsInteger()
}

func (c *checker) declareLocal(name string, pos scan.Pos, t *types.Type) *Var {
	v := c.newVar(name, pos, t)
	c.scope.block.Vars = append(c.scope.block.Vars, v)
	c.bind(v)
	return v
}

func (c *checker) newVar(name string, pos scan.Pos, t *types.Type) *Var {
	return &Var{Name: name, Pos: pos, Type: t, InMemory: t.IsAggregate(), owner: c.fn.Func}
}

func (c *checker) bind(v *Var) {
	if v.Name == "" {
		return
	}
	if c.scope.names[v.Name] != nil {
		scan.Fail(v.Pos, "redefinition of '%s'", v.Name)
	}
	c.scope.declare(v.Name, &symbol{variable: v})
}

// variableArray declares "T name[n]" as a pointer to memory that ends with the block.
func (c *checker) variableArray(d *syntax.Decl) []*Expr {
	elem := c.resolve(d.Type.Elem)
	if elem.Kind == types.Missing {
		c.declareLocal(d.Name, d.Pos, elem)
		return nil
	}
	c.mustBeComplete(d.Pos, elem)
	length := c.declareLocal("", d.Pos, sizeType)
	measure := c.full(func() *Expr {
		return store(variable(length, d.Pos), binary(d.Pos, "*", cast(c.value(d.Type.X), sizeType), constant(sizeType, uint64(elem.Size()))))
	})
	v := c.declareLocal(d.Name, d.Pos, types.PointerTo(c.held(elem)))
	c.scope.names[d.Name].length = length
	return []*Expr{measure, store(variable(v, d.Pos), &Expr{Op: Alloca, Pos: d.Pos, Type: v.Type, X: variable(length, d.Pos), Text: d.Name})}
}

// An initialization collects the stores that set up one variable.
type initialization struct {
	*checker
	root   *Expr
	stores []*Expr
	length int // of the outermost array, as far as it has been filled
}

// initialize returns what gives v its first value. It settles the length of an array that states none.
func (c *checker) initialize(v *Var, x *syntax.Expr) *Expr {
	in := &initialization{checker: c, root: variable(v, x.Pos)}
	if lack := firstLacking(in.root); lack != nil {
		return lack
	}
	if v.Type.IsAggregate() && (x.Kind == syntax.Braces || x.Kind == syntax.CString) {
		in.stores = append(in.stores, &Expr{Op: Zero, Pos: x.Pos, Type: voidType, X: in.root})
	}
	in.fill(in.root, &[]*syntax.Expr{x}, false)
	if v.Type.Kind == types.Array && v.Type.Len < 0 {
		v.Type = &types.Type{Kind: types.Array, Elem: v.Type.Elem, Len: in.length}
		in.root.Type = v.Type
	}
	if len(in.stores) == 1 && v.Type.Const && v.Type.IsNumber() && in.stores[0].Op == Store && in.stores[0].Y.Op == Const {
		v.constant = in.stores[0].Y
	}
	return sequence(in.stores...)
}

// fill sets target from the first of *rest. If elided is set, an aggregate that
// has no braces of its own takes as many of them as it needs.
func (in *initialization) fill(target *Expr, rest *[]*syntax.Expr, elided bool) {
	x, t := (*rest)[0], target.Type
	switch {
	case x.Kind == syntax.Braces && x.Type == nil:
		*rest = (*rest)[1:]
		list := x.List
		switch {
		case t.IsAggregate() && !(len(list) == 1 && isText(t, list[0])):
			in.members(target, &list, true)
		case len(list) > 0:
			in.fill(target, &list, false)
		default:
			in.stores = append(in.stores, in.assign(target, constant(intType, 0)))
		}
	case isText(t, x):
		*rest = (*rest)[1:]
		n := len(x.Text) + 1
		if target == in.root {
			in.length = n
		}
		if t.Len >= 0 {
			n = min(n, t.Len)
		}
		bytes := &types.Type{Kind: types.Array, Elem: t.Elem, Len: n}
		in.stores = append(in.stores, store(memory(x.Pos, target, 0, bytes), &Expr{Op: CString, Pos: x.Pos, Type: bytes, Text: x.Text}))
	case elided && t.IsAggregate() && (t.Kind == types.Array || in.typeOf(x).Kind != types.Struct && in.typeOf(x).Kind != types.Missing):
		before := len(*rest)
		if in.members(target, rest, false); len(*rest) == before {
			*rest = (*rest)[1:]
		}
	case t.Kind == types.Array:
		scan.Fail(x.Pos, "an array must be initialized with a list in braces")
	default:
		*rest = (*rest)[1:]
		in.stores = append(in.stores, in.assign(target, in.value(x)))
	}
}

func isText(t *types.Type, x *syntax.Expr) bool {
	return x.Kind == syntax.CString && t.Kind == types.Array && t.Elem.Size() == 1
}

// members fills the elements or fields of target in order. braced says that the
// list is target's own, and so may have designators.
func (in *initialization) members(target *Expr, rest *[]*syntax.Expr, braced bool) {
	t := target.Type
	for i := 0; len(*rest) > 0; i++ {
		x := (*rest)[0]
		switch {
		case x.Kind == syntax.Designated && !braced:
			return
		case x.Kind == syntax.Designated:
			i, *rest = in.designated(target, x), (*rest)[1:]
		case t.Kind == types.Array && (t.Len < 0 || i < t.Len):
			in.fill(in.element(target, x.Pos, uint64(i)), rest, true)
		case t.Kind == types.Struct && i < len(t.Record.Fields) && (i == 0 || !t.Record.Union):
			in.fill(field(x.Pos, target, t.Record.Fields[i]), rest, true)
		case braced:
			*rest = (*rest)[1:] // clang only warns of an excess element
		default:
			return
		}
	}
}

func (in *initialization) element(array *Expr, pos scan.Pos, i uint64) *Expr {
	t := array.Type
	if t.Len >= 0 && i >= uint64(t.Len) || i >= uint64(maxSize/max(t.Elem.Size(), 1)) {
		scan.Fail(pos, "the index is past the end of the array")
	}
	if array == in.root {
		in.length = max(in.length, int(i)+1)
	}
	return memory(pos, array, int(i)*t.Elem.Size(), t.Elem)
}

// designated fills what a designator names, and returns its index.
func (in *initialization) designated(target *Expr, x *syntax.Expr) (index int) {
	var part *Expr
	switch t := target.Type; {
	case x.X != nil && t.Kind == types.Array:
		i := in.integer(x.X)
		part, index = in.element(target, x.Pos, i), int(i)
	case x.X == nil && t.Kind == types.Struct:
		part = in.member(x.Pos, target, x.Text)
		for i, f := range t.Record.Fields {
			if f.Name == x.Text {
				index = i
			}
		}
	default:
		scan.Fail(x.Pos, "the designator does not suit '%v'", t)
	}
	if x.Y.Kind == syntax.Designated {
		in.designated(part, x.Y)
	} else {
		in.fill(part, &[]*syntax.Expr{x.Y}, true)
	}
	return index
}
