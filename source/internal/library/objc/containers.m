// The rarer collections, each built on an array or a dictionary.

@interface NSIndexSet : NSObject { @public NSMutableArray<NSNumber *> *_sorted; } @end
@interface NSMutableIndexSet : NSIndexSet @end

@implementation NSIndexSet
- (instancetype)init { return [self initWithIndexesInRange:NSMakeRange(0, 0)]; }
- (instancetype)initWithIndex:(NSUInteger)i { return [self initWithIndexesInRange:NSMakeRange(i, 1)]; }
- (instancetype)initWithIndexesInRange:(NSRange)r {
    for (_sorted = [NSMutableArray new]; r.length--;) [_sorted addObject:@(r.location++)];
    return self;
}
+ (instancetype)indexSet { return [self new]; }
+ (instancetype)indexSetWithIndex:(NSUInteger)i { return [[self alloc] initWithIndex:i]; }
+ (instancetype)indexSetWithIndexesInRange:(NSRange)r { return [[self alloc] initWithIndexesInRange:r]; }
- (NSUInteger)count { return _sorted.count; }
- (NSUInteger)firstIndex { return self.count ? _sorted.firstObject.longValue : NSNotFound; }
- (NSUInteger)lastIndex { return self.count ? _sorted.lastObject.longValue : NSNotFound; }
- (BOOL)containsIndex:(NSUInteger)i { return [_sorted containsObject:@(i)]; }
- (NSUInteger)indexGreaterThanIndex:(NSUInteger)i {
    for (NSNumber *n in _sorted) if (n.longValue > i) return n.longValue;
    return NSNotFound;
}
- (void)enumerateIndexesUsingBlock:(void (^)(NSUInteger, BOOL *))block {
    [_sorted enumerateObjectsUsingBlock:^(NSNumber *n, NSUInteger i, BOOL *stop) { block(n.longValue, stop); }];
}
- (NSString *)description {
    NSMutableArray *ranges = [NSMutableArray new];
    for (NSUInteger first = 0, i = 1; i <= self.count; i++) {
        if (i < self.count && _sorted[i].longValue == _sorted[i - 1].longValue + 1) continue;
        [ranges addObject:i - first > 1 ? [NSString stringWithFormat:@"%@-%@", _sorted[first], _sorted[i - 1]] : _sorted[first]];
        first = i;
    }
    return self.count ? [super.description stringByAppendingFormat:@"[number of indexes: %lu (in %lu ranges), indexes: (%@)]", self.count, ranges.count,
                         [ranges componentsJoinedByString:@" "]] : [super.description stringByAppendingString:@"(no indexes)"];
}
@end

@implementation NSMutableIndexSet
- (void)addIndex:(NSUInteger)i {
    NSUInteger at = _sorted.count;
    while (at && _sorted[at - 1].longValue > i) at--;
    if (!at || _sorted[at - 1].longValue != i) [_sorted insertObject:@(i) atIndex:at];
}
- (void)addIndexesInRange:(NSRange)r { while (r.length--) [self addIndex:r.location++]; }
- (void)removeIndex:(NSUInteger)i { [_sorted removeObject:@(i)]; }
@end

@implementation NSArray
- (NSArray<ObjectType> *)objectsAtIndexes:(NSIndexSet *)set {
    NSMutableArray *found = [NSMutableArray new];
    for (NSNumber *n in set->_sorted) [found addObject:self[n.longValue]];
    return found;
}
- (NSIndexSet *)indexesOfObjectsPassingTest:(BOOL (^)(id, NSUInteger, BOOL *))test {
    NSMutableIndexSet *set = [NSMutableIndexSet new];
    [self enumerateObjectsUsingBlock:^(id object, NSUInteger i, BOOL *stop) { if (test(object, i, stop)) [set addIndex:i]; }];
    return set;
}
@end

@implementation NSMutableArray
- (void)removeObjectsAtIndexes:(NSIndexSet *)set { for (NSNumber *n in set->_sorted.reverseObjectEnumerator) [self removeObjectAtIndex:n.longValue]; }
- (void)insertObjects:(NSArray *)objects atIndexes:(NSIndexSet *)set {
    for (NSUInteger i = 0; i < set.count; i++) [self insertObject:objects[i] atIndex:set->_sorted[i].longValue];
}
@end

