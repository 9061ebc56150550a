package objc

// This file maps images: it turns their definitions into classes and categories. All
// of it runs under the runtime's lock, and only commit changes the runtime.

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"weak"
)

// A batch is the images of one Load. Building it checks every definition and
// makes every class and category, but touches nothing in the runtime, so a
// refused Load has nothing to undo. Both steps run under one hold of the lock.
type batch struct {
	rt         *Runtime
	images     []*loadedImage
	byDef      map[*Image]*loadedImage
	protocols  map[string]*Protocol
	drafts     map[string]*draft  // the first of each name
	overloaded map[*selector]bool // its methods' names that have several signatures in this process
	spares     []spareProtocol
	discarded  []Event
	faults     []error
}

// A loadedImage is one runtime's record of an image.
type loadedImage struct {
	def        *Image
	serial     uint64
	classes    []*Class
	categories []*Category
	duplicates map[string]*Class // its classes whose names belong to others
	protocols  []*Protocol       // that it defines, whether or not its definition counts
	unloaded   bool
	permanent  bool // it is the runtime's own

	// What its +load methods, initializers and resolvers did; see journal.
	author   *loadedImage // the image whose code loaded it
	images   []*loadedImage
	pairs    []*Class
	overlays map[weak.Pointer[Overlay]]struct{} // weakly, since one may hold an object
	lent     []IMP
	added    []*list[Method]
}

func (rt *Runtime) newBatchLocked(defs []*Image) *batch {
	count := 0
	for _, def := range defs {
		if def != nil {
			count += len(def.Classes)
		}
	}
	b := &batch{rt: rt, byDef: map[*Image]*loadedImage{}, drafts: make(map[string]*draft, count), overloaded: map[*selector]bool{}}
	for _, def := range defs {
		switch {
		case def == nil:
			b.faults = append(b.faults, errorf(ErrInvalid, "an image is nil"))
		case b.image(def) != nil:
			b.faults = append(b.faults, errorf(ErrExists, "image %q is already loaded", def.Name))
		default:
			b.readClasses(def)
		}
	}
	for _, image := range b.images {
		for _, c := range image.classes {
			b.place(c)
		}
	}
	b.readProtocols()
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
	if cat.Name() != "" {
		err.text = "category " + cat.name + ": " + err.text
	}
	if image.def.Name != "" {
		err.text = "image " + image.def.Name + ": " + err.text
	}
	b.faults = append(b.faults, err)
}

// suggest adds the nearest name to err. Each suggestion reads every name, so
// only the first few faults get one.
func suggest[T, U any](b *batch, err *Error, name string, old map[string]T, fresh map[string]U) *Error {
	if len(b.faults) < 10 {
		known := slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(fresh))
		slices.Sort(known)
		err.withHint(didYouMean(name, slices.Values(known)))
	}
	return err
}

// fill gives a class its name and its base lists, and reports whether the class is kept.
func (b *batch) fill(c *Class) bool {
	d := c.pair.draft
	if d.state == dropped {
		b.discarded = append(b.discarded, Event{Kind: EventDiscarded, Image: c.Image(), Name: c.ro.name})
		return false
	}
	b.claimName(d)
	def, meta := d.def.memberDefs(), c.class()
	c.ro.memberLists = b.buildLists(c.ro.image, listHeader{class: c}, def.Methods, def.Properties, def.Protocols)
	meta.ro.memberLists = b.buildLists(c.ro.image, listHeader{class: meta}, def.ClassMethods, def.ClassProperties, nil)
	if c.ro.protocols != nil {
		meta.ro.protocols = newList(listHeader{class: meta}, ProtocolList, c.ro.protocols.entries)
	}
	c.ro.nonLazy = d.def.NonLazy || def.hasLoad()
	if d.def.merged != nil {
		c.pair.merged = new(d.def.merged)
	}
	return true
}

