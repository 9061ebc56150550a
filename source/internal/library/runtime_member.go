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

	{"objc_property_t class_getProperty(Class, const char *)", func(c call) word {
		p, found := c.class(0).Property(c.name(1))
		owner := c.class(0)
		for found && owner != nil && !slices.ContainsFunc(owner.Properties(), func(own objc.PropertyDef) bool { return own.Name == p.Name }) {
			owner = owner.Superclass()
		}
		return c.properties(owner).found(p, found)
	}},
	{"objc_property_t *class_copyPropertyList(Class, unsigned *)", func(c call) word { return c.copyList(each(c.class(0).Properties(), c.properties(c.class(0))), c.a[1]) }},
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
type property struct {
	name, attributes string
	owner            any // its class, or for a protocol's, whether it is one of instances
}

func onProperty(code func(call, property) word) func(call) word { return onHandle("a property", code) }

// A propertyHandler gives the handles of one owner's properties.
type propertyHandler func(objc.PropertyDef) word

func (l *Library) properties(owner any) propertyHandler {
	return func(p objc.PropertyDef) word { return l.Handle(property{p.Name, p.Attributes, owner}) }
}

func (handle propertyHandler) found(p objc.PropertyDef, found bool) word {
	if !found {
		return 0
	}
	return handle(p)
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
