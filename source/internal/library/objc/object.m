// The root classes, exceptions, errors and boxed values.

@implementation NSObject
+ (BOOL)isSubclassOfClass:(Class)other {
    for (Class c = self; c; c = class_getSuperclass(c))
        if (c == other) return YES;
    return NO;
}
+ (BOOL)instancesRespondToSelector:(SEL)sel { return class_respondsToSelector(self, sel); }
+ (IMP)instanceMethodForSelector:(SEL)sel { return class_getMethodImplementation(self, sel); }
- (IMP)methodForSelector:(SEL)sel { return class_getMethodImplementation(object_getClass(self), sel); }
+ (id)mutableCopy { return self; }
+ (id)mutableCopyWithZone:(NSZone *)zone { return self; }
+ (NSInteger)version { return class_getVersion(self); }
+ (void)setVersion:(NSInteger)version { class_setVersion(self, version); }
- (BOOL)isProxy { return NO; }
- (BOOL)isEqualTo:(id)other { return [self isEqual:other]; }
- (NSString *)className { return NSStringFromClass([self class]); }
- (void)awakeFromNib {}

+ (BOOL)accessInstanceVariablesDirectly { return YES; }
- (id)valueForKeyPath:(NSString *)path {
    NSUInteger dot = [path rangeOfString:@"."].location;
    if (dot == NSNotFound) return [self valueForKey:path];
    return [[self valueForKey:[path substringToIndex:dot]] valueForKeyPath:[path substringFromIndex:dot + 1]];
}
- (void)setValue:(id)value forKeyPath:(NSString *)path {
    NSUInteger dot = [path rangeOfString:@"."].location;
    if (dot == NSNotFound) [self setValue:value forKey:path];
    else [[self valueForKey:[path substringToIndex:dot]] setValue:value forKeyPath:[path substringFromIndex:dot + 1]];
}
static void __undefined_key(id object, SEL sel, NSString *key) {
    [NSException raise:NSUndefinedKeyException format:@"[<%@ %p> %s]: this class is not key value coding-compliant for the key %@.", [object class], object, sel, key];
}
- (id)valueForUndefinedKey:(NSString *)key { __undefined_key(self, _cmd, key); return nil; }
- (void)setValue:(id)value forUndefinedKey:(NSString *)key { __undefined_key(self, _cmd, key); }
- (void)setNilValueForKey:(NSString *)key {
    [NSException raise:NSInvalidArgumentException format:@"[<%@ %p> setNilValueForKey]: could not set nil as the value for the key %@.", [self class], self, key];
}
- (void)setValuesForKeysWithDictionary:(NSDictionary *)values {
    for (id key in values) [self setValue:values[key] == NSNull.null ? nil : values[key] forKey:key];
}
- (NSDictionary *)dictionaryWithValuesForKeys:(NSArray *)keys {
    NSMutableDictionary *values = [NSMutableDictionary new];
    for (id key in keys) values[key] = [self valueForKey:key] ?: NSNull.null;
    return values;
}

// __for_key returns the selector that is a prefix and a key, if the class has it.
static SEL __for_key(Class class, NSString *prefix, NSString *key, NSString *suffix) {
    SEL sel = NSSelectorFromString([NSString stringWithFormat:@"%@%c%s%@", prefix, toupper(key.UTF8String[0]), key.UTF8String + 1, suffix]);
    unsigned count, found = 0;
    for (Class c = object_getClass(class); class_isMetaClass(c); c = class_getSuperclass(c)) {
        Method *all = class_copyMethodList(c, &count); // a lookup would call the resolver
        while (count--) found += method_getName(all[count]) == sel;
        free(all);
    }
    return found ? sel : NULL;
}
- (BOOL)validateValue:(id *)value forKey:(NSString *)key error:(NSError **)error {
    SEL sel = NSSelectorFromString([NSString stringWithFormat:@"validate%c%s:error:", toupper(key.UTF8String[0]), key.UTF8String + 1]);
    return ![self respondsToSelector:sel] || ((BOOL (*)(id, SEL, id *, NSError **))objc_msgSend)(self, sel, value, error);
}
+ (BOOL)automaticallyNotifiesObserversForKey:(NSString *)key {
    SEL sel = __for_key(self, @"automaticallyNotifiesObserversOf", key, @"");
    return !sel || ((BOOL (*)(id, SEL))objc_msgSend)(self, sel);
}
+ (NSSet *)keyPathsForValuesAffectingValueForKey:(NSString *)key {
    SEL sel = __for_key(self, @"keyPathsForValuesAffecting", key, @"");
    return sel ? objc_msgSend(self, sel) : [NSSet set];
}
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    [NSException raise:NSInternalInconsistencyException format:@"%@: An -observeValueForKeyPath:ofObject:change:context: message was received but not handled.\n"
        "Key path: %@\nObserved object: %@\nChange: %@\nContext: %p", self, path, object, change, context];
}
@end

