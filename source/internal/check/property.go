package check

import (
	"cmp"

	"github.com/objc/objc/source/internal/scan"
	"github.com/objc/objc/source/internal/syntax"
	"github.com/objc/objc/source/internal/types"
)

type property struct {
	name, getter, setter string
	pos                  scan.Pos
	typ                  *types.Type
	options              syntax.Attributes
	optional             bool
	system               bool
	arc                  bool
}

func (c *checker) declareProperty(written *syntax.Property) *property {
	if written.Name == "" {
		scan.Fail(written.Pos, "a property needs a name")
	}
	p := &property{name: written.Name, pos: written.Pos, typ: c.resolve(written.Type), options: written.Options, optional: written.Optional, arc: c.arc, system: c.isSystem}
	p.getter, p.setter = cmp.Or(p.options["getter"], p.name), cmp.Or(p.options["setter"], setterName(p.name))
	if c.mustBeComplete(p.pos, p.typ); p.typ.Kind == types.Array {
		scan.Fail(p.pos, "a property cannot be an array")
	}
	for _, option := range []string{"strong", "retain", "copy", "weak"} {
		if p.options.Has(option) && (p.typ.IsNumber() || p.typ.Kind == types.Struct) {
			scan.Fail(p.pos, "a property with '%s' must be an object, not '%v'", option, p.typ)
		}
	}
	return p
}

func (p *property) readOnly() bool { return p.options.Has("readonly") }

func (p *property) isWeak() bool { return p.options.Has("weak") || p.typ.Ownership == types.Weak }

// retains reports whether the setter retains what it is given.
func (p *property) retains() bool {
	unowned := p.options.Has("assign") || p.options.Has("unsafe_unretained") || p.typ.Ownership == types.Unretained || p.isWeak()
	return p.options.Has("strong") || p.options.Has("retain") || p.arc && p.typ.IsCounted() && !unowned
}

// storage returns the type of the ivar that is synthesized for p.
func (p *property) storage(arc bool) *types.Type {
	switch t := plain(p.typ); {
	case !t.IsCounted():
		return t
	case p.isWeak():
		return t.Owned(types.Weak)
	case !arc:
		return t
	case p.retains() || p.options.Has("copy"):
		return t.Owned(types.Strong)
	default:
		return t.Owned(types.Unretained)
	}
}

// accessors declares the getter and, unless p is read-only, the setter.
func (p *property) accessors(self *types.Type) []*Method {
	method := func(selector string, result *types.Type, params ...*types.Type) *Method {
		t := &types.Type{Kind: types.Func, Elem: result, Params: append([]*types.Type{self, selType}, params...)}
		return &Method{Selector: selector, Type: t, Class: p.options.Has("class"), Optional: p.optional, system: p.system}
	}
	all := []*Method{method(p.getter, plain(p.typ))}
	if !p.readOnly() {
		all = append(all, method(p.setter, voidType, plain(p.typ)))
	}
	return all
}

// info spells the attributes in clang's order.
func (p *property) info(ivar *Ivar, dynamic bool) PropertyInfo {
	s := "T" + p.typ.EncodeProperty()
	add := func(wanted bool, attribute string) {
		if wanted {
			s += "," + attribute
		}
	}
	add(p.readOnly(), "R")
	add(p.options.Has("copy"), "C")
	add(p.options.Has("retain") || p.retains() && !p.readOnly() && !p.options.Has("copy"), "&")
	add(p.isWeak(), "W")
	add(dynamic, "D")
	add(p.options.Has("nonatomic"), "N")
	add(p.options.Has("getter"), "G"+p.getter)
	add(p.options.Has("setter"), "S"+p.setter)
	if ivar != nil {
		s += ",V" + ivar.Name
	}
	return PropertyInfo{p.name, s, p.options.Has("class")}
}
