// Enough of AppKit to launch an app. Nothing is drawn.

#define TARGET_OS_OSX 1

@interface NSColor : NSObject { NSString *_components; } @end
@implementation NSColor
#define __named_color(name, components) \
    + (NSColor *)name##Color { static NSColor *one; if (!one) (one = [NSColor new])->_components = @components; return one; }
__named_color(red, "1 0 0") __named_color(green, "0 1 0") __named_color(blue, "0 0 1") __named_color(yellow, "1 1 0")
__named_color(orange, "1 0.5 0") __named_color(purple, "0.5 0 0.5")
- (NSString *)description { return [NSString stringWithFormat:@"sRGB IEC61966-2.1 colorspace %@ 1", _components]; }
@end

@interface NSResponder : NSObject @end
@implementation NSResponder @end

@interface NSViewController : NSResponder
@property (strong) id representedObject;
@end
@implementation NSViewController
- (void)viewDidLoad {}
@end

int NSApplicationMain(int argc, const char **argv) {
    @autoreleasepool {
        static id delegate, first;
        delegate = [NSClassFromString(@"AppDelegate") new];
        [first = [NSClassFromString(@"ViewController") new] viewDidLoad];
        if ([delegate respondsToSelector:@selector(applicationDidFinishLaunching:)])
            [delegate performSelector:@selector(applicationDidFinishLaunching:)
                           withObject:[NSNotification notificationWithName:@"NSApplicationDidFinishLaunchingNotification" object:nil]];
    }
    __run_main_queue(10);
    exit(0);
}
