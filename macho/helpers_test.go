package macho

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	gomacho "github.com/blacktop/go-macho"
	"github.com/blacktop/go-macho/types"
	"github.com/objc/objc"
	"github.com/stretchr/testify/require"
)

const (
	demoApp   = "testdata/Demo.app"
	demo      = demoApp + "/Demo"
	core      = demoApp + "/Frameworks/Core.framework/Core"
	analytics = demoApp + "/Frameworks/Analytics.framework/Analytics"
	alpha     = "testdata/Pods/libAlpha.a"
	beta      = "testdata/Pods/libBeta.a"
)

var le = binary.LittleEndian

func bin(name string) string { return "testdata/bin/" + name }

func read(t testing.TB, paths ...string) *Program {
	t.Helper()
	p, err := Read("", paths...)
	require.NoError(t, err)
	return p
}

func imageNames(p *Program) []string {
	return convert(p.Binaries, func(b Binary) string { return b.Image.Name })
}

func classNames(image *objc.Image) []string {
	return convert(image.Classes, func(c objc.ClassDef) string { return c.Name })
}

func contents(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

type files map[string][]byte

// folder writes the files to a new folder, and gives its path.
func (f files) folder(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for name, data := range f {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, data, 0o644))
	}
	return dir
}

func (f files) zip(t testing.TB) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, content := range f {
		entry, err := archive.Create(name)
		require.NoError(t, err)
		_, err = entry.Write(content)
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return data.Bytes()
}

func write(t testing.TB, name string, data []byte) string {
	t.Helper()
	return filepath.Join(files{name: data}.folder(t), name)
}

// archive makes a static library of one member, in BSD's format.
func archive(name string, data []byte) []byte { return addMember([]byte("!<arch>\n"), name, data) }

func addMember(library []byte, name string, data []byte) []byte {
	library = fmt.Appendf(library, "#1/%-45d%-10d`\n%s%s", len(name), len(name)+len(data), name, data)
	return append(library, "\n"[:len(library)%2]...)
}

// builtFor copies a thin fixture, with another number of a platform.
func builtFor(t testing.TB, platform uint32, path string) []byte {
	p := patch(t, path)
	le.PutUint32(p.command(types.LC_BUILD_VERSION)[8:], platform)
	return p.data
}

const iOS, simulator = 2, 7

// A patient is a copy of a thin fixture, to be changed into what no linker at
// hand will emit.
type patient struct {
	t    testing.TB
	data []byte
	*gomacho.File
}

func patch(t testing.TB, path string) *patient {
	t.Helper()
	data := contents(t, path)
	f, err := gomacho.NewFile(bytes.NewReader(data))
	require.NoError(t, err)
	return &patient{t, data, f}
}

func (p *patient) save() string { return write(p.t, "patched", p.data) }

func (p *patient) section(name string) []byte {
	for _, s := range p.Sections {
		if s.Name == name {
			return p.data[s.Offset:][:s.Size]
		}
	}
	require.FailNow(p.t, "no section "+name)
	return nil
}

func (p *patient) command(kind types.LoadCmd) []byte {
	rest := p.data[types.FileHeaderSize64:]
	for range p.NCommands {
		if types.LoadCmd(le.Uint32(rest)) == kind {
			return rest[:le.Uint32(rest[4:])]
		}
		rest = rest[le.Uint32(rest[4:]):]
	}
	require.FailNow(p.t, "no command "+kind.String())
	return nil
}

// at gives the bytes from a symbol on. In a dylib, an address is an offset.
func (p *patient) at(symbol string) []byte {
	address, err := p.FindSymbolAddress(symbol)
	require.NoError(p.t, err)
	return p.data[address:]
}

func (p *patient) binds() []byte { return p.data[p.DyldInfoOnly().BindOff:] }

func (p *patient) fixups() []byte {
	return p.data[le.Uint32(p.command(types.LC_DYLD_CHAINED_FIXUPS)[8:]):]
}

func swapPointers(list []byte) {
	first, second := le.Uint64(list), le.Uint64(list[8:])
	le.PutUint64(list, second)
	le.PutUint64(list[8:], first)
}
