package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// Upstream: objc4/accessors.m, objc4/accessors2.m
func TestMEM15_APropertysSetterRetainsOrCopies(t *testing.T) {
	w := zoo(t)
	w.extend(category{Class: "Stone", Properties: properties{
		friend.Property(), objc.NewKey[*Animal]("twin", objc.CopyAtomic).Property(),
	}})
	setFriend, setTwin := objc.NewSel1[*Animal, objc.Void]("setFriend:"), objc.NewSel1[*Animal, objc.Void]("setTwin:")
	x, v := w.counted("Stone"), w.animal("v")

	setFriend.Send(x, v)
	w.release(v)
	setFriend.Send(x, v) // unchanged
	assert.EqualValues(t, 1, objc.RetainCount(v))
	w.expect(t)

	setTwin.Send(x, v)
	setTwin.Send(x, must(objc.Perform(x, "twin")).(*Animal)) // unchanged, and copied all the same
	w.expect(t, "dealloc v'")
	setFriend.Send(x, nil)
	setTwin.Send(x, nil)
	w.expect(t, "dealloc v", "dealloc v''")
}

// Upstream: objc4/accessors.m
func TestMEM16_APropertysGetterReturnsAWholeValueAsItIs(t *testing.T) {
	for _, policy := range []objc.Policy{objc.RetainAtomic, objc.RetainNonatomic} {
		w := zoo(t)
		require.NoError(t, w.Class("Stone").AddProperty(objc.NewKey[*Animal]("pet", policy).Property()))
		get, set := objc.NewSel0[*Animal]("pet"), objc.NewSel1[*Animal, objc.Void]("setPet:")
		x, pets := w.new("Stone"), [2]*Animal{w.animal("a"), w.animal("b")}
		assert.Nil(t, get.Send(x))
		together(4, func(i int) {
			for range 2000 {
				set.Send(x, pets[i%2])
				if got := get.Send(x); got != pets[0] && got != pets[1] {
					t.Errorf("read %p", got)
				}
			}
		})
		assert.EqualValues(t, 2, objc.RetainCount(get.Send(x)))
		assert.EqualValues(t, 3, objc.RetainCount(pets[0])+objc.RetainCount(pets[1]))
	}
}

func TestKeyProperty_BringsMetadataAndAccessors(t *testing.T) {
	w := tree(t)
	w.extend(category{
		Class:           "Mid",
		Properties:      properties{label.Property(), {Name: "declared"}},
		ClassProperties: properties{label.Property()},
	})
	assert.Equal(t, "string, retain, nonatomic", present(w.Class("Leaf").Property("label")).Attributes)
	for _, x := range []objc.ID{w.new("Leaf"), w.Class("Leaf")} {
		assert.Equal(t, "", must(objc.Perform(x, "label")))
		must(objc.Perform(x, "setLabel:", "set"))
		assert.Equal(t, "set", present(label.Get(x)))
		assert.Equal(t, "set", objc.NewSel0[string]("label").Send(x))
	}
	failsWith(t, objc.ErrUnrecognized, errOf(objc.Perform(w.new("Leaf"), "declared")))
}

func TestKeyProperty_YieldsToAnAccessorThatIsWrittenOut(t *testing.T) {
	getter := objc.NewSel0[string]("label")
	w := launch(t).define(objc.ClassDef{Name: "Own", Methods: methods{says(getter, "written")}, Properties: properties{label.Property()}})
	x := w.new("Own")
	must(objc.Perform(x, "setLabel:", "set"))
	assert.Equal(t, "written", getter.Send(x))
	assert.Equal(t, "set", present(label.Get(x)))
}
