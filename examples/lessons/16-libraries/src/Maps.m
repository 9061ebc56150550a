#import "Label.h"

@implementation NSString (Maps)
+ (void)load { NSLog(@"%s", __func__); }
- (NSString *)asLabel { return [NSString stringWithFormat:@"<%@>", self]; }
@end

NSString *mapLabel(NSString *text) { return [text asLabel]; }
