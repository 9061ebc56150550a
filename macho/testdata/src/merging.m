// What ld64 reorders: a +load that it merges, and categories that it folds.
#import "system.h"

@interface First : NSObject
@end

@interface Base : NSObject
@end

@interface Second : Base
@end

@implementation First
+ (void)load {}
@end

@implementation Base
+ (void)load {}
@end

@implementation Second
@end

@implementation Second (Early)
- (void)run {}
@end

@implementation Second (Loading)
+ (void)load {}
- (void)run {}
@end

@implementation NSString (A)
- (void)run {}
@end

@implementation NSString (B)
+ (void)load {}
- (void)run {}
@end

@implementation NSString (C)
- (void)run {}
@end
