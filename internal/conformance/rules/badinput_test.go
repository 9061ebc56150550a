package rules_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objc/objc"
)

func allFailWith(t *testing.T, cause error, errs ...error) {
	t.Helper()
	for i, err := range errs {
		assert.ErrorIs(t, err, cause, "call %d", i)
	}
}

func allZero(t *testing.T, values ...any) {
	t.Helper()
	for i, v := range values {
		assert.Zero(t, v, "query %d", i)
	}
}

func TestBadInput_ARuntimeThatIsNilZeroOrCopied(t *testing.T) {
	w, owner := zoo(t), new(node)
	must(0, label.SetForeign(w.Runtime, owner, "text"))
	for _, rt := range []*objc.Runtime{nil, {}, copyOf(w.Runtime)} {
		allFailWith(t, objc.ErrInvalid, rt.Load(), rt.LoadStrict(), rt.Unload(), label.SetForeign(rt, owner, ""),
			errOf(rt.AllocateClassPair(nil, "A", objc.Layout{})), errOf(rt.RegisterProtocol(objc.ProtocolDef{Name: "P"})))
		allZero(t, rt.Class("Dog"), rt.Protocol("P"), rt.Conflicts(), rt.Associations(), found(label.GetForeign(rt, owner)),
			slices.Collect(rt.Classes()), slices.Collect(rt.PeekClasses()), slices.Collect(rt.Images()), slices.Collect(rt.Protocols()))
	}
}

func TestBadInput_AClassThatIsNilZeroOrCopied(t *testing.T) {
	w := zoo(t)
	dog, p := w.Class("Dog"), must(w.RegisterProtocol(objc.ProtocolDef{Name: "P"}))
	for _, c := range []*objc.Class{nil, {}, copyOf(dog)} {
		allFailWith(t, objc.ErrInvalid, c.AddMethods(), errOf(c.ReplaceMethods()), c.AddProtocol(p), c.Register(), c.Dispose(),
			c.AddProperty(label.Property()), c.ReplaceProperty(label.Property()),
			errOf(c.SetSuperclass(dog)), errOf(dog.SetSuperclass(c)), errOf(objc.SetClass(w.new("Dog"), c)))
		panicsWith(t, objc.ErrInvalid, func() { objc.New[Dog](c) })
		allZero(t, c.Class(), c.Runtime(), c.Image(), c.IsMetaclass(), c.Metaclass(), c.Superclass(), c.IsSubclassOf(c), dog.IsSubclassOf(c),
			c.Method("speak"), c.Methods(), c.RespondsTo(speak.Sel()), c.Implementation(speak.Sel()), c.Categories(), c.Ivars(), found(c.Ivar("Name")),
			c.Properties(), found(c.Property("label")), c.Protocols(), c.Adopts(p), c.Inspect(), c.Trace("speak"))
		assert.Equal(t, "nil", c.String())
	}
}

func TestBadInput_AMethodThatIsNilZeroOrCopied(t *testing.T) {
	w := tree(t)
	real := w.Class("Base").Method("speak")
	for _, m := range []*objc.Method{nil, {}, copyOf(real)} {
		allFailWith(t, objc.ErrInvalid, errOf(m.SetImplementation(says(speak, ""))), m.Exchange(real), real.Exchange(m))
		allZero(t, m.Sel(), m.List(), m.IMP())
	}
}

func TestBadInput_AReceiverThatIsNoObject(t *testing.T) {
	w := zoo(t)
	imp := w.Class("NSObject").Method("init").IMP()
	for _, id := range impostors(w) {
		allFailWith(t, objc.ErrNotObject, errOf(objc.Perform(id, "speak")), errOf(imp.Call(id)), objc.Retain(id), objc.Release(id),
			errOf(objc.SetClass(id, w.Class("NSObject"))), errOf(objc.NewOverlay(id)), objc.SetAssociation(id, label, "", objc.Assign))
		allZero(t, objc.RetainCount(id), found(label.Get(id)), objc.MakeWeak(id).Get())
	}
}

