// Strings, on the primitives that are in Go.

@interface NSCharacterSet : NSObject { NSString *_listed; const char *_categories; BOOL _inverted; } @end
@implementation NSCharacterSet
static id __characters(Class kind, NSString *listed, const char *categories, BOOL inverted) {
    NSCharacterSet *set = [kind new];
    set->_listed = listed.copy, set->_categories = categories, set->_inverted = inverted;
    return set;
}
+ (NSCharacterSet *)characterSetWithCharactersInString:(NSString *)listed { return __characters(self, listed, "", NO); }
+ (NSCharacterSet *)whitespaceCharacterSet { return __characters(self, @"\t", "Zs", NO); }
+ (NSCharacterSet *)newlineCharacterSet __attribute__((objc_method_family(none))) { return __characters(self, @"\n\v\f\r", "Zl Zp", NO); }
+ (NSCharacterSet *)whitespaceAndNewlineCharacterSet { return __characters(self, @"\t\n\v\f\r", "Z", NO); }
+ (NSCharacterSet *)decimalDigitCharacterSet { return __characters(self, @"", "Nd", NO); }
+ (NSCharacterSet *)letterCharacterSet { return __characters(self, @"", "L M", NO); }
+ (NSCharacterSet *)uppercaseLetterCharacterSet { return __characters(self, @"", "Lu Lt", NO); }
+ (NSCharacterSet *)lowercaseLetterCharacterSet { return __characters(self, @"", "Ll", NO); }
+ (NSCharacterSet *)alphanumericCharacterSet { return __characters(self, @"", "L M N", NO); }
+ (NSCharacterSet *)punctuationCharacterSet { return __characters(self, @"", "P", NO); }
- (NSCharacterSet *)invertedSet { return __characters(NSCharacterSet.class, _listed, _categories, !_inverted); }
- (BOOL)characterIsMember:(unichar)c {
    for (NSUInteger i = 0; i < _listed.length; i++)
        if ([_listed characterAtIndex:i] == c) return !_inverted;
    return __character_in(c, _categories) != _inverted;
}
@end

@implementation NSString
+ (instancetype)allocWithZone:(NSZone *)zone {
    return class_createInstance(self == NSString.class ? NSPlaceholderString.class : self == NSMutableString.class ? NSPlaceholderMutableString.class : self, 0);
}
- (instancetype)init { return [self initWithString:@""]; }
- (instancetype)initWithUTF8String:(const char *)s { return [self initWithCString:s encoding:NSUTF8StringEncoding]; }
- (instancetype)initWithCString:(const char *)s encoding:(NSStringEncoding)e { return [self initWithBytes:s length:strlen(s) encoding:e]; }
- (instancetype)initWithData:(NSData *)data encoding:(NSStringEncoding)e { return [self initWithBytes:data.bytes length:data.length encoding:e]; }
+ (instancetype)string { return [self new]; }
+ (instancetype)stringWithString:(NSString *)s { return self == NSString.class && s ? s.copy : [[self alloc] initWithString:s]; }
+ (instancetype)stringWithCString:(const char *)s { return [self stringWithUTF8String:s]; }
+ (instancetype)stringWithCString:(const char *)s encoding:(NSStringEncoding)e { return s ? [[self alloc] initWithCString:s encoding:e] : nil; }
+ (instancetype)stringWithCharacters:(const unichar *)s length:(NSUInteger)n { return [[self alloc] initWithCharacters:s length:n]; }
+ (NSStringEncoding)defaultCStringEncoding { return NSUTF8StringEncoding; }
- (const char *)cString { return self.UTF8String; }
- (NSUInteger)lengthOfBytesUsingEncoding:(NSStringEncoding)e { return strlen([self cStringUsingEncoding:e]); }
- (NSData *)dataUsingEncoding:(NSStringEncoding)e { return [NSData dataWithBytes:self.UTF8String length:[self lengthOfBytesUsingEncoding:e]]; }
- (void)getCharacters:(unichar *)to range:(NSRange)r { for (NSUInteger i = 0; i < r.length; i++) to[i] = [self characterAtIndex:r.location + i]; }
- (BOOL)getCString:(char *)to maxLength:(NSUInteger)size encoding:(NSStringEncoding)e { return strlcpy(to, [self cStringUsingEncoding:e], size) < size; }
- (NSString *)description { return self; }

