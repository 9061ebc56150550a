// Package lessons holds the lessons, each an Objective-C program in the src
// folder of its own command. The commands and the playground both run these.
package lessons

import (
	"embed"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/objc/objc/examples/lessons/project"
)

//go:embed */src
var sources embed.FS

// A Lesson is a program that asks questions, and then answers them by running.
type Lesson struct {
	Name    string          `json:"name"` // of its folder
	Project project.Project `json:"project"`

	// Variation is for the terminal, which has no tabs to move and no switches. It may be nil.
	Variation *Variation `json:"-"`
}

// A Variation is a last question, which the same files answer when they are built another way.
type Variation struct {
	Question string
	Change   func(*project.Project)
}

// A plan says how to build a lesson.
type plan struct {
	name, title  string
	files        string // in link order; "Pets:Dog.m" is a file of the library Pets
	noARC, merge bool
	trace        project.Trace
	variation    *Variation
}

var plans = []plan{
	{name: "01-metaclasses", title: "classes, metaclasses and the root's loop", files: "main.m", trace: project.TraceMessages},
	{
		name: "02-override", title: "a category overrides, but does not replace", files: "Person.h Person.m Person+Shy.m Person+Loud.m main.m",
		variation: &Variation{"What if Person+Shy.m is linked after Person+Loud.m?", func(p *project.Project) { slices.Reverse(p.Files[2:4]) }},
	},
	{name: "03-attachlists", title: "the three cases of attachLists", files: "main.m", trace: project.TraceLists},
	{name: "04-bisection", title: "the step back in the bisection", files: "Person.h Person.m Person+A.m Person+B.m main.m", merge: true, trace: project.TraceMessages},
	{
		name: "05-lazy", title: "lazy classes, +load and the linker", files: "Classes.m main.m", merge: true, trace: project.TraceClasses,
		variation: &Variation{"And if the same code is linked with -no_objc_category_merging?", func(p *project.Project) { p.Merge = false }},
	},
	{name: "06-extensions", title: "extension against category", files: "Person.h Person.m Person+Social.m Person+Moody.m main.m", trace: project.TraceAssociations},
	{name: "07-load", title: "the order of +load", files: "Pets.h Pets:Dog+Tricks.m Pets:Dog.m Pets:Animal+Care.m Pets:Animal.m main.m"},
	{name: "08-initialize", title: "+initialize against +load", files: "main.m"},
	{name: "09-associations", title: "associated objects", files: "Toy.h Toy.m main.m", noARC: true, trace: project.TraceAssociations},
	{name: "10-message", title: "the path of a message", files: "Dog.h Dog.m main.m", trace: project.TraceMessages},
	{name: "11-swizzling", title: "swizzling, and its trap", files: "main.m"},
	{name: "12-super-class", title: "[super class]", files: "main.m"},
	{name: "13-iskindofclass", title: "isKindOfClass: on classes", files: "main.m"},
	{name: "14-cmd", title: "_cmd after a swizzle", files: "main.m"},
	{name: "15-observing", title: "observing changes the isa", files: "main.m"},
	{
		name: "16-libraries", title: "two libraries with one category method", files: "Label.h Charts:Charts.m Maps:Maps.m main.m",
		variation: &Variation{"What if the app links Maps before Charts?", func(p *project.Project) { slices.Reverse(p.Files[1:3]) }},
	},
}

// All returns the lessons in order, for the caller to keep or change.
func All() (all []Lesson) {
	for i, plan := range plans {
		p := project.Project{Title: fmt.Sprintf("Lesson %d: %s", i+1, plan.title), ARC: !plan.noARC, Merge: plan.merge, Trace: plan.trace}
		for name := range strings.FieldsSeq(plan.files) {
			var file project.File
			if library, inLibrary, ok := strings.Cut(name, ":"); ok {
				file.Library, name = library, inLibrary
			}
			text, err := sources.ReadFile(path.Join(plan.name, "src", name))
			if err != nil {
				panic(err)
			}
			file.Name, file.Text = name, strings.ReplaceAll(string(text), "\r\n", "\n")
			p.Files = append(p.Files, file)
		}
		all = append(all, Lesson{plan.name, p, plan.variation})
	}
	return all
}
