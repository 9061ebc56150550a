package objc

// This file is Unload. It may change any class, under one hold of the runtime's lock.

import (
	"errors"
	"iter"
	"slices"
)

// Unload removes images, and leaves the runtime as if they had never been
// loaded. It runs no method.
//
// Their categories are detached, so the methods that those hid answer again. Their
// protocols go. Their classes are destroyed, so a Send to a surviving instance panics,
// though its last Release still runs an ancestor's dealloc.
//
// What their +load methods, +initialize methods and resolvers changed through the
// runtime is undone, and what they loaded or allocated as a class pair goes too. This
// includes what the host's own code did when they called it. Unload does not take back
// associations (see [Key.Clear]), revive what was destroyed, or undo changes made on
// other goroutines or to other runtimes.
//
// Unload refuses while something that stays builds on the images' classes or
// protocols, holds one of their functions, or has replaced one and so may be calling
// it. It then changes nothing, and returns an [ErrInUse] that names what is in the
// way.
func (rt *Runtime) Unload(images ...*Image) error {
	if !rt.valid() {
		return errNoRuntime()
	}
	_, unlockLoader := rt.lockForLoading(false)
	defer unlockLoader()
	defer rt.unlock()

	d := departure{rt: rt, leaving: map[*loadedImage]bool{}}
	for i, def := range images {
		switch image := rt.images[def]; {
		case def == nil:
			return errorf(ErrInvalid, "an image is nil")
		case image != nil && image.permanent:
			return errorf(ErrInUse, "the runtime's own image cannot be unloaded")
		case image == nil || d.leaving[image] && slices.Contains(images[:i], def):
			return errorf(ErrNotFound, "image %q is not loaded; images are told apart by address, not by name", def.Name)
		default:
			d.add(image)
		}
	}
	if err := d.run(); err != nil {
		return err
	}
	for _, image := range d.images {
		delete(rt.images, image.def)
		rt.recordLocked(Event{Kind: EventImageUnloaded, Image: image.def})
	}
	return nil
}

// undoLateChangesLocked undoes what a method changed after its image was unloaded from
// under it.
func (rt *Runtime) undoLateChangesLocked(image *loadedImage) {
	d := departure{rt: rt, leaving: map[*loadedImage]bool{}}
	if d.add(image); d.run() == nil {
		for _, nested := range d.images[1:] {
			delete(rt.images, nested.def)
		}
	}
}

// A departure is the images of one Unload. Whether a change can be undone shows
// only once the later ones have been, so it undoes them on trial. No send sees
// that: one that finds its cache emptied waits for the lock.
type departure struct {
	rt      *Runtime
	images  []*loadedImage
	leaving map[*loadedImage]bool
	changed []*list[Method]
	swaps   []swap   // those that stay, rewritten
	redo    []func() // what puts everything back if the Unload is refused
	faults  []error
}

func (d *departure) add(image *loadedImage) {
	if !d.leaving[image] {
		d.leaving[image], d.images = true, append(d.images, image)
		for _, loaded := range image.images {
			d.add(loaded)
		}
	}
}

// run undoes the images' changes on trial, and then either removes the images or puts
// everything back.
func (d *departure) run() error {
	d.changed = d.changedLists()
	events, aliases := len(d.rt.pending), d.aliases()
	d.undoMoves()
	d.undoSwaps()
	for m := range d.swizzledMethods() {
		d.handDown(m)
	}
	for m := range d.swizzledMethods() {
		d.checkSwizzled(m)
	}
	for _, image := range d.images {
		d.checkCopies(image)
		for _, c := range slices.Concat(image.classes, image.pairs) {
			if err := c.checkUnusedLocked(d.leaving); err != nil {
				d.faults = append(d.faults, err)
			}
		}
	}
	protocols := d.planProtocols()
	if len(d.faults) > 0 {
		for _, redo := range slices.Backward(d.redo) {
			redo()
		}
		d.rt.pending = d.rt.pending[:events]
		return errors.Join(d.faults...)
	}
	d.commit()
	protocols.commit(d.rt)
	d.rt.keepAliasesLocked(aliases)
	return nil
}

