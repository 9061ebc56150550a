package objc

// This file is the Image: the plain data that a program gives to Load, and the orders
// that its links to other images imply. Nothing here touches a runtime.

import (
	"cmp"
	"slices"
)

// An Image is one loadable unit, the stand-in for a binary or a bundle. The
// order of its lists is its link order.
//
// An image is read-only data: Load copies what it needs, so one image can be
// loaded into many runtimes. Its address identifies it to Unload.
type Image struct {
	Name       string
	Classes    []ClassDef
	Categories []CategoryDef
	Protocols  []ProtocolDef

	// Binds says which image supplies a class whose name several images
	// define. Any other name means this image's own class, if it has one, and
	// otherwise the class that holds the name. If the image given is not loaded,
	// or has no such class, the class counts as missing.
	Binds map[string]*Image

	// Links are the libraries that the image links, in link order. Among the images of one
	// Load they decide the order; see [LoadGroups]. They load nothing by themselves.
	Links []Library

	// System marks a library that is there before the program, as Foundation is. Loading
	// it does not count as the launch, at which non-lazy classes are realized before their
	// categories arrive.
	System bool
}

// A ClassDef is a class as a compiler would emit it.
type ClassDef struct {
	Name   string
	Super  string // "" means NSObject, unless Root is set
	Root   bool   // the class has no superclass
	Layout Layout // the zero Layout means the superclass's

	Methods         []MethodDef
	ClassMethods    []MethodDef
	Properties      []PropertyDef
	ClassProperties []PropertyDef
	Protocols       []string
	Extensions      []ExtensionDef

	Load       func(*Class) // short for the class method "load"
	Initialize func(*Class) // short for the class method "initialize"

	NonLazy            bool // realize the class with its image, as if it had +load
	ForbidAssociations bool // refuse associations on instances, a subclass's too
	Weak               bool // if the superclass is missing, drop the class instead of refusing the Load
	AllowDuplicate     bool // if the name is taken, live on without it instead of refusing the Load

	merged []mergedCategory // by a Linker, in the order of their methods
}

type mergedCategory struct {
	name                  string
	methods, classMethods int
}

// An ExtensionDef is a class extension. It is folded into its class's ro and
// leaves no record of its own. Its ivars are fields of the class's struct.
type ExtensionDef struct {
	Methods         []MethodDef
	ClassMethods    []MethodDef
	Properties      []PropertyDef
	ClassProperties []PropertyDef
	Protocols       []string
}

// A CategoryDef adds to a class, which may belong to another image. Its name
// need not be unique.
type CategoryDef struct {
	Class string
	Name  string

	Methods         []MethodDef
	ClassMethods    []MethodDef
	Properties      []PropertyDef
	ClassProperties []PropertyDef
	Protocols       []string

	Load       func(*Class) // short for the class method "load"
	Initialize func(*Class) // short for the class method "initialize"

	Weak bool // if the class is missing, drop the category instead of refusing the Load
}

// A ProtocolDef declares a protocol. Of several with one name, the first that is still
// loaded counts.
type ProtocolDef struct {
	Name      string
	Protocols []string // the protocols that it incorporates

	Required      []Selector
	Optional      []Selector
	RequiredClass []Selector
	OptionalClass []Selector

	Properties      []PropertyDef
	ClassProperties []PropertyDef
}

// A PropertyDef declares a property. It is metadata with no storage and no
// accessors, unless [Key.Property] made it.
type PropertyDef struct {
	Name       string
	Attributes string // free text; the runtime does not read it

	accessors *[2]MethodDef // getter and setter
}

// memberDefs is the five lists that classes, extensions and categories all
// have. In this form the shorthands and the accessors are ordinary methods.
type memberDefs ExtensionDef

func (d *ClassDef) memberDefs() memberDefs {
	all := memberDefs{d.Methods, d.ClassMethods, d.Properties, d.ClassProperties, d.Protocols}
	for _, e := range d.Extensions {
		all = all.join(memberDefs(e))
	}
	return all.spelledOut(d.Load, d.Initialize)
}

func (d *CategoryDef) memberDefs() memberDefs {
	return memberDefs{d.Methods, d.ClassMethods, d.Properties, d.ClassProperties, d.Protocols}.spelledOut(d.Load, d.Initialize)
}

