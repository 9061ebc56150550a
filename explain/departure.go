package explain

import (
	"slices"

	"github.com/objc/objc"
)

// cacheKinds are the events about one entry of a cache.
var cacheKinds = []objc.EventKind{objc.EventCacheMiss, objc.EventCacheHit, objc.EventCacheFill}

// departure says how Apple's runtime differs at a step, or is empty. Without it,
// a student would take our way for theirs.
func departure(s scene) string {
	var difference string
	switch {
	case steppedBack(s.search):
		difference = "it sorts a list by the selectors' addresses, where ours go by first appearance"
	case s.Name != "" && slices.Contains(cacheKinds, s.Kind):
		difference = "a super send uses the cache of the superclass, where its search starts, and not the receiver's"
	case s.Kind == objc.EventTableGrown && s.owner == nil:
		difference = "it has one table of owners under one lock, and no shards"
	case s.Kind == objc.EventTableGrown && s.Growth.From == 0:
		difference = "an owner's address is disguised by negating it, where ours flips its bits, as objc4 did up to 756.2"
	case s.Kind == objc.EventAssociationSet && (s.Association.Policy == objc.RetainAtomic || s.Association.Policy == objc.CopyAtomic):
		difference = "this atomic policy also retains and autoreleases the value at each read"
	case s.Kind == objc.EventForwardInvocation && !s.interpreted:
		difference = "it first sends methodSignatureForSelector:, and with no signature there is no invocation"
	default:
		return ""
	}
	return "Apple differs: " + difference + "."
}
