// The calendar functions of time.h. Local time is UTC.

struct tm { int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst; long tm_gmtoff; char *tm_zone; };

struct tm *gmtime_r(const time_t *t, struct tm *to) {
    *to = (struct tm){.tm_zone = "UTC"};
    __split_time(*t, &to->tm_sec);
    return to;
}
struct tm *gmtime(const time_t *t) { static struct tm shared; return gmtime_r(t, &shared); }
struct tm *localtime_r(const time_t *t, struct tm *to) { return gmtime_r(t, to); }
struct tm *localtime(const time_t *t) { static struct tm shared; return gmtime_r(t, &shared); }
time_t timegm(struct tm *tm) {
    time_t t = __join_time(tm->tm_year + 1900L, tm->tm_mon + 1L, tm->tm_mday) + tm->tm_hour * 3600L + tm->tm_min * 60L + tm->tm_sec;
    gmtime_r(&t, tm);
    return t;
}
time_t mktime(struct tm *tm) { return timegm(tm); }
double difftime(time_t later, time_t earlier) { return later - earlier; }

static NSString *__time_text(const char *format, const struct tm *tm) {
    static const char *days[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
    static const char *months[] = {"January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December"};
    NSMutableString *s = [NSMutableString new];
    for (size_t plain; [s appendFormat:@"%.*s", (int)(plain = strcspn(format, "%")), format], format[plain]; format += plain + 2)
        switch (format[plain + 1]) {
        case 'Y': [s appendFormat:@"%04d", tm->tm_year + 1900]; break;
        case 'y': [s appendFormat:@"%02d", (tm->tm_year + 1900) % 100]; break;
        case 'm': [s appendFormat:@"%02d", tm->tm_mon + 1]; break;
        case 'd': [s appendFormat:@"%02d", tm->tm_mday]; break;
        case 'e': [s appendFormat:@"%2d", tm->tm_mday]; break;
        case 'j': [s appendFormat:@"%03d", tm->tm_yday + 1]; break;
        case 'w': [s appendFormat:@"%d", tm->tm_wday]; break;
        case 'H': [s appendFormat:@"%02d", tm->tm_hour]; break;
        case 'I': [s appendFormat:@"%02d", tm->tm_hour % 12 ?: 12]; break;
        case 'M': [s appendFormat:@"%02d", tm->tm_min]; break;
        case 'S': [s appendFormat:@"%02d", tm->tm_sec]; break;
        case 'A': [s appendFormat:@"%s", days[tm->tm_wday]]; break;
        case 'a': [s appendFormat:@"%.3s", days[tm->tm_wday]]; break;
        case 'B': [s appendFormat:@"%s", months[tm->tm_mon]]; break;
        case 'b': [s appendFormat:@"%.3s", months[tm->tm_mon]]; break;
        case 'p': [s appendString:tm->tm_hour < 12 ? @"AM" : @"PM"]; break;
        case 'c': [s appendString:__time_text("%a %b %e %T %Y", tm)]; break;
        case 'F': [s appendString:__time_text("%Y-%m-%d", tm)]; break;
        case 'D': case 'x': [s appendString:__time_text("%m/%d/%y", tm)]; break;
        case 'T': case 'X': [s appendString:__time_text("%H:%M:%S", tm)]; break;
        case 'R': [s appendString:__time_text("%H:%M", tm)]; break;
        case 'Z': [s appendString:@"UTC"]; break;
        case 'z': [s appendString:@"+0000"]; break;
        case '%': [s appendString:@"%"]; break;
        default: __lacks([NSString stringWithFormat:@"strftime's %.2s", format + plain].UTF8String);
        }
    return s;
}
size_t strftime(char *to, size_t size, const char *format, const struct tm *tm) {
    @autoreleasepool { size_t n = strlcpy(to, __time_text(format, tm).UTF8String, size); return n < size ? n : 0; }
}
char *asctime(const struct tm *tm) { static char shared[72]; strftime(shared, sizeof shared, "%c\n", tm); return shared; }
char *ctime(const time_t *t) { return asctime(localtime(t)); }
