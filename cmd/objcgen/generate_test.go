package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func objcgen(args ...string) (status int, stderr string) {
	var out strings.Builder
	return run(args, &out), out.String()
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(data)
}

// The committed outputs are the golden files, and behaviour_test.go runs them.
func TestOutputIsGolden(t *testing.T) {
	for _, dir := range []string{"internal/zoo", "internal/circus"} {
		output, err := generate(dir)
		require.NoError(t, err)
		assert.Equal(t, read(t, dir, outputName), string(output), "if the change is meant, run go generate ./...")
	}
}

func TestEachMistakeIsReportedAtItsLine(t *testing.T) {
	const file = "testdata/mistakes/mistakes.go"
	status, stderr := objcgen("testdata/mistakes")
	assert.Equal(t, 1, status)
	assert.NoFileExists(t, "testdata/mistakes/"+outputName)

	reported := map[string]string{}
	for _, m := range regexp.MustCompile(`(?m)^(.*?:\d+):\d+: (.*)$`).FindAllStringSubmatch(stderr, -1) {
		reported[filepath.ToSlash(m[1])] += m[2] + "\n"
	}
	for i, line := range strings.Split(read(t, file), "\n") {
		if _, want, ok := strings.Cut(line, `// want "`); ok {
			place := fmt.Sprintf("%s:%d", file, i+1)
			assert.Contains(t, reported[place], strings.TrimSuffix(want, `"`), place)
			delete(reported, place)
		}
	}
	assert.Empty(t, reported, "lines with no mistake")
}

// A module is a user's, which depends on this checkout.
type module struct {
	*testing.T
	dir string
}

func newModule(t *testing.T, files map[string]string) module {
	t.Parallel()
	top, err := filepath.Abs("../..")
	require.NoError(t, err)
	m := module{t, t.TempDir()}
	requirements := strings.Replace(read(t, top, "go.mod"), "module "+runtimePath, "module example.com/user", 1)
	m.write("go.mod", fmt.Sprintf("%s\nrequire %s v0.0.0\nreplace %[2]s => %q\n", requirements, runtimePath, top))
	m.write("go.sum", read(t, top, "go.sum"))
	for name, text := range files {
		m.write(name, text)
	}
	return m
}

