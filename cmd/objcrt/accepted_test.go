package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func TestSavedReportIsAcceptedHoweverItWasSaved(t *testing.T) {
	saved := objcrt("conflicts", demo).stdout
	crlf := strings.ReplaceAll(saved, "\n", "\r\n")
	powerShell, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	require.NoError(t, err)
	for name, content := range map[string]string{
		"as printed":      saved,
		"CRLF":            crlf,
		"CR":              strings.ReplaceAll(saved, "\n", "\r"),
		"BOM":             "\ufeff" + saved,
		"UTF-16":          powerShell,
		"blanks":          strings.ReplaceAll(strings.ReplaceAll(saved, " ", "  "), "\n", " \t\n\n\t"),
		"no last newline": strings.TrimSpace(saved),
		"comments":        "#reviewed\n" + strings.ReplaceAll(saved, "\n", " # on purpose\n  # more\n"),
		"sorted":          strings.Join(slices.Sorted(strings.Lines(saved)), ""),
		"twice":           saved + saved,
		"H45 ticket":      strings.ReplaceAll(saved, "\n", " #T-12\n"),
		"H45 emoji":       strings.ReplaceAll(saved, "\n", " #👩\u200d💻 caf\xe9\n"),
		"H45 joined":      "\ufeff\ufeff" + trimmedClash + "\ufeff" + strings.TrimSpace(saveClash) + "\ufeff" + saved,
	} {
		got := objcrt("conflicts", demo, "--accept", write(t, "accepted", content))
		assert.Equal(t, outcome{"", demoNotes + "objcrt: no new clashes, 4 accepted\n", exitOK}, got, name)
	}
}

func TestOnlyNewClashesFail(t *testing.T) {
	first, second := write(t, "first", trimmedClash+demoShadows), write(t, "second", mergedClash)
	assert.Equal(t, outcome{saveClash + loggerClash, demoNotes + "objcrt: 2 new clashes, 2 accepted\n", exitClashes},
		objcrt("conflicts", demo, "--accept", first, "--accept", second).findings())
	assert.Equal(t, outcome{demoConflicts, demoNotes + "objcrt: 4 new clashes, 0 accepted\n", exitClashes},
		objcrt("conflicts", demo, "--accept", write(t, "empty", "")))
}

func TestShadowAloneDoesNotFail(t *testing.T) {
	got := objcrt("conflicts", demo, "--accept", write(t, "accepted", trimmedClash+saveClash+mergedClash+loggerClash))
	assert.Equal(t, outcome{demoShadows, demoNotes + "objcrt: no new clashes, 4 accepted\n", exitOK}, got)
}

func TestAcceptedClashThatChanges(t *testing.T) {
	const (
		subject = "-[Store save]: "
		late    = "objcrt: not loaded at launch, so shown as if opened later: plugin.bundle\n"
		plugin  = "Store(Plugin) in plugin.bundle"
		now     = subject + plugin + " hides Store(Tracking) in Analytics, Store in Core\n"
	)
	for name, c := range map[string]struct {
		accepted string
		isNew    bool
	}{
		"unchanged":        {now, false},
		"losers reordered": {subject + plugin + " hides Store in Core, Store(Tracking) in Analytics\n", false},
		"a loser gone":     {subject + plugin + " hides Store(Old) in Old, Store(Tracking) in Analytics, Store in Core\n", false},
		"a new loser":      {subject + plugin + " hides Store in Core\n", true},
		"a new winner":     {saveClash, true},
		"winner and loser": {subject + "Store(Tracking) in Analytics hides " + plugin + ", Store in Core\n", true},
		"a class method":   {"+" + now[1:], true},
	} {
		path := write(t, "accepted", strings.Replace(demoConflicts, saveClash, c.accepted, 1))
		want := outcome{"", "objcrt: no new clashes, 4 accepted\n", exitOK}
		if c.isNew {
			want = outcome{now, "objcrt: " + path + ":4: stale, matches nothing now: " + c.accepted + "objcrt: 1 new clash, 3 accepted\n", exitClashes}
		}
		want.stderr = strings.Replace(demoNotes, "3 images (arm64)\n", "4 images (arm64)\n"+late, 1) + want.stderr
		assert.Equal(t, want, objcrt("conflicts", demo, bin("plugin.bundle"), "--accept", path).findings(), name)
	}
}

