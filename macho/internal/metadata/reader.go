package metadata

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/blacktop/go-macho"
	"github.com/blacktop/go-macho/types"
)

// Records can share a list or a name, so a small file could describe a huge
// program. Reading stops at this many bytes of them for each byte of the file.
const workPerByte = 16

var le = binary.LittleEndian

// A reader follows pointers through a binary. Its first error sticks, and from
// then on every pointer reads as nil and every list as empty.
type reader struct {
	data     []byte
	segments []*macho.Segment
	sections []*types.Section
	base     uint64 // the address of the header
	header   uint64 // its size, with the load commands

	// fixup gives the meaning of the raw pointer that is stored at an address.
	fixup func(address, raw uint64) Ref

	protocolNames map[uint64]string
	protocolQueue []uint64

	file   File
	budget *Budget
	work   int64
	err    error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) malformed(format string, args ...any) {
	r.fail(fmt.Errorf("malformed: "+format, args...))
}

func (r *reader) spend(bytes int) {
	if r.work -= int64(bytes); r.work < 0 {
		r.malformed("its records add up to more than %d times its size", workPerByte)
	}
}

// extent gives a range of the file.
func (r *reader) extent(what string, offset, size uint64) []byte {
	if !within(offset, size, uint64(len(r.data))) {
		r.fail(truncated(what))
		return nil
	}
	return r.data[offset : offset+size]
}

// from gives the bytes from an address to the end of its segment, of which
// there must be at least size. After an error it gives nil.
func (r *reader) from(address, size uint64) []byte {
	if r.err != nil {
		return nil
	}
	if address-r.base < r.header { // in a dylib, that is where a nil pointer leads
		r.malformed("a pointer is nil or leads into the header")
		return nil
	}
	for _, s := range r.segments {
		if offset := address - s.Addr; offset < s.Filesz && size <= s.Filesz-offset {
			return r.data[s.Offset+offset : s.Offset+s.Filesz]
		}
	}
	r.malformed("no segment holds the %d bytes at %#x", size, address)
	return nil
}

func (r *reader) uint32(address uint64) uint32 {
	if b := r.from(address, 4); b != nil {
		return le.Uint32(b)
	}
	return 0
}

func (r *reader) uint64(address uint64) uint64 {
	if b := r.from(address, 8); b != nil {
		return le.Uint64(b)
	}
	return 0
}

// ref reads a pointer that may lead to another binary.
func (r *reader) ref(address uint64) Ref {
	raw := r.uint64(address)
	if r.err != nil {
		return Ref{}
	}
	ref := r.fixup(address, raw)
	r.spend(len(ref.Symbol))
	if ref.Symbol != "" && ref.Ordinal < 1 {
		// Flat namespaces and weak definitions bind a binary to its own symbols.
		if own := r.file.Exports.Find(ref.Symbol); own.Address != 0 {
			return own
		}
	}
	return ref
}

// pointer reads a pointer that must be nil or stay in this binary.
func (r *reader) pointer(address uint64) uint64 {
	ref := r.ref(address)
	if ref.Symbol != "" {
		r.malformed("the pointer at %#x leads to another binary", address)
	}
	return ref.Address
}

// cstring copies the string at the start of b.
func (r *reader) cstring(b []byte) string {
	text, _, ended := bytes.Cut(b, []byte{0})
	if !ended {
		r.malformed("a string has no end")
		return ""
	}
	r.spend(len(text))
	return string(text)
}

// text reads the string to which the pointer at an address leads.
func (r *reader) text(address uint64) string { return r.cstring(r.from(r.pointer(address), 1)) }

func (r *reader) name(address uint64) string {
	name := r.text(address)
	if name == "" {
		r.malformed("the name at %#x is empty", address)
	}
	return name
}

// A stream reads the variable-length encodings of the dynamic linker's tables.
type stream struct {
	rest []byte
	bad  bool // a read ran past the end
}

func (s *stream) take(n uint64) []byte {
	if n > uint64(len(s.rest)) {
		s.rest, s.bad = nil, true
		return nil
	}
	taken := s.rest[:n]
	s.rest = s.rest[n:]
	return taken
}

func (s *stream) byte() byte {
	if b := s.take(1); b != nil {
		return b[0]
	}
	return 0
}

// leb reads an unsigned LEB128 number, or skips a signed one.
func (s *stream) leb() (value uint64) {
	for shift := uint64(0); ; shift += 7 {
		b := s.byte()
		value |= uint64(b&0x7f) << shift
		if b < 0x80 {
			return value
		}
	}
}

func (s *stream) cstring() []byte {
	text, rest, ended := bytes.Cut(s.rest, []byte{0})
	s.rest, s.bad = rest, s.bad || !ended
	return text
}
