package library

import (
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/objc/objc"
	"github.com/objc/objc/source/internal/check"
	"github.com/objc/objc/source/internal/machine"
	"github.com/objc/objc/source/internal/types"
)

var runtimeObjects = []group{{"", []native{
	{"id objc_msgSend(id, SEL, ...)", func(c call) word { return c.Dispatch(c.a) }},
	{"id objc_msgSendSuper(struct objc_super *, SEL, ...)", func(c call) word { return c.sendSuper(false) }},
	{"id objc_msgSendSuper2(struct objc_super *, SEL, ...)", func(c call) word { return c.sendSuper(true) }},
	{"id _objc_msgForward(id, SEL, ...)", func(c call) word { return c.Forward(c.a) }},
	{"id method_invoke(id, Method, ...)", func(c call) word {
		m := handle[*objc.Method](c, 1, "a Method")
		c.a[1] = c.selectorNamed(m.Sel().Name())
		return c.FunctionAt(c.impAddress(m.IMP())).Jump(c.a)
	}},

	{"Class object_getClass(id)", onObject(func(c call) word { return c.ClassOf(c.self()).Address })},
	{"Class object_setClass(id, Class)", onObject(func(c call) word { return c.SetClass(c.self(), c.needClass(1)).Address })},
	{"BOOL object_isClass(id)", onObject(func(c call) word { return truth(c.ClassOf(c.self()).IsMetaclass()) })},
	{"id class_createInstance(Class, size_t) NS_RETURNS_RETAINED", onObject(func(c call) word {
		return c.NewObject(machine.Counted, c.needClass(0), c.a[1]).Address()
	})},
	{"id object_dispose(id)", onObject(func(c call) word { c.Destruct(c.self()); return 0 })},
	{"id object_copy(id, size_t) NS_RETURNS_RETAINED", onObject(copyObject)},
	{"void *object_getIndexedIvars(id)", onObject(func(c call) word { return c.self() + word(types.RoundUp(c.ClassOf(c.self()).Size, 8)) })},
	{"id object_getIvar(id, Ivar)", onIvar(func(c call, ivar *check.Ivar) word { return c.getIvar(c.self(), ivar, idType) })},
	{"void object_setIvar(id, Ivar, void *)", onIvar(func(c call, ivar *check.Ivar) word { c.setIvar(c.self(), ivar, c.a[2], types.Unretained); return 0 })},
	{"void object_setIvarWithStrongDefault(id, Ivar, void *)", onIvar(func(c call, ivar *check.Ivar) word {
		c.setIvar(c.self(), ivar, c.a[2], types.Strong)
		return 0
	})},

	{"void objc_setAssociatedObject(id, const void *, id, objc_AssociationPolicy)", setAssociated},
	{"id objc_getAssociatedObject(id, const void *)", onObject(getAssociated)},
	{"void objc_removeAssociatedObjects(id)", onObject(func(c call) word {
		c.Releasing(func() { objc.RemoveAssociations(c.ObjectAt(c.self()).Object) })
		return 0
	})},

	{"id objc_retain(id)", func(c call) word { return c.Retain(c.a[0]) }},
	{"void objc_release(id)", func(c call) word { c.Release(c.a[0]); return 0 }},
	{"id objc_autorelease(id)", func(c call) word { return c.Autorelease(c.a[0]) }},
	{"uintptr_t _objc_rootRetainCount(id)", retainCount},
	{"CFIndex CFGetRetainCount(CFTypeRef)", retainCount},
	{"CFTypeRef CFRetain(CFTypeRef)", func(c call) word { return c.Retain(c.a[0]) }},
	{"void CFRelease(CFTypeRef)", func(c call) word { c.Release(c.a[0]); return 0 }},
	{"void *objc_autoreleasePoolPush(void)", func(c call) word { return word(len(c.PushPool())) + 1 }},
	{"void objc_autoreleasePoolPop(void *)", func(c call) word { c.PopPool(int(min(c.a[0]-1, math.MaxInt32))); return 0 }},
	{"id objc_loadWeak(void *)", func(c call) word { return c.LoadWeak(c.Load(idType, c.a[0])) }},
	{"id objc_storeWeak(void *, id)", func(c call) word { c.Store(idType, c.a[0], c.LoadWeak(c.a[1])); return c.LoadWeak(c.a[1]) }},
	{"void *_Block_copy(const void *)", func(c call) word { return c.CopyBlock(c.a[0]) }},
	{"void _Block_release(const void *)", func(c call) word { c.Release(c.a[0]); return 0 }},
	{"int objc_sync_enter(id)", nothing},
	{"int objc_sync_exit(id)", nothing},
	{"void objc_exception_throw(id)", func(c call) word { c.Throw(c.a[0]); return 0 }},
}}}

// onObject makes a function that answers 0 if its first argument is nil.
func onObject(code func(call) word) func(call) word {
	return func(c call) word {
		if c.a[0] == 0 {
			return 0
		}
		return code(c)
	}
}

