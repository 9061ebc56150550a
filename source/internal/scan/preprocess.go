package scan

import (
	"slices"
	"strings"
)

// Limits that keep a runaway include or macro from taking all memory.
const (
	MaxNesting = 1000     // of brackets, statements, operators and macro calls
	MaxTokens  = 10 << 20 // read for one source file, with its headers and macros
	maxInclude = 200
)

// A Preprocessor reads one source file, with the headers that it imports.
type Preprocessor struct {
	Files *FileSet

	// Include finds a header. It returns nil for one of the system's, which the
	// library stands in for, and false if there is no such header.
	Include func(from *File, name string, angled bool) (*File, bool)

	// Base holds the macros that are defined from the start. It is not changed.
	Base *Preprocessor

	macros  map[string]*macro // nil hides one of Base's
	seen    map[*File]bool    // true if the file is never to be read again
	active  []*macro
	out     []Token
	work    int
	depth   int
	nesting int
	counter int
}

// Run returns the tokens of the files, one after the other, and then EOF. It
// puts them in buffer if they fit.
func (p *Preprocessor) Run(buffer []Token, files ...*File) []Token {
	if p.macros == nil {
		p.macros, p.seen = map[string]*macro{}, map[*File]bool{}
	}
	size := 0
	for _, f := range files {
		size += len(f.Tokens())
	}
	p.out = slices.Grow(buffer[:0], size+size/4+256)
	for _, f := range files {
		p.read(f)
	}
	last := files[len(files)-1].Tokens()
	for _, t := range p.out {
		if t.Kind == Bad {
			Fail(t.Pos, "%s", t.complaint())
		}
	}
	out := append(p.out, last[len(last)-1])
	p.out = nil
	return out
}

// Open returns the tokens of a Body, and then EOF.
func (p *Preprocessor) Open(body Token) []Token {
	reader := Preprocessor{Files: p.Files, Base: p} // p may be shared
	return reader.expand(nil, split(body.Text, body.Pos, false))
}

// A condition is an #if whose #endif is still to come.
type condition struct {
	pos  Pos
	live bool // the present branch is read
	done bool // no later branch can be
}

func (p *Preprocessor) read(f *File) {
	if _, seen := p.seen[f]; !seen {
		p.seen[f] = false
	}
	tokens := f.Tokens()
	p.spend(tokens[0].Pos, len(tokens))
	var open []condition
	for tokens[0].Kind != EOF {
		live := len(open) == 0 || open[len(open)-1].live
		directive := tokens[0].first && tokens[0].Text == "#"
		n := 1
		for tokens[n].Kind != EOF && !(tokens[n].first && (directive || tokens[n].Text == "#")) {
			n++
		}
		switch {
		case directive && n > 1:
			if open = p.conditional(f, open, live, tokens[1], tokens[2:n]); live {
				p.directive(f, tokens[1], tokens[2:n])
			}
		case !directive && live:
			p.out = p.expand(p.out, tokens[:n])
		}
		tokens = tokens[n:]
	}
	if len(open) > 0 {
		Fail(open[len(open)-1].pos, "this #if has no #endif")
	}
}

func (p *Preprocessor) spend(pos Pos, tokens int) {
	if p.work += tokens; p.work > MaxTokens {
		Fail(pos, "the file has more than %d tokens once headers and macros are expanded", MaxTokens)
	}
}

func (p *Preprocessor) conditional(f *File, open []condition, live bool, name Token, line []Token) []condition {
	switch name.Text {
	case "if", "ifdef", "ifndef":
		holds := live && p.holds(f, name, line)
		return append(open, condition{name.Pos, holds, holds || !live})
	case "elif", "else", "endif":
		if len(open) == 0 {
			Fail(name.Pos, "#%s without #if", name.Text)
		}
		if name.Text == "endif" {
			return open[:len(open)-1]
		}
		c := &open[len(open)-1]
		c.live = !c.done && (name.Text == "else" || p.holds(f, name, line))
		c.done = c.done || c.live
	}
	return open
}

func (p *Preprocessor) directive(f *File, name Token, line []Token) {
	switch name.Text {
	case "define":
		p.define(name, line)
	case "undef":
		p.macros[macroName(name, line)] = nil
	case "import", "include":
		p.include(f, name, line)
	case "error":
		Fail(name.Pos, "#error %s", spell(line))
	case "pragma":
		if len(line) > 0 && line[0].Text == "once" {
			p.seen[f] = true
		}
	case "if", "ifdef", "ifndef", "elif", "else", "endif", "warning", "line":
	default:
		if name.Kind == Bad {
			Fail(name.Pos, "%s", name.complaint())
		}
		Fail(name.Pos, "invalid preprocessing directive #%s", name.Text)
	}
}

func (p *Preprocessor) include(from *File, directive Token, line []Token) {
	name, angled := p.headerName(directive, line)
	f, ok := p.Include(from, name, angled)
	if !ok {
		Fail(line[0].Pos, "'%s' file not found", name)
	}
	once, seen := p.seen[f]
	if f == nil || once || seen && directive.Text == "import" {
		return
	}
	if p.depth++; p.depth > maxInclude {
		Fail(directive.Pos, "#include is nested more than %d deep; use #import", maxInclude)
	}
	p.seen[f] = directive.Text == "import"
	p.read(f)
	p.depth--
}

func (p *Preprocessor) headerName(directive Token, line []Token) (name string, angled bool) {
	if len(line) > 0 && line[0].Kind == Ident {
		line = p.expand(nil, line)
	}
	if len(line) > 0 && line[0].Kind == String {
		return strings.Trim(line[0].Text, `"`), false
	}
	if end := slices.IndexFunc(line, func(t Token) bool { return t.Text == ">" }); end > 1 && line[0].Text == "<" {
		return spell(line[1:end]), true
	}
	for _, t := range line {
		if t.Kind == Bad {
			Fail(t.Pos, "%s", t.complaint())
		}
	}
	Fail(directive.Pos, `expected "FILENAME" or <FILENAME>`)
	return "", false
}

// spell writes tokens out again.
func spell(tokens []Token) string {
	var b strings.Builder
	for i, t := range tokens {
		if i > 0 && t.space {
			b.WriteByte(' ')
		}
		b.WriteString(t.Text)
	}
	return b.String()
}
