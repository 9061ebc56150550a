package structure_test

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
			Class: "Sub", Name: "Same", Methods: is(""), ClassMethods: methods{says(other, "")},
			Properties: properties{{Name: "p"}}, ClassProperties: properties{{Name: "q"}}, Protocols: names{"P"},
		},
		category{Class: "Sub", Name: "Same", Methods: is("")})
	c := launch(t, protocolP, family, plugin).Class("Sub")

	require.Equal(t, names{"Sub(Same)", "Sub(Same)"}, texts(c.Categories()))
	cat := c.Categories()[0]
	assert.Same(t, c, cat.Class())
	assert.Same(t, plugin, cat.Image())
	assert.Equal(t,
		names{"Sub methods [who]", "Sub properties [p]", "Sub protocols [P]", "Sub (meta) methods [other]", "Sub (meta) properties [q]"},
		each(cat.Lists(), func(l objc.List) string { return fmt.Sprint(l.Class(), l.Kind(), l.Names()) }))
}

func TestCAT02_EachHalfExistsOnlyIfItHasSomething(t *testing.T) {
	for name, tc := range map[string]struct {
		def    category
		halves names
	}{
		"methods":          {category{Methods: is("")}, names{"Sub"}},
		"properties":       {category{Properties: properties{{Name: "p"}}}, names{"Sub"}},
		"class methods":    {category{ClassMethods: is("")}, names{"Sub (meta)"}},
		"+load":            {category{Load: nothing}, names{"Sub (meta)"}},
		"class properties": {category{ClassProperties: properties{{Name: "p"}}}, names{"Sub (meta)"}},
		"protocols":        {category{Protocols: names{"P"}}, names{"Sub", "Sub (meta)"}},
	} {
		t.Run(name, func(t *testing.T) {
			rt := launch(t, protocolP, family)
			tc.def.Class = rt.Class("Sub").Name()
			events := watch(rt, objc.EventRWECreated)
			require.NoError(t, rt.Load(image("plugin", nil, tc.def)))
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
	rt := launch(t, family)
	rt.Class("Super")
	before, events := worldOf(rt), watch(rt)
	require.NoError(t, rt.Load(image("plugin", nil, category{Class: "Super", Name: "Empty"}, category{Class: "Sub", Name: "Empty"})))
	events.expect(t, "image mapped: in plugin")
	assert.Equal(t, before.Classes, worldOf(rt).Classes)
}

func TestCAT05_AHalfAttachesAtOnceOrWaits(t *testing.T) {
	rt := launch(t, family)
	super, sub := peek(rt, "Super"), peek(rt, "Sub")
	super.Metaclass().Methods() // realizes the metaclass alone
	events := watch(rt, objc.EventCategoryQueued, objc.EventCategoryAttached, objc.EventRealize)
	require.NoError(t, rt.Load(image("plugin", nil,
		category{Class: "Super", Name: "Cat", Methods: is(""), ClassMethods: is("")},
		category{Class: "Sub", Name: "Cat", ClassMethods: is("")})))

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
		cats = append(cats, category{Class: "Super", Name: strconv.Itoa(i), Methods: is(strconv.Itoa(i))})
	}
	plugin := image("plugin", nil, cats...)
	singly := launch(t, family)
	singly.Class("Super")
	require.NoError(t, singly.Load(plugin))

	rt := launch(t, family, plugin)
	events := watch(rt, objc.EventAttachLists)
	c := rt.Class("Super")
	assert.Len(t, events.take(), 1)
	assert.Empty(t, c.Inspect().Waiting)
	assert.Equal(t, texts(singly.Class("Super").Inspect().RWE), texts(c.Inspect().RWE))
	assert.Equal(t, "149", who.Send(instance(c)))
}

// Upstream: objc4/category.m, libobjc2/Category.m
func TestCAT07_TheLastCategoryWins(t *testing.T) {
	on := func(name string) category {
		return category{Class: "A", Name: name, Methods: is("-" + name), ClassMethods: is("+" + name)}
	}
	for _, nonLazy := range []bool{false, true} {
		rt := launch(t,
			image("first", classes{{Name: "A", NonLazy: nonLazy, Methods: is("-base"), ClassMethods: is("+base")}}, on("One")),
			image("second", classes{{Name: "Sub", Super: "A", Methods: is("Sub")}}, on("Two"), on("Three")))
		c := rt.Class("A")
		assert.Equal(t, "-Three", who.Send(instance(c)))
		assert.Equal(t, "+Three", who.Send(c))
		assert.Equal(t, names{"-Three", "-Two", "-One", "-base"}, answers(c.Methods(), instance(c)))
		assert.Equal(t, "Sub", who.Send(instance(rt.Class("Sub"))))
		assert.Equal(t, "+Three", who.Send(rt.Class("Sub")))
	}
}

// Upstream: objc4/cacheflush.m
func TestCAT08_ALateCategoryDisplacesCachedMethods(t *testing.T) {
	rt := launch(t, image("app", classes{
		{Name: "Super", Methods: is("old"), ClassMethods: is("old")},
		{Name: "Mid", Super: "Super"}, {Name: "Sub", Super: "Mid"}, {Name: "Unrelated"},
	}))
	receivers := []objc.ID{rt.Class("Super"), rt.Class("Sub"), instance(rt.Class("Super")), instance(rt.Class("Sub"))}
	require.Equal(t, names{"old", "old", "old", "old"}, each(receivers, who.Send))
	instance(rt.Class("Unrelated"))

	require.NoError(t, rt.Load(image("plugin", nil, category{Class: "Super", Methods: is("new"), ClassMethods: is("new")})))
	assert.Equal(t, names{"new", "new", "new", "new"}, each(receivers, who.Send))
	assert.NotZero(t, rt.Class("Unrelated").Inspect().Cached)
}

func TestCAT08_NoFlushWithoutMethodsOrDuringRealization(t *testing.T) {
	rt := launch(t, protocolP, family)
	who.Send(instance(rt.Class("Super")))
	flushes := watch(rt, objc.EventCacheFlush)
	require.NoError(t, rt.Load(image("plugin", nil,
		category{Class: "Super", Properties: properties{{Name: "p"}}, Protocols: names{"P"}},
		category{Class: "Sub", Methods: is("")})))
	rt.Class("Sub")
	flushes.expect(t)
	assert.True(t, rt.Class("Super").Trace("who").Cached)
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
	orphan := category{Class: "Super", Name: "Orphan", Methods: is("orphan"), Load: ran.receiver}
	assert.ErrorIs(t, objc.NewRuntime().Load(image("plugin", nil, orphan)), objc.ErrNotFound)

	orphan.Weak = true
	rt := launch(t, image("plugin", nil, orphan))
	require.NoError(t, rt.Load(family))
	assert.Equal(t, "Super", who.Send(instance(rt.Class("Super"))))
	ran.expect(t)

	assert.Equal(t, "orphan", who.Send(instance(launch(t, family, image("plugin", nil, orphan)).Class("Super"))))
	ran.expect(t, "Super")
}

// Upstream: objc4/02-concurrentcat.m
func TestCAT11_ARacingSendIsNeverStale(t *testing.T) {
	const versions = 300
	version := objc.NewSel0[int32]("version")
	at := func(n int32) methods { return methods{version.Impl(func(*objc.Object) int32 { return n })} }
	rt := launch(t, image("app", classes{{Name: "Super", Methods: at(0), ClassMethods: at(0)}, {Name: "Sub", Super: "Super"}}))

	var loaded atomic.Int32
	var senders sync.WaitGroup
	for _, receiver := range []objc.ID{instance(rt.Class("Super")), instance(rt.Class("Sub")), rt.Class("Sub")} {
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
		assert.NoError(t, rt.Load(image("plugin", nil, category{Class: "Super", Methods: at(n), ClassMethods: at(n)})))
		loaded.Store(n)
		runtime.Gosched()
	}
	senders.Wait()
}
