package check

import (
	"iter"
	"slices"
	"strings"

	"github.com/objc/objc/internal/system"
	"github.com/objc/objc/source/internal/scan"
	"github.com/objc/objc/source/internal/syntax"
	"github.com/objc/objc/source/internal/types"
)

// declarations are what one @interface or @protocol declares, or all of those for a class.
type declarations struct {
	methods    map[string]*Method // by methodKey
	ordered    []*Method
	properties []*property
	protocols  []string
	partial    bool // the system has more than is declared here

	// Only a class has these: the parts that it is made of.
	own        []*declarations // the @interface and then its extensions
	categories map[string]*declarations
}

func methodKey(class bool, selector string) string {
	if class {
		return "+" + selector
	}
	return "-" + selector
}

func (d *declarations) add(m *Method) {
	if d.methods == nil {
		d.methods = map[string]*Method{}
	}
	key := methodKey(m.Class, m.Selector)
	if old := d.methods[key]; old != nil && !m.system {
		m.hidden = old
	}
	d.methods[key] = m
}

// property returns the latest declaration of a property, or nil.
func (d *declarations) property(name string, class bool) *property {
	for _, p := range slices.Backward(d.properties) {
		if p.name == name && p.options.Has("class") == class {
			return p
		}
	}
	return nil
}

func (c *Class) ivar(name string) *Ivar {
	for ; c != nil; c = c.Super {
		for _, ivar := range c.Ivars {
			if ivar.Name == name {
				return ivar
			}
		}
	}
	return nil
}

func (c *Class) descendsFrom(other *Class) bool {
	for c != nil && c != other {
		c = c.Super
	}
	return c != nil
}

// declarationsOf yields all that is declared for a receiver, the nearest first.
func (c *checker) declarationsOf(r receiver) iter.Seq[*declarations] {
	return func(yield func(*declarations) bool) {
		protocols := slices.Clip(r.Type.Protocols)
		for class := r.class; class != nil; class = class.Super {
			if !yield(&class.declarations) {
				return
			}
			protocols = append(protocols, class.protocols...)
		}
		for p := range c.closure(protocols) {
			if !yield(&p.declarations) {
				return
			}
		}
	}
}

// closure yields the named protocols, and all that they incorporate, once each.
func (c *checker) closure(names []string) iter.Seq[*Protocol] {
	return func(yield func(*Protocol) bool) {
		seen := map[string]bool{}
		for queue := slices.Clip(names); len(queue) > 0; queue = queue[1:] {
			if !seen[queue[0]] {
				p := c.protocol(queue[0])
				if seen[p.Name], queue = true, append(queue, p.protocols...); !yield(p) {
					return
				}
			}
		}
	}
}

// protocol returns the named protocol. One that is never declared is empty.
func (c *checker) protocol(name string) *Protocol {
	p := c.protocols[name]
	if p == nil {
		p = &Protocol{Name: name, System: syntax.LooksSystem(name)}
		p.partial = p.System
		c.protocols[name], c.Protocols = p, append(c.Protocols, p)
	}
	return p
}

func (c *checker) declareClassName(name string) *Class {
	class := c.classes[name]
	if class == nil {
		class = &Class{Name: name}
		c.classes[name] = class
	}
	c.scope.declare(name, &symbol{typ: &types.Type{Kind: types.Interface, Name: name}})
	return class
}

// systemClass returns a class of Apple's. One that the library does not declare
// is empty, and has its real place in the hierarchy if that is known.
func (c *checker) systemClass(name string) *Class {
	class := c.classes[name]
	if class == nil {
		class = &Class{Name: name}
		c.classes[name] = class
	}
	if !class.declared {
		super, known := system.Superclass(name)
		if class.declared, class.System, class.partial = true, true, true; !known {
			super = "NSObject"
		}
		if super != "" {
			class.Super = c.systemClass(super)
		}
		class.Main = &Impl{Class: class}
		c.Classes, c.Library.Impls = append(c.Classes, class), append(c.Library.Impls, class.Main)
	}
	return class
}

// declaredClass returns a class whose @interface is needed.
func (c *checker) declaredClass(name string, pos scan.Pos) *Class {
	sym, _ := c.lookUp(name)
	if sym != nil && sym.isType() && sym.typ.Kind == types.Interface {
		name = sym.typ.Name
	}
	switch class := c.classes[name]; {
	case sym != nil && class != nil && class.declared:
		return class
	case syntax.LooksSystem(name) && (c.suggest(name) == "" || sym != nil) || c.foreign && sym == nil:
		return c.systemClass(name)
	case sym != nil && class != nil:
		scan.Fail(pos, "'%s' is only declared with @class; import its header", name)
	}
	scan.Fail(pos, "cannot find interface declaration for '%s'%s", name, c.suggest(name))
	return nil
}

func (c *checker) classInterface(item *syntax.Item) {
	var class *Class
	if item.IsCategory {
		class = c.declaredClass(item.Name, item.Pos)
	} else {
		class = c.declareClass(item)
	}
	c.run(c.globals(item.Decls))
	d, fresh := c.header(item, class)
	if !fresh {
		return
	}
	if item.Category == "" {
		class.own = append(class.own, d)
		c.addIvars(class, item.Ivars)
	} else {
		if len(item.Ivars) > 0 {
			scan.Fail(item.Ivars[0].Pos, "instance variables may not be placed in categories")
		}
		if class.categories == nil {
			class.categories = map[string]*declarations{}
		}
		class.categories[item.Category] = d
	}
	for _, m := range d.ordered {
		class.add(m)
	}
	class.properties, class.protocols = append(class.properties, d.properties...), append(class.protocols, d.protocols...)
}

