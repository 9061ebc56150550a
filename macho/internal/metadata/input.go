package metadata

import "io"

// An Input is the bytes of one slice, or of one member of an archive.
type Input struct {
	data []byte
	file io.ReaderAt // nil if the bytes are in data
	size uint64
}

// InMemory is an Input that has been read.
func InMemory(data []byte) Input { return Input{data: data, size: uint64(len(data))} }

// OnDisk is an Input of which only the needed parts will be read. Most of a
// binary is code and symbols.
func OnDisk(file *io.SectionReader) Input { return Input{file: file, size: uint64(file.Size())} }

// A span is a range of the input.
type span struct{ offset, size uint64 }

// The types of section that matter here.
const (
	zeroFill, largeZeroFill, threadZeroFill = 0x1, 0xc, 0x12
	initializerPointers, initializerOffsets = 0x9, 0x16
)

// A region is a segment or a section. Its bytes are fetched at their first use.
type region struct {
	name    []byte
	address uint64
	span
	data []byte

	// Of a section alone.
	kind        byte
	relocations span
	relocated   *relocationIndex // in an object file
}

func (s *region) is(name string) bool { return string(s.name) == name }

func (s *region) holds(address, size uint64) bool {
	offset := address - s.address
	return offset < s.size && size <= s.size-offset
}

func (r *reader) span(what string, s span) []byte { return r.extent(what, s.offset, s.size) }

// extent gives a range of the file, or nil after an error.
func (r *reader) extent(what string, offset, size uint64) []byte {
	if !within(offset, size, r.input.size) {
		r.fail(truncated(what))
	} else if r.fetched += size; r.fetched > 4*r.input.size {
		r.malformed("its sections and tables overlap")
	}
	if r.err != nil {
		return nil
	}
	if r.input.file == nil {
		return r.input.data[offset : offset+size]
	}
	data := make([]byte, size)
	if n, err := r.input.file.ReadAt(data, int64(offset)); n < len(data) {
		r.fail(err)
		return nil
	}
	return data
}

// from gives the bytes from an address to the end of its region, of which there
// must be at least size, and leaves that region in r.current. After an error it
// gives nil.
func (r *reader) from(address, size uint64) []byte {
	if s := r.current; s == nil || !s.holds(address, size) || r.err != nil {
		if !r.enter(address, size) {
			return nil
		}
	}
	return r.current.data[address-r.current.address:]
}

func (r *reader) enter(address, size uint64) bool {
	if r.err != nil {
		return false
	}
	if address-r.base < r.header { // in a dylib, that is where a nil pointer leads
		r.malformed("a pointer is nil or leads into the header")
		return false
	}
	s := holder(r.sections, address, size)
	if s == nil && !r.file.Object {
		s = holder(r.segments, address, size)
	}
	if s == nil {
		r.malformed("no segment holds the %d bytes at %#x", size, address)
		return false
	}
	if s.data == nil {
		if s.data = r.span("a section", s.span); s.data == nil {
			return false
		}
		if s.is("__objc_methname") {
			r.names, r.namesAddress = string(s.data), s.address
		}
	}
	r.current = s
	return true
}

func holder(regions []region, address, size uint64) *region {
	for i := range regions {
		if regions[i].holds(address, size) {
			return &regions[i]
		}
	}
	return nil
}
