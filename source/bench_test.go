package source

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/objc/objc"
	"github.com/stretchr/testify/require"
)

func benchmarkRun(b *testing.B, files ...File) {
	for b.Loop() {
		program, err := Compile(files, Options{})
		require.NoError(b, err)
		process, err := program.Start(objc.NewRuntime(), io.Discard)
		require.NoError(b, err)
		_, err = process.Run()
		require.NoError(b, err)
	}
}

func BenchmarkHello(b *testing.B) { benchmarkRun(b, file("main.m", `int main() { NSLog(@"hello"); }`)) }

// BenchmarkRichards makes 100 runs.
func BenchmarkRichards(b *testing.B) {
	text, err := os.ReadFile("../peers/native/richards.m")
	require.NoError(b, err)
	f := file("main.m", "#define IN_WORKER\n"+string(text)+"int main() { for (int i = 0; i < 100; i++) richards(); }")
	b.Run("ARC", func(b *testing.B) { benchmarkRun(b, f) })
	f.NoARC = true
	b.Run("manual", func(b *testing.B) { benchmarkRun(b, f) })
}

// BenchmarkLines reads classes of ten lines each.
func BenchmarkLines(b *testing.B) {
	for _, lines := range []int{10_000, 100_000} {
		var text strings.Builder
		for i := range lines / 10 {
			fmt.Fprintf(&text, `@interface C%d : NSObject
				@property (copy) NSString *name;
				- (int)count%[1]d:(int)n;
				@end
				@implementation C%[1]d
				- (int)count%[1]d:(int)n {
					for (int i = 0; i < n; i++) NSLog(@"%%@ %%d", self.name, i * 2);
					return [self.name length] + n;
				}
				@end
			`, i)
		}
		b.Run(fmt.Sprint(lines), func(b *testing.B) { benchmarkRun(b, file("main.m", text.String()+"int main() {}")) })
	}
}

func BenchmarkWork(b *testing.B) {
	for _, w := range [][2]string{
		{"calls", `long fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); } int main() { fib(27); }`},
		{"arrays", `int main() { static int a[100000]; for (int k = 0; k < 10; k++) for (int i = 1; i < 100000; i++) a[i] = a[i - 1] * 3 + i; }`},
		{"objects", `int main() { for (int i = 0; i < 100000; i++) [[NSObject new] isKindOfClass:NSString.class]; }`},
		{"collections", `int main() { NSMutableDictionary *d = [NSMutableDictionary new]; NSMutableArray *a = [NSMutableArray new];
			for (int i = 0; i < 100000; i++) d[[NSString stringWithFormat:@"key %d", i]] = @(i), [a addObject:@(i)]; }`},
	} {
		b.Run(w[0], func(b *testing.B) { benchmarkRun(b, file("main.m", w[1])) })
	}
}
