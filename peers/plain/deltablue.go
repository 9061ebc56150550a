package plain

import "slices"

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

type variable struct {
	value, mark, walkStrength int
	stay                      bool
	determinedBy              constraint
	constraints               []constraint
}

func newVariable(value int) *variable {
	return &variable{value: value, walkStrength: weakest, stay: true}
}

func (v *variable) attach(c constraint) { v.constraints = append(v.constraints, c) }

func (v *variable) detach(c constraint) {
	v.constraints = slices.DeleteFunc(v.constraints, func(other constraint) bool { return other == c })
	if v.determinedBy == c {
		v.determinedBy = nil
	}
}

type constraint interface {
	state() *constraintState
	addToGraph()
	removeFromGraph()
	chooseMethod(mark int)
	markInputs(mark int)
	inputsKnown(mark int) bool
	output() *variable
	recalculate()
	execute()
}

type constraintState struct {
	strength, direction int
	isInput             bool
}

func (s *constraintState) state() *constraintState { return s }
func (s *constraintState) isSatisfied() bool       { return s.direction != unsatisfied }

// A stay whose isInput is set is an edit.
type stay struct {
	constraintState
	variable *variable
}

func (c *stay) addToGraph()        { c.variable.attach(c) }
func (c *stay) removeFromGraph()   { c.variable.detach(c) }
func (*stay) markInputs(int)       {}
func (*stay) inputsKnown(int) bool { return true }
func (c *stay) output() *variable  { return c.variable }
func (*stay) execute()             {}
func (c *stay) recalculate()       { c.variable.walkStrength, c.variable.stay = c.strength, !c.isInput }

func (c *stay) chooseMethod(mark int) {
	if c.direction = unsatisfied; c.variable.mark != mark && c.strength < c.variable.walkStrength {
		c.direction = forward
	}
}

type equality struct {
	constraintState
	left, right *variable
}

func (c *equality) input() *variable {
	if c.direction == forward {
		return c.left
	}
	return c.right
}

func (c *equality) output() *variable {
	if c.direction == forward {
		return c.right
	}
	return c.left
}

func (c *equality) markInputs(mark int) { c.input().mark = mark }
func (c *equality) execute()            { c.output().value = c.input().value }

func (c *equality) addToGraph() {
	c.left.attach(c)
	c.right.attach(c)
}

func (c *equality) removeFromGraph() {
	c.left.detach(c)
	c.right.detach(c)
}

func (c *equality) chooseMethod(mark int) {
	c.direction = forward
	if c.right.mark == mark || c.left.mark != mark && c.left.walkStrength > c.right.walkStrength {
		c.direction = backward
	}
	if target := c.output(); target.mark == mark || c.strength >= target.walkStrength {
		c.direction = unsatisfied
	}
}

func (c *equality) inputsKnown(mark int) bool {
	source := c.input()
	return source.mark == mark || source.stay || source.determinedBy == nil
}

func (c *equality) recalculate() {
	source, target := c.input(), c.output()
	target.walkStrength = max(c.strength, source.walkStrength)
	if target.stay = source.stay; target.stay {
		c.execute()
	}
}

type scale struct {
	equality
	factor, offset *variable
}

func (c *scale) addToGraph() {
	for _, v := range [...]*variable{c.left, c.right, c.factor, c.offset} {
		v.attach(c)
	}
}

func (c *scale) removeFromGraph() {
	for _, v := range [...]*variable{c.left, c.right, c.factor, c.offset} {
		v.detach(c)
	}
}

func (c *scale) markInputs(mark int) {
	c.equality.markInputs(mark)
	c.factor.mark, c.offset.mark = mark, mark
}

func (c *scale) execute() {
	if c.direction == forward {
		c.right.value = c.left.value*c.factor.value + c.offset.value
	} else {
		c.left.value = (c.right.value - c.offset.value) / c.factor.value
	}
}

func (c *scale) recalculate() {
	source, target := c.input(), c.output()
	target.walkStrength = max(c.strength, source.walkStrength)
	if target.stay = source.stay && c.factor.stay && c.offset.stay; target.stay {
		c.execute()
	}
}

type planner struct {
	lastMark   int
	todo, plan []constraint
}

func (p *planner) pop() constraint {
	c := p.todo[len(p.todo)-1]
	p.todo = p.todo[:len(p.todo)-1]
	return c
}

