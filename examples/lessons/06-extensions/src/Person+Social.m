#import "Person.h"

@implementation Person (Social)
// No accessors are written, and a category gets none for free.
@end
