// Package lists is the list of lists in which a class's rwe keeps its methods,
// its properties and its protocols: objc4's list_array_tt.
package lists

import "slices"

// A Case says which of its three paths AttachLists took.
type Case uint8

const (
	ZeroToOne  Case = iota + 1 // no list before, and exactly one added
	OneToMany                  // at most one list before, and an array after
	ManyToMany                 // an array before, and a longer one after
)

// An Array holds no list, a single list, or an array of lists. Its zero value
// holds none.
type Array[L any] struct {
	single [1]*L
	array  []*L // when not nil, single is unused
}

// All returns the lists in search order. The slice is valid until the next change.
func (a *Array[L]) All() []*L {
	if a.single[0] != nil {
		return a.single[:]
	}
	return a.array
}

// AttachLists puts added in front of the old lists, keeping the order of both.
// Only pointers to lists move, never their entries. Adding none does nothing.
func (a *Array[L]) AttachLists(added []*L) Case {
	switch {
	case len(added) == 0:
		return 0
	case a.array != nil:
		old := len(a.array)
		a.array = slices.Grow(a.array, len(added))[:old+len(added)]
		copy(a.array[len(added):], a.array[:old]) // memmove: the old lists go back
		copy(a.array, added)                      // memcpy: the new ones go in front
		return ManyToMany
	case a.single[0] == nil && len(added) == 1:
		a.single[0] = added[0]
		return ZeroToOne
	default:
		a.array, a.single[0] = slices.Concat(added, a.All()), nil
		return OneToMany
	}
}

// Detach removes one list, if it is there.
func (a *Array[L]) Detach(list *L) {
	if a.single[0] == list {
		a.single[0] = nil
	} else if i := slices.Index(a.array, list); i >= 0 {
		a.array = slices.Delete(a.array, i, i+1)
	}
}
