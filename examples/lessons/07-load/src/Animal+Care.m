#import "Pets.h"

@implementation Animal (Care)
+ (void)load { NSLog(@"%s", __func__); }
@end
