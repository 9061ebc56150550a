package main

import (
	"bytes"
	"cmp"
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
	"golang.org/x/text/unicode/norm"
)

const (
	maxAcceptedSize = 64 << 20
	maxReadings     = 16 // of one line

	remarkPrefix     = " (duplicates " // what follows is no part of the clash
	unreadablePrefix = "unreadable "
)

var (
	subjectPattern = regexp.MustCompile(`^(?:[-+]\[.+?\]|class .+?): `)
	stubPattern    = regexp.MustCompile(`<Swift class at 0x\w+ in .+?>`)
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
	if strings.HasPrefix(line, unreadablePrefix) {
		return clash{head: line}, true
	}
	line, _, _ = strings.Cut(line, remarkPrefix+"in")
	head, losers, ok := strings.Cut(line, " hides ")
	c = clash{head, strings.Split(losers, ", ")}
	slices.Sort(c.losers)
	return c, ok && subjectPattern.MatchString(head)
}

// tidy evens out the blanks, which editors change, and the accents, which a Mac's
// disk and Git compose in different ways.
func tidy(line string) string { return norm.NFC.String(strings.Join(strings.Fields(line), " ")) }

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
	byHead  map[string][]reading
	renamed map[string]string // a saved report may describe a class that now has a name
}

type entry struct {
	place, line string
	used        bool
}

// A reading is one thing that a line may mean. A "#" starts a comment, but can
// also be part of a file's name, so the line is taken both ways.
type reading struct {
	clash
	*entry
}

func (l *acceptedList) read(path string) error {
	content, err := readText(path)
	if err != nil {
		return err
	}
	if l.byHead == nil {
		l.byHead = map[string][]reading{}
	}
	number := 0
	for line := range strings.Lines(lineEnds.Replace(content)) {
		number++
		place := fmt.Sprintf("%s:%d", path, number)
		if strings.Contains(line, "\x00") {
			return errEncoding(place, line, number)
		}
		// Joining files leaves a byte order mark where each began.
		for part := range strings.SplitSeq(line, "\ufeff") {
			if err := l.add(place, tidy(part)); err != nil {
				return err
			}
		}
	}
	return nil
}

const notUTF8 = "%s: an unprintable character, or an encoding other than UTF-8"

// errEncoding explains a zero byte, which ASCII text has in UTF-16.
func errEncoding(place, line string, number int) error {
	startsInUTF16 := number == 1 && strings.Contains(line[:min(len(line), 2)], "\x00")
	if !startsInUTF16 && (strings.Count(line, "\x00") > 1 || strings.HasPrefix(line, "\ufffd\ufffd")) { // a byte order mark, as UTF-8 reads it
		return fmt.Errorf("%s: UTF-16 follows UTF-8 here, as PowerShell's >> leaves it; save the file in one encoding", place)
	}
	return fmt.Errorf(notUTF8, place)
}

func (l *acceptedList) add(place, line string) error {
	var texts []string // the line up to each "#", and all of it
	for i, c := range line {
		if c == '#' && len(texts) < maxReadings {
			texts = append(texts, strings.TrimSpace(line[:i]))
		}
	}
	if texts = append(texts, line); texts[0] == "" || texts[0] == shadowsHeading {
		return nil
	}
	// No report has an unprintable line. The decoder puts RuneError for a bad byte.
	texts = slices.DeleteFunc(texts, func(text string) bool {
		return explain.Escape(text) != text || strings.ContainsRune(text, utf8.RuneError)
	})
	if len(texts) == 0 {
		return fmt.Errorf(notUTF8, place)
	}
	e := &entry{place: place}
	for _, text := range texts {
		if c, ok := parseClash(l.rename(text)); ok {
			e.line = cmp.Or(e.line, text)
			l.byHead[c.head] = append(l.byHead[c.head], reading{c, e})
		}
	}
	if e.line == "" {
		return fmt.Errorf("%s: want a line that objcrt conflicts printed, or a # comment, not %.60q", place, texts[0])
	}
	l.entries = append(l.entries, e)
	return nil
}

func (l *acceptedList) rename(line string) string {
	if len(l.renamed) == 0 {
		return line
	}
	return stubPattern.ReplaceAllStringFunc(line, func(old string) string { return explain.Escape(cmp.Or(l.renamed[old], old)) })
}

// readText reads UTF-8, or the UTF-16 that PowerShell's ">" writes.
func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, cause(err))
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, maxAcceptedSize+1))
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, cause(err))
	}
	if len(raw) > maxAcceptedSize {
		return "", fmt.Errorf("%s: too large: a file of accepted clashes may have %d MiB", path, maxAcceptedSize>>20)
	}
	content, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	isUTF16 := bytes.HasPrefix(raw, []byte("\xff\xfe")) || bytes.HasPrefix(raw, []byte("\xfe\xff"))
	if isUTF16 && bytes.Contains(raw, []byte(" hides ")) {
		line := bytes.Count(content, []byte("\n")) + 1 // as UTF-16, the rest has no line ends
		return "", fmt.Errorf("%s:%d: UTF-8 follows UTF-16 here; save the file in one encoding", path, line)
	}
	return string(content), nil
}

// covers reports whether an entry has the line's winner and all of its losers.
// So a clash that shrinks stays accepted, and one that grows or turns is new.
func (l *acceptedList) covers(line string) (covered bool) {
	found, _ := parseClash(tidy(line))
	for _, r := range l.byHead[found.head] {
		if r.includes(found) {
			r.used, covered = true, true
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
