package library

import (
	"strings"

	"github.com/objc/objc"
	"github.com/objc/objc/source/internal/check"
	"github.com/objc/objc/source/internal/machine"
	"github.com/objc/objc/source/internal/types"
)

var keyValueCoding = []group{{"NSObject", []native{
	{"- (id)valueForKey:(NSString *)key", valueForKey},
	{"- (void)setValue:(id)value forKey:(NSString *)key", setValueForKey},
}}}

func capital(key string) string {
	if key != "" && key[0] >= 'a' && key[0] <= 'z' {
		return strings.ToUpper(key[:1]) + key[1:]
	}
	return key
}

// firstMethod returns the first of the named methods that a class has, and its types.
func (l *Library) firstMethod(class *objc.Class, arguments int, names ...string) (string, signature) {
	for _, name := range names {
		if m := class.Method(name); m != nil {
			if items, _ := types.Decode(l.typesOf(m)); len(items) == 3+arguments {
				return name, items
			}
		}
	}
	return "", nil
}

// ivarForKey returns the ivar that stands for a key, if the class allows that.
func (c call) ivarForKey(key string) *check.Ivar {
	if c.Send(c.Send(c.self(), "class"), "accessInstanceVariablesDirectly") != 0 {
		for _, name := range []string{"_" + key, "_is" + capital(key), key, "is" + capital(key)} {
			if ivar := c.findIvar(c.ClassOf(c.self()).Class, name); ivar != nil {
				return ivar
			}
		}
	}
	return nil
}

func (l *Library) box(t *types.Type, value word) word {
	switch {
	case t.IsObject() || t.Kind == types.Void:
		return value
	case t.IsNumber():
		return l.Autorelease(l.newNumber(t.Kind, value))
	case t.Kind != types.Struct:
		l.Lack("key-value coding of a '" + t.String() + "'")
	}
	return l.Send(l.system("NSValue").Address, "valueWithBytes:objCType:", value, l.Literal(t.Encode()))
}

// unbox returns a value of type t. A struct is a new Local.
func (l *Library) unbox(t *types.Type, object word) word {
	switch {
	case t.IsObject():
		return object
	case t.Kind == types.Bool:
		return l.Send(object, "boolValue")
	case t.IsFloat():
		return types.Convert(types.Double, t.Kind, l.Send(object, "doubleValue"))
	case t.IsInteger():
		return types.Wrap(t.Kind, l.Send(object, "longLongValue"))
	case t.Kind != types.Struct:
		l.Lack("key-value coding of a '" + t.String() + "'")
	}
	address := l.Allocate(machine.Local, sizeOf(t)).Address()
	l.Send(object, "getValue:", address)
	return address
}

func (c call) key(i int) string {
	if c.a[i] == 0 {
		c.raise(invalidArgument, "%s: attempt to use a nil key", c.method())
	}
	return c.goString(c.a[i])
}

func valueForKey(c call) word {
	key := c.key(2)
	if name, s := c.firstMethod(c.ClassOf(c.self()).Class, 0, "get"+capital(key), key, "is"+capital(key), "_get"+capital(key), "_"+key); s != nil {
		value := c.Send(c.self(), name)
		defer c.freeStruct(s[0].Type, value)
		return c.box(s[0].Type, value)
	}
	if ivar := c.ivarForKey(key); ivar != nil {
		return c.box(ivar.Type, c.getIvar(c.self(), ivar, ivar.Type))
	} else if key == "isa" {
		return c.ClassOf(c.self()).Address
	} else if c.ClassOf(c.self()).Trace("countOf"+capital(key)).Winner != nil {
		at := "objectIn" + capital(key) + "AtIndex:"
		if c.ClassOf(c.self()).Trace(at).Winner == nil || c.Runtime.Class("NSKeyValueArray") == nil {
			c.Lack("key-value coding through countOf" + capital(key) + " without " + at)
		}
		return c.Send(c.system("NSKeyValueArray").Address, "arrayOf:count:at:", c.self(), c.selectorNamed("countOf"+capital(key)), c.selectorNamed(at))
	}
	return c.Send(c.self(), "valueForUndefinedKey:", c.a[2])
}

func (l *Library) setterForKey(class *objc.Class, key string) (string, signature) {
	return l.firstMethod(class, 1, "set"+capital(key)+":", "_set"+capital(key)+":", "setIs"+capital(key)+":")
}

func setValueForKey(c call) word {
	self, object, key := c.self(), c.a[2], c.key(3)
	var t *types.Type
	var ivar *check.Ivar
	name, s := c.setterForKey(c.ClassOf(self).Class, key)
	if s != nil {
		t = s[3].Type
	} else if ivar = c.ivarForKey(key); ivar != nil {
		t = ivar.Type
	} else {
		return c.Send(self, "setValue:forUndefinedKey:", object, c.a[3])
	}
	if object == 0 && !t.IsObject() {
		return c.Send(self, "setNilValueForKey:", c.a[3])
	}
	value := c.unbox(t, object)
	defer c.freeStruct(t, value)
	if s != nil {
		return c.Send(self, name, value)
	}
	notifies := c.isWatched(self, key) && c.notifiesByItself(self, key)
	if notifies {
		c.Send(self, "willChangeValueForKey:", c.a[3])
	}
	if t.IsObject() {
		c.setIvar(self, ivar, value, types.Strong)
	} else {
		c.Store(t, self+word(ivar.Offset), value)
	}
	if notifies {
		c.Send(self, "didChangeValueForKey:", c.a[3])
	}
	return 0
}
