package library

import (
	"strings"

	"github.com/objc/objc/source/internal/machine"
	"github.com/objc/objc/source/internal/types"
)

// A signature is the Value of an NSMethodSignature: the result, and then the arguments.
type signature []types.Item

// An invocation is the Value of an NSInvocation.
type invocation struct {
	signature word
	types     signature
	values    [][]byte // one for each of types
	retains   bool
	held      []word
}

func (inv *invocation) Dispose(m *machine.Machine) {
	for _, object := range inv.held {
		m.Release(object)
	}
}

var nsInvocation = []group{{"NSMethodSignature", []native{
	{"+ (NSMethodSignature *)signatureWithObjCTypes:(const char *)types", func(c call) word { return c.newSignature(c.name(2)) }},
	{"- (NSUInteger)numberOfArguments", func(c call) word { return word(len(c.signature(0)) - 1) }},
	{"- (const char *)methodReturnType", func(c call) word { return c.Literal(c.signature(0)[0].Code) }},
	{"- (NSUInteger)methodReturnLength", func(c call) word { return sizeOf(c.signature(0)[0].Type) }},
	{"- (const char *)getArgumentTypeAtIndex:(NSUInteger)i", func(c call) word { return c.Literal(c.signature(0)[c.argument(c.signature(0), 2)].Code) }},
	{"- (BOOL)isOneway", nothing},
}}, {"NSInvocation", []native{
	{"+ (NSInvocation *)invocationWithMethodSignature:(NSMethodSignature *)signature", func(c call) word {
		if c.a[2] == 0 {
			c.raise(invalidArgument, "+[NSInvocation _invocationWithMethodSignature:frame:]: method signature argument cannot be nil")
		}
		return c.Autorelease(c.make("NSInvocation", c.newInvocation(c.a[2], c.signature(2))))
	}},
	{"- (NSMethodSignature *)methodSignature", func(c call) word { return c.invocation().signature }},
	{"- (id)target", func(c call) word { return c.invocation().get(1) }},
	{"- (SEL)selector", func(c call) word { return c.invocation().get(2) }},
	{"- (void)setTarget:(id)target", func(c call) word { c.set(c.invocation(), 1, c.a[2]); return 0 }},
	{"- (void)setSelector:(SEL)sel", func(c call) word { c.set(c.invocation(), 2, c.a[2]); return 0 }},
	{"- (void)getArgument:(void *)to atIndex:(NSInteger)i", func(c call) word { return c.copyOut(c.argument(c.invocation().types, 3)) }},
	{"- (void)setArgument:(void *)from atIndex:(NSInteger)i", func(c call) word { return c.copyIn(c.argument(c.invocation().types, 3)) }},
	{"- (void)getReturnValue:(void *)to", func(c call) word { return c.copyOut(0) }},
	{"- (void)setReturnValue:(void *)from", func(c call) word { return c.copyIn(0) }},
	{"- (BOOL)argumentsRetained", func(c call) word { return truth(c.invocation().retains) }},
	{"- (void)retainArguments", func(c call) word {
		inv := c.invocation()
		inv.retains = true
		for i := range inv.types {
			c.hold(inv, i)
		}
		return 0
	}},
	{"- (void)invoke", invoke},
	{"- (void)invokeWithTarget:(id)target", func(c call) word { c.set(c.invocation(), 1, c.a[2]); return invoke(c) }},
}}}

func sizeOf(t *types.Type) word {
	if t.Kind == types.Void {
		return 0
	}
	return word(t.Size())
}

func (c call) signature(i int) signature {
	s := handle[signature](c, i, "a method signature")
	if s == nil {
		c.Fail("bad access: expected a method signature, but have nil")
	}
	return s
}

func (c call) invocation() *invocation { return handle[*invocation](c, 0, "an invocation") }

// argument checks the index in a[i], and returns its place in s.
func (c call) argument(s signature, i int) int {
	if index := int64(c.a[i]); index < -1 || index > int64(len(s)-2) {
		c.raise(invalidArgument, "%s: index (%d) out of bounds [-1, %d]", c.method(), index, len(s)-2)
	}
	return int(c.a[i] + 1)
}

func (l *Library) newSignature(text string) word {
	items, ok := types.Decode(text)
	if len(items) == 0 || !ok {
		l.raise(invalidArgument, "+[NSMethodSignature signatureWithObjCTypes:]: type signature is empty or malformed: '%s'", text)
	}
	return l.Autorelease(l.make("NSMethodSignature", signature(items)))
}

