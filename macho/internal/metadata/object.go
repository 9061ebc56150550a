package metadata

import "strings"

// An object file starts at address 0, which would read as nil. So all of its
// addresses are moved up by this much.
const objectBase = 1 << 32

// The size and the types of relocations.
const (
	relocationSize = 8

	relocationUnsigned                       = 0
	armSubtractor, armGOT, armSigned         = 1, 7, 11
	intelGOT, intelSubtractor                = 4, 5
	relocationIsRelative, relocationExternal = 1 << 24, 1 << 27
)

// A relocation is the second word of a relocation_info. The first is its offset.
type relocation uint32

func (w relocation) target() uint64 { return uint64(w & 0xffffff) }
func (w relocation) size() int      { return 1 << (w >> 25 & 3) }
func (w relocation) kind() int      { return int(w >> 28) }

// A relocationIndex finds a section's relocations, which may be in any order.
type relocationIndex struct {
	entries []byte
	first   []uint32 // for each 4 bytes of the section, one more than the index of their first entry
}

// relocationsAt gives the relocation for an address of the current region, and
// the one after it, with which it may form a pair.
func (r *reader) relocationsAt(address uint64) (first, second relocation, found bool) {
	s := r.current
	if s.relocated == nil {
		r.indexRelocations(s)
	}
	offset := address - s.address
	n := uint64(s.relocated.first[offset/4])
	if n == 0 || offset%4 != 0 {
		return 0, 0, false
	}
	entries := s.relocated.entries[(n-1)*relocationSize:]
	if len(entries) >= 2*relocationSize && uint64(le.Uint32(entries[relocationSize:])) == offset {
		second = relocation(le.Uint32(entries[relocationSize+4:]))
	}
	return relocation(le.Uint32(entries[4:])), second, true
}

func (r *reader) indexRelocations(s *region) {
	index := &relocationIndex{r.span("a list of relocations", s.relocations), make([]uint32, s.size/4+1)}
	s.relocated = index
	for n := len(index.entries) / relocationSize; n > 0; n-- {
		offset := uint64(le.Uint32(index.entries[(n-1)*relocationSize:]))
		if offset >= s.size {
			r.malformed("a relocation at %#x in the %d bytes of %s", offset, s.size, s.name)
			return
		}
		if offset%4 == 0 { // no pointer of a record is unaligned
			index.first[offset/4] = uint32(n)
		}
	}
}

// relocated is an object file's fixup.
func (r *reader) relocated(address, raw uint64) Ref {
	w, _, found := r.relocationsAt(address)
	switch {
	case !found && raw == 0:
		return Ref{}
	case !found:
		r.malformed("the pointer at %#x has no relocation", address-objectBase)
	case w.size() != 8 || w&relocationIsRelative != 0:
		r.malformed("the relocation at %#x is not that of a pointer", address-objectBase)
	case w.kind() == relocationUnsigned:
		return r.target(w, raw)
	case w.kind() == armSigned && r.arch == "arm64e":
		return r.target(w, uint64(int32(raw))) // the upper half says how to sign it
	default:
		r.malformed("the pointer at %#x has a relocation of type %d", address-objectBase, w.kind())
	}
	return Ref{}
}

// target adds a relocation's symbol to what the section holds. Without a symbol,
// the section holds the whole address.
func (r *reader) target(w relocation, addend uint64) Ref {
	if w&relocationExternal == 0 {
		return Ref{Address: objectBase + addend}
	}
	entries := r.symbolEntries()
	if count := uint64(len(entries) / symbolSize); w.target() >= count {
		r.malformed("a relocation to symbol %d of %d", w.target(), count)
		return Ref{}
	}
	e := symbolEntry(entries[w.target()*symbolSize:])
	if e.defined() {
		return Ref{Address: r.symbolAddress(e) + addend}
	}
	return Ref{Import: r.imported(r.symbolName(e), FlatLookup, e[6]&symbolWeakReference != 0)}
}

// relative reads a 32-bit offset from its own address. If the offset is to a
// pointer that the linker has yet to make, it gives that pointer's target, and
// sets loaded.
func (r *reader) relative(address uint64) (ref Ref, loaded bool) {
	offset := uint64(int32(r.uint32(address)))
	if r.err != nil {
		return Ref{}, false
	}
	if r.file.Object {
		if w, second, found := r.relocationsAt(address); found {
			return r.relocatedOffset(address, offset, w, second)
		}
	}
	return Ref{Address: address + offset}, false
}

func (r *reader) relocatedOffset(address, offset uint64, w, second relocation) (ref Ref, loaded bool) {
	subtractor, got := armSubtractor, armGOT
	if isIntel(r.arch) {
		subtractor, got = intelSubtractor, intelGOT
	}
	switch {
	case w.size() == 4 && w.kind() == got:
		return r.target(w, 0), true
	case w.size() == 4 && w.kind() == subtractor && second.size() == 4 && second.kind() == relocationUnsigned:
		// The linker stores the second symbol, less the first, plus the offset.
		if ref = r.target(second, offset); ref.Symbol == "" {
			ref.Address += address - r.target(w, 0).Address
		}
		return ref, false
	}
	r.malformed("the offset at %#x has a relocation of type %d", address-objectBase, w.kind())
	return Ref{}, false
}

// readGlobals finds the symbols by which other object files reach the classes.
func (r *reader) readGlobals() {
	f := &r.file
	wanted := make(map[uint64]bool, len(f.Classes))
	for _, c := range f.Classes {
		wanted[c.Address] = true
		if c.Descriptor != 0 {
			wanted[c.Descriptor] = true
		}
	}
	for rest := r.symbolEntries(); len(rest) > 0 && r.err == nil; rest = rest[symbolSize:] {
		e := symbolEntry(rest)
		if !e.defined() || !e.external() {
			continue
		}
		// A weak definition, such as a protocol, is in every file that uses it. Names
		// in source get a "_", so one that starts with "l" is the linker's own.
		f.Referable = f.Referable || e[6]&symbolWeakDefinition == 0 && !strings.HasPrefix(r.symbolName(e), "l")
		if address := r.symbolAddress(e); wanted[address] {
			f.Globals = append(f.Globals, Symbol{r.symbolName(e), address})
		}
	}
}
