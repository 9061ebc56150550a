package check

import (
	"slices"

	"github.com/objc/objc/source/internal/scan"
	"github.com/objc/objc/source/internal/syntax"
	"github.com/objc/objc/source/internal/types"
)

func (c *checker) implementation(item *syntax.Item) {
	impl := c.openImpl(item)
	class := impl.Class
	c.class = class
	c.addIvars(class, item.Ivars)
	self := types.InstanceOf(class.Name)
	defined := map[string]bool{}

	// The C declarations may use ivars that are synthesized, and the methods the
	// types that they declare, so types come first and bodies last.
	bodies := c.globals(item.Decls)
	for _, written := range item.Methods {
		m := c.declareMethod(written, self)
		key := methodKey(m.Class, m.Selector)
		if defined[key] {
			scan.Fail(written.Pos, "duplicate definition of method '%s'", m.Selector)
		}
		if defined[key] = true; class.methods[key] == nil {
			class.add(m)
		} else if m.Type.Elem.IsCounted() && written.Attributes == nil {
			m.family = class.methods[key].family
		}
		c.publish(m)
		f := impl.addMethod(m, written.Pos)
		if f.System = c.isSystem; written.Body != nil {
			c.define(f, written.Type, written.Body, m)
			bodies = append(bodies, f)
		}
	}
	if impl.Category != "" {
		c.categoryProperties(impl, item)
	} else if !c.isSystem || len(class.properties) > 0 && len(impl.Properties) == 0 || len(item.Ivars) > 0 {
		c.synthesize(impl, item, defined)
	}
	c.run(bodies)
	c.class = nil
}

// openImpl starts an @implementation. The library may write that of a class in several parts.
func (c *checker) openImpl(item *syntax.Item) *Impl {
	if item.IsCategory && (item.Category == "" || len(item.Ivars) > 0) {
		scan.Fail(item.Pos, "the @implementation of a category needs a name, and cannot have instance variables")
	}
	if sym, _ := c.scope.find(item.Name); sym == nil && !item.IsCategory {
		c.classInterface(&syntax.Item{Pos: item.Pos, Name: item.Name, Super: item.Super, SuperPos: item.SuperPos})
	}
	class := c.declaredClass(item.Name, item.Pos)
	impl := &Impl{Class: class, Category: item.Category, Pos: item.Pos}
	switch {
	case item.IsCategory:
	case c.isSystem && class.Main != nil:
		return class.Main
	case class.Main != nil:
		scan.Fail(item.Pos, "duplicate symbol: the class '%s' has two @implementations", class.Name)
	default:
		class.Main, class.nonLazy = impl, class.nonLazy || item.Attributes.Has("objc_nonlazy_class")
		for _, d := range class.own {
			for _, name := range d.protocols {
				impl.Protocols = appendOnce(impl.Protocols, name)
			}
		}
	}
	c.unit.Impls = append(c.unit.Impls, impl)
	return impl
}

func (impl *Impl) addMethod(m *Method, pos scan.Pos) *Func {
	owner := impl.Class.Name
	if impl.Category != "" {
		owner += "(" + impl.Category + ")"
	}
	f := &Func{Name: methodKey(m.Class, "["+owner+" "+m.Selector+"]"), Pos: pos, Type: m.Type, System: impl.Class.System && impl.Category == "",
		Selector: m.Selector, ClassMethod: m.Class, returnsOwned: m.family != noFamily, defined: true}
	impl.Methods = append(impl.Methods, f)
	return f
}

func (c *checker) categoryProperties(impl *Impl, item *syntax.Item) {
	for _, s := range item.Syntheses {
		if s.Ivar != "" {
			scan.Fail(s.Pos, "@synthesize is not allowed in a category's implementation")
		}
	}
	if d := impl.Class.categories[impl.Category]; d != nil {
		impl.Protocols = d.protocols
		c.listProperties(impl, d.properties, item, nil)
	}
}

// listProperties tells the runtime of the properties, and of those that the protocols bring.
func (c *checker) listProperties(impl *Impl, properties []*property, item *syntax.Item, ivars map[string]*Ivar) {
	properties = slices.Clip(properties)
	for protocol := range c.closure(impl.Protocols) {
		properties = append(properties, protocol.properties...)
	}
	listed := map[string]bool{}
	for _, p := range properties {
		if key := methodKey(p.options.Has("class"), p.name); !listed[key] {
			listed[key] = true
			dynamic := slices.ContainsFunc(item.Syntheses, func(s syntax.Synthesis) bool { return s.Property == p.name && s.Ivar == "" })
			impl.Properties = append(impl.Properties, p.info(ivars[key], dynamic))
		}
	}
}

