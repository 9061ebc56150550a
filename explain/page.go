package explain

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"strings"
)

// maxPageSteps keeps a page within what a browser opens in a few seconds.
const maxPageSteps = 250_000

var (
	//go:embed page/body.html
	pageBody string
	//go:embed page/style.css
	pageStyle string
	//go:embed page/draw.js
	pageDraw string
	//go:embed page/controls.js
	pageControls string
)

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
	// A browser reads CRLF as LF before it checks the hash, and a checkout may have either.
	script := strings.ReplaceAll(pageDraw+pageControls, "\r\n", "\n")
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
`, base64.StdEncoding.EncodeToString(hash[:]), html.EscapeString(Escape(title)), pageStyle, pageBody, data, script)
	return err
}
