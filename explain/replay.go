package explain

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/objc/objc"
)

const maxSentence = 600 // characters

// A replay turns events into histories. It cannot ask the runtime instead: an
// event is delivered only once the whole step that it belongs to is done.
type replay struct {
	run
	step int
	rank int

	images  map[*objc.Image]int
	classes map[*objc.Class]int
	lists   map[objc.List]int
	removed map[objc.List][]string // the names that each list loses
	owners  map[*owner]int
	queued  map[*objc.Image]map[loadKey]*runLoad
}

type loadKey struct {
	class    *objc.Class
	category *objc.Category
}

func (r *Recording) replay(limit int) run {
	p := &replay{
		run:     run{Images: []*runImage{}, Shards: map[int]history[int]{}, Classes: []*runClass{}, Lists: []*runList{}, Loads: []*runLoad{}, Owners: []*runOwner{}},
		classes: map[*objc.Class]int{}, lists: map[objc.List]int{}, owners: map[*owner]int{},
		images: map[*objc.Image]int{}, removed: map[objc.List][]string{}, queued: map[*objc.Image]map[loadKey]*runLoad{},
	}
	if r.program != nil {
		p.Files = map[string]string{}
		for name, text := range r.program.Files {
			p.Files[clip(name)] = escapeLines(newlines.Replace(text))
		}
	}
	cast := r.newCast()
	atStart := maps.Clone(cast.byKey) // scenes may put a successor at an address
	scenes := r.scenes(cast)
	for _, s := range scenes {
		if s.Kind == objc.EventMethodRemoved {
			p.removed[s.List] = append(p.removed[s.List], s.Selector)
		}
	}
	for i, image := range r.images {
		p.mapImage(image, i == 0 || r.program != nil) // the first is the runtime's own
	}
	for _, c := range r.classes {
		p.startClass(c)
	}
	for _, o := range r.owners {
		own := p.Owners[p.owner(atStart[ownerKey{o.Disguised, o.Name}])]
		own.Shard = o.Shard
		own.Buckets.set(0, o.Buckets)
		for _, a := range o.Associations {
			own.add(newEntry(0, a, fmt.Sprint(a.Value)))
		}
	}
	kept := min(len(scenes), limit)
	p.Omitted = len(scenes) - kept
	p.Steps = append(make([]runStep, 0, kept+1), runStep{Topic: TopicNote, Sentence: "The recording starts.", Class: none, Owner: none})
	for i := range kept {
		p.step = i + 1
		p.Steps = append(p.Steps, p.apply(scenes[i]))
	}
	p.listContents()
	return p.run
}

// newlines makes the lines of a source file those that its positions count.
var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "")

func (p *replay) startClass(c classAtStart) {
	class := p.Classes[p.class(c.class)]
	class.Exists.set(0, true)
	class.Super.set(0, p.class(c.super))
	if c.halves[0].Initialized {
		class.Init.set(0, "initialized")
	} else if c.halves[0].Initializing {
		class.Init.set(0, "initializing")
	}
	for i, state := range c.halves {
		half := &class.Halves[i]
		if state.HasRWE {
			half.Tier.set(0, "rwe")
		} else if state.Realized {
			half.Tier.set(0, "rw")
		}
		if state.Cached > 0 {
			half.fill(0, "", none)
		}
		waiting := slices.Clone(state.Waiting)
		slices.Reverse(waiting)
		p.move(waiting, "waiting")
		p.attach(slices.DeleteFunc(slices.Clone(state.RWE), func(l objc.List) bool { return l.Origin() == objc.OriginBase }))
	}
}

