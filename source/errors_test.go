package source

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/objc/objc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

const person = "@interface Person : NSObject { int _age; } @property (readonly) int height; - (void)greet; @end " +
	"@implementation Person - (void)greet {} @end\n"

// assertFault runs a program in which ‸ marks the place of its fault.
func assertFault(t *testing.T, f File, wantStatus int, message string) {
	t.Helper()
	before, _, marked := strings.Cut(string(f.Text), "‸")
	f.Text = []byte(strings.Replace(string(f.Text), "‸", "", 1))
	_, status, err := run(t, Options{}, f)
	var e *Error
	require.ErrorAs(t, err, &e, "%s", f.Text)
	assert.Contains(t, address.ReplaceAllString(e.Message, "0x…"), message)
	assert.Equal(t, wantStatus, status, message)
	if lines := strings.Split(before, "\n"); marked {
		assert.Equal(t, Position{f.Name, len(lines), len([]rune(lines[len(lines)-1])) + 1}, e.Position, message)
	}
}

func inMain(body string) File { return file("main.m", person+"int main() {\n"+body+"\n}") }

func TestMistakesHaveTheirPlace(t *testing.T) {
	for body, message := range map[string]string{
		"int a = 1‸\nint b;":                                   "expected ';'",
		"id p = [Person new]‸\n[p greet];":                     "expected ';'",
		"id p = [[Person new] self‸;":                          "expected ']' before ';'",
		"int 年龄 = 1‸；":                                         "full-width punctuation '；' (U+FF1B): write ';'",
		"NSLog‸（@\"a\");":                                      "full-width punctuation '（'",
		"NSLog(@‸“a”);":                                        "full-width punctuation '“'",
		"NSLog(@‸\"a”);":                                       "full-width (curly) quote",
		"‸/* never closed":                                     "no closing */",
		"id person; [‸persn greet];":                           "use of undeclared identifier 'persn'; did you mean 'person'?",
		"‸Persn *p;":                                           "unknown type name 'Persn'; did you mean 'Person'?",
		"Person ‸p;":                                           "did you mean 'Person *'?",
		"[[Person new] ‸gret];":                                "no visible @interface for 'Person' declares the selector 'gret'; did you mean 'greet'?",
		"[Person ‸greet];":                                     "it is an instance method",
		"[Person new].‸weight;":                                "'Person' has no property 'weight'",
		"[Person new].‸height = 1;":                            "assignment to readonly property 'height'",
		"[Person new]->‸_age = 1;":                             "instance variable '_age' is protected",
		"[[Person new] ‸release];":                             "ARC forbids explicit message send of 'release'",
		"NSString *s = ‸\"c\";":                                "needs '@' before it",
		"NSNumber *n = ‸5;":                                    "'int' is not an object",
		"id a = @[‸1];":                                        "a collection needs an object",
		"int n = 1; [‸n description];":                         "the receiver of a message must be an object",
		"int n = 0; ^{ ‸n = 1; };":                             "missing __block",
		"const int n = 1; ‸n = 2;":                             "const",
		"int n; int ‸n;":                                       "redefinition of 'n'",
		"NSRange r; int n = ‸r;":                               "cannot convert 'struct _NSRange' to 'int'",
		"@\"a\" ‸+ @\"b\";":                                    "invalid operands",
		"‸strlen();":                                           "too few arguments",
		"‸break;":                                              "must be inside a loop",
		"static id one = [Person ‸new];":                       "compile-time constant",
		"switch (1) { case 1: case ‸1:; }":                     "duplicate case value",
		"#import ‸\"Missing.h\"":                               "'Missing.h' file not found",
		"#‸if 1":                                               "no #endif",
		"#define F(a, b) a\n‸F(1);":                            "takes 2 arguments",
		"}\n@interface Person (X) { int ‸n; } @end void f() {": "may not be placed in categories",
		"}\n@interface A : ‸Nobody @end void f() {":            "cannot find interface declaration for 'Nobody'",
	} {
		assertFault(t, inMain(body), 2, message)
	}
}

