// The one member of libBeta.a, which builds on libAlpha.a.
#import "system.h"

@interface Alpha : NSObject
@end

@interface Beta : Alpha
@end

@implementation Beta
+ (void)load {}
@end

@implementation NSString (Beta)
- (id)trimmed { return self; }
@end
