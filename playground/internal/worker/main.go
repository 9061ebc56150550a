//go:build js && wasm

// Worker is the playground's wasm. It runs one project in a web worker, and then
// writes its page on request. The other end is web/runner.js.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"runtime"
	"strings"
	"syscall/js"

	"github.com/objc/objc/examples/lessons/project"
	"github.com/objc/objc/source"
)

func main() {
	// This puts off the first collection, which no lesson then reaches. In wasm
	// the collector has no thread of its own.
	ballast := make([]byte, 24<<20)
	defer runtime.KeepAlive(ballast)

	requests := make(chan string, 2) // the project, and the request for its page
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		requests <- args[0].Get("data").String()
		return nil
	}))
	warmUp()
	post(message{"kind": "ready"})

	var p project.Project
	if err := json.Unmarshal([]byte(<-requests), &p); err != nil {
		panic(err)
	}
	run := p.Run(new(liveOutput))
	done := message{"kind": "done", "text": run.Transcript, "status": run.Status, "recorded": run.Recording != nil}
	if run.Err != nil {
		done["error"] = run.Err.Error()
	}
	if err, ok := errors.AsType[*source.Error](run.Err); ok {
		done["file"], done["line"] = err.File, err.Line
	}
	post(done)

	<-requests
	var page strings.Builder
	if err := run.Recording.WritePage(&page, p.Title); err != nil {
		panic(err)
	}
	post(message{"kind": "page", "text": page.String()})
}

type message = map[string]any

func post(m message) { js.Global().Call("postMessage", m) }

// A liveOutput posts each line as it is printed, so that it shows even if the
// program never ends. A message for each putchar would swamp the page.
type liveOutput struct{ pending []byte }

func (o *liveOutput) Write(text []byte) (int, error) {
	o.pending = append(o.pending, text...)
	if bytes.Contains(text, []byte("\n")) {
		post(message{"kind": "output", "text": string(o.pending)})
		o.pending = o.pending[:0]
	}
	return len(text), nil
}