func TestCrashesHaveTheirPlace(t *testing.T) {
	for body, message := range map[string]string{
		"int *p = NULL; ‸*p = 1;":                                       "null pointer",
		"int *p = malloc(8); free(p); return p‸[0];":                    "has been freed",
		"int a[3]; for (int i = 0; i <= 3; i++) a‸[i] = 0;":             "at offset 12 of 'a', which has 12 bytes",
		"int *p; { int n; p = &n; } return ‸*p;":                        "'n', whose scope has ended",
		"return ‸*(int *)0x12345678;":                                   "stray pointer",
		"char *s = \"abc\"; s‸[0] = 'x';":                               "string literal",
		"char s[2]; ‸strcpy(s, \"long\");":                              "cannot write 5 bytes",
		"int zero = 0; return 1 ‸/ zero;":                               "division by zero",
		"void (^b)(void); ‸b();":                                        "expected a block",
		"‸NSLog(@\"%@\", 5);":                                           "%@ needs an object",
		"‸NSLog(@\"%d\", 1.5);":                                         "is given a 'double'",
		"‸NSLog(@\"%d %d\", 1);":                                        "no argument for its %d",
		"[NSArray ‸arrayWithObjects:@1, @2];":                           "must end in nil",
		"__unsafe_unretained Person *p = [Person new]; [p ‸greet];":     "*** -[Person greet]: message sent to deallocated instance 0x…",
		"for (;;) ‸malloc(1 << 28);":                                    "out of memory",
		"NSMutableData *d = [NSMutableData new]; d.‸length = 1L << 40;": "out of memory",
	} {
		assertFault(t, inMain(body), 139, message)
	}
	for body, message := range map[string]string{
		"void *p = malloc(1); free(p); ‸free(p);": "pointer being freed was not allocated",
		"‸assert(1 > 2);":                         "Assertion failed: (1 > 2), function main",
		"@[@1, @2]‸[2];":                          "uncaught exception 'NSRangeException', reason: '*** -[__NSArrayI objectAtIndexedSubscript:]: index 2 beyond bounds [0 .. 1]'",
		"[Person ‸performSelector:@selector(x)];": "+[Person x]: unrecognized selector sent to class 0x…",
		"[Person new]; }\n@implementation Person (X) - (void)dealloc { __weak id w = ‸self; } @end void f() {": "Cannot form weak reference to instance (0x…) of class Person",
		"‸@throw [Person new];": "uncaught exception of class 'Person'",
	} {
		assertFault(t, inMain(body), 134, message)
	}
	overReleased := inMain("id p = [Person new]; [p release]; [p ‸release];")
	overReleased.NoARC = true
	assertFault(t, overReleased, 139, "-[Person release]: message sent to deallocated instance")
}

func TestWhatIsLackingIsNamedWhenItIsReached(t *testing.T) {
	for body, name := range map[string]string{
		`fopen("/etc/hosts", "r");`:                             "'fopen'",
		`system("ls");`:                                         "'system'",
		`socket(2, 1, 0);`:                                      "'socket'",
		`pthread_t t; pthread_create(&t, 0, 0, 0);`:             "'pthread_create'",
		`[NSFileManager defaultManager];`:                       "+[NSFileManager defaultManager]",
		`[@"a" writeToFile:@"a" atomically:YES];`:               "-[NSString writeToFile:atomically:]",
		`dispatch_async(dispatch_get_global_queue(0, 0), ^{});`: "dispatch_async",
		`CGAffineTransform t; NSLog(@"%f", t.a);`:               "'CGAffineTransform'",
		`struct timeval now; return now.tv_sec;`:                "'struct timeval'",
		`int n = 2, grid[n][n]; grid[0][0] = 1;`:                "variable length",
		`[NSTimeZone timeZoneWithName:@"Asia/Tokyo"];`:          "the time zone Asia/Tokyo",
		`[NSDate dateWithNaturalLanguageString:@"today"];`:      "natural language",
		`void declared(void); declared();`:                      "'declared'",
	} {
		assertFault(t, inMain(body), 2, name)
		output, status, err := run(t, Options{}, inMain(`if (!puts("ran")) {`+body+`} return 7;`))
		assert.Equal(t, []any{"ran\n", 7, nil}, []any{output, status, err}, body)
	}
}

func TestUncaughtExceptionReadsAsOnAMac(t *testing.T) {
	output, status, err := run(t, Options{}, file("a.m", `@interface A : NSObject - (void)fly; @end
@implementation A
+ (void)initialize { puts("before"); }
- (void)start { [@[self] enumerateObjectsUsingBlock:^(A *a, NSUInteger i, BOOL *stop) {
	/* 飞 */ [a fly];
}]; }
@end
int main() { [[A new] start]; }`))
	assert.Equal(t, []any{"before\n", 134}, []any{output, status})
	assert.Equal(t, `a.m:5:13: error: *** Terminating app due to uncaught exception 'NSInvalidArgumentException', reason: '-[A fly]: unrecognized selector sent to instance 0x…'
	/* 飞 */ [a fly];
	            ^
  0  -[A start]_block_invoke at a.m:5:13
  1  -[A start] at a.m:4:26
  2  main at a.m:8:23`, address.ReplaceAllString(err.Error(), "0x…"))
}

func TestAFaultInLoadEndsTheProgram(t *testing.T) {
	for body, want := range map[string]int{`exit(3);`: 3, `@throw @"x";`: 134, `*(int *)0 = 1;`: 139} {
		output, status, _ := run(t, Options{}, file("a.m", `@implementation A : NSObject + (void)load { `+body+` } @end
			@implementation B : NSObject + (void)load { puts("B"); } @end int main() { puts("main"); }`))
		assert.Equal(t, []any{"", want}, []any{output, status}, body)
	}
}

