package differential_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// A program is a hierarchy below a root of its own, and the messages that main sends.
// It keeps to what GCC and Apple agree on: it has no +load, and its categories do not clash.
type program struct {
	classes []*class
	main    []send
}

type class struct {
	name  string
	super *class
	parts [][]*method // the class's own methods, and then each category's
}

// Every method takes an int and returns one, except for +initialize.
type method struct {
	id    int
	meta  bool
	sel   int
	sends []send
}

const (
	selectorCount = 5
	initialize    = -1  // as a selector; it sorts first, so it may send any other
	modulus       = 997 // keeps results far from overflow in both languages
)

type receiverKind int

const (
	toSelf receiverKind = iota
	toSuper
	toClass
	toNewInstance
	toNil
)

type send struct {
	to    receiverKind
	class *class // for toClass and toNewInstance
	sel   int
}

func selName(sel int) string { return fmt.Sprintf("m%d:", sel) }

func (c *class) owns(meta bool, sel int) bool {
	return slices.ContainsFunc(slices.Concat(c.parts...), func(m *method) bool { return m.meta == meta && m.sel == sel })
}

// answers tells whether a send finds any method. Which one it finds is left to the two runtimes.
func (c *class) answers(meta bool, sel int) bool {
	if c.super == nil {
		return c.owns(meta, sel) || c.owns(false, sel)
	}
	return c.owns(meta, sel) || c.super.answers(meta, sel)
}

type generator struct {
	*rand.Rand
	program
	methods int
}

func generate(seed uint64) program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	for i := range 2 + g.IntN(6) {
		c := &class{name: fmt.Sprintf("P%dC%d", seed, i), parts: make([][]*method, 1+g.IntN(3))}
		if i > 0 {
			c.super = g.classes[max(g.IntN(i), g.IntN(i))] // deep more often than wide
		}
		g.declareMethods(c)
		g.classes = append(g.classes, c)
	}
	for _, c := range g.classes {
		for _, m := range slices.Concat(c.parts...) {
			g.writeBody(c, m)
		}
	}
	for range 30 {
		g.main = append(g.main, g.sendElsewhere(g.IntN(selectorCount))...)
	}
	return g.program
}

func (g *generator) declareMethods(c *class) {
	declare := func(part int, meta bool, sel int) {
		g.methods++
		c.parts[part] = append(c.parts[part], &method{id: g.methods, meta: meta, sel: sel})
	}
	for sel := initialize; sel < selectorCount; sel++ {
		for _, meta := range []bool{false, true} {
			if sel == initialize && !meta {
				continue
			}
			if g.IntN(5) < 2 {
				declare(0, meta, sel)
			}
			// GCC copies a root's instance methods to its metaclass, and never updates a copy. So a
			// class there still runs the method that a category hides, against MSG-04 and CAT-07.
			if c.super == nil && !meta && c.owns(meta, sel) {
				continue
			}
			if categories := len(c.parts) - 1; categories > 0 && g.IntN(4) == 0 {
				declare(1+g.IntN(categories), meta, sel)
			}
		}
	}
}

// writeBody sends only upwards or to a later selector, so every program ends.
func (g *generator) writeBody(c *class, m *method) {
	if later := selectorCount - 1 - m.sel; later > 0 {
		if sel := m.sel + 1 + g.IntN(later); g.IntN(3) == 0 && c.answers(m.meta, sel) {
			m.sends = append(m.sends, send{to: toSelf, sel: sel})
		}
		if g.IntN(4) == 0 {
			m.sends = append(m.sends, g.sendElsewhere(m.sel+1+g.IntN(later))...)
		}
	}
	if m.sel != initialize && c.super != nil && g.IntN(3) > 0 && c.super.answers(m.meta, m.sel) {
		m.sends = slices.Insert(m.sends, g.IntN(len(m.sends)+1), send{to: toSuper, sel: m.sel})
	}
}

// sendElsewhere returns one send, or none if the receiver that it picks would not answer.
func (g *generator) sendElsewhere(sel int) []send {
	s := send{to: toClass + receiverKind(g.IntN(2)), class: g.classes[g.IntN(len(g.classes))], sel: sel}
	if g.IntN(20) == 0 {
		s.to = toNil
	} else if !s.class.answers(s.to == toClass, sel) {
		return nil
	}
	return []send{s}
}
