package macho

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
)

const maxLinks = 16 // symbolic links on the way to one entry

var errTooManyEntries = fmt.Errorf("too many entries: the limit is %d", maxEntries)

// A zipEntry is a file or folder of a zip, which is read in place so that its
// names never reach the disk.
type zipEntry struct {
	parent    *zipEntry
	children  map[string]*zipEntry // nil unless it is a folder
	file      *zip.File
	ambiguous bool // the zip has two different files of this name
}

// absent is where a path leads that names nothing.
var absent = new(zipEntry)

// openZip gives the top folder of a zip.
func openZip(file io.ReaderAt, size int64) (*zipEntry, error) {
	if size > maxTotalSize {
		return nil, fmt.Errorf("too large: an archive may have %d GiB", maxTotalSize>>30)
	}
	counter := &entryCounter{ReaderAt: file, counting: true}
	archive, err := zip.NewReader(counter, size)
	counter.counting = false
	switch {
	case errors.Is(err, errTooManyEntries) || archive != nil && len(archive.File) > maxEntries:
		return nil, errTooManyEntries
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return nil, fmt.Errorf("a truncated or damaged archive: %w", err)
	}
	top, count := &zipEntry{children: map[string]*zipEntry{}}, 0
	for _, file := range archive.File {
		if len(file.Name) > maxEntryName {
			return nil, fmt.Errorf("an entry's name is longer than %d bytes", maxEntryName)
		}
		if count += top.add(file); count > maxEntries { // folders need not be listed
			return nil, errTooManyEntries
		}
	}
	return top, nil
}

// An entryCounter stops package zip, which has no limit of its own, before it has
// built a record for each of millions of entries.
type entryCounter struct {
	io.ReaderAt
	counting bool
	entries  int
}

func (c *entryCounter) ReadAt(p []byte, offset int64) (int, error) {
	n, err := c.ReaderAt.ReadAt(p, offset)
	if !c.counting {
		return n, err
	}
	// The count in the closing record refuses an honest zip at once. It need not
	// be true, so the entries' own signatures are counted as well.
	const closingRecord, entry = "PK\x06\x06", "PK\x01\x02"
	claimsMore := n >= 40 && bytes.HasPrefix(p, []byte(closingRecord)) && binary.LittleEndian.Uint64(p[32:]) > maxEntries
	if c.entries += bytes.Count(p[:n], []byte(entry)); claimsMore || c.entries > maxEntries+maxEntries/100 {
		return 0, errTooManyEntries
	}
	return n, err
}

// add puts a file below e, and tells how many entries that made.
func (e *zipEntry) add(file *zip.File) (added int) {
	name := strings.ReplaceAll(file.Name, `\`, "/") // as some tools on Windows write them
	for element := range strings.FieldsFuncSeq(path.Clean("/"+name), func(r rune) bool { return r == '/' }) {
		if e.children == nil {
			e.children = map[string]*zipEntry{}
		}
		if e.children[element] == nil {
			e.children[element] = &zipEntry{parent: e}
			added++
		}
		e = e.children[element]
	}
	if !strings.HasSuffix(name, "/") && !file.Mode().IsDir() {
		e.ambiguous = e.ambiguous || e.file != nil && (e.file.CRC32 != file.CRC32 || e.file.UncompressedSize64 != file.UncompressedSize64)
		e.file = file
	} else if e.children == nil {
		e.children = map[string]*zipEntry{}
	}
	return added
}

// find follows a path, and any symbolic links on it that stay in the zip.
func (e *zipEntry) find(name string) *zipEntry {
	if e == absent {
		return absent
	}
	rest := strings.Split(name, "/")
	for links := 0; len(rest) > 0; {
		element, next := rest[0], e
		if rest = rest[1:]; element == ".." {
			next = e.parent
		} else if element != "." && element != "" {
			next = e.children[element]
		}
		switch {
		case next == nil:
			return absent
		case next.children != nil || next.file.Mode()&fs.ModeSymlink == 0:
			e = next
			continue
		}
		target, err := next.linkTarget()
		if links++; err != nil || links > maxLinks || path.IsAbs(target) {
			return absent
		}
		rest = append(strings.Split(target, "/"), rest...)
	}
	return e
}

func (e *zipEntry) linkTarget() (string, error) {
	file, err := e.open()
	if err != nil {
		return "", err
	}
	defer file.Close()
	target, err := io.ReadAll(io.LimitReader(file, maxEntryName))
	return string(target), err
}

func (e *zipEntry) stat() (fs.FileInfo, error) {
	switch {
	case e == absent:
		return nil, fs.ErrNotExist
	case e.children != nil:
		return (&zip.FileHeader{Name: "/"}).FileInfo(), nil
	}
	return e.file.FileInfo(), nil
}

func (e *zipEntry) open() (io.ReadCloser, error) {
	const encrypted = 1
	switch {
	case e.ambiguous:
		return nil, errors.New("the archive has two different files of this name")
	case e.file.Flags&encrypted != 0:
		return nil, errors.New("the archive has a password: unpack it first")
	}
	return e.file.Open()
}
