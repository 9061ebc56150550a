package rules_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

// linked makes an image of each entry, such as "App:A,^B,~C": App links A, then B
// upward, then C with delay-init. Each has a class Logger, a category on Super
// that answers with the image's name, and a +load that records it.
func linked(ran *journal, entries string) (images []*objc.Image) {
	byName := map[string]*objc.Image{}
	for entry := range strings.FieldsSeq(entries) {
		name, _, _ := strings.Cut(entry, ":")
		byName[name] = image(name, classes{{Name: "Logger", AllowDuplicate: true, Load: ran.notes(name)}}, category{Class: "Super", Methods: speaks(name)})
		images = append(images, byName[name])
	}
	for entry := range strings.FieldsSeq(entries) {
		name, links, _ := strings.Cut(entry, ":")
		for link := range strings.FieldsFuncSeq(links, func(r rune) bool { return r == ',' }) {
			byName[name].Links = append(byName[name].Links, objc.Library{
				Image: byName[strings.TrimLeft(link, "^~")], Upward: link[0] == '^', Delayed: link[0] == '~',
			})
		}
	}
	return images
}

func TestIMG02_H38_H39_MappingAndLoadingHaveTheirOwnOrders(t *testing.T) {
	for name, row := range map[string]struct{ images, mapped, loaded string }{
		"siblings":                     {"App:A,B A B", "B A App", "A B App"},
		"given in another order":       {"B A App:A,B", "B A App", "A B App"},
		"level by level":               {"App:A,B A:C B:D C:E D E", "D E C B A App", "E C A D B App"},
		"a library before its user":    {"App:A,B A B:A", "B A App", "A B App"},
		"a library after its user":     {"App:A,B A:B B", "B A App", "B A App"},
		"upward":                       {"Lib App:^Lib", "Lib App", "App Lib"},
		"upward, back to the user":     {"B:^A A:B", "B A", "B A"},
		"upward twice":                 {"App:^A,C A:^B B C", "B C A App", "C App A B"},
		"delayed, but needed":          {"App:~A,B,C A B C:A", "C B A App", "A B C App"},
		"delayed":                      {"A App:~A,B B", "B App A", "B App A"},
		"through a delayed library":    {"App:~A,B,C A:C B C", "C B App A", "C B App A"},
		"a delayed library's own":      {"App:~A A:B B", "App B A", "App B A"},
		"a cycle":                      {"C A:B,C B:A", "C B A", "B C A"},
		"a plug-in":                    {"App:A Plug:A,B A B", "A App B Plug", "A App B Plug"},
		"silent images stay in place":  {"X App:A,B A B Y", "X B A App Y", "X A B App Y"},
		"links to itself and nowhere":  {"A:A,Absent B", "A B", "A B"},
		"a library that is linked too": {"App:A,A A", "A App", "A App"},
	} {
		t.Run(name, func(t *testing.T) {
			var ran journal
			w := launch(t, family)
			require.NoError(t, w.Load(linked(&ran, row.images)...))
			mapped := strings.Fields(row.mapped)
			assert.Equal(t, mapped, w.snapshot().Images[2:])
			ran.expect(t, strings.Fields(row.loaded)...)
			assert.Equal(t, mapped[len(mapped)-1], speak.Send(instance(w.Class("Super"))), "the last mapped has the category")
			assert.Equal(t, mapped[0], w.Class("Logger").Image().Name, "the first mapped has the name")
		})
	}
}

func TestIMG02_ANestedLoadFollowsLinksToo(t *testing.T) {
	var ran journal
	w := launch(t, family)
	require.NoError(t, w.Load(image("opener", classes{{Name: "Opener", Load: func(*objc.Class) {
		assert.NoError(t, w.Load(linked(&ran, "Plug:A,B A B")...))
	}}})))
	ran.expect(t, "A", "B", "Plug")
	assert.Equal(t, "B", w.Class("Logger").Image().Name)
}

func TestIMG02_LinksHideNoFault(t *testing.T) {
	images := linked(new(journal), "App:A A")
	w := launch(t, family)
	assert.ErrorIs(t, w.Load(images[0], nil, images[1]), objc.ErrInvalid)
	assert.ErrorIs(t, w.Load(images[0], images[1], images[0]), objc.ErrExists)
	assert.Len(t, w.snapshot().Images, 2)
}

func TestIMG02_EveryImageIsInOneGroupWhateverTheLinks(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 38))
	for range 2000 {
		images := make([]*objc.Image, 1+random.IntN(7))
		for i := range images {
			images[i] = &objc.Image{Name: string(rune('A' + i))}
		}
		for range random.IntN(12) {
			from, to := images[random.IntN(len(images))], images[random.IntN(len(images))]
			from.Links = append(from.Links, objc.Library{Image: to, Upward: random.IntN(4) == 0, Delayed: random.IntN(4) == 0})
		}
		sorted := func(images []*objc.Image) []string {
			return slices.Sorted(slices.Values(each(images, func(i *objc.Image) string { return i.Name })))
		}
		var all []*objc.Image
		for _, group := range objc.LoadGroups(images...) {
			require.Equal(t, sorted(group.Listed), sorted(group.Loaded))
			all = append(all, group.Listed...)
		}
		require.Equal(t, sorted(images), sorted(all))
	}
}
