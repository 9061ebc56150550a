package macho

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func (f files) under(folder string) files {
	moved := files{}
	for name, data := range f {
		moved[folder+"/"+name] = data
	}
	return moved
}

func (f files) with(more files) files {
	all := maps.Clone(f)
	maps.Copy(all, more)
	return all
}

// forms gives the files as a folder of that name, a zip of it, and a zip made from inside it.
func (f files) forms(t *testing.T, name string) []string {
	return []string{
		filepath.Join(f.under(name).folder(t), name),
		write(t, "outside.zip", f.under(name).zip(t)),
		write(t, name+".zip", f.zip(t)),
	}
}

func demoFiles(t *testing.T) files {
	return files{
		"Demo": contents(t, demo), "Info.plist": []byte("{ CFBundleExecutable = Demo; }"),
		"Frameworks/Core.framework/Core": contents(t, core), "Frameworks/Analytics.framework/Analytics": contents(t, analytics),
	}
}

func reasons(p *Program) []string {
	return convert(p.Skipped, func(s Skip) string { return s.Name + ": " + s.Reason })
}

// xcframework has a build for each identifier, such as "ios-arm64-simulator".
func xcframework(builds files) files {
	all, list := files{}, ""
	for _, name := range slices.Sorted(maps.Keys(builds)) {
		identifier, library, _ := strings.Cut(name, "/")
		library, _, _ = strings.Cut(library, "/")
		parts := append(strings.Split(identifier, "-"), "")
		list += fmt.Sprintf("{ LibraryIdentifier = %q; LibraryPath = %q; SupportedPlatform = %s; SupportedPlatformVariant = %q; },", identifier, library, parts[0], parts[2])
	}
	all["Info.plist"] = []byte("{ AvailableLibraries = (" + list + "); }")
	return all.with(builds)
}

func TestXCFrameworkGivesOneBuild(t *testing.T) {
	builds := files{
		"ios-arm64-simulator/Core.framework/Core": builtFor(t, simulator, core),
		"ios-arm64/Core.framework/Core":           builtFor(t, iOS, core),
		"macos-arm64/libAlpha.a":                  contents(t, alpha),
	}
	for _, path := range xcframework(builds).forms(t, "Core.xcframework") {
		for asked, want := range map[string]string{"": "ios", "iOS-Simulator": "ios-simulator", "macos": "macos"} {
			p, err := Target{Platform: asked}.Read(path)
			require.NoError(t, err)
			assert.Equal(t, want, p.Binaries[0].Platform)
			assert.Equal(t, want == "macos", p.Binaries[0].Static)
		}
		_, err := Target{Platform: "tvos"}.Read(path)
		assert.ErrorContains(t, err, "no build for tvos: it has ios-simulator, ios, macos")
	}
	mislabelled := xcframework(files{"tvos-arm64/Core.framework/Core": contents(t, core)}).forms(t, "Core.xcframework")[0]
	_, err := Target{Platform: "tvos"}.Read(mislabelled)
	assert.NoError(t, err, "the list alone decides")

	delete(builds, "ios-arm64/Core.framework/Core")
	assert.Equal(t, "macos", read(t, xcframework(builds).forms(t, "Core.xcframework")[0]).Binaries[0].Platform)

	_, err = Target{Platform: "dos"}.Read(core)
	assert.ErrorContains(t, err, `unknown platform "dos"`)
}

func TestBadXCFramework(t *testing.T) {
	for cause, content := range map[string]files{
		"no Info.plist":           {"ios-arm64/lib.a": nil},
		"a damaged property list": {"Info.plist": []byte("<plist><dict>")},
		"not a path inside it":    {"Info.plist": []byte(`{ AvailableLibraries = ({ LibraryIdentifier = ".."; LibraryPath = x; SupportedPlatform = ios; }); }`)},
		"with no binary":          xcframework(files{"ios-arm64/A.framework/Headers/A.h": nil}),
	} {
		requireRefusal(t, content.under("A.xcframework").folder(t), cause)
	}
}

func TestH43_DeviceAndSimulatorNeverShareAProcess(t *testing.T) {
	dir := files{"device/Core": builtFor(t, iOS, core), "simulator/Core": builtFor(t, simulator, core)}.folder(t)
	_, err := Read("", dir+"/device/Core", dir+"/simulator/Core")
	assert.ErrorContains(t, err, "they never share a process")
	_, err = Read("", dir)
	assert.ErrorContains(t, err, "they never share a process")

	p, err := Target{Platform: "ios"}.Read(dir)
	require.NoError(t, err)
	assert.Equal(t, []string{"Core: built for another platform: ios-simulator, not ios"}, reasons(p))
	_, err = Target{Platform: "tvos"}.Read(dir + "/device/Core")
	assert.ErrorContains(t, err, "ios, not tvos")
}

