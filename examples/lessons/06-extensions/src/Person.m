#import "Person.h"

@interface Person () // an extension
@property (copy) NSString *secret;
@end

@implementation Person
- (instancetype)init {
    if ((self = [super init])) _secret = @"likes C";
    return self;
}
@end
