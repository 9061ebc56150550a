// A bundle that finds Store at run time, without linking Core.
#import "core.h"

@interface CloudStore : Store
@end

@implementation CloudStore
+ (void)load {}
@end

@implementation Store (Plugin)
- (void)save {}
@end
