package main

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// A directive is a comment such as //objc:class Name super=Other.
type directive struct {
	pos    token.Pos
	verb   string
	words  []string
	spaced bool // "// objc:", which to Go is no directive
	used   bool
}

// places says, for each verb, where its directive belongs.
var places = map[string]string{
	"class":    "a struct type at the top level",
	"category": "a struct type at the top level",
	"method":   "a method",
	"property": "a field of a class, or a package variable that holds an *objc.Key",
}

var spacedDirective = regexp.MustCompile(`^//\s+objc:(class|category|method|property)(\s+\S+)?\s*$`)

func directivesOf(file *ast.File) (all []*directive) {
	for _, group := range file.Comments {
		for _, c := range group.List {
			if text, ok := strings.CutPrefix(c.Text, "//objc:"); ok {
				text, _, _ = strings.Cut(text, "//")
				d := &directive{pos: c.Pos()}
				if words := strings.Fields(text); len(words) > 0 {
					d.verb, d.words = words[0], words[1:]
				}
				all = append(all, d)
			} else if m := spacedDirective.FindStringSubmatch(c.Text); m != nil && !strings.HasPrefix(c.Text, "//\t") {
				all = append(all, &directive{pos: c.Pos(), verb: m[1], spaced: true})
			}
		}
	}
	return all
}

// take returns the first directive with that verb in any of the comments, or nil.
func (r *reader) take(verb string, comments ...*ast.CommentGroup) *directive {
	for _, group := range comments {
		if group == nil {
			continue
		}
		for _, c := range group.List {
			if d := r.directives[c.Pos()]; d != nil && d.verb == verb && !d.spaced {
				d.used = true
				return d
			}
		}
	}
	return nil
}

// reportUnused reports the directives that no declaration took.
func (r *reader) reportUnused() {
	for _, d := range r.directives {
		switch place, known := places[d.verb]; {
		case d.used:
		case d.spaced:
			r.errorf(d.pos, "a directive has no space after the slashes: write //objc:%s", d.verb)
		case !known:
			r.errorf(d.pos, "there is no directive //objc:%s; there are class, category, method and property", d.verb)
		default:
			r.errorf(d.pos, "//objc:%s must stand once, directly above %s", d.verb, place)
		}
	}
}

// option removes the word key=value from d, and returns the value.
func (d *directive) option(key string) string {
	for i, word := range d.words {
		if value, ok := strings.CutPrefix(word, key+"="); ok && value != "" {
			d.words = slices.Delete(d.words, i, i+1)
			return value
		}
	}
	return ""
}

// name returns the one word that d has left, or "". form is for the message about more.
func (r *reader) name(d *directive, form string) string {
	if len(d.words) == 0 {
		return ""
	}
	if len(d.words) > 1 || strings.Contains(d.words[0], "=") {
		r.errorf(d.pos, "the form is //objc:%s %s", d.verb, form)
	}
	return d.words[0]
}
