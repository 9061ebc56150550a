package objc

import (
	"cmp"
	"slices"
)

// How associations are shown: in a listing, and to observers.

// An AssociationOwner is an entry of the table's first level, with the second
// level that it leads to.
type AssociationOwner struct {
	Disguised    uintptr // the complement of the owner's address
	Name         string  // of its Go type, or of its class at its first association
	Shard        int
	ShardBuckets int
	Buckets      int // of its own table
	Associations []Association
}

// An Association is an entry of an owner's own table.
type Association struct {
	Key    string // the key's name
	Policy Policy
	Value  any // nil for a weak value that is gone
}

func (a association) exported() Association { return Association{*a.key, a.policy, a.value()} }

// Associations lists the table: every owner that has an association, in the
// order of their addresses, and its associations in the order of their buckets.
func (rt *Runtime) Associations() (owners []AssociationOwner) {
	if !rt.valid() {
		return nil
	}
	for i := range rt.associations.shards {
		// A side record is locked before its shard, so the two are read in turn.
		slots, buckets := rt.associations.shards[i].list()
		for _, slot := range slots {
			owner := AssociationOwner{Disguised: slot.disguised, Name: slot.name, Shard: i, ShardBuckets: buckets}
			if side := slot.record(); side != nil {
				side.mu.Lock()
				owner.Buckets = side.entries.Cap()
				for a := range side.all() {
					owner.Associations = append(owner.Associations, a.exported())
				}
				side.mu.Unlock()
			}
			if owner.Associations != nil {
				owners = append(owners, owner)
			}
		}
	}
	slices.SortStableFunc(owners, func(a, b AssociationOwner) int { return cmp.Compare(b.Disguised, a.Disguised) })
	return owners
}

func (slot *ownerSlot) event(kind EventKind, a association) Event {
	exported := a.exported()
	return Event{Kind: kind, Owner: slot.disguised, Name: slot.name, Association: &exported}
}

func (h holder) reportSet(a, old association, growth []Growth) {
	if old.key != nil {
		defer h.release(ReasonReplaced, old)
	}
	h.side.slot.reportGrowth(h.rt, growth...)
	h.rt.emit(h.side.slot.event(EventAssociationSet, a))
}

func (slot *ownerSlot) reportGrowth(rt *Runtime, growth ...Growth) {
	for _, g := range growth {
		if g.To > g.From {
			e := Event{Kind: EventTableGrown, Growth: &g}
			if g.Level == 2 {
				e.Owner = slot.disguised
			}
			rt.emit(e)
		}
	}
}
