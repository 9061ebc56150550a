package differential_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// A run is a program as calls of the public API.
type run struct {
	rt    *objc.Runtime
	trace strings.Builder
}

func ourTrace(t *testing.T, p program) string {
	r := &run{rt: objc.NewRuntime()}
	image := &objc.Image{Name: "program"}
	for _, c := range p.classes {
		def := objc.ClassDef{Name: c.name, Root: c.super == nil}
		if !def.Root {
			def.Super = c.super.name
		}
		def.Methods, def.ClassMethods = r.methods(c, c.parts[0])
		image.Classes = append(image.Classes, def)
		for i, part := range c.parts[1:] {
			def := objc.CategoryDef{Class: c.name, Name: fmt.Sprint("K", i)}
			def.Methods, def.ClassMethods = r.methods(c, part)
			image.Categories = append(image.Categories, def)
		}
	}
	require.NoError(t, r.rt.Load(image))

	x := 0
	for _, s := range p.main {
		x = r.send(nil, nil, s, x)
		fmt.Fprintln(&r.trace, "=", x)
	}
	return r.trace.String()
}

func (r *run) methods(c *class, part []*method) (instance, meta []objc.MethodDef) {
	for _, m := range part {
		body := func(self *objc.Object, x int) int {
			sign := "-"
			if self.Class().IsMetaclass() {
				sign = "+"
			}
			fmt.Fprintln(&r.trace, m.id, sign+self.Class().Name(), x)
			for _, s := range m.sends {
				x = r.send(c, self, s, x)
			}
			return (x*31 + m.id) % modulus
		}
		switch {
		case m.sel == initialize:
			meta = append(meta, objc.SelInitialize.Impl(func(self *objc.Object) { body(self, 0) }))
		case m.meta:
			meta = append(meta, selector(m.sel).Impl(body))
		default:
			instance = append(instance, selector(m.sel).Impl(body))
		}
	}
	return instance, meta
}

func selector(sel int) objc.Sel1[int, int] { return objc.NewSel1[int, int](selName(sel)) }

func (r *run) send(from *class, self *objc.Object, s send, x int) int {
	sel := selector(s.sel)
	var receiver objc.ID
	switch s.to {
	case toSelf:
		receiver = self
	case toSuper:
		receiver, sel = self, sel.Super(from.name)
	case toClass:
		receiver = r.rt.Class(s.class.name)
	case toNewInstance:
		receiver = objc.Alloc[objc.Object](r.rt.Class(s.class.name))
	case toNil:
	}
	return sel.Send(receiver, x+1)
}
