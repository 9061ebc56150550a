package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLOAD05_LoadOrderPutsDependenciesFirst(t *testing.T) {
	want := outcome{`+[Store load] in Core
+[DiskStore load] in Core
+[Tracker load] in Analytics
+[Store(Tracking) load] in Analytics
+[AppDelegate load] in Demo
+[DiskStore(Demo) load] in Demo
`, demoNotes + "objcrt: 6 +load calls\n", exitOK}
	assert.Equal(t, want, objcrt("load-order", demo))
	assert.Equal(t, want, objcrt("load-order", analytics, demo+"/Demo", core))
}

func TestCAT07_ConflictsOfEveryKind(t *testing.T) {
	assert.Equal(t, outcome{demoConflicts, demoNotes + "objcrt: 4 clashes\n", exitClashes}, objcrt("conflicts", demo))
}

func TestArchiveGivesTheSameAsItsApp(t *testing.T) {
	payload := fstest.MapFS{}
	require.NoError(t, fs.WalkDir(os.DirFS(demo), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			payload["Payload/Demo.app/"+name] = &fstest.MapFile{Data: contents(t, demo+"/"+name)}
		}
		return err
	}))
	var ipa bytes.Buffer
	archive := zip.NewWriter(&ipa)
	require.NoError(t, archive.AddFS(payload))
	require.NoError(t, archive.Close())
	assert.Equal(t, objcrt("conflicts", demo), objcrt("conflicts", write(t, "Demo.ipa", ipa.Bytes())))
}

func TestNoClashNamesWhatWasNotGiven(t *testing.T) {
	assert.Equal(t, outcome{"", "objcrt: read 1 image (arm64)\n" + alwaysUnseen +
		"objcrt: cannot see libraries that are linked but were not given: @rpath/Core.framework/Core\n" +
		"objcrt: cannot see the own methods of placeholder classes: Store, NSString\n" +
		"objcrt: no clashes\n", exitOK}, objcrt("conflicts", analytics))
}

func TestPlaceholderIsNoDefinition(t *testing.T) {
	// The client extends a Logger that is not given, so a placeholder takes the name.
	assert.Equal(t, mergedClash, objcrt("conflicts", bin("client.dylib"), core).findings().stdout)
	assert.Contains(t, objcrt("conflicts", bin("client.dylib"), demo).stdout, loggerClash)
}

func TestFileWithNoObjectiveCSaysSo(t *testing.T) {
	for _, args := range everyReport {
		got := objcrt(append(args, bin("plain.dylib"))...)
		assert.Equal(t, exitOK, got.status, args)
		assert.Contains(t, got.stderr, "plain.dylib: no Objective-C classes, categories or protocols\n"+alwaysUnseen, args)
	}
}

func TestClasses(t *testing.T) {
	assert.Equal(t, outcome{`NSObject in libobjc
NSString : NSObject in (placeholders)
  NSString(Analytics) in Analytics
  NSString(Core) in Core
Tracker : NSObject in Analytics
Logger : NSObject in Analytics
DiskStore : Store in Core
  DiskStore(Demo) in Demo
Store : NSObject in Core
  Store(Tracking) in Analytics
Cache : NSObject in Core
Logger : NSObject in Core
AppDelegate : NSObject in Demo
`, demoNotes, exitOK}, objcrt("classes", demo))

	assert.Equal(t, `DiskStore : Store in Core
  +load
  DiskStore(Demo) in Demo
    +load
    -flush
Cache : NSObject in Core
  -clear
  -clear
`, objcrt("classes", demo, "--methods", "--class", "Cache", "--class", "DiskStore").stdout)
}

func TestArchChoosesTheSlice(t *testing.T) {
	args := []string{"classes", "--class", "NSObject", bin("universal.dylib")}
	assert.Equal(t, "NSObject in libobjc\n  NSObject(ARM) in universal.dylib\n", objcrt(args...).stdout)
	assert.Equal(t, "NSObject in libobjc\n  NSObject(Intel) in universal.dylib\n", objcrt(append(args, "--arch", "x86_64")...).stdout)
	assert.Contains(t, objcrt("classes", bin("intel.dylib"), core).stderr, "read 2 images (x86_64, arm64)\n")
}

func TestWhy(t *testing.T) {
	want := outcome{`-[DiskStore save] runs the method of Store(Tracking) in Analytics
  search class DiskStore
    DiskStore(Demo) in Demo, 1 method: not here
  search class Store
    Store(Tracking) in Analytics, 1 method: found at [0]
  hides the method of Store in Core
`, demoNotes, exitOK}
	assert.Equal(t, want, objcrt("why", "-[DiskStore save]", demo))
	assert.Equal(t, want, objcrt("why", demo, "-[DiskStore(Demo) save]"))

	assert.Equal(t, outcome{`+[Tracker load] runs the method of Tracker in Analytics
  search metaclass Tracker
    Tracker in Analytics, 1 method: found at [0]
`, demoNotes + "objcrt: this is a message; loading calls every +load directly, as load-order shows\n", exitOK},
		objcrt("why", "+[Tracker load]", demo))
}

func TestWhyAnswersForEachClassOfTheName(t *testing.T) {
	assert.Equal(t, outcome{`-[Logger log] runs the method of Logger in Analytics
  search class Logger
    Logger in Analytics, 1 method: found at [0]

-[Logger log] runs the method of Logger in Core
  search class Logger
    Logger in Core, 1 method: found at [0]
`, demoNotes + "objcrt: answer 1 is for the Logger in Analytics\nobjcrt: answer 2 is for the Logger in Core\n", exitOK},
		objcrt("why", "-[Logger log]", demo))
}

