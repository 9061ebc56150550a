package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/objc/objc"
)

// A Lookup says why a method runs: where the search goes, and what it finds.
type Lookup struct {
	Method   string        `json:"method"`          // what was asked for: "-[Dog speak]"
	Cached   bool          `json:"cached"`          // a send would stop at the class's cache
	Searched []ClassSearch `json:"searched"`        // from the class upwards, ending at the winner
	Winner   *Source       `json:"winner,omitzero"` // nil if no list has the selector
	Hidden   []Source      `json:"hidden"`          // the other methods of that name, here or above
}

// A ClassSearch is the search of one class's own method lists, front to back.
type ClassSearch struct {
	Class     string       `json:"class"`
	Metaclass bool         `json:"metaclass"`
	Lists     []ListSearch `json:"lists"`
}

// A ListSearch is the search of one method list.
type ListSearch struct {
	List   Source  `json:"list"`
	Length int     `json:"length"`
	Probes []Probe `json:"probes"`
	Found  int     `json:"found"` // the index of the record, or -1
}

// A Probe is one look at one record. Lists are sorted by the order in which the
// selectors were interned, as objc4's are by address, and not by name.
type Probe struct {
	Kind     string `json:"kind"` // an [objc.ProbeKind]: "bisect", "step back" or "scan"
	Index    int    `json:"index"`
	Selector string `json:"selector"` // of the record
	Low      int    `json:"low"`      // the range still in question
	High     int    `json:"high"`     // exclusive
	Order    int    `json:"order"`    // the wanted selector sorts before (-1), with (0) or after (+1) the record
}

// Why tells how a message to an instance of c finds its method; for a class
// message, pass the metaclass. An unrealized class is searched as it will be
// once realized, and no resolver is asked. [objc.Runtime.PeekClasses] finds a
// class without realizing it.
func Why(c *objc.Class, selector string) Lookup {
	trace := c.Trace(selector)
	lookup := Lookup{Method: methodName(c, selector), Cached: trace.Cached, Hidden: []Source{}}
	lookup.Searched = each(trace.Steps, func(s objc.TraceStep) ClassSearch {
		return ClassSearch{Escape(s.Class.Name()), s.Class.IsMetaclass(), each(s.Searches, listSearchOf)}
	})
	if trace.Winner != nil {
		sources := recordSources(slices.Insert(trace.Hidden, 0, trace.Winner), selector)
		lookup.Winner, lookup.Hidden = &sources[0], sources[1:]
	}
	return lookup
}

func listSearchOf(s objc.ListSearch) ListSearch {
	probes := each(s.Probes, func(p objc.Probe) Probe {
		return Probe{p.Kind.String(), p.Index, Escape(s.Names[p.Index]), p.Low, p.High, p.Order}
	})
	return ListSearch{sourceOf(s.List), len(s.Names), probes, s.Found}
}

// String tells the search list by list, with the probes of each list that was
// long enough to bisect.
func (l Lookup) String() string {
	var b strings.Builder
	if l.Winner != nil {
		fmt.Fprintf(&b, "%s runs the method of %v\n", l.Method, l.Winner)
	} else {
		fmt.Fprintf(&b, "%s has no method: a send asks the resolver, and then forwards\n", l.Method)
	}
	if l.Cached {
		b.WriteString("  the answer is cached, so a send skips this search\n")
	}
	for _, c := range l.Searched {
		kind := "class"
		if c.Metaclass {
			kind = "metaclass"
		}
		fmt.Fprintf(&b, "  search %s %s\n", kind, c.Class)
		if len(c.Lists) == 0 {
			b.WriteString("    no methods\n")
		}
		for _, s := range c.Lists {
			s.write(&b)
		}
	}
	for _, hidden := range l.Hidden {
		if l.Winner != nil && hidden.mergedWith(*l.Winner) {
			b.WriteString("  hides a later record of the same list\n")
		} else {
			fmt.Fprintf(&b, "  hides the method of %v\n", hidden)
		}
	}
	return b.String()
}

func (s ListSearch) write(b *strings.Builder) {
	outcome := "not here"
	if s.Found >= 0 {
		outcome = fmt.Sprintf("found at [%d]", s.Found)
	}
	fmt.Fprintf(b, "    %v, %s: %s\n", s.List, count(s.Length, "method"), outcome)
	if len(s.Probes) == 0 || s.Probes[0].Kind != objc.ProbeBisect.String() {
		return
	}
	for _, p := range s.Probes {
		action, verdict := p.Kind, "another selector"
		switch bisect := p.Kind == objc.ProbeBisect.String(); {
		case p.Order == 0:
			verdict = "a match"
		case bisect && p.Order < 0:
			verdict = "go left"
		case bisect:
			verdict = "go right"
		}
		if p.Kind != objc.ProbeStepBack.String() {
			action += fmt.Sprintf(" %d..%d", p.Low, p.High-1)
		}
		fmt.Fprintf(b, "      %s: [%d] is %s, %s\n", action, p.Index, p.Selector, verdict)
	}
}
