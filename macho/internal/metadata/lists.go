package metadata

import (
	"errors"
	"strings"
)

// Offsets and flags of the 64-bit records that compilers emit.
const (
	classSuper, classData = 8, 32

	roName, roMethods, roProtocols, roProperties = 24, 32, 40, 64
	roRoot, roForbidsAssociations                = 1 << 1, 1 << 10

	categoryClass, categoryMethods, categoryClassMethods           = 8, 16, 24
	categoryProtocols, categoryProperties, categoryClassProperties = 32, 40, 48
	imageHasCategoryClassProperties                                = 1 << 6

	protocolName, protocolProtocols, protocolMethods, protocolClassMethods = 8, 16, 24, 32
	protocolOptional, protocolOptionalClass, protocolProperties            = 40, 48, 56
	protocolSize, protocolClassProperties                                  = 64, 88

	methodsAreRelative, selectorsAreInCache, methodSizeMask = 1 << 31, 1 << 30, 0xfffc
)

// The errors for an exhausted [Budget].
var (
	ErrDefinitions = errors.New("too many classes, categories and protocols")
	ErrMembers     = errors.New("too many methods, properties and adopted protocols")
)

func (r *reader) readLists() {
	f := &r.file
	r.protocolNames = map[uint64]string{}
	for _, address := range r.section("__objc_protolist") {
		r.queueProtocol(address)
	}

	f.NonLazyClasses = r.section("__objc_nlclslist")
	classes := r.section("__objc_classlist")
	seen := make(map[uint64]bool, len(classes))
	f.Classes = make([]Class, 0, len(classes))
	for i, address := range append(classes, f.NonLazyClasses...) {
		if !seen[address] && r.define() {
			seen[address] = true
			c := r.class(address)
			c.Unlisted = i >= len(classes)
			f.Classes = append(f.Classes, c)
		}
	}

	r.readSwift()

	f.Categories = r.categories(append(r.section("__objc_catlist"), r.section("__objc_catlist2")...))
	f.NonLazyCategories = r.categories(r.section("__objc_nlcatlist"))

	for i := 0; i < len(r.protocolQueue) && r.define(); i++ { // the queue grows meanwhile
		f.Protocols = append(f.Protocols, r.protocol(r.protocolQueue[i]))
	}
}

// define charges one definition, and reports whether to go on.
func (r *reader) define() bool {
	if r.budget.Definitions--; r.budget.Definitions < 0 {
		r.fail(ErrDefinitions)
	}
	return r.err == nil
}

// section reads a section of pointers, in whichever segment it is. Linkers
// leave nil in the place of a record that they removed.
func (r *reader) section(name string) (pointers []uint64) {
	for i := range r.sections {
		s := &r.sections[i]
		if !s.is(name) {
			continue
		}
		if s.size%8 != 0 {
			r.malformed("%s has %d bytes", name, s.size)
		}
		if s.size/8 > uint64(max(r.budget.Definitions, 0)) && r.from(s.address, s.size) != nil {
			r.fail(ErrDefinitions)
		}
		for offset := uint64(0); offset < s.size && r.err == nil; offset += 8 {
			r.spend(8 * workPerByte)
			if pointer := r.pointer(s.address + offset); pointer != 0 {
				pointers = append(pointers, pointer)
			}
		}
	}
	return pointers
}

func (r *reader) class(address uint64) Class {
	data := r.pointer(address + classData)
	c := r.classFrom(data&^7, r.pointer(address))
	c.Address, c.Super = address, r.ref(address+classSuper)
	bits := data & (swiftLegacy | swiftStable)
	if c.Super == (Ref{}) {
		c.Root = r.uint32(data&^7)&roRoot != 0
		if !c.Root && bits == 0 { // Swift can fill it in at run time
			r.malformed("class %s has no superclass and is not a root", c.Name)
		}
	}
	if bits != 0 {
		r.describeSwift(&c, bits)
	}
	return c
}

// classFrom reads what a class's ro and its metaclass hold.
func (r *reader) classFrom(ro, metaclass uint64) Class {
	metaRO := r.pointer(metaclass+classData) &^ 7
	return Class{
		Name:               r.name(ro + roName),
		ForbidAssociations: r.uint32(ro)&roForbidsAssociations != 0,
		Members: Members{
			Methods:         r.methods(ro + roMethods),
			ClassMethods:    r.methods(metaRO + roMethods),
			Properties:      r.properties(ro + roProperties),
			ClassProperties: r.properties(metaRO + roProperties),
			Protocols:       r.protocols(ro + roProtocols),
		},
	}
}

