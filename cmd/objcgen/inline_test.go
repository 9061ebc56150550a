package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The speed of a generated call rests on the compiler's inlining, which a Go release could change.
func TestGeneratedCallsAreInlinedIntoAnotherPackage(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "inlined")
	goTool := func(args ...string) string {
		cmd := exec.Command("go", args...)
		cmd.Env = append(os.Environ(), "GOARCH=amd64", "GOOS=linux", "CGO_ENABLED=0")
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", out)
		return string(out)
	}
	report := goTool("build", "-gcflags=-m", "-o", binary, "./testdata/inlined")
	bodies := 0
	for i, line := range strings.Split(read(t, "testdata/inlined/main.go"), "\n") {
		if _, body, ok := strings.Cut(line, " // "); ok {
			bodies++
			assert.Regexp(t, fmt.Sprintf(`(?m)main\.go:%d:\d+: inlining call to zoo\.\S+\.%s$`, i+1, body), report)
		}
	}
	assert.Equal(t, 11, bodies)

	// Nothing of the guard, or of the way around it, is left as a call.
	code := goTool("tool", "objdump", "-s", `^main\.[a-z]+$`, binary)
	assert.Regexp(t, `CALL [A-Z0-9]+\s`, code, "the indirect call of a contested message")
	assert.NotRegexp(t, `CALL (\S*/objc|main\.|runtime\.newobject)`, code)
}
