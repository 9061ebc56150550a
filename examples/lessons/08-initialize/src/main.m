// Predict: Animal, Cat and Cat(Toys) each have +load and +initialize.
// Dog has neither. What runs at launch?

#import <Foundation/Foundation.h>

#define REPORT NSLog(@"%s runs, and self is %s", __func__, object_getClassName(self))

@interface Animal : NSObject
@end
@implementation Animal
+ (void)load { REPORT; }
+ (void)initialize { REPORT; }
@end

@interface Dog : Animal
@end
@implementation Dog
@end

@interface Cat : Animal
@end
@implementation Cat
+ (void)load { REPORT; }
+ (void)initialize { REPORT; }
@end

@implementation Cat (Toys)
+ (void)load { REPORT; }
+ (void)initialize { REPORT; }
@end

int main(void) {
    NSLog(@"Predict: Now the program makes its first Dog. "
          @"How often does Animal's +initialize run?");
    [Dog new];

    NSLog(@"Predict: Then a second Dog, and the first Cat. What runs?");
    [Dog new];
    [Cat new];
    return 0;
}

// Rule: +initialize is an ordinary message, sent once to each class
// on first use: it is inherited, and a category hides it. Check self
// before doing one-time work.
