#import <Foundation/Foundation.h>
#import <objc/runtime.h>

typedef NS_ENUM(NSInteger, Size) { Small, Large = 10 };
#define CATCH(...) @try { __VA_ARGS__; } @catch (NSException *e) { NSLog(@"%@", e.reason); }

@implementation NSArray (Safe)
- (id)safeObjectAtIndex:(NSUInteger)i { return i < self.count ? [self safeObjectAtIndex:i] : nil; }
@end

int main(void) {
    NSString *s = [NSString stringWithFormat:@"%@, %s %05.1f", @"Héllo 世界", "x", 2.25];
    NSLog(@"%@|%lu|%@|%@", s, s.length, [s substringToIndex:5].uppercaseString, NSStringFromRange([s rangeOfString:@"世"])); //> Héllo 世界, x 002.2|17|HÉLLO|{6, 1}
    NSMutableString *m = [@" a-b-c " stringByTrimmingCharactersInSet:NSCharacterSet.whitespaceCharacterSet].mutableCopy;
    [m insertString:@"z-" atIndex:0];
    [m appendFormat:@"-%d", @"12x".intValue];
    NSLog(@"%@", [[[m componentsSeparatedByString:@"-"] sortedArrayUsingSelector:@selector(compare:)] componentsJoinedByString:@"+"]); //> 12+a+b+c+z
    NSLog(@"%@ %@ %@ %d", @"a".class, [m.copy class], [NSString stringWithFormat:@"abc"].class, s.copy == s); //> __NSCFConstantString __NSCFString NSTaggedPointerString 1
    NSLog(@"%@ %@ %@ %@ %@ %s %d", @(Large), @YES, @1.5f, @(1.0 / 3), @'a', [@3 objCType], [@2 isEqual:@2.0]); //> 10 1 1.5 0.3333333333333333 97 i 1

    NSMutableDictionary<NSString *, NSArray<NSString *> *> *d = [NSMutableDictionary dictionary];
    d[@"b"] = @[@"two words", @"中"];
    d[m] = @[];
    d[m] = nil;
    d[@"a"] = (id)@{@"k": @-1};
    NSLog(@"%@ %lu", d, d[@"b"].firstObject.length);
    //> {
    //>     a =     {
    //>         k = "-1";
    //>     };
    //>     b =     (
    //>         "two words",
    //>         "\U4e2d"
    //>     );
    //> } 9
    NSMutableSet *set = [NSMutableSet setWithObjects:@1, @2, @1, nil];
    [set minusSet:[NSSet setWithObject:@1]];
    NSLog(@"%@", set);
    //> {(
    //>     2
    //> )}
    [@[@1, @2, @3].reverseObjectEnumerator.allObjects enumerateObjectsUsingBlock:^(NSNumber *n, NSUInteger i, BOOL *stop) {
        printf("%d ", n.intValue);
        *stop = i == 1;
    }];
    NSLog(@"%@ %@ %@", @[].class, @[@1].class, [NSMutableArray array].class); //> 3 2 __NSArray0 __NSSingleObjectArrayI __NSArrayM

    NSArray *two = @[@1, @2];
    NSMutableArray *changing = two.mutableCopy;
    id nothing;
    CATCH([two objectAtIndex:2]) //> *** -[__NSArrayI objectAtIndex:]: index 2 beyond bounds [0 .. 1]
    CATCH([changing addObject:nothing]) //> *** -[__NSArrayM insertObject:atIndex:]: object cannot be nil
    CATCH(@{@"k": nothing}) //> *** -[__NSPlaceholderDictionary initWithObjects:forKeys:count:]: attempt to insert nil object from objects[0]
    CATCH([(id)two addObject:@3]) //> -[__NSArrayI addObject:]: unrecognized selector sent to instance 0x…
    CATCH(for (id n in changing) [changing removeObject:n]) //> *** Collection <__NSArrayM: 0x…> was mutated while being enumerated.
    CATCH([(id)s appendString:@"!"]) //> Attempt to mutate immutable object with appendString:
    Class concrete = NSClassFromString(@"__NSArrayI");
    method_exchangeImplementations(class_getInstanceMethod(concrete, @selector(objectAtIndex:)), class_getInstanceMethod(concrete, @selector(safeObjectAtIndex:)));
    NSLog(@"%@ %@", [two objectAtIndex:1], [two objectAtIndex:2]); //> 2 (null)

    id token = [NSNotificationCenter.defaultCenter addObserverForName:@"ping" object:nil queue:nil usingBlock:^(NSNotification *n) { NSLog(@"%@", n.userInfo[@"k"]); }];
    for (int i = 0; i < 2; i++) {
        static dispatch_once_t once;
        dispatch_once(&once, ^{ dispatch_async(dispatch_get_main_queue(), ^{ NSLog(@"later"); }); });
        [NSNotificationCenter.defaultCenter postNotificationName:@"ping" object:nil userInfo:@{@"k": @"pong"}]; //> pong
        [NSNotificationCenter.defaultCenter removeObserver:token];
    }
    [NSRunLoop.currentRunLoop run]; //> later
    NSLog(@"%@", [NSDate dateWithTimeIntervalSince1970:86400]); //> 1970-01-02 00:00:00 +0000
    return 0;
}
