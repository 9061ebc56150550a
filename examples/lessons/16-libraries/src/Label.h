#import <Foundation/Foundation.h>

// Two libraries each wrote a method of this name.
@interface NSString (Label)
- (NSString *)asLabel;
@end

NSString *chartLabel(NSString *text);
NSString *mapLabel(NSString *text);
