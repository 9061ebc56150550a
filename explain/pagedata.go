package explain

import "github.com/objc/objc"

// What the page draws from. Nothing here is a snapshot: each thing carries the
// history of its own changes, so the data grows with the events, and the page
// can go to any step without passing through the others. Step 0 is the start.
// Things refer to each other by index, and none is -1.

const none = -1

type run struct {
	Steps   []runStep   `json:"steps"`
	Omitted int         `json:"omitted"` // steps past the page's limit
	Images  []*runImage `json:"images"`
	Classes []*runClass `json:"classes"`
	Lists   []*runList  `json:"lists"`
	Loads   []*runLoad  `json:"loads"`
	Owners  []*runOwner `json:"owners"`

	Shards map[int]history[int] `json:"shards,omitzero"` // the buckets of each
	Files  map[string]string    `json:"files,omitzero"`
}

// A history is the values that something takes, in order.
type history[T any] []change[T]

type change[T any] struct {
	Step  int `json:"at"`
	Value T   `json:"is"`
}

func (h *history[T]) set(step int, value T) { *h = append(*h, change[T]{step, value}) }

// A span is the steps at which something exists. To is exclusive, and 0 for ever.
type span struct {
	From int `json:"from"`
	To   int `json:"to,omitzero"`
}

type runStep struct {
	Topic    Topic  `json:"topic"`
	Sentence string `json:"text"`
	Class    int    `json:"class"`
	Meta     bool   `json:"meta,omitzero"`
	Selector string `json:"selector,omitzero"`
	Lists    []int  `json:"lists,omitzero"`
	Owner    int    `json:"owner"`

	Probes    []runProbe `json:"probes,omitzero"`
	Departure string     `json:"departure,omitzero"`
	Cache     string     `json:"cache,omitzero"` // the entry that is filled or looked for
	Image     *int       `json:"image,omitzero"`
	Shard     *int       `json:"shard,omitzero"`
	File      string     `json:"file,omitzero"`
	Line      int        `json:"line,omitzero"`
}

type runProbe struct {
	Index int    `json:"index"`
	Kind  string `json:"kind"`
}

type runImage struct {
	span                     // while it is mapped
	Name       string        `json:"name"`
	System     bool          `json:"system,omitzero"`
	Classes    []int         `json:"classes,omitzero"`
	Categories []runCategory `json:"categories,omitzero"`

	def *objc.Image
}

type runCategory struct {
	Label string `json:"label"`
	Class int    `json:"class"`
	Load  bool   `json:"load,omitzero"`
}

type runClass struct {
	Name   string          `json:"name"`
	Image  string          `json:"image"`
	System bool            `json:"system,omitzero"`
	Exists history[bool]   `json:"exists,omitzero"`
	Super  history[int]    `json:"super,omitzero"`
	Init   history[string] `json:"init,omitzero"`
	Halves [2]runHalf      `json:"halves"` // the class, then the metaclass

	class *objc.Class
}

type runHalf struct {
	Tier  history[string] `json:"tier,omitzero"` // the furthest that it has: "rw" or "rwe"
	RO    []int           `json:"ro,omitzero"`
	Added []int           `json:"added,omitzero"` // every other list that it ever has or waits for
	Cache []*runCached    `json:"cache,omitzero"`

	cached map[string][]*runCached // the live entries, by selector
}

type runCached struct {
	span
	Selector string `json:"selector"` // empty for the entries that predate the recording
	List     int    `json:"list"`
}

type runList struct {
	Label  string           `json:"label"`
	Kind   string           `json:"kind"`
	Origin string           `json:"origin"`
	Names  []string         `json:"names"`
	Merged []string         `json:"merged,omitzero"` // for each name, the category that the linker took it from, or ""
	Place  history[string]  `json:"place,omitzero"`  // "waiting", "arriving", "rwe" or ""
	Edits  history[runEdit] `json:"edits,omitzero"`
	Rank   int              `json:"rank,omitzero"` // in an rwe, the highest is in front

	removed int // how many names, so far
}

// A runEdit is a record being given another IMP, or removed.
type runEdit struct {
	Index   int    `json:"index"`
	Note    string `json:"note"` // empty if it has its own IMP again
	Removed bool   `json:"removed,omitzero"`
}

type runLoad struct {
	span            // while it is queued
	Method   string `json:"method"`
	Image    string `json:"image"`
	Category bool   `json:"category,omitzero"`
	Called   bool   `json:"called,omitzero"` // at To; otherwise it was unloaded first
}

type runOwner struct {
	Label     string       `json:"label"`
	Disguised string       `json:"disguised"`
	Shard     int          `json:"shard"`
	Buckets   history[int] `json:"buckets,omitzero"`
	Entries   []*runEntry  `json:"entries,omitzero"`

	live map[string][]*runEntry // by the key's name, which two keys may share
}

type runEntry struct {
	span
	Key      string `json:"key"`
	Policy   string `json:"policy"`
	Value    string `json:"value"`
	Released int    `json:"released,omitzero"` // the step at which the table lets go of it, To or later
}
