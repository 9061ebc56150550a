// As much of Foundation as the whole programs need, for a bare native runtime.
// Nothing is counted: workloads.m frees all of a run's objects when it ends.
#include <objc/runtime.h>

__attribute__((objc_root_class))
@interface NSObject { Class isa; }
+ (id)alloc;
- (id)init;
- (void)dealloc; // frees what the object owns, but not the object
@end
