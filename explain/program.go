package explain

import (
	"bytes"
	"maps"
	"slices"

	"github.com/objc/objc"
)

// A Program is source code that runs on a recorded runtime, as an interpreter
// knows it. Its functions may be nil. They are called while the runtime
// delivers an event, and must cause none.
type Program struct {
	Files    map[string]string              // the text of each, by name
	Position func() (file string, line int) // what is running now; line is 0 if nothing is
	Describe func(*objc.Object) string      // an associated value as a literal, or ""

	// InLibrary reports whether the system's code is the sender. Its messages are
	// left out, unless they reach a method of the program or none.
	InLibrary func() bool

	// Definition finds the @implementation of a class, or of its category. That
	// is the line of a step that happens while nothing is running, as in loading.
	Definition func(class, category string) (file string, line int)
}

// RecordProgram is [Record] for a program that is about to be loaded. The page
// shows the line that caused each step, and the images that rt has already count
// as the system's. Give the program the recording as its output.
func RecordProgram(rt *objc.Runtime, p Program) *Recording {
	p.Files = maps.Clone(p.Files)
	return record(rt, &p)
}

// Write adds what the program prints, as steps of [TopicOutput]. A line becomes
// a step once it is complete. Write never fails.
func (r *Recording) Write(text []byte) (int, error) {
	at := r.placeOf(objc.Event{})
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unfinished = append(r.unfinished, text...)
	if end := bytes.LastIndexByte(text, '\n'); end >= 0 {
		end += len(r.unfinished) - len(text)
		r.append(entry{Event: objc.Event{Kind: eventOutput, Name: string(r.unfinished[:end])}, place: at})
		r.unfinished = r.unfinished[end+1:]
	}
	return len(text), nil
}

// Signature adds the steps of forwarding that are Foundation's. An instance of c
// has answered methodSignatureForSelector: with a type string, and so gets an
// invocation, or with nil, for which types is empty.
func (r *Recording) Signature(c *objc.Class, selector, types string) {
	e := objc.Event{Kind: eventSignature, Class: c, Selector: selector, Name: types}
	r.add(e)
	if types != "" {
		r.add(objc.Event{Kind: objc.EventForwardInvocation, Class: c, Selector: selector})
	}
}

// leavesOut reports whether an event of the runtime is no step of a program.
func (r *Recording) leavesOut(e objc.Event) bool {
	switch {
	case r.program == nil:
		return false
	case e.Kind == objc.EventForwardInvocation:
		return true // it comes before the signature, and even if there is none
	case e.Kind == objc.EventDealloc:
		// Strings come and go all the time. The first image has only NSObject.
		_, associated := r.associated.LoadAndDelete(e.Owner)
		return !associated && slices.Index(r.images, e.Class.Image()) > 0
	case (isPath(e.Kind) || e.Kind == objc.EventCacheFill) && r.program.InLibrary != nil && r.program.InLibrary():
		winner := e.Class.Trace(e.Selector).Winner
		return winner != nil && slices.Contains(r.images, winner.Image())
	}
	return false
}

// A place is a line of a program's source.
type place struct {
	file string
	line int
}

// placeOf returns the line that causes e.
func (r *Recording) placeOf(e objc.Event) (at place) {
	if r.program != nil && r.program.Position != nil {
		at.file, at.line = r.program.Position()
	}
	if r.program != nil && r.program.Definition != nil && at.line == 0 && e.Class != nil {
		at.file, at.line = r.program.Definition(e.Class.Name(), e.Category.Name())
	}
	return at
}

// literal returns how the program would write a value, or "".
func (r *Recording) literal(o *objc.Object) string {
	if r.program == nil || r.program.Describe == nil {
		return ""
	}
	return r.program.Describe(o)
}
