package objc

// This file records who changed what, for load_unload.go to undo, and keeps what a
// call still needs if its image is unloaded while it runs. It changes no class.

import (
	"cmp"
	"slices"
	"unsafe"
	"weak"

	"github.com/objc/objc/internal/abi"
	"github.com/objc/objc/internal/waitgraph"
)

// The journal remembers what each image has changed outside its own definitions,
// so that Unload can undo it.
//
// A change has an author if the goroutine that makes it is inside a +load, a
// +initialize or a resolver: the image that this method came from. Any other
// change is the host's, and stays.
type journal struct {
	authors map[waitgraph.Goroutine]*loadedImage // of the innermost such method

	// Each is in the order of happening. Swaps and moves may have been built on,
	// so undoing them can be refused.
	swaps []swap
	moves []move
	undos []undo
}

// A swap is two functions changing places. In an exchange each gets the other's
// record. If replaces is set, a is new, and b is left in no record.
type swap struct {
	author   *loadedImage
	serial   uint64
	a, b     *function
	replaces bool
}

// A move is a SetSuperclass.
type move struct {
	author          *loadedImage
	class, from, to *Class
}

// An undo takes back any other change. It runs under the lock, and cannot fail.
type undo struct {
	author *loadedImage
	run    func()
}

// actAsLocked makes image, which may be nil, the author of me's changes. Call leave
// under the lock too.
func (rt *Runtime) actAsLocked(me waitgraph.Goroutine, image *loadedImage) (leave func()) {
	outer := rt.journal.authors[me]
	rt.journal.setAuthor(me, image)
	return func() {
		rt.journal.setAuthor(me, outer)
		if image != nil && image.unloaded {
			rt.undoLateChangesLocked(image)
		}
	}
}

func (j *journal) setAuthor(me waitgraph.Goroutine, image *loadedImage) {
	switch {
	case image == nil || image.permanent:
		delete(j.authors, me)
	case j.authors == nil:
		j.authors = map[waitgraph.Goroutine]*loadedImage{me: image}
	default:
		j.authors[me] = image
	}
}

// authorLocked returns the author of a change that is being made, or nil.
func (rt *Runtime) authorLocked() *loadedImage {
	if len(rt.journal.authors) == 0 {
		return nil
	}
	return rt.journal.currentAuthor()
}

//go:noinline
func (j *journal) currentAuthor() *loadedImage {
	if author := j.authors[waitgraph.Current()]; author != nil && !waitgraph.IsAway() {
		return author
	}
	return nil
}

// authorOfAdditionLocked is authorLocked for methods added to c. What an image adds to
// its own class leaves with that class, so there is no need to ask who is calling.
func (rt *Runtime) authorOfAdditionLocked(c *Class) *loadedImage {
	for _, author := range rt.journal.authors {
		if author != c.image() {
			return rt.authorLocked()
		}
	}
	return nil
}

// image returns the image that c leaves with, or nil.
func (c *Class) image() *loadedImage { return cmp.Or(c.nonMeta.ro.image, c.pair.author) }

func (c *Class) leftWithImage() bool {
	c.rt.mu.Lock()
	defer c.rt.unlock()
	return c.pair.unloaded
}

// supplierOfLocked returns the image whose code answers sel for instances of c.
func (c *Class) supplierOfLocked(sel *selector) *loadedImage {
	if m := c.ownOrInheritedMethodLocked(sel); m != nil {
		return m.supplierLocked()
	}
	return nil
}

// onUnloadLocked has run called when author, which may be nil, is unloaded.
func (rt *Runtime) onUnloadLocked(author *loadedImage, run func()) {
	if author != nil {
		rt.journal.undos = append(rt.journal.undos, undo{author, run})
	}
}

func (rt *Runtime) journalSwapLocked(author *loadedImage, a, b *function, replaces bool) {
	if author != nil {
		a.journaled, b.journaled = true, true
		rt.journal.swaps = append(rt.journal.swaps, swap{author, rt.nextSerialLocked(), a, b, replaces})
	}
}

// journalMoveLocked records a SetSuperclass. Call it before the class moves.
func (rt *Runtime) journalMoveLocked(c, to *Class) {
	if author := rt.authorLocked(); author != nil {
		rt.journal.moves = append(rt.journal.moves, move{author, c, c.super(), to})
	}
}

// journalClassLocked records a SetClass. Call it before o's class changes.
func (o *Object) journalClassLocked(author *loadedImage, to *Class) {
	object, from := weak.Make(o), o.Class()
	to.rt.onUnloadLocked(author, func() {
		if o := object.Value(); isLive(unsafe.Pointer(o)) && o.Class() == to && !from.destroyed() {
			o.setClassLocked(from, o.shape())
		}
	})
}

// forgetFunctionLocked rewrites the journal as if f had never replaced anything.
func (rt *Runtime) forgetFunctionLocked(f *function) {
	if f.journaled {
		rt.journal.swaps = slices.DeleteFunc(rt.journal.swaps, func(s swap) bool { return s.replaces && s.a == f })
		relabel(rt.journal.swaps, 0, f, f.replaced, false)
		f.replaced.journaled = true
	}
}

// relabel rewrites the swaps that came after serial to name b wherever they name a.
// With both set, it also puts a for b.
func relabel(swaps []swap, serial uint64, a, b *function, both bool) {
	for i := len(swaps) - 1; i >= 0 && swaps[i].serial > serial; i-- {
		for _, f := range [...]**function{&swaps[i].a, &swaps[i].b} {
			if *f == a {
				*f = b
			} else if *f == b && both {
				*f = a
			}
		}
	}
}

// An alias is a method that was unloaded while it held another's function, as the
// classic swizzle leaves it. The swizzled-in function calls the original by that
// method's name, and a call that is still running must get through.
type alias struct {
	caller   uintptr // the code of the method's own function
	original *Method // a record in no list, with the function that the method held
}

func (d *departure) aliases() (all []alias) {
	for m := range d.swizzledMethods() {
		if own := m.historyLocked().own; own.in != nil && !d.leaving[m.list.class.image()] && own.imp.typ.sig.script == nil {
			l := newMethodList(listHeader{class: m.list.class, origin: OriginRuntime}, []MethodDef{{m.sel, m.imp}})
			all = append(all, alias{abi.EntryOf(own.imp.fn), &l.entries[0]})
		}
	}
	return all
}

// keepAliasesLocked keeps one alias for each name in a class, so reloading adds none.
func (rt *Runtime) keepAliasesLocked(fresh []alias) {
	for _, a := range fresh {
		if rt.aliases == nil {
			rt.aliases = map[*selector][]alias{}
		}
		sel, class := a.original.sel, a.original.list.class
		rt.aliases[sel] = append(slices.DeleteFunc(rt.aliases[sel], func(old alias) bool {
			return old.original.list.class == class || old.original.list.class.destroyed()
		}), a)
	}
}

// throughAliasLocked returns the method for a send that has found m, which may be nil.
// An alias answers only its own caller: where the name is missing, or is back with
// a reloaded image that has yet to swizzle.
func (c *Class) throughAliasLocked(sel *selector, m *Method, from *place) *Method {
	for _, a := range c.rt.aliases[sel] {
		unswizzled := m != nil && c.rt.loader.draining && m.runs(a.caller) && m.historyLocked().held == m.historyLocked().own
		if c.IsSubclassOf(a.original.list.class) && (m == nil || unswizzled) {
			from.passing = true
			if senders := callers(); slices.Contains(senders[:min(2, len(senders))], a.caller) { // it may send through a helper
				return a.original
			}
		}
	}
	return m
}