func TestOneMoreMergedDuplicateIsNew(t *testing.T) {
	var accepted acceptedList
	require.NoError(t, accepted.read(write(t, "accepted", mergedClash)))
	assert.True(t, accepted.covers(mergedClash))
	assert.False(t, accepted.covers(strings.Replace(mergedClash, "hides", "hides Cache in Core,", 1)))
}

func TestStaleEntryIsMentionedAndDoesNotFail(t *testing.T) {
	const gone = "class Old: the one in A hides the one in B\n"
	path := write(t, "accepted", gone+demoConflicts)
	notes := demoNotes + "objcrt: " + path + ":1: stale, matches nothing now: " + gone + "objcrt: no new clashes, 4 accepted\n"
	assert.Equal(t, outcome{"", notes, exitOK}, objcrt("conflicts", demo, "--accept", path))
}

func TestNamesWithSeparatorsAreAccepted(t *testing.T) {
	for _, name := range []string{"Tea,  Biscuits #2", "It hides é", "#1", "C # D"} {
		file := write(t, name, contents(t, bin("order.dylib")))
		saved := objcrt("conflicts", file)
		require.Equal(t, exitClashes, saved.status)
		assert.Equal(t, exitOK, objcrt("conflicts", file, "--accept", write(t, "accepted", saved.stdout)).status, name)
	}
}

func TestBadAcceptedFile(t *testing.T) {
	const malformed = ": want a line that objcrt conflicts printed, or a # comment, not "
	const encoding = ": an unprintable character, or an encoding other than UTF-8"
	for content, message := range map[string]string{
		"# fine\n\n-[Store save]\n":                ":3" + malformed + `"-[Store save]"`,
		saveClash + "Store: one hides another\n":   ":2" + malformed + `"Store: one hides another"`,
		"-[Store save]: Store in Core hides\n":     ":1" + malformed + `"-[Store save]: Store in Core hides"`,
		objcrt("conflicts", "--json", demo).stdout: ":1" + malformed + `"{"`,
		saveClash + "class A\x00\n":                ":2" + encoding,
		"-\x00[\x00S\x00":                          ":1" + encoding,
		strings.ReplaceAll(saveClash, "a", "\xe4"): ":1" + encoding,
	} {
		path := write(t, "accepted", content)
		assertRefusal(t, path+message, "conflicts", demo, "--accept", path)
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("# more\r\n" + saveClash)
	require.NoError(t, err)
	path := write(t, "accepted", mergedClash+loggerClash+utf16)
	assertRefusal(t, path+":3: UTF-16 follows UTF-8 here, as PowerShell's >> leaves it; save the file in one encoding", "conflicts", demo, "--accept", path)
	path = write(t, "accepted", utf16+mergedClash)
	assertRefusal(t, path+":3: UTF-8 follows UTF-16 here; save the file in one encoding", "conflicts", demo, "--accept", path)

	huge := write(t, "huge", make([]byte, maxAcceptedSize+1))
	assertRefusal(t, huge+": too large: a file of accepted clashes may have 64 MiB", "conflicts", demo, "--accept", huge)

	got := objcrt("conflicts", demo, "--accept", "absent.txt")
	assert.Equal(t, exitError, got.status)
	assert.Regexp(t, `^objcrt: absent.txt: [^:\n]+\n$`, got.stderr)
}

// These lines are as the first release wrote them.
func TestSavedLinesKeepTheirMeaning(t *testing.T) {
	const inside = "-[A run]: A(Two) in order.dylib hides A(One) in order.dylib\n"
	assert.Equal(t, exitOK, objcrt("conflicts", bin("order.dylib"), "--accept", write(t, "accepted", inside)).status)

	const stub = "<Swift class at 0x4118 in stub.dylib>"
	unnamed := "-[" + stub + " show]: " + stub + "(Extra) in stub.dylib hides " + stub + " in stub.dylib\n"
	assert.Equal(t, exitOK, objcrt("conflicts", bin("stub.dylib"), "--accept", write(t, "accepted", unnamed)).status)

	const otherWinners = "-[NSString trimmed]: NSString(Analytics) in Analytics hides NSString(Core) in Core\n" +
		"class Logger: the one in Core hides the one in Analytics\n"
	got := objcrt("conflicts", demo, "--accept", write(t, "accepted", otherWinners+saveClash+mergedClash+demoShadows))
	assert.Equal(t, trimmedClash+loggerClash, got.findings().stdout)
	assert.Equal(t, exitClashes, got.status)
}
