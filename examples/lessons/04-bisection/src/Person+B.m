#import "Person.h"

@implementation Person (B)
- (NSString *)greet { return @"B"; }
@end
