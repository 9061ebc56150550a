// Package objc is the Objective-C runtime as a Go library: open classes,
// categories, associated objects and dynamic dispatch, with the structures and
// the order of events of Apple's objc4. It is no bridge to that runtime, and
// runs no Apple binary.
//
// # The types
//
// A [Runtime] is a world of classes. It loads an [Image], which is plain data: a
// [ClassDef] for each class, a [CategoryDef] for each category and a
// [ProtocolDef] for each protocol. Loaded, they are a [Class], a [Category] and
// a [Protocol]. A class keeps each [Method] in a [List].
//
// Images can come and go while the program runs: [Runtime.Unload] also undoes what
// their +load methods changed.
//
// An instance is a Go struct that embeds [Object] first, made by [New]. Any
// pointer to one is an [ID], and can be sent a message.
//
// A typed selector, [Sel0] to [Sel3], is a name with a Go signature. Its Impl
// method makes a [MethodDef] of a function, and its Send method sends it. A [Sel]
// is a name alone, for [Perform] and for programs that learn their selectors at
// run time. A method's function, by itself, is an [IMP]. An interpreter finds
// methods of its own type with a [ScriptSel].
//
// An [Overlay] puts methods in front of a class or of one object. Package hook is
// built on it.
//
// A [Key] attaches a value to an object, or to any Go pointer, under a [Policy].
// Go collects objects; [Retain] and [Release] are for those that need a dealloc.
//
// [Runtime.Observe] reports each [Event]; [Class.Inspect], [Class.Trace] and
// [Runtime.Conflicts] look without touching.
//
// The command objcgen writes images and selectors from plain Go. [Guard], [Route]
// and the Follow functions are for its output alone.
//
// # From Objective-C
//
//	[p greet:who]                    greet.Send(p, who)
//	[super greet:who]                greet.Super("Dog").Send(p, who)
//	@selector(greet:)                NewSel1[string, string]("greet:")
//	performSelector:                 Perform
//	[[Person alloc] init]            New[Person](class)
//	dlopen, dlclose                  Runtime.Load, Runtime.Unload
//	objc_getClass                    Runtime.Class
//	objc_allocateClassPair           Runtime.AllocateClassPair
//	object_getClass, object_setClass Object.Class, SetClass
//	class_addMethod                  Class.AddMethods
//	class_getInstanceMethod          Class.Method
//	class_respondsToSelector         Class.RespondsTo
//	class_replaceMethod              Class.ReplaceMethods
//	method_exchangeImplementations   Method.Exchange
//	objc_setAssociatedObject         Key.Set, SetAssociation
//	retain, release, __weak          Retain, Release, MakeWeak
//
// # Errors and goroutines
//
// Where objc4 aborts, this package gives an [*Error]. A function with no error
// result, such as Send, panics with it. A call that is refused leaves the runtime as
// it was, with two exceptions: [Class.AddMethods] still adds the methods that the
// class lacks, and if a +load fails, [Runtime.Load] leaves the images loaded.
//
// Everything is safe for concurrent use unless it says otherwise, and a send that
// starts after a change has returned sees the change. No user code runs while a
// table is locked, so every callback may use the runtime.
package objc
