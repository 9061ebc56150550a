// Notifications, which are delivered at once.

@interface NSNotification : NSObject
@property (readonly, copy) NSString *name;
@property (readonly, retain) id object;
@property (readonly, copy) NSDictionary *userInfo;
@end
@implementation NSNotification
+ (instancetype)notificationWithName:(NSString *)name object:(id)object { return [self notificationWithName:name object:object userInfo:nil]; }
+ (instancetype)notificationWithName:(NSString *)name object:(id)object userInfo:(NSDictionary *)info { return [[self alloc] initWithName:name object:object userInfo:info]; }
- (instancetype)initWithName:(NSString *)name object:(id)object userInfo:(NSDictionary *)info { _name = name.copy, _object = object, _userInfo = info; return self; }
- (NSString *)description {
    return [NSString stringWithFormat:@"NSConcreteNotification %p {name = %@%@%@}", self, _name,
        _object ? [@"; object = " stringByAppendingFormat:@"%@", _object] : @"", _userInfo ? [@"; userInfo = " stringByAppendingFormat:@"%@", _userInfo] : @""];
}
@end

@interface __NSObserver : NSObject { @public __unsafe_unretained id _observer, _object; NSString *_name; void (^_block)(NSNotification *); } @end
@implementation __NSObserver @end

@interface NSNotificationCenter : NSObject { NSMutableArray *_observers; } @end
@implementation NSNotificationCenter
+ (NSNotificationCenter *)defaultCenter { static id one; return one ?: (one = [self new]); }
- (id)addObserverForName:(NSString *)name object:(id)object queue:(id)queue usingBlock:(void (^)(NSNotification *))block {
    __NSObserver *o = [__NSObserver new];
    o->_observer = o, o->_object = object, o->_name = name.copy, o->_block = block;
    [_observers ?: (_observers = [NSMutableArray new]) addObject:o];
    return o;
}
- (void)addObserver:(id)observer selector:(SEL)sel name:(NSString *)name object:(id)object {
    __weak id target = observer;
    __NSObserver *o = [self addObserverForName:name object:object queue:nil usingBlock:^(NSNotification *n) { ((void (*)(id, SEL, id))objc_msgSend)(target, sel, n); }];
    o->_observer = observer;
}
- (void)removeObserver:(__unsafe_unretained id)observer { [self removeObserver:observer name:nil object:nil]; }
- (void)removeObserver:(__unsafe_unretained id)observer name:(NSString *)name object:(id)object {
    for (__NSObserver *o in _observers.copy)
        if (o->_observer == observer && (!name || [name isEqual:o->_name]) && (!object || object == o->_object)) o->_block = nil, [_observers removeObject:o];
}
- (void)postNotification:(NSNotification *)n {
    for (__NSObserver *o in _observers.copy) {
        void (^block)(NSNotification *) = o->_block;
        if (block && (!o->_name || [o->_name isEqual:n.name]) && (!o->_object || o->_object == n.object)) block(n);
    }
}
- (void)postNotificationName:(NSString *)name object:(id)object { [self postNotificationName:name object:object userInfo:nil]; }
- (void)postNotificationName:(NSString *)name object:(id)object userInfo:(NSDictionary *)info {
    [self postNotification:[[NSNotification alloc] initWithName:name object:object userInfo:info]];
}
@end
