// Enough of UIKit to launch an app and reach its viewDidLoad. Nothing is drawn, and nobody taps.

#define TARGET_OS_IPHONE 1
#define TARGET_OS_IOS 1
typedef NSString *UIApplicationLaunchOptionsKey;
typedef enum : NSUInteger { UIControlStateNormal, UIControlStateHighlighted, UIControlStateDisabled, UIControlStateSelected = 4 } UIControlState;
typedef enum : NSUInteger { UIControlEventTouchDown = 1, UIControlEventTouchUpInside = 64, UIControlEventValueChanged = 4096 } UIControlEvents;
typedef enum : NSInteger { NSTextAlignmentLeft, NSTextAlignmentCenter, NSTextAlignmentRight } NSTextAlignment;
typedef enum : NSInteger { UIButtonTypeCustom, UIButtonTypeSystem, UIButtonTypeRoundedRect = 1 } UIButtonType;

@interface UIColor : NSObject @end
@implementation UIColor
#define __color(name) + (UIColor *)name##Color { static id one; return one ?: (one = [UIColor new]); }
__color(white) __color(black) __color(clear) __color(gray) __color(lightGray) __color(darkGray) __color(red) __color(green)
__color(blue) __color(yellow) __color(orange) __color(purple) __color(cyan) __color(brown) __color(systemBackground)
+ (UIColor *)colorWithRed:(CGFloat)r green:(CGFloat)g blue:(CGFloat)b alpha:(CGFloat)a { return [UIColor new]; }
- (id)copyWithZone:(NSZone *)zone { return self; }
@end

@interface UIFont : NSObject @end
@implementation UIFont
+ (UIFont *)systemFontOfSize:(CGFloat)size { return [UIFont new]; }
+ (UIFont *)boldSystemFontOfSize:(CGFloat)size { return [UIFont new]; }
@end

// The program reaches no file, so it has no images.
@interface UIImage : NSObject @end
@implementation UIImage
+ (UIImage *)imageNamed:(NSString *)name { return nil; }
@end

@interface UIScreen : NSObject @end
@implementation UIScreen
+ (UIScreen *)mainScreen { static id one; return one ?: (one = [self new]); }
- (CGRect)bounds { return CGRectMake(0, 0, 390, 844); }
@end

@interface UIResponder : NSObject @end
@implementation UIResponder @end

@interface UIView : UIResponder
@property (nonatomic) CGRect frame;
@property (nonatomic) NSInteger tag;
@property (nonatomic) CGFloat alpha;
@property (nonatomic, getter=isUserInteractionEnabled) BOOL userInteractionEnabled;
@property (nonatomic, getter=isHidden) BOOL hidden;
@property (nonatomic, copy) UIColor *backgroundColor;
@property (nonatomic, readonly, copy) NSArray<UIView *> *subviews;
@property (nonatomic, readonly, weak) UIView *superview;
@end
@implementation UIView
- (instancetype)init { return [self initWithFrame:CGRectZero]; }
- (instancetype)initWithFrame:(CGRect)frame { _frame = frame, _subviews = @[], _alpha = 1, _userInteractionEnabled = YES; return self; }
- (CGRect)bounds { return (CGRect){CGPointZero, _frame.size}; }
- (CGPoint)center { return CGPointMake(CGRectGetMidX(_frame), CGRectGetMidY(_frame)); }
- (void)setCenter:(CGPoint)p { _frame.origin = CGPointMake(p.x - _frame.size.width / 2, p.y - _frame.size.height / 2); }
- (void)addSubview:(UIView *)view { if (view) _subviews = [_subviews arrayByAddingObject:view], view->_superview = self; }
@end

@interface UILabel : UIView
@property (nonatomic, copy) NSString *text;
@property (nonatomic, strong) UIColor *textColor;
@property (nonatomic, strong) UIFont *font;
@property (nonatomic) NSTextAlignment textAlignment;
@property (nonatomic) NSInteger numberOfLines;
@end
@implementation UILabel @end

@interface UIControl : UIView @end
@implementation UIControl
- (void)addTarget:(id)target action:(SEL)action forControlEvents:(UIControlEvents)events {}
- (void)sendAction:(SEL)action to:(id)target forEvent:(id)event { [target performSelector:action withObject:self withObject:event]; }
@end

@interface UIButton : UIControl { UILabel *_titleLabel; } @end
@implementation UIButton
- (UILabel *)titleLabel { return _titleLabel ?: (_titleLabel = [UILabel new]); }
+ (instancetype)buttonWithType:(UIButtonType)type { return [self new]; }
- (void)setTitle:(NSString *)title forState:(UIControlState)state { if (!state) self.titleLabel.text = title; }
- (void)setTitleColor:(UIColor *)color forState:(UIControlState)state {}
@end

@interface UIViewController : UIResponder
@property (nonatomic, strong) UIView *view;
@property (nonatomic, copy) NSString *title;
@end
@implementation UIViewController
@synthesize view = _view;
- (instancetype)init { return [self initWithNibName:nil bundle:nil]; }
- (instancetype)initWithNibName:(NSString *)name bundle:(id)bundle { return self; }
- (UIView *)view { if (!_view) [self loadView], [self viewDidLoad]; return _view; }
- (void)loadView { _view = [[UIView alloc] initWithFrame:UIScreen.mainScreen.bounds]; }
- (void)viewDidLoad {}
- (void)viewWillAppear:(BOOL)animated {}
- (void)viewDidAppear:(BOOL)animated {}
- (void)viewWillDisappear:(BOOL)animated {}
- (void)viewDidDisappear:(BOOL)animated {}
- (void)didReceiveMemoryWarning {}
@end

@interface UINavigationController : UIViewController
@property (nonatomic, readonly) UIViewController *topViewController;
@end
@implementation UINavigationController
- (instancetype)initWithRootViewController:(UIViewController *)root { _topViewController = root; return self; }
@end

@interface UIWindow : UIView
@property (nonatomic, strong) UIViewController *rootViewController;
@end
@implementation UIWindow
- (void)makeKeyAndVisible {}
@end

@class UIApplication;
@protocol UIApplicationDelegate <NSObject>
@optional
@property (nonatomic, strong) UIWindow *window;
- (BOOL)application:(UIApplication *)application didFinishLaunchingWithOptions:(NSDictionary *)options;
@end

@interface UIApplication : UIResponder
@property (nonatomic, strong) id<UIApplicationDelegate> delegate;
@end
@implementation UIApplication
+ (UIApplication *)sharedApplication { static id one; return one ?: (one = [self new]); }
@end

// With no storyboard to read, the first screen is the window's root, or else the class ViewController.
// The app then runs for ten seconds of its own clock.
int UIApplicationMain(int argc, char **argv, NSString *principal, NSString *delegateName) {
    @autoreleasepool {
        id<UIApplicationDelegate> delegate = UIApplication.sharedApplication.delegate = [NSClassFromString(delegateName ?: @"AppDelegate") new];
        if ([delegate respondsToSelector:@selector(application:didFinishLaunchingWithOptions:)])
            [delegate application:UIApplication.sharedApplication didFinishLaunchingWithOptions:nil];
        static UIViewController *first;
        first = ([delegate respondsToSelector:@selector(window)] ? delegate.window.rootViewController : nil) ?: [NSClassFromString(@"ViewController") new];
        UIViewController *shown = [first isKindOfClass:UINavigationController.class] ? ((UINavigationController *)first).topViewController : first;
        [shown view];
        [shown viewWillAppear:NO];
        [shown viewDidAppear:NO];
    }
    __run_main_queue(10);
    exit(0);
}