func (d *departure) refuse(err *Error) { d.faults = append(d.faults, err) }

func (d *departure) undoMoves() {
	for _, m := range slices.Backward(d.rt.journal.moves) {
		switch c := m.class; {
		case !d.leaving[m.author] || c.destroyed():
		case c.super() != m.to:
			d.refuse(c.errorf(ErrInUse, "image %s put it below %v, and it has since been moved below %v", m.author.def.Name, m.to, c.super()))
		case m.from.destroyed() || m.from.IsSubclassOf(c):
			d.refuse(c.errorf(ErrInUse, "image %s moved it, and it cannot go back below %v", m.author.def.Name, m.from))
		default:
			c.moveLocked(m.from)
			d.redo = append(d.redo, func() { c.moveLocked(m.to) })
		}
	}
}

// undoSwaps takes swaps out of the middle of history. Later ones only moved the
// two functions about, so it is enough that these change places where they are now.
func (d *departure) undoSwaps() {
	d.swaps = slices.DeleteFunc(slices.Clone(d.rt.journal.swaps), func(s swap) bool { return d.leaving[s.author] })
	undone := slices.DeleteFunc(slices.Clone(d.rt.journal.swaps), func(s swap) bool { return !d.leaving[s.author] })
	for _, s := range slices.Backward(undone) {
		switch {
		case s.a.in == nil:
			d.refuseReplaced(s.author, s.a)
		case s.b.in == nil && !s.replaces:
			d.refuseReplaced(s.author, s.b)
		default:
			d.changePlaces(s.a, s.b)
			relabel(d.swaps, s.serial, s.a, s.b, true)
		}
	}
}

func (d *departure) changePlaces(a, b *function) {
	a.changePlaces(b)
	d.redo = append(d.redo, func() { a.changePlaces(b) })
}

func (d *departure) refuseReplaced(image *loadedImage, f *function) {
	by := "the host"
	if supplier := f.replacedBy.supplier; supplier != nil {
		by = "image " + supplier.def.Name
	}
	m := f.replacement().in
	d.refuse(m.list.class.methodErrorf(m.sel.name, ErrInUse,
		"%s has replaced the function that image %s put there, and may be calling it; put that back first", by, image.def.Name))
}

// swizzledMethods yields the records that are leaving and do not hold their own
// function. With the images' own swaps undone, someone who stays has done that.
func (d *departure) swizzledMethods() iter.Seq[*Method] {
	return func(yield func(*Method) bool) {
		for _, l := range d.changed {
			for i, h := range l.history {
				if h.held != h.own && !yield(&l.entries[i]) {
					return
				}
			}
		}
	}
}

// changedLists returns the images' method lists in which any record has been changed.
func (d *departure) changedLists() []*list[Method] {
	var lists []*list[Method]
	for _, image := range d.images {
		lists = append(lists, image.added...)
		for _, cat := range image.categories {
			for _, half := range cat.halves {
				if half != nil {
					lists = append(lists, listOf(half.methods)...)
				}
			}
		}
		for _, c := range slices.Concat(image.classes, image.pairs) {
			lists = append(append(lists, methodLists.of(c)...), methodLists.of(c.class())...)
		}
	}
	return slices.DeleteFunc(lists, func(l *list[Method]) bool { return l.history == nil })
}

func (d *departure) goes(l *list[Method]) bool {
	return d.leaving[l.image()] || d.leaving[l.class.image()] || l.detached || l.class.destroyed()
}

// uncovers returns the method of m's class that will answer once m is gone, or nil.
func (d *departure) uncovers(m *Method) *Method {
	hidden := methodAfterLocked(m.list, m.sel, m.position)
	for hidden != nil && d.goes(hidden.list) {
		hidden = methodAfterLocked(hidden.list, m.sel, hidden.position)
	}
	return hidden
}

