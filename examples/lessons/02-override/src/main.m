// Predict: Person and two of its categories each have
// a greet. Which one runs?

#import <objc/runtime.h>
#import "Person.h"

typedef NSString *(*Greeting)(id, SEL);

int main(void) {
    Person *person = [Person new];
    NSLog(@"[person greet]: %@", [person greet]);

    NSLog(@"Predict: How many methods has Person now, "
          @"and can the hidden ones still be called?");
    unsigned count;
    Method *all = class_copyMethodList([Person class], &count);
    for (unsigned i = 0; i < count; i++) {
        SEL name = method_getName(all[i]);
        Greeting imp = (Greeting)method_getImplementation(all[i]);
        NSLog(@"[%u] %s: %@", i, sel_getName(name), imp(person, name));
    }
    free(all);
    return 0;
}

// Rule: A category's list goes in front, and a lookup stops at
// the first hit. So the file that is linked last wins, and
// nothing is overwritten.
