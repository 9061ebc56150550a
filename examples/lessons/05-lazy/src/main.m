// Predict: In Classes.m, an Eager class has +load, and the digit
// says how many of a class's two categories do. Plain has one empty
// category. When is each class realized, and which get an rwe?

#import <Foundation/Foundation.h>
#import <objc/runtime.h>

// In the playground, run this with "Merge" on and then off.
int main(void) {
    const char *names[] = {
        "Lazy0", "Lazy1", "Lazy2", "Eager0", "Eager1", "Eager2", "Plain",
    };
    for (int i = 0; i < 7; i++) {
        objc_getClass(names[i]); // a first use
    }
    return 0;
}

// Rule: The linker merges a class's categories unless there are two
// or more +load methods among them and it. What is left attaches at
// run time, to an rwe, unless it is empty.
