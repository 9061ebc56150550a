package check

import (
	"slices"
	"strings"

	"github.com/objc/objc/internal/spell"
	"github.com/objc/objc/source/internal/scan"
	"github.com/objc/objc/source/internal/syntax"
	"github.com/objc/objc/source/internal/types"
)

// A family says, by a method's name, who owns its result.
type family uint8

const (
	noFamily   family = iota
	copyFamily        // the caller owns the result
	newFamily         // and it is an instance of the receiver
	initFamily        // and the method takes over the receiver
)

func familyOf(selector string, class bool, result *types.Type, attributes syntax.Attributes) family {
	switch {
	case !result.IsCounted() || attributes["objc_method_family"] == "none" || attributes.Has("ns_returns_not_retained"):
		return noFamily
	case attributes["objc_method_family"] == "init":
		return initFamily
	case attributes.Has("ns_returns_retained"):
		return copyFamily
	}
	name := strings.TrimLeft(selector, "_")
	starts := func(word string) bool {
		rest, ok := strings.CutPrefix(name, word)
		return ok && (rest == "" || rest[0] < 'a' || rest[0] > 'z')
	}
	switch {
	case starts("init") && !class:
		return initFamily
	case starts("alloc") || starts("new"):
		return newFamily
	case starts("copy") || starts("mutableCopy"):
		return copyFamily
	}
	return noFamily
}

// A receiver is what is known of a message's receiver when it is compiled.
type receiver struct {
	*Expr
	class   *Class // nil if it could be anything
	isClass bool
	super   bool
}

func (c *checker) receiver(x *syntax.Expr) receiver {
	if x.Kind == syntax.Name {
		sym, ivar := c.find(x.Text)
		inMethod := c.fn != nil && c.fn.method != nil
		switch {
		case x.Text == "super" && sym == nil && inMethod:
			if c.class.Super == nil {
				scan.Fail(x.Pos, "'%s' is a root class, and cannot use 'super'", c.class.Name)
			}
			return receiver{c.self(x.Pos), c.class.Super, c.fn.method.Class, true}
		case x.Text == "self" && inMethod && c.fn.method.Class:
			return receiver{Expr: c.value(x), class: c.class, isClass: true}
		case ivar == nil && sym != nil && sym.isType() && sym.typ.Kind == types.Interface:
			class := c.classes[sym.typ.Name]
			if !class.declared {
				class = c.declaredClass(class.Name, x.Pos)
			}
			return receiver{Expr: &Expr{Op: ClassOf, Pos: x.Pos, Type: classType, Text: class.Name}, class: class, isClass: true}
		}
	}
	e := c.expr(x)
	if !e.Type.IsObject() {
		return receiver{Expr: e}
	}
	e = onStack(c.read(e))
	return receiver{Expr: e, class: c.classes[e.Type.Name], isClass: e.Type.Kind == types.Class}
}

// method finds the declaration that gives a message its types, or nil.
func (c *checker) method(r receiver, selector string) *Method {
	key := methodKey(r.isClass, selector)
	for d := range c.declarationsOf(r) {
		m := d.methods[key]
		for c.isSystem && m != nil && !m.system { // the library does not see what a category says
			m = m.hidden
		}
		if m != nil {
			return m
		}
	}
	if r.class != nil && r.class.declared {
		root := r.class
		for root.Super != nil {
			root = root.Super
		}
		if m := root.methods[methodKey(false, selector)]; r.isClass && m != nil {
			return m
		}
		if c.arc && !c.isSystem && !(r.isClass && r.Op != ClassOf) {
			return nil
		}
	}
	if m := c.visible[selector]; m != nil {
		return m
	}
	return c.methods[selector]
}

// inheritedPrefixes begin the selectors that Apple's frameworks add to NSObject.
var inheritedPrefixes = strings.Fields(`perform cancelPrevious accessibility setAccessibility isAccessibility setIsAccessibility awake
	bind unbind class observ setObserv mutable validate setValu valueFor dictionaryWith willChange didChange isEqualTo isLess isGreater
	isLike isNotEqual replacement version setVersion autoContent prepareFor attribute scripting toOne toMany inverse`)

// knowsAllMethods reports whether a selector that the receiver does not declare is surely a mistake.
func (c *checker) knowsAllMethods(r receiver, selector string) bool {
	for d := range c.declarationsOf(r) {
		if d.partial {
			return false
		}
	}
	return !slices.ContainsFunc(inheritedPrefixes, func(p string) bool { return strings.HasPrefix(selector, p) })
}

