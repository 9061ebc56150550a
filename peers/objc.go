package main

import (
	"strconv"

	"github.com/objc/objc"
)

type root struct {
	objc.Object
	n int
}

type sel = objc.Sel1[int, int]

var (
	add   = objc.NewSel1[int, int]("add:")
	chain = objc.NewSel1[int, int]("chain:")

	aboveA, aboveB, aboveC = chain.Super("A"), chain.Super("B"), chain.Super("C")

	pluses = [8]func(*root, int) int{
		func(_ *root, x int) int { return x },
		func(_ *root, x int) int { return x + 1 },
		func(_ *root, x int) int { return x + 2 },
		func(_ *root, x int) int { return x + 3 },
		func(_ *root, x int) int { return x + 4 },
		func(_ *root, x int) int { return x + 5 },
		func(_ *root, x int) int { return x + 6 },
		func(_ *root, x int) int { return x + 7 },
	}
)

// leaf returns the class C of a new runtime, below B, A and Root.
func leaf() *objc.Class {
	link := func(name, super string, f func(*root, int) int) objc.ClassDef {
		return objc.ClassDef{Name: name, Super: super, Methods: []objc.MethodDef{chain.Impl(f)}}
	}
	rt := objc.NewRuntime()
	check(rt.Load(&objc.Image{Classes: []objc.ClassDef{
		{Name: "Root", Layout: objc.LayoutOf[root](), Methods: []objc.MethodDef{
			add.Impl(pluses[1]), chain.Impl(pluses[1]),
			objc.SelInit.Impl(func(r *root) *objc.Object { r.n = 1; return &r.Object }),
		}},
		link("A", "Root", func(r *root, x int) int { return aboveA.Send(r, x) + 1 }),
		link("B", "A", func(r *root, x int) int { return aboveB.Send(r, x) + 1 }),
		link("C", "B", func(r *root, x int) int { return aboveC.Send(r, x) + 1 }),
	}}))
	return rt.Class("C")
}

func subclass(super *objc.Class, name string, methods ...objc.MethodDef) *objc.Class {
	c, err := super.Runtime().AllocateClassPair(super, name, objc.Layout{})
	check(err)
	check(c.AddMethods(methods...))
	check(c.Register())
	return c
}

func numbered(prefix string, i int) sel {
	return objc.NewSel1[int, int](prefix + strconv.Itoa(i) + ":")
}

// performLoop sends by name, with the argument masked. Inlining it would copy
// the loop, and the compiler inlines nothing into such a copy.
//
//go:noinline
func performLoop(mask int) func() func(int) int {
	return func() func(int) int {
		o := objc.New[root](leaf())
		return func(n int) (sum int) {
			for i := range n {
				result, _ := objc.Perform(o, "add:", i&mask)
				sum += result.(int)
			}
			return sum
		}
	}
}

// owned returns an owner, four keys and two values.
func owned(policy objc.Policy) (owner *root, keys [4]*objc.Key[*root], values [2]*root) {
	c := leaf()
	owner, values = objc.New[root](c), [2]*root{objc.New[root](c), objc.New[root](c)}
	for k := range keys {
		keys[k] = objc.NewKey[*root]("key", policy)
		keys[k].Set(owner, values[0])
	}
	return owner, keys, values
}

// replaceLoop alternates between two values, or with a mask of 0 keeps to one.
//
//go:noinline
func replaceLoop(mask int) func() func(int) int {
	return func() func(int) int {
		owner, keys, values := owned(objc.RetainNonatomic)
		return func(n int) int {
			for i := range n {
				keys[i&3].Set(owner, values[i>>2&mask])
			}
			if last, _ := keys[3].Get(owner); last != values[(n-1)>>2&mask] {
				return -1
			}
			return n
		}
	}
}

