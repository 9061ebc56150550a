// Two entries in each list, for tests that swap or clear them.
#import "system.h"

@interface A : NSObject
@end

@interface B : NSObject
@end

@implementation A
+ (void)load {}
@end

@implementation B
+ (void)load {}
@end

@implementation A (One)
+ (void)load {}
- (void)run {}
@end

@implementation A (Two)
+ (void)load {}
- (void)run {}
@end
