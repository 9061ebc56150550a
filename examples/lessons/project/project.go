// Package project runs Objective-C files on a recorded runtime. It is what the
// playground's Run button does, and what a lesson does in a terminal.
package project

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/objc/objc"
	"github.com/objc/objc/explain"
	"github.com/objc/objc/source"
)

// What a browser can show at once. An endless loop would pass any limit.
const (
	maxSteps       = 20_000 // after which the program goes on, unrecorded
	maxOutputLines = 20_000
	maxOutputBytes = 1 << 20
)

// A Project is a program and how to build it. Its JSON is also what the
// playground saves, and what a link carries.
type Project struct {
	Title string `json:"title"`
	Files []File `json:"files"` // in link order
	ARC   bool   `json:"arc"`
	Merge bool   `json:"merge"` // the linker merges categories into their classes
	Trace Trace  `json:"trace"`
}

// A File is a source file or a header.
type File struct {
	Name    string `json:"name"`
	Library string `json:"library"` // empty for the app itself
	Text    string `json:"text"`
}

// A Run is a project that has been run.
type Run struct {
	Transcript string // the output, and what the project traces
	Status     int
	Err        error // a *source.Error, unless the output passed its limit

	// Recording is nil if the project did not compile.
	Recording *explain.Recording
}

// Run compiles and runs the project, and copies its output to live as it comes.
// A comment that starts "// Predict:" is printed first, since no code runs
// before +load, and one that starts "// Rule:" is printed last.
func (p Project) Run(live io.Writer) Run {
	program, err := p.compile()
	if err != nil {
		return Run{Err: err}
	}
	rt, out := objc.NewRuntime(), &output{live: live}
	process, err := program.Start(rt, out)
	if err != nil {
		return Run{Err: err}
	}
	out.stop, out.recording = process.Stop, record(rt, program, process)
	trace := p.Trace.start(rt)

	run := Run{Recording: out.recording}
	out.print(p.comment("Predict"))
	run.Status, run.Err = process.Run()
	out.recording.Stop()
	if out.full {
		run.Err = fmt.Errorf("the program was stopped: it printed more than %d lines or %d KB", maxOutputLines, maxOutputBytes>>10)
	}
	if run.Err == nil {
		out.print(trace.summary())
		out.print(p.comment("Rule"))
	}
	run.Transcript = trace.mix(out.recording, out.text.String())
	if run.Err != nil {
		out.recording.Note(run.Err.Error())
	}
	return run
}

func (p Project) compile() (*source.Program, error) {
	var files []source.File
	for _, f := range p.Files {
		files = append(files, source.File{Name: f.Name, Text: []byte(f.Text), Library: f.Library, NoARC: !p.ARC})
	}
	return source.Compile(files, source.Options{Name: "app", Merge: p.Merge})
}

func record(rt *objc.Runtime, program *source.Program, process *source.Process) *explain.Recording {
	recording := explain.RecordProgram(rt, explain.Program{
		Files: program.Texts(),
		Definition: func(class, category string) (string, int) {
			at := program.Definition(class, category)
			return at.File, at.Line
		},
		Position: func() (string, int) {
			at := process.Position()
			return at.File, at.Line
		},
		InLibrary: process.InLibrary,
		Describe:  process.Describe,
	})
	process.OnSignature = recording.Signature

	steps := 0
	var stopCounting func()
	stopCounting = rt.ObserveMessages(func(e objc.Event) {
		if !e.Replayed {
			steps++
		}
		if steps == maxSteps {
			stopCounting()
			recording.Stop()
			recording.Note(fmt.Sprintf("The runtime has taken %d steps. From here on, only the output is recorded.", maxSteps))
		}
	})
	return recording
}

// comment returns, as a line, the first paragraph of // comments that starts with the word.
func (p Project) comment(word string) string {
	paragraph := regexp.MustCompile(`(?m)^// ` + word + `: .*(\n// .*)*`)
	for _, f := range p.Files {
		if found := paragraph.FindString(f.Text); found != "" {
			return strings.Join(strings.Fields(strings.ReplaceAll("\n"+found, "\n//", " ")), " ") + "\n"
		}
	}
	return ""
}

// An output is a program's stdout. It stops the program when it is full.
type output struct {
	live      io.Writer
	recording *explain.Recording
	stop      func()

	text  bytes.Buffer
	lines int
	full  bool
}

func (o *output) Write(text []byte) (int, error) {
	o.lines += bytes.Count(text, []byte("\n"))
	if o.full = o.full || o.lines > maxOutputLines || o.text.Len()+len(text) > maxOutputBytes; o.full {
		o.stop()
		return len(text), nil
	}
	return io.MultiWriter(&o.text, o.recording, o.live).Write(text)
}

// print adds lines of our own, after ending any that the program left open.
func (o *output) print(lines string) {
	if lines == "" {
		return
	}
	if o.text.Len() > 0 && !bytes.HasSuffix(o.text.Bytes(), []byte("\n")) {
		lines = "\n" + lines
	}
	fmt.Fprint(o, lines)
}