func (l *Library) newInvocation(object word, s signature) *invocation {
	inv := &invocation{signature: object, types: s, held: []word{l.Retain(object)}}
	for _, item := range s {
		l.Reserve(sizeOf(item.Type) * word(len(s)))
		inv.values = append(inv.values, make([]byte, sizeOf(item.Type)))
	}
	return inv
}

// get returns a scalar, or 0 if there is none at i.
func (inv *invocation) get(i int) word {
	if i >= len(inv.types) || !inv.types[i].Type.IsScalar() {
		return 0
	}
	return machine.Decode(inv.types[i].Type.Kind, inv.values[i])
}

func (l *Library) set(inv *invocation, i int, value word) {
	if i >= len(inv.types) {
		l.raise(invalidArgument, "-[NSInvocation setArgument:atIndex:]: index (%d) out of bounds [-1, %d]", i-1, len(inv.types)-2)
	}
	if t := inv.types[i].Type; t.IsScalar() {
		machine.Encode(t.Kind, inv.values[i], value)
	} else if value != 0 {
		copy(inv.values[i], l.Bytes(value, sizeOf(t)))
	}
	l.hold(inv, i)
}

func (l *Library) hold(inv *invocation, i int) {
	if value := inv.get(i); inv.retains && inv.types[i].Type.IsCounted() && l.IsObject(value) {
		inv.held = append(inv.held, l.Retain(value))
	}
}

func (c call) copyOut(i int) word {
	value := c.invocation().values[i]
	copy(c.Writable(c.a[2], word(len(value))), value)
	return 0
}

func (c call) copyIn(i int) word {
	inv := c.invocation()
	copy(inv.values[i], c.Bytes(c.a[2], word(len(inv.values[i]))))
	if c.hold(inv, i); i == 0 && inv.types[0].Type.IsCounted() && c.IsObject(inv.get(0)) {
		c.Autorelease(c.Retain(inv.get(0))) // the handler's variable ends before the sender sees it
	}
	return 0
}

// pass returns a value as an argument or a result. A struct is a new Local.
func (l *Library) pass(inv *invocation, i int) word {
	if t := inv.types[i].Type; t.IsAggregate() {
		address := l.NewStruct(t, 0).Address()
		copy(l.Writable(address, sizeOf(t)), inv.values[i])
		return address
	}
	return inv.get(i)
}

func (l *Library) freeStruct(t *types.Type, address word) {
	if r := l.RegionAt(address); t.IsAggregate() && r != nil && r.Kind == machine.Local {
		l.Free(r)
	}
}

func invoke(c call) word {
	inv := c.invocation()
	if inv.get(1) == 0 {
		return 0
	}
	var args []word
	for i := 3; i < len(inv.types); i++ {
		args = append(args, c.pass(inv, i))
	}
	result := c.Send(inv.get(1), c.SelectorAt(inv.get(2)).Name(), args...)
	if t := inv.types[0].Type; t.Kind != types.Void {
		c.set(inv, 0, result)
		c.freeStruct(t, result)
	}
	for i, arg := range args {
		c.freeStruct(inv.types[i+3].Type, arg)
	}
	return 0
}

// Signature is the step of forwarding that Foundation adds.
func (l *Library) Signature(self word, sel *machine.Selector) (object word) {
	class, ask := l.ClassOf(self), l.Selector("methodSignatureForSelector:")
	if class.RespondsTo(ask.Sel) {
		object = l.Send(self, ask.Name(), sel.Address)
	}
	if l.OnSignature != nil {
		s, _ := machine.ValueAt[signature](l.Machine, object)
		l.OnSignature(class.Class, sel.Name(), strings.Join(each(s, func(item types.Item) string { return item.Code }), ""))
	}
	return object
}

// ForwardInvocation gives a handler a message as an NSInvocation.
func (l *Library) ForwardInvocation(object word, message []word, handler func(word)) word {
	inv := l.newInvocation(object, call{l, []word{object}}.signature(0))
	for i, w := range message[:min(len(message), len(inv.types)-1)] {
		l.set(inv, i+1, w)
	}
	handler(l.Autorelease(l.make("NSInvocation", inv)))
	return l.pass(inv, 0)
}
