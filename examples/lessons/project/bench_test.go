package project_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/objc/objc/examples/lessons"
)

func BenchmarkLesson(b *testing.B) {
	p := lessons.All()[9].Project
	b.ReportAllocs()
	for b.Loop() {
		require.NoError(b, p.Run(io.Discard).Err)
	}
}
