// Predict: An extension declares the property secret, and a category
// declares nickname. Which has an ivar, and which has a getter?

#import <objc/runtime.h>
#import "Person.h"

static void show(const char *name, const char *ivar) {
    Class c = [Person class];
    NSLog(@"%s: property %s, ivar %s, getter %s", name,
          class_getProperty(c, name) ? "yes" : "no",
          class_getInstanceVariable(c, ivar) ? "yes" : "no",
          class_getInstanceMethod(c, sel_registerName(name)) ? "yes" : "no");
}

int main(void) {
    Person *person = [Person new];
    show("secret", "_secret");
    show("nickname", "_nickname");

    NSLog(@"Predict: The extension is private. "
          @"Does its getter answer a message from outside?");
    NSLog(@"secret: %@", [person performSelector:@selector(secret)]);

    NSLog(@"Predict: Setting the nickname compiles. Does it work?");
    @try {
        person.nickname = @"Al";
    } @catch (NSException *e) {
        NSLog(@"%@", e.reason);
    }

    NSLog(@"Predict: Another category has accessors for mood. "
          @"The object cannot grow, so where does the value go?");
    person.mood = @"sunny";
    NSLog(@"mood: %@", person.mood);
    return 0;
}

// Rule: An extension is compiled into its class. A category comes
// too late to add storage, so its properties need associations.
