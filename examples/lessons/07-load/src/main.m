// Predict: The library Pets links Dog(Tricks), Dog, Animal(Care) and
// Dog's superclass Animal, in that order. The app that needs it has
// Owner and Puppy. All but Puppy have +load. In what order do they run?

#import "Pets.h"

@interface Owner : NSObject
@end
@implementation Owner
+ (void)load { NSLog(@"%s", __func__); }
@end

@interface Puppy : Dog
@end
@implementation Puppy
@end

int main(void) {
    NSLog(@"Predict: Puppy inherits from Dog. "
          @"What runs if the program now sends it load?");
    [Puppy load];
    return 0;
}

// Rule: Image by image: classes first, each after its superclass,
// and then categories in link order. The runtime calls each +load
// directly, so none hides another.
