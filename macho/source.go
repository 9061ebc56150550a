package macho

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/objc/objc/macho/internal/metadata"
)

// archs are the architectures that can be read, in order of preference.
var archs = []string{"arm64", "arm64e", "x86_64", "x86_64h"}

// A source is a Mach-O file of which only the head has been read.
type source struct {
	location
	info   fs.FileInfo
	slices []metadata.Slice
}

func (s *source) slice(arch string) int {
	return slices.IndexFunc(s.slices, func(slice metadata.Slice) bool { return slice.Arch == arch })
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
	var has []string
	for _, slice := range s.slices {
		has = append(has, slice.Arch)
	}
	list := strings.Join(has, ", ")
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
	return s.slices[s.slice(arch)], nil
}

func (s *source) read(arch string, budget *metadata.Budget) (*unit, error) {
	slice, err := s.choose(arch)
	if err != nil {
		return nil, err
	}
	data, err := s.readSlice(slice)
	if err != nil {
		return nil, err
	}
	file, err := metadata.Parse(data, budget)
	switch {
	case errors.Is(err, metadata.ErrDefinitions):
		return nil, fmt.Errorf("%w: the limit is %d in all", err, maxDefinitions)
	case errors.Is(err, metadata.ErrMembers):
		return nil, fmt.Errorf("%w: the limit is %d in all", err, maxMembers)
	case err != nil:
		return nil, err
	}
	return &unit{File: file, Binary: Binary{Path: s.path(), Arch: slice.Arch}}, nil
}

// readSlice reads the file from end to end, since an archive's entry cannot
// seek and has its checksum verified at the end.
func (s *source) readSlice(slice metadata.Slice) ([]byte, error) {
	file, err := s.fsys.Open(s.name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if _, err := io.CopyN(io.Discard, file, slice.Offset); err != nil {
		return nil, err
	}
	data := make([]byte, slice.Size)
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, err
	}
	_, err = io.Copy(io.Discard, file)
	return data, err
}

// A location is a file or folder, on disk or in an archive.
type location struct {
	fsys fs.FS
	root string // the path of fsys, for messages
	name string // within fsys
}

func (l location) path() string { return filepath.Join(l.root, filepath.FromSlash(l.name)) }

// head reads the start of a regular file.
func (l location) head(size int64) (fs.FileInfo, []byte, error) {
	info, err := fs.Stat(l.fsys, l.name)
	if err != nil {
		return nil, nil, err
	}
	if !info.Mode().IsRegular() { // opening a pipe could wait for ever
		return nil, nil, errors.New("not a regular file")
	}
	file, err := l.fsys.Open(l.name)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, size))
	return info, head, err
}

// fileError names the file once, though errors of the file system name it too.
func fileError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &Error{path, err}
}
