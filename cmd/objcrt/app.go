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

	*interpreted // nil unless the files are source
}

// readApp is the one place where a command line's files become a program. The
// reports know only the Program's exported fields.
func readApp(o *options) (*app, error) {
	if slices.ContainsFunc(o.files, isSource) || o.firstGiven(sourceFlags) != "" && !slices.ContainsFunc(o.files, holdsNoSource) {
		return readSourceApp(o)
	}
	program, err := macho.Target{Arch: o.arch, Platform: o.platform}.Read(o.files...)
	if err != nil && !slices.ContainsFunc(o.files, holdsNoSource) {
		return readSourceApp(o)
	} else if err != nil {
		return nil, err
	}
	if flag := o.firstGiven(sourceFlags); flag != "" {
		return nil, fmt.Errorf("--%s is for source, and these files are binaries", flag)
	}
	return &app{Program: program, files: o.files, rt: objc.NewRuntime()}, nil
}

// load gives only the first fault of a refusal, under the path of its file.
func (a *app) load() error {
	if a.interpreted != nil {
		return a.process.Load()
	}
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
	if a.interpreted != nil {
		return names
	}
	for _, c := range a.Placeholders.Classes {
		names = append(names, explain.Escape(c.Name))
	}
	return names
}

func escaped(texts []string) []string {
	safe := make([]string, len(texts))
	for i, text := range texts {
		safe[i] = explain.Escape(text)
	}
	return safe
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
