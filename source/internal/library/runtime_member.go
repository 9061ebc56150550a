package library

import (
	"slices"
	"strings"

	"github.com/objc/objc"
	"github.com/objc/objc/source/internal/machine"
	"github.com/objc/objc/source/internal/types"
)

var runtimeMembers = []group{{"", []native{
	{"Method class_getInstanceMethod(Class, SEL)", func(c call) word { return c.methodHandle(c.class(0).Method(c.selector(1).Name())) }},
	{"Method class_getClassMethod(Class, SEL)", func(c call) word {
		class := c.class(0)
		if !class.IsMetaclass() {
			class = class.Metaclass()
		}
		return c.methodHandle(class.Method(c.selector(1).Name()))
	}},
	{"Method *class_copyMethodList(Class, unsigned *)", func(c call) word { return c.copyList(each(c.class(0).Methods(), c.methodHandle), c.a[1]) }},
	{"IMP class_getMethodImplementation(Class, SEL)", func(c call) word { return c.impAddress(c.class(0).Implementation(c.selector(1))) }},
	{"BOOL class_addMethod(Class, SEL, IMP, const char *)", func(c call) word { return truth(c.addMethod()) }},
	{"IMP class_replaceMethod(Class, SEL, IMP, const char *)", replaceMethod},

	{"SEL method_getName(Method)", onMethod(func(c call, m *objc.Method) word { return c.Selector(m.Sel().Name()).Address })},
	{"IMP method_getImplementation(Method)", onMethod(func(c call, m *objc.Method) word { return c.impAddress(m.IMP()) })},
	{"const char *method_getTypeEncoding(Method)", onMethod(func(c call, m *objc.Method) word { return c.Literal(c.typesOf(m)) })},
	{"unsigned method_getNumberOfArguments(Method)", onMethod(func(c call, m *objc.Method) word {
		items, _ := types.Decode(c.typesOf(m))
		return word(max(len(items)-1, 0))
	})},
	{"char *method_copyReturnType(Method)", onMethod(func(c call, m *objc.Method) word { return c.copyType(m, 0) })},
	{"char *method_copyArgumentType(Method, unsigned)", onMethod(func(c call, m *objc.Method) word { return c.copyType(m, c.a[1]+1) })},
	{"IMP method_setImplementation(Method, IMP)", onMethod(func(c call, m *objc.Method) word { return c.setImplementation(m, c.a[1]) })},
	{"void method_exchangeImplementations(Method, Method)", onMethod(exchange)},
	{"IMP imp_implementationWithBlock(id)", implementationWithBlock},

	{"objc_property_t class_getProperty(Class, const char *)", func(c call) word { return c.foundProperty(c.class(0).Property(c.name(1))) }},
	{"objc_property_t *class_copyPropertyList(Class, unsigned *)", func(c call) word { return c.copyList(each(c.class(0).Properties(), c.propertyHandle), c.a[1]) }},
	{"BOOL class_addProperty(Class, const char *, const objc_property_attribute_t *, unsigned)", func(c call) word {
		return truth(c.class(0).AddProperty(c.propertyDef()) == nil)
	}},
	{"void class_replaceProperty(Class, const char *, const objc_property_attribute_t *, unsigned)", func(c call) word {
		return truth(c.class(0).ReplaceProperty(c.propertyDef()) == nil)
	}},
	{"const char *property_getName(objc_property_t)", onProperty(func(c call, p property) word { return c.Literal(p.name) })},
	{"const char *property_getAttributes(objc_property_t)", onProperty(func(c call, p property) word { return c.Literal(p.attributes) })},
	{"char *property_copyAttributeValue(objc_property_t, const char *)", onProperty(func(c call, p property) word {
		all := p.split()
		for i := 0; i < len(all); i += 2 {
			if all[i] == c.name(1) {
				return c.mallocC(all[i+1])
			}
		}
		return 0
	})},
	{"objc_property_attribute_t *property_copyAttributeList(objc_property_t, unsigned *)", func(c call) word {
		return c.copyRecords(each(handle[property](c, 0, "a property").split(), c.Literal), 2, c.a[1])
	}},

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
			return c.foundProperty(c.protocol(0).ClassProperty(c.name(1)))
		}
		return c.foundProperty(c.protocol(0).Property(c.name(1)))
	}},
	{"objc_property_t *protocol_copyPropertyList2(Protocol *, unsigned *, BOOL, BOOL)", func(c call) word {
		return c.copyList(each(*c.protocol(0).properties(c.a[2], c.a[3]), c.propertyHandle), c.a[1])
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

func onMethod(code func(call, *objc.Method) word) func(call) word { return onHandle("a Method", code) }

// typesOf returns a method's type string: that of its first function, whatever it has now.
func (l *Library) typesOf(m *objc.Method) string {
	s, ok := l.methodTypes[m]
	if !ok {
		if s = "v16@0:8"; l.FunctionFor(m.IMP()) != nil {
			s = l.FunctionFor(m.IMP()).Type.EncodeMethod()
		}
		l.methodTypes[m] = s
	}
	return s
}

func (l *Library) methodHandle(m *objc.Method) word {
	if m == nil {
		return 0
	}
	l.typesOf(m) // before the program can change the function
	return l.Handle(m)
}

func (l *Library) copyType(m *objc.Method, i word) word {
	if items, _ := types.Decode(l.typesOf(m)); i < word(len(items)) {
		return l.mallocC(items[i].Code)
	}
	return 0
}

func (l *Library) impAddress(imp objc.IMP) word {
	if imp == (objc.IMP{}) {
		return 0
	}
	if fn := l.FunctionFor(imp); fn != nil {
		return l.Handle(fn)
	}
	return l.forwarder()
}

func (l *Library) forwarder() word {
	return l.Handle(l.Function(l.Program.Function("_objc_msgForward")))
}

func ownMethod(class *objc.Class, sel objc.Sel) *objc.Method {
	for _, m := range class.Methods() {
		if m.Sel() == sel {
			return m
		}
	}
	return nil
}

func (c call) addMethod() bool {
	class, sel, imp := c.class(0), c.selector(1), c.a[2]
	if imp == 0 {
		imp = c.forwarder()
	}
	return class != nil && c.a[1] != 0 && c.add(class, sel, c.FunctionAt(imp), c.name(3))
}

func (l *Library) add(class *objc.Class, sel objc.Sel, fn *machine.Function, types string) bool {
	if class.AddMethods(l.Define(sel, fn)) != nil {
		return false
	}
	l.methodTypes[class.Method(sel.Name())] = types
	return true
}

func replaceMethod(c call) word {
	if m := ownMethod(c.class(0), c.selector(1)); m != nil {
		c.typesOf(m)
		return c.setImplementation(m, c.a[2])
	}
	c.addMethod()
	return 0
}

func (l *Library) setImplementation(m *objc.Method, imp word) word {
	if imp == 0 {
		return 0
	}
	old, err := m.SetImplementation(l.Define(m.Sel(), l.FunctionAt(imp)))
	l.Must(err)
	return l.impAddress(old)
}

func exchange(c call, m *objc.Method) word {
	if other := handle[*objc.Method](c, 1, "a Method"); other != nil {
		c.Must(m.Exchange(other))
		for _, m := range []*objc.Method{m, other} {
			if fn := c.FunctionFor(m.IMP()); fn != nil {
				c.NoteSelector(fn, m.Sel().Name())
			}
		}
	}
	return 0
}

// implementationWithBlock makes a method of a block, which takes self and no _cmd.
func implementationWithBlock(c call) word {
	block := c.CopyBlock(c.a[0])
	code := c.BlockFunction(block)
	return c.Handle(c.NewFunction(code.Name, code.Type, func(args []word) word {
		args[0], args[1] = block, args[0]
		return code.Jump(args)
	}))
}

// A property is an objc_property_t.
type property struct{ name, attributes string }

func onProperty(code func(call, property) word) func(call) word { return onHandle("a property", code) }

func (l *Library) propertyHandle(p objc.PropertyDef) word {
	return l.Handle(property{p.Name, p.Attributes})
}

func (l *Library) foundProperty(p objc.PropertyDef, found bool) word {
	if !found {
		return 0
	}
	return l.propertyHandle(p)
}

// split returns the name and the value of each attribute, in turn (PRO-12).
func (p property) split() (all []string) {
	for item := range strings.SplitSeq(p.attributes, ",") {
		if long, ok := strings.CutPrefix(item, `"`); ok {
			name, value, _ := strings.Cut(long, `"`)
			all = append(all, name, value)
		} else if item != "" {
			all = append(all, item[:1], item[1:])
		}
	}
	return all
}

// propertyDef reads a name, a list of attributes and its length from arguments 1 to 3.
func (c call) propertyDef() objc.PropertyDef {
	var items []string
	for pair := range slices.Chunk(c.words(c.a[2], 2*c.a[3]), 2) {
		if name := c.CString(pair[0]); pair[1] != 0 && len(name) > 1 {
			items = append(items, `"`+name+`"`+c.CString(pair[1]))
		} else if pair[1] != 0 {
			items = append(items, name+c.CString(pair[1]))
		}
	}
	return objc.PropertyDef{Name: c.name(1), Attributes: strings.Join(items, ",")}
}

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
