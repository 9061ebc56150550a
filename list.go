package objc

import (
	"slices"
	"sort"

	"github.com/objc/objc/internal/lists"
)

// A List is one list of methods, properties or protocols. Lists compare by
// identity: a base list is the same List in a class's ro and in its rwe.
type List interface {
	Kind() ListKind
	Origin() Origin
	Class() *Class       // the class or metaclass that it belongs to
	Category() *Category // nil unless the origin is OriginCategory
	Image() *Image       // nil for a list made at run time
	Names() []string     // of its entries, in their present order
	Methods() []*Method  // the records of a method list, which this sorts; nil for another kind

	// String names the list's owner: "Person", "Person(Loud)", "Person (added)".
	String() string

	header() *listHeader
}

// A ListKind says what a [List] holds.
type ListKind uint8

const (
	MethodList ListKind = iota
	PropertyList
	ProtocolList
)

func (k ListKind) String() string { return nameOf(k, "methods", "properties", "protocols") }

// An Origin says where a [List] came from.
type Origin uint8

const (
	OriginBase     Origin = iota // the class's own definition
	OriginCategory               // a category
	OriginAdded                  // a call such as AddMethods
	OriginRuntime                // the empty +initialize that a root is given
	OriginOverlay                // an Overlay
)

func (o Origin) String() string { return nameOf(o, "base", "category", "added", "runtime", "overlay") }

type listHeader struct {
	class    *Class
	category *Category
	kind     ListKind
	origin   Origin
	sorted   bool // methods only
	detached bool
	rank     uint64       // the order of attaching; a base list's is 0
	author   *loadedImage // whose +load added it; see journal

	history []recordHistory // one for each method, once any has been changed
}

// image returns the image that the list leaves with, or nil.
func (h *listHeader) image() *loadedImage {
	switch {
	case h.category != nil:
		return h.category.image
	case h.author != nil:
		return h.author
	}
	return h.class.image()
}

// removed reports whether RemoveMethods has taken entry i. The record stays in
// place, since a *Method is its address.
func (h *listHeader) removed(i int) bool { return h.history != nil && h.history[i].removed }

// A list holds its entries inline, and is never empty.
type list[T any] struct {
	listHeader
	entries []T
}

func newList[T any](h listHeader, kind ListKind, entries []T) *list[T] {
	if len(entries) == 0 {
		return nil
	}
	h.kind = kind
	return &list[T]{h, entries}
}

// listOf returns l as a list of lists.
func listOf[T any](l *list[T]) []*list[T] {
	if l == nil {
		return nil
	}
	return []*list[T]{l}
}

func (h *listHeader) header() *listHeader { return h }
func (h *listHeader) Kind() ListKind      { return h.kind }
func (h *listHeader) Origin() Origin      { return h.origin }
func (h *listHeader) Class() *Class       { return h.class }
func (h *listHeader) Category() *Category { return h.category }

func (h *listHeader) Image() *Image {
	if h.origin == OriginBase {
		return h.class.Image()
	}
	return h.category.Image()
}

func (h *listHeader) String() string {
	switch h.origin {
	case OriginBase:
		return h.class.Name()
	case OriginCategory:
		return h.category.String()
	}
	return h.class.Name() + " (" + h.origin.String() + ")"
}

func (l *list[T]) Names() []string {
	l.class.rt.mu.Lock()
	defer l.class.rt.unlock()
	return l.names()
}

func (l *list[T]) names() []string {
	names := make([]string, 0, len(l.entries))
	for i := range l.entries {
		switch e := any(&l.entries[i]).(type) {
		case *Method:
			if !l.removed(i) {
				names = append(names, e.sel.name)
			}
		case *PropertyDef:
			names = append(names, e.Name)
		case **Protocol:
			names = append(names, (*e).name)
		}
	}
	return names
}

func (l *list[T]) Methods() []*Method {
	methods, _ := any(l).(*list[Method])
	l.class.rt.mu.Lock()
	defer l.class.rt.unlock()
	sortMethods(methods) // records must not move once they are handed out
	return slices.Collect(recordsOf(listOf(methods)...))
}

