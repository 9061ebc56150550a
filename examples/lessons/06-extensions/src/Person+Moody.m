#import <objc/runtime.h>
#import "Person.h"

@implementation Person (Moody)
- (NSString *)mood {
    return objc_getAssociatedObject(self, @selector(mood));
}
- (void)setMood:(NSString *)mood {
    objc_setAssociatedObject(self, @selector(mood), mood,
                             OBJC_ASSOCIATION_COPY_NONATOMIC);
}
@end
