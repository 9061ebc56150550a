package macho

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var demoOrder = []string{"Core", "Analytics", "Demo"}

func demoIPA(t testing.TB) files {
	return files{
		"Payload/Demo.app/Demo":                                     contents(t, demo),
		"Payload/Demo.app/Frameworks/Core.framework/Core":           contents(t, core),
		"Payload/Demo.app/Frameworks/Analytics.framework/Analytics": contents(t, analytics),
	}
}

func TestIMG02_DependenciesFirstInAnyArgumentOrder(t *testing.T) {
	for _, paths := range [][]string{
		{demoApp},
		{demo, analytics, core}, {demo, core, analytics}, {core, demo, analytics},
		{core, analytics, demo}, {analytics, core, demo}, {analytics, demo, core},
		{filepath.Dir(analytics), demo, filepath.Dir(core) + "/"},
	} {
		assert.Equal(t, demoOrder, imageNames(read(t, paths...)), paths)
	}
}

func TestIMG02_LookedUpClassIsADependency(t *testing.T) {
	assert.Equal(t, []string{"Core", "plugin.bundle"}, imageNames(read(t, bin("plugin.bundle"), core)))
	assert.Equal(t, append(demoOrder, "plugin.bundle"), imageNames(read(t, bin("plugin.bundle"), demoApp)))
}

func TestUnrelatedBinariesKeepTheirOrder(t *testing.T) {
	assert.Equal(t, []string{"Core", "kit.dylib"}, imageNames(read(t, core, bin("kit.dylib"))))
	assert.Equal(t, []string{"kit.dylib", "Core"}, imageNames(read(t, bin("kit.dylib"), core)))
}

func TestFileReachedTwiceIsReadOnce(t *testing.T) {
	assert.Equal(t, demoOrder, imageNames(read(t, core, demoApp, "./"+core, demoApp, filepath.Dir(core))))

	ipa := write(t, "Demo.ipa", demoIPA(t).zip(t))
	assert.Equal(t, demoOrder, imageNames(read(t, ipa, ipa)))

	target, err := filepath.Abs(core)
	require.NoError(t, err)
	link := filepath.Join(t.TempDir(), "Link")
	require.NoError(t, os.Symlink(target, link))
	assert.Equal(t, []string{"Core"}, imageNames(read(t, core, link)))
}

func TestCopiesAreToldApartByPath(t *testing.T) {
	copied := write(t, "Core", contents(t, core))
	assert.Equal(t, []string{core, filepath.ToSlash(copied)}, imageNames(read(t, core, copied)))

	data := contents(t, core)
	dir := files{"v1/Core": data, "v10/Core": data, "Core": data}.folder(t)
	assert.Equal(t, []string{"v1/Core", "v10/Core"}, imageNames(read(t, dir+"/v1/Core", dir+"/v10/Core")))
	assert.Equal(t, []string{"v1/Core", "Core", "v10/Core"}, imageNames(read(t, dir+"/v1/Core", dir+"/Core", dir+"/v10/Core")))
}

func TestMacAppLayout(t *testing.T) {
	dir := files{
		"Demo.app/Contents/MacOS/Demo":                                          contents(t, demo),
		"Demo.app/Contents/MacOS/helper":                                        contents(t, bin("classic.dylib")),
		"Demo.app/Contents/MacOS/Demo.debug.dylib":                              contents(t, bin("kit.dylib")),
		"Demo.app/Contents/Frameworks/._plain.dylib":                            []byte("resource fork"),
		"Demo.app/Contents/Frameworks/plain.dylib":                              contents(t, bin("plain.dylib")),
		"Demo.app/Contents/Frameworks/Art.framework/icon.png":                   nil,
		"Demo.app/Contents/Frameworks/Analytics.framework/Versions/B/Analytics": contents(t, analytics),

		"Demo.app/Contents/Frameworks/Analytics.framework/Versions/B/Frameworks/Core.framework/Versions/A/Core": contents(t, core),
	}.folder(t)
	versions := filepath.Join(dir, "Demo.app/Contents/Frameworks/Analytics.framework/Versions")
	require.NoError(t, os.Symlink("B", filepath.Join(versions, "Current")))
	require.NoError(t, os.Symlink("../../..", filepath.Join(versions, "B/Frameworks/Loop.framework")))

	assert.Equal(t, append(demoOrder, "Demo.debug.dylib", "plain.dylib"), imageNames(read(t, filepath.Join(dir, "Demo.app"))))
}

