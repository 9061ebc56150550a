package metadata

import (
	"bytes"
	"cmp"

	"github.com/blacktop/go-macho/types"
)

// Exports are the symbols that other binaries can bind to. Unlike the symbol
// table, they survive stripping.
type Exports struct {
	trie []byte
	base uint64
}

func (r *reader) readExports(at span) {
	trie := r.span("the export table", at)
	r.spend(len(trie))
	if r.input.file == nil { // keep none of the caller's bytes
		trie = bytes.Clone(trie)
	}
	r.file.Exports = Exports{trie, r.base}
}

// Find gives the address of a symbol, or the import that it re-exports, whose
// ordinal is unchecked. It gives the zero Ref if there is no such symbol.
func (e Exports) Find(symbol string) Ref {
	rest := symbol
	// Each step consumes some of the symbol, so a cycle in the trie ends too.
	for node := uint64(0); node < uint64(len(e.trie)); {
		s := stream{rest: e.trie[node:]}
		terminal := s.take(s.leb())
		if rest == "" {
			return e.decode(symbol, terminal)
		}
		node = uint64(len(e.trie))
		for range s.byte() {
			edge, child := s.cstring(), s.leb()
			if len(edge) > 0 && len(edge) <= len(rest) && rest[:len(edge)] == string(edge) {
				rest, node = rest[len(edge):], child
				break
			}
		}
	}
	return Ref{}
}

func (e Exports) decode(symbol string, terminal []byte) Ref {
	s := stream{rest: terminal}
	flags, value := types.ExportFlag(s.leb()), s.leb()
	switch {
	case s.bad:
		return Ref{}
	case flags&types.EXPORT_SYMBOL_FLAGS_REEXPORT != 0:
		return Ref{Import: Import{Symbol: cmp.Or(string(s.cstring()), symbol), Ordinal: int(value)}}
	}
	return Ref{Address: e.base + value}
}