- (int)intValue { return MAX(MIN(self.longLongValue, INT_MAX), INT_MIN); }
- (NSInteger)integerValue { return self.longLongValue; }
- (long long)longLongValue { return atol(self.UTF8String); }
- (float)floatValue { return self.doubleValue; }
- (double)doubleValue { return atof(self.UTF8String); }
- (BOOL)boolValue { const char *s = self.UTF8String; s += strspn(s, " \t+-0"); return *s && strchr("YyTt123456789", *s); }

- (NSComparisonResult)compare:(NSString *)s { return [self compare:s options:0]; }
- (NSComparisonResult)compare:(NSString *)s options:(NSStringCompareOptions)o range:(NSRange)r { return [[self substringWithRange:r] compare:s options:o]; }
- (NSComparisonResult)caseInsensitiveCompare:(NSString *)s { return [self compare:s options:NSCaseInsensitiveSearch]; }
- (NSComparisonResult)localizedCaseInsensitiveCompare:(NSString *)s { return [self caseInsensitiveCompare:s]; }
- (NSComparisonResult)localizedCompare:(NSString *)s { return [self caseInsensitiveCompare:s] ?: -[self compare:s]; }
- (NSComparisonResult)localizedStandardCompare:(NSString *)s { return [self compare:s options:NSCaseInsensitiveSearch | NSNumericSearch]; }
- (NSRange)rangeOfString:(NSString *)s { return [self rangeOfString:s options:0]; }
- (NSRange)rangeOfString:(NSString *)s options:(NSStringCompareOptions)o { return [self rangeOfString:s options:o range:NSMakeRange(0, self.length)]; }
- (BOOL)containsString:(NSString *)s { return [self rangeOfString:s].length; }
- (BOOL)hasPrefix:(NSString *)s { return [self rangeOfString:s options:NSAnchoredSearch].length; }
- (BOOL)hasSuffix:(NSString *)s { return [self rangeOfString:s options:NSAnchoredSearch | NSBackwardsSearch].length; }
- (NSRange)rangeOfCharacterFromSet:(NSCharacterSet *)set { return [self rangeOfCharacterFromSet:set options:0]; }
- (NSRange)rangeOfCharacterFromSet:(NSCharacterSet *)set options:(NSStringCompareOptions)o { return [self rangeOfCharacterFromSet:set options:o range:NSMakeRange(0, self.length)]; }
- (NSRange)rangeOfCharacterFromSet:(NSCharacterSet *)set options:(NSStringCompareOptions)o range:(NSRange)r {
    for (NSUInteger n = 0; n < r.length && !(n && o & NSAnchoredSearch); n++) {
        NSUInteger i = o & NSBackwardsSearch ? NSMaxRange(r) - 1 - n : r.location + n;
        if ([set characterIsMember:[self characterAtIndex:i]]) return NSMakeRange(i, 1);
    }
    return NSMakeRange(NSNotFound, 0);
}

