package main

import (
	"bytes"
	"debug/macho"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFlagsGoAnywhere(t *testing.T) {
	want := objcrt("classes", "--methods", core, analytics)
	require.Contains(t, want.stdout, "-trimmed")
	assert.Equal(t, want, objcrt("--methods", "classes", core, analytics))
	assert.Equal(t, want, objcrt("classes", core, "--methods", analytics))
	assert.Equal(t, want, objcrt("classes", core, analytics, "--methods"))
	assert.Equal(t, want, objcrt("classes", "--methods", "--", core, analytics))
}

func TestHelpAndVersion(t *testing.T) {
	for _, args := range [][]string{{"--help"}, {"-h"}, {"help"}, {"why", "--help"}} {
		assert.Equal(t, outcome{help(), "", exitOK}, objcrt(args...))
	}
	assert.Equal(t, outcome{"", help(), exitError}, objcrt())
	for name := range commands {
		assert.GreaterOrEqual(t, strings.Count(help(), "objcrt "+name+" "), 2, "a usage line and an example of "+name)
	}
	assert.Regexp(t, `^objcrt \S+ go\S+`, objcrt("--version").stdout)
}

func TestUsageErrors(t *testing.T) {
	const needsMethod = "why needs one method, in quotes: objcrt why '-[Class selector]' FILE"
	assertRefusal(t, `unknown command "conflict" (did you mean "conflicts"?); see objcrt --help`, "conflict", demo)
	assertRefusal(t, "no command given; see objcrt --help", "--json")
	assertRefusal(t, "unknown flag: --nope; see objcrt --help", "conflicts", demo, "--nope")
	assertRefusal(t, "load-order has no flag --accept; see objcrt --help", "load-order", demo, "--accept", "file")
	assertRefusal(t, "conflicts needs a file: a binary, an .app, a .framework or an .ipa", "conflicts")
	assertRefusal(t, "give --json or --mermaid, not both", "graph", demo, "--json", "--mermaid")
	assertRefusal(t, "give --class or --storage, not both", "graph", demo, "--class", "Store", "--storage", "Store")
	assertRefusal(t, `unknown architecture "ppc": want one of arm64, arm64e, x86_64, x86_64h`, "conflicts", demo, "--arch", "ppc")
	assertRefusal(t, needsMethod, "why", "Store", "save", demo)
	assertRefusal(t, needsMethod, "why", "-[Store", "save]", demo)
	assertRefusal(t, needsMethod, "why", "-[Store save]", "-[Store sync]", demo)
	assertRefusal(t, "classes takes no method, only why does", "classes", "-[Store save]", demo)
	for _, args := range [][]string{{"why", "-[Stor save]"}, {"classes", "--class", "Stor"}, {"graph", "--class", "Stor"}, {"graph", "--storage", "+Stor"}} {
		assertRefusal(t, `no class "Stor" in `+demo+` (did you mean "Store"?)`, append(args, demo)...)
	}
}

func TestBadFileGetsOneLineFromEveryReport(t *testing.T) {
	for file, cause := range map[string]string{
		bin("bitcode.o"):   "unreadable: LLVM bitcode alone, as link-time optimization leaves it",
		bin("32bit.dylib"): "32-bit only (arm64_32): only 64-bit binaries are read",
		bin("Info.plist"):  "not a Mach-O file",

		write(t, "empty", ""):                     "not a Mach-O file",
		write(t, "cut", contents(t, core)[:4000]): "truncated: segment __TEXT runs past the end of the file",
		write(t, "cycle", withSuperclassCycle(t)): "cannot be loaded: Shape: inherits from itself, through Circle",
	} {
		for _, args := range everyReport {
			assertRefusal(t, filepath.FromSlash(file)+": "+cause, slices.Concat(args, []string{demo, file, "--json"})...)
		}
	}
}

// withSuperclassCycle makes Shape a subclass of its subclass Circle.
func withSuperclassCycle(t *testing.T) []byte {
	data := contents(t, bin("classic.dylib"))
	f, err := macho.NewFile(bytes.NewReader(data))
	require.NoError(t, err)
	list := data[f.Section("__objc_classlist").Offset:]
	shape := f.ByteOrder.Uint64(list) // in a dylib, an address is an offset
	copy(data[shape+8:], list[8:16])
	return data
}

func TestDamagedFilesGetAnAnswerOrOneLine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	path, statuses := write(t, "damaged", ""), map[int]int{}
	for _, fixture := range []string{core, bin("classic.dylib"), bin("order.dylib"), pods + "/libBeta.a"} {
		original := contents(t, fixture)
		for i := range 240 {
			data := slices.Clone(original)
			for changed := 0; changed < 3; {
				if at := random.IntN(len(data)); data[at] != 0 { // most of a fixture is padding
					data[at] ^= 1 << random.IntN(8)
					changed++
				}
			}
			require.NoError(t, os.WriteFile(path, data, 0o644))
			got := objcrt(append(everyReport[i%len(everyReport)], path)...)
			if statuses[got.status]++; got.status == exitError {
				require.Empty(t, got.stdout)
				require.True(t, strings.HasPrefix(got.stderr, "objcrt: "+path) && strings.Count(got.stderr, "\n") == 1, got.stderr)
			}
		}
	}
	assert.Len(t, statuses, 3, "the damage should lead to each outcome")
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestFailedWriteIsAnError(t *testing.T) {
	for _, args := range append(everyReport, []string{"conflicts", "--json"}, []string{"--help"}, []string{"--version"}) {
		var stderr strings.Builder
		assert.Equal(t, exitError, run(append(args, demo), fullDisk{}, &stderr), args)
		assert.Equal(t, "objcrt: cannot write the result: disk full\n", stderr.String(), args)
	}
	assert.Equal(t, exitOK, run([]string{"load-order", demo}, io.Discard, fullDisk{}), "only the result matters")
}

func TestNamesFromBinariesStayText(t *testing.T) {
	files := []string{renamed(t, core, "Cache", "\x1b[2J\n"), renamed(t, analytics, "Tracking", "</b>\u202e\a")}
	if runtime.GOOS != "windows" {
		files = append(files, write(t, "plain\x1b", contents(t, bin("plain.dylib"))))
	}
	for _, args := range everyReport {
		for _, format := range []string{"--json=false", "--json"} {
			got := objcrt(slices.Concat(args, files, []string{format})...)
			require.NotEqual(t, exitError, got.status, got.stderr)
			assert.False(t, strings.ContainsAny(got.stdout+got.stderr, "\x1b\u202e\a"), args)
		}
	}
	saved := objcrt(append([]string{"conflicts"}, files...)...).stdout
	assert.Contains(t, saved, `-[\x1b[2J\n clear]: \x1b[2J\n in Core hides`)
	assert.Contains(t, saved, `Store(</b>\u202e\a) in Analytics`)
	assert.Equal(t, exitOK, objcrt(append([]string{"conflicts", "--accept", write(t, "accepted", saved)}, files...)...).status)
	assert.Contains(t, objcrt("why", `-[\x1b[2J\n clear]`, files[0]).stdout, "runs the method of", "a name is given as it is printed")
	assertRefusal(t, `unknown flag: --\x1b; see objcrt --help`, "--\x1b")
}

func TestManualIsCurrent(t *testing.T) {
	manual := strings.ReplaceAll(string(contents(t, "../../docs/objcrt.md")), "\r\n", "\n")
	new(options).flagSet().VisitAll(func(f *pflag.Flag) { assert.Contains(t, manual, "`--"+f.Name) })
	for _, args := range [][]string{{"load-order"}, {"conflicts"}, {"why", "-[DiskStore save]"}, {"classes", "--class", "Store", "--methods"}} {
		assert.Contains(t, manual, objcrt(append(args, demo)...).stdout)
	}
	assert.Contains(t, manual, demoNotes)
	for _, command := range []string{"load-order", "conflicts"} {
		assert.Contains(t, manual, objcrt(command, pods).stdout)
	}
}
