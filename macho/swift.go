package macho

import (
	"cmp"
	"strconv"
	"strings"
)

// demangle gives "Module.Class" for a top-level Swift class, as class_getName
// does, and leaves any other name as it is.
func demangle(name string) string { return cmp.Or(qualified(name, "_TtC", ""), name) }

// symbolClass gives the name of the class that an imported symbol stands for.
func symbolClass(symbol string) string {
	if name, ok := strings.CutPrefix(symbol, "_OBJC_CLASS_$_"); ok && name != "" {
		return demangle(name)
	}
	// Swift's own symbols for a class's metadata and for its stub.
	return cmp.Or(qualified(symbol, "_$s", "CN"), qualified(symbol, "_$s", "CMs"), symbol)
}

// qualified decodes a module and a class between prefix and suffix, or gives "".
func qualified(mangled, prefix, suffix string) string {
	rest, ok := strings.CutPrefix(mangled, prefix)
	if !ok {
		return ""
	}
	module := "Swift"
	if rest, ok = strings.CutPrefix(rest, "s"); !ok {
		module, rest = identifier(rest)
	}
	class, rest := identifier(rest)
	if module == "" || class == "" || rest != suffix {
		return ""
	}
	return module + "." + class
}

// identifier cuts off a name that follows its length. A leading zero marks a
// compressed name, which is left alone.
func identifier(s string) (name, rest string) {
	rest = strings.TrimLeft(s, "0123456789")
	length, err := strconv.Atoi(s[:len(s)-len(rest)])
	if err != nil || s[0] == '0' || length > len(rest) {
		return "", s
	}
	return rest[:length], rest[length:]
}