func TestBadInput_EmptyNamesAndZeroValues(t *testing.T) {
	w := zoo(t)
	x, c := w.new("Dog"), w.Class("Dog")
	allZero(t, objc.NewSel(""), objc.NewSel0[int](""), found(objc.LookupSel("")), w.Class(""), w.Protocol(""), c.Method(""), c.Trace(""),
		objc.WeakRef[*Dog]{}.Get(), speak.Below(nil), objc.Sel{}.Super("Dog"), objc.NewKey[int]("", objc.Assign).Property())
	allFailWith(t, objc.ErrInvalid, errOf(objc.Perform(x, "")), errOf(objc.IMP{}.Call(x)), errOf(objc.NewOverlay(nil)),
		c.AddMethods(objc.MethodDef{}), c.AddMethods(says(objc.Sel0[string]{}, "")), c.AddProperty(objc.PropertyDef{}), c.AddProtocol(nil),
		errOf(w.AllocateClassPair(c, "", objc.Layout{})), errOf(w.RegisterProtocol(objc.ProtocolDef{})), w.Load(nil), w.Unload(nil),
		errOf(objc.Linker{}.Link("", nil)), errOf(new(objc.Invocation).Invoke(x)), errOf((*objc.Invocation)(nil).Invoke(x)),
		new(objc.Overlay).Attach(says(speak, "")), must(objc.NewOverlay(x)).Attach(), objc.SetAssociation(x, objc.Sel{}, 1, objc.Assign))
	panicsWith(t, objc.ErrInvalid, func() { objc.Sel0[int]{}.Send(x) })
	panicsWith(t, objc.ErrInvalid, func() { speak.Call(objc.IMP{}, x) })
	for _, key := range []*objc.Key[int]{nil, {}} {
		panicsWith(t, objc.ErrInvalid, func() { key.Set(x, 1) })
		failsWith(t, objc.ErrInvalid, key.SetForeign(w.Runtime, new(node), 1))
		allZero(t, found(key.Get(x)), found(key.GetForeign(w.Runtime, x)), key.Property())
	}
}

func TestBadInput_ThingsOfAnotherRuntime(t *testing.T) {
	w, theirs := zoo(t), zoo(t)
	dog, stranger := w.Class("Dog"), theirs.Class("Animal")
	allFailWith(t, objc.ErrInvalid, errOf(dog.SetSuperclass(stranger)), errOf(objc.SetClass(w.new("Dog"), stranger)),
		errOf(w.AllocateClassPair(stranger, "A", objc.Layout{})), dog.AddProtocol(must(theirs.RegisterProtocol(objc.ProtocolDef{Name: "P"}))))
	failsWith(t, objc.ErrNotFound, w.Unload(stranger.Image()))
	allZero(t, dog.IsSubclassOf(stranger), objc.SelIsKindOf.Send(w.new("Dog"), stranger))
	speak.Send(theirs.new("Animal"))
	w.FlushCaches(stranger)
	assert.True(t, stranger.Trace("speak").Cached)
}

func TestErrorsHintAtTheLikelyMistake(t *testing.T) {
	w := zoo(t).define(
		objc.ClassDef{Name: "Stray", Layout: objc.LayoutOf[Dog]()},
		objc.ClassDef{Name: "Rootling", Root: true},
		objc.ClassDef{Name: "Factory", ClassMethods: methods{says(other, "made")}})
	stray, factory := w.Class("Stray"), w.Class("Factory")
	resolver := objc.SelResolveInstanceMethod.Impl(func(*objc.Object, objc.Sel) bool { return false })
	for hint, err := range map[string]error{
		"Animal has it, but Stray does not inherit from Animal":        errOf(objc.Perform(w.new("Stray"), "speak")),
		"NSObject has it, but Rootling does not inherit from NSObject": errOf(objc.Perform(w.new("Rootling"), "init")),
		"but there is +[Factory other]":                                errOf(objc.Perform(w.new("Factory"), "other")),
		"but there is -[Dog other]":                                    errOf(objc.Perform(w.Class("Dog"), "other")),
		"may lack a Layout":                                            factory.AddMethods(speak.Impl(func(*Dog) string { return "" })),
		"a class method goes in ClassMethods":                          stray.AddMethods(speak.Impl(func(*objc.Class) string { return "" })),
		"a resolver is a class method":                                 stray.AddMethods(resolver),
	} {
		assert.ErrorContains(t, err, hint)
	}
}

func TestH34_AnErrorIsAPlainValue(t *testing.T) {
	w, x := thing(t)
	err := errOf(objc.Perform(x, "spake"))
	text := err.Error()
	assert.Contains(t, text, `did you mean "speak"?`)
	w.add(x.Class(), says(objc.NewSel0[string]("spoke"), ""), says(objc.NewSel0[string]("spakes"), ""))
	assert.Equal(t, text, err.Error())
	runtimeIsGone := gone(w.Runtime)
	w.Runtime = nil
	collectUntil(t, runtimeIsGone)
	assert.Equal(t, text, err.Error())
}