static void __check_index(NSString *s, SEL sel, NSUInteger i) {
    if (i > s.length) [NSException raise:NSRangeException format:@"*** -[%@ %s]: Index %lu out of bounds; string length %lu", s.class, sel, i, s.length];
}
- (NSString *)substringFromIndex:(NSUInteger)i { __check_index(self, _cmd, i); return [self substringWithRange:NSMakeRange(i, self.length - i)]; }
- (NSString *)substringToIndex:(NSUInteger)i { __check_index(self, _cmd, i); return [self substringWithRange:NSMakeRange(0, i)]; }
- (NSString *)stringByReplacingCharactersInRange:(NSRange)r withString:(NSString *)with {
    NSMutableString *s = self.mutableCopy;
    [s replaceCharactersInRange:r withString:with];
    return s.copy;
}
- (NSString *)stringByReplacingOccurrencesOfString:(NSString *)old withString:(NSString *)with {
    return [self stringByReplacingOccurrencesOfString:old withString:with options:0 range:NSMakeRange(0, self.length)];
}
- (NSString *)stringByReplacingOccurrencesOfString:(NSString *)old withString:(NSString *)with options:(NSStringCompareOptions)o range:(NSRange)r {
    NSMutableString *s = self.mutableCopy;
    [s replaceOccurrencesOfString:old withString:with options:o range:r];
    return s.copy;
}
- (NSString *)stringByTrimmingCharactersInSet:(NSCharacterSet *)set {
    NSUInteger from = 0, to = self.length;
    while (from < to && [set characterIsMember:[self characterAtIndex:from]]) from++;
    while (from < to && [set characterIsMember:[self characterAtIndex:to - 1]]) to--;
    return [self substringWithRange:NSMakeRange(from, to - from)];
}
- (NSString *)stringByPaddingToLength:(NSUInteger)length withString:(NSString *)pad startingAtIndex:(NSUInteger)i {
    NSMutableString *s = self.mutableCopy;
    for (; s.length < length; i++) [s appendString:[pad substringWithRange:NSMakeRange(i % pad.length, 1)]];
    return [s substringToIndex:length];
}
- (NSArray<NSString *> *)componentsSeparatedByString:(NSString *)separator {
    NSMutableArray *parts = [NSMutableArray new];
    NSUInteger from = 0;
    for (NSRange r; (r = [self rangeOfString:separator options:0 range:NSMakeRange(from, self.length - from)]).length; from = NSMaxRange(r))
        [parts addObject:[self substringWithRange:NSMakeRange(from, r.location - from)]];
    [parts addObject:[self substringFromIndex:from]];
    return parts;
}
- (NSArray<NSString *> *)componentsSeparatedByCharactersInSet:(NSCharacterSet *)set {
    NSMutableArray *parts = [NSMutableArray new];
    for (NSUInteger from = 0, i = 0; i <= self.length; i++)
        if (i == self.length || [set characterIsMember:[self characterAtIndex:i]])
            [parts addObject:[self substringWithRange:NSMakeRange(from, i - from)]], from = i + 1;
    return parts;
}

static NSString *__without_last_slash(NSString *path) { return path.length > 1 && [path hasSuffix:@"/"] ? [path substringToIndex:path.length - 1] : path; }
- (NSString *)lastPathComponent { return [self isEqual:@"/"] ? self : [__without_last_slash(self) componentsSeparatedByString:@"/"].lastObject; }
- (BOOL)isAbsolutePath { return [self hasPrefix:@"/"] || [self hasPrefix:@"~"]; }
- (NSString *)pathExtension {
    NSUInteger dot = [self.lastPathComponent rangeOfString:@"." options:NSBackwardsSearch].location;
    return dot == NSNotFound || dot == 0 ? @"" : [self.lastPathComponent substringFromIndex:dot + 1];
}
- (NSString *)stringByDeletingPathExtension {
    NSString *path = __without_last_slash(self);
    return self.pathExtension.length ? [path substringToIndex:path.length - self.pathExtension.length - 1] : path;
}
- (NSString *)stringByDeletingLastPathComponent {
    NSUInteger slash = [__without_last_slash(self) rangeOfString:@"/" options:NSBackwardsSearch].location;
    return slash == NSNotFound ? @"" : [self substringToIndex:MAX(slash, 1)];
}
- (NSString *)stringByAppendingPathComponent:(NSString *)part {
    return self.length ? [[NSString stringWithFormat:@"%@/%@", __without_last_slash(self), part] stringByReplacingOccurrencesOfString:@"//" withString:@"/"] : part;
}
- (NSString *)stringByAppendingPathExtension:(NSString *)extension { return [__without_last_slash(self) stringByAppendingFormat:@".%@", extension]; }
@end

@implementation NSMutableString
+ (NSMutableString *)stringWithCapacity:(NSUInteger)n { return [self new]; }
- (NSMutableString *)initWithCapacity:(NSUInteger)n { return [self init]; }
- (void)setString:(NSString *)s { [self replaceCharactersInRange:NSMakeRange(0, self.length) withString:s]; }
- (void)insertString:(NSString *)s atIndex:(NSUInteger)i { [self replaceCharactersInRange:NSMakeRange(i, 0) withString:s]; }
- (void)deleteCharactersInRange:(NSRange)r { [self replaceCharactersInRange:r withString:@""]; }
- (NSUInteger)replaceOccurrencesOfString:(NSString *)old withString:(NSString *)with options:(NSStringCompareOptions)o range:(NSRange)rest {
    NSUInteger count = 0;
    for (NSRange r; (r = [self rangeOfString:old options:o & ~NSBackwardsSearch range:rest]).length; count++) {
        [self replaceCharactersInRange:r withString:with];
        rest = NSMakeRange(r.location + with.length, NSMaxRange(rest) - NSMaxRange(r));
    }
    return count;
}
@end
