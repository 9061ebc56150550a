package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/objc/objc"
	"github.com/objc/objc/explain"
	"github.com/objc/objc/macho"
	"github.com/objc/objc/source"
)

// An interpreted is a program from source that is ready to be loaded.
type interpreted struct {
	runtime *objc.Runtime
	program *source.Program
	process *source.Process
	output  struct{ io.Writer }
	remarks []string

	cutOff     bool
	foreground map[string]bool // by class name
}

func start(o *options, rt *objc.Runtime, say func(string)) (*interpreted, error) {
	b, err := gather(o)
	if err != nil {
		return nil, err
	}
	for _, note := range b.notes {
		say(note)
	}
	p := &interpreted{runtime: rt}
	p.output.Writer = io.Discard
	if p.program, err = source.Compile(b.files, b.options); err != nil {
		return nil, err
	}
	p.process, err = p.program.Start(rt, &p.output)
	return p, err
}

// readSourceApp is readApp for source.
func readSourceApp(o *options) (*app, error) {
	if flag := o.firstGiven(binaryFlags); flag != "" {
		return nil, fmt.Errorf("--%s is for binaries, and these files are source", flag)
	}
	rt, notes := objc.NewRuntime(), []string(nil)
	p, err := start(o, rt, func(note string) { notes = append(notes, note) })
	if err != nil {
		return nil, err
	}
	p.remarks = append(notes, "read source, and ran its +load methods; Foundation has only the methods of the subset")
	a := &app{Program: &macho.Program{Placeholders: p.process.System()}, files: o.files, rt: rt, interpreted: p}
	images := p.process.Images()
	for i, image := range images {
		a.Binaries = append(a.Binaries, macho.Binary{Image: image, Library: image.Name, Path: image.Name, Executable: i == len(images)-1})
		for _, name := range p.process.Constructors(image) {
			a.Initializers = append(a.Initializers, macho.Initializer{Image: image, Symbol: name})
		}
	}
	return a, nil
}

// isBackground reports whether a class is one of Foundation's that the source
// neither extends nor inherits from. With binaries none is.
func (p *interpreted) isBackground(name string) bool {
	if p == nil {
		return false
	}
	if p.foreground == nil {
		p.foreground = map[string]bool{}
		for c := range p.runtime.PeekClasses() {
			own := c.Image() != p.process.System()
			for _, category := range c.Categories() {
				own = own || category.Image() != p.process.System()
			}
			p.foreground[c.Name()] = own || p.foreground[c.Name()]
			for ; own && c != nil; c = c.Superclass() {
				p.foreground[c.Name()] = true
			}
		}
	}
	shown, known := p.foreground[name]
	return known && !shown
}

// maxEvents ends a program that is being recorded, since a recording is kept in memory.
const maxEvents = 1_000_000

// record makes a recording of all that the program does and prints.
func (p *interpreted) record() *explain.Recording {
	line := func(at source.Position) (string, int) { return at.File, at.Line }
	r := explain.RecordProgram(p.runtime, explain.Program{
		Files: p.program.Texts(), Describe: p.process.Describe, InLibrary: p.process.InLibrary,
		Position:   func() (string, int) { return line(p.process.Position()) },
		Definition: func(class, category string) (string, int) { return line(p.program.Definition(class, category)) },
	})
	events := 0
	p.runtime.ObserveMessages(func(objc.Event) {
		if events++; events > maxEvents {
			p.cutOff = true
			p.process.Stop()
		}
	})
	p.output.Writer, p.process.OnSignature = r, r.Signature
	return r
}

func (p *interpreted) run() (status int, err error) {
	if status, err = p.process.Run(); p.cutOff {
		return exitError, fmt.Errorf("the program was stopped after %d events, which is the most that are recorded", maxEvents)
	}
	return status, err
}

// runProgram is the command run.
func runProgram(o *options, stdout, stderr io.Writer, say func(string)) (status int, err error) {
	p, err := start(o, objc.NewRuntime(), say)
	if err != nil {
		return exitError, err
	}
	out := &console{buffer: bufio.NewWriter(stdout)}
	p.process.Args, p.process.Stdin = o.programArgs, flushing{out, os.Stdin, nil}
	if o.trace {
		recording := p.record()
		status, err = p.run()
		p.writeTrace(out, recording)
	} else {
		p.output.Writer, p.process.Stderr = out, flushing{out, nil, stderr}
		status, err = p.run()
	}
	if failure := out.flush(); failure != nil {
		return exitError, fmt.Errorf("cannot write the output: %w", cause(failure))
	}
	return status, err
}

// writeTrace leaves out how Foundation sets up its own classes, which a Mac has done before main.
func (p *interpreted) writeTrace(w io.Writer, r *explain.Recording) {
	r.Stop()
	for _, step := range r.Timeline() {
		if step.Topic == explain.TopicOutput {
			fmt.Fprintln(w, step.Sentence)
		} else if step.Topic != explain.TopicClass && step.Topic != explain.TopicInitialize || !p.isBackground(strings.TrimSuffix(step.Class, " (meta)")) {
			fmt.Fprintln(w, "    | "+strings.TrimSpace(step.String()))
		}
	}
}

// A console buffers a program's output, but never for long: it may be about to loop for ever.
type console struct {
	mu      sync.Mutex
	buffer  *bufio.Writer
	waiting bool
}

func (c *console) Write(text []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.waiting {
		c.waiting = true
		time.AfterFunc(10*time.Millisecond, func() { _ = c.flush() }) // the buffer keeps the error for the next call
	}
	return c.buffer.Write(text)
}

func (c *console) flush() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.waiting = false
	return c.buffer.Flush()
}

// flushing is stdin or stderr, before whose use the output so far must be seen.
type flushing struct {
	out *console
	r   io.Reader
	w   io.Writer
}

func (f flushing) Read(p []byte) (int, error) {
	_ = f.out.flush()
	return f.r.Read(p)
}

func (f flushing) Write(p []byte) (int, error) {
	_ = f.out.flush()
	return f.w.Write(p)
}
