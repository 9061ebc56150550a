package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/objc/objc/explain"
	"github.com/objc/objc/macho"
)

// A library is a file that was read: a binary, or all pieces of a static library.
type library struct {
	macho.Binary
	hasObjC        bool
	onlyCategories []string // the names of such members
}

func (a *app) libraries() (all []*library) {
	byPath, listed := map[string]*library{}, map[string]bool{}
	for _, b := range a.Binaries {
		l := byPath[b.Path]
		if l == nil {
			l = &library{Binary: b}
			all, byPath[b.Path] = append(all, l), l
		}
		l.hasObjC = l.hasObjC || b.HasObjC()
		if b.OnlyCategories && !listed[b.Image.Name] {
			l.onlyCategories, listed[b.Image.Name] = append(l.onlyCategories, b.Image.Name), true
		}
	}
	return all
}

// notes say what was read, what was not, and what no report can see.
func (a *app) notes() []string {
	if a.interpreted != nil {
		return a.remarks
	}
	libraries := a.libraries()
	notes := whatWasRead(libraries)
	for _, l := range libraries {
		if !l.hasObjC {
			notes = append(notes, l.Path+": no Objective-C classes, categories or protocols")
		}
		for _, member := range l.onlyCategories {
			notes = append(notes, member+" holds only categories, and vanishes without -ObjC")
		}
	}
	for _, skip := range a.Skipped {
		verdict := "skipped"
		if skip.Unreadable {
			verdict = "unreadable"
		}
		notes = append(notes, fmt.Sprintf("%s: %s: %s", skip.Path, verdict, skip.Reason))
	}
	notes = append(notes, a.Warnings...)
	if late := a.timing().late(); len(late) > 0 {
		notes = append(notes, "not loaded at launch, so shown as if opened later: "+strings.Join(late, ", "))
	}

	notes = append(notes, "cannot see the system libraries, category names that the linker merged away, or swizzling")
	if len(a.Missing) > 0 {
		notes = append(notes, "cannot see libraries that are linked but were not given: "+firstFew(a.Missing))
	}
	if names := a.placeholderNames(); len(names) > 0 {
		notes = append(notes, "cannot see the own methods of placeholder classes: "+firstFew(names))
	}
	return notes
}

func whatWasRead(libraries []*library) []string {
	var archs, kinds []string
	static, chosen := 0, ""
	for _, l := range libraries {
		if !slices.Contains(archs, l.Arch) {
			archs = append(archs, l.Arch)
		}
		if l.Static {
			static++
		}
		if strings.Contains(l.Path, ".xcframework") {
			chosen = l.Platform
		}
	}
	if images := len(libraries) - static; images > 0 || static == 0 {
		kinds = append(kinds, count(images, "image", "images"))
	}
	if static > 0 {
		kinds = append(kinds, count(static, "static library or object file", "static libraries or object files"))
	}
	notes := []string{fmt.Sprintf("read %s (%s)", strings.Join(kinds, " and "), strings.Join(archs, ", "))}
	if chosen != "" {
		notes = append(notes, "read the build for "+chosen+"; --platform chooses another")
	}
	if static > 0 {
		notes = append(notes, "static code counts as linked into one image in the order given, as with -ObjC")
	}
	return notes
}

func firstFew(names []string) string {
	const limit = 5
	if len(names) <= limit {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more (--json lists all)", strings.Join(names[:limit], ", "), len(names)-limit)
}

// A document is what --json prints. Users store it, so keys are only ever added.
type document struct {
	Result any      `json:"result"`
	Steps  []step   `json:"steps,omitzero"`
	Images []image  `json:"images"` // in load order
	Unseen unseen   `json:"unseen"`
	Notes  []string `json:"notes"` // as on stderr
}

type image struct {
	Name           string `json:"name"`
	Path           string `json:"path"`
	Arch           string `json:"arch"`
	HasObjC        bool   `json:"hasObjC"`
	Platform       string `json:"platform"`
	Library        string `json:"library"`
	Static         bool   `json:"static"`
	OnlyCategories bool   `json:"onlyCategories"`
}

type unseen struct {
	SystemLibraries  []string  `json:"systemLibraries"`
	MissingLibraries []string  `json:"missingLibraries"`
	Placeholders     []string  `json:"placeholders"`
	Skipped          []skipped `json:"skipped"`
}

type skipped struct {
	Name       string `json:"name"`
	Path       string `json:"path"`
	Reason     string `json:"reason"`
	Unreadable bool   `json:"unreadable"`
}

func skippedOf(s macho.Skip) skipped {
	return skipped{explain.Escape(s.Name), explain.Escape(s.Path), explain.Escape(s.Reason), s.Unreadable}
}

// String gives the line of the report of conflicts.
func (s skipped) String() string { return unreadablePrefix + s.Name + ": " + s.Reason }

func (a *app) document(r report) document {
	doc := document{
		Result: r.data, Steps: r.steps, Images: []image{}, Notes: escaped(r.notes),
		Unseen: unseen{escaped(a.System), escaped(a.Missing), a.placeholderNames(), []skipped{}},
	}
	for _, s := range a.Skipped {
		doc.Unseen.Skipped = append(doc.Unseen.Skipped, skippedOf(s))
	}
	listed := map[string]bool{} // an object file can come in several pieces
	for _, b := range a.Binaries {
		if name := b.Image.Name; !listed[name] {
			listed[name] = true
			doc.Images = append(doc.Images, image{
				explain.Escape(name), explain.Escape(b.Path), b.Arch, b.HasObjC(),
				b.Platform, explain.Escape(b.Library), b.Static, b.OnlyCategories,
			})
		}
	}
	return doc
}