// members are the lists of a class's ro, or of one half of a category. Each may be nil.
type members struct {
	methods    *list[Method]
	properties *list[PropertyDef]
	protocols  *list[*Protocol]
}

func (m *members) lists() []List {
	return slices.Concat(exported(listOf(m.methods)), exported(listOf(m.properties)), exported(listOf(m.protocols)))
}

func exported[T any](ls []*list[T]) []List {
	var all []List
	for _, l := range ls {
		all = append(all, l)
	}
	return all
}

// A listFamily finds the lists of one kind, so that one piece of code serves
// methods, properties and protocols.
type listFamily[T any] struct {
	in    func(*members) *list[T]
	array func(*classRWE) *lists.Array[list[T]]
}

var (
	methodLists = listFamily[Method]{
		func(m *members) *list[Method] { return m.methods },
		func(e *classRWE) *lists.Array[list[Method]] { return &e.methods },
	}
	propertyLists = listFamily[PropertyDef]{
		func(m *members) *list[PropertyDef] { return m.properties },
		func(e *classRWE) *lists.Array[list[PropertyDef]] { return &e.properties },
	}
	protocolLists = listFamily[*Protocol]{
		func(m *members) *list[*Protocol] { return m.protocols },
		func(e *classRWE) *lists.Array[list[*Protocol]] { return &e.protocols },
	}
)

// of returns c's own lists in search order.
func (f listFamily[T]) of(c *Class) []*list[T] {
	if ext := c.ext(); ext != nil {
		return f.array(ext).All()
	}
	return listOf(f.in(&c.ro.members))
}

// onceRealized returns the lists that c will have, without realizing it.
func (f listFamily[T]) onceRealized(c *Class) []*list[T] {
	if waiting := c.rt.unattached[c]; waiting != nil {
		return append(f.newestFirst(waiting), f.of(c)...)
	}
	return f.of(c)
}

func (f listFamily[T]) newestFirst(halves []*categoryHalf) (ls []*list[T]) {
	for _, half := range slices.Backward(halves) {
		if l := f.in(&half.members); l != nil {
			ls = append(ls, l)
		}
	}
	return ls
}

// entries returns a copy of every entry of c's own lists, in search order.
func (f listFamily[T]) entries(c *Class) (all []T) {
	if !c.valid() {
		return nil
	}
	c.lockRealized()
	defer c.rt.unlock()
	for _, l := range f.of(c) {
		all = append(all, l.entries...)
	}
	return all
}

var attachCases = [...]AttachCase{lists.ZeroToOne: AttachZeroToOne, lists.OneToMany: AttachOneToMany, lists.ManyToMany: AttachManyToMany}

// attach puts lists in front of a realized class's own.
func (f listFamily[T]) attach(c *Class, why Reason, added ...*list[T]) {
	array := f.array(c.ensureExt(why))
	taken := array.AttachLists(added)
	for _, l := range slices.Backward(added) {
		l.rank = c.rt.nextSerial()
	}
	if len(added) > 0 && c.rt.observed() {
		all := array.All()
		shown := exported(all[:min(len(all), len(added)+maxListsShown)])
		c.rt.record(Event{Kind: EventAttachLists, Class: c, Attach: &Attachment{
			Kind: added[0].kind, Case: attachCases[taken], Before: shown[len(added):], After: shown, Total: len(all),
		}})
	}
}

// detach takes l, which may be nil, out of its class's rwe.
func (f listFamily[T]) detach(l *list[T]) {
	if l != nil && !l.detached {
		array := f.array(l.class.rw.ext)
		array.Detach(olderThan(array.All(), l.rank+1))
		l.detached = true
	}
}

// olderThan returns the index of the first list that was attached before rank.
func olderThan[T any](ls []*list[T], rank uint64) int {
	return sort.Search(len(ls), func(i int) bool { return ls[i].rank < rank })
}

// add attaches a list that a call such as AddProperty made.
func (f listFamily[T]) add(c *Class, why Reason, kind ListKind, entry T) {
	l := newList(listHeader{class: c, origin: OriginAdded, author: c.rt.author()}, kind, []T{entry})
	f.attach(c, why, l)
	c.rt.onUnload(l.author, func() { f.detach(l) })
}
