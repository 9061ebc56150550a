package library

import (
	"fmt"
	"slices"
	"strings"

	"github.com/objc/objc/source/internal/machine"
)

// A table is the Value of an NSDictionary, or with nil values, of an NSSet. It
// keeps the order of insertion.
type table struct {
	entries []entry // a removed one has no key
	index   map[word][]int
	count   int
	changes int
}

type entry struct{ key, value, hash word }

func (t *table) Dispose(m *machine.Machine) {
	for _, e := range t.entries {
		m.Release(e.key)
		m.Release(e.value)
	}
}

func (t *table) live() []entry {
	return slices.DeleteFunc(slices.Clone(t.entries), func(e entry) bool { return e.key == 0 })
}

func (t *table) keys() []word { return each(t.live(), func(e entry) word { return e.key }) }

var nsDictionary = []group{{"NSDictionary __NSPlaceholderDictionary", []native{
	{"- (instancetype)initWithObjects:(const id *)objects forKeys:(const id *)keys count:(NSUInteger)count", func(c call) word {
		return c.fillDictionary(c.words(c.a[2], c.a[4]), c.words(c.a[3], c.a[4]))
	}},
}}, {"NSDictionary __NSDictionaryI __NSDictionaryM", []native{
	{"- (NSUInteger)count", countEntries},
	{"- (ValueType)objectForKey:(KeyType)key", func(c call) word { return c.lookUp().value }},
	{"- (ValueType)objectForKeyedSubscript:(KeyType)key", func(c call) word { return c.lookUp().value }},
}}, {"NSMutableDictionary __NSDictionaryM", []native{
	{"- (void)setObject:(ValueType)object forKey:(KeyType)key", func(c call) word {
		if c.a[2] == 0 && c.a[3] != 0 {
			c.raise(invalidArgument, "*** %s: object cannot be nil (key: %s)", c.method(), c.describe(c.a[3]))
		}
		return c.put(c.needKey(3), c.a[2])
	}},
	{"- (void)setObject:(ValueType)object forKeyedSubscript:(KeyType)key", func(c call) word {
		if c.a[2] == 0 {
			return c.remove(c.needKey(3))
		}
		return c.put(c.needKey(3), c.a[2])
	}},
	{"- (void)removeObjectForKey:(KeyType)key", func(c call) word { return c.remove(c.needKey(2)) }},
}}, {"NSDictionary", []native{
	{"+ (instancetype)dictionaryWithObjectsAndKeys:(id)first, ...", func(c call) word {
		objects, keys := c.unzip(c.untilNil())
		return c.collect(c.self(), "initWithObjects:forKeys:count:", objects, keys)
	}},
	{"- (instancetype)initWithObjectsAndKeys:(id)first, ...", func(c call) word { return c.fillDictionary(c.unzip(c.untilNil())) }},
	{"- (instancetype)initWithObjects:(NSArray *)objects forKeys:(NSArray *)keys", func(c call) word {
		objects, keys := c.items(c.a[2]), c.items(c.a[3])
		if len(objects) != len(keys) {
			c.raise(invalidArgument, "*** -[NSDictionary initWithObjects:forKeys:]: count of objects (%d) differs from count of keys (%d)", len(objects), len(keys))
		}
		return c.fillDictionary(objects, keys)
	}},
	{"- (NSArray<KeyType> *)allKeys", allKeys},
	{"- (NSArray<ValueType> *)allValues", func(c call) word { return c.newArray(each(c.table().live(), func(e entry) word { return e.value })) }},
	{"- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level", describeDictionary},
}}, {"NSSet", []native{
	{"- (instancetype)initWithArray:(NSArray *)objects", func(c call) word { return c.fillSet(c.items(c.a[2])) }},
	{"- (instancetype)initWithObjects:(const id *)objects count:(NSUInteger)count", func(c call) word { return c.fillSet(c.words(c.a[2], c.a[3])) }},
	{"- (instancetype)initWithObjects:(ObjectType)first, ...", func(c call) word { return c.fillSet(c.untilNil()) }},
	{"+ (instancetype)setWithObjects:(ObjectType)first, ...", func(c call) word { return c.collect(c.self(), "initWithObjects:count:", c.untilNil()) }},
	{"- (NSUInteger)count", countEntries},
	{"- (ObjectType)member:(ObjectType)object", func(c call) word { return c.lookUp().key }},
	{"- (NSArray<ObjectType> *)allObjects", allKeys},
	{"- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level", func(c call) word { return c.describeList("{(", ")}", c.table().keys()) }},
}}, {"NSMutableSet __NSSetM", []native{
	{"- (void)addObject:(ObjectType)object", func(c call) word { return c.put(c.notNil(2), 0) }},
	{"- (void)removeObject:(ObjectType)object", func(c call) word { return c.remove(c.notNil(2)) }},
}}, {"", []native{
	{"NSDictionary *__dictionary_literal(...)", func(c call) word {
		keys, objects := c.unzip(c.Arguments(c.a))
		return c.collect(c.system("NSDictionary").Address, "initWithObjects:forKeys:count:", objects, keys)
	}},
}}}