func (p *replay) apply(s scene) runStep {
	e := &s.Event
	step := runStep{
		Class: p.class(e.Class), Meta: e.Class.IsMetaclass(), Selector: clip(e.Selector), Owner: p.owner(s.owner),
		Departure: departure(s), File: clip(s.file), Line: s.line,
	}
	step.Topic, step.Sentence = tell(s)
	if step.Topic != TopicNote && step.Topic != TopicOutput {
		step.Sentence = clipTo(maxSentence, step.Sentence)
	}
	if e.List != nil {
		step.Lists = []int{p.list(e.List)}
	}
	if slices.Contains(cacheKinds, e.Kind) {
		step.Cache = cacheLabel(e)
	}
	if e.Kind == objc.EventCacheHit {
		step.Lists = nil // no list is looked at
	}
	if bisected(s.search) && p.removed[e.List] == nil { // a removal would have moved the names
		step.Probes = each(s.search.Probes, func(p objc.Probe) runProbe { return runProbe{p.Index, p.Kind.String()} })
	}
	switch {
	case e.Kind == eventPathsEnded:
		for _, c := range p.Classes {
			c.Halves[0].flush(p.step, "")
			c.Halves[1].flush(p.step, "")
		}
	case e.Kind == objc.EventImageMapped:
		step.Image = new(p.mapImage(e.Image, false))
	case e.Kind == objc.EventImageUnloaded:
		if i, known := p.images[e.Image]; known { // unknown if goroutines delivered their events out of order
			step.Image, p.Images[i].To = &i, p.step
		}
		p.applyToQueues(e)
	case e.Kind == objc.EventLoadScheduled, e.Kind == objc.EventLoadCalled:
		p.applyToQueues(e)
	case s.owner != nil:
		p.Owners[step.Owner].apply(p.step, s)
	case e.Growth != nil:
		step.Shard = &e.Growth.Shard
		p.Shards[e.Growth.Shard] = append(p.Shards[e.Growth.Shard], change[int]{p.step, e.Growth.To})
	case e.Class != nil:
		step.Lists = append(step.Lists, p.applyToClass(s)...)
	}
	return step
}

// cacheLabel names the entry that a send uses. A super send has one of its own,
// which is only ever flushed with the whole cache.
func cacheLabel(e *objc.Event) string {
	if e.Name != "" {
		return clip(e.Selector) + " (super)"
	}
	return clip(e.Selector)
}

// applyToClass returns the lists that moved.
func (p *replay) applyToClass(s scene) []int {
	e := &s.Event
	class, half := p.Classes[p.class(e.Class)], p.half(e.Class)
	categoryLists := slices.DeleteFunc(e.Category.Lists(), func(l objc.List) bool { return l.Class() != e.Class })
	switch e.Kind {
	case objc.EventClassAdded:
		class.Exists.set(p.step, true)
		class.Super.set(p.step, p.class(e.Other))
	case objc.EventClassRemoved:
		class.Exists.set(p.step, false)
	case objc.EventSuperclassSet:
		class.Super.set(p.step, p.class(e.Other))
	case objc.EventInitializing:
		class.Init.set(p.step, "initializing")
	case objc.EventInitialized:
		class.Init.set(p.step, "initialized")
	case objc.EventRealize:
		half.Tier.set(p.step, "rw")
	case objc.EventRWECreated:
		half.Tier.set(p.step, "rwe")
	case objc.EventIMPChanged, objc.EventMethodRemoved:
		p.Lists[p.list(e.List)].changeRecord(p.step, s)
	case objc.EventCacheFill, objc.EventCacheHit: // the step that filled it may have been left out
		half.fill(p.step, cacheLabel(e), p.list(e.List))
	case objc.EventCacheFlush:
		half.flush(p.step, clip(e.Selector))
	case objc.EventCategoryQueued:
		return p.move(categoryLists, "waiting")
	case objc.EventCategoryAttached:
		return p.move(categoryLists, "arriving")
	case objc.EventCategoryDetached:
		return p.move(categoryLists, "")
	case objc.EventAttachLists:
		return p.attach(e.Attach.After[:len(e.Attach.After)-len(e.Attach.Before)])
	case objc.EventMethodHidden:
		return each(categoryLists, p.list)
	}
	return nil
}

func (p *replay) move(lists []objc.List, place string) []int {
	return each(lists, func(l objc.List) int {
		i := p.list(l)
		if p.Lists[i].Place == nil {
			half := p.half(l.Class())
			half.Added = append(half.Added, i)
		}
		p.Lists[i].Place.set(p.step, place)
		return i
	})
}

// attach puts lists, given front to back, at the front of their rwe.
func (p *replay) attach(lists []objc.List) []int {
	moved := p.move(lists, "rwe")
	for _, i := range slices.Backward(moved) {
		p.rank++
		p.Lists[i].Rank = p.rank
	}
	return moved
}

