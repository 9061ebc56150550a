package metadata

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
)

// Records can share a list or a name, so a small file could describe a huge
// program. Reading stops at this many bytes of them for each byte of the file.
const workPerByte = 16

var le = binary.LittleEndian

// A reader follows pointers through a binary. Its first error sticks, and from
// then on every pointer reads as nil and every list as empty.
type reader struct {
	input   Input
	fetched uint64 // how many bytes of it have been asked for
	arch    string

	segments, sections []region
	current            *region // the one that was read last
	symbols            symbolTable

	base   uint64 // the address of the header
	header uint64 // its size, with the load commands

	// fixup gives the meaning of the raw pointer that is stored at an address of
	// the current region. It is nil in a binary that has no table of fixups.
	fixup func(address, raw uint64) Ref

	plainPointers bool // any pointer that is not zero is an address, so most need no fixup

	onMethods func(selectors []string)

	// A copy of __objc_methname, which all the names in it share.
	names        string
	namesAddress uint64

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
	if r.fixup == nil {
		r.fail(errors.New("unsupported: it has neither bind opcodes nor chained fixups"))
	}
	if r.err != nil {
		return Ref{}
	}
	ref := r.fixup(address, raw)
	if ref.Symbol == "" {
		return ref
	}
	r.spend(len(ref.Symbol))
	if ref.Ordinal < 1 {
		// Flat namespaces and weak definitions bind a binary to its own symbols.
		if own := r.file.Exports.Find(ref.Symbol); own.Address != 0 {
			if ref.Ordinal == FlatLookup {
				r.file.noteFlat(own.Address, ref.Symbol)
			}
			return own
		}
	}
	return ref
}

// near reads a 32-bit offset that must stay in this binary.
func (r *reader) near(address uint64) uint64 {
	ref, loaded := r.relative(address)
	if ref.Symbol != "" || loaded {
		r.malformed("the offset at %#x leads to another binary", address)
	}
	return ref.Address
}

// pointer reads a pointer that must be nil or stay in this binary.
func (r *reader) pointer(address uint64) uint64 {
	if r.plainPointers {
		if raw := r.uint64(address); raw != 0 {
			return raw
		}
	}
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
func (r *reader) text(address uint64) string {
	target := r.pointer(address)
	if offset := target - r.namesAddress; offset < uint64(len(r.names)) && r.err == nil {
		if end := strings.IndexByte(r.names[offset:], 0); end >= 0 {
			r.spend(end)
			return r.names[offset:][:end]
		}
	}
	return r.cstring(r.from(target, 1))
}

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
