package browsers

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// patience is how long anything may take on a busy machine. No test waits it out unless it fails.
const patience = 60 * time.Second

type object = map[string]any

// The keys, as WebDriver spells them.
const (
	keyTab    = "\ue004"
	keyEnter  = "\ue007"
	keyEscape = "\ue00c"
	keyEnd    = "\ue010"
	keyLeft   = "\ue012"
	keyRight  = "\ue014"
)

// call sends one WebDriver command, and decodes its value into result, which may be nil.
func call(method, url string, body, result any) error {
	var data []byte
	if body != nil {
		data, _ = json.Marshal(body)
	}
	request, err := http.NewRequest(method, url, bytes.NewReader(data))
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: 2 * patience}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s %s: %.600s", method, url, reply.Value)
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(reply.Value, result)
}

// A tab is a browser's window, in the hands of one test.
type tab struct {
	*testing.T
	session string // its URL
	phone   bool
}

func (b tab) post(command string, body object, result any) {
	b.Helper()
	require.NoError(b, call(http.MethodPost, b.session+command, body, result))
}

// open loads a page anew, even if only the part after # differs.
func (b tab) open(url string) {
	b.Helper()
	b.post("/url", object{"url": "about:blank"}, nil)
	b.post("/url", object{"url": url}, nil)
}

// eval returns the value of an expression, which finds its arguments in args and may await.
func eval[T any](b tab, expression string, args ...any) (value T) {
	b.Helper()
	script := "const args = arguments, $ = s => document.querySelector(s), $$ = s => [...document.querySelectorAll(s)]; return (async () => (" + expression + "))()"
	b.post("/execute/sync", object{"script": script, "args": append([]any{}, args...)}, &value)
	return value
}

// await waits until an expression is true.
func (b tab) await(condition string, args ...any) {
	b.Helper()
	for start := time.Now(); !eval[bool](b, "Boolean("+condition+")", args...); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > patience {
			b.Fatalf("never true: %s %q\nthe page says: %.400q", condition, args, b.text("body"))
		}
	}
}

func (b tab) awaitText(selector, text string) {
	b.Helper()
	b.await("$(args[0])?.textContent.includes(args[1])", selector, text)
}

// text returns what a reader sees of an element.
func (b tab) text(selector string) string {
	b.Helper()
	return eval[string](b, "$(args[0]).innerText", selector)
}

func (b tab) texts(selector string) []string {
	b.Helper()
	return eval[[]string](b, "$$(args[0]).map(e => e.textContent.trim())", selector)
}

// find returns a reference to the first element that matches and has the text.
func (b tab) find(selector, text string) object {
	b.Helper()
	const element = "$$(args[0]).find(e => e.textContent.includes(args[1]))"
	b.await(element, selector, text)
	return eval[object](b, element, selector, text)
}

func (b tab) postTo(element object, command string, body object) {
	b.Helper()
	b.post(fmt.Sprint("/element/", element["element-6066-11e4-a52e-4f735466cecf"], command), body, nil)
}

// click presses the mouse on an element, and so fails if another one covers it.
func (b tab) click(selector string, withText ...string) {
	b.Helper()
	b.postTo(b.find(selector, strings.Join(withText, "")), "/click", object{})
}

// fill types into an element, or gives a file input its paths.
func (b tab) fill(selector, keys string) {
	b.Helper()
	b.postTo(b.find(selector, ""), "/value", object{"text": keys})
}

// press types into whatever has the focus.
func (b tab) press(keys string) {
	b.Helper()
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	b.post("/actions", object{"actions": []object{{"type": "key", "id": "keyboard", "actions": actions}}}, nil)
}

// inFrame runs f on the document of a frame.
func (b tab) inFrame(selector string, f func()) {
	b.Helper()
	b.post("/frame", object{"id": b.find(selector, "")}, nil)
	defer b.post("/frame", object{"id": nil}, nil)
	f()
}

// shoot saves a screenshot, if they were asked for.
func (b tab) shoot(name string) {
	b.Helper()
	if *shots == "" {
		return
	}
	b.await("document.getAnimations().length === 0")
	var png []byte // JSON has it in base64
	require.NoError(b, call(http.MethodGet, b.session+"/screenshot", nil, &png))
	require.NoError(b, os.WriteFile(filepath.Join(*shots, name+"-"+filepath.Base(b.Name())+".png"), png, 0o666))
}
