package browsers

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"
)

var shots = flag.String("shots", "", "save screenshots in `dir`")

var (
	folder string // holds all that the tests make, and is served
	host   string // its URL

	cleanUps []func()
)

func TestMain(m *testing.M) {
	var err error
	if folder, err = os.MkdirTemp("", "browsers"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	server := httptest.NewServer(http.FileServer(http.Dir(folder)))
	defer server.Close()
	host = server.URL
	m.Run()
	for _, cleanUp := range cleanUps {
		cleanUp()
	}
}

// A browser is one of the four in which each test runs. It starts on first use, and lasts.
type browser struct {
	name    string
	phone   bool
	session func() (string, error)
}

var browsers = []browser{
	{"chromium-desktop", false, sync.OnceValues(func() (string, error) { return startChromium(1280, 800) })},
	{"chromium-phone", true, sync.OnceValues(func() (string, error) { return startChromium(390, 750) })},
	{"webkit-desktop", false, sync.OnceValues(func() (string, error) { return startWebKit(1280, 800) })},
	{"webkit-phone", true, sync.OnceValues(func() (string, error) { return startWebKit(390, 750) })},
}

func inEachBrowser(t *testing.T, test func(b tab)) {
	for _, browser := range browsers {
		t.Run(browser.name, func(t *testing.T) {
			session, err := browser.session()
			require.NoError(t, err)
			test(tab{t, session, browser.phone})
		})
	}
}

func startChromium(width, height int) (string, error) {
	binary, err := exec.LookPath("chromium")
	if err != nil {
		return "", err
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--disable-dev-shm-usage", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it does not start as root otherwise
	}
	// A window cannot be as narrow as a phone, but its page can.
	screen := object{"width": width, "height": height, "pixelRatio": 1, "touch": false, "mobile": width < 700}
	return startDriver(object{"goog:chromeOptions": object{"binary": binary, "args": args, "mobileEmulation": object{"deviceMetrics": screen}}}, "chromedriver")
}

func startWebKit(width, height int) (string, error) {
	// With its usual padding, the toolbar is wider than a phone.
	style := fstest.MapFS{"gtk-3.0/gtk.css": {Data: []byte("toolbar *, entry, button { min-width: 0; padding: 0; margin: 0 }")}}
	if err := os.CopyFS(filepath.Join(folder, "config"), style); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	session, err := startDriver(object{}, "xvfb-run", "-a", "-s", "-screen 0 1400x1000x24", "WebKitWebDriver")
	if err != nil {
		return "", err
	}
	// The size that can be set is the window's, with its toolbar.
	window := object{"width": width, "height": height}
	return session, retry(func() error {
		if err := call(http.MethodPost, session+"/window/rect", window, nil); err != nil {
			return err
		}
		var page struct{ Width, Height, Frame, Bars int }
		const measure = "return { width: innerWidth, height: innerHeight, frame: outerWidth - innerWidth, bars: outerHeight - innerHeight }"
		if err := call(http.MethodPost, session+"/execute/sync", object{"script": measure, "args": []any{}}, &page); err != nil {
			return err
		}
		if page.Width != width || page.Height != height {
			window = object{"width": width + page.Frame, "height": height + page.Bars}
			return fmt.Errorf("the page is %+v, and should be %d by %d", page, width, height)
		}
		return nil
	})
}

// startDriver runs a WebDriver server on loopback, and returns the URL of a new session.
func startDriver(capabilities object, command ...string) (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	listener.Close()
	cmd := exec.Command(command[0], append(command[1:], "--port="+strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))...)
	cmd.Env = append(os.Environ(), "NO_AT_BRIDGE=1", "XDG_CONFIG_HOME="+filepath.Join(folder, "config"))
	if err := startUntilTheEnd(cmd); err != nil {
		return "", err
	}
	driver := "http://" + listener.Addr().String()
	if err := retry(func() error { return call(http.MethodGet, driver+"/status", nil, nil) }); err != nil {
		return "", err
	}
	var created struct{ SessionID string }
	capabilities["timeouts"] = object{"script": patience.Milliseconds()}
	if err := call(http.MethodPost, driver+"/session", object{"capabilities": object{"alwaysMatch": capabilities}}, &created); err != nil {
		return "", err
	}
	session := driver + "/session/" + created.SessionID
	cleanUps = append([]func(){func() { _ = call(http.MethodDelete, session, nil, nil) }}, cleanUps...)
	return session, nil
}

// startUntilTheEnd starts a command, which is ended with all its children after the tests.
func startUntilTheEnd(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return err
	}
	cleanUps = append(cleanUps, func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM)
		_ = cmd.Wait()
	})
	return nil
}

func retry(try func() error) error {
	for start := time.Now(); ; time.Sleep(100 * time.Millisecond) {
		if err := try(); err == nil || time.Since(start) > patience {
			return err
		}
	}
}

// goRun returns a command that runs one of the project's programs, as the manual says to.
func goRun(args ...string) *exec.Cmd {
	cmd := exec.Command("go", append([]string{"run"}, args...)...)
	cmd.Dir = ".."
	return cmd
}
