package objc

import (
	"fmt"
	"slices"

	"github.com/objc/objc/internal/spell"
)

// Guesses at what was meant, for error messages.

func didYouMean(name string, known []string) string {
	if nearest := spell.Nearest(name, slices.Values(known)); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return ""
}

func (c *Class) noSuchMethod(selector, text string) *Error {
	err := c.methodErrorf(selector, ErrUnrecognized, "%s", text)
	err.hint = func() string { return c.hintForMissing(selector) }
	return err
}

func (c *Class) hintForMissing(selector string) string {
	c.rt.mu.Lock()
	defer c.rt.unlock()
	var names []string
	for k := c; k != nil; k = k.super() {
		for _, l := range methodLists.of(k) {
			names = append(names, l.names()...)
		}
	}
	if sel := selectors.Find(selector); sel != nil && !slices.Contains(names, selector) {
		otherSide := c.nonMeta
		if !c.meta {
			otherSide = c.class()
		}
		if m := otherSide.listedMethod(sel); m != nil {
			return "but there is " + m.String()
		}
		// A class whose struct fits was probably meant to be the superclass.
		for _, k := range c.rt.sortedClasses() {
			s := k.ro.layout.shape
			if c.ro.layout.shape.extends(s) && (s != objectLayout.shape || k == c.rt.names[rootName]) && k.ownMethod(sel) != nil {
				return fmt.Sprintf("%v has it, but %s does not inherit from %[1]v", k, c.ro.name)
			}
		}
	}
	return didYouMean(selector, names)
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
