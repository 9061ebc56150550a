#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Person : NSObject { @public int _secret; }
@property int age;
@property CGPoint place;
@property Person *friend;
@property NSMutableArray *toys;
@property (readonly) int nextAge;
@end
@implementation Person
- (int)nextAge { return _age + 1; }
+ (NSSet *)keyPathsForValuesAffectingNextAge { return [NSSet setWithObject:@"age"]; }
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    NSLog(@"%@: %@ -> %@", path, change[NSKeyValueChangeOldKey], change[NSKeyValueChangeNewKey]);
}
@end

int main(void) {
    Person *p = [Person new], *watcher = [Person new];
    NSArray *paths = @[@"age", @"place", @"secret", @"friend.age", @"nextAge"];
    for (id path in paths) [p addObserver:watcher forKeyPath:path options:NSKeyValueObservingOptionOld | NSKeyValueObservingOptionNew context:NULL];
    NSLog(@"%@ %@ %@", object_getClass(p), p.class, class_getSuperclass(object_getClass(p))); //> NSKVONotifying_Person Person Person
    p.age = 3;
    //> nextAge: 1 -> 4
    //> age: 0 -> 3
    p.place = CGPointMake(1, 2); //> place: NSPoint: {0, 0} -> NSPoint: {1, 2}
    p->_secret = 1;
    [p setValue:@2 forKey:@"secret"]; //> secret: 1 -> 2
    p.friend = [Person new]; //> friend.age: <null> -> 0
    [p setValue:@"8" forKeyPath:@"friend.age"]; //> friend.age: 0 -> 8
    for (id path in paths) [p removeObserver:watcher forKeyPath:path];
    p.age = 4;
    NSLog(@"%@ %@", object_getClass(p), [@[p, p.friend] valueForKeyPath:@"@sum.age"]); //> Person 12
    p.toys = [NSMutableArray new];
    [p addObserver:watcher forKeyPath:@"toys" options:NSKeyValueObservingOptionOld | NSKeyValueObservingOptionNew context:NULL];
    [p.toys addObject:@"unseen"];
    [[p mutableArrayValueForKey:@"toys"] addObject:@"ball"];
    //> toys: (null) -> (
    //>     ball
    //> )
    @try {
        [p valueForKey:@"height"];
    } @catch (NSException *e) {
        NSLog(@"%@", e); //> [<Person 0x…> valueForUndefinedKey:]: this class is not key value coding-compliant for the key height.
    }
    return 0;
}
