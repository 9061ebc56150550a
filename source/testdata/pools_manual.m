// The pools as the runtime prints them.
#import <Foundation/Foundation.h>

extern void _objc_autoreleasePoolPrint(void);

int main(void) {
    @autoreleasepool {
        id twice = [[NSObject new] autorelease];
        [[NSObject new] autorelease];
        [[twice retain] autorelease];
        @autoreleasepool { _objc_autoreleasePoolPrint(); }
    }
    //> objc[1000]: ##############
    //> objc[1000]: AUTORELEASE POOLS for thread 0x…
    //> objc[1000]: 4 releases pending.
    //> objc[1000]: [0x…]  ................  PAGE  (hot) (cold)
    //> objc[1000]: [0x…]  ################  POOL 0x…
    //> objc[1000]: [0x…]    0x…  NSObject
    //> objc[1000]: [0x…]    0x…  NSObject  autorelease count 2
    //> objc[1000]: [0x…]  ################  POOL 0x…
    //> objc[1000]: ##############
    return 0;
}
