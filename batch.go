package objc

import (
	"errors"
	"maps"
	"slices"

	"github.com/objc/objc/internal/spell"
)

// A batch is the images of one Load. Building it checks every definition and
// makes every class and category, but touches nothing in the runtime, so a
// refused Load has nothing to undo. Both steps run under one hold of the lock.
type batch struct {
	rt        *Runtime
	images    []*loadedImage
	names     map[string]*Class // the names that this batch takes
	protocols map[string]*Protocol
	drafts    map[*Class]*draft
	discarded []Event
	faults    []error
}

// A loadedImage is one runtime's record of an image.
type loadedImage struct {
	def        *Image
	serial     uint64
	classes    []*Class
	categories []*Category
	duplicates map[string]*Class // its classes whose names belong to others
	unloaded   bool
}

// A draft is a class that the batch is still placing in the hierarchy.
type draft struct {
	def   *ClassDef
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

func (rt *Runtime) newBatch(defs []*Image) *batch {
	count := 0
	for _, def := range defs {
		if def != nil {
			count += len(def.Classes)
		}
	}
	b := &batch{rt: rt, names: make(map[string]*Class, count), drafts: make(map[*Class]*draft, count)}
	var protocols []ProtocolDef
	seen := make(map[*Image]bool, len(defs))
	for _, def := range defs {
		switch {
		case def == nil:
			b.faults = append(b.faults, errorf(ErrInvalid, "an image is nil"))
		case seen[def] || rt.images[def] != nil:
			b.faults = append(b.faults, errorf(ErrExists, "image %q is already loaded", def.Name))
		default:
			seen[def] = true
			b.readClasses(def)
			protocols = append(protocols, def.Protocols...)
		}
	}
	b.readProtocols(protocols)
	for _, image := range b.images {
		for _, c := range image.classes {
			b.place(c)
		}
	}
	for _, image := range b.images {
		image.classes = slices.DeleteFunc(image.classes, func(c *Class) bool { return !b.fill(c) })
		for i := range image.def.Categories {
			b.readCategory(image, &image.def.Categories[i])
		}
	}
	return b
}

func (b *batch) err() error { return errors.Join(b.faults...) }

// fault records an error in a definition, which may be of a category, and says
// where it stands.
func (b *batch) fault(image *loadedImage, cat *Category, err *Error) {
	if cat != nil {
		err.text = "category " + cat.name + ": " + err.text
	}
	if image != nil && image.def.Name != "" {
		err.text = "image " + image.def.Name + ": " + err.text
	}
	b.faults = append(b.faults, err)
}

// suggest adds the nearest name to err. Each suggestion reads every name, so
// only the first few faults get one.
func suggest[T any](b *batch, err *Error, name string, old, fresh map[string]T) *Error {
	if len(b.faults) < 10 {
		nearest := spell.Nearest(name, slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(fresh))))
		err.nearest = func() string { return nearest }
	}
	return err
}

// readClasses makes the image's classes and gives them their names.
func (b *batch) readClasses(def *Image) {
	image := &loadedImage{def: def, classes: make([]*Class, 0, len(def.Classes))}
	b.images = append(b.images, image)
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
		switch holder := b.holderOf(d.Name); {
		case holder == nil:
			b.names[d.Name] = c
		case !d.AllowDuplicate:
			b.fault(image, nil, c.errorf(ErrExists, "the name is taken by %s", holder.provenance()))
		case holder.ro.image != image && image.duplicates[d.Name] == nil:
			if image.duplicates == nil {
				image.duplicates = map[string]*Class{}
			}
			image.duplicates[d.Name] = c
		}
	}
}

func (c *Class) provenance() string {
	if c.ro.image == nil {
		return "a class pair"
	}
	return "a class of image " + c.ro.image.def.Name
}

func (b *batch) holderOf(name string) *Class {
	if c := b.names[name]; c != nil {
		return c
	}
	return b.rt.names[name]
}

