package model_test

import (
	"errors"
	"slices"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
	"github.com/objc/objc/internal/conformance/testdata/probe"
)

type plainSel = objc.Sel1[int, string]

var keys = [keyCount]*objc.Key[*objc.Object]{objc.NewKey[*objc.Object]("0", objc.RetainAtomic), objc.NewKey[*objc.Object]("1", objc.RetainAtomic)}

// A subject is the world of a real runtime.
type subject struct {
	journal
	rt       *objc.Runtime
	images   map[*image]*objc.Image
	objects  []*objc.Object
	removers map[*hookSpec]func()
}

func newSubject() *subject {
	s := &subject{rt: objc.NewRuntime(), images: map[*image]*objc.Image{}, removers: map[*hookSpec]func(){}}
	probe.Body = func(self *objc.Object, sel string, arg int) string { // only the newest subject is played
		return generatedMethod(sel).run(s, s.ref(self), arg, nil)
	}
	return s
}

// class peeks, so that a lazy class stays lazy until the step under test reaches it.
func (s *subject) class(name string) *objc.Class {
	for c := range s.rt.PeekClasses() {
		if c.Name() == name {
			return c
		}
	}
	return nil
}

func (s *subject) defined(name string) bool { return s.class(name) != nil }

func (s *subject) half(h half) *objc.Class {
	if h.meta {
		return s.class(h.class).Metaclass()
	}
	return s.class(h.class)
}

func (s *subject) id(r ref) objc.ID {
	if r.class != "" {
		return s.class(r.class)
	}
	return s.objects[r.object]
}

func (s *subject) ref(o *objc.Object) ref {
	if c, ok := objc.As[objc.Class](o); ok {
		return ref{class: c.String()}
	}
	return ref{object: slices.Index(s.objects, o)}
}

func (s *subject) defs(methods ...*method) (defs []objc.MethodDef) {
	for _, m := range methods {
		if m.generated {
			defs = append(defs, probe.Method(m.sel))
		} else if m.next {
			defs = append(defs, objc.NewSel1[int, string](m.sel).Impl(func(self *objc.Object, next plainSel, arg int) string {
				return m.run(s, s.ref(self), arg, sender(self, next))
			}))
		} else if slices.Contains(plain, m.sel) {
			defs = append(defs, objc.NewSel1[int, string](m.sel).Impl(func(self *objc.Object, arg int) string {
				return m.run(s, s.ref(self), arg, nil)
			}))
		} else {
			defs = append(defs, objc.NewSel0[objc.Void](m.sel).Impl(func(self *objc.Object) { m.run(s, s.ref(self), 0, nil) }))
		}
	}
	return defs
}

func (s *subject) compile(batch []*image) (images []*objc.Image) {
	for _, img := range batch {
		if s.images[img] == nil {
			out := &objc.Image{Name: img.name}
			for _, p := range img.classes {
				out.Classes = append(out.Classes, objc.ClassDef{
					Name: p.class, Super: p.super, Methods: s.defs(p.methods...), ClassMethods: s.defs(p.classMethods...),
				})
			}
			for _, p := range img.categories {
				out.Categories = append(out.Categories, objc.CategoryDef{
					Class: p.class, Name: img.name, Methods: s.defs(p.methods...), ClassMethods: s.defs(p.classMethods...),
				})
			}
			s.images[img] = out
		}
		images = append(images, s.images[img])
	}
	return images
}

func (s *subject) load(batch []*image) error   { return s.rt.Load(s.compile(batch)...) }
func (s *subject) unload(batch []*image) error { return s.rt.Unload(s.compile(batch)...) }

func (s *subject) add(to half, m *method) error { return s.half(to).AddMethods(s.defs(m)...) }

func (s *subject) replace(in half, m *method) (bool, error) {
	old, err := s.half(in).ReplaceMethods(s.defs(m)...)
	return err == nil && old[0] != objc.IMP{}, err
}

func (s *subject) exchange(a half, aSel string, b half, bSel string) (bool, error) {
	x := s.half(a).Method(aSel)
	if x == nil || !s.defined(b.class) {
		return false, nil
	}
	// A +initialize that the second lookup runs may remove the first method.
	y := s.half(b).Method(bSel)
	if err := x.Exchange(y); y != nil && !errors.Is(err, objc.ErrNotFound) {
		return true, err
	}
	return false, nil
}