func (m memberDefs) join(n memberDefs) memberDefs {
	return memberDefs{
		concat(m.Methods, n.Methods), concat(m.ClassMethods, n.ClassMethods),
		concat(m.Properties, n.Properties), concat(m.ClassProperties, n.ClassProperties),
		concat(m.Protocols, n.Protocols),
	}
}

func (m memberDefs) spelledOut(load, initialize func(*Class)) memberDefs {
	if initialize != nil {
		m.ClassMethods = concat([]MethodDef{SelInitialize.Impl(initialize)}, m.ClassMethods)
	}
	if load != nil {
		m.ClassMethods = concat([]MethodDef{SelLoad.Impl(load)}, m.ClassMethods)
	}
	m.Methods, m.Properties = splitAccessors(m.Methods, m.Properties)
	m.ClassMethods, m.ClassProperties = splitAccessors(m.ClassMethods, m.ClassProperties)
	return m
}

// splitAccessors moves the accessors from the properties to the methods, except
// where a getter or setter is written out there.
func splitAccessors(methods []MethodDef, properties []PropertyDef) ([]MethodDef, []PropertyDef) {
	var accessors []MethodDef
	for i, p := range properties {
		if p.accessors == nil {
			continue
		}
		if accessors == nil {
			properties = slices.Clone(properties)
		}
		properties[i].accessors = nil
		for _, d := range p.accessors {
			if !slices.ContainsFunc(methods, func(written MethodDef) bool { return written.sel == d.sel }) {
				accessors = append(accessors, d)
			}
		}
	}
	return concat(methods, accessors), properties
}

// hasLoad reports whether loading the image, which may be nil, could call a +load.
// A non-lazy class can bring on that of an ancestor in another image.
func (image *Image) hasLoad() bool {
	return image != nil && (slices.ContainsFunc(image.Classes, func(d ClassDef) bool { return d.nonLazy() }) ||
		slices.ContainsFunc(image.Categories, func(d CategoryDef) bool { return d.memberDefs().hasLoad() }))
}

func (m memberDefs) hasLoad() bool {
	return slices.ContainsFunc(m.ClassMethods, func(d MethodDef) bool { return d.sel == SelLoad.Sel().sel })
}

// concat appends without writing into a, which may belong to an image.
func concat[T any](a, b []T) []T { return append(slices.Clip(a), b...) }

// A Library is an image that another one links.
type Library struct {
	Image *Image

	// Upward is ld's -upward_library: the library's +load methods need not run
	// before those of the image that links it.
	Upward bool

	// Delayed is ld's -delay_library: unless something links the library in the
	// ordinary way, it waits until the rest have loaded, as if opened on first use.
	Delayed bool
}

// A LoadGroup is the images that dyld brings in at one time: a program with its
// libraries, or an image that is opened later with those of its own that are new.
type LoadGroup struct {
	// Listed is the order in which dyld finds them: an image, then all that it
	// links, and then the same for each of those. A symbol that names no library
	// is looked up in this order. The runtime maps it backwards, so of two
	// categories the one listed first wins, and of two classes the one listed
	// last keeps the name.
	Listed []*Image

	// Loaded is the order of +load: depth first, each image after its libraries.
	Loaded []*Image
}

// LoadGroups tells the order in which [Runtime.Load] takes the images, following
// dyld-1378. Each image that no other links starts a group, in the order given,
// so images without links keep that order. Delayed libraries start the last groups.
//
// Nil and repeated images are left out, and so are links to images not given.
func LoadGroups(images ...*Image) (groups []LoadGroup) {
	nodes := linkGraph(images)
	var listed []*linkNode
	open := func(root *linkNode) {
		listed = root.listLibraries(root.list(listed))
		if group := root.open(); group.Listed != nil {
			groups = append(groups, group)
		}
	}
	for _, root := range linkRoots(nodes) {
		open(root)
	}
	for _, delayed := range listed {
		open(delayed)
	}
	return groups
}

// loadOrders gives a Load's images in the order of mapping and in that of +load.
func loadOrders(images []*Image) (mapped, loaded []*Image) {
	if !slices.ContainsFunc(images, func(image *Image) bool { return image != nil && len(image.Links) > 0 }) {
		return images, images
	}
	for _, group := range LoadGroups(images...) {
		slices.Reverse(group.Listed)
		mapped, loaded = append(mapped, group.Listed...), append(loaded, group.Loaded...)
	}
	if len(mapped) < len(images) { // one is nil or repeated, which the batch reports
		return images, images
	}
	return mapped, loaded
}

