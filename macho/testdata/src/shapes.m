// One of each kind of metadata, linked in each format.
#import "system.h"

@protocol Named
@property(readonly) id name;
@end

@protocol Drawable <Named>
- (void)draw;
+ (void)prepare;
@property(class, readonly) int layers;
@optional
- (void)erase;
+ (void)reset;
@end

__attribute__((objc_root_class, objc_nonlazy_class))
@interface Shape <Drawable>
@property int sides;
@end

@implementation Shape
@dynamic sides, name, layers;
- (void)draw {}
+ (void)prepare {}
@end

@interface Circle : Shape
@property(class) int count;
@end

@implementation Circle
@dynamic count;
+ (void)load {}
- (void)scaleBy:(int)factor around:(id)centre {}
@end

@interface NSString (Shapes) <Named>
@property(readonly) id outline;
@property(class, readonly) id blank;
@end

@implementation NSString (Shapes)
@dynamic name;
+ (void)load {}
+ (id)blank { return 0; }
- (id)outline { return 0; }
@end

#if __LP64__ && __arm64__
@implementation NSObject (ARM)
#else
@implementation NSObject (Intel)
#endif
- (void)vectorize {}
@end