func (b *batch) readCategory(image *loadedImage, d *CategoryDef) {
	c := b.classNamed(image, d.Class)
	cat := &Category{name: d.Name, class: c, image: image}
	if c == nil && !d.Weak {
		err := errorf(ErrNotFound, "unknown class %q", d.Class)
		err.Class = d.Class
		b.fault(image, cat, suggest(b, err, d.Class, b.rt.names, b.drafts))
		return
	}
	if c == nil || stateOf(c) == dropped {
		b.discarded = append(b.discarded, Event{Kind: EventDiscarded, Image: image.def, Name: d.Class + "(" + d.Name + ")"})
		return
	}
	def := d.memberDefs()
	half := func(target *Class, methods []MethodDef, properties []PropertyDef, protocols []string) *categoryHalf {
		// Protocols go to the class alone, but still count towards the meta half.
		if len(methods)+len(properties)+len(def.Protocols) == 0 {
			return nil
		}
		h := listHeader{class: target, category: cat, origin: OriginCategory}
		return &categoryHalf{cat, target, b.buildLists(image, h, methods, properties, protocols)}
	}
	cat.halves[0] = half(c, def.Methods, def.Properties, def.Protocols)
	cat.halves[1] = half(c.class(), def.ClassMethods, def.ClassProperties, nil)
	if cat.halves != [2]*categoryHalf{} {
		image.categories = append(image.categories, cat)
	}
}

// buildLists checks definitions and copies them into lists.
func (b *batch) buildLists(image *loadedImage, h listHeader, methods []MethodDef, properties []PropertyDef, protocols []string) memberLists {
	c, faults := h.class, len(b.faults)
	for _, d := range methods {
		if d.sel != nil && d.sel.flags.Load()&overloaded != 0 {
			b.overloaded[d.sel] = true
		}
	}
	// A broken class has no struct to hold its methods against.
	structKnown := c.meta || stateOf(c) == placed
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
		return memberLists{}
	}
	return memberLists{newMethodList(h, methods), newList(h, PropertyList, slices.Clone(properties)), newList(h, ProtocolList, adopted)}
}

// commit is the map phase: objc4's _read_images. It runs no methods.
func (b *batch) commit() {
	rt, author := b.rt, b.rt.authorLocked()
	for _, image := range b.images {
		if image.author = author; author != nil {
			author.images = append(author.images, image)
		}
		image.serial = rt.nextSerialLocked()
		rt.images[image.def] = image
		rt.recordLocked(Event{Kind: EventImageMapped, Image: image.def})
		for _, c := range image.classes {
			if c.pair.draft.named {
				rt.names[c.ro.name] = c
			}
			c.pair.draft = nil
			rt.addClassLocked(c)
		}
	}
	for _, event := range b.discarded {
		rt.recordLocked(event)
	}
	b.commitProtocols()

	// At launch, non-lazy classes are realized first and take their categories
	// singly. In a later batch they find them waiting.
	if !rt.launched {
		b.realizeNonLazy()
	}
	for _, image := range b.images {
		for _, cat := range image.categories {
			rt.loadCategoryLocked(cat)
		}
	}
	b.realizeNonLazy()
	rt.launched = rt.launched || slices.ContainsFunc(b.images, func(image *loadedImage) bool { return !image.def.System })
}

func (b *batch) realizeNonLazy() {
	for _, image := range b.images {
		for _, c := range image.classes {
			if c.ro.nonLazy {
				c.realizeLocked(ReasonNonLazy)
			}
		}
	}
}

// A draft is a class that the batch is still placing in the hierarchy.
type draft struct {
	def      *ClassDef
	class    *Class
	namesake *draft // the batch's next class of the same name
	state    draftState
	named    bool // it gets its name
}

type draftState uint8

const (
	unplaced draftState = iota
	placing
	placed
	dropped // weakly linked, and its superclass is missing
	broken  // a fault has been reported for it or for an ancestor
)

func stateOf(c *Class) draftState {
	if d := c.pair.draft; d != nil {
		return d.state
	}
	return placed
}

