// Foundation's types, constants and classes. A method is declared where it is implemented.

#define FOUNDATION_EXPORT extern
#define FOUNDATION_EXTERN extern
#define FOUNDATION_STATIC_INLINE static inline
#define UIKIT_EXTERN extern
#define UIKIT_STATIC_INLINE static inline
#define APPKIT_EXTERN extern
#define CG_EXTERN extern
#define CF_EXPORT extern
#define NS_INLINE static inline
#define CG_INLINE static inline
#define CF_INLINE static inline
#define NS_RETURNS_RETAINED __attribute__((ns_returns_retained))
#define NS_RETURNS_NOT_RETAINED __attribute__((ns_returns_not_retained))
#define __third(first, second, third, ...) third
#define __named_enum(type, name) type name; enum name : type
#define __plain_enum(type) enum : type
#define NS_ENUM(...) __third(__VA_ARGS__, __named_enum, __plain_enum, )(__VA_ARGS__)
#define NS_OPTIONS NS_ENUM
#define NS_CLOSED_ENUM NS_ENUM
#define NS_ERROR_ENUM(domain, name) __named_enum(NSInteger, name)
#define CF_ENUM NS_ENUM
#define CF_OPTIONS NS_ENUM
#define IBAction void
#define IBOutletCollection(class)
#define IB_DESIGNABLE
#define NS_DURING @try {
#define NS_HANDLER } @catch (NSException *localException) {
#define NS_ENDHANDLER }
#define MIN(a, b) ({ __auto_type __a = (a); __auto_type __b = (b); __a < __b ? __a : __b; })
#define MAX(a, b) ({ __auto_type __a = (a); __auto_type __b = (b); __a < __b ? __b : __a; })
#define ABS(a) ({ __auto_type __a = (a); __a < 0 ? -__a : __a; })
#define NSAssert(holds, ...) do { if (!(holds)) [NSException raise:NSInternalInconsistencyException format:__VA_ARGS__]; } while (0)
#define NSAssert1 NSAssert
#define NSAssert2 NSAssert
#define NSAssert3 NSAssert
#define NSCAssert NSAssert
#define NSCAssert1 NSAssert
#define NSParameterAssert(holds) NSAssert(holds, @"Invalid parameter not satisfying: %s", #holds)
#define NSCParameterAssert NSParameterAssert
#define NSLocalizedString(key, comment) (key)
#define CFSTR(text) ((CFStringRef)@text)
#define CFBridgingRetain(object) ((__bridge_retained CFTypeRef)(object))
#define CFBridgingRelease(object) ((__bridge_transfer id)(object))
#define NSIntegerMax LONG_MAX
#define NSIntegerMin LONG_MIN
#define NSUIntegerMax ULONG_MAX
#define CGFLOAT_MAX DBL_MAX
#define CGFLOAT_MIN DBL_MIN

// Type parameters. The second is that of a dictionary's values.
typedef __builtin_first ObjectType, KeyType;
typedef __builtin_second ValueType;

typedef long NSInteger, CFIndex;
typedef unsigned long NSUInteger;
typedef unsigned short unichar;
typedef double CGFloat, NSTimeInterval, CFTimeInterval, CFAbsoluteTime;
typedef const void *CFTypeRef, *CFStringRef;
typedef struct _NSZone NSZone;
typedef struct _NSRange { NSUInteger location, length; } NSRange, *NSRangePointer;
typedef struct CGPoint { CGFloat x, y; } CGPoint, NSPoint;
typedef struct CGSize { CGFloat width, height; } CGSize, NSSize;
typedef struct CGRect { CGPoint origin; CGSize size; } CGRect, NSRect;
typedef struct { unsigned long state; id __unsafe_unretained *itemsPtr; unsigned long *mutationsPtr, extra[5]; } NSFastEnumerationState;

enum : NSInteger { NSNotFound = NSIntegerMax };
typedef enum : NSInteger { NSOrderedAscending = -1, NSOrderedSame, NSOrderedDescending } NSComparisonResult;
typedef enum : NSUInteger { NSASCIIStringEncoding = 1, NSUTF8StringEncoding = 4, NSISOLatin1StringEncoding, NSUnicodeStringEncoding = 10 } NSStringEncoding;
typedef enum : NSUInteger {
    NSCaseInsensitiveSearch = 1, NSLiteralSearch, NSBackwardsSearch = 4, NSAnchoredSearch = 8, NSNumericSearch = 64, NSRegularExpressionSearch = 1024
} NSStringCompareOptions;
typedef enum : NSUInteger { NSEnumerationConcurrent = 1, NSEnumerationReverse } NSEnumerationOptions;
typedef enum : NSUInteger {
    NSKeyValueObservingOptionNew = 1, NSKeyValueObservingOptionOld, NSKeyValueObservingOptionInitial = 4, NSKeyValueObservingOptionPrior = 8
} NSKeyValueObservingOptions;
typedef enum : NSUInteger { NSKeyValueChangeSetting = 1, NSKeyValueChangeInsertion, NSKeyValueChangeRemoval, NSKeyValueChangeReplacement } NSKeyValueChange;
typedef NSComparisonResult (^NSComparator)(id, id);

