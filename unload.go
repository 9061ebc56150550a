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
			return errorf(ErrNotFound, "image %q is not loaded", def.Name)
		default:
			leaving = append(leaving, image)
		}
	}
	if err := rt.checkUnused(leaving); err != nil {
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

func (rt *Runtime) checkUnused(images []*loadedImage) error {
	leaving := map[*loadedImage]bool{}
	leavingSubclasses := map[*Class]int32{}
	for _, image := range images {
		leaving[image] = true
		for _, c := range image.classes {
			leavingSubclasses[c.super()]++
		}
	}
	var faults []error
	for _, image := range images {
		for _, c := range image.classes {
			// Naming a subclass reads every class, so stop after the first few.
			if err := c.checkUnused(leaving, leavingSubclasses[c]); err != nil {
				if faults = append(faults, err); len(faults) == 10 {
					return errors.Join(faults...)
				}
			}
		}
	}
	return errors.Join(faults...)
}

// checkUnused names something that builds on c and is not leaving with it.
func (c *Class) checkUnused(leaving map[*loadedImage]bool, leavingSubclasses int32) error {
	for _, cat := range c.def.categories {
		if !leaving[cat.image] {
			return c.errorf(ErrInUse, "category %v of image %s still builds on it", cat, cat.image.def.Name)
		}
	}
	if c.def.subclasses > leavingSubclasses {
		for _, sub := range c.rt.sortedClasses() {
			if sub.super() == c && !leaving[sub.ro.image] {
				return c.errorf(ErrInUse, "%v, %s, still inherits from it", sub, sub.provenance())
			}
		}
	}
	return nil
}
