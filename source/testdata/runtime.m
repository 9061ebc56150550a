#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#import <objc/message.h>

@protocol Pet <NSObject>
- (void)sit:(int)seconds;
@optional
+ (void)breed;
@end

@interface NSObject (Anyone)
@property (nonatomic, copy) NSString *name; // Person's is synthesized all the same.
@end

@interface Person : NSObject { int _age; CGPoint _place; }
@property (nonatomic, copy) NSString *name;
@property (readonly, getter=isTall) BOOL tall;
@property (weak) id<Pet> pet;
@end
@interface Student : Person @end

@implementation Student
+ (void)load { NSLog(@"%s", __func__); }
- (void)quiz { NSLog(@"%@ %@ %@", [self class], [super class], [super superclass]); }
- (NSString *)name { return @"student"; }
@end
@implementation Person (First)
+ (void)load { NSLog(@"%s", __func__); }
- (void)greet { NSLog(@"first"); }
@end
@implementation Person
+ (void)load { NSLog(@"%s", __func__); }
- (void)greet { NSLog(@"own"); }
@end
@implementation Person (Second)
- (void)greet { NSLog(@"second"); }
@end

@implementation NSObject (Anyone)
- (void)anyone { NSLog(@"anyone: %d", object_isClass(self)); }
@end

__attribute__((constructor)) static void before(void) { NSLog(@"constructor"); }

//> +[Person load]
//> +[Student load]
//> +[Person(First) load]
//> constructor

static long count(id self, SEL _cmd) { return [[self valueForKey:@"count"] longValue]; }

int main(void) {
    Student *student = [Student new];
    [student quiz]; //> Student Student Person
    [student greet]; //> second
    [Student anyone]; //> anyone: 1
    NSLog(@"%d %d %d %d", [NSObject.class isKindOfClass:NSObject.class], [NSObject.class isMemberOfClass:NSObject.class],
          [Person.class isKindOfClass:Person.class], [Person.class isMemberOfClass:object_getClass(Person.class)]); //> 1 0 0 1

    unsigned n;
    Method *methods = class_copyMethodList(Person.class, &n);
    for (unsigned i = 0; i < n; i++)
        if (method_getName(methods[i]) == @selector(greet)) ((void (*)(id, SEL))method_getImplementation(methods[i]))(student, NULL);
    //> second
    //> first
    //> own
    free(methods);
    NSLog(@"%u %s", n, method_getTypeEncoding(class_getInstanceMethod(Person.class, @selector(setName:)))); //> 9 v24@0:8@16

    Ivar *ivars = class_copyIvarList(Person.class, &n);
    for (unsigned i = 0; i < n; i++) NSLog(@"%s %s %td", ivar_getName(ivars[i]), ivar_getTypeEncoding(ivars[i]), ivar_getOffset(ivars[i]));
    //> _age i 8
    //> _place {CGPoint="x"d"y"d} 16
    //> _tall B 32
    //> _name @"NSString" 40
    //> _pet @"<Pet>" 48
    object_setIvar(student, ivars[3], @"hidden");
    struct objc_super above = {student, Person.class};
    NSLog(@"%@ %zu", ((id (*)(struct objc_super *, SEL))objc_msgSendSuper)(&above, @selector(name)), class_getInstanceSize(Student.class)); //> hidden 56

    objc_property_t *properties = class_copyPropertyList(Person.class, &n);
    for (unsigned i = 0; i < n; i++) NSLog(@"%s %s", property_getName(properties[i]), property_getAttributes(properties[i]));
    //> name T@"NSString",C,N,V_name
    //> tall TB,R,GisTall,V_tall
    //> pet T@"<Pet>",W,V_pet
    NSLog(@"%s %s", protocol_getMethodDescription(@protocol(Pet), @selector(sit:), YES, YES).types, @encode(struct { int a[2]; char *s; NSRange *r; })); //> v20@0:8i16 {?=[2i]*^{_NSRange}}

    Class made = objc_allocateClassPair(NSObject.class, "Made", 0);
    class_addIvar(made, "_count", sizeof(long), 3, @encode(long));
    class_addMethod(made, @selector(total), (IMP)count, "q@:");
    class_addProtocol(made, @protocol(Pet));
    objc_registerClassPair(made);
    @autoreleasepool {
        id object = [NSClassFromString(@"Made") new];
        [object setValue:@12 forKey:@"count"];
        NSLog(@"%@ %@ %d %d", object, [object valueForKey:@"total"], [object conformsToProtocol:@protocol(NSObject)], class_addIvar(made, "late", 1, 0, "c")); //> <Made: 0x…> 12 1 0
    }
    @autoreleasepool { // Articles keep an object in an int, which works since a whole word is stored.
        Class narrow = objc_allocateClassPair(NSObject.class, "Narrow", 0);
        class_addIvar(narrow, "_pad", 4, 2, "i"), class_addIvar(narrow, "_age", 4, 2, "i");
        objc_registerClassPair(narrow);
        id object = [narrow new];
        object_setIvar(object, class_getInstanceVariable(narrow, "_age"), @18);
        NSLog(@"%@", object_getIvar(object, class_getInstanceVariable(narrow, "_age"))); //> 18
    }
    objc_disposeClassPair(made);
    NSLog(@"%@ %s", objc_getClass("Made"), class_getName(Nil)); //> (null) nil
    return 0;
}