func TestAppInEveryContainer(t *testing.T) {
	app := demoFiles(t)
	xcarchive := app.under("Products/Applications/Demo.app").with(files{
		"Info.plist": []byte("{ Name = Demo; }"), "dSYMs/Demo.app.dSYM/Contents/Resources/DWARF/Demo": contents(t, demo),
		"SwiftSupport/iphoneos/libswiftCore.dylib": contents(t, core),
	})
	for _, path := range append(app.forms(t, "Demo.app"), xcarchive.forms(t, "Demo.xcarchive")...) {
		p := read(t, path)
		assert.Equal(t, demoOrder, imageNames(p), path)
		assert.Empty(t, p.Skipped, path)
	}
}

func TestPlainFolder(t *testing.T) {
	content := files{
		"Core.framework/Core": contents(t, core), "Core.framework.dSYM/Contents/Resources/DWARF/Core": contents(t, core),
		"Static/Beta.framework/Beta": contents(t, beta), "Static/Beta.framework/Info.plist": []byte(`{ CFBundleExecutable = "$(EXECUTABLE_NAME)"; }`),
		"Art.bundle/icon.png": nil, "LICENSE": []byte("text"), "More.xcframework.zip": []byte("PK"),
		"android/libx.a": archive("x.o", []byte("\x7fELF")),
	}
	for _, path := range content.forms(t, "iOS") {
		p := read(t, path, path)
		assert.Equal(t, []string{"Core", "Beta(BetaWithALongName.o)"}, imageNames(p))
		assert.Equal(t, []string{"libx.a: " + errOtherSystem.Error(), "More.xcframework.zip: packed, and may hold code"}, reasons(p))
		assert.True(t, p.Skipped[1].Unreadable)
	}
	dir := files{"Core.framework/Core": contents(t, core)}.folder(t)
	assert.Equal(t, []string{"Core"}, imageNames(read(t, dir+"/Core.framework/Core", dir)))
}

func TestFolderThatIsSomethingElse(t *testing.T) {
	for cause, content := range map[string]files{
		"debug symbols only":          {"A.dSYM/Contents/Info.plist": nil},
		"an Xcode project":            {"A.xcodeproj/project.pbxproj": nil},
		"it has source code (main.m)": {"src/main.m": nil},
		"only packed files (A.tgz)":   {"A.tgz": nil},
		"2 apps":                      {"A.app/A": nil, "B.app/B": nil},
		"a bundle with no binary":     {"A.framework/Headers/A.h": nil},
	} {
		for _, path := range content.forms(t, "input") {
			requireRefusal(t, path, cause)
		}
	}
}

func TestH42_FrameworkThatHasLostItsLinks(t *testing.T) {
	const framework = "Frameworks/Core.framework/"
	app := demoFiles(t)
	delete(app, framework+"Core")
	app[framework+"Versions/B/Core"] = contents(t, core)
	twoVersions := app.with(files{framework + "Versions/A/Core": contents(t, bin("plain.dylib"))})
	linksAsText := twoVersions.with(files{framework + "Versions/Current": []byte("B"), framework + "Core": []byte("Versions/Current/Core")})
	for _, path := range append(app.forms(t, "Demo.app"), linksAsText.forms(t, "Demo.app")...) {
		assert.Empty(t, read(t, path).Missing)
	}
	requireRefusal(t, twoVersions.forms(t, "Demo.app")[0], "has lost the link that says which is current")
}

func TestH42_EmbeddedFrameworkThatIsNeverLoaded(t *testing.T) {
	app := demoFiles(t).with(files{
		"Frameworks/Alpha.framework/Alpha": contents(t, alpha), "Frameworks/Art.framework/icon.png": nil,
		"Frameworks/Object.framework/Object": contents(t, bin("object.o")), "PlugIns/Share.appex/Share": contents(t, demo),
	})
	for _, path := range app.forms(t, "Demo.app") {
		p := read(t, path)
		assert.Equal(t, demoOrder, imageNames(p))
		assert.Equal(t, []string{
			"Alpha.framework: static, so it is never loaded from there",
			"Art.framework: a bundle with no binary named Art",
			"Object.framework: static, so it is never loaded from there",
			"Share.appex: a plug-in or another process, which is read only if it is named",
		}, reasons(p))
	}

	path := app.forms(t, "Demo.app")[0]
	p := read(t, path, path+"/PlugIns/Share.appex", path+"/Frameworks/Alpha.framework/")
	assert.Len(t, p.Skipped, 2, "what is named is read")
	assert.Subset(t, imageNames(p), []string{"Share", "Alpha(Alpha.o)"})

	delete(app, "Frameworks/Core.framework/Core")
	app["Frameworks/Core.framework/Info.plist"] = nil
	for _, path := range app.forms(t, "Demo.app") {
		_, err := Read("", path)
		assert.ErrorContains(t, err, "Core.framework: it is linked as @rpath/Core.framework/Core, but is a bundle with no binary")
	}
}

