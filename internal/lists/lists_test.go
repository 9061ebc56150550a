package lists

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func pointers(names string) (ls []*rune) {
	for _, name := range names {
		ls = append(ls, &name)
	}
	return ls
}

func spell(ls []*rune) (names string) {
	for _, l := range ls {
		names += string(*l)
	}
	return names
}

func TestLST06_AttachLists(t *testing.T) {
	type step struct {
		added string
		taken Case
		after string
	}
	for _, steps := range [][]step{
		{{"", 0, ""}, {"a", ZeroToOne, "a"}, {"", 0, "a"}, {"b", OneToMany, "ba"}, {"", 0, "ba"}, {"c", ManyToMany, "cba"}},
		{{"a", ZeroToOne, "a"}, {"bcd", OneToMany, "bcda"}, {"ef", ManyToMany, "efbcda"}},
		{{"ab", OneToMany, "ab"}, {"cdefg", ManyToMany, "cdefgab"}},
	} {
		var a Array[rune]
		for _, s := range steps {
			added := pointers(s.added)
			assert.Equal(t, s.taken, a.AttachLists(added), s)
			clear(added) // the array keeps no hold on the caller's slice
			assert.Equal(t, s.after, spell(a.All()))
		}
	}
}

func TestAnArrayAgreesWithASliceAsItGrowsAndShrinks(t *testing.T) {
	var a Array[rune]
	var want []*rune
	random := rand.New(rand.NewPCG(1, 2))
	for step := range 2000 {
		if growing := step%400 < 150; growing || len(want) == 0 {
			added := pointers(string(rune('a'+step%26)) + "xy"[:step%2])
			a.AttachLists(added)
			want = append(added, want...)
		} else {
			i := random.IntN(len(want))
			a.Detach(i)
			want = slices.Delete(want, i, i+1)
		}
		assert.True(t, slices.Equal(want, a.All()), "step %d", step)
	}
}
