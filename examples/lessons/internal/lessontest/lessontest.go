// Package lessontest helps the lessons' examples.
package lessontest

import (
	"io"
	"os"
	"regexp"
)

// MaskingAddresses runs main, and prints its output with 0x… for each address.
// They are the same in every run, but move when Foundation changes.
func MaskingAddresses(main func()) {
	r, w, err := os.Pipe()
	if err != nil {
		panic(err)
	}
	defer r.Close()
	stdout := os.Stdout
	os.Stdout = w
	go func() {
		defer w.Close()
		main()
	}()
	text, _ := io.ReadAll(r)
	os.Stdout = stdout
	stdout.Write(regexp.MustCompile(`0x[0-9a-f]+`).ReplaceAll(text, []byte("0x…")))
}
