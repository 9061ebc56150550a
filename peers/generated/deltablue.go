package generated

import (
	"slices"

	"github.com/objc/objc"
)

const (
	required = iota
	_        // strongly preferred
	preferred
	strongDefault
	normal
	_ // weak default
	weakest
)

const (
	unsatisfied = iota
	forward
	backward
)

const problemSize = 100

//objc:class
type Variable struct {
	objc.Object
	value, mark, walkStrength int         //objc:property
	stay                      bool        //objc:property
	determinedBy              *Constraint //objc:property
	attached                  []*Constraint
}

//objc:method
func (v *Variable) constraints() []*Constraint { return v.attached }

//objc:method
func (v *Variable) attach(c *Constraint) { v.attached = append(v.attached, c) }

//objc:method
func (v *Variable) detach(c *Constraint) {
	v.attached = slices.DeleteFunc(v.attached, func(other *Constraint) bool { return other == c })
	if v.DeterminedBy() == c {
		v.SetDeterminedBy(nil)
	}
}

//objc:class
type Constraint struct {
	objc.Object
	strength, direction int //objc:property
}

//objc:method
func (c *Constraint) isSatisfied() bool { return c.Direction() != unsatisfied }

//objc:method
func (*Constraint) isInput() bool { return false }

//objc:method
func (*Constraint) addToGraph() {}

//objc:method
func (*Constraint) removeFromGraph() {}

//objc:method
func (*Constraint) chooseMethod(mark int) {}

//objc:method
func (*Constraint) markInputs(mark int) {}

//objc:method
func (*Constraint) inputsKnown(mark int) bool { return true }

//objc:method
func (*Constraint) output() *Variable { return nil }

//objc:method
func (*Constraint) recalculate() {}

//objc:method
func (*Constraint) execute() {}

//objc:class
type Stay struct {
	Constraint
	variable *Variable //objc:property
}

//objc:method
func (c *Stay) addToGraph() { c.Variable().Attach(&c.Constraint) }

//objc:method
func (c *Stay) removeFromGraph() { c.Variable().Detach(&c.Constraint) }

//objc:method
func (c *Stay) output() *Variable { return c.Variable() }

//objc:method
func (c *Stay) chooseMethod(mark int) {
	if v := c.Variable(); v.Mark() != mark && c.Strength() < v.WalkStrength() {
		c.SetDirection(forward)
	} else {
		c.SetDirection(unsatisfied)
	}
}

//objc:method
func (c *Stay) recalculate() {
	v := c.Variable()
	v.SetWalkStrength(c.Strength())
	v.SetStay(!c.IsInput())
}

//objc:class
type Edit struct{ Stay }

//objc:method
func (*Edit) isInput() bool { return true }

//objc:class
type Equality struct {
	Constraint
	left, right *Variable //objc:property
}

//objc:method
func (c *Equality) input() *Variable {
	if c.Direction() == forward {
		return c.Left()
	}
	return c.Right()
}

//objc:method
func (c *Equality) output() *Variable {
	if c.Direction() == forward {
		return c.Right()
	}
	return c.Left()
}

//objc:method
func (c *Equality) markInputs(mark int) { c.Input().SetMark(mark) }

//objc:method
func (c *Equality) execute() { c.Output().SetValue(c.Input().Value()) }

//objc:method
func (c *Equality) addToGraph() {
	c.Left().Attach(&c.Constraint)
	c.Right().Attach(&c.Constraint)
}

//objc:method
func (c *Equality) removeFromGraph() {
	c.Left().Detach(&c.Constraint)
	c.Right().Detach(&c.Constraint)
}

//objc:method
func (c *Equality) chooseMethod(mark int) {
	left, right := c.Left(), c.Right()
	target, direction := right, forward
	if right.Mark() == mark || left.Mark() != mark && left.WalkStrength() > right.WalkStrength() {
		target, direction = left, backward
	}
	if target.Mark() == mark || c.Strength() >= target.WalkStrength() {
		direction = unsatisfied
	}
	c.SetDirection(direction)
}

//objc:method
func (c *Equality) inputsKnown(mark int) bool {
	source := c.Input()
	return source.Mark() == mark || source.Stay() || source.DeterminedBy() == nil
}

//objc:method
func (c *Equality) recalculate() {
	source, target := c.Input(), c.Output()
	target.SetWalkStrength(max(c.Strength(), source.WalkStrength()))
	target.SetStay(source.Stay())
	if target.Stay() {
		c.Execute()
	}
}

//objc:class
type Scale struct {
	Equality
	factor, offset *Variable //objc:property
}

