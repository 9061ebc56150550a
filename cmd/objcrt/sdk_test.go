package main

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/objc/objc"
	"github.com/objc/objc/macho"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestStaticLibrariesNameTheirMembers(t *testing.T) {
	got := objcrt("conflicts", pods)
	assert.Equal(t, `# Between images or libraries: 1 clash
#   libAlpha.a and libBeta.a: 1
-[NSString trimmed]: NSString(Beta) in libBeta.a(BetaWithALongName.o) hides NSString(Alpha) in libAlpha.a(NSString+Alpha.o)

# Inside one binary or library, for its maker to mend: 1 clash
-[Alpha start]: Alpha(Debug) in libAlpha.a(Alpha+Debug.o) hides Alpha in libAlpha.a(Alpha.o) (duplicates inside one library)
`, got.stdout)
	assert.Contains(t, got.stderr, "objcrt: libAlpha.a(NSString+Alpha.o) holds only categories, and vanishes without -ObjC\n")
	assert.Equal(t, exitOK, objcrt("conflicts", pods, "--accept", write(t, "accepted", got.stdout)).status)
}

func TestBetweenOnlyLetsAVendorsOwnDuplicatesPass(t *testing.T) {
	for _, file := range []string{bin("order.dylib"), core, pods + "/libAlpha.a"} {
		all, got := objcrt("conflicts", file), objcrt("conflicts", file, "--between-only")
		assert.Equal(t, exitClashes, all.status)
		assert.Equal(t, exitOK, got.status)
		assert.Equal(t, all.stdout, got.stdout, "they are still listed")
		assert.Contains(t, got.stdout, " (duplicates in")
		assert.Contains(t, got.stderr, "objcrt: 1 clash (0 between images or libraries)\n")
	}
	assert.Equal(t, exitClashes, objcrt("conflicts", pods, "--between-only").status)
}

func TestPairsAreCountedAndTheLargestIsFirst(t *testing.T) {
	assert.Contains(t, objcrt("conflicts", demo, bin("plugin.bundle")).stdout, `# Between images or libraries: 3 clashes
#   Analytics and Core: 2
#   Analytics and plugin.bundle: 1
#   Core and plugin.bundle: 1
`+trimmedClash+loggerClash+"-[Store save]: ")
}

func TestGateDoesNotPassOnWhatItCannotRead(t *testing.T) {
	bitcode := contents(t, bin("bitcode.o"))
	library := write(t, "libLTO.a", fmt.Sprintf("!<arch>\n%-48s%-10d`\n%s", "x.o", len(bitcode), bitcode))
	got := objcrt("conflicts", library)
	assert.Equal(t, exitError, got.status)
	assert.Equal(t, "# Not checked\nunreadable libLTO.a(x.o): LLVM bitcode alone, as link-time optimization leaves it\n", got.stdout)
	assert.Contains(t, got.stderr, "objcrt: no clashes, but 1 file could not be read\n")

	assert.Equal(t, exitOK, objcrt("conflicts", library, "--accept", write(t, "accepted", got.stdout)).status)
	assert.Equal(t, exitClashes, objcrt("conflicts", library, pods).status)
	assert.Contains(t, objcrt("load-order", library).stderr, library+"(x.o): unreadable: ")
}

func TestWinnerAmongLibrariesWithNoAppIsNotCertain(t *testing.T) {
	assert.Contains(t, objcrt("conflicts", core, analytics).stderr, "the winner of 2 clashes "+unsettled)
	assert.Contains(t, objcrt("why", "-[NSString trimmed]", core, analytics).stderr, unsettled)
	assert.NotContains(t, objcrt("why", "-[Store save]", core, analytics).stderr, unsettled, "a category hides the class's own in any order")
	assert.Contains(t, objcrt("load-order", core, bin("order.dylib")).stderr, "no executable was given")
	for _, file := range []string{demo, pods} {
		assert.NotContains(t, objcrt("conflicts", file).stderr, unsettled)
	}
}

func TestLoadOrderHasInitializersInTheirPlace(t *testing.T) {
	args := []string{"load-order", bin("init-classic.dylib"), core, bin("init-stripped.dylib")}
	got := objcrt(args...)
	assert.Regexp(t, `^\+\[Store load\] in Core
\+\[DiskStore load\] in Core
\+\[Alpha load\] in init-classic.dylib
initializer _alphaSetUp in init-classic.dylib
\+\[Alpha load\] in init-stripped.dylib
initializer at 0x\w+ in init-stripped.dylib
$`, got.stdout)
	assert.Contains(t, got.stderr, "objcrt: 4 +load calls, 2 static initializers\n")

	var doc struct{ Result, Steps []map[string]any }
	require.NoError(t, json.Unmarshal([]byte(objcrt(append(args, "--json")...).stdout), &doc))
	assert.Len(t, doc.Result, 4, "the result is still the +load calls alone")
	require.Len(t, doc.Steps, 6)
	assert.Equal(t, "_alphaSetUp", doc.Steps[3]["name"])
}

func TestLOAD02_InitializersWaitForASuperclassOfALaterImage(t *testing.T) {
	loads := func(*objc.Class) {}
	early := &objc.Image{Name: "Early", Classes: []objc.ClassDef{{Name: "Sub", Super: "Base", Load: loads}}}
	late := &objc.Image{Name: "Late", Classes: []objc.ClassDef{{Name: "Base", Load: loads}, {Name: "Other", Load: loads}}}
	r, err := loadOrder(&app{rt: objc.NewRuntime(), Program: &macho.Program{
		Placeholders: new(objc.Image), Binaries: []macho.Binary{{Image: early}, {Image: late}},
		Initializers: []macho.Initializer{{Image: early, Symbol: "_early"}},
	}}, new(options))
	require.NoError(t, err)
	assert.Equal(t, "[+[Base load] in Late +[Sub load] in Early initializer _early in Early +[Other load] in Late]", fmt.Sprint(r.steps))
}

func TestH41_WhyKnowsTheSystemsAncestryOrSaysThatItDoesNot(t *testing.T) {
	views := bin("views.dylib")
	for _, class := range []string{"UIWindow", "UIButton"} {
		assert.Contains(t, objcrt("why", "-["+class+" hit]", views).stdout, "runs the method of UIView(Hit) in views.dylib\n")
	}
	assert.Equal(t, `-[XYPrivateView hit] has no certain answer: the ancestors of XYPrivateView are not known
  candidate: UIView(Hit) in views.dylib
  candidate: NSObject(Hit) in views.dylib
`, objcrt("why", "-[XYPrivateView hit]", views).stdout)
	assert.NotContains(t, objcrt("why", "-[XYPrivateView hit]", views, "--json").stdout, `"winner"`)
	assert.Contains(t, objcrt("why", "-[XYPrivateView other]", views).stdout, "runs the method of XYPrivateView(Other)")
}

func TestPlatformFlag(t *testing.T) {
	assert.Equal(t, objcrt("classes", demo), objcrt("classes", demo, "--platform", "macos"))
	assert.Contains(t, objcrt("classes", core, "--platform", "ios").stderr, "built for another platform: macos, not ios")
}
