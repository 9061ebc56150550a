package model_test

import "github.com/objc/objc"

type object struct {
	class           *class
	hooks           []*placedHook
	count           int64 // zero from the start of dealloc
	held            int64 // the part of count that associations own
	dead, reclassed bool
	values          [keyCount]*association
}

type association struct {
	value  int
	policy objc.Policy
}

func (a *association) owned() bool { return a != nil && a.policy&1 != 0 } // ASC-02

func (m *model) alloc(name string) {
	m.initialize(m.classes[name])
	m.objects = append(m.objects, &object{class: m.classes[name], count: 1})
}

func (m *model) setClass(id int, name string) (string, error) { // MSG-20
	o, c := m.objects[id], m.classes[name]
	m.initialize(c)
	old := o.class
	o.class, o.reclassed = c, true
	m.onUnload(func() {
		if o.class == c && !old.disposed && !o.dead {
			o.class = old
		}
	})
	return old.name, nil
}

func (m *model) leaveDisposedClass(o *object) { // H24
	old, c := o.class, o.class
	for c.disposed {
		c = c.super
	}
	if m.initialize(c); o.class == old && c != old {
		o.class, o.reclassed = c, true
	}
}

func (m *model) associate(owner, key, value int, policy objc.Policy) error { // ASC-03 to ASC-05
	var next *association
	if value != none {
		next = &association{value, policy}
	}
	if next.owned() {
		m.objects[value].count++
		m.objects[value].held++
	}
	slot := &m.objects[owner].values[key]
	old := *slot
	*slot = next
	m.letGo(old)
	return nil
}

func (m *model) getOrSet(owner, key, value int) (int, bool) { // H29
	if old := m.inspect(owner).values[key]; old != none {
		return old, true
	}
	_ = m.associate(owner, key, value, objc.RetainAtomic)
	return value, false
}

func (m *model) takeReference(owner, key int) int { // H28
	value := m.inspect(owner).values[key]
	if value == none || m.objects[value].count == 0 {
		return none
	}
	m.objects[value].count++
	return value
}

func (m *model) letGo(a *association) {
	if a.owned() {
		m.objects[a.value].held--
		_ = m.release(a.value) // it cannot be dead while it is held
	}
}

func (m *model) retain(id int) error {
	if m.objects[id].dead {
		return objc.ErrDeallocated
	}
	m.objects[id].count++
	return nil
}

func (m *model) release(id int) error { // MEM-02, MEM-05
	o := m.objects[id]
	if o.dead {
		return objc.ErrDeallocated
	}
	if o.count--; o.count > 0 {
		return nil
	}
	if o.class.disposed {
		m.leaveDisposedClass(o)
	}
	_, _ = m.send(message{to: ref{object: id}, sel: dealloc})

	first, second := o.values[0], o.values[1] // ASC-10
	o.values = [keyCount]*association{}
	if first.owned() && second.owned() && m.choose() {
		first, second = second, first
	}
	m.letGo(first)
	m.letGo(second)
	o.dead = true
	return nil
}

func (m *model) inspect(id int) objectState {
	state := objectState{count: m.objects[id].count}
	for key, a := range m.objects[id].values {
		state.values[key] = none
		if a != nil && (a.policy != objc.Weak || m.objects[a.value].count > 0) { // MEM-09
			state.values[key] = a.value
		}
	}
	return state
}
