package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objc/objc"
)

func faultyClass(defs ...objc.ClassDef) *objc.Image { return image("bad", defs) }

func faultyProtocol(defs ...objc.ProtocolDef) *objc.Image {
	return &objc.Image{Name: "bad", Protocols: defs}
}

// faulty has one image for each kind of fault, against a runtime that has
// loaded family. No two define the same name.
var faulty = []struct {
	image *objc.Image
	cause error
	text  string
}{
	{nil, objc.ErrInvalid, "an image is nil"},
	{family, objc.ErrExists, `image "family" is already loaded`},
	{faultyClass(objc.ClassDef{}), objc.ErrInvalid, "has no name"},
	{faultyClass(objc.ClassDef{Name: "Sub"}), objc.ErrExists, "Sub: the name is taken"},
	{faultyClass(objc.ClassDef{Name: "A", Super: "Supper"}, objc.ClassDef{Name: "A2", Super: "A"}), objc.ErrNotFound, `A: unknown superclass "Supper"`},
	{faultyClass(objc.ClassDef{Name: "B", Super: "B"}), objc.ErrCycle, "B: inherits from itself"},
	{faultyClass(objc.ClassDef{Name: "C", Super: "C2"}, objc.ClassDef{Name: "C2", Super: "C"}), objc.ErrCycle, "C: inherits from itself, through C2"},
	{faultyClass(objc.ClassDef{Name: "D", Root: true, Super: "Super"}), objc.ErrInvalid, "D: is a root"},
	{faultyClass(objc.ClassDef{Name: "E", Layout: objc.LayoutOf[int]()}), objc.ErrLayout, "int is not a struct"},
	{faultyClass(objc.ClassDef{Name: "F", Layout: objc.LayoutOf[embedsSecond]()}), objc.ErrLayout, "embedsSecond must embed"},
	{faultyClass(objc.ClassDef{Name: "G", Layout: objc.LayoutOf[embedsPointer]()}), objc.ErrLayout, "by pointer"},
	{faultyClass(objc.ClassDef{Name: "H", Layout: objc.LayoutOf[objc.Class]()}), objc.ErrLayout, "starts with objc.Class"},
	{
		faultyClass(objc.ClassDef{Name: "I", Layout: objc.LayoutOf[Dog]()}, objc.ClassDef{Name: "I2", Super: "I", Layout: objc.LayoutOf[Animal]()}),
		objc.ErrLayout, "the struct of its superclass I",
	},
	{faultyClass(objc.ClassDef{Name: "J", Methods: methods{{}}}), objc.ErrInvalid, "J: a method has no selector"},
	{faultyClass(objc.ClassDef{Name: "K", Methods: methods{speak.Impl(nil)}}), objc.ErrInvalid, "-[K speak]: the function is nil"},
	{faultyClass(objc.ClassDef{Name: "L", Methods: methods{speak.Impl(func(*objc.Object) int { return 0 })}}), objc.ErrSignature, "-[L speak]"},
	{faultyClass(objc.ClassDef{Name: "M", Methods: methods{speak.Impl(func(*Dog) string { return "" })}}), objc.ErrLayout, "-[M speak]"},
	{faultyClass(objc.ClassDef{Name: "N", ClassMethods: methods{says(objc.NewSel0[string]("load"), "")}}), objc.ErrSignature, "+[N load]"},
	{faultyClass(objc.ClassDef{Name: "O", Properties: properties{{}}}), objc.ErrInvalid, "O: a property has no name"},
	{faultyClass(objc.ClassDef{Name: "Q", Protocols: names{"Missing"}}), objc.ErrNotFound, `Q: unknown protocol "Missing"`},
	{image("bad", nil, category{Class: "Missing", Name: "R"}), objc.ErrNotFound, `category R: unknown class "Missing"`},
	{image("bad", nil, category{Class: "Sub", Name: "S", ClassMethods: methods{speak.Impl(func(*Dog) string { return "" })}}), objc.ErrLayout, "category S: +[Sub speak]"},
	{faultyProtocol(objc.ProtocolDef{}), objc.ErrInvalid, "a protocol has no name"},
	{faultyProtocol(objc.ProtocolDef{Name: "T", Optional: selectors{nil}}), objc.ErrInvalid, "protocol T: a method has no selector"},
	{faultyProtocol(objc.ProtocolDef{Name: "U", Protocols: names{"Missing"}}), objc.ErrNotFound, `protocol U: unknown protocol "Missing"`},
	{faultyProtocol(objc.ProtocolDef{Name: "W", ClassProperties: properties{{}}}), objc.ErrInvalid, "image bad: protocol W: a property has no name"},
	{faultyProtocol(objc.ProtocolDef{Name: "V", Protocols: names{"V"}}), objc.ErrCycle, "protocol V incorporates itself"},
}

func TestRefusedLoadChangesNothing(t *testing.T) {
	var ran journal
	sound := image("sound", classes{{Name: "Sound", Super: "Sub", Load: ran.receiver}},
		category{Class: "Super", Methods: speaks("sound")}, category{Class: "Sub", Load: ran.receiver})
	sound.Protocols = protocols{{Name: "Sound"}}
	w := launch(t, family)
	require.Equal(t, "Super", speak.Send(instance(w.Class("Super"))))
	before, events := w.snapshot(), w.events()

	for _, tc := range faulty {
		all := faults(t, w.Load(sound, tc.image))
		assert.Len(t, all, 1, tc.text)
		assert.ErrorIs(t, all[0], tc.cause)
		assert.ErrorContains(t, all[0], tc.text)
		assert.Equal(t, before, w.snapshot(), tc.text)
	}
	events.expect(t)
	ran.expect(t)

	require.NoError(t, w.Load(sound))
	ran.expect(t, "Sound", "Sub")
}

func TestRefusedLoadReportsEveryFault(t *testing.T) {
	var images []*objc.Image
	for _, tc := range faulty {
		images = append(images, tc.image)
	}
	err := launch(t, family).Load(images...)
	assert.Len(t, faults(t, err), len(faulty))
	for _, tc := range faulty {
		assert.ErrorContains(t, err, tc.text)
	}
}

func TestLoadReportsEveryFaultOfOneClass(t *testing.T) {
	err := launch(t, family).Load(faultyClass(objc.ClassDef{
		Name: "A", Super: "Supper", Methods: methods{speak.Impl(42)}, ClassMethods: methods{other.Impl(nil)}, Protocols: names{"Missing"},
	}))
	assert.Equal(t, names{"A ", "A speak", "A ", "A other"}, each(faults(t, err), func(e *objc.Error) string { return e.Class + " " + e.Selector }))
	assert.ErrorContains(t, err, `image bad: A: unknown superclass "Supper" (did you mean "Super"?)`)
}

func TestLoadReportsEveryProtocolCycle(t *testing.T) {
	err := launch(t).Load(&objc.Image{Protocols: protocols{{Name: "P", Protocols: names{"P"}}, {Name: "Q", Protocols: names{"Q"}}}})
	assert.Len(t, faults(t, err), 2)
}

func TestLoadRefusesOneImageTwiceInABatch(t *testing.T) {
	assert.ErrorIs(t, launch(t).Load(protocolP, protocolP), objc.ErrExists)
}
