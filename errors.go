package objc

// This file makes errors, and the hints that guess at what was meant. It reads
// classes and changes nothing.

import (
	"errors"
	"fmt"
	"iter"

	"github.com/objc/objc/internal/shape"
	"github.com/objc/objc/internal/spell"
)

// The causes of an [Error], for [errors.Is].
var (
	ErrInvalid      = errors.New("invalid argument")        // nil, a zero value, an empty name, or a thing of another runtime
	ErrNotFound     = errors.New("not found")               // no such class, protocol or image
	ErrExists       = errors.New("already exists")          // the name, method, property or protocol is there already
	ErrInUse        = errors.New("in use")                  // something still builds on the class or image
	ErrCycle        = errors.New("cycle")                   // among superclasses or protocols
	ErrLimit        = errors.New("limit exceeded")          // MaxDepth or MaxForwards
	ErrConflict     = errors.New("conflicting methods")     // refused by LoadStrict
	ErrUnrecognized = errors.New("unrecognized selector")   // no method, and nobody took the message
	ErrSignature    = errors.New("wrong signature")         // a function, argument or result of the wrong Go type
	ErrLayout       = errors.New("wrong struct")            // a receiver or a class of the wrong Go struct
	ErrNotObject    = errors.New("not a runtime object")    // a struct that was copied, or never allocated by New or Alloc
	ErrDeallocated  = errors.New("object was deallocated")  // its count reached zero
	ErrDisposed     = errors.New("class was destroyed")     // by Dispose or Unload
	ErrAssociation  = errors.New("association was refused") // by the owner, or by the policy
	ErrLoadFailed   = errors.New("+load failed")            // it panicked, or returned an error
)

// An Error is what the runtime returns, or panics with where a function has no error
// result. A call that finds several faults joins them with [errors.Join]. It is a
// plain value: its text is fixed when it is made, and it keeps no class alive.
type Error struct {
	Cause    error  // one of the Err values of this package
	Class    string // the class concerned, if any
	Selector string // the selector concerned, if any

	text    string
	wrapped error // the user's own error that led to this one
}

// Error returns the message, with a hint such as the nearest spelling of an unknown name.
func (e *Error) Error() string { return "objc: " + e.text }

func (e *Error) withHint(hint string) *Error {
	if hint != "" {
		e.text += " (" + hint + ")"
	}
	return e
}

// Unwrap returns the cause, and then any error of your own that led to this one,
// such as that of a failed +load.
func (e *Error) Unwrap() []error {
	if e.wrapped != nil {
		return []error{e.Cause, e.wrapped}
	}
	return []error{e.Cause}
}

func errorf(cause error, format string, args ...any) *Error {
	return &Error{Cause: cause, text: fmt.Sprintf(format, args...)}
}

// errorf returns an error about the class.
func (c *Class) errorf(cause error, format string, args ...any) *Error {
	e := errorf(cause, "%v: %s", c, fmt.Sprintf(format, args...))
	e.Class = c.Name()
	return e
}

// methodErrorf returns an error about a method, or a message to an instance.
func (c *Class) methodErrorf(selector string, cause error, format string, args ...any) *Error {
	if len(args) > 0 {
		format = fmt.Sprintf(format, args...)
	}
	return &Error{Cause: cause, Class: c.Name(), Selector: selector, text: methodName(c, nil, selector) + ": " + format}
}

// methodName spells a method as Objective-C does: +[Class(Category) selector].
func methodName(c *Class, category *Category, selector string) string {
	sign, owner := "-", c.Name()
	if c.IsMetaclass() {
		sign = "+"
	}
	if category != nil {
		owner = category.String()
	}
	return sign + "[" + owner + " " + selector + "]"
}

// must turns an error into a panic, for the calls that have no error result.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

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

// noSuchMethodLocked returns an ErrUnrecognized, with a hint at what was meant.
func (c *Class) noSuchMethodLocked(sel *selector, text string) *Error {
	last := c.pair.lastHint
	if last == nil || last.meta != c.meta || last.sel != sel || last.serial != c.rt.serial {
		last = &hint{c.meta, sel, c.rt.serial, c.hintForMissingLocked(sel)}
		c.pair.lastHint = last
	}
	return c.methodErrorf(sel.name, ErrUnrecognized, text).withHint(last.text)
}

// A hint is a class's last guess at what a missing name meant. It is kept because
// programs ask for the same name again and again. It is good until the runtime's
// serial changes, which any change to a list causes.
type hint struct {
	meta   bool
	sel    *selector
	serial uint64
	text   string
}

func (c *Class) hintForMissingLocked(sel *selector) string {
	if sel.key() != 0 && c.ownOrInheritedMethodLocked(sel) == nil {
		otherSide := c.nonMeta
		if !c.meta {
			otherSide = c.class()
		}
		if m := otherSide.ownOrInheritedMethodLocked(sel); m != nil {
			return "but there is " + m.String()
		}
		if k := c.likelySuperclassLocked(sel); k != nil {
			return fmt.Sprintf("%v has it, but %s does not inherit from %[1]v", k, c.ro.name)
		}
	}
	return didYouMean(sel.name, func(yield func(string) bool) {
		seen := 0
		for l := range c.listsUpwardLocked() {
			for m := range recordsOf(l) {
				if seen++; seen > maxHintMethods || !yield(m.sel.name) {
					return
				}
			}
		}
	})
}

// likelySuperclassLocked returns the oldest class that has the method and whose struct fits c's.
func (c *Class) likelySuperclassLocked(sel *selector) (oldest *Class) {
	if len(c.rt.classes) > maxHintClasses {
		return nil
	}
	for k := range c.rt.classes {
		s := k.ro.layout.shape
		if c.ro.layout.shape.Extends(s) && (s != objectLayout.shape || k.ro.name == rootName) &&
			(oldest == nil || k.pair.serial < oldest.pair.serial) && k.ownMethodLocked(sel) != nil {
			oldest = k
		}
	}
	return oldest
}

// hintForReceiver says why a function's receiver may not be c's struct.
func (c *Class) hintForReceiver(receiver *shape.Shape) string {
	switch s := c.ro.layout.shape; {
	case receiver == classShape:
		return "a class method goes in ClassMethods, or on the Metaclass"
	case !c.meta && receiver.Extends(s):
		return "the class may lack a Layout"
	}
	return ""
}
