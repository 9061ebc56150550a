package source

import (
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/objc/objc"
	"github.com/stretchr/testify/require"
)

func testPrograms(t testing.TB) (texts []string) {
	names, err := filepath.Glob("testdata/*.m")
	require.NoError(t, err)
	for _, name := range names {
		text, err := os.ReadFile(name)
		require.NoError(t, err)
		texts = append(texts, string(text))
	}
	return texts
}

// mustNotPanic compiles any text, and runs it for a moment if it is a program.
func mustNotPanic(t *testing.T, text string, noARC bool) {
	program, err := Compile([]File{{Name: "a.m", Text: []byte(text), NoARC: noARC}}, Options{})
	if err == nil {
		var process *Process
		process, err = program.Start(objc.NewRuntime(), io.Discard)
		require.NoError(t, err, text)
		defer time.AfterFunc(20*time.Millisecond, process.Stop).Stop()
		_, err = process.Run()
	}
	if err != nil {
		require.IsType(t, new(Error), err, text)
		require.NotContains(t, err.Error(), "internal error", text)
	}
}

func FuzzProgram(f *testing.F) {
	for _, text := range testPrograms(f) {
		f.Add(text, strings.Contains(text, " release]"))
	}
	f.Fuzz(mustNotPanic)
}

// Changes of whole tokens get past the parser far more often than changes of bytes.
func TestDamagedProgramsNeverPanic(t *testing.T) {
	random, token := rand.New(rand.NewPCG(*seed, 0)), regexp.MustCompile(`@?"[^"\n]*"|//.*|@?\w+|\s+|.`)
	for _, text := range testPrograms(t) {
		tokens := token.FindAllString(text, -1)
		for range *rounds * 3 {
			damaged := slices.Clone(tokens)
			for range 1 + random.IntN(2) {
				at, other := random.IntN(len(tokens)), tokens[random.IntN(len(tokens))]
				for try := 0; try < 20 && len(other) > 1 != (len(tokens[at]) > 1); try++ {
					other = tokens[random.IntN(len(tokens))]
				}
				damaged[at] = []string{"", other, other, tokens[at] + " " + other}[random.IntN(4)]
			}
			mustNotPanic(t, strings.Join(damaged, ""), strings.Contains(text, " release]"))
		}
	}
}
