// The root class, for the test programs that GCC compiles with its own runtime.
#include <objc/runtime.h>
#include <stdio.h>
#include <string.h>

@interface NSObject { Class isa; int extraReferences; } @end
@implementation NSObject
+ (id)alloc { return class_createInstance(self, 0); }
+ (id)new { return [[self alloc] init]; }
+ (Class)class { return self; }
- (id)init { return self; }
- (id)retain { extraReferences++; return self; }
- (void)dealloc { object_dispose(self); }
- (void)release { if (extraReferences-- == 0) [self dealloc]; }
- (BOOL)isMemberOfClass:(Class)other { return isa == other; }
- (BOOL)respondsToSelector:(SEL)sel { return class_respondsToSelector(isa, sel); }
- (BOOL)isKindOfClass:(Class)other {
    for (Class c = isa; c; c = class_getSuperclass(c)) if (c == other) return YES;
    return NO;
}
- (BOOL)conformsToProtocol:(Protocol *)protocol {
    for (Class c = isa; c; c = class_getSuperclass(c)) if (class_conformsToProtocol(c, protocol)) return YES;
    return NO;
}
@end
