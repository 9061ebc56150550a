// The Gregorian calendar as the United States have it, in time zones of a fixed offset.

@interface NSLocale : NSObject
@property (readonly, copy) NSString *localeIdentifier;
@end
@implementation NSLocale
+ (NSLocale *)currentLocale { return [self localeWithLocaleIdentifier:@"en_US"]; }
+ (instancetype)localeWithLocaleIdentifier:(NSString *)name { return [[self alloc] initWithLocaleIdentifier:name]; }
- (instancetype)initWithLocaleIdentifier:(NSString *)name { _localeIdentifier = name.copy; return self; }
- (NSUInteger)hash { return _localeIdentifier.hash; }
- (BOOL)isEqual:(id)other { return [other isKindOfClass:NSLocale.class] && [_localeIdentifier isEqual:[other localeIdentifier]]; }
static void __need_english(NSLocale *locale) {
    if (locale && ![locale.localeIdentifier hasPrefix:@"en_US"]) __lacks([@"the locale " stringByAppendingString:locale.localeIdentifier].UTF8String);
}
@end

@interface NSTimeZone : NSObject <NSCopying>
@property (readonly) NSInteger secondsFromGMT;
@end
@interface __NSLocalTimeZone : NSTimeZone @end
@implementation __NSLocalTimeZone
- (NSString *)description { return [NSString stringWithFormat:@"Local Time Zone (%@)", NSTimeZone.defaultTimeZone]; }
@end

@implementation NSTimeZone
+ (NSTimeZone *)systemTimeZone { return [self timeZoneForSecondsFromGMT:0]; }
+ (NSTimeZone *)defaultTimeZone { return self.systemTimeZone; }
+ (NSTimeZone *)localTimeZone { return [__NSLocalTimeZone new]; }
+ (instancetype)timeZoneForSecondsFromGMT:(NSInteger)seconds {
    if (seconds % 60) __lacks("a time zone whose offset is not in whole minutes");
    NSTimeZone *zone = [self new];
    zone->_secondsFromGMT = seconds;
    return labs(seconds) > 18 * 3600 ? nil : zone;
}
+ (instancetype)timeZoneWithName:(NSString *)name {
    if (![name isEqual:@"UTC"] && ![name isEqual:@"GMT"]) __lacks([NSString stringWithFormat:@"the time zone %@", name].UTF8String);
    return self.systemTimeZone;
}
+ (instancetype)timeZoneWithAbbreviation:(NSString *)name { return [self timeZoneWithName:name]; }
- (NSInteger)secondsFromGMTForDate:(NSDate *)date { return _secondsFromGMT; }
- (BOOL)isDaylightSavingTime { return NO; }
- (NSString *)name { return _secondsFromGMT ? __date_text(0, @"'GMT'Z", _secondsFromGMT) : @"GMT"; }
- (NSString *)abbreviation {
    long minutes = labs(_secondsFromGMT) / 60;
    return [NSString stringWithFormat:minutes % 60 ? @"GMT%c%ld:%02ld" : minutes ? @"GMT%c%ld" : @"GMT", _secondsFromGMT < 0 ? '-' : '+', minutes / 60, minutes % 60];
}
- (NSString *)description { return [NSString stringWithFormat:@"%@ (%@) offset %ld", self.name, self.abbreviation, _secondsFromGMT]; }
- (NSUInteger)hash { return _secondsFromGMT; }
- (BOOL)isEqual:(id)other { return [other isKindOfClass:NSTimeZone.class] && _secondsFromGMT == [other secondsFromGMT]; }
- (id)copyWithZone:(NSZone *)zone { return self; }
@end

@implementation NSDateFormatter
- (NSTimeZone *)timeZone { return [NSTimeZone timeZoneForSecondsFromGMT:_offset]; }
- (void)setTimeZone:(NSTimeZone *)zone { _offset = zone.secondsFromGMT; }
- (void)setLocale:(NSLocale *)locale { __need_english(locale); }
@end

