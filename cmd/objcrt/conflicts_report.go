package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/objc/objc/explain"
)

// A conflictReport is an [explain.ConflictReport] that tells the clashes which a
// team can mend, between two libraries, from a vendor's own.
type conflictReport struct {
	Clashes    []methodClash      `json:"clashes"`
	Duplicates []classClash       `json:"duplicates"`
	Shadows    []explain.Conflict `json:"shadows"`
	Pairs      []*pair            `json:"pairs"` // the largest first
	Unreadable []skipped          `json:"unreadable"`

	between, inside []finding
	unsettled       int
}

type methodClash struct {
	explain.Conflict
	standing
}

type classClash struct {
	explain.Duplicate
	standing
}

type standing struct {
	Inside  bool `json:"inside"`  // all the definitions are in one binary or library
	Certain bool `json:"certain"` // the files settle which of them wins
}

// A pair is two images or libraries, of which one hides something of the other.
type pair struct {
	Libraries [2]string `json:"libraries"` // sorted
	Count     int       `json:"count"`

	rank int
}

// A finding is a line of the report.
type finding struct {
	clash  fmt.Stringer
	pair   *pair  // the winner's library and the first other
	inside string // "binary" or "library", where there is no other
}

func (f finding) String() string {
	line := f.clash.String()
	bare, _, merged := strings.Cut(line, remarkPrefix+"in one list")
	if f.inside == "" || merged && f.inside == "binary" { // no linker has been at a library yet
		return line
	}
	return bare + remarkPrefix + "inside one " + f.inside + ")"
}

// A sorter knows the library of each image, by the names in reports.
type sorter struct {
	*conflictReport
	timing  timing
	members map[string]string
	pairs   map[[2]string]*pair
}

func (a *app) sortConflicts(found explain.ConflictReport) *conflictReport {
	s := sorter{timing: a.timing(), members: map[string]string{}, pairs: map[[2]string]*pair{}}
	s.conflictReport = &conflictReport{
		Clashes: make([]methodClash, len(found.Clashes)), Duplicates: make([]classClash, len(found.Duplicates)),
		Shadows: found.Shadows, Pairs: []*pair{}, Unreadable: []skipped{},
	}
	for _, b := range a.Binaries {
		if b.Static {
			s.members[explain.Escape(b.Image.Name)] = explain.Escape(b.Library)
		}
	}
	for i, c := range found.Clashes {
		sources := append([]explain.Source{c.Winner}, c.Losers...)
		images := make([]string, len(sources))
		for i, source := range sources {
			images[i] = source.Image
		}
		s.Clashes[i] = methodClash{c, s.add(&found.Clashes[i], images, rivals(sources))}
	}
	for i, d := range found.Duplicates {
		images := append([]string{d.Winner}, d.Losers...)
		s.Duplicates[i] = classClash{d, s.add(d, images, images)}
	}
	for _, skip := range a.Skipped {
		if skip.Unreadable {
			s.Unreadable = append(s.Unreadable, skippedOf(skip))
		}
	}

	slices.SortFunc(s.Pairs, func(a, b *pair) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), slices.Compare(a.Libraries[:], b.Libraries[:]))
	})
	for i, p := range s.Pairs {
		p.rank = i
	}
	slices.SortStableFunc(s.between, func(a, b finding) int { return cmp.Compare(a.pair.rank, b.pair.rank) })
	return s.conflictReport
}

// add files a clash, given its images with the winner's first. It counts once for
// each other library among them.
func (s sorter) add(clash fmt.Stringer, images, rivals []string) standing {
	libraryOf := func(image string) string { return cmp.Or(s.members[image], image) }
	f, winner := finding{clash: clash}, libraryOf(images[0])
	counted := map[string]bool{winner: true}
	for _, image := range images[1:] {
		loser := libraryOf(image)
		if counted[loser] {
			continue
		}
		counted[loser] = true
		key := [2]string{min(winner, loser), max(winner, loser)}
		if s.pairs[key] == nil {
			s.pairs[key] = &pair{Libraries: key}
			s.Pairs = append(s.Pairs, s.pairs[key])
		}
		s.pairs[key].Count++
		f.pair = cmp.Or(f.pair, s.pairs[key])
	}

	if f.pair != nil {
		s.between = append(s.between, f)
	} else {
		if f.inside = "binary"; s.members[images[0]] != "" {
			f.inside = "library"
		}
		s.inside = append(s.inside, f)
	}
	certain := s.timing.settles(rivals)
	if !certain {
		s.unsettled++
	}
	return standing{Inside: f.pair == nil, Certain: certain}
}

// String is also the file of accepted clashes, so its headings are comments.
func (r *conflictReport) String() string {
	var b strings.Builder
	section := func(heading string) {
		if b.Len() > 0 {
			b.WriteByte('\n')
		}
		b.WriteString(heading)
	}
	if len(r.between) > 0 {
		section("# Between images or libraries: " + count(len(r.between), "clash", "clashes") + "\n")
		for _, p := range r.Pairs {
			fmt.Fprintf(&b, "#   %s and %s: %d\n", p.Libraries[0], p.Libraries[1], p.Count)
		}
		writeLines(&b, r.between)
	}
	if len(r.inside) > 0 {
		section("# Inside one binary or library, for its maker to mend: " + count(len(r.inside), "clash", "clashes") + "\n")
		writeLines(&b, r.inside)
	}
	if len(r.Unreadable) > 0 {
		section("# Not checked\n")
		writeLines(&b, r.Unreadable)
	}
	if len(r.Shadows) > 0 {
		section(explain.ConflictReport{Shadows: r.Shadows}.String())
	}
	return b.String()
}

func writeLines[T fmt.Stringer](b *strings.Builder, items []T) {
	for _, item := range items {
		b.WriteString(item.String())
		b.WriteByte('\n')
	}
}
