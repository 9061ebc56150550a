package macho

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	alphaTrimmed = "NSString(Alpha) in libAlpha.a(NSString+Alpha.o)"
	betaTrimmed  = "NSString(Beta) in libBeta.a(BetaWithALongName.o)"
)

func TestStaticLibrariesLinkIntoOneImage(t *testing.T) {
	rt, calls := load(t, alpha, beta)
	assert.Equal(t, []string{
		"+[Alpha load] in libAlpha.a(Alpha.o)",
		"+[Beta load] in libBeta.a(BetaWithALongName.o)",
		"+[NSString(Alpha) load] in libAlpha.a(NSString+Alpha.o)",
	}, calls, "all classes come before any category")
	assert.Equal(t, []string{
		"-[NSString trimmed]: " + betaTrimmed + " hides " + alphaTrimmed,
		"-[Alpha start]: Alpha(Debug) in libAlpha.a(Alpha+Debug.o) hides Alpha in libAlpha.a(Alpha.o)",
	}, describe(rt.Conflicts().Clashes))

	rt, reversed := load(t, beta, alpha)
	assert.Equal(t, calls, reversed, "a superclass still comes first")
	assert.Contains(t, describe(rt.Conflicts().Clashes), "-[NSString trimmed]: "+alphaTrimmed+" hides "+betaTrimmed)
}

func TestStaticLibraryReadsAlikeInEveryForm(t *testing.T) {
	want := imageNames(read(t, alpha))
	intel, err := Read("x86_64", alpha)
	require.NoError(t, err)
	assert.Equal(t, want, imageNames(intel))
	assert.Equal(t, want, imageNames(read(t, write(t, "a.zip", files{"libAlpha.a": contents(t, alpha)}.zip(t)))))

	object := contents(t, bin("object.o"))
	for name, data := range map[string][]byte{
		"thin": contents(t, bin("static.a")), "universal": universal(contents(t, bin("static.a"))),
		"a universal member": archive("object.o", universal(object)),
	} {
		p := read(t, write(t, "lib.a", data))
		assert.Equal(t, []string{"lib.a(object.o)"}, imageNames(p), name)
		assert.Equal(t, []string{"Shape", "Circle"}, classNames(p.Binaries[0].Image), name)
	}
	assert.Equal(t, "x86_64", read(t, write(t, "lib.a", archive("x.o", contents(t, bin("intel.o"))))).Binaries[0].Arch)
}

func TestStaticCodeIsInTheAppAndSoComesLast(t *testing.T) {
	rt, _ := load(t, beta, core)
	assert.Equal(t, "-[NSString(Beta) trimmed] in libBeta.a(BetaWithALongName.o)", winner(t, rt, "NSString", "trimmed"))
}

func TestMembersThatVanishWithoutObjC(t *testing.T) {
	var names []string
	for _, b := range read(t, alpha, beta, bin("swiftload.o")).Binaries {
		if b.OnlyCategories {
			names = append(names, b.Image.Name)
		}
	}
	assert.Equal(t, []string{"libAlpha.a(NSString+Alpha.o)"}, names)
}

func TestInitializersOfStaticCodeFollowEveryLoad(t *testing.T) {
	p := read(t, alpha, beta)
	require.Len(t, p.Initializers, 2)
	last := p.Binaries[len(p.Binaries)-2:]
	assert.Equal(t, []any{last[0].Image, "_alphaSetUp", false}, []any{p.Initializers[0].Image, p.Initializers[0].Symbol, p.Initializers[0].IfUsed})
	assert.Equal(t, []any{last[1].Image, "_alphaTables", true}, []any{p.Initializers[1].Image, p.Initializers[1].Symbol, p.Initializers[1].IfUsed})
}

func TestCAT14_CAT16_StaticCodeIsInTheOrderThatLd64Leaves(t *testing.T) {
	rt, calls := load(t, bin("merging.o"))
	assert.Equal(t, []string{
		"+[Base load] in merging.o", "+[Second(Loading) load] in merging.o", "+[First load] in merging.o", "+[NSString(B) load] in merging.o",
	}, calls)
	assert.Equal(t, "-[NSString(B) run] in merging.o", winner(t, rt, "NSString", "run"))
	assert.Equal(t, "-[Second(Loading) run] in merging.o", winner(t, rt, "Second", "run"))
	assert.Len(t, read(t, bin("merging.o")).Warnings, 2, "both depend on the linker")
}

func TestClassInTwoLibrariesIsADuplicateSymbol(t *testing.T) {
	p := read(t, alpha, write(t, "libCopy.a", contents(t, alpha)))
	assert.Contains(t, p.Warnings[0], "libAlpha.a(Alpha.o) and libCopy.a(Alpha.o) both define the class Alpha")
	assert.Contains(t, describe(loadProgram(t, p).Conflicts().Clashes), "-[Alpha start]: Alpha(Debug) in libCopy.a(Alpha+Debug.o) hides Alpha in libCopy.a(Alpha.o)")
}

func TestOddMembersAreNamed(t *testing.T) {
	library := archive("lto.o", contents(t, bin("bitcode.o")))
	for _, name := range []string{"swiftload.o", "swiftload.o", "intel.o", "Info.plist"} {
		library = addMember(library, name, contents(t, bin(name)))
	}
	path := write(t, "lib.a", library)
	p := read(t, path)
	assert.Equal(t, []string{"lib.a(swiftload.o)", "lib.a(swiftload.o[2])"}, imageNames(p))
	assert.Equal(t, []Skip{
		{"lib.a(lto.o)", path + "(lto.o)", bitcodeAlone, true},
		{"lib.a(intel.o)", path + "(intel.o)", "built for x86_64, so the linker ignores it", false},
		{"lib.a(Info.plist)", path + "(Info.plist)", "not an object file, so the linker ignores it", false},
	}, p.Skipped)
}

func TestLibraryWithNothingToReadIsStillListed(t *testing.T) {
	dir := files{"empty.a": []byte("!<arch>\n"), "lto.a": archive("x.o", contents(t, bin("bitcode.o")))}.folder(t)
	p := read(t, filepath.Join(dir, "empty.a"), filepath.Join(dir, "lto.a"))
	assert.Equal(t, []string{"empty.a", "lto.a"}, imageNames(p))
	assert.Len(t, p.Skipped, 1)
}
