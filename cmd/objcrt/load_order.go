package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/objc/objc"
	"github.com/objc/objc/explain"
	"github.com/objc/objc/macho"
)

// A step is a call of +load or of a static initializer.
type step struct {
	Kind    string `json:"kind"`             // "load" or "initializer"
	Name    string `json:"name"`             // the method, or the symbol if there is one
	Address string `json:"address,omitzero"` // of an initializer
	Image   string `json:"image"`
	IfUsed  bool   `json:"ifUsed"` // its member of a static library is linked only if code uses it
	Late    bool   `json:"late"`   // its image is not loaded at launch
}

const loadStep, initializerStep = "load", "initializer"

func initializerOf(i macho.Initializer) step {
	return step{
		Kind: initializerStep, Name: explain.Escape(i.Symbol), Address: fmt.Sprintf("%#x", i.Address),
		Image: explain.Escape(i.Image.Name), IfUsed: i.IfUsed,
	}
}

func (s step) String() string {
	text := s.Name
	switch {
	case s.Kind == loadStep:
	case s.Name == "":
		text = "initializer at " + s.Address
	default:
		text = "initializer " + s.Name
	}
	if text += " in " + s.Image; s.IfUsed {
		text += " (if other code uses this member)"
	}
	return text
}

func loadOrder(a *app, _ *options) (report, error) {
	recording := explain.Record(a.rt)
	var images []*objc.Image // of each +load
	a.rt.Observe(func(e objc.Event) {
		if e.Kind == objc.EventLoadCalled {
			images = append(images, e.Image)
		}
	})
	if err := a.load(); err != nil {
		return report{}, err
	}
	order, timing := recording.LoadOrder(), a.timing()
	steps := a.withInitializers(order, images)
	active := map[string]bool{} // the binaries in which something runs
	for i, s := range steps {
		steps[i].Late = timing.isLate(s.Image)
		if _, isBinary := timing.group[s.Image]; isBinary {
			active[s.Image] = true
		}
	}

	var notes []string
	if timing.launch < 0 && len(active) > 1 {
		notes = append(notes, "no executable was given; libraries that do not link each other load in the order that an app links them")
	}
	total := count(len(order), "+load call", "+load calls")
	if len(a.Initializers) > 0 {
		total += ", " + count(len(a.Initializers), "static initializer", "static initializers")
	}
	render := func() string {
		var b strings.Builder
		writeLines(&b, steps)
		return b.String()
	}
	return report{write: text(render), data: order, steps: steps, notes: append(notes, total)}, nil
}

// withInitializers puts each image's initializers after the last +load that runs
// in its turn.
func (a *app) withInitializers(order explain.LoadOrder, images []*objc.Image) []step {
	position := map[*objc.Image]int{}
	for _, group := range objc.LoadGroups(a.Images()...) {
		for _, image := range group.Loaded {
			position[image] = len(position)
		}
	}
	// A superclass's +load can run in the turn of an earlier image, just before its
	// subclass's. So the turn of a call is the earliest of it and those after it.
	turns, turn := make([]int, len(images)), len(position)
	for i, image := range slices.Backward(images) {
		turn = min(turn, position[image])
		turns[i] = turn
	}

	steps, waiting := []step{}, a.Initializers
	for i, call := range order {
		for ; len(waiting) > 0 && position[waiting[0].Image] < turns[i]; waiting = waiting[1:] {
			steps = append(steps, initializerOf(waiting[0]))
		}
		steps = append(steps, step{Kind: loadStep, Name: call.Method, Image: call.Image})
	}
	for _, initializer := range waiting {
		steps = append(steps, initializerOf(initializer))
	}
	return steps
}