// handDown deals with an exchange that someone who stays made with m, which is
// leaving. Without m's image it would have met the method that m hides, so it moves
// there.
func (d *departure) handDown(m *Method) {
	if h, hidden := m.historyLocked(), d.uncovers(m); hidden != nil && h.own.in != nil && h.held.replaced == nil && !m.goneLocked() {
		uncovered := hidden.historyLocked().held
		d.changePlaces(h.held, uncovered)
		d.changePlaces(h.own, uncovered)
		relabel(d.swaps, m.list.rank, h.own, uncovered, false)
	}
}

// checkSwizzled refuses to let m go if its function would stay behind, or if a
// change that was meant for the method beneath it would be lost.
func (d *departure) checkSwizzled(m *Method) {
	matters := func(m *Method) bool {
		return !m.list.detached && m.historyLocked().matters() && !d.leaving[m.list.class.image()]
	}
	own, image := m.historyLocked().own, m.list.image()
	switch at := own.replacement().in; {
	case matters(at) && own.in == nil:
		d.refuseReplaced(image, own)
	case matters(at) && !d.goes(at.list), matters(m) && (d.uncovers(m) != nil || m.list.class.super().ownOrInheritedMethodLocked(m.sel) != nil):
		d.refuse(m.list.class.methodErrorf(m.sel.name, ErrInUse,
			"the function that image %s gave it is now in %v; exchange them back first", image.def.Name, at))
	}
}

// checkCopies refuses while a method that stays has been given one of the image's functions.
func (d *departure) checkCopies(image *loadedImage) {
	for _, imp := range image.lent {
		for _, f := range d.rt.lent[imp].copies {
			if m := f.in; m != nil && f.imp == imp && !d.goes(m.list) && !m.goneLocked() && !d.leaving[f.supplier] {
				d.refuse(m.list.class.methodErrorf(m.sel.name, ErrInUse, "%v has been given a function of image %s", m, image.def.Name))
			}
		}
	}
}

func (d *departure) commit() {
	rt, j := d.rt, &d.rt.journal
	for _, u := range slices.Backward(j.undos) {
		if d.leaving[u.author] {
			u.run()
		}
	}
	j.undos = slices.DeleteFunc(j.undos, func(u undo) bool { return d.leaving[u.author] })
	j.moves = slices.DeleteFunc(j.moves, func(m move) bool { return d.leaving[m.author] })
	for _, s := range j.swaps {
		s.a.journaled, s.b.journaled = false, false
		if s.replaces && d.leaving[s.author] {
			s.b.replacedBy = nil
		}
	}
	j.swaps = d.swaps
	for _, s := range j.swaps {
		s.a.journaled, s.b.journaled = true, true
	}

	for _, image := range d.images {
		for overlay := range image.overlays {
			if o := overlay.Value(); o != nil && o.author == image {
				o.detachLocked()
			}
		}
		for _, l := range image.added {
			for m := range recordsOf(l) {
				rt.recordLocked(Event{Kind: EventMethodRemoved, Class: l.class, Selector: m.sel.name, List: l})
			}
			detachMethodsLocked(l)
			l.class.forgetListLocked(l)
		}
		for _, cat := range image.categories {
			rt.unloadCategoryLocked(cat)
		}
	}
	for _, image := range d.images {
		for _, c := range slices.Concat(image.classes, image.pairs) {
			c.pair.unloaded = true
			rt.destroyClassLocked(c)
			// Dropped, not released: releasing could run a dealloc.
			c.dropAssociations()
			c.class().dropAssociations()
		}
		if image.author != nil {
			image.author.images = without(image.author.images, image)
		}
		for _, imp := range image.lent {
			delete(rt.lent, imp)
		}
		// Surviving instances may still lead here.
		*image = loadedImage{def: image.def, unloaded: true}
	}
}

// checkUnusedLocked names something that builds on c and is not leaving with it.
func (c *Class) checkUnusedLocked(leaving map[*loadedImage]bool) error {
	for _, cat := range c.pair.categories {
		if !leaving[cat.image] {
			return c.errorf(ErrInUse, "category %v of image %s still builds on it", cat, cat.image.def.Name)
		}
	}
	for _, sub := range c.pair.subclasses {
		if !leaving[sub.image()] {
			return c.errorf(ErrInUse, "%v, %s, still inherits from it", sub, sub.provenance())
		}
	}
	return nil
}
