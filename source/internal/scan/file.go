// Package scan turns source text into tokens: it reads files, splits them, and
// runs the preprocessor. It also defines positions and errors for the rooms
// that follow it.
package scan

import (
	"bytes"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// A Pos is a byte of one of the files of a [FileSet]. Zero is no place.
type Pos int32

// An Error is a mistake in the source. Scanning, parsing and checking stop at
// the first one by panicking with it.
type Error struct {
	Pos     Pos
	Message string
}

func (e *Error) Error() string { return e.Message }

// Fail panics with an [*Error].
func Fail(pos Pos, format string, args ...any) { panic(&Error{pos, fmt.Sprintf(format, args...)}) }

// MaxBytes is the most source text that a program can have.
const MaxBytes = 64 << 20

// A File is a source file whose lines end in LF.
type File struct {
	Name   string
	Text   string
	System bool // it belongs to the library, not to the program

	base   Pos
	lines  []int   // the offset of each line
	tokens []Token // kept, since a header is read once for each file that imports it
}

// A FileSet gives each byte of its files a position.
type FileSet struct {
	files []*File
	size  int
}

// Extend returns a set that starts with the files of s, and leaves s as it is.
func (s *FileSet) Extend() FileSet { return FileSet{slices.Clip(s.files), s.size} }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Add adds a file, without its byte order mark.
func (s *FileSet) Add(name string, data []byte, system bool) *File {
	text := strings.TrimPrefix(string(data), "\uFEFF")
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	f := &File{Name: name, System: system, base: Pos(s.size + 1), lines: []int{0}}
	s.files = append(s.files, f)
	if bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff}) || bytes.IndexByte(data[:min(len(data), 4)], 0) >= 0 {
		Fail(f.base, "the file is not UTF-8: it was probably saved as UTF-16 or UTF-32; save it as UTF-8")
	}
	if s.size += len(text) + 1; s.size > MaxBytes {
		Fail(f.base, "the program has more than %d MB of source", MaxBytes>>20)
	}
	f.Text = text
	for at := 0; ; {
		n := strings.IndexByte(text[at:], '\n')
		if n < 0 {
			return f
		}
		at += n + 1
		f.lines = append(f.lines, at)
	}
}

// File returns the file that holds pos, or nil.
func (s *FileSet) File(pos Pos) *File {
	i := sort.Search(len(s.files), func(i int) bool { return s.files[i].base > pos })
	if i == 0 {
		return nil
	}
	return s.files[i-1]
}

// Line returns the number of the line that holds pos, from 1.
func (f *File) Line(pos Pos) int { return sort.SearchInts(f.lines, int(pos-f.base)+1) }

// Around returns the text of pos's line, before pos and from pos on.
func (f *File) Around(pos Pos) (before, after string) {
	at := min(int(pos-f.base), len(f.Text))
	after, _, _ = strings.Cut(f.Text[at:], "\n")
	return f.Text[f.lines[f.Line(pos)-1]:at], after
}

// Column returns pos's column in characters, from 1.
func (f *File) Column(pos Pos) int {
	before, _ := f.Around(pos)
	return utf8.RuneCountInString(before) + 1
}
