package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	fixtures  = "../../macho/testdata/"
	pods      = fixtures + "Pods"
	demo      = fixtures + "Demo.app"
	core      = demo + "/Frameworks/Core.framework/Core"
	analytics = demo + "/Frameworks/Analytics.framework/Analytics"

	alwaysUnseen = "objcrt: cannot see the system libraries, category names that the linker merged away, or swizzling\n"
	demoNotes    = "objcrt: read 3 images (arm64)\n" + alwaysUnseen +
		"objcrt: cannot see the own methods of placeholder classes: NSString\n"

	trimmedClash = "-[NSString trimmed]: NSString(Core) in Core hides NSString(Analytics) in Analytics\n"
	saveClash    = "-[Store save]: Store(Tracking) in Analytics hides Store in Core\n"
	mergedClash  = "-[Cache clear]: Cache in Core hides Cache in Core (duplicates in one list, as the linker leaves them when it merges a category)\n"
	loggerClash  = "class Logger: the one in Analytics hides the one in Core\n"
	demoShadows  = "Categories that hide an inherited method:\n  -[DiskStore flush]: DiskStore(Demo) in Demo hides Store in Core\n"

	demoConflicts = "# Between images or libraries: 3 clashes\n#   Analytics and Core: 3\n" + trimmedClash + saveClash + loggerClash +
		"\n# Inside one binary or library, for its maker to mend: 1 clash\n" + mergedClash + "\n" + demoShadows
)

// everyReport has the arguments of each report that takes --json, bar the files.
var everyReport = [][]string{{"load-order"}, {"conflicts"}, {"classes", "--methods"}, {"why", "-[NSObject init]"}, {"graph"}, {"page"}}

func bin(name string) string { return fixtures + "bin/" + name }

type outcome struct {
	stdout, stderr string
	status         int
}

func objcrt(args ...string) outcome {
	var stdout, stderr strings.Builder
	status := run(args, &stdout, &stderr)
	return outcome{stdout.String(), stderr.String(), status}
}

// findings drops the headings and the blank lines of a report of conflicts.
func (o outcome) findings() outcome {
	o.stdout = regexp.MustCompile(`(?m)^(#.*)?\n`).ReplaceAllString(o.stdout, "")
	return o
}

func assertRefusal(t *testing.T, message string, args ...string) {
	t.Helper()
	assert.Equal(t, outcome{"", "objcrt: " + message + "\n", exitError}, objcrt(args...), "%q", args)
}

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

func write[T string | []byte](t *testing.T, name string, data T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(data), 0o644))
	return path
}

// renamed copies a fixture with one name changed to another of the same length.
func renamed(t *testing.T, path, from, to string) string {
	t.Helper()
	require.Len(t, to, len(from))
	return write(t, filepath.Base(path), bytes.ReplaceAll(contents(t, path), []byte("\x00"+from+"\x00"), []byte("\x00"+to+"\x00")))
}
