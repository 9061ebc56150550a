package explain

import (
	"cmp"
	"slices"
	"strings"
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

	TopicMessages     Topic = "MESSAGES" // a send, and its search
	TopicForward      Topic = "FORWARD"
	TopicAssociations Topic = "ASSOCIATIONS"
	TopicDealloc      Topic = "DEALLOC"
	TopicNote         Topic = "NOTE"   // from [Recording.Note]
	TopicOutput       Topic = "OUTPUT" // from [Recording.Write]
)

// A Timeline is the steps of a recording, in order.
type Timeline []Step

// A Step is one event, told in a sentence, and in a second one where Apple's
// runtime differs. Objects are numbered as they appear, "Person #1", so no address shows.
type Step struct {
	Number   int    `json:"number"` // from 1, over all topics, as on the page
	Topic    Topic  `json:"topic"`
	Kind     string `json:"kind"`  // an [objc.EventKind], or "note", "output" or "signature"
	Class    string `json:"class"` // empty if none is concerned
	Selector string `json:"selector,omitzero"`
	Sentence string `json:"sentence"` // only a note or output can have several lines
}

// Timeline returns the steps so far that have one of the topics, or with no
// topic given, all of them.
func (r *Recording) Timeline(topics ...Topic) Timeline {
	timeline := Timeline{}
	for i, s := range r.scenes(r.newCast()) {
		topic, sentence := tell(s)
		if len(topics) > 0 && !slices.Contains(topics, topic) {
			continue
		}
		if difference := departure(s); difference != "" {
			sentence += " " + difference
		}
		step := Step{Number: i + 1, Topic: topic, Kind: cmp.Or(ownKinds[s.Kind], s.Kind.String()), Selector: Escape(s.Selector), Sentence: sentence}
		if s.Class != nil {
			step.Class = Escape(s.Class.Name())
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
