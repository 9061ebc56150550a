package metadata

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/blacktop/go-macho/pkg/fixupchains"
	"github.com/blacktop/go-macho/types"
)

// readBinds runs the classic bind opcodes. go-macho's GetBindInfo trusts their
// segment indexes and repeat counts, and drops the library ordinals.
func (r *reader) readBinds(opcodes []byte) {
	var (
		binds            []bind
		imports          []Import
		s                = stream{rest: opcodes}
		symbol           string
		weak             bool
		ordinal          int64
		address, pending uint64
	)
	defer func() { r.useBinds(binds, imports) }()
	for len(s.rest) > 0 && r.err == nil {
		b := s.byte()
		immediate, skip := uint64(b&types.BIND_IMMEDIATE_MASK), uint64(0)
		switch b & types.BIND_OPCODE_MASK {
		case types.BIND_OPCODE_DONE:
			return
		case types.BIND_OPCODE_SET_DYLIB_ORDINAL_IMM:
			ordinal = int64(immediate)
		case types.BIND_OPCODE_SET_DYLIB_ORDINAL_ULEB:
			ordinal = int64(s.leb())
		case types.BIND_OPCODE_SET_DYLIB_SPECIAL_IMM:
			ordinal = int64(int8(b<<4) >> 4)
		case types.BIND_OPCODE_SET_SYMBOL_TRAILING_FLAGS_IMM:
			symbol, weak = string(s.cstring()), immediate&types.BIND_SYMBOL_FLAGS_WEAK_IMPORT != 0
		case types.BIND_OPCODE_SET_TYPE_IMM:
		case types.BIND_OPCODE_SET_ADDEND_SLEB:
			s.leb()
		case types.BIND_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB:
			if immediate >= uint64(len(r.segments)) {
				r.malformed("a bind in segment %d of %d", immediate, len(r.segments))
				return
			}
			address = r.segments[immediate].address + s.leb()
		case types.BIND_OPCODE_ADD_ADDR_ULEB:
			address += s.leb()
		case types.BIND_OPCODE_DO_BIND:
			pending = 1
		case types.BIND_OPCODE_DO_BIND_ADD_ADDR_ULEB:
			pending, skip = 1, s.leb()
		case types.BIND_OPCODE_DO_BIND_ADD_ADDR_IMM_SCALED:
			pending, skip = 1, immediate*8
		case types.BIND_OPCODE_DO_BIND_ULEB_TIMES_SKIPPING_ULEB:
			pending, skip = s.leb(), s.leb()
		case types.BIND_OPCODE_THREADED:
			r.fail(errors.New("unsupported: threaded binds, the arm64e format from before chained fixups"))
		default:
			r.malformed("bind opcode %#x", b)
		}
		for ; pending > 0 && r.err == nil; pending-- {
			r.spend(8 * workPerByte) // no more binds than the file has room for
			if next := r.imported(symbol, ordinal, weak); len(imports) == 0 || imports[len(imports)-1] != next {
				imports = append(imports, next)
			}
			if symbol != "__objc_empty_cache" { // every class has this, and it is never read
				binds = append(binds, bind{address, len(imports) - 1})
			}
			address += 8 + skip
		}
	}
	if s.bad {
		r.malformed("the bind table ends inside an opcode")
	}
}

// A bind is a slot that the dynamic linker fills, and the index of its import.
type bind struct {
	address uint64
	index   int
}

func (r *reader) useBinds(binds []bind, imports []Import) {
	slices.SortFunc(binds, func(a, b bind) int { return cmp.Compare(a.address, b.address) })
	r.plainPointers = true
	r.fixup = func(address, raw uint64) Ref {
		if raw == 0 { // as a bound slot is
			if i, bound := slices.BinarySearchFunc(binds, address, func(b bind, address uint64) int { return cmp.Compare(b.address, address) }); bound {
				return Ref{Import: imports[binds[i].index]}
			}
		}
		return Ref{Address: raw}
	}
}

