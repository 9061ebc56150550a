package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// inFolder makes a folder of files the working directory.
func inFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o644))
	}
}

func greeter(name string) string {
	return fmt.Sprintf("#import \"Person.h\"\n@implementation Person (%s)\n+ (void)load { puts(__func__); }\n- (void)greet { NSLog(@%[1]q); }\n@end\n", name)
}

func greeters() map[string]string {
	return map[string]string{
		"App/Model/Person.h": "#import <foundation/foundation.h>\n@interface Person : NSObject\n- (void)greet;\n@end\n",
		"App/Model/Person.m": "#import \"person.h\"\n@implementation Person\n- (void)greet {}\n@end\n",
		"App/A.m":            greeter("A"),
		"App/B.m":            greeter("B"),
		"App/main.m":         "#import \"Person.h\"\nint main(int argc, char **argv) { [[Person new] greet]; return argc - 1; }\n",
	}
}

const (
	bWins = "+[Person(A) load]\n+[Person(B) load]\nB\n"
	aWins = "+[Person(B) load]\n+[Person(A) load]\nA\n"
)

var rest = []string{"App/Model/Person.m", "App/main.m"}

func TestRunLinksInTheOrderGiven(t *testing.T) {
	inFolder(t, greeters())
	assert.Equal(t, outcome{bWins, "", 0}, objcrt(slices.Concat([]string{"run", "App/A.m", "App/B.m"}, rest)...))
	assert.Equal(t, outcome{aWins, "", 2}, objcrt(slices.Concat([]string{"run", "App/B.m", "App/A.m"}, rest, []string{"--", "x", "--y"})...))
	assert.Equal(t, "+[Person(A) load]\n+[Person(B) load]\nA\n", objcrt("run", "--library", "One=App/A.m", "--library", "Two=App/B.m", "App").stdout)

	got := objcrt("run", "App")
	assert.Equal(t, bWins, got.stdout)
	assert.Contains(t, filepath.ToSlash(got.stderr), "in the order of their names: A.m, B.m, Model/Person.m, main.m")
}

// pbxproj has a tool for each name, whose sources are in another order than by name.
func pbxproj(settings, flags string, targets ...string) string {
	text := `// !$*UTF8*$!
	{ rootObject = ROOT /* Project */; objects = {
		ROOT = { isa = PBXProject; mainGroup = TOP; buildConfigurationList = LIST; targets = (TESTS, ` + strings.Join(targets, ", ") + `); };
		TESTS = { isa = PBXNativeTarget; name = Tests; productType = "com.apple.product-type.bundle.unit-test"; };
		LIST = { isa = XCConfigurationList; buildConfigurations = (RELEASE, DEBUG); };
		RELEASE = { isa = XCBuildConfiguration; name = Release; buildSettings = {}; };
		DEBUG = { isa = XCBuildConfiguration; name = Debug; buildSettings = { ` + settings + ` }; };
		TOP = { isa = PBXGroup; children = (APP); sourceTree = "<group>"; };
		APP = { isa = PBXGroup; children = (FA, FB, FP, FM); path = app; sourceTree = "<group>"; };
		FA = { isa = PBXFileReference; path = A.m; sourceTree = "<group>"; };
		FB = { isa = PBXFileReference; path = B.m; sourceTree = "<group>"; };
		FP = { isa = PBXFileReference; path = App/Model/Person.m; sourceTree = SOURCE_ROOT; };
		FM = { isa = PBXFileReference; path = main.m; sourceTree = "<group>"; };
		BA = { isa = PBXBuildFile; fileRef = FA; };
		BB = { isa = PBXBuildFile; fileRef = FB; };
		BP = { isa = PBXBuildFile; fileRef = FP; };
		BM = { isa = PBXBuildFile; fileRef = FM; settings = { COMPILER_FLAGS = "` + flags + `"; }; };
		SOURCES = { isa = PBXSourcesBuildPhase; files = (BB, BM, BA, BP); };
	`
	for _, name := range targets {
		text += name + ` = { isa = PBXNativeTarget; name = ` + name + `; buildPhases = (SOURCES); productType = "com.apple.product-type.tool"; };`
	}
	return text + "}; }"
}

