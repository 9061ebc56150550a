package main

import (
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A system is a command that runs a worker. Several of one name are builds of one
// peer, and its column has the best of them.
type system struct {
	name    string
	command []string
}

var goSystems = []struct {
	name  string
	suite suite
}{
	{"objc", objcSuite},
	{"interface", interfaceSuite},
	{"map", mapSuite},
	{"reflect", reflectSuite()},
	{"source", sourceSuite},
	{"goja", gojaSuite()},
	{"gopher-lua", luaSuite()},
}

//go:embed native
var nativeSources embed.FS

// findSystems returns this library first, then every peer that is there, and a
// line for each that is not. It compiles the native workers into dir.
func findSystems(dir string) (systems []system, skipped []string) {
	self, err := os.Executable()
	check(err)
	for _, s := range goSystems {
		systems = append(systems, system{name: s.name, command: []string{self, "-worker", s.name}})
	}
	check(os.CopyFS(dir, nativeSources))
	sources := filepath.Join(dir, "native")
	// Which of a shared and a static runtime is faster depends on the workload.
	compile := func(name, compiler string, staticNeeds []string, flags ...string) {
		var failure string
		before := len(systems)
		for i, link := range [][]string{append([]string{"-l:libobjc.a"}, staticNeeds...), {"-lobjc"}} {
			binary := filepath.Join(dir, fmt.Sprint(name, i))
			cmd := exec.Command(compiler, slices.Concat([]string{"-O2", "-fno-plt", "-std=gnu11", "-w", "-I" + sources, "-o", binary, filepath.Join(sources, "workloads.m")}, flags, link)...)
			if out, err := cmd.CombinedOutput(); err != nil {
				firstLine, _, _ := strings.Cut(string(out), "\n")
				failure = fmt.Sprintf("%s: %s: %v %s", name, compiler, err, firstLine)
			} else {
				systems = slices.Insert(systems, 1, system{name, []string{binary}})
			}
		}
		if len(systems) == before {
			skipped = append(skipped, failure)
		}
	}
	compile("GCC", "gcc", nil)
	if prefix := os.Getenv("LIBOBJC2"); prefix == "" {
		skipped = append(skipped, "libobjc2: LIBOBJC2 does not name an installed copy")
	} else {
		lib := filepath.Join(prefix, "lib")
		compile("libobjc2", *clang, []string{"-lstdc++", "-lm"}, "-fobjc-runtime=gnustep-2.2", "-I"+filepath.Join(prefix, "include"), "-L"+lib, "-Wl,-rpath,"+lib)
	}
	return systems, skipped
}