// An NSKeyValueNotifyingMutableArray stands for an array property, and tells its observers of each change.
@interface NSKeyValueNotifyingMutableArray : NSMutableArray { @public id _owner; NSString *_key; } @end
@implementation NSKeyValueNotifyingMutableArray
- (NSUInteger)count { return [[_owner valueForKey:_key] count]; }
- (id)objectAtIndex:(NSUInteger)i { return [_owner valueForKey:_key][i]; }
- (void)change:(NSKeyValueChange)kind at:(NSUInteger)i with:(void (^)(NSMutableArray *))edit {
    NSMutableArray *array = [_owner valueForKey:_key];
    if (![array isKindOfClass:NSMutableArray.class]) __lacks("mutableArrayValueForKey: of a key whose value is no mutable array");
    [_owner willChange:kind valuesAtIndexes:[NSIndexSet indexSetWithIndex:i] forKey:_key];
    edit(array);
    [_owner didChange:kind valuesAtIndexes:[NSIndexSet indexSetWithIndex:i] forKey:_key];
}
- (void)insertObject:(id)object atIndex:(NSUInteger)i { [self change:NSKeyValueChangeInsertion at:i with:^(NSMutableArray *a) { [a insertObject:object atIndex:i]; }]; }
- (void)removeObjectAtIndex:(NSUInteger)i { [self change:NSKeyValueChangeRemoval at:i with:^(NSMutableArray *a) { [a removeObjectAtIndex:i]; }]; }
- (void)replaceObjectAtIndex:(NSUInteger)i withObject:(id)object { [self change:NSKeyValueChangeReplacement at:i with:^(NSMutableArray *a) { a[i] = object; }]; }
- (void)removeAllObjects { while (self.count) [self removeLastObject]; }
- (void)sortUsingComparator:(NSComparator)compare { [self setArray:[self sortedArrayUsingComparator:compare]]; }
@end

@implementation NSObject
- (NSMutableArray *)mutableArrayValueForKey:(NSString *)key {
    NSKeyValueNotifyingMutableArray *proxy = [NSKeyValueNotifyingMutableArray alloc];
    proxy->_owner = self, proxy->_key = key.copy;
    return proxy;
}
- (NSMutableArray *)mutableArrayValueForKeyPath:(NSString *)path {
    NSUInteger dot = [path rangeOfString:@"." options:NSBackwardsSearch].location;
    return dot == NSNotFound ? [self mutableArrayValueForKey:path] : [[self valueForKeyPath:[path substringToIndex:dot]] mutableArrayValueForKey:[path substringFromIndex:dot + 1]];
}
@end

// __enumerated lets for-in go through a collection's array.
#define __enumerated(all) \
    - (NSUInteger)count { return all.count; } \
    - (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id __unsafe_unretained *)buffer count:(NSUInteger)size { \
        if (!state->state) state->extra[0] = (unsigned long)objc_autorelease(objc_retain(all)); \
        return [(__bridge NSArray *)(void *)state->extra[0] countByEnumeratingWithState:state objects:buffer count:size]; \
    }

@interface NSOrderedSet : NSObject <NSFastEnumeration> { @public NSMutableArray *_objects; } @end
@interface NSMutableOrderedSet : NSOrderedSet @end

@implementation NSOrderedSet
__enumerated(_objects)
- (instancetype)init { return [self initWithArray:nil]; }
- (instancetype)initWithArray:(NSArray *)objects { _objects = [NSSet setWithArray:objects].allObjects.mutableCopy; return self; }
+ (instancetype)orderedSet { return [self new]; }
+ (instancetype)orderedSetWithArray:(NSArray *)objects { return [[self alloc] initWithArray:objects]; }
- (NSArray<ObjectType> *)array { return _objects.copy; }
- (ObjectType)objectAtIndex:(NSUInteger)i { return _objects[i]; }
- (ObjectType)objectAtIndexedSubscript:(NSUInteger)i { return _objects[i]; }
- (ObjectType)firstObject { return _objects.firstObject; }
- (ObjectType)lastObject { return _objects.lastObject; }
- (NSUInteger)indexOfObject:(ObjectType)object { return [_objects indexOfObject:object]; }
- (BOOL)containsObject:(ObjectType)object { return [_objects containsObject:object]; }
- (NSString *)description { return [NSSet setWithArray:_objects].description; }
@end

