// Package system knows the ancestry of Apple's public classes in Foundation,
// UIKit, AppKit and Core Animation. It has their names and nothing else.
package system

import (
	_ "embed"
	"strings"
	"sync"
)

// Each line has a class and then some of its direct subclasses. The table agrees
// with two listings that are made from the SDKs' headers: npm's
// @nativescript/types-ios 9.1.2 and @nativescript/macos-node-api 0.4.0.
//
//go:embed classes.txt
var table string

var superclasses = sync.OnceValue(func() map[string]string {
	all := map[string]string{"NSObject": "", "NSProxy": ""}
	for line := range strings.Lines(table) {
		names := strings.Fields(line)
		for _, name := range names[1:] {
			all[name] = names[0]
		}
	}
	return all
})

// Superclass gives the superclass of a system class, or "" for a root. The
// ancestors of a known class are known too.
func Superclass(class string) (super string, known bool) {
	super, known = superclasses()[class]
	return super, known
}
