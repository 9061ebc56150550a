#import <Foundation/Foundation.h>

@interface Toy : NSObject <NSCopying>
@property (assign) const char *name;
+ (Toy *)newNamed:(const char *)name;
@end