func TestRunTakesOrderAndSettingsFromTheProject(t *testing.T) {
	const project, arc = "App.xcodeproj/project.pbxproj", `CLANG_ENABLE_OBJC_ARC = YES; GCC_PREPROCESSOR_DEFINITIONS = ("LEVEL=4", "$(inherited)");`
	files := greeters()
	files["App/main.m"] = "#import \"Person.h\"\n#ifndef LEVEL\n#define LEVEL 0\n#endif\nint main() { [[Person new] greet]; return LEVEL + __has_feature(objc_arc); }"
	for want, text := range map[int]string{5: pbxproj(arc, "", "Tool"), 4: pbxproj(arc, "-fno-objc-arc", "Tool"), 0: pbxproj("", "", "Tool"), 1: pbxproj("", "-fobjc-arc", "Tool")} {
		for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")} {
			files[project] = saved
			inFolder(t, files)
			assert.Equal(t, outcome{aWins, "", want}, objcrt("run", "."))
			assert.Equal(t, outcome{aWins, "", want &^ 1}, objcrt("run", "App.xcodeproj/", "--no-arc"))
		}
	}
	files[project] = pbxproj(arc, "", "One", "Two")
	inFolder(t, files)
	assertRefusal(t, "App.xcodeproj has several targets; choose one with --target: One, Two", "run", "App.xcodeproj")
	assertRefusal(t, `App.xcodeproj has no target "Three"; it has: One, Two`, "run", ".", "--target", "Three")
	assert.Equal(t, "+[Person(B) load] in Two\n+[Person(A) load] in Two\n", objcrt("load-order", ".", "--target", "Two").stdout)
}

func TestRunReportsMistakesAndCrashes(t *testing.T) {
	inFolder(t, map[string]string{"bad.m": "int main() {\n  return 0；\n}\n", "crash.m": "int main() { puts(\"before\"); abort(); }",
		"secret.txt": "secret", "peek.m": `#include "secret.txt"`, "errors.m": `int main() { fputs("e", stderr); puts("o"); }`})
	assert.Equal(t, outcome{"", "bad.m:2:11: error: full-width punctuation '；' (U+FF1B): write ';'\n  return 0；\n          ^\n", exitError}, objcrt("run", "bad.m"))
	assert.Equal(t, objcrt("run", "bad.m"), objcrt("conflicts", "bad.m"))
	got := objcrt("run", "crash.m")
	assert.Equal(t, []any{"before\n", 134}, []any{got.stdout, got.status})
	assert.Contains(t, got.stderr, "0  main at crash.m:1:30")
	assert.Equal(t, outcome{"o\n", "e", 0}, objcrt("run", "errors.m"))
	assert.Contains(t, objcrt("run", "peek.m").stderr, "'secret.txt' file not found")

	assertRefusal(t, "run has no flag --json; see objcrt --help", "run", "crash.m", "--json")
	assertRefusal(t, "--arch is for binaries, and these files are source", "classes", "crash.m", "--arch", "arm64")
	assertRefusal(t, "--target is for an Xcode project, and there is none in crash.m", "run", "crash.m", "--target", "A")
	var stderr strings.Builder
	assert.Equal(t, exitError, run([]string{"run", "errors.m"}, fullDisk{}, &stderr))
	assert.Contains(t, stderr.String(), "disk full")
}

func TestTraceMixesEventsWithTheOutput(t *testing.T) {
	inFolder(t, greeters())
	trace := objcrt("run", "App", "--trace").stdout
	assert.Regexp(t, `(?s)\| LOAD: \+\[Person\(B\) load\] is called[^\n]*\n\+\[Person\(B\) load\]\n.*\| INITIALIZE: Person is sent.*\nB\n`, trace)
	assert.NotContains(t, trace, "__NSCFConstantString is realized")
}

func TestReportsTakeSource(t *testing.T) {
	inFolder(t, greeters())
	for _, args := range everyReport {
		for _, format := range []string{"--json=false", "--json"} {
			got := objcrt(slices.Concat(args, []string{"App", format})...)
			assert.NotEqual(t, exitError, got.status, got.stderr)
			assert.NotEmpty(t, got.stdout)
		}
	}
	got := objcrt("conflicts", "App").findings()
	assert.Equal(t, exitClashes, got.status)
	assert.Regexp(t, `^-\[Person greet\]: Person\(B\) in main hides Person\(A\) in main[^\n]*\n$`, got.stdout)
	assert.Contains(t, objcrt("why", "-[Person greet]", "App").stdout, "runs the method of Person(B) in main")
	assert.NotContains(t, objcrt("classes", "App").stdout, "NSArray")
	assert.Contains(t, objcrt("page", "App").stdout, "[[Person new] greet]")
}
