#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Dog : NSObject
@end
@implementation Dog
@end

#define SHOW(test) NSLog(@"%s: %s", #test, (test) ? "YES" : "NO")

int main(void) {
    Class root = [NSObject class], dogs = [Dog class];
    Dog *dog = [Dog new];

    NSLog(@"Predict: Is a dog a kind of NSObject? Is it a member?");
    SHOW([dog isKindOfClass:root]);
    SHOW([dog isMemberOfClass:root]);
    SHOW([dog isMemberOfClass:dogs]);

    NSLog(@"Predict: Now the classes are asked. Is the class NSObject "
          @"a kind or a member of NSObject? And the class Dog, of Dog?");
    SHOW([NSObject isKindOfClass:root]);
    SHOW([NSObject isMemberOfClass:root]);
    SHOW([Dog isKindOfClass:dogs]);
    SHOW([Dog isMemberOfClass:dogs]);

    NSLog(@"Predict: So what is the class Dog a member of, "
          @"and is it a kind of NSObject?");
    SHOW([Dog isMemberOfClass:object_getClass(dogs)]);
    SHOW([Dog isKindOfClass:root]);
    return 0;
}

// Rule: Both tests start at the receiver's isa, which for a class is
// its metaclass. isKindOfClass: goes on up the superclasses, and the
// only class above the metaclasses is the root, NSObject.
