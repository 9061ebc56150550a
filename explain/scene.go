package explain

import (
	"fmt"

	"github.com/objc/objc"
)

// A scene is an entry, with what only the entries around it can say.
type scene struct {
	*entry
	owner     *owner       // of an association, or the object that is deallocated
	value     *owner       // an associated value that is an instance
	impOf     *objc.Method // the record that first had the function which a swizzled one now has, if known
	nextClass *objc.Class  // where a search goes from here, if it leaves the class

	interpreted bool // a [Program] runs
}

// valueText returns the associated value: "Toy #2", or what was recorded of it.
func (s scene) valueText() string {
	if s.value != nil {
		return s.value.label
	}
	return fmt.Sprint(s.Association.Value)
}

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

// A cast numbers objects in the order in which they appear.
type cast struct {
	byKey  map[ownerKey]*owner
	counts map[string]int
}

func (r *Recording) newCast() cast {
	c := cast{map[ownerKey]*owner{}, map[string]int{}}
	for _, o := range r.owners {
		c.find(ownerKey{o.Disguised, o.Name}, true)
	}
	return c
}

// find returns the object at an address. If one that is known to be dead turns
// out to be alive, that is its successor.
func (c cast) find(key ownerKey, alive bool) *owner {
	if o := c.byKey[key]; o != nil && !(o.dead && alive) {
		return o
	}
	c.counts[key.name]++
	o := &owner{label: fmt.Sprintf("%s #%d", Escape(key.name), c.counts[key.name]), disguised: key.disguised}
	c.byKey[key] = o
	return o
}

// scenes returns the scene of each entry so far, and adds their objects to c.
func (r *Recording) scenes(c cast) []scene {
	entries := r.recorded()
	names := ownerNames(entries)
	scenes := make([]scene, len(entries))
	for i := range entries {
		e := &entries[i]
		s := scene{entry: e, nextClass: searchedNext(entries[i:]), interpreted: r.program != nil}
		if e.Owner != 0 {
			// A dead owner only has values to release.
			s.owner = c.find(ownerKey{e.Owner, names[i]}, e.Kind == objc.EventDealloc || e.Growth != nil && e.Growth.From == 0)
			s.owner.dead = s.owner.dead || e.Kind == objc.EventDealloc
		}
		if e.instance != (ownerKey{}) {
			s.value = c.find(e.instance, e.Kind == objc.EventAssociationSet)
		}
		scenes[i] = s
	}
	traceIMPs(scenes)
	return scenes
}

// ownerNames returns the class or type of each entry's owner. A table's growth
// does not name its owner, but the set that follows it does.
func ownerNames(entries []entry) []string {
	names, next := make([]string, len(entries)), map[uintptr]string{}
	for i := len(entries) - 1; i >= 0; i-- {
		switch e := &entries[i]; {
		case e.Kind == objc.EventDealloc:
			names[i] = e.Class.Name()
		case e.Association != nil:
			names[i], next[e.Owner] = e.Name, e.Name
		case e.Growth != nil:
			names[i] = next[e.Owner]
		}
	}
	return names
}
