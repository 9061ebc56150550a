package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/objc/objc"
	"github.com/objc/objc/source"
)

// sourceSuite interprets the file that the natives compile, under ARC.
var sourceSuite = suite{"richards": func() func(n int) int {
	text, err := nativeSources.ReadFile("native/richards.m")
	check(err)
	const main = `int main(int argc, char **argv) {
		long sum = 0;
		for (long n = atol(argv[1]); n > 0; n--) sum += richards();
		printf("%ld", sum);
	}`
	program, err := source.Compile([]source.File{{Name: "richards.m", Text: fmt.Appendf(nil, "#define IN_WORKER\n%s%s", text, main)}}, source.Options{})
	check(err)
	return func(n int) (sum int) {
		var out bytes.Buffer
		process, err := program.Start(objc.NewRuntime(), &out)
		check(err)
		process.Args = []string{fmt.Sprint(n)}
		_, err = process.Run()
		check(err)
		_, err = fmt.Fscan(&out, &sum)
		check(err)
		return sum
	}
}}

// writeProject writes ten source files with their headers: eight classes, a category and main.
func writeProject(dir string) (sources []string) {
	write := func(name, format string, args ...any) {
		check(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		check(os.WriteFile(filepath.Join(dir, name), fmt.Appendf(nil, format, args...), 0o644))
		if strings.HasSuffix(name, ".m") {
			sources = append(sources, name)
		}
	}
	// GCC gets a root class of a few lines, which is far quicker to read than a real Foundation.
	write("gcc/Foundation/Foundation.h", `#include <objc/runtime.h>
		int printf(const char *, ...);
		@interface NSObject { Class isa; } + (id)new; - (id)init; @end
		#ifdef IS_MAIN
		@implementation NSObject + (id)new { return [class_createInstance(self, 0) init]; } - (id)init { return self; } @end
		#endif
	`)
	var imports, calls string
	for c := range 8 {
		super, header := "NSObject", "<Foundation/Foundation.h>"
		if c > 0 {
			super, header = fmt.Sprint("Shape", c/2), fmt.Sprintf(`"Shape%d.h"`, c/2)
		}
		var declared, defined string
		for m := range 6 {
			declared += fmt.Sprintf("- (int)measure%d:(int)scale;\n", m)
			defined += fmt.Sprintf(`- (int)measure%d:(int)scale {
				int total = self.size%d;
				for (int i = 0; i < scale; i++) {
					total += i %% 2 ? i * %[1]d : scale;
				}
				printf("%%s measures %%d\n", class_getName(object_getClass(self)), total);
				return total;
			}
			`, m, c)
			calls += fmt.Sprintf("sum += [[Shape%d new] measure%d:%d];\n", c, m, c+m)
		}
		write(fmt.Sprintf("Shape%d.h", c), "#import %s\n@interface Shape%d : %s { int size%[2]d; }\n@property (nonatomic) int size%[2]d;\n%[4]s@end\n", header, c, super, declared)
		write(fmt.Sprintf("Shape%d.m", c), "#import \"Shape%d.h\"\n@implementation Shape%[1]d\n@synthesize size%[1]d;\n"+
			"- (id)init {\nif ((self = [super init])) size%[1]d = %[1]d;\nreturn self;\n}\n%s@end\n", c, defined)
		imports += fmt.Sprintf("#import \"Shape%d.h\"\n", c)
	}
	write("Named.h", "#import \"Shape0.h\"\n@interface Shape0 (Named)\n- (const char *)name;\n@end\n")
	write("Named.m", "#import \"Named.h\"\n@implementation Shape0 (Named)\n- (const char *)name { return \"shape\"; }\n@end\n")
	write("main.m", "#define IS_MAIN\n#import \"Named.h\"\n%sint main(void) {\nint sum = 0;\n%sprintf(\"%%s %%d\\n\", [[Shape7 new] name], sum);\nreturn 0;\n}\n", imports, calls)
	return sources
}

// printProjectTimes times whole processes, from source to the last line of output.
func printProjectTimes(dir string) {
	command := func(name string, args ...string) []byte {
		cmd := exec.Command(name, args...)
		cmd.Dir, cmd.Stderr = dir, os.Stderr
		out, err := cmd.Output()
		check(err)
		return out
	}
	objcrt, sources := filepath.Join(dir, "objcrt"), writeProject(dir)
	build := exec.Command("go", "build", "-C", "..", "-o", objcrt, "./cmd/objcrt")
	build.Stderr = os.Stderr
	check(build.Run())
	gcc := func(jobs int) []byte {
		var compiling sync.WaitGroup
		var objects []string
		slots := make(chan bool, jobs)
		for _, name := range sources {
			objects = append(objects, name+".o")
			compiling.Go(func() {
				slots <- true
				command("gcc", "-O0", "-pipe", "-std=gnu11", "-w", "-Igcc", "-c", name, "-o", name+".o")
				<-slots
			})
		}
		compiling.Wait()
		command("gcc", append(objects, "-lobjc", "-o", "program")...)
		return command("./program")
	}
	ways := []struct {
		title string
		run   func() []byte
	}{
		{"objcrt run", func() []byte { return command(objcrt, append([]string{"run"}, sources...)...) }},
		{"GCC, one file at a time", func() []byte { return gcc(1) }},
		{"GCC, on every core", func() []byte { return gcc(runtime.NumCPU()) }},
	}
	times, want := make([][]float64, len(ways)), gcc(1)
	for range *rounds {
		for i, way := range ways {
			began := time.Now()
			if got := way.run(); !bytes.Equal(got, want) {
				check(fmt.Errorf("%s printed:\n%s", way.title, got))
			}
			times[i] = append(times[i], time.Since(began).Seconds()*1000)
		}
	}
	fmt.Println("| Ten files, from source to the last line | ms |\n|---|--:|")
	for i, way := range ways {
		fmt.Printf("| %s | %.1f (%.1fx) |\n", way.title, median(times[i]), median(times[i])/median(times[0]))
	}
}
