#import <Foundation/Foundation.h>
#import <objc/message.h>

@interface Worker : NSObject @end
@implementation Worker
- (NSString *)greet:(NSString *)who { return [@"hello " stringByAppendingString:who]; }
- (NSRange)widen:(NSRange)r by:(double)factor { return NSMakeRange(r.location, r.length * factor); }
@end

@interface Relay : NSObject @end
@interface Relay (Unimplemented)
- (NSString *)greet:(NSString *)who;
- (NSRange)widen:(NSRange)r by:(double)factor;
- (void)fly;
+ (int)answer;
@end

@implementation Relay
+ (BOOL)resolveInstanceMethod:(SEL)sel { NSLog(@"resolve %@", NSStringFromSelector(sel)); return [super resolveInstanceMethod:sel]; }
+ (BOOL)resolveClassMethod:(SEL)sel { return class_addMethod(object_getClass(self), sel, imp_implementationWithBlock(^(id self) { return 42; }), "i@:"); }
- (id)forwardingTargetForSelector:(SEL)sel { NSLog(@"target"); return sel == @selector(greet:) ? [Worker new] : nil; }
- (NSMethodSignature *)methodSignatureForSelector:(SEL)sel { NSLog(@"signature"); return [Worker instanceMethodSignatureForSelector:sel]; }
- (void)forwardInvocation:(NSInvocation *)invocation {
    double factor;
    [invocation getArgument:&factor atIndex:3];
    NSLog(@"invocation %lu %s %g", invocation.methodSignature.numberOfArguments, invocation.methodSignature.methodReturnType, factor++);
    [invocation setArgument:&factor atIndex:3];
    [invocation invokeWithTarget:[Worker new]];
}
@end

@interface Proxy : NSProxy { @public id target; } @end
@implementation Proxy
- (NSMethodSignature *)methodSignatureForSelector:(SEL)sel { return [target methodSignatureForSelector:sel]; }
- (void)forwardInvocation:(NSInvocation *)invocation { [invocation invokeWithTarget:target]; }
@end

int main(void) {
    Relay *relay = [Relay new];
    NSLog(@"%@", [relay greet:@"you"]);
    //> resolve greet:
    //> target
    //> hello you
    NSLog(@"%@", NSStringFromRange([relay widen:NSMakeRange(1, 10) by:1.5]));
    //> resolve widen:by:
    //> target
    //> signature
    //> invocation 4 {_NSRange=QQ} 1.5
    //> {1, 25}
    @try {
        [relay fly];
    } @catch (NSException *e) {
        NSLog(@"%@: %@", e.name, e.reason);
    }
    //> resolve fly
    //> target
    //> signature
    //> NSInvalidArgumentException: -[Relay fly]: unrecognized selector sent to instance 0x…
    NSLog(@"%d", [Relay answer]); //> 42

    Proxy *proxy = [Proxy alloc];
    proxy->target = @"text";
    NSLog(@"%lu %d %d", [(id)proxy length], [proxy isKindOfClass:NSString.class], proxy.isProxy); //> 4 1 1

    class_replaceMethod(Relay.class, @selector(greet:), _objc_msgForward, "@@:@");
    NSLog(@"%@", ((id (*)(id, SEL, id))objc_msgSend)(relay, sel_registerName("greet:"), @"again"));
    //> target
    //> hello again
    return 0;
}
