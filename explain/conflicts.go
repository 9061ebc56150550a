package explain

import (
	"maps"
	"slices"
	"strings"

	"github.com/objc/objc"
)

// A ConflictReport is what a runtime's categories and classes hide.
type ConflictReport struct {
	Clashes    []Conflict  `json:"clashes"`    // one class has the selector more than once
	Duplicates []Duplicate `json:"duplicates"` // several images define the class name
	Shadows    []Conflict  `json:"shadows"`    // a category hides an inherited method, often on purpose
}

// A Conflict is a method that hides others. A list that the linker merged may
// be both the winner and a loser.
type Conflict struct {
	Method   string   `json:"method"` // "-[Person greet:]", or with + for a class method
	Class    string   `json:"class"`
	Selector string   `json:"selector"`
	Winner   Source   `json:"winner"`
	Losers   []Source `json:"losers"` // in search order
}

// A Duplicate is a class name that several images define.
type Duplicate struct {
	Class  string   `json:"class"`
	Winner string   `json:"winner"` // the image that defined it first
	Losers []string `json:"losers"`
}

// Conflicts reports what is hidden, whether the categories are attached or
// still waiting. Each list is in the order in which the classes were defined.
func Conflicts(rt *objc.Runtime) ConflictReport {
	found := rt.Conflicts()
	return ConflictReport{each(found.Clashes, conflictOf), duplicates(rt), each(found.Shadows, conflictOf)}
}

func conflictOf(c objc.Conflict) Conflict {
	return Conflict{
		Method: methodName(c.Class, c.Selector), Class: Escape(c.Class.Name()), Selector: Escape(c.Selector),
		Winner: sourceOf(c.Winner), Losers: each(c.Losers, sourceOf),
	}
}

func duplicates(rt *objc.Runtime) []Duplicate {
	// A class pair cannot take a name that is in use.
	classes := slices.DeleteFunc(slices.Collect(rt.PeekClasses()), func(c *objc.Class) bool { return c.Image() == nil })
	holder, losers := make(map[string]int, len(classes)), map[int][]string{}
	for i, c := range classes {
		if first, taken := holder[c.Name()]; taken {
			losers[first] = append(losers[first], imageName(c.Image()))
		} else {
			holder[c.Name()] = i
		}
	}
	return each(slices.Sorted(maps.Keys(losers)), func(i int) Duplicate {
		return Duplicate{Escape(classes[i].Name()), imageName(classes[i].Image()), losers[i]}
	})
}

// String returns "-[Person greet:]: Person(Loud) in app hides Person in app".
func (c Conflict) String() string {
	text := c.Method + ": " + c.Winner.String() + " hides " + strings.Join(each(c.Losers, Source.String), ", ")
	if slices.ContainsFunc(c.Losers, c.Winner.mergedWith) {
		text += " (duplicates in one list, as the linker leaves them when it merges a category)"
	}
	return text
}

// String returns "class Logger: the one in app hides the one in lib".
func (d Duplicate) String() string {
	return "class " + d.Class + ": the one in " + d.Winner + " hides the one in " + strings.Join(d.Losers, ", the one in ")
}

// String gives a line to each clash and duplicate, and then lists the shadows
// under a heading. It is empty if there is nothing to report. The wording is
// stable: objcrt reads it back as the file of accepted clashes.
func (r ConflictReport) String() string {
	text := lines("", r.Clashes) + lines("", r.Duplicates)
	if len(r.Shadows) == 0 {
		return text
	}
	if text != "" {
		text += "\n"
	}
	return text + "Categories that hide an inherited method:\n" + lines("  ", r.Shadows)
}
