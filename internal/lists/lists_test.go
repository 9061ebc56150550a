package lists

import (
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

func TestDetachRemovesOneListByIdentity(t *testing.T) {
	var a Array[rune]
	ls := pointers("aba")
	a.AttachLists(ls[:1])
	a.Detach(ls[2])
	assert.Equal(t, "a", spell(a.All()))
	a.Detach(ls[0])
	assert.Empty(t, a.All())

	a.AttachLists(ls)
	a.Detach(ls[2])
	a.Detach(ls[2])
	assert.Equal(t, "ab", spell(a.All()))
	a.Detach(ls[0])
	a.Detach(ls[1])
	assert.Empty(t, a.All())

	a.AttachLists(pointers("c"))
	assert.Equal(t, "c", spell(a.All()))
}
