package rules_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objc/objc"
)

func TestH15_AWarmSuperSendSeesAChange(t *testing.T) {
	w := tree(t)
	leaf, super := w.new("Leaf"), other.Super("Leaf")
	panicsWith(t, objc.ErrUnrecognized, func() { super.Send(leaf) })
	w.add(w.Class("Base"), says(other, "added"))
	assert.Equal(t, "added", super.Send(leaf))
	must(w.Class("Base").ReplaceMethods(says(other, "replaced")))
	assert.Equal(t, "replaced", super.Send(leaf))
}

func callsSuper(class string) objc.MethodDef {
	super := speak.Super(class)
	return speak.Impl(func(self *objc.Object) string { return class + " " + super.Send(self) })
}

// Upstream: objc4/msgSend.m
func TestMSG05_SuperStartsAboveTheMethodsClass(t *testing.T) {
	w := tree(t)
	for _, name := range []string{"Mid", "Leaf"} {
		w.add(w.Class(name), callsSuper(name))
		w.add(w.meta(name), callsSuper(name))
	}
	below := w.pair("Leaf", "Below")
	for range 2 {
		assert.Equal(t, "Leaf Mid base", speak.Send(w.new("Below")))
		assert.Equal(t, "Leaf Mid +base", speak.Send(below))
		assert.Equal(t, "Mid base", must(speak.Sel().Super("Leaf").Perform(w.new("Below"))))
	}
}

func TestMSG05_SuperFromACategorySkipsTheHiddenMethod(t *testing.T) {
	w := tree(t)
	w.add(w.Class("Mid"), says(speak, "hidden"))
	w.extend(category{Class: "Mid", Methods: methods{callsSuper("Mid")}})
	assert.Equal(t, "Mid base", speak.Send(w.new("Leaf")))
}

func TestMSG05_OneSuperSelectorServesEveryRuntime(t *testing.T) {
	a, b, super := tree(t), tree(t), speak.Super("Leaf")
	b.add(b.Class("Mid"), says(speak, "mid"))
	assert.Equal(t, "base", super.Send(a.new("Leaf")))
	assert.Equal(t, "mid", super.Send(b.new("Leaf")))
}

func TestH25_SuperStartsFromTheSendingClass(t *testing.T) {
	w, _ := thing(t)
	x, super := w.new("Sub"), speak.Super("Sub")
	w.add(x.Class(), speak.Impl(func(self *objc.Object) string {
		must(objc.SetClass(self, w.Class("Thing")))
		return "sub(" + super.Send(self) + ")"
	}))
	assert.Equal(t, "sub(thing)", speak.Send(x))
	assert.Equal(t, "thing", speak.Send(x))
}

func TestH25_SuperReachesAMethodThatTheNewClassCouldNotHold(t *testing.T) {
	w := zoo(t)
	pair := w.pair("Dog", "Pair")
	dog := objc.New[Dog](pair)
	w.add(pair, other.Impl(func(self *Dog) string {
		must(objc.SetClass(self, w.Class("Animal")))
		must(0, pair.Dispose())
		return other.SuperOf(pair).Send(self)
	}))
	assert.Equal(t, "0 tricks", other.Send(dog))
	cat := w.animal("cat")
	must(objc.SetClass(cat, cat.Class()))
	panicsWith(t, objc.ErrLayout, func() { other.SuperOf(pair).Send(cat) })
}

func TestH26_ClassesOfOneNameEachHaveTheirOwnSuper(t *testing.T) {
	super := speak.Super("Twin")
	upper := speak.Impl(func(self *objc.Object) string { return "upper(" + super.Send(self) + ")" })
	lower := speak.Impl(func(self *objc.Object) string { return "lower(" + super.Send(self) + ")" })
	for want, defs := range map[string][2]methods{
		"upper(thing)":        {{upper}, nil},
		"lower(plain)":        {{says(speak, "plain")}, {lower}},
		"lower(upper(thing))": {{upper}, {lower}},
	} {
		w, _ := thing(t)
		w.define(objc.ClassDef{Name: "Twin", Super: "Thing", Methods: defs[0]}, objc.ClassDef{Name: "Between", Super: "Twin"})
		w.define(objc.ClassDef{Name: "Twin", Super: "Between", AllowDuplicate: true, Methods: defs[1]})
		all := slices.Collect(w.Classes())
		for range 2 {
			assert.Equal(t, want, speak.Send(objc.New[objc.Object](all[len(all)-1])))
		}
	}
}

func TestH26_DisposedPairsLeaveNoSuperSelectors(t *testing.T) {
	w, x := thing(t)
	const pairs = 20_000
	growth := heapGrowth(func() {
		for i := range pairs {
			pair := w.pair("Thing", fmt.Sprint("Pair", i))
			super := speak.Super(pair.Name())
			w.add(pair, speak.Impl(func(self *objc.Object) string { return super.Send(self) }))
			speak.Send(objc.Alloc[objc.Object](pair))
			must(0, pair.Dispose())
		}
	})
	assert.Less(t, growth, 25*pairs)
	assert.Equal(t, "thing", speak.Send(x))
}

func TestH25_SuperByNameOutlivesTheClass(t *testing.T) {
	w, _ := thing(t)
	pair, super := w.pair("Thing", "KVO"), speak.Super("KVO")
	w.add(pair, speak.Impl(func(self *objc.Object) string {
		must(objc.SetClass(self, w.Class("NSObject")))
		must(0, pair.Dispose())
		return "kvo(" + super.Send(self) + ")"
	}))
	assert.Equal(t, "kvo(thing)", speak.Send(instance(pair)))
}