func TestInfoPlistNamesTheBinary(t *testing.T) {
	const name = "Tea & Biscuits ☕"
	for _, plist := range []string{"testdata/src/Info.plist", bin("Info.plist")} {
		dir := files{
			"Renamed.app/Info.plist": contents(t, plist),
			"Renamed.app/Renamed":    contents(t, core),
			"Renamed.app/" + name:    contents(t, demo),
		}.folder(t)
		assert.Equal(t, []string{name}, imageNames(read(t, filepath.Join(dir, "Renamed.app"))), plist)
	}
}

func TestCurrentFolderAsBundle(t *testing.T) {
	t.Chdir(demoApp)
	assert.Equal(t, demoOrder, imageNames(read(t, ".")))
	assert.Equal(t, []string{"Demo"}, imageNames(read(t, "Demo")))
}

func TestIPAIsReadInPlace(t *testing.T) {
	entries := demoIPA(t)
	entries["../escaped"] = []byte("text")
	entries["__MACOSX/Payload/._Demo.app"] = []byte("resource fork")
	ipa := write(t, "inner/Demo.ipa", entries.zip(t))
	t.Chdir(filepath.Dir(ipa))

	p := read(t, ipa)
	assert.Equal(t, demoOrder, imageNames(p))
	assert.Equal(t, filepath.Join(ipa, "Payload/Demo.app/Demo"), p.Binaries[2].Path)
	assert.NoFileExists(t, "../escaped")
	assert.NoDirExists(t, "Payload")
}

func TestArchitectureChoice(t *testing.T) {
	universal, intel := bin("universal.dylib"), bin("intel.dylib")
	for _, c := range []struct {
		name, arch  string
		paths, want []string
	}{
		{"arm64 by default", "", []string{universal}, []string{"arm64 ARM"}},
		{"as asked", "x86_64", []string{universal}, []string{"x86_64 Intel"}},
		{"the one in common", "", []string{universal, intel}, []string{"x86_64 Intel", "x86_64 Intel"}},
		{"none in common", "", []string{bin("classic.dylib"), intel}, []string{"arm64 ARM", "x86_64 Intel"}},
	} {
		p, err := Read(c.arch, c.paths...)
		require.NoError(t, err, c.name)
		assert.Equal(t, c.want, convert(p.Binaries, func(b Binary) string { return b.Arch + " " + b.Image.Categories[1].Name }), c.name)
	}

	_, err := Read("arm64", universal, intel)
	assert.EqualError(t, err, filepath.FromSlash(intel)+": no arm64 slice: it has x86_64")
	_, err = Read("sparc", universal)
	assert.ErrorContains(t, err, `unknown architecture "sparc"`)
}

// universal wraps one arm64 slice in a header with 64-bit offsets.
func universal(slice []byte) []byte {
	head, _ := binary.Append(nil, binary.BigEndian, []uint32{0xcafebabf, 1, 0x0100000c, 0, 0, 40, 0, uint32(len(slice)), 0, 0})
	return append(head, slice...)
}

func TestWideUniversalHeader(t *testing.T) {
	p := read(t, write(t, "wide", universal(contents(t, core))))
	assert.Equal(t, []string{"DiskStore", "Store", "Cache", "Logger"}, classNames(p.Binaries[0].Image))
}

func TestNoObjectiveC(t *testing.T) {
	p := read(t, bin("plain.dylib"), core)
	assert.Equal(t, []bool{false, true}, convert(p.Binaries, Binary.HasObjC))
}

func requireRefusal(t *testing.T, path, cause string) {
	t.Helper()
	p, err := Read("", core, path)
	require.Nil(t, p)
	var refusal *Error
	require.ErrorAs(t, err, &refusal)
	assert.Contains(t, refusal.Path, filepath.Clean(path))
	assert.Contains(t, refusal.Err.Error(), cause)
	assert.NotContains(t, err.Error(), "\n")
}

