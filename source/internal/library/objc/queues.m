// Locks, queues and timers, for a program that has one thread.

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
+ (NSArray<NSString *> *)callStackSymbols { return __call_stack(); }
+ (BOOL)isMainThread { return YES; }
- (BOOL)isMainThread { return self == NSThread.mainThread; }
+ (void)sleepForTimeInterval:(NSTimeInterval)t { __slept += t; }
+ (void)sleepUntilDate:(NSDate *)date { __slept += fmax(date.timeIntervalSinceNow, 0); }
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
    if (queue != dispatch_get_main_queue()) __lacks("a second thread, which dispatch_async or dispatch_after needs for any queue but the main one,");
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

@interface NSTimer : NSObject { void (^_action)(NSTimer *); BOOL _repeats; }
@property (readonly) NSTimeInterval timeInterval;
@property (readonly, retain) id userInfo;
@end
@implementation NSTimer
+ (NSTimer *)timerWithTimeInterval:(NSTimeInterval)t repeats:(BOOL)repeats block:(void (^)(NSTimer *))block {
    NSTimer *timer = [self new];
    timer->_timeInterval = fmax(t, 1e-4), timer->_repeats = repeats, timer->_action = block;
    return timer;
}
+ (NSTimer *)timerWithTimeInterval:(NSTimeInterval)t target:(id)target selector:(SEL)sel userInfo:(id)info repeats:(BOOL)repeats {
    NSTimer *timer = [self timerWithTimeInterval:t repeats:repeats block:^(NSTimer *fired) { ((void (*)(id, SEL, id))objc_msgSend)(target, sel, fired); }];
    timer->_userInfo = info;
    return timer;
}
static NSTimer *__scheduled(NSTimer *timer) {
    dispatch_after(dispatch_time(DISPATCH_TIME_NOW, timer.timeInterval * 1e9), dispatch_get_main_queue(), ^{
        [timer fire];
        if (timer.isValid) __scheduled(timer);
    });
    return timer;
}
+ (NSTimer *)scheduledTimerWithTimeInterval:(NSTimeInterval)t repeats:(BOOL)repeats block:(void (^)(NSTimer *))block {
    return __scheduled([self timerWithTimeInterval:t repeats:repeats block:block]);
}
+ (NSTimer *)scheduledTimerWithTimeInterval:(NSTimeInterval)t target:(id)target selector:(SEL)sel userInfo:(id)info repeats:(BOOL)repeats {
    return __scheduled([self timerWithTimeInterval:t target:target selector:sel userInfo:info repeats:repeats]);
}
+ (NSTimer *)scheduledTimerWithTimeInterval:(NSTimeInterval)t invocation:(NSInvocation *)invocation repeats:(BOOL)repeats {
    [invocation retainArguments];
    return [self scheduledTimerWithTimeInterval:t repeats:repeats block:^(NSTimer *fired) { [invocation invoke]; }];
}
- (BOOL)isValid { return _action != nil; }
- (BOOL)valid { return self.isValid; }
- (void)invalidate { _action = nil; }
- (void)fire {
    void (^action)(NSTimer *) = _action;
    if (action) action(self);
    if (!_repeats) [self invalidate];
}
@end

@implementation NSRunLoop
- (void)addTimer:(NSTimer *)timer forMode:(NSString *)mode { __scheduled(timer); }
@end

@interface NSOperationQueue : NSObject @end
@implementation NSOperationQueue
+ (NSOperationQueue *)mainQueue { static id one; return one ?: (one = [self new]); }
- (void)addOperationWithBlock:(dispatch_block_t)block {
    dispatch_async(self == NSOperationQueue.mainQueue ? dispatch_get_main_queue() : nil, block);
}
@end

typedef struct { int held; } os_unfair_lock;
#define OS_UNFAIR_LOCK_INIT ((os_unfair_lock){0})
void os_unfair_lock_lock(os_unfair_lock *lock) { if (lock->held++) __waits_for_ever(); }
void os_unfair_lock_unlock(os_unfair_lock *lock) { lock->held = 0; }