func TestEndlessRecursionIsStopped(t *testing.T) {
	for _, text := range []string{
		`int f(int n) { return ‸f(n + 1); } int main() { f(0); }`,
		`int f(int n) { return ` + strings.Repeat("1 + (", 200) + "‸f(n)" + strings.Repeat(")", 200) + `; } int main() { f(0); }`,
		`int f(int n) { @try { return ‸f(n); } @finally {} } int main() { f(0); }`,
		`@implementation A : NSObject - (id)description { return [NSString ‸stringWithFormat:@"%@", self]; } @end int main() { NSLog(@"%@", [A new]); }`,
		`@implementation A : NSObject - (id)class { [self ‸isKindOfClass:Nil]; return 0; } @end int main() { [[A new] class]; }`,
		`@implementation A : NSObject - (id)methodSignatureForSelector:(SEL)s { return [NSMethodSignature signatureWithObjCTypes:"v@:"]; }
			- (void)forwardInvocation:(id)i { [i invoke]; } @end int main() { [[A new] performSelector:@selector(x)]; }`,
		`int main() { id a = [NSMutableArray new]; [a addObject:a]; NSLog(@"%@", a); }`,
	} {
		assertFault(t, file("a.m", text), 139, "stack overflow")
	}
	output, _, err := run(t, Options{}, file("a.m", `@interface Node : NSObject @property Node *next; @end @implementation Node @end
		int depth(Node *n) { return n ? 1 + depth(n.next) : 0; }
		int main() { Node *list; for (int i = 0; i < 50000; i++) { Node *n = [Node new]; n.next = list; list = n; } printf("%d", depth(list)); }`))
	assert.NoError(t, err, "deep recursion that ends, and a long chain of deallocs")
	assert.Equal(t, "50000", output)
}

func TestSourcePastALimitIsRefused(t *testing.T) {
	doubling := "#define M0 x\n"
	for i := range 40 {
		doubling += fmt.Sprintf("#define M%d M%d M%[2]d\n", i+1, i)
	}
	const n = 100_000
	for text, message := range map[string]string{
		"int a = " + strings.Repeat("(", n):                                         "nested more than",
		"int a = 1" + strings.Repeat("+1", n):                                       "nested more than",
		"int " + strings.Repeat("*", n):                                             "nested more than",
		"void f() " + strings.Repeat("{", n):                                        "nested more than",
		"#if " + strings.Repeat("!", n):                                             "nested more than",
		"#define F(x) x\n" + strings.Repeat("F(", 2000) + strings.Repeat(")", 2000): "nested more than",
		doubling + "M40":                                                            "tokens",
		`#include "a.m"`:                                                            "nested more than",
		"char a[1L << 40];":                                                         "over the limit",
		strings.Repeat(" ", 64<<20+1):                                               "more than 64 MB",
	} {
		assertFault(t, file("a.m", text), 2, message)
	}
}

func TestFilesReadTheSameHoweverTheyAreSaved(t *testing.T) {
	const text = "#define A \\\n 1 // 注释\nint main() {\n\u00a0 NSLog(@\"你好 %d\", A + __LINE__);\n}\n"
	gbk := simplifiedchinese.GBK.NewEncoder()
	comment, _ := gbk.String("注释")
	for _, saved := range []string{text, "\uFEFF" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"),
		strings.TrimSpace(text), strings.Replace(text, "注释", comment, 1)} {
		output, _, err := run(t, Options{}, file("a.m", saved))
		assert.NoError(t, err)
		assert.Equal(t, "你好 5\n", output)
	}
	inGBK, _ := gbk.String(strings.ReplaceAll(text, "\u00a0", ""))
	assertFault(t, file("a.m", inGBK), 2, "another encoding, such as GBK")
	for _, mark := range []unicode.BOMPolicy{unicode.UseBOM, unicode.IgnoreBOM} {
		wide, _ := unicode.UTF16(unicode.LittleEndian, mark).NewEncoder().String(text)
		assertFault(t, file("a.m", wide), 2, "UTF-16")
	}
}

func TestSourceInAnErrorStaysText(t *testing.T) {
	_, _, err := run(t, Options{}, file("\x1b.m", "int main() { /* \x1b[2J\u202e */ [NSException raise:@\"\\a\" format:@\"\\e\"]; }"))
	assert.False(t, strings.ContainsAny(err.Error(), "\x1b\u202e\a"), err.Error())
}

func TestStopEndsAnEndlessLoop(t *testing.T) {
	for _, loop := range []string{"for (;;) {}", "again: goto again;", "@try { while (1) continue; } @finally { while (1); }"} {
		program, err := Compile([]File{inMain(loop)}, Options{})
		require.NoError(t, err)
		process, err := program.Start(objc.NewRuntime(), io.Discard)
		require.NoError(t, err)
		time.AfterFunc(time.Millisecond, process.Stop)
		_, err = process.Run()
		assert.ErrorContains(t, err, "stopped")
	}
}
