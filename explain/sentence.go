package explain

import (
	"fmt"
	"strings"

	"github.com/objc/objc"
)

// tell returns a scene's topic, and one escaped sentence about it.
func tell(s scene) (Topic, string) {
	switch s.Kind {
	case eventNote:
		return TopicNote, escapeLines(s.Name)
	case eventOutput:
		return TopicOutput, escapeLines(s.Name)
	}
	topic, sentence := phrase(s)
	return topic, Escape(sentence + ".")
}

// escapeLines is [Escape] that leaves newlines and tabs.
func escapeLines(text string) string {
	return strings.Join(each(strings.Split(text, "\n"), func(line string) string {
		return strings.Join(each(strings.Split(line, "\t"), Escape), "\t")
	}), "\n")
}

func phrase(s scene) (Topic, string) {
	e, o := &s.Event, s.owner
	class, method := e.Class.String(), methodName(e.Class, e.Selector)
	switch e.Kind {
	case objc.EventImageMapped:
		return TopicImages, "Image " + e.Image.Name + " is mapped"
	case objc.EventImageUnloaded:
		return TopicImages, "Image " + e.Image.Name + " is unloaded"
	case objc.EventProtocolAdded:
		return TopicProtocols, "Protocol " + e.Name + " is registered"
	case objc.EventDiscarded:
		return TopicClass, in(e.Name, imageName(e.Image)) + " is dropped, because a class that it weakly links is missing"
	case objc.EventClassAdded:
		return TopicClass, tellAdded(e)
	case objc.EventClassRemoved:
		return TopicClass, class + " and its metaclass are destroyed"
	case objc.EventSuperclassSet:
		return TopicClass, fmt.Sprintf("%s now inherits from %v", class, e.Other)

	case objc.EventRealize:
		return TopicClass, class + " is realized and gets its rw, because " + reasons[e.Reason]
	case objc.EventMethodize:
		return TopicClass, class + " is methodized: its base methods are sorted, and any waiting categories come next"
	case objc.EventCategoryQueued:
		return TopicClass, fmt.Sprintf("%v waits in the unattached table, because %s is not realized", e.Category, class)
	case objc.EventCategoryAttached:
		return TopicClass, fmt.Sprintf("%v attaches to %s, because %s", e.Category, class, reasons[e.Reason])
	case objc.EventCategoryDetached:
		return TopicClass, fmt.Sprintf("%v leaves %s, because its image is being unloaded", e.Category, class)
	case objc.EventRWECreated:
		return TopicClass, class + " gets an rwe, because " + reasons[e.Reason]
	case objc.EventAttachLists:
		return TopicClass, tellAttach(class, e.Attach)
	case objc.EventMethodHidden:
		return TopicReplaced, fmt.Sprintf("%s of %v hides that of %v, which stays in its list", method, e.Category, e.List)
	case objc.EventIMPChanged:
		return TopicReplaced, tellIMPChanged(s)
	case objc.EventMethodRemoved:
		return TopicReplaced, fmt.Sprintf("The record for %s is removed from the list of %v", e.Selector, e.List)

	case objc.EventLoadScheduled:
		queue := "class"
		if e.Category != nil {
			queue = "category"
		}
		return TopicLoad, loadName(*e) + " joins the " + queue + " queue"
	case objc.EventLoadCalled:
		return TopicLoad, loadName(*e) + " is called directly, with no lookup"
	case objc.EventInitializing:
		return TopicInitialize, class + " is sent +initialize, as an ordinary message"
	case objc.EventInitialized:
		return TopicInitialize, class + " is initialized, so its caches may now be filled"

	case eventPathsEnded:
		return TopicNote, fmt.Sprintf("Messages have taken %d steps. Their paths are no longer recorded, and the caches start empty", maxPathSteps)
	case objc.EventCacheFlush:
		if e.Selector != "" {
			return TopicCaches, "The cache of " + class + " forgets " + e.Selector
		}
		return TopicCaches, "The cache of " + class + " is emptied"
	case objc.EventResolve:
		return TopicResolve, fmt.Sprintf("No list has %s, so the resolver of %v is asked to add it", method, e.Other)
	case objc.EventForwardTarget:
		return TopicForward, fmt.Sprintf("%s is passed on to a forwarding target, of class %v", method, e.Other)
	case eventSignature:
		if e.Name == "" {
			return TopicForward, "methodSignatureForSelector: gives no signature for " + method + ", so there can be no invocation"
		}
		return TopicForward, fmt.Sprintf("methodSignatureForSelector: gives the signature %q for %s", e.Name, method)
	case objc.EventForwardInvocation:
		return TopicForward, method + " becomes an invocation, and is given to forwardInvocation: to handle"
	case objc.EventUnrecognized:
		return TopicForward, "Nobody takes " + method + ", so doesNotRecognizeSelector: is sent: it is an unrecognized selector"

	case objc.EventAssociationSet:
		a := e.Association
		return TopicAssociations, fmt.Sprintf("%s now has %s under the key %s, with the policy %v", o.label, s.valueText(), a.Key, a.Policy)
	case objc.EventAssociationReleased:
		a := e.Association
		return TopicAssociations, fmt.Sprintf("%s lets go of %s under the key %s, because %s", o.label, s.valueText(), a.Key, reasons[e.Reason])
	case objc.EventTableGrown:
		return TopicAssociations, tellGrowth(e.Growth, o)
	case objc.EventDealloc:
		return TopicDealloc, o.label + " is sent dealloc, because its retain count reached zero"
	}
	return tellPath(s)
}

