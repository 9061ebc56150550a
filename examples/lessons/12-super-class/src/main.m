#import <Foundation/Foundation.h>

@interface Animal : NSObject
@end
@implementation Animal
@end

@interface Dog : Animal
@end
@implementation Dog
- (void)introduce {
    NSLog(@"[self class]: %@", [self class]);
    NSLog(@"[super class]: %@", [super class]);
    NSLog(@"[self superclass]: %@", [self superclass]);
    NSLog(@"[super superclass]: %@", [super superclass]);
}
@end

@interface Puppy : Dog
@end
@implementation Puppy
@end

int main(void) {
    NSLog(@"Predict: Dog inherits from Animal. In a method of Dog, "
          @"what are [self class] and [super class]?");
    [[Dog new] introduce];

    NSLog(@"Predict: And when a Puppy runs that same method of Dog?");
    [[Puppy new] introduce];
    return 0;
}

// Rule: super is no object. It only says where the search starts.
// The receiver is still self, and NSObject's class answers for it.