@implementation NSProxy
+ (NSMethodSignature *)methodSignatureForSelector:(SEL)sel {
    const char *types = method_getTypeEncoding(class_getClassMethod(self, sel));
    return types ? [NSMethodSignature signatureWithObjCTypes:types] : nil;
}
- (BOOL)isProxy { return YES; }
- (NSMethodSignature *)methodSignatureForSelector:(SEL)sel {
    [NSException raise:NSInvalidArgumentException format:@"*** -[NSProxy methodSignatureForSelector:] called!"];
    return nil;
}
- (void)forwardInvocation:(NSInvocation *)invocation { [NSException raise:NSInvalidArgumentException format:@"*** -[NSProxy forwardInvocation:] called!"]; }

// A proxy does not answer questions about its class: they go straight to forwardInvocation:.
static BOOL __ask_through(NSProxy *proxy, SEL sel, void *argument) {
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:[proxy methodSignatureForSelector:sel]];
    BOOL answer = NO;
    invocation.target = proxy;
    invocation.selector = sel;
    [invocation setArgument:&argument atIndex:2];
    [proxy forwardInvocation:invocation];
    if (invocation.methodSignature.methodReturnLength == sizeof answer) [invocation getReturnValue:&answer];
    return answer;
}
- (BOOL)isKindOfClass:(Class)other { return __ask_through(self, _cmd, other); }
- (BOOL)isMemberOfClass:(Class)other { return __ask_through(self, _cmd, other); }
- (BOOL)respondsToSelector:(SEL)sel { return __ask_through(self, _cmd, sel); }
- (BOOL)conformsToProtocol:(Protocol *)protocol { return __ask_through(self, _cmd, protocol); }
@end

@interface NSException : NSObject <NSCopying>
@property (readonly, copy) NSString *name, *reason;
@property (readonly, copy) NSDictionary *userInfo;
@property (readonly, copy) NSArray<NSString *> *callStackSymbols;
@end

@implementation NSException
+ (NSException *)exceptionWithName:(NSString *)name reason:(NSString *)reason userInfo:(NSDictionary *)info {
    return [[self alloc] initWithName:name reason:reason userInfo:info];
}
- (instancetype)initWithName:(NSString *)name reason:(NSString *)reason userInfo:(NSDictionary *)info {
    _name = name.copy, _reason = reason.copy, _userInfo = info, _callStackSymbols = __call_stack();
    return self;
}
+ (void)raise:(NSString *)name format:(NSString *)format, ... {
    va_list list;
    va_start(list, format);
    [self raise:name format:format arguments:list];
}
+ (void)raise:(NSString *)name format:(NSString *)format arguments:(va_list)list {
    @throw [self exceptionWithName:name reason:[[NSString alloc] initWithFormat:format arguments:list] userInfo:nil];
}
- (void)raise { @throw self; }
- (NSString *)description { return _reason ?: _name; }
- (id)copyWithZone:(NSZone *)zone { return self; }
@end

typedef void NSUncaughtExceptionHandler(NSException *);
static NSUncaughtExceptionHandler *__uncaught_handler;
void NSSetUncaughtExceptionHandler(NSUncaughtExceptionHandler *handler) { __uncaught_handler = handler; }
NSUncaughtExceptionHandler *NSGetUncaughtExceptionHandler(void) { return __uncaught_handler; }
void __handle_uncaught(NSException *exception) { if (__uncaught_handler) __uncaught_handler(exception); }

@interface NSError : NSObject <NSCopying>
@property (readonly, copy) NSString *domain;
@property (readonly) NSInteger code;
@property (readonly, copy) NSDictionary *userInfo;
@end

