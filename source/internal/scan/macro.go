package scan

import (
	"path"
	"slices"
	"strconv"
)

type macro struct {
	function bool
	variadic bool // the last parameter takes the rest
	params   []string
	body     []Token
}

func (p *Preprocessor) lookUp(name string) *macro {
	for ; p != nil; p = p.Base {
		if m, ok := p.macros[name]; ok {
			return m
		}
	}
	return nil
}

func macroName(directive Token, line []Token) string {
	if len(line) == 0 || line[0].Kind != Ident {
		Fail(directive.Pos, "#%s needs the name of a macro", directive.Text)
	}
	return line[0].Text
}

func (p *Preprocessor) define(directive Token, line []Token) {
	name := macroName(directive, line)
	m := &macro{body: line[1:]}
	if len(m.body) > 0 && m.body[0].Text == "(" && !m.body[0].space {
		end := slices.IndexFunc(m.body, func(t Token) bool { return t.Text == ")" })
		if end < 0 {
			Fail(m.body[0].Pos, "missing ')' in the parameters of a macro")
		}
		for i, t := range m.body[1:end] {
			switch {
			case t.Kind == Ident:
				m.params = append(m.params, t.Text)
			case t.Text == "...":
				if m.variadic = true; m.body[i].Kind != Ident {
					m.params = append(m.params, "__VA_ARGS__")
				}
			case t.Text != ",":
				Fail(t.Pos, "expected the name of a parameter")
			}
		}
		m.function, m.body = true, m.body[end+1:]
	}
	p.macros[name] = m
}

// An input is tokens that are being read, with the expansions of macros on top.
type input struct {
	p      *Preprocessor
	tokens []Token
	below  [][]Token // one for each macro that this input has made active
}

// peek returns the next token, or nil. A macro stays active until a token past
// its expansion is needed.
func (in *input) peek() *Token {
	for len(in.tokens) == 0 {
		n := len(in.below) - 1
		if n < 0 {
			return nil
		}
		in.tokens, in.below = in.below[n], in.below[:n]
		in.p.active = in.p.active[:len(in.p.active)-1]
	}
	return &in.tokens[0]
}

// expand appends tokens to out, with their macros expanded.
func (p *Preprocessor) expand(out, tokens []Token) []Token {
	in := input{p: p, tokens: tokens}
	for in.peek() != nil {
		t := in.tokens[0]
		in.tokens = in.tokens[1:]
		if t.Kind != Ident || t.painted {
			out = append(out, t)
			continue
		}
		m := p.lookUp(t.Text)
		if m == nil {
			out = append(out, p.builtin(t))
			continue
		}
		if t.painted = slices.Contains(p.active, m); t.painted || m.function && (in.peek() == nil || in.tokens[0].Text != "(") {
			out = append(out, t)
			continue
		}
		if p.nesting++; p.nesting+len(p.active) > MaxNesting {
			Fail(t.Pos, "macros are nested more than %d deep", MaxNesting)
		}
		var args [][]Token
		if m.function {
			args = in.arguments(t, m)
		}
		body := p.substitute(t, m, args)
		p.nesting--
		in.below, in.tokens, p.active = append(in.below, in.tokens), body, append(p.active, m)
	}
	return out
}

func (p *Preprocessor) builtin(t Token) Token {
	switch t.Text {
	case "__LINE__":
		t.Kind, t.Text = Number, strconv.Itoa(p.Files.File(t.Pos).Line(t.Pos))
	case "__COUNTER__":
		t.Kind, t.Text = Number, strconv.Itoa(p.counter)
		p.counter++
	case "__FILE__":
		t.Kind, t.Text = String, quote(p.Files.File(t.Pos).Name)
	case "__FILE_NAME__":
		t.Kind, t.Text = String, quote(path.Base(p.Files.File(t.Pos).Name))
	}
	return t
}

func (in *input) arguments(use Token, m *macro) [][]Token {
	in.tokens = in.tokens[1:]
	args := [][]Token{nil}
	for depth := 0; ; {
		if in.peek() == nil {
			Fail(use.Pos, "the call of macro '%s' has no closing ')'", use.Text)
		}
		t := in.tokens[0]
		in.tokens = in.tokens[1:]
		in.p.spend(use.Pos, 1)
		switch {
		case t.Kind == Bad:
			Fail(t.Pos, "%s", t.complaint())
		case t.Text == "(":
			depth++
		case t.Text == ")" && depth > 0:
			depth--
		case t.Text == ")":
			if m.variadic && len(args) == len(m.params)-1 {
				args = append(args, nil)
			}
			if len(args) != len(m.params) && (len(m.params) > 0 || len(args) > 1 || args[0] != nil) {
				Fail(use.Pos, "macro '%s' takes %d arguments, but is given %d", use.Text, len(m.params), len(args))
			}
			return args
		case t.Text == "," && depth == 0 && !(m.variadic && len(args) == len(m.params)):
			args = append(args, nil)
			continue
		}
		args[len(args)-1] = append(args[len(args)-1], t)
	}
}

// substitute returns a macro's body with the arguments in it. The body's own
// tokens take the position of the use, which is the line that a reader wants.
func (p *Preprocessor) substitute(use Token, m *macro, args [][]Token) []Token {
	out := make([]Token, 0, len(m.body))
	pasting, leftEmpty := false, false
	for i := 0; i < len(m.body); i++ {
		t := m.body[i]
		if t.Kind != Bad {
			t.Pos = use.Pos
		}
		next := ""
		if i+1 < len(m.body) {
			next = m.body[i+1].Text
		}
		piece := []Token{t}
		param := slices.Index(m.params, t.Text)
		switch {
		case t.Text == "##":
			pasting = true
			continue
		case t.Text == "#" && slices.Contains(m.params, next):
			piece[0].Kind, piece[0].Text = String, quote(spell(args[slices.Index(m.params, next)]))
			p.spend(use.Pos, len(piece[0].Text))
			i++
		case param >= 0 && pasting && m.variadic && param == len(args)-1 && len(out) > 0 && out[len(out)-1].Text == ",":
			// ", ##__VA_ARGS__" drops the comma if there are no arguments.
			if piece, pasting = p.expand(nil, args[param]), false; len(piece) == 0 {
				out = out[:len(out)-1]
			}
		case param >= 0 && (pasting || next == "##"):
			piece = args[param]
		case param >= 0:
			piece = p.expand(nil, args[param])
		}
		p.spend(use.Pos, len(piece)+1)
		empty, start := len(piece) == 0 && (!pasting || leftEmpty), len(out)
		if pasting && !leftEmpty && len(piece) > 0 && len(out) > 0 {
			left := &out[len(out)-1]
			text := left.Text + piece[0].Text
			p.spend(use.Pos, len(text))
			if kind, n := measure(text); n == len(text) {
				left.Text, left.Kind, left.painted, piece = text, kind, false, piece[1:]
			}
		}
		if out = append(out, piece...); !pasting && len(piece) > 0 {
			out[start].space = t.space
		}
		pasting, leftEmpty = false, empty
	}
	if len(out) > 0 {
		out[0].space = use.space
	}
	return out
}
