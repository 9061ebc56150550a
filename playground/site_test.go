package main

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSiteIsUnderThreeMegabytesCompressed(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles the wasm")
	}
	s, err := build()
	require.NoError(t, err)
	assert.True(t, bytes.HasPrefix(s[wasmName], []byte("\x00asm")))
	assert.Contains(t, string(s["index.html"]), "'sha256-")
	var all bytes.Buffer
	for _, contents := range s {
		w := gzip.NewWriter(&all)
		_, err := w.Write(contents)
		require.NoError(t, err)
		require.NoError(t, w.Close())
	}
	t.Log(all.Len(), "bytes")
	assert.Less(t, all.Len(), 3_000_000)
}

func TestWriteReplacesAPlaygroundButNoOtherSite(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "site")
	index := func() string {
		text, err := os.ReadFile(filepath.Join(dir, "index.html"))
		require.NoError(t, err)
		return string(text)
	}
	for _, text := range []string{"first", "second"} {
		require.NoError(t, site{"index.html": []byte(text), wasmName: nil}.write(dir))
		assert.Equal(t, text, index())
	}
	require.NoError(t, os.Remove(filepath.Join(dir, wasmName)))
	assert.ErrorContains(t, site{"index.html": nil, wasmName: nil}.write(dir), "index.html would be overwritten")
	assert.Equal(t, "second", index())
	assert.NoFileExists(t, filepath.Join(dir, wasmName))
}

func TestServerHasOnlyTheSitesFiles(t *testing.T) {
	s := site{"index.html": []byte("home")}
	assert.Equal(t, "home", assert.HTTPBody(s.ServeHTTP, http.MethodGet, "/", nil))
	w := httptest.NewRecorder()
	s.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/site.go", nil))
	assert.Equal(t, http.StatusNotFound, w.Code)
}
