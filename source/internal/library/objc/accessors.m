// The rarer parts of key-value coding and observing.

// An NSKeyValueArray stands for a key that has only countOf<Key> and objectIn<Key>AtIndex:.
@interface NSKeyValueArray : NSArray { id _owner; SEL _count, _at; } @end
@implementation NSKeyValueArray
+ (id)arrayOf:(id)owner count:(SEL)count at:(SEL)at {
    NSKeyValueArray *proxy = [self alloc];
    proxy->_owner = owner, proxy->_count = count, proxy->_at = at;
    return proxy;
}
- (NSUInteger)count { return ((NSUInteger (*)(id, SEL))objc_msgSend)(_owner, _count); }
- (id)objectAtIndex:(NSUInteger)i { return ((id (*)(id, SEL, NSUInteger))objc_msgSend)(_owner, _at, i); }
@end

@interface NSKeyValueObservationInfo : NSObject { @public NSString *_observances; } @end
@implementation NSKeyValueObservationInfo
- (NSString *)description { return [NSString stringWithFormat:@"<NSKeyValueObservationInfo %p> (\n%@)", self, _observances]; }
@end

@implementation NSObject
- (void *)observationInfo {
    __autoreleasing NSKeyValueObservationInfo *info = [NSKeyValueObservationInfo new];
    return (info->_observances = __observances(self)).length ? (__bridge void *)info : NULL;
}
@end
