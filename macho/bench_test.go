package macho

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/objc/objc"
	"github.com/stretchr/testify/require"
)

var generated = flag.String("generated", "", "the `folder` that testdata/big.sh filled")

// BenchmarkConflicts goes from a file on disk to the list of its clashes.
func BenchmarkConflicts(b *testing.B) {
	if *generated == "" {
		b.Skip("run testdata/big.sh DIR, and then pass -generated DIR")
	}
	for _, size := range []struct {
		name    string
		clashes int
	}{{"small", 400}, {"big", 4000}} {
		for _, form := range []string{"classic.dylib", "chained.dylib", "static.a"} {
			name := size.name + "-" + form
			b.Run(name, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					rt := objc.NewRuntime()
					require.NoError(b, rt.Load(read(b, filepath.Join(*generated, name)).Images()...))
					require.Equal(b, size.clashes, len(rt.Conflicts().Clashes))
				}
			})
		}
	}
}
