package explain

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func TestEveryEventKindAndReasonIsTold(t *testing.T) {
	c := objc.NewRuntime().Class("NSObject")
	e := objc.Event{
		Image: c.Image(), Class: c, Other: c, List: c.Inspect().RO[0],
		Attach: &objc.Attachment{}, Association: &objc.Association{}, Growth: &objc.Growth{},
	}
	named := func(v fmt.Stringer) bool { return v.String() != fmt.Sprintf("%T(%d)", v, v) }
	for e.Kind = 1; named(e.Kind); e.Kind++ {
		_, sentence := tell(scene{entry: &entry{Event: e}, owner: &owner{}})
		assert.NotContains(t, sentence, "The runtime reports")
	}
	assert.Greater(t, e.Kind, objc.EventDealloc)
	for reason := objc.Reason(1); named(reason); reason++ {
		assert.NotEmpty(t, reasons[reason], reason)
	}
}

func TestExplainingChangesNothing(t *testing.T) {
	rt := objc.NewRuntime()
	require.NoError(t, rt.Load(&objc.Image{
		Classes:    []objc.ClassDef{{Name: "Lazy", Methods: method("x")}},
		Categories: []objc.CategoryDef{{Class: "Lazy", Name: "Waiting", Methods: method("x")}},
	}))
	lazy := slices.Collect(rt.PeekClasses())[1]
	before, r := inspected(rt), Record(rt)

	assert.Equal(t, "Waiting", Why(lazy, "x").Winner.Category)
	assert.Nil(t, Why(lazy, "a name that nobody has interned").Winner)
	assert.Len(t, Conflicts(rt).Clashes, 1)
	assert.Equal(t, []string{"-x"}, Classes(rt, true)[1].Categories[0].Methods)
	assert.Len(t, ClassGraph(lazy).Nodes, 4)
	assert.Contains(t, StorageGraph(lazy).Graphviz(), "unattached")
	require.NoError(t, r.WritePage(io.Discard, ""))

	assert.Empty(t, r.Timeline())
	assert.Equal(t, before, inspected(rt))
	_, interned := objc.LookupSel("a name that nobody has interned")
	assert.False(t, interned)
}

func TestReportsHaveNoNullInJSON(t *testing.T) {
	for _, rt := range []*objc.Runtime{nil, objc.NewRuntime()} {
		r, c := Record(rt), rt.Class("NSObject")
		for _, report := range []any{
			r.Timeline(), r.LoadOrder(), Why(c, "missing"), Why(c, "init"), Conflicts(rt), Classes(rt, false), Classes(rt, true),
			ClassGraph(c), StorageGraph(c), AssociationGraph(rt), r.replay(1), new(Recording).replay(1),
		} {
			data, err := json.Marshal(report)
			require.NoError(t, err)
			assert.NotContains(t, string(data), "null")
			assert.NotRegexp(t, `"[A-Z]\w*":`, string(data))
		}
	}
}

func TestStopEndsTheRecordingAndTopicsKeepStepNumbers(t *testing.T) {
	rt := objc.NewRuntime()
	r := Record(rt)
	r.Note("first")
	require.NoError(t, rt.Load(&objc.Image{Name: "seen"}))
	r.Stop()
	require.NoError(t, rt.Load(&objc.Image{Name: "unseen"}))
	assert.Equal(t, Timeline{{Number: 2, Topic: TopicImages, Kind: "image mapped", Sentence: "Image seen is mapped."}}, r.Timeline(TopicImages))
}

type noisy struct{ padding [64]byte }

func (*noisy) String() string { panic("the recording ran the program's code") }

func TestRecordingNeitherCallsNorKeepsAValue(t *testing.T) {
	rt := objc.NewRuntime()
	c, key := rt.Class("NSObject"), objc.NewKey[*noisy]("k", objc.Assign)
	set := func() weak.Pointer[noisy] {
		value := &noisy{padding: [64]byte{1}}
		key.Set(c, value)
		return weak.Make(value)
	}
	before := set()
	r := Record(rt)
	during := set()
	key.Remove(c)
	runtime.GC()
	assert.Nil(t, before.Value())
	assert.Nil(t, during.Value())
	assert.Contains(t, r.Timeline().String(), "class NSObject #1 now has a *explain.noisy under the key k")
}

func TestOwnerAtAReusedAddressGetsANewNumber(t *testing.T) {
	c := objc.NewRuntime().Class("NSObject")
	life := []objc.Event{
		{Kind: objc.EventTableGrown, Owner: 1, Growth: &objc.Growth{Level: 2, To: 4}},
		{Kind: objc.EventAssociationSet, Owner: 1, Name: "NSObject", Association: &objc.Association{}},
		{Kind: objc.EventDealloc, Owner: 1, Class: c},
		{Kind: objc.EventAssociationReleased, Owner: 1, Name: "NSObject", Association: &objc.Association{}},
	}
	var r Recording
	for _, e := range slices.Repeat(life, 2) {
		r.observe(e)
	}
	labels := each(r.scenes(r.newCast()), func(s scene) string { return s.owner.label })
	assert.Equal(t, slices.Concat(slices.Repeat([]string{"NSObject #1"}, 4), slices.Repeat([]string{"NSObject #2"}, 4)), labels)
}

func TestRecordingCanBeReadWhileGoroutinesRun(t *testing.T) {
	rt := objc.NewRuntime()
	r := Record(rt)
	var group sync.WaitGroup
	for g := range 4 {
		group.Go(func() {
			work(t, rt, fmt.Sprint("G", g), 10)
			assert.NoError(t, r.WritePage(io.Discard, ""))
		})
	}
	group.Wait()
	assert.Len(t, r.LoadOrder(), 4*10*2)
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.ErrUnsupported }

func TestWritePageReturnsTheWritersError(t *testing.T) {
	assert.ErrorIs(t, new(Recording).WritePage(fullDisk{}, ""), errors.ErrUnsupported)
}
