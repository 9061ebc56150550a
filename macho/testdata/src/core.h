#import "system.h"

@protocol Syncing
- (void)sync;
@end

@interface Store : NSObject <Syncing>
- (void)save;
- (void)flush;
@end

@interface DiskStore : Store
@end
