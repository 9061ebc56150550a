// Links the umbrella, which re-exports Analytics. So this Logger is that of
// Analytics, whichever holds the name.
#import "system.h"

@interface Logger : NSObject
@end

@implementation Logger (Client)
- (void)log {}
@end
