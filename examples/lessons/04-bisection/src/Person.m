#import "Person.h"

@implementation Person
- (NSString *)wake { return @"Person"; }
- (NSString *)eat { return @"Person"; }
- (NSString *)greet { return @"Person"; }
- (NSString *)work { return @"Person"; }
- (NSString *)cook { return @"Person"; }
- (NSString *)walk { return @"Person"; }
- (NSString *)rest { return @"Person"; }
@end
