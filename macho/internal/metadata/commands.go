package metadata

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/blacktop/go-macho/types"
)

const (
	maxCommandBytes = 1 << 20
	maxSegments     = 255
	maxSections     = 1024

	segmentCommandSize, sectionHeaderSize = 72, 80
)

// minCommandSize has the size of the fixed part of each command that is read.
var minCommandSize = map[types.LoadCmd]int{
	types.LC_SEGMENT_64: segmentCommandSize, types.LC_SYMTAB: 24, types.LC_ROUTINES_64: 16,
	types.LC_ID_DYLIB: 24, types.LC_LOAD_DYLIB: 24, types.LC_LOAD_WEAK_DYLIB: 24, types.LC_REEXPORT_DYLIB: 24,
	types.LC_LOAD_UPWARD_DYLIB: 24, types.LC_LAZY_LOAD_DYLIB: 24,
	types.LC_DYLD_INFO: 48, types.LC_DYLD_INFO_ONLY: 48, types.LC_DYLD_CHAINED_FIXUPS: 16, types.LC_DYLD_EXPORTS_TRIE: 16,
	types.LC_ENCRYPTION_INFO_64: 20, types.LC_BUILD_VERSION: 12,
}

// readHeader refuses what is neither an object file nor a linked 64-bit binary.
func (r *reader) readHeader() (count uint32, commands []byte) {
	header := r.extent("the header", 0, types.FileHeaderSize64)
	if header == nil {
		return 0, nil
	}
	kind, flags := types.HeaderFileType(le.Uint32(header[12:])), types.HeaderFlag(le.Uint32(header[24:]))
	count, size := le.Uint32(header[16:]), uint64(le.Uint32(header[20:]))
	switch {
	case types.Magic(le.Uint32(header)) != types.Magic64:
		r.malformed("the slice is not 64-bit little-endian Mach-O")
	case kind == types.MH_DSYM:
		r.fail(errors.New("debug symbols only: give the binary that they describe"))
	case kind != types.MH_EXECUTE && kind != types.MH_DYLIB && kind != types.MH_BUNDLE && kind != types.MH_OBJECT:
		r.fail(fmt.Errorf("not an executable, a dylib, a bundle or an object file (Mach-O type %d)", uint32(kind)))
	case flags&types.DylibInCache != 0:
		r.fail(errors.New("taken from the dyld shared cache, which keeps part of its metadata"))
	case !within(types.FileHeaderSize64, size, r.input.size):
		r.fail(truncated("the list of load commands"))
	case size > maxCommandBytes:
		r.fail(fmt.Errorf("too large: more than %d bytes of load commands", maxCommandBytes))
	case count == 0 && kind != types.MH_OBJECT || uint64(count) > size/8:
		r.malformed("%d load commands in %d bytes", count, size)
	}
	r.arch = archName(le, header[4:])
	r.file.Executable, r.file.Object = kind == types.MH_EXECUTE, kind == types.MH_OBJECT
	r.header = types.FileHeaderSize64 + size
	return count, r.extent("the list of load commands", types.FileHeaderSize64, size)
}

