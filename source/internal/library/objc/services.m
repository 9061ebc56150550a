// Dates, notifications, locks and queues, for a program that has one thread.

@interface NSDate : NSObject <NSCopying>
@property (readonly) NSTimeInterval timeIntervalSince1970;
@end
@implementation NSDate
static const NSTimeInterval NSTimeIntervalSince1970 = 978307200;
CFAbsoluteTime CFAbsoluteTimeGetCurrent(void) { return __clock() - NSTimeIntervalSince1970; }
- (instancetype)init { return [self initWithTimeIntervalSince1970:__clock()]; }
- (instancetype)initWithTimeIntervalSince1970:(NSTimeInterval)t { _timeIntervalSince1970 = t; return self; }
- (instancetype)initWithTimeIntervalSinceNow:(NSTimeInterval)t { return [self initWithTimeIntervalSince1970:__clock() + t]; }
+ (instancetype)date { return [self new]; }
+ (instancetype)now { return [self new]; }
+ (instancetype)dateWithTimeIntervalSince1970:(NSTimeInterval)t { return [[self alloc] initWithTimeIntervalSince1970:t]; }
+ (instancetype)dateWithTimeIntervalSinceNow:(NSTimeInterval)t { return [[self alloc] initWithTimeIntervalSinceNow:t]; }
+ (NSDate *)distantFuture { return [self dateWithTimeIntervalSince1970:64092211200]; }
+ (NSTimeInterval)timeIntervalSinceReferenceDate { return CFAbsoluteTimeGetCurrent(); }
- (NSTimeInterval)timeIntervalSinceReferenceDate { return _timeIntervalSince1970 - NSTimeIntervalSince1970; }
- (NSTimeInterval)timeIntervalSinceNow { return _timeIntervalSince1970 - __clock(); }
- (NSTimeInterval)timeIntervalSinceDate:(NSDate *)other { return _timeIntervalSince1970 - other.timeIntervalSince1970; }
- (instancetype)dateByAddingTimeInterval:(NSTimeInterval)t { return [NSDate dateWithTimeIntervalSince1970:_timeIntervalSince1970 + t]; }
- (NSComparisonResult)compare:(NSDate *)other { return [@(_timeIntervalSince1970) compare:@(other.timeIntervalSince1970)]; }
- (BOOL)isEqualToDate:(NSDate *)other { return other && ![self compare:other]; }
- (BOOL)isEqual:(id)other { return [other isKindOfClass:NSDate.class] && [self isEqualToDate:other]; }
- (NSUInteger)hash { return _timeIntervalSince1970; }
- (id)copyWithZone:(NSZone *)zone { return self; }
- (NSString *)description { return __date_text(floor(_timeIntervalSince1970)); }
@end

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

#define __waits_for_ever() __lacks("waiting for another thread")

@interface NSLock : NSObject <NSLocking> { BOOL _held; } @end
@implementation NSLock
- (BOOL)tryLock { return !_held && (_held = YES); }
- (void)lock { if (![self tryLock]) __waits_for_ever(); }
- (void)unlock { _held = NO; }
@end

@interface NSRecursiveLock : NSObject <NSLocking> @end
@implementation NSRecursiveLock
- (BOOL)tryLock { return YES; }
- (void)lock {}
- (void)unlock {}
@end

@interface NSThread : NSObject @end
@implementation NSThread
+ (NSThread *)mainThread { static id one; return one ?: (one = [NSThread new]); }
+ (NSThread *)currentThread { return self.mainThread; }
+ (BOOL)isMainThread { return YES; }
- (BOOL)isMainThread { return self == NSThread.mainThread; }
+ (void)sleepForTimeInterval:(NSTimeInterval)t { __slept += t; }
- (NSString *)description { return [[super description] stringByAppendingString:@"{number = 1, name = main}"]; }
@end

typedef long dispatch_once_t;
typedef uint64_t dispatch_time_t;
typedef void (^dispatch_block_t)(void);
typedef NSObject *dispatch_object_t, *dispatch_queue_t, *dispatch_queue_attr_t;
typedef NSMutableData *dispatch_semaphore_t;
#define NSEC_PER_SEC 1000000000UL
#define NSEC_PER_MSEC 1000000UL
#define DISPATCH_TIME_NOW 0UL
#define DISPATCH_TIME_FOREVER (~0UL)
#define DISPATCH_QUEUE_SERIAL NULL
#define DISPATCH_QUEUE_CONCURRENT NULL
enum { DISPATCH_QUEUE_PRIORITY_LOW = -2, DISPATCH_QUEUE_PRIORITY_DEFAULT = 0, DISPATCH_QUEUE_PRIORITY_HIGH = 2 };

