// Predict: The linker merged Person, A and B into one list, and
// each had a greet. What does the sorted list hold?

#import <objc/runtime.h>
#import "Person.h"

typedef NSString *(*Answer)(id, SEL);

int main(void) {
    Person *person = [Person new];
    unsigned count;
    Method *all = class_copyMethodList([Person class], &count);
    for (unsigned i = 0; i < count; i++) {
        SEL name = method_getName(all[i]);
        Answer imp = (Answer)method_getImplementation(all[i]);
        NSLog(@"[%u] %s, from %@", i, sel_getName(name), imp(person, name));
    }
    free(all);

    NSLog(@"Predict: Bisection looks at the middle first, and that "
          @"is Person's own greet. Does it win?");
    NSLog(@"[person greet]: from %@", [person greet]);
    return 0;
}

// Rule: The sort is stable and a hit steps back to the first
// duplicate, so the last category wins in a merged list too.
