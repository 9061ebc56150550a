#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Thing : NSObject
@property (copy) NSString *name;
@property (strong) Thing *child;
@property (weak) Thing *parent;
@property (copy) void (^action)(void);
@end

@implementation Thing
+ (instancetype)named:(NSString *)name { Thing *t = [self new]; t.name = name; return t; }
- (instancetype)initFailing { self.name = @"failed"; return nil; }
- (BOOL)fail:(NSError **)error { *error = [NSError errorWithDomain:@"d" code:7 userInfo:nil]; return NO; }
- (void)dealloc { NSLog(@"dealloc %@", _name); }
@end

typedef struct { Thing *thing; } Holder;
static Holder hold(NSString *name) { return (Holder){[Thing named:name]}; }

static int (^counter(void))(void) {
    __block int n = 0;
    return ^{ return ++n; };
}

int main(void) {
    __weak Thing *weak;
    {
        Thing *a = [Thing named:@"a"], *b = [Thing named:@"b"];
        a.child = [Thing named:@"child"];
        a.child.parent = weak = a;
        NSLog(@"%ld %@", CFGetRetainCount((__bridge CFTypeRef)b), a.child.parent.name); //> 1 a
        objc_setAssociatedObject(a, "key", [Thing named:@"associated"], OBJC_ASSOCIATION_RETAIN);
    }
    //> dealloc b
    //> dealloc a
    //> dealloc child
    //> dealloc associated
    NSLog(@"%@", weak); //> (null)

    [Thing named:@"unused"]; //> dealloc unused
    NSLog(@"%@", [[Thing alloc] initFailing]);
    //> dealloc failed
    //> (null)
    @autoreleasepool {
        __autoreleasing Thing *pooled = [Thing named:@"pooled"];
        NSLog(@"before the pool ends"); //> before the pool ends
    } //> dealloc pooled

    NSError *error;
    @autoreleasepool {
        if (![[Thing named:@"failer"] fail:&error] && error) NSLog(@"failed");
    }
    //> dealloc failer
    //> failed
    NSLog(@"%@", error); //> Error Domain=d Code=7 "(null)"

    {
        Thing *cycle = [Thing named:@"cycle"], *fine = [Thing named:@"fine"];
        __weak typeof(fine) weakFine = fine;
        cycle.action = ^{ NSLog(@"%@", cycle.name); };
        fine.action = ^{ __strong typeof(weakFine) strong = weakFine; NSLog(@"%@", strong.name); };
        fine.action(); //> fine
        weak = cycle;
    } //> dealloc fine
    weak.action(); //> cycle
    weak.action = nil; //> dealloc cycle

    int (^first)(void) = counter(), (^second)(void) = counter(), copied = 1;
    void (^show)(void) = ^{ NSLog(@"%d %s", copied, __func__); };
    copied = 2, first(), first();
    show(); //> 1 main_block_invoke_3
    NSLog(@"%d %d %@ %@ %@", first(), second(), [show class], [^{} class], [^{ return copied; } class]); //> 3 1 __NSMallocBlock__ __NSGlobalBlock__ __NSStackBlock__

    {
        Thing *pair[2] = {[Thing named:@"0"], [Thing named:@"1"]};
        Holder h = hold(@"held"), again = h;
        h = hold(@"other");
    }
    //> dealloc held
    //> dealloc other
    //> dealloc 1
    //> dealloc 0
    @autoreleasepool {
        NSMutableArray *all = [NSMutableArray arrayWithObject:[Thing named:@"element"]];
        for (Thing *t in all) weak = t;
        [all removeLastObject]; //> dealloc element
        void *raw = (__bridge_retained void *)[Thing named:@"bridged"];
        NSLog(@"kept"); //> kept
        (void)(__bridge_transfer id)raw; //> dealloc bridged
    }
    return 0;
}
