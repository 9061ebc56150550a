package source

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/objc/objc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const loud = `+ (void)load { puts(__func__); }`

func category(name, library, more string) File {
	f := file(name+".m", fmt.Sprintf(`#import "person.H"
		@implementation Person (%s) - (void)greet { puts(%[1]q); } %s @end`, name, more))
	f.Library = library
	return f
}

func personFiles(more string, categories ...File) []File {
	return slices.Concat(categories, []File{
		file("include/Person.h", "@interface Person : NSObject - (void)greet; @end"),
		file("Person.m", `#import "Person.h"
			@implementation Person - (void)greet { puts("own"); } `+more+` @end int main() { [[Person new] greet]; }`),
	})
}

func TestCAT07LinkOrderDecides(t *testing.T) {
	a, b := category("A", "", loud), category("B", "", loud)
	output, _, _ := run(t, Options{}, personFiles(loud, a, b)...)
	assert.Equal(t, "+[Person load]\n+[Person(A) load]\n+[Person(B) load]\nB\n", output)
	output, _, _ = run(t, Options{}, personFiles("", b, a)...)
	assert.Equal(t, "+[Person(B) load]\n+[Person(A) load]\nA\n", output)
}

func TestIMG02LibrariesLoadFirstAndTheFirstLinkedWins(t *testing.T) {
	const constructor = `__attribute__((constructor)) static void made(void) { puts("constructor"); }`
	output, _, err := run(t, Options{}, personFiles(loud, category("A", "One", loud+constructor), category("B", "Two", loud))...)
	assert.NoError(t, err)
	assert.Equal(t, "+[Person(A) load]\nconstructor\n+[Person(B) load]\n+[Person load]\nA\n", output)
}

func TestCAT13MergingShowsTheLazyAndNonLazyMatrix(t *testing.T) {
	for _, row := range []struct {
		class, first, second string
		realized, rwe        bool
	}{{"", "", "", false, false}, {"", loud, "", true, false}, {loud, "", "", true, false}, {loud, loud, "", true, true}, {"", loud, loud, true, true}} {
		program, err := Compile(personFiles(row.class, category("A", "", row.first), category("B", "", row.second)), Options{Merge: true})
		require.NoError(t, err)
		rt := objc.NewRuntime()
		process, err := program.Start(rt, new(strings.Builder))
		require.NoError(t, err)
		require.NoError(t, process.Load())
		classes := slices.Collect(rt.PeekClasses())
		state := classes[len(classes)-1].Inspect()
		assert.Equal(t, []bool{row.realized, row.rwe}, []bool{state.Realized, state.HasRWE}, "%+v", row)
	}
}

func TestFilesShareWhatIsExternAndNothingElse(t *testing.T) {
	manual := file("manual.m", `static int own = 1; int shared = 10; int bump(void) { id o = [NSObject new]; [o release]; return shared += own; }`)
	manual.NoARC = true
	output, _, err := run(t, Options{Macros: map[string]string{"EXTRA": "100"}, Prefix: "prefix.pch"}, manual,
		file("prefix.pch", "extern int shared; int bump(void);"),
		file("main.m", `static int own = 2; int main() { bump(); printf("%d", shared + own + EXTRA); }`))
	assert.NoError(t, err)
	assert.Equal(t, "113", output)

	_, _, err = run(t, Options{}, manual, file("twin.m", "int bump(void) { return 0; }"))
	assert.ErrorContains(t, err, "twin.m:1:5: error: duplicate symbol")
	_, _, err = run(t, Options{}, category("A", "", ""), personFiles("")[0])
	assert.ErrorContains(t, err, "the class 'Person' has no @implementation")
}

func TestObserversSeeTheLineThatIsRunning(t *testing.T) {
	program, err := Compile([]File{file("a.m", person+`int main() {
		{
			Person *p = [Person new];
			objc_setAssociatedObject(p, @selector(greet), @"red", OBJC_ASSOCIATION_RETAIN);
		}
	}`)}, Options{})
	require.NoError(t, err)
	rt := objc.NewRuntime()
	process, err := program.Start(rt, new(strings.Builder))
	require.NoError(t, err)
	var seen []string
	rt.Observe(func(e objc.Event) {
		if e.Kind == objc.EventAssociationSet {
			seen = append(seen, fmt.Sprint(process.Position().Line, " ", e.Association.Key, " ", process.Describe(e.Association.Value.(*objc.Object))))
		} else if (e.Kind == objc.EventInitializing || e.Kind == objc.EventDealloc) && e.Class.Name() == "Person" {
			seen = append(seen, fmt.Sprint(process.Position().Line))
		}
	})
	_, err = process.Run()
	require.NoError(t, err)
	assert.Equal(t, []string{"4", `5 greet @"red"`, "6"}, seen)
}

func TestOneProgramRunsManyTimesAtOnceWithTheSameAddresses(t *testing.T) {
	program, err := Compile([]File{file("a.m", `int n; int main() { NSLog(@"%d %@ %u", n++, @[[NSObject new]].lastObject, arc4random()); }`)}, Options{})
	require.NoError(t, err)
	var outputs [4]strings.Builder
	var running sync.WaitGroup
	for i := range outputs {
		running.Go(func() {
			if process, err := program.Start(objc.NewRuntime(), &outputs[i]); assert.NoError(t, err) {
				_, err = process.Run()
				assert.NoError(t, err)
			}
		})
	}
	running.Wait()
	for i := range outputs {
		assert.Equal(t, outputs[0].String(), outputs[i].String())
	}
	assert.Regexp(t, `^0 <NSObject: 0x6`, outputs[0].String())
}

func TestACategoryDoesNotChangeTheTypesThatTheLibrarySees(t *testing.T) {
	output, _, err := run(t, Options{}, file("a.m", `@interface NSArray (X) - (int)lastObject; @end int main() { NSLog(@"%@", @"a/b".lastPathComponent); }`))
	assert.NoError(t, err)
	assert.Equal(t, "b\n", output)
}
