package macho

import (
	"testing"

	"github.com/blacktop/go-macho/pkg/fixupchains"
	"github.com/blacktop/go-macho/types"
	"github.com/objc/objc/macho/internal/metadata"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func parse(t *testing.T, data []byte) *metadata.File {
	t.Helper()
	f, err := metadata.Parse(metadata.InMemory(data), &metadata.Budget{Definitions: 100, Members: 100}, nil)
	require.NoError(t, err)
	return f
}

// assertShapes compares a binary with src/shapes.m.
func assertShapes(t *testing.T, data []byte) {
	type props = []metadata.Property
	f := parse(t, data)
	require.Len(t, f.Classes, 2)
	shape, circle := f.Classes[0], f.Classes[1]
	assert.Equal(t, metadata.Class{Address: shape.Address, Name: "Shape", Root: true, Members: metadata.Members{
		Methods:         []string{"draw"},
		ClassMethods:    []string{"prepare"},
		Properties:      props{{Name: "sides", Attributes: "Ti,D"}, {Name: "name", Attributes: "T@,R,D"}},
		ClassProperties: props{{Name: "layers", Attributes: "Ti,R,D"}},
		Protocols:       []string{"Drawable"},
	}}, shape)
	assert.Equal(t, metadata.Class{Address: circle.Address, Name: "Circle", Super: metadata.Ref{Address: shape.Address}, Members: metadata.Members{
		Methods:         []string{"scaleBy:around:"},
		ClassMethods:    []string{"load"},
		ClassProperties: props{{Name: "count", Attributes: "Ti,D"}},
	}}, circle)
	assert.Equal(t, []uint64{shape.Address, circle.Address}, f.NonLazyClasses)

	require.Len(t, f.Categories, 2)
	assert.Equal(t, "Shapes", f.Categories[0].Name)
	assert.Equal(t, "_OBJC_CLASS_$_NSString", f.Categories[0].Class.Symbol)
	assert.Equal(t, metadata.Members{
		Methods:         []string{"outline"},
		ClassMethods:    []string{"load", "blank"},
		Properties:      props{{Name: "outline", Attributes: "T@,R"}, {Name: "name", Attributes: "T@,R,D"}},
		ClassProperties: props{{Name: "blank", Attributes: "T@,R"}},
		Protocols:       []string{"Named"},
	}, f.Categories[0].Members)
	assert.Equal(t, f.Categories[:1], f.NonLazyCategories)

	assert.Equal(t, []metadata.Protocol{
		{Name: "Named", Members: metadata.Members{Methods: []string{"name"}, Properties: props{{Name: "name", Attributes: "T@,R"}}}},
		{Name: "Drawable", Optional: []string{"erase"}, OptionalClass: []string{"reset"}, Members: metadata.Members{
			Methods:         []string{"draw"},
			ClassMethods:    []string{"prepare", "layers"},
			ClassProperties: props{{Name: "layers", Attributes: "Ti,R"}},
			Protocols:       []string{"Named"},
		}},
	}, f.Protocols)
}

func TestEveryLinkFormatReadsAlike(t *testing.T) {
	for _, name := range []string{"classic", "chained", "relative", "stripped", "flat", "intel"} {
		t.Run(name, func(t *testing.T) { assertShapes(t, contents(t, bin(name+".dylib"))) })
	}
	for _, name := range []string{"object.o", "intel.o"} {
		t.Run(name, func(t *testing.T) { assertShapes(t, contents(t, bin(name))) })
	}
}

// lld cannot link for arm64e, so this recodes a fixture's pointers, and gives
// every second one a signature.
func TestARM64EPointers(t *testing.T) {
	for _, format := range []fixupchains.DCPtrKind{
		fixupchains.DYLD_CHAINED_PTR_ARM64E, fixupchains.DYLD_CHAINED_PTR_ARM64E_USERLAND, fixupchains.DYLD_CHAINED_PTR_ARM64E_USERLAND24,
	} {
		p := patch(t, bin("chained.dylib"))
		chains, err := p.DyldChainedFixups()
		require.NoError(t, err)
		_, err = chains.Parse()
		require.NoError(t, err)
		starts := p.fixups()[chains.StartsOffset:]
		for segment, start := range chains.Starts {
			if offset := le.Uint32(starts[4+4*segment:]); offset != 0 {
				le.PutUint16(starts[offset+6:], uint16(format))
			}
			for i, fixup := range start.Fixups {
				const next, signature = 1 << 51, 1<<63 | 0xbeef<<32
				raw := fixup.Raw()&0xffffff | next | uint64(i%2)*signature
				if fixup.IsBind() {
					raw |= 1 << 62
				}
				le.PutUint64(p.data[fixup.Offset():], raw)
			}
		}
		t.Run(format.String(), func(t *testing.T) { assertShapes(t, p.data) })
	}
}

func TestLibraryOrdinalAbove127(t *testing.T) {
	p := patch(t, bin("chained.dylib"))
	imports := p.fixups()[le.Uint32(p.fixups()[8:]):]
	for i := range le.Uint32(p.fixups()[16:]) {
		imports[4*i] = 200
	}
	requireRefusal(t, p.save(), "from library 200 of 1")
}

func TestCAT09_ClassPropertiesNeedTheImageFlag(t *testing.T) {
	p := patch(t, bin("classic.dylib"))
	p.section("__objc_imageinfo")[4] = 0
	category := parse(t, p.data).Categories[0]
	assert.Len(t, category.Properties, 2)
	assert.Empty(t, category.ClassProperties)
}

func TestSwiftNames(t *testing.T) {
	for symbol, want := range map[string]string{
		"_OBJC_CLASS_$_NSString":                "NSString",
		"_OBJC_CLASS_$__TtC3Kit4View":           "Kit.View",
		"_OBJC_CLASS_$__TtCs12_SwiftObject":     "Swift._SwiftObject",
		"_OBJC_CLASS_$__TtCC3Kit4View5Nested":   "_TtCC3Kit4View5Nested",
		"_OBJC_CLASS_$__TtC3Kit9View":           "_TtC3Kit9View",
		"_OBJC_CLASS_$__TtC":                    "_TtC",
		"_$s3Kit4ViewCN":                        "Kit.View",
		"_$s3Kit4ViewCMs":                       "Kit.View",
		"_$s3Kit4ViewCMn":                       "Kit.View",
		"_$s15ExpoModulesCore0A10FabricViewCMn": "ExpoModulesCore.ExpoFabricView",
		"_$s9ExpoImage08AnimatedB0CMn":          "ExpoImage.AnimatedImage",
		"_$s9ExpoImage0B0CMn":                   "ExpoImage.Image",
		"_$s9ExpoImage0aB4ViewCMn":              "ExpoImage.ExpoImageView",
		"_$s3Kit0Z4ViewCMn":                     "_$s3Kit0Z4ViewCMn",
		"_$s3Kit0A4ViewCN":                      "_$s3Kit0A4ViewCN",
	} {
		assert.Equal(t, want, symbolClass(symbol))
	}
}

func TestLibrariesAreMatchedByInstallName(t *testing.T) {
	const foundation = "/System/Library/Frameworks/Foundation.framework/Foundation"
	assert.Equal(t, []string{foundation}, read(t, demoApp).System)
	assert.Empty(t, read(t, demoApp).Missing)
	assert.Equal(t, []string{"@rpath/Core.framework/Core"}, read(t, demo, analytics).Missing)

	rename := func(name string) string {
		p := patch(t, core)
		copy(p.command(types.LC_ID_DYLIB)[24:], name+"\x00")
		return p.save()
	}
	assert.Empty(t, read(t, analytics, rename("/opt/Core")).Missing)
	assert.Contains(t, read(t, rename("@rpath/Foundation")).System, foundation)
}
