package check

import (
	"math"
	"slices"

	"github.com/objc/objc/source/internal/scan"
	"github.com/objc/objc/source/internal/syntax"
	"github.com/objc/objc/source/internal/types"
)

// maxSize is the largest type, in bytes.
const maxSize = 1 << 28

var (
	voidType   = types.Of(types.Void)
	boolType   = types.Of(types.Bool)
	intType    = types.Of(types.Int)
	longType   = types.Of(types.Long)
	sizeType   = types.Of(types.ULong)
	idType     = types.Of(types.Object)
	classType  = types.Of(types.Class)
	selType    = types.Of(types.Selector)
	stringType = types.PointerTo(types.Of(types.Char))
)

// resolve returns the type that t spells.
func (c *checker) resolve(t *syntax.Type) *types.Type {
	if t.Shared {
		if c.resolved[t] == nil {
			c.resolved[t] = c.qualified(t)
		}
		return c.resolved[t]
	}
	return c.qualified(t)
}

func (c *checker) qualified(t *syntax.Type) *types.Type {
	r := c.unqualified(t)
	if t.Const || t.Ownership != 0 {
		qualified := *r
		if qualified.Const = r.Const || t.Const; t.Ownership != 0 {
			qualified.Ownership = t.Ownership
		}
		return &qualified
	}
	return r
}

func (c *checker) unqualified(t *syntax.Type) *types.Type {
	switch t.Kind {
	case syntax.BasicType:
		return types.Of(t.Basic)
	case syntax.NamedType:
		return c.namedType(t)
	case syntax.StructType, syntax.EnumType:
		// The declarators of one declaration share this node, and must not each define it.
		r := c.resolved[t]
		if r == nil {
			r = c.tagged(t)
			c.resolved[t] = r
		}
		return r
	case syntax.TypeOf:
		if t.Elem != nil {
			return c.resolve(t.Elem)
		}
		return c.typeOf(t.X)
	case syntax.PointerType:
		return c.pointerTo(t)
	case syntax.BlockType:
		fn := c.resolve(t.Elem)
		if fn.Kind != types.Func {
			scan.Fail(t.Pos, "a block must have the type of a function")
		}
		base := t.Elem
		for base.Elem != nil {
			base = base.Elem
		}
		return &types.Type{Kind: types.Block, Elem: fn, Ownership: base.Ownership}
	case syntax.ArrayType:
		return c.arrayOf(t)
	case syntax.FuncType:
		return c.signature(t)
	}
	scan.Fail(t.Pos, "__auto_type needs a plain variable with an initializer")
	return nil
}

// typeOf checks an expression that is never run. A block does not capture what it names.
func (c *checker) typeOf(x *syntax.Expr) *types.Type {
	outer := c.fn
	c.fn = &function{Func: new(Func), unevaluated: true}
	if outer != nil {
		c.fn.method, c.fn.Name = outer.method, outer.Name
	}
	t := c.expr(x).Type
	c.fn = outer
	return t
}

func (c *checker) namedType(t *syntax.Type) *types.Type {
	sym, _ := c.lookUp(t.Name)
	switch {
	case sym == nil && c.mayBeSystem(t.Name):
		return &types.Type{Kind: types.Missing, Name: Lacks("the type '"+t.Name+"'") + c.suggest(t.Name)}
	case sym == nil:
		scan.Fail(t.Pos, "unknown type name '%s'%s", t.Name, c.suggest(t.Name))
	case !sym.isType():
		scan.Fail(t.Pos, "'%s' is not a type", t.Name)
	case t.Angled == nil:
		return sym.typ
	}
	r := *sym.typ
	r.Protocols, r.Arguments = slices.Clip(r.Protocols), nil
	for _, a := range t.Angled {
		if sym, _ := c.scope.find(a.Name); a.Kind == syntax.NamedType && a.Angled == nil && (sym == nil || sym.typ == nil || sym.typ.Kind == types.Interface) {
			r.Protocols = append(r.Protocols, a.Name)
		} else {
			r.Arguments = append(r.Arguments, c.resolve(a))
		}
	}
	return &r
}

func (c *checker) pointerTo(t *syntax.Type) *types.Type {
	elem := c.resolve(t.Elem)
	if name := t.Elem.Name; elem.Kind == types.Missing && t.Elem.Kind == syntax.NamedType && name[0] < '_' && name != "FILE" {
		elem = &types.Type{Kind: types.Interface, Name: name, Ownership: elem.Ownership}
	}
	switch {
	case elem.Kind == types.Interface:
		object := *elem
		object.Kind, object.Const = types.Object, false
		return &object
	case elem.Kind == types.Struct && elem.Record.Name == "objc_selector":
		return selType
	}
	return types.PointerTo(elem)
}

func (c *checker) arrayOf(t *syntax.Type) *types.Type {
	r := &types.Type{Kind: types.Array, Elem: c.resolve(t.Elem), Len: -1}
	if r.Elem.Kind == types.Missing {
		return r.Elem
	}
	if c.mustBeComplete(t.Pos, r.Elem); t.X == nil {
		return r
	}
	n := c.value(t.X)
	switch {
	case firstLacking(n) != nil:
		return firstLacking(n).Type
	case !n.Type.IsInteger():
		scan.Fail(t.X.Pos, "the size of an array must be an integer, not '%v'", n.Type)
	case n.Op != Const:
		return &types.Type{Kind: types.Missing, Name: Lacks("an array of variable length, other than a local of one dimension,")}
	case n.Word > maxSize || int64(n.Word)*int64(r.Elem.Size()) > maxSize:
		scan.Fail(t.X.Pos, "the size of the array is negative, or over the limit of %d MB", maxSize>>20)
	}
	r.Len = int(n.Word)
	return r
}

