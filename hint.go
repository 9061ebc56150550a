package objc

import (
	"fmt"
	"iter"

	"github.com/objc/objc/internal/spell"
)

// Guesses at what was meant, for error messages.

// A hint is worked out when its error is made, whether or not anyone reads it.
// These limits keep that within microseconds.
const (
	maxHintMethods = 1024
	maxHintClasses = 128
)

func didYouMean(name string, known iter.Seq[string]) string {
	if nearest := spell.Nearest(name, known); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return ""
}

// noSuchMethod runs under the lock.
func (c *Class) noSuchMethod(sel *selector, text string) *Error {
	return c.methodErrorf(sel.name, ErrUnrecognized, text).withHint(c.hintForMissing(sel))
}

func (c *Class) hintForMissing(sel *selector) string {
	if sel.key() != 0 && c.listedMethod(sel) == nil {
		otherSide := c.nonMeta
		if !c.meta {
			otherSide = c.class()
		}
		if m := otherSide.listedMethod(sel); m != nil {
			return "but there is " + m.String()
		}
		if k := c.likelySuperclass(sel); k != nil {
			return fmt.Sprintf("%v has it, but %s does not inherit from %[1]v", k, c.ro.name)
		}
	}
	return didYouMean(sel.name, func(yield func(string) bool) {
		seen := 0
		for k := c; k != nil; k = k.super() {
			for _, l := range methodLists.of(k) {
				for i := range l.entries {
					if seen++; seen > maxHintMethods || !l.removed(i) && !yield(l.entries[i].sel.name) {
						return
					}
				}
			}
		}
	})
}

// likelySuperclass returns the oldest class that has the method and whose struct fits c's.
func (c *Class) likelySuperclass(sel *selector) (oldest *Class) {
	if len(c.rt.classes) > maxHintClasses {
		return nil
	}
	for k := range c.rt.classes {
		s := k.ro.layout.shape
		if c.ro.layout.shape.extends(s) && (s != objectLayout.shape || k.ro.name == rootName) &&
			(oldest == nil || k.def.serial < oldest.def.serial) && k.ownMethod(sel) != nil {
			oldest = k
		}
	}
	return oldest
}

// hintForReceiver says why a function's receiver may not be c's struct.
func (c *Class) hintForReceiver(receiver *shape) string {
	switch s := c.ro.layout.shape; {
	case receiver == classShape:
		return "a class method goes in ClassMethods, or on the Metaclass"
	case !c.meta && receiver.extends(s):
		return "the class may lack a Layout"
	}
	return ""
}
