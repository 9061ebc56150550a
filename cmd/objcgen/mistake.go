package main

import (
	"cmp"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A mistake is something in the user's source that stops the generation.
type mistake struct {
	at   token.Position
	text string
}

type mistakes []mistake

// Error lists the mistakes in the order of the source, as the compiler does.
func (all mistakes) Error() string {
	var lines []string
	for _, m := range slices.SortedStableFunc(slices.Values(all), func(a, b mistake) int {
		return cmp.Or(cmp.Compare(a.at.Filename, b.at.Filename), cmp.Compare(a.at.Line, b.at.Line))
	}) {
		lines = append(lines, relative(m.at).String()+": "+m.text)
	}
	return strings.Join(slices.Compact(lines), "\n")
}

// errorf reports a mistake, unless it is in an imported package. That one's own
// generation reports it.
func (p *program) errorf(pos token.Pos, format string, args ...any) {
	if p.isLocal(pos) {
		p.mistakes = append(p.mistakes, mistake{p.fset.Position(pos), fmt.Sprintf(format, args...)})
	}
}

// isLocal reports whether pos is in the target package, whatever a //line comment says.
func (p *program) isLocal(pos token.Pos) bool {
	name := p.fset.PositionFor(pos, false).Filename
	return filepath.Dir(name) == p.target.Dir || slices.Contains(p.target.CompiledGoFiles, name)
}

// where spells a second place for a message.
func (p *program) where(pos token.Pos) string {
	at := relative(p.fset.Position(pos))
	return fmt.Sprintf("%s:%d", at.Filename, at.Line)
}

func relative(at token.Position) token.Position {
	if here, err := os.Getwd(); err == nil {
		if short, err := filepath.Rel(here, at.Filename); err == nil && len(short) < len(at.Filename) {
			at.Filename = short
		}
	}
	return at
}
