// What the compiler predefines, and the types and constants of libc, on an arm64 Mac.

#define __OBJC__ 1
#define __OBJC2__ 1
#define __APPLE__ 1
#define __MACH__ 1
#define __LP64__ 1
#define __arm64__ 1
#define __STDC__ 1
#define __STDC_VERSION__ 201710L
#define __clang__ 1
#define __GNUC__ 4
#define __BLOCKS__ 1
#define __DATE__ "Jan  1 2001"
#define __TIME__ "00:00:00"
#define TARGET_OS_MAC 1
#define __has_feature(name) __second_of(__has_feature_##name, 0)
#define __has_extension __has_feature
#define __second_of(...) __second(__VA_ARGS__, )
#define __second(first, second, ...) second
#define __has_feature_blocks , 1
#define __has_feature_objc_subscripting , 1
#define __has_feature_objc_instancetype , 1
#define __has_feature_objc_fixed_enum , 1
#define __has_feature_objc_generics , 1
#define __has_feature_nullability , 1
#define __has_attribute(name) 1
#define __has_builtin(name) 0
#define __has_warning(name) 0
#define _Pragma(text)
#define __builtin_expect(value, likely) (value)
#define __builtin_available(...) 1
#define __builtin_trap abort
#define _Static_assert(holds, ...) typedef char __static_assertion[(holds) ? 1 : -1]
#define __BEGIN_DECLS
#define __END_DECLS

typedef signed char int8_t, SInt8;
typedef short int16_t, SInt16;
typedef int int32_t, SInt32, wchar_t, OSStatus;
typedef long int64_t, SInt64, intptr_t, intmax_t, ptrdiff_t, ssize_t, time_t;
typedef unsigned char uint8_t, u_int8_t, u_char, UInt8, Byte, Boolean;
typedef unsigned short uint16_t, u_int16_t, u_short, ushort, UInt16;
typedef unsigned uint32_t, u_int32_t, u_int, uint, UInt32, useconds_t, boolean_t;
typedef unsigned long uint64_t, u_int64_t, u_long, UInt64, uintptr_t, uintmax_t, size_t, clock_t;
typedef float Float32;
typedef double Float64;
typedef _Bool bool;
#define true 1
#define false 0
#define TRUE 1
#define FALSE 0
#define NULL ((void *)0)
#define offsetof __builtin_offsetof

typedef char *va_list;
#define va_start(list, ...) ((list) = __builtin_va_rest)
#define va_arg __builtin_va_arg
#define va_copy(to, from) ((to) = (from))
#define va_end(list) ((void)0)

typedef struct __sFILE FILE;
#define stdin ((FILE *)1)
#define stdout ((FILE *)2)
#define stderr ((FILE *)3)
#define EOF (-1)
#define BUFSIZ 1024
#define putchar(c) fputc(c, stdout)
#define putc fputc
#define setbuf(file, buffer) ((void)0)

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 0x7fffffff
#define CLOCKS_PER_SEC 1000000
#define assert(holds) ((holds) ? (void)0 : __assert_failed(#holds, __func__))

#define CHAR_BIT 8
#define CHAR_MAX 127
#define CHAR_MIN (-128)
#define UCHAR_MAX 255
#define SHRT_MAX 32767
#define SHRT_MIN (-32768)
#define USHRT_MAX 65535
#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 4294967295U
#define LONG_MAX 9223372036854775807L
#define LONG_MIN (-LONG_MAX - 1)
#define ULONG_MAX 18446744073709551615UL
#define LLONG_MAX LONG_MAX
#define LLONG_MIN LONG_MIN
#define ULLONG_MAX ULONG_MAX
#define SIZE_MAX ULONG_MAX
#define INT8_MAX CHAR_MAX
#define UINT8_MAX UCHAR_MAX
#define INT16_MAX SHRT_MAX
#define UINT16_MAX USHRT_MAX
#define INT32_MAX INT_MAX
#define INT32_MIN INT_MIN
#define UINT32_MAX UINT_MAX
#define INT64_MAX LONG_MAX
#define INT64_MIN LONG_MIN
#define UINT64_MAX ULONG_MAX
#define PRId32 "d"
#define PRIu32 "u"
#define PRId64 "lld"
#define PRIu64 "llu"
#define PRIx64 "llx"
#define PRIxPTR "lx"
#define PRIuPTR "lu"
#define FLT_MAX 3.40282347e+38f
#define FLT_MIN 1.17549435e-38f
#define FLT_EPSILON 1.19209290e-7f
#define DBL_MAX 1.7976931348623157e+308
#define DBL_MIN 2.2250738585072014e-308
#define DBL_EPSILON 2.2204460492503131e-16
#define MAXFLOAT FLT_MAX
#define INFINITY (1.0f / 0.0f)
#define NAN (0.0f / 0.0f)
#define M_E 2.71828182845904523536
#define M_PI 3.14159265358979323846
#define M_PI_2 (M_PI / 2)
#define M_PI_4 (M_PI / 4)
#define M_SQRT2 1.41421356237309504880