func (c *checker) mustBeComplete(pos scan.Pos, t *types.Type) {
	switch {
	case t.Kind == types.Interface:
		scan.Fail(pos, "an object cannot be declared without a pointer; did you mean '%s *'?", t.Name)
	case t.Kind == types.Void || t.Kind == types.Func || t.Kind == types.Struct && !t.Record.Complete:
		scan.Fail(pos, "'%v' is an incomplete type", t)
	}
}

// signature resolves a function's type. leading are its hidden parameters.
func (c *checker) signature(t *syntax.Type, leading ...*types.Type) *types.Type {
	fn := &types.Type{Kind: types.Func, Variadic: t.Variadic, Loose: t.Loose, Params: slices.Grow(leading, len(t.Members))}
	if t.Elem != nil {
		if fn.Elem = c.resolve(t.Elem); fn.Elem.Kind == types.Interface || fn.Elem.Kind == types.Array || fn.Elem.Kind == types.Func {
			scan.Fail(t.Elem.Pos, "a function or method cannot return '%v'; did you mean a pointer?", fn.Elem)
		}
	}
	for _, d := range t.Members {
		written := d.Type
		if written.Kind == syntax.ArrayType {
			written = &syntax.Type{Kind: syntax.PointerType, Pos: written.Pos, Elem: written.Elem}
		}
		p := decayed(c.resolve(written))
		if p.Kind != types.Struct {
			c.mustBeComplete(d.Pos, p)
		}
		fn.Params = append(fn.Params, p)
	}
	return fn
}

func decayed(t *types.Type) *types.Type {
	switch t.Kind {
	case types.Array:
		return types.PointerTo(t.Elem)
	case types.Func:
		return types.PointerTo(t)
	}
	return t
}

// held returns the type of a variable, ivar or field that is declared as t.
func (c *checker) held(t *types.Type) *types.Type {
	switch {
	case t.Kind == types.Array:
		array := *t
		array.Elem = c.held(t.Elem)
		return &array
	case t.IsCounted() && t.Ownership == types.Unstated && c.arc:
		return t.Owned(types.Strong)
	case t.IsCounted() && t.Ownership == types.Strong && !c.arc:
		return t.Owned(types.Unstated)
	}
	return t
}

func (c *checker) tagged(t *syntax.Type) *types.Type {
	key := "struct " + t.Name
	if t.Kind == syntax.EnumType {
		key = "enum " + t.Name
	}
	sym, in := c.scope.find(key)
	if sym == nil || t.Name == "" || t.Defined && in != c.scope {
		sym = &symbol{typ: intType}
		if t.Kind == syntax.StructType {
			sym.typ = &types.Type{Kind: types.Struct, Record: &types.Record{Name: t.Name, Union: t.Union}}
		}
		c.scope.declare(key, sym)
	}
	switch {
	case t.Kind == syntax.EnumType:
		c.enum(t, sym)
	case t.Defined:
		c.record(t, sym.typ.Record)
	}
	return sym.typ
}

func (c *checker) record(t *syntax.Type, r *types.Record) {
	if r.Complete {
		scan.Fail(t.Pos, "redefinition of 'struct %s'", t.Name)
	}
	for _, d := range t.Members {
		field := c.held(c.resolve(d.Type))
		c.mustBeComplete(d.Pos, field)
		if r.Add(d.Name, field, c.width(d, field), t.Packed); r.Size > maxSize {
			scan.Fail(d.Pos, "the struct is over the limit of %d MB", maxSize>>20)
		}
	}
	r.Complete = true
}

// width returns the width of a bit-field, or -1.
func (c *checker) width(d *syntax.Decl, t *types.Type) int {
	if d.Width == nil {
		return -1
	}
	n := c.integer(d.Width)
	if !t.IsInteger() || n > uint64(8*t.Size()) {
		scan.Fail(d.Width.Pos, "a bit-field must be an integer, and no wider than its type")
	}
	return int(n)
}

func (c *checker) enum(t *syntax.Type, sym *symbol) {
	if t.Elem != nil {
		if sym.typ = c.resolve(t.Elem); !sym.typ.IsInteger() {
			scan.Fail(t.Elem.Pos, "an enum must be based on an integer type")
		}
	} else if t.Defined {
		sym.typ = types.Of(types.UInt)
	}
	next := constant(longType, 0)
	for _, d := range t.Members {
		if d.Init != nil {
			if next = c.value(d.Init); next.Op != Missing {
				next = constant(longType, c.integer(d.Init))
			}
		}
		of := sym.typ
		if n := int64(next.Word); t.Elem == nil {
			if of = intType; n < math.MinInt32 || n > math.MaxUint32 {
				of, sym.typ = longType, longType
			} else if n > math.MaxInt32 {
				of = sym.typ
			} else if n < 0 {
				sym.typ = intType
			}
		}
		if c.scope.declare(d.Name, &symbol{constant: cast(next, of)}); next.Op == Const {
			next = constant(longType, next.Word+1)
		}
	}
}

// integer evaluates an integer constant expression.
func (c *checker) integer(x *syntax.Expr) uint64 {
	e := c.value(x)
	if e.Op == Missing {
		scan.Fail(e.Pos, "%s", e.Text)
	}
	if e.Op != Const || !e.Type.IsInteger() {
		scan.Fail(x.Pos, "expected an integer constant")
	}
	return e.Word
}
