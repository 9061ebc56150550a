package model_test

import (
	"cmp"
	"maps"
	"slices"

	"github.com/objc/objc"
)

// A model is the rules with nothing added: no cache, no laziness, no lock.
type model struct {
	journal
	classes map[string]*class
	images  []*image
	objects []*object
	hooks   map[*hookSpec]*placedHook

	classLoads, categoryLoads []func()
	draining                  bool

	// ASC-10 leaves open which of an owner's two values is released first.
	// The nth such choice of a step is bit n of swaps.
	swaps, choices int
}

// A class is one half of a class pair.
type class struct {
	name        string
	super       *class
	meta        *class // nil for a metaclass
	image       *image
	records     []*record // in search order (LST-05)
	hooks       []*placedHook
	load        *method
	scheduled   bool
	initialized bool // or initializing, which is the same to one goroutine
	disposed    bool
}

type record struct {
	sel      string
	imp      *method // nil for one of NSObject's empty methods
	category *image
}

// A placedHook stays in its list once removed, so that it can finish running.
type placedHook struct {
	*hookSpec
	removed bool
}

func newModel() *model {
	top := &class{name: root, records: []*record{{sel: dealloc}}}
	top.meta = &class{name: root, super: top, records: []*record{{sel: initialize}}} // CLS-02, CLS-10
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
func (c *class) attach(methods []*method, category *image) {
	for _, m := range slices.Backward(methods) {
		c.records = slices.Insert(c.records, 0, &record{m.sel, m, category})
	}
}

func (c *class) own(sel string) *record {
	for _, r := range c.records {
		if r.sel == sel {
			return r
		}
	}
	return nil
}

func (c *class) find(sel string) *record {
	for ; c != nil; c = c.super {
		if r := c.own(sel); r != nil {
			return r
		}
	}
	return nil
}

func (m *model) add(to half, def *method) error { // MSG-14
	if m.half(to).own(def.sel) != nil {
		return objc.ErrExists
	}
	m.half(to).attach([]*method{def}, nil)
	return nil
}

func (m *model) replace(in half, def *method) (bool, error) { // MSG-15
	if r := m.half(in).own(def.sel); r != nil {
		r.imp = def
		return true, nil
	}
	return false, m.add(in, def)
}

// method is MSG-13: only a miss initializes, by sending the resolver (INIT-06).
func (m *model) method(h half, sel string) *record {
	if m.half(h).find(sel) == nil {
		m.initialize(m.classes[h.class])
	}
	return m.half(h).find(sel)
}

func (m *model) exchange(a half, aSel string, b half, bSel string) (bool, error) { // MSG-16
	x, y := m.method(a, aSel), m.method(b, bSel)
	if x == nil || y == nil {
		return false, nil
	}
	x.imp, y.imp = y.imp, x.imp
	return true, nil
}

func (m *model) reparent(name, super string) (string, error) { // MSG-19
	c := m.classes[name]
	if m.classes[super].isBelow(c) {
		return "nil", objc.ErrCycle
	}
	old := c.super.name
	c.setSuper(m.classes[super])
	return old, nil
}

func (m *model) hook(h *hookSpec) error {
	placed := &placedHook{hookSpec: h}
	m.hooks[h] = placed
	if h.on.class == "" {
		o := m.objects[h.object]
		o.hooks = append(o.hooks, placed)
	} else {
		c := m.half(h.on)
		c.hooks = append(c.hooks, placed)
	}
	return nil
}

func (m *model) unhook(h *hookSpec) { m.hooks[h].removed = true }

func (m *model) initialize(c *class) { // INIT-01 to INIT-03, INIT-08
	if c == nil || c.initialized {
		return
	}
	m.initialize(c.super)
	if !c.initialized {
		c.initialized = true
		_, _ = m.send(message{to: ref{class: c.name}, sel: initialize}) // the root always has one
	}
}

func (m *model) send(msg message) (string, error) {
	var (
		receiverClass, isa *class
		hooks              []*placedHook
	)
	if msg.to.class != "" {
		receiverClass = m.classes[msg.to.class]
		isa = receiverClass.meta
	} else {
		o := m.objects[msg.to.object]
		if o.dead {
			return "", objc.ErrDeallocated
		}
		receiverClass, isa, hooks = o.class, o.class, o.hooks
	}
	if receiverClass.disposed {
		return "", objc.ErrDisposed
	}
	m.initialize(receiverClass) // INIT-04
	if msg.above == "" {
		return m.dispatch(msg, position{hooks: hooks, next: isa})
	}

	from := m.classes[msg.above] // MSG-05
	if !receiverClass.isBelow(from) {
		return "", objc.ErrLayout
	}
	m.initialize(from.super) // MSG-02: after MSG-19 it may not be yet
	if msg.to.class != "" {
		from = from.meta
	}
	return m.dispatch(msg, position{next: from.super})
}

// A position is what a lookup has yet to search: hooks from the newest, then
// the records of own, if any, and then next and its ancestors.
type position struct {
	hooks     []*placedHook
	own, next *class
}

// search finds a hook and the position below it, or a record, or neither.
func (p position) search(sel string) (*placedHook, position, *record) {
	for i, h := range slices.Backward(p.hooks) {
		if h.sel == sel && !h.removed {
			return h, position{p.hooks[:i], p.own, p.next}, nil
		}
	}
	if p.own != nil && p.own.own(sel) != nil {
		return nil, p, p.own.own(sel)
	}
	if p.next == nil {
		return nil, p, nil
	}
	return position{p.next.hooks, p.next, p.next.super}.search(sel)
}

func (m *model) dispatch(msg message, from position) (string, error) {
	h, below, r := from.search(msg.sel)
	if start := cmp.Or(from.own, from.next); h == nil && r == nil && start != nil {
		m.initialize(m.classes[start.name]) // MSG-06: the resolver is a message like any other
		h, below, r = from.search(msg.sel)
	}
	switch {
	case h != nil:
		return m.runHook(h, msg, func(arg int) (string, error) {
			return m.dispatch(message{to: msg.to, sel: msg.sel, arg: arg}, below)
		})
	case r != nil:
		return m.call(r, msg), nil
	}
	return "", objc.ErrUnrecognized
}

func (m *model) call(r *record, msg message) string {
	if slices.Contains(plain, msg.sel) {
		return r.imp.run(m, msg.to, msg.arg)
	}
	if r.imp != nil {
		r.imp.run(m, msg.to, 0)
	}
	return ""
}

func (m *model) runHook(h *placedHook, msg message, next func(int) (string, error)) (string, error) {
	switch h.kind {
	case before:
		h.run(m, msg.to, msg.arg)
		return next(msg.arg)
	case after:
		result, err := next(msg.arg)
		if err == nil {
			h.runAfter(m, msg.to, msg.arg, result)
		}
		return result, err
	default:
		return h.runAround(m, msg.to, msg.arg, next), nil
	}
}
