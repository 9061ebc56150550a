package objc

import (
	"cmp"
	"slices"
)

// The first step of a batch: giving its classes their names and their superclasses.

// A draft is a class that the batch is still placing in the hierarchy.
type draft struct {
	def   *ClassDef
	above *Class // its superclass, even if the class is never placed below it
	state draftState
}

type draftState uint8

const (
	unplaced draftState = iota
	placing
	placed
	dropped // weakly linked, and its superclass is missing
	broken  // a fault has been reported for it or for an ancestor
)

func (rt *Runtime) placeClasses(defs []*Image, nameless map[*ClassDef]bool) *batch {
	count := 0
	for _, def := range defs {
		if def != nil {
			count += len(def.Classes)
		}
	}
	b := &batch{rt: rt, byDef: map[*Image]*loadedImage{}, names: make(map[string]*Class, count), drafts: make(map[*Class]*draft, count)}
	for _, def := range defs {
		switch {
		case def == nil:
			b.faults = append(b.faults, errorf(ErrInvalid, "an image is nil"))
		case b.image(def) != nil:
			b.faults = append(b.faults, errorf(ErrExists, "image %q is already loaded", def.Name))
		default:
			b.readClasses(def, nameless)
		}
	}
	for _, image := range b.images {
		for _, c := range image.classes {
			b.place(c)
		}
	}
	return b
}

// settleNames reports each class whose name is taken. It returns false, having
// added to nameless, if a dropped class is what took one.
func (b *batch) settleNames(nameless map[*ClassDef]bool) bool {
	contested := map[string]bool{}
	for _, c := range b.unnamed {
		switch holder := b.holderOf(c.ro.name); {
		case b.stateOf(c) == dropped || holder == nil:
		case b.stateOf(holder) == dropped:
			contested[c.ro.name] = true
		case !b.drafts[c].def.AllowDuplicate:
			b.fault(c.ro.image, nil, c.errNameTaken(holder))
		}
	}
	if len(contested) == 0 {
		return true
	}
	// A class below a contested name may yet get a sound superclass.
	mayRecover := func(d *draft) bool {
		for ; d.above != nil; d = b.drafts[d.above] {
			if contested[d.above.ro.name] && !nameless[b.drafts[d.above].def] {
				return true
			}
		}
		return false
	}
	var losers []*ClassDef
	for _, d := range b.drafts {
		if d.state == dropped && contested[d.def.Name] && !mayRecover(d) {
			losers = append(losers, d.def)
		}
	}
	for _, def := range losers {
		nameless[def] = true
	}
	return false
}

func (b *batch) image(def *Image) *loadedImage { return cmp.Or(b.byDef[def], b.rt.images[def]) }

// readClasses makes the image's classes and gives them their names.
func (b *batch) readClasses(def *Image, nameless map[*ClassDef]bool) {
	image := &loadedImage{def: def, classes: make([]*Class, 0, len(def.Classes))}
	b.images, b.byDef[def] = append(b.images, image), image
	drafts := make([]draft, len(def.Classes))
	for i := range def.Classes {
		d := &def.Classes[i]
		if d.Name == "" {
			b.fault(image, nil, errorf(ErrInvalid, "class %d has no name", i+1))
			continue
		}
		c := b.rt.newClassPair(d.Name, d.Layout)
		c.ro.image, c.ro.forbidAssociations, c.def.registered = image, d.ForbidAssociations, true
		image.classes = append(image.classes, c)
		drafts[i].def, b.drafts[c] = d, &drafts[i]
		holder := b.holderOf(d.Name)
		if holder == nil && !nameless[d] {
			b.names[d.Name] = c
			delete(image.duplicates, d.Name)
			continue
		}
		b.unnamed = append(b.unnamed, c)
		// Inside its own image the name still means this class, unless the image
		// has an earlier one, or that would only add a cycle to the clash.
		earlier := image.duplicates[d.Name] != nil || holder != nil && holder.ro.image == image
		if !earlier && (d.AllowDuplicate || cmp.Or(d.Super, rootName) != d.Name) {
			if image.duplicates == nil {
				image.duplicates = map[string]*Class{}
			}
			image.duplicates[d.Name] = c
		}
	}
}

func (c *Class) errNameTaken(holder *Class) *Error {
	return c.errorf(ErrExists, "the name is taken by %s", holder.provenance())
}

func (c *Class) provenance() string {
	if c.ro.image == nil {
		return "a class pair"
	}
	return "a class of image " + c.ro.image.def.Name
}

func (b *batch) holderOf(name string) *Class { return cmp.Or(b.names[name], b.rt.names[name]) }

// resolve returns the class that a name means inside an image, or nil.
func (b *batch) resolve(from *loadedImage, name string) *Class {
	supplier := from.def.Binds[name]
	if supplier != nil {
		if from = b.image(supplier); from == nil {
			return nil
		}
	}
	c := cmp.Or(from.duplicates[name], b.holderOf(name))
	if c != nil && supplier != nil && c.ro.image != from {
		return nil
	}
	return c
}

func (b *batch) stateOf(c *Class) draftState {
	if d := b.drafts[c]; d != nil {
		return d.state
	}
	return placed
}

// place links c and its ancestors to their superclasses. A subclass may be
// listed first, so it climbs to a settled class and then comes back down.
func (b *batch) place(c *Class) {
	chain := make([]*Class, 0, 8)
	above := placed // the state of c, where the climb ends
	for c != nil {
		if above = b.stateOf(c); above != unplaced {
			break
		}
		d := b.drafts[c]
		d.state = placing
		chain = append(chain, c)
		c, above = b.superclassOf(c, d.def)
		d.above = c
	}
	if above == placing {
		b.fault(c.ro.image, nil, c.errorf(ErrCycle, "inherits from itself, through %v", chain[len(chain)-1]))
		above = broken
	}
	for _, sub := range slices.Backward(chain) {
		if above == placed {
			if err := sub.inherit(c); err != nil {
				b.fault(sub.ro.image, nil, err)
				above = broken
			}
		}
		b.drafts[sub].state, c = above, sub
	}
}

// superclassOf returns the superclass that d names. With nil, the state says
// what that makes of the class.
func (b *batch) superclassOf(c *Class, d *ClassDef) (*Class, draftState) {
	name := d.Super
	switch {
	case d.Root && name != "":
		b.fault(c.ro.image, nil, c.errorf(ErrInvalid, "is a root, but names the superclass %q", name))
		return nil, broken
	case d.Root:
		return nil, placed
	case name == "":
		name = rootName
	}
	super := b.resolve(c.ro.image, name)
	switch {
	case super != nil:
		return super, placed
	case d.Weak:
		return nil, dropped
	}
	b.fault(c.ro.image, nil, suggest(b, c.errorf(ErrNotFound, "unknown superclass %q", name), name, b.rt.names, b.names))
	return nil, broken
}
