package lesson

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func TestPageFlagWritesQuestionsEventsAndAnswers(t *testing.T) {
	*page = filepath.Join(t.TempDir(), "lesson.html")
	t.Cleanup(func() { *page = "" })
	Run("A title", func(l *Lesson) {
		l.Predict("What now?")
		l.Load(&objc.Image{Name: "app"})
		l.Show("answer %d", 42)
	})
	html, err := os.ReadFile(*page)
	require.NoError(t, err)
	assert.Regexp(t, `(?s)<title>A title</title>.*Predict: What now\?.*Image app is mapped.*answer 42`, string(html))
}
