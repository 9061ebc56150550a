// The dispatch that GCC's runtime shares with Apple's. GCC runs this file too.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

typedef struct { long a, b, c; } Triple;

@protocol Named
- (const char *)name;
@end

@interface Animal : NSObject <Named> { @public int legs; double weight; }
@property (nonatomic) double weight;
- (void)speak;
- (Triple)scale:(Triple)t by:(float)factor;
@end

@interface Dog : Animal @end
@interface Animal (Loud) - (void)shout; @end
@interface Animal (Missing) - (int)added:(int)n; @end

static int added(id self, SEL _cmd, int n) { return n + strlen(sel_getName(_cmd)); }

@implementation Animal
@synthesize weight;
+ (void)initialize { printf("initialize %s\n", class_getName(self)); }
+ (BOOL)resolveInstanceMethod:(SEL)sel {
    if (!sel_isEqual(sel, @selector(added:))) return NO;
    return class_addMethod(self, sel, (IMP)added, "i@:i");
}
- (id)init { if ((self = [super init])) legs = 4; return self; }
- (const char *)name { return "animal"; }
- (void)speak { printf("%s speaks through %s\n", [self name], sel_getName(_cmd)); }
- (Triple)scale:(Triple)t by:(float)factor { t.a *= factor; t.c = legs; return t; }
- (void)dealloc { printf("dealloc %s\n", [self name]); [super dealloc]; }
@end

@implementation Dog
- (const char *)name { return "dog"; }
- (void)speak { printf("woof, "); [super speak]; }
@end

@implementation Animal (Loud)
- (void)shout { printf("%s shouts through %s\n", [self name], sel_getName(_cmd)); }
@end

int main(void) {
    Dog *dog = [[Dog alloc] init];
    //> initialize Animal
    //> initialize Dog
    [dog speak]; //> woof, dog speaks through speak
    dog.weight = 2.5;
    dog.weight *= 2;
    Triple t = [dog scale:(Triple){4, 5, 6} by:1.5];
    printf("%g %ld %ld %ld %d\n", dog.weight, t.a, t.b, t.c, [dog added:1]); //> 5 6 5 4 7
    printf("%d %d %d %d\n", [dog isKindOfClass:[Animal class]], [dog isMemberOfClass:[Animal class]],
           [dog respondsToSelector:@selector(shout)], [dog conformsToProtocol:@protocol(Named)]); //> 1 0 1 1

    object_setClass(dog, [Animal class]); // GCC's exchange does not reach subclasses
    method_exchangeImplementations(class_getInstanceMethod([Animal class], @selector(speak)), class_getInstanceMethod([Animal class], @selector(shout)));
    [dog shout]; //> animal speaks through shout
    ((void (*)(id, SEL))class_getMethodImplementation([Animal class], @selector(speak)))(dog, @selector(name)); //> animal shouts through name

    printf("%d\n", [(Dog *)nil name] == NULL); //> 1
    @try {
        @try { @throw dog; } @finally { printf("finally\n"); } //> finally
    } @catch (Animal *caught) {
        printf("caught %s\n", [caught name]); //> caught animal
    }
    [[dog retain] release];
    [dog release]; //> dealloc animal
    return 0;
}
