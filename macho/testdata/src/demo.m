// The demo's executable, which links Core and then Analytics. So the runtime maps
// Analytics first, although Core's +load methods run first.
#import "core.h"

// Hides the -flush that DiskStore inherits from Store.
@implementation DiskStore (Demo)
+ (void)load {}
- (void)flush {}
@end

@interface AppDelegate : NSObject
@end

@implementation AppDelegate
+ (void)load {}
@end

int main(void) { return 0; }