// readClasses makes the image's classes, linked to nothing yet.
func (b *batch) readClasses(def *Image) {
	image := &loadedImage{def: def, classes: make([]*Class, 0, len(def.Classes))}
	b.images, b.byDef[def] = append(b.images, image), image
	drafts := make([]draft, len(def.Classes))
	for i := range def.Classes {
		d, class := &drafts[i], &def.Classes[i]
		if class.Name == "" {
			b.fault(image, nil, errorf(ErrInvalid, "class %d has no name", i+1))
			continue
		}
		c := b.rt.newClassPair(class.Name, class.Layout)
		c.ro.image, c.ro.forbidAssociations, c.pair.registered, c.pair.draft = image, class.ForbidAssociations, true, d
		d.def, d.class, image.classes = class, c, append(image.classes, c)
		if last := b.drafts[class.Name]; last == nil {
			b.drafts[class.Name] = d
		} else {
			for last.namesake != nil {
				last = last.namesake
			}
			last.namesake = d
		}
	}
}

// classNamed returns the class that a name means inside an image, or nil.
func (b *batch) classNamed(from *loadedImage, name string) *Class {
	supplier := from.def.Binds[name]
	if supplier != nil {
		if from = b.image(supplier); from == nil {
			return nil
		}
	}
	holder := b.rt.names[name]
	own := b.firstKept(name, func(d *draft) bool {
		// A class that clashes with its own superclass has fault enough without a cycle.
		return d.class.ro.image == from && (d.def.AllowDuplicate || cmp.Or(d.def.Super, rootName) != name)
	})
	switch own = cmp.Or(own, from.duplicates[name]); {
	case own != nil:
		return own
	case supplier != nil && (holder == nil || holder.ro.image != from):
		return nil
	case holder != nil:
		return holder
	}
	return b.firstKept(name, func(*draft) bool { return true })
}

// firstKept returns the batch's first class of a name that suits and is not
// dropped. Failing that it returns one that is, to take its heirs with it, or nil.
func (b *batch) firstKept(name string, suits func(*draft) bool) (c *Class) {
	for d := b.drafts[name]; d != nil; d = d.namesake {
		if suits(d) {
			if c = d.class; d.namesake != nil && d.state == unplaced {
				b.place(c) // only that shows whether it is dropped
			}
			if d.state != dropped {
				break
			}
		}
	}
	return c
}

// claimName gives a placed class its name, if it is the first to want it.
func (b *batch) claimName(d *draft) {
	c, image := d.class, d.class.ro.image
	holder := cmp.Or(b.rt.names[c.ro.name], b.firstKept(c.ro.name, func(*draft) bool { return true }))
	switch d.named = holder == c; {
	case d.named:
	case !d.def.AllowDuplicate:
		b.fault(image, nil, c.errNameTaken(holder))
	case holder.ro.image != image && image.duplicates[c.ro.name] == nil:
		if image.duplicates == nil {
			image.duplicates = map[string]*Class{}
		}
		image.duplicates[c.ro.name] = c
	}
}

func (b *batch) image(def *Image) *loadedImage { return cmp.Or(b.byDef[def], b.rt.images[def]) }

func (c *Class) errNameTaken(holder *Class) *Error {
	return c.errorf(ErrExists, "the name is taken by %s", holder.provenance())
}

func (c *Class) provenance() string {
	if c.ro.image == nil {
		return "a class pair"
	}
	return "a class of image " + c.ro.image.def.Name
}

// place links c and its ancestors to their superclasses. A subclass may be
// listed first, so it climbs to a settled class and then comes back down.
func (b *batch) place(c *Class) {
	chain := make([]*Class, 0, 8)
	above := placed // the state of c, where the climb ends
	for c != nil {
		if above = stateOf(c); above != unplaced {
			break
		}
		d := c.pair.draft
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
		sub.pair.draft.state, c = above, sub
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
	super := b.classNamed(c.ro.image, name)
	switch {
	case super != nil:
		return super, placed
	case d.Weak:
		return nil, dropped
	}
	b.fault(c.ro.image, nil, suggest(b, c.errorf(ErrNotFound, "unknown superclass %q", name), name, b.rt.names, b.drafts))
	return nil, broken
}
