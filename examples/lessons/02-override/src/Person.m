#import "Person.h"

@implementation Person
- (NSString *)greet { return @"hello"; }
@end
