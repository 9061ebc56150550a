// The members of libAlpha.a, one for each macro.
#import "system.h"

@interface Alpha : NSObject
@end

#if defined CLASS
@implementation Alpha
+ (void)load {}
- (void)start {}
@end

__attribute__((constructor)) static void alphaSetUp(void) { __asm__ volatile(""); }

#elif defined CATEGORY
@implementation NSString (Alpha)
+ (void)load {}
- (id)trimmed { return self; }
@end

#elif defined DEBUGGING
// A duplicate inside the library. The function gives a linker a reason to take it.
@implementation Alpha (Debug)
- (void)start {}
@end

void AlphaEnableDebugging(void) {}

#else
// No Objective-C, so -ObjC does not force it in.
__attribute__((constructor)) void alphaTables(void) { __asm__ volatile(""); }
#endif