func onIvar(code func(call, *check.Ivar) word) func(call) word {
	return onObject(func(c call) word {
		if ivar := handle[*check.Ivar](c, 1, "an Ivar"); ivar != nil {
			return code(c, ivar)
		}
		return 0
	})
}

func (c call) needClass(i int) *machine.Class {
	class := c.ClassAt(c.a[i])
	if class == nil || class.IsMetaclass() {
		c.Fail("bad access: expected a class, but have Nil or a metaclass")
	}
	return class
}

func (c call) sendSuper(above bool) word {
	pair := c.words(c.a[0], 2)
	if c.a[0] = pair[0]; pair[0] == 0 {
		return 0
	}
	class := call{c.Library, pair}.class(1)
	if above {
		class = class.Superclass()
	}
	if class == nil {
		c.Fail("bad access: the struct objc_super leads to no class")
	}
	return c.DispatchFrom(class, c.a)
}

func retainCount(c call) word {
	if r := c.ObjectAt(c.a[0]); r.Kind == machine.Counted {
		return word(objc.RetainCount(r.Object))
	}
	return math.MaxUint64
}

func copyObject(c call) word {
	class, size := c.ClassOf(c.self()), c.ObjectAt(c.self()).Size()
	twin := c.NewObject(machine.Counted, class, max(c.a[1], size-min(size, word(class.Size)))).Address()
	copy(c.Writable(twin, size), c.Bytes(c.self(), size))
	for k := class.Class; k != nil; k = k.Superclass() {
		for _, ivar := range c.ClassFor(k).Ivars {
			for _, offset := range ivar.Type.StrongOffsets() {
				c.Retain(c.Load(idType, twin+word(ivar.Offset+offset)))
			}
		}
	}
	return twin
}

// roomForWord allows for a narrow ivar at the end of an object, which the functions of the runtime take for an id.
func (l *Library) roomForWord(object word, ivar *check.Ivar) {
	if r := l.ObjectAt(object); word(ivar.Offset) < r.Size() {
		l.Grow(r, ivar.Offset+8)
	}
}

func (l *Library) getIvar(object word, ivar *check.Ivar, as *types.Type) word {
	if as == idType {
		l.roomForWord(object, ivar)
	}
	value := l.Load(as, object+word(ivar.Offset))
	if ivar.Type.Ownership == types.Weak {
		return l.LoadWeak(value)
	}
	return value
}

// setIvar stores a whole word, as a Mac does even in an int. unknown is how to hold an object if the ivar does not say (CLS-19).
func (l *Library) setIvar(object word, ivar *check.Ivar, value word, unknown types.Ownership) {
	address := object + word(ivar.Offset)
	l.roomForWord(object, ivar)
	old := l.Load(idType, address)
	l.Store(idType, address, value)
	if o := ivar.Type.Ownership; ivar.Type.IsCounted() && (o == types.Strong || o == types.Unstated && unknown == types.Strong) {
		l.Retain(value)
		l.Release(old)
	}
}

// associationKey returns the runtime's key for any pointer, under a name that a reader knows it by.
func (l *Library) associationKey(address word) objc.AssociationKey {
	if s, ok := machine.ValueAt[*machine.Selector](l.Machine, address); ok {
		return s.Sel
	}
	if l.keys[address] == nil {
		name := fmt.Sprintf("%#x", address)
		switch r := l.Containing(address); {
		case r == nil:
		case r.Name != "":
			name = "&" + r.Name
		case l.Describe(r) != "":
			name = l.Describe(r)
		case r.Kind == machine.Static && r.Address() == address && utf8.Valid(l.CBytes(address, r.Size())):
			name = fmt.Sprintf("%q", l.CBytes(address, r.Size()))
		}
		l.Reserve(256 * word(len(l.keys)))
		l.keys[address] = objc.NewKey[any](name, objc.Assign)
	}
	return l.keys[address]
}

func setAssociated(c call) word {
	if c.a[0] == 0 && c.a[2] == 0 {
		return 0
	}
	var value any
	policy := objc.Policy(c.a[3])
	switch {
	case policy == objc.Assign && c.a[2] != 0 && !c.IsObject(c.a[2]):
		value = c.a[2]
	case c.a[2] != 0:
		object := c.ObjectAt(c.a[2]).Object
		if value = object; policy == objc.Assign {
			c.assigned[object] = c.a[2]
		}
	}
	owner, key := c.ObjectAt(c.a[0]).Object, c.associationKey(c.a[1])
	c.Releasing(func() { c.Must(objc.SetAssociation(owner, key, value, policy)) })
	return 0
}

func getAssociated(c call) word {
	switch value, _ := objc.GetAssociation(c.ObjectAt(c.a[0]).Object, c.associationKey(c.a[1])); value := value.(type) {
	case word:
		return value
	case *objc.Object:
		if r := c.RegionOf(value); r != nil {
			return r.Address()
		}
		return c.assigned[value] // it dangles, as on a Mac
	}
	return 0
}
