package main

import (
	"slices"

	"github.com/objc/objc"
	"github.com/objc/objc/explain"
	"github.com/objc/objc/macho"
)

// A timing tells how much of the order of loading the files settle. An executable
// settles it for all that it links. Without one, the app that is yet to link the
// libraries will.
type timing struct {
	binaries []macho.Binary // bar static code, which is in the app in the order given
	group    map[string]int // by the image's name in reports
	launch   int            // the executable's group, or -1
}

func (a *app) timing() timing {
	t := timing{group: map[string]int{}, launch: -1}
	var images []*objc.Image
	for _, b := range a.Binaries {
		if !b.Static {
			t.binaries, images = append(t.binaries, b), append(images, b.Image)
		}
	}
	for i, group := range objc.LoadGroups(images...) {
		for _, image := range group.Listed {
			t.group[explain.Escape(image.Name)] = i
		}
	}
	if i := slices.IndexFunc(t.binaries, func(b macho.Binary) bool { return b.Executable }); i >= 0 {
		t.launch = t.group[explain.Escape(t.binaries[i].Image.Name)]
	}
	return t
}

func (t timing) isLate(image string) bool {
	group, isBinary := t.group[image]
	return isBinary && t.launch >= 0 && group != t.launch
}

// late names the binaries that the executable does not bring in at launch.
func (t timing) late() (names []string) {
	for _, b := range t.binaries {
		if name := explain.Escape(b.Image.Name); t.isLate(name) {
			names = append(names, name)
		}
	}
	return names
}

// settles reports whether the images are mapped in one order whatever the app does.
func (t timing) settles(images []string) bool {
	first := ""
	for _, image := range images {
		switch group, isBinary := t.group[image]; {
		case !isBinary || group == t.launch || image == first:
		case first == "":
			first = image
		case t.launch < 0 || group != t.group[first]:
			return false
		}
	}
	return true
}

// rivals gives the images of the sources whose order matters. A category hides
// the class's own method in any order.
func rivals(sources []explain.Source) (images []string) {
	for _, s := range sources {
		if s.Origin == objc.OriginCategory.String() {
			images = append(images, s.Image)
		}
	}
	return images
}

const unsettled = "depends on the order in which an app links or opens the libraries; " +
	"of two that it links, the first has the winning category and the last keeps a class name"
