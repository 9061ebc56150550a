// Package probe gives the model and the stress tests generated methods that suit any
// object. The tests put the functions into classes of their own, from [Method].
package probe

import (
	"slices"

	"github.com/objc/objc"
)

//go:generate go run github.com/objc/objc/cmd/objcgen

// Body is the body of a:, b: and c:.
var Body func(self *objc.Object, selector string, arg int) string

//objc:category
type Any struct{ *objc.Object }

//objc:method
func (o Any) a(arg int) string { return Body(o.Object, "a:", arg) }

//objc:method
func (o Any) b(arg int) string { return Body(o.Object, "b:", arg) }

//objc:method
func (o Any) c(arg int) string { return Body(o.Object, "c:", arg) }

//objc:method
func (Any) value() int { return 0 }

// Method returns the definition whose function a generated call knows.
func Method(selector string) objc.MethodDef {
	all := Image.Categories[0].Methods
	return all[slices.IndexFunc(all, func(d objc.MethodDef) bool { return d.Name() == selector })]
}
