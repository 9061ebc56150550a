package lessons

import (
	"io/fs"
	"path"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEverySourceFileIsInItsLesson(t *testing.T) {
	var planned []string
	for _, l := range All() {
		for _, f := range l.Project.Files {
			planned = append(planned, path.Join(l.Name, "src", f.Name))
		}
	}
	present, err := fs.Glob(sources, "*/src/*")
	require.NoError(t, err)
	assert.ElementsMatch(t, present, planned)
}
