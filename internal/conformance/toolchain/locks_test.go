package toolchain_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Values of these types exist only while the runtime's lock is held.
var lockedTypes = []string{"batch", "arrivals", "departure", "succession", "function", "privateClasses"}

// Each of these takes the runtime's lock.
var lockers = []string{"Lock", "lockRealized", "lockForLoading", "change", "snapshot"}

func TestOnlyCodeThatHoldsTheLockCallsALockedFunction(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(top, "*.go"))
	require.NoError(t, err)
	calls := 0
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		require.NoError(t, err)
		for _, decl := range file.Decls {
			f, ok := decl.(*ast.FuncDecl)
			if !ok {
				continue
			}
			holds := strings.HasSuffix(f.Name.Name, "Locked") ||
				f.Recv != nil && slices.Contains(lockedTypes, strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*"))
			var locked []string
			for node := range ast.Preorder(f.Body) {
				if name, ok := node.(*ast.Ident); ok {
					holds = holds || slices.Contains(lockers, name.Name)
					if strings.HasSuffix(name.Name, "Locked") {
						locked = append(locked, name.Name)
					}
				}
			}
			calls += len(locked)
			assert.True(t, holds || locked == nil, "%s: %s calls %v", filepath.Base(path), f.Name, locked)
		}
	}
	assert.Greater(t, calls, 100)
}
