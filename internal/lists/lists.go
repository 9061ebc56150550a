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
	first  int  // the lists are array[first:], and the room for more is in front
}

// All returns the lists in search order. The slice is valid until the next change.
func (a *Array[L]) All() []*L {
	if a.single[0] != nil {
		return a.single[:]
	}
	return a.array[a.first:]
}

// AttachLists puts added in front of the old lists, keeping the order of both.
// Only pointers to lists move, never their entries. Adding none does nothing.
func (a *Array[L]) AttachLists(added []*L) Case {
	switch {
	case len(added) == 0:
		return 0
	case a.array != nil:
		// objc4 moves the old lists back on every call. Moving them further, and
		// only when the room is used up, makes every call cost the same.
		if old := a.All(); a.first < len(added) {
			a.first = len(added) + len(old)
			a.array = append(make([]*L, a.first, a.first+len(old)), old...)
		}
		a.first -= len(added)
		copy(a.array[a.first:], added)
		return ManyToMany
	case a.single[0] == nil && len(added) == 1:
		a.single[0] = added[0]
		return ZeroToOne
	default:
		a.array, a.single[0] = slices.Concat(added, a.All()), nil
		return OneToMany
	}
}

// Detach removes the list at index i of All.
func (a *Array[L]) Detach(i int) {
	switch all := a.All(); {
	case a.array == nil:
		a.single[0] = nil
	case len(all) < cap(a.array)/8:
		a.array, a.first = slices.Delete(slices.Clone(all), i, i+1), 0
	case i < len(all)/2:
		copy(all[1:], all[:i])
		all[0] = nil
		a.first++
	default:
		a.array = slices.Delete(a.array, a.first+i, a.first+i+1)
	}
}
