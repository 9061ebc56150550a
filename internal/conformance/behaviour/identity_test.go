package behaviour_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func TestLST01_AHandlersSelEqualsEveryOtherOfItsName(t *testing.T) {
	var seen []objc.Sel
	w := newWorld(t, objc.ClassDef{Name: "Proxy", Methods: methods{
		objc.SelForwardInvocation.Impl(func(_ *objc.Object, inv *objc.Invocation) { seen = append(seen, inv.Sel) }),
	}})
	name := fmt.Sprint("unheardOf", rand.Uint64()) // new to the process, also under -count
	for range 2 {
		require.NoError(t, errOf(objc.Perform(w.new("Proxy"), name)))
	}
	_, interned := objc.LookupSel(name)
	assert.False(t, interned)
	assert.True(t, seen[0] == seen[1])
	assert.True(t, seen[0] == objc.NewSel(name))
}

func TestH9_OverlaysLeaveNothingInTheirClassesCache(t *testing.T) {
	w := family(t)
	cached := func() int {
		o := w.new("Base")
		overlay, err := objc.NewOverlay(o)
		require.NoError(t, err)
		below := speak.Below(overlay)
		require.True(t, below == speak.Below(overlay), "each call must not make a new cache key")
		require.NoError(t, overlay.Attach(speak.Impl(func(self *objc.Object) string {
			overlay.Detach()
			return speak.Below(overlay).Send(self)
		})))
		require.Equal(t, "base", speak.Send(o))
		return w.Class("Base").Inspect().Cached
	}
	assert.Equal(t, cached(), cached())
}

func TestASC10_AReleaseIsReportedToItsOwnersRuntime(t *testing.T) {
	here, there := zoo(t), zoo(t)
	key := objc.NewKey[*Animal]("key", objc.RetainNonatomic)
	owner, value := here.animal("owner"), there.animal("value")
	key.Set(owner, value)
	key.Set(value, there.animal("inner"))
	there.release(value)
	released := map[*world]int{}
	for _, w := range []*world{here, there} {
		w.Observe(func(e objc.Event) {
			if e.Kind == objc.EventAssociationReleased {
				released[w]++
			}
		})
	}
	here.release(owner)
	assert.Equal(t, map[*world]int{here: 1, there: 1}, released)
}

func TestIMG08_ANameGoesToTheFirstClassThatIsKept(t *testing.T) {
	image := func(def objc.ClassDef) *objc.Image { return &objc.Image{Classes: []objc.ClassDef{def}} }
	images := []*objc.Image{
		image(objc.ClassDef{Name: "Y", Super: "Absent", Weak: true}),
		image(objc.ClassDef{Name: "Y"}),
		image(objc.ClassDef{Name: "X", Super: "Y"}),
		image(objc.ClassDef{Name: "X", AllowDuplicate: true}),
	}
	rt := objc.NewRuntime()
	require.NoError(t, rt.Load(images...))
	assert.Same(t, images[1], rt.Class("Y").Image())
	assert.Same(t, images[2], rt.Class("X").Image())
}

func TestPRO08_ANilSelectorPointerIsRefused(t *testing.T) {
	_, err := objc.NewRuntime().RegisterProtocol(objc.ProtocolDef{Name: "P", Required: []objc.Selector{(*objc.Sel)(nil)}})
	assert.ErrorIs(t, err, objc.ErrInvalid)
}
