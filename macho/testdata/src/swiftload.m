// A +load that Apple's runtime does not allow, since View is a Swift class.
#import "system.h"

__attribute__((objc_runtime_name("_TtC3Kit4View")))
@interface View : NSObject
@end

@implementation View (Setup)
+ (void)load {}
@end