// commands reads the header, and yields each load command that is long enough
// for its kind. go-macho's own parser trusts the counts in them, and decodes all
// symbols and relocations, which costs more than the rest of the work.
func (r *reader) commands() iter.Seq2[types.LoadCmd, []byte] {
	return func(yield func(types.LoadCmd, []byte) bool) {
		count, rest := r.readHeader()
		for i := uint32(0); i < count && r.err == nil; i++ {
			if len(rest) < 8 {
				r.malformed("it has no load command %d", i+1)
				return
			}
			kind, size := types.LoadCmd(le.Uint32(rest)), uint64(le.Uint32(rest[4:]))
			if size < uint64(max(8, minCommandSize[kind])) || size > uint64(len(rest)) {
				r.malformed("load command %d has %d bytes", i+1, size)
				return
			}
			if !yield(kind, rest[:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

func (r *reader) readCommands() {
	var readFixups func() // put off until the segments and the libraries are known
	var exports span
	for kind, c := range r.commands() {
		switch kind {
		case types.LC_SEGMENT_64:
			r.addSegment(c)
		case types.LC_SYMTAB:
			r.symbols.entries, r.symbols.names = spanAt(c[8:]), spanAt(c[16:])
			r.symbols.entries.size *= symbolSize
		case types.LC_ROUTINES_64:
			r.file.Initializers = append(r.file.Initializers, Symbol{Address: le.Uint64(c[8:])})
		case types.LC_ENCRYPTION_INFO_64:
			if le.Uint32(c[16:]) != 0 {
				r.fail(errors.New("encrypted by the App Store: give a build from before it was submitted"))
			}
		case types.LC_ID_DYLIB:
			r.file.InstallName = r.libraryName(c)
		case types.LC_LOAD_DYLIB, types.LC_LOAD_WEAK_DYLIB:
			r.addLibrary(c, useFlags(c))
		case types.LC_REEXPORT_DYLIB:
			r.addLibrary(c, types.DYLIB_USE_REEXPORT)
		case types.LC_LOAD_UPWARD_DYLIB:
			r.addLibrary(c, types.DYLIB_USE_UPWARD)
		case types.LC_LAZY_LOAD_DYLIB:
			r.addLibrary(c, types.DYLIB_USE_DELAYED_INIT)
		case types.LC_DYLD_EXPORTS_TRIE:
			exports = spanAt(c[8:])
		case types.LC_DYLD_INFO, types.LC_DYLD_INFO_ONLY:
			exports = spanAt(c[40:])
			readFixups = func() { r.readBinds(r.span("the bind table", spanAt(c[16:]))) }
		case types.LC_DYLD_CHAINED_FIXUPS:
			readFixups = func() { r.readChains(r.span("the fixup table", spanAt(c[8:]))) }
		default:
			r.readPlatform(kind, c)
		}
	}
	if r.file.Object {
		r.base, r.header, r.fixup = 0, objectBase, r.relocated
		return
	}
	if len(r.segments) == 0 {
		r.malformed("0 segments")
	}
	r.readExports(exports)
	if readFixups != nil && r.err == nil {
		readFixups()
	}
}

// spanAt decodes an offset and a size.
func spanAt(b []byte) span { return span{uint64(le.Uint32(b)), uint64(le.Uint32(b[4:]))} }

// fixedName cuts the padding off the name of a segment or a section.
func fixedName(b []byte) []byte {
	name, _, _ := bytes.Cut(b[:16], []byte{0})
	return name
}

func (r *reader) addSegment(c []byte) {
	segment := region{name: fixedName(c[8:]), address: le.Uint64(c[24:]), span: span{le.Uint64(c[40:]), le.Uint64(c[48:])}}
	count, headers := uint64(le.Uint32(c[64:])), c[segmentCommandSize:]
	switch {
	case !within(segment.offset, segment.size, r.input.size):
		r.fail(truncated("segment " + string(segment.name)))
	case len(r.segments) == maxSegments:
		r.malformed("more than %d segments", maxSegments)
	case count > uint64(len(headers))/sectionHeaderSize:
		r.malformed("%d sections in a command of %d bytes", count, len(c))
	}
	if r.err != nil {
		return
	}
	if segment.offset == 0 && segment.size > 0 {
		r.base = segment.address
	}
	r.segments = append(r.segments, segment)

	r.sections = slices.Grow(r.sections, int(count))
	for i := range count {
		h := headers[i*sectionHeaderSize:]
		section := region{
			name: fixedName(h), address: le.Uint64(h[32:]), span: span{uint64(le.Uint32(h[48:])), le.Uint64(h[40:])},
			kind: h[64], relocations: spanAt(h[56:]),
		}
		section.relocations.size *= relocationSize
		if r.file.Object {
			section.address += objectBase
		}
		if section.kind != zeroFill && section.kind != largeZeroFill && section.kind != threadZeroFill && section.size > 0 {
			r.sections = append(r.sections, section)
			r.file.HasSwift = r.file.HasSwift || bytes.HasPrefix(section.name, []byte("__swift"))
		}
	}
	if len(r.sections) > maxSections {
		r.malformed("more than %d sections", maxSections)
	}
}

// useFlags reads the newer form of the command, which has a marker in the place
// of the time stamp and flags after the versions.
func useFlags(c []byte) types.DylibUseFlags {
	if len(c) >= 28 && le.Uint32(c[8:]) == 28 && le.Uint32(c[12:]) == types.DYLIB_USE_MARKER {
		return types.DylibUseFlags(le.Uint32(c[24:]))
	}
	return 0
}

func (r *reader) libraryName(c []byte) string {
	return r.cstring(c[min(uint64(le.Uint32(c[8:])), uint64(len(c))):])
}

func (r *reader) addLibrary(c []byte, flags types.DylibUseFlags) {
	reexport := flags&types.DYLIB_USE_REEXPORT != 0
	r.file.Libraries = append(r.file.Libraries, Library{
		Name:     r.libraryName(c),
		Reexport: reexport,
		Upward:   flags&types.DYLIB_USE_UPWARD != 0,
		Delayed:  flags&types.DYLIB_USE_DELAYED_INIT != 0 && !reexport, // dyld never delays a re-export
	})
}

// imported checks an import, so that its ordinal can index Libraries.
func (r *reader) imported(symbol string, ordinal int64, weak bool) Import {
	if symbol == "" || ordinal < types.BIND_SPECIAL_DYLIB_WEAK_LOOKUP || ordinal > int64(len(r.file.Libraries)) {
		r.malformed("an import of %q from library %d of %d", symbol, ordinal, len(r.file.Libraries))
		return Import{}
	}
	return Import{symbol, int(ordinal), weak}
}
