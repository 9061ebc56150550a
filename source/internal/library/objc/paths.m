// Paths as text. No file is looked at, and the folders are made up.

__concrete(NSPathStore2, NSString)

NSString *NSUserName(void) { return @"user"; }
NSString *NSHomeDirectory(void) { return [[NSPathStore2 alloc] initWithString:@"/Users/user"]; }
NSString *NSTemporaryDirectory(void) { return @"/var/folders/user/T/"; }

typedef enum : NSUInteger { NSLibraryDirectory = 5, NSDocumentDirectory = 9, NSDesktopDirectory = 12, NSCachesDirectory } NSSearchPathDirectory;
typedef enum : NSUInteger { NSUserDomainMask = 1 } NSSearchPathDomainMask;
NSArray<NSString *> *NSSearchPathForDirectoriesInDomains(NSSearchPathDirectory folder, NSSearchPathDomainMask domains, BOOL expands) {
    NSString *path = @{@(NSLibraryDirectory): @"~/Library", @(NSDocumentDirectory): @"~/Documents", @(NSDesktopDirectory): @"~/Desktop", @(NSCachesDirectory): @"~/Library/Caches"}[@(folder)];
    if (!path || domains != NSUserDomainMask) __lacks("this folder or domain of NSSearchPathForDirectoriesInDomains");
    return @[expands ? path.stringByExpandingTildeInPath : path];
}

@implementation NSString
+ (NSString *)pathWithComponents:(NSArray<NSString *> *)parts {
    NSString *path = @"";
    for (NSString *part in parts) path = [path stringByAppendingPathComponent:part];
    return __without_last_slash(path);
}
- (NSArray<NSString *> *)pathComponents {
    NSMutableArray *parts = [self componentsSeparatedByString:@"/"].mutableCopy;
    [parts removeObject:@""];
    if ([self hasPrefix:@"/"]) [parts insertObject:@"/" atIndex:0];
    if (self.length > 1 && [self hasSuffix:@"/"]) [parts addObject:@"/"];
    return parts.copy;
}
- (NSString *)stringByExpandingTildeInPath {
    NSMutableArray *parts = self.pathComponents.mutableCopy;
    if ([parts.firstObject isEqual:@"~"]) parts[0] = NSHomeDirectory();
    else if ([self hasPrefix:@"~"]) __lacks("another user's home folder");
    return [NSString pathWithComponents:parts];
}
- (NSString *)stringByStandardizingPath {
    NSMutableArray *kept = [NSMutableArray new];
    for (NSString *part in self.stringByExpandingTildeInPath.pathComponents) {
        if ([part isEqual:@".."] && self.isAbsolutePath) { if (kept.count > 1) [kept removeLastObject]; }
        else if (![part isEqual:@"."]) [kept addObject:part];
    }
    return kept.count ? [NSString pathWithComponents:kept] : self.length ? @"." : @"";
}
@end
