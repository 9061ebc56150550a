#import "Pets.h"

@implementation Dog
+ (void)load { NSLog(@"%s", __func__); }
@end
