package browsers

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// served starts "go run ./playground", and returns the URL that it prints.
var served = sync.OnceValues(func() (string, error) {
	cmd := goRun("./playground", "-port", "0")
	cmd.Stderr = os.Stderr
	out, err := cmd.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := startUntilTheEnd(cmd); err != nil {
		return "", err
	}
	line, err := bufio.NewReader(out).ReadString('\n')
	return strings.TrimSpace(strings.TrimPrefix(line, "Open ")), err
})

// inEachPlayground starts each browser as a student who has saved nothing.
func inEachPlayground(t *testing.T, test func(b tab, url string)) {
	url, err := served()
	require.NoError(t, err)
	inEachBrowser(t, func(b tab) {
		b.open(url + "lessons.json")
		eval[any](b, "localStorage.clear()")
		b.visit(url)
		test(b, url)
	})
}

func (b tab) visit(url string) {
	b.Helper()
	b.open(url)
	b.awaitText("#status", "Ready")
}

// showCode is needed only on a phone, which shows one view at a time.
func (b tab) showCode() {
	if b.phone {
		b.click("#view-code")
	}
}

// run presses Run, and returns the output once the program has ended.
func (b tab) run() string {
	b.Helper()
	b.click("#run")
	// The page does the waiting, since the driver's polling would slow the run.
	eval[any](b, `await new Promise(function check(done) { $("#stop").disabled ? done() : setTimeout(check, 50, done) })`)
	return b.text("#output")
}

// paste starts a new program with the text. A driver cannot reach the clipboard.
func (b tab) paste(text string) {
	b.showCode()
	b.click("#new")
	eval[any](b, `document.execCommand("insertText", false, args[0])`, text)
}

func (b tab) choose(title string) {
	b.Helper()
	b.click("#programs option", title)
	b.await(`!$("#notice").hidden || location.hash === "#" + $("#programs").value`)
}

func (b tab) code() string { return eval[string](b, `$("#text").value`) }

func program(body string) string {
	return "#import <Foundation/Foundation.h>\nint main(void) {\n" + body + "\n}\n"
}

func TestMovingAFileChangesWhichCategoryWins(t *testing.T) {
	inEachPlayground(t, func(b tab, _ string) {
		assert.Equal(b, []string{"Person.h", "1 Person.m", "2 Person+Shy.m", "3 Person+Loud.m", "4 main.m"}, b.texts("#tabs button"))
		assert.Contains(b, b.texts("#colours .keyword"), "typedef")
		assert.Equal(b, []string{"1", "2", "3"}, b.texts("#numbers div")[:3])
		assert.Empty(b, measure[[]string](b, "cutOff()"))
		b.shoot("code")
		b.assertAccessible()
		assert.Contains(b, b.run(), "[person greet]: HEY")
		b.shoot("output")
		b.showCode()
		b.click("#tabs button", "Person+Shy.m")
		b.click("#later")
		assert.Contains(b, b.run(), "[person greet]: um, hi")
	})
}

func TestSwitchesReachTheCompilerAndTheLinker(t *testing.T) {
	inEachPlayground(t, func(b tab, _ string) {
		b.choose("Lesson 5:")
		assert.Regexp(b, `Lazy0 +merged +first use +no`, b.run())
		b.showCode()
		b.click("#merge")
		assert.Regexp(b, `Lazy0 +kept +first use +yes`, b.run())

		b.paste(`#import <Foundation/Foundation.h>
			@interface A : NSObject @end
			@implementation A - (void)dealloc { NSLog(@"freed"); } @end
			int main(void) { { A *a = [A new]; } NSLog(@"end"); }`)
		assert.Equal(b, "freed\nend", strings.TrimSpace(b.run()))
		b.showCode()
		b.click("#arc")
		assert.Equal(b, "end", strings.TrimSpace(b.run()))
	})
}

