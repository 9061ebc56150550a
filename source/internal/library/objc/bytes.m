// Data that is edited in place or not copied, and the order of bytes.

@interface __NSBorrowedData : NSData @end
@implementation __NSBorrowedData
- (void)dealloc { _bytes = NULL; } // so that NSData does not free them
@end

@implementation NSData
+ (instancetype)dataWithBytesNoCopy:(void *)bytes length:(NSUInteger)length { return [self dataWithBytesNoCopy:bytes length:length freeWhenDone:YES]; }
+ (instancetype)dataWithBytesNoCopy:(void *)bytes length:(NSUInteger)length freeWhenDone:(BOOL)frees {
    if (self != NSData.class) { // mutable data copies all the same
        id copy = [self dataWithBytes:bytes length:length];
        if (frees) free(bytes);
        return copy;
    }
    NSData *data = frees ? [NSData new] : [__NSBorrowedData new];
    data->_bytes = bytes, data->_length = length;
    return data;
}
@end

@implementation NSMutableData
- (void)increaseLengthBy:(NSUInteger)more { self.length += more; }
- (void)resetBytesInRange:(NSRange)r { [self replaceBytesInRange:r withBytes:[NSMutableData dataWithLength:r.length].bytes]; }
- (void)replaceBytesInRange:(NSRange)r withBytes:(const void *)bytes {
    [self replaceBytesInRange:NSMakeRange(r.location, MIN(r.length, _length - r.location)) withBytes:bytes length:r.length];
}
- (void)replaceBytesInRange:(NSRange)r withBytes:(const void *)bytes length:(NSUInteger)length {
    if (r.location > _length || r.length > _length - r.location)
        [NSException raise:NSRangeException format:@"*** -[NSConcreteMutableData %s]: range %@ exceeds data length %lu", _cmd, NSStringFromRange(r), _length];
    NSMutableData *tail = [NSMutableData dataWithBytes:bytes length:length];
    [tail appendBytes:(char *)_bytes + NSMaxRange(r) length:_length - NSMaxRange(r)];
    self.length = r.location;
    [self appendData:tail];
}
@end

enum { NS_UnknownByteOrder, NS_LittleEndian, NS_BigEndian };
long NSHostByteOrder(void) { return NS_LittleEndian; }
#define __swaps(name, type) \
    type NSSwap##name(type n) { type swapped = 0; for (int i = 0; i < sizeof n; i++, n >>= 8) swapped = swapped << 8 | n & 255; return swapped; } \
    type NSSwapHost##name##ToBig(type n) { return NSSwap##name(n); } \
    type NSSwapBig##name##ToHost(type n) { return NSSwap##name(n); } \
    type NSSwapHost##name##ToLittle(type n) { return n; } \
    type NSSwapLittle##name##ToHost(type n) { return n; }
__swaps(Short, unsigned short)
__swaps(Int, unsigned)
__swaps(Long, unsigned long)
__swaps(LongLong, unsigned long long)