var objcSuite = suite{
	"send": func() func(int) int {
		o := objc.New[root](leaf())
		return func(n int) (sum int) {
			for i := 0; i < n; i += 4 {
				sum += add.Send(o, i) + add.Send(o, i+1) + add.Send(o, i+2) + add.Send(o, i+3)
			}
			return sum
		}
	},
	"eight": func() func(int) int {
		var objects [8]*root
		c := leaf()
		for k := range objects {
			objects[k] = objc.Alloc[root](subclass(c, "Poly"+strconv.Itoa(k), add.Impl(pluses[k])))
		}
		return func(n int) (sum int) {
			for i := range n {
				sum += add.Send(objects[i&7], i)
			}
			return sum
		}
	},
	"shuffled": func() func(int) int {
		var sels []sel
		var methods []objc.MethodDef
		for s := range shuffledSelectors {
			sels = append(sels, numbered("mega", s))
			methods = append(methods, sels[s].Impl(pluses[1]))
		}
		var objects []*root
		for c := leaf(); len(objects) < shuffledClasses; {
			objects = append(objects, objc.Alloc[root](subclass(c, "Mega"+strconv.Itoa(len(objects)), methods...)))
		}
		receivers, messages := new([shuffledSends]*root), new([shuffledSends]*sel)
		shuffle(func(i, class, selector int) { receivers[i], messages[i] = objects[class], &sels[selector] })
		return func(n int) (sum int) {
			for i := range n {
				sum += messages[i%shuffledSends].Send(receivers[i%shuffledSends], i)
			}
			return sum
		}
	},
	"super": func() func(int) int {
		o := objc.New[root](leaf())
		return func(n int) (sum int) {
			for i := range n {
				sum += chain.Send(o, i)
			}
			return sum
		}
	},
	"name":       performLoop(small),
	"name-large": performLoop(-1),
	"responds": func() func(int) int {
		c, absent := leaf(), objc.NewSel("absent:")
		return func(n int) (sum int) {
			for range n {
				if !c.RespondsTo(absent) {
					sum++
				}
			}
			return sum
		}
	},
	"allocate": func() func(int) int {
		c := leaf()
		return func(n int) (sum int) {
			for range n {
				o := objc.New[root](c)
				sum += o.n
				check(objc.Release(o))
			}
			return sum
		}
	},
	"association-get": func() func(int) int {
		owner, keys, _ := owned(objc.Assign)
		return func(n int) (sum int) {
			for i := range n {
				value, _ := keys[i&3].Get(owner)
				sum += value.n
			}
			return sum
		}
	},
	"association-replace": replaceLoop(1),
	"association-same":    replaceLoop(0),
	"association-life": func() func(int) int {
		owner, keys, values := owned(objc.RetainNonatomic)
		c := owner.Class()
		return func(n int) (sum int) {
			for range n {
				o := objc.New[root](c)
				keys[0].Set(o, values[0])
				sum += o.n
				check(objc.Release(o))
			}
			return sum
		}
	},
	"world-image": func() func(int) int {
		w := &world{root: leaf()}
		return func(int) int { return w.build((*world).defineImage) }
	},
	"world-pairs": func() func(int) int {
		w := &world{root: leaf()}
		return func(int) int { return w.build((*world).definePairs) }
	},
	"exchange": func() func(int) int {
		w := &world{root: leaf()}
		w.build((*world).definePairs)
		o, first := w.objects[200], w.sels[worldMethod(200, 0)]
		a, b := o.Class().Method(first.Name()), o.Class().Method(w.sels[worldMethod(200, 1)].Name())
		return func(n int) (sum int) {
			for range n {
				check(a.Exchange(b))
				sum += first.Send(o, 0)
			}
			return sum
		}
	},
	"add-to-root": func() func(int) int {
		w, serial := &world{root: leaf()}, 0
		w.build((*world).definePairs)
		return func(n int) (sum int) {
			for i := range n {
				serial++
				late := numbered("late", serial)
				check(w.root.AddMethods(late.Impl(pluses[1])))
				sum += late.Send(w.objects[worldClasses-1], i)
			}
			return sum
		}
	},
}

// A world is an app-sized set of classes, in a hundred families.
type world struct {
	root    *objc.Class
	sels    []sel
	objects []*root
}

func worldName(k int) string { return "World" + strconv.Itoa(k) }

func (w *world) methods(into []objc.MethodDef, k int) []objc.MethodDef {
	for m := range worldMethods {
		into = append(into, w.sels[worldMethod(k, m)].Impl(pluses[m&7]))
	}
	return into
}

func (w *world) defineImage() (classes []*objc.Class) {
	image := &objc.Image{Classes: make([]objc.ClassDef, worldClasses)}
	for k := range image.Classes {
		def := &image.Classes[k]
		def.Name, def.Super, def.Methods = worldName(k), w.root.Name(), w.methods(make([]objc.MethodDef, 0, worldMethods), k)
		if k >= 100 {
			def.Super = image.Classes[k%100].Name
		}
	}
	check(w.root.Runtime().Load(image))
	for k := range image.Classes {
		classes = append(classes, w.root.Runtime().Class(image.Classes[k].Name))
	}
	return classes
}

func (w *world) definePairs() (classes []*objc.Class) {
	var methods []objc.MethodDef
	for k := range worldClasses {
		super := w.root
		if k >= 100 {
			super = classes[k%100]
		}
		methods = w.methods(methods[:0], k)
		classes = append(classes, subclass(super, worldName(k), methods...))
	}
	return classes
}

// build defines the classes, and sends each of their methods once.
func (w *world) build(define func(*world) []*objc.Class) (sum int) {
	w.sels = make([]sel, worldSelectors)
	for s := range w.sels {
		w.sels[s] = numbered("world", s)
	}
	for k, c := range define(w) {
		w.objects = append(w.objects, objc.Alloc[root](c))
		for m := range worldMethods {
			sum += w.sels[worldMethod(k, m)].Send(w.objects[k], m)
		}
	}
	return sum
}
