package toolchain_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	module = "github.com/objc/objc"
	top    = "../../.."
)

func goTool(t *testing.T, args ...string) string {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOARCH=amd64", "GOOS=linux", "CGO_ENABLED=0")
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
	return string(out)
}

func TestWarmPathsAreInlinedIntoAnotherPackage(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "inlined")
	report := goTool(t, "build", "-gcflags=-m", "-o", binary, "./testdata/inlined")

	// Home is the innermost step, so it is inlined only if all the others were.
	lines := map[string]bool{}
	for _, m := range regexp.MustCompile(`main\.go:(\d+):\d+: inlining call to table\.\(\*Table\)\.Home`).FindAllStringSubmatch(report, -1) {
		lines[m[1]] = true
	}
	assert.Len(t, lines, 8, "one line of main.go for each operation")
	assert.NotRegexp(t, `main\.go:.*(func literal escapes|moved to heap)`, report)
}

func TestLinkerStillDropsUnusedMethods(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "linked")
	goTool(t, "build", "-o", binary, "./testdata/linked")
	symbols := goTool(t, "tool", "nm", binary)
	assert.True(t, strings.Contains(symbols, "main.(*Person).Used"))
	assert.False(t, strings.Contains(symbols, "main.(*Person).Unused"))
}

// layerOf orders the project's packages. Each may import only lower layers, and
// what is inside its own folder.
func layerOf(folder string) int {
	switch folder {
	case "internal":
		return 0
	case "":
		return 1
	case "hook", "explain", "macho", "source":
		return 2
	case "playground": // it offers the lessons of examples
		return 4
	}
	return 3
}

func TestImportsRunOneWay(t *testing.T) {
	folderOf := func(path string) string {
		folder, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(path, module), "/"), "/")
		return folder
	}
	listing := goTool(t, "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"/...")
	require.Regexp(t, `/hook .*`+module+`\b`, listing)
	for line := range strings.Lines(listing) {
		paths := strings.Fields(line)
		from := folderOf(paths[0])
		for _, path := range paths[1:] {
			if to := folderOf(path); strings.HasPrefix(path, module) && to != from {
				assert.Less(t, layerOf(to), layerOf(from), "%s imports %s", paths[0], path)
				onlyNames := path == module+"/internal/system" || path == module+"/internal/spell" // they know nothing of the runtime
				assert.False(t, to == "internal" && layerOf(from) == 2 && !onlyNames, "%s goes around the public API, to %s", paths[0], path)
			}
		}
	}
}

func TestRootNeedsOnlyGoAndXExp(t *testing.T) {
	listing := goTool(t, "list", "-deps", "-f", `{{if not .Standard}}{{.Module.Path}} {{.CgoFiles}}{{.SFiles}}{{end}}`, module)
	modules := slices.Compact(slices.Sorted(strings.Lines(listing)))
	assert.Equal(t, []string{module + " [][]\n", "golang.org/x/exp [][]\n"}, modules)
}

// unindented drops the indentation and the blank lines.
func unindented(text string) string {
	return regexp.MustCompile(`\s*\n\s*`).ReplaceAllString("\n"+text+"\n", "\n")
}

// Each snippet is an excerpt of a file that the build or the tests compile.
func TestEveryGoSnippetInTheManualCompiles(t *testing.T) {
	var sources strings.Builder
	pages := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(top), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{"testdata", ".git", "node_modules"}, entry.Name()) {
			return fs.SkipDir
		}
		if ext := filepath.Ext(path); ext == ".go" || ext == ".md" {
			text, err := os.ReadFile(filepath.Join(top, path))
			if ext == ".go" {
				sources.WriteString(unindented(string(text)))
			} else {
				pages[path] = string(text)
			}
			return err
		}
		return nil
	}))
	snippets := 0
	for path, page := range pages {
		for _, m := range regexp.MustCompile("(?si)```go\r?\n(.*?)```").FindAllStringSubmatch(page, -1) {
			snippets++
			assert.True(t, strings.Contains(sources.String(), unindented(m[1])), "%s: no Go file holds\n%s", path, m[1])
		}
		for _, m := range regexp.MustCompile(`\]\(([\w./-]+\.(?:md|png|go)|[\w.-]+/[\w./-]*)[#)]`).FindAllStringSubmatch(page, -1) {
			_, err := os.Stat(filepath.Join(top, filepath.Dir(path), m[1]))
			assert.NoError(t, err, "a link in %s", path)
		}
	}
	assert.NotZero(t, snippets)
}
