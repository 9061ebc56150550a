package objc

import (
	"errors"
	"slices"
)

// Unload removes images that were loaded, and runs no method. Their categories
// are detached, so the methods that those hid answer again, and their classes
// are destroyed, so a message to a surviving instance is an error. Selectors
// and protocols stay.
//
// It is refused, and changes nothing, while a class or category that is not
// being unloaded builds on one of the classes.
func (rt *Runtime) Unload(images ...*Image) error {
	if !rt.valid() {
		return errNoRuntime()
	}
	defer rt.lockLoader()()
	rt.mu.Lock()
	defer rt.unlock()

	var leaving []*loadedImage
	for _, def := range images {
		switch image := rt.images[def]; {
		case def == nil:
			return errorf(ErrInvalid, "an image is nil")
		case def == rootImage:
			return errorf(ErrInUse, "the runtime's own image cannot be unloaded")
		case image == nil || slices.Contains(leaving, image):
			return errorf(ErrNotFound, "image %q is not loaded; images are told apart by address, not by name", def.Name)
		default:
			leaving = append(leaving, image)
		}
	}
	if err := checkUnused(leaving); err != nil {
		return err
	}
	for _, image := range leaving {
		for _, cat := range image.categories {
			rt.unloadCategory(cat)
		}
	}
	for _, image := range leaving {
		for _, c := range image.classes {
			rt.destroyClass(c)
			// Dropped, not released: releasing could run a dealloc.
			c.dropAssociations()
			c.class().dropAssociations()
		}
		image.unloaded = true
		delete(rt.images, image.def)
		rt.record(Event{Kind: EventImageUnloaded, Image: image.def})
	}
	return nil
}

func checkUnused(images []*loadedImage) error {
	leaving := map[*loadedImage]bool{}
	for _, image := range images {
		leaving[image] = true
	}
	var faults []error
	for _, image := range images {
		for _, c := range image.classes {
			faults = append(faults, c.checkUnused(leaving))
		}
	}
	return errors.Join(faults...)
}

// checkUnused names something that builds on c and is not leaving with it.
func (c *Class) checkUnused(leaving map[*loadedImage]bool) error {
	for _, cat := range c.def.categories {
		if !leaving[cat.image] {
			return c.errorf(ErrInUse, "category %v of image %s still builds on it", cat, cat.image.def.Name)
		}
	}
	for _, sub := range c.def.subclasses {
		if !leaving[sub.ro.image] {
			return c.errorf(ErrInUse, "%v, %s, still inherits from it", sub, sub.provenance())
		}
	}
	return nil
}