typedef enum : NSUInteger {
    NSCalendarUnitEra = 2, NSCalendarUnitYear = 4, NSCalendarUnitMonth = 8, NSCalendarUnitDay = 16, NSCalendarUnitHour = 32, NSCalendarUnitMinute = 64,
    NSCalendarUnitSecond = 128, NSCalendarUnitWeekday = 512, NSCalendarUnitWeekdayOrdinal = 1024, NSCalendarUnitWeekOfMonth = 4096, NSCalendarUnitWeekOfYear = 8192,
    NSEraCalendarUnit = 2, NSYearCalendarUnit = 4, NSMonthCalendarUnit = 8, NSDayCalendarUnit = 16, NSHourCalendarUnit = 32, NSMinuteCalendarUnit = 64,
    NSSecondCalendarUnit = 128, NSWeekCalendarUnit = 256, NSWeekdayCalendarUnit = 512, NSWeekdayOrdinalCalendarUnit = 1024
} NSCalendarUnit;
typedef NSUInteger NSCalendarOptions;
typedef NSString *NSCalendarIdentifier;
enum : NSInteger { NSDateComponentUndefined = NSIntegerMax, NSUndefinedDateComponent = NSIntegerMax };
NSString *const NSCalendarIdentifierGregorian = @"gregorian", *const NSGregorianCalendar = @"gregorian";

// Each unit is one bit, and its value is kept at that bit's position.
@interface NSDateComponents : NSObject { NSInteger _values[14]; } @end
@implementation NSDateComponents
- (instancetype)init { for (int i = 0; i < 14; i++) _values[i] = NSDateComponentUndefined; return self; }
- (NSInteger)valueForComponent:(NSCalendarUnit)unit { return _values[lround(log2(unit))]; }
- (void)setValue:(NSInteger)value forComponent:(NSCalendarUnit)unit { _values[lround(log2(unit))] = value; }
#define __component(getter, setter, unit) \
    - (NSInteger)getter { return [self valueForComponent:unit]; } \
    - (void)setter:(NSInteger)value { [self setValue:value forComponent:unit]; }
__component(era, setEra, NSCalendarUnitEra)
__component(year, setYear, NSCalendarUnitYear)
__component(month, setMonth, NSCalendarUnitMonth)
__component(day, setDay, NSCalendarUnitDay)
__component(hour, setHour, NSCalendarUnitHour)
__component(minute, setMinute, NSCalendarUnitMinute)
__component(second, setSecond, NSCalendarUnitSecond)
__component(week, setWeek, NSWeekCalendarUnit)
__component(weekday, setWeekday, NSCalendarUnitWeekday)
__component(weekdayOrdinal, setWeekdayOrdinal, NSCalendarUnitWeekdayOrdinal)
__component(weekOfMonth, setWeekOfMonth, NSCalendarUnitWeekOfMonth)
__component(weekOfYear, setWeekOfYear, NSCalendarUnitWeekOfYear)
- (BOOL)isEqual:(NSDateComponents *)other { return [other isKindOfClass:NSDateComponents.class] && !memcmp(_values, other->_values, sizeof _values); }
- (NSUInteger)hash { return self.day; }
- (NSString *)description { __lacks("-[NSDateComponents description]"); return nil; }
@end

@interface NSCalendar : NSObject
@property (copy) NSTimeZone *timeZone;
@end
@implementation NSCalendar
+ (NSCalendar *)currentCalendar { return [self calendarWithIdentifier:NSCalendarIdentifierGregorian]; }
+ (NSCalendar *)calendarWithIdentifier:(NSString *)name { return [[self alloc] initWithCalendarIdentifier:name]; }
- (id)initWithCalendarIdentifier:(NSString *)name {
    if (![name isEqual:NSCalendarIdentifierGregorian]) __lacks([NSString stringWithFormat:@"the calendar %@", name].UTF8String);
    _timeZone = NSTimeZone.defaultTimeZone;
    return self;
}
- (NSString *)calendarIdentifier { return NSCalendarIdentifierGregorian; }
- (NSUInteger)firstWeekday { return 1; }
- (void)setLocale:(NSLocale *)locale { __need_english(locale); }

