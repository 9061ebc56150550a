package main

import (
	"fmt"
	"slices"

	"github.com/objc/objc/explain"
)

func conflicts(a *app, o *options) (report, error) {
	accepted := acceptedList{renamed: a.StubNames}
	for _, path := range o.accept {
		if err := accepted.read(path); err != nil {
			return report{}, err
		}
	}
	if err := a.load(); err != nil {
		return report{}, err
	}
	found := explain.Conflicts(a.rt)
	found.Duplicates = withoutPlaceholders(found.Duplicates, a.placeholderNames())
	if a.interpreted != nil {
		found.Shadows = slices.DeleteFunc(found.Shadows, func(c explain.Conflict) bool { return c.Winner.Image == a.Placeholders.Name })
	}
	total := clashCount(found)

	found.Clashes = unaccepted(found.Clashes, &accepted)
	found.Duplicates = unaccepted(found.Duplicates, &accepted)
	found.Shadows = unaccepted(found.Shadows, &accepted)
	sorted := a.sortConflicts(found)
	sorted.Unreadable = unaccepted(sorted.Unreadable, &accepted)

	r := report{write: text(sorted.String), data: sorted, notes: accepted.stale()}
	if sorted.unsettled > 0 {
		r.notes = append(r.notes, fmt.Sprintf("the winner of %s %s", count(sorted.unsettled, "clash", "clashes"), unsettled))
	}
	fresh := clashCount(found)
	verdict := count(fresh, "clash", "clashes")
	if len(o.accept) > 0 {
		verdict = fmt.Sprintf("%s, %d accepted", count(fresh, "new clash", "new clashes"), total-fresh)
	}
	if o.betweenOnly {
		fresh = len(sorted.between)
		verdict += fmt.Sprintf(" (%d between images or libraries)", fresh)
	}
	if len(sorted.Unreadable) > 0 {
		r.status = exitError
		verdict += fmt.Sprintf(", but %s could not be read", count(len(sorted.Unreadable), "file", "files"))
	}
	if r.notes = append(r.notes, verdict); fresh > 0 {
		r.status = exitClashes
	}
	return r, nil
}

// clashCount leaves out the shadows, which are mostly overrides made on purpose.
func clashCount(r explain.ConflictReport) int { return len(r.Clashes) + len(r.Duplicates) }

// withoutPlaceholders counts only the definitions in the files. A placeholder
// loads first and so wins its name, but no image that was given defines it.
func withoutPlaceholders(duplicates []explain.Duplicate, placeholders []string) []explain.Duplicate {
	slices.Sort(placeholders)
	kept := []explain.Duplicate{}
	for _, d := range duplicates {
		if _, is := slices.BinarySearch(placeholders, d.Class); is {
			d.Winner, d.Losers = d.Losers[0], d.Losers[1:]
		}
		if len(d.Losers) > 0 {
			kept = append(kept, d)
		}
	}
	return kept
}

func unaccepted[T fmt.Stringer](found []T, accepted *acceptedList) []T {
	if len(accepted.entries) == 0 {
		return found
	}
	return slices.DeleteFunc(found, func(conflict T) bool { return accepted.covers(conflict.String()) })
}
