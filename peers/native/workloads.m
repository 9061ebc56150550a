// The workloads of workloads.go, for a native Objective-C runtime, behind the
// protocol of worker.go.
#include <objc/runtime.h>
#include <objc/message.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __GNU_LIBOBJC__
#define SEND(o, s, a) ((long (*)(id, SEL, long))objc_msg_lookup(o, s))(o, s, a)
#define RELEASE(o) [o dealloc]
#else
#include <objc/objc-arc.h>
#define SEND(o, s, a) ((long (*)(id, SEL, long))objc_msgSend)(o, s, a)
#define RELEASE(o) objc_release(o)
#endif

__attribute__((objc_root_class))
@interface Root { Class isa; @public long n; }
@end
@implementation Root
+ (void)initialize {}
+ (id)alloc { return class_createInstance(self, 0); }
- (id)init { n = 1; return self; }
- (void)dealloc { object_dispose(self); }
- (void)_ARCCompliantRetainRelease {} // lets libobjc2 count without sending retain and release
- (long)add:(long)x { return x + 1; }
- (long)chain:(long)x { return x + 1; }
@end
@interface A : Root @end
@implementation A
- (long)chain:(long)x { return [super chain:x] + 1; }
@end
@interface B : A @end
@implementation B
- (long)chain:(long)x { return [super chain:x] + 1; }
@end
@interface C : B @end
@implementation C
- (long)chain:(long)x { return [super chain:x] + 1; }
@end

#define PLUS(k) static long plus##k(id self, SEL cmd, long x) { return x + k; }
PLUS(0) PLUS(1) PLUS(2) PLUS(3) PLUS(4) PLUS(5) PLUS(6) PLUS(7)
static IMP pluses[8] = {(IMP)plus0, (IMP)plus1, (IMP)plus2, (IMP)plus3, (IMP)plus4, (IMP)plus5, (IMP)plus6, (IMP)plus7};
static const char *types = "q24@0:8q16";

static SEL selector(const char *prefix, int i) {
	char name[64];
	snprintf(name, sizeof name, "%s%d:", prefix, i);
	return sel_registerName(name);
}

static Class subclass(Class super, const char *prefix, int i) {
	char name[64];
	snprintf(name, sizeof name, "%s%d", prefix, i);
	return objc_allocateClassPair(super, name, 0);
}

static Class leaf;
static Root *object;

static long send(long n) {
	Root *o = object;
	long sum = 0;
	for (long i = 0; i < n; i += 4) sum += [o add:i] + [o add:i + 1] + [o add:i + 2] + [o add:i + 3];
	return sum;
}

static long superChain(long n) {
	Root *o = object;
	long sum = 0;
	for (long i = 0; i < n; i++) sum += [o chain:i];
	return sum;
}

static Root *eight[8];

static void setUpEight(void) {
	for (int k = 0; k < 8; k++) {
		Class c = subclass(leaf, "Poly", k);
		class_addMethod(c, @selector(add:), pluses[k], types);
		objc_registerClassPair(c);
		eight[k] = [c alloc];
	}
}

static long eightClasses(long n) {
	long sum = 0;
	for (long i = 0; i < n; i++) sum += [eight[i & 7] add:i];
	return sum;
}

enum { ShuffledClasses = 256, ShuffledSelectors = 64, ShuffledSends = 1 << 16 };
static id shuffledObject[ShuffledSends];
static SEL shuffledSelector[ShuffledSends];

static void setUpShuffled(void) {
	id objects[ShuffledClasses];
	SEL selectors[ShuffledSelectors];
	for (int s = 0; s < ShuffledSelectors; s++) selectors[s] = selector("mega", s);
	for (int k = 0; k < ShuffledClasses; k++) {
		Class c = subclass(leaf, "Mega", k);
		for (int s = 0; s < ShuffledSelectors; s++) class_addMethod(c, selectors[s], pluses[1], types);
		objc_registerClassPair(c);
		objects[k] = [c alloc];
	}
	uint32_t r = 1;
	for (int i = 0; i < ShuffledSends; i++) {
		r = r * 1664525 + 1013904223;
		shuffledObject[i] = objects[r >> 24];
		shuffledSelector[i] = selectors[(r >> 16) & 63];
	}
}

static long shuffled(long n) {
	long sum = 0;
	for (long i = 0; i < n; i++) sum += SEND(shuffledObject[i % ShuffledSends], shuffledSelector[i % ShuffledSends], i);
	return sum;
}

static long sendByName(long n, long mask) {
	long sum = 0;
	for (long i = 0; i < n; i++) sum += SEND(object, sel_registerName("add:"), i & mask);
	return sum;
}
static long byName(long n) { return sendByName(n, 127); }
static long byNameLarge(long n) { return sendByName(n, -1); }

static long respondsNo(long n) {
	SEL absent = sel_registerName("absent:");
	Class c = leaf;
	long sum = 0;
	for (long i = 0; i < n; i++) sum += !class_respondsToSelector(c, absent);
	return sum;
}

static long allocate(long n) {
	long sum = 0;
	for (long i = 0; i < n; i++) {
		Root *o = [[C alloc] init];
		sum += o->n;
		RELEASE(o);
	}
	return sum;
}

#ifndef __GNU_LIBOBJC__
static char keys[4];
static Root *values[2];

static void setUpAssociations(void) {
	values[0] = [[C alloc] init];
	values[1] = [[C alloc] init];
}