@implementation NSMutableOrderedSet
- (void)addObject:(ObjectType)object { [self insertObject:object atIndex:self.count]; }
- (void)insertObject:(ObjectType)object atIndex:(NSUInteger)i { if (![self containsObject:object]) [_objects insertObject:object atIndex:i]; }
- (void)removeObject:(ObjectType)object { [_objects removeObject:object]; }
- (void)removeObjectAtIndex:(NSUInteger)i { [_objects removeObjectAtIndex:i]; }
@end

typedef enum : NSUInteger {
    NSPointerFunctionsStrongMemory, NSPointerFunctionsWeakMemory = 5, NSPointerFunctionsObjectPersonality = 0,
    NSPointerFunctionsObjectPointerPersonality = 512, NSPointerFunctionsCopyIn = 65536,
    NSMapTableStrongMemory = 0, NSMapTableWeakMemory = 5, NSMapTableObjectPointerPersonality = 512, NSMapTableCopyIn = 65536,
    NSHashTableStrongMemory = 0, NSHashTableWeakMemory = 5, NSHashTableObjectPointerPersonality = 512, NSHashTableCopyIn = 65536
} NSPointerFunctionsOptions;

// An __NSHolder holds an object as some options say, and is a key that stands for it.
@interface __NSHolder : NSObject { @public id _strong; __weak id _object; NSUInteger _hash; BOOL _byAddress; } @end
@implementation __NSHolder
static __NSHolder *__hold(id object, NSPointerFunctionsOptions options) {
    __NSHolder *holder = [__NSHolder new];
    id held = options & NSPointerFunctionsCopyIn ? [object copy] : object;
    holder->_object = held, holder->_strong = (options & 255) == NSPointerFunctionsWeakMemory ? nil : held;
    holder->_hash = (holder->_byAddress = options & NSPointerFunctionsObjectPointerPersonality) ? (NSUInteger)object : [object hash];
    return holder;
}
- (NSUInteger)hash { return _hash; }
- (BOOL)isEqual:(__NSHolder *)other { return _object && (_object == other->_object || !_byAddress && [_object isEqual:other->_object]); }
- (id)copyWithZone:(NSZone *)zone { return self; }
@end

@interface NSMapTable : NSObject <NSFastEnumeration> { NSMutableDictionary *_entries; NSPointerFunctionsOptions _keys, _values; } @end
@implementation NSMapTable
static NSArray *__held(NSDictionary *entries, BOOL wantKeys) {
    NSMutableArray *live = [NSMutableArray new];
    for (__NSHolder *key in entries) {
        __NSHolder *value = entries[key];
        if (key->_object && value->_object) [live addObject:(wantKeys ? key : value)->_object];
    }
    return live;
}
__enumerated(__held(_entries, YES))
- (instancetype)init { return [self initWithKeyOptions:0 valueOptions:0 capacity:0]; }
- (instancetype)initWithKeyOptions:(NSPointerFunctionsOptions)keys valueOptions:(NSPointerFunctionsOptions)values capacity:(NSUInteger)n {
    _entries = [NSMutableDictionary new], _keys = keys, _values = values;
    return self;
}
+ (NSMapTable *)mapTableWithKeyOptions:(NSPointerFunctionsOptions)keys valueOptions:(NSPointerFunctionsOptions)values {
    return [[self alloc] initWithKeyOptions:keys valueOptions:values capacity:0];
}
+ (NSMapTable *)strongToStrongObjectsMapTable { return [self new]; }
+ (NSMapTable *)weakToStrongObjectsMapTable { return [self mapTableWithKeyOptions:NSMapTableWeakMemory valueOptions:0]; }
+ (NSMapTable *)strongToWeakObjectsMapTable { return [self mapTableWithKeyOptions:0 valueOptions:NSMapTableWeakMemory]; }
+ (NSMapTable *)weakToWeakObjectsMapTable { return [self mapTableWithKeyOptions:NSMapTableWeakMemory valueOptions:NSMapTableWeakMemory]; }
- (ValueType)objectForKey:(KeyType)key { __NSHolder *value = _entries[__hold(key, _keys)]; return value ? value->_object : nil; }
- (void)setObject:(ValueType)object forKey:(KeyType)key { if (key) _entries[__hold(key, _keys)] = object ? __hold(object, _values) : nil; }
- (void)removeObjectForKey:(KeyType)key { [self setObject:nil forKey:key]; }
- (void)removeAllObjects { [_entries removeAllObjects]; }
- (NSEnumerator<KeyType> *)keyEnumerator { return __held(_entries, YES).objectEnumerator; }
- (NSEnumerator<ValueType> *)objectEnumerator { return __held(_entries, NO).objectEnumerator; }
- (NSString *)description { __lacks("-[NSMapTable description]"); return nil; }
@end

