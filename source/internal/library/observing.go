package library

import (
	"fmt"
	"slices"
	"strings"

	"github.com/objc/objc"
	"github.com/objc/objc/source/internal/machine"
	"github.com/objc/objc/source/internal/types"
)

// An observance is one call of addObserver:. It retains nothing.
type observance struct {
	observer, object word
	path             string
	options, context word

	watches  []*watch
	changing []word // the old value for each change that has begun
	address  word   // made up, once it has been described
}

// A watch is one key on which an observance depends: one on its path, or one that affects such a key.
type watch struct {
	*observance
	of  word
	key string
}

// The options of observing.
const (
	wantsNew = 1 << iota
	wantsOld
	wantsInitial
	wantsPrior
)

// A change is an NSKeyValueChange, and if it is to part of an array, the indexes.
type change struct{ kind, indexes word }

var setting = change{kind: 1}

const insertion, removal = 2, 3

// seenBy returns the change as it looks from a path: one that only depends on the key is set anew.
func (ch change) seenBy(o *observance, key string) change {
	if o.path != key && !strings.HasSuffix(o.path, "."+key) {
		return setting
	}
	return ch
}

const notifyingPrefix = "NSKVONotifying_"

var keyValueObserving = []group{{"NSObject", []native{
	{"- (void)addObserver:(NSObject *)observer forKeyPath:(NSString *)path options:(NSKeyValueObservingOptions)options context:(void *)context", addObserver},
	{"- (void)removeObserver:(NSObject *)observer forKeyPath:(NSString *)path", func(c call) word { return c.removeObserver(false) }},
	{"- (void)removeObserver:(NSObject *)observer forKeyPath:(NSString *)path context:(void *)context", func(c call) word { return c.removeObserver(true) }},
	{"- (void)willChangeValueForKey:(NSString *)key", func(c call) word { return c.willChange(c.key(2), setting) }},
	{"- (void)didChangeValueForKey:(NSString *)key", func(c call) word { return c.didChange(c.key(2), setting) }},
	{"- (void)willChange:(NSKeyValueChange)kind valuesAtIndexes:(id)indexes forKey:(NSString *)key", func(c call) word {
		return c.willChange(c.key(4), change{c.a[2], c.a[3]})
	}},
	{"- (void)didChange:(NSKeyValueChange)kind valuesAtIndexes:(id)indexes forKey:(NSString *)key", func(c call) word {
		return c.didChange(c.key(4), change{c.a[2], c.a[3]})
	}},
}}, {"", []native{{"NSString *__observances(id)", describeObservances}}}}

// describeObservances gives a line for each observance of an object, the oldest first.
func describeObservances(c call) word {
	var lines strings.Builder
	for _, w := range c.watchers[c.self()] {
		if w.object != c.self() || w != w.watches[0] {
			continue
		}
		if w.address == 0 {
			w.address = c.Allocate(machine.Static, 48).Address()
		}
		has := func(option word) string { return map[bool]string{true: "YES", false: "NO"}[w.options&option != 0] }
		fmt.Fprintf(&lines, "<NSKeyValueObservance %#x: Observer: %#x, Key path: %s, Options: <New: %s, Old: %s, Prior: %s> Context: %#x, Property: %#x>\n",
			w.address, w.observer, w.path, has(wantsNew), has(wantsOld), has(wantsPrior), w.context, c.ConstantString(w.path))
	}
	return c.str(lines.String())
}

func addObserver(c call) word {
	o := &observance{observer: c.a[2], object: c.self(), path: c.key(3), options: c.a[4], context: c.a[5]}
	if c.attach(o, o.object, o.path, 0); o.options&wantsInitial != 0 {
		c.notify(o, setting, 0, false)
	}
	return 0
}

func (c call) removeObserver(matchContext bool) word {
	path := c.key(3)
	for _, w := range slices.Backward(c.watchers[c.self()]) {
		if w.object == c.self() && w.observer == c.a[2] && w.path == path && (!matchContext || w.context == c.a[4]) {
			c.detach(w.observance, true)
			return 0
		}
	}
	c.raise(rangeException, "Cannot remove an observer <%s %#x> for the key path \"%s\" from <%s %#x> because it is not registered as an observer.",
		c.ClassOf(c.a[2]).Name(), c.a[2], path, c.answeredClass().Name(), c.self())
	return 0
}

func (l *Library) attach(o *observance, object word, path string, depth int) {
	key, rest, nested := strings.Cut(path, ".")
	if object == 0 || depth > 100 {
		return
	}
	w := &watch{o, object, key}
	l.Reserve(256 * word(len(l.watchers[object])))
	l.watchers[object], o.watches = append(l.watchers[object], w), append(o.watches, w)
	if l.notifiesByItself(object, key) {
		l.override(object, key)
	}
	affecting := l.Send(l.Send(object, "class"), "keyPathsForValuesAffectingValueForKey:", l.str(key))
	for _, other := range l.items(l.Send(affecting, "allObjects")) {
		l.attach(o, object, l.goString(other), depth+1)
	}
	if nested {
		l.attach(o, l.Send(object, "valueForKey:", l.str(key)), rest, depth+1)
	}
}

