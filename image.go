package objc

import "slices"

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

	// Links are the libraries that the image links, in link order. Among the
	// images of one Load they decide the order, as [LoadGroups] tells. They load
	// nothing by themselves.
	Links []Library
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

// A ProtocolDef declares a protocol. Of several with one name, the first that
// a runtime sees is the one that it keeps.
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

func (d *ClassDef) members() memberDefs {
	all := memberDefs{d.Methods, d.ClassMethods, d.Properties, d.ClassProperties, d.Protocols}
	for _, e := range d.Extensions {
		all = all.join(memberDefs(e))
	}
	return all.spelledOut(d.Load, d.Initialize)
}

func (d *CategoryDef) members() memberDefs {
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

func (m memberDefs) hasLoad() bool {
	return slices.ContainsFunc(m.ClassMethods, func(d MethodDef) bool { return d.sel == SelLoad.Sel().sel })
}

// concat appends without writing into a, which may belong to an image.
func concat[T any](a, b []T) []T { return append(slices.Clip(a), b...) }