// The times are logged, not asserted: they depend on what else the machine is doing.
func TestEveryLessonRuns(t *testing.T) {
	inEachPlayground(t, func(b tab, _ string) {
		titles := b.texts("#programs option")
		require.Len(b, titles, 16)
		var times []string
		for _, title := range titles {
			b.choose(title)
			b.await(`document.body.dataset.ready === "true"`)
			assert.Regexp(b, `(?s)^Predict: .*\nRule: `, b.run(), title)
			assert.Empty(b, measure[[]string](b, "[...cutOff(), ...brokenWords()]"), title)
			times = append(times, strings.TrimPrefix(b.text("#status"), "Ran in "))
		}
		b.Log(times)
	})
}

func TestErrorIsShownAtItsLine(t *testing.T) {
	inEachPlayground(t, func(b tab, _ string) {
		padding := strings.Repeat("\n", 100)
		for fault, message := range map[string]string{
			`int x = ；`: "full-width",
			`NSLog(@"before"); [[NSObject new] performSelector:@selector(fly)];`: "unrecognized selector",
			`main();`: "recursion",
		} {
			b.paste(program(padding+fault) + padding)
			assert.Contains(b, b.run(), message)
			b.click("#output button", "Go to main.m, line 103")
			assert.Equal(b, []string{"103", fault}, append(b.texts("#numbers .error"), b.texts("#colours .error")...))
			b.assertInView("#numbers .error")
		}
		b.shoot("error")
		b.assertAccessible()
	})
}

func TestEndlessLoopCanBeStopped(t *testing.T) {
	inEachPlayground(t, func(b tab, _ string) {
		for _, loop := range []string{`for (;;) {}`, `for (;;) [NSObject new];`} {
			b.paste(program(`NSLog(@"started"); ` + loop))
			b.click("#run")
			b.awaitText("#output", "started")
			b.click("#stop")
			assert.Equal(b, "Stopped.", b.text("#status"))
		}
		b.paste(program(`for (;;) NSLog(@"again");`))
		b.run()
		assert.Contains(b, b.text("#output .fault"), "it printed more than")
		b.choose("Lesson 2:")
		assert.Contains(b, b.run(), "HEY")
	})
}

func TestStepsShowTheLineTheOutputAndTheDrawing(t *testing.T) {
	inEachPlayground(t, func(b tab, _ string) {
		b.click("#view-steps")
		b.await(`document.body.dataset.view === "steps"`)
		b.inFrame("#steps", func() {
			b.awaitText("#position", "step 0")
			b.press(keyRight)
			assert.Equal(b, 1, b.step(), "the keys work at once")
			b.goTo("-[Person greet] is found")
			assert.Contains(b, b.text("#source .hot"), "[person greet]")
			assert.NotContains(b, b.text("#output"), "HEY")
			assert.Equal(b, "[0] Person(Loud)", b.text(".card.hot > b"))
			assert.Empty(b, measure[[]string](b, "stepFaults()"))
		})
		if !b.phone {
			b.awaitText("#colours .step", "[person greet]")
		}
		b.shoot("steps")
		b.inFrame("#steps", func() {
			b.goTo("[person greet]: HEY")
			b.assertInView("#output .hot")
		})
	})
}

func TestWorkSurvivesAReloadAndALesson(t *testing.T) {
	inEachPlayground(t, func(b tab, url string) {
		lesson := b.code()
		eval[any](b, `($("#text").focus(), $("#text").setSelectionRange(0, 0))`)
		b.press(keyTab + "// mine" + keyEnter)
		mine := "    // mine\n    " + lesson
		b.press(keyEscape + keyTab)
		assert.Equal(b, mine, b.code())
		assert.False(b, eval[bool](b, `document.activeElement.id === "text"`), "Escape and Tab leave the editor")

		b.post("/refresh", object{}, nil)
		b.awaitText("#status", "Ready")
		assert.Equal(b, mine, b.code())
		b.choose("Lesson 7:")
		b.click("#arc") // another copy
		b.visit(url + "#lesson=02-override")
		assert.Equal(b, lesson, b.code())
		b.choose("replace (my copy)")
		assert.Equal(b, mine, b.code())
		b.visit(url)
		assert.Contains(b, b.text("#programs option:checked"), "+load (my copy)", "the latest work opens")
	})
}