func TestWhyWarnsOfSystemClassesOnTheWay(t *testing.T) {
	for method, class := range map[string]string{"-[NSString init]": "NSString", "-[Store description]": "NSObject", "+[Store missing]": "NSObject"} {
		assert.Equal(t, demoNotes+"objcrt: the search passes through "+class+", whose real methods may answer first\n", objcrt("why", method, demo).stderr)
	}
	assert.Equal(t, demoNotes, objcrt("why", "-[NSString trimmed]", demo).stderr, "a category wins over whatever the class has")
}

func TestGraph(t *testing.T) {
	dot := objcrt("graph", demo, "--class", "Cache")
	assert.Equal(t, outcome{`digraph {
  rankdir=LR
  node [shape=box, style="rounded,filled", fillcolor=white, fontname=Helvetica]
  edge [fontname=Helvetica, fontsize=10]
  n0 [label="Cache\nin Core"]
  n1 [label="Cache (meta)", fillcolor="#e8eefc"]
  n2 [label="NSObject\nin libobjc"]
  n3 [label="NSObject (meta)", fillcolor="#e8eefc"]
  n0 -> n1 [label="isa", style=dashed]
  n0 -> n2 [label="superclass"]
  n1 -> n3 [label="isa", style=dashed]
  n1 -> n3 [label="superclass"]
  n2 -> n3 [label="isa", style=dashed]
  n3 -> n3 [label="isa", style=dashed]
  n3 -> n2 [label="superclass"]
}
`, demoNotes, exitOK}, dot)

	all := objcrt("graph", demo, "--mermaid").stdout
	assert.True(t, strings.HasPrefix(all, "flowchart LR\n"))
	assert.Equal(t, 9, strings.Count(all, "(meta)"), "one for each class")

	assert.Contains(t, objcrt("graph", demo, "--storage", "Store").stdout, `"Store(Tracking) in Analytics\nsave"`)
	assert.Contains(t, objcrt("graph", demo, "--storage", "+Store").stdout, `"Store(Tracking) in Analytics\nload"`)
	assert.Equal(t, demoNotes+"objcrt: 2 classes are named Logger; this is the one in Analytics\n", objcrt("graph", demo, "--storage", "Logger").stderr)
}

func TestPageCarriesItsNotes(t *testing.T) {
	got := objcrt("page", demo)
	assert.Equal(t, demoNotes, got.stderr)
	assert.True(t, strings.HasPrefix(got.stdout, "<!doctype html>"))
	for _, want := range []string{"<title>Loading Demo.app</title>", "+[Store(Tracking) load]", strings.TrimSpace(alwaysUnseen)} {
		assert.True(t, strings.Contains(got.stdout, want), want)
	}
}

func TestJSONDocument(t *testing.T) {
	got := objcrt("conflicts", "--json", bin("order.dylib"))
	path, err := json.Marshal(filepath.FromSlash(bin("order.dylib")))
	require.NoError(t, err)
	assert.Equal(t, exitClashes, got.status)
	assert.JSONEq(t, `{
		"result": {
			"clashes": [{
				"method": "-[A run]", "class": "A", "selector": "run",
				"winner": {"class": "A", "category": "Two", "image": "order.dylib", "origin": "category"},
				"losers": [{"class": "A", "category": "One", "image": "order.dylib", "origin": "category"}],
				"inside": true, "certain": true
			}],
			"duplicates": [],
			"shadows": [],
			"pairs": [],
			"unreadable": []
		},
		"images": [{"name": "order.dylib", "path": `+string(path)+`, "arch": "arm64", "hasObjC": true,
			"platform": "macos", "library": "order.dylib", "static": false, "onlyCategories": false}],
		"unseen": {
			"systemLibraries": ["/System/Library/Frameworks/Foundation.framework/Foundation"],
			"missingLibraries": [],
			"placeholders": [],
			"skipped": []
		},
		"notes": [
			"read 1 image (arm64)",
			"cannot see the system libraries, category names that the linker merged away, or swizzling",
			"1 clash"
		]
	}`, got.stdout)
}

func TestEveryReportHasJSONWithNoNull(t *testing.T) {
	firstKeys := []string{"method", "clashes", "name", "method", "nodes", "number"}
	for i, args := range everyReport {
		for _, file := range []string{demo, bin("plain.dylib")} {
			plain, got := objcrt(append(args, file)...), objcrt(slices.Concat(args, []string{file, "--json"})...)
			assert.Equal(t, outcome{got.stdout, plain.stderr, plain.status}, got)
			assert.True(t, json.Valid([]byte(got.stdout)), args)
			assert.NotContains(t, got.stdout, "null", args)
			if file == demo {
				assert.Regexp(t, `^\{\s*"result": [\[{\s]+"`+firstKeys[i]+`"`, got.stdout)
			}
		}
	}
}

func TestLongListsInNotesAreCut(t *testing.T) {
	assert.Equal(t, "a, b, c, d, e and 2 more (--json lists all)", firstFew(strings.Split("abcdefg", "")))
}

func TestWhyHintsWhenNothingAnswers(t *testing.T) {
	assert.Contains(t, objcrt("why", "-[Store sav]", fixtures+"Demo.app").stderr, "did you mean save?")
	assert.Contains(t, objcrt("why", "-[Store load]", fixtures+"Demo.app").stderr, "but there is +[Store load]")
}
