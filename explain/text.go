package explain

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/objc/objc"
)

// Escape makes text safe for one line of a terminal. Control characters,
// invisible formatting such as bidi overrides, and invalid UTF-8 are spelled as
// in a Go string: \n, \x1b, \u202e. Escaping twice changes nothing more.
func Escape(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	var b strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r != utf8.RuneError && strconv.IsPrint(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.Quote(text[:size]), `"`))
		}
		text = text[size:]
	}
	return b.String()
}

// clip escapes text, and cuts it to a length that a picture has room for.
func clip(text string) string { return clipTo(100, text) }

func clipTo(limit int, text string) string {
	runes := 0
	for i := range text {
		if runes++; runes > limit {
			return Escape(text[:i]) + "…"
		}
	}
	return Escape(text)
}

// A Source says where a method, or a list of them, came from.
type Source struct {
	Class    string `json:"class"`
	Category string `json:"category"` // empty unless the origin is "category"
	Image    string `json:"image"`    // empty for what was made at run time
	Origin   string `json:"origin"`   // an [objc.Origin]: "base", "category", "added", "runtime" or "overlay"

	// Merged is the category from which the linker moved a method into the base list, if it did.
	Merged string `json:"merged,omitzero"`
}

func sourceOf(l objc.List) Source {
	return Source{Class: Escape(l.Class().Name()), Category: Escape(l.Category().Name()), Image: imageName(l.Image()), Origin: l.Origin().String()}
}

// String returns "Person in app", "Person(Loud) in app", "Person(Loud, merged)
// in app" or "Person (added)".
func (s Source) String() string {
	switch s.Origin {
	case objc.OriginBase.String():
		if s.Merged != "" {
			return in(s.Class+"("+s.Merged+", merged)", s.Image)
		}
		return in(s.Class, s.Image)
	case objc.OriginCategory.String():
		return in(s.Class+"("+s.Category+")", s.Image)
	}
	return s.Class + " (" + s.Origin + ")"
}

// mergedWith reports whether two records share a base list. Categories cannot be
// told apart this way, since their names need not be unique.
func (s Source) mergedWith(other Source) bool {
	return s == other && s.Origin == objc.OriginBase.String()
}

func in(what, image string) string {
	if image == "" {
		return what
	}
	return what + " in " + image
}

func imageName(image *objc.Image) string {
	if image == nil {
		return ""
	}
	return Escape(image.Name)
}

// sign returns what Objective-C writes before a method of c.
func sign(c *objc.Class) string {
	if c.IsMetaclass() {
		return "+"
	}
	return "-"
}

func methodName(c *objc.Class, selector string) string {
	return Escape(sign(c) + "[" + c.Name() + " " + selector + "]")
}

// count returns "1 list" or "2 lists".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// each converts a slice, and never returns nil, which JSON would spell null.
func each[From, To any](from []From, convert func(From) To) []To {
	to := make([]To, len(from))
	for i, v := range from {
		to[i] = convert(v)
	}
	return to
}

func lines[T fmt.Stringer](indent string, items []T) string {
	var b strings.Builder
	for _, item := range items {
		b.WriteString(indent)
		b.WriteString(item.String())
		b.WriteByte('\n')
	}
	return b.String()
}