// detach ends an observance's watches. If it is for good, an object that nobody observes gets its class back.
func (l *Library) detach(o *observance, forGood bool) {
	for _, w := range o.watches {
		if l.watchers[w.of] = slices.DeleteFunc(l.watchers[w.of], func(other *watch) bool { return other == w }); len(l.watchers[w.of]) > 0 {
			continue
		}
		delete(l.watchers, w.of)
		if forGood && l.IsObject(w.of) && strings.HasPrefix(l.ClassOf(w.of).Name(), notifyingPrefix) {
			l.SetClass(w.of, l.ClassFor(l.ClassOf(w.of).Superclass()))
		}
	}
	o.watches = nil
}

func (l *Library) isWatched(object word, key string) bool { return l.watching(object, key) != nil }

// watching returns the observances that depend on a key, the newest first.
func (l *Library) watching(object word, key string) (all []*observance) {
	for _, w := range slices.Backward(l.watchers[object]) {
		if w.key == key && !slices.Contains(all, w.observance) {
			all = append(all, w.observance)
		}
	}
	return all
}

func (l *Library) notifiesByItself(object word, key string) bool {
	return l.Send(l.Send(object, "class"), "automaticallyNotifiesObserversForKey:", l.str(key)) != 0
}

// override changes the object's isa to a subclass, whose setter for key tells the observers.
func (l *Library) override(object word, key string) {
	class := l.ClassOf(object).Class
	if !strings.HasPrefix(class.Name(), notifyingPrefix) {
		class = l.notifyingClass(class)
		l.SetClass(object, l.ClassFor(class))
	}
	name, s := l.setterForKey(class.Superclass(), key)
	if s == nil || ownMethod(class, objc.NewSel(name)) != nil {
		return
	}
	l.addNative(class, name, l.typesOf(class.Method(name)), func(args []word) word {
		self := args[0]
		l.Send(self, "willChangeValueForKey:", l.str(key))
		l.DispatchFrom(class.Superclass(), args)
		return l.Send(self, "didChangeValueForKey:", l.str(key))
	})
}

func (l *Library) addNative(class *objc.Class, selector, encoding string, code machine.Native) {
	items, _ := types.Decode(encoding)
	l.add(class, objc.NewSel(selector), l.NewFunction(selector, &types.Type{Kind: types.Func, Elem: items[0].Type}, code), encoding)
}

func (l *Library) notifyingClass(original *objc.Class) *objc.Class {
	name := notifyingPrefix + original.Name()
	if class := l.Runtime.Class(name); class != nil {
		return class
	}
	class, err := l.Runtime.AllocateClassPair(original, name, objc.Layout{})
	l.Must(err)
	l.Must(class.Register())
	l.addNative(class, "_isKVOA", "B16@0:8", func([]word) word { return 1 })
	l.addNative(class, "dealloc", "v16@0:8", func(args []word) word {
		defer delete(l.watchers, args[0])
		return l.DispatchFrom(original, args)
	})
	l.addNative(class, "class", "#16@0:8", func([]word) word { return l.address(original) })
	return class
}

// current returns the observed value, with NSNull for nil.
func (l *Library) current(o *observance, ch change) word {
	if value := l.Send(o.object, "valueForKeyPath:", l.str(o.path)); value != 0 && ch.indexes != 0 {
		return l.Send(value, "objectsAtIndexes:", ch.indexes)
	} else if value != 0 {
		return l.Autorelease(l.Retain(value))
	}
	return l.Send(l.system("NSNull").Address, "null")
}

func (c call) willChange(key string, ch change) word {
	for _, o := range c.watching(c.self(), key) {
		var old word
		seen := ch.seenBy(o, key)
		if o.options&wantsOld != 0 && seen.kind != insertion && c.IsObject(o.object) {
			old = c.current(o, seen)
		}
		if o.changing = append(o.changing, c.Retain(old)); o.options&wantsPrior != 0 {
			c.notify(o, seen, old, true)
		}
	}
	return 0
}

func (c call) didChange(key string, ch change) word {
	for _, o := range c.watching(c.self(), key) {
		n := len(o.changing) - 1
		if n < 0 || o.watches == nil || !c.IsObject(o.object) {
			continue
		}
		old := c.Autorelease(o.changing[n])
		if o.changing = o.changing[:n]; len(o.watches) > 1 || strings.Contains(o.path, ".") { // the path may now lead elsewhere
			c.detach(o, false)
			c.attach(o, o.object, o.path, 0)
		}
		c.notify(o, ch.seenBy(o, key), old, false)
	}
	return 0
}

func (l *Library) notify(o *observance, ch change, old word, prior bool) {
	var keys, values []word
	add := func(key string, value word) {
		keys, values = append(keys, l.ConstantString(key)), append(values, value)
	}
	if add("kind", l.box(wordType, ch.kind)); prior {
		add("notificationIsPrior", l.box(types.Of(types.Bool), 1))
	} else if o.options&wantsNew != 0 && ch.kind != removal {
		add("new", l.current(o, ch))
	}
	if ch.indexes != 0 {
		add("indexes", ch.indexes)
	}
	if old != 0 {
		add("old", old)
	}
	details := l.Autorelease(call{l, []word{l.make("__NSDictionaryM", nil)}}.fillDictionary(values, keys))
	l.Send(o.observer, "observeValueForKeyPath:ofObject:change:context:", l.str(o.path), o.object, details, o.context)
}
