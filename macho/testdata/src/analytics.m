// Analytics.framework, which links Core.
#import "core.h"

@interface Tracker : NSObject
@end

@implementation Tracker
+ (void)load {}
@end

// Core has a Logger too.
@interface Logger : NSObject
@end

@implementation Logger
- (void)log {}
@end

// Replaces a method of Store itself.
@implementation Store (Tracking)
+ (void)load {}
- (void)save {}
@end

// Clashes with NSString (Core).
@implementation NSString (Analytics)
- (id)trimmed { return self; }
@end
