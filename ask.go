package objc

import (
	"unsafe"

	"github.com/objc/objc/internal/inline"
)

// ask sends one of the runtime's own messages, if o has a method for it. A root
// other than NSObject may not, and the class may have been unloaded meanwhile.
func ask[A, R any](s Sel1[A, R], o *Object, a A) (answer R, asked bool) {
	inline.Do(func() {
		fn, self := o.class().cache.Get(s.key), unsafe.Pointer(o)
		if fn == nil {
			fn, self = s.sel.missIfDefined(o)
		}
		if asked = fn != nil; asked {
			answer = funcAs[func(unsafe.Pointer, A) R](fn)(self, a)
		}
	})
	return
}

func (t *typedSelector) missIfDefined(o *Object) (fn, self unsafe.Pointer) {
	m := message{receiver: o, sel: t.selector}
	if m.imp, _ = o.class().implementation(lookup{m.sel, t, o, mayInitialize}); m.imp.fn == nil {
		return nil, nil
	}
	return m.typedCall(t.sig)
}

// preview returns what ask would run, only to be looked at: the IMP may have no
// type. It initializes nothing, and leaves the entry that ask will then find.
func (c *Class) preview(t typed) IMP {
	if fn := c.cache.Get(t.key); fn != nil {
		return IMP{fn: fn}
	}
	imp, _ := c.implementation(lookup{sel: t.sel.selector, typed: t.sel})
	return imp
}
