package metadata

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/blacktop/go-macho/types"
)

// HeadSize is how much of the start of a file [Slices] needs.
const HeadSize = 1024

// A Java class file has the magic number of a universal binary, and then a
// version of 45 or more where the count would be.
const maxSlices = 30

// ErrNotMachO means that a file has no Mach-O magic number.
var ErrNotMachO = errors.New("not a Mach-O file")

// A Slice is the part of a file that is for one architecture.
type Slice struct {
	Arch         string // empty for an archive that is not universal: only its members tell
	Offset, Size int64
}

// Slices lists the architectures of a file, given its head and its size.
// go-macho's NewFatFile would parse every slice in full, used or not.
func Slices(head []byte, size int64) ([]Slice, error) {
	if IsArchive(head) {
		return []Slice{{Size: size}}, nil
	}
	if len(head) < 4 {
		return nil, ErrNotMachO
	}
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if magic := types.Magic(order.Uint32(head)); magic == types.Magic32 || magic == types.Magic64 {
			if len(head) < types.FileHeaderSize64 {
				return nil, truncated("the header")
			}
			return []Slice{{archName(order, head[4:]), 0, size}}, nil
		}
	}
	switch types.Magic(binary.BigEndian.Uint32(head)) {
	case types.MagicFat:
		return universalSlices(head, uint64(size), false)
	case types.MagicFat64:
		return universalSlices(head, uint64(size), true)
	}
	return nil, ErrNotMachO
}

func universalSlices(head []byte, fileSize uint64, wide bool) ([]Slice, error) {
	be := binary.BigEndian
	if len(head) < 8 {
		return nil, truncated("the header")
	}
	count, entrySize := be.Uint32(head[4:]), 20
	if wide {
		entrySize = 32
	}
	if count == 0 || count > maxSlices {
		return nil, ErrNotMachO
	}
	if len(head) < 8+int(count)*entrySize {
		return nil, truncated("the header")
	}
	slices := make([]Slice, count)
	for i := range slices {
		entry := head[8+i*entrySize:]
		arch, offset, size := archName(be, entry), uint64(be.Uint32(entry[8:])), uint64(be.Uint32(entry[12:]))
		if wide {
			offset, size = be.Uint64(entry[8:]), be.Uint64(entry[16:])
		}
		if !within(offset, size, fileSize) {
			return nil, truncated("the " + arch + " slice")
		}
		slices[i] = Slice{arch, int64(offset), int64(size)}
	}
	return slices, nil
}

// archName names the CPU type and subtype at the start of b as Apple's tools do.
func archName(order binary.ByteOrder, b []byte) string {
	cpu, subtype := types.CPU(order.Uint32(b)), types.CPUSubtype(order.Uint32(b[4:]))&types.CpuSubtypeMask
	switch {
	case cpu == types.CPUArm64 && subtype == types.CPUSubtypeArm64E:
		return "arm64e"
	case cpu == types.CPUArm64:
		return "arm64"
	case cpu == types.CPUAmd64 && subtype == types.CPUSubtypeX86_64H:
		return "x86_64h"
	case cpu == types.CPUAmd64:
		return "x86_64"
	case cpu == types.CPUArm6432:
		return "arm64_32"
	case cpu == types.CPUArm:
		return "arm"
	case cpu == types.CPUI386:
		return "i386"
	case cpu == types.CPUPpc:
		return "ppc"
	}
	return fmt.Sprintf("CPU type %#x", uint32(cpu))
}

func truncated(what string) error {
	return fmt.Errorf("truncated: %s runs past the end of the file", what)
}

// within reports whether size bytes at offset end by limit, without overflow.
func within(offset, size, limit uint64) bool { return offset <= limit && size <= limit-offset }
