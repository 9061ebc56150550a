// Keys that stand for collections, and what an object knows of its observers.
#import <Foundation/Foundation.h>

@interface Team : NSObject
@property (copy) NSArray *scores;
@end
@implementation Team
- (NSUInteger)countOfSquares { return 3; }
- (id)objectInSquaresAtIndex:(NSUInteger)i { return @(i * i); }
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    NSLog(@"%@ %@", change[@"kind"], change[@"new"][0]);
}
@end

@implementation NSArray (Last)
- (id)_lastForKeyPath:(NSString *)path { return [self.lastObject valueForKeyPath:path]; }
@end

int main(void) {
    Team *team = [Team new];
    NSArray *squares = [team valueForKey:@"squares"];
    NSLog(@"%@ %@ %@", squares.class, [squares componentsJoinedByString:@" "], [squares valueForKeyPath:@"@last.self"]); //> NSKeyValueArray 0 1 4 4

    team.scores = @[@1];
    [team addObserver:team forKeyPath:@"scores" options:NSKeyValueObservingOptionNew context:NULL];
    [[team mutableArrayValueForKey:@"scores"] addObject:@5]; //> 2 5
    NSLog(@"%lu %@", team.scores.count, team.observationInfo);
    //> 2 <NSKeyValueObservationInfo 0x…> (
    //> <NSKeyValueObservance 0x…: Observer: 0x…, Key path: scores, Options: <New: YES, Old: NO, Prior: NO> Context: 0x0, Property: 0x…>
    //> )
    [team removeObserver:team forKeyPath:@"scores"];
    NSLog(@"%@", team.observationInfo); //> (null)
    return 0;
}
