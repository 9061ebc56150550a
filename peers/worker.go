package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

// Each system runs each workload in a process of its own, so that no heap or
// cache is shared. The worker is given the workload's name as its last argument,
// and answers "ready" or "none". Then, for each count on its input, it answers
// with the nanoseconds that so many operations took, and their sum.

func serve(s suite, name string) {
	setUp, ok := s[name]
	if !ok {
		fmt.Println("none")
		return
	}
	loop := setUp()
	fmt.Println("ready")
	for {
		var n int
		if _, err := fmt.Scan(&n); err != nil {
			return
		}
		start := time.Now()
		sum := loop(n)
		fmt.Println(time.Since(start).Nanoseconds(), sum)
	}
}

type worker struct {
	system   system
	workload workload
	cmd      *exec.Cmd
	in       io.WriteCloser
	out      *bufio.Reader
}

// start returns nil if the system does not have the workload.
func start(s system, w workload) *worker {
	name := w.name
	if w.peers != "" && s.name != goSystems[0].name {
		name = w.peers
	}
	cmd := exec.Command(s.command[0], append(s.command[1:], name)...)
	cmd.Stderr = os.Stderr
	in, err := cmd.StdinPipe()
	check(err)
	out, err := cmd.StdoutPipe()
	check(err)
	check(cmd.Start())
	k := &worker{s, w, cmd, in, bufio.NewReader(out)}
	var answer string
	if k.scan(&answer); answer != "ready" {
		k.stop()
		return nil
	}
	return k
}

func (k *worker) scan(into ...any) {
	if _, err := fmt.Fscanln(k.out, into...); err != nil {
		check(fmt.Errorf("%s, %s: %w", k.system.name, k.workload.name, err))
	}
}

// run times n operations, and checks their sum.
func (k *worker) run(n int) (elapsed time.Duration) {
	fmt.Fprintln(k.in, n)
	var sum int
	if k.scan(&elapsed, &sum); sum != k.workload.want(n) {
		check(fmt.Errorf("%s, %s: the sum of %d operations is %d, not %d", k.system.name, k.workload.name, n, sum, k.workload.want(n)))
	}
	return elapsed
}

// calibrate returns a count that takes about as long as a round should.
func (k *worker) calibrate(round time.Duration) int {
	n := k.workload.count
	if n == 0 {
		for n = 4; k.run(n) < round/2; {
			n *= 2
		}
	}
	return n
}

// resident returns the process's resident bytes, or 0 where there is no /proc.
func (k *worker) resident() float64 {
	var size, pages int
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", k.cmd.Process.Pid))
	fmt.Sscan(string(statm), &size, &pages)
	return float64(pages * os.Getpagesize())
}

func (k *worker) stop() {
	k.in.Close()
	check(k.cmd.Wait())
}
