package explain

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/objc/objc"
)

// A Recording holds what a runtime did. It grows with each event until it is
// stopped, and keeps no instance or associated value alive. It is safe for
// concurrent use, and can be read while it runs. The zero Recording is empty.
type Recording struct {
	stop    func()
	program *Program // nil if Go code runs

	stopPaths  atomic.Pointer[func()] // nil once it has been called
	pathSteps  atomic.Int64
	associated sync.Map // the disguised addresses of a program's owners and associated instances

	// The runtime as it was at the start.
	images  []*objc.Image
	classes []classAtStart
	owners  []objc.AssociationOwner

	mu         sync.Mutex
	entries    []entry          // only ever appended to
	imps       map[objc.IMP]int // a number for each function that was swizzled, until Stop
	unfinished []byte           // the output since its last newline
}

// An entry is an event, with what had to be read at once because it may change.
type entry struct {
	objc.Event
	place
	search   *objc.ListSearch // of the list in which a method is found
	imp      impChange
	instance ownerKey // of an associated value that is one
}

// The kinds that no runtime sends. Their text is the event's Name.
const (
	eventNote objc.EventKind = math.MaxUint8 - iota
	eventOutput
	eventSignature
	eventPathsEnded
)

var ownKinds = map[objc.EventKind]string{eventNote: "note", eventOutput: "output", eventSignature: "signature", eventPathsEnded: "note"}

type classAtStart struct {
	class, super *objc.Class
	halves       [2]objc.ClassState
}

// Record starts to record rt. Call it before Load to see the load. The page
// starts from the state that rt has now, which is exact if no other goroutine is
// changing it.
//
// It records the path of each message, for the first 100,000 steps of them.
// Until then sends are slow, and the caches are emptied at either end.
func Record(rt *objc.Runtime) *Recording { return record(rt, nil) }

func record(rt *objc.Runtime, program *Program) *Recording {
	r := &Recording{program: program, images: slices.Collect(rt.Images())}
	r.stopPaths.Store(new(rt.ObserveMessages(r.observePath))) // first, since it empties the caches
	for c := range rt.PeekClasses() {
		r.classes = append(r.classes, classAtStart{c, c.Superclass(), [2]objc.ClassState{c.Inspect(), c.Metaclass().Inspect()}})
	}
	r.owners = rt.Associations()
	for i := range r.owners {
		r.owners[i].Associations = each(r.owners[i].Associations, described)
	}
	r.stop = rt.Observe(r.observe)
	return r
}

func (r *Recording) observe(e objc.Event) {
	if !e.Replayed && !r.leavesOut(e) {
		r.add(e)
	}
}

func (r *Recording) add(event objc.Event) {
	e := entry{Event: event, place: r.placeOf(event)}
	if e.Association != nil {
		r.describeValue(&e)
	}
	if e.Kind == objc.EventMethodFound {
		e.search = searchOf(event)
	}
	now := e.Method.IMP()
	r.mu.Lock()
	defer r.mu.Unlock()
	if e.Kind == objc.EventIMPChanged {
		e.imp, e.Old = r.numberIMPs(e.Old, now), objc.IMP{}
	}
	if len(r.entries) == 0 || !readsBackwards(&e, &r.entries[len(r.entries)-1]) {
		r.append(e)
	}
}

// readsBackwards reports whether e caches a method that the runtime sends by
// itself. That happens before the step that tells of the send, or after the answer.
func readsBackwards(e, last *entry) bool {
	return e.Kind == objc.EventCacheFill && slices.Contains(sentByRuntime, e.Selector) && !(isPath(last.Kind) && last.Selector == e.Selector)
}

var sentByRuntime = []string{
	objc.SelResolveInstanceMethod.Name(), objc.SelResolveClassMethod.Name(), objc.SelForwardingTarget.Name(),
	objc.SelForwardInvocation.Name(), objc.SelDoesNotRecognize.Name(), objc.SelDealloc.Name(),
}

// describeValue replaces e's associated value by what a step says of it.
func (r *Recording) describeValue(e *entry) {
	a := described(*e.Association)
	if o := instanceIn(e.Association.Value); o != nil {
		if literal := r.literal(o); literal != "" {
			a.Value = clip(literal)
		} else {
			e.instance = ownerKey{^reflect.ValueOf(o).Pointer(), o.Class().Name()} // disguised as an owner's address is
		}
	}
	e.Association = &a
	if r.program != nil && e.Kind == objc.EventAssociationSet {
		r.associated.Store(e.Owner, nil)
		r.associated.Store(e.instance.disguised, nil)
	}
}

// instanceIn returns the object that value is, unless that is a class.
func instanceIn(value any) *objc.Object {
	id, _ := value.(objc.ID)
	if _, isClass := objc.As[objc.Class](id); isClass {
		return nil
	}
	o, _ := objc.As[objc.Object](id)
	return o
}

// Stop ends the recording of events. What was recorded stays.
func (r *Recording) Stop() {
	if r.stop != nil {
		r.stop()
	}
	r.endPaths()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.imps = nil
}

// Note adds the program's own words as a step, such as what it is about to do.
// The text may have several lines.
func (r *Recording) Note(text string) {
	r.add(objc.Event{Kind: eventNote, Name: strings.TrimRight(text, "\n")})
}

// append needs r.mu held.
func (r *Recording) append(e entry) {
	if len(r.entries) == cap(r.entries) {
		r.entries = slices.Grow(r.entries, len(r.entries)) // append alone would copy a long recording five times over
	}
	r.entries = append(r.entries, e)
}

func (r *Recording) recorded() []entry {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.unfinished) > 0 {
		return append(slices.Clip(r.entries), entry{Event: objc.Event{Kind: eventOutput, Name: string(r.unfinished)}})
	}
	return slices.Clip(r.entries)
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
			order = append(order, LoadCall{loadName(e.Event), Escape(e.Class.Name()), Escape(e.Category.Name()), imageName(e.Image)})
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