@class NSString, NSArray, NSDictionary, NSSet, NSInvocation, NSMethodSignature, NSCoder;
typedef NSString *NSExceptionName, *NSErrorDomain, *NSErrorUserInfoKey, *NSKeyValueChangeKey, *NSNotificationName, *NSRunLoopMode;

NSString *const NSGenericException = @"NSGenericException", *const NSRangeException = @"NSRangeException",
    *const NSInvalidArgumentException = @"NSInvalidArgumentException", *const NSUndefinedKeyException = @"NSUnknownKeyException",
    *const NSInternalInconsistencyException = @"NSInternalInconsistencyException",
    *const NSCocoaErrorDomain = @"NSCocoaErrorDomain", *const NSLocalizedDescriptionKey = @"NSLocalizedDescription",
    *const NSLocalizedFailureReasonErrorKey = @"NSLocalizedFailureReason", *const NSUnderlyingErrorKey = @"NSUnderlyingError",
    *const NSLocalizedRecoverySuggestionErrorKey = @"NSLocalizedRecoverySuggestion",
    *const NSKeyValueChangeKindKey = @"kind", *const NSKeyValueChangeNewKey = @"new", *const NSKeyValueChangeOldKey = @"old",
    *const NSKeyValueChangeIndexesKey = @"indexes", *const NSKeyValueChangeNotificationIsPriorKey = @"notificationIsPrior",
    *const NSDefaultRunLoopMode = @"kCFRunLoopDefaultMode", *const NSRunLoopCommonModes = @"kCFRunLoopCommonModes";

@protocol NSObject
@property (readonly) NSUInteger hash;
@property (readonly) Class superclass;
@property (readonly, copy) NSString *description;
- (Class)class;
- (instancetype)self;
- (BOOL)isEqual:(id)other;
- (BOOL)isProxy;
- (BOOL)isKindOfClass:(Class)other;
- (BOOL)isMemberOfClass:(Class)other;
- (BOOL)conformsToProtocol:(Protocol *)protocol;
- (BOOL)respondsToSelector:(SEL)sel;
- (id)performSelector:(SEL)sel;
- (id)performSelector:(SEL)sel withObject:(id)first;
- (id)performSelector:(SEL)sel withObject:(id)first withObject:(id)second;
- (instancetype)retain;
- (oneway void)release;
- (instancetype)autorelease;
- (NSUInteger)retainCount;
- (NSZone *)zone;
@optional
@property (readonly, copy) NSString *debugDescription;
@end

@protocol NSCopying - (id)copyWithZone:(NSZone *)zone; @end
@protocol NSMutableCopying - (id)mutableCopyWithZone:(NSZone *)zone; @end
@protocol NSCoding - (void)encodeWithCoder:(NSCoder *)coder; - (instancetype)initWithCoder:(NSCoder *)coder; @end
@protocol NSSecureCoding <NSCoding> + (BOOL)supportsSecureCoding; @end
@protocol NSLocking - (void)lock; - (void)unlock; @end
@protocol NSFastEnumeration
- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id __unsafe_unretained *)buffer count:(NSUInteger)size;
@end

@interface NSObject <NSObject> { Class isa; } @end
@interface NSProxy <NSObject> { Class isa; } @end
@interface NSMethodSignature : NSObject @end
@interface NSInvocation : NSObject @end
@interface NSBlock : NSObject <NSCopying> @end
@interface NSValue : NSObject <NSCopying> @end
@interface NSNumber : NSValue @end
@interface NSString : NSObject <NSCopying, NSMutableCopying> @end
@interface NSMutableString : NSString @end
@interface NSArray : NSObject <NSCopying, NSMutableCopying, NSFastEnumeration> @end
@interface NSMutableArray : NSArray @end
@interface NSDictionary : NSObject <NSCopying, NSMutableCopying, NSFastEnumeration> @end
@interface NSMutableDictionary : NSDictionary @end
@interface NSSet : NSObject <NSCopying, NSMutableCopying, NSFastEnumeration> @end
@interface NSMutableSet : NSSet @end

