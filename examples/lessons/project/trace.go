package project

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/objc/objc"
	"github.com/objc/objc/explain"
)

// A Trace is something that a program cannot see for itself, to be shown with its output.
type Trace string

const (
	TraceNothing      Trace = ""
	TraceLists        Trace = "lists"        // each call of attachLists
	TraceMessages     Trace = "messages"     // the path of each message whose selector is not the system's
	TraceAssociations Trace = "associations" // the table's changes, and each dealloc
	TraceClasses      Trace = "classes"      // at the end, why each class was realized and whether it has an rwe
)

type tracer struct {
	Trace
	rt       *objc.Runtime
	system   map[string]bool // the selectors that were there before the program
	first    int             // how many classes were
	realized map[*objc.Class]objc.Reason
}

// start is called when rt has the system's classes, and none of the program's.
func (t Trace) start(rt *objc.Runtime) *tracer {
	tr := &tracer{Trace: t, rt: rt, system: map[string]bool{}, realized: map[*objc.Class]objc.Reason{}}
	switch t {
	case TraceMessages:
		for _, c := range explain.Classes(rt, true) {
			for _, category := range c.Categories {
				c.Methods = append(c.Methods, category.Methods...)
			}
			for _, method := range c.Methods {
				tr.system[method[1:]] = true // without its + or -
			}
		}
	case TraceClasses:
		tr.first = len(slices.Collect(rt.PeekClasses()))
		rt.Observe(func(e objc.Event) {
			if e.Kind == objc.EventRealize {
				tr.realized[e.Class] = e.Reason
			}
		})
	}
	return tr
}

func (t *tracer) shows(step explain.Step) bool {
	switch t.Trace {
	case TraceLists:
		return step.Kind == objc.EventAttachLists.String()
	case TraceMessages:
		return step.Selector != "" && !t.system[step.Selector] && step.Topic != explain.TopicReplaced
	case TraceAssociations:
		return step.Topic == explain.TopicAssociations || step.Topic == explain.TopicDealloc
	}
	return false
}

// mix returns the output with the traced steps in their places.
func (t *tracer) mix(recording *explain.Recording, output string) string {
	if t.Trace == TraceNothing || t.Trace == TraceClasses {
		return output
	}
	var b strings.Builder
	for _, step := range recording.Timeline() {
		if step.Topic == explain.TopicOutput {
			fmt.Fprintln(&b, step.Sentence)
		} else if step.Topic == explain.TopicNote || t.shows(step) {
			fmt.Fprintln(&b, step)
		}
	}
	return b.String()
}

// summary returns what follows the program's output.
func (t *tracer) summary() string {
	if t.Trace != TraceClasses {
		return ""
	}
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "class\tcategories\trealized\trwe")
	for _, c := range slices.Collect(t.rt.PeekClasses())[t.first:] {
		realized, rwe := "never", "no"
		if reason, ok := t.realized[c]; ok {
			realized = reason.String()
		}
		if c.Inspect().HasRWE {
			rwe = "yes"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", explain.Escape(c.Name()), cmp.Or(fateOfCategories(c), "none"), realized, rwe)
	}
	table.Flush()
	return b.String()
}

func fateOfCategories(c *objc.Class) string {
	if len(c.Categories()) > 0 {
		return "kept"
	}
	for _, l := range slices.Concat(c.Inspect().RO, c.Metaclass().Inspect().RO) {
		if slices.ContainsFunc(l.Methods(), func(m *objc.Method) bool { return m.MergedFrom() != "" }) {
			return "merged"
		}
	}
	return ""
}
