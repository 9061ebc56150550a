package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/objc/objc"
	"github.com/objc/objc/explain"
	"github.com/objc/objc/internal/spell"
)

func loadOrder(a *app, _ *options) (report, error) {
	recording := explain.Record(a.rt)
	if err := a.load(); err != nil {
		return report{}, err
	}
	order := recording.LoadOrder()
	return report{write: text(order.String), data: order, notes: []string{count(len(order), "+load call", "+load calls")}}, nil
}

func page(a *app, o *options) (report, error) {
	recording := explain.Record(a.rt)
	// The page travels without stderr, so it carries the notes itself.
	recording.Note("objcrt: " + strings.Join(escaped(a.notes()), "\nobjcrt: "))
	if err := a.load(); err != nil {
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
		return len(o.classes) > 0 && !slices.Contains(o.classes, c.Name)
	})
	return report{write: text(listing.String), data: listing}, nil
}

// why answers for each class of the name, since an instance may be of any.
func why(a *app, o *options) (report, error) {
	if err := a.load(); err != nil {
		return report{}, err
	}
	named, err := a.classesNamed(o.method.class)
	if err != nil {
		return report{}, err
	}
	var lookups []explain.Lookup
	var texts, notes []string
	for _, c := range named {
		if len(named) > 1 {
			notes = append(notes, fmt.Sprintf("answer %d is for the %s in %s", len(lookups)+1, c.Name(), c.Image().Name))
		}
		otherSide, otherSign := c.Metaclass(), "+"
		if o.method.meta {
			c, otherSide, otherSign = otherSide, c, "-"
		}
		if trace := c.Trace(o.method.selector); trace.Winner == nil {
			if otherSide.Trace(o.method.selector).Winner != nil {
				notes = append(notes, fmt.Sprintf("but there is %s[%s %s]", otherSign, c.Name(), o.method.selector))
			} else if nearest := nearestSearched(o.method.selector, trace); nearest != "" {
				notes = append(notes, fmt.Sprintf("did you mean %s?", nearest))
			}
		}
		lookup := explain.Why(c, o.method.selector)
		lookups, texts = append(lookups, lookup), append(texts, lookup.String())
		if system := a.unseenOnTheWay(c, lookup); system != nil {
			notes = append(notes, fmt.Sprintf("the search passes through %s, whose real methods may answer first", system.Name()))
		}
	}
	if o.method.meta && o.method.selector == "load" {
		notes = append(notes, "this is a message; loading calls every +load directly, as load-order shows")
	}
	return report{write: text(func() string { return strings.Join(texts, "\n") }), data: lookups, notes: notes}, nil
}

func nearestSearched(selector string, trace objc.Trace) string {
	var names []string
	for _, step := range trace.Steps {
		for _, search := range step.Searches {
			names = append(names, search.Names...)
		}
	}
	return spell.Nearest(selector, slices.Values(names))
}

// unseenOnTheWay gives the first class that a lookup from c searched in vain
// although the files do not define it, or nil.
func (a *app) unseenOnTheWay(c *objc.Class, lookup explain.Lookup) *objc.Class {
	misses := len(lookup.Searched)
	if lookup.Winner != nil {
		misses--
	}
	for range misses {
		if c.Image() == a.Placeholders || !slices.Contains(a.Images(), c.Image()) {
			return c
		}
		c = c.Superclass()
	}
	return nil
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
		return explain.ClassGraph(slices.Collect(a.rt.PeekClasses())...), nil, nil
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
