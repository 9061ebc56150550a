#import "Person.h"

@interface Person (Shy)
@end

@implementation Person (Shy)
- (NSString *)greet { return @"um, hi"; }
@end
