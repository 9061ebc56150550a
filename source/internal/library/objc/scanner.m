// Scanners, and character sets that can be changed.

// An __NSTestedCharacterSet has the characters that pass a test.
@interface __NSTestedCharacterSet : NSCharacterSet { @public BOOL (^_test)(unichar); } @end
@implementation __NSTestedCharacterSet
static NSCharacterSet *__passing(BOOL (^test)(unichar)) { __NSTestedCharacterSet *set = [__NSTestedCharacterSet new]; set->_test = test; return set; }
- (BOOL)characterIsMember:(unichar)c { return _test(c); }
- (NSCharacterSet *)invertedSet { return __passing(^BOOL(unichar c) { return !_test(c); }); }
@end

// Until it is first changed, an NSMutableCharacterSet has the characters that it was made with.
@interface NSMutableCharacterSet : NSCharacterSet { @public NSCharacterSet *_changed; } @end

@implementation NSCharacterSet
+ (NSCharacterSet *)characterSetWithRange:(NSRange)r {
    NSCharacterSet *set = __passing(^BOOL(unichar c) { return NSLocationInRange(c, r); });
    return [self isSubclassOfClass:NSMutableCharacterSet.class] ? set.mutableCopy : set;
}
- (id)copyWithZone:(NSZone *)zone { return self; }
- (id)mutableCopyWithZone:(NSZone *)zone { NSMutableCharacterSet *set = [NSMutableCharacterSet new]; set->_changed = self.copy; return set; }
@end

@implementation NSMutableCharacterSet
- (instancetype)init { _categories = ""; return self; }
- (id)copyWithZone:(NSZone *)zone { return _changed ?: [super invertedSet].invertedSet; }
- (BOOL)characterIsMember:(unichar)c { return _changed ? [_changed characterIsMember:c] : [super characterIsMember:c]; }
- (NSCharacterSet *)invertedSet { return [self.copy invertedSet]; }
- (void)invert { _changed = self.invertedSet; }
- (void)formUnionWithCharacterSet:(NSCharacterSet *)other {
    NSCharacterSet *a = self.copy, *b = other.copy;
    _changed = __passing(^BOOL(unichar c) { return [a characterIsMember:c] || [b characterIsMember:c]; });
}
- (void)formIntersectionWithCharacterSet:(NSCharacterSet *)other {
    NSCharacterSet *a = self.copy, *b = other.copy;
    _changed = __passing(^BOOL(unichar c) { return [a characterIsMember:c] && [b characterIsMember:c]; });
}
- (void)addCharactersInRange:(NSRange)r { [self formUnionWithCharacterSet:[NSCharacterSet characterSetWithRange:r]]; }
- (void)addCharactersInString:(NSString *)s { [self formUnionWithCharacterSet:[NSCharacterSet characterSetWithCharactersInString:s]]; }
- (void)removeCharactersInRange:(NSRange)r { [self formIntersectionWithCharacterSet:[NSCharacterSet characterSetWithRange:r].invertedSet]; }
- (void)removeCharactersInString:(NSString *)s { [self formIntersectionWithCharacterSet:[NSCharacterSet characterSetWithCharactersInString:s].invertedSet]; }
@end

@interface NSScanner : NSObject
@property (readonly, copy) NSString *string;
@property (nonatomic) NSUInteger scanLocation;
@property (copy) NSCharacterSet *charactersToBeSkipped;
@property BOOL caseSensitive;
@end
@implementation NSScanner
+ (instancetype)scannerWithString:(NSString *)s { return [[self alloc] initWithString:s]; }
- (instancetype)initWithString:(NSString *)s { _string = s.copy ?: @"", _charactersToBeSkipped = NSCharacterSet.whitespaceAndNewlineCharacterSet; return self; }
- (void)setScanLocation:(NSUInteger)i { __check_index(_string, _cmd, i); _scanLocation = i; }

static NSUInteger __end_of_run(NSString *s, NSUInteger i, NSCharacterSet *set) {
    while (i < s.length && [set characterIsMember:[s characterAtIndex:i]]) i++;
    return i;
}
// __rest returns what is left after the characters to be skipped. A scan that fails does not skip them.
static NSRange __rest(NSScanner *s) {
    NSUInteger start = __end_of_run(s.string, s.scanLocation, s.charactersToBeSkipped);
    return NSMakeRange(start, s.string.length - start);
}
static BOOL __scan_to(NSScanner *s, NSUInteger end, NSString **into) {
    NSUInteger start = __rest(s).location;
    if (end == start) return NO;
    if (into) *into = [s.string substringWithRange:NSMakeRange(start, end - start)];
    s.scanLocation = end;
    return YES;
}
- (BOOL)isAtEnd { return !__rest(self).length; }
- (BOOL)atEnd { return self.isAtEnd; }
- (BOOL)scanCharactersFromSet:(NSCharacterSet *)set intoString:(NSString **)into { return __scan_to(self, __end_of_run(_string, __rest(self).location, set), into); }
- (BOOL)scanUpToCharactersFromSet:(NSCharacterSet *)set intoString:(NSString **)into { return [self scanCharactersFromSet:set.invertedSet intoString:into]; }
- (BOOL)scanString:(NSString *)s intoString:(NSString **)into {
    NSRange found = [_string rangeOfString:s options:NSAnchoredSearch | (_caseSensitive ? 0 : NSCaseInsensitiveSearch) range:__rest(self)];
    return found.length && __scan_to(self, NSMaxRange(found), into);
}
- (BOOL)scanUpToString:(NSString *)s intoString:(NSString **)into {
    NSRange found = [_string rangeOfString:s options:_caseSensitive ? 0 : NSCaseInsensitiveSearch range:__rest(self)];
    return __scan_to(self, found.length ? found.location : _string.length, into);
}

// __scan_number gives read the run of characters that a number may have. It says where the number ends.
static BOOL __scan_number(NSScanner *s, NSString *characters, void (^read)(const char *text, char **end)) {
    NSUInteger start = __rest(s).location, most = __end_of_run(s.string, start, [NSCharacterSet characterSetWithCharactersInString:characters]);
    const char *text = [s.string substringWithRange:NSMakeRange(start, most - start)].UTF8String;
    char *end;
    read(text, &end);
    return __scan_to(s, start + (end - text), NULL);
}
#define __scans(name, type, characters, value) \
    - (BOOL)name:(type *)into { \
        __block type n; \
        if (!__scan_number(self, characters, ^(const char *text, char **end) { n = value; })) return NO; \
        if (into) *into = n; \
        return YES; \
    }
__scans(scanInt, int, @"+-0123456789", MAX(MIN(strtol(text, end, 10), INT_MAX), INT_MIN))
__scans(scanInteger, NSInteger, @"+-0123456789", strtol(text, end, 10))
__scans(scanLongLong, long long, @"+-0123456789", strtol(text, end, 10))
__scans(scanHexInt, unsigned, @"xX0123456789abcdefABCDEF", MIN(strtoul(text, end, 16), UINT_MAX))
__scans(scanFloat, float, @"+-.eE0123456789", strtod(text, end))
__scans(scanDouble, double, @"+-.eE0123456789", strtod(text, end))
@end