@interface NSHashTable : NSObject <NSFastEnumeration> { NSMapTable *_table; } @end
@implementation NSHashTable
__enumerated(self.allObjects)
- (instancetype)init { return [self initWithOptions:0 capacity:0]; }
- (instancetype)initWithOptions:(NSPointerFunctionsOptions)options capacity:(NSUInteger)n { _table = [NSMapTable mapTableWithKeyOptions:options valueOptions:0]; return self; }
+ (NSHashTable *)hashTableWithOptions:(NSPointerFunctionsOptions)options { return [[self alloc] initWithOptions:options capacity:0]; }
+ (NSHashTable *)weakObjectsHashTable { return [self hashTableWithOptions:NSHashTableWeakMemory]; }
- (NSArray<ObjectType> *)allObjects { @autoreleasepool { return _table.keyEnumerator.allObjects; } }
- (ObjectType)anyObject { return self.allObjects.firstObject; }
- (NSEnumerator<ObjectType> *)objectEnumerator { return _table.keyEnumerator; }
- (BOOL)containsObject:(ObjectType)object { return [_table objectForKey:object] != nil; }
- (void)addObject:(ObjectType)object { [_table setObject:@YES forKey:object]; }
- (void)removeObject:(ObjectType)object { [_table removeObjectForKey:object]; }
- (void)removeAllObjects { [_table removeAllObjects]; }
- (NSString *)description { __lacks("-[NSHashTable description]"); return nil; }
@end

@interface NSCache : NSObject { NSMapTable *_table; } @end
@implementation NSCache
- (instancetype)init { _table = [NSMapTable new]; return self; }
- (ValueType)objectForKey:(KeyType)key { return [_table objectForKey:key]; }
- (void)setObject:(ValueType)object forKey:(KeyType)key { [_table setObject:object forKey:key]; }
- (void)removeObjectForKey:(KeyType)key { [_table removeObjectForKey:key]; }
- (void)removeAllObjects { [_table removeAllObjects]; }
@end

@interface NSCountedSet : NSMutableSet { NSMapTable<id, NSNumber *> *_counts; } @end
@implementation NSCountedSet
- (instancetype)initWithArray:(NSArray *)objects { _counts = [NSMapTable new]; [self addObjectsFromArray:objects]; return [super initWithArray:nil]; }
- (instancetype)initWithObjects:(const id *)objects count:(NSUInteger)n { return [self initWithArray:[NSArray arrayWithObjects:objects count:n]]; }
- (NSUInteger)countForObject:(ObjectType)object { return [_counts objectForKey:object].longValue; }
- (void)addObject:(ObjectType)object { [super addObject:object]; [_counts setObject:@([self countForObject:object] + 1) forKey:object]; }
- (void)removeObject:(ObjectType)object {
    NSUInteger n = [self countForObject:object];
    [_counts setObject:n > 1 ? @(n - 1) : nil forKey:object];
    if (n == 1) [super removeObject:object];
}
- (NSString *)description { __lacks("-[NSCountedSet description]"); return nil; }
@end