void dispatch_once(dispatch_once_t *once, dispatch_block_t block) {
    if (*once == 1) __assert_failed("dispatch_once is not called inside its own block, where a Mac deadlocks", __func__);
    if (!*once) *once = 1, block(), *once = ~0L;
}
dispatch_queue_t dispatch_get_main_queue(void) { static id one; return one ?: (one = [NSObject new]); }
dispatch_queue_t dispatch_get_global_queue(long priority, unsigned long flags) { static id one; return one ?: (one = [NSObject new]); }
dispatch_queue_t dispatch_queue_create(const char *name, dispatch_queue_attr_t attributes) NS_RETURNS_RETAINED { return [NSObject new]; }
void dispatch_sync(dispatch_queue_t queue, dispatch_block_t block) {
    if (queue == dispatch_get_main_queue()) __assert_failed("dispatch_sync is not called on the queue that is running, where a Mac deadlocks", __func__);
    block();
}
void dispatch_barrier_sync(dispatch_queue_t queue, dispatch_block_t block) { dispatch_sync(queue, block); }
dispatch_semaphore_t dispatch_semaphore_create(long n) NS_RETURNS_RETAINED { return [NSMutableData dataWithBytes:&n length:sizeof n]; }
long dispatch_semaphore_signal(dispatch_semaphore_t s) { ++*(long *)s.mutableBytes; return 0; }
long dispatch_semaphore_wait(dispatch_semaphore_t s, dispatch_time_t until) { if (--*(long *)s.mutableBytes < 0) __waits_for_ever(); return 0; }

// The main queue's blocks wait, each with its time, until the run loop runs. A
// time counts only what has been slept, so their order is the same in every run.
static NSMutableArray *__main_queue;
dispatch_time_t dispatch_time(dispatch_time_t from, int64_t nanoseconds) { return (from ?: (dispatch_time_t)(__slept * 1e9)) + nanoseconds; }
void dispatch_after(dispatch_time_t when, dispatch_queue_t queue, dispatch_block_t block) {
    if (queue != dispatch_get_main_queue()) __lacks("a second thread, which a queue other than the main one needs,");
    NSUInteger i = __main_queue.count;
    for (when = dispatch_time(when, 0); i && [__main_queue[i - 1][0] unsignedLongValue] > when;) i--;
    @autoreleasepool { [__main_queue ?: (__main_queue = [NSMutableArray new]) insertObject:@[@(when), [block copy]] atIndex:i]; }
}
void dispatch_async(dispatch_queue_t queue, dispatch_block_t block) { dispatch_after(DISPATCH_TIME_NOW, queue, block); }
void __run_main_queue(NSTimeInterval seconds) {
    for (double until = __slept + seconds; __main_queue.count;) @autoreleasepool {
        NSArray *first = __main_queue[0];
        if ([first[0] doubleValue] / 1e9 > until) return;
        __slept = fmax(__slept, [first[0] doubleValue] / 1e9);
        [__main_queue removeObjectAtIndex:0];
        ((dispatch_block_t)first[1])();
    }
}

@interface NSRunLoop : NSObject @end
@implementation NSRunLoop
+ (NSRunLoop *)mainRunLoop { static id one; return one ?: (one = [self new]); }
+ (NSRunLoop *)currentRunLoop { return self.mainRunLoop; }
- (void)run { __run_main_queue(INFINITY); }
- (void)runUntilDate:(NSDate *)date { __run_main_queue(date.timeIntervalSinceNow); }
@end

@implementation NSObject
- (void)performSelector:(SEL)sel withObject:(id)object afterDelay:(NSTimeInterval)delay {
    dispatch_after(dispatch_time(DISPATCH_TIME_NOW, delay * 1e9), dispatch_get_main_queue(), ^{ [self performSelector:sel withObject:object]; });
}
- (void)performSelectorOnMainThread:(SEL)sel withObject:(id)object waitUntilDone:(BOOL)wait {
    if (wait) [self performSelector:sel withObject:object];
    else [self performSelector:sel withObject:object afterDelay:0];
}
@end