// resolve returns the class that a name means inside an image, or nil.
func (b *batch) resolve(from *loadedImage, name string) *Class {
	if supplier := from.def.Binds[name]; supplier != nil {
		if i := slices.IndexFunc(b.images, func(image *loadedImage) bool { return image.def == supplier }); i >= 0 {
			from = b.images[i]
		} else if image := b.rt.images[supplier]; image != nil {
			from = image
		}
	}
	if c := from.duplicates[name]; c != nil {
		return c
	}
	return b.holderOf(name)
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

// fill gives a class its base lists, and reports whether the class is kept.
func (b *batch) fill(c *Class) bool {
	d := b.drafts[c]
	if d.state == dropped {
		b.discarded = append(b.discarded, Event{Kind: EventDiscarded, Image: c.Image(), Name: c.ro.name})
		return false
	}
	def, meta := d.def.members(), c.class()
	c.ro.members = b.members(c.ro.image, listHeader{class: c}, def.Methods, def.Properties, def.Protocols)
	meta.ro.members = b.members(c.ro.image, listHeader{class: meta}, def.ClassMethods, def.ClassProperties, nil)
	if c.ro.protocols != nil {
		meta.ro.protocols = newList(listHeader{class: meta}, ProtocolList, c.ro.protocols.entries)
	}
	c.ro.nonLazy = d.def.NonLazy || def.hasLoad()
	return true
}

func (b *batch) readCategory(image *loadedImage, d *CategoryDef) {
	c := b.resolve(image, d.Class)
	cat := &Category{name: d.Name, class: c, image: image}
	if c == nil && !d.Weak {
		err := errorf(ErrNotFound, "unknown class %q", d.Class)
		err.Class = d.Class
		b.fault(image, cat, suggest(b, err, d.Class, b.rt.names, b.names))
		return
	}
	if c == nil || b.stateOf(c) == dropped {
		b.discarded = append(b.discarded, Event{Kind: EventDiscarded, Image: image.def, Name: d.Class + "(" + d.Name + ")"})
		return
	}
	def := d.members()
	half := func(target *Class, methods []MethodDef, properties []PropertyDef, protocols []string) *categoryHalf {
		// Protocols go to the class alone, but still count towards the meta half.
		if len(methods)+len(properties)+len(def.Protocols) == 0 {
			return nil
		}
		h := listHeader{class: target, category: cat, origin: OriginCategory}
		return &categoryHalf{cat, target, b.members(image, h, methods, properties, protocols)}
	}
	cat.halves[0] = half(c, def.Methods, def.Properties, def.Protocols)
	cat.halves[1] = half(c.class(), def.ClassMethods, def.ClassProperties, nil)
	if cat.halves != [2]*categoryHalf{} {
		image.categories = append(image.categories, cat)
	}
}

// members checks definitions and copies them into lists.
func (b *batch) members(image *loadedImage, h listHeader, methods []MethodDef, properties []PropertyDef, protocols []string) members {
	c, faults := h.class, len(b.faults)
	// A broken class has no struct to hold its methods against.
	structKnown := c.meta || b.stateOf(c) == placed
	for _, d := range methods {
		err := d.checkFunction(c)
		if err == nil && structKnown {
			err = d.imp.check(c, d.sel.name)
		}
		if err != nil {
			b.fault(image, h.category, err)
		}
	}
	for _, p := range properties {
		if p.Name == "" {
			b.fault(image, h.category, c.errorf(ErrInvalid, "a property has no name"))
		}
	}
	var adopted []*Protocol
	for _, name := range protocols {
		if p := b.protocol(name); p != nil {
			adopted = append(adopted, p)
		} else {
			b.fault(image, h.category, suggest(b, c.errorf(ErrNotFound, "unknown protocol %q", name), name, b.rt.protocols, b.protocols))
		}
	}
	if len(b.faults) > faults {
		return members{}
	}
	return members{newMethodList(h, methods), newList(h, PropertyList, slices.Clone(properties)), newList(h, ProtocolList, adopted)}
}

// commit is the map phase: objc4's _read_images. It runs no methods.
func (b *batch) commit() {
	rt := b.rt
	for _, image := range b.images {
		image.serial = rt.nextSerial()
		rt.images[image.def] = image
		rt.record(Event{Kind: EventImageMapped, Image: image.def})
		for _, c := range image.classes {
			if b.names[c.ro.name] == c {
				rt.names[c.ro.name] = c
			}
			rt.addClass(c)
		}
	}
	for _, event := range b.discarded {
		rt.record(event)
	}
	b.commitProtocols()

	// At launch, non-lazy classes are realized first and take their categories
	// singly. In a later batch they find them waiting.
	if !rt.launched {
		b.realizeNonLazy()
	}
	for _, image := range b.images {
		for _, cat := range image.categories {
			rt.loadCategory(cat)
		}
	}
	b.realizeNonLazy()
	rt.launched = true
}

func (b *batch) realizeNonLazy() {
	for _, image := range b.images {
		for _, c := range image.classes {
			if c.ro.nonLazy {
				c.realize(ReasonNonLazy)
			}
		}
	}
}
