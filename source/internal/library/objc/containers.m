// The rarer collections, each built on an array or a dictionary.

@interface NSIndexSet : NSObject <NSCopying, NSMutableCopying> { @public NSMutableArray<NSNumber *> *_sorted; } @end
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
- (NSUInteger)indexLessThanIndex:(NSUInteger)i {
    for (NSNumber *n in _sorted.reverseObjectEnumerator) if (n.longValue < i) return n.longValue;
    return NSNotFound;
}
- (BOOL)containsIndexes:(NSIndexSet *)other { return [[NSSet setWithArray:other->_sorted] isSubsetOfSet:[NSSet setWithArray:_sorted]]; }
- (BOOL)containsIndexesInRange:(NSRange)r { return r.length && r.length <= self.count && [self containsIndexes:[NSIndexSet indexSetWithIndexesInRange:r]]; }
- (BOOL)isEqualToIndexSet:(NSIndexSet *)other { return other && [_sorted isEqual:other->_sorted]; }
- (BOOL)isEqual:(id)other { return [other isKindOfClass:NSIndexSet.class] && [self isEqualToIndexSet:other]; }
- (NSUInteger)hash { return self.count; }
- (instancetype)initWithIndexSet:(NSIndexSet *)other { _sorted = other->_sorted.mutableCopy; return self; }
- (id)copyWithZone:(NSZone *)zone { return [[NSIndexSet alloc] initWithIndexSet:self]; }
- (id)mutableCopyWithZone:(NSZone *)zone { return [[NSMutableIndexSet alloc] initWithIndexSet:self]; }
- (void)enumerateIndexesUsingBlock:(void (^)(NSUInteger, BOOL *))block { [self enumerateIndexesWithOptions:0 usingBlock:block]; }
- (void)enumerateIndexesWithOptions:(NSEnumerationOptions)options usingBlock:(void (^)(NSUInteger, BOOL *))block {
    [_sorted enumerateObjectsWithOptions:options usingBlock:^(NSNumber *n, NSUInteger i, BOOL *stop) { block(n.longValue, stop); }];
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
- (void)addIndexes:(NSIndexSet *)other { for (NSNumber *n in other->_sorted) [self addIndex:n.longValue]; }
- (void)removeIndexes:(NSIndexSet *)other { [_sorted removeObjectsInArray:other->_sorted]; }
- (void)removeIndexesInRange:(NSRange)r { for (NSUInteger i = self.count; i--;) if (NSLocationInRange(_sorted[i].longValue, r)) [_sorted removeObjectAtIndex:i]; }
- (void)removeAllIndexes { [_sorted removeAllObjects]; }
- (void)shiftIndexesStartingAtIndex:(NSUInteger)start by:(NSInteger)delta {
    if (delta < 0) [self removeIndexesInRange:NSMakeRange(MAX((NSInteger)start + delta, 0), -delta)];
    for (NSUInteger i = self.count; i-- && _sorted[i].longValue >= start;) _sorted[i] = @(_sorted[i].longValue + delta);
}
@end

@implementation NSArray
- (NSArray<ObjectType> *)objectsAtIndexes:(NSIndexSet *)set {
    NSMutableArray *found = [NSMutableArray new];
    for (NSNumber *n in set->_sorted) [found addObject:self[n.longValue]];
    return found;
}
- (NSUInteger)indexOfObject:(ObjectType)object inRange:(NSRange)r {
    NSUInteger i = [[self subarrayWithRange:r] indexOfObject:object];
    return i == NSNotFound ? i : r.location + i;
}
- (NSUInteger)indexOfObjectWithOptions:(NSEnumerationOptions)options passingTest:(BOOL (^)(id, NSUInteger, BOOL *))test {
    __block NSUInteger found = NSNotFound;
    [self enumerateObjectsWithOptions:options usingBlock:^(id object, NSUInteger i, BOOL *stop) { if (test(object, i, stop)) found = i, *stop = YES; }];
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
- (void)replaceObjectsAtIndexes:(NSIndexSet *)set withObjects:(NSArray *)objects {
    for (NSUInteger i = 0; i < set.count; i++) self[set->_sorted[i].longValue] = objects[i];
}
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
    SEL setter = NSSelectorFromString([NSString stringWithFormat:@"set%c%s:", toupper(_key.UTF8String[0]), _key.UTF8String + 1]);
    Method plain = class_getInstanceMethod([_owner class], setter); // not the override, which would tell the observers again
    if (plain) array = [NSMutableArray arrayWithArray:array];
    if (![array isKindOfClass:NSMutableArray.class]) __lacks("mutableArrayValueForKey: of a key with no setter, whose value is no mutable array,");
    [_owner willChange:kind valuesAtIndexes:[NSIndexSet indexSetWithIndex:i] forKey:_key];
    edit(array);
    if (plain) ((void (*)(id, SEL, id))method_getImplementation(plain))(_owner, setter, array);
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

// The makers from the days of garbage collection neither retain an object nor forget it.
static const NSUInteger __unretained_memory = 2;

// An __NSHolder holds an object as some options say, and is a key that stands for it.
@interface __NSHolder : NSObject { @public id _strong; __weak id _object; NSUInteger _hash; BOOL _byAddress, _dangles; } @end
@implementation __NSHolder
static __NSHolder *__hold(id object, NSPointerFunctionsOptions options) {
    __NSHolder *holder = [__NSHolder new];
    id held = options & NSPointerFunctionsCopyIn ? [object copy] : object;
    holder->_object = held, holder->_strong = options & 255 ? nil : held, holder->_dangles = held && (options & 255) == __unretained_memory;
    holder->_hash = (holder->_byAddress = options & NSPointerFunctionsObjectPointerPersonality) ? (NSUInteger)object : [object hash];
    return holder;
}
static id __object_in(__NSHolder *holder) {
    if (holder && holder->_dangles && !holder->_object) __lacks("a pointer to a deallocated object, in a collection that does not zero it,");
    return holder ? holder->_object : nil;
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
        if (__object_in(key) && __object_in(value)) [live addObject:(wantKeys ? key : value)->_object];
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
- (ValueType)objectForKey:(KeyType)key { return __object_in(_entries[__hold(key, _keys)]); }
- (void)setObject:(ValueType)object forKey:(KeyType)key { if (key) _entries[__hold(key, _keys)] = object ? __hold(object, _values) : nil; }
- (void)removeObjectForKey:(KeyType)key { [self setObject:nil forKey:key]; }
- (void)removeAllObjects { [_entries removeAllObjects]; }
- (NSEnumerator<KeyType> *)keyEnumerator { return __held(_entries, YES).objectEnumerator; }
- (NSEnumerator<ValueType> *)objectEnumerator { return __held(_entries, NO).objectEnumerator; }
+ (id)mapTableWithStrongToStrongObjects { return [self new]; }
+ (id)mapTableWithWeakToStrongObjects { return [self mapTableWithKeyOptions:__unretained_memory valueOptions:0]; }
+ (id)mapTableWithStrongToWeakObjects { return [self mapTableWithKeyOptions:0 valueOptions:__unretained_memory]; }
+ (id)mapTableWithWeakToWeakObjects { return [self mapTableWithKeyOptions:__unretained_memory valueOptions:__unretained_memory]; }
- (NSDictionary *)dictionaryRepresentation { return [NSDictionary dictionaryWithObjects:__held(_entries, NO) forKeys:__held(_entries, YES)]; }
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
+ (id)hashTableWithWeakObjects { return [self hashTableWithOptions:__unretained_memory]; }
- (NSSet<ObjectType> *)setRepresentation { return [NSSet setWithArray:self.allObjects]; }
- (void)unionHashTable:(NSHashTable *)other { for (id object in other) [self addObject:object]; }
- (void)minusHashTable:(NSHashTable *)other { for (id object in other) [self removeObject:object]; }
- (NSString *)description { __lacks("-[NSHashTable description]"); return nil; }
@end

@interface NSPointerArray : NSObject <NSFastEnumeration> { NSMutableArray *_holders; NSPointerFunctionsOptions _options; BOOL _givenNull; } @end
@implementation NSPointerArray
- (instancetype)init { return [self initWithOptions:0]; }
- (instancetype)initWithOptions:(NSPointerFunctionsOptions)options { _holders = [NSMutableArray new], _options = options | NSPointerFunctionsObjectPointerPersonality; return self; }
+ (NSPointerArray *)pointerArrayWithOptions:(NSPointerFunctionsOptions)options { return [[self alloc] initWithOptions:options]; }
+ (NSPointerArray *)strongObjectsPointerArray { return [self new]; }
+ (NSPointerArray *)weakObjectsPointerArray { return [self pointerArrayWithOptions:NSPointerFunctionsWeakMemory]; }
+ (id)pointerArrayWithStrongObjects { return [self new]; }
+ (id)pointerArrayWithWeakObjects { return [self pointerArrayWithOptions:__unretained_memory]; }
- (NSUInteger)count { return _holders.count; }
- (void *)pointerAtIndex:(NSUInteger)i { return (__bridge void *)__object_in(_holders[i]); }
- (void)addPointer:(void *)p { [self insertPointer:p atIndex:self.count]; }
- (void)insertPointer:(void *)p atIndex:(NSUInteger)i { [_holders insertObject:__hold((__bridge id)p, _options) atIndex:i]; _givenNull |= !p; }
- (void)replacePointerAtIndex:(NSUInteger)i withPointer:(void *)p { [_holders replaceObjectAtIndex:i withObject:__hold((__bridge id)p, _options)]; _givenNull |= !p; }
- (void)removePointerAtIndex:(NSUInteger)i { [_holders removeObjectAtIndex:i]; }
// As on a Mac, a weak pointer that has become NULL stays until the array has been given a NULL too.
- (void)compact {
    for (NSUInteger i = self.count; _givenNull && i--;) if (![self pointerAtIndex:i]) [self removePointerAtIndex:i];
    _givenNull = NO;
}
- (NSArray *)allObjects {
    NSMutableArray *live = [NSMutableArray new];
    for (__NSHolder *holder in _holders) if (__object_in(holder)) [live addObject:holder->_object];
    return live;
}
- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id __unsafe_unretained *)buffer count:(NSUInteger)size {
    if (state->state >= self.count) return 0;
    if (!(*(state->itemsPtr = buffer) = (__bridge id)[self pointerAtIndex:state->state++])) __lacks("for-in over a NULL in an NSPointerArray");
    return 1;
}
@end

// No Mac collects garbage any more.
@interface NSGarbageCollector : NSObject @end
@implementation NSGarbageCollector
+ (id)defaultCollector { return nil; }
- (void)enable {}
- (void)collectIfNeeded {}
- (void)collectExhaustively {}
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
