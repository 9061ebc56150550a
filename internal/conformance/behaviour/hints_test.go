package behaviour_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/objc/objc"
)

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
