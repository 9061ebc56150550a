// Predict: Eager has +load, so it is realized at launch. It has no
// instance methods. Categories A, B and C attach one by one. Which
// case of attachLists does each take?

#import <Foundation/Foundation.h>

@protocol Named
@optional
- (NSString *)winner;
@end

@interface Eager : NSObject <Named>
@end
@implementation Eager
+ (void)load {}
@end

@interface Lazy : NSObject <Named>
@end
@implementation Lazy
@end

@implementation Eager (A)
- (NSString *)winner { return @"A"; }
@end
@implementation Eager (B)
- (NSString *)winner { return @"B"; }
@end
@implementation Eager (C)
- (NSString *)winner { return @"C"; }
@end

@implementation Lazy (A)
- (NSString *)winner { return @"A"; }
@end
@implementation Lazy (B)
- (NSString *)winner { return @"B"; }
@end
@implementation Lazy (C)
- (NSString *)winner { return @"C"; }
@end

int main(void) {
    NSLog(@"Predict: The same three have been waiting for Lazy. "
          @"How many calls of attachLists does its first use make?");
    Lazy *lazy = [Lazy new];

    NSLog(@"Predict: Each category has a method called winner. "
          @"Which one wins, in each class?");
    NSLog(@"[eager winner]: %@", [[Eager new] winner]);
    NSLog(@"[lazy winner]: %@", [lazy winner]);
    return 0;
}

// Rule: The case depends only on the storage and on how many lists
// are added: any two make an array. Every case puts the new lists
// in front, so the category that was linked last is searched first.
