package macho

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// swiftRoot is the root of the Swift classes that do not descend from NSObject.
const swiftRoot = "Swift._SwiftObject"

// swiftLibraries are the parts of Swift's runtime that Xcode has copied into apps.
// A library of someone else's can start with "libswift" too.
var swiftLibraries = strings.Fields(`
	ARKit AVFoundation Accelerate AppKit AssetsLibrary CallKit CloudKit CompatibilitySpan Contacts Core CoreAudio
	CoreData CoreFoundation CoreGraphics CoreImage CoreLocation CoreMIDI CoreMedia CryptoTokenKit Darwin
	DataDetection Dispatch FileProvider Foundation GLKit GameplayKit HomeKit IOKit Intents MapKit MediaPlayer Metal
	MetalKit ModelIO NaturalLanguage Network OSLog ObjectiveC OpenCL Photos QuartzCore RemoteMirror SafariServices
	SceneKit SpriteKit SwiftOnoneSupport UIKit UniformTypeIdentifiers Vision WatchKit WebKit XCTest XPC os simd
	_Concurrency _Differentiation _RegexParser _StringProcessing`)

func isSwiftRuntime(file string) bool {
	name, ok := strings.CutPrefix(file, "libswift")
	name, isDylib := strings.CutSuffix(name, ".dylib")
	return ok && isDylib && slices.Contains(swiftLibraries, name)
}

func isSwiftSymbol(symbol string) bool {
	return strings.HasPrefix(symbol, "_$s") || strings.HasPrefix(symbol, "_OBJC_CLASS_$__Tt")
}

// demangle gives "Module.Class" for a top-level Swift class, as class_getName
// does, and leaves any other name as it is.
func demangle(name string) string { return cmp.Or(qualified(name, "_TtC", ""), name) }

// symbolClass gives the name of the class that an imported symbol stands for.
func symbolClass(symbol string) string {
	if name, ok := strings.CutPrefix(symbol, "_OBJC_CLASS_$_"); ok && name != "" {
		return demangle(name)
	}
	// Swift's own symbols for a class's metadata, its stub and its descriptor.
	return cmp.Or(qualified(symbol, "_$s", "CN"), qualified(symbol, "_$s", "CMs"), descriptorClass(symbol), symbol)
}

// qualified decodes a module and a class between prefix and suffix, or gives "".
func qualified(mangled, prefix, suffix string) string {
	rest, ok := strings.CutPrefix(mangled, prefix)
	if !ok {
		return ""
	}
	module := "Swift"
	if rest, ok = strings.CutPrefix(rest, "s"); !ok {
		module, rest = identifier(rest)
	}
	class, rest := identifier(rest)
	if module == "" || class == "" || rest != suffix {
		return ""
	}
	return module + "." + class
}

// identifier cuts off a name that follows its length. A leading zero marks a
// compressed name, which is left alone.
func identifier(s string) (name, rest string) {
	rest = strings.TrimLeft(s, "0123456789")
	length, err := strconv.Atoi(s[:len(s)-len(rest)])
	if err != nil || s[0] == '0' || length > len(rest) {
		return "", s
	}
	return rest[:length], rest[length:]
}

// descriptorClass decodes the symbol of a top-level class's descriptor, whose name
// may borrow words from its module's: 15ExpoModulesCore0A4View has ExpoView.
func descriptorClass(symbol string) string {
	rest, ok := strings.CutPrefix(symbol, "_$s")
	module, rest := identifier(rest)
	rest, compressed := strings.CutPrefix(rest, "0")
	if !ok || !compressed {
		return qualified(symbol, "_$s", "CMn")
	}
	words, class := swiftWord.FindAllString(module, -1), ""
	// Letters stand for earlier words, and a capital is the last of them. Text
	// follows each run of letters, or a zero if the name ends there.
	for last := false; ; {
		for ; !last && rest != "" && rest[0] > '9'; rest = rest[1:] {
			i := int(rest[0]|0x20) - 'a'
			if i < 0 || i >= len(words) {
				return ""
			}
			class, last = class+words[i], rest[0] < 'a'
		}
		text, after := identifier(rest)
		if text == "" {
			rest, last = strings.TrimPrefix(rest, "0"), true
		} else {
			class, words, rest = class+text, append(words, swiftWord.FindAllString(text, -1)...), after
		}
		if last {
			break
		}
	}
	if module == "" || class == "" || rest != "CMn" {
		return ""
	}
	return module + "." + class
}

// A word has two characters or more, and ends before "_" or a new capital.
var swiftWord = regexp.MustCompile(`[A-Z]{2,}[a-z0-9]*|[A-Za-z][a-z0-9]+`)
