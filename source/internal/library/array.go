package library

import (
	"fmt"
	"slices"
	"strings"

	"github.com/objc/objc/source/internal/machine"
)

// An array is the Value of an NSArray. It retains its items.
type array struct {
	items   []word
	changes int
}

func (a *array) Dispose(m *machine.Machine) {
	for _, item := range a.items {
		m.Release(item)
	}
}

// The concrete classes have the primitives as their own methods, as on a Mac, since programs swizzle them there.
var nsArray = []group{{"NSArray __NSPlaceholderArray", []native{
	{"- (instancetype)initWithObjects:(const id *)objects count:(NSUInteger)count", initArray},
}}, {"NSArray __NSArrayI __NSArrayM __NSArray0 __NSSingleObjectArrayI", []native{
	{"- (NSUInteger)count", func(c call) word { return word(len(c.array().items)) }},
	{"- (ObjectType)objectAtIndex:(NSUInteger)i", func(c call) word { return c.array().items[c.index(2, 0)] }},
}}, {"__NSArrayI __NSArrayM", []native{
	{"- (ObjectType)objectAtIndexedSubscript:(NSUInteger)i", func(c call) word { return c.array().items[c.index(2, 0)] }},
}}, {"NSMutableArray __NSArrayM", []native{
	{"- (void)addObject:(ObjectType)object", func(c call) word {
		return c.Send(c.self(), "insertObject:atIndex:", c.a[2], word(len(c.items(c.self()))))
	}},
	{"- (void)insertObject:(ObjectType)object atIndex:(NSUInteger)i", func(c call) word {
		object, i := c.notNil(2), c.index(3, 1)
		return c.splice(i, i, object)
	}},
	{"- (void)removeObjectAtIndex:(NSUInteger)i", func(c call) word { i := c.index(2, 0); return c.splice(i, i+1) }},
	{"- (void)replaceObjectAtIndex:(NSUInteger)i withObject:(ObjectType)object", func(c call) word {
		object, i := c.notNil(3), c.index(2, 0)
		return c.splice(i, i+1, object)
	}},
}}, {"NSMutableArray", []native{
	{"- (void)removeAllObjects", func(c call) word { return c.splice(0, len(c.array().items)) }},
	{"- (void)sortUsingComparator:(NSComparator)compare", func(c call) word {
		sorted := slices.Clone(c.array().items)
		slices.SortStableFunc(sorted, func(a, b word) int { return int(int32(c.CallBlock(c.a[2], a, b))) })
		return c.splice(0, len(c.array().items), sorted...)
	}},
}}, {"NSArray", []native{
	{"- (instancetype)initWithArray:(NSArray *)other", func(c call) word { return c.fillArray(c.items(c.a[2])) }},
	{"- (instancetype)initWithObjects:(ObjectType)first, ...", func(c call) word { return c.fillArray(c.untilNil()) }},
	{"+ (instancetype)arrayWithObjects:(ObjectType)first, ...", func(c call) word { return c.collect(c.self(), "initWithObjects:count:", c.untilNil()) }},
	{"- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level", func(c call) word { return c.describeList("(", ")", c.items(c.self())) }},
}}, {"", []native{
	{"NSArray *__array_literal(...)", func(c call) word {
		return c.collect(c.system("NSArray").Address, "initWithObjects:count:", c.Arguments(c.a))
	}},
	{"id __for_in_begin(id)", beginForIn},
	{"id __for_in_next(id)", func(c call) word { return handle[*cursor](c, 0, "a loop").next(c.Library) }},
}}}

func (c call) array() *array {
	a, ok := machine.ValueAt[*array](c.Machine, c.self())
	if !ok {
		a = new(array)
		c.ObjectAt(c.self()).Value = a
	}
	return a
}

// items returns the objects of any array or of nil, which must not be changed.
func (l *Library) items(object word) (all []word) {
	if a, ok := machine.ValueAt[*array](l.Machine, object); ok && strings.HasPrefix(l.ClassOf(object).Name(), "__NS") {
		return a.items
	}
	for i := range l.Send(object, "count") {
		l.Reserve(8 * i)
		all = append(all, l.Send(object, "objectAtIndex:", i))
	}
	return all
}

