package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/objc/objc"
	"github.com/objc/objc/explain"
	"github.com/objc/objc/internal/spell"
	"github.com/objc/objc/internal/system"
)

// A lookup has candidates in place of a winner if its search came to a class whose
// ancestors are not known.
type lookup struct {
	explain.Lookup
	Candidates []explain.Source `json:"candidates,omitzero"`
}

func (l lookup) String() string {
	if l.Candidates == nil {
		return l.Lookup.String()
	}
	text := fmt.Sprintf("%s has no certain answer: the ancestors of %s are not known\n", l.Method, l.Searched[len(l.Searched)-1].Class)
	for _, candidate := range l.Candidates {
		text += fmt.Sprintf("  candidate: %v\n", candidate)
	}
	return text
}

// why answers for each class of the name, since an instance may be of any.
func why(a *app, o *options) (report, error) {
	if err := a.load(); err != nil {
		return report{}, err
	}
	if err := a.addSystemClass(o.method.class); err != nil {
		return report{}, err
	}
	named, err := a.classesNamed(o.method.class)
	if err != nil {
		return report{}, err
	}
	var lookups []lookup
	var texts, notes []string
	for _, c := range named {
		if len(named) > 1 {
			notes = append(notes, fmt.Sprintf("answer %d is for the %s in %s", len(lookups)+1, c.Name(), c.Image().Name))
		}
		l, more := a.lookUp(c, o.method)
		lookups, texts, notes = append(lookups, l), append(texts, l.String()), append(notes, more...)
	}
	if o.method.meta && o.method.selector == "load" {
		notes = append(notes, "this is a message; loading calls every +load directly, as load-order shows")
	}
	return report{write: text(func() string { return strings.Join(texts, "\n") }), data: lookups, notes: notes}, nil
}

// addSystemClass lets a user ask about a class such as UIButton, though no file
// mentions it.
func (a *app) addSystemClass(name string) error {
	extra := &objc.Image{Name: a.Placeholders.Name}
	defined := map[string]bool{}
	for c := range a.rt.PeekClasses() {
		defined[c.Name()] = true
	}
	for {
		super, known := system.Superclass(name)
		if !known || defined[name] {
			return a.rt.Load(extra)
		}
		extra.Classes = append(extra.Classes, objc.ClassDef{Name: name, Super: super, Root: super == ""})
		name = super
	}
}

// side gives the class or the metaclass, whichever m is a method of.
func (m method) side(c *objc.Class) *objc.Class {
	if m.meta {
		return c.Metaclass()
	}
	return c
}

func (a *app) lookUp(class *objc.Class, m method) (l lookup, notes []string) {
	l.Lookup = explain.Why(m.side(class), m.selector)
	misses := len(l.Searched)
	if l.Winner != nil {
		misses--
	}
	var unseen *objc.Class // the first that is searched in vain, though the files do not define it
	images := a.Images()
	for i, c := 0, m.side(class); i < misses && l.Candidates == nil; i, c = i+1, c.Superclass() {
		placeholder := c.Image() == a.Placeholders
		if unseen == nil && (placeholder || !slices.Contains(images, c.Image())) {
			unseen = c
		}
		_, known := system.Superclass(c.Name())
		isRoot := c.Superclass() == nil || c.Superclass().IsMetaclass() != c.IsMetaclass()
		if placeholder && !known && !isRoot {
			if l.Candidates = a.candidates(m); l.Candidates != nil {
				l.Searched, l.Winner, l.Hidden = l.Searched[:i+1], nil, []explain.Source{}
			}
		}
	}

	if l.Winner == nil && l.Candidates == nil {
		notes = hintAtOther(class, m)
	}
	if l.Winner != nil {
		sameClass := slices.DeleteFunc(append([]explain.Source{*l.Winner}, l.Hidden...), func(s explain.Source) bool { return s.Class != l.Winner.Class })
		if !a.timing().settles(rivals(sameClass)) {
			notes = append(notes, "the winner "+unsettled)
		}
	}
	if unseen != nil {
		notes = append(notes, fmt.Sprintf("the search passes through %s, whose real methods may answer first", unseen.Name()))
	}
	return l, notes
}

// candidates gives the method of each class that could be an unknown ancestor.
// NSObject's comes last, as it would in any search.
func (a *app) candidates(m method) (found []explain.Source) {
	classes := slices.DeleteFunc(slices.Collect(a.rt.PeekClasses()), func(c *objc.Class) bool { return c.Image() != a.Placeholders })
	var inherited []explain.Source
	for _, c := range classes {
		switch winner := explain.Why(m.side(c), m.selector).Winner; {
		case winner == nil:
		case winner.Class == explain.Escape(c.Name()):
			found = append(found, *winner)
		case winner.Class == "NSObject":
			inherited = []explain.Source{*winner}
		}
	}
	return append(found, inherited...)
}

// hintAtOther looks for what the user may have meant by a method that is nowhere.
func hintAtOther(class *objc.Class, m method) []string {
	other, sign := method{meta: !m.meta}, "+"
	if m.meta {
		sign = "-"
	}
	if other.side(class).Trace(m.selector).Winner != nil {
		return []string{fmt.Sprintf("but there is %s[%s %s]", sign, class.Name(), m.selector)}
	}
	var names []string
	for _, step := range m.side(class).Trace(m.selector).Steps {
		for _, search := range step.Searches {
			names = append(names, search.Names...)
		}
	}
	if nearest := spell.Nearest(m.selector, slices.Values(names)); nearest != "" {
		return []string{fmt.Sprintf("did you mean %s?", nearest)}
	}
	return nil
}
