// Package metadata reads the Objective-C records of one Mach-O binary. It knows
// nothing of the runtime, and trusts no count, offset or pointer in the file.
package metadata

// A File is what one slice of a binary declares. It keeps no reference to the
// bytes that it was read from.
type File struct {
	Executable  bool
	InstallName string
	Libraries   []Library // library ordinal n is Libraries[n-1]
	Exports     Exports

	Classes    []Class    // __objc_classlist
	Categories []Category // __objc_catlist, then __objc_catlist2
	Protocols  []Protocol // __objc_protolist, then any that it leaves out

	ImportedProtocols []string // adopted here and defined elsewhere

	NonLazyClasses    []uint64   // __objc_nlclslist, as addresses
	NonLazyCategories []Category // __objc_nlcatlist
}

// A Library is one that a binary links.
type Library struct {
	Name     string
	Reexport bool
	Late     bool // upward, lazy or delayed: it is not initialized before the binary
}

// An Import is a symbol that the dynamic linker looks up.
type Import struct {
	Symbol  string
	Ordinal int // a library ordinal; below 1, the symbol names no library
}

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
	Unlisted           bool // in __objc_nlclslist alone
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
	Definitions int // classes, categories and protocols
	Members     int // entries of their lists
}

// Parse reads a slice that [Slices] found, and charges it to the budget.
func Parse(data []byte, budget *Budget) (*File, error) {
	r := &reader{data: data, budget: budget, work: workPerByte * int64(len(data))}
	r.readCommands()
	if r.err == nil {
		r.readLists()
	}
	if r.err != nil {
		return nil, r.err
	}
	file := r.file // a copy, so that the reader and its data can be collected
	return &file, nil
}