static long associationGet(long n) {
	// ASSIGN is the fastest getter: the others also autorelease.
	for (int k = 0; k < 4; k++) objc_setAssociatedObject(object, &keys[k], values[0], OBJC_ASSOCIATION_ASSIGN);
	long sum = 0;
	for (long i = 0; i < n; i++) sum += ((Root *)objc_getAssociatedObject(object, &keys[i & 3]))->n;
	return sum;
}

static long replace(long n, long mask) {
	for (long i = 0; i < n; i++) objc_setAssociatedObject(object, &keys[i & 3], values[i >> 2 & mask], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
	return objc_getAssociatedObject(object, &keys[3]) == values[(n - 1) >> 2 & mask] ? n : -1;
}
static long associationReplace(long n) { return replace(n, 1); }
static long associationSame(long n) { return replace(n, 0); }

static long associationLife(long n) {
	long sum = 0;
	for (long i = 0; i < n; i++) {
		Root *o = [[C alloc] init];
		objc_setAssociatedObject(o, keys, values[0], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
		sum += o->n;
		RELEASE(o);
	}
	return sum;
}
#endif

enum { WorldClasses = 10000, WorldMethods = 20, WorldSelectors = 50000 };
static SEL worldSelector[WorldSelectors];
static Class worldClass[WorldClasses];
static id worldObject[WorldClasses];

static SEL worldMethod(int k, int m) { return worldSelector[(k * 5 + m * 2503) % WorldSelectors]; }

static long world(long unused) {
	for (int s = 0; s < WorldSelectors; s++) worldSelector[s] = selector("world", s);
	for (int k = 0; k < WorldClasses; k++) {
		Class c = worldClass[k] = subclass(k < 100 ? leaf : worldClass[k % 100], "World", k);
		for (int m = 0; m < WorldMethods; m++) class_addMethod(c, worldMethod(k, m), pluses[m & 7], types);
		objc_registerClassPair(c);
	}
	long sum = 0;
	for (int k = 0; k < WorldClasses; k++) {
		worldObject[k] = [worldClass[k] alloc];
		for (int m = 0; m < WorldMethods; m++) sum += SEND(worldObject[k], worldMethod(k, m), m);
	}
	return sum;
}

static void setUpWorld(void) { world(1); }

static long exchange(long n) {
	SEL first = worldMethod(200, 0);
	Method a = class_getInstanceMethod(worldClass[200], first), b = class_getInstanceMethod(worldClass[200], worldMethod(200, 1));
	long sum = 0;
	for (long i = 0; i < n; i++) {
		method_exchangeImplementations(a, b);
		sum += SEND(worldObject[200], first, 0);
	}
	return sum;
}

static long addToRoot(long n) {
	static int serial;
	long sum = 0;
	for (long i = 0; i < n; i++) {
		SEL s = selector("late", serial++);
		class_addMethod(leaf, s, pluses[1], types);
		sum += SEND(worldObject[WorldClasses - 1], s, i);
	}
	return sum;
}

#define IN_WORKER
#import "richards.m"
#import "deltablue.m"

static Vector allocated;

@implementation NSObject
+ (void)initialize {}
+ (id)alloc {
	id o = class_createInstance(self, 0);
	push(&allocated, o);
	return o;
}
- (id)init { return self; }
- (void)dealloc {}
@end

// repeat runs a whole program n times. Each run's objects are freed together, so none is counted.
static long repeat(long (*program)(void), long n) {
	long sum = 0;
	for (long i = 0; i < n; i++) {
		sum += program();
		while (allocated.count > 0) {
			NSObject *o = allocated.items[--allocated.count];
			[o dealloc];
			object_dispose(o);
		}
	}
	return sum;
}
static long repeatRichards(long n) { return repeat(richards, n); }
static long repeatDeltaBlue(long n) { return repeat(deltaBlue, n); }

static const struct { const char *name; void (*setUp)(void); long (*run)(long); } workloads[] = {
	{"send", 0, send},
	{"eight", setUpEight, eightClasses},
	{"shuffled", setUpShuffled, shuffled},
	{"super", 0, superChain},
	{"name", 0, byName},
	{"name-large", 0, byNameLarge},
	{"responds", 0, respondsNo},
	{"allocate", 0, allocate},
#ifndef __GNU_LIBOBJC__
	{"association-get", setUpAssociations, associationGet},
	{"association-replace", setUpAssociations, associationReplace},
	{"association-same", setUpAssociations, associationSame},
	{"association-life", setUpAssociations, associationLife},
#endif
	// A native runtime can be given classes at run time only as pairs.
	{"world-image", 0, world},
	{"world-pairs", 0, world},
	{"exchange", setUpWorld, exchange},
	{"add-to-root", setUpWorld, addToRoot},
	{"richards", 0, repeatRichards},
	{"deltablue", 0, repeatDeltaBlue},
};

static long nanoseconds(void) {
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec * 1000000000L + t.tv_nsec;
}

int main(int argc, char **argv) {
	for (size_t w = 0; w < sizeof workloads / sizeof *workloads; w++) {
		if (argc != 2 || strcmp(argv[1], workloads[w].name) != 0) continue;
		object = [[C alloc] init];
		leaf = object_getClass(object);
		if (workloads[w].setUp) workloads[w].setUp();
		puts("ready");
		fflush(stdout);
		for (long n; scanf("%ld", &n) == 1; fflush(stdout)) {
			long start = nanoseconds(), sum = workloads[w].run(n);
			printf("%ld %ld\n", nanoseconds() - start, sum);
		}
		return 0;
	}
	puts("none");
	return 0;
}
