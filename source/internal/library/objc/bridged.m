// The few objects of Core Foundation that courses use to teach bridging.

typedef const void *CFAllocatorRef, *CFUUIDRef, *CFDateRef, *CFDictionaryRef, *CFTimeZoneRef;
#define kCFAllocatorDefault NULL

CFUUIDRef CFUUIDCreate(CFAllocatorRef allocator) { return CFBridgingRetain([NSUUID new]); }
CFStringRef CFUUIDCreateString(CFAllocatorRef allocator, CFUUIDRef uuid) { return CFBridgingRetain([(__bridge NSUUID *)uuid UUIDString]); }

CFDateRef CFDateCreate(CFAllocatorRef allocator, CFAbsoluteTime t) { return CFBridgingRetain([[NSDate alloc] initWithTimeIntervalSince1970:t + NSTimeIntervalSince1970]); }
CFAbsoluteTime CFDateGetAbsoluteTime(CFDateRef date) { return [(__bridge NSDate *)date timeIntervalSinceReferenceDate]; }

typedef struct { SInt32 year; SInt8 month, day, hour, minute; double second; } CFGregorianDate;
CFGregorianDate CFAbsoluteTimeGetGregorianDate(CFAbsoluteTime t, CFTimeZoneRef zone) {
    if (zone) __lacks("a CFTimeZone");
    time_t whole = floor(t) + NSTimeIntervalSince1970;
    struct tm tm;
    gmtime_r(&whole, &tm);
    return (CFGregorianDate){tm.tm_year + 1900, tm.tm_mon + 1, tm.tm_mday, tm.tm_hour, tm.tm_min, tm.tm_sec + t - floor(t)};
}

CFDictionaryRef CGRectCreateDictionaryRepresentation(CGRect r) {
    return CFBridgingRetain((@{@"X": @(r.origin.x), @"Y": @(r.origin.y), @"Width": @(r.size.width), @"Height": @(r.size.height)}));
}
