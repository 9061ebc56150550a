// Core.framework, the demo's base library. It is linked with category merging.
#import "core.h"

// Listed before its superclass, whose +load still runs first.
@implementation DiskStore
+ (void)load {}
@end

@implementation Store
+ (void)load {}
- (void)save {}
- (void)flush {}
- (void)sync {}
@end

@interface Cache : NSObject
@end

@implementation Cache
- (void)clear {}
@end

// The linker merges this into Cache, which then has -clear twice in one list.
@implementation Cache (Debug)
- (void)clear {}
@end

// Analytics has a Logger too.
@interface Logger : NSObject
@end

@implementation Logger
- (void)log {}
@end

@implementation NSString (Core)
- (id)trimmed { return self; }
@end
