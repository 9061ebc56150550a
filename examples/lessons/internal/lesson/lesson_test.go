package lesson

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPageFlagWritesQuestionsEventsAnswersAndSource(t *testing.T) {
	*page = filepath.Join(t.TempDir(), "lesson.html")
	t.Cleanup(func() { *page = "" })
	Run("02-override")
	html, err := os.ReadFile(*page)
	require.NoError(t, err)
	assert.Regexp(t, `(?s)<title>Lesson 2.*Predict: Person and.*Image app is mapped.*\[person greet\]: HEY.*\[person greet\]: um, hi.*@implementation Person`, string(html))
}
