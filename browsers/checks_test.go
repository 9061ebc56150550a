package browsers

import (
	_ "embed"
	"os"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

//go:embed checks.js
var checks string

// measure returns the value of an expression that may call the functions of
// checks.js. A page's security policy would refuse them as a module.
func measure[T any](b tab, expression string, args ...any) T {
	b.Helper()
	return eval[T](b, "(() => {"+strings.ReplaceAll(checks, "\nexport ", "\n")+"; return "+expression+"})()", args...)
}

func (b tab) assertInView(selector string) {
	b.Helper()
	b.await("document.getAnimations().length === 0")
	assert.True(b, measure[bool](b, "$$(args[0]).some(inView)", selector), "%s should be in view", selector)
}

// assertAccessible runs axe's rules for WCAG A and AA, among them a contrast of
// 4.5 and reach by keyboard, in the light colours and in the dark.
func (b tab) assertAccessible() {
	b.Helper()
	if !eval[bool](b, "'axe' in window") {
		axe, err := os.ReadFile("node_modules/axe-core/axe.min.js")
		require.NoError(b, err, "run npm ci")
		b.post("/execute/sync", object{"script": string(axe), "args": []any{}}, nil)
	}
	b.await("document.getAnimations().length === 0")
	for _, scheme := range []string{"dark", "light"} {
		assert.Empty(b, eval[[]string](b, `(document.documentElement.style.colorScheme = args[0],
			await axe.run({ runOnly: ["wcag2a", "wcag2aa"], iframes: false, resultTypes: ["violations"] })).violations
			.flatMap(rule => rule.nodes.map(node => node.target + ": " + node.failureSummary))`, scheme), scheme)
	}
}