// unknown reports a selector or property that nothing declares. If the system may
// have it, the program stops only when it comes to it.
func (c *checker) unknown(pos scan.Pos, r receiver, selector, complaint string) *Expr {
	hint := didYouMean(spell.Nearest(selector, func(yield func(string) bool) {
		for d := range c.declarationsOf(r) {
			for _, m := range d.methods {
				if m.Class == r.isClass && !yield(m.Selector) {
					return
				}
			}
		}
	}))
	if r.class == nil || !r.class.declared {
		if r.Type.Name != "" {
			return lacking(pos, "%s", Lacks("'"+selector+"' of '"+r.Type.Name+"' is not declared, or"))
		}
		return lacking(pos, "%s", Lacks("'"+selector+"' is not declared, or"))
	}
	if c.knowsAllMethods(r, selector) {
		for d := range c.declarationsOf(r) {
			if d.methods[methodKey(!r.isClass, selector)] != nil {
				hint = map[bool]string{true: "; it is an instance method", false: "; it is a class method"}[r.isClass]
			}
		}
		scan.Fail(pos, complaint+"%s", r.class.Name, selector, hint)
	}
	return lacking(pos, "%s%s", Lacks(methodKey(r.isClass, "["+r.class.Name+" "+selector+"]")), hint)
}

func (c *checker) message(x *syntax.Expr) *Expr {
	r := c.receiver(x.X)
	args := make([]*Expr, len(x.List))
	for i, a := range x.List {
		args[i] = c.value(a)
	}
	switch x.Text {
	case "retain", "release", "autorelease", "retainCount", "dealloc":
		if c.arc && !c.isSystem {
			scan.Fail(x.Pos, "ARC forbids explicit message send of '%s'; to count by hand, turn ARC off (--no-arc)", x.Text)
		}
	}
	return c.send(x.Pos, r, x.Text, args...)
}

func (c *checker) send(pos scan.Pos, r receiver, selector string, args ...*Expr) *Expr {
	if lack := firstLacking(r.Expr); lack != nil {
		return lack
	}
	if !r.Type.IsAddress() && !isNull(r.Expr) {
		scan.Fail(r.Pos, "the receiver of a message must be an object, not '%v'", r.Type)
	}
	m := c.method(r, selector)
	switch {
	case m != nil:
	case c.arc && (r.class != nil || !c.named[selector]) || r.class != nil && r.class.partial:
		return c.unknown(pos, r, selector, "no visible @interface for '%s' declares the selector '%s'")
	default: // the method may be added at run time, or the message forwarded
		m = &Method{Type: &types.Type{Kind: types.Func, Elem: idType, Params: []*types.Type{idType, selType}, Variadic: true}}
	}
	e := &Expr{Op: Send, Pos: pos, Type: c.resultOf(m, r), Text: selector, X: r.Expr}
	if r.super {
		e.Class = c.class
	}
	if m.family == initFamily && c.arc {
		e.X = owned(e.X)
	}
	return c.finishCall(e, m.Type, m.Type.Params[2:], args, m.family != noFamily)
}

// resultOf works out instancetype and type parameters.
func (c *checker) resultOf(m *Method, r receiver) *types.Type {
	t := m.Type.Elem
	related := t.Related || t.Kind == types.Object && t.Name == "" && (m.family == initFamily || m.family == newFamily && m.Class)
	switch {
	case related && r.super:
		return types.InstanceOf(c.class.Name)
	case related && r.isClass && r.class != nil && m.Class:
		return types.InstanceOf(r.class.Name)
	case related && r.Type.Kind == types.Object:
		return plain(r.Type)
	case related:
		return idType
	case t.Parameter > 0 && t.Parameter <= len(r.Type.Arguments) && r.Type.Arguments[t.Parameter-1].IsObject():
		return plain(r.Type.Arguments[t.Parameter-1])
	}
	return plain(t)
}

// An accessor is a property or a subscript: an lvalue that is made of messages.
type accessor struct {
	receiver, key *Expr
	get           func(receiver, key *Expr) *Expr
	set           func(receiver, key, value *Expr) *Expr
}

// place checks an expression that may be assigned to. It gives an accessor, or else an Expr.
func (c *checker) place(x *syntax.Expr) (*Expr, *accessor) {
	switch x.Kind {
	case syntax.Member:
		r := c.receiver(x.X)
		if r.Type.IsObject() {
			return nil, c.dotSyntax(x, r)
		}
		return c.member(x.Pos, r.Expr, x.Text), nil
	case syntax.Index:
		r, key := c.receiver(x.X), c.value(x.Y)
		if r.Type.IsObject() {
			return nil, c.subscript(x.Pos, r, key)
		}
		base := c.read(r.Expr)
		if base.Type.Kind != types.Pointer && key.Type.Kind != types.Pointer && firstLacking(base, key) == nil {
			scan.Fail(x.Pos, "'%v' is not an array or a pointer, and cannot be subscripted", base.Type)
		}
		return c.dereference(x.Pos, c.operate(x.Pos, "+", base, key)), nil
	}
	return c.expr(x), nil
}

func (r receiver) as(e *Expr) receiver {
	r.Expr = e
	return r
}

