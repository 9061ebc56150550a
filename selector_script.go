package objc

import (
	"reflect"
	"unsafe"

	"github.com/objc/objc/internal/inline"
)

// This file is the selector for interpreters, whose methods the runtime finds but
// never calls. It reads caches, and leaves all else to send_lookup.go.

// A ScriptSel is a selector whose methods are values of an interpreter's own type M,
// such as a syntax tree or a block of bytecode. Finding one takes a class and no
// receiver, so integers and nil need no box. It is as fast as an inline cache, whether
// it hits or misses, and allocates nothing.
//
// Inheritance, categories, [Class.ReplaceMethods], [Class.RemoveMethods] and
// [Overlay.Define] work as for any method. No resolver or forwarding takes part.
type ScriptSel[M any] struct {
	_ [0]*M // stops a conversion from one M to another
	typed
}

// NewScriptSel interns a name for the life of the process. The selector's Name has
// a dot in front, so a script's "init" or "dealloc" is not the runtime's.
func NewScriptSel[M any](name string) ScriptSel[M] {
	t := reflect.TypeFor[*M]()
	sig, ok := signatures.Load(t)
	if !ok {
		fresh := &signature{typ: t, arity: -1}
		fresh.script = &impType{sig: fresh, receiver: objectLayout.shape}
		sig, _ = signatures.LoadOrStore(t, fresh)
	}
	return ScriptSel[M]{typed: newTyped(internSelector("."+name), sig.(*signature))}
}

// Impl defines a method, for instances or on a metaclass.
func (s ScriptSel[M]) Impl(method *M) MethodDef {
	if s.sel == nil {
		return MethodDef{}
	}
	return MethodDef{s.sel.selector, IMP{unsafe.Pointer(method), s.sel.sig.script}}
}

// Find returns the method for instances of c, own or inherited, or nil. For a super
// call, give it the superclass of the class that defined the running method. It
// initializes c, and finds nothing in a nil class. It panics with an [*Error] if
// the class was destroyed, or if its method of that name is no M.
func (s ScriptSel[M]) Find(c *Class) *M {
	// The shape is that of typed.dispatch, for the same reason.
	return (*M)(inline.Get(func() unsafe.Pointer {
		if c != nil {
			if markOf(unsafe.Pointer(c)) == live {
				if home := c.cache.Home(s.key); home.Holds(s.key) {
					if method := home.Value(); method != nil {
						if method == unsafe.Pointer(&noMethod) {
							return nil
						}
						return method
					}
				}
			}
		}
		return s.sel.findScript(c)
	}))
}

// FindFor is Find for one object, and also sees the methods that it alone was given.
// For a class it finds a class method.
func (s ScriptSel[M]) FindFor(object ID) *M {
	return inline.Then(func() *M {
		o := liveObject(object)
		if o == nil {
			must(whyNotLive(object, s.Name()))
			return nil
		}
		return s.Find(o.class())
	})
}

func (t *typedSelector) findScript(c *Class) unsafe.Pointer {
	if t == nil || !c.valid() {
		return nil
	}
	if method := c.cacheFor(t.selector).cache.Get(t.key); method == unsafe.Pointer(&noMethod) {
		return nil
	} else if method != nil {
		return method
	}
	imp, err := c.lookUp(lookup{sel: t.selector, typed: t, flags: mayInitialize})
	if must(err); imp.typ != nil && imp.typ.sig != t.sig {
		panic(c.visible().methodErrorf(t.name, ErrSignature, "looked up as a %v, but the method is a %v", t.sig, imp.typ.sig))
	}
	return imp.fn
}

// ifScript returns t if a miss is cached under its own key, and otherwise nil.
func (t *typedSelector) ifScript() *typedSelector {
	if t == nil || t.sig.script == nil {
		return nil
	}
	return t
}
