package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/objc/objc"
	"github.com/objc/objc/explain"
	"github.com/objc/objc/macho"
)

// An app is the files of a command line, and the runtime that they go into.
type app struct {
	*macho.Program
	files []string
	rt    *objc.Runtime
}

func readApp(arch string, files []string) (*app, error) {
	program, err := macho.Read(arch, files...)
	if err != nil {
		return nil, err
	}
	return &app{program, files, objc.NewRuntime()}, nil
}

// load gives only the first fault of a refusal, under the path of its file.
func (a *app) load() error {
	err := a.rt.Load(a.Images()...)
	if err == nil {
		return nil
	}
	if faults, ok := err.(interface{ Unwrap() []error }); ok {
		err = faults.Unwrap()[0]
	}
	fault := strings.TrimPrefix(err.Error(), "objc: ")
	for _, b := range a.Binaries {
		if fault, ok := strings.CutPrefix(fault, "image "+b.Image.Name+": "); ok {
			return fmt.Errorf("%s: cannot be loaded: %s", b.Path, fault)
		}
	}
	return fmt.Errorf("%s: cannot be loaded: %s", strings.Join(a.files, ", "), fault)
}

// classesNamed gives every class that has one of the names, as reports spell
// them, in the order of definition. Two images may define one name.
func (a *app) classesNamed(names ...string) ([]*objc.Class, error) {
	var found []*objc.Class
	var all []string
	for c := range a.rt.PeekClasses() {
		name := explain.Escape(c.Name())
		if all = append(all, name); slices.Contains(names, name) {
			found = append(found, c)
		}
	}
	for _, name := range names {
		if !slices.Contains(all, name) {
			return nil, fmt.Errorf("no class %q in %s%s", name, strings.Join(a.files, ", "), suggestion(name, slices.Values(all)))
		}
	}
	return found, nil
}

func (a *app) placeholderNames() []string {
	names := []string{}
	for _, c := range a.Placeholders.Classes {
		names = append(names, explain.Escape(c.Name))
	}
	return names
}

// notes say what was read, and what no report can see.
func (a *app) notes() []string {
	var archs []string
	for _, b := range a.Binaries {
		if !slices.Contains(archs, b.Arch) {
			archs = append(archs, b.Arch)
		}
	}
	notes := []string{fmt.Sprintf("read %s (%s)", count(len(a.Binaries), "image", "images"), strings.Join(archs, ", "))}
	for _, b := range a.Binaries {
		if !b.HasObjC() {
			notes = append(notes, b.Path+": no Objective-C classes, categories or protocols")
		}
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

// A document is what --json prints.
type document struct {
	Result any      `json:"result"`
	Images []image  `json:"images"` // in load order
	Unseen unseen   `json:"unseen"`
	Notes  []string `json:"notes"` // as on stderr
}

type image struct {
	Name    string `json:"name"`
	Path    string `json:"path"`
	Arch    string `json:"arch"`
	HasObjC bool   `json:"hasObjC"`
}

type unseen struct {
	SystemLibraries  []string `json:"systemLibraries"`
	MissingLibraries []string `json:"missingLibraries"`
	Placeholders     []string `json:"placeholders"`
}

func (a *app) document(result any, notes []string) document {
	doc := document{Result: result, Unseen: unseen{escaped(a.System), escaped(a.Missing), a.placeholderNames()}, Notes: escaped(notes)}
	for _, b := range a.Binaries {
		doc.Images = append(doc.Images, image{explain.Escape(b.Image.Name), explain.Escape(b.Path), b.Arch, b.HasObjC()})
	}
	return doc
}

func escaped(texts []string) []string {
	safe := make([]string, len(texts))
	for i, text := range texts {
		safe[i] = explain.Escape(text)
	}
	return safe
}

func firstFew(names []string) string {
	const limit = 5
	if len(names) <= limit {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more (--json lists all)", strings.Join(names[:limit], ", "), len(names)-limit)
}

func count(n int, one, many string) string {
	switch n {
	case 0:
		return "no " + many
	case 1:
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
