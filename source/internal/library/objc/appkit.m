// Enough of AppKit to launch an app. Nothing is drawn.

#define TARGET_OS_OSX 1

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
