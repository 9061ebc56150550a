// Dates, in C and in Foundation.
#import <Foundation/Foundation.h>

int main(void) {
    char text[80];
    time_t t = 1709251199;
    struct tm tm = *localtime(&t);
    strftime(text, sizeof text, "%A %F %I:%M:%S %p, day %j, 100%%", &tm);
    puts(text); //> Thursday 2024-02-29 11:59:59 PM, day 060, 100%
    tm.tm_sec++, t = mktime(&tm);
    printf("%d %zu %s", tm.tm_mday, strftime(text, 4, "%Y", &tm), ctime(&t)); //> 1 0 Fri Mar  1 00:00:00 2024

    NSCalendar *calendar = NSCalendar.currentCalendar;
    NSDateComponents *c = [NSDateComponents new];
    c.year = 2024, c.month = 1, c.day = 31, c.hour = 20;
    NSDate *start = [calendar dateFromComponents:c], *end = [NSDate dateWithNaturalLanguageString:@"12/29/2025"];
    NSLog(@"%@", [calendar dateByAddingUnit:NSCalendarUnitMonth value:1 toDate:start options:0]); //> 2024-02-29 20:00:00 +0000
    NSCalendarUnit units = NSCalendarUnitYear | NSCalendarUnitMonth | NSCalendarUnitDay | NSCalendarUnitHour;
    c = [calendar components:units fromDate:start toDate:end options:0];
    NSLog(@"%ld %ld %ld %ld %d", c.year, c.month, c.day, c.hour, c.minute == NSDateComponentUndefined); //> 1 10 28 16 1
    c = [calendar components:NSCalendarUnitDay | NSCalendarUnitWeekOfYear fromDate:end toDate:start options:0];
    NSLog(@"%ld %ld", c.weekOfYear, c.day); //> -99 -4
    NSLog(@"%@", [calendar dateByAddingComponents:c toDate:end options:0]); //> 2024-02-01 12:00:00 +0000
    c = [calendar components:NSCalendarUnitWeekday | NSCalendarUnitWeekdayOrdinal | NSCalendarUnitWeekOfMonth | NSCalendarUnitWeekOfYear fromDate:end];
    NSLog(@"%ld %ld %ld %ld", c.weekday, c.weekdayOrdinal, c.weekOfMonth, c.weekOfYear); //> 2 5 5 1
    NSLog(@"%lu %d", [calendar rangeOfUnit:NSCalendarUnitDay inUnit:NSCalendarUnitMonth forDate:end].length, [calendar isDateInToday:start]); //> 31 0

    NSDateFormatter *formatter = [NSDateFormatter new];
    formatter.locale = [NSLocale localeWithLocaleIdentifier:@"en_US_POSIX"];
    formatter.timeZone = calendar.timeZone = [NSTimeZone timeZoneForSecondsFromGMT:19800];
    NSLog(@"%@, %@", calendar.timeZone, [calendar startOfDayForDate:start]); //> GMT+0530 (GMT+5:30) offset 19800, 2024-01-31 18:30:00 +0000
    NSLog(@"%@", NSTimeZone.localTimeZone); //> Local Time Zone (GMT (GMT) offset 0)
    formatter.dateFormat = @"YYYY yyyy HH:mm Z";
    NSLog(@"%@", [formatter stringFromDate:end]); //> 2026 2025 17:30 +0530
    formatter.dateFormat = @"yyyy-MM-dd";
    NSLog(@"%@", [formatter dateFromString:@"2024-01-01"]); //> 2023-12-31 18:30:00 +0000

    NSDate *bridged = CFBridgingRelease(CFDateCreate(NULL, 86400.5));
    CFGregorianDate g = CFAbsoluteTimeGetGregorianDate(CFDateGetAbsoluteTime((__bridge CFDateRef)bridged), NULL);
    NSLog(@"%d %d %d %g", g.year, g.month, g.day, g.second); //> 2001 1 2 0.5
    [NSThread sleepUntilDate:[[NSDate alloc] initWithTimeInterval:100 sinceDate:start = NSDate.date]];
    NSLog(@"%d", start.timeIntervalSinceNow < -99); //> 1
    return 0;
}