func (s *subject) reparent(class, super string) (string, error) {
	old, err := s.class(class).SetSuperclass(s.class(super))
	return old.Name(), err
}

func (s *subject) hook(h *hookSpec) (err error) {
	var target objc.ID
	if h.on.class == "" {
		target = s.objects[h.object]
	} else {
		target = s.half(h.on)
	}
	sel := objc.NewSel1[int, string](h.sel)
	switch h.kind {
	case before:
		s.removers[h], err = hook.Before1(target, sel, func(self *objc.Object, arg int) { h.run(s, s.ref(self), arg, nil) })
	case after:
		s.removers[h], err = hook.After1(target, sel, func(self *objc.Object, arg int, result string) {
			h.runAfter(s, s.ref(self), arg, result)
		})
	case around:
		s.removers[h], err = hook.Around1(target, sel, func(self *objc.Object, next plainSel, arg int) string {
			return h.runAround(s, s.ref(self), arg, sender(self, next))
		})
	case defined:
		overlay, _ := objc.NewOverlay(target)
		s.removers[h], err = overlay.Detach, overlay.Define(s.defs(h.method)...)
	}
	return err
}

func sender(self *objc.Object, sel plainSel) func(int) (string, error) {
	return func(arg int) (result string, err error) {
		defer catch(&err)
		return sel.Send(self, arg), nil
	}
}

func (s *subject) unhook(h *hookSpec) {
	if remove := s.removers[h]; remove != nil {
		remove()
	}
}

func (s *subject) remove(from half, sel string) error { return s.half(from).RemoveMethods(sel) }

func (s *subject) getOrSet(owner, key, value int) (int, bool) {
	actual, found := keys[key].GetOrSet(s.objects[owner], s.objects[value])
	return slices.Index(s.objects, actual), found
}

func (s *subject) takeReference(owner, key int) int {
	value, _ := keys[key].GetRetained(s.objects[owner])
	return slices.Index(s.objects, value)
}

func (s *subject) alloc(class string) {
	s.objects = append(s.objects, objc.Alloc[objc.Object](s.class(class)))
}

func (s *subject) setClass(object int, class string) (string, error) {
	old, err := objc.SetClass(s.objects[object], s.class(class))
	return old.Name(), err
}

// catch turns the panic of a typed send into the error that Perform would return.
func catch(err *error) {
	switch p := recover().(type) {
	case nil:
	case *objc.Error:
		*err = p
	default:
		panic(p)
	}
}

var generatedCalls = map[string]func(probe.Any, int) string{"a:": probe.Any.A, "b:": probe.Any.B, "c:": probe.Any.C}

func (s *subject) send(msg message) (result string, err error) {
	defer catch(&err)
	to := s.id(msg.to)
	switch {
	case !slices.Contains(plain, msg.sel):
		superOf(objc.NewSel0[objc.Void](msg.sel), msg.above).Send(to)
		return "", nil
	case msg.generated:
		self, _ := objc.As[objc.Object](to)
		return generatedCalls[msg.sel](probe.Any{Object: self}, msg.arg), nil
	case !msg.byName:
		return superOf(objc.NewSel1[int, string](msg.sel), msg.above).Send(to, msg.arg), nil
	}
	var answer any
	if msg.above == "" {
		answer, err = objc.Perform(to, msg.sel, msg.arg)
	} else {
		answer, err = objc.NewSel(msg.sel).Super(msg.above).Perform(to, msg.arg)
	}
	result, _ = answer.(string)
	return result, err
}

func superOf[S interface{ Super(string) S }](sel S, class string) S {
	if class == "" {
		return sel
	}
	return sel.Super(class)
}

func (s *subject) associate(owner, key, value int, policy objc.Policy) error {
	var v any
	if value != none {
		v = s.objects[value]
	}
	return objc.SetAssociation(s.objects[owner], keys[key], v, policy)
}

func (s *subject) retain(object int) error  { return objc.Retain(s.objects[object]) }
func (s *subject) release(object int) error { return objc.Release(s.objects[object]) }

func (s *subject) inspect(object int) objectState {
	state := objectState{count: objc.RetainCount(s.objects[object])}
	for i, key := range keys {
		state.values[i] = none
		if v, ok := objc.GetAssociation(s.objects[object], key); ok {
			state.values[i] = slices.Index(s.objects, v.(*objc.Object))
		}
	}
	return state
}
