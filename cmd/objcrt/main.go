// Objcrt reads iOS and macOS binaries, on any system, and tells which category
// wins and in what order +load runs. It loads their Objective-C metadata into
// the runtime and reports what that did. It also runs Objective-C source.
// Run "objcrt --help" for its commands.
package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/objc/objc/explain"
	"github.com/objc/objc/source"
)

const (
	exitOK = iota
	exitClashes
	exitError
)

func main() {
	delayCollection()
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

func run(args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		fmt.Fprint(stderr, help())
		return exitError
	}
	// Whatever goes to stderr may quote a binary, so all of it is escaped here.
	say := func(line string) { fmt.Fprintln(stderr, "objcrt:", explain.Escape(line)) }
	r, err := answer(args, stdout, stderr, say)
	if err == nil && r.write != nil {
		if err = r.print(stdout); err != nil {
			r.status = exitError
		}
	}
	if mistake, ok := errors.AsType[*source.Error](err); ok && mistake.Line > 0 {
		fmt.Fprintln(stderr, mistake) // it has several lines, and escapes them itself
	} else if ok {
		say(mistake.Message)
	} else if err != nil {
		say(err.Error())
	}
	if err != nil {
		return cmp.Or(r.status, exitError)
	}
	for _, note := range r.notes {
		say(note)
	}
	return r.status
}

// A report is a complete answer, so bad input never leaves half of one on stdout.
type report struct {
	write  func(io.Writer) error
	data   any      // what --json prints in place of write
	steps  []step   // and for load-order, beside it
	notes  []string // for stderr
	status int
}

func answer(args []string, stdout, stderr io.Writer, say func(string)) (report, error) {
	o, err := parseArgs(args)
	switch {
	case err != nil:
		return report{}, err
	case o.help:
		return report{write: text(help)}, nil
	case o.version:
		return report{write: text(version)}, nil
	case o.command.run == nil:
		status, err := runProgram(o, stdout, stderr, say)
		return report{status: status}, err
	}
	a, err := readApp(o)
	if err != nil {
		return report{}, err
	}
	collectAfterReading()
	r, err := o.command.run(a, o)
	if err != nil {
		return report{}, err
	}
	r.notes = append(a.notes(), r.notes...)
	if o.json {
		doc := a.document(r)
		r.write = func(w io.Writer) error {
			encoder := json.NewEncoder(w)
			encoder.SetEscapeHTML(false)
			encoder.SetIndent("", "  ")
			return encoder.Encode(doc)
		}
	}
	return r, nil
}

func (r report) print(stdout io.Writer) error {
	w := bufio.NewWriter(stdout)
	err := r.write(w)
	if err == nil {
		err = w.Flush()
	}
	if err != nil {
		return fmt.Errorf("cannot write the result: %w", cause(err))
	}
	return nil
}

// text puts off the rendering, which --json does not need.
func text(render func() string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, render())
		return err
	}
}

// cause drops the operation and the path from an error of the file system.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "objcrt (unknown version)\n"
	}
	return fmt.Sprintf("objcrt %s %s\n", info.Main.Version, info.GoVersion)
}
