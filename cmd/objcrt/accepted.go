package main

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/objc/objc/explain"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxAcceptedSize = 64 << 20

var (
	subjectPattern = regexp.MustCompile(`^(?:[-+]\[.+?\]|class .+?): `)
	lineEnds       = strings.NewReplacer("\r\n", "\n", "\r", "\n")

	// The one line of a saved report that is not a conflict.
	shadowsHeading, _, _ = strings.Cut(explain.ConflictReport{Shadows: make([]explain.Conflict, 1)}.String(), "\n")
)

// A clash is a line of the report of conflicts. Accepted lines and those just
// found are cut up alike, so a name that holds a separator still matches itself.
type clash struct {
	head   string   // the method or class, and the winner
	losers []string // sorted
}

func parseClash(line string) (c clash, ok bool) {
	line, _, _ = strings.Cut(line, " (duplicates in one list")
	head, losers, ok := strings.Cut(line, " hides ")
	c = clash{head, strings.Split(losers, ", ")}
	slices.Sort(c.losers)
	return c, ok
}

// tidy evens out the blanks, which editors change.
func tidy(line string) string { return strings.Join(strings.Fields(line), " ") }

// includes reports whether c has each of other's losers, and as often.
func (c clash) includes(other clash) bool {
	rest := c.losers
	for _, loser := range other.losers {
		i, found := slices.BinarySearch(rest, loser)
		if !found {
			return false
		}
		rest = rest[i+1:]
	}
	return true
}

// An acceptedList is the lines of the files given with --accept.
type acceptedList struct {
	entries []*entry
	byHead  map[string][]*entry
}

type entry struct {
	clash
	place, line string
	used        bool
}

func (l *acceptedList) read(path string) error {
	content, err := readText(path)
	if err != nil {
		return fmt.Errorf("%s: %w", path, cause(err))
	}
	if l.byHead == nil {
		l.byHead = map[string][]*entry{}
	}
	number := 0
	for line := range strings.Lines(lineEnds.Replace(content)) {
		number++
		line, _, _ = strings.Cut(tidy(line)+" ", " # ")
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' || line == shadowsHeading {
			continue
		}
		e := &entry{place: fmt.Sprintf("%s:%d", path, number), line: line}
		// No report has such a line. The decoder puts RuneError for a bad byte.
		if explain.Escape(line) != line || strings.ContainsRune(line, utf8.RuneError) {
			return fmt.Errorf("%s: an unprintable character, or an encoding other than UTF-8", e.place)
		}
		var ok bool
		if e.clash, ok = parseClash(line); !ok || !subjectPattern.MatchString(e.head) {
			return fmt.Errorf("%s: want a line that objcrt conflicts printed, or a # comment, not %.60q", e.place, line)
		}
		l.entries, l.byHead[e.head] = append(l.entries, e), append(l.byHead[e.head], e)
	}
	return nil
}

// readText reads UTF-8, or the UTF-16 that PowerShell's ">" writes.
func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	content, err := io.ReadAll(io.LimitReader(decoded, maxAcceptedSize+1))
	if len(content) > maxAcceptedSize {
		return "", fmt.Errorf("too large: a file of accepted clashes may have %d MiB", maxAcceptedSize>>20)
	}
	return string(content), err
}

// covers reports whether an entry has the line's winner and all of its losers.
// So a clash that shrinks stays accepted, and one that grows or turns is new.
func (l *acceptedList) covers(line string) (covered bool) {
	found, _ := parseClash(tidy(line))
	for _, e := range l.byHead[found.head] {
		if e.includes(found) {
			e.used, covered = true, true
		}
	}
	return covered
}

// stale gives a note for each entry that has covered nothing.
func (l *acceptedList) stale() (notes []string) {
	for _, e := range l.entries {
		if !e.used {
			notes = append(notes, e.place+": stale, matches nothing now: "+e.line)
		}
	}
	return notes
}