func TestTwoTabsDoNotOverwriteEachOther(t *testing.T) {
	inEachPlayground(t, func(b tab, _ string) {
		b.paste("// here")
		// What another tab's save looks like from this one.
		eval[any](b, `(key => {
			localStorage[key] = localStorage[key].replace("here", "there");
			dispatchEvent(new StorageEvent("storage", { key, newValue: localStorage[key] }));
		})("objc-playground " + location.hash.slice(1))`)
		b.await(`$("#text").value === "// there"`)
	})
}

func TestLinkCarriesTheProgramAndItsTextStaysText(t *testing.T) {
	const markup = `</script></textarea><img src=x onerror=alert(1)>类`
	text := program(`NSLog(@"` + markup + `");`)
	inEachPlayground(t, func(b tab, url string) {
		b.paste(text)
		b.click("#merge")
		b.click("#settings")
		eval[any](b, `($("#name").select(), window.prompt = () => args[0])`, markup)
		b.fill("#library", "<img src=x>"+keyEnter)
		b.click("#rename")
		b.click("#share")
		b.await(`!$("#link").hidden`)
		link := eval[string](b, `(localStorage.clear(), $("#link").value)`)

		b.visit(link)
		assert.Equal(b, text, b.code())
		assert.True(b, eval[bool](b, `$("#merge").checked`))
		assert.Equal(b, []string{"1 main.m in <img src=x>"}, b.texts("#tabs button"))
		assert.Equal(b, markup+" (not saved)", b.texts("#programs option")[0])
		assert.Equal(b, markup, strings.TrimSpace(b.run()))
		assert.Empty(b, b.texts("img"))
		b.click("#view-steps")
		b.await(`document.body.dataset.view === "steps"`)
		b.inFrame("#steps", func() {
			b.awaitText("#position", "step 0")
			b.goTo(markup)
			for _, part := range []string{"h1", "#source", "#output"} {
				assert.Contains(b, b.text(part), markup)
			}
			assert.Empty(b, b.texts("img"))
		})

		b.visit(link[:len(link)-9])
		assert.Contains(b, b.text("#notice"), "cut short")
		assert.Contains(b, b.run(), "HEY")
	})
}

func TestOpenedFilesReadAsSavedOrNameTheCause(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"Word.h": "\ufeff#define WORD \"héllo\"\r\n",
		"main.m": "#import <stdio.h>\r#import \"Word.h\"\rint main(void) { puts(WORD); }\r",
		"Old.m":  "// caf\xe9\n",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	inEachPlayground(t, func(b tab, _ string) {
		b.fill("#opened", fmt.Sprintf("%s/Word.h\n%[1]s/main.m", dir))
		b.awaitText("#tabs", "Word.h")
		assert.Equal(b, "héllo", strings.TrimSpace(b.run()))
		b.fill("#included", dir+"/Old.m")
		b.awaitText("#notice", "another encoding")
		assert.Equal(b, []string{"Word.h", "1 main.m"}, b.texts("#tabs button"))
	})
}

func TestStaticSiteWorksFromAFolderAndLoadsNothingElse(t *testing.T) {
	out, err := goRun("./playground", "-o", filepath.Join(folder, "course", "week 3")).CombinedOutput()
	require.NoError(t, err, "%s", out)
	url := host + "/course/week%203/"
	inEachBrowser(t, func(b tab) {
		b.visit(url + "#lesson=12-super-class")
		assert.Contains(b, b.run(), "[super class]: Dog")
		loaded := eval[[]string](b, `performance.getEntriesByType("resource").map(entry => entry.name).filter(name => !name.startsWith("data:"))`)
		assert.Contains(b, loaded, url+"objc.wasm")
		for _, resource := range loaded {
			assert.True(b, strings.HasPrefix(resource, url), resource)
		}
	})
}