func (r *reader) categories(addresses []uint64) []Category {
	if len(addresses) == 0 {
		return nil
	}
	hasClassProperties := false
	for i := range r.sections {
		if s := &r.sections[i]; s.is("__objc_imageinfo") {
			hasClassProperties = r.uint32(s.address+4)&imageHasCategoryClassProperties != 0
		}
	}
	categories := make([]Category, 0, len(addresses))
	for _, address := range addresses {
		if !r.define() {
			break
		}
		c := Category{
			Address: address,
			Name:    r.text(address),
			Class:   r.ref(address + categoryClass),
			Members: Members{
				Methods:      r.methods(address + categoryMethods),
				ClassMethods: r.methods(address + categoryClassMethods),
				Properties:   r.properties(address + categoryProperties),
				Protocols:    r.protocols(address + categoryProtocols),
			},
		}
		if hasClassProperties { // an older record ends before this field
			c.ClassProperties = r.properties(address + categoryClassProperties)
		}
		if c.Class == (Ref{}) {
			r.malformed("category %s has no class", c.Name)
		}
		categories = append(categories, c)
	}
	return categories
}

func (r *reader) protocol(address uint64) Protocol {
	p := Protocol{
		Name:          r.protocolNames[address],
		Optional:      r.methods(address + protocolOptional),
		OptionalClass: r.methods(address + protocolOptionalClass),
		Members: Members{
			Methods:      r.methods(address + protocolMethods),
			ClassMethods: r.methods(address + protocolClassMethods),
			Properties:   r.properties(address + protocolProperties),
			Protocols:    r.protocols(address + protocolProtocols),
		},
	}
	if r.uint32(address+protocolSize) >= protocolClassProperties+8 {
		p.ClassProperties = r.properties(address + protocolClassProperties)
	}
	return p
}

// queueProtocol gives a protocol's name, and sees that it is read once.
func (r *reader) queueProtocol(address uint64) string {
	name, queued := r.protocolNames[address]
	if !queued {
		name = r.name(address + protocolName)
		r.protocolNames[address] = name
		r.protocolQueue = append(r.protocolQueue, address)
	}
	r.spend(len(name))
	return name
}

// entries reads a list whose entries follow an 8-byte header. It checks and
// charges the count before it allocates.
func entries[T any](r *reader, list, count, size, minSize uint64, read func(entry uint64) T) []T {
	switch {
	case count == 0:
		return nil
	case size < minSize || count > r.input.size/size:
		r.malformed("the list at %#x has %d entries of %d bytes", list, count, size)
	case count > uint64(r.budget.Members):
		r.fail(ErrMembers)
	default:
		r.budget.Members -= int(count)
		r.spend(int(count * size))
	}
	if r.from(list+8, count*size) == nil {
		return nil
	}
	all := make([]T, count)
	for i := uint64(0); i < count && r.err == nil; i++ {
		all[i] = read(list + 8 + i*size)
	}
	return all
}

func (r *reader) methods(field uint64) []string {
	selectors := r.selectors(field)
	if r.onMethods != nil && r.err == nil && selectors != nil {
		r.onMethods(selectors)
	}
	return selectors
}

func (r *reader) selectors(field uint64) []string {
	list := r.pointer(field)
	if list == 0 {
		return nil
	}
	flags, count := r.uint32(list), uint64(r.uint32(list+4))
	size := uint64(flags & methodSizeMask)
	if flags&methodsAreRelative == 0 {
		return entries(r, list, count, size, 24, r.name)
	}
	if flags&selectorsAreInCache != 0 {
		r.malformed("the method list at %#x refers to the dyld shared cache", list)
	}
	return entries(r, list, count, size, 12, func(entry uint64) string {
		return r.name(r.near(entry)) // an offset to a selector reference
	})
}

func (r *reader) properties(field uint64) []Property {
	list := r.pointer(field)
	if list == 0 {
		return nil
	}
	return entries(r, list, uint64(r.uint32(list+4)), uint64(r.uint32(list)), 16, func(entry uint64) Property {
		return Property{r.name(entry), r.text(entry + 8)}
	})
}

func (r *reader) protocols(field uint64) []string {
	list := r.pointer(field)
	if list == 0 {
		return nil
	}
	return entries(r, list, r.uint64(list), 8, 8, func(entry uint64) string {
		ref := r.ref(entry)
		if ref.Symbol == "" {
			return r.queueProtocol(ref.Address)
		}
		// Only the name of another binary's protocol is known.
		name := strings.TrimPrefix(ref.Symbol, "__OBJC_PROTOCOL_$_")
		r.file.ImportedProtocols = append(r.file.ImportedProtocols, name)
		return name
	})
}