//objc:method
func (c *Scale) addToGraph() {
	c.superAddToGraph()
	c.Factor().Attach(&c.Constraint)
	c.Offset().Attach(&c.Constraint)
}

//objc:method
func (c *Scale) removeFromGraph() {
	c.superRemoveFromGraph()
	c.Factor().Detach(&c.Constraint)
	c.Offset().Detach(&c.Constraint)
}

//objc:method
func (c *Scale) markInputs(mark int) {
	c.superMarkInputs(mark)
	c.Factor().SetMark(mark)
	c.Offset().SetMark(mark)
}

//objc:method
func (c *Scale) execute() {
	if c.Direction() == forward {
		c.Right().SetValue(c.Left().Value()*c.Factor().Value() + c.Offset().Value())
	} else {
		c.Left().SetValue((c.Right().Value() - c.Offset().Value()) / c.Factor().Value())
	}
}

//objc:method
func (c *Scale) recalculate() {
	source, target := c.Input(), c.Output()
	target.SetWalkStrength(max(c.Strength(), source.WalkStrength()))
	target.SetStay(source.Stay() && c.Factor().Stay() && c.Offset().Stay())
	if target.Stay() {
		c.Execute()
	}
}

//objc:class
type Planner struct {
	objc.Object
	lastMark   int //objc:property
	todo, plan []*Constraint
}

func (p *Planner) pop() *Constraint {
	c := p.todo[len(p.todo)-1]
	p.todo = p.todo[:len(p.todo)-1]
	return c
}

//objc:method
func (p *Planner) nextMark() int {
	p.SetLastMark(p.LastMark() + 1)
	return p.LastMark()
}

//objc:method add:strength:
func (p *Planner) addConstraint(c *Constraint, strength int) {
	c.SetStrength(strength)
	c.AddToGraph()
	p.Enforce(c)
}

//objc:method
func (p *Planner) enforce(c *Constraint) {
	for mark := p.NextMark(); c != nil; {
		c = p.Satisfy(c, mark)
	}
}

//objc:method satisfy:mark:
func (p *Planner) satisfy(c *Constraint, mark int) (overridden *Constraint) {
	if c.ChooseMethod(mark); !c.IsSatisfied() {
		return nil
	}
	c.MarkInputs(mark)
	target := c.Output()
	if overridden = target.DeterminedBy(); overridden != nil {
		overridden.SetDirection(unsatisfied)
	}
	target.SetDeterminedBy(c)
	for p.todo = append(p.todo, c); len(p.todo) > 0; {
		next := p.pop()
		if next.Output().Mark() == mark {
			panic("the constraints form a cycle")
		}
		next.Recalculate()
		p.PushConsumersOf(next.Output())
	}
	target.SetMark(mark)
	return overridden
}

//objc:method
func (p *Planner) pushConsumersOf(v *Variable) {
	source := v.DeterminedBy()
	for _, c := range v.Constraints() {
		if c != source && c.IsSatisfied() {
			p.todo = append(p.todo, c)
		}
	}
}

//objc:method
func (p *Planner) remove(c *Constraint) {
	v, wasSatisfied := c.Output(), c.IsSatisfied()
	c.SetDirection(unsatisfied)
	c.RemoveFromGraph()
	if !wasSatisfied {
		return
	}
	v.SetWalkStrength(weakest)
	v.SetStay(true)
	var waiting []*Constraint
	for {
		for _, other := range v.Constraints() {
			if !other.IsSatisfied() {
				waiting = append(waiting, other)
			}
		}
		if p.PushConsumersOf(v); len(p.todo) == 0 {
			break
		}
		next := p.pop()
		next.Recalculate()
		v = next.Output()
	}
	for strength := range weakest {
		for _, next := range waiting {
			if next.Strength() == strength && !next.IsSatisfied() {
				p.Enforce(next)
			}
		}
	}
}

//objc:method
func (p *Planner) planFrom(edit *Constraint) {
	mark := p.NextMark()
	p.plan = p.plan[:0]
	if edit.IsInput() && edit.IsSatisfied() {
		p.todo = append(p.todo, edit)
	}
	for len(p.todo) > 0 {
		c := p.pop()
		if target := c.Output(); target.Mark() != mark && c.InputsKnown(mark) {
			p.plan = append(p.plan, c)
			target.SetMark(mark)
			p.PushConsumersOf(target)
		}
	}
}

//objc:method
func (p *Planner) runPlan() {
	for _, c := range p.plan {
		c.Execute()
	}
}
