package scan

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Kind is a class of token.
type Kind uint8

// The kinds of token. Keywords are identifiers until the parser looks at them.
const (
	EOF Kind = iota
	Ident
	Number
	Char
	String
	Punct
	Body // a whole function body of the library's, which is split when it is needed
	Bad  // an error only if the preprocessor keeps it
)

// A Token is a word of the source, as it was spelled.
type Token struct {
	Text string
	Pos  Pos
	Kind Kind

	space   bool // white space comes before it
	first   bool // it begins a line
	painted bool // it named a macro inside that macro's own expansion
}

// Tokens splits the file. The last token is EOF.
func (f *File) Tokens() []Token {
	if f.tokens == nil {
		f.tokens = split(f.Text, f.base, f.System)
	}
	return f.tokens
}

func split(text string, base Pos, keepBodies bool) []Token {
	tokens := make([]Token, 0, len(text)/5+1)
	space, first := false, true
	var leader byte // the first of the line
	for i := 0; i < len(text); {
		rest := text[i:]
		if n := blank(rest); n > 0 {
			first = first || rest[0] == '\n'
			space, i = true, i+n
			continue
		}
		kind, n := measure(rest)
		if first {
			leader = rest[0]
		} else if keepBodies && rest[0] == '{' && leader != '#' && text[i-1] == ' ' &&
			(leader == '-' || leader == '+' || text[i-2] == ')') {
			kind, n = Body, measureBody(rest)
		}
		tokens = append(tokens, Token{Text: rest[:n], Pos: base + Pos(i), Kind: kind, space: space, first: first})
		space, first, i = false, false, i+n
	}
	return append(tokens, Token{Pos: base + Pos(len(strings.TrimRight(text, "\n"))), first: true})
}

// blank returns the length of the white space, comment or line splice that s starts with.
func blank(s string) int {
	switch c := s[0]; {
	case c == ' ' || c >= '\t' && c <= '\r':
		return 1
	case c == '\\':
		if rest := strings.TrimLeft(s[1:], " \t"); strings.HasPrefix(rest, "\n") {
			return len(s) - len(rest) + 1
		}
	case strings.HasPrefix(s, "//"):
		for n := 0; ; n++ {
			end := strings.IndexByte(s[n:], '\n')
			if end < 0 {
				return len(s)
			}
			if n += end; s[n-1] != '\\' {
				return n
			}
		}
	case strings.HasPrefix(s, "/*"):
		if end := strings.Index(s[2:], "*/"); end >= 0 {
			return end + 4
		}
	case c >= utf8.RuneSelf:
		// Text pasted from a web page has no-break and zero-width spaces.
		if r, n := utf8.DecodeRuneInString(s); unicode.IsSpace(r) || r == '\u200b' || r == '\uFEFF' {
			return n
		}
	}
	return 0
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func identLength(s string) int {
	n := 0
	for n < len(s) {
		if c := s[n]; c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || isDigit(c) || c == '$' {
			n++
		} else if c < utf8.RuneSelf {
			break
		} else if r, size := utf8.DecodeRuneInString(s[n:]); unicode.IsLetter(r) {
			n += size
		} else {
			break
		}
	}
	return n
}

// measure returns the kind and length of the token that s starts with.
func measure(s string) (Kind, int) {
	c := s[0]
	switch {
	case isDigit(c) || c == '.' && len(s) > 1 && isDigit(s[1]):
		n := 1
		for n < len(s) {
			if more := identLength(s[n:]); more > 0 {
				n += more
			} else if last := s[n-1] | 0x20; s[n] == '.' || (s[n] == '+' || s[n] == '-') && (last == 'e' || last == 'p') {
				n++
			} else {
				break
			}
		}
		return Number, n
	case c == '"' || c == '\'':
		return measureQuoted(s)
	}
	if n := identLength(s); n > 0 {
		return Ident, n
	}
	if len(s) > 2 {
		switch s[:3] {
		case "...", "<<=", ">>=":
			return Punct, 3
		}
	}
	if len(s) > 1 {
		switch s[:2] {
		case "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##":
			return Punct, 2
		case "/*":
			return Bad, len(s)
		}
	}
	if strings.IndexByte("()[]{};,.:?*@=<>+-/%&|^!~#", c) >= 0 {
		return Punct, 1
	}
	_, n := utf8.DecodeRuneInString(s)
	return Bad, n
}

// measureBody returns the length of a body in braces. Those of the library have no comment with a quote or a brace.
func measureBody(s string) (n int) {
	for depth := 0; ; n++ {
		switch s[n] {
		case '"', '\'':
			_, quoted := measureQuoted(s[n:])
			n += quoted - 1
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return n + 1
			}
		}
	}
}

func measureQuoted(s string) (Kind, int) {
	n := 1
	for ; n < len(s) && s[n] != '\n'; n++ {
		switch {
		case s[n] == '\\' && n+1 < len(s):
			n++
		case s[n] != s[0]:
		case !utf8.ValidString(s[:n]):
			return Bad, n + 1
		case s[0] == '"':
			return String, n + 1
		default:
			return Char, n + 1
		}
	}
	return Bad, n
}

var lookalikes = map[rune]rune{'“': '"', '”': '"', '‘': '\'', '’': '\'', '。': '.', '、': ',', '【': '[', '】': ']', '《': '<', '》': '>', '–': '-', '—': '-', '−': '-'}

// complaint says what is wrong with a Bad token.
func (t Token) complaint() string {
	r, _ := utf8.DecodeRuneInString(t.Text)
	switch {
	case !utf8.ValidString(t.Text):
		return "this text is not UTF-8: the file was probably saved in another encoding, such as GBK, Shift JIS or Latin-1; save it as UTF-8"
	case r == '/':
		return "this comment has no closing */"
	case r == '"' && strings.ContainsAny(t.Text, "“”＂"):
		return `this string has no closing quote: it has a full-width (curly) quote where '"' is needed`
	case r == '"' || r == '\'':
		return fmt.Sprintf("missing closing %c", r)
	case r > 0xff00 && r < 0xff5f:
		return fmt.Sprintf("full-width punctuation '%c' (%U): write '%c'", r, r, r-0xfee0)
	case lookalikes[r] != 0:
		return fmt.Sprintf("full-width punctuation '%c' (%U): write '%c'", r, r, lookalikes[r])
	}
	return fmt.Sprintf("unexpected character %q (%U)", r, r)
}
