#import <Foundation/Foundation.h>

@interface Animal : NSObject
- (NSString *)eat;
- (NSString *)speak;
@end

@interface Owner : NSObject
- (NSString *)pay;
@end

@interface Dog : Animal
@end

@interface Dog (Unwritten) // no list has these
- (NSString *)sit;
- (NSString *)pay;
- (void)fly;
@end
