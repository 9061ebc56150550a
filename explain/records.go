package explain

import (
	"fmt"
	"slices"

	"github.com/objc/objc"
)

// This file follows single records of a method list: which category the linker
// took one from, and whose function it holds after a swizzle.

// mergedInto returns, for each method of a name in l, the category from which the linker took it, or "".
func mergedInto(l objc.List, selector string) (categories []string) {
	if l.Origin() != objc.OriginBase {
		return nil
	}
	for _, m := range l.Methods() {
		if m.Sel().Name() == selector {
			categories = append(categories, m.MergedFrom())
		}
	}
	return categories
}

// recordOwner names the class or category that wrote the first method of a name in l.
func recordOwner(l objc.List, selector string) string {
	if categories := mergedInto(l, selector); len(categories) > 0 && categories[0] != "" {
		return l.Class().Name() + "(" + categories[0] + ")"
	}
	return l.String()
}

// recordSources returns the source of each method of a name, given the list of
// each in search order. A list comes once for each such method that it has.
func recordSources(lists []objc.List, selector string) []Source {
	left := map[objc.List][]string{}
	return each(lists, func(l objc.List) Source {
		source := sourceOf(l)
		if _, seen := left[l]; !seen {
			left[l] = mergedInto(l, selector)
		}
		if categories := left[l]; len(categories) > 0 {
			source.Merged, left[l] = Escape(categories[0]), categories[1:]
		}
		return source
	})
}

// An impChange is a record's function before and after, each as a number that stands for it.
type impChange struct{ from, to int }

// numberIMPs needs r.mu held.
func (r *Recording) numberIMPs(from, to objc.IMP) impChange {
	if r.imps == nil {
		r.imps = map[objc.IMP]int{}
	}
	number := func(imp objc.IMP) int {
		if r.imps[imp] == 0 {
			r.imps[imp] = len(r.imps) + 1
		}
		return r.imps[imp]
	}
	return impChange{number(from), number(to)}
}

// traceIMPs tells each change of IMP which record had the new function first.
// In an exchange only the next change knows that, hence the two passes.
func traceIMPs(scenes []scene) {
	own, holder := map[*objc.Method]int{}, map[int]*objc.Method{}
	for _, s := range scenes {
		if s.Kind == objc.EventIMPChanged && own[s.Method] == 0 {
			own[s.Method] = s.imp.from
			if holder[s.imp.from] == nil {
				holder[s.imp.from] = s.Method
			}
		}
	}
	for i, s := range scenes {
		if s.Kind == objc.EventIMPChanged {
			scenes[i].impOf = holder[s.imp.to]
			if own[s.Method] == s.imp.to {
				scenes[i].impOf = s.Method
			}
		}
	}
}

func tellIMPChanged(s scene) string {
	what := "another IMP"
	if s.impOf == s.Method {
		what = "its own IMP back"
	} else if s.impOf != nil {
		what = "the IMP of " + s.impOf.String()
	}
	return fmt.Sprintf("The record for %s in the list of %v gets %s", s.Selector, s.List, what)
}

// newList returns a list as the page draws it. Removed names are those that l has lost, and go last.
func newList(l objc.List, removed []string) *runList {
	list := &runList{Label: clip(l.String()), Kind: l.Kind().String(), Origin: l.Origin().String()}
	methods := l.Methods() // first, since it sorts them
	names := l.Names()
	for _, name := range removed {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	list.Names = each(names, clip)
	if slices.ContainsFunc(methods, func(m *objc.Method) bool { return m.MergedFrom() != "" }) {
		list.Merged = each(methods, func(m *objc.Method) string {
			if m.MergedFrom() == "" {
				return ""
			}
			return clip(l.Class().Name() + "(" + m.MergedFrom() + ")")
		})
	}
	return list
}

// changeRecord notes that a record has another IMP, or is removed.
func (l *runList) changeRecord(step int, s scene) {
	edit := runEdit{Index: slices.Index(s.List.Methods(), s.Method), Note: "IMP changed"}
	if edit.Index == none {
		edit.Index = slices.Index(l.Names, clip(s.Selector))
	}
	switch {
	case s.Kind == objc.EventMethodRemoved:
		edit.Note, edit.Removed = "removed", true
		if l.removed++; l.removed == len(l.Names) && s.List.Origin() == objc.OriginAdded {
			l.Place.set(step, "")
		}
	case s.impOf == s.Method:
		edit.Note = ""
	case s.impOf != nil:
		edit.Note = "runs " + clip(s.impOf.String())
	}
	l.Edits.set(step, edit)
}
