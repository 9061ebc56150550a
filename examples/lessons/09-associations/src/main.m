// Predict: ARC is off. A dog is given a ball whose retain count is 1,
// under a policy that retains. What is made, and what is the count?

#import <objc/runtime.h>
#import "Toy.h"

@interface Dog : NSObject
@end
@implementation Dog
@end

static char toyKey, spareKey, copyKey;

int main(void) {
    Dog *dog = [Dog new];
    Toy *ball = [Toy newNamed:"ball"], *bone = [Toy newNamed:"bone"];
    objc_setAssociatedObject(dog, &toyKey, ball,
                             OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    NSLog(@"ball: %lu", [ball retainCount]);

    NSLog(@"Predict: A bone replaces the ball under the same key. "
          @"What happens to the two counts?");
    NSLog(@"before: ball %lu, bone %lu", [ball retainCount], [bone retainCount]);
    objc_setAssociatedObject(dog, &toyKey, bone, OBJC_ASSOCIATION_RETAIN);
    NSLog(@"after: ball %lu, bone %lu", [ball retainCount], [bone retainCount]);

    NSLog(@"Predict: The ball is stored under two more keys, by assign "
          @"and by copy. Does its count change, and which key makes "
          @"the dog's four buckets grow?");
    objc_setAssociatedObject(dog, &spareKey, ball, OBJC_ASSOCIATION_ASSIGN);
    objc_setAssociatedObject(dog, &copyKey, ball,
                             OBJC_ASSOCIATION_COPY_NONATOMIC);
    NSLog(@"ball: %lu", [ball retainCount]);

    NSLog(@"Predict: The copy is replaced by another, and then nil is "
          @"stored under both keys. Which toys are deallocated?");
    objc_setAssociatedObject(dog, &copyKey, ball, OBJC_ASSOCIATION_COPY);
    objc_setAssociatedObject(dog, &copyKey, nil, OBJC_ASSOCIATION_COPY);
    objc_setAssociatedObject(dog, &spareKey, nil, OBJC_ASSOCIATION_ASSIGN);
    NSLog(@"ball: %lu", [ball retainCount]);

    [bone release];
    NSLog(@"Predict: Only the dog's association keeps the bone alive "
          @"now. What happens when the dog is released?");
    [dog release];
    return 0;
}

// Rule: Associations live outside the object, in a table of tables.
// The policy says how a value is held. Replacing it, storing nil
// and the owner's dealloc each release a value that was owned.
