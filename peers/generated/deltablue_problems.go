package generated

import "github.com/objc/objc"

// DeltaBlue is ../native/deltablue.m, which has the comments.
func DeltaBlue(rt *objc.Runtime) int {
	return problem{rt, NewPlanner(rt)}.chain() + problem{rt, NewPlanner(rt)}.projection()
}

type problem struct {
	rt      *objc.Runtime
	planner *Planner
}

func (p problem) variable(value int) *Variable {
	v := NewVariable(p.rt)
	v.SetValue(value)
	v.SetWalkStrength(weakest)
	v.SetStay(true)
	return v
}

func (p problem) stay(v *Variable, strength int) {
	c := NewStay(p.rt)
	c.SetVariable(v)
	p.planner.AddConstraint(&c.Constraint, strength)
}

func (p problem) edit(v *Variable) *Constraint {
	c := NewEdit(p.rt)
	c.SetVariable(v)
	p.planner.AddConstraint(&c.Constraint, preferred)
	p.planner.PlanFrom(&c.Constraint)
	return &c.Constraint
}

func (p problem) change(v *Variable, value int) {
	c := p.edit(v)
	for range 10 {
		v.SetValue(value)
		p.planner.RunPlan()
	}
	p.planner.Remove(c)
}

func (p problem) chain() (sum int) {
	first := p.variable(0)
	last := first
	for range problemSize {
		c := NewEquality(p.rt)
		c.SetLeft(last)
		last = p.variable(0)
		c.SetRight(last)
		p.planner.AddConstraint(&c.Constraint, required)
	}
	p.stay(last, strongDefault)
	p.edit(first)
	for i := range 100 {
		first.SetValue(i)
		p.planner.RunPlan()
		sum += last.Value()
	}
	return sum
}

func total(variables []*Variable) (sum int) {
	for _, v := range variables {
		sum += v.Value()
	}
	return sum
}

func (p problem) projection() (sum int) {
	factor, offset := p.variable(10), p.variable(1000)
	var left, right *Variable
	var rights [problemSize]*Variable
	for i := range rights {
		left, right = p.variable(i), p.variable(i)
		rights[i] = right
		p.stay(left, normal)
		c := NewScale(p.rt)
		c.SetLeft(left)
		c.SetRight(right)
		c.SetFactor(factor)
		c.SetOffset(offset)
		p.planner.AddConstraint(&c.Constraint, required)
	}
	p.change(left, 17)
	sum += right.Value()
	p.change(right, 1050)
	sum += left.Value()
	p.change(factor, 5)
	sum += total(rights[:])
	p.change(offset, 2000)
	return sum + total(rights[:])
}