static NSInteger __defined_or(NSInteger value, NSInteger otherwise) { return value == NSDateComponentUndefined ? otherwise : value; }
static int __days_in_month(long year, long month) { return (__join_time(year, month + 1, 1) - __join_time(year, month, 1)) / 86400; }
static NSDate *__gregorian(NSDate *date) {
    if (!date) __lacks("a nil date in NSCalendar");
    if (date.timeIntervalSince1970 < __join_time(1583, 1, 1)) __lacks("a date before 1583, when NSCalendar is Julian,");
    return date;
}
static struct tm __fields(NSCalendar *calendar, NSDate *date) {
    time_t local = floor(__gregorian(date).timeIntervalSince1970) + calendar.timeZone.secondsFromGMT;
    struct tm tm;
    return *gmtime_r(&local, &tm);
}
// __months_on keeps the day of the month, or takes the last one of a shorter month.
static NSDate *__months_on(NSCalendar *calendar, NSDate *date, long months) {
    struct tm tm = __fields(calendar, date);
    long year = tm.tm_year + 1900, month = tm.tm_mon + 1;
    return [date dateByAddingTimeInterval:__join_time(year, month + months, MIN(tm.tm_mday, __days_in_month(year, month + months))) - __join_time(year, month, tm.tm_mday)];
}
static long __seconds_in(NSCalendarUnit unit) {
    switch (unit) {
    case NSWeekCalendarUnit: case NSCalendarUnitWeekOfMonth: case NSCalendarUnitWeekOfYear: return 7 * 86400;
    case NSCalendarUnitDay: return 86400;
    case NSCalendarUnitHour: return 3600;
    case NSCalendarUnitMinute: return 60;
    case NSCalendarUnitSecond: return 1;
    }
    __lacks([NSString stringWithFormat:@"arithmetic with the calendar unit %lu", unit].UTF8String);
    return 0;
}

