#import "Label.h"

@implementation NSString (Charts)
+ (void)load { NSLog(@"%s", __func__); }
- (NSString *)asLabel { return [NSString stringWithFormat:@"[%@]", self]; }
@end

NSString *chartLabel(NSString *text) { return [text asLabel]; }
