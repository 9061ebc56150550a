package browsers

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
	"github.com/objc/objc/explain"
)

// lessonPage returns the URL of the page that a lesson's command writes.
func lessonPage(t *testing.T, name string) string {
	path := filepath.Join(folder, name+".html")
	if _, err := os.Stat(path); err != nil {
		out, err := goRun("./examples/lessons/"+name, "-page", path).CombinedOutput()
		require.NoError(t, err, "%s", out)
	}
	return host + "/" + name + ".html"
}

// recordedPage returns the URL of the page of what Go code does.
func recordedPage(t *testing.T, title string, do func(*objc.Runtime)) string {
	rt := objc.NewRuntime()
	recording := explain.Record(rt)
	do(rt)
	var page bytes.Buffer
	require.NoError(t, recording.WritePage(&page, title))
	require.NoError(t, os.WriteFile(filepath.Join(folder, t.Name()+".html"), page.Bytes(), 0o666))
	return host + "/" + t.Name() + ".html"
}

func methods(names ...string) (defs []objc.MethodDef) {
	for _, name := range names {
		defs = append(defs, objc.NewSel(name).Impl(func(*objc.Object, ...any) (any, error) { return nil, nil }))
	}
	return defs
}

// appPage has more classes and methods than one step draws, and most are in no step's sentence.
func appPage(t *testing.T) string {
	kit := &objc.Image{Name: "Kit", Categories: []objc.CategoryDef{{
		Class: "NSObject", Name: "Tracking", Load: func(*objc.Class) {}, ClassMethods: methods("swizzleForAutomaticTracking"),
	}}}
	app := &objc.Image{Name: "Shop"}
	for i := 1; i <= 120; i++ {
		class := objc.ClassDef{Name: fmt.Sprintf("Screen%03dViewController", i)}
		for j := range 30 {
			class.Methods = append(class.Methods, methods(fmt.Sprintf("tableView:didSelectRow%dOfScreen%d:", j, i))...)
		}
		app.Classes = append(app.Classes, class)
	}
	app.Classes[0].Load = func(*objc.Class) {}
	app.Categories = []objc.CategoryDef{{Class: app.Classes[8].Name, Name: "Basket", Methods: methods("applicationDidReceiveMemoryWarning")}}
	return recordedPage(t, "Loading Shop", func(rt *objc.Runtime) { require.NoError(t, rt.Load(kit, app)) })
}

// goTo shows the first step after this one that has the text.
func (b tab) goTo(text string) {
	b.Helper()
	const find = `JSON.parse($("#run").textContent).steps.findIndex((s, i) => i > $("#slider").valueAsNumber && s.text.includes(args[0]))`
	step := eval[int](b, find, text)
	require.Positive(b, step, "no later step has %q", text)
	eval[any](b, `($("#slider").value = args[0], $("#slider").dispatchEvent(new Event("input")))`, step)
}

func (b tab) step() int { return eval[int](b, `$("#slider").valueAsNumber`) }

// assertEveryStepIsLaidOut stops after a few faults, since one is seldom alone.
func (b tab) assertEveryStepIsLaidOut() {
	b.Helper()
	assert.Empty(b, measure[[]string](b, `(() => {
		const faults = [];
		for (let i = 0; i <= $("#slider").max && faults.length < 5; i++, $("#next").click()) faults.push(...stepFaults().map(f => "step " + i + ": " + f));
		return faults;
	})()`))
}

func TestEveryStepFitsTheScreen(t *testing.T) {
	pages := []string{appPage(t)}
	for _, name := range []string{"04-bisection", "05-lazy", "09-associations", "10-message"} {
		pages = append(pages, lessonPage(t, name))
	}
	inEachBrowser(t, func(b tab) {
		for _, page := range pages {
			b.open(page)
			b.assertEveryStepIsLaidOut()
		}
	})
}

func TestControlsStepByMouseKeyAndAddress(t *testing.T) {
	page := lessonPage(t, "03-attachlists")
	inEachBrowser(t, func(b tab) {
		b.open(page + "#5")
		b.click("#next")
		b.press(keyRight + keyRight + keyLeft)
		assert.Equal(b, 7, b.step())
		b.await(`location.hash === "#7"`)
		b.press(keyEnd)
		assert.Equal(b, eval[string](b, `$("#slider").max`), strconv.Itoa(b.step()))
		b.click("#first")
		assert.Zero(b, b.step())
	})
}