- (NSInteger)component:(NSCalendarUnit)unit fromDate:(NSDate *)date {
    struct tm tm = __fields(self, date);
    switch (unit) {
    case NSCalendarUnitEra: return 1;
    case NSCalendarUnitYear: return tm.tm_year + 1900;
    case NSCalendarUnitMonth: return tm.tm_mon + 1;
    case NSCalendarUnitDay: return tm.tm_mday;
    case NSCalendarUnitHour: return tm.tm_hour;
    case NSCalendarUnitMinute: return tm.tm_min;
    case NSCalendarUnitSecond: return tm.tm_sec;
    case NSCalendarUnitWeekday: return tm.tm_wday + 1;
    case NSCalendarUnitWeekdayOrdinal: return (tm.tm_mday + 6) / 7;
    case NSCalendarUnitWeekOfMonth: return (tm.tm_mday + 12 - tm.tm_wday) / 7;
    case NSCalendarUnitWeekOfYear: case NSWeekCalendarUnit: // a week belongs to the year of its Saturday
        return __fields(self, [date dateByAddingTimeInterval:(6 - tm.tm_wday) * 86400]).tm_yday / 7 + 1;
    }
    __lacks([NSString stringWithFormat:@"the calendar unit %lu", unit].UTF8String);
    return 0;
}
- (NSDateComponents *)components:(NSCalendarUnit)units fromDate:(NSDate *)date {
    NSDateComponents *all = [NSDateComponents new];
    for (; units; units &= units - 1) [all setValue:[self component:units & -units fromDate:date] forComponent:units & -units];
    return all;
}
- (NSDate *)dateFromComponents:(NSDateComponents *)c {
    for (NSCalendarUnit unit = NSWeekCalendarUnit; unit <= NSCalendarUnitWeekOfYear && c.day == NSDateComponentUndefined; unit *= 2)
        if ([c valueForComponent:unit] != NSDateComponentUndefined) __lacks("a date from a week or a weekday");
    long day = __join_time(__defined_or(c.era, 1) ? __defined_or(c.year, 1) : 0, __defined_or(c.month, 1), __defined_or(c.day, 1));
    long time = __defined_or(c.hour, 0) * 3600 + __defined_or(c.minute, 0) * 60 + __defined_or(c.second, 0);
    return __gregorian([NSDate dateWithTimeIntervalSince1970:day + time - _timeZone.secondsFromGMT]);
}
- (NSDate *)dateByAddingUnit:(NSCalendarUnit)unit value:(NSInteger)n toDate:(NSDate *)date options:(NSCalendarOptions)options {
    if (options) __lacks("an option of NSCalendar");
    if (unit == NSCalendarUnitYear || unit == NSCalendarUnitMonth) return __gregorian(__months_on(self, date, unit == NSCalendarUnitYear ? 12 * n : n));
    return [date dateByAddingTimeInterval:n * __seconds_in(unit)];
}
- (NSDate *)dateByAddingComponents:(NSDateComponents *)c toDate:(NSDate *)date options:(NSCalendarOptions)options {
    for (NSCalendarUnit unit = NSCalendarUnitEra; unit <= NSCalendarUnitWeekOfYear; unit *= 2)
        if (__defined_or([c valueForComponent:unit], 0)) date = [self dateByAddingUnit:unit value:[c valueForComponent:unit] toDate:date options:options];
    return date;
}
- (NSDateComponents *)components:(NSCalendarUnit)units fromDate:(NSDate *)from toDate:(NSDate *)to options:(NSCalendarOptions)options {
    if (options) __lacks("an option of NSCalendar");
    NSDateComponents *all = [NSDateComponents new];
    struct tm a = __fields(self, from), b = __fields(self, to);
    long months = (b.tm_year - a.tm_year) * 12 + b.tm_mon - a.tm_mon, sign = [to compare:from];
    if (months && [__months_on(self, from, months) compare:to] == sign) months -= sign;
    long years = units & NSCalendarUnitYear ? months / 12 : 0;
    months = units & NSCalendarUnitMonth ? months - 12 * years : 0;
    if (units & NSCalendarUnitYear) all.year = years;
    if (units & NSCalendarUnitMonth) all.month = months;
    long rest = [to timeIntervalSinceDate:__months_on(self, from, 12 * years + months)];
    // The weeks have higher bits than the days, and must come first.
    for (NSCalendarUnit unit, left = units & ~(NSCalendarUnitYear | NSCalendarUnitMonth); left; left -= unit) {
        unit = left & ~255 ?: left, unit &= -unit;
        [all setValue:rest / __seconds_in(unit) forComponent:unit];
        rest %= __seconds_in(unit);
    }
    return all;
}
- (NSRange)rangeOfUnit:(NSCalendarUnit)smaller inUnit:(NSCalendarUnit)larger forDate:(NSDate *)date {
    if (smaller != NSCalendarUnitDay || larger != NSCalendarUnitMonth) __lacks("rangeOfUnit:inUnit:forDate: for other than the days of a month");
    struct tm tm = __fields(self, date);
    return NSMakeRange(1, __days_in_month(tm.tm_year + 1900, tm.tm_mon + 1));
}
- (NSDate *)startOfDayForDate:(NSDate *)date { return [self dateFromComponents:[self components:NSCalendarUnitYear | NSCalendarUnitMonth | NSCalendarUnitDay fromDate:date]]; }
- (BOOL)isDate:(NSDate *)a inSameDayAsDate:(NSDate *)b { return [[self startOfDayForDate:a] isEqual:[self startOfDayForDate:b]]; }
- (BOOL)isDateInToday:(NSDate *)date { return [self isDate:date inSameDayAsDate:NSDate.date]; }
@end
