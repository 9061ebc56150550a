package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/objc/objc"
	"github.com/objc/objc/explain"
)

func page(a *app, o *options) (report, error) {
	var recording *explain.Recording
	if a.interpreted != nil {
		recording = a.record()
	} else {
		recording = explain.Record(a.rt)
	}
	// The page travels without stderr, so it carries the notes itself.
	recording.Note("objcrt: " + strings.Join(escaped(a.notes()), "\nobjcrt: "))
	if a.interpreted != nil {
		if _, err := a.run(); err != nil { // a crash is worth stepping through too
			recording.Note(err.Error())
			a.remarks = append(a.remarks, "the program ended early: "+strings.SplitN(err.Error(), "\n", 2)[0])
		}
	} else if err := a.load(); err != nil {
		return report{}, err
	}
	if o.json {
		return report{data: recording.Timeline()}, nil
	}
	var names []string
	for _, file := range a.files {
		names = append(names, filepath.Base(file))
	}
	return report{write: func(w io.Writer) error { return recording.WritePage(w, "Loading "+strings.Join(names, ", ")) }}, nil
}

func classes(a *app, o *options) (report, error) {
	if err := a.load(); err != nil {
		return report{}, err
	}
	if _, err := a.classesNamed(o.classes...); err != nil {
		return report{}, err
	}
	listing := slices.DeleteFunc(explain.Classes(a.rt, o.methods), func(c explain.Class) bool {
		return !slices.Contains(o.classes, c.Name) && (len(o.classes) > 0 || a.isBackground(c.Name))
	})
	return report{write: text(listing.String), data: listing}, nil
}

func graph(a *app, o *options) (report, error) {
	if err := a.load(); err != nil {
		return report{}, err
	}
	draw := classGraph
	if o.storage != "" {
		draw = storageGraph
	}
	g, notes, err := draw(a, o)
	render := g.Graphviz
	if o.mermaid {
		render = g.Mermaid
	}
	return report{write: text(render), data: g, notes: notes}, err
}

func classGraph(a *app, o *options) (explain.Graph, []string, error) {
	if len(o.classes) == 0 {
		shown := slices.DeleteFunc(slices.Collect(a.rt.PeekClasses()), func(c *objc.Class) bool { return a.isBackground(c.Name()) })
		return explain.ClassGraph(shown...), nil, nil
	}
	named, err := a.classesNamed(o.classes...)
	return explain.ClassGraph(named...), nil, err
}

func storageGraph(a *app, o *options) (g explain.Graph, notes []string, err error) {
	name, meta := strings.CutPrefix(o.storage, "+")
	named, err := a.classesNamed(name)
	if err != nil {
		return g, nil, err
	}
	c := named[0]
	if len(named) > 1 {
		notes = []string{fmt.Sprintf("%d classes are named %s; this is the one in %s", len(named), name, c.Image().Name)}
	}
	if meta {
		c = c.Metaclass()
	}
	return explain.StorageGraph(c), notes, nil
}