// index checks the index in a[i], which may be so many past the last.
func (c call) index(i, beyond int) int {
	n := len(c.array().items)
	if c.a[i] < word(n+beyond) {
		return int(c.a[i])
	}
	bounds := fmt.Sprintf("[0 .. %d]", n-1)
	if n == 0 {
		bounds = "for empty array"
	}
	c.raise(rangeException, "*** %s: index %d beyond bounds %s", c.method(), c.a[i], bounds)
	return 0
}

func (c call) notNil(i int) word {
	if c.a[i] == 0 {
		c.raise(invalidArgument, "*** %s: object cannot be nil", c.method())
	}
	return c.a[i]
}

// splice replaces a range of the receiver's items.
func (c call) splice(from, to int, with ...word) word {
	for _, item := range with {
		c.Retain(item)
	}
	a := c.array()
	old := array{items: slices.Clone(a.items[from:to])}
	if a.changes++; from == 0 && len(with) == 0 {
		a.items = a.items[to:] // so that a queue costs nothing
	} else {
		a.items = slices.Replace(a.items, from, to, with...)
	}
	c.Charge(c.ObjectAt(c.self()), 8*len(a.items))
	old.Dispose(c.Machine)
	return 0
}

func initArray(c call) word {
	items := c.words(c.a[2], c.a[3])
	if i := slices.Index(items, 0); i >= 0 {
		c.raise(invalidArgument, "*** -[__NSPlaceholderArray initWithObjects:count:]: attempt to insert nil object from objects[%d]", i)
	}
	return c.fillArray(items)
}

func (c call) fillArray(items []word) word {
	if c.splice(0, 0, items...); c.ClassOf(c.self()) == c.system("__NSPlaceholderArray") {
		c.SetClass(c.self(), c.system([]string{"__NSArray0", "__NSSingleObjectArrayI", "__NSArrayI"}[min(len(items), 2)]))
	}
	return c.self()
}

// untilNil returns the arguments of a method whose list ends in nil.
func (c call) untilNil() []word {
	all := c.Arguments(c.a)[2:]
	end := slices.Index(all, 0)
	if end < 0 {
		c.Fail("bad access: the list of objects must end in nil")
	}
	return all[:end]
}

// collect makes an autoreleased collection with an init that takes C arrays and their length.
func (l *Library) collect(class word, init string, lists ...[]word) word {
	args := each(lists, func(list []word) word { return l.copyList(list, 0) })
	result := l.Send(l.Send(class, "alloc"), init, append(args, word(len(lists[0])))...)
	for _, list := range args {
		l.free(list)
	}
	return l.Autorelease(result)
}

func (l *Library) newArray(items []word) word {
	return l.Autorelease(call{l, []word{l.make("__NSPlaceholderArray", nil)}}.fillArray(items))
}

// A cursor is a for-in loop's place in its collection.
type cursor struct {
	collection word
	batch      []word
	changes    *int // the collection's count of them
	expected   int
	state      word // an NSFastEnumerationState and a buffer, if the collection is asked for batches
}

func (k *cursor) Dispose(m *machine.Machine) {
	if k.state != 0 {
		m.Free(m.RegionAt(k.state))
	}
	m.Release(k.collection)
}

const (
	stateSize = 64
	batchSize = 16
)

func beginForIn(c call) word {
	k := &cursor{collection: c.Retain(c.a[0]), changes: new(int)}
	if t, ok := machine.ValueAt[*table](c.Machine, k.collection); ok {
		k.batch, k.changes = t.keys(), &t.changes
	} else if c.isKind(k.collection, "NSArray") {
		k.batch, k.changes = c.items(k.collection), &c.array().changes
	} else if k.collection != 0 {
		k.state = c.Allocate(machine.Local, stateSize+8*batchSize).Address()
	}
	k.expected = *k.changes
	return c.make("NSObject", k)
}

func (k *cursor) next(l *Library) word {
	if len(k.batch) == 0 && k.state != 0 {
		count := l.Send(k.collection, "countByEnumeratingWithState:objects:count:", k.state, k.state+stateSize, batchSize)
		k.batch = l.words(l.Load(wordType, k.state+8), count)
	}
	if len(k.batch) == 0 {
		return 0
	}
	if *k.changes != k.expected {
		l.raise("NSGenericException", "*** Collection <%s: %#x> was mutated while being enumerated.", l.ClassOf(k.collection).Name(), k.collection)
	}
	item := k.batch[0]
	k.batch = k.batch[1:]
	return item
}
