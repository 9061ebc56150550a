#import "Person.h"

@implementation Person (A)
- (NSString *)greet { return @"A"; }
@end
