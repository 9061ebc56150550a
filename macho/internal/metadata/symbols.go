package metadata

import "strings"

// The size, types and flags of the entries of the symbol table.
const (
	symbolSize = 16

	symbolDebug, symbolTypeMask, symbolExternal = 0xe0, 0x0e, 0x01
	symbolInSection                             = 0x0e
	symbolWeakReference, symbolWeakDefinition   = 0x40, 0x80
)

// A Symbol is a name for an address. A stripped binary may have lost the name,
// and an import has no address.
type Symbol struct {
	Name    string
	Address uint64
}

// A symbolTable is fetched only if it is needed, which in most linked binaries
// it is not.
type symbolTable struct {
	entries, names         span
	entryBytes, namesBytes []byte
}

// A symbolEntry is an nlist_64.
type symbolEntry []byte

func (e symbolEntry) defined() bool {
	return e[4]&symbolDebug == 0 && e[4]&symbolTypeMask == symbolInSection
}
func (e symbolEntry) external() bool { return e[4]&symbolExternal != 0 }
func (e symbolEntry) value() uint64  { return le.Uint64(e[8:]) }

func (r *reader) symbolEntries() []byte {
	t := &r.symbols
	if t.entryBytes == nil {
		t.entryBytes, t.namesBytes = r.span("the symbol table", t.entries), r.span("the string table", t.names)
	}
	return t.entryBytes
}

func (r *reader) symbolName(e symbolEntry) string {
	names := r.symbols.namesBytes
	return r.cstring(names[min(uint64(le.Uint32(e)), uint64(len(names))):])
}

func (r *reader) symbolAddress(e symbolEntry) uint64 {
	if r.file.Object {
		return objectBase + e.value()
	}
	return e.value()
}

// readInitializers follows dyld: the function of ld's -init is first, then come
// the sections of pointers, and then those of offsets.
func (r *reader) readInitializers() {
	f := &r.file
	for _, list := range [...]struct {
		kind byte
		size uint64
	}{{initializerPointers, 8}, {initializerOffsets, 4}} {
		for i := range r.sections {
			s := &r.sections[i]
			for offset := uint64(0); s.kind == list.kind && offset < s.size && r.define(); offset += list.size {
				f.Initializers = append(f.Initializers, r.initializer(list.kind, s.address+offset))
			}
		}
	}
	if len(f.Initializers) == 0 {
		return
	}

	names := map[uint64]string{}
	for _, initializer := range f.Initializers {
		names[initializer.Address] = ""
	}
	for rest := r.symbolEntries(); len(rest) > 0 && r.err == nil; rest = rest[symbolSize:] {
		e := symbolEntry(rest)
		if known, wanted := names[r.symbolAddress(e)]; wanted && known == "" && e.defined() {
			// The assembler's own labels, such as ltmp0, share a function's address.
			if name := r.symbolName(e); !strings.HasPrefix(name, "ltmp") {
				names[r.symbolAddress(e)] = name
			}
		}
	}
	for i := range f.Initializers {
		if s := &f.Initializers[i]; s.Name == "" {
			s.Name = names[s.Address]
			if f.Object {
				s.Address -= objectBase
			}
		}
	}
}

func (r *reader) initializer(kind byte, address uint64) Symbol {
	switch {
	case kind == initializerOffsets:
		return Symbol{Address: r.base + uint64(r.uint32(address))}
	case r.fixup == nil: // an old binary, whose pointers are plain
		return Symbol{Address: r.uint64(address)}
	}
	ref := r.ref(address)
	return Symbol{ref.Symbol, ref.Address}
}
