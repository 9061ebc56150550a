// Predict: The app links the libraries Charts and then Maps. Each adds
// +load and asLabel to NSString. Does it link, and whose +load runs?

#import "Label.h"

int main(void) {
    NSLog(@"Predict: The asLabel of Charts makes [this], and that of "
          @"Maps makes <this>. What does each library get when it "
          @"sends asLabel?");
    NSLog(@"Charts gets %@", chartLabel(@"sales"));
    NSLog(@"Maps gets %@", mapLabel(@"Paris"));
    return 0;
}

// Rule: The whole process shares one NSString, so one category wins
// even inside the other library. Libraries are mapped backwards: the
// one that is linked first wins. Give a category's methods a prefix.
