package objc

// This file is the selector for interpreters, whose methods the runtime finds but
// never calls. It reads caches, and leaves all else to send_lookup.go.

import (
	"reflect"
	"unsafe"

	"github.com/objc/objc/internal/inline"
	"github.com/objc/objc/internal/table"
)

// A ScriptSel is a selector whose methods are values of an interpreter's own type M,
// such as a syntax tree or a block of bytecode. Finding one takes a class and no
// receiver, so integers and nil need no box. The class's cache remembers both hits and
// misses, so a repeated Find allocates nothing, and needs no inline cache in front of
// it.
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

// Impl defines a method. Give it to a metaclass to make it a class method.
func (s ScriptSel[M]) Impl(method *M) MethodDef {
	if s.sel == nil {
		return MethodDef{}
	}
	return MethodDef{s.sel.selector, IMP{unsafe.Pointer(method), s.sel.sig.script}}
}

// Find returns the method for instances of c, own or inherited, or nil. For a super
// call, give it the superclass of the class that defined the running method. It
// initializes c, and finds nothing in a nil class. It panics with an [*Error] if the
// class was destroyed, or if its method of that name was defined with another type
// than M.
func (s ScriptSel[M]) Find(c *Class) *M {
	// The shape is that of typed.dispatch, for the same reason. A change empties the whole
	// cache and never clears just a script selector's entry, so a key that matches has a
	// good value.
	return (*M)(inline.Get(func() unsafe.Pointer {
		if c != nil {
			if c.rt != nil {
				if home := c.cache.Home(s.key); home.Holds(s.key) {
					return home.Value()
				}
			}
		}
		return s.sel.findScript(c)
	}))
}

// missKey is where a cache notes that a script selector has no method. It has the
// same home bucket as key.
func missKey(key table.Key) table.Key { return key + table.KeyOf(missKeys) }

// FindFor is Find for one object, and also sees the methods that it alone was given.
// For a class it finds a class method.
func (s ScriptSel[M]) FindFor(object ID) (method *M) {
	inline.Also(func() {
		if o := liveObject(object); o != nil {
			method = s.Find(o.class())
		} else {
			must(whyNotLive(object, s.Name()))
		}
	})
	return method
}

// findScript is kept small, since every miss comes here.
func (t *typedSelector) findScript(c *Class) unsafe.Pointer {
	if t == nil || !c.valid() || c.cache.Home(t.key).Holds(missKey(t.key)) {
		return nil
	}
	return t.lookUpScript(c)
}

func (t *typedSelector) lookUpScript(c *Class) unsafe.Pointer {
	if method := c.cachedFunction(t, t.key); method != nil || c.cachedFunction(t, missKey(t.key)) != nil {
		return method
	}
	imp, err := c.lookUp(lookup{sel: t.selector, typed: t, flags: mayInitialize})
	if must(err); imp.typ != nil && imp.typ.sig != t.sig {
		panic(c.visible().methodErrorf(t.name, ErrSignature, "looked up as a %v, but the method is a %v", t.sig, imp.typ.sig))
	}
	return imp.fn
}