@implementation NSError
+ (instancetype)errorWithDomain:(NSString *)domain code:(NSInteger)code userInfo:(NSDictionary *)info {
    return [[self alloc] initWithDomain:domain code:code userInfo:info];
}
- (instancetype)initWithDomain:(NSString *)domain code:(NSInteger)code userInfo:(NSDictionary *)info {
    _domain = domain.copy, _code = code, _userInfo = info.copy ?: @{};
    return self;
}
- (NSString *)localizedDescription {
    return _userInfo[NSLocalizedDescriptionKey] ?: [NSString stringWithFormat:@"The operation couldn’t be completed. %@",
        self.localizedFailureReason ?: [NSString stringWithFormat:@"(%@ error %ld.)", _domain, _code]];
}
- (NSString *)localizedFailureReason { return _userInfo[NSLocalizedFailureReasonErrorKey]; }
- (NSString *)localizedRecoverySuggestion { return _userInfo[NSLocalizedRecoverySuggestionErrorKey]; }
- (NSString *)description {
    NSMutableArray *items = [NSMutableArray new];
    for (id key in _userInfo) [items addObject:[NSString stringWithFormat:@"%@=%@", key, _userInfo[key]]];
    return [NSString stringWithFormat:@"Error Domain=%@ Code=%ld \"%@\"%@", _domain, _code, _userInfo[NSLocalizedDescriptionKey] ?: self.localizedFailureReason,
        items.count ? [NSString stringWithFormat:@" UserInfo={%@}", [items componentsJoinedByString:@", "]] : @""];
}
- (id)copyWithZone:(NSZone *)zone { return self; }
@end

@interface NSNull : NSObject <NSCopying> @end
@implementation NSNull
+ (NSNull *)null { static NSNull *one; return one ?: (one = class_createInstance(self, 0)); }
+ (instancetype)allocWithZone:(NSZone *)zone { return [self null]; }
- (NSString *)description { return @"<null>"; }
- (id)copyWithZone:(NSZone *)zone { return self; }
@end

@interface NSData : NSObject <NSCopying, NSMutableCopying> { void *_bytes; NSUInteger _length; } @end
@interface NSMutableData : NSData @end

@implementation NSData
+ (instancetype)data { return [self new]; }
+ (instancetype)dataWithBytes:(const void *)bytes length:(NSUInteger)length { return [[self alloc] initWithBytes:bytes length:length]; }
+ (instancetype)dataWithData:(NSData *)data { return [self dataWithBytes:data.bytes length:data.length]; }
- (instancetype)initWithBytes:(const void *)bytes length:(NSUInteger)length {
    _bytes = memcpy(malloc(length), bytes, _length = length);
    return self;
}
- (void)dealloc { free(_bytes); }
- (const void *)bytes { return _bytes; }
- (NSUInteger)length { return _length; }
- (void)getBytes:(void *)to length:(NSUInteger)length { memcpy(to, _bytes, MIN(length, _length)); }
- (void)getBytes:(void *)to range:(NSRange)r { memcpy(to, (char *)_bytes + r.location, r.length); }
- (NSData *)subdataWithRange:(NSRange)r { return [NSData dataWithBytes:(char *)_bytes + r.location length:r.length]; }
- (BOOL)isEqualToData:(NSData *)other { return other.length == _length && !memcmp(_bytes, other.bytes, _length); }
- (BOOL)isEqual:(id)other { return [other isKindOfClass:NSData.class] && [self isEqualToData:other]; }
- (NSUInteger)hash { return _length; }
- (id)copyWithZone:(NSZone *)zone { return [NSData dataWithData:self]; }
- (id)mutableCopyWithZone:(NSZone *)zone { return [NSMutableData dataWithData:self]; }
- (NSString *)description {
    NSMutableString *s = [NSMutableString stringWithFormat:@"{length = %lu, bytes = 0x", _length];
    for (NSUInteger i = 0; i < _length; i++) {
        if (_length > 24 && i == 16) [s appendString:@"... "], i = _length - 8;
        [s appendFormat:@"%02x%s", ((uint8_t *)_bytes)[i], _length > 24 && (i < 16 ? i : i - _length) % 4 == 3 ? " " : ""];
    }
    return [s stringByAppendingString:@"}"];
}
@end

