// Scanners, paths, bytes, defaults and the rarer collections.
#import <Foundation/Foundation.h>

static NSString *joined(id all) { return [all componentsJoinedByString:@"|"]; }

int main(void) {
    NSScanner *scanner = [NSScanner scannerWithString:@" Width = 99999999999, 0xFF -1.5e2é rest"];
    NSString *name;
    int n = 7;
    unsigned hex;
    double d;
    NSLog(@"%d %d %lu", [scanner scanInt:&n], n, scanner.scanLocation); //> 0 7 0
    [scanner scanUpToString:@" =" intoString:&name], [scanner scanString:@"=" intoString:NULL], [scanner scanInt:&n];
    [scanner scanCharactersFromSet:NSCharacterSet.punctuationCharacterSet intoString:NULL], [scanner scanHexInt:&hex], [scanner scanDouble:&d];
    NSLog(@"%@ %d %u %g %d", name, n, hex, d, scanner.atEnd); //> Width 2147483647 255 -150 0
    NSLog(@"%ld %ld", strtol("99999999999999999999", NULL, 10), atol("-99999999999999999999")); //> 9223372036854775807 -9223372036854775808

    NSMutableCharacterSet *set = [NSMutableCharacterSet whitespaceCharacterSet];
    NSCharacterSet *before = set.copy;
    [set addCharactersInRange:NSMakeRange('a', 3)], [set removeCharactersInString:@"b"];
    NSLog(@"%@ %d", [@" ab-c " stringByTrimmingCharactersInSet:set], [before characterIsMember:'a']); //> b- 0
    NSLog(@"%lu", [@"a-c-" rangeOfCharacterFromSet:set options:NSBackwardsSearch].location); //> 2

    NSLog(@"%@ %@", joined(@"/a//b/".pathComponents), [NSString pathWithComponents:@[@"/", @"a", @"b"]]); //> /|a|b|/ /a/b
    NSLog(@"%@ %@ %@", @"~/a/./../b/".stringByStandardizingPath, @"a/../b".stringByStandardizingPath, NSHomeDirectory()); //> /Users/user/b a/../b /Users/user
    NSLog(@"%@", NSSearchPathForDirectoriesInDomains(NSCachesDirectory, NSUserDomainMask, YES)[0]); //> /Users/user/Library/Caches
    NSProcessInfo *process = NSProcessInfo.processInfo;
    NSLog(@"%d %d", [process.globallyUniqueString isEqual:process.globallyUniqueString], process.processIdentifier == getpid()); //> 0 1

    char bytes[] = {1, 2, 3, 4};
    NSData *borrowed = [NSData dataWithBytesNoCopy:bytes length:4 freeWhenDone:NO];
    bytes[0] = 9;
    NSMutableData *data = borrowed.mutableCopy;
    [data replaceBytesInRange:NSMakeRange(1, 2) withBytes:NULL length:0], [data replaceBytesInRange:NSMakeRange(1, 2) withBytes:"ab"];
    [data increaseLengthBy:1], [data resetBytesInRange:NSMakeRange(1, 1)];
    NSLog(@"%@ %x", data, NSSwapHostIntToBig(0x11223344)); //> {length = 4, bytes = 0x09006200} 44332211

    NSUserDefaults *defaults = NSUserDefaults.standardUserDefaults;
    NSMutableString *value = @"12".mutableCopy;
    [defaults registerDefaults:@{@"n": @3}], [defaults setObject:value forKey:@"n"], [value appendString:@"3"];
    NSLog(@"%ld %@ %d", [defaults integerForKey:@"n"], [defaults arrayForKey:@"n"], [defaults boolForKey:@"none"]); //> 12 (null) 0
    [defaults removeObjectForKey:@"n"];
    @try { [defaults setObject:@[NSNull.null] forKey:@"n"]; } @catch (NSException *e) { NSLog(@"%@ %@", e.name, [defaults stringForKey:@"n"]); } //> NSInvalidArgumentException 3

    NSMutableIndexSet *indexes = [NSIndexSet indexSetWithIndexesInRange:NSMakeRange(1, 6)].mutableCopy;
    [indexes removeIndexesInRange:NSMakeRange(5, 1)], [indexes shiftIndexesStartingAtIndex:4 by:-2];
    [indexes enumerateIndexesWithOptions:NSEnumerationReverse usingBlock:^(NSUInteger i, BOOL *stop) { printf("%lu ", i); }];
    NSLog(@"%lu %d", [indexes indexLessThanIndex:4], [indexes containsIndexesInRange:NSMakeRange(1, 3)]); //> 4 2 1 2 0
    NSArray *letters = @[@"a", @"b", @"a", @"b"];
    NSLog(@"%lu %lu", [letters indexOfObject:@"a" inRange:NSMakeRange(1, 3)],
          [letters indexOfObjectWithOptions:NSEnumerationReverse passingTest:^BOOL(id s, NSUInteger i, BOOL *stop) { return [s isEqual:@"b"]; }]); //> 2 3

    NSPointerArray *pointers = NSPointerArray.weakObjectsPointerArray;
    @autoreleasepool { [pointers addPointer:(__bridge void *)[NSObject new]], [pointers addPointer:(__bridge void *)value]; }
    [pointers compact];
    NSLog(@"%lu %@", pointers.count, joined(pointers.allObjects)); //> 2 123
    [pointers addPointer:NULL], [pointers compact];
    NSHashTable *table = [NSHashTable hashTableWithWeakObjects];
    [table addObject:value], [table minusHashTable:table];
    NSLog(@"%lu %lu %@", pointers.count, table.count, [NSGarbageCollector defaultCollector]); //> 1 0 (null)

    CFUUIDRef uuid = CFUUIDCreate(kCFAllocatorDefault);
    NSDictionary *rect = CFBridgingRelease(CGRectCreateDictionaryRepresentation(CGRectMake(1, 2, 3, 4)));
    NSLog(@"%lu %@", [CFBridgingRelease(CFUUIDCreateString(NULL, uuid)) length], rect[@"Width"]); //> 36 3
    CFRelease(uuid);
    return 0;
}
