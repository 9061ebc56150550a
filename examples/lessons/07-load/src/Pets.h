#import <Foundation/Foundation.h>

@interface Animal : NSObject
@end

@interface Dog : Animal
@end
