package main

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/objc/objc/examples/lessons"
	"github.com/objc/objc/explain"
)

//go:embed web/*.html web/*.css web/*.js
var web embed.FS

const wasmName = "objc.wasm"

// A site is the contents of each file, by name.
type site map[string][]byte

func build() (site, error) {
	s := site{}
	for _, add := range []func() error{s.addWeb, s.allowPageScript, s.addLessons, s.addWasm} {
		if err := add(); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s site) addWeb() error {
	files, err := web.ReadDir("web")
	for _, f := range files {
		if s[f.Name()], err = web.ReadFile("web/" + f.Name()); err != nil {
			break
		}
	}
	return err
}

// allowPageScript puts the hash of the page's script in the site's security
// policy. The frame that shows the page inherits that policy.
func (s site) allowPageScript() error {
	var page bytes.Buffer
	err := new(explain.Recording).WritePage(&page, "")
	hash := regexp.MustCompile(`'sha256-[^']+'`).Find(page.Bytes())
	s["index.html"] = bytes.Replace(s["index.html"], []byte("PAGE_SCRIPT"), hash, 1)
	return err
}

func (s site) addLessons() (err error) {
	s["lessons.json"], err = json.Marshal(lessons.All())
	return err
}

// addWasm compiles the worker, and adds the script that the same Go needs to start it.
func (s site) addWasm() error {
	temp, err := os.MkdirTemp("", "playground")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temp)
	wasm := filepath.Join(temp, wasmName)
	if _, err := goForWasm("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", wasm, "github.com/objc/objc/playground/internal/worker"); err != nil {
		return err
	}
	if s[wasmName], err = os.ReadFile(wasm); err != nil {
		return err
	}
	root, err := goForWasm("env", "GOROOT")
	if err != nil {
		return err
	}
	s["wasm_exec.js"], err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return err
}

// goForWasm runs the go command in the folder of this source file, so that the
// playground can be started from anywhere.
func goForWasm(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if _, file, _, _ := runtime.Caller(0); filepath.IsAbs(file) { // -trimpath leaves no such path
		cmd.Dir = filepath.Dir(file)
	}
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

// write replaces an earlier playground in dir, but no file of another site.
func (s site) write(dir string) error {
	exists := func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	}
	for name := range s {
		if exists(name) && !exists(wasmName) {
			return fmt.Errorf("%s is no playground, and its %s would be overwritten: choose another folder", dir, name)
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, contents := range s {
		if err := os.WriteFile(filepath.Join(dir, name), contents, 0o666); err != nil {
			return err
		}
	}
	return nil
}

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	if contents, ok := s[name]; ok {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(contents))
	} else {
		http.NotFound(w, r)
	}
}
