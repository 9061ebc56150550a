// Dates. The local time zone is UTC.

@interface NSDate : NSObject <NSCopying>
@property (readonly) NSTimeInterval timeIntervalSince1970;
@end
@implementation NSDate
static const NSTimeInterval NSTimeIntervalSince1970 = 978307200;
CFAbsoluteTime CFAbsoluteTimeGetCurrent(void) { return __clock() - NSTimeIntervalSince1970; }
- (instancetype)init { return [self initWithTimeIntervalSince1970:__clock()]; }
- (instancetype)initWithTimeIntervalSince1970:(NSTimeInterval)t { _timeIntervalSince1970 = t; return self; }
- (instancetype)initWithTimeIntervalSinceNow:(NSTimeInterval)t { return [self initWithTimeIntervalSince1970:__clock() + t]; }
- (instancetype)initWithTimeInterval:(NSTimeInterval)t sinceDate:(NSDate *)date { return [self initWithTimeIntervalSince1970:date.timeIntervalSince1970 + t]; }
+ (instancetype)dateWithTimeIntervalSinceReferenceDate:(NSTimeInterval)t { return [self dateWithTimeIntervalSince1970:t + NSTimeIntervalSince1970]; }
+ (id)dateWithNaturalLanguageString:(NSString *)text {
    double midnight = __date_seconds(text, @"M/d/yyyy", 0);
    if (isnan(midnight)) __lacks("a date in natural language, other than month/day/year,");
    return [self dateWithTimeIntervalSince1970:midnight + 12 * 3600];
}
+ (instancetype)date { return [self new]; }
+ (instancetype)now { return [self new]; }
+ (instancetype)dateWithTimeIntervalSince1970:(NSTimeInterval)t { return [[self alloc] initWithTimeIntervalSince1970:t]; }
+ (instancetype)dateWithTimeIntervalSinceNow:(NSTimeInterval)t { return [[self alloc] initWithTimeIntervalSinceNow:t]; }
+ (instancetype)dateWithTimeInterval:(NSTimeInterval)t sinceDate:(NSDate *)date { return [date dateByAddingTimeInterval:t]; }
+ (NSDate *)distantPast { return [self dateWithTimeIntervalSince1970:-62135769600]; }
- (NSDate *)earlierDate:(NSDate *)other { return [self compare:other] > 0 ? other : self; }
- (NSDate *)laterDate:(NSDate *)other { return [self compare:other] < 0 ? other : self; }
+ (NSDate *)distantFuture { return [self dateWithTimeIntervalSince1970:64092211200]; }
+ (NSTimeInterval)timeIntervalSinceReferenceDate { return CFAbsoluteTimeGetCurrent(); }
- (NSTimeInterval)timeIntervalSinceReferenceDate { return _timeIntervalSince1970 - NSTimeIntervalSince1970; }
- (NSTimeInterval)timeIntervalSinceNow { return _timeIntervalSince1970 - __clock(); }
- (NSTimeInterval)timeIntervalSinceDate:(NSDate *)other { return _timeIntervalSince1970 - other.timeIntervalSince1970; }
- (instancetype)dateByAddingTimeInterval:(NSTimeInterval)t { return [NSDate dateWithTimeIntervalSince1970:_timeIntervalSince1970 + t]; }
- (NSComparisonResult)compare:(NSDate *)other { return [@(_timeIntervalSince1970) compare:@(other.timeIntervalSince1970)]; }
- (BOOL)isEqualToDate:(NSDate *)other { return other && ![self compare:other]; }
- (BOOL)isEqual:(id)other { return [other isKindOfClass:NSDate.class] && [self isEqualToDate:other]; }
- (NSUInteger)hash { return _timeIntervalSince1970; }
- (id)copyWithZone:(NSZone *)zone { return self; }
- (NSString *)description { return __date_text(_timeIntervalSince1970, @"yyyy-MM-dd HH:mm:ss Z", 0); }
@end

CFTimeInterval CACurrentMediaTime(void) { return CFAbsoluteTimeGetCurrent(); }

@interface NSDateFormatter : NSObject { NSInteger _offset; }
@property (copy) NSString *dateFormat;
@end
@implementation NSDateFormatter
- (NSString *)stringFromDate:(NSDate *)date { return date ? __date_text(date.timeIntervalSince1970, _dateFormat ?: @"", _offset) : nil; }
- (NSDate *)dateFromString:(NSString *)text {
    double seconds = __date_seconds(text ?: @"", _dateFormat ?: @"", _offset);
    return isnan(seconds) ? nil : [NSDate dateWithTimeIntervalSince1970:seconds];
}
@end