func TestSearchFindsWhatIsInNoSentence(t *testing.T) {
	page := appPage(t)
	inEachBrowser(t, func(b tab) {
		b.open(page)
		b.fill("#find", "Row27OfScreen115")
		assert.Equal(b, []string{"-[Screen115ViewController tableView:didSelectRow27OfScreen115:]"}, b.texts("#found button"))
		b.press(keyEnter)
		assert.Contains(b, b.text("#lists-title"), "Screen115ViewController")
		assert.Equal(b, []string{"tableView:didSelectRow27OfScreen115:"}, b.texts("#lists .wanted"))
		b.assertInView("#lists .wanted")
		b.shoot("search")
		b.assertAccessible()
		b.click("#lists button", "and 15 more")
		assert.Len(b, b.texts("#lists .card .entry"), 30)
	})
}

func TestFailedSearchSaysSoAndLeavesTheArrowsAlive(t *testing.T) {
	page := appPage(t)
	inEachBrowser(t, func(b tab) {
		b.open(page)
		b.press("/nope" + keyEnter)
		assert.Equal(b, "Nothing matches “nope”.", b.text("#find-status"))
		b.press(keyRight + keyRight)
		assert.Equal(b, 2, b.step())
	})
}

func TestProgramIsListedInOrderAndOpensAnyClass(t *testing.T) {
	page := appPage(t)
	inEachBrowser(t, func(b tab) {
		b.open(page)
		b.press(keyEnd)
		assert.Equal(b, []string{"libobjc", "Kit", "Shop"}, b.texts("#program summary b"))
		assert.Equal(b, []string{"NSObject(Tracking) +load", "Screen001ViewController +load · rw", "Screen002ViewController unrealized"}, b.texts("#program li")[:3])
		assert.Equal(b, []string{"+[NSObject(Tracking) load] in Kit", "+[Screen001ViewController load] in Shop"}, b.texts("#loads .call"))
		b.click("#program button", "and 20 more")
		for _, class := range []string{"Screen009ViewController", "Screen120ViewController"} {
			b.click("#program button", class)
			assert.Contains(b, b.text("#lists-title"), class)
			assert.Equal(b, []string{class}, b.texts("#program [aria-current=true]"))
			assert.Contains(b, b.texts("#classes .chosen title")[0], class)
			b.assertInView("#lists-title")
		}
	})
}

func TestClassIsChosenByKeyboardAndKeepsTheFocus(t *testing.T) {
	page := lessonPage(t, "11-swizzling")
	inEachBrowser(t, func(b tab) {
		b.open(page)
		b.press(keyEnd + "/")
		for presses := 0; !eval[bool](b, `document.activeElement.matches(".node") && document.activeElement.textContent.startsWith("Cat")`); presses++ {
			require.Less(b, presses, 40, "Tab never reaches Cat")
			b.press(keyTab)
		}
		b.press(keyEnter)
		assert.Contains(b, b.text("#lists-title"), "Lists of Cat")
		assert.Equal(b, []string{"▸ Cat"}, b.texts(".node.chosen[aria-pressed=true] .name"))
		assert.True(b, eval[bool](b, `document.activeElement.matches(".chosen")`))
	})
}

func TestWordOfASentenceLeadsToItsDefinition(t *testing.T) {
	page := lessonPage(t, "03-attachlists")
	inEachBrowser(t, func(b tab) {
		b.open(page)
		for _, word := range []string{"methodized", "rwe"} {
			b.goTo(word)
			b.click("#sentence .word", word)
			assert.Equal(b, word, b.text("#glossary .wanted dt"))
			b.assertInView("#glossary .wanted")
		}
	})
}

func TestHostileNamesStayTextOnThePage(t *testing.T) {
	const name = `</script><img src=x><!--`
	page := recordedPage(t, name, func(rt *objc.Runtime) {
		load := func(*objc.Class) {}
		require.NoError(t, rt.Load(&objc.Image{
			Name:       name,
			Classes:    []objc.ClassDef{{Name: name, Methods: methods(name), Load: load}},
			Categories: []objc.CategoryDef{{Class: name, Name: name, Methods: methods(name), Load: load}},
		}))
		objc.NewKey[string](name, objc.Assign).Set(rt.Class(name), name)
	})
	inEachBrowser(t, func(b tab) {
		b.open(page)
		b.press(keyEnd)
		b.fill("#find", "img")
		assert.Empty(b, b.texts("img"))
		assert.Contains(b, b.texts(".card > b"), "[0] "+name+"("+name+")")
		assert.Contains(b, b.texts(".card s"), name)
		for _, part := range []string{"h1", "#loads", "#associations", "#program", "#found"} {
			assert.Contains(b, b.text(part), name, part)
		}
	})
}
