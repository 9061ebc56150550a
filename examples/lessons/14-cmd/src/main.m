#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Dog : NSObject
@end
@implementation Dog
- (void)speak {
    NSLog(@"%s runs, and _cmd is %s", __func__, sel_getName(_cmd));
}
- (void)logged_speak {
    NSLog(@"%s runs, and _cmd is %s", __func__, sel_getName(_cmd));
    [self logged_speak];
}
@end

static IMP original;

static void wrapper(id self, SEL _cmd) {
    NSLog(@"wrapper runs, and _cmd is %s", sel_getName(_cmd));
    ((void (*)(id, SEL))original)(self, _cmd);
}

int main(void) {
    Dog *dog = [Dog new];
    Method speak = class_getInstanceMethod([Dog class], @selector(speak));
    Method logged = class_getInstanceMethod([Dog class], @selector(logged_speak));

    NSLog(@"Predict: speak and logged_speak are exchanged, and a dog "
          @"is sent speak. What is _cmd in each of the two bodies?");
    method_exchangeImplementations(speak, logged);
    [dog speak];
    method_exchangeImplementations(speak, logged); // undo it

    NSLog(@"Predict: This time a function takes the place of speak, "
          @"and calls the old IMP itself. What is _cmd now?");
    original = method_setImplementation(speak, (IMP)wrapper);
    [dog speak];
    return 0;
}

// Rule: _cmd is the selector that was sent, not the name that the
// body was written under. To leave the original its own _cmd, keep
// its IMP and call that.
