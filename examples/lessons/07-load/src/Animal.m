#import "Pets.h"

@implementation Animal
+ (void)load { NSLog(@"%s", __func__); }
@end
