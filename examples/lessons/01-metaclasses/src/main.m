#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Animal : NSObject
@end
@implementation Animal
@end

@interface Dog : Animal
@end
@implementation Dog
@end

static NSString *nameOf(Class c) {
    if (c == Nil) return @"nil";
    return [NSString stringWithFormat:@"%s%s", class_getName(c),
            class_isMetaClass(c) ? " (meta)" : ""];
}

@interface NSObject (Describing)
- (NSString *)myIsa; // an instance method
@end
@implementation NSObject (Describing)
- (NSString *)myIsa { return nameOf(object_getClass(self)); }
@end

int main(void) {
    Dog *dog = [Dog new];

    NSLog(@"Predict: An instance's isa is its class. "
          @"Where do the isa pointers lead from there?");
    for (Class c = object_getClass(dog);; c = object_getClass(c)) {
        Class isa = object_getClass(c);
        NSLog(@"the isa of %@ is %@", nameOf(c), nameOf(isa));
        if (isa == c) break;
    }

    NSLog(@"Predict: And the superclass pointers, "
          @"starting from Dog's metaclass?");
    Class c = object_getClass([Dog class]);
    for (; c != Nil; c = class_getSuperclass(c)) {
        NSLog(@"the superclass of %@ is %@",
              nameOf(c), nameOf(class_getSuperclass(c)));
    }

    NSLog(@"Predict: myIsa is an instance method of NSObject. "
          @"Can the class Dog itself answer it?");
    NSLog(@"[Dog myIsa]: %@", [Dog myIsa]);
    return 0;
}

// Rule: A class is an instance of its metaclass. The root
// metaclass is its own isa, and inherits from the root class.
