package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/objc/objc"
)

// A Topic is a group of events. Where objc4 has an OBJC_PRINT_ variable for
// them, the topic is the tag of the lines that it prints.
type Topic string

const (
	TopicImages     Topic = "IMAGES"     // OBJC_PRINT_IMAGES
	TopicClass      Topic = "CLASS"      // OBJC_PRINT_CLASS_SETUP, and the rwe and attachLists
	TopicProtocols  Topic = "PROTOCOLS"  // OBJC_PRINT_PROTOCOL_SETUP
	TopicReplaced   Topic = "REPLACED"   // OBJC_PRINT_REPLACED_METHODS, and swizzles
	TopicLoad       Topic = "LOAD"       // OBJC_PRINT_LOAD_METHODS
	TopicInitialize Topic = "INITIALIZE" // OBJC_PRINT_INITIALIZE_METHODS
	TopicCaches     Topic = "CACHES"     // OBJC_PRINT_CACHE_SETUP, but each fill and flush
	TopicResolve    Topic = "RESOLVE"    // OBJC_PRINT_RESOLVED_METHODS

	TopicForward      Topic = "FORWARD"
	TopicAssociations Topic = "ASSOCIATIONS"
	TopicDealloc      Topic = "DEALLOC"
	TopicNote         Topic = "NOTE" // from [Recording.Note]
)

// A Timeline is the steps of a recording, in order.
type Timeline []Step

// A Step is one event, told in one sentence. Objects are numbered as they
// appear, "Person #1", so no address shows.
type Step struct {
	Number   int    `json:"number"` // from 1, over all topics, as on the page
	Topic    Topic  `json:"topic"`
	Kind     string `json:"kind"`     // an [objc.EventKind], or "note"
	Class    string `json:"class"`    // empty if none is concerned
	Sentence string `json:"sentence"` // only a note's can have several lines
}

// Timeline returns the steps so far that have one of the topics, or with no
// topic given, all of them.
func (r *Recording) Timeline(topics ...Topic) Timeline {
	timeline := Timeline{}
	events := r.recorded()
	for i, owner := range r.newCast().ownersOf(events) {
		e := &events[i]
		topic, sentence := tell(e, owner)
		if len(topics) > 0 && !slices.Contains(topics, topic) {
			continue
		}
		step := Step{Number: i + 1, Topic: topic, Kind: e.Kind.String(), Sentence: sentence}
		if e.Kind == eventNote {
			step.Kind = "note"
		}
		if e.Class != nil {
			step.Class = Escape(e.Class.Name())
		}
		timeline = append(timeline, step)
	}
	return timeline
}

// String returns "LOAD: +[Person load] is called directly, with no lookup."
func (s Step) String() string {
	tag := string(s.Topic) + ": "
	return tag + strings.ReplaceAll(s.Sentence, "\n", "\n"+tag)
}

// String gives a line to each step.
func (t Timeline) String() string { return lines("", t) }

// An owner is an object, or a foreign pointer, that a recording mentions.
type owner struct {
	label     string // "Person #1"
	disguised uintptr
	dead      bool
}

type ownerKey struct {
	disguised uintptr
	name      string // tells a struct from its first field
}

// A cast numbers owners in the order in which they appear.
type cast struct {
	byKey  map[ownerKey]*owner
	counts map[string]int
}

func (r *Recording) newCast() cast {
	c := cast{map[ownerKey]*owner{}, map[string]int{}}
	for _, o := range r.owners {
		c.introduce(ownerKey{o.Disguised, o.Name})
	}
	return c
}

func (c cast) introduce(key ownerKey) *owner {
	c.counts[key.name]++
	o := &owner{label: fmt.Sprintf("%s #%d", Escape(key.name), c.counts[key.name]), disguised: key.disguised}
	c.byKey[key] = o
	return o
}

// ownersOf returns the owner of each event, or nil where it has none.
func (c cast) ownersOf(events []objc.Event) []*owner {
	// A table's growth does not name its owner, but the set that follows it does.
	names, next := make([]string, len(events)), map[uintptr]string{}
	for i := len(events) - 1; i >= 0; i-- {
		switch e := &events[i]; {
		case e.Kind == objc.EventDealloc:
			names[i] = e.Class.Name()
		case e.Association != nil:
			names[i], next[e.Owner] = e.Name, e.Name
		case e.Growth != nil:
			names[i] = next[e.Owner]
		}
	}
	owners := make([]*owner, len(events))
	for i := range events {
		e := &events[i]
		if e.Owner == 0 {
			continue
		}
		key := ownerKey{e.Owner, names[i]}
		o := c.byKey[key]
		// A dead owner only has values to release: anything else is its successor at that address.
		if o == nil || o.dead && (e.Kind == objc.EventDealloc || e.Growth != nil && e.Growth.From == 0) {
			o = c.introduce(key)
		}
		o.dead = o.dead || e.Kind == objc.EventDealloc
		owners[i] = o
	}
	return owners
}