func (p *planner) nextMark() int {
	p.lastMark++
	return p.lastMark
}

func (p *planner) add(c constraint, strength int) {
	c.state().strength = strength
	c.addToGraph()
	p.enforce(c)
}

func (p *planner) enforce(c constraint) {
	for mark := p.nextMark(); c != nil; {
		c = p.satisfy(c, mark)
	}
}

func (p *planner) satisfy(c constraint, mark int) (overridden constraint) {
	if c.chooseMethod(mark); !c.state().isSatisfied() {
		return nil
	}
	c.markInputs(mark)
	target := c.output()
	if overridden = target.determinedBy; overridden != nil {
		overridden.state().direction = unsatisfied
	}
	target.determinedBy = c
	for p.todo = append(p.todo, c); len(p.todo) > 0; {
		next := p.pop()
		if next.output().mark == mark {
			panic("the constraints form a cycle")
		}
		next.recalculate()
		p.pushConsumersOf(next.output())
	}
	target.mark = mark
	return overridden
}

func (p *planner) pushConsumersOf(v *variable) {
	for _, c := range v.constraints {
		if c != v.determinedBy && c.state().isSatisfied() {
			p.todo = append(p.todo, c)
		}
	}
}

func (p *planner) remove(c constraint) {
	v, wasSatisfied := c.output(), c.state().isSatisfied()
	c.state().direction = unsatisfied
	c.removeFromGraph()
	if !wasSatisfied {
		return
	}
	v.walkStrength, v.stay = weakest, true
	var waiting []constraint
	for {
		for _, other := range v.constraints {
			if !other.state().isSatisfied() {
				waiting = append(waiting, other)
			}
		}
		if p.pushConsumersOf(v); len(p.todo) == 0 {
			break
		}
		next := p.pop()
		next.recalculate()
		v = next.output()
	}
	for strength := range weakest {
		for _, next := range waiting {
			if s := next.state(); s.strength == strength && !s.isSatisfied() {
				p.enforce(next)
			}
		}
	}
}

func (p *planner) planFrom(edit constraint) {
	mark := p.nextMark()
	p.plan = p.plan[:0]
	if s := edit.state(); s.isInput && s.isSatisfied() {
		p.todo = append(p.todo, edit)
	}
	for len(p.todo) > 0 {
		c := p.pop()
		if target := c.output(); target.mark != mark && c.inputsKnown(mark) {
			p.plan = append(p.plan, c)
			target.mark = mark
			p.pushConsumersOf(target)
		}
	}
}

func (p *planner) runPlan() {
	for _, c := range p.plan {
		c.execute()
	}
}

func (p *planner) edit(v *variable) constraint {
	c := &stay{constraintState{isInput: true}, v}
	p.add(c, preferred)
	p.planFrom(c)
	return c
}

func (p *planner) change(v *variable, value int) {
	c := p.edit(v)
	for range 10 {
		v.value = value
		p.runPlan()
	}
	p.remove(c)
}

func (p *planner) chain() (sum int) {
	first := newVariable(0)
	last := first
	for range problemSize {
		c := &equality{left: last, right: newVariable(0)}
		last = c.right
		p.add(c, required)
	}
	p.add(&stay{variable: last}, strongDefault)
	p.edit(first)
	for i := range 100 {
		first.value = i
		p.runPlan()
		sum += last.value
	}
	return sum
}

func total(variables []*variable) (sum int) {
	for _, v := range variables {
		sum += v.value
	}
	return sum
}

func (p *planner) projection() (sum int) {
	factor, offset := newVariable(10), newVariable(1000)
	var left, right *variable
	var rights [problemSize]*variable
	for i := range rights {
		left, right = newVariable(i), newVariable(i)
		rights[i] = right
		p.add(&stay{variable: left}, normal)
		p.add(&scale{equality{left: left, right: right}, factor, offset}, required)
	}
	p.change(left, 17)
	sum += right.value
	p.change(right, 1050)
	sum += left.value
	p.change(factor, 5)
	sum += total(rights[:])
	p.change(offset, 2000)
	return sum + total(rights[:])
}

// DeltaBlue is ../native/deltablue.m.
func DeltaBlue() int { return new(planner).chain() + new(planner).projection() }
