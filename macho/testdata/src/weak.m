// Built against a newer Core, which has a class that the demo's Core lacks.
#import "system.h"

#ifdef NEWER
@interface Future : NSObject
@end

@implementation Future
@end
#else
__attribute__((weak_import))
@interface Future : NSObject
@end

@interface Hopeful : Future
@end

@implementation Hopeful
+ (void)load {}
@end

@implementation Future (Hope)
+ (void)load {}
@end
#endif