func countEntries(c call) word { return word(c.table().count) }
func allKeys(c call) word      { return c.newArray(c.table().keys()) }

func (c call) table() *table {
	t, ok := machine.ValueAt[*table](c.Machine, c.self())
	if !ok {
		t = &table{index: map[word][]int{}}
		c.ObjectAt(c.self()).Value = t
	}
	return t
}

func (c call) needKey(i int) word {
	if c.a[i] == 0 {
		c.raise(invalidArgument, "*** %s: key cannot be nil", c.method())
	}
	return c.a[i]
}

func (c call) unzip(all []word) (even, odd []word) {
	if len(all)%2 != 0 {
		c.raise(invalidArgument, "%s: second object of each pair must be non-nil.  Or, did you forget to nil-terminate your parameter list?", c.method())
	}
	for pair := range slices.Chunk(all, 2) {
		even, odd = append(even, pair[0]), append(odd, pair[1])
	}
	return even, odd
}

// find returns the key's hash, and its place among the entries or -1.
func (l *Library) find(t *table, key word) (hash word, at int) {
	same := func(other word) bool { return l.Send(key, "isEqual:", other) != 0 }
	switch v := l.ObjectAt(key).Value.(type) {
	case *text:
		hash, same = hashUnits(v.units), func(other word) bool { return equalStrings(call{l, []word{key, 0, other}}) != 0 }
	case number:
		hash, same = v.hash(), func(other word) bool { return equalNumbers(call{l, []word{key, 0, other}}) != 0 }
	default:
		hash = l.Send(key, "hash")
	}
	changes := t.changes
	for _, i := range t.index[hash] {
		found := t.entries[i].key == key || same(t.entries[i].key)
		if t.changes != changes {
			l.Fail("bad access: isEqual: has changed the collection that it was searching")
		} else if found {
			return hash, i
		}
	}
	return hash, -1
}

func (c call) lookUp() entry {
	if c.a[2] != 0 {
		if _, i := c.find(c.table(), c.a[2]); i >= 0 {
			return c.table().entries[i]
		}
	}
	return entry{}
}

// put adds an entry. A dictionary copies its key, and a set, which has no value, retains it.
func (c call) put(key, value word) word {
	t := c.table()
	hash, i := c.find(t, key)
	if c.Retain(value); i >= 0 {
		old := t.entries[i].value
		t.entries[i].value = value
		c.Release(old)
		return 0
	}
	if value == 0 || c.ObjectAt(key).Kind == machine.Lasting {
		c.Retain(key)
	} else {
		key = c.Send(key, "copyWithZone:", 0)
	}
	t.index[hash], t.entries = append(t.index[hash], len(t.entries)), append(t.entries, entry{key, value, hash})
	t.count++
	t.changes++
	c.Charge(c.ObjectAt(c.self()), 96*len(t.entries))
	return 0
}