func (c *checker) declareClass(item *syntax.Item) *Class {
	var super *Class
	if item.Super != "" {
		super = c.declaredClass(item.Super, item.SuperPos)
	}
	class := c.declareClassName(item.Name)
	switch {
	case class.pos == item.Pos:
	case class.declared && class.System && !c.isSystem:
		scan.Fail(item.Pos, "duplicate interface definition for class '%s', which is one of the system's", item.Name)
	case class.declared && (c.scope.names["@"+item.Name] != nil || class.Super != super):
		scan.Fail(item.Pos, "duplicate interface definition for class '%s'", item.Name)
	case class.declared: // another file has its own copy of the interface
		class.pos = item.Pos
	default:
		class.Super, class.pos, class.declared, class.System = super, item.Pos, true, c.isSystem
		class.parameters, class.partial = item.Parameters, c.isSystem && super != nil
		c.Classes = append(c.Classes, class)
	}
	class.nonLazy = class.nonLazy || item.Attributes.Has("objc_nonlazy_class")
	c.scope.declare("@"+item.Name, &symbol{})
	return class
}

func (c *checker) addIvars(class *Class, decls []*syntax.Decl) {
	for _, d := range decls {
		t := c.held(c.resolve(d.Type))
		c.mustBeComplete(d.Pos, t)
		if old := class.ivar(d.Name); old != nil && old.class == class && len(class.own) > 1 || d.Name == "" {
			continue
		} else if old != nil && (old.class == class || !old.private) {
			scan.Fail(d.Pos, "duplicate instance variable '%s'", d.Name)
		}
		class.Ivars = append(class.Ivars, &Ivar{Name: d.Name, Type: t, class: class, width: c.width(d, t), private: d.Private, public: d.Public})
	}
}

// header returns what an @interface or @protocol declares, and whether this is
// the first file to import it.
func (c *checker) header(item *syntax.Item, class *Class) (d *declarations, fresh bool) {
	// A macro can put several at one position.
	key := headerKey{item.Pos, item.Name, item.Category}
	if d = c.headers[key]; d == nil {
		d, fresh = new(declarations), true
		c.headers[key] = d
		outer, self := c.scope, idType
		c.scope = &scope{outer: outer}
		if class != nil {
			self = types.InstanceOf(class.Name)
			for i, name := range slices.Concat(item.Parameters, class.parameters) {
				c.scope.declare(name, &symbol{typ: &types.Type{Kind: types.Object, Parameter: i%max(len(class.parameters), 1) + 1}})
			}
		}
		c.members(item, d, self)
		c.scope = outer
	}
	for _, m := range d.ordered {
		c.publish(m)
	}
	return d, fresh
}

type headerKey struct {
	pos            scan.Pos
	name, category string
}

func (c *checker) members(item *syntax.Item, d *declarations, self *types.Type) {
	for _, p := range item.Protocols {
		if sym, _ := c.scope.find(p.Name); p.Kind == syntax.NamedType && (sym == nil || sym.typ == nil || sym.typ.Kind == types.Interface) {
			d.protocols = append(d.protocols, c.protocol(p.Name).Name)
		}
	}
	for _, m := range item.Methods {
		d.ordered = append(d.ordered, c.declareMethod(m, self))
	}
	for _, written := range item.Properties {
		p := c.declareProperty(written)
		d.properties = append(d.properties, p)
		for _, m := range p.accessors(self) {
			if !slices.ContainsFunc(d.ordered[:len(item.Methods)], func(o *Method) bool { return o.Selector == m.Selector && o.Class == m.Class }) {
				d.ordered = append(d.ordered, m)
			}
		}
	}
}

// publish makes a method known to messages whose receiver has no class.
func (c *checker) publish(m *Method) {
	if c.visible[m.Selector] == nil {
		c.visible[m.Selector] = m
	}
	if c.methods[m.Selector] == nil {
		c.methods[m.Selector] = m
	}
}

func (c *checker) declareMethod(m *syntax.Method, self *types.Type) *Method {
	if m.Class {
		self = classType
	}
	t := c.signature(m.Type, self, selType)
	return &Method{Selector: m.Selector, Type: t, Class: m.Class, Optional: m.Optional, system: c.isSystem, family: familyOf(m.Selector, m.Class, t.Elem, m.Attributes)}
}

func (c *checker) protocolDeclaration(item *syntax.Item) {
	c.run(c.globals(item.Decls))
	d, fresh := c.header(item, nil)
	p := c.protocol(item.Name)
	if !fresh || p.Methods != nil {
		return
	}
	for inherited := range c.closure(d.protocols) {
		if inherited == p {
			scan.Fail(item.Pos, "the protocol '%s' incorporates itself", p.Name)
		}
	}
	p.declarations, p.Methods, p.System = *d, d.ordered, c.isSystem
	for _, m := range d.ordered {
		p.add(m)
	}
	for _, property := range d.properties {
		p.Properties = append(p.Properties, property.info(nil, false))
	}
}

func setterName(property string) string {
	if property[0] >= 'a' && property[0] <= 'z' {
		property = strings.ToUpper(property[:1]) + property[1:]
	}
	return "set" + property + ":"
}
