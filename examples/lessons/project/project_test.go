package project

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc/explain"
	"github.com/objc/objc/source"
)

func withMain(body string) Project {
	return Project{ARC: true, Files: []File{{Name: "main.m", Text: "#import <Foundation/Foundation.h>\nint main(void) {\n" + body + "\n}\n"}}}
}

func TestQuestionAndRuleSurroundTheOutput(t *testing.T) {
	var live strings.Builder
	run := withMain("// Rule: That.\n\n// Predict: What\n// now?\nprintf(\"a\"); printf(\"b\"); return 3;").Run(&live)
	require.NoError(t, run.Err)
	assert.Equal(t, 3, run.Status)
	assert.Equal(t, "Predict: What now?\nab\nRule: That.\n", run.Transcript)
	assert.Equal(t, run.Transcript, live.String())
}

func TestMistakeHasItsPlace(t *testing.T) {
	for body, recorded := range map[string]bool{"int x = ;": false, "[[NSObject new] performSelector:@selector(fly)];": true} {
		run := withMain(body).Run(io.Discard)
		var err *source.Error
		require.ErrorAs(t, run.Err, &err)
		assert.Equal(t, []any{"main.m", 3, recorded}, []any{err.File, err.Line, run.Recording != nil})
	}
}

func TestMissingMethodWithNoSignatureGetsNoInvocation(t *testing.T) {
	run := withMain("[[NSObject new] performSelector:@selector(fly)];").Run(io.Discard)
	var kinds []string
	for _, step := range run.Recording.Timeline(explain.TopicResolve, explain.TopicForward) {
		kinds = append(kinds, step.Kind)
	}
	// As on a Mac, looking for the signature asks the resolver again.
	assert.Equal(t, []string{"resolve", "resolve declined", "forward declined", "resolve", "resolve declined", "signature", "unrecognized"}, kinds)
}

func TestEndlessOutputStopsTheProgram(t *testing.T) {
	for _, body := range []string{`for (;;) puts("x");`, `for (;;) printf("%1000d", 1);`} {
		run := withMain(body).Run(io.Discard)
		assert.ErrorContains(t, run.Err, "it printed more than")
		assert.LessOrEqual(t, len(run.Transcript), maxOutputBytes)
		assert.LessOrEqual(t, strings.Count(run.Transcript, "\n"), maxOutputLines)
	}
}

func TestLongRunKeepsItsOutputButNotItsSteps(t *testing.T) {
	p := withMain(`id o = [NSObject new]; for (int i = 0; i < 50000; i++) [o hash]; puts("end");`)
	p.Trace = TraceMessages
	run := p.Run(io.Discard)
	require.NoError(t, run.Err)
	assert.Regexp(t, `^NOTE: .*only the output is recorded.\nend\n$`, run.Transcript)
	assert.InDelta(t, maxSteps, len(run.Recording.Timeline()), 100)
}
