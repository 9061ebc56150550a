package browsers

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMergedRecordsShowIndexOriginAndProbe(t *testing.T) {
	page := lessonPage(t, "04-bisection")
	inEachBrowser(t, func(b tab) {
		b.open(page)
		b.goTo("-[Person greet] is found")
		assert.Contains(b, b.text("#sentence"), "Person(B)")
		assert.Equal(b, []string{
			"[2] greet from Person(B) · probe 3: step back",
			"[3] greet from Person(A) · probe 2: step back",
			"[4] greet from Person · probe 1: bisect",
		}, b.texts("#lists .card .entry")[2:5])
		b.assertInView("#lists .entry.hot")
		b.shoot("bisection")
	})
}

func TestTableKeepsItsColumns(t *testing.T) {
	page := lessonPage(t, "05-lazy")
	inEachBrowser(t, func(b tab) {
		b.open(page)
		b.goTo("Lazy0   merged")
		assert.Len(b, b.texts("#note .columns"), 8)
		assert.True(b, measure[bool](b, `$$("#note .columns").every(row => inView(row) && row.clientHeight < 20 && !scrollsSideways(row))`))
		b.shoot("table")
	})
}

func TestAssociationsAreDrawnAsTheyAreTold(t *testing.T) {
	page := lessonPage(t, "09-associations")
	inEachBrowser(t, func(b tab) {
		b.open(page)
		b.goTo("A shard of the table of owners is made")
		assert.Regexp(b, `Level 1: shard \d+ 4 buckets`, b.text("#associations .hot"))
		assert.Contains(b, b.text("#departure"), "no shards")
		b.click("#next")
		assert.Regexp(b, `disguised address 0x\w+ ↓\s+Level 2: Dog #1`, b.text("#associations"))
		assert.Contains(b, b.text("#departure"), "negating")
		b.goTo("Dog #1 lets go of Toy #1")
		assert.Equal(b, "Toy #1", b.text("#associations tr.hot td:last-child s"))
		assert.Equal(b, "Toy #2", b.text("#associations tr:last-child td:last-child"))
		b.shoot("associations")
		b.assertAccessible()
	})
}

func TestMessageMarksEachListAndThenTheCache(t *testing.T) {
	page := lessonPage(t, "10-message")
	inEachBrowser(t, func(b tab) {
		b.open(page)
		b.goTo("-[Dog eat] is sent")
		assert.Contains(b, b.text("#source .hot"), "[dog eat]")
		for _, marked := range [][2]string{{"Dog", ".cache.hot"}, {"Dog", ".card.hot"}, {"Animal", ".card .entry.hot"}, {"Dog", ".cache .entry.hot"}} {
			b.click("#next")
			assert.Contains(b, b.text("#lists-title"), "Lists of "+marked[0])
			b.assertInView(marked[1])
		}
		assert.NotContains(b, b.text("#output"), "munch")
		b.click("#line")
		assert.Contains(b, b.text("#output"), "munch")
		b.click("#next")
		assert.Equal(b, "eat → Animal", b.text(".cache .entry.hot"))
		b.goTo("The super send of speak from Dog is cached")
		assert.Contains(b, b.text("#departure"), "the cache of the superclass")
		b.shoot("message")
		b.goTo("unrecognized selector")
		b.assertAccessible()
	})
}

func TestRestoredMethodLosesItsMark(t *testing.T) {
	page := lessonPage(t, "11-swizzling")
	inEachBrowser(t, func(b tab) {
		b.open(page)
		b.goTo("speak in the list of Animal gets the IMP of")
		assert.Equal(b, "speak runs -[Dog logged_speak]", b.text(".card .entry.hot"))
		b.goTo("speak in the list of Animal gets its own IMP back")
		assert.Equal(b, "speak", b.text(".card .entry.hot"))
	})
}
