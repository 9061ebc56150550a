#import <objc/runtime.h>
#import "Dog.h"

@implementation Animal
- (NSString *)eat { return @"munch"; }
- (NSString *)speak {
    return [NSString stringWithFormat:@"a noise from a %@", [self class]];
}
@end

@implementation Owner
- (NSString *)pay { return @"the owner pays"; }
@end

static NSString *sit(id self, SEL _cmd) { return @"learned just now"; }

@implementation Dog {
    Owner *_owner;
}
- (instancetype)init {
    if ((self = [super init])) _owner = [Owner new];
    return self;
}

- (NSString *)speak { return [super speak]; }

+ (BOOL)resolveInstanceMethod:(SEL)sel {
    return sel == @selector(sit) && class_addMethod(self, sel, (IMP)sit, "@@:");
}

- (id)forwardingTargetForSelector:(SEL)sel {
    return sel == @selector(pay) ? _owner : nil;
}

// With no signature, there would be no invocation either.
- (NSMethodSignature *)methodSignatureForSelector:(SEL)sel {
    return [NSMethodSignature signatureWithObjCTypes:"v@:"];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    [super forwardInvocation:invocation]; // NSObject's gives up
}
@end
