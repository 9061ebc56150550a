package source

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/objc/objc"
	"github.com/objc/objc/source/internal/check"
	"github.com/objc/objc/source/internal/library"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	expectedLine = regexp.MustCompile(`(?m)//>(?: (.*))?$`)
	address      = regexp.MustCompile(`0x[0-9a-f]{9,}`)
)

// run compiles and runs files. Addresses in the output read 0x…
func run(t testing.TB, o Options, files ...File) (output string, status int, err error) {
	t.Helper()
	program, err := Compile(files, o)
	if err != nil {
		return "", 2, err
	}
	var out strings.Builder
	process, err := program.Start(objc.NewRuntime(), &out)
	require.NoError(t, err)
	status, err = process.Run()
	return address.ReplaceAllString(out.String(), "0x…"), status, err
}

func file(name, text string) File { return File{Name: name, Text: []byte(text)} }

func expectedOutput(text []byte) string {
	var want strings.Builder
	for _, line := range expectedLine.FindAllSubmatch(text, -1) {
		want.WriteString(string(line[1]) + "\n")
	}
	return want.String()
}

// Each program has its output in comments that start with //>, in order.
func TestPrograms(t *testing.T) {
	names, err := filepath.Glob("testdata/*.m")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			text, err := os.ReadFile(name)
			require.NoError(t, err)
			output, status, err := run(t, Options{}, File{Name: name, Text: text, NoARC: strings.Contains(name, "manual")})
			assert.NoError(t, err)
			assert.Zero(t, status)
			assert.Equal(t, expectedOutput(text), output)
		})
	}
}

// The library's bodies are checked on first use, so a mistake in one could hide.
func TestEveryBodyOfTheLibraryChecks(t *testing.T) {
	const everyPart = "// UIKit NSApplication NSCache NSPredicate NSJSON NSURL NSCalendar NSUserDefaults NSUserName NSScanner NSSwap countOf CFDate"
	p, err := Compile([]File{file("main.m", everyPart)}, Options{})
	require.NoError(t, err)
	var all []*check.Func
	for _, impl := range p.checked.Library.Impls {
		all = append(all, impl.Methods...)
	}
	for _, s := range append(library.Core(), new(library.Parts).For(everyPart)...) {
		for _, call := range regexp.MustCompile(`(\w+)\(`).FindAllSubmatch(s.Text, -1) {
			if f := p.checked.Function(string(call[1])); f != nil && !slices.Contains(all, f) {
				all = append(all, f)
			}
		}
	}
	assert.Greater(t, len(all), 800)
	for _, f := range all {
		if assert.NotPanics(t, func() { p.checked.Finish(f) }, f.Name) {
			assert.Empty(t, lackingInStmt(f.Body), f.Name)
			assert.True(t, f.Body != nil || p.position(f.Pos).File == "<natives>", f.Name)
		}
	}
}

func lackingInStmt(s *check.Stmt) (all string) {
	if s == nil {
		return ""
	}
	for _, inner := range append([]*check.Stmt{s.Body, s.Else}, s.List...) {
		all += lackingInStmt(inner)
	}
	return all + lackingIn(s.X) + lackingIn(s.Y)
}

func lackingIn(e *check.Expr) (all string) {
	switch {
	case e == nil:
		return ""
	case e.Op == check.Missing:
		return e.Text
	case e.Op == check.MakeBlock:
		all = lackingInStmt(e.Func.Body)
	}
	for _, inner := range append([]*check.Expr{e.X, e.Y, e.Z}, e.List...) {
		all += lackingIn(inner)
	}
	return all + lackingInStmt(e.Body)
}
