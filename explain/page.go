package explain

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"strings"
)

// maxPageSteps keeps a page within what a browser opens in a few seconds.
const maxPageSteps = 250_000

//go:embed page/*.html page/*.css page/*.js
var pageFiles embed.FS

// pageText joins files of the page. A browser reads CRLF as LF before it checks
// the script's hash, and a checkout may have either.
func pageText(names ...string) string {
	return strings.Join(each(names, func(name string) string {
		text, err := pageFiles.ReadFile("page/" + name)
		if err != nil {
			panic(err)
		}
		return strings.ReplaceAll(string(text), "\r\n", "\n")
	}), "")
}

// WritePage writes one HTML page that steps through the recording so far, and
// draws the classes, their lists, the load queues and the association table at
// each step. It needs no network and no other file. A page holds the first
// 250,000 steps, and says what it leaves out.
func (r *Recording) WritePage(w io.Writer, title string) error {
	// Marshal escapes <, > and &, so no name can end the script element.
	data, err := json.Marshal(r.replay(maxPageSteps))
	if err != nil {
		return err
	}
	script := pageText("draw.js", "text.js", "records.js", "associations.js", "program.js", "source.js", "search.js", "controls.js")
	hash := sha256.Sum256([]byte(script))
	_, err = fmt.Fprintf(w, `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-%s'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<style>%s</style>
%s<script type="application/json" id="run">%s</script>
<script>%s</script>
</html>
`, base64.StdEncoding.EncodeToString(hash[:]), html.EscapeString(Escape(title)), pageText("style.css"), pageText("body.html"), data, script)
	return err
}