int abs(int n) { return n < 0 ? -n : n; }
long labs(long n) { return n < 0 ? -n : n; }
long llabs(long n) { return labs(n); }
long lround(double x) { return round(x); }
int isnan(double x) { return x != x; }
int isinf(double x) { return fabs(x) == INFINITY; }
int atoi(const char *s) { return strtol(s, NULL, 10); }
long atol(const char *s) { return strtol(s, NULL, 10); }
long atoll(const char *s) { return atol(s); }
double atof(const char *s) { return strtod(s, NULL); }
double modf(double x, double *whole) { return x - (*whole = trunc(x)); }
float strtof(const char *s, char **end) { return strtod(s, end); }
long strtoll(const char *s, char **end, int base) { return strtol(s, end, base); }
size_t strnlen(const char *s, size_t most) { size_t n = 0; while (n < most && s[n]) n++; return n; }
int strncasecmp(const char *a, const char *b, size_t n) {
    while (n > 1 && *a && tolower(*a) == tolower(*b)) a++, b++, n--;
    return n ? tolower(*a) - tolower(*b) : 0;
}
long random(void) { return arc4random() >> 1; }
void srandom(unsigned seed) {}
void srandomdev(void) {}
void sranddev(void) {}
int getpid(void) { return 1000; }
void bzero(void *p, size_t n) { memset(p, 0, n); }
size_t strlcpy(char *to, const char *from, size_t size) { return snprintf(to, size, "%s", from); }
size_t strlcat(char *to, const char *from, size_t size) { size_t n = strlen(to); return n + strlcpy(to + n, from, size - n); }
size_t strspn(const char *s, const char *set) { size_t n = 0; while (s[n] && strchr(set, s[n])) n++; return n; }
size_t strcspn(const char *s, const char *set) { size_t n = 0; while (!strchr(set, s[n])) n++; return n; }

int isdigit(int c) { return c >= '0' && c <= '9'; }
int isupper(int c) { return c >= 'A' && c <= 'Z'; }
int islower(int c) { return c >= 'a' && c <= 'z'; }
int isalpha(int c) { return isupper(c) || islower(c); }
int isalnum(int c) { return isalpha(c) || isdigit(c); }
int isxdigit(int c) { return isdigit(c) || (c | 32) >= 'a' && (c | 32) <= 'f'; }
int isspace(int c) { return c == ' ' || c >= '\t' && c <= '\r'; }
int isprint(int c) { return c >= ' ' && c <= '~'; }
int ispunct(int c) { return isprint(c) && c != ' ' && !isalnum(c); }
int toupper(int c) { return islower(c) ? c - 32 : c; }
int tolower(int c) { return isupper(c) ? c + 32 : c; }

// Nothing waits: sleeping moves the program's clock on.
static double __slept;
double __clock(void) { return __now() + __slept; }
unsigned sleep(unsigned seconds) { __slept += seconds; return 0; }
int usleep(useconds_t microseconds) { __slept += microseconds / 1e6; return 0; }
time_t time(time_t *out) { time_t now = __clock(); if (out) *out = now; return now; }
clock_t clock(void) { static double start; if (!start) start = __now(); return (__now() - start) * CLOCKS_PER_SEC; }
