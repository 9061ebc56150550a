#import "Dog.h"

int main(void) {
    Dog *dog = [Dog new];

    NSLog(@"Predict: Dog inherits eat from Animal, and is sent it twice. "
          @"How many searches are there, and whose cache is filled?");
    NSLog(@"[dog eat]: %@", [dog eat]);
    NSLog(@"[dog eat]: %@", [dog eat]);

    NSLog(@"Predict: Dog's speak sends speak to super. "
          @"Where does that second search start, and who is self?");
    NSLog(@"[dog speak]: %@", [dog speak]);

    NSLog(@"Predict: No list has sit, but Dog's resolver adds it. "
          @"If it is sent twice, how often is the resolver asked?");
    NSLog(@"[dog sit]: %@", [dog sit]);
    NSLog(@"[dog sit]: %@", [dog sit]);

    NSLog(@"Predict: Dog forwards pay to its owner. "
          @"If pay is sent twice, which steps are repeated?");
    NSLog(@"[dog pay]: %@", [dog pay]);
    NSLog(@"[dog pay]: %@", [dog pay]);

    NSLog(@"Predict: Nobody knows fly. Who is asked before the send fails?");
    @try {
        [dog fly];
    } @catch (NSException *e) {
        NSLog(@"%@", e.reason);
    }
    return 0;
}

// Rule: A send tries the cache, the lists of each class upwards, the
// resolver, a forwarding target and, given a signature, an
// invocation. Then the receiver does not recognize it.
