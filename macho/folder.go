package macho

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/objc/objc/macho/internal/metadata"
)

// foldersWithoutCode says what each is, and what to give instead.
var foldersWithoutCode = map[string]string{
	".dsym":        "debug symbols only: give the binary that they describe",
	".xcodeproj":   "an Xcode project: give the app or the library that it builds",
	".xcworkspace": "an Xcode workspace: give the app or the library that it builds",
	".playground":  "a Swift playground, which has no binary",
	".xcresult":    "Xcode's results of a build or a test, which have no binary",
	".xcassets":    "an asset catalog, which has no binary",
	".swiftmodule": "the interface of a Swift module: give its framework or library",
	".doccarchive": "documentation, which has no binary",
}

var (
	libraryExtensions = []string{".a", ".o", ".dylib"}
	maybeBinary       = []string{"", ".so", ".bundle", ".node"}
	sourceExtensions  = []string{".m", ".mm", ".swift"}
	packedExtensions  = []string{".zip", ".ipa", ".tar", ".gz", ".tgz", ".bz2", ".tbz", ".xz", ".7z", ".dmg", ".pkg"}
)

// A survey is what a plain folder holds, at any depth, in the order of names.
type survey struct {
	apps, libraries []location
	packed, sources []location
	withoutCode     []location
}

// addFolder takes an app if the folder has one, and otherwise all its libraries.
// An .ipa and an .xcarchive are such folders too.
func (f *finder) addFolder(folder location) error {
	var found survey
	if err := f.survey(folder, &found, nil); err != nil {
		return err
	}
	if len(found.apps) > 1 {
		return folder.failf("%s with %d apps, which never share a process: give one of %s", kindOfFolder(folder), len(found.apps), someNames(found.apps))
	}
	if len(found.apps) == 1 {
		for _, other := range slices.Concat(found.libraries, found.packed) {
			if !isSwiftRuntime(other.name()) {
				f.skip(other, "outside "+found.apps[0].name()+", which has its own code")
			}
		}
		return f.add(found.apps[0], named)
	}

	before, skipped := len(f.sources)+f.repeats, len(f.skipped)
	for _, library := range found.libraries {
		if err := f.add(library, gathered); err != nil {
			return err
		}
	}
	if len(f.sources)+f.repeats == before {
		return folder.failf("%s with no binary to read: %s", kindOfFolder(folder), found.describe(folder, f.skipped[skipped:]))
	}
	f.skipPacked(found.packed)
	if len(found.sources) > 0 {
		f.skip(found.sources[0], fmt.Sprintf("source code, of which the folder has %d files", len(found.sources)))
	}
	return nil
}

func (f *finder) skipPacked(files []location) {
	for _, file := range files {
		f.skipped = append(f.skipped, Skip{file.name(), file.path(), "packed, and may hold code", true})
	}
}

// survey sorts what is in a folder. Above are the folders that lead to it.
func (f *finder) survey(folder location, found *survey, above []identity) error {
	info, err := folder.stat()
	if err != nil || slices.ContainsFunc(above, identity{folder.entry, info}.same) {
		return nil // there is none, or a symbolic link leads back up
	}
	entries, err := folder.list()
	if err != nil {
		return err
	}
	if f.entries += len(entries); f.entries > maxEntries {
		return folder.fail(errTooManyEntries)
	}
	for _, at := range entries {
		switch ext, isDir := at.ext(), at.isDir(); {
		case ext == ".app" && isDir:
			found.apps = append(found.apps, at)
		case isDir && foldersWithoutCode[ext] != "":
			found.withoutCode = append(found.withoutCode, at)
		case ext == ".framework" || ext == ".xcframework" || isDir && slices.Contains(bundleExtensions, ext):
			found.libraries = append(found.libraries, at)
		case isDir:
			if err := f.survey(at, found, append(above, identity{folder.entry, info})); err != nil {
				return err
			}
		case slices.Contains(libraryExtensions, ext) || slices.Contains(maybeBinary, ext) && isBinary(at):
			found.libraries = append(found.libraries, at)
		case slices.Contains(packedExtensions, ext):
			found.packed = append(found.packed, at)
		case slices.Contains(sourceExtensions, ext):
			found.sources = append(found.sources, at)
		}
	}
	return nil
}

func isBinary(at location) bool {
	head, err := at.head(metadata.HeadSize)
	if err != nil {
		return false
	}
	_, err = metadata.Slices(head, maxBinarySize)
	return !errors.Is(err, metadata.ErrNotMachO)
}

func kindOfFolder(folder location) string {
	switch {
	case folder.entry != nil && folder.entry.parent == nil:
		return "a zip"
	case folder.ext() == ".xcarchive":
		return "an Xcode archive"
	}
	return "a folder"
}

// describe says what a folder is, given that nothing in it was read.
func (found *survey) describe(folder location, skipped []Skip) string {
	entries, _ := folder.list() // the survey has met any error
	switch {
	case len(skipped) > 0:
		return skipped[0].Name + " is " + skipped[0].Reason
	case folder.join("AndroidManifest.xml").isFile():
		return "it is an Android package"
	case folder.join("META-INF").isDir():
		return "it is a Java archive"
	case len(found.sources) > 0:
		return "it has source code (" + someNames(found.sources) + "); give what that builds"
	case len(found.packed) > 0:
		return "it has only packed files (" + someNames(found.packed) + "); give a zip by itself, and unpack any other"
	case len(found.withoutCode) > 0:
		return found.withoutCode[0].name() + " is " + foldersWithoutCode[found.withoutCode[0].ext()]
	case len(entries) == 0:
		return "it is empty"
	}
	return "it has " + someNames(entries)
}

func someNames(all []location) string {
	const limit = 3
	text := strings.Join(convert(all[:min(len(all), limit)], location.name), ", ")
	if len(all) > limit {
		text += fmt.Sprintf(" and %d more", len(all)-limit)
	}
	return text
}
