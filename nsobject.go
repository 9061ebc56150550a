package objc

// This file is the root class, and the selectors that the runtime itself knows.

import "unsafe"

// The selectors that the runtime sends, with the signatures that it expects.
var (
	SelLoad       = NewSel0[Void]("load")       // class method; called directly, never sent
	SelInitialize = NewSel0[Void]("initialize") // class method; sent before a class's first message
	SelInit       = NewSel0[*Object]("init")    // sent by New; NSObject returns the receiver
	SelDealloc    = NewSel0[Void]("dealloc")    // sent by the last Release; an override sends it on to super

	// SelCopy is sent by the copy policies. It returns an object that the sender
	// owns, so in a program that counts, a method that returns its receiver must
	// Retain it. NSObject's instances do not respond to it.
	SelCopy = NewSel0[*Object]("copy")

	// The resolvers are class methods, sent when a lookup fails. They may add the
	// method; their answer is ignored.
	SelResolveInstanceMethod = NewSel1[Sel, bool]("resolveInstanceMethod:")
	SelResolveClassMethod    = NewSel1[Sel, bool]("resolveClassMethod:")

	// A message that still has no method is offered to these three, in order.
	SelForwardingTarget  = NewSel1[Sel, *Object]("forwardingTargetForSelector:") // who else should get it, or nil
	SelForwardInvocation = NewSel1[*Invocation, Void]("forwardInvocation:")
	SelDoesNotRecognize  = NewSel1[Sel, error]("doesNotRecognizeSelector:") // the error for the sender
)

// The other selectors that NSObject answers. Subclasses and proxies can
// override them, which is how they differ from the methods of [Class].
var (
	SelAlloc = NewSel0[*Object]("alloc") // class method
	SelNew   = NewSel0[*Object]("new")   // class method: alloc, then init
	SelClass = NewSel0[*Class]("class")  // a class answers with itself, not its metaclass

	SelRespondsTo = NewSel1[Sel, bool]("respondsToSelector:")
	SelIsKindOf   = NewSel1[*Class, bool]("isKindOfClass:")
	SelIsMemberOf = NewSel1[*Class, bool]("isMemberOfClass:")
	SelConformsTo = NewSel1[*Protocol, bool]("conformsToProtocol:")
	SelIsEqual    = NewSel1[*Object, bool]("isEqual:")
	SelHash       = NewSel0[uintptr]("hash")
	SelPerform    = NewSel1[Sel, Result[any]]("performSelector:")
)

// requiredSignature returns the signature with which the runtime itself calls a
// method, where a mismatch would otherwise surface far from its cause.
func requiredSignature(sel *selector, meta bool) *signature {
	if sel.id() > lastRequired {
		return nil
	}
	required := []typed{SelDealloc.typed, SelForwardingTarget.typed, SelForwardInvocation.typed, SelDoesNotRecognize.typed}
	if meta {
		required = append(required, SelLoad.typed, SelInitialize.typed, SelResolveInstanceMethod.typed, SelResolveClassMethod.typed)
	}
	for _, t := range required {
		if t.sel.selector == sel {
			return t.sel.sig
		}
	}
	return nil
}

// Variables are initialized in order, so the selectors above this one have smaller ids.
var lastRequired = SelDoesNotRecognize.sel.id()

// The runtime knows these two by address, and spares itself the work of
// preparing for user code.
func doNothing(*Object)               {}
func resolveNothing(*Class, Sel) bool { return false }

const rootName = "NSObject"

// queriedClass is the class that the kind-of tests start from: the answer to
// "class" for an instance, but the metaclass for a class.
func queriedClass(self *Object) *Class {
	if c := self.Class(); c.meta {
		return c
	}
	return SelClass.Send(self)
}

// rootImage defines NSObject. Class objects inherit its instance methods
// through the root's loop, so those take a plain *Object.
var rootImage = &Image{Name: "libobjc", System: true, Classes: []ClassDef{{
	Name: rootName, Root: true, NonLazy: true,
	ClassMethods: []MethodDef{
		SelInitialize.Impl(doNothing),
		SelAlloc.Impl(Alloc[Object]),
		SelNew.Impl(func(c *Class) *Object { return SelInit.Send(SelAlloc.Send(c)) }),
		SelClass.Impl(func(c *Class) *Class { return c }),
		SelCopy.Impl(func(c *Object) *Object { return c }),
		SelResolveInstanceMethod.Impl(resolveNothing),
		SelResolveClassMethod.Impl(resolveNothing),
	},
	Methods: []MethodDef{
		SelInit.Impl(func(self *Object) *Object { return self }),
		SelDealloc.Impl(doNothing),
		SelClass.Impl((*Object).Class),
		SelIsEqual.Impl(func(self, other *Object) bool { return self == other }),
		SelHash.Impl(func(self *Object) uintptr { return uintptr(unsafe.Pointer(self)) }),
		SelRespondsTo.Impl(func(self *Object, sel Sel) bool { return queriedClass(self).RespondsTo(sel) || self.hasOwnMethod(sel) }),
		SelIsKindOf.Impl(func(self *Object, c *Class) bool { return queriedClass(self).IsSubclassOf(c) }),
		SelIsMemberOf.Impl(func(self *Object, c *Class) bool { return c != nil && queriedClass(self) == c }),
		SelConformsTo.Impl(func(self *Object, p *Protocol) bool {
			c := SelClass.Send(self)
			for c != nil && !c.Adopts(p) {
				c = c.Superclass()
			}
			return c != nil
		}),
		SelPerform.Impl(func(self *Object, sel Sel) Result[any] {
			if sel == (Sel{}) {
				return ResultOf[any](nil, doesNotRecognize(self, sel))
			}
			return ResultOf(sel.Perform(self))
		}),
		SelForwardingTarget.Impl(func(*Object, Sel) *Object { return nil }),
		SelForwardInvocation.Impl(func(self *Object, inv *Invocation) {
			if inv != nil {
				inv.fault = doesNotRecognize(self, inv.Sel)
			}
		}),
		SelDoesNotRecognize.Impl(unrecognized),
	},
}}}