func (c call) remove(key word) word {
	t := c.table()
	hash, i := c.find(t, key)
	if i < 0 {
		return 0
	}
	old := table{entries: []entry{t.entries[i]}}
	t.entries[i], t.index[hash] = entry{}, slices.DeleteFunc(t.index[hash], func(k int) bool { return k == i })
	t.changes++
	if t.count--; t.count < len(t.entries)/2 {
		t.entries, t.index = t.live(), map[word][]int{}
		for i, e := range t.entries {
			t.index[e.hash] = append(t.index[e.hash], i)
		}
	}
	old.Dispose(c.Machine)
	return 0
}

func (c call) fillDictionary(objects, keys []word) word {
	c.table()
	for i, key := range keys {
		if key == 0 || objects[i] == 0 {
			c.raise(invalidArgument, "*** -[__NSPlaceholderDictionary initWithObjects:forKeys:count:]: attempt to insert nil object from objects[%d]", i)
		}
		if _, at := c.find(c.table(), key); at < 0 { // of equal keys the first stays
			c.put(key, objects[i])
		}
	}
	if c.ClassOf(c.self()) == c.system("__NSPlaceholderDictionary") {
		c.SetClass(c.self(), c.system([]string{"__NSDictionary0", "__NSSingleEntryDictionaryI", "__NSDictionaryI"}[min(len(keys), 2)]))
	}
	return c.self()
}

func (c call) fillSet(objects []word) word {
	c.table()
	for _, object := range objects {
		c.put(object, 0)
	}
	return c.self()
}

// indent returns the margin for the level in a[3].
func (c call) indent() string {
	if c.a[3] > 100 {
		c.Fail("stack overflow: the description of a collection that contains itself")
	}
	return strings.Repeat("    ", int(c.a[3]))
}

// element describes an object inside a collection, in the style of old property lists.
func (c call) element(object word) string {
	if c.isKind(object, "NSArray") || c.isKind(object, "NSDictionary") || c.isKind(object, "NSSet") {
		return c.goString(c.Send(object, "descriptionWithLocale:indent:", c.a[2], c.a[3]+1))
	}
	plain := c.describe(object)
	if plain != "" && !strings.ContainsFunc(plain, func(r rune) bool { return (r|0x20 < 'a' || r|0x20 > 'z') && (r < '0' || r > '9') }) {
		return plain
	}
	quoted := []byte{'"'}
	for _, u := range toUnits(plain) {
		if i := strings.IndexRune("\"\\\n\t\r", rune(u)); i >= 0 {
			quoted = append(quoted, '\\', `"\ntr`[i])
		} else if u > '~' {
			quoted = fmt.Appendf(quoted, `\U%04x`, u)
		} else {
			quoted = append(quoted, byte(u))
		}
	}
	return string(quoted) + `"`
}

func (c call) describeList(opener, closer string, items []word) word {
	var out strings.Builder
	margin := c.indent()
	for i, item := range slices.Clone(items) {
		out.WriteString(",\n"[1-min(i, 1):] + margin + "    " + c.element(item))
		c.Reserve(4 * word(out.Len()))
	}
	return c.str(margin + opener + out.String() + "\n" + margin + closer)
}

func describeDictionary(c call) word {
	entries, margin := c.table().live(), c.indent()
	if !slices.ContainsFunc(entries, func(e entry) bool { return !c.isKind(e.key, "NSString") }) {
		slices.SortFunc(entries, func(a, b entry) int { return slices.Compare(c.units(a.key), c.units(b.key)) })
	}
	var out strings.Builder
	for _, e := range entries {
		out.WriteString(margin + "    " + c.element(e.key) + " = " + c.element(e.value) + ";\n")
		c.Reserve(4 * word(out.Len()))
	}
	return c.str(margin + "{\n" + out.String() + margin + "}")
}
