package explain

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/objc/objc"
)

// A Recording holds what a runtime did. It grows with each event until it is
// stopped, and keeps no instance or associated value alive. It is safe for
// concurrent use, and can be read while it runs. The zero Recording is empty.
type Recording struct {
	stop func()

	// The runtime as it was at the start.
	classes []classAtStart
	owners  []objc.AssociationOwner

	mu     sync.Mutex
	events []objc.Event // only ever appended to; one of kind eventNote is a note
}

// eventNote is a kind that no runtime sends. The note's text is the event's Name.
const eventNote objc.EventKind = 0

type classAtStart struct {
	class, super *objc.Class
	halves       [2]objc.ClassState
}

// Record starts to record rt. Call it before Load to see the load. The page
// starts from the state that rt has now, which is exact if no other goroutine is
// changing it.
func Record(rt *objc.Runtime) *Recording {
	r := new(Recording)
	for c := range rt.PeekClasses() {
		r.classes = append(r.classes, classAtStart{c, c.Superclass(), [2]objc.ClassState{c.Inspect(), c.Metaclass().Inspect()}})
	}
	r.owners = rt.Associations()
	for i := range r.owners {
		r.owners[i].Associations = each(r.owners[i].Associations, described)
	}
	r.stop = rt.Observe(func(e objc.Event) {
		if e.Association != nil {
			e.Association = new(described(*e.Association))
		}
		if !e.Replayed {
			r.add(e)
		}
	})
	return r
}

// Stop ends the recording of events. What was recorded stays.
func (r *Recording) Stop() {
	if r.stop != nil {
		r.stop()
	}
}

// Note adds the program's own words as a step, such as what it is about to do.
// The text may have several lines.
func (r *Recording) Note(text string) {
	r.add(objc.Event{Kind: eventNote, Name: strings.TrimRight(text, "\n")})
}

func (r *Recording) add(e objc.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.events) == cap(r.events) {
		r.events = slices.Grow(r.events, len(r.events)) // append alone would copy a long recording five times over
	}
	r.events = append(r.events, e)
}

func (r *Recording) recorded() []objc.Event {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clip(r.events)
}

// described returns a with a short string in place of its value. It calls no
// method of the value, and follows no pointer into memory that may be changing.
func described(a objc.Association) objc.Association {
	v := reflect.ValueOf(a.Value)
	text := fmt.Sprintf("a %T", a.Value)
	switch {
	case a.Value == nil:
		text = "nil"
	case v.Kind() == reflect.String:
		text = `"` + clip(v.String()) + `"`
	case v.Kind() == reflect.Bool:
		text = strconv.FormatBool(v.Bool())
	case v.CanInt():
		text = strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		text = strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		text = strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	}
	if id, ok := a.Value.(objc.ID); ok {
		if c, ok := objc.As[objc.Class](id); ok {
			text = "class " + c.String()
		} else if o, ok := objc.As[objc.Object](id); ok {
			text = "an instance of " + o.Class().Name()
		}
	}
	a.Value = Escape(text)
	return a
}

// A LoadOrder is the +load calls of a recording, in the order in which they ran.
type LoadOrder []LoadCall

// A LoadCall is one automatic call of +load.
type LoadCall struct {
	Method   string `json:"method"` // "+[Person load]" or "+[Person(Loud) load]"
	Class    string `json:"class"`
	Category string `json:"category"` // empty for the class's own
	Image    string `json:"image"`
}

// LoadOrder returns the +load calls so far.
func (r *Recording) LoadOrder() LoadOrder {
	order := LoadOrder{}
	for _, e := range r.recorded() {
		if e.Kind == objc.EventLoadCalled {
			order = append(order, LoadCall{loadName(e), Escape(e.Class.Name()), Escape(e.Category.Name()), imageName(e.Image)})
		}
	}
	return order
}

func loadName(e objc.Event) string {
	owner := e.Class.Name()
	if e.Category != nil {
		owner = e.Category.String()
	}
	return Escape("+[" + owner + " load]")
}

// String returns "+[Person(Loud) load] in app".
func (c LoadCall) String() string { return in(c.Method, c.Image) }

// String gives a line to each call.
func (o LoadOrder) String() string { return lines("", o) }
