// Arrays, dictionaries and sets, on the primitives that are in Go.

@interface NSEnumerator : NSObject <NSFastEnumeration> { @public NSArray *_objects; NSUInteger _next; BOOL _reversed; } @end
@implementation NSEnumerator
- (ObjectType)nextObject { return _next < _objects.count ? _objects[_reversed ? _objects.count - ++_next : _next++] : nil; }
- (NSArray<ObjectType> *)allObjects { NSMutableArray *rest = [NSMutableArray new]; for (id object in self) [rest addObject:object]; return rest; }
- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id __unsafe_unretained *)buffer count:(NSUInteger)size {
    __autoreleasing id next = [self nextObject];
    state->itemsPtr = buffer;
    return (*buffer = next) != nil;
}
@end

@interface NSSortDescriptor : NSObject
@property (readonly, copy) NSString *key;
@property (readonly) BOOL ascending;
@property (readonly) SEL selector;
@end
@implementation NSSortDescriptor
+ (instancetype)sortDescriptorWithKey:(NSString *)key ascending:(BOOL)up { return [[self alloc] initWithKey:key ascending:up]; }
+ (instancetype)sortDescriptorWithKey:(NSString *)key ascending:(BOOL)up selector:(SEL)sel { return [[self alloc] initWithKey:key ascending:up selector:sel]; }
- (instancetype)initWithKey:(NSString *)key ascending:(BOOL)up { return [self initWithKey:key ascending:up selector:@selector(compare:)]; }
- (instancetype)initWithKey:(NSString *)key ascending:(BOOL)up selector:(SEL)sel { _key = key.copy, _ascending = up, _selector = sel; return self; }
static NSComparisonResult __compare(id a, SEL sel, id b) { return ((NSComparisonResult (*)(id, SEL, id))objc_msgSend)(a, sel, b); }
- (NSComparisonResult)compareObject:(id)a toObject:(id)b {
    return __compare(_key ? [a valueForKeyPath:_key] : a, _selector, _key ? [b valueForKeyPath:_key] : b) * (_ascending ? 1 : -1);
}
@end

