package main

import (
	"flag"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

var generated = flag.String("generated", "", "the `folder` that macho/testdata/big.sh filled")

// samples are the time and the peak memory of each run of one command.
type samples struct{ seconds, mebibytes []float64 }

func (s *samples) add(b *testing.B, status int, name string, args ...string) {
	command, start := exec.Command(name, args...), time.Now()
	err := command.Run()
	s.seconds = append(s.seconds, time.Since(start).Seconds())
	require.Equal(b, status, command.ProcessState.ExitCode(), "%s: %v", name, err)
	s.mebibytes = append(s.mebibytes, float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// BenchmarkAgainstObjdump runs the two as whole processes, in turn.
func BenchmarkAgainstObjdump(b *testing.B) {
	if *generated == "" {
		b.Skip("run macho/testdata/big.sh DIR, and then pass -generated DIR")
	}
	binary := filepath.Join(b.TempDir(), "objcrt")
	output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput()
	require.NoError(b, err, "%s", output)

	// llvm-objdump prints almost nothing of a file with chained fixups, so it is no peer there.
	for _, name := range []string{"small-classic.dylib", "big-classic.dylib", "small-static.a", "big-static.a"} {
		b.Run(name, func(b *testing.B) {
			file := filepath.Join(*generated, name)
			var ours, theirs samples
			for b.Loop() {
				ours.add(b, exitClashes, binary, "conflicts", file)
				theirs.add(b, 0, "llvm-objdump-19", "--macho", "--objc-meta-data", file)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(ours.seconds), "s")
			b.ReportMetric(median(ours.mebibytes), "MiB")
			b.ReportMetric(median(theirs.seconds), "objdump-s")
			b.ReportMetric(median(theirs.mebibytes), "objdump-MiB")
			b.ReportMetric(median(theirs.seconds)/median(ours.seconds), "times-as-fast")
		})
	}
}
