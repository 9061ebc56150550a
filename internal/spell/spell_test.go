package spell

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEdits(t *testing.T) {
	for _, tc := range []struct {
		a, b string
		want int
	}{
		{"", "", 0}, {"", "abc", 3}, {"same", "same", 0},
		{"greet", "gret", 1}, {"greet", "great", 1}, {"greet", "rgeet", 1}, {"greet", "grete", 1},
		{"abcd", "badc", 2}, {"abc", "xyz", 3}, {"loaded", "unload", 4},
	} {
		assert.Equal(t, tc.want, edits(tc.a, tc.b, 9), tc)
		assert.Equal(t, tc.want, edits(tc.b, tc.a, 9), tc)
	}
}

func TestNearest(t *testing.T) {
	long := strings.Repeat("x", maxLength)
	for _, tc := range []struct{ why, name, candidates, want string }{
		{"fewest edits", "greet", "agreed greet: grit", "greet:"},
		{"case is free", "PERSON", "PERSONS Person", "Person"},
		{"a tie goes by the alphabet", "mat", "rat bat cat", "bat"},
		{"never the name itself", "greet", "greet great", "great"},
		{"a third of the name may differ", "abcdef", "abcdxy", "abcdxy"},
		{"but no more", "abcdef", "abcxyz abc abcdefghi", ""},
		{"no candidates", "greet", "", ""},
		{"at the longest", long, long + "y", long + "y"},
		{"too long", long + "y", long, ""},
	} {
		candidates := strings.Fields(tc.candidates)
		for range 2 {
			assert.Equal(t, tc.want, Nearest(tc.name, slices.Values(candidates)), tc.why)
			slices.Reverse(candidates)
		}
	}
}