func (p *replay) applyToQueues(e *objc.Event) {
	queued, key := p.queued[e.Image], loadKey{e.Class, e.Category}
	switch e.Kind {
	case objc.EventLoadScheduled:
		if queued == nil {
			queued = map[loadKey]*runLoad{}
			p.queued[e.Image] = queued
		}
		queued[key] = &runLoad{span: span{From: p.step}, Method: clip(loadName(*e)), Image: clip(e.Image.Name), Category: e.Category != nil}
		p.Loads = append(p.Loads, queued[key])
	case objc.EventLoadCalled:
		if load := queued[key]; load != nil { // nil if it was queued before the recording
			load.To, load.Called = p.step, true
			delete(queued, key)
		}
	case objc.EventImageUnloaded:
		for _, load := range queued {
			load.To = p.step
		}
		delete(p.queued, e.Image)
	}
}

// class returns the index of the pair that c is a half of. Events name a class
// before its metaclass, though perhaps before it is added: as a superclass.
func (p *replay) class(c *objc.Class) int {
	if c == nil {
		return none
	}
	i, known := p.classes[c]
	if !known {
		i = len(p.Classes)
		class := &runClass{Name: clip(c.Name()), Image: clip(imageName(c.Image())), class: c}
		p.Classes = append(p.Classes, class)
		halves := []*objc.Class{c, c.Metaclass()}
		if c.IsMetaclass() { // goroutines delivered their events out of order
			halves = halves[:1]
		}
		for _, half := range halves {
			p.classes[half] = i
			p.half(half).RO = each(half.Inspect().RO, p.list)
		}
	}
	return i
}

func (p *replay) half(c *objc.Class) *runHalf {
	class := p.Classes[p.class(c)]
	if c.IsMetaclass() {
		return &class.Halves[1]
	}
	return &class.Halves[0]
}

func (p *replay) list(l objc.List) int {
	if l == nil {
		return none
	}
	i, known := p.lists[l]
	if !known {
		i = len(p.Lists)
		p.lists[l], p.Lists = i, append(p.Lists, newList(l, p.removed[l]))
	}
	return i
}

func (p *replay) owner(o *owner) int {
	if o == nil {
		return none
	}
	i, known := p.owners[o]
	if !known {
		i = len(p.Owners)
		p.owners[o], p.Owners = i, append(p.Owners, &runOwner{Label: clip(o.label), Disguised: fmt.Sprintf("%#x", o.disguised)})
	}
	return i
}

func (h *runHalf) fill(step int, selector string, list int) {
	// A typed send and Perform each fill an entry, but they say the same.
	if slices.ContainsFunc(h.cached[selector], func(c *runCached) bool { return c.List == list }) {
		return
	}
	if h.cached == nil {
		h.cached = map[string][]*runCached{}
	}
	entry := &runCached{span{From: step}, selector, list}
	h.Cache, h.cached[selector] = append(h.Cache, entry), append(h.cached[selector], entry)
}

// flush drops one selector's entries, or with no selector, all.
func (h *runHalf) flush(step int, selector string) {
	dropped := h.cached[selector]
	delete(h.cached, selector)
	if selector == "" {
		for _, entries := range h.cached {
			dropped = append(dropped, entries...)
		}
		h.cached = nil
	}
	for _, entry := range dropped {
		entry.To = step
	}
}

func (o *runOwner) apply(step int, s scene) {
	switch e := &s.Event; e.Kind {
	case objc.EventTableGrown:
		o.Shard = e.Growth.Shard
		o.Buckets.set(step, e.Growth.To)
	case objc.EventAssociationSet:
		o.add(newEntry(step, *e.Association, s.valueText()))
	case objc.EventAssociationReleased:
		gone := newEntry(step, *e.Association, s.valueText())
		live := o.live[gone.Key]
		if len(live) == 0 {
			return
		}
		// A weak value reads differently once it is gone, so nothing may match.
		i := max(0, slices.IndexFunc(live, func(e *runEntry) bool { return e.Value == gone.Value && e.Policy == gone.Policy }))
		live[i].To, live[i].Released = step, step
		if newest := live[len(live)-1]; e.Reason == objc.ReasonReplaced && newest != live[i] && newest.From > 0 {
			live[i].To = newest.From // it left the table when its successor came
		}
		o.live[gone.Key] = slices.Delete(live, i, i+1)
	}
}

func (o *runOwner) add(entry *runEntry) {
	if o.live == nil {
		o.live = map[string][]*runEntry{}
	}
	o.Entries, o.live[entry.Key] = append(o.Entries, entry), append(o.live[entry.Key], entry)
}

func newEntry(step int, a objc.Association, value string) *runEntry {
	return &runEntry{span: span{From: step}, Key: clip(a.Key), Policy: a.Policy.String(), Value: clip(value)}
}
