package explain

import (
	"slices"

	"github.com/objc/objc"
)

// mapImage adds an image to the page's list of the program, at this step.
func (p *replay) mapImage(image *objc.Image, system bool) int {
	p.images[image] = len(p.Images)
	p.Images = append(p.Images, &runImage{span: span{From: p.step}, Name: clip(image.Name), System: system, def: image})
	return p.images[image]
}

// listContents fills in each image's classes and categories, once every class
// has its index. The classes that were made at run time follow as one more image.
func (p *replay) listContents() {
	type key struct {
		image *objc.Image // nil for whichever class holds the name
		name  string
	}
	index := map[key]int{}
	pairs := &runImage{Name: "made at run time"}
	for i, c := range slices.Backward(p.Classes) {
		index[key{nil, c.class.Name()}] = i
		if image := c.class.Image(); image != nil {
			index[key{image, c.class.Name()}] = i
		} else {
			pairs.Classes = append(pairs.Classes, i)
		}
	}
	for _, image := range p.Images {
		for _, def := range image.def.Classes {
			if i, kept := index[key{image.def, def.Name}]; kept {
				image.Classes, p.Classes[i].System = append(image.Classes, i), image.System
			}
		}
		for _, def := range image.def.Categories {
			class := none
			for _, supplier := range []*objc.Image{nil, image.def, image.def.Binds[def.Class]} {
				if i, known := index[key{supplier, def.Class}]; known && (supplier != nil || class == none) {
					class = i
				}
			}
			load := def.Load != nil || slices.ContainsFunc(def.ClassMethods, func(m objc.MethodDef) bool { return m.Name() == objc.SelLoad.Name() })
			image.Categories = append(image.Categories, runCategory{clip(def.Class + "(" + def.Name + ")"), class, load})
		}
	}
	if pairs.Classes != nil {
		slices.Reverse(pairs.Classes)
		p.Images = append(p.Images, pairs)
	}
}