func TestBadFiles(t *testing.T) {
	whole, ipa := contents(t, core), demoIPA(t).zip(t)
	badFramework := demoIPA(t)
	badFramework["Payload/Demo.app/Frameworks/Core.framework/Core"] = whole[:200]
	for name, c := range map[string]struct {
		data  []byte
		cause string
	}{
		"empty":           {nil, "not a Mach-O file"},
		"text":            {[]byte("#!/bin/sh\n"), "not a Mach-O file"},
		"java":            {[]byte("\xca\xfe\xba\xbe\x00\x00\x00\x41 and so on"), "not a Mach-O file"},
		"cut in header":   {whole[:20], "truncated: the header"},
		"cut in commands": {whole[:200], "truncated: the list of load commands"},
		"cut by one byte": {whole[:len(whole)-1], "truncated: segment __LINKEDIT"},
		"cut universal":   {contents(t, bin("universal.dylib"))[:40000], "truncated: the arm64 slice"},
		"32-bit":          {contents(t, bin("32bit.dylib")), "32-bit only (arm64_32)"},
		"bitcode":         {contents(t, bin("bitcode.o")), "unreadable: LLVM bitcode"},
		"gzip":            {[]byte("\x1f\x8b\x08"), "a gzip archive: unpack it first"},
		"tar":             {append(make([]byte, 257), "ustar"...), "a tar archive"},
		"Git LFS":         {[]byte("version https://git-lfs.github.com/spec/v1"), "run git lfs pull"},
		"apk":             {files{"AndroidManifest.xml": nil, "lib/libc.so": []byte("\x7fELF")}.zip(t), "an Android package"},
		"cut ipa":         {ipa[:len(ipa)/2], "a truncated or damaged archive"},
		"other zip":       {files{"notes.txt": nil}.zip(t), "a zip with no binary to read: it has notes.txt"},
		"bad framework":   {badFramework.zip(t), "truncated"},
		"long entry name": {files{strings.Repeat("a/", 600): nil}.zip(t), "longer than 1024 bytes"},
	} {
		t.Run(name, func(t *testing.T) { requireRefusal(t, write(t, "input", c.data), c.cause) })
	}
}

func TestBadPaths(t *testing.T) {
	requireRefusal(t, t.TempDir(), "a folder with no binary to read: it is empty")

	_, err := Read("", "no\x1b[2J\nfile")
	assert.ErrorContains(t, err, `no\x1b[2J\nfile: `)
	_, err = Read("", "absent")
	assert.ErrorIs(t, err, fs.ErrNotExist)
	assert.Equal(t, 1, strings.Count(err.Error(), "absent"))
	_, err = Read("")
	assert.EqualError(t, err, "no files given")
}

// claim makes an .ipa whose binaries are Core, whatever size their entries state.
func claim(t *testing.T, size uint64, names ...string) string {
	var data bytes.Buffer
	archive, binary := zip.NewWriter(&data), contents(t, core)
	for _, name := range names {
		entry, err := archive.CreateRaw(&zip.FileHeader{
			Name: "Payload/A.app/" + name, CRC32: 1, CompressedSize64: uint64(len(binary)), UncompressedSize64: size,
		})
		require.NoError(t, err)
		_, err = entry.Write(binary)
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return write(t, "A.ipa", data.Bytes())
}

func TestArchiveChecksumIsVerified(t *testing.T) {
	requireRefusal(t, claim(t, uint64(len(contents(t, core))), "A"), "checksum")
}

func TestSizeLimitsRefuseBeforeUnpacking(t *testing.T) {
	requireRefusal(t, claim(t, maxBinarySize+1, "A"), "a binary may have 2 GiB")
	requireRefusal(t, claim(t, maxBinarySize, "A", "b.dylib", "c.dylib", "d.dylib"), "more than 8 GiB")
}

func TestLimitOnBinaries(t *testing.T) {
	head := contents(t, core)[:32]
	entries := files{"Payload/A.app/A": head}
	for i := range maxBinaries {
		entries[fmt.Sprintf("Payload/A.app/%d.dylib", i)] = head
	}
	requireRefusal(t, write(t, "A.ipa", entries.zip(t)), "too many binaries")
}
