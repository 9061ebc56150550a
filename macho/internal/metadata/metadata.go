// Package metadata reads the Objective-C records of one Mach-O binary or object
// file. It knows nothing of the runtime, and trusts no count, offset or pointer.
package metadata

// A File is what one slice of a binary declares. It keeps no reference to the
// bytes that it was read from.
type File struct {
	Executable  bool
	Object      bool // it has yet to be linked
	HasSwift    bool
	Platform    string // empty if the file does not say
	InstallName string
	Libraries   []Library // library ordinal n is Libraries[n-1]
	Exports     Exports

	Classes    []Class    // __objc_classlist, then the Swift classes that have only stubs
	Categories []Category // __objc_catlist, then __objc_catlist2
	Protocols  []Protocol // __objc_protolist, then any that it leaves out

	ImportedProtocols []string // adopted here and defined elsewhere

	NonLazyClasses    []uint64   // __objc_nlclslist, as addresses
	NonLazyCategories []Category // __objc_nlcatlist
	Initializers      []Symbol   // in the order of their calls

	UnreadStubs int // entries of __objc_stublist whose classes were not found

	// Flat has the file's own addresses that it reaches through the flat
	// namespace, where a binary that loads earlier can take their place.
	Flat map[uint64]string

	// Of an object file alone.
	Globals   []Symbol // those of its classes
	Referable bool     // it has a symbol for which a linker would take it from an archive
}

func (f *File) noteFlat(address uint64, symbol string) {
	if f.Flat == nil {
		f.Flat = map[uint64]string{}
	}
	f.Flat[address] = symbol
}

// A Library is one that a binary links.
type Library struct {
	Name                      string
	Reexport, Upward, Delayed bool
}

// An Import is a symbol that the dynamic linker looks up.
type Import struct {
	Symbol  string
	Ordinal int  // a library ordinal; below 1, the symbol names no library
	Weak    bool // it may be absent
}

// FlatLookup is the ordinal of a symbol that any binary may supply.
const FlatLookup = -2

// A Ref is a pointer. The zero Ref is nil.
type Ref struct {
	Address uint64 // in this binary, if Symbol is empty
	Import
}

// Members are the lists that classes and categories have in common.
type Members struct {
	Methods, ClassMethods       []string // selectors
	Properties, ClassProperties []Property
	Protocols                   []string
}

// A Property is a declared property.
type Property struct{ Name, Attributes string }

// A Class is a class_t with its metaclass and their ro.
type Class struct {
	Address            uint64
	Name               string
	Super              Ref
	Root               bool
	ForbidAssociations bool
	Unlisted           bool   // in __objc_nlclslist alone
	Swift              bool   // of Swift's stable ABI
	Stub               bool   // its Address is that of a stub
	Descriptor         uint64 // by which Swift subclasses may refer to it
	Members
}

// A Category is a category_t.
type Category struct {
	Address uint64
	Name    string
	Class   Ref
	Members
}

// A Protocol is a protocol_t. Its Members hold the required methods.
type Protocol struct {
	Name                    string
	Optional, OptionalClass []string
	Members
}

// A Budget is how much more may be read, over all the binaries of a program.
type Budget struct {
	Definitions int // classes, categories, protocols and initializers
	Members     int // entries of their lists
}

// Parse reads a slice or a member of an archive, and charges it to the budget. It
// shows each method list to onMethods, if that is not nil, as soon as it is read.
func Parse(input Input, budget *Budget, onMethods func(selectors []string)) (*File, error) {
	r := &reader{input: input, budget: budget, onMethods: onMethods, work: workPerByte * int64(input.size)}
	r.readCommands()
	r.readLists()
	r.readInitializers()
	if r.file.Object {
		r.readGlobals()
	}
	if r.err != nil {
		return nil, r.err
	}
	file := r.file // a copy, so that the reader and its data can be collected
	return &file, nil
}
