#import "Person.h"

@interface Person (Loud)
@end

@implementation Person (Loud)
- (NSString *)greet { return @"HEY"; }
@end
