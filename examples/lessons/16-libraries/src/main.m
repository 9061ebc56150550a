// Predict: The libraries Charts and Maps each add +load and asLabel
// to NSString. Does the app link, and whose +load runs?

#import "Label.h"

int main(void) {
    NSLog(@"Predict: The asLabel of Charts makes [this], and that of "
          @"Maps makes <this>. What does each library get when it "
          @"sends asLabel?");
    NSLog(@"Charts gets %@", chartLabel(@"sales"));
    NSLog(@"Maps gets %@", mapLabel(@"Paris"));
    return 0;
}

// Rule: The whole process shares one NSString. The library that loads
// last wins, even inside the other one, and nothing warns of it.
// Give a category's methods a prefix.