// The private classes whose names programs print, and whose methods they swizzle.
#define __concrete(name, super) @interface name : super @end @implementation name @end
__concrete(Protocol, NSObject)
__concrete(__NSGlobalBlock__, NSBlock)
__concrete(__NSStackBlock__, NSBlock)
__concrete(__NSMallocBlock__, NSBlock)
__concrete(__NSCFNumber, NSNumber)
__concrete(__NSCFBoolean, NSNumber)
__concrete(__NSCFString, NSMutableString)
__concrete(__NSCFConstantString, __NSCFString)
__concrete(NSPlaceholderString, NSString)
__concrete(NSPlaceholderMutableString, NSMutableString)
__concrete(NSTaggedPointerString, NSString)
__concrete(__NSPlaceholderArray, NSMutableArray)
__concrete(__NSArray0, NSArray)
__concrete(__NSSingleObjectArrayI, NSArray)
__concrete(__NSArrayI, NSArray)
__concrete(__NSArrayM, NSMutableArray)
__concrete(__NSPlaceholderDictionary, NSMutableDictionary)
__concrete(__NSDictionary0, NSDictionary)
__concrete(__NSSingleEntryDictionaryI, NSDictionary)
__concrete(__NSDictionaryI, NSDictionary)
__concrete(__NSDictionaryM, NSMutableDictionary)
__concrete(__NSSetI, NSSet)
__concrete(__NSSetM, NSMutableSet)

NSRange NSMakeRange(NSUInteger location, NSUInteger length) { return (NSRange){location, length}; }
NSUInteger NSMaxRange(NSRange r) { return r.location + r.length; }
BOOL NSLocationInRange(NSUInteger i, NSRange r) { return i - r.location < r.length; }
BOOL NSEqualRanges(NSRange a, NSRange b) { return a.location == b.location && a.length == b.length; }
NSString *NSStringFromRange(NSRange r) { return [NSString stringWithFormat:@"{%lu, %lu}", r.location, r.length]; }
NSString *NSStringFromProtocol(Protocol *p) { return p ? @(protocol_getName(p)) : nil; }
Protocol *NSProtocolFromString(NSString *name) { return objc_getProtocol(name.UTF8String); }
NSZone *NSDefaultMallocZone(void) { return NULL; }

const CGPoint CGPointZero;
const CGSize CGSizeZero;
const CGRect CGRectZero;
CGPoint CGPointMake(CGFloat x, CGFloat y) { return (CGPoint){x, y}; }
CGSize CGSizeMake(CGFloat width, CGFloat height) { return (CGSize){width, height}; }
CGRect CGRectMake(CGFloat x, CGFloat y, CGFloat width, CGFloat height) { return (CGRect){x, y, width, height}; }
BOOL CGPointEqualToPoint(CGPoint a, CGPoint b) { return a.x == b.x && a.y == b.y; }
BOOL CGSizeEqualToSize(CGSize a, CGSize b) { return a.width == b.width && a.height == b.height; }
BOOL CGRectEqualToRect(CGRect a, CGRect b) { return CGPointEqualToPoint(a.origin, b.origin) && CGSizeEqualToSize(a.size, b.size); }
CGFloat CGRectGetWidth(CGRect r) { return fabs(r.size.width); }
CGFloat CGRectGetHeight(CGRect r) { return fabs(r.size.height); }
CGFloat CGRectGetMinX(CGRect r) { return r.origin.x + fmin(r.size.width, 0); }
CGFloat CGRectGetMinY(CGRect r) { return r.origin.y + fmin(r.size.height, 0); }
CGFloat CGRectGetMaxX(CGRect r) { return r.origin.x + fmax(r.size.width, 0); }
CGFloat CGRectGetMaxY(CGRect r) { return r.origin.y + fmax(r.size.height, 0); }
CGFloat CGRectGetMidX(CGRect r) { return r.origin.x + r.size.width / 2; }
CGFloat CGRectGetMidY(CGRect r) { return r.origin.y + r.size.height / 2; }
NSString *NSStringFromPoint(CGPoint p) { return [NSString stringWithFormat:@"{%.17g, %.17g}", p.x, p.y]; }
NSString *NSStringFromSize(CGSize s) { return NSStringFromPoint(CGPointMake(s.width, s.height)); }
NSString *NSStringFromRect(CGRect r) { return [NSString stringWithFormat:@"{%@, %@}", NSStringFromPoint(r.origin), NSStringFromSize(r.size)]; }
#define NSZeroPoint CGPointZero
#define NSZeroSize CGSizeZero
#define NSZeroRect CGRectZero
#define NSMakePoint CGPointMake
#define NSMakeSize CGSizeMake
#define NSMakeRect CGRectMake
#define NSStringFromCGPoint NSStringFromPoint
#define NSStringFromCGSize NSStringFromSize
#define NSStringFromCGRect NSStringFromRect