// reasons holds what follows "because".
var reasons = map[objc.Reason]string{
	objc.ReasonFirstUse:     "this is its first use",
	objc.ReasonNonLazy:      "it is non-lazy",
	objc.ReasonCategoryLoad: "one of its categories has +load",
	objc.ReasonSubclass:     "a subclass needs it",
	objc.ReasonInstance:     "its class needs it",
	objc.ReasonClassPair:    "a class pair is realized from the start",

	objc.ReasonAlreadyRealized: "the class is realized already",
	objc.ReasonMethodizing:     "the class is being methodized",

	objc.ReasonCategory:       "a category attaches",
	objc.ReasonAddMethod:      "a method is added",
	objc.ReasonAddProperty:    "a property is added",
	objc.ReasonAddProtocol:    "a protocol is added",
	objc.ReasonRootInitialize: "a root is given an empty +initialize",

	objc.ReasonReplaced:         "it was replaced",
	objc.ReasonRemoved:          "it was removed",
	objc.ReasonOwnerDeallocated: "the owner is being deallocated",
}

func tellAdded(e *objc.Event) string {
	place := "a root class"
	if e.Other != nil {
		place = "a subclass of " + e.Other.Name()
	}
	if e.Image == nil {
		return fmt.Sprintf("%v is made at run time, as %s", e.Class, place)
	}
	return fmt.Sprintf("%v, %s, is read from %s but not yet realized", e.Class, place, e.Image.Name)
}

func tellAttach(class string, a *objc.Attachment) string {
	const shown = 4
	names := each(a.After[:min(len(a.After), shown)], objc.List.String)
	if a.Total > len(names) {
		names = append(names, fmt.Sprintf("and %d more", a.Total-len(names)))
	}
	how := "case " + a.Case.String()
	if a.Case == objc.AttachOneToMany && len(a.Before) == 0 {
		how = fmt.Sprintf("from no list to %d at once, which takes the path of %v", a.Total, a.Case)
	}
	return fmt.Sprintf("attachLists, %s: the %v of %s are now [%s]", how, a.Kind, class, strings.Join(names, ", "))
}

func tellGrowth(g *objc.Growth, o *owner) string {
	table := "A shard of the table of owners"
	if o != nil {
		table = "The table of " + o.label
	}
	if g.From == 0 {
		return fmt.Sprintf("%s is made, with %d buckets", table, g.To)
	}
	return fmt.Sprintf("%s reaches three quarters, and grows from %d to %d buckets", table, g.From, g.To)
}