// What every collection has. An immutable one is its own copy.
#define __collection(plain, mutable, plainClass, mutableClass, init, all) \
    + (instancetype)allocWithZone:(NSZone *)zone { \
        return class_createInstance(self == plain.class ? objc_getClass(#plainClass) : self == mutable.class ? objc_getClass(#mutableClass) : self, 0); \
    } \
    - (id)copyWithZone:(NSZone *)zone { return [self isKindOfClass:mutable.class] ? [[plain alloc] init:self] : self; } \
    - (id)mutableCopyWithZone:(NSZone *)zone { return [[mutable alloc] init:self]; } \
    - (NSUInteger)hash { return self.count; } \
    - (NSString *)description { return [self descriptionWithLocale:nil]; } \
    - (NSString *)descriptionWithLocale:(id)locale { return [self descriptionWithLocale:locale indent:0]; } \
    - (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id __unsafe_unretained *)buffer count:(NSUInteger)size { \
        state->itemsPtr = buffer; \
        return state->state < self.count && (*buffer = all[state->state++]); \
    }

@implementation NSArray
__collection(NSArray, NSMutableArray, __NSPlaceholderArray, __NSArrayM, initWithArray, self)
- (instancetype)init { return [self initWithArray:nil]; }
- (instancetype)initWithArray:(NSArray *)other copyItems:(BOOL)copies {
    NSMutableArray *items = [NSMutableArray new];
    for (id item in other) [items addObject:copies ? [item copyWithZone:NULL] : item];
    return [self initWithArray:items];
}
+ (instancetype)array { return [self new]; }
+ (instancetype)arrayWithObject:(ObjectType)object { return [self arrayWithObjects:&object count:1]; }
+ (instancetype)arrayWithObjects:(const id *)objects count:(NSUInteger)n { return [[self alloc] initWithObjects:objects count:n]; }
+ (instancetype)arrayWithArray:(NSArray *)other { return [[self alloc] initWithArray:other]; }
- (ObjectType)objectAtIndexedSubscript:(NSUInteger)i { return [self objectAtIndex:i]; }
- (ObjectType)firstObject { return self.count ? [self objectAtIndex:0] : nil; }
- (ObjectType)lastObject { return self.count ? [self objectAtIndex:self.count - 1] : nil; }
- (BOOL)containsObject:(ObjectType)object { return [self indexOfObject:object] != NSNotFound; }
- (NSUInteger)indexOfObject:(ObjectType)object { return [self indexOfObjectPassingTest:^BOOL(id o, NSUInteger i, BOOL *stop) { return o == object || [object isEqual:o]; }]; }
- (NSUInteger)indexOfObjectIdenticalTo:(ObjectType)object { return [self indexOfObjectPassingTest:^BOOL(id o, NSUInteger i, BOOL *stop) { return o == object; }]; }
- (NSUInteger)indexOfObjectPassingTest:(BOOL (^)(id, NSUInteger, BOOL *))test {
    BOOL stop = NO;
    for (NSUInteger i = 0; i < self.count && !stop; i++)
        if (test(self[i], i, &stop)) return i;
    return NSNotFound;
}
- (BOOL)isEqual:(id)other { return [other isKindOfClass:NSArray.class] && [self isEqualToArray:other]; }
- (BOOL)isEqualToArray:(NSArray *)other {
    return other && other.count == self.count &&
        [self indexOfObjectPassingTest:^BOOL(id o, NSUInteger i, BOOL *stop) { return o != other[i] && ![o isEqual:other[i]]; }] == NSNotFound;
}
- (NSArray<ObjectType> *)arrayByAddingObject:(ObjectType)object { return [self arrayByAddingObjectsFromArray:@[object]]; }
- (NSArray<ObjectType> *)arrayByAddingObjectsFromArray:(NSArray *)other { NSMutableArray *all = self.mutableCopy; [all addObjectsFromArray:other]; return all.copy; }
- (NSArray<ObjectType> *)subarrayWithRange:(NSRange)r {
    NSMutableArray *part = [NSMutableArray new];
    for (NSUInteger i = 0; i < r.length; i++) [part addObject:self[r.location + i]];
    return part.copy;
}
- (NSString *)componentsJoinedByString:(NSString *)separator {
    NSMutableString *s = [NSMutableString new];
    for (NSUInteger i = 0; i < self.count; i++) [s appendFormat:@"%@%@", i && separator ? separator : @"", self[i]];
    return s.copy;
}
- (NSEnumerator<ObjectType> *)objectEnumerator { NSEnumerator *e = [NSEnumerator new]; e->_objects = self; return e; }
- (NSEnumerator<ObjectType> *)reverseObjectEnumerator { NSEnumerator *e = self.objectEnumerator; e->_reversed = YES; return e; }
- (void)enumerateObjectsUsingBlock:(void (^)(id, NSUInteger, BOOL *))block { [self enumerateObjectsWithOptions:0 usingBlock:block]; }
- (void)enumerateObjectsWithOptions:(NSEnumerationOptions)options usingBlock:(void (^)(id, NSUInteger, BOOL *))block {
    BOOL stop = NO, reversed = options & NSEnumerationReverse;
    for (NSUInteger i = reversed ? self.count - 1 : 0; i < self.count && !stop; i += reversed ? -1 : 1) block(self[i], i, &stop);
}
- (void)makeObjectsPerformSelector:(SEL)sel { for (id object in self) ((void (*)(id, SEL))objc_msgSend)(object, sel); }
- (void)makeObjectsPerformSelector:(SEL)sel withObject:(id)with { for (id object in self) ((void (*)(id, SEL, id))objc_msgSend)(object, sel, with); }
#define __sorted(how) { NSMutableArray *all = self.mutableCopy; [all how]; return all.copy; }
- (NSArray<ObjectType> *)sortedArrayUsingComparator:(NSComparator)compare __sorted(sortUsingComparator:compare)
- (NSArray<ObjectType> *)sortedArrayUsingSelector:(SEL)sel __sorted(sortUsingSelector:sel)
- (NSArray<ObjectType> *)sortedArrayUsingDescriptors:(NSArray *)order __sorted(sortUsingDescriptors:order)
- (NSArray<ObjectType> *)sortedArrayUsingFunction:(NSInteger (*)(id, id, void *))f context:(void *)c __sorted(sortUsingFunction:f context:c)

- (void)setValue:(id)value forKey:(NSString *)key { for (id object in self) [object setValue:value forKey:key]; }
- (id)valueForKey:(NSString *)key {
    if ([key hasPrefix:@"@"]) return [super valueForKey:[key substringFromIndex:1]];
    NSMutableArray *values = [NSMutableArray new];
    for (id object in self) [values addObject:[object valueForKey:key] ?: NSNull.null];
    return values.copy;
}
- (id)valueForKeyPath:(NSString *)path {
    NSUInteger dot = [path rangeOfString:@"."].location;
    if (![path hasPrefix:@"@"] || dot == NSNotFound) return [super valueForKeyPath:path];
    NSString *operator = [path substringToIndex:dot];
    SEL own = NSSelectorFromString([NSString stringWithFormat:@"_%@ForKeyPath:", [operator substringFromIndex:1]]);
    if ([self respondsToSelector:own]) return [self performSelector:own withObject:[path substringFromIndex:dot + 1]];
    NSMutableArray *values = [NSMutableArray new];
    for (id object in self) {
        id value = [object valueForKeyPath:[path substringFromIndex:dot + 1]];
        if (value && [operator hasSuffix:@"Arrays"]) [values addObjectsFromArray:value];
        else if (value) [values addObject:value];
    }
    if ([operator isEqual:@"@count"]) return @(self.count);
    if ([operator hasPrefix:@"@unionOf"]) return values;
    if ([operator hasPrefix:@"@distinctUnionOf"]) return [NSSet setWithArray:values].allObjects;
    if ([operator isEqual:@"@min"]) return [values sortedArrayUsingSelector:@selector(compare:)].firstObject;
    if ([operator isEqual:@"@max"]) return [values sortedArrayUsingSelector:@selector(compare:)].lastObject;
    double sum = 0;
    for (id value in values) sum += [value doubleValue];
    if ([operator isEqual:@"@sum"]) return @(sum);
    if (![operator isEqual:@"@avg"]) __lacks(operator.UTF8String);
    return values.count ? @(sum / values.count) : nil;
}
@end

@implementation NSMutableArray
+ (instancetype)arrayWithCapacity:(NSUInteger)n { return [self new]; }
- (instancetype)initWithCapacity:(NSUInteger)n { return [self initWithArray:nil]; }
- (void)setObject:(ObjectType)object atIndexedSubscript:(NSUInteger)i {
    if (i == self.count) [self insertObject:object atIndex:i];
    else [self replaceObjectAtIndex:i withObject:object];
}
- (void)addObjectsFromArray:(NSArray *)other { for (NSUInteger i = 0, n = other.count; i < n; i++) [self addObject:other[i]]; }
- (void)setArray:(NSArray *)other { other = other.copy; [self removeAllObjects]; [self addObjectsFromArray:other]; }
- (void)removeLastObject { if (self.count) [self removeObjectAtIndex:self.count - 1]; }
- (void)removeObject:(ObjectType)object { for (NSUInteger i = self.count; i--;) if (self[i] == object || [object isEqual:self[i]]) [self removeObjectAtIndex:i]; }
- (void)removeObjectIdenticalTo:(ObjectType)object { for (NSUInteger i = self.count; i--;) if (self[i] == object) [self removeObjectAtIndex:i]; }
- (void)removeObjectsInArray:(NSArray *)other { for (id object in other.copy) [self removeObject:object]; }
- (void)removeObjectsInRange:(NSRange)r { while (r.length--) [self removeObjectAtIndex:r.location + r.length]; }
- (void)replaceObjectsInRange:(NSRange)r withObjectsFromArray:(NSArray *)other {
    [self removeObjectsInRange:r];
    for (id object in other) [self insertObject:object atIndex:r.location++];
}
- (void)exchangeObjectAtIndex:(NSUInteger)i withObjectAtIndex:(NSUInteger)j { id first = self[i]; self[i] = self[j]; self[j] = first; }
- (void)sortUsingSelector:(SEL)sel { [self sortUsingComparator:^(id a, id b) { return __compare(a, sel, b); }]; }
- (void)sortUsingFunction:(NSInteger (*)(id, id, void *))f context:(void *)c { [self sortUsingComparator:^(id a, id b) { return f(a, b, c); }]; }
- (void)sortUsingDescriptors:(NSArray *)order {
    [self sortUsingComparator:^(id a, id b) {
        NSComparisonResult result = 0;
        for (NSSortDescriptor *d in order) result = result ?: [d compareObject:a toObject:b];
        return result;
    }];
}
@end

@implementation NSDictionary
__collection(NSDictionary, NSMutableDictionary, __NSPlaceholderDictionary, __NSDictionaryM, initWithDictionary, self.allKeys)
- (instancetype)init { return [self initWithObjects:nil forKeys:nil]; }
- (instancetype)initWithDictionary:(NSDictionary *)other { return [self initWithObjects:other.allValues forKeys:other.allKeys]; }
- (instancetype)initWithDictionary:(NSDictionary *)other copyItems:(BOOL)copies {
    return [self initWithObjects:[[NSArray alloc] initWithArray:other.allValues copyItems:copies] forKeys:other.allKeys];
}
+ (instancetype)dictionary { return [self new]; }
+ (instancetype)dictionaryWithDictionary:(NSDictionary *)other { return [[self alloc] initWithDictionary:other]; }
+ (instancetype)dictionaryWithObject:(id)object forKey:(id)key { return [self dictionaryWithObjects:&object forKeys:&key count:1]; }
+ (instancetype)dictionaryWithObjects:(NSArray *)objects forKeys:(NSArray *)keys { return [[self alloc] initWithObjects:objects forKeys:keys]; }
+ (instancetype)dictionaryWithObjects:(const id *)objects forKeys:(const id *)keys count:(NSUInteger)n { return [[self alloc] initWithObjects:objects forKeys:keys count:n]; }
- (id)valueForKey:(NSString *)key { return [key hasPrefix:@"@"] ? [super valueForKey:[key substringFromIndex:1]] : [self objectForKey:key]; }
- (NSEnumerator<KeyType> *)keyEnumerator { return self.allKeys.objectEnumerator; }
- (NSEnumerator<ValueType> *)objectEnumerator { return self.allValues.objectEnumerator; }
- (NSArray<KeyType> *)allKeysForObject:(id)object {
    NSMutableArray *keys = [NSMutableArray new];
    for (id key in self) if ([self[key] isEqual:object]) [keys addObject:key];
    return keys;
}
- (NSArray<KeyType> *)keysSortedByValueUsingSelector:(SEL)sel { return [self keysSortedByValueUsingComparator:^(id a, id b) { return __compare(a, sel, b); }]; }
- (NSArray<KeyType> *)keysSortedByValueUsingComparator:(NSComparator)compare {
    return [self.allKeys sortedArrayUsingComparator:^(id a, id b) { return compare(self[a], self[b]); }];
}
- (void)enumerateKeysAndObjectsUsingBlock:(void (^)(id, id, BOOL *))block {
    [self.allKeys enumerateObjectsUsingBlock:^(id key, NSUInteger i, BOOL *stop) { block(key, self[key], stop); }];
}
- (BOOL)isEqual:(id)other { return [other isKindOfClass:NSDictionary.class] && [self isEqualToDictionary:other]; }
- (BOOL)isEqualToDictionary:(NSDictionary *)other {
    for (id key in self) if (![self[key] isEqual:other[key]]) return NO;
    return other && other.count == self.count;
}
@end

@implementation NSMutableDictionary
+ (instancetype)dictionaryWithCapacity:(NSUInteger)n { return [self new]; }
- (instancetype)initWithCapacity:(NSUInteger)n { return [self initWithObjects:nil forKeys:nil]; }
- (void)setValue:(id)value forKey:(NSString *)key {
    [self willChangeValueForKey:key];
    if (value) [self setObject:value forKey:key];
    else [self removeObjectForKey:key];
    [self didChangeValueForKey:key];
}
- (void)addEntriesFromDictionary:(NSDictionary *)other { for (id key in other.allKeys) self[key] = other[key]; }
- (void)setDictionary:(NSDictionary *)other { other = other.copy; [self removeAllObjects]; [self addEntriesFromDictionary:other]; }
- (void)removeObjectsForKeys:(NSArray *)keys { for (id key in keys) [self removeObjectForKey:key]; }
- (void)removeAllObjects { @autoreleasepool { [self removeObjectsForKeys:self.allKeys]; } }
@end

@implementation NSSet
__collection(NSSet, NSMutableSet, __NSSetI, __NSSetM, initWithSet, self.allObjects)
- (instancetype)init { return [self initWithArray:nil]; }
- (instancetype)initWithSet:(NSSet *)other { return [self initWithArray:other.allObjects]; }
+ (instancetype)set { return [self new]; }
+ (instancetype)setWithObject:(ObjectType)object { return [self setWithArray:@[object]]; }
+ (instancetype)setWithObjects:(const id *)objects count:(NSUInteger)n { return [[self alloc] initWithObjects:objects count:n]; }
+ (instancetype)setWithArray:(NSArray *)objects { return [[self alloc] initWithArray:objects]; }
+ (instancetype)setWithSet:(NSSet *)other { return [[self alloc] initWithSet:other]; }
- (ObjectType)anyObject { for (id object in self) return object; return nil; }
- (BOOL)containsObject:(ObjectType)object { return [self member:object] != nil; }
- (BOOL)isSubsetOfSet:(NSSet *)other { for (id object in self) if (![other member:object]) return NO; return YES; }
- (BOOL)intersectsSet:(NSSet *)other { for (id object in self) if ([other member:object]) return YES; return NO; }
- (BOOL)isEqualToSet:(NSSet *)other { return other && other.count == self.count && [self isSubsetOfSet:other]; }
- (BOOL)isEqual:(id)other { return [other isKindOfClass:NSSet.class] && [self isEqualToSet:other]; }
- (NSSet<ObjectType> *)setByAddingObject:(ObjectType)object { return [self setByAddingObjectsFromArray:@[object]]; }
- (NSSet<ObjectType> *)setByAddingObjectsFromSet:(NSSet *)other { return [self setByAddingObjectsFromArray:other.allObjects]; }
- (NSSet<ObjectType> *)setByAddingObjectsFromArray:(NSArray *)more { return [NSSet setWithArray:[self.allObjects arrayByAddingObjectsFromArray:more]]; }
- (NSEnumerator<ObjectType> *)objectEnumerator { return self.allObjects.objectEnumerator; }
- (NSArray<ObjectType> *)sortedArrayUsingDescriptors:(NSArray *)order { return [self.allObjects sortedArrayUsingDescriptors:order]; }
- (void)makeObjectsPerformSelector:(SEL)sel { [self.allObjects makeObjectsPerformSelector:sel]; }
- (void)enumerateObjectsUsingBlock:(void (^)(id, BOOL *))block {
    [self.allObjects enumerateObjectsUsingBlock:^(id object, NSUInteger i, BOOL *stop) { block(object, stop); }];
}
- (id)valueForKey:(NSString *)key { return [key hasPrefix:@"@"] ? [self.allObjects valueForKey:key] : [NSSet setWithArray:[self.allObjects valueForKey:key]]; }
- (id)valueForKeyPath:(NSString *)path { return [path hasPrefix:@"@"] ? [self.allObjects valueForKeyPath:path] : [super valueForKeyPath:path]; }
@end

@implementation NSMutableSet
+ (instancetype)setWithCapacity:(NSUInteger)n { return [self new]; }
- (instancetype)initWithCapacity:(NSUInteger)n { return [self initWithArray:nil]; }
- (void)addObjectsFromArray:(NSArray *)more { for (id object in more) [self addObject:object]; }
- (void)unionSet:(NSSet *)other { [self addObjectsFromArray:other.allObjects]; }
- (void)minusSet:(NSSet *)other { @autoreleasepool { for (id object in other.allObjects) [self removeObject:object]; } }
- (void)intersectSet:(NSSet *)other { for (id object in self.allObjects) if (![other member:object]) [self removeObject:object]; }
- (void)removeAllObjects { [self minusSet:self]; }
@end
