#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Box : NSObject <NSCopying>
@property (retain) id content;
@property int tag;
@end

@implementation Box
+ (id)tagged:(int)tag { Box *b = [[self new] autorelease]; b.tag = tag; return b; }
- (id)copyWithZone:(NSZone *)zone { return [[Box tagged:-_tag] retain]; }
- (void)dealloc { NSLog(@"dealloc %d", _tag); [_content release]; [super dealloc]; }
@end

int main(void) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    Box *outer = [[Box tagged:1] retain], *inner = [Box tagged:2];
    outer.content = inner;
    [Box tagged:3];
    objc_setAssociatedObject(outer, @selector(tag), inner, OBJC_ASSOCIATION_COPY);
    objc_setAssociatedObject(outer, NULL, @"a constant", OBJC_ASSOCIATION_COPY_NONATOMIC);
    objc_setAssociatedObject(outer, NULL, nil, OBJC_ASSOCIATION_ASSIGN);
    NSLog(@"%lu %lu %@", outer.retainCount, [inner retainCount], @"a constant"); //> 2 2 a constant

    void (^block)(void) = ^{ NSLog(@"block %d", inner.tag); }, (^copy)(void) = [block copy];
    NSLog(@"%@ %@ %lu", [block class], [copy class], [inner retainCount]); //> __NSStackBlock__ __NSMallocBlock__ 3
    [pool drain]; //> dealloc 3
    [outer release];
    //> dealloc 1
    //> dealloc -2
    copy(); //> block 2
    Block_release(copy); //> dealloc 2
    return 0;
}
