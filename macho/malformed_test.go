package macho

import (
	"bufio"
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/blacktop/go-macho/types"
	"github.com/objc/objc"
	"github.com/objc/objc/macho/internal/metadata"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBadBinaries(t *testing.T) {
	const methods = "__OBJC_$_INSTANCE_METHODS_Circle"
	for cause, c := range map[string]struct {
		fixture string
		damage  func(*patient)
	}{
		"encrypted": {"classic.dylib", func(p *patient) {
			command := p.command(types.LC_UUID) // the same size
			le.PutUint32(command, uint32(types.LC_ENCRYPTION_INFO_64))
			le.PutUint32(command[16:], 1)
		}},
		"debug symbols only":        {"classic.dylib", func(p *patient) { p.data[12] = byte(types.MH_DSYM) }},
		"not an executable":         {"classic.dylib", func(p *patient) { p.data[12] = byte(types.MH_CORE) }},
		"no supported architecture": {"classic.dylib", func(p *patient) { p.data[4] = 99 }},
		"dyld shared cache":         {"classic.dylib", func(p *patient) { p.data[27] |= 0x80 }},
		"0 load commands":           {"classic.dylib", func(p *patient) { le.PutUint32(p.data[16:], 0) }},
		"neither bind opcodes nor":  {"classic.dylib", func(p *patient) { p.command(types.LC_DYLD_INFO_ONLY)[0] = 0x7f }},
		"a bind in segment 15":      {"classic.dylib", func(p *patient) { p.binds()[0] = 0x7f }},
		"threaded binds":            {"classic.dylib", func(p *patient) { p.binds()[0] = 0xd0 }},
		"from library 9 of 1":       {"classic.dylib", func(p *patient) { copy(p.binds(), "\x19\x40a\x00\x71\x00\x90") }},
		"4294967295 entries":        {"classic.dylib", func(p *patient) { le.PutUint32(p.at(methods)[4:], 1<<32-1) }},
		"entries of 0 bytes":        {"classic.dylib", func(p *patient) { le.PutUint32(p.at(methods), 0) }},
		"a pointer is nil":          {"classic.dylib", func(p *patient) { le.PutUint64(p.at(methods)[8:], 0) }},
		"no segment holds":          {"classic.dylib", func(p *patient) { le.PutUint64(p.section("__objc_catlist"), 1<<40) }},
		"Circle has no superclass":  {"classic.dylib", func(p *patient) { le.PutUint64(p.at("_OBJC_CLASS_$_Circle")[8:], 0) }},
		"a pointer to import":       {"chained.dylib", func(p *patient) { le.PutUint32(p.fixups()[16:], 0) }},
		"out of the fixup table":    {"chained.dylib", func(p *patient) { le.PutUint32(p.fixups()[4:], 1<<31) }},
		"more than 16 times its size": {"classic.dylib", func(p *patient) {
			// Binds one slot 2^56 times, by skipping 8 bytes back after each.
			copy(p.binds(), "\x11\x40a\x00\x71\x00\xc0\xff\xff\xff\xff\xff\xff\xff\x7f\xf8\xff\xff\xff\xff\xff\xff\xff\xff\x01")
		}},
	} {
		t.Run(cause, func(t *testing.T) {
			p := patch(t, bin(c.fixture))
			c.damage(p)
			requireRefusal(t, p.save(), cause)
		})
	}
}

func TestBadObjectFiles(t *testing.T) {
	for cause, damage := range map[string]func(p *patient, header, relocation []byte){
		"truncated: a list of relocations": func(_ *patient, header, _ []byte) { le.PutUint32(header[60:], 1<<31) },
		"has no relocation":                func(_ *patient, header, _ []byte) { le.PutUint32(header[60:], 0); le.PutUint32(header[48:], 0) },
		"a relocation at 0x1000":           func(_ *patient, _, relocation []byte) { le.PutUint32(relocation, 0x1000) },
		"a relocation to symbol 65535":     func(_ *patient, _, relocation []byte) { le.PutUint16(relocation[4:], 0xffff) },
		"a relocation of type 3":           func(_ *patient, _, relocation []byte) { relocation[7] |= 3 << 4 },
		"is not that of a pointer":         func(_ *patient, _, relocation []byte) { relocation[7] |= 1 },
		"truncated: the symbol table":      func(p *patient, _, _ []byte) { le.PutUint32(p.command(types.LC_SYMTAB)[12:], 1<<30) },
		"sections in a command":            func(p *patient, _, _ []byte) { le.PutUint32(p.command(types.LC_SEGMENT_64)[64:], 1<<30) },
	} {
		t.Run(cause, func(t *testing.T) {
			p := patch(t, bin("object.o"))
			header := p.data[bytes.Index(p.data, []byte("__objc_classlist")):]
			damage(p, header, p.data[le.Uint32(header[56:]):])
			requireRefusal(t, p.save(), cause)
			requireRefusal(t, write(t, "lib.a", archive("x.o", p.data)), cause)
		})
	}
}

func TestBadStaticLibraries(t *testing.T) {
	whole := archive("x.o", contents(t, bin("object.o")))
	with := func(offset int, text string) []byte {
		data := slices.Clone(whole)
		copy(data[offset:], text)
		return data
	}
	for cause, data := range map[string][]byte{
		"truncated: the header of a member": whole[:40],
		"truncated: a member":               whole[:len(whole)-10],
		"the header of a member is damaged": with(8+48, "-1"),
		`has the name "#1/99999"`:           with(8, "#1/99999"),
		`has the name "/7"`:                 with(8, "/7  "),
		"a linked binary":                   archive("x.o", contents(t, core)),
		"no Mach-O object file for arm64":   archive("debian-binary", []byte("2.0\n")),
		"ELF":                               archive("x.o", []byte("\x7fELF")),
	} {
		t.Run(cause, func(t *testing.T) { requireRefusal(t, write(t, "lib.a", data), cause) })
	}
}

func TestDecryptedBinaryIsRead(t *testing.T) {
	p := patch(t, bin("classic.dylib"))
	command := p.command(types.LC_UUID)
	le.PutUint32(command, uint32(types.LC_ENCRYPTION_INFO_64))
	le.PutUint32(command[16:], 0)
	assert.True(t, read(t, p.save()).Binaries[0].HasObjC())
}

func TestLimitsOnCounts(t *testing.T) {
	data := contents(t, core) // 4 classes, a category and a protocol, whose lists have 11 entries
	for budget, want := range map[metadata.Budget]error{
		{Definitions: 6, Members: 11}: nil,
		{Definitions: 5, Members: 11}: metadata.ErrDefinitions,
		{Definitions: 6, Members: 10}: metadata.ErrMembers,
	} {
		_, err := metadata.Parse(metadata.InMemory(data), &budget, nil)
		assert.Equal(t, want, err)
	}
}

var seeds = []string{
	core, analytics, demo, bin("classic.dylib"), bin("chained.dylib"), bin("relative.dylib"), bin("flat.dylib"),
	bin("universal.dylib"), bin("kit.dylib"), bin("ui.dylib"), bin("plugin.bundle"),
	bin("object.o"), bin("intel.o"), bin("stub.o"), bin("stub.dylib"), bin("merging.o"), bin("init-classic.dylib"), alpha, beta,
}

// answer takes any bytes as far as they go: it must end in a report or in one
// line of refusal, never in a panic.
func answer(t *testing.T, path string, data []byte) (accepted bool) {
	require.NoError(t, os.WriteFile(path, data, 0o644))
	p, err := Read("", path, analytics)
	if err != nil {
		require.IsType(t, &Error{}, err)
		require.NotContains(t, err.Error(), "\n")
		return false
	}
	rt := objc.NewRuntime()
	if rt.Load(p.Images()...) != nil {
		return false
	}
	rt.Conflicts()
	return true
}

func TestMutatedFixtures(t *testing.T) {
	random, path := rand.New(rand.NewPCG(1, 2)), filepath.Join(t.TempDir(), "mutant")
	outcomes := map[bool]int{}
	for _, seed := range seeds {
		original := contents(t, seed)
		var used []int // most of a fixture is padding
		for i, b := range original {
			if b != 0 {
				used = append(used, i)
			}
		}
		for range 150 {
			data := slices.Clone(original)
			for range 1 + random.IntN(4) {
				i := min(used[random.IntN(len(used))]+random.IntN(4), len(data)-1)
				data[i] = []byte{0, 0xff, data[i] + 8, data[i] ^ 1<<random.IntN(8), byte(random.Uint32())}[random.IntN(5)]
			}
			outcomes[answer(t, path, data)]++
		}
	}
	assert.Greater(t, outcomes[true], 300, "too few mutants reach the runtime")
	assert.Greater(t, outcomes[false], 300, "too few mutants are refused")
}

func FuzzRead(f *testing.F) {
	for _, seed := range seeds {
		f.Add(contents(f, seed))
	}
	f.Add(demoIPA(f).zip(f))
	f.Add(xcframework(files{"macos-arm64/libBeta.a": contents(f, beta)}).zip(f))
	path := filepath.Join(f.TempDir(), "input") // each fuzzing process has its own
	f.Fuzz(func(t *testing.T, data []byte) { answer(t, path, data) })
}

// FuzzStatic keeps off the disk, so it gets much further into archives and
// relocations than FuzzRead does in the same time.
func FuzzStatic(f *testing.F) {
	f.Add(contents(f, beta))
	for _, name := range []string{"object.o", "stub.o", "merging.o", "swiftload.o"} {
		f.Add(addMember(archive("a.o", contents(f, bin(name))), "b.o", contents(f, bin("swiftload.o"))))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p := new(Program)
		r := unitReader{budget: metadata.Budget{Definitions: 10_000, Members: 100_000}, program: p, selectors: startInterner()}
		err := r.readSlice(new(source), metadata.Slice{Arch: "arm64", Size: int64(len(data))}, bufio.NewReader(bytes.NewReader(data)), nil)
		r.selectors.finish()
		if err == nil {
			err = link(r.units, p, r.selectors.done)
		}
		if err != nil {
			require.NotContains(t, fileError("", err).Error(), "\n")
		} else if rt := objc.NewRuntime(); rt.Load(p.Images()...) == nil {
			rt.Conflicts()
		}
	})
}

func FuzzPropertyList(f *testing.F) {
	f.Add(contents(f, bin("Info.plist")))
	f.Add(contents(f, "testdata/src/Info.plist"))
	f.Add(xcframework(files{"ios-arm64/lib.a": nil})["Info.plist"])
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := decodePlist(data, new(infoPlist)); err != nil {
			require.Regexp(t, "^(a damaged property list|too large)", err.Error())
		}
	})
}
