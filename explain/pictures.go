package explain

import (
	"fmt"

	"github.com/objc/objc"
)

// ClassGraph draws the classes, their ancestors and all their metaclasses, with
// every isa and superclass pointer.
func ClassGraph(classes ...*objc.Class) Graph {
	g := newGraph()
	var drawn []*objc.Class
	nodes := map[*objc.Class]int{}
	draw := func(c *objc.Class) {
		if _, done := nodes[c]; done || c.Runtime() == nil {
			return
		}
		lines := []string{c.String()}
		if !c.IsMetaclass() && c.Image() != nil {
			lines = append(lines, "in "+c.Image().Name)
		}
		nodes[c], drawn = g.node(c.IsMetaclass(), lines...), append(drawn, c)
	}
	for _, c := range classes {
		draw(c)
	}
	for i := 0; i < len(drawn); i++ { // drawn grows as the pointers are followed
		isa, super := drawn[i].Metaclass(), drawn[i].Superclass()
		draw(isa)
		g.edge(i, nodes[isa], "isa", true)
		if super != nil {
			draw(super)
			g.edge(i, nodes[super], "superclass", false)
		}
	}
	return g
}

// StorageGraph draws the ro, rw and rwe of a class or metaclass, the lists that
// they point to, and those of the categories that still wait for it.
func StorageGraph(c *objc.Class) Graph {
	g := newGraph()
	if c.Runtime() == nil {
		return g
	}
	nodes := map[objc.List]int{} // a base list is one box, with an arrow from both ro and rwe
	point := func(from int, lists []objc.List, numbered bool) {
		positions := map[objc.ListKind]int{}
		for _, l := range lists {
			if _, done := nodes[l]; !done {
				names, more := firstNames(l, 12)
				if more > 0 {
					names = append(names, fmt.Sprintf("and %d more", more))
				}
				nodes[l] = g.node(true, append([]string{sourceOf(l).String()}, names...)...)
			}
			label := l.Kind().String()
			if numbered {
				label += fmt.Sprintf("[%d]", positions[l.Kind()])
				positions[l.Kind()]++
			}
			g.edge(from, nodes[l], label, false)
		}
	}
	state := c.Inspect()
	class, ro := g.node(false, c.String()), g.node(false, "ro", "what was compiled")
	point(ro, state.RO, false)
	if !state.Realized {
		g.edge(class, ro, "data", false)
		if len(state.Waiting) > 0 {
			table := g.node(false, "unattached categories")
			g.edge(class, table, "waiting for it", true)
			point(table, state.Waiting, false)
		}
		return g
	}
	rw := g.node(false, "rw", "made at realization")
	g.edge(class, rw, "data", false)
	g.edge(rw, ro, "ro", false)
	if state.HasRWE {
		rwe := g.node(false, "rwe", "lists that can grow")
		g.edge(rw, rwe, "ext", false)
		point(rwe, state.RWE, true)
	}
	return g
}

// firstNames returns up to limit of a list's names, and how many it left out.
func firstNames(l objc.List, limit int) (names []string, more int) {
	all := l.Names()
	limit = min(limit, len(all))
	return each(all[:limit], clip), len(all) - limit
}

// AssociationGraph draws both levels of the association table: from each
// disguised address to its owner's own table, and from each key to a policy and
// a value.
func AssociationGraph(rt *objc.Runtime) Graph {
	g := newGraph()
	owners := rt.Associations()
	table := g.node(false, "association table", count(len(owners), "owner"))
	for _, o := range owners {
		own := g.node(false, "table of "+o.Name, count(len(o.Associations), "key")+" in "+count(o.Buckets, "bucket"))
		g.edge(table, own, fmt.Sprintf("shard %d, %#x", o.Shard, o.Disguised), false)
		for _, a := range each(o.Associations, described) {
			g.edge(own, g.node(true, fmt.Sprint(a.Value), a.Policy.String()), a.Key, false)
		}
	}
	return g
}
