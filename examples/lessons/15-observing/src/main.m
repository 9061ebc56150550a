#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Dog : NSObject {
@public
    int _age;
}
@property (nonatomic) int age;
@end
@implementation Dog
@end

@interface Vet : NSObject
@end
@implementation Vet
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    NSLog(@"the vet sees %@ become %@", path, change[NSKeyValueChangeNewKey]);
}
@end

static void show(const char *name, Dog *dog) {
    NSLog(@"%s: isa %s, class %s", name,
          class_getName(object_getClass(dog)), class_getName([dog class]));
}

int main(void) {
    Dog *rex = [Dog new], *fido = [Dog new];
    Vet *vet = [Vet new];

    NSLog(@"Predict: A vet observes the age of rex, but not of fido. "
          @"What is the isa of each, and what does each answer to class?");
    [rex addObserver:vet forKeyPath:@"age"
             options:NSKeyValueObservingOptionNew context:NULL];
    show("rex", rex);
    show("fido", fido);

    NSLog(@"Predict: The age of rex is set to 3 by the setter, and "
          @"to 4 in the ivar. What does the vet see?");
    rex.age = 3;
    rex->_age = 4;

    NSLog(@"Predict: The vet stops observing. What is the isa of rex?");
    [rex removeObserver:vet forKeyPath:@"age"];
    show("rex", rex);
    return 0;
}

// Rule: Observing moves one object to a subclass that is made at run
// time. It overrides the setter, to notify, and class, to hide itself.
