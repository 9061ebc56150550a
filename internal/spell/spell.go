// Package spell finds the name that a mistyped one was meant to be.
package spell

import (
	"iter"
	"strings"
)

// maxLength bounds the quadratic comparison. No name that long was typed.
const maxLength = 200

// Nearest returns the candidate with the fewest edits from name, ignoring case,
// or "" if none is close. A tie goes to the first in alphabetical order.
func Nearest(name string, candidates iter.Seq[string]) string {
	if len(name) > maxLength {
		return ""
	}
	lower := strings.ToLower(name)
	best, limit := "", (len(name)+2)/3
	for c := range candidates {
		if c == name || len(c) > len(name)+limit || len(c) < len(name)-limit {
			continue
		}
		if d := edits(lower, strings.ToLower(c)); d < limit || d == limit && (best == "" || c < best) {
			best, limit = c, d
		}
	}
	return best
}

// edits counts the insertions, deletions, changes and swaps of neighbours that
// turn a into b.
func edits(a, b string) int {
	n := len(b) + 1
	rows := make([]int, 3*n)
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
	}
	return row[len(b)]
}
