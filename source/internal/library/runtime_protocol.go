package library

import (
	"slices"

	"github.com/objc/objc"
	"github.com/objc/objc/source/internal/machine"
)

var runtimeProtocols = []group{{"", []native{
	{"Protocol *objc_getProtocol(const char *)", func(c call) word { return c.protocolObject(c.Runtime.Protocol(c.name(0))) }},
	{"Protocol * __unsafe_unretained *objc_copyProtocolList(unsigned *)", func(c call) word {
		return c.copyList(each(slices.Collect(c.Runtime.Protocols()), c.protocolObject), c.a[0])
	}},
	{"Protocol * __unsafe_unretained *class_copyProtocolList(Class, unsigned *)", func(c call) word {
		return c.copyList(each(c.class(0).Protocols(), c.protocolObject), c.a[1])
	}},
	{"BOOL class_conformsToProtocol(Class, Protocol *)", func(c call) word { return truth(c.class(0).Adopts(c.protocol(1).Protocol)) }},
	{"BOOL class_addProtocol(Class, Protocol *)", func(c call) word { return truth(c.class(0).AddProtocol(c.protocol(1).Protocol) == nil) }},
	{"const char *protocol_getName(Protocol *)", func(c call) word {
		if c.a[0] == 0 {
			return c.Literal("nil")
		}
		return c.Literal(c.protocol(0).def.Name)
	}},
	{"BOOL protocol_conformsToProtocol(Protocol *, Protocol *)", func(c call) word { return truth(c.protocol(0).ConformsTo(c.protocol(1).Protocol)) }},
	{"Protocol * __unsafe_unretained *protocol_copyProtocolList(Protocol *, unsigned *)", func(c call) word {
		return c.copyList(each(each(c.protocol(0).def.Protocols, c.Runtime.Protocol), c.protocolObject), c.a[1])
	}},
	{"struct objc_method_description protocol_getMethodDescription(Protocol *, SEL, BOOL, BOOL)", func(c call) word {
		p, name, kind := c.protocol(0), c.selector(1).Name(), c.methodKind(2)
		if p.Method(name, kind) == nil {
			return c.newPair(0, 0)
		}
		return c.newPair(c.a[1], c.Literal(c.protocolTypes(p, name, kind)))
	}},
	{"struct objc_method_description *protocol_copyMethodDescriptionList(Protocol *, BOOL, BOOL, unsigned *)", func(c call) word {
		var words []word
		p, kind := c.protocol(0), c.methodKind(1)
		for _, s := range *p.list(kind) {
			words = append(words, c.Selector(s.Name()).Address, c.Literal(c.protocolTypes(p, s.Name(), kind)))
		}
		return c.copyRecords(words, 2, c.a[3])
	}},
	{"objc_property_t protocol_getProperty(Protocol *, const char *, BOOL, BOOL)", func(c call) word {
		if c.a[2] == 0 {
			return 0
		} else if c.a[3] == 0 {
			return c.properties(c.a[3] != 0).found(c.protocol(0).ClassProperty(c.name(1)))
		}
		return c.properties(c.a[3] != 0).found(c.protocol(0).Property(c.name(1)))
	}},
	{"objc_property_t *protocol_copyPropertyList2(Protocol *, unsigned *, BOOL, BOOL)", func(c call) word {
		return c.copyList(each(*c.protocol(0).properties(c.a[2], c.a[3]), c.properties(c.a[3] != 0)), c.a[1])
	}},

	{"Protocol *objc_allocateProtocol(const char *)", func(c call) word {
		if c.Runtime.Protocol(c.name(0)) != nil {
			return 0
		}
		return c.newProtocol(&protocol{def: objc.ProtocolDef{Name: c.name(0)}, types: map[protocolMethod]string{}})
	}},
	{"void protocol_addMethodDescription(Protocol *, SEL, const char *, BOOL, BOOL)", building(func(c call, p *protocol) {
		list := p.list(c.methodKind(3))
		*list, p.types[protocolMethod{c.sel(1).Name(), c.methodKind(3)}] = append(*list, c.sel(1).Sel), c.name(2)
	})},
	{"void protocol_addProtocol(Protocol *, Protocol *)", building(func(c call, p *protocol) {
		if other := c.protocol(1); other.Protocol != nil {
			p.def.Protocols = append(p.def.Protocols, other.Name())
		}
	})},
	{"void protocol_addProperty(Protocol *, const char *, const objc_property_attribute_t *, unsigned, BOOL, BOOL)", building(func(c call, p *protocol) {
		list := p.properties(c.a[4], c.a[5])
		*list = append(*list, c.propertyDef())
	})},
	{"void objc_registerProtocol(Protocol *)", building(func(c call, p *protocol) {
		if registered, err := c.Runtime.RegisterProtocol(p.def); err == nil {
			p.Protocol, c.protocols[registered] = registered, c.a[0]
		}
	})},
}}}

