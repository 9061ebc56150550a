package library

import (
	"fmt"

	"github.com/objc/objc"
	"github.com/objc/objc/source/internal/machine"
)

// Where the runtime's NSObject has a rule, these call its method.
var nsObject = []group{{"NSObject NSProxy", []native{
	{"+ (void)initialize", nothing},
	{"+ (instancetype)alloc", func(c call) word { return c.Send(c.self(), "allocWithZone:", 0) }},
	{"+ (instancetype)allocWithZone:(NSZone *)zone", func(c call) word { return c.NewObject(machine.Counted, c.needClass(0), 0).Address() }},
	{"+ (Class)class", call.self},
	{"+ (Class)superclass", func(c call) word { return c.address(c.class(0).Superclass()) }},
	{"+ (NSString *)description", func(c call) word { return c.str(c.class(0).Name()) }},
	{"+ (BOOL)respondsToSelector:(SEL)sel", func(c call) word { return truth(c.ClassOf(c.self()).RespondsTo(c.selector(2))) }},
	{"- (void)dealloc", func(c call) word { c.Destruct(c.self()); return 0 }},
	{"- (instancetype)self", call.self},
	{"- (Class)class", func(c call) word { return c.ClassOf(c.self()).Address }},
	{"- (Class)superclass", func(c call) word { return c.address(c.answeredClass().Superclass()) }},
	{"- (instancetype)retain", func(c call) word { return c.Retain(c.self()) }},
	{"- (oneway void)release", func(c call) word { c.Release(c.self()); return 0 }},
	{"- (instancetype)autorelease", func(c call) word { return c.Autorelease(c.self()) }},
	{"- (NSUInteger)retainCount", retainCount},
	{"- (NSZone *)zone", nothing},
	{"- (NSUInteger)hash", call.self},
	{"- (BOOL)isEqual:(id)other", func(c call) word { return truth(c.self() == c.a[2]) }},
	{"- (NSString *)description", func(c call) word { return c.str(fmt.Sprintf("<%s: %#x>", c.answeredClass().Name(), c.self())) }},
	{"- (NSString *)debugDescription", func(c call) word { return c.Send(c.self(), "description") }},
	{"- (id)performSelector:(SEL)sel", perform},
	{"- (id)performSelector:(SEL)sel withObject:(id)first", perform},
	{"- (id)performSelector:(SEL)sel withObject:(id)first withObject:(id)second", perform},
	{"- (id)forwardingTargetForSelector:(SEL)sel", nothing},
	{"- (void)doesNotRecognizeSelector:(SEL)sel", doesNotRecognize},
}}, {"NSObject", []native{
	{"+ (void)load", nothing},
	{"+ (instancetype)new", func(c call) word { return c.Send(c.Send(c.self(), "alloc"), "init") }},
	{"+ (id)copy", call.self},
	{"+ (id)copyWithZone:(NSZone *)zone", call.self},
	{"+ (BOOL)resolveInstanceMethod:(SEL)sel", nothing},
	{"+ (BOOL)resolveClassMethod:(SEL)sel", nothing},
	{"- (instancetype)init", call.self},
	{"- (id)copy", func(c call) word { return c.Send(c.self(), "copyWithZone:", 0) }},
	{"- (id)mutableCopy", func(c call) word { return c.Send(c.self(), "mutableCopyWithZone:", 0) }},
	{"- (BOOL)isKindOfClass:(Class)other", func(c call) word { return ask(c, objc.SelIsKindOf, c.class(2)) }},
	{"- (BOOL)isMemberOfClass:(Class)other", func(c call) word { return ask(c, objc.SelIsMemberOf, c.class(2)) }},
	{"- (BOOL)respondsToSelector:(SEL)sel", func(c call) word { return ask(c, objc.SelRespondsTo, c.selector(2)) }},
	{"- (BOOL)conformsToProtocol:(Protocol *)protocol", func(c call) word { return ask(c, objc.SelConformsTo, c.protocol(2).Protocol) }},
	{"- (NSMethodSignature *)methodSignatureForSelector:(SEL)sel", func(c call) word { return c.signatureIn(c.ClassOf(c.self()).Class) }},
	{"+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)sel", func(c call) word { return c.signatureIn(c.class(0)) }},
	{"- (void)forwardInvocation:(NSInvocation *)invocation", func(c call) word {
		inv := &objc.Invocation{Sel: c.SelectorAt(c.Send(c.a[2], "selector")).Sel}
		objc.SelForwardInvocation.Call(c.RootIMP("forwardInvocation:"), c.ObjectAt(c.self()).Object, inv)
		return 0
	}},
}}, {"", []native{
	{"NSArray<NSString *> *__call_stack(void)", func(c call) word {
		var lines []word
		for i, site := range c.Backtrace(machine.MaxBacktrace) {
			lines = append(lines, c.str(fmt.Sprintf("%-3d %s", i, site.In.Name)))
		}
		return c.newArray(lines)
	}},
}}, {"NSBlock", []native{
	{"- (id)copy", func(c call) word { return c.CopyBlock(c.self()) }},
	{"- (id)copyWithZone:(NSZone *)zone", func(c call) word { return c.CopyBlock(c.self()) }},
	{"- (void)invoke", func(c call) word { return c.CallBlock(c.self()) }},
}}}

func ask[A any](c call, sel objc.Sel1[A, bool], argument A) word {
	return truth(sel.Call(c.RootIMP(sel.Name()), c.ObjectAt(c.self()).Object, argument))
}

// answeredClass is what the receiver says that its class is.
func (c call) answeredClass() *objc.Class {
	return call{c.Library, []word{c.Send(c.self(), "class")}}.class(0)
}

func perform(c call) word {
	args := c.Arguments(c.a)
	if c.a[2] == 0 {
		return c.Send(c.self(), "doesNotRecognizeSelector:", 0)
	}
	return c.Send(c.self(), c.sel(2).Name(), args[min(3, len(args)):]...)
}

func doesNotRecognize(c call) word {
	class, name := c.ClassOf(c.self()), "(null selector)"
	if c.a[2] != 0 {
		name = c.sel(2).Name()
	}
	if class.IsMetaclass() {
		c.raise(invalidArgument, "+[%s %s]: unrecognized selector sent to class %#x", class.Name(), name, c.self())
	}
	c.raise(invalidArgument, "-[%s %s]: unrecognized selector sent to instance %#x", class.Name(), name, c.self())
	return 0
}

// signatureIn finds the signature of a method of the class, or of one that its protocols declare.
func (c call) signatureIn(class *objc.Class) word {
	name, kinds := c.selector(2).Name(), []objc.MethodKind{objc.RequiredMethod, objc.OptionalMethod}
	owner := class
	if class.IsMetaclass() {
		owner, kinds = c.class(0), []objc.MethodKind{objc.RequiredClassMethod, objc.OptionalClassMethod}
	}
	for ; owner != nil && class.Trace(name).Winner == nil; owner = owner.Superclass() {
		for _, p := range owner.Protocols() {
			for _, kind := range kinds {
				if p.Method(name, kind) != nil {
					declared, _ := machine.ValueAt[*protocol](c.Machine, c.protocolObject(p))
					return c.newSignature(c.protocolTypes(declared, name, kind))
				}
			}
		}
	}
	if m := class.Method(name); m != nil {
		return c.newSignature(c.typesOf(m))
	}
	return 0
}