func (m module) write(name, text string) {
	path := filepath.Join(m.dir, name)
	require.NoError(m, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(m, os.WriteFile(path, []byte(text), 0o666))
}

func (m module) generate(dir string) string {
	m.Helper()
	status, stderr := objcgen(filepath.Join(m.dir, dir))
	require.Zero(m, status, stderr)
	return read(m.T, m.dir, dir, outputName)
}

func (m module) refusal(args ...string) string {
	m.Helper()
	status, stderr := objcgen(append(args, m.dir)...)
	require.Equal(m, 1, status)
	return stderr
}

func (m module) goCommand(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir = m.dir
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (m module) mustRun(args ...string) string {
	m.Helper()
	out, err := m.goCommand(args...)
	require.NoError(m, err, out)
	return out
}

const pets = `package pets

import "github.com/objc/objc"

//objc:class
type Animal struct{ objc.Object }

//objc:method
func (a *Animal) speak() string { return "hello" }

//objc:class
type Dog struct{ Animal }

//objc:method
func (d *Dog) speak() string { return d.superSpeak() + ", woof" }

var _ interface{ Speak() string } = NewDog(nil)
`

func TestMissingOrBrokenOutputIsWrittenAgain(t *testing.T) {
	m := newModule(t, map[string]string{"pets.go": pets})
	assert.Contains(t, m.refusal("-check"), "missing or stale")
	want := m.generate(".")
	for _, broken := range []string{
		"",
		want[:len(want)/2],
		"<<<<<<< ours\n" + want,
		strings.Replace(want, "package pets", "package renamed\nimport _ \"example.com/user/gone\"", 1),
	} {
		m.write(outputName, broken)
		assert.Equal(t, want, m.generate("."))
	}
	status, stderr := objcgen("-check", m.dir)
	assert.Zero(t, status, stderr)
}

func TestStaleOutputFailsToCompile(t *testing.T) {
	m := newModule(t, map[string]string{"pets.go": pets})
	for _, edit := range [][2]string{
		{"type Dog struct{ Animal }", "type Dog struct{ Pet }\n//objc:class\ntype Pet struct{ Animal }"},
		{"speak() string", "speak(...int) string"},
	} {
		m.write("pets.go", pets)
		m.generate(".")
		m.write("pets.go", strings.NewReplacer(edit[0], edit[1], "var _", "//").Replace(pets))
		out, err := m.goCommand("build")
		require.Error(t, err, edit[1])
		assert.Contains(t, out, outputName)
		m.generate(".")
		m.mustRun("vet")
	}
}

func TestNothingIsLostOrLeftBehind(t *testing.T) {
	m := newModule(t, map[string]string{"pets.go": pets, outputName: "package pets // mine\n"})
	assert.Contains(t, m.refusal(), "was not written by objcgen")
	assert.Equal(t, "package pets // mine\n", read(t, m.dir, outputName))

	m.write(outputName, "")
	good := m.generate(".")
	for source, want := range map[string]string{
		pets + "func (":                      "pets.go:18:7: expected",
		pets + "\n// objc:class\ntype T int": "pets.go:19:1: a directive has no space",
		strings.Replace(pets, "import", "import _ \"example.com/user/gone\"\nimport", 1): "example.com/user/gone",
	} {
		m.write("pets.go", source)
		assert.Contains(t, m.refusal(), want)
		assert.Equal(t, good, read(t, m.dir, outputName))
	}

	m.write("pets.go", "package pets\n")
	status, stderr := objcgen(m.dir)
	assert.Zero(t, status, stderr)
	assert.NoFileExists(t, filepath.Join(m.dir, outputName))
	assert.Contains(t, m.refusal(), "has no //objc:class")
}

func TestDirectivesThatWouldBePassedOverAreReported(t *testing.T) {
	m := newModule(t, map[string]string{"doc.go": "package pets\n", "pets_test.go": pets, "pets_plan9.go": pets})
	stderr := m.refusal()
	assert.Contains(t, stderr, "pets_test.go:5:1: objcgen does not read")
	assert.Contains(t, stderr, "pets_plan9.go:5:1: objcgen does not read")
}

func TestLineEndsAndByteOrderMarksChangeNothing(t *testing.T) {
	source := strings.Replace(pets, "//objc:method", "// speak greets.\n//\n//objc:method ", 1)
	m := newModule(t, map[string]string{"pets.go": source})
	want := m.generate(".")
	m.write("pets.go", "\uFEFF"+strings.ReplaceAll(source, "\n", "\r\n"))
	require.NoError(t, os.Remove(filepath.Join(m.dir, outputName)))
	assert.Equal(t, want, m.generate("."))
}

// The importer uses names that the output would like to have, and comes first.
func TestPackagesCanBeGeneratedInAnyOrder(t *testing.T) {
	m := newModule(t, map[string]string{"pets/pets.go": strings.Replace(pets, "var _", "//", 1), "main.go": `package main

import (
	htmltemplate "html/template"
	"text/template"

	runtime "github.com/objc/objc"
	p "example.com/user/pets"
)

var objc, fmt, pets, new = 1, 2, 3, 4

type (
	//objc:class
	puppy struct{ base }

	base = p.Dog
)

//objc:method
func (p *puppy) speak() string { return p.superSpeak() + "!" }

//objc:method
func (*puppy) pair(template *template.Template, puppy *htmltemplate.Template, string, arg1 int, _ func() (a, b int)) (err error, s string) {
	return nil, "paired"
}

func main() {
	rt := runtime.NewRuntime()
	if err := rt.Load(p.Image, Image); err != nil {
		panic(err)
	}
	_, paired := newPuppy(rt).Pair(nil, nil, 1, 2, nil)
	println(newPuppy(rt).Speak(), paired)
}
`})
	first := m.generate(".")
	m.generate("pets")
	assert.Equal(t, first, m.generate("."))
	m.mustRun("vet", "./...")
	assert.Equal(t, "hello, woof! paired\n", m.mustRun("run", "."))
}
