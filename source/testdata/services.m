// The parts of the library that are read only if a program names them.
#import <Foundation/Foundation.h>

@interface Pet : NSObject <NSCoding>
@property (copy) NSString *name;
@property int age;
@property (weak) Pet *friend;
@end
@implementation Pet
- (void)encodeWithCoder:(NSCoder *)coder {
    [coder encodeObject:_name forKey:@"name"];
    [coder encodeInt:_age forKey:@"age"];
    [coder encodeObject:_friend forKey:@"friend"];
}
- (instancetype)initWithCoder:(NSCoder *)coder {
    _name = [coder decodeObjectForKey:@"name"], _age = [coder decodeIntForKey:@"age"], _friend = [coder decodeObjectForKey:@"friend"];
    return self;
}
@end

static NSString *names(id pets) { return [[pets valueForKey:@"name"] componentsJoinedByString:@" "]; }

int main(void) {
    NSData *text = [@"[{\"name\": \"Rex\", \"age\": 7}, {\"name\": \"tom\", \"age\": 2}]" dataUsingEncoding:NSUTF8StringEncoding];
    NSMutableArray<Pet *> *pets = [NSMutableArray new];
    for (NSDictionary *values in [NSJSONSerialization JSONObjectWithData:text options:kNilOptions error:nil]) {
        [pets addObject:[Pet new]];
        [pets.lastObject setValuesForKeysWithDictionary:values];
    }
    text = [NSJSONSerialization dataWithJSONObject:@{@"a/b": @[@1, @YES, NSNull.null]} options:NSJSONWritingPrettyPrinted error:nil];
    NSLog(@"%@", [[NSString alloc] initWithData:text encoding:NSUTF8StringEncoding]);
    //> {
    //>   "a\/b" : [
    //>     1,
    //>     true,
    //>     null
    //>   ]
    //> }

    NSLog(@"%@", names([pets filteredArrayUsingPredicate:[NSPredicate predicateWithFormat:@"age > %d AND NOT (SELF.name == %@)", 3, @"tom"]])); //> Rex
    NSLog(@"%@", names([pets filteredArrayUsingPredicate:[NSPredicate predicateWithFormat:@"name BEGINSWITH[c] 'T' OR age IN {5, 6}"]])); //> tom
    NSLog(@"%@", names([pets sortedArrayUsingDescriptors:@[[NSSortDescriptor sortDescriptorWithKey:@"age" ascending:YES]]])); //> tom Rex
    NSLog(@"%@", names([pets objectsAtIndexes:[pets indexesOfObjectsPassingTest:^BOOL(Pet *p, NSUInteger i, BOOL *stop) { return i; }]])); //> tom

    pets[0].friend = pets[1], pets[1].friend = pets[0];
    NSArray<Pet *> *twins = [NSKeyedUnarchiver unarchiveObjectWithData:[NSKeyedArchiver archivedDataWithRootObject:pets]];
    NSLog(@"%@ %d %d %d", names(twins), twins[0].age, twins[0] == pets[0], twins[1].friend == twins[0]); //> Rex tom 7 0 1

    NSHashTable *weak = [NSHashTable weakObjectsHashTable];
    [weak addObject:pets[0]];
    [weak addObject:[Pet new]];
    for (Pet *p in weak) NSLog(@"%@ of %lu", p.name, weak.count); //> Rex of 1
    NSCountedSet *bag = [NSCountedSet setWithArray:@[@"a", @"b", @"a"]];
    NSLog(@"%lu %lu %@", bag.count, [bag countForObject:@"a"], [NSOrderedSet orderedSetWithArray:@[@2, @1, @2]].lastObject); //> 2 2 1

    NSDateFormatter *formatter = [NSDateFormatter new];
    formatter.dateFormat = @"yyyy-MM-dd'T'HH:mm:ss.SSS";
    NSLog(@"%@", [formatter stringFromDate:[[formatter dateFromString:@"2024-02-28T23:59:59.250"] dateByAddingTimeInterval:1]]); //> 2024-02-29T00:00:00.250

    __block int ticks = 0;
    [NSTimer scheduledTimerWithTimeInterval:60 repeats:YES block:^(NSTimer *timer) { if (++ticks == 3) [timer invalidate]; }];
    dispatch_after(dispatch_time(DISPATCH_TIME_NOW, 90 * NSEC_PER_SEC), dispatch_get_main_queue(), ^{ NSLog(@"%d", ticks); }); //> 1
    [NSRunLoop.currentRunLoop run];
    NSLog(@"%d %@ %@", ticks, NSProcessInfo.processInfo.processName, [NSURL URLWithString:@"a b"]); //> 3 main (null)
    return 0;
}