@implementation NSMutableData
+ (instancetype)dataWithLength:(NSUInteger)length { NSMutableData *data = [self new]; data.length = length; return data; }
+ (instancetype)dataWithCapacity:(NSUInteger)n { return [self new]; }
- (void *)mutableBytes { return _bytes; }
- (void)setLength:(NSUInteger)length { _bytes = realloc(realloc(_bytes, MIN(_length, length)), length); _length = length; }
- (void)appendBytes:(const void *)bytes length:(NSUInteger)length {
    if (_length + length + 16 > malloc_size(_bytes)) _bytes = realloc(_bytes, 2 * (_length + length) + 16);
    memcpy((char *)_bytes + _length, bytes, length);
    _length += length;
}
- (void)appendData:(NSData *)data { data = data.copy; [self appendBytes:data.bytes length:data.length]; }
@end

@interface NSConcreteValue : NSValue { @public NSData *_data; NSString *_type; } @end
@implementation NSConcreteValue
- (const char *)objCType { return _type.UTF8String; }
- (void)getValue:(void *)to { memcpy(to, _data.bytes, _data.length); }
- (NSUInteger)hash { return _data.hash; }
- (BOOL)isEqual:(NSConcreteValue *)other { return [other isKindOfClass:NSConcreteValue.class] && [_type isEqual:other->_type] && [_data isEqual:other->_data]; }
- (NSString *)description {
    if ([_type hasPrefix:@"{CGPoint"]) return [@"NSPoint: " stringByAppendingString:NSStringFromPoint(self.pointValue)];
    if ([_type hasPrefix:@"{CGSize"]) return [@"NSSize: " stringByAppendingString:NSStringFromSize(self.sizeValue)];
    if ([_type hasPrefix:@"{CGRect"]) return [@"NSRect: " stringByAppendingString:NSStringFromRect(self.rectValue)];
    if ([_type hasPrefix:@"{_NSRange"]) return [@"NSRange: " stringByAppendingString:NSStringFromRange(self.rangeValue)];
    return _data.description;
}
@end

#define __boxed(type, maker, getter) \
    + (NSValue *)maker:(type)value { return [self valueWithBytes:&value objCType:@encode(type)]; } \
    - (type)getter { type value; [self getValue:&value]; return value; }

@implementation NSValue
+ (NSValue *)valueWithBytes:(const void *)bytes objCType:(const char *)type {
    NSConcreteValue *value = [NSConcreteValue new];
    NSUInteger size;
    NSGetSizeAndAlignment(type, &size, NULL);
    value->_data = [NSData dataWithBytes:bytes length:size], value->_type = @(type);
    return value;
}
+ (NSValue *)value:(const void *)bytes withObjCType:(const char *)type { return [self valueWithBytes:bytes objCType:type]; }
- (instancetype)initWithBytes:(const void *)bytes objCType:(const char *)type { return [NSValue valueWithBytes:bytes objCType:type]; }
- (const char *)objCType { [self doesNotRecognizeSelector:_cmd]; return NULL; }
- (void)getValue:(void *)to { [self doesNotRecognizeSelector:_cmd]; }
- (void)getValue:(void *)to size:(NSUInteger)size { [self getValue:to]; }
- (BOOL)isEqualToValue:(NSValue *)other { return [self isEqual:other]; }
- (id)copyWithZone:(NSZone *)zone { return self; }
+ (NSValue *)valueWithNonretainedObject:(id)object { return [self valueWithPointer:(__bridge void *)object]; }
- (id)nonretainedObjectValue { return (__bridge id)self.pointerValue; }
__boxed(void *, valueWithPointer, pointerValue)
__boxed(NSRange, valueWithRange, rangeValue)
__boxed(NSPoint, valueWithPoint, pointValue)
__boxed(NSSize, valueWithSize, sizeValue)
__boxed(NSRect, valueWithRect, rectValue)
__boxed(CGPoint, valueWithCGPoint, CGPointValue)
__boxed(CGSize, valueWithCGSize, CGSizeValue)
__boxed(CGRect, valueWithCGRect, CGRectValue)
@end

@interface NSAutoreleasePool : NSObject { void *_mark; } @end
@implementation NSAutoreleasePool
- (instancetype)init { _mark = objc_autoreleasePoolPush(); return self; }
- (void)dealloc { objc_autoreleasePoolPop(_mark); }
- (void)drain { CFRelease((__bridge CFTypeRef)self); }
@end