// readChains prepares to decode chained pointers one at a time, with no walk of
// the chains. go-macho's own parser allocates whatever the counts claim.
func (r *reader) readChains(table []byte) {
	var chains fixupchains.DyldChainedFixups
	header := &chains.DyldChainedFixupsHeader
	if _, err := binary.Decode(table, le, header); err != nil {
		r.malformed("the fixup table has no header")
		return
	}
	if header.FixupsVersion != 0 || header.SymbolsFormat != fixupchains.DC_SFORMAT_UNCOMPRESSED {
		r.fail(fmt.Errorf("unsupported: chained fixups of version %d with symbol format %d", header.FixupsVersion, header.SymbolsFormat))
		return
	}
	chains.PointerFormat = r.pointerFormat(table, uint64(header.StartsOffset))

	r.fixup = func(_, raw uint64) Ref {
		if raw == 0 {
			return Ref{}
		}
		if offset, ok := chains.IsRebase(raw, r.base); ok {
			return Ref{Address: r.base + offset}
		}
		var index uint64
		switch chains.PointerFormat {
		case fixupchains.DYLD_CHAINED_PTR_64, fixupchains.DYLD_CHAINED_PTR_64_OFFSET:
			index = fixupchains.DyldChainedPtr64Bind{Pointer: raw}.Ordinal()
		case fixupchains.DYLD_CHAINED_PTR_ARM64E, fixupchains.DYLD_CHAINED_PTR_ARM64E_USERLAND:
			index = fixupchains.DyldChainedPtrArm64eBind{Pointer: raw}.Ordinal()
		case fixupchains.DYLD_CHAINED_PTR_ARM64E_USERLAND24:
			index = fixupchains.DyldChainedPtrArm64eBind24{Pointer: raw}.Ordinal()
		default:
			r.fail(fmt.Errorf("unsupported: chained pointer format %d", uint16(chains.PointerFormat)))
			return Ref{}
		}
		return Ref{Import: r.chainedImport(table, header, index)}
	}
}

// pointerFormat gives the format that all segments with fixups share.
func (r *reader) pointerFormat(table []byte, starts uint64) (format fixupchains.DCPtrKind) {
	count := uint64(r.field(table, starts))
	for i := uint64(0); i < count && r.err == nil; i++ {
		offset := uint64(r.field(table, starts+4+4*i))
		if offset == 0 {
			continue
		}
		next := fixupchains.DCPtrKind(r.field(table, starts+offset+4) >> 16) // after the page size
		if format != 0 && next != format {
			r.malformed("its segments differ in pointer format")
		}
		format = next
	}
	return format
}

func (r *reader) chainedImport(table []byte, header *fixupchains.DyldChainedFixupsHeader, index uint64) Import {
	if index >= uint64(header.ImportsCount) {
		r.malformed("a pointer to import %d of %d", index, header.ImportsCount)
		return Import{}
	}
	var name, ordinal, ordinals uint32 // the bit above the ordinal marks a weak import
	switch imports := uint64(header.ImportsOffset); header.ImportsFormat {
	case fixupchains.DC_IMPORT, fixupchains.DC_IMPORT_ADDEND:
		entry := r.field(table, imports+index*4*uint64(header.ImportsFormat)) // 4 or 8 bytes each
		name, ordinal, ordinals = entry>>9, entry&0x1ff, 1<<8
	case fixupchains.DC_IMPORT_ADDEND64:
		entry := imports + index*16
		name, ordinal, ordinals = r.field(table, entry+4), r.field(table, entry)&0x1ffff, 1<<16
	default:
		r.malformed("import format %d", header.ImportsFormat)
	}
	weak := ordinal&ordinals != 0
	ordinal &^= ordinals
	// Only the top 15 values are negative. go-macho's LibOrdinal takes the top
	// half to be, which loses every library after the 127th.
	library := int64(ordinal)
	if ordinal > ordinals-16 {
		library -= int64(ordinals)
	}
	start := min(uint64(header.SymbolsOffset)+uint64(name), uint64(len(table)))
	return r.imported(r.cstring(table[start:]), library, weak)
}

func (r *reader) field(table []byte, offset uint64) uint32 {
	if !within(offset, 4, uint64(len(table))) {
		r.malformed("an offset leads out of the fixup table")
		return 0
	}
	return le.Uint32(table[offset:])
}
