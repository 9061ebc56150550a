package macho

import (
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
		_, err := metadata.Parse(data, &budget)
		assert.Equal(t, want, err)
	}
}

var seeds = []string{
	core, analytics, demo, bin("classic.dylib"), bin("chained.dylib"), bin("relative.dylib"), bin("flat.dylib"),
	bin("universal.dylib"), bin("kit.dylib"), bin("ui.dylib"), bin("plugin.bundle"), bin("Info.plist"),
}

// answer takes any bytes as far as they go: it must end in a report or in one
// line of refusal, never in a panic.
func answer(t *testing.T, path string, data []byte) (accepted bool) {
	plistString(data, "CFBundleExecutable")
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
		for range 250 {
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
	path := filepath.Join(f.TempDir(), "input") // each fuzzing process has its own
	f.Fuzz(func(t *testing.T, data []byte) { answer(t, path, data) })
}
