package rules_test

import (
	"fmt"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

var protocolP = &objc.Image{Name: "protocols", Protocols: protocols{{Name: "P"}}}

func TestCAT01_ACategoryHasFiveListsAndAnyName(t *testing.T) {
	plugin := image("plugin", nil,
		category{
			Class: "Sub", Name: "Same", Methods: speaks(""), ClassMethods: methods{says(other, "")},
			Properties: properties{{Name: "p"}}, ClassProperties: properties{{Name: "q"}}, Protocols: names{"P"},
		},
		category{Class: "Sub", Name: "Same", Methods: speaks("")})
	c := launch(t, protocolP, family, plugin).Class("Sub")

	require.Equal(t, names{"Sub(Same)", "Sub(Same)"}, texts(c.Categories()))
	cat := c.Categories()[0]
	assert.Same(t, c, cat.Class())
	assert.Same(t, plugin, cat.Image())
	assert.Equal(t,
		names{"Sub methods [speak]", "Sub properties [p]", "Sub protocols [P]", "Sub (meta) methods [other]", "Sub (meta) properties [q]"},
		each(cat.Lists(), func(l objc.List) string { return fmt.Sprint(l.Class(), l.Kind(), l.Names()) }))
}

func TestCAT02_EachHalfExistsOnlyIfItHasSomething(t *testing.T) {
	for name, tc := range map[string]struct {
		def    category
		halves names
	}{
		"methods":          {category{Methods: speaks("")}, names{"Sub"}},
		"properties":       {category{Properties: properties{{Name: "p"}}}, names{"Sub"}},
		"class methods":    {category{ClassMethods: speaks("")}, names{"Sub (meta)"}},
		"+load":            {category{Load: nothing}, names{"Sub (meta)"}},
		"class properties": {category{ClassProperties: properties{{Name: "p"}}}, names{"Sub (meta)"}},
		"protocols":        {category{Protocols: names{"P"}}, names{"Sub", "Sub (meta)"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := launch(t, protocolP, family)
			tc.def.Class = w.Class("Sub").Name()
			events := w.events(objc.EventRWECreated)
			require.NoError(t, w.Load(image("plugin", nil, tc.def)))
			events.expect(t, each(tc.halves, func(half string) string { return "rwe created: " + half + ", category" })...)
		})
	}
}

func TestCAT03_ProtocolsGoToTheClassAlone(t *testing.T) {
	c := launch(t, protocolP, family, image("plugin", nil, category{Class: "Sub", Protocols: names{"P"}})).Class("Sub")
	assert.Equal(t, names{"P"}, namesOf(c.Protocols()))
	assert.Empty(t, c.Metaclass().Protocols())
	assert.True(t, c.Metaclass().Inspect().HasRWE)
}

func TestCAT04_AnEmptyCategoryHasNoEffect(t *testing.T) {
	w := launch(t, family)
	w.Class("Super")
	before, events := w.snapshot(), w.events()
	require.NoError(t, w.Load(image("plugin", nil, category{Class: "Super", Name: "Empty"}, category{Class: "Sub", Name: "Empty"})))
	events.expect(t, "image mapped: in plugin")
	assert.Equal(t, before.Classes, w.snapshot().Classes)
}

func TestCAT05_AHalfAttachesAtOnceOrWaits(t *testing.T) {
	w := launch(t, family)
	super, sub := w.peek("Super"), w.peek("Sub")
	super.Metaclass().Methods() // realizes the metaclass alone
	events := w.events(objc.EventCategoryQueued, objc.EventCategoryAttached, objc.EventRealize)
	require.NoError(t, w.Load(image("plugin", nil,
		category{Class: "Super", Name: "Cat", Methods: speaks(""), ClassMethods: speaks("")},
		category{Class: "Sub", Name: "Cat", ClassMethods: speaks("")})))

	events.expect(t,
		"category queued: Super, Super(Cat), in plugin",
		"category attached: Super (meta), Super(Cat), in plugin, already realized",
		"category queued: Sub (meta), Sub(Cat), in plugin")
	assert.Empty(t, sub.Inspect().Waiting)
	assert.Equal(t, names{"Sub(Cat)"}, texts(sub.Metaclass().Inspect().Waiting))
}

func TestCAT06_TheQueueAttachesInOneCallAsIfOneByOne(t *testing.T) {
	var cats []category
	for i := range 150 {
		cats = append(cats, category{Class: "Super", Name: strconv.Itoa(i), Methods: speaks(strconv.Itoa(i))})
	}
	plugin := image("plugin", nil, cats...)
	singly := launch(t, family)
	singly.Class("Super")
	require.NoError(t, singly.Load(plugin))

	w := launch(t, family, plugin)
	events := w.events(objc.EventAttachLists)
	c := w.Class("Super")
	assert.Len(t, events.take(), 1)
	assert.Empty(t, c.Inspect().Waiting)
	assert.Equal(t, texts(singly.Class("Super").Inspect().RWE), texts(c.Inspect().RWE))
	assert.Equal(t, "149", speak.Send(instance(c)))
}

// Upstream: objc4/category.m, libobjc2/Category.m
func TestCAT07_TheLastCategoryWins(t *testing.T) {
	on := func(name string) category {
		return category{Class: "A", Name: name, Methods: speaks("-" + name), ClassMethods: speaks("+" + name)}
	}
	for _, nonLazy := range []bool{false, true} {
		w := launch(t,
			image("first", classes{{Name: "A", NonLazy: nonLazy, Methods: speaks("-base"), ClassMethods: speaks("+base")}}, on("One")),
			image("second", classes{{Name: "Sub", Super: "A", Methods: speaks("Sub")}}, on("Two"), on("Three")))
		c := w.Class("A")
		assert.Equal(t, "-Three", speak.Send(instance(c)))
		assert.Equal(t, "+Three", speak.Send(c))
		assert.Equal(t, names{"-Three", "-Two", "-One", "-base"}, answers(c.Methods(), instance(c)))
		assert.Equal(t, "Sub", speak.Send(instance(w.Class("Sub"))))
		assert.Equal(t, "+Three", speak.Send(w.Class("Sub")))
	}
}

// Upstream: objc4/cacheflush.m
func TestCAT08_ALateCategoryDisplacesCachedMethods(t *testing.T) {
	w := launch(t, image("app", classes{
		{Name: "Super", Methods: speaks("old"), ClassMethods: speaks("old")},
		{Name: "Mid", Super: "Super"}, {Name: "Sub", Super: "Mid"}, {Name: "Unrelated"},
	}))
	receivers := []objc.ID{w.Class("Super"), w.Class("Sub"), instance(w.Class("Super")), instance(w.Class("Sub"))}
	require.Equal(t, names{"old", "old", "old", "old"}, each(receivers, speak.Send))
	instance(w.Class("Unrelated"))

	require.NoError(t, w.Load(image("plugin", nil, category{Class: "Super", Methods: speaks("new"), ClassMethods: speaks("new")})))
	assert.Equal(t, names{"new", "new", "new", "new"}, each(receivers, speak.Send))
	assert.NotZero(t, w.Class("Unrelated").Inspect().Cached)
}

func TestCAT08_NoFlushWithoutMethodsOrDuringRealization(t *testing.T) {
	w := launch(t, protocolP, family)
	speak.Send(instance(w.Class("Super")))
	flushes := w.events(objc.EventCacheFlush)
	require.NoError(t, w.Load(image("plugin", nil,
		category{Class: "Super", Properties: properties{{Name: "p"}}, Protocols: names{"P"}},
		category{Class: "Sub", Methods: speaks("")})))
	w.Class("Sub")
	flushes.expect(t)
	assert.True(t, w.Class("Super").Trace("speak").Cached)
}

// Upstream: libobjc2/category_properties.m
func TestCAT09_ACategoryPropertyIsOnlyMetadata(t *testing.T) {
	p := func(attributes string) properties { return properties{{Name: "color", Attributes: attributes}} }
	c := launch(t, image("app", classes{{Name: "A", Properties: p("-base"), ClassProperties: p("+base")}},
		category{Class: "A", Properties: p("-cat"), ClassProperties: p("+cat")})).Class("A")

	assert.Equal(t, names{"-cat", "-base"}, attributes(c.Properties()))
	assert.Equal(t, names{"+cat", "+base"}, attributes(c.Metaclass().Properties()))
	assert.Empty(t, c.Ivars())
	assert.Empty(t, c.Methods())
	assert.ErrorIs(t, errOf(objc.Perform(instance(c), "color")), objc.ErrUnrecognized)
}

func TestCAT10_AWeakCategoryWithoutItsClassIsForgotten(t *testing.T) {
	var ran journal
	orphan := category{Class: "Super", Name: "Orphan", Methods: speaks("orphan"), Load: ran.receiver}
	assert.ErrorIs(t, launch(t).Load(image("plugin", nil, orphan)), objc.ErrNotFound)

	orphan.Weak = true
	w := launch(t, image("plugin", nil, orphan))
	require.NoError(t, w.Load(family))
	assert.Equal(t, "Super", speak.Send(instance(w.Class("Super"))))
	ran.expect(t)

	assert.Equal(t, "orphan", speak.Send(instance(launch(t, family, image("plugin", nil, orphan)).Class("Super"))))
	ran.expect(t, "Super")
}

// Upstream: objc4/02-concurrentcat.m
func TestCAT11_ARacingSendIsNeverStale(t *testing.T) {
	const versions = 300
	version := objc.NewSel0[int32]("version")
	at := func(n int32) methods { return methods{version.Impl(func(*objc.Object) int32 { return n })} }
	w := launch(t, image("app", classes{{Name: "Super", Methods: at(0), ClassMethods: at(0)}, {Name: "Sub", Super: "Super"}}))

	var loaded atomic.Int32
	var senders sync.WaitGroup
	for _, receiver := range []objc.ID{instance(w.Class("Super")), instance(w.Class("Sub")), w.Class("Sub")} {
		senders.Go(func() {
			for n, floor := 0, int32(0); floor < versions; n++ {
				floor = loaded.Load()
				if got := version.Send(receiver); got < floor {
					t.Errorf("version %d answered after %d was loaded", got, floor)
					return
				}
				if n%16 == 0 {
					runtime.Gosched()
				}
			}
		})
	}
	for n := int32(1); n <= versions; n++ {
		assert.NoError(t, w.Load(image("plugin", nil, category{Class: "Super", Methods: at(n), ClassMethods: at(n)})))
		loaded.Store(n)
		runtime.Gosched()
	}
	senders.Wait()
}
