package macho

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/objc/objc/macho/internal/metadata"
)

// The architectures and platforms that can be read, in order of preference.
var (
	archs     = []string{"arm64", "arm64e", "x86_64", "x86_64h"}
	platforms = []string{
		"ios", "macos", "ios-simulator", "ios-maccatalyst", "tvos", "tvos-simulator",
		"xros", "xros-simulator", "watchos", "watchos-simulator",
	}
	platformAliases = map[string]string{"maccatalyst": "ios-maccatalyst", "visionos": "xros", "visionos-simulator": "xros-simulator"}
)

var (
	errOtherSystem   = errors.New("not Mach-O but ELF, as for Android or Linux")
	errOtherPlatform = errors.New("built for another platform")
)

// otherFormats are what people give by mistake, by their first bytes.
var otherFormats = []struct{ magic, what string }{
	{"\x1f\x8b", "a gzip archive: unpack it first"},
	{"BZh", "a bzip2 archive: unpack it first"},
	{"\xfd7zXZ", "an xz archive: unpack it first"},
	{"7z\xbc\xaf", "a 7-Zip archive: unpack it first"},
	{"xar!", "an installer package: unpack it first"},
	{"!<thin>\n", "a GNU thin archive, which only names its members: give those"},
	{"--- !tapi", "a text stub, which has only the names of symbols"},
	{"version https://git-lfs", "a Git LFS pointer: run git lfs pull"},
}

// A source is a file of code of which only the heads have been read.
type source struct {
	location
	size   int64
	slices []slice
	static bool
	label  string // its name in reports
}

type slice struct {
	metadata.Slice
	platform string
}

// newSource keeps the slices that are for the platform, or all if that is empty.
// Even with an error it may give a source, which then tells only if it is static.
func newSource(at location, platform string) (*source, error) {
	head, err := at.head(metadata.HeadSize)
	if err != nil {
		return nil, err
	}
	info, err := at.stat()
	if err != nil {
		return nil, err
	}
	all, err := metadata.Slices(head, info.Size())
	if errors.Is(err, metadata.ErrNotMachO) {
		return nil, notMachO(head)
	} else if err != nil {
		return nil, err
	}
	if uint64(info.Size()) > maxBinarySize { // a zip can claim a negative size
		return nil, fmt.Errorf("too large: a binary may have %d GiB", maxBinarySize>>30)
	}

	s := &source{location: at, size: info.Size()}
	var others []string
	for i, found := range all {
		slice := slice{Slice: found}
		// In a zip, a look at a slice unpacks all before it. So the others wait.
		if i == 0 || platform != "" && slices.Contains(archs, found.Arch) {
			if err := s.describe(&slice); err != nil {
				return s, err
			}
		}
		if platform == "" || slice.platform == "" || family(slice.platform) == family(platform) {
			s.slices = append(s.slices, slice)
		} else if !slices.Contains(others, slice.platform) {
			others = append(others, slice.platform)
		}
	}
	if others != nil && commonArch([]*source{s}) == "" {
		return s, fmt.Errorf("%w: %s, not %s", errOtherPlatform, strings.Join(others, " and "), platform)
	}
	return s, nil
}

// family gives one name to platforms that share a process: a Catalyst app loads
// the Mac's libraries too.
func family(platform string) string { return strings.Replace(platform, "ios-maccatalyst", "macos", 1) }

// notMachO says what a file is instead.
func notMachO(head []byte) error {
	const tarMagicOffset = 257
	switch {
	case isELF(head):
		return errOtherSystem
	case metadata.IsBitcode(head):
		return errors.New("unreadable: " + bitcodeAlone)
	case bytes.HasPrefix(head[min(tarMagicOffset, len(head)):], []byte("ustar")):
		return fmt.Errorf("%w but a tar archive: unpack it first", metadata.ErrNotMachO)
	}
	for _, format := range otherFormats {
		if bytes.HasPrefix(head, []byte(format.magic)) {
			return fmt.Errorf("%w but %s", metadata.ErrNotMachO, format.what)
		}
	}
	return metadata.ErrNotMachO
}

func isELF(head []byte) bool { return bytes.HasPrefix(head, []byte("\x7fELF")) }

// describe finds out what a slice is built for, and whether it is static. A static
// library is for whatever its first object file is.
func (s *source) describe(slice *slice) error {
	return s.withSlice(slice.Slice, func(in *bufio.Reader, _ *io.SectionReader) error {
		head, _ := in.Peek(metadata.HeadSize) // reading it in earnest reports any error
		if !metadata.IsArchive(head) {
			head, _ = io.ReadAll(io.LimitReader(in, metadata.CommandsEnd(head)))
			slice.platform, s.static = metadata.Describe(head)
			return nil
		}
		s.static = true
		for archive := metadata.OpenArchive(in, slice.Size); ; {
			_, data, err := archive.Next()
			if err != nil {
				return nil
			}
			if isELF(data) {
				return errOtherSystem
			}
			if found, err := metadata.Slices(data, int64(len(data))); err == nil && found[0].Arch != "" {
				slice.platform, _ = metadata.Describe(data)
				if slice.Arch == "" && len(found) == 1 {
					slice.Arch = found[0].Arch
				}
				return nil
			}
		}
	})
}

// withSlice gives use a stream of the slice, and on disk random access as well.
func (s *source) withSlice(slice metadata.Slice, use func(*bufio.Reader, *io.SectionReader) error) error {
	const bufferSize = 64 << 10
	file, err := s.open()
	if err != nil {
		return err
	}
	defer file.Close()
	if onDisk, ok := file.(*os.File); ok {
		section := io.NewSectionReader(onDisk, slice.Offset, slice.Size)
		return use(bufio.NewReaderSize(section, bufferSize), section)
	}
	if _, err := io.CopyN(io.Discard, file, slice.Offset); err != nil {
		return err
	}
	return use(bufio.NewReaderSize(file, bufferSize), nil)
}

// slice finds an architecture. A static library that does not tell its own, such
// as one of bitcode, may have any.
func (s *source) slice(arch string) int {
	return slices.IndexFunc(s.slices, func(slice slice) bool { return slice.Arch == arch || slice.Arch == "" })
}

// commonArch gives the preferred architecture that all sources have, or "".
func commonArch(sources []*source) string {
	for _, arch := range archs {
		if !slices.ContainsFunc(sources, func(s *source) bool { return s.slice(arch) < 0 }) {
			return arch
		}
	}
	return ""
}

func (s *source) choose(arch string) (metadata.Slice, error) {
	list := strings.Join(convert(s.slices, func(slice slice) string { return slice.Arch }), ", ")
	best := commonArch([]*source{s})
	switch {
	case best == "" && strings.Contains(list, "CPU type"):
		return metadata.Slice{}, fmt.Errorf("no supported architecture: it has %s", list)
	case best == "":
		return metadata.Slice{}, fmt.Errorf("32-bit only (%s): only 64-bit binaries are read", list)
	case arch == "":
		arch = best
	case s.slice(arch) < 0:
		return metadata.Slice{}, fmt.Errorf("no %s slice: it has %s", arch, list)
	}
	slice := s.slices[s.slice(arch)].Slice
	slice.Arch = arch
	return slice, nil
}
