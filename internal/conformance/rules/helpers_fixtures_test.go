package rules_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/objc/objc"
)

type (
	classes    = []objc.ClassDef
	category   = objc.CategoryDef
	methods    = []objc.MethodDef
	properties = []objc.PropertyDef
	protocols  = []objc.ProtocolDef
	selectors  = []objc.Selector
	names      = []string
)

// These structs are layouts.
type (
	Animal struct {
		objc.Object
		Name string
	}
	Dog struct {
		Animal
		Tricks int
	}
	Friendly struct {
		Dog
		Friend *Friendly
		others []objc.ID
		Wait   time.Duration
	}
	Titled struct{ Animal }
	Stone  struct {
		objc.Object
		Weight float64
	}
)

func (x *Titled) String() string { return "Sir " + x.Name }

// These have the methods of an object, but do not start with its header.
type (
	embedsSecond struct {
		First *int
		objc.Object
	}
	embedsPointer struct{ *objc.Object }
	wrapsValue    struct {
		N int
		*Animal
	}
)

// A node is a foreign owner: a struct that knows nothing of the runtime.
// A node is a foreign owner, and so is its first field.
type node struct {
	span [4]int64
	Next *node
}

var (
	speak = objc.NewSel0[string]("speak")
	other = objc.NewSel0[string]("other")
	add   = objc.NewSel2[int, int, int]("add:to:")

	label  = objc.NewKey[string]("label", objc.RetainNonatomic)
	friend = objc.NewKey[*Animal]("friend", objc.RetainNonatomic)
)

// says defines a method, for an instance or a class, that returns answer.
func says(sel objc.Sel0[string], answer string) objc.MethodDef {
	return sel.Impl(func(*objc.Object) string { return answer })
}

// speaks returns a method list in which "speak" returns answer.
func speaks(answer string) methods { return methods{says(speak, answer)} }

func nothing(*objc.Class) {}

func image(name string, cs classes, cats ...category) *objc.Image {
	return &objc.Image{Name: name, Classes: cs, Categories: cats}
}

// family has the lazy classes Super and Sub.
var family = image("family", classes{
	{Name: "Super", Methods: speaks("Super")},
	{Name: "Sub", Super: "Super"},
})

// tree has Leaf below Mid below Base, and Sibling below Base. Base alone has
// speak, for instances and for the class.
func tree(t *testing.T) *world {
	return launch(t).define(
		objc.ClassDef{Name: "Base", Methods: methods{says(speak, "base")}, ClassMethods: methods{says(speak, "+base")}},
		objc.ClassDef{Name: "Mid", Super: "Base"},
		objc.ClassDef{Name: "Leaf", Super: "Mid"},
		objc.ClassDef{Name: "Sibling", Super: "Base"})
}

// zoo has a class for each struct. An Animal notes its dealloc in the journal,
// and answers copy with another whose name has a prime.
func zoo(t *testing.T) *world {
	w := launch(t)
	return w.define(
		objc.ClassDef{Name: "Animal", Layout: objc.LayoutOf[Animal](), Methods: methods{
			speak.Impl(func(a *Animal) string { return a.Name }),
			objc.SelCopy.Impl(func(a *Animal) *objc.Object { return &w.animal(a.Name + "'").Object }),
			objc.SelDealloc.Impl(func(a *Animal) { w.notef("dealloc %s", a.Name) }),
		}},
		objc.ClassDef{Name: "Dog", Super: "Animal", Layout: objc.LayoutOf[Dog](), Methods: methods{
			other.Impl(func(d *Dog) string { return fmt.Sprint(d.Tricks, " tricks") }),
		}},
		objc.ClassDef{Name: "Stone", Layout: objc.LayoutOf[Stone](), Methods: methods{
			speak.Impl(func(s *Stone) string { return fmt.Sprint(s.Weight, " kg") }),
		}})
}
