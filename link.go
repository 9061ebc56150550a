package objc

import (
	"errors"
	"slices"
)

// A Linker is the static linker's step, which comes before the runtime: from
// several images, as object files, to one. Its zero value links as ld64 does by
// default, with merging on.
type Linker struct {
	// NoMerge keeps every category, as -no_objc_category_merging does.
	NoMerge bool
}

// Link joins images in the order given, and leaves them as they were.
//
// With merging on, a class takes all the categories that are linked with it into
// its own definition, unless two or more of them and it are non-lazy. A merged
// category no longer exists for the runtime: its methods stand in the base list,
// ahead of those that they hide, and its +load becomes the class's.
func (l Linker) Link(name string, images ...*Image) (*Image, error) {
	out := &Image{Name: name}
	var faults []error
	index := map[string]int{} // of each class in out.Classes
	for _, image := range images {
		if image == nil {
			return nil, errorf(ErrInvalid, "an image is nil")
		}
		for _, def := range image.Classes {
			if _, taken := index[def.Name]; taken {
				err := errorf(ErrExists, "link %s: image %s defines the class %s again", name, image.Name, def.Name)
				err.Class = def.Name
				faults = append(faults, err)
			}
			index[def.Name] = len(out.Classes)
			out.Classes = append(out.Classes, def)
		}
		out.Categories = append(out.Categories, image.Categories...)
		out.Protocols = append(out.Protocols, image.Protocols...)
		for class, supplier := range image.Binds {
			if slices.Contains(images, supplier) {
				continue
			}
			if other := out.Binds[class]; other != nil && other != supplier {
				faults = append(faults, errorf(ErrExists, "link %s: the images bind the class %s to different images", name, class))
			}
			if out.Binds == nil {
				out.Binds = map[string]*Image{}
			}
			out.Binds[class] = supplier
		}
	}
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	if !l.NoMerge {
		out.mergeCategories(index)
	}
	return out, nil
}

func (image *Image) mergeCategories(index map[string]int) {
	categories := map[string][]memberDefs{}
	for i := range image.Categories {
		def := &image.Categories[i]
		if _, here := index[def.Class]; here && image.Binds[def.Class] == nil {
			categories[def.Class] = append(categories[def.Class], def.members())
		}
	}
	merged := map[string]bool{}
	for class, defs := range categories {
		merged[class] = image.Classes[index[class]].merge(defs)
	}
	image.Categories = slices.DeleteFunc(image.Categories, func(def CategoryDef) bool { return merged[def.Class] })
}

// merge takes in all of the categories or none, and reports which.
func (d *ClassDef) merge(categories []memberDefs) bool {
	base := d.members()
	nonLazy := 0
	if d.NonLazy || base.hasLoad() {
		nonLazy++
	}
	for _, cat := range categories {
		if cat.hasLoad() {
			nonLazy++
		}
	}
	if nonLazy > 1 {
		return false
	}
	// Methods go last category first, so that the same one wins as at run time.
	// Properties and protocols go first category first. The base ends each list.
	var all memberDefs
	for i, cat := range categories {
		newest := categories[len(categories)-1-i]
		all.Methods, all.ClassMethods = append(all.Methods, newest.Methods...), append(all.ClassMethods, newest.ClassMethods...)
		all.Properties, all.ClassProperties = append(all.Properties, cat.Properties...), append(all.ClassProperties, cat.ClassProperties...)
		all.Protocols = append(all.Protocols, cat.Protocols...)
	}
	all = all.join(base)
	d.Methods, d.ClassMethods, d.Properties, d.ClassProperties, d.Protocols = all.Methods, all.ClassMethods, all.Properties, all.ClassProperties, all.Protocols
	d.Extensions, d.Load, d.Initialize = nil, nil, nil
	return true
}
