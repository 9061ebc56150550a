package model_test

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/objc/objc"
)

// A model is the rules with nothing added: no cache, no laziness, no lock.
type model struct {
	journal
	classes map[string]*class
	images  []*loaded
	objects []*object
	hooks   map[*hookSpec]*placedHook
	serial  int

	classLoads, categoryLoads []func()
	draining                  bool

	author   *loaded // of the +load or +initialize that is running
	swizzles []swizzle
	moves    []move
	undos    []undo

	// The rules leave some things open, such as which of an owner's two values is
	// released first (ASC-10). The nth such choice of a step is bit n of swaps.
	swaps, choices int
}

func (m *model) choose() bool {
	m.choices++
	return m.swaps>>(m.choices-1)&1 != 0
}

// A class is one half of a class pair.
type class struct {
	name        string
	super       *class
	meta        *class // nil for a metaclass
	instance    *class // the class half
	image       *loaded
	records     []*record // in search order (LST-05)
	hooks       []*placedHook
	load        *method
	scheduled   bool
	initialized bool // or initializing, which is the same to one goroutine
	moved       bool
	disposed    bool
}

func newClass(name string, image *loaded) *class {
	c := &class{name: name, image: image}
	c.instance, c.meta = c, &class{name: name, image: image, instance: c}
	return c
}

type record struct {
	sel        string
	imp, first *function
	class      *class
	rank       int
	image      *loaded // that it leaves with
	removed    bool
}

// A function is a method's body, with the record whose hidden method it calls.
type function struct {
	*method  // nil for one of NSObject's empty methods
	home     *record
	supplier *loaded
	byHost   bool // added to a class of the supplier
}

// A placedHook stays in its list once removed, so that it can finish running.
type placedHook struct {
	*hookSpec
	serial  int
	removed bool
	covered found
}

func newModel() *model {
	top := newClass(root, nil)
	top.meta.super = top // CLS-02
	top.records = []*record{{sel: dealloc, class: top, imp: new(function)}}
	top.meta.records = []*record{{sel: initialize, class: top.meta, imp: new(function)}} // CLS-10
	for _, r := range []*record{top.records[0], top.meta.records[0]} {
		r.first = r.imp
	}
	return &model{classes: map[string]*class{root: top}, hooks: map[*hookSpec]*placedHook{}}
}

func (m *model) defined(name string) bool { return m.classes[name] != nil }

func (m *model) classNames() []string { return slices.Sorted(maps.Keys(m.classes)) }

func (m *model) half(h half) *class {
	if h.meta {
		return m.classes[h.class].meta
	}
	return m.classes[h.class]
}

func (c *class) setSuper(super *class) { c.super, c.meta.super = super, super.meta }

func (c *class) isBelow(other *class) bool {
	return c != nil && (c == other || c.super.isBelow(other))
}

// attach puts methods in front of all others (LST-06), in their order (LST-04).
func (m *model) attach(c *class, methods []*method, image *loaded) {
	for _, def := range slices.Backward(methods) {
		m.serial++
		r := &record{sel: def.sel, class: c, rank: m.serial, image: image}
		r.imp = &function{method: def, home: r, supplier: image}
		r.first, c.records = r.imp, slices.Insert(c.records, 0, r)
	}
}

const everything = math.MaxInt

func (c *class) own(sel string, before int) *record {
	for _, r := range c.records {
		if r.sel == sel && !r.removed && r.rank < before {
			return r
		}
	}
	return nil
}

func (c *class) find(sel string) *record {
	for ; c != nil; c = c.super {
		if r := c.own(sel, everything); r != nil {
			return r
		}
	}
	return nil
}

func (m *model) add(to half, def *method) error { // MSG-14
	c := m.half(to)
	if c.own(def.sel, everything) != nil {
		return objc.ErrExists
	}
	m.attach(c, []*method{def}, cmp.Or(m.acting(), c.image))
	c.records[0].imp.byHost = m.acting() == nil
	return nil
}

func (m *model) remove(from half, sel string) error {
	c := m.half(from)
	if c.own(sel, everything) == nil {
		return objc.ErrNotFound
	}
	for r := c.own(sel, everything); r != nil; r = c.own(sel, everything) {
		r.removed = true
		m.onUnload(func() { r.removed = false })
	}
	return nil
}

func (m *model) replace(in half, def *method) (bool, error) { // MSG-15
	if r := m.half(in).own(def.sel, everything); r != nil {
		m.swizzle(swizzle{a: r, imp: &function{method: def, home: r, supplier: m.acting()}})
		return true, nil
	}
	return false, m.add(in, def)
}

// method is MSG-13: only a miss initializes, by sending the resolver (INIT-06).
func (m *model) method(h half, sel string) *record {
	c := m.half(h)
	if c.find(sel) == nil {
		m.initialize(c.instance)
	}
	return c.find(sel)
}

func (m *model) exchange(a half, aSel string, b half, bSel string) (bool, error) { // MSG-16
	x := m.method(a, aSel)
	if x == nil || !m.defined(b.class) {
		return false, nil
	}
	y := m.method(b, bSel)
	if y == nil || !x.usable() || !y.usable() {
		return false, nil
	}
	m.swizzle(swizzle{a: x, b: y})
	return true, nil
}

func (r *record) usable() bool {
	return !r.removed && !r.class.instance.disposed && slices.Contains(r.class.records, r)
}

func (m *model) reparent(name, super string) (string, error) { // MSG-19
	c := m.classes[name]
	if m.classes[super].isBelow(c) {
		return "nil", objc.ErrCycle
	}
	old := c.super
	m.moves = append(m.moves, move{m.acting(), c, old, m.classes[super]})
	c.setSuper(m.classes[super])
	c.moved = true
	return old.name, nil
}

func (m *model) hook(h *hookSpec) error {
	m.serial++
	placed := &placedHook{hookSpec: h, serial: m.serial, removed: true}
	m.hooks[h] = placed
	start := func() position {
		if h.on.class == "" {
			return startOf(m.objects[h.object], m.objects[h.object].class)
		}
		return startOf(nil, m.half(h.on))
	}
	from := start()
	if h.kind != defined && from.search(h.sel).missing() {
		m.initialize(from.class.instance) // H32: the resolver is asked
		if from.object != nil {
			from = start()
		}
		if from.class.instance.disposed {
			return objc.ErrDisposed
		}
		if from.search(h.sel).missing() {
			return objc.ErrUnrecognized
		}
	}
	hooks := &from.class.hooks
	if from.object != nil {
		hooks = &from.object.hooks
	}
	*hooks = append(*hooks, placed)
	slices.SortFunc(*hooks, func(a, b *placedHook) int { return a.serial - b.serial })
	placed.removed = false
	m.onUnload(func() { placed.removed = true })
	return nil
}

func (m *model) unhook(h *hookSpec) {
	if placed := m.hooks[h]; placed != nil && !placed.removed {
		placed.removed = true
		m.onUnload(func() { placed.removed = false })
	}
}

func (m *model) initialize(c *class) { // INIT-01 to INIT-03, INIT-08
	if c == nil || c.initialized || c.disposed {
		return
	}
	m.initialize(c.super)
	if !c.initialized && !c.disposed {
		c.initialized = true
		r := c.meta.find(initialize) // the root always has one
		m.as(r.imp.supplier, func() { m.call(r, message{to: ref{class: c.name}, sel: initialize}) })
	}
}
