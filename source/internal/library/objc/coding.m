// JSON, and archives that stay in memory.

typedef enum : NSUInteger { NSJSONReadingMutableContainers = 1, NSJSONReadingMutableLeaves, NSJSONReadingAllowFragments = 4 } NSJSONReadingOptions;
typedef enum : NSUInteger { NSJSONWritingPrettyPrinted = 1, NSJSONWritingSortedKeys } NSJSONWritingOptions;
enum { kNilOptions };

@interface NSJSONSerialization : NSObject @end
@implementation NSJSONSerialization
+ (id)JSONObjectWithData:(NSData *)data options:(NSJSONReadingOptions)options error:(NSError **)error {
    id object = __read_json(data.bytes, data.length, options & NSJSONReadingMutableContainers);
    if (!object && error)
        *error = [NSError errorWithDomain:NSCocoaErrorDomain code:3840
                                 userInfo:@{NSLocalizedDescriptionKey: @"The data couldn’t be read because it isn’t in the correct format."}];
    return object;
}
static NSString *__json(id value, NSJSONWritingOptions options, NSString *margin) {
    BOOL keyed = [value isKindOfClass:NSDictionary.class];
    if (value == NSNull.null) return @"null";
    if (value == @YES || value == @NO) return value == @YES ? @"true" : @"false";
    if ([value isKindOfClass:NSNumber.class]) return strchr("fd", *[value objCType]) ? [NSString stringWithFormat:@"%.17g", [value doubleValue]] : [value stringValue];
    if ([value isKindOfClass:NSString.class]) return __json_string(value);
    if (!keyed && ![value isKindOfClass:NSArray.class]) [NSException raise:NSInvalidArgumentException format:@"Invalid type in JSON write (%@)", [value class]];
    NSString *inner = margin.length ? [margin stringByAppendingString:@"  "] : @"";
    NSMutableArray *parts = [NSMutableArray new];
    for (id item in keyed && options & NSJSONWritingSortedKeys ? [[value allKeys] sortedArrayUsingSelector:@selector(compare:)] : value)
        [parts addObject:[inner stringByAppendingFormat:@"%@%s%@", __json(item, options, inner), !keyed ? "" : margin.length ? " : " : ":",
                          keyed ? __json(value[item], options, inner) : @""]];
    return [NSString stringWithFormat:keyed ? @"{%@%@}" : @"[%@%@]", [parts componentsJoinedByString:@","], margin];
}
+ (NSData *)dataWithJSONObject:(id)object options:(NSJSONWritingOptions)options error:(NSError **)error {
    return [__json(object, options, options & NSJSONWritingPrettyPrinted ? @"\n" : @"") dataUsingEncoding:NSUTF8StringEncoding];
}
+ (BOOL)isValidJSONObject:(id)object {
    @try { return strchr("[{", *__json(object, 0, @"").UTF8String) != NULL; } @catch (NSException *e) { return NO; }
}
@end

// A coder is one object's entry in an archive: its class, and what it has encoded.
@interface NSCoder : NSObject { @public Class _class; NSMutableDictionary *_values; NSMutableDictionary *_seen; } @end

static id __each(id collection, id (^convert)(id)) {
    BOOL keyed = [collection isKindOfClass:NSDictionary.class], set = [collection isKindOfClass:NSSet.class];
    if ([collection isKindOfClass:NSString.class] && [collection copy] != collection) return [collection mutableCopy];
    if (!keyed && !set && ![collection isKindOfClass:NSArray.class]) return collection;
    id all = [keyed ? NSMutableDictionary.class : set ? NSMutableSet.class : NSMutableArray.class new];
    for (id item in collection) keyed ? (void)(all[item] = convert(collection[item])) : [all addObject:convert(item)];
    return [collection respondsToSelector:@selector(removeAllObjects)] ? all : [all copy];
}

static id __encoded(id object, NSMutableDictionary *seen) {
    if (!object || class_getImageName([object class]) == class_getImageName(NSCoder.class)) return __each(object, ^(id item) { return __encoded(item, seen); });
    NSCoder *entry = seen[@((long)object)];
    if (entry) return entry;
    seen[@((long)object)] = entry = [NSCoder new];
    entry->_class = [object class], entry->_values = [NSMutableDictionary new], entry->_seen = seen;
    [(id<NSCoding>)objc_autorelease(objc_retain(object)) encodeWithCoder:entry];
    entry->_seen = nil;
    return entry;
}

static id __decoded(NSCoder *entry, NSMutableDictionary *seen) {
    if (![entry isKindOfClass:NSCoder.class]) return __each(entry, ^(id item) { return __decoded(item, seen); });
    id key = @((long)entry);
    if (!seen[key]) {
        entry->_seen = seen;
        seen[key] = [(id<NSCoding>)(seen[key] = [entry->_class alloc]) initWithCoder:entry];
        entry->_seen = nil;
    }
    return seen[key];
}

#define __coded(name, type, getter) \
    - (void)encode##name:(type)value forKey:(NSString *)key { _values[key] = @(value); } \
    - (type)decode##name##ForKey:(NSString *)key { return [_values[key] getter]; }

@implementation NSCoder
- (void)encodeObject:(id)object forKey:(NSString *)key { _values[key] = __encoded(object, _seen); }
- (id)decodeObjectForKey:(NSString *)key { return __decoded(_values[key], _seen); }
- (id)decodeObjectOfClass:(Class)wanted forKey:(NSString *)key { return [self decodeObjectForKey:key]; }
- (id)decodeObjectOfClasses:(NSSet *)wanted forKey:(NSString *)key { return [self decodeObjectForKey:key]; }
- (BOOL)containsValueForKey:(NSString *)key { return _values[key] != nil; }
__coded(Bool, BOOL, boolValue)
__coded(Int, int, intValue)
__coded(Int32, int, intValue)
__coded(Int64, long, longValue)
__coded(Integer, long, longValue)
__coded(Float, float, floatValue)
__coded(Double, double, doubleValue)
@end

@interface __NSArchiveData : NSData { @public id _root; } @end
@implementation __NSArchiveData
- (const void *)bytes { __lacks("the bytes of an archive"); return NULL; }
- (NSUInteger)length { return (NSUInteger)self.bytes; }
- (NSString *)description { return (id)self.bytes; }
- (id)copyWithZone:(NSZone *)zone { return self; }
@end

@interface NSKeyedArchiver : NSCoder @end
@implementation NSKeyedArchiver
+ (NSData *)archivedDataWithRootObject:(id)root {
    __NSArchiveData *data = [__NSArchiveData new];
    data->_root = __encoded(root, [NSMutableDictionary new]);
    return data;
}
+ (NSData *)archivedDataWithRootObject:(id)root requiringSecureCoding:(BOOL)secure error:(NSError **)error { return [self archivedDataWithRootObject:root]; }
@end

@interface NSKeyedUnarchiver : NSCoder @end
@implementation NSKeyedUnarchiver
+ (id)unarchiveObjectWithData:(NSData *)data {
    return [data isKindOfClass:__NSArchiveData.class] ? __decoded(((__NSArchiveData *)data)->_root, [NSMutableDictionary new]) : nil;
}
+ (id)unarchivedObjectOfClass:(Class)wanted fromData:(NSData *)data error:(NSError **)error { return [self unarchiveObjectWithData:data]; }
+ (id)unarchivedObjectOfClasses:(NSSet *)wanted fromData:(NSData *)data error:(NSError **)error { return [self unarchiveObjectWithData:data]; }
@end
