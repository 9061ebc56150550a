package macho

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/blacktop/go-macho/types"
	"github.com/objc/objc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func loadProgram(t *testing.T, p *Program) *objc.Runtime {
	t.Helper()
	rt := objc.NewRuntime()
	require.NoError(t, rt.Load(p.Images()...))
	return rt
}

func winner(t *testing.T, rt *objc.Runtime, class, selector string) string {
	t.Helper()
	m, err := objc.Perform(objc.Alloc[objc.Object](rt.Class(class)), selector)
	require.NoError(t, err)
	return fmt.Sprint(m)
}

func mapped(rt *objc.Runtime) []string {
	return convert(slices.Collect(rt.Images()), func(image *objc.Image) string { return image.Name })[2:]
}

// demoLinking copies the demo's executable, with flags on its link to Core.
func demoLinking(t *testing.T, flags types.DylibUseFlags) string {
	p := patch(t, demo)
	command := p.command(types.LC_LOAD_DYLIB)
	require.True(t, bytes.Contains(command, []byte("Core")))
	copy(command[28:], "@rpath/Core.framework/Core\x00")
	le.PutUint32(command[8:], 28)
	le.PutUint32(command[12:], types.DYLIB_USE_MARKER)
	le.PutUint32(command[24:], uint32(flags))
	return write(t, "Demo", p.data)
}

func TestH38_DemoIsMappedInOneOrderAndLoadedInAnother(t *testing.T) {
	p := read(t, demoApp)
	assert.Equal(t, demoOrder, imageNames(p))
	assert.Equal(t, []string{"Analytics", "Core", "Demo"}, mapped(loadProgram(t, p)))
}

func TestH39_UpwardLibraryIsMappedFirstAndLoadedLast(t *testing.T) {
	older := patch(t, demo)
	le.PutUint32(older.command(types.LC_LOAD_DYLIB), uint32(types.LC_LOAD_UPWARD_DYLIB))
	for _, app := range []string{write(t, "Demo", older.data), demoLinking(t, types.DYLIB_USE_UPWARD)} {
		p := read(t, core, app)
		assert.Equal(t, []string{"Demo", "Core"}, imageNames(p))
		assert.Equal(t, []string{"Core", "Demo"}, mapped(loadProgram(t, p)))
	}
}

func TestH39_DelayedLibraryWaitsUnlessAnotherLinksIt(t *testing.T) {
	app := demoLinking(t, types.DYLIB_USE_DELAYED_INIT)
	assert.Equal(t, []string{"Demo", "Core"}, mapped(loadProgram(t, read(t, core, app))))
	assert.Equal(t, []string{"Analytics", "Core", "Demo"}, mapped(loadProgram(t, read(t, core, app, analytics))))
}

func TestH39_FlatLookupFollowsDyldsList(t *testing.T) {
	for _, paths := range [][]string{{demo, core, analytics}, {analytics, core, demo}} {
		rt := loadProgram(t, read(t, append([]string{bin("lookup.bundle")}, paths...)...))
		assert.Contains(t, describe(rt.Conflicts().Clashes), "-[Logger log]: Logger(Client) in lookup.bundle hides Logger in Core")
	}
}

func TestFlatNamespacePrefersAnEarlierClassToItsOwn(t *testing.T) {
	rt := loadProgram(t, read(t, bin("classic.dylib"), bin("flat.dylib")))
	var suppliers []string
	for c := range rt.PeekClasses() {
		if c.Name() == "Circle" {
			suppliers = append(suppliers, c.Superclass().Image().Name)
		}
	}
	assert.Equal(t, []string{"classic.dylib", "classic.dylib"}, suppliers)
}

func TestH39_IMG07_SubclassOfAMissingWeakClassIsDropped(t *testing.T) {
	for _, name := range []string{"weak-classic.dylib", "weak-chained.dylib"} {
		rt, calls := load(t, bin(name), core)
		assert.Equal(t, []string{"+[Store load] in Core", "+[DiskStore load] in Core"}, calls)
		assert.Nil(t, rt.Class("Hopeful"))
		assert.Contains(t, read(t, bin(name), core).Warnings[0], "Core lacks the class Future")

		_, calls = load(t, bin(name))
		assert.Len(t, calls, 2, "a library that is not given may have it")
	}
}

func TestMissingStrongClassIsAWarning(t *testing.T) {
	other := patch(t, bin("plain.dylib"))
	copy(other.command(types.LC_ID_DYLIB)[24:], "@rpath/Core\x00")
	assert.Equal(t, []string{"patched lacks the class Store, so dyld would refuse to load Analytics"}, read(t, analytics, other.save()).Warnings)
}

func TestH39_LoadInACategoryOnASwiftClassAborts(t *testing.T) {
	assert.Equal(t, []string{"+[Kit.View(Setup) load] in swiftload.o is in a category on a Swift class, so Apple's runtime aborts"}, read(t, bin("swiftload.o")).Warnings)

	p := patch(t, bin("order.dylib"))
	assert.Empty(t, read(t, p.save()).Warnings)
	p.at("_OBJC_CLASS_$_A")[32] |= 2
	assert.Len(t, read(t, p.save()).Warnings, 2)
}

func TestH41_PlaceholdersHaveTheirRealAncestry(t *testing.T) {
	rt, _ := load(t, bin("views.dylib"))
	assert.Equal(t, "-[UIView(Hit) hit] in views.dylib", winner(t, rt, "UIWindow", "hit"))
	assert.Equal(t, "UIResponder", rt.Class("UIView").Superclass().Name())
}

func TestH41_SwiftClassWithOnlyAStubIsThere(t *testing.T) {
	for _, c := range []struct{ file, arch string }{{"stub.dylib", "arm64"}, {"stub.o", "arm64"}, {"stub.o", "x86_64"}} {
		p, err := Read(c.arch, bin(c.file))
		require.NoError(t, err)
		rt := loadProgram(t, p)
		assert.Empty(t, p.Warnings)
		assert.Equal(t, "BaseKit.BaseView", rt.Class("App.Banner").Superclass().Name())
		assert.Equal(t, []string{"-[App.Banner show]: App.Banner(Extra) in " + c.file + " hides App.Banner in " + c.file}, describe(rt.Conflicts().Clashes))
	}
}

func TestStubThatCannotBeReadIsMentioned(t *testing.T) {
	p := patch(t, bin("stub.dylib"))
	le.PutUint32(p.section("__swift5_types"), 1<<30)
	assert.Contains(t, read(t, p.save()).Warnings[0], "cannot be read")
}

func TestInitializersByTheirSymbols(t *testing.T) {
	p := read(t, bin("init-classic.dylib"), bin("init-stripped.dylib"))
	require.Len(t, p.Initializers, 2)
	address, err := patch(t, bin("init-classic.dylib")).FindSymbolAddress("_alphaSetUp")
	require.NoError(t, err)
	assert.Equal(t, Initializer{Image: p.Binaries[0].Image, Symbol: "_alphaSetUp", Address: address}, p.Initializers[0])
	assert.Empty(t, p.Initializers[1].Symbol)
	assert.Equal(t, uint64(le.Uint32(patch(t, bin("init-stripped.dylib")).section("__init_offsets"))), p.Initializers[1].Address)
}
