package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objc/objc"
)

// Upstream: objc4/nsobject.m
func TestMSG23_KindAndMember(t *testing.T) {
	w := tree(t)
	root, base, leaf, x := w.Class("NSObject"), w.Class("Base"), w.Class("Leaf"), w.new("Leaf")
	assert.Same(t, leaf, objc.SelClass.Send(x))
	assert.Same(t, leaf, objc.SelClass.Send(leaf))
	for i, c := range []struct {
		id           objc.ID
		of           *objc.Class
		kind, member bool
	}{
		{x, leaf, true, true}, {x, base, true, false}, {x, root, true, false},
		{x, w.Class("Sibling"), false, false}, {x, leaf.Metaclass(), false, false}, {x, nil, false, false},
		{leaf, leaf, false, false}, {leaf, root, true, false}, {root, root, true, false},
		{leaf, leaf.Metaclass(), true, true}, {leaf, base.Metaclass(), true, false},
	} {
		assert.Equal(t, c.kind, objc.SelIsKindOf.Send(c.id, c.of), "kind, row %d", i)
		assert.Equal(t, c.member, objc.SelIsMemberOf.Send(c.id, c.of), "member, row %d", i)
	}
}

func TestMSG23_AnInstanceStartsFromItsAnswerToClass(t *testing.T) {
	w := tree(t)
	w.add(w.Class("Leaf"), objc.SelClass.Impl(func(*objc.Object) *objc.Class { return w.Class("Sibling") }))
	assert.True(t, objc.SelIsMemberOf.Send(w.new("Leaf"), w.Class("Sibling")))
	assert.False(t, objc.SelIsKindOf.Send(w.new("Leaf"), w.Class("Mid")))
}

func TestMSG24_NewIsAllocThenInit(t *testing.T) {
	w := zoo(t)
	w.add(w.meta("Dog"), objc.SelAlloc.Impl(func(c *objc.Class) *objc.Object {
		w.note("alloc")
		return objc.SelAlloc.Super("Dog").Send(c)
	}))
	w.add(w.Class("Dog"), objc.SelInit.Impl(func(d *Dog) *objc.Object {
		w.note("init")
		assert.Same(t, &d.Object, objc.SelInit.Super("Dog").Send(d))
		return &d.Object
	}))
	assert.True(t, found(objc.As[Dog](objc.SelNew.Send(w.Class("Dog")))))
	w.expect(t, "alloc", "init")
	objc.Alloc[Dog](w.Class("Dog"))
	w.expect(t)
	objc.New[Dog](w.Class("Dog"))
	w.expect(t, "init")
}

func TestMSG24_NewReturnsWhatInitDoes(t *testing.T) {
	w := zoo(t)
	var result *objc.Object
	w.add(w.Class("Dog"), objc.SelInit.Impl(func(*Dog) *objc.Object { return result }))
	assert.Nil(t, objc.New[Dog](w.Class("Dog")))
	result = w.new("Animal")
	assert.Same(t, result, &objc.New[Animal](w.Class("Dog")).Object)
	panicsWith(t, objc.ErrLayout, func() { objc.New[Dog](w.Class("Dog")) })
}

// Upstream: objc4/nsobject.m
func TestMSG24_IdentityCopyAndPerformSelector(t *testing.T) {
	w := tree(t)
	x, y := w.new("Base"), w.new("Base")
	assert.True(t, objc.SelIsEqual.Send(x, x))
	assert.False(t, objc.SelIsEqual.Send(x, y))
	assert.Equal(t, objc.SelHash.Send(x), must(objc.Perform(x, "hash")))
	assert.NotEqual(t, objc.SelHash.Send(x), objc.SelHash.Send(y))

	panicsWith(t, objc.ErrUnrecognized, func() { objc.SelCopy.Send(x) })
	assert.Same(t, &x.Class().Object, objc.SelCopy.Send(x.Class()))

	assert.Equal(t, "base", must(objc.SelPerform.Send(x, speak.Sel()).Get()))
	w.add(x.Class(), objc.SelDoesNotRecognize.Impl(func(_ *objc.Object, sel objc.Sel) error { w.notef("%q", sel); return nil }))
	failsWith(t, objc.ErrUnrecognized, errOf(objc.SelPerform.Send(x, objc.Sel{}).Get()))
	w.expect(t, `""`)
}
