package metadata

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/blacktop/go-macho"
	"github.com/blacktop/go-macho/types"
)

const (
	maxCommandBytes = 1 << 20
	maxSegments     = 255
)

// go-macho is shown these commands alone: it writes to the log on meeting an
// unknown one, and would decode the symbol table and the code signature.
var neededCommands = []types.LoadCmd{
	types.LC_SEGMENT_64, types.LC_ID_DYLIB, types.LC_ENCRYPTION_INFO_64,
	types.LC_LOAD_DYLIB, types.LC_LOAD_WEAK_DYLIB, types.LC_REEXPORT_DYLIB,
	types.LC_LOAD_UPWARD_DYLIB, types.LC_LAZY_LOAD_DYLIB,
	types.LC_DYLD_INFO, types.LC_DYLD_INFO_ONLY, types.LC_DYLD_CHAINED_FIXUPS, types.LC_DYLD_EXPORTS_TRIE,
}

// checkHeader refuses what is not a linked 64-bit binary.
func checkHeader(data []byte) error {
	switch {
	case isArchive(data):
		return errArchive
	case len(data) < types.FileHeaderSize64:
		return truncated("the header")
	case types.Magic(le.Uint32(data)) != types.Magic64:
		return errors.New("malformed: the slice is not 64-bit little-endian Mach-O")
	}
	switch kind := types.HeaderFileType(le.Uint32(data[12:])); kind {
	case types.MH_EXECUTE, types.MH_DYLIB, types.MH_BUNDLE:
	case types.MH_OBJECT:
		return errors.New("an object file: give the binary that it is linked into")
	case types.MH_DSYM:
		return errors.New("debug symbols only: give the binary that they describe")
	default:
		return fmt.Errorf("not an executable, a dylib or a bundle (Mach-O type %d)", uint32(kind))
	}
	count, size, flags := le.Uint32(data[16:]), le.Uint32(data[20:]), types.HeaderFlag(le.Uint32(data[24:]))
	switch {
	case flags&types.DylibInCache != 0:
		return errors.New("taken from the dyld shared cache, which keeps part of its metadata")
	case !within(types.FileHeaderSize64, uint64(size), uint64(len(data))):
		return truncated("the list of load commands")
	case size > maxCommandBytes:
		return fmt.Errorf("too large: more than %d bytes of load commands", maxCommandBytes)
	case count == 0 || count > size/8:
		return fmt.Errorf("malformed: %d load commands in %d bytes", count, size)
	}
	return nil
}

func (r *reader) readCommands() {
	if r.fail(checkHeader(r.data)); r.err != nil {
		return
	}
	f, err := macho.NewFile(bytes.NewReader(r.data), macho.FileConfig{
		LoadIncluding: neededCommands,
		// A linked binary has no section relocations, and go-macho would
		// allocate as many as each section claims. It gets none to read.
		CacheReader: types.NewCustomSectionReader(bytes.NewReader(nil), nil, 0, 0),
	})
	if err != nil {
		r.malformed("%w", err)
		return
	}
	r.file.Executable = f.Type == types.MH_EXECUTE
	r.sections, r.header = f.Sections, types.FileHeaderSize64+uint64(f.SizeCommands)
	if r.readSegments(f.Segments()); r.err != nil {
		return
	}

	var readFixups func() // put off until the libraries are known
	readDyldInfo := func(info *macho.DyldInfo) {
		r.readExports(info.ExportOff, info.ExportSize)
		readFixups = func() { r.readBinds(r.extent("the bind table", uint64(info.BindOff), uint64(info.BindSize))) }
	}
	for _, load := range f.Loads {
		switch l := load.(type) {
		case *macho.EncryptionInfo64:
			if l.CryptID != 0 {
				r.fail(errors.New("encrypted by the App Store: give a build from before it was submitted"))
			}
		case *macho.IDDylib:
			r.file.InstallName = l.Name
		case *macho.LoadDylib:
			r.addLibrary(l.Name, l.Flags)
		case *macho.WeakDylib:
			r.addLibrary(l.Name, l.Flags)
		case *macho.ReExportDylib:
			r.addLibrary(l.Name, types.DYLIB_USE_REEXPORT)
		case *macho.UpwardDylib:
			r.addLibrary(l.Name, types.DYLIB_USE_UPWARD)
		case *macho.LazyLoadDylib:
			r.addLibrary(l.Name, types.DYLIB_USE_DELAYED_INIT)
		case *macho.DyldExportsTrie:
			r.readExports(l.Offset, l.Size)
		case *macho.DyldInfo:
			readDyldInfo(l)
		case *macho.DyldInfoOnly:
			readDyldInfo(&l.DyldInfo)
		case *macho.DyldChainedFixups:
			readFixups = func() { r.readChains(r.extent("the fixup table", uint64(l.Offset), uint64(l.Size))) }
		}
	}

	// A binary with no pointer to follow needs no fixups.
	r.fixup = func(uint64, uint64) Ref {
		r.fail(errors.New("unsupported: it has neither bind opcodes nor chained fixups"))
		return Ref{}
	}
	if readFixups != nil {
		readFixups()
	}
}

func (r *reader) readSegments(segments []*macho.Segment) {
	if len(segments) == 0 || len(segments) > maxSegments {
		r.malformed("%d segments", len(segments))
		return
	}
	for _, s := range segments {
		r.extent("segment "+s.Name, s.Offset, s.Filesz)
		if s.Offset == 0 && s.Filesz > 0 {
			r.base = s.Addr
		}
	}
	r.segments = segments
}

func (r *reader) addLibrary(name string, flags types.DylibUseFlags) {
	r.file.Libraries = append(r.file.Libraries, Library{
		Name:     name,
		Reexport: flags&types.DYLIB_USE_REEXPORT != 0,
		Late:     flags&(types.DYLIB_USE_UPWARD|types.DYLIB_USE_DELAYED_INIT) != 0,
	})
}

// imported checks an import, so that its ordinal can index Libraries.
func (r *reader) imported(symbol string, ordinal int64) Import {
	if symbol == "" || ordinal < types.BIND_SPECIAL_DYLIB_WEAK_LOOKUP || ordinal > int64(len(r.file.Libraries)) {
		r.malformed("an import of %q from library %d of %d", symbol, ordinal, len(r.file.Libraries))
		return Import{}
	}
	return Import{symbol, int(ordinal)}
}
