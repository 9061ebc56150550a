package hook_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
	"github.com/objc/objc/hook"
)

// Each arity has code of its own. Arguments of one type would show a swap.
func TestEveryArity(t *testing.T) {
	type obj = *objc.Object
	base, _, _ := family(t)
	x := instance(base)
	var journal []string
	note := func(self obj, words ...any) int {
		assert.Same(t, x, self)
		journal = append(journal, strings.TrimSpace(fmt.Sprintln(words...)))
		return 7
	}
	s0, s1 := objc.NewSel0[int]("zero"), objc.NewSel1[int, int]("a:")
	s2, s3 := objc.NewSel2[int, int, int]("a:b:"), objc.NewSel3[int, int, int, int]("a:b:c:")
	require.NoError(t, base.AddMethods(
		s0.Impl(func(self obj) int { return note(self, "method") }),
		s1.Impl(func(self obj, a int) int { return note(self, "method", a) }),
		s2.Impl(func(self obj, a, b int) int { return note(self, "method", a, b) }),
		s3.Impl(func(self obj, a, b, c int) int { return note(self, "method", a, b, c) })))

	removers := []func(){
		must(hook.Before0(base, s0, func(self obj) { note(self, "before") })),
		must(hook.After0(base, s0, func(self obj, r int) { note(self, "after", r) })),
		must(hook.Around0(base, s0, func(self obj, next objc.Sel0[int]) int { return -next.Send(self) })),

		must(hook.Before1(base, s1, func(self obj, a int) { note(self, "before", a) })),
		must(hook.After1(base, s1, func(self obj, a, r int) { note(self, "after", a, r) })),
		must(hook.Around1(base, s1, func(self obj, next objc.Sel1[int, int], a int) int { return -next.Send(self, -a) })),

		must(hook.Before2(base, s2, func(self obj, a, b int) { note(self, "before", a, b) })),
		must(hook.After2(base, s2, func(self obj, a, b, r int) { note(self, "after", a, b, r) })),
		must(hook.Around2(base, s2, func(self obj, next objc.Sel2[int, int, int], a, b int) int { return -next.Send(self, -a, b) })),

		must(hook.Before3(base, s3, func(self obj, a, b, c int) { note(self, "before", a, b, c) })),
		must(hook.After3(base, s3, func(self obj, a, b, c, r int) { note(self, "after", a, b, c, r) })),
		must(hook.Around3(base, s3, func(self obj, next objc.Sel3[int, int, int, int], a, b, c int) int { return -next.Send(self, -a, b, c) })),
	}
	sendAll := func() []int {
		journal = nil
		return []int{s0.Send(x), s1.Send(x, 1), s2.Send(x, 1, 2), s3.Send(x, 1, 2, 3)}
	}
	for range 2 { // cold, then warm
		assert.Equal(t, []int{-7, -7, -7, -7}, sendAll())
		assert.Equal(t, []string{
			"before", "method", "after 7",
			"before -1", "method -1", "after -1 7",
			"before -1 2", "method -1 2", "after -1 2 7",
			"before -1 2 3", "method -1 2 3", "after -1 2 3 7",
		}, journal)
	}
	for _, remove := range removers {
		remove()
	}
	assert.Equal(t, []int{7, 7, 7, 7}, sendAll())
	assert.Equal(t, []string{"method", "method 1", "method 1 2", "method 1 2 3"}, journal)
}
