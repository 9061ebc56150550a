// User defaults, as on a program's first run. They are never saved.

@interface NSUserDefaults : NSObject @end
@implementation NSUserDefaults
static NSMutableDictionary *__stored_defaults, *__registered_defaults;
+ (void)initialize { if (!__stored_defaults) __stored_defaults = [NSMutableDictionary new], __registered_defaults = [NSMutableDictionary new]; }
+ (NSUserDefaults *)standardUserDefaults { static id one; return one ?: (one = [self new]); }

// __property_list returns an immutable copy of all that a value holds, or nil if it is no property list.
static id __property_list(id value) {
    if ([value isKindOfClass:NSArray.class]) {
        NSMutableArray *items = [NSMutableArray new];
        for (id item in value) {
            id copy = __property_list(item);
            if (!copy) return nil;
            [items addObject:copy];
        }
        return items.copy;
    }
    if ([value isKindOfClass:NSDictionary.class]) {
        for (id key in value) if (![key isKindOfClass:NSString.class]) return nil;
        NSArray *items = __property_list([value allValues]);
        return items ? [NSDictionary dictionaryWithObjects:items forKeys:[value allKeys]] : nil;
    }
    for (Class kind in @[NSString.class, NSNumber.class, NSData.class, NSDate.class]) if ([value isKindOfClass:kind]) return [value copy];
    return nil;
}
- (void)setObject:(id)value forKey:(NSString *)key {
    id copy = __property_list(value);
    if (value && !copy) [NSException raise:NSInvalidArgumentException format:@"Attempt to insert non-property list object %@ for key %@", value, key];
    [self willChangeValueForKey:key];
    __stored_defaults[key] = copy;
    [self didChangeValueForKey:key];
}
- (id)objectForKey:(NSString *)key {
    id value = __stored_defaults[key] ?: __registered_defaults[key];
    if (!value && [key hasPrefix:@"Apple"]) __lacks([@"the system's default " stringByAppendingString:key].UTF8String);
    return value;
}
- (void)removeObjectForKey:(NSString *)key { [self setObject:nil forKey:key]; }
- (void)registerDefaults:(NSDictionary *)values { [__registered_defaults addEntriesFromDictionary:values]; }
- (BOOL)synchronize { return YES; }
- (id)valueForKey:(NSString *)key { return [self objectForKey:key]; }
- (void)setValue:(id)value forKey:(NSString *)key { [self setObject:value forKey:key]; }

static id __if_kind(id value, Class kind) { return [value isKindOfClass:kind] ? value : nil; }
- (NSString *)stringForKey:(NSString *)key { return __if_kind([self objectForKey:key], NSString.class) ?: [__if_kind([self objectForKey:key], NSNumber.class) stringValue]; }
- (NSArray *)arrayForKey:(NSString *)key { return __if_kind([self objectForKey:key], NSArray.class); }
- (NSDictionary *)dictionaryForKey:(NSString *)key { return __if_kind([self objectForKey:key], NSDictionary.class); }
- (NSData *)dataForKey:(NSString *)key { return __if_kind([self objectForKey:key], NSData.class); }
#define __scalar_default(type, getter, setter) \
    - (type)getter##ForKey:(NSString *)key { return [__if_kind([self objectForKey:key], NSNumber.class) ?: [self stringForKey:key] getter##Value]; } \
    - (void)setter:(type)value forKey:(NSString *)key { [self setObject:@(value) forKey:key]; }
__scalar_default(NSInteger, integer, setInteger)
__scalar_default(float, float, setFloat)
__scalar_default(double, double, setDouble)
__scalar_default(BOOL, bool, setBool)
@end
