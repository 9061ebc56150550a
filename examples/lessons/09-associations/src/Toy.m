#import "Toy.h"

@implementation Toy
+ (Toy *)newNamed:(const char *)name {
    Toy *toy = [self new];
    toy->_name = name;
    return toy;
}
- (id)copyWithZone:(NSZone *)zone {
    return [Toy newNamed:"copy"];
}
- (void)dealloc {
    NSLog(@"the %s is deallocated", _name);
    [super dealloc];
}
@end
