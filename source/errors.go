package source

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/objc/objc/source/internal/scan"
)

// A Position is a place in a file. Line and Column start at 1, and Column
// counts characters. The zero Position is no place.
type Position struct {
	File         string
	Line, Column int
}

// String returns "file:line:column".
func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// A Frame is one function of a backtrace, and the place that it has come to.
type Frame struct {
	Function string // such as "-[Person greet:]"
	Position
}

// An Error is a mistake in a program, found when it was compiled or when it ran.
type Error struct {
	Position
	Message   string
	Backtrace []Frame // at run time: the innermost of the program's own functions, first

	before, after string // the line, split at the column
}

// Error returns the place and the message, the line with a caret, and the
// backtrace. Control characters from the source are spelled out.
func (e *Error) Error() string {
	var b strings.Builder
	if e.Line > 0 {
		b.WriteString(printable(e.Position.String()) + ": ")
	}
	b.WriteString("error: " + printable(e.Message))
	if e.before+e.after != "" {
		const most = 100 // characters on each side of the caret
		before, after := []rune(printable(e.before)), []rune(printable(e.after))
		before, after = before[max(0, len(before)-most):], after[:min(len(after), most)]
		b.WriteString("\n" + string(before) + string(after) + "\n")
		for _, r := range before {
			b.WriteString(blankFor(r))
		}
		b.WriteString("^")
	}
	for i, f := range e.Backtrace {
		fmt.Fprintf(&b, "\n%3d  %s at %s", i, printable(f.Function), printable(f.Position.String()))
	}
	return b.String()
}

// blankFor returns white space as wide as r is in a terminal.
func blankFor(r rune) string {
	switch {
	case r == '\t':
		return "\t"
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) || r >= 0x3000 && r < 0x3040 || r > 0xff00 && r <= 0xff60 || r >= 0x1f300:
		return "  "
	}
	return " "
}

func printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if r == '\t' || r == '\n' || unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

func (p *Program) position(pos scan.Pos) Position {
	f := p.files.File(pos)
	if f == nil {
		return Position{}
	}
	return Position{f.Name, f.Line(pos), f.Column(pos)}
}

func (p *Program) errorAt(pos scan.Pos, message string) *Error {
	e := &Error{Position: p.position(pos), Message: message}
	if f := p.files.File(pos); f != nil {
		e.before, e.after = f.Around(pos)
	}
	return e
}
