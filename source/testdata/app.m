#import <UIKit/UIKit.h>

@interface AppDelegate : UIResponder <UIApplicationDelegate>
@property (strong, nonatomic) UIWindow *window;
@end
@implementation AppDelegate
- (BOOL)application:(UIApplication *)application didFinishLaunchingWithOptions:(NSDictionary<UIApplicationLaunchOptionsKey, id> *)options {
    NSLog(@"launched"); //> launched
    return YES;
}
// What the subset lacks does no harm where it is not reached.
- (UISceneConfiguration *)application:(UIApplication *)application configurationForConnectingSceneSession:(UISceneSession *)session API_AVAILABLE(ios(13.0)) {
    CGAffineTransform t = CGAffineTransformMakeScale(2, 2);
    UIEdgeInsets insets = (UIEdgeInsets){1, 2, 3, t.a};
    switch (session.state) { case UISceneStateOne: break; case UISceneStateTwo: break; }
    return [[UISceneConfiguration alloc] initWithName:@"Default" sessionRole:session.role];
}
@end

@interface ViewController : UITableViewController <UITextFieldDelegate>
@property (weak, nonatomic) IBOutlet UITextField *field;
@end
@implementation ViewController
- (void)viewDidLoad {
    [super viewDidLoad];
    self.view.backgroundColor = [UIColor whiteColor];
    NSLog(@"%@ %@", self.superclass, UITextField.superclass); //> UITableViewController UIControl
}
- (IBAction)tap:(UIButton *)sender { [self.tableView reloadData]; }
@end

int main(int argc, char *argv[]) {
    return UIApplicationMain(argc, argv, nil, NSStringFromClass([AppDelegate class]));
}
