package library

import (
	"slices"

	"github.com/objc/objc"
	"github.com/objc/objc/source/internal/check"
	"github.com/objc/objc/source/internal/machine"
	"github.com/objc/objc/source/internal/types"
)

var runtimeClasses = []group{{"", []native{
	{"Class objc_getClass(const char *)", func(c call) word { return c.address(c.Runtime.Class(c.name(0))) }},
	{"Class objc_getMetaClass(const char *)", func(c call) word { return c.address(c.Runtime.Class(c.name(0)).Metaclass()) }},
	{"Class *objc_copyClassList(unsigned *)", func(c call) word { return c.copyList(c.allClasses(), c.a[0]) }},
	{"int objc_getClassList(Class *, int)", getClassList},
	{"const char *class_getName(Class)", func(c call) word { return c.Literal(c.class(0).Name()) }},
	{"const char *class_getImageName(Class)", func(c call) word {
		if image := c.class(0).Image(); image != nil {
			return c.Literal(image.Name)
		}
		return 0
	}},
	{"BOOL class_isMetaClass(Class)", func(c call) word { return truth(c.class(0).IsMetaclass()) }},
	{"Class class_getSuperclass(Class)", func(c call) word { return c.address(c.class(0).Superclass()) }},
	{"Class class_setSuperclass(Class, Class)", func(c call) word {
		old, err := c.class(0).SetSuperclass(c.class(1))
		c.Must(err)
		return c.address(old)
	}},
	{"size_t class_getInstanceSize(Class)", func(c call) word {
		if class := c.ClassAt(c.a[0]); class != nil {
			return word(types.RoundUp(class.Size, 8))
		}
		return 0
	}},
	{"BOOL class_respondsToSelector(Class, SEL)", func(c call) word { return truth(c.class(0).RespondsTo(c.selector(1))) }},
	{"void _objc_flush_caches(Class)", func(c call) word { c.Runtime.FlushCaches(c.class(0)); return 0 }},

	{"Class objc_allocateClassPair(Class, const char *, size_t)", allocateClassPair},
	{"void objc_registerClassPair(Class)", func(c call) word {
		if class := c.ClassAt(c.a[0]); c.class(0).Register() == nil {
			c.pairs[class] = true
		}
		return 0
	}},
	{"void objc_disposeClassPair(Class)", func(c call) word {
		if _, isPair := c.pairs[c.ClassAt(c.a[0])]; isPair {
			c.Releasing(func() { c.Must(c.class(0).Dispose()) })
		}
		return 0
	}},

	{"BOOL class_addIvar(Class, const char *, size_t, uint8_t, const char *)", addIvar},
	{"Ivar class_getInstanceVariable(Class, const char *)", func(c call) word { return c.ivarHandle(c.findIvar(c.class(0), c.name(1))) }},
	{"Ivar *class_copyIvarList(Class, unsigned *)", func(c call) word {
		var ivars []*check.Ivar
		if class := c.ClassAt(c.a[0]); class != nil {
			ivars = class.Ivars
		}
		return c.copyList(each(ivars, c.ivarHandle), c.a[1])
	}},
	{"const char *ivar_getName(Ivar)", onHandle("an Ivar", func(c call, ivar *check.Ivar) word { return c.Literal(ivar.Name) })},
	{"ptrdiff_t ivar_getOffset(Ivar)", onHandle("an Ivar", func(_ call, ivar *check.Ivar) word { return word(ivar.Offset) })},
	{"const char *ivar_getTypeEncoding(Ivar)", onHandle("an Ivar", func(c call, ivar *check.Ivar) word {
		if written, ok := c.ivarTypes[ivar]; ok {
			return c.Literal(written)
		}
		return c.Literal(ivar.Type.EncodeIvar())
	})},

	{"SEL sel_registerName(const char *)", func(c call) word { return c.selectorNamed(c.name(0)) }},
	{"SEL sel_lookUpByName(const char *)", func(c call) word {
		known, _ := objc.LookupSel(c.name(0))
		return c.selectorNamed(known.Name())
	}},
	{"const char *sel_getName(SEL)", func(c call) word {
		if c.a[0] == 0 {
			return c.Literal("<null selector>")
		}
		return c.sel(0).Address
	}},
	{"BOOL sel_isMapped(SEL)", func(c call) word { _, ok := machine.ValueAt[*machine.Selector](c.Machine, c.a[0]); return truth(ok) }},
}}}

