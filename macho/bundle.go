package macho

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

var (
	bundleExtensions = []string{".app", ".framework", ".bundle", ".appex", ".xpc", ".xctest", ".plugin"}

	// These folders hold other processes, and code that is opened by hand.
	extraFolders = []string{
		"PlugIns", "Extensions", "Watch", "AppClips", "XPCServices",
		"Contents/PlugIns", "Contents/Extensions", "Contents/XPCServices", "Contents/Helpers", "Contents/Library/LoginItems",
	}
)

var errNoBinary = errors.New("a bundle with no binary")

// addBundle adds a bundle's binary, the libraries beside it, where Xcode puts the
// code of a debug build, and those in its Frameworks folder.
func (f *finder) addBundle(bundle location, as role) error {
	folder, binary, err := findBinary(bundle)
	switch {
	case errors.Is(err, errNoBinary) && as != named:
		if bundle.ext() != ".bundle" { // that is the usual home of resources
			f.skipUnloadable(bundle, errors.Unwrap(err).Error())
		}
		return nil
	case err != nil:
		return err
	}
	main, err := f.addBinary(binary, bundle, as)
	if err != nil {
		return err
	}
	if main == nil && as != named {
		return nil
	}
	if as = embedded; main != nil && main.static {
		as = gathered // what a static framework holds is there to be linked
	}

	beside, err := folder.list()
	if err != nil {
		return err
	}
	var found survey
	for _, at := range beside {
		switch ext := at.ext(); {
		case ext == ".dylib" || ext == ".framework" || ext == ".a":
			found.libraries = append(found.libraries, at)
		case ext == "" && at.raw != binary.raw && isBinary(at):
			found.apps = append(found.apps, at)
		}
	}
	for _, dir := range []location{folder.join("Frameworks"), folder.join("Libraries"), bundle.join("Contents/Frameworks")} {
		if err := f.survey(dir, &found, nil); err != nil {
			return err
		}
	}
	for _, library := range found.libraries {
		if err := f.add(library, as); err != nil {
			return err
		}
	}
	for _, name := range extraFolders {
		extras, err := bundle.join(name).list()
		if err != nil {
			return err
		}
		found.apps = append(found.apps, extras...)
	}
	for _, extra := range found.apps {
		if foldersWithoutCode[extra.ext()] == "" {
			f.skip(extra, "a plug-in or another process, which is read only if it is named")
		}
	}
	return nil
}

// findBinary gives a bundle's binary and the folder of it.
func findBinary(bundle location) (folder, binary location, err error) {
	versions, folder := bundle.join("Versions"), bundle // as on iOS
	current := versions.join("Current")
	if link, err := current.head(maxEntryName); err == nil { // a symbolic link that was unpacked as a file
		current = versions.join(path.Base(strings.TrimSpace(string(link))))
	}
	var candidates []location
	switch {
	case bundle.join("Contents").isDir() && !bundle.join("Info.plist").isFile() || bundle.join("Contents/MacOS").isDir():
		folder = bundle.join("Contents/MacOS")
	case current.isDir():
		folder = current
	default: // npm, for one, drops symbolic links
		if candidates, err = versions.list(); err != nil {
			return folder, binary, err
		}
		candidates = slices.DeleteFunc(candidates, func(version location) bool {
			_, err := binaryIn(bundle, version)
			return err != nil
		})
		if len(candidates) == 1 {
			folder = candidates[0]
		}
	}
	if binary, err = binaryIn(bundle, folder); err != nil && len(candidates) > 1 {
		err = bundle.failf("it has the versions %s, and has lost the link that says which is current", someNames(candidates))
	}
	return folder, binary, err
}

// binaryIn finds the file that Info.plist names, or else the one that is named
// after the bundle. A static framework's list often still has Xcode's variables.
func binaryIn(bundle, folder location) (location, error) {
	info, infoErr := readInfo(bundle, folder)
	own := strings.TrimSuffix(bundle.name(), filepath.Ext(bundle.name()))
	name := path.Base(cmp.Or(info.CFBundleExecutable, own))
	for _, candidate := range []string{name, own} {
		if binary := folder.child(candidate); binary.isFile() {
			return binary, nil
		}
	}
	return location{}, cmp.Or(infoErr, bundle.fail(fmt.Errorf("%w named %s", errNoBinary, name)))
}

// addXCFramework takes the one build that is for the platform.
func (f *finder) addXCFramework(bundle location, info infoPlist, as role) error {
	has := convert(info.AvailableLibraries, xcLibrary.platform)
	if len(has) == 0 {
		return bundle.failf("an .xcframework with no Info.plist that lists its builds")
	}
	wanted := platforms
	if f.platform != "" {
		wanted = []string{f.platform}
	}
	for _, platform := range wanted {
		if i := slices.Index(has, platform); i >= 0 {
			library := info.AvailableLibraries[i]
			name := path.Join(library.LibraryIdentifier, library.LibraryPath)
			if !filepath.IsLocal(name) || library.LibraryPath == "" {
				return bundle.failf("its Info.plist puts the build for %s at %q, which is not a path inside it", platform, name)
			}
			if as == gathered { // it was asked for this platform, so nothing in it may be passed over
				as = named
			}
			// The list has made the choice, and Xcode too goes by that alone.
			defer func(asked string) { f.platform = asked }(f.platform)
			f.platform = ""
			return f.add(bundle.join(name), as)
		}
	}
	return bundle.failf("no build for %s: it has %s", cmp.Or(f.platform, "a known platform"), strings.Join(has, ", "))
}
