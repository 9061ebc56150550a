package objc

import (
	"errors"
	"maps"
	"slices"
)

// A batch is the images of one Load. Building it checks every definition and
// makes every class and category, but touches nothing in the runtime, so a
// refused Load has nothing to undo. Both steps run under one hold of the lock.
type batch struct {
	rt         *Runtime
	images     []*loadedImage
	byDef      map[*Image]*loadedImage
	names      map[string]*Class // the names that this batch takes
	unnamed    []*Class          // the classes that did not get theirs
	protocols  map[string]*Protocol
	drafts     map[*Class]*draft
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

	// What its +load methods did; see journal.
	author *loadedImage // whose +load loaded it
	images []*loadedImage
	pairs  []*Class
	added  []*list[Method]
}

func (rt *Runtime) newBatch(defs []*Image) *batch {
	// Which classes are dropped shows only once they are placed. If one of them
	// has taken a name that another wants, start again without letting it.
	nameless := map[*ClassDef]bool{}
	b := rt.placeClasses(defs, nameless)
	for !b.settleNames(nameless) {
		b = rt.placeClasses(defs, nameless)
	}
	b.overloaded = map[*selector]bool{}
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
func suggest[T any](b *batch, err *Error, name string, old, fresh map[string]T) *Error {
	if len(b.faults) < 10 {
		known := slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(fresh))
		slices.Sort(known)
		err.withHint(didYouMean(name, slices.Values(known)))
	}
	return err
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
	c.ro.nonLazy, c.def.merged = d.def.NonLazy || def.hasLoad(), d.def.merged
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
		} else if t := d.sel.typed.Load(); t != nil && t.next != nil {
			b.overloaded[d.sel] = true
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
	rt, author := b.rt, b.rt.author()
	for _, image := range b.images {
		if image.author = author; author != nil {
			author.images = append(author.images, image)
		}
		image.serial = rt.nextSerial()
		rt.images[image.def] = image
		maps.DeleteFunc(image.duplicates, func(_ string, c *Class) bool { return b.stateOf(c) == dropped })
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
