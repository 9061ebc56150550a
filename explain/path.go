package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/objc/objc"
)

// maxPathSteps bounds what warm sends add to a recording, since a program may
// make millions a second. The runtime's other events go on being recorded.
const maxPathSteps = 100_000

// isPath reports whether only [objc.Runtime.ObserveMessages] delivers the kind.
func isPath(kind objc.EventKind) bool {
	switch kind {
	case objc.EventSend, objc.EventCacheHit, objc.EventCacheMiss, objc.EventListSearched, objc.EventMethodFound,
		objc.EventResolveDeclined, objc.EventForwardDeclined:
		return true
	}
	return false
}

func (r *Recording) observePath(e objc.Event) {
	if !isPath(e.Kind) {
		return
	}
	if r.pathSteps.Add(1) <= maxPathSteps {
		r.observe(e)
	} else if r.endPaths() {
		r.add(objc.Event{Kind: eventPathsEnded})
	}
}

// endPaths lets sends run at full speed again, and reports whether they did not already.
func (r *Recording) endPaths() bool {
	stop := r.stopPaths.Swap(nil)
	if stop != nil {
		(*stop)()
	}
	return stop != nil
}

// searchOf returns the probes with which a lookup has just found its method, or
// nil if another goroutine has changed the class since.
func searchOf(e objc.Event) *objc.ListSearch {
	for _, step := range e.Class.Trace(e.Selector).Steps {
		if i := slices.IndexFunc(step.Searches, func(s objc.ListSearch) bool { return s.List == e.List }); i >= 0 {
			return &objc.ListSearch{Probes: step.Searches[i].Probes, Found: step.Searches[i].Found}
		}
	}
	return nil
}

// bisected reports whether the list was too long to be scanned from its start.
func bisected(s *objc.ListSearch) bool {
	return s != nil && len(s.Probes) > 0 && s.Probes[0].Kind == objc.ProbeBisect
}

// steppedBack reports whether a bisection hit a duplicate that was not the first.
func steppedBack(s *objc.ListSearch) bool {
	return s != nil && slices.ContainsFunc(s.Probes, func(p objc.Probe) bool { return p.Kind == objc.ProbeStepBack && p.Order == 0 })
}

// tellPath is phrase for the steps of a message.
func tellPath(s scene) (Topic, string) {
	class, method := s.Class.String(), methodName(s.Class, s.Selector)
	message := method
	if s.Name != "" {
		message = "The super send of " + s.Selector + " from " + s.Name
	}
	switch s.Kind {
	case objc.EventSend:
		if s.Name != "" {
			return TopicMessages, fmt.Sprintf("%s is sent to super: the search starts above %s, and self stays the same", method, s.Name)
		}
		return TopicMessages, method + " is sent"
	case objc.EventCacheMiss:
		return TopicMessages, fmt.Sprintf("Cache miss: %s has no entry for %s, so the lists are searched", class, s.Selector)
	case objc.EventCacheHit:
		if s.List == nil {
			return TopicMessages, fmt.Sprintf("Cache hit: %s knows that %s has no method, so it is forwarded with no search and no resolver", class, s.Selector)
		}
		return TopicMessages, fmt.Sprintf("Cache hit: %s has %s, from %s, so the search ends here", class, s.Selector, recordOwner(s.List, s.Selector))
	case objc.EventListSearched:
		return TopicMessages, tellSearched(s)
	case objc.EventMethodFound:
		return TopicMessages, tellFound(s)
	case objc.EventCacheFill:
		if s.List == nil {
			return TopicCaches, fmt.Sprintf("%s has no method, and the cache of %s remembers to forward it", message, class)
		}
		return TopicCaches, fmt.Sprintf("%s is cached in %s, with the method of %s", message, class, recordOwner(s.List, s.Selector))
	case objc.EventResolveDeclined:
		return TopicResolve, "The resolver declines: it has added no method for " + s.Selector
	case objc.EventForwardDeclined:
		return TopicForward, "forwardingTargetForSelector: is asked, and names no forwarding target for " + method
	}
	return TopicClass, "The runtime reports: " + s.Kind.String()
}

// searchedNext returns the superclass to which the search goes from entries[0], or nil.
func searchedNext(entries []entry) *objc.Class {
	if len(entries) < 2 || entries[0].Kind != objc.EventListSearched {
		return nil
	}
	goesOn := slices.Contains([]objc.EventKind{objc.EventListSearched, objc.EventMethodFound, objc.EventCacheHit}, entries[1].Kind)
	if goesOn && entries[1].Selector == entries[0].Selector && entries[1].Class == entries[0].Class.Superclass() {
		return entries[1].Class
	}
	return nil
}

func tellSearched(s scene) string {
	told := s.Class.String() + " has no method list"
	if s.List != nil {
		told = fmt.Sprintf("%s is not in the %s of %v", s.Selector, listNoun(s.Class), s.List)
	}
	if s.nextClass != nil {
		told += ", so the search goes up to the superclass, " + s.nextClass.String()
	}
	return told
}

func listNoun(c *objc.Class) string {
	if c.IsMetaclass() {
		return "class methods"
	}
	return "list"
}

func tellFound(s scene) string {
	told := fmt.Sprintf("%s is found in the %s of %v", methodName(s.Class, s.Selector), listNoun(s.Class), s.List)
	if owner := recordOwner(s.List, s.Selector); owner != s.List.String() {
		told += ", in the record merged from " + owner
	}
	if steppedBack(s.search) {
		probes := each(s.search.Probes, func(p objc.Probe) string { return fmt.Sprintf("%v [%d]", p.Kind, p.Index) })
		told += fmt.Sprintf(", at [%d]. The probes: %s", s.search.Found, strings.Join(probes, ", "))
	}
	return told
}
