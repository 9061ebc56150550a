// Package lesson is the frame that the lessons share: a recorded runtime, the
// questions and their answers, and the -page flag.
package lesson

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/objc/objc"
	"github.com/objc/objc/explain"
)

var page = flag.String("page", "", "also write an HTML page that steps through the lesson to `file`")

// A Lesson prints questions and answers, and notes both in its recording.
type Lesson struct {
	Runtime *objc.Runtime

	recording *explain.Recording
	asked     int // how many steps came before the answer to the latest question
}

// Run is a lesson's main function.
func Run(title string, teach func(*Lesson)) {
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q: to write the page, use -page FILE", flag.Arg(0))
	}
	rt := objc.NewRuntime()
	l := &Lesson{Runtime: rt, recording: explain.Record(rt)}
	fmt.Println(title)
	teach(l)
	if *page != "" {
		var html bytes.Buffer
		Check(l.recording.WritePage(&html, title))
		Check(os.WriteFile(*page, html.Bytes(), 0o666))
		log.Println("\nwrote", *page)
	}
}

// Check ends the lesson on an error.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Load loads images as one batch.
func (l *Lesson) Load(images ...*objc.Image) { Check(l.Runtime.Load(images...)) }

// New returns an instance of the named class.
func (l *Lesson) New(class string) *objc.Object { return objc.New[objc.Object](l.Runtime.Class(class)) }

// Predict asks a question. At a terminal it waits for Enter, unless the page is
// what was asked for.
func (l *Lesson) Predict(question string) {
	l.say("Predict: " + question)
	l.asked = len(l.recording.Timeline())
	if info, err := os.Stdout.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 && *page == "" {
		fmt.Print("(Enter shows the answer) ")
		bufio.NewScanner(os.Stdin).Scan()
	}
}

// Show prints part of the answer.
func (l *Lesson) Show(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	l.recording.Note(text)
	printIndented(text)
}

// ShowEvents prints the events of those kinds since the latest question.
func (l *Lesson) ShowEvents(kinds ...objc.EventKind) {
	for _, step := range l.recording.Timeline()[l.asked:] {
		if slices.ContainsFunc(kinds, func(k objc.EventKind) bool { return k.String() == step.Kind }) {
			printIndented(step.String())
		}
	}
}

// Conclude states the rule that the lesson showed.
func (l *Lesson) Conclude(rule string) { l.say("Rule: " + rule) }

// say prints a paragraph, wrapped for a terminal.
func (l *Lesson) say(text string) {
	l.recording.Note(text)
	fmt.Println()
	const width = 80
	line := ""
	for word := range strings.FieldsSeq(text) {
		if len(line)+len(word) >= width {
			fmt.Println(line)
			line = ""
		}
		line = strings.TrimSpace(line + " " + word)
	}
	fmt.Println(line)
}

func printIndented(text string) {
	for line := range strings.Lines(text) {
		fmt.Println("  " + strings.TrimRight(line, " \n"))
	}
}

// Returns defines a method that answers with a fixed text.
func Returns(sel objc.Sel0[string], text string) objc.MethodDef {
	return sel.Impl(func(*objc.Object) string { return text })
}
