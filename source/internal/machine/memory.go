package machine

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/objc/objc"
	"github.com/objc/objc/source/internal/types"
)

// An address is made up, and is the same in every run:
//
//	bits 48-63  how often the slot's offsets have been used up
//	bits 45-47  static, stack or heap, for the reader of a %p
//	bits 22-44  the slot, which holds one Region at a time
//	bits  0-21  an offset
//
// Each new region of a slot starts past the last one, so no address is used
// twice, and a pointer to something that has gone is always found out.
const (
	offsetBits = 22
	slotMask   = 1<<23 - 1
	firstSlot  = 1 << 10
	quarantine = 1 << 12 // slots of the heap wait this long, and can still say what they held
)

// MaxMemory is the most that a program can have allocated at once, in bytes.
const MaxMemory = 1 << 30

// regionCost is roughly what Go spends on a region and its object, beside the data.
const regionCost = 256

// A Kind says what a Region holds.
type Kind uint8

// The kinds of region.
const (
	Static  Kind = iota // a global variable, a literal, or a handle such as a Method
	Local               // a variable or a temporary
	Malloc              //
	Counted             // an instance
	Lasting             // a class, or an instance that is never deallocated
)

var kindBits = [...]Word{Local: 1 << 45, Malloc: 3 << 45, Counted: 3 << 45, Lasting: 0}

// A Region is one allocation.
type Region struct {
	base     Word
	data     []byte // empty once it is freed
	writable Word   // len(data), or 0 if it is constant

	Object *objc.Object
	Value  any    // what the library or the machine keeps beside the bytes
	Name   string // of a variable, or of the class of an instance that has been freed
	Kind   Kind

	freed   bool
	owners  int32 // of a Local: its scope, and the blocks that share it
	strong  []int // where a Local holds strong references
	size    int
	charged int
}

// Address returns the address of the region's first byte.
func (r *Region) Address() Word { return r.base }

type memory struct {
	regions  []*Region // by slot
	locals   []*Region // free, and reused at once
	heap     []*Region // free, the oldest first
	used     int
	handles  map[any]Word
	cStrings map[string]Word
}

func newMemory() memory {
	regions, nothing := make([]*Region, firstSlot, 2*firstSlot), new(Region)
	for i := range regions {
		regions[i] = nothing
	}
	return memory{regions: regions, handles: map[any]Word{}, cStrings: map[string]Word{}}
}

// Reserve fails unless the program may have so many more bytes.
func (m *Machine) Reserve(size Word) {
	if size > MaxMemory || m.used+int(size) > MaxMemory {
		m.Fail("out of memory: a program can have %d MB", MaxMemory>>20)
	}
}

// Charge says how many bytes the region's Value now takes.
func (m *Machine) Charge(r *Region, size int) {
	m.used += size - r.charged
	r.charged = size
	m.Reserve(0)
}

// Allocate returns a zeroed region.
func (m *Machine) Allocate(kind Kind, size Word) *Region {
	m.Reserve(size)
	m.used += int(size) + regionCost
	var r *Region
	switch n := len(m.locals); {
	case size > 1<<(offsetBits-1):
	case kind == Local && n > 0:
		r, m.locals = m.locals[n-1], m.locals[:n-1]
	case kind != Static && kind != Lasting && len(m.heap) > quarantine:
		r, m.heap = m.heap[0], m.heap[1:]
	}
	if r == nil {
		r = m.newSlots(size)
	} else if step := Word(types.RoundUp(r.size+32, 16)); r.base%(1<<offsetBits)+step+size < 1<<offsetBits {
		r.base += step
	} else {
		r.base = r.base>>offsetBits<<offsetBits + 1<<48
	}
	data := r.data
	if Word(cap(data)) < size {
		data = make([]byte, size)
	} else {
		data = data[:size]
		clear(data)
	}
	*r = Region{base: r.base&^(7<<45) | kindBits[kind], data: data, writable: size, size: int(size), Kind: kind, owners: 1}
	return r
}

func (m *Machine) newSlots(size Word) *Region {
	slot := Word(len(m.regions))
	r := &Region{base: slot<<offsetBits + (slot*0x130)&0xfff0}
	for range (size+1<<16)>>offsetBits + 1 {
		m.regions = append(m.regions, r)
	}
	if len(m.regions) > slotMask {
		m.Fail("out of memory: the program has used up its addresses")
	}
	return r
}

