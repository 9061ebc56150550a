#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Animal : NSObject
- (NSString *)speak;
@end
@implementation Animal
- (NSString *)speak { return @"a noise"; }
@end

@interface Cat : Animal
@end
@implementation Cat
@end

@interface Dog : Animal
@end
@implementation Dog
// This looks like endless recursion. After the swizzle,
// logged_speak names the original.
- (NSString *)logged_speak {
    return [@"[log] " stringByAppendingString:[self logged_speak]];
}
@end

static Method dogMethod(SEL sel) {
    return class_getInstanceMethod([Dog class], sel);
}

static void exchange(void) {
    method_exchangeImplementations(dogMethod(@selector(speak)),
                                   dogMethod(@selector(logged_speak)));
}

int main(void) {
    Dog *dog = [Dog new];
    Cat *cat = [Cat new];

    NSLog(@"Predict: Dog inherits speak, and exchanges it with its own "
          @"logged_speak. What does a dog say?");
    exchange();
    NSLog(@"[dog speak]: %@", [dog speak]);

    NSLog(@"Predict: Nobody touched Cat. What does a cat say?");
    @try {
        NSLog(@"[cat speak]: %@", [cat speak]);
    } @catch (NSException *e) {
        NSLog(@"%@", e.reason);
    }
    exchange(); // undo it

    NSLog(@"Predict: This time Dog first adds a speak of its own, with "
          @"the inherited IMP, and then exchanges. Who is affected?");
    Method inherited = dogMethod(@selector(speak));
    class_addMethod([Dog class], @selector(speak),
                    method_getImplementation(inherited),
                    method_getTypeEncoding(inherited));
    exchange();
    NSLog(@"[dog speak]: %@", [dog speak]);
    NSLog(@"[cat speak]: %@", [cat speak]);
    return 0;
}

// Rule: An exchange changes two records, and an inherited record
// belongs to the superclass. Give the class its own method first.