// A linkNode is an image with what the walks below have found out about it.
type linkNode struct {
	image *Image
	links []linkEdge

	given    int       // its place among the arguments
	listed   int       // its place in dyld's list, from 1
	needed   bool      // another image must load after it
	expanded bool      // its libraries are listed
	opened   bool      // it is in a group
	passed   *linkNode // the root whose walk for +load was here last
}

type linkEdge struct {
	Library
	to *linkNode
}

func linkGraph(images []*Image) (nodes []*linkNode) {
	byImage := make(map[*Image]*linkNode, len(images))
	for i, image := range images {
		if image != nil && byImage[image] == nil {
			byImage[image] = &linkNode{image: image, given: i}
			nodes = append(nodes, byImage[image])
		}
	}
	for _, n := range nodes {
		for _, library := range n.image.Links {
			if to := byImage[library.Image]; to != nil && to != n {
				n.links = append(n.links, linkEdge{library, to})
				to.needed = to.needed || !library.Upward
			}
		}
	}
	return nodes
}

// linkRoots gives the fewest images from which links lead to all the others, in
// the order given. A cycle is entered at an image that is only linked upward, if
// it has one.
func linkRoots(nodes []*linkNode) []*linkNode {
	var roots []*linkNode
	for _, needed := range []bool{false, true} {
		for _, n := range nodes {
			if n.needed == needed {
				roots = append(roots, n)
			}
		}
	}
	// The first pass drops what an earlier candidate leads to, and the second
	// what a later one does.
	for range 2 {
		reached := map[*linkNode]bool{}
		roots = slices.DeleteFunc(roots, func(n *linkNode) bool { return !n.reach(reached) })
		slices.Reverse(roots)
	}
	slices.SortFunc(roots, func(a, b *linkNode) int { return cmp.Compare(a.given, b.given) })
	return roots
}

// reach marks all that n leads to, and reports whether n itself was unmarked.
func (n *linkNode) reach(reached map[*linkNode]bool) bool {
	if reached[n] {
		return false
	}
	reached[n] = true
	for _, link := range n.links {
		link.to.reach(reached)
	}
	return true
}

func (n *linkNode) list(listed []*linkNode) []*linkNode {
	if n.listed == 0 {
		listed = append(listed, n)
		n.listed = len(listed)
	}
	return listed
}

// listLibraries follows every kind of link.
func (n *linkNode) listLibraries(listed []*linkNode) []*linkNode {
	if n.expanded {
		return listed
	}
	n.expanded = true
	for _, link := range n.links {
		listed = link.to.list(listed)
	}
	for _, link := range n.links {
		listed = link.to.listLibraries(listed)
	}
	return listed
}

// open makes a group of n and of what it brings along, bar those already open.
func (n *linkNode) open() (group LoadGroup) {
	members := n.claim(nil)
	slices.SortFunc(members, func(a, b *linkNode) int { return cmp.Compare(a.listed, b.listed) })
	waiting := make(map[*linkNode]bool, len(members))
	for _, member := range members {
		group.Listed, waiting[member] = append(group.Listed, member.image), true
	}

	// The walk goes through libraries that are still delayed, without loading
	// them. An upward link only puts its library at the end of the queue.
	queue := []*linkNode{n}
	var walk func(*linkNode)
	walk = func(at *linkNode) {
		if at.passed == n || at.opened && !waiting[at] {
			return
		}
		at.passed = n
		for _, link := range at.links {
			if link.Upward {
				queue = append(queue, link.to)
			} else {
				walk(link.to)
			}
		}
		if waiting[at] {
			group.Loaded = append(group.Loaded, at.image)
		}
	}
	for i := 0; i < len(queue); i++ {
		walk(queue[i])
	}
	return group
}

// claim adds n, and all that it reaches without a delayed link, to members.
func (n *linkNode) claim(members []*linkNode) []*linkNode {
	if n.opened {
		return members
	}
	n.opened, members = true, append(members, n)
	for _, link := range n.links {
		if !link.Delayed {
			members = link.to.claim(members)
		}
	}
	return members
}
