package explain

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"html"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// hostileNames maps a name to what a reader must see.
var hostileNames = map[string]string{
	`</script><img src=x><!--`:       `</script><img src=x><!--`,
	`</title>"']) --> n9 &amp; #35;`: `</title>"']) --> n9 &amp; #35;`,
	`a\N\l\`:                         `a\N\l\`,
	"`**b**` $$x$$ fa:fa-car %%{}%%": "`**b**` $$x$$ fa:fa-car %%{}%%",
	"direction TB":                   "direction TB",
	"a\nb\r\tc\x00":                  `a\nb\r\tc\x00`,
	"\x1b[2J\u009b\x7f":              `\x1b[2J\u009b\x7f`,
	"a\u202eb\u2066\u2028":           `a\u202eb\u2066\u2028`,
	"\xff\xc3é類":                     `\xff\xc3é類`,
}

// runWithName uses one name for everything that can have a name.
func runWithName(t *testing.T, name string) (*Recording, *objc.Class) {
	rt := objc.NewRuntime()
	r := Record(rt)
	sel := objc.NewSel0[string](name)
	methods, load := []objc.MethodDef{sel.Impl(func(*objc.Object) string { return "" })}, func(*objc.Class) {}
	require.NoError(t, rt.Load(&objc.Image{
		Name:       name,
		Protocols:  []objc.ProtocolDef{{Name: name}},
		Classes:    []objc.ClassDef{{Name: name, Methods: methods, Load: load, Protocols: []string{name}}},
		Categories: []objc.CategoryDef{{Class: name, Name: name, Methods: methods, Load: load, Properties: []objc.PropertyDef{{Name: name}}}},
	}, &objc.Image{Name: name, Classes: []objc.ClassDef{{Name: name, AllowDuplicate: true}}}))
	c := rt.Class(name)
	sel.Send(objc.New[objc.Object](c))
	objc.NewKey[string](name, objc.Assign).Set(c, name)
	return r, c
}

func forEachHostileName(t *testing.T, check func(r *Recording, c *objc.Class, shown string)) {
	for name, shown := range hostileNames {
		r, c := runWithName(t, name)
		check(r, c, shown)
	}
}

func graphsOf(c *objc.Class) []Graph {
	return []Graph{ClassGraph(c), StorageGraph(c), AssociationGraph(c.Runtime())}
}

func assertPrintable(t *testing.T, text string) {
	t.Helper()
	assert.True(t, utf8.ValidString(text))
	assert.False(t, strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !strconv.IsPrint(r) }), "%q", text)
}

func TestEscape(t *testing.T) {
	for name, shown := range hostileNames {
		assert.Equal(t, shown, Escape(name))
		assert.Equal(t, shown, Escape(shown))
	}
}

func TestHostileNamesStayTextInReports(t *testing.T) {
	reports := func(r *Recording, c *objc.Class) []fmt.Stringer {
		return []fmt.Stringer{
			r.Timeline(TopicImages, TopicClass, TopicProtocols, TopicReplaced, TopicLoad, TopicInitialize, TopicAssociations),
			r.LoadOrder(), Why(c, c.Name()), Conflicts(c.Runtime()), Classes(c.Runtime(), true),
		}
	}
	plain := reports(runWithName(t, "plain"))
	forEachHostileName(t, func(r *Recording, c *objc.Class, shown string) {
		for i, report := range reports(r, c) {
			assertPrintable(t, report.String())
			assert.Contains(t, report.String(), shown)
			assert.Equal(t, strings.Count(plain[i].String(), "\n"), strings.Count(report.String(), "\n"), "a name must not add a line")
			data, err := json.Marshal(report)
			require.NoError(t, err)
			assertPrintable(t, string(data))
		}
	})
}

func TestNoteKeepsItsLinesButNoControls(t *testing.T) {
	var r Recording
	r.Note("one\x1b\nLOAD: two\n")
	assert.Equal(t, "NOTE: one\\x1b\nNOTE: LOAD: two\n", r.Timeline().String())
}

func TestHostileNamesStayTextInMermaid(t *testing.T) {
	const label = `"([A-Za-z0-9 (),]|#\d+;|<br>)*"`
	statement := regexp.MustCompile(`^  n\d+(\(` + label + `\)(:::shaded)?| -\.?->\|` + label + `\| n\d+)$`)
	decode := func(text string) string { return html.UnescapeString(strings.ReplaceAll(text, "#", "&#")) }
	forEachHostileName(t, func(_ *Recording, c *objc.Class, shown string) {
		for _, g := range graphsOf(c) {
			for _, line := range strings.Split(strings.TrimSpace(g.Mermaid()), "\n")[2:] {
				assert.Regexp(t, statement, line)
				assert.NotContains(t, line, "direction TB")
			}
			assert.Contains(t, decode(g.Mermaid()), shown)
		}
	})
}

func tool(t *testing.T, name string) string {
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skip(name, "is not installed")
	}
	return path
}

func TestHostileNamesStayTextInGraphviz(t *testing.T) {
	dot := tool(t, "dot")
	forEachHostileName(t, func(_ *Recording, c *objc.Class, shown string) {
		for _, g := range graphsOf(c) {
			assertPrintable(t, g.Graphviz())
			cmd := exec.Command(dot, "-Tsvg")
			cmd.Stdin = strings.NewReader(g.Graphviz())
			out, err := cmd.Output()
			require.NoError(t, err)
			var svg struct {
				Texts []string `xml:"g>g>text"`
			}
			require.NoError(t, xml.Unmarshal(out, &svg))
			var want []string
			for _, n := range g.Nodes {
				want = append(want, n.Lines...)
			}
			for _, e := range g.Edges {
				want = append(want, e.Label)
			}
			assert.ElementsMatch(t, want, svg.Texts)
			assert.Contains(t, strings.Join(svg.Texts, "\n"), shown)
		}
	})
}

func pageOf(t *testing.T, r *Recording, title string) string {
	var page bytes.Buffer
	require.NoError(t, r.WritePage(&page, title))
	return page.String()
}

func TestHostileNamesAddNoMarkupToThePage(t *testing.T) {
	plain, _ := runWithName(t, "plain")
	tags := strings.Count(pageOf(t, plain, "plain"), "<")
	forEachHostileName(t, func(r *Recording, c *objc.Class, shown string) {
		page := pageOf(t, r, c.Name())
		assertPrintable(t, strings.ReplaceAll(page, "\r\n", "\n"))
		assert.Equal(t, tags, strings.Count(page, "<"))
		assert.Contains(t, page, "<title>"+html.EscapeString(shown)+"</title>")
	})
}
