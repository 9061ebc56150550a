// Package browsers tests the playground and the step-through page in Chromium
// and WebKit, at the width of a desktop and of a phone. It has only tests, and
// is a module of its own so that "go test ./..." needs no browser.
//
// It needs Debian's chromium, chromium-driver, webkit2gtk-driver and xvfb, and
// "npm ci" in this folder. With -shots DIR, the tests also save screenshots.
package browsers
