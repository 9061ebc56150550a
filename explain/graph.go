package explain

import (
	"fmt"
	"strings"
)

// A Graph is a picture of boxes and arrows.
type Graph struct {
	Nodes []Node `json:"nodes"`
	Edges []Edge `json:"edges"`
}

// A Node is a box.
type Node struct {
	Lines  []string `json:"lines"`  // the first is its title
	Shaded bool     `json:"shaded"` // a metaclass, a list or an association
}

// An Edge is an arrow between two indexes of [Graph.Nodes].
type Edge struct {
	From   int    `json:"from"`
	To     int    `json:"to"`
	Label  string `json:"label"`
	Dashed bool   `json:"dashed"` // an isa, or a link that is no pointer
}

func newGraph() Graph { return Graph{[]Node{}, []Edge{}} }

func (g *Graph) node(shaded bool, lines ...string) int {
	g.Nodes = append(g.Nodes, Node{each(lines, clip), shaded})
	return len(g.Nodes) - 1
}

func (g *Graph) edge(from, to int, label string, dashed bool) {
	g.Edges = append(g.Edges, Edge{from, to, clip(label), dashed})
}

const shade = "#e8eefc"

// Graphviz reads backslash sequences and HTML entities even in a quoted label.
var dotEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `&`, `&amp;`)

// Graphviz returns the graph in the DOT language.
func (g Graph) Graphviz() string {
	var b strings.Builder
	b.WriteString("digraph {\n  rankdir=LR\n")
	b.WriteString(`  node [shape=box, style="rounded,filled", fillcolor=white, fontname=Helvetica]` + "\n")
	b.WriteString("  edge [fontname=Helvetica, fontsize=10]\n")
	for i, n := range g.Nodes {
		fmt.Fprintf(&b, `  n%d [label="%s"`, i, strings.Join(each(n.Lines, dotEscaper.Replace), `\n`))
		if n.Shaded {
			b.WriteString(`, fillcolor="` + shade + `"`)
		}
		b.WriteString("]\n")
	}
	for _, e := range g.Edges {
		fmt.Fprintf(&b, `  n%d -> n%d [label="%s"`, e.From, e.To, dotEscaper.Replace(e.Label))
		if e.Dashed {
			b.WriteString(", style=dashed")
		}
		b.WriteString("]\n")
	}
	return b.String() + "}\n"
}

// Mermaid returns the graph as a Mermaid flowchart.
func (g Graph) Mermaid() string {
	var b strings.Builder
	b.WriteString("flowchart LR\n  classDef shaded fill:" + shade + ",color:#000\n")
	for i, n := range g.Nodes {
		fmt.Fprintf(&b, `  n%d("%s")`, i, strings.Join(each(n.Lines, mermaidText), "<br>"))
		if n.Shaded {
			b.WriteString(":::shaded")
		}
		b.WriteByte('\n')
	}
	for _, e := range g.Edges {
		arrow := "-->"
		if e.Dashed {
			arrow = "-.->"
		}
		if e.Label != "" {
			arrow += `|"` + mermaidText(e.Label) + `"|`
		}
		fmt.Fprintf(&b, "  n%d %s n%d\n", e.From, arrow, e.To)
	}
	return b.String()
}

// mermaidText spells all but a few characters as entity codes, since Mermaid
// reads HTML, Markdown, formulas and icon names in a quoted label. It even takes
// any line that holds "direction TB" for that statement.
func mermaidText(text string) string {
	var b strings.Builder
	for i, r := range text {
		plain := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune("(),", r)
		if plain || r == ' ' && i > 0 && !strings.HasSuffix(text[:i], "direction") {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}
