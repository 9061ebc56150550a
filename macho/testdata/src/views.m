// Categories on system classes that descend from each other, and on one that no
// table knows.
#import "system.h"

@interface UIView : NSObject
@end

@interface UIWindow : UIView
@end

@interface XYPrivateView : UIView
@end

@implementation NSObject (Hit)
- (void)hit {}
@end

@implementation UIView (Hit)
- (void)hit {}
@end

@implementation UIWindow (Other)
- (void)other {}
@end

@implementation XYPrivateView (Other)
- (void)other {}
@end
