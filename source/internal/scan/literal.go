package scan

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// IsFloat reports whether a Number is a floating constant.
func (t Token) IsFloat() bool {
	if len(t.Text) > 1 && t.Text[1]|0x20 == 'x' {
		return strings.ContainsAny(t.Text, ".pP")
	}
	return strings.ContainsAny(t.Text, ".eE")
}

// Float returns the value of a floating constant, and whether it ends in f.
func (t Token) Float() (value float64, single bool) {
	digits := strings.TrimRight(t.Text, "fFlL")
	single = strings.ContainsAny(t.Text[len(digits):], "fF")
	bits := 64
	if single {
		bits = 32
	}
	value, err := strconv.ParseFloat(digits, bits)
	if err != nil && err.(*strconv.NumError).Err != strconv.ErrRange {
		Fail(t.Pos, "invalid number '%s'", t.Text)
	}
	return value, single
}

// Integer returns the value of an integer or character constant, and its
// suffix in lower case.
func (t Token) Integer() (value uint64, suffix string) {
	if t.Kind == Char {
		text := t.Unquote()
		if text == "" || len(text) > 4 || text[0] >= utf8.RuneSelf && len(text) > 1 {
			Fail(t.Pos, "%s is not one byte; a string needs double quotes", t.Text)
		}
		if len(text) == 1 {
			return uint64(int8(text[0])), ""
		}
		for _, b := range []byte(text) {
			value = value<<8 | uint64(b)
		}
		return value, ""
	}
	digits := strings.TrimRight(t.Text, "uUlL")
	value, err := strconv.ParseUint(digits, 0, 64)
	if err != nil || strings.ContainsAny(digits, "_oO") {
		Fail(t.Pos, "invalid or too large number '%s'", t.Text)
	}
	return value, strings.ToLower(t.Text[len(digits):])
}

// Unquote returns the bytes of a String or Char.
func (t Token) Unquote() string {
	s := t.Text[1 : len(t.Text)-1]
	if !strings.Contains(s, `\`) {
		return s
	}
	var out []byte
	for i := 0; i < len(s); i++ {
		if s[i] != '\\' {
			out = append(out, s[i])
			continue
		}
		i++
		// number reads up to max digits from s[from:], and leaves i at the last.
		number := func(from, max, base int, digits string) uint64 {
			end := from
			for end < len(s) && end-from < max && strings.IndexByte(digits, s[end]) >= 0 {
				end++
			}
			n, err := strconv.ParseUint(s[from:end], base, 32)
			if err != nil {
				Fail(t.Pos, `invalid escape sequence '\%c'`, s[i])
			}
			i = end - 1
			return n
		}
		const hex = "0123456789abcdefABCDEF"
		switch c := s[i]; {
		case c == '\n':
		case c == 'x':
			out = append(out, byte(number(i+1, 8, 16, hex)))
		case c == 'u':
			out = utf8.AppendRune(out, rune(number(i+1, 4, 16, hex)))
		case c == 'U':
			out = utf8.AppendRune(out, rune(number(i+1, 8, 16, hex)))
		case c >= '0' && c <= '7':
			out = append(out, byte(number(i, 3, 8, hex[:8])))
		default:
			if k := strings.IndexByte("abefnrtv", c); k >= 0 {
				c = "\a\b\x1b\f\n\r\t\v"[k]
			}
			out = append(out, c)
		}
	}
	return string(out)
}

var quoter = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

func quote(s string) string { return `"` + quoter.Replace(s) + `"` }
