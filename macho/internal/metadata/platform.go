package metadata

import (
	"strings"

	"github.com/blacktop/go-macho/types"
)

// platforms has the names that an .xcframework uses, by their number in
// LC_BUILD_VERSION.
var platforms = []string{
	1: "macos", 2: "ios", 3: "tvos", 4: "watchos", 6: "ios-maccatalyst",
	7: "ios-simulator", 8: "tvos-simulator", 9: "watchos-simulator", 11: "xros", 12: "xros-simulator",
}

// olderPlatforms are the commands that came before LC_BUILD_VERSION.
var olderPlatforms = map[types.LoadCmd]string{
	types.LC_VERSION_MIN_MACOSX: "macos", types.LC_VERSION_MIN_IPHONEOS: "ios",
	types.LC_VERSION_MIN_TVOS: "tvos", types.LC_VERSION_MIN_WATCHOS: "watchos",
}

// CommandsEnd tells from the head of a slice how much of it [Describe] needs.
func CommandsEnd(head []byte) int64 {
	if len(head) < types.FileHeaderSize64 {
		return 0
	}
	return types.FileHeaderSize64 + int64(min(le.Uint32(head[20:]), maxCommandBytes))
}

// Describe tells what a slice is built for, and whether it is an object file. It
// gives no platform if it finds none, and leaves any fault for [Parse] to report.
func Describe(head []byte) (platform string, object bool) {
	r := &reader{input: InMemory(head)}
	for kind, c := range r.commands() {
		r.readPlatform(kind, c)
	}
	return r.file.Platform, r.file.Object
}

// readPlatform keeps the first that a command gives. A library for both the Mac
// and Catalyst has two.
func (r *reader) readPlatform(kind types.LoadCmd, c []byte) {
	switch platform := &r.file.Platform; {
	case *platform != "":
	case kind == types.LC_BUILD_VERSION && le.Uint32(c[8:]) < uint32(len(platforms)):
		*platform = platforms[le.Uint32(c[8:])]
	default:
		if *platform = olderPlatforms[kind]; *platform != "" && *platform != "macos" && isIntel(r.arch) {
			*platform += "-simulator" // no device has such a processor
		}
	}
}

func isIntel(arch string) bool { return strings.HasPrefix(arch, "x86_64") }