// Grow makes a region at least so large, if its slot has the room.
func (m *Machine) Grow(r *Region, size int) {
	if more := size - r.size; more > 0 && r.base%(1<<offsetBits)+Word(size) < 1<<(offsetBits-1) {
		m.Reserve(Word(more))
		r.data, r.size, r.writable = append(r.data, make([]byte, more)...), size, Word(size)
		m.used += more
	}
}

// Free ends a region.
func (m *Machine) Free(r *Region) {
	m.used -= r.size + regionCost + r.charged
	if r.data = r.data[:0]; cap(r.data) > 1024 {
		r.data = nil
	}
	r.writable, r.Object, r.Value, r.freed = 0, nil, nil, true
	switch {
	case r.size > 1<<(offsetBits-1): // it may fill several slots
	case r.Kind == Local:
		m.locals = append(m.locals, r)
	default:
		m.heap = append(m.heap, r)
	}
}

// slot returns the region that is now in an address's slot.
func (m *memory) slot(address Word) *Region {
	if i := address >> offsetBits & slotMask; i < Word(len(m.regions)) {
		return m.regions[i]
	}
	return m.regions[0]
}

// RegionAt returns the live region that starts at an address, or nil.
func (m *Machine) RegionAt(address Word) *Region {
	if r := m.slot(address); r.base == address && !r.freed && address != 0 {
		return r
	}
	return nil
}

// Containing returns the live region that holds an address, or nil.
func (m *Machine) Containing(address Word) *Region {
	if r := m.slot(address); address-r.base < Word(len(r.data)) {
		return r
	}
	return nil
}

// Explain says what a bad address points at.
func (m *Machine) Explain(address Word) string {
	r := m.slot(address)
	what := [...]string{Static: "static data", Local: "a local variable", Malloc: "a block from malloc", Counted: "an object", Lasting: "an object"}[r.Kind]
	if r.Name != "" && r.Kind <= Local {
		what = "'" + r.Name + "'"
	}
	switch offset := int64(address - r.base); {
	case address < 4096:
		return fmt.Sprintf("%#x is a null pointer, or a number that is no address", address)
	case r.base == 0:
		return fmt.Sprintf("%#x is a stray pointer", address)
	case r.freed && r.Kind == Counted && offset >= 0 && offset <= int64(r.size):
		return fmt.Sprintf("%#x was an instance of %s, which has been deallocated", address, r.Name)
	case r.freed && r.Kind == Local && offset >= 0 && offset <= int64(r.size):
		return fmt.Sprintf("%#x was %s, whose scope has ended", address, what)
	case r.freed && offset >= 0 && offset <= int64(r.size):
		return fmt.Sprintf("%#x has been freed", address)
	case offset < -16 || r.freed:
		return fmt.Sprintf("%#x is a stray pointer, or points at something that has been freed", address)
	case r.size == 0 || offset == 0:
		return fmt.Sprintf("%#x is %s, of %d bytes", address, what, r.size)
	default:
		return fmt.Sprintf("%#x is at offset %d of %s, which has %d bytes", address, offset, what, r.size)
	}
}

func (m *Machine) badAccess(s *Site, verb string, address, size Word) {
	if r := m.Containing(address); r != nil && r.writable == 0 && verb == "write" {
		m.failAt(s, "bad access: cannot write to %#x, which is a string literal or other constant", address)
	}
	m.failAt(s, "bad access: cannot %s %d bytes: %s", verb, size, m.Explain(address))
}

// Bytes returns memory to be read.
func (m *Machine) Bytes(address, size Word) []byte { return m.reading(m.site, address, size) }

// Writable returns memory to be written.
func (m *Machine) Writable(address, size Word) []byte { return m.writing(m.site, address, size) }

func (m *Machine) reading(s *Site, address, size Word) []byte {
	r := m.slot(address)
	if offset, n := address-r.base, Word(len(r.data)); offset < n && size <= n-offset {
		return r.data[offset : offset+size]
	}
	if size > 0 {
		m.badAccess(s, "read", address, size)
	}
	return nil
}

