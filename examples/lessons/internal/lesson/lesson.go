// Package lesson runs a lesson in a terminal: it waits after each question, and has the -page flag.
package lesson

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/objc/objc/examples/lessons"
	"github.com/objc/objc/examples/lessons/project"
)

var page = flag.String("page", "", "also write an HTML page that steps through the lesson to `file`")

// Run is the main function of the lesson in the named folder.
func Run(name string) {
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q: to write the page, use -page FILE", flag.Arg(0))
	}
	all := lessons.All()
	l := all[slices.IndexFunc(all, func(l lessons.Lesson) bool { return l.Name == name })]
	fmt.Println(l.Project.Title)
	run := l.Project.Run(io.Discard)
	present(run.Transcript)
	check(run.Err)
	if l.Variation != nil {
		l.Variation.Change(&l.Project)
		for _, text := range []string{"Predict: " + l.Variation.Question, answers(l.Project)} {
			present(text)
			run.Recording.Note(text)
		}
	}
	if *page != "" {
		var html bytes.Buffer
		check(run.Recording.WritePage(&html, l.Project.Title))
		check(os.WriteFile(*page, html.Bytes(), 0o666))
		log.Println("\nwrote", *page)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func isQuestion(line string) bool { return strings.HasPrefix(line, "Predict: ") }
func isProse(line string) bool    { return isQuestion(line) || strings.HasPrefix(line, "Rule: ") }

// answers runs a project, and returns what it prints besides its questions and its rule.
func answers(p project.Project) string {
	run := p.Run(io.Discard)
	check(run.Err)
	return strings.Join(slices.DeleteFunc(slices.Collect(strings.Lines(run.Transcript)), isProse), "")
}

// present prints questions as paragraphs, and answers indented below them. At a
// terminal it waits for Enter after a question, unless the page is what was asked for.
func present(transcript string) {
	info, err := os.Stdout.Stat()
	waits := err == nil && info.Mode()&os.ModeCharDevice != 0 && *page == ""
	for line := range strings.Lines(transcript) {
		if isProse(line) {
			fmt.Println()
			printWrapped(line, "", "")
		} else {
			printWrapped(line, "  ", "    ")
		}
		if waits && isQuestion(line) {
			fmt.Print("(Enter shows the answer) ")
			bufio.NewScanner(os.Stdin).Scan()
		}
	}
}

// printWrapped breaks a line at spaces to fit a terminal. Each part after the first gets the hanging indent.
func printWrapped(line, indent, hanging string) {
	const width = 80
	line = indent + strings.TrimRight(line, " \n")
	for len(line) > width {
		space := strings.LastIndexByte(line[:width+1], ' ')
		if space <= len(hanging) {
			break
		}
		fmt.Println(line[:space])
		line = hanging + line[space+1:]
	}
	fmt.Println(line)
}
