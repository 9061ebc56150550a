#import <Foundation/Foundation.h>

// Each class has two categories. The digit in its name says how
// many of them have +load. An Eager class has a +load of its own.

@interface Lazy0 : NSObject
@end
@implementation Lazy0
@end
@implementation Lazy0 (A)
- (void)work {}
@end
@implementation Lazy0 (B)
- (void)work {}
@end

@interface Lazy1 : NSObject
@end
@implementation Lazy1
@end
@implementation Lazy1 (A)
+ (void)load {}
- (void)work {}
@end
@implementation Lazy1 (B)
- (void)work {}
@end

@interface Lazy2 : NSObject
@end
@implementation Lazy2
@end
@implementation Lazy2 (A)
+ (void)load {}
- (void)work {}
@end
@implementation Lazy2 (B)
+ (void)load {}
- (void)work {}
@end

@interface Eager0 : NSObject
@end
@implementation Eager0
+ (void)load {}
@end
@implementation Eager0 (A)
- (void)work {}
@end
@implementation Eager0 (B)
- (void)work {}
@end

@interface Eager1 : NSObject
@end
@implementation Eager1
+ (void)load {}
@end
@implementation Eager1 (A)
+ (void)load {}
- (void)work {}
@end
@implementation Eager1 (B)
- (void)work {}
@end

@interface Eager2 : NSObject
@end
@implementation Eager2
+ (void)load {}
@end
@implementation Eager2 (A)
+ (void)load {}
- (void)work {}
@end
@implementation Eager2 (B)
+ (void)load {}
- (void)work {}
@end

// Plain has one category, which is empty.
@interface Plain : NSObject
@end
@implementation Plain
@end
@implementation Plain (Empty)
@end