// The runtime's functions take nil for almost anything, so these do too.

func (c call) name(i int) string {
	if c.a[i] == 0 {
		return ""
	}
	return c.cString(i)
}

func (c call) class(i int) *objc.Class {
	if class := c.ClassAt(c.a[i]); class != nil {
		return class.Class
	}
	return nil
}

func (c call) selector(i int) objc.Sel {
	if c.a[i] == 0 {
		return objc.Sel{}
	}
	return c.sel(i).Sel
}

func (l *Library) selectorNamed(name string) word {
	if name == "" {
		return 0
	}
	return l.Selector(name).Address
}

func (l *Library) address(class *objc.Class) word {
	if class == nil {
		return 0
	}
	return l.ClassFor(class).Address
}

// handle returns what an argument stands for, or the zero T for NULL.
func handle[T any](c call, i int, what string) T {
	value, ok := machine.ValueAt[T](c.Machine, c.a[i])
	if !ok && c.a[i] != 0 {
		c.Fail("bad access: expected %s, but %s", what, c.Explain(c.a[i]))
	}
	return value
}

// onHandle makes a function whose first argument is a handle, and which answers 0 for NULL.
func onHandle[T any](what string, code func(call, T) word) func(call) word {
	return func(c call) word {
		if c.a[0] == 0 {
			return 0
		}
		return code(c, handle[T](c, 0, what))
	}
}

func each[T, U any](all []T, f func(T) U) []U {
	out := make([]U, len(all))
	for i, one := range all {
		out[i] = f(one)
	}
	return out
}

// copyList returns a list as the copy functions do: from malloc and ending in NULL, or NULL if it is empty.
func (l *Library) copyList(items []word, count word) word { return l.copyRecords(items, 1, count) }

func (l *Library) copyRecords(words []word, width int, count word) word {
	if count != 0 {
		l.Store(uintType, count, word(len(words)/width))
	}
	if len(words) == 0 {
		return 0
	}
	list := l.malloc(8 * word(len(words)+width))
	for i, w := range words {
		l.Store(wordType, list+8*word(i), w)
	}
	return list
}

func (l *Library) allClasses() []word { return each(slices.Collect(l.Runtime.Classes()), l.address) }

func getClassList(c call) word {
	all := c.allClasses()
	for i := 0; c.a[0] != 0 && i < min(len(all), int(int32(c.a[1]))); i++ {
		c.Store(wordType, c.a[0]+8*word(i), all[i])
	}
	return word(len(all))
}

func allocateClassPair(c call) word {
	class, err := c.Runtime.AllocateClassPair(c.class(0), c.name(1), objc.Layout{})
	if err != nil {
		return 0
	}
	c.Charge(c.RegionAt(c.address(class)), 2048)
	c.pairs[c.ClassFor(class)] = false
	return c.address(class)
}

func addIvar(c call) word {
	class, name, size := c.ClassAt(c.a[0]), c.name(1), c.a[2]
	if registered, isPair := c.pairs[class]; !isPair || registered || size > 1<<24 ||
		name != "" && slices.ContainsFunc(class.Ivars, func(ivar *check.Ivar) bool { return ivar.Name == name }) {
		return 0
	}
	t := &types.Type{Kind: types.Array, Elem: types.Of(types.Char), Len: int(size)}
	if items, _ := types.Decode(c.name(4)); len(items) > 0 && word(items[0].Type.Size()) <= size {
		t = items[0].Type
	}
	ivar := &check.Ivar{Name: name, Type: t, Offset: types.RoundUp(class.Size, 1<<min(c.a[3], 12))}
	class.Ivars, class.Size, c.ivarTypes[ivar] = append(class.Ivars, ivar), ivar.Offset+int(size), c.name(4)
	return 1
}

func (l *Library) findIvar(class *objc.Class, name string) *check.Ivar {
	for ; class != nil; class = class.Superclass() {
		for _, ivar := range l.ClassFor(class).Ivars {
			if ivar.Name == name {
				return ivar
			}
		}
	}
	return nil
}

func (l *Library) ivarHandle(ivar *check.Ivar) word {
	if ivar == nil {
		return 0
	}
	return l.Handle(ivar)
}
