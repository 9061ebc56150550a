// What a program can learn of its process, and names that lead nowhere.

@interface NSProcessInfo : NSObject @end
@implementation NSProcessInfo
+ (NSProcessInfo *)processInfo { static id one; return one ?: (one = [self new]); }
- (NSString *)processName { return self.arguments[0]; }
- (NSDictionary<NSString *, NSString *> *)environment { return @{}; }
- (NSArray<NSString *> *)arguments {
    NSMutableArray *all = [NSMutableArray new];
    for (char **argument = __argv(); *argument; argument++) [all addObject:@(*argument)];
    return all;
}
@end

// The only file handles are those of the standard input and output.
@interface NSFileHandle : NSObject
@property (nonatomic, copy) void (^readabilityHandler)(NSFileHandle *);
@end
@implementation NSFileHandle
static BOOL __input_ended;
+ (NSFileHandle *)fileHandleWithStandardInput { static id one; return one ?: (one = [self new]); }
+ (NSFileHandle *)fileHandleWithStandardOutput { return self.fileHandleWithStandardInput; }
- (void)writeData:(NSData *)data { printf("%.*s", (int)data.length, data.bytes); }
- (NSData *)availableData {
    char line[4096];
    __input_ended = !fgets(line, sizeof line, stdin);
    return [NSData dataWithBytes:line length:__input_ended ? 0 : strlen(line)];
}
- (void)setReadabilityHandler:(void (^)(NSFileHandle *))handler {
    if ((_readabilityHandler = handler) && !__input_ended)
        dispatch_async(dispatch_get_main_queue(), ^{ if (_readabilityHandler == handler) handler(self), self.readabilityHandler = _readabilityHandler; });
}
@end

@interface NSUUID : NSObject
@property (readonly, copy) NSString *UUIDString;
@end
@implementation NSUUID
+ (instancetype)UUID { return [self new]; }
- (instancetype)init {
    _UUIDString = [NSString stringWithFormat:@"%08X-%04X-4%03X-%04X-%04X%08X", arc4random(), arc4random() >> 16, arc4random() >> 20,
                   0x8000 | arc4random() >> 18, arc4random() >> 16, arc4random()];
    return self;
}
- (NSString *)description { return _UUIDString; }
@end

@implementation NSProcessInfo
- (int)processIdentifier { return getpid(); }
- (NSString *)globallyUniqueString { return [NSString stringWithFormat:@"%@-%d-%016X", [NSUUID new].UUIDString, getpid(), arc4random()]; }
@end

@interface NSURL : NSObject <NSCopying>
@property (readonly, copy) NSString *absoluteString;
@end
@implementation NSURL
+ (instancetype)URLWithString:(NSString *)text { return [[self alloc] initWithString:text]; }
- (instancetype)initWithString:(NSString *)text {
    for (const char *c = text.UTF8String; c && *c; c++)
        if (*c <= ' ' || strchr("\"<>\\^`{|}", *c)) return nil;
    return (_absoluteString = text.copy) ? self : nil;
}
- (NSString *)description { return _absoluteString; }
- (NSUInteger)hash { return _absoluteString.hash; }
- (BOOL)isEqual:(id)other { return [other isKindOfClass:NSURL.class] && [_absoluteString isEqual:[other absoluteString]]; }
- (id)copyWithZone:(NSZone *)zone { return self; }
@end
