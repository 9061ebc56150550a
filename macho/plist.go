package macho

import (
	"bytes"
	"encoding/xml"
	"unicode/utf16"
)

// plistString gives a top-level string of an XML or binary property list, or ""
// if the list has none or cannot be read.
func plistString(plist []byte, key string) string {
	if bytes.HasPrefix(plist, []byte("bplist00")) {
		return binaryPlist(plist).lookup(key)
	}
	var root struct {
		Dict struct {
			Items []struct {
				XMLName xml.Name
				Text    string `xml:",chardata"`
			} `xml:",any"`
		} `xml:"dict"`
	}
	if xml.Unmarshal(plist, &root) != nil {
		return ""
	}
	for items := root.Dict.Items; len(items) >= 2; items = items[2:] {
		if items[0].Text == key && items[1].XMLName.Local == "string" {
			return items[1].Text
		}
	}
	return ""
}

// A binaryPlist is objects, a table of their offsets, and a 32-byte trailer.
type binaryPlist []byte

const (
	plistASCII, plistUTF16, plistDict = 0x5, 0x6, 0xd
	maxPlistString                    = 255 // a file name at most
)

// number reads a big-endian number. What lies outside the list reads as zero.
func (p binaryPlist) number(offset, size uint64) (n uint64) {
	for i := offset; i-offset < min(size, 8) && i < uint64(len(p)); i++ {
		n = n<<8 | uint64(p[i])
	}
	return n
}

func (p binaryPlist) trailer(offset, size uint64) uint64 {
	return p.number(uint64(len(p))-32+offset, size)
}

// object gives the kind of an object, its length and the offset of its contents.
func (p binaryPlist) object(index uint64) (kind, length, contents uint64) {
	offsetSize, table := p.trailer(6, 1), p.trailer(24, 8)
	start := p.number(table+index*offsetSize, offsetSize)
	marker := p.number(start, 1)
	if marker&0xf != 0xf {
		return marker >> 4, marker & 0xf, start + 1
	}
	size := uint64(1) << (p.number(start+1, 1) & 0xf) // a longer length follows as an integer
	return marker >> 4, p.number(start+2, size), start + 2 + size
}

func (p binaryPlist) text(index uint64) string {
	kind, length, contents := p.object(index)
	if kind != plistASCII && kind != plistUTF16 || length > maxPlistString {
		return ""
	}
	size := 1 + kind - plistASCII
	units := make([]uint16, length)
	for i := range length {
		units[i] = uint16(p.number(contents+i*size, size))
	}
	return string(utf16.Decode(units))
}

func (p binaryPlist) lookup(key string) string {
	refSize := p.trailer(7, 1)
	kind, count, keys := p.object(p.trailer(16, 8))
	if kind != plistDict || count > uint64(len(p)) {
		return ""
	}
	for i := range count { // the keys come first, and then as many values
		index := p.number(keys+i*refSize, refSize)
		if _, length, _ := p.object(index); length == uint64(len(key)) && p.text(index) == key {
			return p.text(p.number(keys+(count+i)*refSize, refSize))
		}
	}
	return ""
}
