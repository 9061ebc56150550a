package system

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestH41_RealAncestry(t *testing.T) {
	for _, line := range []string{
		"UIWindow UIView UIResponder NSObject", "UIButton UIControl UIView", "NSPanel NSWindow NSResponder",
		"NSDecimalNumber NSNumber NSValue", "NSTextStorage NSMutableAttributedString NSAttributedString", "NSProtocolChecker NSProxy",
	} {
		chain := strings.Fields(line)
		for i, want := range chain[1:] {
			super, _ := Superclass(chain[i])
			assert.Equal(t, want, super)
		}
	}
	_, known := Superclass("Store")
	assert.False(t, known)
}

func TestEveryClassLeadsToARoot(t *testing.T) {
	for class := range superclasses() {
		for depth := 0; class != ""; depth++ {
			super, known := Superclass(class)
			require.True(t, known, class)
			require.Less(t, depth, 10, class)
			class = super
		}
	}
}
