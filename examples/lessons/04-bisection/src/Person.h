#import <Foundation/Foundation.h>

@interface Person : NSObject
- (NSString *)wake;
- (NSString *)eat;
- (NSString *)greet;
- (NSString *)work;
- (NSString *)cook;
- (NSString *)walk;
- (NSString *)rest;
@end
