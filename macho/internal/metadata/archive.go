package metadata

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

const (
	archiveMagic     = "!<arch>\n"
	memberHeaderSize = 60
	maxMemberName    = 4096
)

// IsArchive reports whether a file or a slice starts as a static archive does.
func IsArchive(head []byte) bool { return bytes.HasPrefix(head, []byte(archiveMagic)) }

// IsBitcode reports whether a file is LLVM bitcode, bare or in Apple's wrapper.
func IsBitcode(head []byte) bool {
	return bytes.HasPrefix(head, []byte("BC\xc0\xde")) || bytes.HasPrefix(head, []byte("\xde\xc0\x17\x0b"))
}

// An Archive reads the members of a static archive in turn, in BSD's format or
// in GNU's. It needs room for one member at a time.
type Archive struct {
	in        *bufio.Reader
	left      int64
	buffer    []byte
	longNames string // GNU's table of them
}

// OpenArchive starts on size bytes for which [IsArchive] holds.
func OpenArchive(in *bufio.Reader, size int64) *Archive {
	n, _ := in.Discard(len(archiveMagic)) // the next read meets any error again
	return &Archive{in: in, left: size - int64(n)}
}

// Next gives the next member, bar the archive's own tables, or [io.EOF] after
// the last. The data is valid until the next call.
func (a *Archive) Next() (name string, data []byte, err error) {
	for a.left > 0 {
		header, err := a.read(memberHeaderSize, "the header of a member")
		if err != nil {
			return "", nil, err
		}
		name = strings.TrimRight(string(header[:16]), " ")
		size, err := strconv.ParseUint(string(bytes.TrimRight(header[48:58], " ")), 10, 63)
		if err != nil || string(header[58:]) != "`\n" {
			return "", nil, errors.New("malformed: the header of a member is damaged")
		}
		if data, err = a.read(int64(size), "a member"); err != nil {
			return "", nil, err
		}
		if size%2 == 1 && a.left > 0 {
			a.left--
			a.in.Discard(1) // the next read meets any error again
		}
		switch name {
		case "/", "/SYM64/":
		case "//":
			a.longNames = string(data)
		default:
			if name, data, err = a.fullName(name, data); !strings.HasPrefix(name, "__.SYMDEF") {
				return name, data, err
			}
		}
	}
	return "", nil, io.EOF
}

func (a *Archive) read(size int64, what string) ([]byte, error) {
	if size > a.left {
		return nil, truncated(what)
	}
	a.left -= size
	a.buffer = slices.Grow(a.buffer[:0], int(size))[:size]
	_, err := io.ReadFull(a.in, a.buffer)
	if err == io.EOF { // Next keeps that one for the proper end
		err = io.ErrUnexpectedEOF
	}
	return a.buffer, err
}

// fullName finds a name that is too long for the header. BSD's "#1/N" takes the
// first N bytes of the data, and GNU's "/N" is an offset in the table.
func (a *Archive) fullName(field string, data []byte) (name string, rest []byte, err error) {
	number, bsd := strings.CutPrefix(field, "#1/")
	if !bsd {
		var gnu bool
		if number, gnu = strings.CutPrefix(field, "/"); !gnu {
			return strings.TrimSuffix(field, "/"), data, nil
		}
	}
	switch n, err := strconv.Atoi(number); {
	case err != nil || n < 0:
	case bsd && n <= min(len(data), maxMemberName):
		return string(bytes.TrimRight(data[:n], "\x00")), data[n:], nil
	case !bsd && n < len(a.longNames):
		if name, _, ended := strings.Cut(a.longNames[n:min(n+maxMemberName, len(a.longNames))], "/\n"); ended {
			return name, data, nil
		}
	}
	return "", nil, fmt.Errorf("malformed: a member has the name %q", field)
}