func (m *Machine) writing(s *Site, address, size Word) []byte {
	r := m.slot(address)
	if offset := address - r.base; offset < r.writable && size <= r.writable-offset {
		return r.data[offset : offset+size]
	}
	if size > 0 {
		m.badAccess(s, "write", address, size)
	}
	return nil
}

// word is reading for the commonest size.
func (m *Machine) word(s *Site, address Word) Word {
	r := m.slot(address)
	if offset := address - r.base; offset < Word(len(r.data)) {
		if rest := r.data[offset:]; len(rest) >= 8 {
			return binary.LittleEndian.Uint64(rest)
		}
	}
	m.badAccess(s, "read", address, 8)
	return 0
}

// Load reads a value. That of an aggregate is its address.
func (m *Machine) Load(t *types.Type, address Word) Word {
	if t.IsAggregate() {
		return address
	}
	return Decode(t.Kind, m.Bytes(address, Word(t.Size())))
}

// Store writes a value, with no counting.
func (m *Machine) Store(t *types.Type, address, value Word) {
	if size := Word(t.Size()); t.IsAggregate() {
		copy(m.Writable(address, size), m.Bytes(value, size))
	} else {
		Encode(t.Kind, m.Writable(address, size), value)
	}
}

// Decode returns the scalar that b holds.
func Decode(k types.Kind, b []byte) Word {
	switch k {
	case types.Int:
		return Word(int32(binary.LittleEndian.Uint32(b)))
	case types.Bool, types.Char, types.UChar, types.Void:
		return types.Wrap(k, Word(b[0]))
	case types.Short, types.UShort:
		return types.Wrap(k, Word(binary.LittleEndian.Uint16(b)))
	case types.UInt:
		return Word(binary.LittleEndian.Uint32(b))
	case types.Float:
		return math.Float64bits(float64(math.Float32frombits(binary.LittleEndian.Uint32(b))))
	}
	return binary.LittleEndian.Uint64(b)
}

// Encode puts a scalar in b.
func Encode(k types.Kind, b []byte, w Word) {
	switch k {
	case types.Int, types.UInt:
		binary.LittleEndian.PutUint32(b, uint32(w))
	case types.Bool, types.Char, types.UChar, types.Void:
		b[0] = byte(w)
	case types.Short, types.UShort:
		binary.LittleEndian.PutUint16(b, uint16(w))
	case types.Float:
		binary.LittleEndian.PutUint32(b, math.Float32bits(float32(math.Float64frombits(w))))
	default:
		binary.LittleEndian.PutUint64(b, w)
	}
}

// CString reads a string that ends in NUL.
func (m *Machine) CString(address Word) string { return string(m.CBytes(address, math.MaxUint64)) }

// CBytes returns the bytes before a NUL, or limit of them if that is fewer.
func (m *Machine) CBytes(address, limit Word) []byte {
	if limit == 0 {
		return nil
	}
	m.Bytes(address, 1)
	r := m.slot(address)
	rest := r.data[address-r.base:]
	rest = rest[:min(limit, Word(len(rest)))]
	if n := bytes.IndexByte(rest, 0); n >= 0 {
		return rest[:n]
	} else if Word(len(rest)) < limit {
		m.Fail("bad access: the string has no NUL at its end: %s", m.Explain(address))
	}
	return rest
}

// NewCString copies text into a new region.
func (m *Machine) NewCString(kind Kind, text string) *Region {
	r := m.Allocate(kind, Word(len(text)+1))
	copy(r.data, text)
	return r
}

// Literal returns the one constant C string with this text.
func (m *Machine) Literal(text string) Word {
	address, ok := m.cStrings[text]
	if !ok {
		r := m.NewCString(Static, text)
		address, r.writable = r.base, 0
		m.cStrings[text] = address
	}
	return address
}

// Handle returns the one opaque pointer that stands for a Go value.
func (m *Machine) Handle(value any) Word {
	address, ok := m.handles[value]
	if !ok {
		r := m.Allocate(Static, 0)
		address, r.Value = r.base, value
		m.handles[value] = address
	}
	return address
}

// ValueAt returns the Value of the region that starts at an address, if it is a T.
func ValueAt[T any](m *Machine, address Word) (value T, ok bool) {
	if r := m.slot(address); r.base == address {
		value, ok = r.Value.(T)
	}
	return value, ok
}

// Size returns how many bytes the region has.
func (r *Region) Size() Word { return Word(r.size) }
