package differential_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	firstSeed    = flag.Uint64("seed", 1, "the seed of the first program")
	programCount = flag.Uint64("programs", 60, "how many programs to compare")
)

// compile builds Objective-C text and returns the path of the executable.
func compile(t *testing.T, text string) (path string, output []byte, err error) {
	path = filepath.Join(t.TempDir(), "program")
	require.NoError(t, os.WriteFile(path+".m", []byte(text), 0o600))
	output, err = exec.Command("gcc", "-std=gnu11", "-w", path+".m", "-lobjc", "-o", path).CombinedOutput()
	return path, output, err
}

// needGCC compiles a program that does nothing, so that a fault in a generated one is never a skip.
func needGCC(t *testing.T) {
	_, output, err := compile(t, objectiveC(nil))
	if err == nil {
		return
	}
	if _, required := os.LookupEnv("OBJC_REQUIRE_GCC"); required {
		t.Fatalf("OBJC_REQUIRE_GCC is set, but gcc cannot build Objective-C: %v\n%s", err, output)
	}
	t.Skipf("not compared with GCC's runtime: install gobjc (%v)\n%s", err, output)
}

func gccTraces(t *testing.T, programs []program) []string {
	path, output, err := compile(t, objectiveC(programs))
	require.NoError(t, err, "%s", output)
	output, err = exec.Command(path).Output()
	require.NoError(t, err)
	traces := strings.Split(string(output), "end\n")
	require.Len(t, traces, len(programs)+1)
	return traces
}

func TestRandomProgramsRunAsOnGCC(t *testing.T) {
	needGCC(t)
	var programs []program
	for i := range *programCount {
		programs = append(programs, generate(*firstSeed+i))
	}
	theirs := gccTraces(t, programs)
	for i, p := range programs {
		require.Equal(t, theirs[i], ourTrace(t, p), "the program is\n%s", objectiveC(programs[i:i+1]))
	}

	// Each fault changes our half of the comparison alone, as a runtime with that bug would.
	for name, fault := range faults {
		t.Run("notices "+name, func(t *testing.T) {
			noticed := 0
			for i := range *programCount {
				p := generate(*firstSeed + i)
				for _, c := range p.classes {
					fault(c)
				}
				if ourTrace(t, p) != theirs[i] {
					noticed++
				}
			}
			t.Logf("in %d of %d programs", noticed, *programCount)
			assert.NotZero(t, noticed)
		})
	}
}

var faults = map[string]func(*class){
	"a class that beats its categories": func(c *class) { slices.Reverse(c.parts) },
	"an initializer that is lost": func(c *class) {
		c.parts[0] = slices.DeleteFunc(c.parts[0], func(m *method) bool { return m.sel == initialize })
	},
	"a super send that is lost": func(c *class) {
		for _, m := range slices.Concat(c.parts...) {
			m.sends = slices.DeleteFunc(m.sends, func(s send) bool { return s.to == toSuper })
		}
	},
}