// synthesize gives a class the ivars and accessors of its properties.
func (c *checker) synthesize(impl *Impl, item *syntax.Item, defined map[string]bool) {
	class := impl.Class
	explicit, ivars, handled := len(class.Ivars), map[string]*Ivar{}, map[string]bool{}
	back := func(p *property, name string) {
		ivar := class.ivar(name)
		if ivar == nil || ivar.class != class {
			ivar = &Ivar{Name: name, Type: p.storage(c.arc), class: class, private: true}
			class.Ivars = append(class.Ivars, ivar)
		}
		ivars[methodKey(false, p.name)] = ivar
		for _, m := range p.accessors(types.InstanceOf(class.Name)) {
			if !defined[methodKey(false, m.Selector)] {
				c.accessor(impl.addMethod(m, p.pos), p, ivar)
			}
		}
	}
	for _, s := range item.Syntheses {
		p, partial := c.findProperty(class, s.Property)
		if handled[s.Property] = true; p != nil && s.Ivar != "" {
			back(p, s.Ivar)
		} else if p == nil && !partial && s.Ivar != "" {
			scan.Fail(s.Pos, "there is no @property '%s' in the interface of '%s'", s.Property, class.Name)
		}
	}
	var all declarations
	for _, d := range class.own {
		all.properties = append(all.properties, d.properties...)
	}
	for _, first := range all.properties {
		p := all.property(first.name, false)
		if p == nil || handled[p.name] {
			continue
		}
		handled[p.name] = true
		inherited := class.Super.ownProperty(p.name)
		byHand := defined["-"+p.getter] && (p.readOnly() || defined["-"+p.setter])
		if !byHand && (inherited == nil || inherited.readOnly() && !p.readOnly()) {
			back(p, "_"+p.name)
		}
	}
	// Clang packs the synthesized ivars by size.
	slices.SortStableFunc(class.Ivars[explicit:], func(a, b *Ivar) int { return a.Type.Size() - b.Type.Size() })
	if len(class.own) > 0 {
		c.listProperties(impl, slices.Concat(all.properties[len(class.own[0].properties):], class.own[0].properties), item, ivars)
	}
	c.destructor(impl, item.Pos)
}

// ownProperty finds a property that a class or an ancestor implements itself. A category's does not count.
func (c *Class) ownProperty(name string) *property {
	for ; c != nil; c = c.Super {
		for _, d := range slices.Backward(c.own) {
			if p := d.property(name, false); p != nil {
				return p
			}
		}
	}
	return nil
}

// findProperty also reports whether the system may declare a property that is not found.
func (c *checker) findProperty(class *Class, name string) (_ *property, partial bool) {
	for d := range c.declarationsOf(receiver{Expr: constant(idType, 0), class: class}) {
		if p := d.property(name, false); p != nil {
			return p, false
		}
		partial = partial || d.partial
	}
	return nil, partial
}

func hiddenParams(f *Func) []*Var {
	for _, t := range f.Type.Params {
		f.Params = append(f.Params, &Var{Type: plain(t), InMemory: t.IsAggregate()})
	}
	return f.Params
}

// accessor writes the body of a synthesized getter or setter.
func (c *checker) accessor(f *Func, p *property, ivar *Ivar) {
	params := hiddenParams(f)
	slot := ivarOf(f.Pos, variable(params[0], f.Pos), ivar)
	simple := ivar.Type.IsScalar() && ivar.Type.Kind == p.typ.Kind && ivar.width <= 0
	if len(params) == 2 {
		f.Body = &Stmt{Kind: Return, Pos: f.Pos, X: slot}
		switch {
		case ivar.Type.Ownership == types.Weak:
			f.Body.X = &Expr{Op: LoadWeak, Pos: f.Pos, Type: p.typ, X: slot}
		case simple:
			f.Getter = ivar
		case p.typ.Kind == types.Struct:
			f.Body.X = &Expr{Op: Copy, Pos: f.Pos, Type: p.typ, X: c.convert(slot, p.typ)}
		default:
			f.Body.X = c.convert(slot, p.typ)
		}
		return
	}
	value := c.convert(variable(params[2], f.Pos), ivar.Type)
	switch {
	case p.options.Has("copy") && p.typ.IsObject():
		value = &Expr{Op: Send, Pos: f.Pos, Type: idType, Text: "copyWithZone:", X: value, List: []*Expr{constant(stringType, 0)}}
	case ivar.Type.Ownership == types.Weak:
		f.Body = eval(store(slot, weaken(value)))
		return
	case p.retains() && p.typ.IsObject() || ivar.Type.Ownership == types.Strong:
		value = owned(value)
	default:
		if f.Body = eval(store(slot, value)); simple {
			f.Setter = ivar
		}
		return
	}
	f.Body = eval(&Expr{Op: StoreStrong, Pos: f.Pos, Type: idType, X: slot, Y: value})
}

// destructor adds .cxx_destruct, in which ARC releases the ivars, the last one first.
func (c *checker) destructor(impl *Impl, pos scan.Pos) {
	managed := func(ivar *Ivar) bool { return ivar.Type.Ownership == types.Weak || ivar.Type.StrongOffsets() != nil }
	if !slices.ContainsFunc(impl.Class.Ivars, managed) {
		return
	}
	t := &types.Type{Kind: types.Func, Elem: voidType, Params: []*types.Type{idType, selType}}
	f := impl.addMethod(&Method{Selector: ".cxx_destruct", Type: t}, pos)
	self := variable(hiddenParams(f)[0], pos)
	f.Body = &Stmt{Kind: Block, Pos: pos}
	for _, ivar := range slices.Backward(impl.Class.Ivars) {
		for _, offset := range slices.Backward(ivar.Type.StrongOffsets()) {
			slot := &Expr{Op: Memory, Pos: pos, Type: idType, X: self, Ivar: ivar, Word: uint64(offset)}
			f.Body.List = append(f.Body.List, eval(&Expr{Op: StoreStrong, Pos: pos, Type: idType, X: slot, Y: constant(idType, 0)}))
		}
	}
}
