#import <Foundation/Foundation.h>

@interface Person : NSObject
- (NSString *)greet;
@end
