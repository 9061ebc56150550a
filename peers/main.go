// Peers runs the same workloads on package objc and on its peers, taking turns,
// and prints a table of the times and ratios.
//
//	go run -C peers .
//
// GCC's runtime needs gcc with Objective-C. GNUstep's needs clang, and the
// environment variable LIBOBJC2 set to the prefix of an installed copy.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"
)

var (
	only     = flag.String("only", "", "run only the workloads whose names match this `regexp`")
	rounds   = flag.Int("rounds", 7, "how many turns each system takes; the median counts")
	round    = flag.Duration("round", 100*time.Millisecond, "about how long a turn lasts")
	clang    = flag.String("clang", "clang", "the `compiler` for libobjc2")
	project  = flag.Bool("project", false, "time a ten-file project, from source to its output, with objcrt run and with GCC")
	asWorker = flag.String("worker", "", "serve one Go `system`'s workload to the program that prints the table")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	for _, s := range goSystems {
		if s.name == *asWorker {
			serve(s.suite, flag.Arg(0))
			return
		}
	}
	wanted, err := regexp.Compile(*only)
	check(err)
	dir, err := os.MkdirTemp("", "peers")
	check(err)
	defer os.RemoveAll(dir)
	if *project {
		printProjectTimes(dir)
		return
	}
	systems, skipped := findSystems(dir)

	fmt.Printf("%s, %d cores, %s/%s, %s. Median of %d turns; ns unless stated.\n", processor(), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version(), *rounds)
	fmt.Println("In brackets: the peer's figure over ours. Above 1, we lead.")
	for _, why := range skipped {
		fmt.Println("Skipped", why)
	}
	var columns []string
	for _, s := range systems {
		columns = append(columns, s.name)
	}
	columns = slices.Compact(columns)
	fmt.Printf("\n| Workload | %s |\n|---|%s\n", strings.Join(columns, " | "), strings.Repeat("--:|", len(columns)))
	printRow := func(title string, samples [][]float64, unit float64) {
		best := map[string]float64{}
		for i, s := range samples {
			if old, seen := best[systems[i].name]; len(s) > 0 && (!seen || median(s) < old) {
				best[systems[i].name] = median(s)
			}
		}
		fmt.Println("|", title, "|", strings.Join(cells(columns, best, unit), " | "), "|")
	}
	for _, w := range workloads {
		if !wanted.MatchString(w.name) {
			continue
		}
		switch {
		case w.cold:
			times, growth := measureCold(systems, w)
			printRow(w.title+" (ms)", times, 1e6)
			printRow("Resident memory for those (MiB)", growth, 1<<20)
		case w.micro:
			printRow(w.title+" (µs)", measureWarm(systems, w), 1e3)
		default:
			printRow(w.title, measureWarm(systems, w), 1)
		}
	}
}

// measureWarm returns each system's nanoseconds for one operation, in each turn.
func measureWarm(systems []system, w workload) [][]float64 {
	workers, counts, times := make([]*worker, len(systems)), make([]int, len(systems)), make([][]float64, len(systems))
	for i, s := range systems {
		if workers[i] = start(s, w); workers[i] != nil {
			defer workers[i].stop()
			counts[i] = workers[i].calibrate(*round)
		}
	}
	for range *rounds {
		for i, k := range workers {
			if k != nil {
				times[i] = append(times[i], float64(k.run(counts[i]))/float64(counts[i]))
			}
		}
	}
	return times
}

func measureCold(systems []system, w workload) (times, growth [][]float64) {
	times, growth = make([][]float64, len(systems)), make([][]float64, len(systems))
	for range *rounds {
		for i, s := range systems {
			if k := start(s, w); k != nil {
				before := k.resident()
				times[i] = append(times[i], float64(k.run(w.count)))
				if before > 0 {
					growth[i] = append(growth[i], k.resident()-before)
				}
				k.stop()
			}
		}
	}
	return times, growth
}

// cells sets each column's figure against the first, which is ours.
func cells(columns []string, figures map[string]float64, unit float64) (row []string) {
	for i, name := range columns {
		ours, compared := figures[columns[0]]
		switch x, ok := figures[name]; {
		case !ok:
			row = append(row, "-")
		case i == 0:
			row = append(row, "**"+figure(x/unit)+"**")
		case !compared:
			row = append(row, figure(x/unit))
		default:
			row = append(row, fmt.Sprintf("%s (%sx)", figure(x/unit), figure(x/ours)))
		}
	}
	return row
}

func median(s []float64) float64 { return slices.Sorted(slices.Values(s))[len(s)/2] }

// figure shows at least three digits, and no exponent.
func figure(x float64) string {
	switch {
	case x < 10:
		return fmt.Sprintf("%.2f", x)
	case x < 100:
		return fmt.Sprintf("%.1f", x)
	}
	return fmt.Sprintf("%.0f", x)
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	if m := regexp.MustCompile(`cpu family\s*: (\d+)\nmodel\s*: (\d+)\nmodel name\s*: (.*)`).FindSubmatch(info); m != nil {
		return fmt.Sprintf("%s (family %s, model %s)", m[3], m[1], m[2])
	}
	return "Unknown processor"
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
