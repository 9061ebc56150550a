// The demo's executable, which links Analytics and Core.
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
