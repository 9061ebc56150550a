package model_test

import "github.com/objc/objc"

type object struct {
	class  *class
	hooks  []*placedHook
	count  int64 // zero from the start of dealloc
	held   int64 // the part of count that associations own
	dead   bool
	values [keyCount]*association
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
	m.initialize(m.classes[name])
	o := m.objects[id]
	old := o.class.name
	o.class = m.classes[name]
	return old, nil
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
	_, _ = m.send(message{to: ref{object: id}, sel: dealloc}) // an unloaded class has none to run

	first, second := o.values[0], o.values[1] // ASC-10
	o.values = [keyCount]*association{}
	if first.owned() && second.owned() {
		if m.swaps>>m.choices&1 != 0 {
			first, second = second, first
		}
		m.choices++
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