func (c *checker) dotSyntax(x *syntax.Expr, r receiver) *accessor {
	p := &property{name: x.Text, getter: x.Text, setter: setterName(x.Text)}
	for d := range c.declarationsOf(r) {
		if declared := d.property(x.Text, r.isClass); declared != nil {
			p = declared
			break
		}
	}
	const complaint = "'%s' has no property '%s'"
	return &accessor{receiver: r.Expr, key: constant(intType, 0),
		get: func(self, _ *Expr) *Expr {
			if c.method(r, p.getter) == nil {
				return c.unknown(x.Pos, r, p.getter, complaint)
			}
			return c.send(x.Pos, r.as(self), p.getter)
		},
		set: func(self, _, value *Expr) *Expr {
			m := c.method(r, p.setter)
			switch {
			case m == nil && p.typ != nil:
				scan.Fail(x.Pos, "assignment to readonly property '%s'", x.Text)
			case m == nil && c.method(r, p.getter) != nil:
				return c.unknown(x.Pos, r, p.setter, "'%s' has no setter '%s'")
			case m == nil:
				return c.unknown(x.Pos, r, p.getter, complaint)
			}
			return c.let(c.convert(value, m.Type.Params[2]), func(value *Expr) *Expr {
				return sequence(c.send(x.Pos, r.as(self), p.setter, value), value)
			})
		}}
}

func (c *checker) subscript(pos scan.Pos, r receiver, key *Expr) *accessor {
	getter, setter := "objectForKeyedSubscript:", "setObject:forKeyedSubscript:"
	if key.Type.IsInteger() {
		getter, setter = "objectAtIndexedSubscript:", "setObject:atIndexedSubscript:"
	}
	return &accessor{receiver: r.Expr, key: key,
		get: func(self, key *Expr) *Expr { return c.send(pos, r.as(self), getter, key) },
		set: func(self, key, value *Expr) *Expr {
			return c.let(value, func(value *Expr) *Expr { return sequence(c.send(pos, r.as(self), setter, value, key), value) })
		}}
}

var boxers = [...]string{types.Bool: "Bool", types.Char: "Char", types.UChar: "UnsignedChar", types.Short: "Short", types.UShort: "UnsignedShort",
	types.Int: "Int", types.UInt: "UnsignedInt", types.Long: "Long", types.ULong: "UnsignedLong", types.Float: "Float", types.Double: "Double"}

// literal checks an expression that starts with @.
func (c *checker) literal(x *syntax.Expr) *Expr {
	switch x.Kind {
	case syntax.ObjCString:
		return &Expr{Op: ObjCString, Pos: x.Pos, Type: types.InstanceOf("NSString"), Text: x.Text}
	case syntax.SelectorOf:
		if !c.isSystem {
			c.named[x.Text] = true
		}
		return &Expr{Op: SelectorOf, Pos: x.Pos, Type: selType, Text: x.Text}
	case syntax.ProtocolOf:
		return &Expr{Op: ProtocolOf, Pos: x.Pos, Type: types.InstanceOf("Protocol"), Text: c.protocol(x.Text).Name}
	case syntax.Encode:
		return cString(x.Pos, c.resolve(x.Type).Encode())
	case syntax.Boxed:
		return c.box(x.Pos, x.X)
	}
	name := "__array_literal"
	if x.Kind == syntax.DictLiteral {
		name = "__dictionary_literal"
	}
	args := make([]*Expr, len(x.List))
	for i, element := range x.List {
		args[i] = c.object(element, "a collection")
	}
	e := c.libraryCall(x.Pos, name)
	return c.finishCall(e, e.X.Type, nil, args, false)
}

func (c *checker) box(pos scan.Pos, x *syntax.Expr) *Expr {
	e := c.value(x)
	if x.Kind == syntax.Constant && x.Token == scan.Char {
		e = cast(e, types.Of(types.Char))
	}
	class, selector := "NSString", "stringWithUTF8String:"
	switch t := e.Type; {
	case t.Kind == types.Missing:
		return firstLacking(e)
	case t.IsNumber():
		class, selector = "NSNumber", "numberWith"+boxers[t.Kind]+":"
	case t.Kind == types.Struct:
		return c.send(pos, c.classReceiver(pos, "NSValue"), "valueWithBytes:objCType:", cast(e, stringType), c.read(cString(pos, t.Encode())))
	case t.Kind != types.Pointer || t.Elem.Kind != types.Char:
		scan.Fail(pos, "'%v' cannot be boxed", t)
	}
	if c.fn != nil && c.fn.constant && e.Op == Const {
		// Clang makes such a literal a constant object.
		c.fn.constant = false
		defer func() { c.fn.constant = true }()
	}
	return c.send(pos, c.classReceiver(pos, class), selector, e)
}

func (c *checker) classReceiver(pos scan.Pos, name string) receiver {
	return receiver{Expr: &Expr{Op: ClassOf, Pos: pos, Type: classType, Text: name}, class: c.classes[name], isClass: true}
}
