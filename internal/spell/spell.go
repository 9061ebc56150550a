// Package spell finds the name that a mistyped one was meant to be.
package spell

import (
	"iter"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxLength bounds the quadratic comparison. No name that long was typed.
const maxLength = 200

// maxComparisons bounds the work where many names are alike, as generated ones are.
const maxComparisons = 64

// Nearest returns the candidate with the fewest edits from name, ignoring case,
// or "" if none is close. A tie goes to the first in alphabetical order.
func Nearest(name string, candidates iter.Seq[string]) string {
	if len(name) > maxLength {
		return ""
	}
	lower := strings.ToLower(name)
	best, limit, own, compared := "", (len(name)+2)/3, lettersOf(name), 0
	for c := range candidates {
		if c == name || len(c) > len(name)+limit || len(c) < len(name)-limit {
			continue
		}
		// Each letter that only one of the two has takes an edit.
		if theirs := lettersOf(c); max(bits.OnesCount64(own&^theirs), bits.OnesCount64(theirs&^own)) > limit {
			continue
		}
		if d := edits(lower, strings.ToLower(c), limit); d < limit || d == limit && (best == "" || c < best) {
			best, limit = c, d
		}
		if compared++; compared == maxComparisons {
			break
		}
	}
	return best
}

// lettersOf returns the set of a name's ASCII characters, ignoring case.
func lettersOf(name string) (set uint64) {
	for i := range len(name) {
		if c := name[i]; c < utf8.RuneSelf {
			set |= 1 << (c&31 | c>>1&32)
		}
	}
	return set
}

// edits counts the insertions, deletions, changes and swaps of neighbours that
// turn a into b. Once that must be more than limit, it returns any such number.
func edits(a, b string, limit int) int {
	n := len(b) + 1
	rows := slices.Grow(make([]int, 0, 96), 3*n)[:3*n]
	older, old, row := rows[:n], rows[n:2*n], rows[2*n:]
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range len(b) {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		if slices.Min(row) > limit {
			return limit + 1
		}
	}
	return row[len(b)]
}
