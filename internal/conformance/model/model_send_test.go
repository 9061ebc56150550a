package model_test

import (
	"slices"

	"github.com/objc/objc"
)

// receiver returns the object that a message goes to, if it is no class, and its isa.
func (m *model) receiver(to ref) (*object, *class) {
	if to.class != "" {
		return nil, m.classes[to.class].meta
	}
	return m.objects[to.object], m.objects[to.object].class
}

func (m *model) send(msg message) (string, error) {
	o, isa := m.receiver(msg.to)
	if o != nil && o.dead {
		return "", objc.ErrDeallocated
	}
	m.initialize(isa.instance) // INIT-04
	if msg.above == "" {
		if isa.instance.disposed && (o == nil || !o.reclassed) {
			return "", objc.ErrDisposed
		}
		if isa.instance.disposed {
			m.leaveDisposedClass(o)
			return m.send(msg)
		}
		return m.dispatch(msg, func() position { return startOf(o, isa) })
	}

	above := func() (*class, bool) { // MSG-05, H25
		changed := o != nil && o.reclassed
		for c := isa.instance; c != nil; c = c.super {
			if changed = changed || c.moved; c.name == msg.above {
				return c, true
			}
		}
		return m.classes[msg.above], changed && m.defined(msg.above)
	}
	from, ok := above()
	if !ok {
		return "", objc.ErrLayout
	}
	m.initialize(from.super) // MSG-02: after MSG-19 it may not be yet
	if o == nil {
		from = from.meta
	}
	return m.dispatch(msg, func() position { return startOf(nil, from.super) })
}

// A position is what a lookup has yet to search: an object's hooks, and then each
// class's hooks and records. The bounds apply to the first of those.
type position struct {
	object         *object
	class          *class
	hooks, records int
}

func startOf(o *object, c *class) position { return position{o, c, everything, everything} }

// A found is a hook with the position below it, or a record, or neither.
type found struct {
	hook   *placedHook
	below  position
	record *record
}

func (f found) missing() bool { return f.hook == nil && f.record == nil }

func (p position) search(sel string) found {
	if p.class == nil {
		return found{}
	}
	hooks := p.class.hooks
	if p.object != nil {
		hooks = p.object.hooks
	}
	for _, h := range slices.Backward(hooks) {
		if h.sel == sel && !h.removed && h.serial < p.hooks {
			p.hooks = h.serial
			if h.kind != defined {
				covered := p.search(sel)
				if covered.missing() { // H22
					return covered
				}
				h.covered = covered
			}
			return found{hook: h, below: p}
		}
	}
	if p.object != nil {
		return startOf(nil, p.class).search(sel)
	}
	if r := p.class.own(sel, p.records); r != nil {
		return found{record: r}
	}
	return startOf(nil, p.class.super).search(sel)
}

func (m *model) dispatch(msg message, from func() position) (string, error) {
	if start := from(); start.class != nil && start.search(msg.sel).missing() {
		m.initialize(start.class.instance) // MSG-06: the resolver is a message like any other
	}
	return m.run(from().search(msg.sel), msg)
}

func (m *model) run(f found, msg message) (string, error) {
	switch {
	case f.hook != nil:
		return m.runHook(f.hook, msg, func(arg int) (string, error) {
			if o := f.below.object; o != nil {
				f.below.class = o.class
			}
			next := f.below.search(msg.sel)
			if next.missing() {
				next = f.hook.covered // the send had found it already
			}
			return m.run(next, message{to: msg.to, sel: msg.sel, arg: arg})
		})
	case f.record != nil:
		return m.call(f.record, msg), nil
	}
	return "", objc.ErrUnrecognized
}

func (m *model) call(r *record, msg message) string {
	f := r.imp
	if f.method == nil {
		return ""
	}
	if !slices.Contains(plain, msg.sel) {
		f.run(m, msg.to, 0, nil)
		return ""
	}
	return f.run(m, msg.to, msg.arg, func(arg int) (string, error) { // H21
		return m.dispatch(message{to: msg.to, sel: f.home.sel, arg: arg}, func() position {
			return position{class: f.home.class, records: f.home.rank}
		})
	})
}

func (m *model) runHook(h *placedHook, msg message, next func(int) (string, error)) (string, error) {
	switch h.kind {
	case defined:
		return h.run(m, msg.to, msg.arg, nil), nil
	case before:
		h.run(m, msg.to, msg.arg, nil)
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