func TestEmbeddedSwiftRuntimeIsTheSystems(t *testing.T) {
	app := demoFiles(t).with(files{"Frameworks/libswiftCore.dylib": contents(t, core), "Frameworks/libswiftJSON.dylib": contents(t, bin("plain.dylib"))})
	p := read(t, app.forms(t, "Demo.app")[0])
	assert.Equal(t, append(demoOrder, "libswiftJSON.dylib"), imageNames(p))
	assert.Empty(t, p.Skipped)
}

func TestH44_PropertyListsAsTheyCome(t *testing.T) {
	const composed, decomposed = "Caf\u00e9", "Cafe\u0301"
	xml := func(encoding string) string {
		return `<?xml version="1.0" encoding="` + encoding + `"?><plist><dict><key>CFBundleExecutable</key><string>` + composed + `</string></dict></plist>`
	}
	utf16 := func(order unicode.Endianness, text string) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		require.NoError(t, err)
		return text
	}
	openStep := `{ /* the name */ CFBundleExecutable = "` + composed + `"; }`
	for _, plist := range []string{
		xml("UTF-8"), "\ufeff" + xml("UTF-8"), utf16(unicode.LittleEndian, xml("UTF-16")), utf16(unicode.BigEndian, xml("UTF-8")),
		openStep, utf16(unicode.LittleEndian, openStep),
	} {
		for _, path := range (files{"Info.plist": []byte(plist), decomposed: contents(t, demo)}).forms(t, "A.app") {
			assert.True(t, read(t, path).Binaries[0].Executable, "%q", plist)
		}
	}
	for plist, cause := range map[string]string{"<plist><dict><key>": "a damaged property list", strings.Repeat("(", 1<<20): "too large"} {
		path := files{"Info.plist": []byte(plist), "Other": nil}.forms(t, "A.app")[0]
		requireRefusal(t, path, cause)
	}
}

// zipOf keeps the order and any repeats. A name with "->" is a symbolic link.
func zipOf(t *testing.T, f files, more ...string) string {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for i, name := range append(slices.Sorted(maps.Keys(f)), more...) {
		name, target, isLink := strings.Cut(name, "->")
		header, content := &zip.FileHeader{Name: name}, f[name]
		if isLink {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		if i >= len(f) {
			content = []byte(target)
		}
		entry, err := w.CreateHeader(header)
		require.NoError(t, err)
		_, err = entry.Write(content)
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return write(t, "A.ipa", data.Bytes())
}

func TestH44_OddEntriesOfAZip(t *testing.T) {
	const app = "Payload/Demo.app/"
	odd := []string{app + "caf\xe9.png", app + "twice.png", app + "twice.png", app + "Frameworks/\xff", app + "loop->loop", app + "Frameworks/up->../Frameworks"}
	assert.Equal(t, demoOrder, imageNames(read(t, zipOf(t, demoIPA(t), odd...))))
	requireRefusal(t, zipOf(t, demoIPA(t), app+"Demo"), "two different files of this name")

	assert.Equal(t, []string{"Core"}, imageNames(read(t, zipOf(t, files{
		`Core.framework\Versions\A\Core`: nil, `Core.framework\Versions\B\Core`: contents(t, core),
	}, "Core.framework/Versions/Current->B"))))
}

func TestH44_TooManyEntriesAreRefusedBeforeTheMemoryIsSpent(t *testing.T) {
	const entries = 3_000_000
	directory := bytes.Repeat(append([]byte("PK\x01\x02"), make([]byte, 42)...), entries)
	data, _ := binary.Append(append(directory, "PK\x06\x06"...), le, []uint64{44})
	data, _ = binary.Append(append(data, make([]byte, 12)...), le, []uint64{entries, entries, uint64(len(directory)), 0})
	data, _ = binary.Append(append(data, "PK\x06\x07\x00\x00\x00\x00"...), le, uint64(len(directory)))
	data = append(data, "\x01\x00\x00\x00PK\x05\x06\x00\x00\x00\x00"+strings.Repeat("\xff", 12)+"\x00\x00"...)

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := openZip(bytes.NewReader(data), int64(len(data)))
	runtime.ReadMemStats(&after)
	assert.Equal(t, errTooManyEntries, err)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1<<20))
}