// A protocol is the Value of a Protocol object.
type protocol struct {
	*objc.Protocol // nil until it is registered
	def            objc.ProtocolDef
	types          map[protocolMethod]string // of one that is made at run time
}

type protocolMethod struct {
	name string
	kind objc.MethodKind
}

func (c call) protocol(i int) *protocol {
	if p := handle[*protocol](c, i, "a protocol"); p != nil {
		return p
	}
	return new(protocol)
}

func building(code func(call, *protocol)) func(call) word {
	return func(c call) word {
		if p := c.protocol(0); p.Protocol == nil && p.types != nil {
			code(c, p)
		}
		return 0
	}
}

func (l *Library) newProtocol(p *protocol) word {
	r := l.NewObject(machine.Lasting, l.system("Protocol"), 0)
	r.Value = p
	return r.Address()
}

func (l *Library) protocolObject(p *objc.Protocol) word {
	if p != nil && l.protocols[p] == 0 {
		l.protocols[p] = l.newProtocol(&protocol{Protocol: p, def: p.Def()})
	}
	return l.protocols[p]
}

// methodKind reads isRequired and isInstance from two arguments.
func (c call) methodKind(i int) objc.MethodKind {
	return [2][2]objc.MethodKind{{objc.OptionalClassMethod, objc.OptionalMethod}, {objc.RequiredClassMethod, objc.RequiredMethod}}[min(c.a[i], 1)][min(c.a[i+1], 1)]
}

func (p *protocol) list(kind objc.MethodKind) *[]objc.Selector {
	return [...]*[]objc.Selector{objc.RequiredMethod: &p.def.Required, objc.OptionalMethod: &p.def.Optional,
		objc.RequiredClassMethod: &p.def.RequiredClass, objc.OptionalClassMethod: &p.def.OptionalClass}[kind]
}

func (p *protocol) properties(required, instance word) *[]objc.PropertyDef {
	if required == 0 {
		return new([]objc.PropertyDef) // the runtime keeps none (PRO-07)
	} else if instance == 0 {
		return &p.def.ClassProperties
	}
	return &p.def.Properties
}

// protocolTypes finds the type string of a method that p has or incorporates.
func (l *Library) protocolTypes(p *protocol, name string, kind objc.MethodKind) string {
	if s, ok := p.types[protocolMethod{name, kind}]; ok {
		return s
	}
	for _, declared := range l.Program.Protocols {
		for _, m := range declared.Methods {
			if declared.Name == p.def.Name && m.Selector == name && m.Class == (kind >= objc.RequiredClassMethod) {
				return m.Type.EncodeMethod()
			}
		}
	}
	for _, inherited := range each(p.def.Protocols, l.Runtime.Protocol) {
		if inherited.Method(name, kind) != nil {
			q, _ := machine.ValueAt[*protocol](l.Machine, l.protocolObject(inherited))
			return l.protocolTypes(q, name, kind)
		}
	}
	return ""
}
