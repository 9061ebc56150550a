#import "Pets.h"

@implementation Dog (Tricks)
+ (void)load { NSLog(@"%s", __func__); }
@end
