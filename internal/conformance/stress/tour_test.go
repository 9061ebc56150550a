package stress_test

import (
	"errors"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
)

// callbacks are the places, other than observers, where the runtime calls its user.
var callbacks = []string{
	"class +load", "category +load", "+initialize", "nested +initialize", "instance resolver", "class resolver",
	"forwarding target", "forward invocation", "does not recognize", "init", "copy", "Clone",
	"dealloc", "dealloc of a replaced value", "dealloc of a dead owner's value", "before hook", "after hook", "around hook",
}

// A tour passes through every callback, and causes every kind of event.
type tour struct {
	rt    *objc.Runtime
	at    func(place string)
	owner *objc.Object // of a class that is not the tour's, so that it outlives the tour
}

type cloner struct{ tour *tour }

func (c cloner) Clone() any { c.tour.at("Clone"); return c }

var (
	copied   = objc.NewKey[any]("copied", objc.CopyAtomic)
	retained = objc.NewKey[*objc.Object]("retained", objc.RetainAtomic)
	deathAt  = objc.NewKey[string]("place of death", objc.Assign)
)

func (r *tour) image() *objc.Image {
	reach := func(place string) func(*objc.Class) { return func(*objc.Class) { r.at(place) } }
	resolver := func(place string) func(*objc.Class, objc.Sel) bool {
		return func(*objc.Class, objc.Sel) bool { r.at(place); return false }
	}
	superDealloc := objc.SelDealloc.Super("Host")
	return &objc.Image{
		Name:      "tour",
		Protocols: []objc.ProtocolDef{{Name: "Touring"}},
		Classes: []objc.ClassDef{{
			Name: "Host",
			Load: reach("class +load"),
			Initialize: func(*objc.Class) {
				objc.SelClass.Send(r.rt.Class("Guest"))
				r.at("+initialize") // with Guest waiting on it (INIT-09)
			},
			ClassMethods: methods(
				objc.SelResolveInstanceMethod.Impl(resolver("instance resolver")),
				objc.SelResolveClassMethod.Impl(resolver("class resolver")),
			),
			Methods: methods(
				returns(value, 1),
				objc.SelInit.Impl(func(self *objc.Object) *objc.Object { r.at("init"); return self }),
				objc.SelCopy.Impl(func(self *objc.Object) *objc.Object { r.at("copy"); return objc.Alloc[objc.Object](self.Class()) }),
				objc.SelDealloc.Impl(func(self *objc.Object) {
					place, _ := deathAt.Get(self)
					r.at(place)
					superDealloc.Send(self)
				}),
				objc.SelForwardingTarget.Impl(func(_ *objc.Object, sel objc.Sel) *objc.Object {
					if r.at("forwarding target"); sel.Name() == "ownersOnly" {
						return r.owner
					}
					return nil
				}),
				objc.SelForwardInvocation.Impl(func(_ *objc.Object, inv *objc.Invocation) { r.at("forward invocation") }),
			),
		}, {
			Name: "Guest", Super: "Host", Initialize: reach("nested +initialize"),
		}, {
			Name: "Deaf",
			Methods: methods(objc.SelDoesNotRecognize.Impl(func(*objc.Object, objc.Sel) error {
				r.at("does not recognize")
				return nil
			})),
		}, {
			Name: "Orphan", Super: "Absent", Weak: true,
		}},
		Categories: []objc.CategoryDef{
			{Class: "Host", Name: "Extra", Load: reach("category +load"), Methods: methods(returns(value, 2))},
			{Class: "Deaf", Name: "Waiting", Methods: methods(returns(value, 3))},
		},
	}
}

// run returns the first failure, as a program would.
func (r *tour) run() error {
	image := r.image()
	if err := r.rt.Load(image); err != nil {
		return err
	}
	for _, leg := range []func() error{r.miss, r.hook, r.change, r.associate} {
		if err := leg(); err != nil {
			return err
		}
	}
	return r.rt.Unload(image)
}

func (r *tour) miss() error {
	host := instance(r.rt, "Host")
	return errors.Join(
		r.owner.Class().AddMethods(returns(objc.NewSel0[int]("ownersOnly"), 0)),
		errOf(objc.Perform(host, "ownersOnly")),
		errOf(objc.Perform(host, "missing")),
		unrecognized(objc.Perform(host.Class(), "missing")),
		unrecognized(objc.Perform(instance(r.rt, "Deaf"), "missing")),
	)
}

func unrecognized(_ any, err error) error {
	if errors.Is(err, objc.ErrUnrecognized) {
		return nil
	}
	return errors.Join(errors.New("want an unrecognized selector"), err)
}

func (r *tour) hook() error {
	host := instance(r.rt, "Host")
	err := errors.Join(
		errOf(hook.Before0(host, value, func(*objc.Object) { r.at("before hook") })),
		errOf(hook.After0(host.Class(), value, func(*objc.Object, int) { r.at("after hook") })),
		errOf(hook.Around0(host.Class(), value, func(self *objc.Object, next objc.Sel0[int]) int {
			r.at("around hook")
			return next.Send(self)
		})),
	)
	value.Send(host)
	return err
}

func (r *tour) change() error {
	host := r.rt.Class("Host")
	return errors.Join(errOf(host.ReplaceMethods(returns(value, 4))), errOf(r.rt.Class("Deaf").SetSuperclass(host)))
}

func (r *tour) mortal(place string) *objc.Object {
	o := instance(r.rt, "Host")
	deathAt.Set(o, place)
	return o
}

func (r *tour) associate() error {
	copied.Set(r.owner, cloner{r})
	copied.Set(r.owner, instance(r.rt, "Host"))
	copied.Remove(r.owner)

	replaced, owner, last := r.mortal("dealloc of a replaced value"), r.mortal("dealloc"), r.mortal("dealloc of a dead owner's value")
	retained.Set(r.owner, replaced)
	retained.Set(owner, last)
	err := errors.Join(objc.Release(replaced), objc.Release(last))
	retained.Set(r.owner, owner)
	retained.Remove(r.owner)
	return errors.Join(err, objc.Release(owner))
}
