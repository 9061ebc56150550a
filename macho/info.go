package macho

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"howett.net/plist"
)

const (
	maxPlistSize = 4 << 20

	// Package plist recurses without a limit, and checks for cycles in quadratic time.
	maxPlistContainers = 50_000
)

// An infoPlist is the keys of an Info.plist that lead to a binary.
type infoPlist struct {
	CFBundleExecutable string
	AvailableLibraries []xcLibrary
}

// An xcLibrary is one build in an .xcframework.
type xcLibrary struct {
	LibraryIdentifier, LibraryPath              string
	SupportedPlatform, SupportedPlatformVariant string
}

func (l xcLibrary) platform() string {
	return strings.TrimSuffix(l.SupportedPlatform+"-"+l.SupportedPlatformVariant, "-")
}

// readInfo reads a bundle's Info.plist, given the folder of its binary. A bundle
// need not have one.
func readInfo(bundle, folder location) (info infoPlist, err error) {
	for _, at := range []location{bundle.join("Contents/Info.plist"), folder.join("Resources/Info.plist"), bundle.join("Info.plist")} {
		data, err := at.head(maxPlistSize + 1)
		if errors.Is(err, fs.ErrNotExist) || err != nil && !at.isFile() {
			continue
		}
		if err == nil {
			err = decodePlist(data, &info)
		}
		if err != nil {
			return infoPlist{}, at.fail(err)
		}
		break
	}
	return info, nil
}

var xmlDeclaration = regexp.MustCompile(`^\s*<\?xml[^>]*>`)

func decodePlist(data []byte, info *infoPlist) (err error) {
	if len(data) > maxPlistSize {
		return fmt.Errorf("too large: a property list may have %d MiB", maxPlistSize>>20)
	}
	defer func() { // package plist passes on its own runtime errors
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a damaged property list: %v", cause)
		}
	}()
	// Package plist reads XML in UTF-8 alone, and only if it claims to be that.
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return err
	}
	data = data[len(xmlDeclaration.Find(data)):]
	if containers(data) > maxPlistContainers {
		return fmt.Errorf("too large: a property list may have %d arrays and dictionaries", maxPlistContainers)
	}
	if _, err := plist.Unmarshal(data, info); err != nil {
		return fmt.Errorf("a damaged property list: %w", err)
	}
	return nil
}

// containers is at least the depth to which a property list can nest.
func containers(data []byte) (count uint64) {
	const trailerSize = 32
	if bytes.HasPrefix(data, []byte("bplist")) && len(data) >= trailerSize {
		return binary.BigEndian.Uint64(data[len(data)-trailerSize+8:]) // all of its objects
	}
	for _, opening := range []string{"(", "{", "array", "dict", "plist"} {
		count += uint64(bytes.Count(data, []byte(opening)))
	}
	return count
}
