#import <Foundation/Foundation.h>

@interface Person : NSObject
@end

@interface Person (Social)
@property (copy) NSString *nickname;
@end

@interface Person (Moody)
@property (copy) NSString *mood;
@end
